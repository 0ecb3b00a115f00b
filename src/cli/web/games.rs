//! The jobs that give something to play: types of puzzle, new puzzles, a model's own puzzle, and hints.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;
use xsolve::{Book, Figure, Generate, Generated, Level, Medium, Model, Named, Outcome, Solver, Verdict};

use super::request::{LONG_TIME, Request, SHORT_TIME};
use crate::cli::commands::generate;
use crate::cli::output::json;
use crate::cli::process::exit::Failure;

/// Enough for most puzzles' verdict, and little beside making one.
const GLANCE: Duration = Duration::from_secs(1);

#[derive(Serialize)]
struct Game {
    /// What the player should know of the puzzle, or nothing.
    note: &'static str,
    player: Box<RawValue>,
    /// The complete model.
    yaml: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Type {
    name: &'static str,
    /// Whether it is one puzzle, and so has no new ones.
    is_single: bool,
}

/// What the page's player reads.
pub fn player_data(figure: Figure) -> Result<Box<RawValue>, Failure> {
    let data = Book::new([figure]).write(Medium::PlayerData)?;
    Ok(serde_json::from_slice(&data).expect("the player's data is JSON"))
}

/// The bundled models that are worth choosing. One that is a mere example of what a template makes is not.
pub fn types(request: &Request) -> Result<Vec<u8>, Failure> {
    let mut types = Vec::new();
    for name in Model::bundled_names() {
        let model = Model::bundled(name)?;
        if model.is_template() || model.bundled_template().is_none() {
            types.push(Type { name, is_single: is_single(&Solver::new(&model)?, request) });
        }
    }
    Ok(json::bytes(&types))
}

fn is_single(solver: &Solver, request: &Request) -> bool {
    let model = solver.model();
    !model.is_template() && solver.verdict(model.givens(), &request.search(GLANCE)) == Verdict::Unique
}

fn make(solver: &Solver, request: &Request, settings: Generate) -> Result<Generated, Failure> {
    let level = request.field("difficulty").map(str::parse).transpose()?;
    let settings = level.into_iter().fold(settings.threads(1), Generate::difficulty);
    let made =
        solver.generate(&settings).map_err(|error| Failure::GaveUp(format!("No puzzle was made: {error}.")));
    Ok(made?.remove(0))
}

/// A picture of what the model's puzzles are like: a new one if that is quick, and else its own.
pub fn sample(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let solver = Solver::new(&model)?;
    let is_single = is_single(&solver, request);
    // The easiest puzzle has the most marks to show.
    let settings = Generate::new(0).difficulty(Level::Beginner).verify(false).timeout(SHORT_TIME);
    let made = (!is_single).then(|| make(&solver, request, settings).ok()).flatten();
    let figure = match made {
        Some(made) => Figure::new(&made.model.map_or(model, Arc::from), made.puzzle),
        None => Figure::new(&model, model.givens().clone()),
    };
    Ok(json::bytes(&json!({"isSingle": is_single, "player": player_data(figure)?})))
}

/// Whether `new` can be relied on for a level.
pub fn reach(request: &Request) -> Result<Vec<u8>, Failure> {
    /// A tenth of what `new` has, so that an unlucky seed still ends in time.
    const TIME: Duration = LONG_TIME.checked_div(10).expect("the divisor is not 0");
    /// Fewer may be luck, as with an extreme kakuro, on which most seeds give up.
    const PUZZLES: u64 = 5;
    let solver = Solver::new(&*request.model()?)?;
    let reaches = match make(&solver, request, Generate::new(0).count(PUZZLES).timeout(TIME)) {
        Err(Failure::GaveUp(_)) => false,
        made => made.map(|_| true)?,
    };
    Ok(json::bytes(&json!({"reaches": reaches})))
}

pub fn new(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let solver = Solver::new(&model)?;
    let seed = request.fields["seed"].as_u64().map_or_else(generate::random_seed, Ok)?;
    let made = make(&solver, request, Generate::new(seed).timeout(LONG_TIME))?;
    let yaml = made.model.as_deref().unwrap_or(&model).to_yaml(&made.puzzle);
    let figure = generate::figure(&solver, made, seed, &request.search(SHORT_TIME));
    let note = if is_single(&solver, request) {
        "This model has just one solution, so its puzzles are all alike. A template gives new ones."
    } else {
        ""
    };
    Ok(json::bytes(&Game { note, player: player_data(figure)?, yaml }))
}

/// The model's own puzzle, with nothing added.
pub fn as_written(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    if model.is_template() {
        return Err(Failure::usage("a template is not yet a puzzle", "choose Make a puzzle"));
    }
    let (figure, note) = judged(&model, count_to_two(&model, request)?);
    Ok(json::bytes(&Game { note, player: player_data(figure)?, yaml: model.to_yaml(model.givens()) }))
}

pub fn pdf(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let (figure, _) = judged(&model, count_to_two(&model, request)?);
    Ok(Book::new([figure]).answers(true).write(Medium::Pdf)?)
}

pub fn count_to_two(model: &Model, request: &Request) -> Result<Outcome, Failure> {
    Ok(Solver::new(model)?.solve(model.givens(), &request.search(LONG_TIME).limit(2)))
}

/// The model's own puzzle, by the `outcome` of a count to 2, and a note. It has an answer only if that is proved the only
/// one, and otherwise its caption says why not.
fn judged(model: &Arc<Model>, outcome: Outcome) -> (Figure, &'static str) {
    let own = Figure::new(model, model.givens().clone());
    let (is_unique, is_exact) = (outcome.is_unique(), outcome.is_exact());
    let (caption, note) = match outcome.solution {
        Some(solution) if is_unique => return (own.answer(solution), ""),
        Some(_) if outcome.count != 1 => (
            "several solutions",
            "This puzzle has several solutions. Any of them solves it, and Check finds only clashes.",
        ),
        None if is_exact => ("no solution", "This puzzle has no solution."),
        _ => (
            "not proved unique: the time ran out",
            "This puzzle was not proved unique in time, so Check finds only clashes.",
        ),
    };
    (own.caption(caption), note)
}

pub fn hint(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let board = model.parse_board(request.field("board").unwrap_or_default())?;
    let hint = Solver::new(&model)?.hint(&board, &request.search(SHORT_TIME));
    Ok(json::bytes(&Named::new(&model, &hint)))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use xsolve::{End, Search};

    use super::*;

    #[test]
    fn one_solution_before_a_time_out_is_not_printed_as_the_answer() {
        let model = Arc::new(Model::bundled("killer").unwrap());
        let solver = Solver::new(&model).unwrap();
        let printed = |end| {
            let mut outcome = solver.solve(model.givens(), &Search::new().limit(2));
            outcome.end = end;
            let data: Value =
                serde_json::from_str(player_data(judged(&model, outcome).0).unwrap().get()).unwrap();
            data["puzzles"][0].clone()
        };
        assert!(printed(End::Finished)["solution"].is_array());
        let unfinished = printed(End::TimedOut);
        assert_eq!(unfinished["solution"], Value::Null);
        assert_eq!(unfinished["caption"], "not proved unique: the time ran out");
    }
}
