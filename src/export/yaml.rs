//! Writes a model as a person would: on top of a bundled one, and with its givens as a picture.

use super::job::{Exported, Job};
use crate::board::Cell;
use crate::error::InputError;
use crate::spec::read::files::{BUNDLED, Document};
use crate::spec::{self, ConditionSpec, Spec, write};

/// So many givens fit on a line as a map.
const MOST_LISTED: usize = 8;

pub fn write(job @ Job { model, puzzle, .. }: Job) -> Exported {
    let (mut spec, mut warnings) = (model.spec(), Vec::new());
    spec.givens.clear();
    let picture = model.picture(puzzle);
    let is_pictured =
        puzzle.clues() > MOST_LISTED && model.parse_board(&picture).is_ok_and(|read| read == *puzzle);
    for cell in model.layout.all_cells() {
        let word = || model.layout.reference(cell);
        match puzzle.symbol(cell) {
            Some(_) if is_pictured => {}
            Some(symbol) => spec = spec.given(word(), &model.symbols_at(cell).names()[symbol]),
            None => match pencil_marks(job, cell) {
                Ok(marks) => spec.rules.extend(marks.map(|marks| marks.on(word()).into())),
                Err(warning) => warnings.push(warning),
            },
        }
    }
    let parent = parent(&spec);
    let parent = parent.as_ref().map(|(name, parent)| (*name, parent));
    Exported { text: write::brief(&spec, parent, is_pictured.then_some(&picture)), warnings }
}

/// A model's givens cannot hold them, so they become a rule, which sees only values.
fn pencil_marks(Job { model, puzzle, .. }: Job, cell: Cell) -> Result<Option<ConditionSpec>, InputError> {
    let values = model.values_at(cell);
    let allowed: Vec<i64> =
        puzzle.candidates(model, cell.index())?.iter().map(|&symbol| values[symbol]).collect();
    if allowed.len() == values.len() {
        return Ok(None);
    } else if values.iter().filter(|value| allowed.contains(value)).count() > allowed.len() {
        let cause = format!(
            "the pencil marks of {} are left out, since no rule can say them",
            model.layout.reference(cell)
        );
        return Err(InputError::new(cause, "give each symbol a value of its own"));
    }
    let listed: Vec<String> = allowed.iter().map(i64::to_string).collect();
    let test = if listed.is_empty() { "0".to_owned() } else { format!("a in [{}]", listed.join(", ")) };
    Ok(Some(ConditionSpec::new().holds(test)))
}

/// The bundled model without rules that has the same board and the most of the spec's first groups.
fn parent(spec: &Spec) -> Option<(&'static str, Spec)> {
    let read = |&(name, _): &(&'static str, &str)| {
        Some((name, Document::bundled(name).and_then(spec::read::spec).ok()?.0))
    };
    let fits = |(_, parent): &(_, Spec)| {
        let is_bare = parent.rules.is_empty() && parent.layers.is_empty() && parent.definitions.is_empty();
        let has_board =
            parent.layout == spec.layout && parent.lattice == spec.lattice && parent.values.is_none();
        let has_as_many = parent.symbols.spellings().len() == spec.symbols.spellings().len();
        is_bare && has_board && has_as_many && spec.groups.starts_with(&parent.groups)
    };
    let rank = |(_, parent): &(_, Spec)| {
        (parent.groups.len(), parent.symbols.spellings() == spec.symbols.spellings())
    };
    BUNDLED.iter().filter_map(read).filter(fits).max_by_key(rank)
}
