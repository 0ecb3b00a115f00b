//! A board's marks in words, for those who cannot see them.

use serde::Serialize;

use super::clues;
use super::language::Language;
use super::legend::Legend;

#[derive(Clone, Serialize)]
pub struct SpokenMark {
    cells: Vec<usize>,
    /// What the notes call the mark, and any clue that it has.
    text: String,
}

pub fn marks(legend: &Legend, language: &Language) -> Vec<SpokenMark> {
    let mut marks = Vec::new();
    for entry in &legend.entries {
        let (noun, shows_clues) = (entry.design.noun(language), entry.shows_clues());
        for (rule, site) in &entry.marks {
            let text = if shows_clues { format!("{noun} {}", clues::text(rule)) } else { noun.clone() };
            marks.push(SpokenMark { cells: site.cells.iter().map(|cell| cell.index()).collect(), text });
        }
    }
    marks
}
