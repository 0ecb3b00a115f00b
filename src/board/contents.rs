//! What a board's cells hold.

use super::cell::Cell;
use super::symbol_set::SymbolSet;

/// The byte that stands for an empty cell in a [`Board`].
pub(crate) const BLANK: u8 = u8::MAX;

/// A puzzle or a solution: for each cell in reading order, a symbol or nothing. A puzzle that was
/// read with [pencil marks](crate::BoardReader::pencilmarks) also keeps its blanks to those.
///
/// A board belongs to the [`Model`](crate::Model) that read or made it, which also prints it.
///
/// ```
/// let model = xsolve::Model::bundled("sudoku4")?;
/// let board = model.parse_board("12.. .... .... ...4")?;
/// assert_eq!(board.clues(), 3);
/// assert_eq!(board.symbols().next(), Some(Some(0)));
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) cells: Vec<u8>,
    /// Pencil marks: the symbols that each cell is kept to. A filled cell has them all.
    pub(crate) marks: Option<Box<[SymbolSet]>>,
}

impl Board {
    pub(crate) fn new(cells: Vec<u8>) -> Self {
        Self { cells, marks: None }
    }

    /// A cell with one candidate is filled with it.
    pub(crate) fn of_candidates(candidates: &[SymbolSet]) -> Self {
        let cells = candidates
            .iter()
            .map(|set| if set.is_power_of_two() { set.trailing_zeros() as u8 } else { BLANK });
        let marks: Box<[_]> =
            candidates.iter().map(|&set| if set.is_power_of_two() { SymbolSet::MAX } else { set }).collect();
        Self {
            cells: cells.collect(),
            marks: marks.iter().any(|&set| set != SymbolSet::MAX).then_some(marks),
        }
    }

    /// The parts' cells, one after the other.
    pub(crate) fn joined(parts: &[&Self]) -> Self {
        let marks = || {
            parts
                .iter()
                .flat_map(|part| (0..part.cells.len()).map(|cell| part.marks_of(Cell::new(cell))))
                .collect()
        };
        let mut cells = Vec::with_capacity(parts.iter().map(|part| part.cells.len()).sum());
        for part in parts {
            cells.extend_from_slice(&part.cells);
        }
        Self { cells, marks: parts.iter().any(|part| part.marks.is_some()).then(marks) }
    }

    /// Every bit is set for a cell without pencil marks.
    pub(crate) fn marks_of(&self, cell: Cell) -> SymbolSet {
        self.marks.as_ref().map_or(SymbolSet::MAX, |marks| marks[cell.index()])
    }

    pub(crate) fn empty(cells: usize) -> Self {
        Self::new(vec![BLANK; cells])
    }

    pub(crate) fn symbol(&self, cell: Cell) -> Option<usize> {
        let symbol = self.cells[cell.index()];
        (symbol != BLANK).then_some(usize::from(symbol))
    }

    /// Keeps a cell to `candidates`, whatever it held: one fills it, and every bit set leaves it free.
    pub(crate) fn restrict(&mut self, cell: Cell, candidates: SymbolSet) {
        let is_filled = candidates.is_power_of_two();
        self.cells[cell.index()] = if is_filled { candidates.trailing_zeros() as u8 } else { BLANK };
        let cell_marks = if is_filled { SymbolSet::MAX } else { candidates };
        if cell_marks == self.marks_of(cell) {
            return;
        }
        let mut marks = self.marks.take().unwrap_or_else(|| vec![SymbolSet::MAX; self.cells.len()].into());
        marks[cell.index()] = cell_marks;
        // Marks that say nothing are dropped, so that boards which say the same are equal.
        self.marks = marks.iter().any(|&set| set != SymbolSet::MAX).then_some(marks);
    }

    /// The filled cells and their symbols.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (Cell, u8)> + '_ {
        let filled = self.cells.iter().enumerate().filter(|&(_, &symbol)| symbol != BLANK);
        filled.map(|(cell, &symbol)| (Cell::new(cell), symbol))
    }

    /// Whether the board says anything of a cell.
    pub(crate) fn restricts(&self, cell: Cell) -> bool {
        self.cells[cell.index()] != BLANK || self.marks_of(cell) != SymbolSet::MAX
    }

    /// The board with nothing said of the cells that are not `kept`.
    pub(crate) fn keeping(&self, kept: &[bool]) -> Self {
        let cells = self.cells.iter().zip(kept).map(|(&symbol, &kept)| if kept { symbol } else { BLANK });
        let kept_marks = |marks: &[SymbolSet]| {
            marks.iter().zip(kept).map(|(&set, &kept)| if kept { set } else { SymbolSet::MAX }).collect()
        };
        Self { cells: cells.collect(), marks: self.marks.as_deref().map(kept_marks) }
    }

    /// Each cell's symbol, as its place in the model's symbols from 0, or `None` for a blank.
    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Option<usize>> + '_ {
        self.cells.iter().map(|&symbol| (symbol != BLANK).then_some(usize::from(symbol)))
    }

    /// How many cells are filled.
    pub fn clues(&self) -> usize {
        self.filled().count()
    }
}

impl AsRef<Board> for Board {
    fn as_ref(&self) -> &Board {
        self
    }
}
