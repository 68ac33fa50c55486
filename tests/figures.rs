//! The pictures in a proof show the right things in the right places. They are read back from the SVG.

use invarium::{Format, Options, Puzzle, Report, Style};
use itertools::Itertools;

const LAMPS: &str = "start all 0, [1] = 1; goal all 0; ask reachable";

fn report(source: &str) -> Report {
    Puzzle::parse(&source.replace("; ", "\n")).unwrap().prove(&Options::new()).unwrap()
}

fn between<'t>(text: &'t str, opening: &'t str, closing: &'t str) -> impl Iterator<Item = &'t str> {
    text.split(opening).skip(1).map(move |rest| rest.split_once(closing).unwrap().0)
}

fn attribute<'t>(element: &'t str, name: &str) -> &'t str {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split_once('"').unwrap().0
}

fn numbers(text: &str) -> Vec<f64> {
    text.split([' ', 'L', 'Z']).filter_map(|number| number.parse().ok()).collect()
}

struct Picture(String);

impl Picture {
    fn all(source: &str) -> Vec<Picture> {
        let html = report(source).render(Format::HtmlFragment, &Style::new());
        between(&html, "<figure>", "</figure>").map(|figure| Picture(figure.into())).collect()
    }

    fn with(source: &str, words: &str) -> Picture {
        Picture::all(source).into_iter().find(|picture| picture.0.contains(words)).expect(words)
    }

    fn description(&self) -> &str {
        attribute(&self.0, "aria-label")
    }

    /// The outlines of the paths that have an attribute.
    fn outlines<'p>(&'p self, having: &'p str) -> impl Iterator<Item = &'p str> {
        let paths = between(&self.0, "<path", "/>").filter(move |path| path.contains(having));
        paths.flat_map(|path| attribute(path, "d").split('M').skip(1))
    }

    fn discs(&self) -> Vec<Vec<f64>> {
        self.outlines("").filter_map(|outline| Some(numbers(outline.split_once('m')?.0))).collect()
    }

    fn lines(&self, having: &str) -> Vec<Vec<f64>> {
        self.outlines(having).filter(|outline| !outline.ends_with('Z')).map(numbers).collect()
    }

    /// Each text, with its centre and size.
    fn labels(&self) -> Vec<(&str, [f64; 3])> {
        let labels = between(&self.0, "<text", "</text>").map(|label| {
            let [x, y, size] =
                ["x", "y", "font-size"].map(|name| attribute(label, name).parse::<f64>().unwrap());
            let text = label.split_once('>').unwrap().1;
            let shift = if label.contains("\"end\"") { width(text, size) / 2.0 } else { 0.0 };
            (text, [x - shift, y - size / 3.0, size])
        });
        labels.collect()
    }
}

