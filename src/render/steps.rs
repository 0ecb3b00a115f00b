//! The steps of a puzzle's reasoning, as the player reads them.

use serde::Serialize;

use crate::logic::{Candidate, Step};
use crate::model::Model;

#[derive(Serialize)]
pub struct PlayedStep<'b> {
    technique: &'static str,
    argument: &'b str,
    /// The rest of its text.
    conclusion: &'b str,
    /// Each is a cell and a symbol.
    place: Vec<[usize; 2]>,
    remove: Vec<[usize; 2]>,
    candidates: Vec<[usize; 2]>,
    /// Their places among the model's groups, with which the player's start.
    groups: &'b [usize],
    /// The cells of each.
    rules: Vec<Vec<usize>>,
}

impl<'b> PlayedStep<'b> {
    pub fn new(model: &Model, step: &'b Step) -> Self {
        let pairs = |candidates: &[Candidate]| candidates.iter().map(|one| [one.cell, one.symbol]).collect();
        let cells = |&rule: &usize| model.rules[rule].cells.iter().map(|cell| cell.index()).collect();
        Self {
            technique: step.technique,
            argument: &step.argument,
            conclusion: step.text.strip_prefix(&step.argument).unwrap_or(&step.text).trim_start(),
            place: pairs(&step.place),
            remove: pairs(&step.remove),
            candidates: pairs(&step.candidates),
            groups: &step.groups,
            rules: step.rules.iter().map(cells).collect(),
        }
    }
}
