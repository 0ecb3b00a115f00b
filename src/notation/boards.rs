//! Finds the puzzle on a line that holds a whole board, among numbers, labels, a link or its solution.

use std::ops::Range;

use super::blanks::{self, Blanks, DASH, EMPTY, is_blank};
use super::line::{EXTRA_CELLS, FEWEST_CELLS_AMID_TEXT, Grammar, Line};
use super::spelling::{column_delimiter, delimiter};
use super::words::Word;
use crate::board::Board;
use crate::error::{Advice, InputError};
use crate::text::offset_in;

pub fn is_solution_label(word: &str) -> bool {
    ["solution", "answer"].iter().any(|label| word.eq_ignore_ascii_case(label))
}

/// A board among a line's words.
struct Found {
    words: Range<usize>,
    cells: Vec<u8>,
}

impl Found {
    fn new(words: &[Word], range: Range<usize>) -> Self {
        Self { cells: cells_of(&words[range.clone()]).collect(), words: range }
    }

    fn has_blanks(&self) -> bool {
        self.cells.iter().any(|&cell| is_blank(cell))
    }

    /// Whether just one of the two is full, and it is not the other's solution.
    fn is_at_odds_with(&self, other: &Self) -> bool {
        let differ = |(&own, &other): (&u8, &u8)| !is_blank(own) && !is_blank(other) && own != other;
        self.has_blanks() != other.has_blanks() && self.cells.iter().zip(&other.cells).any(differ)
    }
}

fn cells_of<'a>(words: &'a [Word]) -> impl Iterator<Item = u8> + 'a {
    words.iter().flat_map(|word| &word.cells).copied()
}

impl Grammar<'_> {
    /// The line's puzzle, or the doubt about it. `None` if it holds no whole board.
    pub(super) fn whole_board(&self, text: &str) -> Option<Line> {
        // Even a board of empty fields has a delimiter between every two.
        if text.len() + 1 < self.size.cells || text.trim().is_empty() {
            return None;
        }
        let mut words = self.words_and_gaps(text);
        let line = self.choose(text, &words);
        // Tabs may be there only to line the cells up.
        if line.is_none() && delimiter(text) == Some('\t') {
            words.retain(|word| !word.text.is_empty());
            return self.choose(text, &words);
        }
        line
    }

    fn choose(&self, text: &str, words: &[Word]) -> Option<Line> {
        let mut found = match self.find_boards(text, words) {
            Ok(found) => found,
            Err(doubt) => return Some(Line::Board(Err(doubt))),
        };
        if !self.layers.is_empty()
            && let [first, second, ..] = &found[..]
            && first.is_at_odds_with(second)
        {
            return Some(Line::Board(Err(layer_without_bar())));
        }
        let mut others = vec![true; words.len()];
        for board in &found {
            others[board.words.clone()].fill(false);
        }
        let others: Vec<&Word> = words.iter().zip(others).filter(|pair| pair.1).map(|pair| pair.0).collect();

        if found.iter().any(Found::has_blanks) {
            found.retain(Found::has_blanks);
        }
        found.dedup_by(|later, earlier| later.cells == earlier.cells);
        let board = match &found[..] {
            [] => return None,
            [board] => board,
            [first, second, ..] => {
                let columns = [first, second].map(|board| column_of(text, &words[board.words.start]));
                return Some(Line::Board(Err(several_columns(columns))));
            }
        };

        let loose_cells =
            others.iter().filter(|word| !word.text.is_empty() && matches!(word.cells.len(), 1 | 2));
        if board.words.len() > 1 && loose_cells.count() > EXTRA_CELLS.max(self.size.cells / 2) {
            return None;
        }
        if !board.has_blanks() {
            if let Some(fault) = self.faulty_puzzle_among(&others) {
                return Some(Line::Board(Err(fault)));
            }
            if words[..board.words.start].iter().any(|word| is_solution_label(word.text)) {
                return Some(Line::Solution(Board::new(board.cells.clone())));
            }
        }
        Some(Line::Board(blanks::settled(Board::new(board.cells.clone()), self.spelling.symbols)))
    }

    /// A full board must not stand in for a puzzle beside it that has a mistake.
    fn faulty_puzzle_among(&self, others: &[&Word]) -> Option<InputError> {
        let cell = |c: char| self.spelling.character(c);
        let is_mostly_cells =
            |word: &&str| 4 * word.chars().filter_map(cell).count() >= 3 * word.chars().count();
        let texts = others.iter().map(|word| word.text);
        let texts: Vec<&str> =
            texts.filter(|word| self.spelling.word(word).is_some() || is_mostly_cells(word)).collect();
        let cells: Vec<u8> = texts.iter().flat_map(|word| word.chars()).filter_map(cell).collect();
        let is_puzzle = self.size.cells >= FEWEST_CELLS_AMID_TEXT
            && 2 * cells.len() >= self.size.cells
            && (texts.contains(&"") || cells.iter().any(|&cell| is_blank(cell)));
        is_puzzle.then(|| match self.long_fault(&texts) {
            Some(Line::Board(Err(fault))) => fault,
            _ => self.size.error(cells.len()),
        })
    }

    /// Every board among the words, in order.
    fn find_boards(&self, text: &str, words: &[Word]) -> Result<Vec<Found>, InputError> {
        let rows = self.row_lengths.len();
        let is_ragged = self.side().is_none();
        let mut found = Vec::new();
        let mut start = 0;
        while start < words.len() && (start == 0 || self.size.cells >= FEWEST_CELLS_AMID_TEXT) {
            let lengths = words[start..].iter().map(|word| word.cells.len());
            if is_ragged && lengths.clone().take(rows).eq(self.row_lengths.iter().copied()) {
                found.push(Found::new(words, start..start + rows));
                start += rows;
                continue;
            }
            // Uneven words would let a short board borrow the field after it.
            let length = words[start].cells.len();
            let end = start + lengths.take_while(|&other| other == length).count();
            if length > 0 && self.size.cells.is_multiple_of(length) {
                found.extend(self.boards_of_stretch(text, words, start..end)?);
            }
            start = end;
        }
        // A dotted leader or a row of stars in a title is no empty board.
        let is_drawn =
            |board: &Found| board.words.start > 0 && board.cells.iter().all(|&cell| is_blank(cell));
        found.retain(|board| !is_drawn(board) && !Blanks::of(&board.cells).has_stray_dash());
        Ok(found)
    }

    /// The boards in a stretch of words that all have the same number of cells.
    fn boards_of_stretch(
        &self,
        text: &str,
        words: &[Word],
        stretch: Range<usize>,
    ) -> Result<Vec<Found>, InputError> {
        let used = self.size.cells / words[stretch.start].cells.len();
        let board_at = |start: usize| Found::new(words, start..start + used);
        if used == 1 {
            return Ok(stretch.map(board_at).collect());
        }
        let stretch = without_padding(words, stretch, used);
        if stretch.len() < used || stretch.len() > 3 * used {
            return Ok(Vec::new());
        } else if stretch.len() == used {
            return Ok(Vec::from_iter(
                (!ends_in_a_field(&words[stretch.clone()])).then(|| board_at(stretch.start)),
            ));
        }

        let is_set_off = |&start: &usize| {
            let inside = &words[start + 1..start + used];
            let edges =
                [start, start + used].into_iter().filter(|&at| stretch.start < at && at < stretch.end);
            edges.map(|at| words[at].gap).all(|gap| inside.iter().all(|word| word.gap != gap))
        };
        let set_off: Vec<Found> =
            (stretch.start..=stretch.end - used).filter(is_set_off).map(board_at).collect();
        let (count, extra) = (stretch.len() / used, stretch.len() % used);
        if !set_off.is_empty() || count > 2 || extra > EXTRA_CELLS {
            return Ok(set_off);
        }

        if extra == 0 {
            return Ok(stretch.step_by(used).map(board_at).collect());
        }
        // An index, a rating and a cell typed twice all look alike.
        let first = column_of(text, &words[stretch.start]);
        Err(InputError::advising(
            format!(
                "the line has {} cells, but the model has {}, and the extra ones may come first or last",
                cells_of(&words[stretch.clone()]).count(),
                self.size.cells
            ),
            "remove them; or say where the puzzle starts: {} or {}",
            [first + extra, first].map(Advice::column),
        ))
    }
}

