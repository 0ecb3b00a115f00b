//! Where a board's cells are drawn. A cell is one unit wide.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::scene::{Form, square};
use super::spot::{Spot, spot};
use crate::board::{Cell, Lattice, Layout, Point, Rectangle};

/// The radius of a hex board's cells.
pub const RADIUS: f32 = 0.5;

/// Steps to the neighbours of a square cell, clockwise from above.
const SIDES: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Those of a hex cell, clockwise.
const HEX_SIDES: [(i32, i32); 6] = [(-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)];

/// A fill of a hex cell stops inside its rim.
const INNER_RADIUS: f32 = RADIUS - 0.02;

#[derive(Clone, Copy)]
pub struct Geometry<'m> {
    pub layout: &'m Layout,
    pub round: bool,
    /// Whether some hex cells are only half a step apart, so that their hexagons would overlap.
    pub is_cramped: bool,
    /// From one column and row to the next.
    pitch: Spot,
    /// The distance up to which cells are neighbours.
    reach: f32,
}

impl<'m> Geometry<'m> {
    pub fn new(layout: &'m Layout) -> Self {
        if layout.lattice == Lattice::Square {
            return Self { layout, round: false, is_cramped: false, pitch: spot(1.0, 1.0), reach: 1.5 };
        }
        let has_neighbour = |rows, columns| {
            layout.points().iter().any(|point| layout.at(point.shifted(rows, columns)).is_some())
        };
        let is_cramped = has_neighbour(0, 1);
        let step = if is_cramped { 2.4 } else { 1.6 };
        let pitch = spot(step / 2.0, step * 0.75f32.sqrt());
        Self { layout, round: true, is_cramped, pitch, reach: step * 1.01 }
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

    /// Whether square cells make one piece.
    pub fn is_piece(&self, cells: &[Cell]) -> bool {
        !self.round && self.layout.is_joined(cells)
    }

    /// The inside of a cell with this centre.
    pub fn face(&self, centre: Spot) -> Form {
        match self.round {
            true => Form::Circle(centre, INNER_RADIUS),
            false => Form::Closed(vec![square(centre, spot(0.5, 0.5))]),
        }
    }

    /// What a cell has of a rectangle, which lies within the square around it.
    pub fn patch(&self, cell: Cell, middle: Spot, half: Spot) -> Vec<Spot> {
        /// With so many to a side, an arc looks smooth.
        const STEPS: usize = 12;
        let (centre, corners) = (self.centre(cell), square(middle, half));
        if !self.round {
            return corners;
        }
        let along_edge = |step: usize| {
            let (from, to) = (corners[step / STEPS], corners[(step / STEPS + 1) % 4]);
            from + (to - from) * ((step % STEPS) as f32 / STEPS as f32)
        };
        let pulled_in = |at: Spot| centre + (at - centre).unit() * (at - centre).length().min(INNER_RADIUS);
        (0..4 * STEPS).map(along_edge).map(pulled_in).collect()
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

    /// None if the area is so large that they would not be seen.
    fn empty_places(&self, area: Rectangle) -> BTreeSet<Point> {
        const LARGEST_AREA: usize = 1 << 18;
        let places = area.points().take(if area.area() > LARGEST_AREA { 0 } else { usize::MAX });
        places.filter(|&point| self.layout.at(point).is_none()).collect()
    }

    /// The places without a cell in the rectangle around the cells, and in one more row and column before it, as a kakuro has.
    pub fn blocks(&self) -> BTreeSet<Point> {
        let area = Rectangle::around(self.layout.points());
        self.empty_places(Rectangle::spanning(area.top_left.shifted(-1, -1), area.bottom_right()))
    }

    /// The places without a cell that square cells enclose.
    pub fn holes(&self) -> Vec<Point> {
        let area = Rectangle::around(self.layout.points());
        let (first, last) = (area.top_left, area.bottom_right());
        let mut empty = self.empty_places(area);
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

    /// The loops around cells, `inset` inside their border. That of a hex cell is a hexagon around its circle.
    pub fn outline(&self, cells: &[Cell], inset: f32) -> Vec<Vec<Spot>> {
        let inside: FxHashSet<Point> = cells.iter().map(|&cell| self.layout.point(cell)).collect();
        let sides: &[(i32, i32)] = if self.round { &HEX_SIDES } else { &SIDES };
        let towards = |point: Point, side: usize| point.shifted(sides[side].0, sides[side].1);
        let step = |side: usize| self.at(towards(Point::new(0, 0), side));
        // Where two sides meet, if each is moved out by 1.
        let mitre = |a: usize, b: usize| {
            let (a, b) = (step(a).unit(), step(b).unit());
            (a + b) * (1.0 + a.x * b.x + a.y * b.y).recip()
        };
        // Each edge leads clockwise to the next, by a corner unless it goes straight on.
        let mut edges = BTreeMap::new();
        for (&point, side) in inside.iter().flat_map(|point| (0..sides.len()).map(move |side| (point, side)))
        {
            let (right, left) = ((side + 1) % sides.len(), (side + sides.len() - 1) % sides.len());
            let ahead = towards(point, right);
            // Only three hexagons meet at a corner, so their border never goes straight on.
            let across = if self.round { ahead } else { towards(ahead, side) };
            let vertex = self.at(point) + mitre(side, right) * (step(side).length() / 2.0);
            let corner = |next: usize| Some(vertex - mitre(side, next) * inset);
            let next = match (inside.contains(&ahead), inside.contains(&across)) {
                _ if inside.contains(&towards(point, side)) => continue,
                (false, _) => ((point, right), corner(right)),
                (true, true) => ((across, left), corner(left)),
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
