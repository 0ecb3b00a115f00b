//! The cells of a puzzle: those of its grid, and those of the further groups of cells that become layers.

use super::bounds::{LARGEST, MOST_CELLS};
use super::text::Item;
use crate::error::{InputError, quote};
use crate::spec::GRID;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The number of its sheet, which is 0 for the grid.
    pub sheet: usize,
    pub row: usize,
    pub column: usize,
}

impl Cell {
    pub fn on_grid(row: usize, column: usize) -> Self {
        Self { sheet: 0, row, column }
    }

    /// The rows and columns from `origin` to it.
    pub fn offset_from(self, origin: Self) -> (isize, isize) {
        (self.row as isize - origin.row as isize, self.column as isize - origin.column as isize)
    }

    pub fn shares_a_side_with(self, other: Self) -> bool {
        self.sheet == other.sheet && self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }
}

/// The grid, or a further group of cells. They fill rows, of which the last may be short.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// What ISS calls its cells, before their numbers.
    pub prefix: String,
    /// What the spec calls it.
    pub name: String,
    /// What it is, in words, if they say more than its name.
    pub description: Option<String>,
    pub count: usize,
    pub columns: usize,
    /// Into how many regions it divides the grid, if its cells hold their numbers from 1.
    pub regions: Option<usize>,
}

impl Sheet {
    pub fn new(prefix: &str, name: &str, count: usize, columns: usize) -> Self {
        let columns = columns.min(count);
        Self {
            prefix: prefix.to_owned(),
            name: name.to_owned(),
            description: None,
            count,
            columns,
            regions: None,
        }
    }

    pub fn rows(&self) -> usize {
        self.count.div_ceil(self.columns)
    }
}

pub struct Board {
    pub sheets: Vec<Sheet>,
    pub rows: usize,
    pub columns: usize,
    /// Those of every cell: from 0 or from 1, upwards.
    pub values: Vec<i64>,
    /// Whether no value repeats in a row, a column or a box. ISS calls any other grid raw.
    pub is_sudoku: bool,
}

impl Board {
    /// What a puzzle has that gives no shape.
    pub fn classic() -> Self {
        Self::new(9, 9, (1..=9).collect(), true)
    }

    fn new(rows: usize, columns: usize, values: Vec<i64>, is_sudoku: bool) -> Self {
        Self { sheets: vec![Sheet::new("", GRID, rows * columns, columns)], rows, columns, values, is_sudoku }
    }

