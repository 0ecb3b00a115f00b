//! The jobs that tell the editor about a model: its picture, its count and the doctor's findings.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value};
use xsolve::spec::{ClueSpec, PartsSpec, Style};
use xsolve::{Board, Diagnosis, Figure, InputError, KindInfo, Level, Model, ModelText, Solver, Verdict};

use super::games;
use super::request::{MOST_MEMORY, Request, SHORT_TIME};
use crate::cli::commands::check;
use crate::cli::output::{json, report};
use crate::cli::process::exit::Failure;

/// What the editor needs besides the player's data.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawn<'m> {
    #[serde(flatten)]
    player: Map<String, Value>,
    kinds: Vec<Kind<'m>>,
    is_template: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Kind<'m> {
    name: &'m str,
    description: Option<String>,
    is_own: bool,
    needs_clue: bool,
    /// The clue that a rule has unless it gives one.
    clue: Option<i64>,
    /// How many drags make one rule.
    parts: i64,
    /// Whether a drag may end on its first cell, and so make a loop.
    may_loop: bool,
    /// Whether its mark lies on each cell alone, so that a click makes a rule.
    is_on_single_cells: bool,
    /// Whether a drag may go back over its cells to reach others. On a line, that takes cells back.
    is_area: bool,
    /// Whether its clue stands outside the board.
    is_outside: bool,
}

impl<'m> From<KindInfo<'m>> for Kind<'m> {
    fn from(KindInfo { name, is_own, needs_clue, condition, .. }: KindInfo<'m>) -> Self {
        let parts = match condition.parts {
            _ if condition.split.is_some() || condition.around.is_some() => 1,
            Some(PartsSpec::Exactly(parts)) => parts,
            Some(_) => 2,
            None => 1,
        };
        let may_loop = condition.draw == Some(Style::Line) && condition.distinct != Some(true);
        let single =
            [Style::Circle, Style::Ring, Style::Square, Style::Shading, Style::Outward, Style::Inward];
        let is_on_single_cells = condition.draw.is_some_and(|style| single.contains(&style));
        let areas = [Style::Cage, Style::Box, Style::Region, Style::Areas, Style::Corner];
        let is_area = is_on_single_cells || condition.draw.is_some_and(|style| areas.contains(&style));
        let clue = if let Some(ClueSpec::Number(clue)) = condition.clue { Some(clue) } else { None };
        let is_outside = condition.draw == Some(Style::Outside);
        let description = condition.description;
        Self {
            name,
            description,
            is_own,
            needs_clue,
            clue,
            parts,
            may_loop,
            is_on_single_cells,
            is_area,
            is_outside,
        }
    }
}

pub fn draw(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let player = games::player_data(Figure::new(&model, model.givens().clone()))?;
    let player = serde_json::from_str(player.get()).expect("the player's data is an object");
    let kinds = model.kinds().into_iter().map(Kind::from).collect();
    Ok(json::bytes(&Drawn { player, kinds, is_template: model.is_template() }))
}

#[derive(Serialize)]
struct Counted {
    text: String,
    /// Its digits, which a browser's numbers would round.
    count: String,
    exact: bool,
}

/// With a `limit`, the count stops there.
pub fn count(request: &Request) -> Result<Vec<u8>, Failure> {
    /// The editor counts after each pause in the typing.
    const TIME: Duration = Duration::from_secs(1);
    let model = request.model()?;
    let limit = request.fields["limit"].as_u64().filter(|&limit| limit > 0).unwrap_or(u64::MAX);
    let search = request.search(TIME).count_only().limit(limit).memory(MOST_MEMORY as usize / 4);
    let outcome = Solver::new(&model)?.solve(model.givens(), &search);
    let exact = outcome.is_exact();
    let text =
        if outcome.count == 0 && !exact { "not known yet".to_owned() } else { report::solutions(&outcome) };
    Ok(json::bytes(&Counted { text, count: outcome.count.to_string(), exact }))
}

/// Cells and symbols go by their places from 0.
#[derive(Serialize)]
struct Checked {
    /// All of it in sentences.
    findings: Vec<String>,
    /// Those sentences that are about the model.
    model: Vec<String>,
    verdict: Verdict,
    complete: bool,
    level: Option<Level>,
    /// For each cell, the symbols that some solution has there, if that is settled.
    candidates: Vec<Option<Vec<usize>>>,
    /// Each is a cell and a symbol.
    suggest: Vec<[usize; 2]>,
    redundant: Vec<usize>,
    conflict: Vec<usize>,
    clashing: Vec<Clashing>,
}

/// A rule or a group of the conflict.
#[derive(Serialize)]
struct Clashing {
    text: String,
    cells: Vec<usize>,
    /// Its entry of `rules`, if the text has that and not a model that it extends.
    entry: Option<usize>,
    /// How many rules that entry makes.
    places: usize,
}

pub fn check(request: &Request) -> Result<Vec<u8>, Failure> {
    let model = request.model()?;
    let (solver, puzzle) = (Solver::new(&model)?, model.givens());
    let found = solver.diagnose(puzzle, &request.search(SHORT_TIME));
    let warnings = || model.warnings().iter().map(InputError::summary);
    Ok(json::bytes(&Checked {
        findings: warnings().chain(check::findings(&model, puzzle, &found, true)).collect(),
        model: warnings().chain(check::of_model(&model, &found)).collect(),
        verdict: found.verdict,
        complete: found.complete,
        level: found.grade.map(|grade| grade.level),
        candidates: found.solution.as_ref().map(|solution| candidates(&found, solution)).unwrap_or_default(),
        suggest: found.suggest.iter().map(|given| [given.cell, given.symbol]).collect(),
        clashing: clashing(&model, &found, request.text()),
        redundant: found.redundant,
        conflict: found.conflict,
    }))
}

fn candidates(found: &Diagnosis, solution: &Board) -> Vec<Option<Vec<usize>>> {
    let mut candidates: Vec<_> = solution.symbols().map(|symbol| Some(Vec::from_iter(symbol))).collect();
    for same in found.ambiguous_cells() {
        candidates[same[0].cell] = Some(same.iter().map(|candidate| candidate.symbol).collect());
    }
    for &cell in &found.unsettled {
        candidates[cell] = None;
    }
    candidates
}

fn clashing(model: &Model, found: &Diagnosis, source: Option<ModelText>) -> Vec<Clashing> {
    let rules = model.placed_rules().enumerate().filter(|(place, _)| found.conflict_places.contains(place));
    let groups = model.groups().enumerate().filter(|(place, _)| found.conflict_groups.contains(place));
    let rules = rules.map(|(_, rule)| (rule.cells, Some(rule.entry)));
    let mut suspects = rules.chain(groups.map(|(_, group)| (group.cells, None)));
    let entries: Vec<usize> = model.placed_rules().map(|rule| rule.entry).collect();
    let is_own = |&entry: &usize| source.clone().is_none_or(|mut source| source.remove_rule(entry).is_ok());
    let described = |text: &String| {
        let (cells, entry) = suspects.next().unwrap_or_default();
        let places = entries.iter().filter(|&&other| Some(other) == entry).count();
        Clashing { text: text.clone(), cells, entry: entry.filter(is_own), places }
    };
    found.conflict_rules.iter().map(described).collect()
}
