//! Takes away the rules that `unless` spares.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::places::{self, Placer};
use crate::error::InputError;
use crate::model::parts::{Condition, Rule};

/// Drops each rule that lies on a run of cells of one of the kinds under its `unless`.
pub fn drop_marked(rules: &mut Vec<Rule>, placer: &mut Placer) -> Result<(), InputError> {
    if rules.iter().all(|rule| rule.condition.unless.is_empty()) {
        return Ok(());
    }
    let (marks, mut kept) = (with_alternatives(rules), Vec::new());
    for entry in rules.chunk_by(|a, b| a.entry == b.entry) {
        let Rule { condition, origin, .. } = &entry[0];
        if condition.unless.is_empty() {
            kept.extend_from_slice(entry);
            continue;
        }
        let lengths: FxHashSet<usize> = entry.iter().map(|rule| rule.cells.len()).collect();
        let is_mark = |rule: &&Rule| rule.condition.kinds.iter().any(|kind| condition.unless.contains(kind));
        let mut marked = FxHashSet::default();
        placer.spend_room(marks.len()).map_err(|error| origin.blame(error))?;
        for mark in marks.iter().copied().filter(is_mark) {
            for run in lengths.iter().flat_map(|&length| mark.cells.windows(length)) {
                placer.spend_room(run.len()).map_err(|error| origin.blame(error))?;
                marked.insert(places::as_set(run.to_vec()));
            }
        }
        let (skipped, left): (Vec<&Rule>, Vec<&Rule>) =
            entry.iter().partition(|rule| marked.contains(&places::as_set(rule.cells.clone())));
        let mut condition = Condition::clone(condition);
        condition.look.except.extend(skipped.iter().map(|rule| places::as_set(rule.cells.clone())));
        condition.look.except.sort_unstable();
        let condition = Arc::new(condition);
        kept.extend(left.into_iter().map(|rule| Rule { condition: Arc::clone(&condition), ..rule.clone() }));
    }
    *rules = kept;
    Ok(())
}

/// A dot whose colour is to be found is still a dot.
pub fn with_alternatives(rules: &[Rule]) -> Vec<&Rule> {
    let mut all: Vec<&Rule> = rules.iter().collect();
    let mut opened = 0;
    while let Some(&rule) = all.get(opened) {
        all.extend(rule.inner_rules());
        opened += 1;
    }
    all
}
