//! Makes a [`Rule`] of each entry of a spec's rules, for each place where it applies.

use std::sync::Arc;

use super::cells::{self, Repeats};
use super::condition;
use super::places::{self, Placer};
use crate::board::{Cell, Layout};
use crate::error::InputError;
use crate::model::expr::Expr;
use crate::model::parts::{Condition, Group, Rule, RuleOrigin};
use crate::spec::read::kinds::Kinds;
use crate::spec::{ConditionSpec, Located, RuleSpec, Spec};

pub fn all(
    layout: &Layout,
    groups: &[Group],
    symbols: usize,
    spec: &Spec,
) -> Result<Arc<[Rule]>, InputError> {
    let kinds = Kinds::new(&spec.definitions);
    for (number, definition) in spec.definitions.iter().enumerate() {
        let checked = condition::check_kind(&definition.name, &kinds);
        checked
            .map_err(|error| definition.blame_unplaced(error).in_part(&format!("definitions[{number}]")))?;
    }
    // Shapes that would be too many are refused before any is placed.
    let mut rehearsal = Placer::new(layout, groups, symbols);
    for (number, entry) in (0..).zip(&spec.rules) {
        rehearsal.foresee(entry).map_err(|error| RuleOrigin::Entry(number).blame(error))?;
    }
    let mut placer = Placer::new(layout, groups, symbols);
    let mut rules = Vec::new();
    for (number, entry) in (0..).zip(&spec.rules) {
        let placed = placed(entry, &kinds, &mut placer);
        let (condition, places) = placed.map_err(|error| RuleOrigin::Entry(number).blame(error))?;
        let condition = Arc::new(condition);
        let origin = entry.origin().cloned().map_or(RuleOrigin::Entry(number), RuleOrigin::Written);
        for cells in places {
            check(layout, symbols, &condition, &cells).map_err(|error| origin.blame(error))?;
            let condition = Arc::clone(&condition);
            rules.push(Rule {
                cells,
                clue: condition.clue,
                condition,
                entry: number,
                origin: origin.clone(),
            });
        }
    }
    Ok(rules.into())
}

/// What an entry says, and the cells of each place where it does.
fn placed(
    entry: &Located<RuleSpec>,
    kinds: &Kinds,
    placer: &mut Placer,
) -> Result<(Condition, Vec<Vec<Cell>>), InputError> {
    let mut condition =
        condition::resolve(&entry.condition, kinds).map_err(|error| entry.blame_unplaced(error))?;
    if condition.clue.is_none() && condition.logic.expressions().any(Expr::uses_clue) {
        return Err(
            entry.error(format!("the {} needs a clue", condition.name()), "add one, as in `clue: 10`")
        );
    }
    if says_nothing(&entry.condition) {
        return Err(
            entry.error("the rule says nothing", "add `holds`, `along`, `distinct: true` or a `kind`")
        );
    }
    let repeats = if condition.distinct { Repeats::Refused } else { Repeats::Allowed };
    let places = placer.place(entry, repeats)?;
    condition.look.scope = places::scope(&entry.placement);
    condition.look.except = places.skipped;
    Ok((condition, places.taken))
}

/// A mark alone is a decoration, and counts as saying something.
fn says_nothing(ConditionSpec { kind, holds, along, distinct, draw, .. }: &ConditionSpec) -> bool {
    kind.is_none() && holds.is_none() && along.is_none() && distinct.is_none() && draw.is_none()
}

fn check(layout: &Layout, symbols: usize, condition: &Condition, cells: &[Cell]) -> Result<(), InputError> {
    let (kind, size) = (condition.name(), cells.len());
    if let Some(length) = condition.length.filter(|&length| length != size as i64) {
        return Err(InputError::new(
            format!("the {kind} has {size} cell(s), but needs {length}"),
            "change its cells",
        ));
    }
    if let Some(letters) = condition.logic.holds.as_ref().map(Expr::letters).filter(|&letters| letters > size)
    {
        let cause = format!(
            "`holds` uses `{}`, but the {kind} has only {size} cell(s)",
            char::from(b'a' + letters as u8 - 1)
        );
        return Err(InputError::new(cause, "`a` is the first cell, `b` the second, and so on"));
    }
    if condition.distinct && size > symbols {
        let cause = format!("the {kind} has {size} distinct cells, but there are only {symbols} symbols");
        return Err(InputError::new(cause, "shorten it, or allow repeats with `distinct: false`"));
    }
    let again =
        (0..size).filter(|_| condition.distinct).find(|&place| cells[..place].contains(&cells[place]));
    again.map_or(Ok(()), |place| Err(cells::repeated(layout, cells[place])))
}
