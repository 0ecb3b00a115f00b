//! The cages and other sets of cells whose arguments or meaning take more than a row of the table of types.

use std::collections::BTreeMap;

use super::board::Cell;
use super::bounds::REGION_PREFIX;
use super::draft::{Draft, Said};
use super::rule::Rule;
use super::text::Item;
use crate::error::quote;
use crate::spec::{ConditionSpec, Style};

/// Each argument is a cell and the values that it may have, as in `R1C1_3_5`.
pub fn given(draft: &mut Draft, item: &Item) -> Said {
    let mut rules = Vec::new();
    for word in &item.args {
        let mut pieces = word.split('_');
        let cell = draft.cell(item, pieces.next().unwrap_or_default())?;
        let values = pieces.map(|piece| draft.value(item, item.parse(piece)?)).collect::<Result<_, _>>()?;
        if draft.board.sheet(REGION_PREFIX) == Some(cell.sheet) {
            let cure = "check that it means the regions as numbered by their first cells";
            draft.warn(item, "names a region by its number, which ISS may give to another", cure);
        }
        rules.push(Rule::Among { cell, values });
    }
    Ok(rules)
}

pub fn all_different(draft: &mut Draft, item: &Item) -> Said {
    Ok(vec![Rule::Different { cells: draft.cells(item, &item.args)?, name: None }])
}

/// A sum of 0 is no sum.
pub fn cage(draft: &mut Draft, item: &Item) -> Said {
    let total = if item.arg(0).is_empty() { 0 } else { item.number(0)? };
    let condition =
        if total == 0 { draft.kinds.named("distinct-cage") } else { draft.kinds.clued("cage", total) };
    Ok(vec![Rule::on(condition, draft.cells(item, item.args_from(1))?)])
}

/// The total may go on with a weight for each cell, as in `0_=_1_1_-10`.
pub fn sum(draft: &mut Draft, item: &Item) -> Said {
    let cells = draft.cells(item, item.args_from(1))?;
    let Some((total, weights)) = item.arg(0).split_once("_=_") else {
        return Ok(vec![Rule::on(draft.kinds.clued("sum", item.number(0)?), cells)]);
    };
    let total = item.parse(total)?;
    let weights = weights.split('_').map(|weight| item.parse(weight)).collect::<Result<Vec<_>, _>>()?;
    if weights.len() != cells.len() {
        let fault = format!("has {} weight(s) for {} cell(s)", weights.len(), cells.len());
        return Err(item.error(&fault, "give one weight for each cell"));
    }
    if weights.iter().all(|&weight| weight == 1) {
        return Ok(vec![Rule::on(draft.kinds.clued("sum", total), cells)]);
    }
    Ok(vec![weighted_sum(total, &weights, &cells)])
}

