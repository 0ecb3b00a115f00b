//! Solves, counts and estimates one puzzle.

use std::ops::ControlFlow;

use super::compiled::Compiled;
use super::divide::Divider;
use super::engines::Engines;
use super::estimate::{self, Estimate};
use super::outcome::Outcome;
use super::route::Route;
use super::tuning;
use crate::board::Board;
use crate::encode::RuleEncoding;
use crate::matrix::Walk;
use crate::meter::{Account, Goal, Stop, Visitor, Watch};
use crate::options::{Engine, Search};
use crate::problem::Query;
use crate::schedule::Scheduler;

/// Counts a puzzle's solutions on all the search's threads, and keeps one.
pub fn solve(compiled: &Compiled, puzzle: &Board, search: &Search) -> Outcome {
    let mut engines = Engines::new(compiled);
    Scheduler::of(search).run(|scheduler| solve_in(&mut engines, scheduler, puzzle, search, &mut Vec::new()))
}

/// The same, for a thread that holds one of the scheduler's seats. A solution takes `buffer` for its cells.
pub fn solve_in(
    engines: &mut Engines,
    scheduler: &Scheduler,
    puzzle: &Board,
    search: &Search,
    buffer: &mut Vec<u8>,
) -> Outcome {
    let compiled = engines.compiled;
    let goal = search.goal();
    if search.shard.is_some() {
        return divide(compiled, scheduler, puzzle, search, &goal);
    }
    let helpers = scheduler.may_spread(&goal).then_some(scheduler);
    let mut list =
        |goal| first_solution(buffer, |visit| list(engines, helpers, puzzle, search.engine, goal, visit));
    let is_plain_count = tuning::is_plain_count(search, &goal);
    let Some(many) = tuning::listed_before_dividing(&compiled.problem).filter(|_| is_plain_count) else {
        let (account, solution) = list(goal);
        return Outcome::new(account, solution);
    };
    // Only a puzzle with many solutions has anything to gain from not listing them.
    let (few, _) = list(goal.with_limit(many));
    if few.stop != Some(Stop::Limit) {
        return Outcome::new(few, None);
    }
    let goal = goal.after(few.nodes);
    let all = if compiled.lacks_matrix(&goal.alarm) {
        Outcome::new(list(goal).0, None)
    } else {
        divide(compiled, scheduler, puzzle, search, &goal)
    };
    Outcome { count: all.count.max(few.count.into()), nodes: all.nodes + few.nodes, ..all }
}

/// Shows `visit` each solution, once, until it breaks.
pub fn for_each_solution(
    compiled: &Compiled,
    puzzle: &Board,
    search: &Search,
    mut visit: impl FnMut(&Board) -> ControlFlow<()>,
) -> Outcome {
    let goal = Goal { shown: u64::MAX, ..search.goal() };
    let mut board = Board::empty(puzzle.cells.len());
    let account = list(&mut Engines::new(compiled), None, puzzle, search.engine, goal, &mut |solution| {
        board.cells.copy_from_slice(solution);
        visit(&board)
    });
    Outcome::new(account, None)
}

pub fn estimate(compiled: &Compiled, puzzle: &Board, search: &Search) -> Estimate {
    /// A count that is given exactly may take this many nodes per solution.
    const NODES_PER_SOLUTION: u64 = 10;
    compiled.model.assert_fits(puzzle);
    let try_to_count = |goal: Goal| {
        let route = Route::Backtracking(NODES_PER_SOLUTION * tuning::MANY_SOLUTIONS);
        let goal = goal.with_limit(tuning::MANY_SOLUTIONS);
        Engines::new(compiled)
            .follow(route, Query::of(puzzle), &goal, None, &mut |_| ControlFlow::Continue(()))
    };
    let encode = |watch: &Watch| Ok(compiled.encode(puzzle, RuleEncoding::Fillings, watch)?.matrix);
    estimate::estimate(search, try_to_count, encode)
}

/// Meets the solutions one by one.
fn list(
    engines: &mut Engines,
    helpers: Option<&Scheduler>,
    puzzle: &Board,
    engine: Engine,
    goal: Goal,
    visit: Visitor<u8>,
) -> Account {
    let compiled = engines.compiled;
    compiled.model.assert_fits(puzzle);
    // Propagation finds the givens that break a rule at once.
    let clashes = if engine == Engine::Auto {
        compiled.problem.repeats_a_given(&puzzle.cells)
    } else {
        compiled.model.clash(puzzle).is_some()
    };
    if clashes {
        return Account::default();
    } else if let Some(stop) = goal.alarm.ring() {
        return stop.into();
    }
    match engine {
        Engine::Auto => engines.follow(Route::Whole(u64::MAX), Query::of(puzzle), &goal, helpers, visit),
        _ => engines.run(engine, Query::of(puzzle), goal, visit),
    }
}

/// The account of a search whose goal shows at most one solution per kernel, and the last of those.
fn first_solution(
    buffer: &mut Vec<u8>,
    search: impl FnOnce(Visitor<u8>) -> Account,
) -> (Account, Option<Board>) {
    let mut is_found = false;
    let account = search(&mut |solution| {
        solution.clone_into(buffer);
        is_found = true;
        ControlFlow::Continue(())
    });
    (account, is_found.then(|| Board::new(std::mem::take(buffer))))
}

/// Searches the puzzle in parts, which are cut on its matrix and are each a puzzle with more givens.
fn divide(
    compiled: &Compiled,
    scheduler: &Scheduler,
    puzzle: &Board,
    search: &Search,
    goal: &Goal,
) -> Outcome {
    let encoding = match compiled.encode(puzzle, RuleEncoding::Transitions, &Watch::new(goal.alarm.clone())) {
        Ok(encoding) => encoding,
        Err(stop) => return Outcome::new(stop.into(), None),
    };
    let leaf = |walk: &Walk, goal: Goal| {
        let mut part = Board { cells: encoding.decode(&walk.taken), marks: puzzle.marks.clone() };
        for (cell, symbol) in puzzle.filled() {
            part.cells[cell.index()] = symbol;
        }
        let mut engines = Engines::new(compiled);
        first_solution(&mut Vec::new(), |visit| list(&mut engines, None, &part, search.engine, goal, visit))
    };
    let divider = Divider { search, scheduler, cpu: compiled.cpu, leaf: &leaf, warms_up: false };
    divider.run(&encoding.matrix, encoding.board_items, goal)
}
