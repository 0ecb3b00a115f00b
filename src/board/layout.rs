//! Where a board's cells are, and what they are called.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::steps;
use crate::limits;

/// How a layout's columns are spaced when drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// Rows and columns are the same distance apart.
    #[default]
    Square,
    /// Columns are half steps.
    Hex,
}

/// A place in the grid or picture, from 0. Points order as one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: i32,
    pub column: i32,
}

impl Point {
    pub fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// Reads `rRcC`, in either letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = crate::text::narrow(text);
        let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let coordinate = |digits: &str| {
            let number: u32 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            (1..=limits::COORDINATE).contains(&number).then(|| number as i32 - 1)
        };
        Some(Self::new(coordinate(row)?, coordinate(column)?))
    }

    /// The row and column of a point on the board.
    pub fn position(self) -> (usize, usize) {
        (self.row as usize, self.column as usize)
    }

    pub fn shifted(self, rows: i32, columns: i32) -> Self {
        Self::new(self.row + rows, self.column + columns)
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A block of places, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    pub top_left: Point,
    pub rows: i32,
    pub columns: i32,
}

impl Rectangle {
    pub fn spanning(a: Point, b: Point) -> Self {
        let top_left = Point::new(a.row.min(b.row), a.column.min(b.column));
        Self { top_left, rows: (a.row - b.row).abs() + 1, columns: (a.column - b.column).abs() + 1 }
    }

    /// The smallest rectangle that holds all of `points`.
    pub fn around(points: &[Point]) -> Self {
        let low = |of: fn(&Point) -> i32| points.iter().map(of).min().unwrap_or(0);
        let high = |of: fn(&Point) -> i32| points.iter().map(of).max().unwrap_or(0);
        let (row, column) = (|p: &Point| p.row, |p: &Point| p.column);
        Self::spanning(Point::new(low(row), low(column)), Point::new(high(row), high(column)))
    }

    pub fn area(self) -> usize {
        (self.rows as usize).saturating_mul(self.columns as usize)
    }

    pub fn bottom_right(self) -> Point {
        self.top_left.shifted(self.rows - 1, self.columns - 1)
    }

    /// Where a point falls if the opposite edges are joined.
    pub fn wrapped(self, point: Point) -> Point {
        let rows = (point.row - self.top_left.row).rem_euclid(self.rows);
        let columns = (point.column - self.top_left.column).rem_euclid(self.columns);
        self.top_left.shifted(rows, columns)
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| self.top_left.shifted(row, column)))
    }
}

/// Where a layer's cells are.
#[derive(Clone, Debug)]
pub struct LayerLayout {
    pub name: String,
    /// The number of its first cell.
    pub first: usize,
    /// Whether it has a cell over each of the board's, and does not lie beside it.
    pub is_overlay: bool,
    /// Its cells, numbered from 0.
    pub layout: Layout,
}

impl LayerLayout {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (self.first..self.first + self.layout.len()).map(Cell::new)
    }
}

/// The cells of a board, in reading order. Those of its layers are numbered after them, and only the methods that
/// take a cell or say so know of those.
#[derive(Clone, Debug)]
pub struct Layout {
    points: Vec<Point>,
    by_point: FxHashMap<Point, Cell>,
    names: Vec<Option<String>>,
    by_name: FxHashMap<String, Cell>,
    /// The rectangles of `grid`, or the one around a picture's cells.
    pub rectangles: Vec<Rectangle>,
    pub lattice: Lattice,
    /// For each cell, the box or region to draw a border around. Empty if there are none.
    pub regions: Vec<Option<u32>>,
    /// The cells of each of those.
    pub region_cells: Vec<Vec<Cell>>,
    pub layers: Vec<LayerLayout>,
}

impl Layout {
    /// `cells` are distinct and in reading order, and so many that the limit holds.
    pub fn new(cells: Vec<(Point, Option<String>)>, rectangles: Vec<Rectangle>) -> Self {
        let (points, names): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        let by_point = points.iter().enumerate().map(|(cell, &point)| (point, Cell::new(cell))).collect();
        let named =
            names.iter().enumerate().filter_map(|(cell, name)| Some((name.clone()?, Cell::new(cell))));
        let by_name = named.collect();
        let (regions, region_cells, layers) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            points,
            by_point,
            names,
            by_name,
            rectangles,
            lattice: Lattice::Square,
            regions,
            region_cells,
            layers,
        }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (0..self.len()).map(Cell::new)
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn point(&self, cell: Cell) -> Point {
        let (layout, first) = self.home(cell);
        layout.points[cell.index() - first]
    }

    pub fn at(&self, point: Point) -> Option<Cell> {
        self.by_point.get(&point).copied()
    }

