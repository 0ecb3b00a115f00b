//! Works out what an entry of `rules` says, apart from its places, and checks that its keys go together.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::condition::{self, Resolved};
use crate::error::InputError;
use crate::model::data::Model;
use crate::model::expr::Var;
use crate::spec::read::kinds::{self, Kinds};
use crate::spec::{ClueSpec, ConditionSpec, RuleSpec, View};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ClueKind {
    Missing,
    Number,
    /// Of so many numbers.
    List(usize),
}

/// What rules say that only name a kind, by that kind, their layer, and whether they have a clue.
pub type KnownKinds<'s> = FxHashMap<(&'s str, Option<usize>, bool), Resolved<'s>>;

/// Its kind, if it has no other key but a clue.
fn sole_kind(condition: &ConditionSpec) -> Option<&str> {
    let ConditionSpec { kind, clue, clues, .. } = condition;
    let bare =
        ConditionSpec { kind: kind.clone(), clue: *clue, clues: clues.clone(), ..ConditionSpec::default() };
    kind.as_ref().filter(|_| *condition == bare).map(|kind| kind.as_str())
}

/// `outer` is the clue of the rule that it is an alternative of, and `layer` the one that all its cells lie on. Gives
/// the sort of clue that it has too.
pub fn resolve<'s>(
    entry: &'s RuleSpec,
    kinds: &Kinds<'s>,
    known: &mut KnownKinds<'s>,
    model: &Model,
    layer: Option<usize>,
    outer: Option<ClueKind>,
) -> Result<(Resolved<'s>, ClueKind), InputError> {
    let has_own_clue = entry.condition.clue.is_some() || entry.condition.clues.is_some();
    let mut resolved = match sole_kind(&entry.condition) {
        None => condition::resolve(&entry.condition, kinds, model, layer)?,
        Some(kind) => match known.entry((kind, layer, has_own_clue)) {
            Entry::Occupied(earlier) => earlier.get().clone(),
            Entry::Vacant(first) => {
                first.insert(condition::resolve(&entry.condition, kinds, model, layer)?).clone()
            }
        },
    };
    if has_own_clue {
        resolved.condition.clues.clone_from(&entry.condition.clues);
        resolved.condition.clue = entry.condition.clue.filter(|_| entry.condition.clues.is_none());
    }
    // The clue of the rule around it is nearer than its kind's.
    if !has_own_clue && outer.is_some_and(|clue| clue != ClueKind::Missing) {
        (resolved.condition.clue, resolved.condition.clues) = (None, None);
    }
    let clue = check(entry, &resolved, outer)?;
    Ok((resolved, clue))
}

/// A rule that only gathers alternatives has no cells for these keys to work on.
pub fn check_unplaced(Resolved { condition, division, .. }: &Resolved) -> Result<(), InputError> {
    let divides = division.split.is_some() || division.around.is_some() || !division.layers.is_empty();
    if divides || condition.length.is_some() || condition.parts.is_some() {
        let cause = "the rule has no cells of its own for `layer`, `split`, `around`, `length` or `parts`";
        return Err(InputError::new(cause, "give the key to each alternative"));
    }
    Ok(())
}

fn check(entry: &RuleSpec, resolved: &Resolved, outer: Option<ClueKind>) -> Result<ClueKind, InputError> {
    let Resolved { condition, division, .. } = resolved;
    let kind = condition.name();
    let clue = match (&condition.clues, condition.clue) {
        (Some(clues), _) => ClueKind::List(clues.len()),
        (None, Some(_)) => ClueKind::Number,
        (None, None) => outer.unwrap_or(ClueKind::Missing),
    };
    let is_open = condition.clue == Some(ClueSpec::Open);
    let wants_number = condition.logic.expressions().any(|expression| expression.mentions(Var::Clue));
    let (cause, cure) = if clue == ClueKind::Missing && condition.logic.uses_clue() {
        let cure =
            if wants_number { "add one, as in `clue: 10`" } else { "add one, as in `clue: [1, 4, 7]`" };
        (format!("the {kind} needs a clue"), cure)
    } else if matches!(clue, ClueKind::List(_)) && wants_number {
        (format!("the clue is a list, but the {kind} needs one number"), "write it like `clue: 10`")
    } else if has_no_keys(&entry.condition) {
        ("the rule says nothing".to_owned(), "add `holds`, `along`, `distinct: true` or a `kind`")
    } else if outer.is_some() && is_open {
        ("an alternative's own clue cannot be left open".to_owned(), "leave that of the rule around it open")
    } else if outer.is_some() && !condition.unless.is_empty() {
        ("an alternative cannot have `unless`".to_owned(), "list the places to skip under `except`")
    } else if condition.distinct && division.around.is_some() {
        (
            "`distinct` does not go with `around`".to_owned(),
            "write `holds: count(b, a) == 0`, or `different(b)`",
        )
    } else if is_open && division.around.is_some_and(|views| views.contains(&View::Outside)) {
        ("a rule that looks `outside` cannot leave its clue open".to_owned(), "give the clue")
    } else {
        return Ok(clue);
    };
    Err(InputError::new(cause, cure))
}

/// A mark alone is a decoration, and counts as saying something.
fn has_no_keys(condition: &ConditionSpec) -> bool {
    condition.kind.is_none() && condition.draw.is_none() && !kinds::has_test(condition)
}
