//! Finds the bundled kind that a rule means, whatever the rule's own kind is called.

use std::iter;

use crate::spec::read::kinds::{self, Kinds};
use crate::spec::{ConditionSpec, Definition, Located, RuleSpec, Spec, Text};

/// What an entry of a model's rules says.
#[derive(Clone, Debug)]
pub struct Meaning {
    /// The bundled kind that says the same of the same cells, if it is given the condition's clue. The condition's
    /// `layers` and `unless` only place the rule, so they may differ from the kind's.
    pub kind: Option<&'static str>,
    /// The entry's own keys on top of all that it takes from its kinds. Its `kind` is `None`.
    pub condition: ConditionSpec,
}

/// Tells what the rules of one model mean. The model must have been built, so that its kinds are sound.
pub struct Meanings<'s> {
    kinds: Kinds<'s>,
    /// Each bundled kind's name, keys and gist.
    bundled: Vec<(&'static str, ConditionSpec, ConditionSpec)>,
}

impl<'s> Meanings<'s> {
    pub fn new(spec: &'s Spec) -> Self {
        let meanings = Self { kinds: Kinds::new(&spec.definitions), bundled: Vec::new() };
        meanings.with(kinds::bundled_names(), &Kinds::new(&[]))
    }

    /// Has these kinds count as bundled ones.
    pub fn knowing(self, more: &'static [Located<Definition>]) -> Self {
        self.with(more.iter().map(|kind| kind.name.as_str()), &Kinds::new(more))
    }

    fn with(mut self, names: impl Iterator<Item = &'static str>, kinds: &Kinds) -> Self {
        for name in names {
            let whole = flattened(&ConditionSpec::of_kind(name), kinds);
            self.bundled.push((name, whole.clone(), gist(whole, kinds)));
        }
        self
    }

    /// Of kinds that say the same, it prefers one that the rule builds on, and then one that is drawn alike.
    pub fn of(&self, own: &ConditionSpec) -> Meaning {
        let condition = flattened(own, &self.kinds);
        let said = gist(condition.clone(), &self.kinds);
        let is_named =
            |name| chain(own, &self.kinds).any(|link| link.kind.as_deref().is_some_and(|kind| kind == name));
        let alike = self.bundled.iter().filter(|(_, _, gist)| *gist == said);
        let best = alike.min_by_key(|(name, whole, _)| (!is_named(*name), whole.draw != condition.draw));
        Meaning { kind: best.map(|&(name, ..)| name), condition }
    }
}

/// A condition, then its kind, then the kind that this builds on, and so on.
fn chain<'s>(own: &'s ConditionSpec, kinds: &Kinds<'s>) -> impl Iterator<Item = &'s ConditionSpec> {
    let mut followed = Vec::new();
    iter::successors(Some(own), move |link| {
        let name = link.kind.as_ref()?;
        // A definition that names itself builds on the bundled kind that it replaces.
        let next = if followed.contains(&name) { kinds::bundled(name) } else { kinds.find(name) };
        followed.push(name);
        next
    })
}

fn flattened(own: &ConditionSpec, kinds: &Kinds) -> ConditionSpec {
    let mut whole = ConditionSpec::new();
    for link in chain(own, kinds) {
        // Words for what a kind said no longer hold once something nearer says otherwise.
        if whole.description.is_none() && logic(whole.clone()) == ConditionSpec::new() {
            whole.description.clone_from(&link.description);
        }
        if whole.clue.is_none() && whole.clues.is_none() {
            (whole.clue, whole.clues) = (link.clue, link.clues.clone());
        }
        macro_rules! inherit {
            ($($key:ident)*) => { $(whole.$key = whole.$key.or_else(|| link.$key.clone());)* };
        }
        inherit!(distinct along pairs start step holds matches connects any all bindings);
        inherit!(length parts split around layers unless draw colour text);
    }
    whole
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
fn gist(condition: ConditionSpec, kinds: &Kinds) -> ConditionSpec {
    let mut gist = logic(condition);
    gist.distinct = gist.distinct.filter(|&distinct| distinct);
    let steps = gist.step.iter_mut().flatten().map(|(_, step)| step);
    let tests = [&mut gist.along, &mut gist.pairs, &mut gist.holds, &mut gist.connects];
    for expression in tests.into_iter().flatten().chain(steps) {
        *expression = Text::from(expression.split_whitespace().collect::<String>());
    }
    for rule in gist.any.iter_mut().chain(&mut gist.all).flatten() {
        let RuleSpec { placement, condition } = RuleSpec::clone(rule);
        *rule = Located::from(RuleSpec { placement, condition: flattened(&condition, kinds) });
    }
    gist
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
        let meanings = Meanings::new(&spec);
        let kinds: Vec<_> = spec.rules.iter().map(|rule| meanings.of(&rule.condition).kind).collect();
        assert_eq!(
            kinds,
            [Some("greater"), Some("thermo"), Some("cage"), Some("sum"), Some("little-killer"), None]
        );
    }
}
