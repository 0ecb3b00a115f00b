//! Cells that list their candidates.

use super::blanks::{ZERO, is_blank};
use super::line::{EXTRA_CELLS, Grammar, Line};
use super::spelling::Spelling;
use crate::board::{Board, SymbolSet};
use crate::error::{Advice, InputError, quote};

impl Grammar<'_> {
    /// The line as pencil marks, if it is written so.
    pub(super) fn candidates(&self, words: &[&str]) -> Option<Line> {
        let cells = self.size.cells;
        if let Some(board) = spelled_out(&self.spelling, cells, words.first()?) {
            return Some(Line::Board(Ok(board)));
        }
        // A board that runs together has no room for pencil marks, and is read as ever.
        let is_plain = self.spelling.run(words[0]).is_some_and(|run| {
            run.len() > self.spelling.symbols.len() || words.len() == 1 && !self.is_row_length(1)
        });
        if !self.pencilmarks || is_plain {
            return None;
        }
        let extra = words.len().saturating_sub(cells);
        if (1..=EXTRA_CELLS).contains(&extra) && words.iter().all(|word| self.lists_symbols(word)) {
            let cure = "remove the words that are not cells; or say where the puzzle starts, with {}";
            let cause = format!("the line has {} words, but the model has {cells} cells", words.len());
            return Some(Line::Board(Err(InputError::advising(cause, cure, [Advice::Column(None)]))));
        }
        let has_solution = (cells..=cells + EXTRA_CELLS).contains(&extra);
        let words = if extra > 0 && (extra <= EXTRA_CELLS || has_solution) { &words[..cells] } else { words };
        match listed(&self.spelling, words) {
            Ok(read) if read.cells.len() < words.len() => None,
            Ok(read) if read.cells.len() == cells => Some(Line::Board(Ok(read))),
            Ok(read) if self.is_board_sized(words.len()) => {
                Some(Line::Board(Err(self.size.error(read.cells.len()))))
            }
            Ok(read) => Some(Line::row(Ok(vec![read]))),
            Err(error) => words
                .iter()
                .all(|word| word.contains('/') || self.spelling.run(word).is_some())
                .then(|| self.faulty(words.len(), error)),
        }
    }

    /// Whether the word could be a cell's candidates, which a rating such as `7.2` or a solution could not.
    fn lists_symbols(&self, word: &str) -> bool {
        let rises = |run: Vec<u8>| run.is_sorted_by(|a, b| a < b && !is_blank(*b));
        self.spelling.run(word).is_some_and(rises)
    }

    /// Whether the words would make sense as this many cells with pencil marks.
    pub(super) fn lists_candidates(&self, words: &[&str], cells: usize) -> bool {
        if self.pencilmarks || words.len() != cells || cells < 4 {
            return false;
        }
        let rises = |word: &&&str| {
            self.spelling.run(word).is_some_and(|run| {
                run.len() > 1
                    && run.is_sorted_by(|a, b| a < b && usize::from(*b) < self.spelling.symbols.len())
            })
        };
        let long = words.iter().filter(|word| self.spelling.word(word).is_none());
        long.clone().count() > 1
            && long.into_iter().all(|word| rises(&word))
            && (words.iter().any(|word| word.len() > 2)
                || !words.iter().any(|word| [".", "0"].contains(word)))
    }
}

/// The form with a character for every cell and symbol: the symbol where it is a candidate, else a blank.
fn spelled_out(spelling: &Spelling, cells: usize, word: &str) -> Option<Board> {
    let symbols = spelling.symbols.len();
    if !spelling.runs
        || symbols < 2
        || word.len() < cells * symbols
        || word.chars().count() != cells * symbols
    {
        return None;
    }
    let mut candidates = vec![0; cells];
    for (place, c) in word.chars().enumerate() {
        match spelling.character(c)? {
            blank if is_blank(blank) => {}
            symbol if usize::from(symbol) == place % symbols => candidates[place / symbols] |= 1 << symbol,
            _ => return None,
        }
    }
    // A board that is mostly empty is one of another size.
    (2 * candidates.iter().filter(|&&set| set != 0).count() > cells).then(|| board(spelling, &candidates))
}

fn board(spelling: &Spelling, candidates: &[SymbolSet]) -> Board {
    let all = crate::board::all_symbols(spelling.symbols.len());
    Board::of_candidates(
        &candidates.iter().map(|&set| if set == all { SymbolSet::MAX } else { set }).collect::<Vec<_>>(),
    )
}

/// One cell per word, for as many words as list candidates: run together, or with `/` between them.
fn listed(spelling: &Spelling, words: &[&str]) -> Result<Board, InputError> {
    let is_slashed = |word: &str| word.contains('/') && !spelling.is_in_a_symbol('/');
    let is_one = |word: &str| spelling.word(word).is_some();
    // Where letters stand for 10 and up, `12` is one symbol or two, and the rest of the line must say which.
    let has_runs = words.iter().any(|word| {
        !is_slashed(word)
            && (!is_one(word) || word.contains(char::is_alphabetic))
            && spelling.run(word).is_some()
    });
    let has_numbers = words.iter().any(|&word| is_slashed(word) || ["10", "11"].contains(&word));
    let doubtful =
        words.iter().find(|word| spelling.letters && word.len() == 2 && is_one(word) && **word != "-1");
    if let Some(word) = doubtful.filter(|_| has_runs == has_numbers) {
        let cure = "write letters for 10 and up, or put `/` between a cell's candidates";
        return Err(
            InputError::new(format!("{} may be one symbol or two", quote(word)), cure).in_word(word, 0)
        );
    }
    // A word with a place for every symbol may have zeros for those ruled out. In a shorter one, `0` is a candidate.
    let lists_zero = |word: &&str| {
        let run = spelling.run(word).unwrap_or_default();
        run.len() < spelling.symbols.len() && matches!(run[..], [ZERO, symbol, ..] if !is_blank(symbol))
    };
    if let Some(word) = words.iter().copied().find(lists_zero) {
        return Err(spelling.unknown_character(word, '0'));
    }
    let candidates = |word: &&str| {
        let word = word.trim_matches(|c| "{}[]()".contains(c) && !spelling.is_in_a_symbol(c));
        // In an `.sdx` file, `u` marks a symbol that the player has placed.
        let word = word.strip_prefix('u').filter(|_| spelling.character('u').is_none()).unwrap_or(word);
        let symbols = match word {
            _ if is_slashed(word) => word.split('/').map(|part| spelling.word(part)).collect(),
            _ if spelling.letters && has_runs && word != "-1" => {
                word.chars().map(|c| spelling.character(c)).collect()
            }
            _ => spelling.run(word),
        };
        let set =
            symbols?.into_iter().filter(|&symbol| !is_blank(symbol)).fold(0, |set, symbol| set | 1 << symbol);
        Some(if set == 0 { SymbolSet::MAX } else { set })
    };
    Ok(board(spelling, &words.iter().map_while(candidates).collect::<Vec<_>>()))
}
