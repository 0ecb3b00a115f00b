//! Writes the results of `solve` and `count`, and keeps the run's totals and exit status.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use serde_json::{Value, json};
use xsolve::{Board, Candidate, End, Estimate, ExactCover, InputError, Model, Outcome, Shard};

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

/// Each as `[cell, symbol]`.
pub fn pairs(model: &Model, candidates: &[Candidate]) -> Value {
    candidates.iter().map(|at| json!([model.cell_name(at.cell), model.symbols()[at.symbol]])).collect()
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
            Format::Json => self.out.put(format_args!("{{\"error\":{}}}\n", Value::from(error.summary()))),
            Format::Text | Format::Line => self.out.put("error\n"),
        }
    }

    pub fn begin(&mut self) {
        self.separate();
        self.shown = 0;
        if self.format == Format::Json {
            self.out.put(if self.show == Show::Count { "{" } else { "{\"solutions\":[" });
        }
    }

    pub fn solution(&mut self, solution: Solution) -> ControlFlow<()> {
        let first = self.shown == 0;
        self.shown += 1;
        match self.format {
            Format::Text => {
                self.out.put(format_args!("{}{}", if first { "" } else { "\n" }, solution.picture()))
            }
            Format::Json => {
                self.out.put(format_args!("{}{}", if first { "" } else { "," }, Value::from(solution.line())))
            }
            Format::Line => {
                match solution {
                    Solution::Board(model, board) => model.write_line(board, &mut self.out.buffer),
                    Solution::Options(..) => self.out.put(solution.line()),
                }
                if self.show == Show::AllSolutions {
                    self.out.buffer.push(b'\n');
                }
            }
        }
        if self.show == Show::AllSolutions { self.out.flush_if_full() } else { ControlFlow::Continue(()) }
    }

    /// Marks the result that has begun as one shard's. It has no fingerprint if the time ran out before that.
    pub fn shard(&mut self, shard: Shard, fingerprint: Option<String>) {
        if self.format == Format::Json {
            let fingerprint = Value::from(fingerprint);
            self.out.put(format_args!("\"shard\":\"{shard}\",\"fingerprint\":{fingerprint},"));
        }
    }

    pub fn estimate(
        &mut self,
        puzzle: Option<&Puzzle>,
        Estimate { estimate, low, high, samples, .. }: &Estimate,
    ) {
        self.separate();
        let is_unsampled = *samples == 0 && high.is_none();
        if is_unsampled {
            note(puzzle, format_args!("no estimate: {} before the first sample", interrupt::cause()));
            self.status = Status::GaveUp;
        }
        let high_or = |unknown: &str| high.map_or_else(|| unknown.to_owned(), |high| high.to_string());
        self.out.put(match self.format {
            Format::Json => format!(
                "{{\"estimate\":{estimate},\"low\":{low},\"high\":{},\"samples\":{samples}}}\n",
                high_or("null")
            ),
            Format::Line => format!("{estimate}\t{low}\t{}\n", high_or("inf")),
            Format::Text if is_unsampled => format!("at least {low}: there is no estimate\n"),
            Format::Text if high.is_some() => {
                format!("about {estimate}, between {low} and {}\n", high_or(""))
            }
            Format::Text => format!(
                "perhaps {estimate}, and at least {low}: too few samples reached a solution for an interval\n"
            ),
        });
    }

    /// Ends the result of a puzzle whose search never began.
    pub fn end_unsearched(&mut self) {
        self.out.put(match (self.format, self.show) {
            (Format::Json, Show::Count) => "\"count\":\"0\",\"exact\":false}\n",
            (Format::Json, _) => "],\"count\":\"0\",\"exact\":false}\n",
            (_, Show::Count) => "0+\n",
            (Format::Line, Show::OneSolution) => "-\t0+\n",
            (Format::Line, _) => "",
            (Format::Text, _) => "0+ solutions\n",
        });
    }

    /// The estimate of a puzzle whose search never began.
    pub fn no_estimate(&mut self) {
        self.separate();
        self.out.put(match self.format {
            Format::Json => "{\"estimate\":0,\"low\":0,\"high\":null,\"samples\":0}\n",
            Format::Line => "0\t0\tinf\n",
            Format::Text => "at least 0: there is no estimate\n",
        });
    }

    pub fn end<S>(&mut self, puzzle: Option<(&Model, &Puzzle)>, outcome: &Outcome<S>) {
        match (self.format, self.show) {
            (Format::Json, show) => {
                let close = if show == Show::Count { "" } else { "]," };
                self.out.put(format_args!(
                    "{close}\"count\":\"{}\",\"exact\":{}}}\n",
                    outcome.count,
                    outcome.is_exact()
                ));
            }
            (_, Show::Count) => self.count_line(outcome),
            (Format::Line, Show::OneSolution) => {
                self.out.buffer.extend_from_slice(if self.shown == 0 { b"-\t" } else { b"\t" });
                self.count_line(outcome);
            }
            (Format::Line, _) => {}
            (Format::Text, _) => {
                let gap = if self.shown > 1 { "\n" } else { "" };
                self.out.put(format_args!("{gap}{}\n", solutions(outcome)));
            }
        }
        self.nodes += outcome.nodes;
        self.judge(puzzle, outcome);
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
