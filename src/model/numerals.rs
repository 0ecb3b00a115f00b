//! Boards as numbers, which is how arrays and data sets hold them.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::data::Model;
use super::number::{NAN_SLOT, Number, OTHER_SLOT};
use crate::board::{BLANK, Board, Cell};
use crate::error::InputError;
use crate::limits;

/// What 0 reads as where it is a blank. It is told from other blanks, since a board that has both is in doubt.
const ZERO: u8 = BLANK - 1;

/// What a number reads as that is neither a symbol nor a blank.
const UNKNOWN: u8 = BLANK - 2;

/// Reads and writes a model's boards as a number for each cell, in reading order.
///
/// A symbol that is a whole number stands for itself, and the others are counted on from the greatest of those. If there
/// is none, they are counted from 1, or from 0 if the first has the value 0. A blank is NaN, or else 0 or -1 where that is no symbol's number. Each layer has its own
/// symbols, and so its own numbers.
///
/// ```
/// use std::sync::Arc;
/// use xsolve::{Model, Numerals};
/// let model = Arc::new(Model::from_yaml("tiny.yaml", "{symbols: [a, b], grid: 2x2}")?);
/// let numerals = Numerals::new(&model);
/// let board = numerals.read(&[2, 0, 0, 1])?;
/// assert_eq!(model.line(&board), "b..a");
///
/// let mut bytes = Vec::new();
/// numerals.write(&board, |number| number as u8, &mut bytes);
/// assert_eq!(bytes, [2, 0, 0, 1]);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numerals {
    model: Arc<Model>,
    /// The board's own cells, and then each layer's.
    sections: Vec<Section>,
    /// How many cells each row of the board has.
    rows: Vec<usize>,
    blank: i32,
}

/// Cells that have the same symbols.
#[derive(Clone, Debug)]
struct Section {
    cells: Range<usize>,
    /// Each symbol's.
    numbers: Vec<i32>,
    /// What the number in each slot reads as. Nearly every number has a slot of its own.
    by_slot: [u8; 256],
}

impl Numerals {
    /// Works out a model's numbers.
    pub fn new(model: &Arc<Model>) -> Self {
        let own = (0..model.layout.len(), numbers_of(model.symbols(), model.values()));
        let layers = model.layers().map(|layer| (layer.cells, numbers_of(layer.symbols, layer.values)));
        let numbered: Vec<_> = std::iter::once(own).chain(layers).collect();

        let is_free = |number: &i32| numbered.iter().all(|(_, numbers)| !numbers.contains(number));
        let blank = (i32::MIN..=0).rev().find(is_free).expect("there are more numbers than symbols");
        let sections =
            numbered.into_iter().map(|(cells, numbers)| Section::new(cells, numbers, blank)).collect();
        let rows = model.layout.rows().map(<[_]>::len).collect();
        Self { model: Arc::clone(model), sections, rows, blank }
    }

    /// The number of each of the model's [symbols](Model::symbols).
    pub fn of_symbols(&self) -> &[i32] {
        &self.sections[0].numbers
    }

    /// What is written for a blank: the first of 0, -1, -2 and so on that is no symbol's number, in any layer.
    pub fn blank(&self) -> i32 {
        self.blank
    }

    /// The least and the greatest number that is ever written.
    pub fn range(&self) -> RangeInclusive<i32> {
        let numbers = || self.sections.iter().flat_map(|section| section.numbers.iter().copied());
        numbers().fold(self.blank, i32::min)..=numbers().fold(self.blank, i32::max)
    }

    /// The rows and columns of a board whose rows are equally long, unless it has layers.
    pub fn rectangle(&self) -> Option<(usize, usize)> {
        let columns = *self.rows.first()?;
        let is_rectangle = self.sections.len() == 1 && self.rows.iter().all(|&length| length == columns);
        is_rectangle.then_some((self.rows.len(), columns))
    }

    /// Checks that a board can be read from so many numbers: one for each cell, with or without those of the layers.
    pub fn check_cells(&self, cells: usize) -> Result<(), InputError> {
        let (own, total) = (self.model.layout.len(), self.model.layout.total());
        if cells == own || cells == total {
            return Ok(());
        }
        let layers = if total > own { format!(", or {total} with its layers") } else { String::new() };
        Err(InputError::new(
            format!("the puzzle has {cells} cells, but the model has {own}{layers}"),
            format!("give every cell, with {} for a blank", self.blank),
        ))
    }

