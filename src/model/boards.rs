//! Makes and edits boards without text. A board does not know its symbols, so whatever names one takes the model.

use super::data::Model;
use crate::board::{Board, Cell, SymbolSet, all_symbols, members};
use crate::error::InputError;

/// Cells are numbered in reading order, those of the layers after the board's, and symbols in the model's order,
/// both from 0. A number that is out of range, or a model with another number of cells, is an error and changes
/// nothing.
impl Board {
    /// The model's board with nothing on it, not even the model's givens.
    ///
    /// ```
    /// use xsolve::{Board, Model};
    /// let model = Model::bundled("sudoku4")?;
    /// let mut board = Board::blank(&model);
    /// board.set(&model, 0, 3)?;
    /// board.set(&model, 1, 0)?;
    /// board.clear(1)?;
    /// assert_eq!(model.line(&board), "4...............");
    /// assert_eq!((board.get(0)?, board.get(1)?), (Some(3), None));
    /// assert!(board.get(16).is_err() && board.set(&model, 0, 4).is_err());
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn blank(model: &Model) -> Self {
        Self::empty(model.layout.total())
    }

    /// The board with a symbol, or `None` for a blank, in each cell: the inverse of [`symbols`](Self::symbols).
    ///
    /// ```
    /// use xsolve::{Board, Model};
    /// let model = Model::from_yaml("tiny.yaml", "{symbols: [a, b], grid: 1x3}")?;
    /// let board = Board::from_symbols(&model, [Some(1), None, Some(0)])?;
    /// assert_eq!(model.line(&board), "b.a");
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn from_symbols(
        model: &Model,
        symbols: impl IntoIterator<Item = Option<usize>>,
    ) -> Result<Self, InputError> {
        let cells = model.layout.total();
        let miscount = |given: &str| {
            let cause = format!("the board has {given} cell(s), but the model has {cells}");
            InputError::new(cause, "give every cell, with `None` for a blank")
        };
        let mut board = Self::blank(model);
        let mut symbols = symbols.into_iter();
        for cell in 0..cells {
            let symbol = symbols.next().ok_or_else(|| miscount(&cell.to_string()))?;
            if let Some(symbol) = symbol {
                board.cells[cell] = checked_symbol(model, Cell::new(cell), symbol)?;
            }
        }
        match symbols.next() {
            None => Ok(board),
            Some(_) => Err(miscount(&format!("more than {cells}"))),
        }
    }

    /// The symbol in a cell, or `None` for a blank. [`blank`](Self::blank) has an example.
    pub fn get(&self, cell: usize) -> Result<Option<usize>, InputError> {
        let cell = self.checked_cell(cell)?;
        Ok(self.symbol(cell))
    }

    /// Fills a cell, whatever it held. [`Model::clash`] tells whether that breaks a rule.
    /// [`blank`](Self::blank) has an example.
    pub fn set(&mut self, model: &Model, cell: usize, symbol: usize) -> Result<(), InputError> {
        let cell = self.checked_cell_of(model, cell)?;
        let symbol = checked_symbol(model, cell, symbol)?;
        self.restrict(cell, 1 << symbol);
        Ok(())
    }

    /// Takes a cell's symbol or pencil marks away. [`blank`](Self::blank) has an example.
    pub fn clear(&mut self, cell: usize) -> Result<(), InputError> {
        let cell = self.checked_cell(cell)?;
        self.restrict(cell, SymbolSet::MAX);
        Ok(())
    }

    /// The symbols that the board allows in a cell, rising: the one that fills it, its pencil marks, or else all.
    /// Nothing is deduced from other cells. [`set_candidates`](Self::set_candidates) has an example.
    pub fn candidates(&self, model: &Model, cell: usize) -> Result<Vec<usize>, InputError> {
        let cell = self.checked_cell_of(model, cell)?;
        let marks = self.marks_of(cell) & all_symbols(model.values_at(cell).len());
        Ok(self.symbol(cell).map_or_else(|| members(marks).collect(), |symbol| vec![symbol]))
    }

    /// Keeps a cell to some symbols, whatever it held. All of them clear it, one fills it, and none leave the board
    /// with no solution. Pencil marks are written by [`Model::marked_line`], and in no other text.
    ///
    /// ```
    /// use xsolve::{Board, Model, Search, Solver};
    /// let model = Model::bundled("sudoku4")?;
    /// let mut board = Board::blank(&model);
    /// board.set_candidates(&model, 0, [1, 3])?;
    /// assert_eq!(board.candidates(&model, 0)?, [1, 3]);
    /// assert_eq!(Solver::new(&model)?.solve(&board, &Search::new()).count, 288 / 2);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn set_candidates(
        &mut self,
        model: &Model,
        cell: usize,
        symbols: impl IntoIterator<Item = usize>,
    ) -> Result<(), InputError> {
        let cell = self.checked_cell_of(model, cell)?;
        let mut candidates: SymbolSet = 0;
        for symbol in symbols {
            candidates |= 1 << checked_symbol(model, cell, symbol)?;
        }
        let is_free = candidates == all_symbols(model.values_at(cell).len());
        self.restrict(cell, if is_free { SymbolSet::MAX } else { candidates });
        Ok(())
    }

    fn checked_cell(&self, cell: usize) -> Result<Cell, InputError> {
        if cell < self.cells.len() {
            Ok(Cell::new(cell))
        } else {
            Err(out_of_range("cell", cell, self.cells.len()))
        }
    }

    fn checked_cell_of(&self, model: &Model, cell: usize) -> Result<Cell, InputError> {
        if self.cells.len() != model.layout.total() {
            let cause = format!(
                "the board has {} cell(s), but the model has {}",
                self.cells.len(),
                model.layout.total()
            );
            return Err(InputError::new(cause, "use the model that made the board"));
        }
        self.checked_cell(cell)
    }
}

fn checked_symbol(model: &Model, cell: Cell, symbol: usize) -> Result<u8, InputError> {
    let count = model.values_at(cell).len();
    if symbol < count { Ok(symbol as u8) } else { Err(out_of_range("symbol", symbol, count)) }
}

fn out_of_range(noun: &str, number: usize, count: usize) -> InputError {
    InputError::new(
        format!("there is no {noun} number {number}"),
        format!("{noun}s are numbered from 0 to {}", count - 1),
    )
}
