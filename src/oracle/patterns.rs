//! Whether values fit a pattern, by following every way in which they might.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::model::pattern::{Machine, Pattern, Regex};

/// `None` in the word is a boundary between parts.
pub fn fits(pattern: &Pattern, word: &[Option<i64>]) -> bool {
    match pattern {
        Pattern::Regex(regex) => {
            Matcher { word, known: FxHashMap::default() }.ends(regex, 0).contains(&word.len())
        }
        Pattern::Machine(machine) => accepts(machine, word),
    }
}

type Places = BTreeSet<usize>;

struct Matcher<'w> {
    word: &'w [Option<i64>],
    /// Without it, nested repeats would take exponential time.
    known: FxHashMap<(*const Regex, usize), Places>,
}

impl Matcher<'_> {
    /// Where a match that starts at `start` can end.
    fn ends(&mut self, regex: &Regex, start: usize) -> Places {
        if let Some(known) = self.known.get(&(regex, start)) {
            return known.clone();
        }
        let here = Places::from([start]);
        let ends = match regex {
            Regex::Atom(atom) => self
                .word
                .get(start)
                .filter(|&&value| atom.fits(value))
                .map(|_| start + 1)
                .into_iter()
                .collect(),
            Regex::Sequence(items) => items.iter().fold(here, |starts, item| self.after(item, &starts)),
            Regex::Either(items) => items.iter().flat_map(|item| self.ends(item, start)).collect(),
            Regex::Repeat { inner, least, most } => {
                let mut newest = (0..*least).fold(here, |starts, _| self.after(inner, &starts));
                let mut all = newest.clone();
                let mut times = *least;
                while !newest.is_empty() && Some(times) != *most {
                    newest = self.after(inner, &newest);
                    newest.retain(|&end| all.insert(end));
                    times += 1;
                }
                all
            }
        };
        self.known.insert((regex, start), ends.clone());
        ends
    }

    fn after(&mut self, regex: &Regex, starts: &Places) -> Places {
        starts.iter().flat_map(|&start| self.ends(regex, start)).collect()
    }
}

fn accepts(machine: &Machine, word: &[Option<i64>]) -> bool {
    let mut states: Places = machine.starts.iter().copied().collect();
    for &value in word {
        let taken = machine.moves.iter().filter(|(from, atom, _)| states.contains(from) && atom.fits(value));
        states = taken.map(|&(.., to)| to).collect();
    }
    machine.accepting.iter().any(|state| states.contains(state))
}
