//! The lines whose arguments or meaning take more than a row of the table of types.

use super::board::Cell;
use super::bounds::REGION_PREFIX;
use super::draft::{Draft, Said};
use super::rule::{Rule, without_repeats};
use super::text::Item;
use crate::spec::{ConditionSpec, Style};

/// Its first form had no difference.
pub fn whisper(draft: &mut Draft, item: &Item) -> Said {
    let (condition, first_cell) = match item.number(0) {
        Ok(difference) => (draft.kinds.clued("whisper", difference), 1),
        Err(_) => (draft.kinds.named("whisper"), 0),
    };
    Ok(vec![Rule::on(condition, draft.cells(item, item.args_from(first_cell))?)])
}

/// A cell that is listed twice would have to differ from itself.
pub fn renban(draft: &mut Draft, item: &Item) -> Said {
    let cells = draft.cells(item, &item.args)?;
    let has_repeats = without_repeats(cells.clone()) != cells;
    Ok(vec![if has_repeats { Rule::never() } else { Rule::on(draft.kinds.named("renban"), cells) }])
}

pub fn lunchbox(draft: &mut Draft, item: &Item) -> Said {
    let cells = draft.at_least(2, item, item.args_from(1))?;
    if without_repeats(cells.clone()) != cells {
        return Err(item.error("lists a cell twice", "list each once"));
    }
    Ok(vec![Rule::on(draft.kinds.clued("lunchbox", item.number(0)?), cells)])
}

/// Its ends differ even if the clue does not say so.
pub fn lockout(draft: &mut Draft, item: &Item) -> Said {
    let condition = draft.kinds.clued("lockout", item.number(0)?.max(1));
    Ok(vec![Rule::on(condition, draft.at_least(2, item, item.args_from(1))?)])
}

/// With `LOOP` after its cells, the first stretch may start at any of them.
pub fn sum_line(draft: &mut Draft, item: &Item) -> Said {
    let total = item.number(0)?;
    let condition = draft.kinds.clued("sum-line", total);
    let words = item.args_from(1);
    let Some((_, words)) = words.split_last().filter(|(last, _)| *last == "LOOP") else {
        return Ok(vec![Rule::on(condition, draft.cells(item, words)?)]);
    };
    let cells = draft.cells(item, words)?;
    draft.spend(cells.len().saturating_mul(cells.len()))?;
    let from = |first| vec![Rule::on(condition.clone(), [&cells[first..], &cells[..first]].concat())];
    let mut rules = vec![Rule::Any((0..cells.len()).map(from).collect())];
    if draft.board.values[0] == 0 {
        // A loop of zeros has no stretch at all.
        rules.push(Rule::on(ConditionSpec::new().holds("sum > 0"), cells));
    }
    Ok(rules)
}

/// The pill is read from the left or from the top, in whatever order its cells are listed.
pub fn pill_arrow(draft: &mut Draft, item: &Item) -> Said {
    let digits @ 2..=3 = item.number(0)? else {
        return Err(item.error("has a pill of the wrong size", "give it 2 or 3 digits"));
    };
    let mut pill = draft.at_least(digits as usize + 1, item, item.args_from(1))?;
    let arrow = pill.split_off(digits as usize);
    pill.sort_unstable();
    let follows = |two: &[Cell]| {
        two[0].sheet == two[1].sheet && [(0, 1), (1, 0), (1, 1)].contains(&two[1].offset_from(two[0]))
    };
    if !pill.windows(2).all(follows) {
        return Err(item.error("has a pill that cannot be read", "let its cells follow to the right or down"));
    }
    let mut rules = vec![Rule::on_parts(draft.kinds.named("pill-arrow"), vec![pill.clone(), arrow])];
    let decimal: Vec<i64> = draft.board.values.iter().copied().filter(|&value| value <= 9).collect();
    if decimal != draft.board.values {
        rules.extend(pill[1..].iter().map(|&cell| Rule::Among { cell, values: decimal.clone() }));
    }
    Ok(rules)
}

/// It is cut at the boxes, or without any, at the jigsaw's regions. Cells in no region count as one more.
pub fn region_sum(draft: &mut Draft, item: &Item) -> Said {
    if draft.board.sheet(REGION_PREFIX).is_some() {
        return Err(item.error("cannot go with `ChaosConstruction`", "remove one, as ISS too requires"));
    }
    let cells = draft.cells(item, &item.args)?;
    let regions = if draft.boxes.is_empty() { draft.jigsaws.concat() } else { draft.boxes.clone() };
    if regions.is_empty() {
        draft.warn(item, "says nothing, since the puzzle has no boxes or regions", "remove it, or add some");
        return Ok(Vec::new());
    }
    draft.spend(regions.len() * cells.len())?;
    let region_of = |cell: &Cell| regions.iter().rposition(|region| region.contains(cell));
    let has_one_layout = !draft.boxes.is_empty() || draft.jigsaws.len() == 1;
    // ISS does not join the ends of a closed loop.
    if has_one_layout && cells.first() != cells.last() && cells.iter().all(|cell| region_of(cell).is_some()) {
        return Ok(vec![Rule::on(draft.kinds.named("region-sum"), cells)]);
    }
    let stretches = cells.chunk_by(|a, b| region_of(a) == region_of(b)).map(<[Cell]>::to_vec).collect();
    Ok(equal_sums(draft.kinds.named("equal-sums").draw(Style::Line), stretches))
}

pub fn equal_sum(draft: &mut Draft, item: &Item) -> Said {
    let parts = draft.parts(item, &item.args)?;
    Ok(equal_sums(draft.kinds.named("equal-sums"), parts))
}

/// ISS passes over an empty part.
fn equal_sums(condition: ConditionSpec, mut parts: Vec<Vec<Cell>>) -> Vec<Rule> {
    parts.retain(|part| !part.is_empty());
    if parts.len() > 1 { vec![Rule::on_parts(condition, parts)] } else { Vec::new() }
}

/// A rule for each two cells of the list that share a side, the earlier first.
pub fn neighbours(draft: &mut Draft, item: &Item, kind: &str) -> Said {
    let cells = without_repeats(draft.cells(item, &item.args)?);
    let mut rules = Vec::new();
    for (place, &first) in cells.iter().enumerate() {
        let later = cells[place + 1..].iter().filter(|other| other.shares_a_side_with(first));
        rules.extend(later.map(|&second| Rule::on(draft.kinds.named(kind), vec![first, second])));
    }
    if rules.is_empty() {
        return Err(item.error("has no two cells that share a side", "put it between neighbours"));
    }
    Ok(rules)
}

pub fn indexing(draft: &mut Draft, item: &Item) -> Said {
    let kind = match item.arg(0) {
        "C" => "indexing",
        "R" => "row-indexing",
        _ => {
            return Err(
                item.error("does not say what it indexes", "start with `~C` for columns or `~R` for rows")
            );
        }
    };
    let cells = draft.cells(item, item.args_from(1))?;
    if cells.iter().any(|cell| cell.sheet > 0) {
        return Err(item.error("has a cell outside the grid", "use cells of the grid"));
    }
    Ok(vec![Rule::on(draft.kinds.named(kind), cells)])
}
