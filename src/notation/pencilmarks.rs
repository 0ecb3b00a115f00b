//! Cells that list their candidates.

use super::spelling::Spelling;
use crate::board::{BLANK, Board, SymbolSet};
use crate::error::{InputError, quote};

/// The form with a character for every cell and symbol: the symbol where it is a candidate, else a blank.
pub fn spelled_out(spelling: &Spelling, cells: usize, word: &str) -> Option<Board> {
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
            BLANK => {}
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
pub fn listed(spelling: &Spelling, words: &[&str]) -> Result<Board, InputError> {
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
        return Err(InputError::new(format!("{} may be one symbol or two", quote(word)), cure));
    }
    let candidates = |word: &&str| {
        let word = word.trim_matches(|c| "{}[]()".contains(c) && !spelling.is_in_a_symbol(c));
        let symbols = match word {
            _ if is_slashed(word) => word.split('/').map(|part| spelling.word(part)).collect(),
            _ if spelling.letters && has_runs && word != "-1" => {
                word.chars().map(|c| spelling.character(c)).collect()
            }
            _ => spelling.run(word),
        };
        let set =
            symbols?.into_iter().filter(|&symbol| symbol != BLANK).fold(0, |set, symbol| set | 1 << symbol);
        Some(if set == 0 { SymbolSet::MAX } else { set })
    };
    Ok(board(spelling, &words.iter().map_while(candidates).collect::<Vec<_>>()))
}
