//! `check`.

use std::collections::BTreeMap;

use serde::Serialize;
use xsolve::{Board, Candidate, Diagnosis, Model, Named, Verdict};

use super::batch;
use crate::cli::args::{BatchArgs, Format};
use crate::cli::output::json::Empty;
use crate::cli::output::report::{Report, Show};
use crate::cli::process::exit::{Failure, Status};
use crate::cli::process::interrupt;

const UNKNOWN: &str = "Whether the puzzle is unique is unknown.";

pub fn run(args: &BatchArgs) -> Result<Status, Failure> {
    batch::over_puzzles(
        args,
        Show::OneSolution,
        args.run.search(None),
        args.run.needs_matrix(),
        unchecked,
        |solver, puzzles, batch| {
            let (model, mut first) = (solver.model(), true);
            batch.one_by_one(puzzles, |puzzle, search, _, report| {
                report.separate();
                // A line has only the verdict, so the rest is not worked out.
                let found = (report.format != Format::Line).then(|| solver.diagnose(&puzzle.board, search));
                let verdict = found
                    .as_ref()
                    .map_or_else(|| solver.verdict(&puzzle.board, search), |found| found.verdict);
                report.status = report.status.max(match verdict {
                    Verdict::Unique => Status::Done,
                    Verdict::Unknown => Status::GaveUp,
                    _ => Status::NoSolution,
                });
                match found {
                    None => report.out.put(format_args!("{verdict}\n")),
                    Some(found) if report.format == Format::Json => {
                        report.out.put_json(&Named::new(model, &found))
                    }
                    Some(found) => {
                        let lines = findings(model, &puzzle.board, &found, std::mem::take(&mut first));
                        report.out.put(lines.join("\n") + "\n");
                    }
                }
            });
        },
    )
}

/// The result of a model that was not read and compiled in time.
fn unchecked(model: Option<&Model>, report: &mut Report) {
    report.separate();
    let found = Diagnosis::default();
    let text = match (report.format, model) {
        (Format::Line, _) => found.verdict.to_string(),
        (Format::Json, Some(model)) => return report.out.put_json(&Named::new(model, &found)),
        (Format::Json, None) => return report.out.put_json(&UNREAD),
        (Format::Text, Some(model)) => findings(model, model.givens(), &found, true).join("\n"),
        (Format::Text, None) => format!("{}\n{UNKNOWN}", unfinished()),
    };
    report.out.put(text + "\n");
}

/// The keys of a [`Diagnosis`], for a model of which nothing is known.
#[derive(Serialize)]
struct Unread {
    ambiguous: Empty,
    candidates: BTreeMap<String, Empty>,
    complete: bool,
    conflict: Empty,
    conflict_rules: Empty,
    difficulty: (),
    model: (),
    redundant: Empty,
    suggest: Empty,
    verdict: Verdict,
}

const UNREAD: Unread = Unread {
    ambiguous: [],
    candidates: BTreeMap::new(),
    complete: false,
    conflict: [],
    conflict_rules: [],
    difficulty: (),
    model: (),
    redundant: [],
    suggest: [],
    verdict: Verdict::Unknown,
};

fn unfinished() -> String {
    format!(
        "Unfinished: {}. Only what was proved follows; `xsolve check` with a longer --timeout finds more.",
        interrupt::cause()
    )
}

fn symbols<'m>(model: &'m Model, candidates: &[Candidate]) -> Vec<&'m str> {
    candidates.iter().map(|candidate| model.symbols_of(candidate.cell)[candidate.symbol].as_str()).collect()
}

/// The findings as sentences: that they are unfinished, if so; those on the model, if wanted; those on the puzzle.
pub fn findings(model: &Model, puzzle: &Board, found: &Diagnosis, with_model: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if !found.complete {
        lines.push(unfinished());
    }
    if with_model {
        lines.extend(of_model(model, found));
    }
    lines.extend(of_puzzle(model, puzzle, found));
    lines
}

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
    for layer in model.layers() {
        let [cells, symbols] = [(layer.cells.len(), "cell"), (layer.symbols.len(), "symbol")].map(counted);
        lines.push(format!("Its layer {} has {cells} of those, and {symbols}.", layer.name));
    }
    if !found.loose.is_empty() {
        let cells: Vec<String> = found.loose.iter().map(|&cell| model.cell_name(cell)).collect();
        lines.push(format!("In no group or rule: {}", cells.join(" ")));
    }
    if model.is_template() {
        lines.push(
            "What the template leaves to \"?\" or `random` says nothing until `generate` fills it in."
                .to_owned(),
        );
    }
    lines
}

