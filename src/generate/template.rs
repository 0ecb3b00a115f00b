//! Fills in the clues that a model leaves open, from a solution.

use std::sync::Arc;

use crate::meter::{Stop, Watch};
use crate::model::expr::{Expr, Op};
use crate::model::{Condition, Logic, Model, Rule};

/// A clue that no comparison points to is sought this far from 0.
pub const FARTHEST: i64 = 1000;

/// The template with as much of each open rule as does not need the clue, to find solutions with.
pub fn skeleton(template: &Model) -> Model {
    let mut model = template.clone();
    if template.spares_random_marks() {
        model.rules = template.rules.iter().filter(|rule| !template.awaits_marks(rule)).cloned().collect();
    }
    let entries = Arc::make_mut(&mut model.rules).chunk_by_mut(|a, b| a.entry == b.entry);
    for rules in entries.filter(|rules| !rules[0].is_active()) {
        let logic = without_clue(rules[0].condition.logic.clone());
        let condition = Arc::new(Condition { logic, ..Condition::clone(&rules[0].condition) });
        for rule in rules {
            // The alternatives may take the clue.
            (rule.condition, rule.clue, rule.choice) = (Arc::clone(&condition), None, None);
        }
    }
    model
}

fn without_clue(mut logic: Logic) -> Logic {
    if logic.lists_clue() {
        return Logic { pattern: logic.pattern, ..Logic::default() };
    }
    if logic.totals.iter().map(|total| &total.step).chain(&logic.holds).any(Expr::uses_clue) {
        (logic.totals, logic.holds) = (Vec::new(), None);
    }
    for test in [&mut logic.along, &mut logic.pairs, &mut logic.connects] {
        test.take_if(|test| test.uses_clue());
    }
    logic
}

/// The template with clues that hold in `solution`; or the number of a rule that no clue fits.
pub fn filled(template: &Model, solution: &[u8], watch: &Watch) -> Result<Result<Model, usize>, Stop> {
    let mut model = template.clone();
    let rules = Arc::make_mut(&mut model.rules);
    for (index, rule) in rules.iter_mut().enumerate().filter(|(_, rule)| !rule.is_active()) {
        let clue = clue(template, rule, solution, FARTHEST, watch);
        watch.stop().map_or(Ok(()), Err)?;
        let Some(clue) = clue else { return Ok(Err(index)) };
        rule.clue = Some(clue.into());
    }
    Ok(Ok(model))
}

/// Of the clues that fit, one at the edge of those that do, since that says the most; or one near it, if that one
/// says nothing. If the watch stops, the answer means nothing.
pub fn clue(model: &Model, rule: &Rule, solution: &[u8], farthest: i64, watch: &Watch) -> Option<i64> {
    let gaps = |clue| {
        let mut gaps = Vec::new();
        model.holds_with(rule, clue, solution, |op, a, b| {
            if matches!(op, Op::Equal | Op::Unequal | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast) {
                gaps.push(Op::Subtract.apply(a, b).ok());
            }
        });
        gaps
    };
    // Where a comparison's sides would meet, if they are linear in the clue.
    let root = |(at_1, at_2): (Option<i64>, Option<i64>)| {
        1i64.checked_sub(at_1?.checked_div(at_2?.checked_sub(at_1?)?)?)
    };
    let roots: Vec<i64> = gaps(1).into_iter().zip(gaps(2)).filter_map(root).collect();
    let near = [0, -1, 1]
        .into_iter()
        .flat_map(|offset| roots.iter().filter_map(move |root| root.checked_add(offset)));
    let steps = rule.cells.len();
    let fits = |clue: i64| watch.spend(steps).is_ok() && model.holds_with(rule, clue, solution, |_, _, _| ());
    let is_edge = |&clue: &i64| fits(clue) && !(fits(clue.saturating_sub(1)) && fits(clue.saturating_add(1)));
    let Some(edge) = near.chain(0..=farthest).chain((-farthest..0).rev()).find(is_edge) else {
        return fits(0).then_some(0);
    };
    let offsets = (1..=model.values.len() as i64).flat_map(|distance| [distance, -distance]);
    let beside = offsets.filter_map(|offset| edge.checked_add(offset)).filter(|&clue| fits(clue));
    let telling =
        [edge].into_iter().chain(beside).find(|&clue| is_telling(model, rule, clue, solution, watch));
    Some(telling.unwrap_or(edge))
}

/// Whether the clue bars another symbol in some cell of the solution. Any sum is a multiple of 1, so that clue does not.
fn is_telling(model: &Model, rule: &Rule, clue: i64, solution: &[u8], watch: &Watch) -> bool {
    let steps = rule.cells.len();
    let mut changed = solution.to_vec();
    for cell in rule.reach() {
        for symbol in 0..model.values_at(cell).len() {
            changed[cell.index()] = symbol as u8;
            if watch.spend(steps).is_err() || !model.holds_with(rule, clue, &changed, |_, _, _| ()) {
                return true;
            }
        }
        changed[cell.index()] = solution[cell.index()];
    }
    false
}
