//! Works out the hints that a playable page carries.

use std::time::Duration;

use xsolve::{Board, Search, Solver, Step, Verdict};

use crate::cli::process::progress;
use crate::cli::process::time_limit::Deadline;

/// A sudoku's steps take about 10 kB, and a browser reads the whole file before it shows any of it.
const MOST_PUZZLES: u64 = 1000;

/// A puzzle gets at most this long. The steps that were found by then still hold.
const TIME: Duration = Duration::from_secs(2);

pub struct Tutor {
    is_wanted: bool,
    puzzles: u64,
}

impl Tutor {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, puzzles: 0 }
    }

    /// Whether the next puzzle is to have hints.
    pub fn takes_next(&mut self) -> bool {
        self.puzzles += 1;
        if self.is_wanted && self.puzzles == MOST_PUZZLES + 1 {
            progress::say(format_args!("note: only the first {MOST_PUZZLES} puzzles of a page get hints"));
        }
        self.is_wanted && self.puzzles <= MOST_PUZZLES
    }
}

/// A puzzle with no solution has none, since they would only lead into a contradiction.
pub fn hints(solver: &Solver, puzzle: &Board, search: &Search, deadline: Deadline) -> Vec<Step> {
    let explanation =
        solver.explain(puzzle, &search.clone().timeout(deadline.left().unwrap_or(TIME).min(TIME)));
    if explanation.verdict == Verdict::None { Vec::new() } else { explanation.steps }
}
