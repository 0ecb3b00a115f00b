//! The kinds of rule that a model may use, for programs that offer them.

use super::data::Model;
use crate::limits;
use crate::spec::read::kinds::{Chain, Kinds};
use crate::spec::{ConditionSpec, Text};

/// A kind of rule. [`Model::kinds`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KindInfo<'m> {
    /// What rules call it.
    pub name: &'m str,
    /// Whether the model defines it.
    pub is_own: bool,
    /// Whether a rule of this kind must give a clue.
    pub needs_clue: bool,
    /// What it says, with all that it takes from other kinds written out.
    pub condition: ConditionSpec,
}

impl Model {
    /// The model's own kinds and the bundled ones, by name.
    ///
    /// ```
    /// let model = xsolve::Model::bundled("kakuro")?;
    /// let run = model.kinds().into_iter().find(|kind| kind.is_own).unwrap();
    /// assert_eq!((run.name, run.needs_clue, run.condition.distinct), ("run", true, Some(true)));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn kinds(&self) -> Vec<KindInfo<'_>> {
        let definitions = &self.declared.definitions;
        let kinds = Kinds::new(definitions);
        let info = |name| {
            let condition = Chain::new(&ConditionSpec::of_kind(name), &kinds).ok()?.flattened();
            let is_own = definitions.iter().any(|own| own.name.as_str() == name);
            Some(KindInfo { name, is_own, needs_clue: needs_clue(&condition, &kinds), condition })
        };
        kinds.names().into_iter().filter_map(info).collect()
    }
}

/// Whether the condition or one of its alternatives speaks of a clue that it does not have.
fn needs_clue(condition: &ConditionSpec, kinds: &Kinds) -> bool {
    let mut pending = vec![condition.clone()];
    // A kind that no rule uses has not been checked, and may have itself as an alternative.
    for _ in 0..limits::NESTING {
        let Some(next) = pending.pop() else { break };
        let Ok(next) = Chain::new(&next, kinds).map(|chain| chain.flattened()) else { continue };
        if next.clue.is_some() || next.clues.is_some() {
            continue;
        } else if expressions(&next).any(mentions_clue) {
            return true;
        }
        let alternatives = next.any.iter().chain(&next.all).flatten();
        pending.extend(alternatives.map(|rule| rule.condition.clone()));
    }
    false
}

fn expressions(condition: &ConditionSpec) -> impl Iterator<Item = &Text> {
    let ConditionSpec { along, pairs, holds, connects, step, bindings, .. } = condition;
    let steps = step.iter().flatten().map(|(_, step)| step);
    let lists = bindings.iter().flatten().flat_map(|(_, list)| list);
    [along, pairs, holds, connects].into_iter().flatten().chain(steps).chain(lists)
}

fn mentions_clue(expression: &Text) -> bool {
    expression.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "clue")
}
