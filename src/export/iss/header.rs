//! Settles the items that come first, on which the meaning of the others depends.

use std::collections::BTreeSet;

use super::chaos;
use super::named::{Agenda, Namer, group_saying};
use super::plan::{Plan, Sheet};
use crate::board::Board;
use crate::error::InputError;
use crate::model::{Model, Rule};

/// The header has as much of a sudoku as the model does. The agenda has its groups and flat `rules`.
pub fn settle<'m>(
    model: &'m Model,
    puzzle: &Board,
    rules: &[Rule],
) -> Result<(Plan<'m>, Namer, Agenda), InputError> {
    let mut plan = Plan::new(model, chaos::layer(model, puzzle))?;
    let mut start = opened(&plan, rules);
    if start.is_none() {
        plan = Plan::new(model, None)?;
        start = opened(&plan, rules);
    }
    let (mut namer, mut agenda) = start.expect("a raw grid says nothing");
    if let Some(jigsaw) = jigsaw(&plan).filter(|jigsaw| namer.advances(jigsaw, &mut agenda)) {
        namer.start([namer.header.clone(), vec![jigsaw]].concat(), &mut agenda);
    }
    Ok((plan, namer, agenda))
}

/// The first header that says nothing false: a sudoku, one without boxes, or a raw grid. A chaos construction cannot
/// have the last.
fn opened(plan: &Plan, rules: &[Rule]) -> Option<(Namer, Agenda)> {
    let mut agenda = Agenda::new(plan, rules);
    plan.model.groups.iter().for_each(|group| agenda.add(group_saying(plan, &group.cells)));
    let mut further: Vec<String> = plan.sheets.iter().filter_map(Sheet::declaration).collect();
    further.extend(plan.chaos.map(|_| ".ChaosConstruction".to_owned()));
    let region_size = plan.model.layout.regions.iter().filter(|&&region| region == Some(0)).count();
    let is_unusual = (plan.longest_side() + 1..=plan.range.clone().count()).contains(&region_size)
        && plan.chaos.is_none()
        && region_size <= plan.sheets[0].count;
    let mut sudoku = vec![plan.shape(false)];
    sudoku.extend(is_unusual.then(|| format!(".RegionSize~{region_size}")));
    let sudokus = [sudoku.clone(), [sudoku, vec![".NoBoxes".to_owned()]].concat()];
    let mut starts =
        sudokus.into_iter().filter(|_| !misleads_sums(plan, rules)).chain([vec![plan.shape(true)]]);
    let mut namer = Namer::default();
    starts.any(|start| namer.start([start, further.clone()].concat(), &mut agenda)).then_some((namer, agenda))
}

/// If sums leave few cells of a sudoku uncovered, ISS works out their total as though each row held every value.
fn misleads_sums(plan: &Plan, rules: &[Rule]) -> bool {
    let values = plan.range.clone().count();
    let covered: BTreeSet<_> = rules.iter().flat_map(Rule::reach).map(|cell| plan.spot(cell)).collect();
    let covered = covered.iter().filter(|(sheet, _)| *sheet == 0).count();
    values > plan.longest_side() && covered > 0 && plan.sheets[0].count - covered < values
}

/// The item for the regions that the board has borders around, if each can have a character.
fn jigsaw(plan: &Plan) -> Option<String> {
    const NO_REGION: char = 'z';
    let regions = &plan.model.layout.regions;
    let label = |region: &Option<u32>| region.map_or(Some(NO_REGION), |number| char::from_digit(number, 35));
    Some(format!(".Jigsaw~{}", regions.iter().map(label).collect::<Option<String>>()?))
}
