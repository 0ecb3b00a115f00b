//! Rules as flat lists, in which each is either a condition or a choice.

use std::sync::Arc;

use crate::model::{Condition, Rule};

/// The rules that say something, with those under `all` among them, and each with the clue that it takes from `outer`.
pub fn flatten(rules: &[Rule], outer: &[i64]) -> Vec<Rule> {
    let mut flat = Vec::new();
    for rule in rules.iter().filter(|rule| rule.is_active()) {
        let mut rule = rule.clone();
        if rule.clues(&[]).is_empty() && !outer.is_empty() {
            rule.condition =
                Arc::new(Condition { clues: Some(outer.to_vec()), ..Condition::clone(&rule.condition) });
        }
        let choice = rule.choice.take();
        if !rule.condition.says_nothing() {
            flat.push(rule.clone());
        }
        match choice {
            Some(all) if all.alternatives.len() == 1 => {
                flat.extend(flatten(&all.alternatives[0], rule.clues(&[])))
            }
            Some(_) => flat.push(Rule { choice, ..rule }),
            None => {}
        }
    }
    flat
}

/// Each of a rule's alternatives, flattened.
pub fn alternatives(rule: &Rule) -> impl Iterator<Item = Vec<Rule>> {
    let nested = rule.choice.iter().flat_map(|choice| &choice.alternatives);
    nested.map(|rules| flatten(rules, rule.clues(&[])))
}
