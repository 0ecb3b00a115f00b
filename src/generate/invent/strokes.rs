//! Draws lines and areas as a setter would: apart from each other, without crossings or sharp turns, and where there is room.

use rustc_hash::FxHashSet;

use super::mirror::Mirror;
use crate::board::{Cell, Lattice, Layout, steps};
use crate::model::{Model, Place};
use crate::random::Random;
use crate::spec::Style;

/// A stroke starts at the loneliest of so many free cells.
const STARTS_COMPARED: usize = 3;

/// How likely a line is to go straight on, to bend a little, or to turn a corner. A corner between diagonals looks like a
/// zigzag, and is rare.
const STRAIGHT: usize = 5;
const BEND: usize = 3;
const CORNER: usize = 3;
const ZIGZAG: usize = 1;

type Step = (i32, i32);

/// The board, and what has been drawn on it.
pub struct Canvas<'l> {
    layout: &'l Layout,
    /// For each cell, how many steps away the nearest taken one is.
    room: Vec<u32>,
    /// The corners that lines pass through, each as the sum of the two cells' rows and of their columns.
    corners: FxHashSet<Step>,
}

impl<'l> Canvas<'l> {
    /// With the model's own lines and cages on it.
    pub fn of(model: &'l Model) -> Self {
        use Style::*;
        let layout = &model.layout;
        let mut canvas = Self { layout, room: vec![u32::MAX; layout.len()], corners: FxHashSet::default() };
        // Where cages fill most of the board, lines have to run through them.
        let caged: usize = model.cages().map(|cage| cage.cells.len()).sum();
        for rule in model.drawn_rules() {
            match rule.condition.look.style {
                Some(Line | Thermo | Arrow | Between | Zipper | Diamonds | DoubleArrow) => {
                    canvas.draw(&rule.cells, true)
                }
                Some(Cage | Box) if 2 * caged < layout.len() => canvas.draw(&rule.cells, false),
                _ => {}
            }
        }
        canvas
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.room[cell.index()] > 0
    }

    fn corner(&self, ends: &[Cell]) -> Option<Step> {
        let [from, to] = [ends[0], ends[1]].map(|cell| self.layout.point(cell));
        let is_diagonal =
            self.layout.lattice == Lattice::Square && from.row != to.row && from.column != to.column;
        is_diagonal.then_some((from.row + to.row, from.column + to.column))
    }

    pub fn draw(&mut self, cells: &[Cell], is_line: bool) {
        let corners: Vec<Step> =
            cells.windows(2).filter_map(|ends| self.corner(ends)).filter(|_| is_line).collect();
        self.corners.extend(corners);
        for taken in cells.iter().map(|&cell| self.layout.point(cell)) {
            for (room, point) in self.room.iter_mut().zip(self.layout.points()) {
                *room = (*room).min(point.row.abs_diff(taken.row) + point.column.abs_diff(taken.column));
            }
        }
    }

    /// A stroke of so many cells and its images, if they all have room.
    pub fn propose(
        &self,
        length: usize,
        is_line: bool,
        mirror: &Mirror,
        random: &mut Random,
    ) -> Option<Vec<Place>> {
        let starts = (0..STARTS_COMPARED).map(|_| Cell::new(random.below(self.room.len())));
        let start = starts.max_by_key(|cell| self.room[cell.index()]).filter(|&cell| self.is_free(cell))?;
        let cells =
            if is_line { self.line(start, length, random)? } else { self.area(start, length, random)? };
        let copies = mirror.copies(cells);
        let mut cells_seen = FxHashSet::default();
        let mut corners_seen = FxHashSet::default();
        let has_cells = copies.iter().flatten().all(|&cell| self.is_free(cell) && cells_seen.insert(cell));
        let mut corners = copies.iter().flat_map(|copy| copy.windows(2)).filter_map(|ends| self.corner(ends));
        let has_corners =
            !is_line || corners.all(|corner| !self.corners.contains(&corner) && corners_seen.insert(corner));
        (has_cells && has_corners).then(|| copies.into_iter().map(Place::from).collect())
    }

    fn line(&self, start: Cell, length: usize, random: &mut Random) -> Option<Vec<Cell>> {
        let ways = if self.layout.lattice == Lattice::Hex { steps::HEX_SIDES } else { steps::KING };
        let (mut cells, mut heading) = (vec![start], None);
        let mut lots: Vec<(Step, Cell)> = Vec::new();
        while cells.len() < length {
            let (&end, earlier) = cells.split_last()?;
            lots.clear();
            for &way in ways {
                let Some(next) = self.layout.step(end, way.0, way.1).filter(|&next| self.is_free(next))
                else {
                    continue;
                };
                let touches_itself = earlier.contains(&next)
                    || self.layout.neighbours(next).any(|beside| earlier.contains(&beside));
                let weight =
                    if touches_itself { 0 } else { heading.map_or(1, |heading| self.weight(heading, way)) };
                lots.extend(std::iter::repeat_n((way, next), weight));
            }
            let (way, next) = *random.pick(&lots)?;
            heading = Some(way);
            cells.push(next);
        }
        Some(cells)
    }

    fn weight(&self, heading: Step, way: Step) -> usize {
        // A hex board's rows are the square root of 3 times as far apart as its columns.
        let row_scale = if self.layout.lattice == Lattice::Hex { 3 } else { 1 };
        match row_scale * heading.0 * way.0 + heading.1 * way.1 {
            _ if heading == way => STRAIGHT,
            1.. => BEND,
            0 if way.0 == 0 || way.1 == 0 => CORNER,
            0 => ZIGZAG,
            _ => 0,
        }
    }

    fn area(&self, start: Cell, size: usize, random: &mut Random) -> Option<Vec<Cell>> {
        let mut cells = vec![start];
        while cells.len() < size {
            let beside = cells.iter().flat_map(|&cell| self.layout.neighbours(cell));
            let open: Vec<Cell> =
                beside.filter(|&cell| self.is_free(cell) && !cells.contains(&cell)).collect();
            cells.push(*random.pick(&open)?);
        }
        cells.sort_unstable();
        Some(cells)
    }
}