fn of_puzzle(model: &Model, puzzle: &Board, found: &Diagnosis) -> Vec<String> {
    let given: Vec<Option<usize>> = puzzle.symbols().collect();
    let holding = |cell: usize, symbol: Option<usize>| {
        model.cell_name(cell)
            + &symbol.map_or_else(String::new, |symbol| format!("={}", model.symbols_of(cell)[symbol]))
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
                let more = if found.complete { "" } else { ", and perhaps others" };
                let redundant = givens(&found.redundant);
                lines.push(format!("Redundant givens, any one of which could go: {redundant}{more}"));
            } else if found.complete {
                lines.push("No given is redundant.".to_owned());
            }
        }
        Verdict::Multiple => {
            lines.extend(differences(model, found));
            let suggested: Vec<String> =
                found.suggest.iter().map(|at| holding(at.cell, Some(at.symbol))).collect();
            if !suggested.is_empty() {
                lines.push(format!("These givens would make it unique: {}", suggested.join(" ")));
            }
        }
        Verdict::None => {
            let doubt = if found.complete { "" } else { ", though fewer may do" };
            lines.push(format!("The puzzle has no solution. These clash{doubt}:"));
            lines.extend(
                (!found.conflict.is_empty()).then(|| format!("  the givens {}", givens(&found.conflict))),
            );
            lines.extend(found.conflict_rules.iter().map(|rule| format!("  {rule}")));
        }
        _ => lines.push(UNKNOWN.to_owned()),
    }
    lines
}

/// Where the solutions of a puzzle that has several differ.
fn differences(model: &Model, found: &Diagnosis) -> Vec<String> {
    let extent = match found.ambiguous_cells().count() {
        0 => String::new(),
        cells if found.unsettled.is_empty() => format!(" They differ in {cells} cells:"),
        cells => format!(" They differ in at least {cells} cells:"),
    };
    let mut lines = vec![format!("The puzzle has multiple solutions.{extent}")];
    let mut free = Vec::new();
    for same in found.settled_cells() {
        let cell = model.cell_name(same[0].cell);
        if same.len() == model.symbols_of(same[0].cell).len() {
            free.push(cell);
        } else {
            lines.push(format!("  {cell}: {}", symbols(model, same).join(" ")));
        }
    }
    if free.len() == model.givens().symbols().len() {
        lines.push("  every cell: any symbol".to_owned());
    } else if !free.is_empty() {
        lines.push(format!("  {}: any symbol", free.join(" ")));
    }
    if !found.unsettled.is_empty() {
        lines.push(format!("  not settled: the symbols of {} cell(s)", found.unsettled.len()));
    }
    lines
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use xsolve::{Search, Solver};

    use super::*;

    #[test]
    fn unfinished_findings_say_so_first_and_narrow_no_unsettled_cell() {
        let model = Model::bundled("sudoku4").unwrap();
        let mut found = Solver::new(&model).unwrap().diagnose(model.givens(), &Search::new());
        // As a time-out leaves it: one cell done, and two symbols seen so far in the next.
        found.ambiguous.truncate(4 + 2);
        found.suggest.clear();
        (found.unsettled, found.complete) = ((1..16).collect(), false);

        let lines = findings(&model, model.givens(), &found, true);
        assert!(lines[0].starts_with("Unfinished: the time ran out."), "{lines:?}");
        assert_eq!(
            lines[2..],
            [
                "The puzzle has multiple solutions. They differ in at least 2 cells:",
                "  r1c1: any symbol",
                "  not settled: the symbols of 15 cell(s)"
            ]
        );
        let json = serde_json::to_value(Named::new(&model, &found)).unwrap();
        assert_eq!(json["ambiguous"], json!(["r1c1", "r1c2"]));
        assert_eq!(json["candidates"], json!({"r1c1": ["1", "2", "3", "4"]}));
    }

    #[test]
    fn an_unread_model_has_the_keys_of_any_other() {
        let model = Model::bundled("sudoku4").unwrap();
        let mut expected = serde_json::to_value(Named::new(&model, &Diagnosis::default())).unwrap();
        expected["model"] = json!(null);
        assert_eq!(serde_json::to_string(&UNREAD).unwrap(), expected.to_string());
    }
}
