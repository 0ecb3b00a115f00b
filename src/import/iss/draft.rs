//! A puzzle while its items are read: what one item needs to know of the others, and what they have said so far.

use super::board::{Board, Cell};
use super::kinds::Kinds;
use super::rule::Rule;
use super::text::Item;
use crate::error::InputError;
use crate::spec::GroupSpec;

/// What an item says.
pub type Said = Result<Vec<Rule>, InputError>;

/// How many arguments and cells a puzzle may come to once its copies are made. ISS's largest have a few thousand.
const MOST_WORK: usize = 1_000_000;

/// Which lines may be the same number in a full rank puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Ties {
    None,
    Unclued,
    Any,
}

pub struct Draft {
    pub board: Board,
    pub kinds: Kinds,
    /// The entries of `groups` that have a word or a picture.
    pub groups: Vec<GroupSpec>,
    /// How many cells a box or a region has, if the puzzle says.
    pub region_size: Option<usize>,
    pub boxes: Vec<Vec<Cell>>,
    /// The regions of each `Jigsaw`.
    pub jigsaws: Vec<Vec<Vec<Cell>>>,
    pub ties: Ties,
    /// Whether it matters to some item which number a region of a chaos construction has.
    pub reads_region_numbers: bool,
    /// The copies that the item is inside of, the outermost first: each has an origin and the cell that it moves to.
    pub copies: Vec<(Cell, Cell)>,
    /// Warnings, each with the offset of its item.
    pub warnings: Vec<(usize, InputError)>,
    work: usize,
}

impl Draft {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            kinds: Kinds::default(),
            groups: Vec::new(),
            region_size: None,
            boxes: Vec::new(),
            jigsaws: Vec::new(),
            ties: Ties::Unclued,
            reads_region_numbers: false,
            copies: Vec::new(),
            warnings: Vec::new(),
            work: 0,
        }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), InputError> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK {
            let cure = "use fewer constraints, or fewer copies of them";
            return Err(InputError::limit("cells in the constraints of ISS", "1 million", cure));
        }
        Ok(())
    }

    pub fn warn(&mut self, item: &Item, fault: &str, cure: &str) {
        /// More would bury the first ones.
        const MOST_WARNINGS: usize = 20;
        let is_new = self.warnings.iter().all(|(offset, _)| *offset != item.offset);
        if is_new && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push((item.offset, item.error(fault, cure)));
        }
    }

    /// How many cells a box or a region has.
    pub fn region_size(&self) -> usize {
        self.region_size.unwrap_or(self.board.rows.max(self.board.columns))
    }

    /// The cell that a word stands for in the present copy.
    pub fn cell(&self, item: &Item, word: &str) -> Result<Cell, InputError> {
        let moved = |cell: Cell, &(origin, target): &(Cell, Cell)| {
            self.board.shifted(target, cell.offset_from(origin)).filter(|_| cell.sheet == origin.sheet)
        };
        let cell = self.copies.iter().try_fold(self.board.cell(item, word)?, moved);
        let cure = "keep the cells of a `Replicate` in one group, and each copy within its edges";
        cell.ok_or_else(|| item.error("is copied to where there is no cell", cure))
    }

    /// At least one.
    pub fn cells(&self, item: &Item, words: &[String]) -> Result<Vec<Cell>, InputError> {
        self.at_least(1, item, words)
    }

    pub fn at_least(&self, fewest: usize, item: &Item, words: &[String]) -> Result<Vec<Cell>, InputError> {
        if words.len() < fewest {
            let fault = format!("has {} cell(s), but needs {fewest}", words.len());
            return Err(item.error(&fault, "add its cells, as in `~R1C1~R1C2`"));
        }
        words.iter().map(|word| self.cell(item, word)).collect()
    }

    /// The parts of a list that has `-` between them. Some may be empty, but not all.
    pub fn parts(&self, item: &Item, words: &[String]) -> Result<Vec<Vec<Cell>>, InputError> {
        let fewest = usize::from(words.iter().all(|word| word == "-"));
        words.split(|word| word == "-").map(|part| self.at_least(fewest, item, part)).collect()
    }

    /// A number that must be one of the puzzle's values.
    pub fn value(&self, item: &Item, number: i64) -> Result<i64, InputError> {
        let values = &self.board.values;
        let cure =
            || format!("use the values {} to {}, or change the `Shape`", values[0], values[values.len() - 1]);
        if values.contains(&number) {
            Ok(number)
        } else {
            Err(item.error(&format!("has the value {number}"), cure()))
        }
    }
}
