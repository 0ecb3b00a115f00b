//! Takes a model's plain `all` lists apart, so that each rule in them can have its own mark.

use std::borrow::Cow;
use std::sync::Arc;

use crate::model::{Model, Rule};

/// The model with each plain `all` replaced by its rules, which must hold as surely as any other.
pub fn unpacked(model: &Model) -> Cow<'_, Model> {
    if !model.rules.iter().any(is_plain_list) {
        return Cow::Borrowed(model);
    }
    let (mut copy, mut rules) = (model.clone(), Vec::new());
    model.rules.iter().for_each(|rule| unpack(rule.clone(), &mut rules));
    copy.rules = rules.into();
    Cow::Owned(copy)
}

fn is_plain_list(rule: &Rule) -> bool {
    let look = &rule.condition.look;
    rule.choice.as_ref().is_some_and(|choice| choice.alternatives.len() == 1)
        && rule.condition.says_nothing()
        && (look.style.is_none() && look.description.is_none() && look.scope.is_none())
}

fn unpack(rule: Rule, rules: &mut Vec<Rule>) {
    let Some(choice) = rule.choice.as_ref().filter(|_| is_plain_list(&rule)) else { return rules.push(rule) };
    for mut inner in choice.alternatives[0].iter().cloned() {
        let has_use = inner.condition.logic.uses_clue() || inner.choice.is_some();
        if has_use && inner.clue.is_none() && inner.condition.clues.is_none() {
            inner.clue = rule.clue;
            if rule.condition.clues.is_some() {
                Arc::make_mut(&mut inner.condition).clues.clone_from(&rule.condition.clues);
            }
        }
        unpack(inner, rules);
    }
}
