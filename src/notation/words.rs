//! Cuts a line into words, each with its cells and with what sets it off from the word before.

use super::blanks::EMPTY;
use super::line::Grammar;
use super::spelling::delimiter;
use crate::text::offset_in;

/// What may stand between two words, other than spaces. The first that is there names the gap.
const GAPS: [char; 5] = ['\t', ';', ',', ':', '|'];

/// The gap between the parts of a word such as a link.
const WITHIN_A_WORD: char = '/';

pub struct Word<'t> {
    /// A slice of the line, which is empty for an empty field.
    pub text: &'t str,
    /// Empty if the word is not made of cells.
    pub cells: Vec<u8>,
    pub gap: char,
}

impl Grammar<'_> {
    pub(super) fn words_and_gaps<'t>(&self, text: &'t str) -> Vec<Word<'t>> {
        let delimiter = delimiter(text);
        let mut words = Vec::new();
        for field in text.split(|c| Some(c) == delimiter) {
            let field_gap = delimiter.unwrap_or(' ');
            let mut previous_end = None;
            for word in self.spelling.split(field) {
                let start = offset_in(field, word);
                let between = previous_end.map(|end| &field[end..start]);
                let gap = |between: &str| GAPS.into_iter().find(|&gap| between.contains(gap)).unwrap_or(' ');
                self.push_word(word, between.map_or(field_gap, gap), &mut words);
                previous_end = Some(start + word.len());
            }
            if previous_end.is_none() {
                words.push(Word { text: &field[..0], cells: vec![EMPTY], gap: field_gap });
            }
        }
        words
    }

    fn push_word<'t>(&self, text: &'t str, gap: char, words: &mut Vec<Word<'t>>) {
        if let Some(cells) = self.spelling.run(text).or_else(|| self.with_plus_signs(text)) {
            return words.push(Word { text, cells, gap });
        }
        // A link or brackets may hold a board. A question mark is a blank, except where it starts a query.
        let query = text.find('?').filter(|_| text.starts_with("//"));
        let (address, query) = query.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        let is_punctuation = |c: char| c.is_ascii_punctuation() && self.spelling.character(c).is_none();
        let parts = address.split(is_punctuation).chain(query.split(is_punctuation));
        let part = |text: &'t str| {
            // One cell between punctuation is more likely a candidate or a fraction.
            let cells = self.spelling.run(text).filter(|cells| cells.len() > 1).unwrap_or_default();
            Word { text, cells, gap: WITHIN_A_WORD }
        };
        let parts: Vec<Word> = parts.filter(|part| !part.is_empty()).map(part).collect();
        let length = parts.iter().map(|part| part.cells.len()).max().unwrap_or(0);
        let cells: usize = parts.iter().map(|part| part.cells.len()).filter(|&cells| cells == length).sum();
        if cells >= self.size.cells {
            words.extend(parts);
        } else {
            words.push(Word { text, cells: Vec::new(), gap });
        }
    }

    /// A board in which `+` marks the symbols that a solver has placed.
    fn with_plus_signs(&self, word: &str) -> Option<Vec<u8>> {
        let is_marked = word.contains('+') && !self.spelling.is_in_a_symbol('+');
        let cells = is_marked.then(|| self.spelling.run(&word.replace('+', "")))??;
        (cells.len() == self.size.cells).then_some(cells)
    }
}
