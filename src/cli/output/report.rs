//! Writes the results of `solve` and `count`, and keeps the run's totals and exit status.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use xsolve::{Board, End, Estimate, ExactCover, InputError, Model, Named, Outcome, Shard, ShardCount};

use super::json::{self, Estimated, Refused, Total};
use super::writer::Output;
use crate::cli::args::{Format, with_flags};
use crate::cli::input::sources::Puzzle;
use crate::cli::process::exit::Status;
use crate::cli::process::{interrupt, progress};

/// A count in the contract's notation: `48`, or `2+` for "at least".
struct Marked<'a, S>(&'a Outcome<S>);

impl<S> Display for Marked<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0.count, if self.0.is_exact() { "" } else { "+" })
    }
}

/// `48 solutions`.
pub fn solutions<S>(outcome: &Outcome<S>) -> String {
    format!("{} solution{}", Marked(outcome), if outcome.is_unique() { "" } else { "s" })
}

/// Says something of a puzzle on standard error, with its place.
pub fn note(puzzle: Option<&Puzzle>, text: fmt::Arguments) {
    match puzzle.and_then(|puzzle| puzzle.place) {
        Some((file, line)) => progress::say(format_args!("note: {file}:{line}: {text}")),
        None => progress::say(format_args!("note: {text}")),
    }
}

pub enum Solution<'a> {
    Board(&'a Model, &'a Board),
    Options(&'a ExactCover, &'a [usize]),
}

