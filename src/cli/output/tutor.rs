//! Decides which puzzles of a playable page carry hints.

use crate::cli::process::progress;

/// A sudoku's steps take about 10 kB, and a browser reads the whole file before it shows any of it.
const MOST_PUZZLES: u64 = 1000;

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
