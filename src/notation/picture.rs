//! Draws a board in its own shape, with characters.

use unicode_width::UnicodeWidthStr;

use super::layer_text::LayerText;
use crate::board::{BLANK, Board, Lattice, Layout, Point, Rectangle, Symbols};

/// Junctions, indexed by their arms: 1 up, 2 down, 4 left, 8 right.
const JUNCTIONS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// A board spread over more places than this is printed row by row, without its gaps.
const LARGEST_AREA: usize = 1 << 22;

/// Each layer that is not all blank, under its name.
pub fn layer_pictures(layers: &[LayerText], board: &Board) -> String {
    let titled = |layer: &LayerText| {
        let cells = layer.cells_in(board);
        let gap = if layer.layout.rows().count() == 1 { " " } else { "\n" };
        let is_blank = cells.iter().all(|&symbol| symbol == BLANK);
        (!is_blank)
            .then(|| format!("{}:{gap}{}", layer.name, picture(layer.layout, &[], layer.symbols, cells)))
    };
    layers.iter().filter_map(titled).collect()
}

/// The cells as lines of text, each ended by a newline. `regions` has the region of each, or nothing for no borders.
pub fn picture(layout: &Layout, regions: &[Option<u32>], symbols: &Symbols, cells: &[u8]) -> String {
    let width = symbols.names().iter().map(|name| name.width()).max().unwrap_or(1).max(1);
    let canvas = Canvas { layout, regions, symbols, cells, width, area: Rectangle::around(layout.points()) };
    // Borders made of a symbol's own characters could not be read back.
    let clashes = symbols.names().iter().any(|name| name.contains(&JUNCTIONS[1..]));
    let lines = if canvas.area.area() > LARGEST_AREA {
        layout.rows().map(|row| row.iter().map(|&point| canvas.cell(point) + " ").collect()).collect()
    } else if layout.lattice == Lattice::Hex || regions.is_empty() || clashes {
        canvas.bare()
    } else {
        canvas.bordered()
    };
    lines.iter().flat_map(|line: &String| [line.trim_end(), "\n"]).collect()
}

struct Canvas<'a> {
    layout: &'a Layout,
    symbols: &'a Symbols,
    regions: &'a [Option<u32>],
    cells: &'a [u8],
    width: usize,
    area: Rectangle,
}

impl Canvas<'_> {
    fn point(&self, row: i32, column: i32) -> Point {
        self.area.top_left.shifted(row, column)
    }

    /// The symbol at `point`, padded to the common width.
    fn cell(&self, point: Point) -> String {
        let name = self.layout.at(point).map_or("", |cell| self.symbols.name(self.cells[cell.index()]));
        " ".repeat(self.width.saturating_sub(name.width())) + name
    }

    /// A character is twice as tall as wide, so on a hex lattice this spacing is close to regular.
    fn bare(&self) -> Vec<String> {
        let line =
            |row| (0..self.area.columns).map(|column| self.cell(self.point(row, column)) + " ").collect();
        (0..self.area.rows).map(line).collect()
    }

    fn differ(&self, a: Point, b: Point) -> bool {
        let region = |point| self.layout.at(point).map(|cell| self.regions[cell.index()]);
        region(a) != region(b)
    }

    fn wall_left_of(&self, row: i32, column: i32) -> bool {
        self.differ(self.point(row, column - 1), self.point(row, column))
    }

    fn wall_above(&self, row: i32, column: i32) -> bool {
        self.differ(self.point(row - 1, column), self.point(row, column))
    }

    /// Only the lanes between cells that hold some wall take up room.
    fn bordered(&self) -> Vec<String> {
        let Rectangle { rows, columns, .. } = self.area;
        let lanes: Vec<bool> =
            (0..=columns).map(|column| (0..rows).any(|row| self.wall_left_of(row, column))).collect();
        let mut lines = Vec::new();
        for row in 0..=rows {
            if (0..columns).any(|column| self.wall_above(row, column)) {
                lines.push(self.rule_above(row, &lanes));
            }
            if row < rows {
                lines.push(self.cells_of(row, &lanes));
            }
        }
        lines
    }

    fn cells_of(&self, row: i32, lanes: &[bool]) -> String {
        let mut line = String::new();
        for (column, &lane) in (0..).zip(lanes) {
            if lane {
                line += if self.wall_left_of(row, column) { "│ " } else { "  " };
            }
            line += &self.cell(self.point(row, column));
            line.push(' ');
        }
        line
    }

    fn rule_above(&self, row: i32, lanes: &[bool]) -> String {
        let mut line = String::new();
        for (column, &lane) in (0..).zip(lanes) {
            let right = self.wall_above(row, column);
            if lane {
                let arms = [
                    self.wall_left_of(row - 1, column),
                    self.wall_left_of(row, column),
                    self.wall_above(row, column - 1),
                    right,
                ];
                line.push(JUNCTIONS[arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm))]);
            }
            line.extend(std::iter::repeat_n(
                if right { '─' } else { ' ' },
                self.width + 1 + usize::from(lane),
            ));
        }
        line
    }
}
