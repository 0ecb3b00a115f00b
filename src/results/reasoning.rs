//! Grades, explanations and diagnoses.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::named::Named;
use crate::board::Cell;
use crate::logic::{Candidate, Diagnosis, Explanation, Grade, Level, Step, Verdict};

/// `difficulty`, `score` and `technique`.
impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Graded(Ok(*self)).serialize(serializer)
    }
}

/// What [`Solver::grade`](crate::Solver::grade) returns, for serialising. A puzzle without a grade has the keys of
/// a [`Grade`], all null, and its `verdict`.
///
/// ```
/// use xsolve::{Graded, Model, Search, Solver};
/// let model = Model::bundled("sudoku4")?;
/// let graded = Graded(Solver::new(&model)?.grade(model.givens(), &Search::new()));
/// assert_eq!(
///     serde_json::to_string(&graded)?,
///     r#"{"difficulty":null,"score":null,"technique":null,"verdict":"multiple"}"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Graded(pub Result<Grade, Verdict>);

impl Serialize for Graded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (grade, verdict) = (self.0.ok(), self.0.err());
        let mut record = serializer.serialize_struct("Grade", 3 + usize::from(verdict.is_some()))?;
        record.serialize_field("difficulty", &grade.map(|grade| grade.level))?;
        record.serialize_field("score", &grade.map(|grade| grade.score))?;
        record.serialize_field("technique", &grade.map(|grade| grade.technique))?;
        if let Some(verdict) = verdict {
            record.serialize_field("verdict", &verdict)?;
        }
        record.end()
    }
}

/// `[cell, symbol]`.
impl Serialize for Named<'_, Candidate> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { model, result: candidate } = *self;
        (model.cell_name(candidate.cell), &model.symbols_of(candidate.cell)[candidate.symbol])
            .serialize(serializer)
    }
}

/// A rule or a group that a step rests on.
#[derive(Serialize)]
struct Support {
    cells: Vec<String>,
    index: usize,
    name: String,
}

/// `argument`, `candidates`, `cells`, `groups`, `place`, `remove`, `rules`, `technique` and `text`. A group or a rule has
/// its `cells`, its `index` and its `name`.
impl Serialize for Named<'_, Step> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { model, result: step } = *self;
        let support = |index: usize, cells: &[Cell], name: String| {
            let cells = cells.iter().map(|&cell| model.layout.reference(cell)).collect();
            Support { cells, index, name }
        };
        let group =
            |&index: &usize| support(index, &model.groups[index].cells, model.groups[index].name.clone());
        let rule = |&index: &usize| {
            let rule = &model.rules[index];
            support(index, &rule.cells, rule.describe_fully(&model.layout))
        };
        let cells: Vec<String> = step.cells.iter().map(|&cell| model.cell_name(cell)).collect();
        let mut record = serializer.serialize_struct("Step", 9)?;
        record.serialize_field("argument", &step.argument)?;
        record.serialize_field("candidates", &Named::new(model, &step.candidates[..]))?;
        record.serialize_field("cells", &cells)?;
        record.serialize_field("groups", &step.groups.iter().map(group).collect::<Vec<_>>())?;
        record.serialize_field("place", &Named::new(model, &step.place[..]))?;
        record.serialize_field("remove", &Named::new(model, &step.remove[..]))?;
        record.serialize_field("rules", &step.rules.iter().map(rule).collect::<Vec<_>>())?;
        record.serialize_field("technique", step.technique)?;
        record.serialize_field("text", &step.text)?;
        record.end()
    }
}

/// `ending`, `reached`, `steps` and `verdict`.
impl Serialize for Named<'_, Explanation> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { model, result: explanation } = *self;
        let mut record = serializer.serialize_struct("Explanation", 4)?;
        record.serialize_field("ending", &explanation.ending)?;
        record.serialize_field("reached", &Named::new(model, &explanation.reached))?;
        record.serialize_field("steps", &Named::new(model, &explanation.steps[..]))?;
        record.serialize_field("verdict", &explanation.verdict)?;
        record.end()
    }
}

#[derive(Serialize)]
struct Findings<'a> {
    ambiguous: Vec<String>,
    candidates: BTreeMap<String, Vec<&'a str>>,
    complete: bool,
    conflict: Vec<String>,
    conflict_rules: &'a [String],
    difficulty: Option<Level>,
    model: ModelFindings,
    redundant: Vec<String>,
    suggest: Named<'a, [Candidate]>,
    verdict: Verdict,
}

#[derive(Serialize)]
struct ModelFindings {
    cells: usize,
    groups: usize,
    loose: Vec<String>,
    rules: usize,
    solvable: Option<bool>,
    symbols: usize,
}

/// The findings on the puzzle, and under `model` those on the model.
impl Serialize for Named<'_, Diagnosis> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { model, result: found } = *self;
        let names = |cells: &[usize]| cells.iter().map(|&cell| model.cell_name(cell)).collect();
        let cell = |same: &[Candidate]| model.cell_name(same[0].cell);
        let symbols = |same: &[Candidate]| {
            same.iter().map(|at| model.symbols_of(at.cell)[at.symbol].as_str()).collect()
        };
        let findings = Findings {
            ambiguous: found.ambiguous_cells().map(cell).collect(),
            candidates: found.settled_cells().map(|same| (cell(same), symbols(same))).collect(),
            complete: found.complete,
            conflict: names(&found.conflict),
            conflict_rules: &found.conflict_rules,
            difficulty: found.grade.map(|grade| grade.level),
            model: ModelFindings {
                cells: model.givens().symbols().len(),
                groups: model.group_count(),
                loose: names(&found.loose),
                rules: model.rules().len(),
                solvable: found.model_is_solvable,
                symbols: model.symbols().len(),
            },
            redundant: names(&found.redundant),
            suggest: Named::new(model, &found.suggest),
            verdict: found.verdict,
        };
        findings.serialize(serializer)
    }
}
