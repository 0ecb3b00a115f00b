//! Where on the board a rule's mark would lie, and whether a style's mark could tell just those cells.

use super::geometry::Geometry;
use super::spot::Spot;
use super::styles::traits;
use crate::board::{Cell, Layout};
use crate::model::{Rule, cut_at};
use crate::spec::Style;

/// Why a mark is not drawn, as the end of a sentence.
pub type Obstacle = &'static str;

/// Cells of the board itself, in a rule's order.
#[derive(Clone)]
pub struct Site {
    pub cells: Vec<Cell>,
    /// Where each written part ends. A rule without any has one.
    pub ends: Vec<usize>,
    /// How far a wide line runs from the cells' centres.
    pub aside: Spot,
}

impl Site {
    pub fn of(layout: &Layout, rule: &Rule) -> Result<Self, Obstacle> {
        let layer = layout.layer_of(rule.cells[0]);
        let under = |&cell: &Cell| layout.under(cell).filter(|_| layout.layer_of(cell) == layer);
        let cells: Option<Vec<Cell>> = rule.cells.iter().map(under).collect();
        let cells = cells.ok_or("its cells are not all on the board, or all on one layer over it")?;
        let written = rule.parts.as_ref().map(|parts| parts.written_ends.clone());
        let ends = written.filter(|ends| !ends.is_empty()).unwrap_or_else(|| vec![cells.len()]);
        Ok(Self { cells, ends, aside: Spot::default() })
    }

    /// The site with each thing that the rule's letters stand for as a part, unless it has written ones.
    pub fn in_items(self, rule: &Rule) -> Self {
        if self.has_parts() || rule.read() != rule.cells {
            return self;
        }
        let ends = rule.parts.as_ref().map_or((1..=self.cells.len()).collect(), |parts| parts.ends.clone());
        Self { ends, ..self }
    }

    pub fn has_parts(&self) -> bool {
        self.ends.len() > 1
    }

    pub fn parts(&self) -> impl Iterator<Item = &[Cell]> {
        cut_at(&self.cells, &self.ends)
    }

    /// The circle or pill of an arrow, and the cells of its shaft.
    pub fn head_and_shaft(&self) -> (&[Cell], &[Cell]) {
        self.cells.split_at(if self.has_parts() { self.ends[0] } else { 1 })
    }

    /// Fails unless the style's mark would tell just which cells are meant.
    pub fn check(&self, geometry: Geometry, style: Style) -> Result<(), Obstacle> {
        let cells = &self.cells[..];
        let need = |is_so: bool, obstacle| if is_so { Ok(()) } else { Err(obstacle) };
        need(traits(style).shows_parts || !self.has_parts(), "the mark cannot show its parts")?;
        need(self.parts().all(|part| !part.is_empty()), "one of its parts has no cells")?;
        match style {
            Style::Region | Style::Areas | Style::Corner if geometry.is_cramped => {
                Err("some of the board's cells are only half a step apart")
            }
            Style::Cage | Style::Box => need(
                geometry.layout.is_joined(cells) || geometry.round && geometry.is_path(cells),
                "its cells are not one piece",
            ),
            Style::Region => need(geometry.layout.is_joined(cells), "its cells are not one piece"),
            Style::Circle | Style::Ring | Style::Square | Style::Words => Ok(()),
            Style::Shading | Style::Outward | Style::Inward => Ok(()),
            Style::Areas => need(
                self.has_parts() && self.parts().all(|part| geometry.layout.is_joined(part)),
                "it does not have parts that are each one piece",
            ),
            Style::Label => need(
                cells.len() <= 4
                    && cells.iter().all(|&a| cells.iter().all(|&b| a == b || geometry.is_path(&[a, b]))),
                "its cells do not all touch",
            ),
            Style::Corner => need(is_block(geometry, cells), "its cells are not those around a corner"),
            Style::Outside => need(
                outside_step(geometry, cells).is_some(),
                "its cells do not run straight from one edge to another",
            ),
            Style::Arrow if self.has_parts() => {
                need(self.is_pill_arrow(geometry), "it is not a pill in reading order with one shaft from it")
            }
            Style::Thermo
            | Style::Line
            | Style::Zipper
            | Style::Arrow
            | Style::Between
            | Style::Diamonds
            | Style::DoubleArrow => need(is_line(geometry, cells), "its cells do not make a line"),
            Style::WhiteDot | Style::BlackDot | Style::Greater => {
                need(cells.len() > 1 && geometry.is_path(cells), "its cells do not each touch the next")
            }
            Style::Addition => need(
                self.ends.len() > 2 && cells.iter().all(|&cell| geometry.layout.name(cell).is_some()),
                "it does not have three or more parts whose cells have names",
            ),
        }
    }

    fn is_pill_arrow(&self, geometry: Geometry) -> bool {
        let (pill, shaft) = self.head_and_shaft();
        self.ends.len() == 2
            && pill.is_sorted()
            && geometry.is_path(pill)
            && geometry.is_path(shaft)
            && pill.iter().any(|&cell| geometry.is_path(&[cell, shaft[0]]))
    }
}

fn is_line(geometry: Geometry, cells: &[Cell]) -> bool {
    let is_straight = |ends: &[Cell]| geometry.is_straight(&[ends[0].min(ends[1]), ends[0].max(ends[1])]);
    cells.len() > 1 && (geometry.is_path(cells) || geometry.round && cells.windows(2).all(is_straight))
}

/// Whether they are the four square cells that meet at a corner, or the three hex cells.
fn is_block(geometry: Geometry, cells: &[Cell]) -> bool {
    let touches_the_rest =
        |(place, &a): (usize, &Cell)| cells[place + 1..].iter().all(|&b| geometry.is_path(&[a, b]));
    cells.len() == if geometry.round { 3 } else { 4 } && cells.iter().enumerate().all(touches_the_rest)
}

/// The step along cells that run from one edge or hole to another.
pub fn outside_step(geometry: Geometry, cells: &[Cell]) -> Option<(i32, i32)> {
    let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| geometry.layout.point(cell));
    let is_open = |&(rows, columns): &(i32, i32)| {
        geometry
            .layout
            .at(first.shifted(-rows, -columns))
            .or(geometry.layout.at(last.shifted(rows, columns)))
            .is_none()
    };
    match cells {
        [_] => [(0, if geometry.round { 2 } else { 1 }), (1, 0), (1, 1), (1, -1)].into_iter().find(is_open),
        _ => geometry.step(cells).filter(is_open),
    }
}
