//! Finds the marks that hide each other, or that do not show which cells a rule has.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::seen::Seen;
use super::sheet::Sheet;
use super::square::{Square, share_a_side};
use crate::board::Cell;
use crate::import::cells::Position;
use crate::model::Rule;
use crate::spec::Style;

/// The keys of the wide lines that lie beneath all drawn ones, and their widths in half cells.
const NATIVE_LINES: [(&str, f64); 2] = [("thermometer", 0.65), ("palindrome", 0.5)];

/// A line of this share of another's width leaves both to be seen.
const NARROWING: f64 = 0.6;

/// About a pixel and a half.
const THINNEST: f64 = 0.05;

/// What is wider than this is a pill, which is meant to cover the start of its arrow.
const WIDEST_LINE: f64 = 1.0;

/// What only one mark can have without a doubt.
#[derive(PartialEq, Eq, Hash)]
enum Room {
    /// For a shape.
    Inside(Position),
    Tint(Position),
    /// For a cage, and for its clue.
    Outline(Position),
    /// For a dot or a clue amid cells, in half cells.
    Point(Position),
    /// For a line of any colour from one cell to the next.
    Step([Position; 2]),
    /// For a line of this colour through a cell, since two that meet look like one.
    Passage(Position, &'static str),
}

pub struct Overlaps<'a, 'm> {
    square: &'a Square<'m>,
    /// How many marks take each room.
    taken: FxHashMap<Room, usize>,
    has_rings_on_lines: bool,
    has_grey_regions: bool,
}

impl<'a, 'm> Overlaps<'a, 'm> {
    /// The sheet has its groups already.
    pub fn new(square: &'a Square<'m>, sheet: &Sheet) -> Self {
        let has_grey_regions = !sheet.list("extraregion").is_empty();
        Self { square, taken: FxHashMap::default(), has_rings_on_lines: false, has_grey_regions }
    }

    pub fn add(&mut self, rule: &Rule, seen: Seen) {
        for room in rooms(&self.cells(rule), seen) {
            *self.taken.entry(room).or_default() += 1;
        }
        self.has_rings_on_lines |= matches!(seen.style, Style::Arrow | Style::Between | Style::DoubleArrow);
    }

    /// Whether its mark meets another, or itself.
    pub fn is_crowded(&self, rule: &Rule, seen: Seen) -> bool {
        rooms(&self.cells(rule), seen).iter().any(|room| self.taken[room] > 1)
    }

    /// Whether a player could take its mark for one on other cells.
    pub fn leaves_doubt(&self, rule: &Rule, seen: Seen) -> bool {
        let cells = self.cells(rule);
        let is_slanted = cells.windows(2).any(|pair| !share_a_side(pair[0], pair[1]));
        let misleads = match seen.style {
            _ if seen.is_cage() => !seen.is_piecewise && !self.is_one_piece(rule),
            Style::Ring => self.has_rings_on_lines,
            _ if seen.is_tint() => self.has_grey_regions && seen.tint() == "grey",
            // The middle of one diagonal pair is that of the other too.
            Style::Label | Style::Corner => cells.len() == 2 && is_slanted,
            Style::WhiteDot | Style::BlackDot | Style::Greater => {
                is_slanted || cells.len() > 2 && !seen.is_piecewise
            }
            _ => false,
        };
        misleads || rule.written_parts().len() > 1 || self.is_crowded(rule, seen)
    }

    /// Whether one outline goes around all its cells.
    fn is_one_piece(&self, rule: &Rule) -> bool {
        let layout = &self.square.model.layout;
        let under: Vec<Cell> = rule.cells.iter().filter_map(|&cell| layout.under(cell)).collect();
        layout.is_joined(&under)
    }

    fn cells(&self, rule: &Rule) -> Vec<Position> {
        self.square.drawn_at(&rule.cells).expect("a rule that is seen lies on the board")
    }
}

fn rooms(cells: &[Position], seen: Seen) -> Vec<Room> {
    let each = |room: fn(Position) -> Room| cells.iter().copied().map(room);
    let line = |shapes: &[Position]| {
        let steps = cells.windows(2).map(|pair| Room::Step(step(pair[0], pair[1])));
        let passages = cells.iter().map(|&cell| Room::Passage(cell, seen.tint()));
        steps.chain(passages).chain(shapes.iter().copied().map(Room::Inside)).collect()
    };
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    match seen.style {
        Style::Outside => Vec::new(),
        // Most shapes are grey too, and cannot be seen on it.
        _ if seen.is_tint() && seen.tint() == "grey" => each(Room::Tint).chain(each(Room::Inside)).collect(),
        // SudokuPad shows an indexer's cage as a tint.
        _ if seen.is_tint() || seen.is_cage() && seen.is_piecewise => each(Room::Tint).collect(),
        _ if seen.is_in_each_cell() => each(Room::Inside).collect(),
        _ if seen.is_cage() => each(Room::Outline).collect(),
        Style::Label if seen.is_piecewise => cells.windows(2).map(middle).collect(),
        Style::Label | Style::Corner => vec![middle(cells)],
        Style::WhiteDot | Style::BlackDot | Style::Greater => cells.windows(2).map(middle).collect(),
        Style::Thermo | Style::Arrow => line(&[first]),
        Style::Between | Style::DoubleArrow | Style::Diamonds => line(&[first, last]),
        _ => line(&[]),
    }
}

fn middle(cells: &[Position]) -> Room {
    let (rows, columns) = cells.iter().fold((0, 0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    Room::Point((2 * rows / cells.len(), 2 * columns / cells.len()))
}

/// The same either way round.
fn step<T: Ord>(from: T, to: T) -> [T; 2] {
    if from < to { [from, to] } else { [to, from] }
}

/// Draws the wider lines first, and makes each narrower than any that it lies on.
pub fn narrow_lines(sheet: &mut Sheet) {
    let mut beneath = FxHashMap::default();
    for (key, width) in NATIVE_LINES {
        beneath.extend(sheet.list(key).iter().flat_map(steps).map(|step| (step, width)));
    }
    let width_of = |line: &Value| line["width"].as_f64().filter(|&width| width <= WIDEST_LINE);
    let lines = sheet.list_mut("line");
    lines.sort_by(|a, b| width_of(b).unwrap_or(0.0).total_cmp(&width_of(a).unwrap_or(0.0)));
    for line in lines {
        let (Some(own), steps) = (width_of(line), steps(line)) else { continue };
        let fitting = steps.iter().filter_map(|step| beneath.get(step)).map(|width| width * NARROWING);
        let width = (fitting.fold(own, f64::min).max(THINNEST) * 100.0).round() / 100.0;
        line["width"] = width.into();
        beneath.extend(steps.into_iter().map(|step| (step, width)));
    }
}

/// Those of an entry that has one line, by the names of their cells.
fn steps(entry: &Value) -> Vec<[String; 2]> {
    let names = entry["lines"][0].as_array().map_or(&[][..], Vec::as_slice);
    names.windows(2).map(|pair| step(pair[0].to_string(), pair[1].to_string())).collect()
}
