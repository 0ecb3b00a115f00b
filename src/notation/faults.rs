//! Tells text that is to be skipped from a puzzle with a mistake, and names the mistake.

use super::line::{Grammar, Line};
use crate::error::{InputError, quote};

impl Grammar<'_> {
    /// Tells prose and borders from cells with a mistake in word `bad`.
    pub(super) fn not_cells(&self, text: &str, words: &[&str], bad: usize) -> Line {
        let drawn = |c: char| self.spelling.is_separator(c) || "-=+*.'~".contains(c);
        if text.chars().all(drawn) && ["--", "==", "~~", "+"].iter().any(|rule| text.contains(rule)) {
            return Line::Border;
        }
        if (bad == 0 || words[bad].chars().count() > 3)
            && ["#", "//", "%"].iter().any(|mark| words[0].starts_with(mark))
        {
            return Line::Text;
        }
        if words[bad..].iter().any(|word| {
            self.size.cells >= 12 && self.spelling.run(word).is_some_and(|run| run.len() == self.size.cells)
        }) {
            let cure = "start the line with the puzzle, or with `#` to skip it";
            return Line::Board(Err(InputError::new(
                format!("{} comes before the puzzle", quote(words[bad])),
                cure,
            )));
        } else if !self.spelling.runs && words[bad].chars().count() >= self.size.cells.max(30) {
            let cause =
                "the cells run together, but some of the model's symbols are longer than one character";
            return Line::Board(Err(InputError::new(
                cause,
                "put spaces between the cells; or check --model",
            )));
        }
        let length = |word: &str| if self.spelling.runs { word.chars().count() } else { 1 };
        let cell_like = |word: &str| {
            let cells =
                word.chars().filter(|&c| self.spelling.runs && self.spelling.character(c).is_some()).count();
            let numeral = word.bytes().all(|byte| byte.is_ascii_digit());
            self.spelling.word(word).is_some() || 2 * cells > length(word) || numeral
        };
        let is_prose = |word: &str| word.chars().count() > 3 && !cell_like(word);
        let first = length(words[0]);
        let one_run = first == self.size.cells
            && (self.size.cells >= 16 || !words[0].contains(char::is_alphabetic))
            || self.is_board_sized(first) && first > 1 && cell_like(words[0]);
        let fits = words.len() == self.size.cells || self.is_row_length(words.len());
        let mostly_cells = 2 * words.iter().filter(|word| cell_like(word)).count() > words.len();
        let terse = words.len() == self.size.cells && !words.iter().any(|word| is_prose(word));
        if !(one_run || terse || mostly_cells && (fits || !is_prose(words[0]))) {
            return Line::Text;
        }
        let run_together =
            2 * words.iter().filter(|word| self.spelling.word(word).is_some()).count() < words.len();
        let stray = words[bad]
            .chars()
            .find(|&c| self.spelling.runs && run_together && self.spelling.character(c).is_none());
        let error = self.spelling.unknown_symbol(&stray.map_or_else(|| words[bad].to_owned(), String::from));
        self.faulty(
            if run_together { words.iter().map(|word| length(word)).sum() } else { words.len() },
            error,
        )
    }

    pub(super) fn faulty(&self, cells: usize, error: InputError) -> Line {
        if self.is_board_sized(cells) { Line::Board(Err(error)) } else { Line::Row(Err(error)) }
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
        match lengths[..] {
            [first, ..] if first >= 12 => first,
            [_, _, _, ..] if lengths.iter().all(|&length| length <= 2) && lengths.contains(&1) => {
                lengths.len()
            }
            _ => lengths.iter().sum(),
        }
    }

    pub(super) fn is_another_model(&self, text: &str) -> bool {
        let width = self.width(text);
        width != self.size.cells && (self.size.fitting)(width).is_some()
    }
}
