//! How one model's cells may be spelled, and what may stand between them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::blanks::{self, is_blank};
use crate::board::Symbols;
use crate::error::{InputError, quote, suggest};
use crate::text::offset_in;

/// What programs write for a value that is missing, in any letter case.
const MISSING: [&str; 8] = ["nan", "na", "n/a", "<na>", "null", "none", "nil", "undefined"];

/// What spreadsheets write for a formula that has no value.
const ERROR_VALUES: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// What stands between the fields of a line: the commonest of the usual three.
pub fn delimiter(text: &str) -> Option<char> {
    // The last wins a tie, since a comma may also be a decimal mark or belong to a title.
    let counts = [',', ';', '\t']
        .map(|delimiter| (text.bytes().filter(|&byte| byte == delimiter as u8).count(), delimiter));
    let (count, delimiter) = counts.into_iter().max_by_key(|&(count, _)| count)?;
    (count > 0).then_some(delimiter)
}

/// What stands between the columns of a table. Bars do too, though in a grid they only draw its boxes.
pub fn column_delimiter(text: &str) -> Option<char> {
    delimiter(text).or_else(|| text.contains('|').then_some('|'))
}

/// Whether `c` is a delimiter, a quote, or a piece of a drawn border.
pub fn is_separator_unless_a_symbol(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '\u{feff}' | '\u{2500}'..='\u{257f}' | ':' | '"' | '\'' | '¦')
}

/// Whether the word opens a comment. A spreadsheet's error value does not.
pub fn opens_comment(word: &str) -> bool {
    ["#", "//", "%"].iter().any(|mark| word.starts_with(mark)) && !ERROR_VALUES.contains(&word)
}

/// Whether the field is empty, or what a program writes where it has no value.
pub fn is_void(field: &str) -> bool {
    let is_missing = MISSING.iter().any(|missing| field.eq_ignore_ascii_case(missing));
    field.is_empty() || is_missing || ERROR_VALUES.contains(&field)
}

/// Whether the field may number its record.
pub fn is_index(field: &str) -> bool {
    field.parse::<u64>().is_ok()
}

pub struct Spelling<'m> {
    pub symbols: &'m Symbols,
    /// Whether cells may run together, one character each.
    pub runs: bool,
    /// Whether letters stand for 10 and up.
    pub letters: bool,
    characters: FxHashSet<char>,
    /// Those of the layers' symbols, which share the grid's line.
    layer_characters: FxHashSet<char>,
    /// Which ASCII characters are in a symbol, and what each is as a cell. Nearly all input is ASCII.
    ascii_in_symbols: u128,
    ascii_cells: [Option<u8>; 128],
    /// Whether composing accents leaves every symbol as it is.
    composes: bool,
}

impl<'m> Spelling<'m> {
    pub fn new(symbols: &'m Symbols, layers: &[&Symbols]) -> Self {
        let names = symbols.names();
        let layer_names = || layers.iter().flat_map(|symbols| symbols.names());
        let letters = (10..=35).contains(&names.len())
            && names.iter().zip(1..).all(|(name, number)| *name == number.to_string());
        let composes = names
            .iter()
            .chain(layer_names())
            .all(|name| unicode_normalization::is_nfc(name) && !name.starts_with(is_combining_mark));
        let characters = names.iter().flat_map(|name| name.chars()).collect();
        let layer_characters = layer_names().flat_map(|name| name.chars()).collect();
        let ascii_in_symbols = names
            .iter()
            .flat_map(|name| name.bytes())
            .filter(u8::is_ascii)
            .fold(0, |set, byte| set | 1 << byte);
        let runs = letters || symbols.are_single_characters();
        let spelling = Self {
            symbols,
            runs,
            letters,
            characters,
            layer_characters,
            composes,
            ascii_in_symbols,
            ascii_cells: [None; 128],
        };
        Self {
            ascii_cells: std::array::from_fn(|byte| {
                spelling.look_up(char::from(byte as u8).encode_utf8(&mut [0; 4]))
            }),
            ..spelling
        }
    }

    pub fn is_in_a_symbol(&self, c: char) -> bool {
        if c.is_ascii() {
            self.ascii_in_symbols >> u32::from(c) & 1 == 1
        } else {
            self.characters.contains(&c)
        }
    }

    pub fn is_in_a_layer(&self, c: char) -> bool {
        self.layer_characters.contains(&c)
    }

