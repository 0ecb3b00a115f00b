//! Tells text that is to be skipped from a puzzle with a mistake, and names the mistake.

use super::blanks::{Blanks, DASH, is_blank};
use super::line::{FEWEST_CELLS_AMID_TEXT, Grammar, Line};
use super::spelling::opens_comment;
use crate::error::{Advice, InputError};

/// Dates and serial numbers in a title are shorter than this.
pub const LONGEST_NUMBER: usize = 16;

/// A word of more characters than this is prose, and no mistyped cell.
const LONGEST_SLIP: usize = 3;

/// No title has a word this long.
const LONGEST_WORD: usize = 30;

/// A query this long holds a packed puzzle, where a shorter one only names a page.
const PACKED_QUERY: usize = 32;

pub fn unreadable_link() -> InputError {
    InputError::new(
        "the link does not show a puzzle's cells",
        "write the puzzle's cells in its place; or start the line with `#` to skip it",
    )
}

pub fn missing_puzzle() -> InputError {
    InputError::new(
        "the line has a missing value in place of a puzzle",
        "write the puzzle there, or remove the line",
    )
}

fn link(text: &str) -> Line {
    let query = text.split_once(['?', '#']).and_then(|(_, after)| after.split_whitespace().next());
    if query.is_some_and(|query| query.len() >= PACKED_QUERY) {
        Line::Board(Err(unreadable_link()))
    } else if text.split_whitespace().nth(1).is_none() {
        Line::Link
    } else {
        Line::Text
    }
}

