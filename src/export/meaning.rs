//! Finds the bundled kind that a rule means, whatever the rule's own kind is called.

use crate::error::InputError;
use crate::spec::read::kinds::{self, Chain, Kinds};
use crate::spec::{ConditionSpec, Definition, Located, RuleSpec, Spec, Style, Text};

/// What an entry of a model's rules says.
#[derive(Clone, Debug)]
pub struct Meaning {
    /// The bundled kind that says the same of the same cells, if it is given the condition's clue. The condition's
    /// `layers` and `unless` only place the rule, so they may differ from the kind's.
    pub kind: Option<&'static str>,
    /// The entry's own keys on top of all that it takes from its kinds. Its `kind` is `None`.
    pub condition: ConditionSpec,
}

/// Tells what the rules of one model mean.
pub struct Meanings<'s> {
    kinds: Kinds<'s>,
    /// Each bundled kind's name, style and gist.
    bundled: Vec<(&'static str, Option<Style>, ConditionSpec)>,
}

impl<'s> Meanings<'s> {
    /// The kinds in `more` count as bundled ones.
    pub fn new(spec: &'s Spec, more: &'static [Located<Definition>]) -> Result<Self, InputError> {
        let known = Kinds::new(more);
        let mut bundled = Vec::new();
        for name in kinds::bundled_names().chain(more.iter().map(|kind| kind.name.as_str())) {
            let whole = Chain::new(&ConditionSpec::of_kind(name), &known)?.flattened();
            bundled.push((name, whole.draw, gist(whole, &known)?));
        }
        Ok(Self { kinds: Kinds::new(&spec.definitions), bundled })
    }

    /// Of kinds that say the same, it prefers one that the rule builds on, and then one that is drawn alike.
    pub fn of(&self, own: &ConditionSpec) -> Result<Meaning, InputError> {
        let chain = Chain::new(own, &self.kinds)?;
        let condition = chain.flattened();
        let said = gist(condition.clone(), &self.kinds)?;
        let is_named = |name| chain.kinds().any(|kind| kind.as_str() == name);
        let alike = self.bundled.iter().filter(|(_, _, gist)| *gist == said);
        let best = alike.min_by_key(|&&(name, style, _)| (!is_named(name), style != condition.draw));
        Ok(Meaning { kind: best.map(|&(name, ..)| name), condition })
    }
}

/// The keys that decide whether the values of some cells will do, apart from the clue.
fn logic(condition: ConditionSpec) -> ConditionSpec {
    ConditionSpec {
        clue: None,
        clues: None,
        length: None,
        parts: None,
        layers: None,
        unless: None,
        draw: None,
        colour: None,
        text: None,
        description: None,
        ..condition
    }
}

/// Those keys, spelled so that conditions which say the same in the same words are equal.
fn gist(condition: ConditionSpec, kinds: &Kinds) -> Result<ConditionSpec, InputError> {
    let mut gist = logic(condition);
    gist.distinct = gist.distinct.filter(|&distinct| distinct);
    let steps = gist.step.iter_mut().flatten().map(|(_, step)| step);
    let tests = [&mut gist.along, &mut gist.pairs, &mut gist.holds, &mut gist.connects];
    for expression in tests.into_iter().flatten().chain(steps) {
        *expression = Text::from(expression.split_whitespace().collect::<String>());
    }
    for rule in gist.any.iter_mut().chain(&mut gist.all).flatten() {
        let condition = Chain::new(&rule.condition, kinds)?.flattened();
        *rule = Located::from(RuleSpec { placement: rule.placement.clone(), condition });
    }
    Ok(gist)
}

#[cfg(test)]
mod tests {
    use super::Meanings;
    use crate::model::Model;

    #[test]
    fn a_rule_means_what_it_says_and_not_what_it_is_called() {
        let yaml = "
            extends: sudoku
            define:
              thermo: {along: a > b}
              rising: {along: a<b}
              tens: {kind: cage, clue: 10}
            rules:
              - thermo: r1c1 r1c2
              - rising: r2c1 r2c2
              - tens: r3c1 r3c2
              - {cage: r4c1 r4c2, clue: 4, distinct: false}
              - {little-killer: r5c1 r6c2, clue: 4}
              - {cells: r7c1 r7c2, holds: a == 3 * b}";
        let spec = Model::from_yaml("", yaml).unwrap().spec();
        let meanings = Meanings::new(&spec, &[]).unwrap();
        let kinds: Vec<_> =
            spec.rules.iter().map(|rule| meanings.of(&rule.condition).unwrap().kind).collect();
        assert_eq!(
            kinds,
            [Some("greater"), Some("thermo"), Some("cage"), Some("sum"), Some("little-killer"), None]
        );
    }
}
