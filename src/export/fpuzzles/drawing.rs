//! Draws a rule with f-puzzles' cosmetic lines, shapes and text.

use serde_json::{Value, json};

use super::sheet;
use super::square::{Square, share_a_side, touch};
use crate::import::cells::Position;
use crate::import::fpuzzles::geometry::SIDES;
use crate::model::Rule;
use crate::spec::Style;

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";

/// That of f-puzzles' own lines.
const GREY: &str = "#CFCFCF";

/// The opacity of a filled shape, through which a digit can be read whatever the colour.
const TINT: &str = "80";

/// Widths as f-puzzles counts them, in half cells, near those of its own marks.
const THIN_LINE: f64 = 0.15;
const LINE: f64 = 0.35;
const THERMO: f64 = 0.55;
const PILL: f64 = 1.5;

/// Sizes in cells, likewise.
const DOT: f64 = 0.3;
const DIAMOND: f64 = 0.55;
const SHAPE: f64 = 0.7;
const BULB: f64 = 0.8;
const WHOLE_CELL: f64 = 1.0;
const SMALL_TEXT: f64 = 0.5;
const TEXT: f64 = 0.7;

/// The sign that shows each diagonal step from a clue outside.
const SLANTS: [(&str, (isize, isize)); 4] = [("↖", (-1, -1)), ("↗", (-1, 1)), ("↙", (1, -1)), ("↘", (1, 1))];

/// A key of the puzzle, and an entry for its list.
pub type Mark = (&'static str, Value);

/// Whether the style's mark has room for a clue.
pub fn writes_clue(style: Style) -> bool {
    let is_outline = matches!(style, Style::Cage | Style::Box | Style::Region);
    is_outline
        || matches!(style, Style::Label | Style::Corner | Style::Outside | Style::WhiteDot | Style::BlackDot)
}

/// `None` if the style's mark would not tell which cells are meant. `letter` goes before a clue outside.
pub fn marks(square: &Square, rule: &Rule, style: Style, letter: Option<char>) -> Option<Vec<Mark>> {
    let parts: Vec<Vec<Position>> =
        rule.written_parts().into_iter().map(|part| square.drawn_at(part)).collect::<Option<_>>()?;
    let colour =
        rule.condition.look.colour.map(|[red, green, blue]| format!("#{red:02X}{green:02X}{blue:02X}"));
    let colour = colour.as_deref();
    let pen = Pen {
        colour: colour.unwrap_or(GREY),
        ink: colour.unwrap_or(BLACK),
        text: rule.written_clue(),
        letter,
    };
    if let (Style::Arrow, [pill, line]) = (style, parts.as_slice()) {
        return pen.pill_arrow(pill, line);
    }
    let marks = parts.iter().map(|part| pen.draw(square, style, part)).collect::<Option<Vec<_>>>()?;
    Some(marks.concat())
}

struct Pen<'r> {
    /// For what is wide, and for what is thin or written.
    colour: &'r str,
    ink: &'r str,
    text: String,
    letter: Option<char>,
}