impl Grammar<'_> {
    /// Tells prose from cells with a mistake in word `bad`.
    pub(super) fn not_cells(&self, text: &str, words: &[&str], bad: usize) -> Line {
        if (bad == 0 || words[bad].chars().count() > LONGEST_SLIP) && opens_comment(words[0]) {
            return self.long_fault(&words[1..]).filter(|_| bad == 0).unwrap_or(Line::Text);
        } else if let Some(fault) = self.long_fault(words) {
            return fault;
        } else if text.contains("://") {
            return link(text);
        } else if !self.spelling.runs && words[bad].chars().count() >= self.size.cells.max(LONGEST_WORD) {
            let cause =
                "the cells run together, but some of the model's symbols are longer than one character";
            let cure = "put spaces between the cells; or check {}";
            return Line::Board(Err(InputError::advising(cause, cure, [Advice::Model(None)])));
        }

        let runs = words.iter().filter_map(|word| self.spelling.run(word));
        let (sound_words, cells) = runs.fold((0, 0), |(words, cells), run| (words + 1, cells + run.len()));
        let has_many_cells = cells >= self.telling_length();
        let is_labelled = self.is_prose(words[0]) && sound_words + 1 == words.len();
        if has_many_cells && is_labelled {
            return Line::Board(Err(self.size.error(cells)));
        } else if !has_many_cells && !self.is_meant_as_cells(words) {
            return Line::Text;
        }

        let single_cells = words.iter().filter(|word| self.spelling.word(word).is_some()).count();
        let run_together = 2 * single_cells < words.len();
        let stray = self.stray_in(words[bad]).filter(|_| self.spelling.runs && run_together);
        let error = match stray {
            Some(stray) => self.spelling.unknown_character(words[bad], stray),
            None => self.spelling.unknown_symbol(words[bad]),
        };
        let cells = if run_together { words.iter().map(|word| self.length(word)).sum() } else { words.len() };
        self.faulty(cells, error)
    }

    /// How many cells the word would be.
    fn length(&self, word: &str) -> usize {
        if self.spelling.runs { word.chars().count() } else { 1 }
    }

    /// Whether the word is a cell, a number, or mostly cells run together.
    fn is_like_cells(&self, word: &str) -> bool {
        let cells = word.chars().filter(|&c| self.spelling.runs && self.spelling.character(c).is_some());
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        self.spelling.word(word).is_some() || 2 * cells.count() > self.length(word) || is_number
    }

    fn is_prose(&self, word: &str) -> bool {
        word.chars().count() > LONGEST_SLIP && !self.is_like_cells(word)
    }

    /// Whether words that are not all cells have the shape of a board or a row.
    fn is_meant_as_cells(&self, words: &[&str]) -> bool {
        let (cells, first) = (self.size.cells, words[0]);
        // A title's first word may well be as long as a small board.
        let may_be_a_word = cells < LONGEST_NUMBER && first.contains(char::is_alphabetic);
        let starts_with_a_board = self.length(first) == cells && !may_be_a_word
            || self.length(first) > 1 && self.is_board_sized(self.length(first)) && self.is_like_cells(first);
        let has_a_word_for_each_cell = words.len() == cells && !words.iter().any(|word| self.is_prose(word));

        let are_mostly_cells = 2 * words.iter().filter(|word| self.is_like_cells(word)).count() > words.len();
        let has_the_length = words.len() == cells || self.is_row_length(words.len());
        starts_with_a_board
            || has_a_word_for_each_cell
            || are_mostly_cells && (has_the_length || !self.is_prose(first))
    }

    /// So many cells together were meant as a puzzle, whatever else is on their line.
    fn telling_length(&self) -> usize {
        let cells = self.size.cells;
        (cells - cells / 4).max(cells.clamp(FEWEST_CELLS_AMID_TEXT, LONGEST_NUMBER))
    }

    /// The first character that is not a cell. A dash is one, where it is not the only kind of blank.
    fn stray_in(&self, word: &str) -> Option<char> {
        let is_dash = |&c: &char| self.spelling.character(c) == Some(DASH);
        word.chars().find(|&c| self.spelling.character(c).is_none()).or_else(|| word.chars().find(is_dash))
    }

    /// What is wrong with the word that was meant as a whole board, if there is one.
    pub(super) fn long_fault(&self, words: &[&str]) -> Option<Line> {
        let cells_of =
            |word: &str| word.chars().filter_map(|c| self.spelling.character(c)).collect::<Vec<u8>>();
        let is_attempt = |word: &&&str| {
            let cells = cells_of(word);
            let has_symbols = cells.iter().any(|&cell| !is_blank(cell));
            let is_mostly_cells =
                cells.len() >= self.telling_length() && 2 * cells.len() > word.chars().count();
            // A line may be cut anywhere, but a hash or a serial number has to pass.
            let is_cut_short = cells.len() == word.chars().count()
                && cells.len() > (self.size.cells / 3).max(LONGEST_NUMBER);
            has_symbols && (is_mostly_cells || is_cut_short)
        };
        let attempts = words
            .iter()
            .filter(|word| self.spelling.runs && word.len() >= FEWEST_CELLS_AMID_TEXT)
            .filter(is_attempt);
        // A solution beside the puzzle is not at fault.
        let word =
            attempts.max_by_key(|word| cells_of(word).iter().filter(|&&cell| is_blank(cell)).count())?;

        let is_link = word.starts_with("//");
        let word = word.split(|c| is_link && "/?=&#".contains(c)).max_by_key(|part| part.len())?;
        let length = word.chars().count();
        let has_stray_dash = Blanks::of(&cells_of(word)).has_stray_dash();
        let is_sound = cells_of(word).len() == length && !has_stray_dash;
        let error = match self.stray_in(word).filter(|_| !is_sound) {
            Some(stray) => self.spelling.unknown_character(word, stray),
            None if length != self.size.cells => self.size.error(length),
            None => return None,
        };
        Some(Line::Board(Err(error)))
    }

    pub(super) fn faulty(&self, cells: usize, error: InputError) -> Line {
        if self.is_board_sized(cells) { Line::Board(Err(error)) } else { Line::row(Err(error)) }
    }

    /// A capitalised word is more likely a title than cells, where letters are symbols.
    pub(super) fn is_title(&self, word: &str) -> bool {
        let mut letters = word.chars();
        word.len() > 2
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
            && self.spelling.word(word).is_none()
    }

    /// How many cells the line has, in whichever model it belongs to.
    pub fn width(&self, text: &str) -> usize {
        let lengths: Vec<usize> = self.spelling.words(text).iter().map(|word| word.chars().count()).collect();
        let longest = lengths.iter().copied().max().unwrap_or(0);
        match lengths[..] {
            _ if longest >= FEWEST_CELLS_AMID_TEXT => longest,
            [_, _, _, ..] if lengths.iter().all(|&length| length <= 2) && lengths.contains(&1) => {
                lengths.len()
            }
            _ => lengths.iter().sum(),
        }
    }

    pub(super) fn is_another_model(&self, text: &str) -> bool {
        let width = self.width(text);
        // A line that holds a board of the right size has some other fault.
        let has_board = self.spelling.split(text).any(|word| word.chars().count() == self.size.cells);
        !has_board && width != self.size.cells && self.size.fitting(width).is_some()
    }
}
