//! Where a board's cells are drawn. A cell is one unit wide.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::spot::{Spot, spot};
use crate::board::{Cell, Lattice, Layout, Point, Rectangle};

/// The radius of a hex board's cells.
pub const RADIUS: f32 = 0.5;

/// Steps to the neighbours of a square cell, clockwise from above.
const SIDES: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

#[derive(Clone, Copy)]
pub struct Geometry<'m> {
    pub layout: &'m Layout,
    pub round: bool,
    /// From one column and row to the next.
    pitch: Spot,
    /// The distance up to which cells are neighbours.
    reach: f32,
}

impl<'m> Geometry<'m> {
    pub fn new(layout: &'m Layout) -> Self {
        if layout.lattice == Lattice::Square {
            return Self { layout, round: false, pitch: spot(1.0, 1.0), reach: 1.5 };
        }
        let has_neighbour = |rows, columns| {
            layout.points().iter().any(|point| layout.at(point.shifted(rows, columns)).is_some())
        };
        let step = if has_neighbour(0, 1) { 2.4 } else { 1.6 };
        Self { layout, round: true, pitch: spot(step / 2.0, step * 0.75f32.sqrt()), reach: step * 1.01 }
    }

    pub fn at(&self, point: Point) -> Spot {
        spot(point.column as f32 * self.pitch.x, point.row as f32 * self.pitch.y)
    }

    pub fn centre(&self, cell: Cell) -> Spot {
        self.at(self.layout.point(cell))
    }

    pub fn centres(&self, cells: &[Cell]) -> Vec<Spot> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// Whether each cell touches the next.
    pub fn is_path(&self, cells: &[Cell]) -> bool {
        self.centres(cells).windows(2).all(|ends| (0.1..=self.reach).contains(&(ends[1] - ends[0]).length()))
    }

    /// The step from each cell to the next, if it is always the same and they touch.
    pub fn step(&self, cells: &[Cell]) -> Option<(i32, i32)> {
        let mut steps = cells.windows(2).map(|ends| {
            let [a, b] = [ends[0], ends[1]].map(|cell| self.layout.point(cell));
            (b.row - a.row, b.column - a.column)
        });
        steps.next().filter(|&first| self.is_path(&cells[..2]) && steps.all(|step| step == first))
    }

    /// Whether sorted cells are all the cells on a straight stretch, holes or not.
    pub fn is_straight(&self, cells: &[Cell]) -> bool {
        let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| self.layout.point(cell));
        let (rows, columns) = (last.row - first.row, last.column - first.column);
        (rows == 0 || columns == 0 || rows == columns.abs()) && self.layout.along(first, last) == cells
    }

    /// The cells that share a side with a square cell.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        SIDES.iter().filter_map(move |&(rows, columns)| {
            self.layout.at(self.layout.point(cell).shifted(rows, columns))
        })
    }

    /// Whether square cells make one piece.
    pub fn is_piece(&self, cells: &[Cell]) -> bool {
        let mut left: FxHashSet<Cell> = cells.iter().copied().collect();
        let mut reached: Vec<Cell> = left.take(&cells[0]).into_iter().collect();
        while let Some(cell) = reached.pop() {
            reached.extend(self.beside(cell).filter(|other| left.remove(other)));
        }
        !self.round && left.is_empty()
    }

    /// Whether an outline around the cells tells their order, but for which end is first.
    pub fn is_snake(&self, cells: &[Cell]) -> bool {
        let inside: FxHashSet<Cell> = cells.iter().copied().collect();
        let sides =
            cells.iter().flat_map(|&cell| self.layout.neighbours(cell)).filter(|cell| inside.contains(cell));
        let are_joined = |ends: &[Cell]| self.layout.neighbours(ends[0]).any(|cell| cell == ends[1]);
        cells.windows(2).all(are_joined) && sides.count() == 2 * (cells.len() - 1)
    }

    /// Whether the sets are pieces that cover the board once.
    pub fn is_tiling<'c>(&self, mut sets: impl Iterator<Item = &'c [Cell]>) -> bool {
        let mut seen = FxHashSet::default();
        sets.all(|cells| self.is_piece(cells) && cells.iter().all(|&cell| seen.insert(cell)))
            && seen.len() == self.layout.len()
    }

    /// The places without a cell that square cells enclose.
    pub fn holes(&self) -> Vec<Point> {
        const LARGEST_AREA: usize = 1 << 18;
        let area = Rectangle::around(self.layout.points());
        let (first, last) = (area.top_left, area.bottom_right());
        let places = area.points().take(if area.area() > LARGEST_AREA { 0 } else { usize::MAX });
        let mut empty: BTreeSet<Point> = places.filter(|&point| self.layout.at(point).is_none()).collect();
        let is_on_the_rim = |point: &Point| {
            [first.row, last.row].contains(&point.row) || [first.column, last.column].contains(&point.column)
        };
        let mut outside: Vec<Point> = empty.extract_if(.., is_on_the_rim).collect();
        while let Some(point) = outside.pop() {
            outside.extend(
                SIDES.iter().filter_map(|&(rows, columns)| empty.take(&point.shifted(rows, columns))),
            );
        }
        empty.into_iter().collect()
    }

    /// The loops around square cells, `inset` inside their border.
    pub fn outline(&self, cells: &[Cell], inset: f32) -> Vec<Vec<Spot>> {
        let inside: FxHashSet<Point> = cells.iter().map(|&cell| self.layout.point(cell)).collect();
        let towards = |point: Point, side: usize| point.shifted(SIDES[side % 4].0, SIDES[side % 4].1);
        let normal = |side: usize| spot(SIDES[side % 4].1 as f32, SIDES[side % 4].0 as f32);
        // Each edge leads clockwise to the next, by a corner unless it goes straight on.
        let mut edges = BTreeMap::new();
        for (&point, side) in inside.iter().flat_map(|point| (0..4).map(move |side| (point, side))) {
            let (ahead, across) = (towards(point, side + 1), towards(towards(point, side + 1), side));
            let corner =
                |along: f32| Some(self.at(point) + normal(side) * (0.5 - inset) + normal(side + 1) * along);
            let next = match (inside.contains(&ahead), inside.contains(&across)) {
                _ if inside.contains(&towards(point, side)) => continue,
                (false, _) => ((point, (side + 1) % 4), corner(0.5 - inset)),
                (true, true) => ((across, (side + 3) % 4), corner(0.5 + inset)),
                (true, false) => ((ahead, side), None),
            };
            edges.insert((point, side), next);
        }
        let mut loops = Vec::new();
        while let Some((_, first)) = edges.pop_first() {
            loops.push(
                std::iter::successors(Some(first), |(next, _)| edges.remove(next))
                    .filter_map(|edge| edge.1)
                    .collect(),
            );
        }
        loops
    }
}
