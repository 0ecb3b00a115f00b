//! Published puzzles in ISS's text, beside the peers: one core, counting to 2, in the library, with reading and compiling.

mod support;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use support::{Peer, Spread, data, geometric_mean, peak_megabytes, peers, table, time_once, wanted, xsolve};
use xsolve::{End, Model, Search, Solver};

/// A puzzle's time in a round is the best of so many runs in a row, which lets a peer's just-in-time compiler warm up.
const RUNS: usize = 6;
/// The solvers take turns over the whole set so many times.
const ROUNDS: usize = 3;
/// A puzzle that is not settled in so many seconds is charged as many.
const ALLOWED: f64 = 10.0;

struct Puzzle {
    name: String,
    path: PathBuf,
    /// Up to 2.
    count: String,
}

/// One solver's seconds, by round and then by puzzle.
#[derive(Clone, Default)]
struct Times(Vec<Vec<f64>>);

impl Times {
    fn of(&self, puzzle: usize) -> Spread {
        Spread::of(self.0.iter().map(|round| round[puzzle]))
    }

    fn settles(&self, puzzle: usize) -> bool {
        self.of(puzzle).median < ALLOWED
    }

    /// The geometric mean of some puzzles in each round.
    fn means(&self, puzzles: &[usize]) -> Vec<f64> {
        let mean = |round: &Vec<f64>| geometric_mean(&Vec::from_iter(puzzles.iter().map(|&one| round[one])));
        self.0.iter().map(mean).collect()
    }
}

/// `None` if it is not settled in time.
fn run_once(puzzle: &Puzzle, text: &str) -> Option<f64> {
    let search = Search::new().limit(2).threads(1).timeout(Duration::from_secs_f64(ALLOWED));
    let started = Instant::now();
    let model = Model::from_text(&puzzle.name, text).unwrap();
    let outcome = Solver::new(&model).unwrap().solve(model.givens(), &search);
    let seconds = started.elapsed().as_secs_f64();
    if !matches!(outcome.end, End::Finished | End::Limit) {
        return None;
    }
    assert!(outcome.count.to_string() == puzzle.count, "xsolve is wrong on {}", puzzle.name);
    Some(seconds)
}

fn our_round(puzzles: &[Puzzle]) -> Vec<f64> {
    let best = |puzzle: &Puzzle| {
        let text = std::fs::read_to_string(&puzzle.path).unwrap();
        (0..RUNS).map_while(|_| run_once(puzzle, &text)).fold(ALLOWED, f64::min)
    };
    puzzles.iter().map(best).collect()
}

/// The peer gets all the files in one process. It prints a count and its best seconds for each, or `-`.
fn peer_round(peer: &Peer, puzzles: &[Puzzle]) -> Vec<f64> {
    let (_, out) = time_once(peer.command().args(puzzles.iter().map(|puzzle| &puzzle.path)));
    assert_eq!(out.lines().count(), puzzles.len(), "{} has left out some puzzles", peer.name);
    let seconds = |(line, puzzle): (&str, &Puzzle)| {
        let Some((count, seconds)) = line.split_once(' ') else { return ALLOWED };
        assert!(count == puzzle.count, "{} is wrong on {}", peer.name, puzzle.name);
        seconds.parse().unwrap()
    };
    out.lines().zip(puzzles).map(seconds).collect()
}

/// Compares on the puzzles that the peer settles.
fn compare(puzzles: &[Puzzle], ours: &Times, peer: &str, theirs: &Times) {
    let settled: Vec<usize> = (0..puzzles.len()).filter(|&puzzle| theirs.settles(puzzle)).collect();
    let both = settled.iter().filter(|&&puzzle| ours.settles(puzzle)).count();
    println!("{peer} settles {}, and xsolve {both} of those", settled.len());
    let (our_means, their_means) = (ours.means(&settled), theirs.means(&settled));
    for (name, means) in [("xsolve", &our_means), (peer, &their_means)] {
        println!("  geometric mean of {name}: {:.2} ms", Spread::of(means.iter().map(|mean| mean * 1e3)));
    }
    println!(
        "  lead: {:.2}",
        Spread::of(their_means.iter().zip(&our_means).map(|(theirs, ours)| theirs / ours))
    );

    let lead = |puzzle: usize| theirs.of(puzzle).median / ours.of(puzzle).median;
    let mut losses: Vec<usize> = settled.into_iter().filter(|&puzzle| lead(puzzle) < 1.0).collect();
    losses.sort_by(|&one, &other| lead(one).total_cmp(&lead(other)));
    println!("  {} losses", losses.len());
    for puzzle in losses {
        println!("    {:<52}{:.2}", puzzles[puzzle].name, lead(puzzle));
    }
}

fn megabytes(model: &Path) -> f64 {
    peak_megabytes(xsolve(&format!("count --limit 2 --threads 1 --timeout {ALLOWED} --model")).arg(model))
}

fn main() {
    let Some(expected) = data("iss/expected.tsv") else { return println!("iss: no outside data") };
    let puzzle = |row: Vec<String>| Puzzle {
        name: row[0].clone(),
        path: expected.with_file_name(&row[0]),
        count: row[1].trim_end_matches('+').to_owned(),
    };
    let puzzles: Vec<Puzzle> =
        table(&expected).into_iter().filter(|row| wanted(&row[0])).map(puzzle).collect();
    if puzzles.is_empty() {
        return;
    }
    let peers = peers("iss");
    let (mut ours, mut theirs) = (Times::default(), vec![Times::default(); peers.len()]);
    for _ in 0..ROUNDS {
        ours.0.push(our_round(&puzzles));
        for (peer, times) in peers.iter().zip(&mut theirs) {
            times.0.push(peer_round(peer, &puzzles));
        }
    }
    for (number, puzzle) in puzzles.iter().enumerate() {
        print!("{:<52}{:.2} ms", puzzle.name, ours.of(number).times(1e3));
        for (peer, times) in peers.iter().zip(&theirs) {
            print!("   {} {:.2} ms", peer.name, times.of(number).times(1e3));
        }
        println!();
    }
    let settled = (0..puzzles.len()).filter(|&puzzle| ours.settles(puzzle)).count();
    let memory = puzzles.iter().map(|puzzle| megabytes(&puzzle.path)).fold(0.0, f64::max);
    println!("xsolve settles {settled} of {}, in at most {memory:.0} MB", puzzles.len());
    for (peer, times) in peers.iter().zip(&theirs) {
        compare(&puzzles, &ours, &peer.name, times);
    }
}
