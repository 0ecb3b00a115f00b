//! The jobs that give the editor text: its model after a change on the board, an opened file, and a link.

use base64::Engine;
use serde::Deserialize;
use serde_json::json;
use xsolve::spec::{ConditionSpec, GroupSpec};
use xsolve::{Export, InputError, Model, ModelText, Target};

use super::games;
use super::request::Request;
use crate::cli::output::json;
use crate::cli::process::exit::Failure;

/// What was done on the board. Cells go by their names, which a change to the text since then does not shift.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    /// Each is a cell, and its symbol's place or nothing.
    Givens(Vec<(String, Option<usize>)>),
    Rule {
        kind: String,
        cells: String,
        clue: Vec<i64>,
    },
    Group(String),
    /// The last rule that has a place of its own through this cell goes.
    Erase(String),
    /// This entry of `rules` goes.
    Remove(usize),
}

pub fn edit(request: &Request) -> Result<Vec<u8>, Failure> {
    let change = Change::deserialize(&request.fields["change"])
        .map_err(|error| Failure::usage(format!("bad change: {error}"), "reload the page"))?;
    let model = request.model()?;
    let mut text = match request.text() {
        Some(text) => text,
        None => ModelText::new(request.file(), &as_yaml(&model)?),
    };
    match change {
        Change::Givens(cells) => {
            let mut givens = model.givens().clone();
            for (name, symbol) in cells {
                let cell = find_cell(&model, &name)?;
                match symbol {
                    Some(symbol) => givens.set(&model, cell, symbol)?,
                    None => givens.clear(cell)?,
                }
            }
            text.set_givens(&givens)?;
        }
        Change::Rule { kind, cells, clue } => {
            let condition = ConditionSpec::of_kind(kind);
            let condition = match clue[..] {
                [] => condition,
                [number] => condition.clue(number),
                _ => condition.clues(clue),
            };
            text.add_rule(&condition.on(cells))?;
        }
        Change::Group(cells) => text.add_group(&GroupSpec::cells(cells))?,
        Change::Erase(name) => text.remove_rule(entry_at(&model, &name)?)?,
        Change::Remove(entry) => text.remove_rule(entry)?,
    }
    Ok(json::bytes(&json!({"yaml": text.as_str()})))
}

fn find_cell(model: &Model, name: &str) -> Result<usize, Failure> {
    model
        .find_cell(name)
        .ok_or_else(|| Failure::usage(format!("the board has no cell {name} any more"), "choose another"))
}

/// A rule that holds all over the board is passed over, since a click on one cell hardly means that.
fn entry_at(model: &Model, name: &str) -> Result<usize, Failure> {
    let (cell, entries) = (find_cell(model, name)?, model.spec().rules);
    let is_placed = |entry: usize| matches!(entries[entry].placement, xsolve::spec::Placement::Cells(_));
    let rule = model.placed_rules().filter(|rule| rule.cells.contains(&cell) && is_placed(rule.entry)).last();
    let none =
        || Failure::usage(format!("no rule is placed on {name}"), "click a cell of a cage, a line or a mark");
    rule.map(|rule| rule.entry).ok_or_else(none)
}

pub fn as_yaml(model: &Model) -> Result<String, InputError> {
    Ok(Export::new(model, model.givens()).write(Target::Yaml)?.text)
}

/// The text for a file's `bytes`, in base 64. YAML stays as it is, mistakes and all, and a puzzle in any other form
/// becomes YAML.
pub fn open(request: &Request) -> Result<Vec<u8>, Failure> {
    let bytes = base64::engine::general_purpose::STANDARD.decode(request.field("bytes").unwrap_or_default());
    let bytes = bytes.map_err(|error| Failure::usage(format!("bad request: {error}"), "send base 64"))?;
    let text = ModelText::read(request.file(), &bytes[..])?;
    let other = text.extends().is_err().then(|| Model::from_text(request.file(), text.as_str()));
    let (yaml, warnings) = match other {
        Some(Ok(model)) => (as_yaml(&model)?, model.warnings().iter().map(InputError::summary).collect()),
        Some(Err(_)) => (as_sudoku(text.as_str()).unwrap_or_else(|_| text.as_str().to_owned()), Vec::new()),
        None => (text.as_str().to_owned(), Vec::new()),
    };
    Ok(json::bytes(&json!({"yaml": yaml, "warnings": warnings})))
}

/// A board with no model is a sudoku, as on the command line.
fn as_sudoku(board: &str) -> Result<String, InputError> {
    let sudoku = Model::bundled("sudoku")?;
    Ok(Export::new(&sudoku, &sudoku.parse_board(board)?).write(Target::Yaml)?.text)
}

/// A link `to` SudokuPad or f-puzzles, with the solution if there is just one.
pub fn link(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let target = if request.field("to") == Some("fpuzzles") { Target::Fpuzzles } else { Target::SudokuPad };
    let export = Export::new(&model, model.givens());
    // A board that the target cannot hold is refused before any search.
    let mut written = export.write(target)?;
    let outcome = games::count_to_two(&model, request)?;
    let solution = outcome.solution.as_ref().filter(|_| outcome.is_unique());
    if let Some(solution) = solution {
        written = export.solution(solution).write(target)?;
    }
    let warnings: Vec<String> = written.warnings.iter().map(InputError::summary).collect();
    Ok(json::bytes(
        &json!({"link": written.text.trim(), "warnings": warnings, "hasSolution": solution.is_some()}),
    ))
}