/// The stretch without empty fields or a bullet at its ends, if whole boards are left that spell blanks otherwise.
fn without_padding(words: &[Word], stretch: Range<usize>, used: usize) -> Range<usize> {
    let is_padding = |word: &&Word| matches!(word.cells[..], [EMPTY | DASH]);
    let before = words[stretch.clone()].iter().take_while(is_padding).count();
    let after = words[stretch.start + before..stretch.end].iter().rev().take_while(is_padding).count();
    let inner = stretch.start + before..stretch.end - after;
    let is_whole = !inner.is_empty() && inner.len().is_multiple_of(used);
    if is_whole && !words[inner.clone()].iter().any(|word| is_padding(&word)) { inner } else { stretch }
}

/// Whether a cell at either end is set off as no other is, and so is a field beside a short board.
fn ends_in_a_field(board: &[Word]) -> bool {
    let gaps: Vec<char> = board[1..].iter().map(|word| word.gap).collect();
    let is_odd_one =
        |odd: &char, rest: &[char]| rest.len() > 2 && rest.iter().all(|gap| *gap == rest[0] && gap != odd);
    let at_start = gaps.split_first().is_some_and(|(odd, rest)| is_odd_one(odd, rest));
    at_start || gaps.split_last().is_some_and(|(odd, rest)| is_odd_one(odd, rest))
}

/// The number of the column that a word starts.
fn column_of(text: &str, word: &Word) -> usize {
    let before = &text[..offset_in(text, word.text)];
    match column_delimiter(text) {
        Some(delimiter) => before.matches(delimiter).count() + 1,
        None => format!("{before}.").split_whitespace().count(),
    }
}

fn layer_without_bar() -> InputError {
    InputError::new(
        "the line holds two boards that do not agree, so the second may be a layer",
        "put a `|` before each layer; or remove the board that is not the puzzle",
    )
}

const SEVERAL_BOARDS: &str = "the line holds several boards, and any of them may be the puzzle";

pub fn several_boards() -> InputError {
    InputError::new(SEVERAL_BOARDS, "put each on its own line")
}

fn several_columns([first, second]: [usize; 2]) -> InputError {
    if first == second {
        return several_boards();
    }
    let cure = "choose one with {} or {}; or put each on its own line";
    InputError::advising(SEVERAL_BOARDS, cure, [first, second].map(Advice::column))
}
