//! Finds room for the clues that stand in a cell's top left corner, clear of the marks on its top edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues;
use super::geometry::Geometry;
use super::legend::{Entry, Legend};
use super::lettering::Lettering;
use crate::board::Cell;
use crate::spec::Style;

/// The size of such a clue, and the most that it may grow to before it would touch the cell's symbol.
const SIZE: f32 = 0.25;
const LARGE_SIZE: f32 = 0.335;

/// From where the clue starts to the middle of the cell's top edge, and to its other end.
pub const TO_MIDDLE: f32 = 0.44;
const TO_END: f32 = 0.86;

/// Between two clues in one cell.
const SPACE: f32 = 0.1;

/// A clue is not made narrower than this to clear a mark, as it could then not be read either.
const LEAST_ROOM: f32 = 0.2;

/// A clue that would have to shrink below this share of its size goes to another cell of its cage.
const LEAST_SCALE: f32 = 0.8;

pub struct Headings {
    /// How large the clues are, unless they are too wide for that.
    pub size: f32,
    /// How much of each cell's top edge has clues on it.
    used: FxHashMap<Cell, f32>,
    /// How far a mark in the middle of a cell's top edge reaches to each side.
    edge_marks: FxHashMap<Cell, f32>,
    /// The cells that are in several cages, so that a clue there could belong to either.
    shared: FxHashSet<Cell>,
}

impl Headings {
    pub fn new(legend: &Legend, geometry: Geometry) -> Self {
        let mut seen = FxHashSet::default();
        let caged = legend.of_style(Style::Cage).chain(legend.of_style(Style::Region));
        Self {
            size: if has_roomy_corners(legend, geometry) { LARGE_SIZE } else { SIZE },
            used: legend.indents(geometry.layout, 1, 1),
            edge_marks: edge_marks(legend, geometry),
            shared: caged.flat_map(cells_of).filter(|&cell| !seen.insert(cell)).collect(),
        }
    }

    /// How far right of the corner the cell's next clue starts.
    pub fn indent(&self, cell: Cell) -> f32 {
        self.used.get(&cell).copied().unwrap_or_default()
    }

    /// How wide that clue may be.
    pub fn room(&self, cell: Cell) -> f32 {
        let before_mark = |reach: &f32| (TO_MIDDLE - reach - self.indent(cell)).max(LEAST_ROOM);
        self.edge_marks.get(&cell).map_or(TO_END, before_mark)
    }

    pub fn take(&mut self, cell: Cell, width: f32) {
        *self.used.entry(cell).or_default() += width + SPACE;
    }

    /// The cell for the clue of a cage: its first, unless a mark leaves the clue too little room there.
    pub fn cell_of_cage(&self, cells: &[Cell], clue: &str, lettering: &mut Lettering) -> Option<Cell> {
        let first = cells.iter().copied().min()?;
        let least_width = TO_END.min(LEAST_SCALE * self.size * lettering.line(clue, false).width);
        let is_fit =
            |&cell: &Cell| self.room(cell) >= least_width && (cell == first || !self.shared.contains(&cell));
        cells.iter().copied().filter(is_fit).min().or(Some(first))
    }
}

fn cells_of<'e>(entry: &'e Entry) -> impl Iterator<Item = Cell> + 'e {
    entry.sites().flat_map(|site| &site.cells).copied()
}

/// Whether each cell that may have a clue has no other mark, which a large clue would run into.
fn has_roomy_corners(legend: &Legend, geometry: Geometry) -> bool {
    let is_in_cells = |entry: &&Entry| match entry.design.style {
        Style::Outside => false,
        Style::Shading => entry.shows_clues(),
        _ => true,
    };
    let entries = || legend.entries.iter().filter(is_in_cells);
    let mut marks = FxHashMap::<Cell, usize>::default();
    for cell in entries().flat_map(cells_of) {
        *marks.entry(cell).or_default() += 1;
    }
    !geometry.round
        && geometry.layout.layers.is_empty()
        && legend.listed.is_empty()
        && !legend.is_pencilled
        && legend.marked_corners.is_empty()
        && legend.of_style(Style::Greater).all(|entry| !entry.shows_clues())
        && entries().filter(|entry| entry.shows_clues()).flat_map(cells_of).all(|cell| marks[&cell] == 1)
}

fn edge_marks(legend: &Legend, geometry: Geometry) -> FxHashMap<Cell, f32> {
    /// Half the width of a plain dot, of a sign or a mark with one character, and of a label with more.
    const DOT: f32 = 0.125;
    const SIGN: f32 = 0.17;
    const LABEL: f32 = 0.3;
    let mut reaches = FxHashMap::default();
    for entry in legend.entries.iter().filter(|_| !geometry.round) {
        for (rule, site) in &entry.marks {
            let reach = match entry.design.style {
                Style::WhiteDot | Style::BlackDot if !entry.shows_clues() => DOT,
                Style::Label if clues::text(rule).chars().count() > 1 => LABEL,
                Style::WhiteDot | Style::BlackDot | Style::Greater | Style::Label => SIGN,
                _ => continue,
            };
            for pair in site.cells.windows(2) {
                let [one, other] = [pair[0], pair[1]].map(|cell| geometry.layout.point(cell));
                if one.column == other.column {
                    reaches.insert(if one.row > other.row { pair[0] } else { pair[1] }, reach);
                }
            }
        }
    }
    reaches
}
