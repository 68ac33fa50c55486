//! A figure as inline SVG. It has no ids, so a page may hold many, and it takes its ink from the text around it.

use itertools::Itertools;

use super::sheet::{FAINT_LINE, FAINT_TEXT, Outline, Paint, Sheet, Text, decimal, thickness};
use crate::prose::document::{Align, Figure, Point, Stroke};
use crate::render::markup::escape;

/// A little more than life size, as type on a screen is.
const PIXELS_IN_A_MILLIMETRE: f64 = 4.4;

pub fn svg(figure: &Figure) -> String {
    let drawing = figure.picture();
    let sheet = Sheet::new(&drawing);
    let pixels = sheet.size * PIXELS_IN_A_MILLIMETRE;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{}\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {}\" \
         fill=\"currentColor\" stroke-linecap=\"round\" stroke-linejoin=\"round\" text-anchor=\"middle\">\n{}{}</svg>\n",
        escape(&drawing.description.plain()),
        decimal(pixels.x),
        decimal(pixels.y),
        pair(&sheet.size),
        sheet.paths.iter().map(|(paint, outlines)| path(*paint, outlines)).join(""),
        sheet.texts.iter().map(text).join("")
    )
}

fn pair(at: &Point) -> String {
    format!("{} {}", decimal(at.x), decimal(at.y))
}

fn opacity(of: &str, shade: u8) -> String {
    if shade == 100 {
        String::new()
    } else {
        format!(" {of}-opacity=\"{}\"", decimal(f64::from(shade) / 100.0))
    }
}

fn path(paint: Paint, outlines: &[Outline]) -> String {
    let data = outlines.iter().map(|outline| match outline {
        Outline::Open(points) => format!("M{}", points.iter().map(pair).join("L")),
        Outline::Closed(points) => format!("M{}Z", points.iter().map(pair).join("L")),
        Outline::Circle(centre, radius) => {
            let (r, across) = (decimal(*radius), decimal(2.0 * (radius * 100.0).round() / 100.0));
            format!("M{}m-{r} 0a{r} {r} 0 0 0 {across} 0a{r} {r} 0 0 0 -{across} 0Z", pair(centre))
        }
    });
    let fill = if paint.shade == 0 { " fill=\"none\"".into() } else { opacity("fill", paint.shade) };
    let stroke = paint.stroke.map(|stroke| {
        let style = match stroke {
            Stroke::Faint => opacity("stroke", FAINT_LINE),
            Stroke::Dashed => " stroke-dasharray=\"0.8\"".into(),
            Stroke::Plain | Stroke::Bold => String::new(),
        };
        format!(" stroke=\"currentColor\" stroke-width=\"{}\"{style}", decimal(thickness(stroke)))
    });
    format!("<path d=\"{}\"{fill}{}/>\n", data.format(""), stroke.unwrap_or_default())
}

fn text(text: &Text) -> String {
    format!(
        "<text x=\"{}\" y=\"{}\" font-size=\"{}\"{}{}>{}</text>\n",
        decimal(text.baseline.x),
        decimal(text.baseline.y),
        decimal(text.size),
        if text.align == Align::Right { " text-anchor=\"end\"" } else { "" },
        opacity("fill", if text.is_faint { FAINT_TEXT } else { 100 }),
        escape(&text.text)
    )
}

#[cfg(test)]
mod tests {
    use super::svg;
    use crate::prose::document::{Figure, FigureRow, Mark, Tone};

    #[test]
    fn a_bare_lattice_is_drawn_and_its_text_cannot_become_markup() {
        let marks = vec![(0, Mark::new("</svg>\"&\u{1b}".to_owned(), Tone::Plain))];
        let drawn =
            svg(&Figure { rows: vec![FigureRow { label: "<b>".into(), marks }], ..Figure::default() });
        assert!(drawn.contains(r">&lt;/svg&gt;&quot;&amp;\u{1b}</text>"), "{drawn}");
        let tags: Vec<_> =
            drawn.split('<').skip(1).map(|tag| tag.split([' ', '>']).next().unwrap()).collect();
        assert_eq!(tags, ["svg", "path", "text", "/text", "text", "/text", "/svg"]);
    }
}
