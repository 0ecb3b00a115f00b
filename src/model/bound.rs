//! The numbers that the names under a rule's `for` stand for.

use super::data::Model;
use super::parts::{Rule, Source};

impl Model {
    /// Rising, and each once.
    fn numbers_of(&self, rule: &Rule, list: &[Source], clue: &[i64]) -> Vec<i64> {
        let mut numbers = Vec::new();
        for source in list {
            match source {
                Source::Clue => numbers.extend(clue),
                Source::Symbols => numbers.extend(self.values_at(rule.cells[0])),
                Source::Places => numbers.extend(1..=rule.items() as i64),
                Source::Numbers(range) => numbers.extend(range.clone()),
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// Every way to give each name that varies a number. With no such name there is one way.
    pub(crate) fn combinations(&self, rule: &Rule, clue: &[i64]) -> Vec<Vec<i64>> {
        let mut ways = vec![Vec::new()];
        for list in &rule.condition.logic.bindings {
            let numbers = self.numbers_of(rule, list, clue);
            let longer = |way: &Vec<i64>| -> Vec<Vec<i64>> {
                numbers.iter().map(|&number| [&way[..], &[number]].concat()).collect()
            };
            ways = ways.iter().flat_map(longer).collect();
        }
        ways
    }

    /// A bound on how many [combinations](Self::combinations) there are with a clue of so many numbers, and on how many
    /// are made on the way. It costs nothing to work out.
    pub(crate) fn combination_count(&self, rule: &Rule, clues: usize) -> usize {
        let size = |source: &Source| match source {
            Source::Clue => clues,
            Source::Symbols => self.values_at(rule.cells[0]).len(),
            Source::Places => rule.items(),
            Source::Numbers(range) => range.end().abs_diff(*range.start()) as usize + 1,
        };
        let lists = rule.condition.logic.bindings.iter();
        lists.map(|list| list.iter().map(size).sum::<usize>().max(1)).fold(1, usize::saturating_mul)
    }
}