    /// The cells inside `area`, in reading order, in time that does not grow with its empty places.
    pub fn inside(&self, area: Rectangle) -> Vec<Cell> {
        let (first, last) = (area.top_left, area.bottom_right());
        let mut cells = Vec::new();
        let mut next = self.points.partition_point(|&point| point < first);
        while let Some(&point) = self.points.get(next).filter(|&&point| point <= last) {
            if (first.column..=last.column).contains(&point.column) {
                cells.push(Cell::new(next));
                next += 1;
            } else {
                let resume = Point::new(point.row + i32::from(point.column > last.column), first.column);
                next += self.points[next..].partition_point(|&point| point < resume);
            }
        }
        cells
    }

    /// The cells on a row, a column or a diagonal, from one point to another, in time that does not grow with its
    /// empty places.
    pub fn along(&self, from: Point, to: Point) -> Vec<Cell> {
        let (first, last) = (from.min(to), from.max(to));
        let mut cells = if first.row == last.row {
            self.inside(Rectangle::spanning(first, last))
        } else {
            self.downwards(first, last)
        };
        if from > to {
            cells.reverse();
        }
        cells
    }

    /// The cells on a column or a diagonal. Rows that have no cell are skipped.
    fn downwards(&self, first: Point, last: Point) -> Vec<Cell> {
        let slope = (last.column - first.column).signum();
        let mut cells = Vec::new();
        let mut row = first.row;
        while row <= last.row {
            let wanted = Point::new(row, first.column + slope * (row - first.row));
            let next = self.points.partition_point(|&point| point < wanted);
            let Some(&found) = self.points.get(next) else { break };
            if found == wanted {
                cells.push(Cell::new(next));
            }
            row = found.row.max(row + 1);
        }
        cells
    }

    pub fn named(&self, name: &str) -> Option<Cell> {
        self.by_name.get(name).copied()
    }

    pub fn name(&self, cell: Cell) -> Option<&str> {
        self.names.get(cell.index())?.as_deref()
    }

    /// The cell with this name, or at a place such as `r2c3`.
    pub fn find(&self, name: &str) -> Option<Cell> {
        self.named(name).or_else(|| self.at(Point::parse(name)?))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().flatten().map(String::as_str)
    }

    /// What people call a cell: `r2c3`, or `c (r2c3)` if it has a name of its own.
    pub fn describe(&self, cell: Cell) -> String {
        match self.name(cell) {
            Some(name) => format!("{} ({})", crate::error::printable(name), self.point(cell)),
            None => self.reference(cell),
        }
    }

    /// A cell's own name, or else `r2c3`.
    pub fn label(&self, cell: Cell) -> String {
        self.name(cell).map_or_else(|| self.reference(cell), crate::error::printable)
    }

    /// Words for where some cells are: `from a to z` if that is a straight run, and else `on a b c`.
    pub fn span(&self, cells: &[Cell]) -> String {
        const MOST_LISTED: usize = 128;
        let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| self.label(cell));
        let mut steps = cells.windows(2).map(|ends| {
            let [a, b] = [ends[0], ends[1]].map(|cell| self.point(cell));
            (b.row - a.row, b.column - a.column)
        });
        let is_short = |&(rows, columns): &(i32, i32)| {
            rows.abs().max(columns.abs()) == 1
                || self.lattice == Lattice::Hex && (rows, columns.abs()) == (0, 2)
        };
        let is_one_layer = cells.iter().all(|&cell| self.layer_of(cell) == self.layer_of(cells[0]));
        match cells.len() {
            2 => format!("on {first} and {last}"),
            _ if is_one_layer
                && steps.next().filter(is_short).is_some_and(|step| steps.all(|other| other == step)) =>
            {
                format!("from {first} to {last}")
            }
            count => {
                let labels: Vec<String> =
                    cells.iter().take(MOST_LISTED).map(|&cell| self.label(cell)).collect();
                format!("on {}{}", labels.join(" "), if count > MOST_LISTED { " and more" } else { "" })
            }
        }
    }

    /// The points of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = &[Point]> {
        self.points.chunk_by(|a, b| a.row == b.row)
    }
}

/// Layers.
impl Layout {
    /// Adds one over the board, or else beside it with this layout.
    pub fn add_layer(&mut self, name: &str, beside: Option<Self>) {
        let (first, is_overlay) = (self.total(), beside.is_none());
        let layers = std::mem::take(&mut self.layers);
        let layout = beside.unwrap_or_else(|| self.clone());
        self.layers = layers;
        self.layers.push(LayerLayout { name: name.to_owned(), first, is_overlay, layout });
    }

    /// How many cells the board and its layers have.
    pub fn total(&self) -> usize {
        self.layers.last().map_or(self.len(), |last| last.first + last.layout.len())
    }