    /// Checks that rows of these lengths are the board's. Their cells, one row after the other, can then be read.
    pub fn check_rows(&self, lengths: impl ExactSizeIterator<Item = usize>) -> Result<(), InputError> {
        let cure = || format!("give each row's cells, with {} for a blank and nothing for a gap", self.blank);
        if lengths.len() != self.rows.len() {
            let cause =
                format!("the puzzle has {} rows, but the model has {}", lengths.len(), self.rows.len());
            return Err(InputError::new(cause, cure()));
        }
        let mut rows = (1..).zip(lengths.zip(&self.rows));
        match rows.find(|&(_, (given, &wanted))| given != wanted) {
            None => Ok(()),
            Some((row, (given, wanted))) => Err(InputError::new(
                format!("row {row} has {given} cells, but the model's has {wanted}"),
                cure(),
            )),
        }
    }

    /// The board that the numbers stand for. Layers that are left out are blank.
    ///
    /// A board that has 0 beside another kind of blank is an error, since its symbols were probably counted from 0.
    pub fn read<N: Number>(&self, numbers: &[N]) -> Result<Board, InputError> {
        self.check_cells(numbers.len())?;
        let mut cells = Vec::with_capacity(self.model.layout.total());
        cells.extend(numbers.iter().map(|number| number.slot()));
        for section in self.sections.iter().take_while(|section| section.cells.start < numbers.len()) {
            let cells = &mut cells[section.cells.clone()];
            for cell in &mut *cells {
                *cell = section.by_slot[usize::from(*cell)];
            }
            if holds(cells, UNKNOWN) {
                self.read_slowly(section, &numbers[section.cells.clone()], cells)?;
            }
            if holds(cells, ZERO) && holds(cells, BLANK) {
                let cause =
                    "the puzzle has 0 beside another kind of blank, so its symbols may be counted from 0";
                return Err(InputError::new(
                    cause,
                    format!("write one kind of blank, and {}", section.in_words()),
                ));
            }
            for cell in cells {
                *cell = if *cell == ZERO { BLANK } else { *cell };
            }
        }
        cells.resize(self.model.layout.total(), BLANK);
        Ok(Board::new(cells))
    }

    /// For a section in which some number has no slot, or is no symbol's.
    #[cold]
    fn read_slowly<N: Number>(
        &self,
        section: &Section,
        numbers: &[N],
        cells: &mut [u8],
    ) -> Result<(), InputError> {
        for (place, (cell, number)) in cells.iter_mut().zip(numbers).enumerate() {
            *cell = look_up(&section.numbers, number.to_f64(), self.blank);
            if *cell == UNKNOWN {
                return Err(self.unknown(section, place, number.to_f64()));
            }
        }
        Ok(())
    }

    fn unknown(&self, section: &Section, place: usize, number: f64) -> InputError {
        let cell = self.model.layout.reference(Cell::new(section.cells.start + place));
        // In this form a very large or small number has an exponent, and not hundreds of digits.
        let shown = format!("{number:?}");
        InputError::new(
            format!("{cell} holds {}, which is no symbol's number", shown.trim_end_matches(".0")),
            format!("write {} for a blank, and {}", self.blank, section.in_words()),
        )
    }

    /// Appends each cell's number to `out`, as `convert` gives it. Pencil marks are left out.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn write<T>(&self, board: &Board, convert: impl Fn(i32) -> T, out: &mut Vec<T>) {
        self.model.assert_fits(board);
        for Section { cells, numbers, .. } in &self.sections {
            let number = |&symbol: &u8| numbers.get(usize::from(symbol)).copied().unwrap_or(self.blank);
            out.extend(board.cells[cells.clone()].iter().map(number).map(&convert));
        }
    }
}

/// Unlike `contains`, it has no branch, and so takes a vector at a time.
#[inline]
fn holds(cells: &[u8], kind: u8) -> bool {
    cells.iter().fold(false, |holds, &cell| holds | (cell == kind))
}

fn numbers_of(symbols: &[String], values: &[i64]) -> Vec<i32> {
    // `01` and `1` may both be symbols, and there must be room to count on.
    let is_plain = |number: i32, symbol: &str| {
        number.to_string() == symbol && number < i32::MAX - limits::SYMBOLS as i32
    };
    let whole = |symbol: &String| symbol.parse().ok().filter(|&number| is_plain(number, symbol));
    let first =
        symbols.iter().filter_map(whole).max().map_or(i32::from(values[0] != 0), |greatest| greatest + 1);
    let mut counted = first..;
    symbols.iter().filter_map(|symbol| whole(symbol).or_else(|| counted.next())).collect()
}

impl Section {
    fn new(cells: Range<usize>, numbers: Vec<i32>, blank: i32) -> Self {
        let by_slot = std::array::from_fn(|slot| match slot as u8 {
            NAN_SLOT => BLANK,
            OTHER_SLOT => UNKNOWN,
            slot => look_up(&numbers, f64::from(slot) - 1.0, blank),
        });
        Self { cells, numbers, by_slot }
    }