    /// The text with full-width and other variant characters made plain, but for those of the symbols.
    pub fn plain<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if text.is_ascii() {
            return text.into();
        }
        let composed: Cow<str> = if self.composes { text.nfc().collect() } else { text.into() };
        let mut plain = String::with_capacity(text.len());
        for c in composed.chars() {
            match c {
                _ if self.is_in_a_symbol(c) || self.is_in_a_layer(c) => plain.push(c),
                '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => {}
                '“' | '”' | '‘' | '’' => plain.push('"'),
                _ => plain.extend(c.nfkc()),
            }
        }
        plain.into()
    }

    #[inline]
    pub fn word(&self, word: &str) -> Option<u8> {
        match word.as_bytes() {
            &[byte] => self.ascii_cells[usize::from(byte)],
            _ => self.look_up(word),
        }
    }

    fn look_up(&self, word: &str) -> Option<u8> {
        let letter = || {
            let number = word.parse::<char>().ok()?.to_digit(36)? as usize;
            (self.letters && (10..=self.symbols.len()).contains(&number)).then(|| number as u8 - 1)
        };
        let blank = || blanks::mark(word);
        // No other form of a digit or a sign can turn up, and bulk files are full of them.
        let may_differ = !word.is_ascii()
            || word.contains(char::is_alphabetic)
            || self.characters.len() > self.ascii_in_symbols.count_ones() as usize;
        let alike = || may_differ.then(|| self.symbols.find_alike(word))?;
        self.symbols.find(word).or_else(letter).or_else(alike).or_else(blank)
    }

    pub fn character(&self, c: char) -> Option<u8> {
        self.word(c.encode_utf8(&mut [0; 4]))
    }

    /// Whether `c` is a blank that is also a symbol in the other letter case.
    pub fn is_blank_or_symbol(&self, c: char) -> bool {
        c.eq_ignore_ascii_case(&'x')
            && !self.is_in_a_symbol(c)
            && !self.letters
            && !self.character(c).is_some_and(is_blank)
    }

    /// Where `X` is a symbol, `x` is a blank, unless the line has its other letters in the wrong case too. Gives
    /// the text with such blanks as `.`, and whether the line leaves it in doubt.
    pub fn settle_x<'t>(&self, text: &'t str) -> (Cow<'t, str>, bool) {
        let Some(x) = ["x", "X"]
            .into_iter()
            .find(|x| text.contains(x) && x.starts_with(|c| self.is_blank_or_symbol(c)))
        else {
            return (text.into(), false);
        };
        let words = self.words(text);
        let cells: Vec<&str> =
            if self.runs { text.matches(|c| !self.is_separator(c)).collect() } else { words };
        let has_symbol = cells.iter().any(|&cell| cell != x && cell.eq_ignore_ascii_case(x));
        let is_recased = |&cell: &&str| {
            cell != x && self.symbols.find(cell).is_none() && self.symbols.find_alike(cell).is_some()
        };
        if !cells.contains(&x) || !has_symbol && cells.iter().any(is_recased) {
            return (text.into(), false);
        }
        let blank = |piece: &'t str| {
            if self.runs || piece.trim_matches(|c| self.is_separator(c)) == x {
                piece.replace(x, ".")
            } else {
                piece.to_owned()
            }
        };
        (text.split_inclusive(|c| self.is_separator(c)).map(blank).collect(), cells.contains(&"."))
    }

    /// The cells that a word stands for: one, or several run together.
    pub fn run(&self, word: &str) -> Option<Vec<u8>> {
        let together = || word.chars().map(|c| self.character(c)).collect();
        self.word(word).map(|cell| vec![cell]).or_else(|| self.runs.then(together)?)
    }

    pub fn is_separator(&self, c: char) -> bool {
        c.is_whitespace() || is_separator_unless_a_symbol(c) && !self.is_in_a_symbol(c)
    }

    pub fn split<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        text.split(|c| self.is_separator(c)).filter(|word| !word.is_empty())
    }

    pub fn words<'t>(&self, text: &'t str) -> Vec<&'t str> {
        self.split(text).collect()
    }

    /// The cell that a program means by a float such as `9.0`, or by a missing value such as `NaN`.
    pub fn respelled_word(&self, word: &str) -> Option<String> {
        let is_float = word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
            && word.contains(['.', '+']);
        let cell = if is_float {
            word.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?.to_string()
        } else {
            MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing)).then(|| ".".to_owned())?
        };
        (self.word(word).is_none() && self.word(&cell).is_some()).then_some(cell)
    }

    /// The text with such words respelled, if it has any.
    pub fn respelled(&self, text: &str) -> Option<String> {
        let mut respelled = String::new();
        let mut copied = 0;
        for word in self.split(text) {
            if let Some(cell) = self.respelled_word(word) {
                let start = offset_in(text, word);
                respelled += &text[copied..start];
                respelled += &cell;
                copied = start + word.len();
            }
        }
        (copied > 0).then(|| respelled + &text[copied..])
    }

    pub fn unknown_symbol(&self, word: &str) -> InputError {
        if self.word(word) == Some(blanks::DASH) {
            return blanks::stray_dash(self.symbols).in_word(word, 0);
        }
        let known = self.symbols.names().iter().map(String::as_str).chain(["."]);
        let cure = if word.parse::<i64>().is_ok() { suggest("", known) } else { suggest(word, known) };
        InputError::new(format!("{} is not one of the model's symbols", quote(word)), cure).in_word(word, 0)
    }

    /// For a `stray` character among cells that run together.
    pub fn unknown_character(&self, word: &str, stray: char) -> InputError {
        let sound = word.chars().take_while(|&c| c != stray).count();
        self.unknown_symbol(&stray.to_string()).in_word(word, sound)
    }

    /// How many characters of a line, as it was written, come before a word of its [plain](Self::plain) form. The
    /// word may also be part of a longer one, if that leaves no doubt.
    pub fn characters_before(&self, written: &str, word: &str) -> Option<usize> {
        let whole = self.split(written).find(|other| self.plain(other) == word);
        let only_part = || written.find(word).filter(|&first| written.rfind(word) == Some(first));
        let start = whole.map(|whole| offset_in(written, whole)).or_else(only_part)?;
        Some(written[..start].chars().count())
    }
}