    /// The cells of the board and its layers.
    pub fn all_cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (0..self.total()).map(Cell::new)
    }

    pub fn layer_named(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// `None` for a cell of the board itself.
    #[inline]
    pub fn layer_of(&self, cell: Cell) -> Option<usize> {
        if cell.index() < self.len() {
            return None;
        }
        self.layers.partition_point(|layer| layer.first <= cell.index()).checked_sub(1)
    }

    /// The layout of a layer or of the board itself, and the number of its first cell.
    pub fn plane(&self, layer: Option<usize>) -> (&Self, usize) {
        layer.map_or((self, 0), |layer| (&self.layers[layer].layout, self.layers[layer].first))
    }

    fn home(&self, cell: Cell) -> (&Self, usize) {
        self.plane(self.layer_of(cell))
    }

    /// The board's cell that this one is, or lies over.
    pub fn under(&self, cell: Cell) -> Option<Cell> {
        let Some(layer) = self.layer_of(cell).map(|layer| &self.layers[layer]) else { return Some(cell) };
        layer.is_overlay.then(|| Cell::new(cell.index() - layer.first))
    }

    /// The cell of the same layer that is so many rows and columns away.
    pub fn step(&self, cell: Cell, rows: i32, columns: i32) -> Option<Cell> {
        let (layout, first) = self.home(cell);
        let there = layout.at(self.point(cell).shifted(rows, columns))?;
        Some(Cell::new(first + there.index()))
    }

    /// The cells of the same layer that share a side with it.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let sides = match self.home(cell).0.lattice {
            Lattice::Square => steps::ORTHOGONAL,
            Lattice::Hex => steps::HEX_SIDES,
        };
        sides.iter().filter_map(move |&(rows, columns)| self.step(cell, rows, columns))
    }

    /// Whether some cells, at least one, are joined through their sides.
    pub fn is_joined(&self, cells: &[Cell]) -> bool {
        let mut left: FxHashSet<Cell> = cells.iter().copied().collect();
        let mut reached: Vec<Cell> = left.take(&cells[0]).into_iter().collect();
        while let Some(cell) = reached.pop() {
            reached.extend(self.neighbours(cell).filter(|other| left.remove(other)));
        }
        left.is_empty()
    }

    /// The layer that has just these cells, in this order.
    pub fn whole_layer(&self, cells: &[Cell]) -> Option<&LayerLayout> {
        self.layers.iter().find(|layer| layer.cells().eq(cells.iter().copied()))
    }

    /// The word for a cell in any cell list: `r2c3`, `shade.r2c3`, `total` or `total.2`.
    pub fn reference(&self, cell: Cell) -> String {
        let point = self.point(cell);
        let Some(layer) = self.layer_of(cell).map(|layer| &self.layers[layer]) else {
            return point.to_string();
        };
        match (layer.is_overlay, layer.layout.rectangles[0].rows, layer.layout.len()) {
            (false, _, 1) => layer.name.clone(),
            (false, 1, _) => format!("{}.{}", layer.name, point.column + 1),
            _ => format!("{}.{point}", layer.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(points: impl Iterator<Item = Point>) -> Layout {
        Layout::new(points.map(|point| (point, None)).collect(), Vec::new())
    }

    #[test]
    fn a_line_has_the_cells_that_a_walk_along_it_meets() {
        let area = Rectangle::spanning(Point::new(0, 0), Point::new(7, 7));
        let is_cell =
            |point: &Point| ![0, 3, 4].contains(&point.row) && (point.row + 2 * point.column) % 5 > 0;
        let layout = layout(area.points().filter(is_cell));
        let ways = Rectangle::spanning(Point::new(-1, -1), Point::new(1, 1));
        for from in area.points() {
            for way in ways.points().filter(|&way| way != Point::new(0, 0)) {
                let after = |steps| from.shifted(steps * way.row, steps * way.column);
                for length in 0..9 {
                    let walked: Vec<Cell> =
                        (0..=length).filter_map(|steps| layout.at(after(steps))).collect();
                    assert_eq!(layout.along(from, after(length)), walked, "{from}..{}", after(length));
                }
            }
        }
    }

    #[test]
    fn empty_places_cost_nothing() {
        // A walk would meet a billion places on each of these lines.
        let (near, far) = (Point::new(0, 0), Point::new(1 << 30, 1 << 30));
        let layout = layout([near, far].into_iter());
        for _ in 0..1000 {
            assert_eq!(layout.along(far, near), [Cell::new(1), Cell::new(0)]);
            assert_eq!(layout.along(near, Point::new(0, far.column)), [Cell::new(0)]);
            assert_eq!(layout.along(near, Point::new(far.row, 0)), [Cell::new(0)]);
        }
    }
}