/// The cells of one weight make a part, as in `sum(a) == 10 * b + c`, for as long as there are letters for the parts.
fn weighted_sum(total: i64, weights: &[i64], cells: &[Cell]) -> Rule {
    const LETTERS: [char; 8] = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
    let mut by_weight = BTreeMap::<(bool, i64), Vec<Cell>>::new();
    for (&weight, &cell) in weights.iter().zip(cells) {
        by_weight.entry((weight < 0, -weight.abs())).or_default().push(cell);
    }
    let mut sides = [Vec::new(), Vec::new()];
    let mut read = 0;
    for (number, (&(is_right, weight), part)) in by_weight.iter().enumerate() {
        let amount = match part.len() {
            _ if by_weight.len() > LETTERS.len() => {
                let places = (1..=part.len()).map(|place| format!("at({})", read + place));
                format!("({})", places.collect::<Vec<_>>().join(" + "))
            }
            1 => LETTERS[number].to_string(),
            _ if by_weight.len() == 1 => "sum".to_owned(),
            _ => format!("sum({})", LETTERS[number]),
        };
        sides[usize::from(is_right)].push(if weight == -1 {
            amount
        } else {
            format!("{} * {amount}", -weight)
        });
        read += part.len();
    }
    if total != 0 {
        sides[usize::from(total > 0)].push(total.abs().to_string());
    }
    let [left, right] = sides.map(|terms| if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") });
    Rule::on_parts(
        ConditionSpec::new().holds(format!("{left} == {right}")),
        by_weight.into_values().collect(),
    )
}

/// No values of the cage add up to its clue, so it lacks a value of each set that does.
pub fn rellik_cage(draft: &mut Draft, item: &Item) -> Said {
    let total = item.number(0)?;
    let cells = draft.cells(item, item.args_from(1))?;
    if total < 1 {
        return Err(item.error("has a sum below 1", "give it one that values can add up to"));
    }
    let highest = draft.board.values.last().copied().unwrap_or_default();
    let most = cells.len().min(draft.board.values.len());
    let sets = sets_adding_up_to(total, highest, most);
    draft.spend(sets.len())?;
    let lacks = |set: &Vec<i64>| format!("count(x in {set:?}) < {}", set.len());
    let holds = sets.iter().map(lacks).collect::<Vec<_>>().join(" and ");
    let source = format!("RellikCage {total} {holds}");
    let kind = draft.kinds.recall(&source).unwrap_or_else(|| {
        let mut condition = ConditionSpec::new().distinct(true).clue(total).draw(Style::Cage).text("≠{clue}");
        condition.holds = (!sets.is_empty()).then(|| holds.into());
        let condition = condition.description("the values differ, and no set of them adds up to {clue}");
        draft.kinds.make(source, &format!("rellik {total}"), condition)
    });
    Ok(vec![Rule::on(kind, cells)])
}

/// Of at most `most` different numbers from 1 to `highest`, each set in rising order.
fn sets_adding_up_to(total: i64, highest: i64, most: usize) -> Vec<Vec<i64>> {
    if total == 0 {
        return vec![Vec::new()];
    }
    let mut sets = Vec::new();
    let can_end = |last: &i64| most > 0 && last * (last + 1) / 2 >= total;
    for last in (1..=highest.min(total)).rev().filter(can_end) {
        let starts = sets_adding_up_to(total - last, last - 1, most - 1);
        sets.extend(starts.into_iter().map(|start| [start, vec![last]].concat()));
    }
    sets
}

/// Its clue is pairs of digits, each a count and a value.
pub fn look_and_say(draft: &mut Draft, item: &Item) -> Said {
    let clue = item.arg(0);
    if clue.is_empty() || !clue.len().is_multiple_of(2) || !clue.bytes().all(|byte| byte.is_ascii_digit()) {
        let fault = format!("has the clue {}", quote(clue));
        return Err(item.error(&fault, "write pairs of digits, such as `2315` for two 3s and one 5"));
    }
    let pairs = (0..clue.len()).step_by(2).map(|at| item.parse(&clue[at..at + 2]));
    let condition = draft.kinds.named("look-and-say").clues(pairs.collect::<Result<Vec<_>, _>>()?).text(clue);
    Ok(vec![Rule::on(condition, draft.cells(item, item.args_from(1))?)])
}

/// It gives its top left cell, and then its values.
pub fn quad(draft: &mut Draft, item: &Item) -> Said {
    let corner = draft.cell(item, item.arg(0))?;
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| draft.board.shifted(corner, step));
    let Some(cells) = square.into_iter().collect() else {
        return Err(item.error("reaches over the edge", "give the top left cell of its square"));
    };
    let values = item.args_from(1).iter().map(|word| item.parse(word)).collect::<Result<Vec<_>, _>>()?;
    if values.is_empty() {
        return Ok(Vec::new());
    }
    Ok(vec![Rule::on(draft.kinds.named("quadruple").clues(values), cells)])
}

/// It gives the number of sets, and then their cells in one list.
pub fn same_values(draft: &mut Draft, item: &Item) -> Said {
    let cells = draft.cells(item, item.args_from(1))?;
    let sets = usize::try_from(item.number(0)?).unwrap_or(0);
    if sets >= cells.len() {
        return Ok(vec![Rule::on(draft.kinds.named("equal"), cells)]);
    }
    if !cells.len().is_multiple_of(sets) {
        let fault = format!("cannot cut {} cells into {} sets", cells.len(), item.arg(0));
        return Err(item.error(&fault, "give the sets one size"));
    }
    let parts = cells.chunks(cells.len() / sets).map(<[Cell]>::to_vec).collect();
    Ok(if sets > 1 { vec![Rule::on_parts(draft.kinds.named("same-values"), parts)] } else { Vec::new() })
}

pub fn count_distinct(draft: &mut Draft, item: &Item) -> Said {
    let mut counter = draft.at_least(2, item, &item.args)?;
    let counted = counter.split_off(1);
    Ok(vec![Rule::on_parts(draft.kinds.named("count-different"), vec![counter, counted])])
}
