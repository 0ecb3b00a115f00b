//! A rule's clue, as it is written at its mark and in the notes.

use crate::model::Rule;

/// Its numbers with `between` between them, `?` if it is open, and nothing if it has none.
pub fn numbers(rule: &Rule, between: &str) -> String {
    if !rule.is_active() {
        return "?".to_owned();
    }
    rule.clue_numbers(between)
}

/// Whether a rule's mark has a fixed text, such as `X`, in place of its clue.
pub fn is_hidden(rule: &Rule) -> bool {
    rule.condition.look.text.as_ref().is_some_and(|text| !text.contains("{clue}"))
}

/// What is written at a rule's mark.
pub fn text(rule: &Rule) -> String {
    rule.condition.look.around(&numbers(rule, " "))
}

pub fn are_same(a: &Rule, b: &Rule) -> bool {
    a.clue == b.clue && a.condition.clues == b.condition.clues
}