impl Pen<'_> {
    fn draw(&self, square: &Square, style: Style, cells: &[Position]) -> Option<Vec<Mark>> {
        let (first, last) = (&cells[..1], &cells[cells.len() - 1..]);
        let is_path = cells.len() > 1 && cells.windows(2).all(|pair| touch(pair[0], pair[1]));
        let dots = |fill, font| {
            let dot = |pair| {
                with(shape("circle", pair, DOT, fill, BLACK), json!({"value": self.text, "fontC": font}))
            };
            cells.windows(2).map(dot).collect()
        };
        let tint = format!("{}{TINT}", self.colour);
        let in_each = |key, size| cells.chunks(1).map(|cell| shape(key, cell, size, &tint, &tint)).collect();
        let diamond =
            |cell| with(shape("rectangle", cell, DIAMOND, WHITE, self.colour), json!({"angle": 45}));
        let ring = |cell| shape("circle", cell, BULB, WHITE, self.colour);
        Some(match style {
            Style::Words | Style::Addition => return None,
            Style::Cage | Style::Box | Style::Region => {
                let cage = json!({"cells": sheet::cells(cells), "value": self.text, "outlineC": self.ink, "fontC": self.ink});
                vec![("cage", cage)]
            }
            Style::Circle => in_each("circle", SHAPE),
            Style::Ring => cells.chunks(1).map(|cell| shape("circle", cell, BULB, WHITE, self.ink)).collect(),
            Style::Square => in_each("rectangle", SHAPE),
            Style::Shading | Style::Outward | Style::Inward | Style::Areas => {
                in_each("rectangle", WHOLE_CELL)
            }
            Style::Outside => vec![self.outside(square, cells)?],
            Style::Label => vec![self.label(cells)?],
            Style::Corner => vec![shape("circle", cells, SHAPE, WHITE, self.ink), self.label(cells)?],
            _ if !is_path => return None,
            Style::WhiteDot => dots(WHITE, BLACK),
            Style::BlackDot => dots(BLACK, WHITE),
            Style::Greater => cells.windows(2).map(|pair| self.sign(pair)).collect::<Option<_>>()?,
            Style::Thermo => {
                vec![self.line(cells, THERMO), shape("circle", first, BULB, self.colour, self.colour)]
            }
            Style::Arrow => vec![self.line(cells, THIN_LINE), ring(first), self.head(cells)],
            Style::Between | Style::DoubleArrow => vec![self.line(cells, THIN_LINE), ring(first), ring(last)],
            Style::Diamonds => vec![self.line(cells, THIN_LINE), diamond(first), diamond(last)],
            Style::Zipper => {
                let middle = &cells[(cells.len() - 1) / 2..=cells.len() / 2];
                vec![self.line(cells, LINE), shape("circle", middle, DOT, self.colour, self.colour)]
            }
            _ => vec![self.line(cells, LINE)],
        })
    }

    /// The pill is a wide line with a white one inside it.
    fn pill_arrow(&self, pill: &[Position], line: &[Position]) -> Option<Vec<Mark>> {
        let start = *pill.iter().rfind(|&&cell| touch(cell, line[0]))?;
        let shaft = [&[start], line].concat();
        let inside = with(self.line(pill, PILL - THIN_LINE), json!({"outlineC": WHITE}));
        let bulb = match pill {
            [_] => vec![shape("circle", pill, BULB, WHITE, self.colour)],
            _ => vec![self.line(pill, PILL), inside],
        };
        Some([vec![self.line(&shaft, THIN_LINE), self.head(&shaft)], bulb].concat())
    }

    fn line(&self, cells: &[Position], width: f64) -> Mark {
        ("line", json!({"lines": [sheet::cells(cells)], "outlineC": self.colour, "width": width}))
    }

    /// It lies amid the named cells.
    fn written(&self, names: &[String], text: &str, size: f64) -> Mark {
        ("text", json!({"cells": names, "value": text, "fontC": self.ink, "size": size}))
    }

    fn head(&self, cells: &[Position]) -> Mark {
        let [from, to] =
            [cells[cells.len() - 2], cells[cells.len() - 1]].map(|(row, column)| (row as f64, column as f64));
        let angle = (to.0 - from.0).atan2(to.1 - from.1).to_degrees().round();
        with(
            self.written(&sheet::cells(&cells[cells.len() - 1..]), ">", TEXT),
            json!({"angle": angle, "fontC": self.colour}),
        )
    }

    fn sign(&self, pair: &[Position]) -> Option<Mark> {
        let signs = if pair[0].0 == pair[1].0 { [">", "<"] } else { ["∨", "∧"] };
        let sign = signs[usize::from(pair[0] > pair[1])];
        share_a_side(pair[0], pair[1]).then(|| self.written(&sheet::cells(pair), sign, TEXT))
    }

    fn label(&self, cells: &[Position]) -> Option<Mark> {
        let is_cluster = cells.iter().all(|&a| cells.iter().all(|&b| a == b || touch(a, b)));
        // Three cells have no middle that tells them from four.
        let fits = is_cluster && cells.len() != 3 && !self.text.is_empty();
        fits.then(|| self.written(&sheet::cells(cells), &self.text, SMALL_TEXT))
    }

    fn outside(&self, square: &Square, cells: &[Position]) -> Option<Mark> {
        let mut steps = SIDES.into_iter().map(|step| ("", step)).chain(SLANTS);
        let (sign, (spot, _)) =
            steps.find_map(|(sign, step)| Some((sign, square.seen_from(cells, &[step])?)))?;
        let letter = String::from_iter(self.letter);
        (!self.text.is_empty())
            .then(|| self.written(&[sheet::spot(spot)], &format!("{letter}{}{sign}", self.text), TEXT))
    }
}

fn shape(key: &'static str, cells: &[Position], size: f64, fill: &str, outline: &str) -> Mark {
    let names = sheet::cells(cells);
    (
        key,
        json!({"cells": names, "baseC": fill, "outlineC": outline, "fontC": BLACK, "width": size, "height": size}),
    )
}

/// The mark with more keys.
fn with((key, mut entry): Mark, more: Value) -> Mark {
    for (name, value) in more.as_object().into_iter().flatten() {
        entry[name] = value.clone();
    }
    (key, entry)
}