fn width(text: &str, size: f64) -> f64 {
    0.5 * size * text.chars().count() as f64
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn a_ring_is_a_regular_polygon_with_a_move_shaded_on_it() {
    let picture = Picture::with(
        &format!("board ring 7 of lamps; move \"pair\" for i in board: flip [i], [i+1]; {LAMPS}"),
        "pair",
    );
    let discs = picture.discs();
    let sides = discs.iter().circular_tuple_windows().map(|(a, b)| distance(a, b)).collect_vec();
    assert!(sides.len() == 7 && sides.iter().all(|side| (side - sides[0]).abs() < 0.03), "{sides:?}");
    assert_eq!(picture.lines("").len(), 7);
    assert_eq!(
        picture.description(),
        "A ring of 7 lamps. In order: dark, dark, blank, blank, blank, blank, blank."
    );
}

#[test]
fn a_graph_has_a_line_between_just_the_cells_that_are_joined() {
    let source = format!(
        "board graph 5 with 1-2, 2-3, 2-4, 4-5, 3-4 of lamps; move for i, j in edges: flip [i], [j]; {LAMPS}"
    );
    let picture = Picture::with(&source, ">goal<");
    let discs = picture.discs();
    let nearest = |end: &[f64]| {
        1 + discs.iter().position_min_by(|a, b| distance(a, end).total_cmp(&distance(b, end))).unwrap()
    };
    let edges = picture
        .lines("")
        .iter()
        .map(|line| [nearest(&line[..2]), nearest(&line[2..])])
        .sorted()
        .collect_vec();
    assert_eq!(edges, [[1, 2], [2, 3], [2, 4], [3, 4], [4, 5]]);
}

#[test]
fn a_tiling_outlines_its_tiles_and_crosses_out_a_gap() {
    let picture = Picture::with(
        "board drawn of squares:; | ###; | #.#; | ###; tile rotated:; | ##; ask tileable",
        "Row by row: A",
    );
    let length: f64 =
        picture.lines("stroke-width=\"0.55\"").iter().map(|line| distance(&line[..2], &line[2..])).sum();
    assert_eq!(length / 7.0, 12.0 + 4.0 + 4.0, "the border, the gap and four cuts, in cells of 7 mm");
    assert_eq!(picture.lines("").iter().filter(|line| line[0] != line[2] && line[1] != line[3]).count(), 2);
}

#[test]
fn every_seat_but_the_survivor_is_crossed_out() {
    let picture = Picture::with("circle 7 remove every 2 starting with 2; ask survivor", "They leave");
    assert!(picture.description().ends_with("in the order 2, 4, 6, 1, 5, 3 and 7."));
    let middles = picture
        .lines("")
        .into_iter()
        .filter(|line| line.len() == 4)
        .map(|line| [(line[0] + line[2]) / 2.0, (line[1] + line[3]) / 2.0])
        .collect_vec();
    let strokes = picture
        .discs()
        .iter()
        .map(|seat| middles.iter().filter(|middle| distance(seat, *middle) < 0.05).count())
        .collect_vec();
    assert_eq!(strokes, [2, 2, 2, 2, 2, 2, 0]);
}

const QUEEN: &str = "track a, b as counts; move for t in 1..a: a -= t; move for t in 1..b: b -= t; \
                     move for t in 1..min(a, b): a -= t, b -= t; start a = 6, b = 6; play last move wins; ask first player wins";
const HEAP: &str = "heaps 21; move for t in 1..3: leave heap - t; play last move wins; ask first player wins";
const TOTALS: &str = "board ring 4 of -1..1; start:; | 1 -1 1 1; ask which i in board: stays positive(i)";

#[test]
fn losing_positions_are_a_strip_for_one_heap_and_a_grid_for_two_numbers() {
    assert!(
        Picture::with(HEAP, "A chart")
            .description()
            .ends_with("are 4, 8, 12, 16, 20, 24, 28, 32, 36 and 40.")
    );
    let grid = Picture::with(QUEEN, "A chart");
    let shaded = grid.outlines("fill-opacity=\"0.5\"").map(numbers).collect_vec();
    let cell = |corner: &Vec<f64>| [1, 0].map(|axis| ((corner[axis] - shaded[0][axis]) / 5.4).round() as i64);
    assert_eq!(shaded.iter().map(cell).collect_vec(), [[0, 0], [1, 2], [2, 1], [3, 5], [5, 3]]);
}

#[test]
fn running_totals_rise_and_fall_with_the_cells() {
    let dots = Picture::with(TOTALS, "running totals").discs();
    let heights = dots.iter().map(|dot| ((dots[0][1] - dot[1]) / (dots[0][1] - dots[1][1])).round() as i64);
    assert_eq!(heights.collect_vec(), [0, 1, 0, 1, 2, 3, 2, 3]);
}

#[test]
fn a_solution_is_shown_move_by_move() {
    let frames =
        Picture::all("board row 3 of pegs; move:; | -1 +1; start:; | #..; goal:; | ..#; ask fewest moves");
    let shown =
        frames.iter().rev().take(3).rev().map(|frame| frame.description().split_once(": ").unwrap().1);
    assert_eq!(shown.collect_vec(), ["peg, empty, empty.", "empty, peg, empty.", "empty, empty, peg."]);
}

#[test]
fn a_cropped_board_says_so_and_has_dashed_edges() {
    let picture = Picture::with(
        "board grid 40 x 40 without [1, 1], [40, 40] of squares; tile rotated:; | ##; ask tileable",
        "dark, light",
    );
    assert!(
        picture.description().starts_with("Part of a board of 1598 squares")
            && picture.0.contains("only the top left corner")
    );
    assert_eq!(picture.lines("stroke-dasharray").len(), 2);
}

#[test]
fn labels_stay_inside_the_page_and_clear_of_each_other() {
    let sources = [
        QUEEN,
        HEAP,
        TOTALS,
        "circle 64 remove every 3 starting with 3; ask survivor",
        "board row 995..1030 of integers; move for i in 995..1029: [i] += 1, [i+1] -= 12345; start all 1; goal all 0; ask reachable",
        "board torus 4 x 24 of mod 3; move:; | 1 2; start all 0, [1, 1] = 1; goal all 0; ask reachable",
        "board ring 40 of integers; move for i in board: [i] += 100, [i+1] += 100; start all 0, [1] = 1; goal all 0; ask reachable",
        "board triangle 4 of integers; move for r, c in board: [r, c] += 2; start all 0, [1, 1] = 1; goal all 0; ask reachable",
    ];
    for source in sources {
        let pictures = Picture::all(source);
        assert!(!pictures.is_empty(), "{source}");
        for picture in pictures {
            let (size, labels) = (numbers(attribute(&picture.0, "viewBox")), picture.labels());
            assert!(size[2] <= 150.0 && !picture.0.contains("NaN"), "{source}");
            assert!(
                labels.iter().all(|(_, [x, y, _])| (0.0..size[2]).contains(x) && (0.0..size[3]).contains(y)),
                "{source}"
            );
            for [(a, [ax, ay, a_size]), (b, [bx, by, b_size])] in labels.iter().array_combinations() {
                let is_clear = 2.0 * (ax - bx).abs() > width(a, *a_size) + width(b, *b_size)
                    || 2.0 * (ay - by).abs() > 0.8 * (a_size + b_size);
                assert!(is_clear, "{a} and {b} in {source}");
            }
        }
    }
}

#[test]
fn names_stay_text_and_the_terminal_leaves_pictures_out() {
    let source = "track a_b, c as counts; move: a_b -= 1, c += 1; start a_b = 3, c = 2; goal a_b = 0, c = 0; ask reachable";
    assert!(Picture::with(source, ">start<").labels().iter().any(|(text, _)| *text == "a_b"));
    let report = report(source);
    let latex = report.render(Format::LatexFragment, &Style::new());
    let nodes = between(&latex, "\\node", ";").join("");
    assert!(nodes.contains("a\\_b") && !nodes.contains("a_b"), "{nodes}");
    assert!(!report.render(Format::Text, &Style::new()).lines().any(|line| line.trim() == "start"));
}
