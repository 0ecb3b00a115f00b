//! One request's work: JSON from standard input, and the reply's body to standard output.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use xsolve::{
    Advice, Book, Figure, Generate, InputError, Medium, Model, Named, Outcome, Search, Solver, Verdict,
};

use crate::cli::commands::{check, generate};
use crate::cli::output::{json, report};
use crate::cli::process::exit::{Failure, Status};

pub const NAMES: [&str; 6] = ["new", "hint", "draw", "count", "check", "pdf"];

pub const MOST_TIME: Duration = Duration::from_secs(20);
const MOST_MEMORY: u64 = 512 << 20;

/// Searches stop well before the job would be killed, so that they can say how far they got.
const GENERATE_TIME: Duration = Duration::from_secs(15);
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// The reply of a job that failed: the message to show, and for a mistake in the input its parts.
#[derive(Serialize)]
struct Failed<'a> {
    error: String,
    #[serde(flatten)]
    mistake: Option<&'a InputError>,
}

#[derive(Serialize)]
struct NewPuzzle {
    note: &'static str,
    player: Box<RawValue>,
    yaml: String,
}

#[derive(Serialize)]
struct Counted {
    text: String,
}

#[derive(Serialize)]
struct Checked {
    findings: Vec<String>,
}

pub fn run(name: &str) -> Result<Status, Failure> {
    #[cfg(unix)]
    let _ = rlimit::Resource::DATA.set(MOST_MEMORY, MOST_MEMORY);
    // The server kills a late job, but may itself be gone.
    std::thread::spawn(|| {
        std::thread::sleep(MOST_TIME + Duration::from_secs(1));
        std::process::exit(Status::GaveUp as i32);
    });
    let request = serde_json::from_reader(io::stdin().lock())
        .map_err(|error| Failure::usage(format!("bad request: {error}"), "send a JSON object"));
    let (status, reply) = match request.and_then(|request| work(name, &request)) {
        Ok(reply) => (Status::Done, reply),
        Err(failure) => {
            let reworded =
                if let Failure::Input(error) = &failure { Some(error.clone().reword(on_page)) } else { None };
            let mistake = reworded.as_ref();
            let error = mistake.map_or_else(|| failure.to_string(), InputError::to_string);
            (Status::BadInput, json::bytes(&Failed { error, mistake }))
        }
    };
    let _ = io::stdout().write_all(&reply).and_then(|()| io::stdout().flush());
    Ok(status)
}

/// What someone at the page can do about a setting.
fn on_page(advice: &Advice) -> String {
    match advice {
        Advice::Model(_) => "the model".to_owned(),
        Advice::Symbols(spelling) => format!("the symbols `{spelling}`"),
        Advice::ReadAsCollection => "the command line and the library".to_owned(),
        _ => "the command line".to_owned(),
    }
}

fn work(name: &str, request: &Value) -> Result<Vec<u8>, Failure> {
    let field = |key: &str| request[key].as_str().filter(|text| !text.is_empty());
    // A model from text opens no file.
    let model = Model::from_text("model.yaml", field("yaml").unwrap_or_default())?;
    let model = Arc::new(field("symbols").into_iter().try_fold(model, Model::with_symbols)?);
    let (puzzle, search) = (model.givens(), Search::new().threads(1).timeout(SEARCH_TIME));
    let as_it_stands = || Figure::new(&model, puzzle.clone());
    if name == "draw" {
        return Ok(Book::new([as_it_stands()]).write(Medium::PlayerData)?);
    }
    let solver = Solver::new(&model)?;
    Ok(match name {
        "new" => json::bytes(&new_puzzle(&solver, &model, field("difficulty"), request["seed"].as_u64())?),
        "hint" => {
            let board = model.parse_board(field("board").unwrap_or_default())?;
            json::bytes(&Named::new(&model, &solver.hint(&board, &search)))
        }
        "count" => {
            let search = search.count_only().memory(MOST_MEMORY as usize / 4).timeout(SEARCH_TIME / 3);
            json::bytes(&Counted { text: report::solutions(&solver.solve(puzzle, &search)) })
        }
        "check" => {
            let found = solver.diagnose(puzzle, &search);
            let warnings = model.warnings().iter().map(InputError::summary);
            json::bytes(&Checked {
                findings: warnings.chain(check::findings(&model, puzzle, &found, true)).collect(),
            })
        }
        _ => {
            let figure = to_print(&solver, &model, solver.solve(puzzle, &search.limit(2)))?;
            Book::new([figure]).answers(true).write(Medium::Pdf)?
        }
    })
}

