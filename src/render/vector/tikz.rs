//! A figure as one `tikzpicture`.

use itertools::Itertools;

use super::sheet::{FAINT_LINE, FAINT_TEXT, Outline, Paint, Sheet, decimal, thickness};
use crate::prose::document::{Align, Figure, Point, Stroke};

pub const TIKZ_PREAMBLE: &str = "\\usepackage{tikz}\n";

const POINTS_IN_A_MILLIMETRE: f64 = 2.845;

/// `escape` makes a label safe for TeX.
pub fn tikz(figure: &Figure, escape: &dyn Fn(&str) -> String) -> String {
    let sheet = Sheet::new(&figure.picture());
    let mut lines = vec![
        r"\begin{tikzpicture}[x=1mm,y=-1mm,line cap=round,line join=round,inner sep=0pt,outer sep=0pt,anchor=base]".to_owned(),
        format!(r"\useasboundingbox (0,0) rectangle {};", pair(&sheet.size)),
    ];
    lines.extend(sheet.paths.iter().map(|(paint, outlines)| path(*paint, outlines)));
    for ((size, is_faint), texts) in sheet
        .texts
        .iter()
        .into_group_map_by(|text| (decimal(text.size * POINTS_IN_A_MILLIMETRE), text.is_faint))
        .into_iter()
        .sorted_by(|a, b| a.0.cmp(&b.0))
    {
        let ink = if is_faint { format!(",text=black!{FAINT_TEXT}") } else { String::new() };
        lines.push(format!(r"\begin{{scope}}[font=\fontsize{{{size}}}{{{size}}}\selectfont{ink}]"));
        lines.extend(texts.into_iter().map(|text| {
            let anchor = if text.align == Align::Right { "[anchor=base east]" } else { "" };
            format!(r"\node{anchor} at {} {{{}}};", pair(&text.baseline), escape(&text.text))
        }));
        lines.push(r"\end{scope}".into());
    }
    lines.join("\n") + "\n\\end{tikzpicture}\n"
}

fn pair(at: &Point) -> String {
    format!("({},{})", decimal(at.x), decimal(at.y))
}

fn path(paint: Paint, outlines: &[Outline]) -> String {
    let fill = (paint.shade > 0).then(|| format!("fill=black!{}", paint.shade));
    let stroke = paint.stroke.map(|stroke| {
        let style = match stroke {
            Stroke::Faint => format!("=black!{FAINT_LINE}"),
            Stroke::Dashed => ",dash pattern=on 0.8mm off 0.8mm".into(),
            Stroke::Plain | Stroke::Bold => String::new(),
        };
        format!("draw{style},line width={}mm", decimal(thickness(stroke)))
    });
    let joined =
        |points: &[Point]| points.chunks(8).map(|run| run.iter().map(pair).join("--")).join("\n  --");
    let outlines = outlines.iter().map(|outline| match outline {
        Outline::Open(points) => joined(points),
        Outline::Closed(points) => joined(points) + "--cycle",
        Outline::Circle(centre, radius) => format!("{} circle ({}mm)", pair(centre), decimal(*radius)),
    });
    format!(r"\path[{}] {};", fill.into_iter().chain(stroke).join(","), outlines.format("\n  "))
}
