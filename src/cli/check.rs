//! `check`.

use serde_json::{Map, Value, json};
use xsolve::{Board, Candidate, Diagnosis, Model, Verdict};

use super::args::{BatchArgs, Format};
use super::report::{Show, pairs};
use super::{Failure, Status, batch};

pub fn run(args: &BatchArgs) -> Result<Status, Failure> {
    batch::over_puzzles(args, Show::OneSolution, args.run.search(None), |solver, puzzles, batch| {
        let (model, mut first) = (solver.model(), true);
        batch.one_by_one(puzzles, |puzzle, search, _, report| {
            report.separate();
            // A line has only the verdict, so the rest is not worked out.
            let found = (report.format != Format::Line).then(|| solver.diagnose(&puzzle.board, search));
            let verdict =
                found.as_ref().map_or_else(|| solver.verdict(&puzzle.board, search), |found| found.verdict);
            report.status = report.status.max(match verdict {
                Verdict::Unique => Status::Done,
                Verdict::Unknown => Status::GaveUp,
                _ => Status::NoSolution,
            });
            let lines = match found {
                None => vec![verdict.to_string()],
                Some(found) if report.format == Format::Json => vec![to_json(model, &found).to_string()],
                Some(found) if std::mem::take(&mut first) => {
                    [of_model(model, &found), of_puzzle(model, &puzzle.board, &found)].concat()
                }
                Some(found) => of_puzzle(model, &puzzle.board, &found),
            };
            lines.into_iter().for_each(|line| report.out.put(line + "\n"));
        });
    })
}

fn by_cell(found: &Diagnosis) -> impl Iterator<Item = &[Candidate]> {
    found.ambiguous.chunk_by(|a, b| a.cell == b.cell)
}

fn symbols<'m>(model: &'m Model, candidates: &[Candidate]) -> Vec<&'m str> {
    candidates.iter().map(|candidate| model.symbols()[candidate.symbol].as_str()).collect()
}

fn to_json(model: &Model, found: &Diagnosis) -> Value {
    let names = |cells: &[usize]| cells.iter().map(|&cell| model.cell_name(cell)).collect::<Value>();
    let candidates: Map<String, Value> =
        by_cell(found).map(|same| (model.cell_name(same[0].cell), symbols(model, same).into())).collect();
    json!({
        "verdict": found.verdict.to_string(),
        "conflict": names(&found.conflict),
        "conflict_rules": found.conflict_rules,
        "ambiguous": names(&by_cell(found).map(|same| same[0].cell).collect::<Vec<_>>()),
        "candidates": candidates,
        "suggest": pairs(model, &found.suggest),
        "redundant": names(&found.redundant),
        "difficulty": found.grade.map(|grade| grade.level.to_string()),
        "complete": found.complete,
        "model": {
            "cells": model.givens().symbols().len(),
            "symbols": model.symbols().len(),
            "groups": model.group_count(),
            "rules": model.rules().len(),
            "loose": names(&found.loose),
            "solvable": found.model_is_solvable,
        },
    })
}

/// The findings on the model, as sentences.
pub fn of_model(model: &Model, found: &Diagnosis) -> Vec<String> {
    let (cells, symbols) = (model.givens().symbols().len(), model.symbols().len());
    let solvable = match found.model_is_solvable {
        Some(true) => " It can be solved.",
        Some(false) => " It has no solution, whatever the givens.",
        None => "",
    };
    let (groups, rules) = (model.group_count(), model.rules().len());
    let counted =
        |(count, noun): (usize, &str)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let [cells, symbols, groups, rules] =
        [(cells, "cell"), (symbols, "symbol"), (groups, "group"), (rules, "rule")].map(counted);
    let mut lines = vec![format!("{} has {cells}, {symbols}, {groups} and {rules}.{solvable}", model.name())];
    if !found.loose.is_empty() {
        let cells: Vec<String> = found.loose.iter().map(|&cell| model.cell_name(cell)).collect();
        lines.push(format!("In no group or rule: {}", cells.join(" ")));
    }
    if model.is_template() {
        lines.push("Rules with the clue \"?\" say nothing until `generate` fills it in.".to_owned());
    }
    lines
}

/// The findings on the puzzle, as sentences.
pub fn of_puzzle(model: &Model, puzzle: &Board, found: &Diagnosis) -> Vec<String> {
    let given: Vec<Option<usize>> = puzzle.symbols().collect();
    let holding = |cell: usize, symbol: Option<usize>| {
        model.cell_name(cell)
            + &symbol.map_or_else(String::new, |symbol| format!("={}", model.symbols()[symbol]))
    };
    let givens =
        |cells: &[usize]| cells.iter().map(|&cell| holding(cell, given[cell])).collect::<Vec<_>>().join(" ");
    let mut lines = Vec::new();
    match found.verdict {
        Verdict::Unique => {
            lines.push("The puzzle is unique: it has one solution.".to_owned());
            lines.extend(found.grade.map(|grade| {
                format!("Level: {} (score {:.1}, {})", grade.level, grade.score, grade.technique)
            }));
            if !found.redundant.is_empty() {
                lines.push(format!(
                    "Redundant givens, any one of which could go: {}",
                    givens(&found.redundant)
                ));
            } else if found.complete {
                lines.push("No given is redundant.".to_owned());
            }
        }
        Verdict::Multiple => {
            lines.push(format!(
                "The puzzle has multiple solutions. They differ in {} cells:",
                by_cell(found).count()
            ));
            let is_free = |same: &&[Candidate]| same.len() == model.symbols().len();
            let narrowed = by_cell(found).filter(|same| !is_free(same));
            lines.extend(narrowed.map(|same| {
                format!("  {}: {}", model.cell_name(same[0].cell), symbols(model, same).join(" "))
            }));
            let free: Vec<String> =
                by_cell(found).filter(is_free).map(|same| model.cell_name(same[0].cell)).collect();
            if !free.is_empty() {
                lines.push(format!(
                    "  {}: any symbol",
                    if free.len() == given.len() { "every cell".to_owned() } else { free.join(" ") }
                ));
            }
            let suggested: Vec<String> =
                found.suggest.iter().map(|at| holding(at.cell, Some(at.symbol))).collect();
            if !suggested.is_empty() {
                lines.push(format!("These givens would make it unique: {}", suggested.join(" ")));
            }
        }
        Verdict::None => {
            lines.push("The puzzle has no solution. These clash:".to_owned());
            lines.extend(
                (!found.conflict.is_empty()).then(|| format!("  the givens {}", givens(&found.conflict))),
            );
            lines.extend(found.conflict_rules.iter().map(|rule| format!("  {rule}")));
        }
        _ => return vec!["Whether the puzzle is unique is unknown: the time ran out.".to_owned()],
    }
    if !found.complete {
        lines.push(
            "The time ran out, so these findings may be incomplete; a longer --timeout gives more."
                .to_owned(),
        );
    }
    lines
}
