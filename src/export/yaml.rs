//! Writes a model as a person would: on top of a bundled one, and with its givens as a picture.

use super::job::{Exported, Job};
use crate::board::Cell;
use crate::spec::read::files::{BUNDLED, Document};
use crate::spec::{self, ConditionSpec, Spec, write};

/// So many givens fit on a line as a map.
const MOST_LISTED: usize = 8;

pub fn write(job @ Job { model, puzzle, .. }: Job) -> Exported {
    let mut spec = model.spec();
    spec.givens.clear();
    let picture = model.picture(puzzle);
    let is_pictured =
        puzzle.clues() > MOST_LISTED && model.parse_board(&picture).is_ok_and(|read| read == *puzzle);
    for cell in model.layout.all_cells() {
        let word = || model.layout.reference(cell);
        match puzzle.symbol(cell) {
            Some(_) if is_pictured => {}
            Some(symbol) => spec = spec.given(word(), &model.symbols_at(cell).names()[symbol]),
            None => spec.rules.extend(pencil_marks(job, cell).map(|marks| marks.on(word()).into())),
        }
    }
    let parent = parent(&spec);
    let parent = parent.as_ref().map(|(name, parent)| (*name, parent));
    Exported { text: write::brief(&spec, parent, is_pictured.then_some(&picture)), warnings: Vec::new() }
}

/// A model's givens cannot hold them, so they become a rule.
fn pencil_marks(Job { model, puzzle, .. }: Job, cell: Cell) -> Option<ConditionSpec> {
    let values = model.values_at(cell);
    let allowed =
        puzzle.candidates(model, cell.index()).ok().filter(|allowed| allowed.len() < values.len())?;
    let listed: Vec<String> = allowed.iter().map(|&symbol| values[symbol].to_string()).collect();
    Some(ConditionSpec::new().holds(if listed.is_empty() {
        "0".to_owned()
    } else {
        format!("a in [{}]", listed.join(", "))
    }))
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
