//! A quantity's weights, told and drawn on the board.

use itertools::Itertools;

use super::quantity::{Quantity, Shape};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Block, Figure, Mark, Tone, paragraph};
use crate::prose::scene::marking::colour_mark;
use crate::prose::text::{Text, say};
use crate::prose::words::number;

impl<'q, 's, 'a> Quantity<'q, 's, 'a> {
    /// The sentence that marks, colours or weights the board; `None` if the board is left as it is.
    pub fn marking(&self) -> Option<Text> {
        let scene = self.scene;
        Some(match &self.shape {
            Shape::Formula(_) | Shape::Total => return None,
            Shape::Marked => {
                let cells = self.cells_with(&Int::ONE);
                say!("Mark {}{}.", self.block_of(&cells), scene.cell_set(&cells))
            }
            Shape::DarkAndLight => {
                scene.colouring(&self.cells_with(&Int::ONE), &self.cells_with(&Int::MINUS_ONE))
            }
            Shape::Linear(formula) => {
                say!("Give {} {} the weight {}.", scene.noun(), scene.any_cell(), formula)
            }
            Shape::Weighted => {
                say!("Give the {} these weights{}.", scene.noun().many, scene.beyond_the_figure())
            }
        })
    }

    /// "the 2 × 2 block of ", if the cells are few and fill one.
    fn block_of(&self, cells: &[usize]) -> Option<Text> {
        let board = self
            .scene
            .layout
            .board
            .as_ref()
            .filter(|board| self.scene.is_few(cells) && board.dimensions() < 3)?;
        let [height, width] = [0, 1].map(|axis| {
            let span = cells.iter().map(|cell| board.cells[*cell][axis]).minmax().into_option();
            span.map_or(0, |(first, last)| (last - first + 1) as usize)
        });
        (height.min(width) > 1 && height * width == cells.len())
            .then(|| say!("the ${} × {}$ block of ", height, width))
    }

    pub fn figure(&self) -> Option<Figure> {
        let (scene, weights) = (self.scene, &self.weights);
        match &self.shape {
            Shape::Formula(_) | Shape::Total => None,
            Shape::Linear(_) if scene.layout.board.as_ref()?.dimensions() == 1 => None,
            Shape::Marked => Some(scene.marked_figure(&|slot| weights[slot].is_one())),
            Shape::DarkAndLight => Some(scene.figure("colour", &|slot| colour_mark(&weights[slot]))),
            Shape::Linear(_) | Shape::Weighted => {
                let values = weights[..scene.layout.cells()]
                    .iter()
                    .filter(|weight| !weight.is_zero())
                    .unique()
                    .take(7)
                    .gather_vec();
                let tone = |weight: &Int| match values.iter().position(|value| *value == weight) {
                    _ if weight.is_zero() => Tone::Faint,
                    Some(place) if values.len() < 7 => Tone::Colour(place),
                    _ => Tone::Plain,
                };
                Some(scene.figure("weight", &|slot| Mark::new(number(&weights[slot]), tone(&weights[slot]))))
            }
        }
    }

    /// The marking and its picture.
    pub fn preparation(&self) -> Vec<Block> {
        let sentences = self.marking().into_iter().map(paragraph);
        sentences.chain(self.figure().map(|figure| Block::Figures(vec![figure]))).gather()
    }

    /// The same, for an argument that speaks of weights however the board is coloured.
    pub fn weighted_preparation(&self) -> Vec<Block> {
        let weights = match self.shape {
            Shape::DarkAndLight => Some("Give each dark <square> the weight 1, and each light one $−1$."),
            Shape::Marked => Some("Give each marked <square> the weight 1, and any other 0."),
            Shape::Total => Some("Give every <square> the weight 1."),
            _ => None,
        };
        self.preparation().into_iter().chain(weights.map(paragraph)).gather()
    }
}