/// The model's own puzzle, by the `outcome` of a count to 2. It has an answer only if that is proved the only one.
fn to_print(solver: &Solver, model: &Arc<Model>, outcome: Outcome) -> Result<Figure, Failure> {
    let own = Figure::new(model, model.givens().clone());
    let (is_unique, is_exact) = (outcome.is_unique(), outcome.is_exact());
    Ok(match outcome.solution {
        Some(solution) if is_unique => own.answer(solution),
        // A model that is not yet a puzzle is printed with one made from it.
        Some(_) if outcome.count != 1 => match make(solver, model, None, generate::random_seed()?) {
            Ok((made, _)) => made,
            Err(_) => own.caption("several solutions"),
        },
        None if is_exact => own.caption("no solution"),
        _ => own.caption("not proved unique: the time ran out"),
    })
}

fn new_puzzle(
    solver: &Solver,
    model: &Arc<Model>,
    level: Option<&str>,
    seed: Option<u64>,
) -> Result<NewPuzzle, Failure> {
    let (figure, yaml) = make(solver, model, level, seed.map_or_else(generate::random_seed, Ok)?)?;
    let player = Book::new([figure]).write(Medium::PlayerData)?;
    let player = serde_json::from_slice(&player).expect("the player's data is JSON");
    let is_fixed =
        solver.verdict(model.givens(), &Search::new().threads(1).timeout(SEARCH_TIME / 3)) == Verdict::Unique;
    let note = if is_fixed {
        "This model has just one solution, so its puzzles are all alike. A template gives new ones."
    } else {
        ""
    };
    Ok(NewPuzzle { note, player, yaml })
}

/// A new puzzle, and its complete model.
fn make(
    solver: &Solver,
    model: &Arc<Model>,
    level: Option<&str>,
    seed: u64,
) -> Result<(Figure, String), Failure> {
    let level = level.map(str::parse).transpose()?;
    let settings =
        level.into_iter().fold(Generate::new(seed).threads(1).timeout(GENERATE_TIME), Generate::difficulty);
    let made = solver
        .generate(&settings)
        .map_err(|error| Failure::GaveUp(format!("No puzzle was made: {error}.")))?
        .remove(0);
    let yaml = made.model.as_deref().unwrap_or(model).to_yaml(&made.puzzle);
    Ok((generate::figure(solver, model, made, None, seed, &Search::new().timeout(SEARCH_TIME)), yaml))
}

#[cfg(test)]
mod tests {
    use xsolve::End;

    use super::*;

    #[test]
    fn one_solution_before_a_time_out_is_not_printed_as_the_answer() {
        let model = Arc::new(Model::bundled("killer").unwrap());
        let solver = Solver::new(&model).unwrap();
        let printed = |end| {
            let mut outcome = solver.solve(model.givens(), &Search::new().limit(2));
            outcome.end = end;
            let book = Book::new([to_print(&solver, &model, outcome).unwrap()]);
            let data: Value = serde_json::from_slice(&book.write(Medium::PlayerData).unwrap()).unwrap();
            data["puzzles"][0].clone()
        };
        assert!(printed(End::Finished)["solution"].is_array());
        let unfinished = printed(End::TimedOut);
        assert_eq!(unfinished["solution"], Value::Null);
        assert_eq!(unfinished["caption"], "not proved unique: the time ran out");
    }
}