    fn in_words(&self) -> String {
        let is_run = self.numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        match self.numbers[..] {
            [first, .., last] if is_run => format!("the symbols as the numbers from {first} to {last}"),
            _ => format!(
                "the symbols as {}",
                Vec::from_iter(self.numbers.iter().map(i32::to_string)).join(", ")
            ),
        }
    }
}

/// The place of the symbol with this number, or else [`ZERO`], [`BLANK`] or [`UNKNOWN`].
fn look_up(numbers: &[i32], number: f64, blank: i32) -> u8 {
    if number.is_nan() {
        return BLANK;
    }
    match numbers.iter().position(|&known| f64::from(known) == number) {
        Some(symbol) => symbol as u8,
        None if number == 0.0 => ZERO,
        None if number == -1.0 || number == f64::from(blank) => BLANK,
        None => UNKNOWN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAN: f64 = f64::NAN;

    fn numerals(yaml: &str) -> Numerals {
        Numerals::new(&Arc::new(Model::from_yaml("test.yaml", yaml).unwrap()))
    }

    fn line(numerals: &Numerals, numbers: &[f64]) -> Result<String, String> {
        let board = numerals.read(numbers).map_err(|error| error.cause().to_owned())?;
        Ok(numerals.model.line(&board))
    }

    #[test]
    fn symbols_stand_for_themselves_or_are_counted() {
        for (symbols, numbers, blank) in [
            ("3", [1, 2, 3], 0),
            ("0-2", [0, 1, 2], -1),
            ("[-1, 0, 1]", [-1, 0, 1], -2),
            ("[1000, 3, 2]", [1000, 3, 2], 0),
            ("[a, b, c]", [1, 2, 3], 0),
            ("[0, 1, A]", [0, 1, 2], -1),
            ("[o, x, y], values: [0, 1, 1]", [0, 1, 2], -1),
            ("['1', '01', '2']", [1, 3, 2], 0),
            ("[X, 1, 2]", [3, 1, 2], 0),
        ] {
            let numerals = numerals(&format!("{{grid: 1x4, symbols: {symbols}}}"));
            assert_eq!((numerals.of_symbols(), numerals.blank()), (&numbers[..], blank), "{symbols}");

            let all = [numbers[2], blank, numbers[0], numbers[1]];
            let board = numerals.read(&all).unwrap();
            assert!(board.symbols().eq([Some(2), None, Some(0), Some(1)]), "{symbols}");
            let mut written = Vec::new();
            numerals.write(&board, |number| number, &mut written);
            assert_eq!(written, all);
            assert!(all.iter().all(|number| numerals.range().contains(number)));
        }
    }

    #[test]
    fn any_one_kind_of_blank_is_read_and_nothing_else() {
        let numerals = numerals("{grid: 1x3, symbols: 3}");
        for blank in [0.0, -0.0, -1.0, NAN] {
            assert_eq!(line(&numerals, &[blank, 2.0, blank]).unwrap(), ".2.");
        }
        assert!(line(&numerals, &[-1.0, 0.0, 1.0]).unwrap_err().contains("counted from 0"));
        for (number, shown) in [(4.0, "4"), (-2.0, "-2"), (1.5, "1.5"), (257.0, "257"), (1e-30, "1e-30")] {
            let cause = format!("r1c2 holds {shown}, which is no symbol's number");
            assert_eq!(line(&numerals, &[1.0, number, 0.0]), Err(cause));
        }
    }

    #[test]
    fn layers_have_their_own_numbers_and_may_be_left_out() {
        let numerals = numerals("{grid: 1x2, symbols: 3, layers: {shade: {symbols: 0-1}}}");
        let board = |numbers: &[f64]| numerals.read(numbers).unwrap();
        assert!(board(&[3.0, 0.0, 0.0, -1.0]).symbols().eq([Some(2), None, Some(0), None]));
        assert!(board(&[3.0, 0.0]).symbols().eq([Some(2), None, None, None]));
        assert_eq!((numerals.blank(), numerals.rectangle()), (-1, None));
        assert!(line(&numerals, &[1.0, 1.0, 1.0]).unwrap_err().ends_with("2, or 4 with its layers"));
        assert!(line(&numerals, &[1.0, 1.0, 1.0, 2.0]).unwrap_err().starts_with("shade.r1c2 holds 2,"));
    }

    #[test]
    fn rows_must_be_the_boards_own() {
        let (six, star) = (numerals("extends: sudoku6"), numerals("extends: hexagram"));
        assert_eq!((six.rectangle(), star.rectangle()), (Some((6, 6)), None));
        assert!(six.check_rows([6; 6].into_iter()).is_ok() && six.check_rows([9; 4].into_iter()).is_err());
        assert!(star.check_rows([1, 4, 2, 4, 1].into_iter()).is_ok());
        let error = star.check_rows([1, 4, 3, 3, 1].into_iter()).unwrap_err();
        assert_eq!(error.cause(), "row 3 has 3 cells, but the model's has 2");
    }
}