    /// Reads `.Shape~6x6`, which may go on with `~9` or `~0-8` for its values, and then with `~Raw`.
    pub fn of_shape(item: &Item) -> Result<Self, InputError> {
        let refusal = || {
            let cure = "write as in `.Shape~6x6`, `.Shape~9x9~0-8` or `.Shape~9x9~1-2~Raw`: at most 16 rows, \
                        columns and values, and unless it is raw, enough values for a row and for a column";
            item.error("does not describe a grid of ISS", cure)
        };
        if item.args.is_empty() {
            return Ok(Self::classic());
        }
        let side = |word: &str| word.parse().ok().filter(|side| (1..=LARGEST).contains(side));
        let (rows, columns) = item.arg(0).split_once('x').ok_or_else(refusal)?;
        let (rows, columns) = side(rows).zip(side(columns)).ok_or_else(refusal)?;
        let longest = rows.max(columns) as i64;
        let (lowest, highest) = match item.arg(1).split_once('-') {
            Some((lowest, highest)) => (item.parse(lowest)?, item.parse(highest)?),
            None if item.arg(1).is_empty() => (1, longest),
            None => (1, item.number(1)?),
        };
        let is_sudoku = match item.arg(2) {
            "" | "Sudoku" => true,
            "Raw" => false,
            _ => return Err(refusal()),
        };
        let sizes = if is_sudoku { longest } else { 1 }..=LARGEST as i64;
        if item.args.len() > 3 || lowest > 1 || !sizes.contains(&(highest - lowest + 1)) {
            return Err(refusal());
        }
        Ok(Self::new(rows, columns, (lowest..=highest).collect(), is_sudoku))
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.rows, self.columns, &self.values, self.is_sudoku)
            == (other.rows, other.columns, &other.values, other.is_sudoku)
    }

    pub fn add(&mut self, item: &Item, sheet: Sheet) -> Result<(), InputError> {
        let cells: usize = self.sheets.iter().map(|sheet| sheet.count).sum();
        if cells.saturating_add(sheet.count) > MOST_CELLS {
            return Err(item.error("takes the puzzle past ISS's 1,000 cells", "use fewer"));
        }
        self.sheets.push(sheet);
        Ok(())
    }

    pub fn sheet(&self, prefix: &str) -> Option<usize> {
        self.sheets.iter().position(|sheet| sheet.prefix == prefix)
    }

    /// Whether the sheet has the grid's shape, as the grid itself has.
    pub fn lies_over(&self, sheet: usize) -> bool {
        (self.sheets[sheet].count, self.sheets[sheet].columns) == (self.sheets[0].count, self.columns)
    }

    /// The cell in this place of a sheet, from 0 in reading order.
    pub fn nth(&self, sheet: usize, place: usize) -> Option<Cell> {
        let Sheet { count, columns, .. } = self.sheets[sheet];
        (place < count).then(|| Cell { sheet, row: place / columns, column: place % columns })
    }

    pub fn place(&self, cell: Cell) -> usize {
        cell.row * self.sheets[cell.sheet].columns + cell.column
    }

    pub fn all(&self, sheet: usize) -> Vec<Cell> {
        (0..).map_while(|place| self.nth(sheet, place)).collect()
    }

    pub fn row(&self, row: usize) -> Vec<Cell> {
        self.ray(Cell::on_grid(row, 0), (0, 1))
    }

    pub fn column(&self, column: usize) -> Vec<Cell> {
        self.ray(Cell::on_grid(0, column), (1, 0))
    }

    pub fn shifted(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) = (cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
        let Sheet { count, columns, .. } = self.sheets[cell.sheet];
        (column < columns && row * columns + column < count).then_some(Cell { row, column, ..cell })
    }

    /// The cell, and those that steps lead to as far as the edge.
    pub fn ray(&self, first: Cell, step: (isize, isize)) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.shifted(cell, step)).collect()
    }

    /// Reads `R1C2`, with `a` to `g` for 10 to 16, or a prefix and a number, which a sheet of one cell leaves out.
    pub fn cell(&self, item: &Item, word: &str) -> Result<Cell, InputError> {
        self.grid_cell(word).or_else(|| self.sheet_cell(word)).ok_or_else(|| {
            let cure = format!(
                "write cells of the {}x{} grid as in `R1C2`, and declare others with `.Var`",
                self.rows, self.columns
            );
            item.error(&format!("has {}, which is not a cell of this puzzle", quote(word)), cure)
        })
    }

    fn grid_cell(&self, word: &str) -> Option<Cell> {
        let &[b'R' | b'r', row, b'C' | b'c', column] = word.as_bytes() else { return None };
        let index = |digit: u8| (char::from(digit).to_digit(LARGEST as u32 + 1)? as usize).checked_sub(1);
        let cell = Cell::on_grid(index(row)?, index(column)?);
        (cell.row < self.rows && cell.column < self.columns).then_some(cell)
    }

    fn sheet_cell(&self, word: &str) -> Option<Cell> {
        let prefix = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let sheet = self.sheet(prefix).filter(|&sheet| sheet > 0)?;
        let number = match &word[prefix.len()..] {
            "" if self.sheets[sheet].count == 1 => 1,
            digits => digits.parse::<usize>().ok()?,
        };
        self.nth(sheet, number.checked_sub(1)?)
    }
}