impl Solution<'_> {
    fn line(&self) -> String {
        match self {
            Self::Board(model, board) => model.line(board),
            Self::Options(_, options) => {
                options.iter().map(|option| (option + 1).to_string()).collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn picture(&self) -> String {
        match self {
            Self::Board(model, board) => model.picture(board),
            Self::Options(problem, options) => options
                .iter()
                .map(|&option| format!("{:>6}: {}\n", option + 1, problem.option_text(option)))
                .collect(),
        }
    }
}

/// What is shown of each puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    /// A count, or anything else that takes one line.
    Count,
    /// A solution, or anything else that takes several lines as `text` and one as `line`.
    OneSolution,
    /// A list, with a line per entry.
    AllSolutions,
    /// Nothing: the output is a picture, written at the end.
    Picture,
}

pub struct Report {
    pub out: Output,
    pub status: Status,
    pub puzzles: u64,
    pub nodes: u64,
    /// The count of the first puzzle that Ctrl-C stopped.
    pub interrupted_at: Option<String>,

    pub format: Format,
    show: Show,
    /// Solutions shown of the current puzzle.
    shown: u64,
}

impl Report {
    pub fn new(out: Output, format: Format, show: Show) -> Self {
        Self { out, status: Status::Done, puzzles: 0, nodes: 0, interrupted_at: None, format, show, shown: 0 }
    }

    /// Starts a puzzle's result, apart from the one before if results take several lines.
    pub fn separate(&mut self) {
        let several_lines = matches!(
            (self.format, self.show),
            (Format::Text, Show::OneSolution) | (Format::Text | Format::Line, Show::AllSolutions)
        );
        if several_lines && self.puzzles > 0 {
            self.out.buffer.push(b'\n');
        }
        self.puzzles += 1;
    }

    pub fn unreadable(&mut self, error: &InputError) {
        let error = with_flags(error.clone());
        progress::say(format_args!("error: {error}"));
        self.status = self.status.max(Status::BadInput);
        self.separate();
        match self.format {
            _ if self.show == Show::Picture => {}
            Format::Json => self.out.put_json(&Refused { error: &error.summary() }),
            Format::Text | Format::Line => self.out.put("error\n"),
        }
    }

    /// The result of a search of a model's puzzle.
    pub fn solved(&mut self, model: &Model, outcome: &Outcome) {
        self.begin();
        match (self.format, self.show) {
            (Format::Json, Show::Count) => self.out.put_json(outcome),
            (Format::Json, _) => self.out.put_json(&Named::new(model, outcome)),
            _ => {
                if let Some(board) = &outcome.solution {
                    self.solution(Solution::Board(model, board));
                }
                self.end(outcome);
            }
        }
    }

    /// The result of a search that only counted.
    pub fn counted<S>(&mut self, outcome: &Outcome<S>) {
        self.begin();
        match self.format {
            Format::Json => self.out.put_json(outcome),
            Format::Text | Format::Line => self.count_line(outcome),
        }
    }

    /// The count of one shard, which has no fingerprint if the time ran out before that.
    pub fn shard<S>(&mut self, shard: Shard, fingerprint: Option<String>, outcome: &Outcome<S>) {
        self.begin();
        match self.format {
            Format::Json => self.out.put_json(&ShardCount::new(shard, fingerprint, outcome)),
            Format::Text | Format::Line => self.count_line(outcome),
        }
    }

    /// Writes the solutions while `search` finds them.
    pub fn list<S>(
        &mut self,
        search: impl FnOnce(&mut dyn FnMut(Solution) -> ControlFlow<()>) -> Outcome<S>,
    ) -> Outcome<S> {
        self.begin();
        if self.format == Format::Json {
            return json::put_listing(&mut self.out, |visit| search(&mut |solution| visit(&solution.line())));
        }
        let outcome = search(&mut |solution| {
            self.solution(solution);
            self.out.flush_if_full()
        });
        self.end(&outcome);
        outcome
    }

    /// The result of a puzzle whose search never began.
    pub fn unsearched(&mut self, shard: Option<Shard>) {
        self.begin();
        match (self.format, self.show, shard) {
            (Format::Json, _, Some(shard)) => self.out.put_json(&ShardCount::unsearched(shard)),
            (Format::Json, Show::Count, _) => self.out.put_json(&Total::default()),
            (Format::Json, ..) => self.out.put_json(&Total { solutions: Some([]), ..Total::default() }),
            (_, Show::Count, _) => self.out.put("0+\n"),
            (Format::Line, Show::OneSolution, _) => self.out.put("-\t0+\n"),
            (Format::Line, ..) => {}
            (Format::Text, ..) => self.out.put("0+ solutions\n"),
        }
    }

    pub fn estimate(&mut self, puzzle: Option<&Puzzle>, found: &Estimate) {
        self.separate();
        let Estimate { estimate, low, high, samples, .. } = found;
        let is_unsampled = *samples == 0 && high.is_none();
        if is_unsampled {
            note(puzzle, format_args!("no estimate: {} before the first sample", interrupt::cause()));
            self.status = Status::GaveUp;
        }
        let text = match (self.format, high) {
            (Format::Json, _) => return self.out.put_json(&Estimated::new(found)),
            (Format::Line, Some(high)) => format!("{estimate}\t{low}\t{high}\n"),
            (Format::Line, None) => format!("{estimate}\t{low}\tinf\n"),
            (Format::Text, Some(high)) => format!("about {estimate}, between {low} and {high}\n"),
            (Format::Text, None) if is_unsampled => format!("at least {low}: there is no estimate\n"),
            (Format::Text, None) => format!(
                "perhaps {estimate}, and at least {low}: too few samples reached a solution for an interval\n"
            ),
        };
        self.out.put(text);
    }

    /// The estimate of a puzzle whose search never began.
    pub fn no_estimate(&mut self) {
        self.separate();
        match self.format {
            Format::Json => self.out.put_json(&Estimated::unsampled()),
            Format::Line => self.out.put("0\t0\tinf\n"),
            Format::Text => self.out.put("at least 0: there is no estimate\n"),
        }
    }

    fn begin(&mut self) {
        self.separate();
        self.shown = 0;
    }

    /// A solution as `text` or `line`.
    fn solution(&mut self, solution: Solution) {
        let gap = if self.shown == 0 { "" } else { "\n" };
        self.shown += 1;
        match (self.format, &solution) {
            (Format::Text, _) => return self.out.put(format_args!("{gap}{}", solution.picture())),
            (_, Solution::Board(model, board)) => model.write_line(board, &mut self.out.buffer),
            (_, Solution::Options(..)) => self.out.put(solution.line()),
        }
        if self.show == Show::AllSolutions {
            self.out.buffer.push(b'\n');
        }
    }

    /// What follows the solutions in `text` or `line`.
    fn end<S>(&mut self, outcome: &Outcome<S>) {
        match (self.format, self.show) {
            (_, Show::Count) => self.count_line(outcome),
            (Format::Text, _) => {
                let gap = if self.shown > 1 { "\n" } else { "" };
                self.out.put(format_args!("{gap}{}\n", solutions(outcome)));
            }
            (_, Show::OneSolution) => {
                self.out.buffer.extend_from_slice(if self.shown == 0 { b"-\t" } else { b"\t" });
                self.count_line(outcome);
            }
            _ => {}
        }
    }

    fn count_line<S>(&mut self, outcome: &Outcome<S>) {
        // In bulk nearly every count is one digit, and the formatter would cost as much as the search.
        match outcome.count.to_u64() {
            Some(digit @ ..10) if outcome.is_exact() => {
                self.out.buffer.extend_from_slice(&[b'0' + digit as u8, b'\n'])
            }
            Some(digit @ ..10) => self.out.buffer.extend_from_slice(&[b'0' + digit as u8, b'+', b'\n']),
            _ => self.out.put(format_args!("{}\n", Marked(outcome))),
        }
    }

    /// Adds a search whose result was written to the run's totals, and judges it.
    pub fn record<S>(&mut self, puzzle: Option<(&Model, &Puzzle)>, outcome: &Outcome<S>) {
        self.nodes += outcome.nodes;
        self.judge(puzzle, outcome);
    }

    /// Raises the exit status, and says on standard error what the count alone does not.
    pub fn judge<S>(&mut self, puzzle: Option<(&Model, &Puzzle)>, outcome: &Outcome<S>) {
        let note = |text: fmt::Arguments| note(puzzle.map(|(_, puzzle)| puzzle), text);
        match outcome.end {
            End::Finished if outcome.count == 0 => {
                if let Some(clash) = puzzle.and_then(|(model, puzzle)| model.clash(&puzzle.board)) {
                    note(format_args!("no solution: {clash}"));
                }
                if matches!(self.show, Show::OneSolution | Show::AllSolutions) {
                    self.status = self.status.max(Status::NoSolution);
                }
            }
            End::Finished | End::Limit => {}
            End::Cancelled => _ = self.interrupted_at.get_or_insert_with(|| Marked(outcome).to_string()),
            _ => {
                note(format_args!("timed out at {} solutions", Marked(outcome)));
                self.status = Status::GaveUp;
            }
        }
    }
}
