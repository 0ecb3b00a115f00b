//! `dfs` against `dlx` against `auto`, in the library, on one core, counting to 2.

mod support;

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use support::{data, generated, read_boards, solver, wanted};
use xsolve::{Board, End, Engine, Generate, Masking, Search, Solver};

/// An engine gets this long per set; its figures are then for the puzzles it reached.
const ALLOWANCE: Duration = Duration::from_secs(6);

fn main() {
    println!(
        "| Set | Puzzles | `dfs` µs | nodes | `dlx` µs | nodes | `auto` µs | nodes | `dfs`/`dlx` | `dlx`/`auto` |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let some = |count| Generate::new(0).count(count);
    let sudoku = solver("sudoku");
    for name in ["hexagram", "sudoku-x", "jigsaw"].into_iter().filter(|name| wanted(name)) {
        let solver = solver(name);
        compare(name, &solver, &generated(&solver, &some(5000)), 1);
    }
    if wanted("easy") {
        compare("easy 9x9", &sudoku, &generated(&sudoku, &some(5000).masking(Masking::Clues(36))), 1);
    }
    if wanted("hard") {
        let mut puzzles = generated(&sudoku, &some(50_000));
        let dlx = Search::new().engine(Engine::Dlx);
        puzzles.sort_by_cached_key(|puzzle| std::cmp::Reverse(sudoku.solve(puzzle, &dlx).nodes));
        compare("hard 9x9", &sudoku, &puzzles[..500], 1);
    }
    for (set, count) in [("17clue", 1), ("top1465", 1), ("hardest_11plus", 1), ("serg_multi", 2)] {
        if let Some(path) = data(&format!("sudoku9/{set}.txt")).filter(|_| wanted(set)) {
            compare(set, &sudoku, &read_boards(sudoku.model(), &path), count);
        }
    }
}

fn compare(set: &str, solver: &Solver, puzzles: &[Board], count: u64) {
    let [dfs, dlx, auto] =
        [Engine::Dfs, Engine::Dlx, Engine::Auto].map(|engine| measure(solver, puzzles, engine, count));
    print!("| {set} | {} |", puzzles.len());
    for (micros, nodes, whole) in [dfs, dlx, auto] {
        print!(" {micros:.2}{} | {nodes:.1} |", if whole { "" } else { "*" });
    }
    println!(" {:.1} | {:.1} |", dfs.0 / dlx.0, dlx.0 / auto.0);
}

/// Microseconds and nodes per puzzle, and whether the whole set was done.
fn measure(solver: &Solver, puzzles: &[Board], engine: Engine, count: u64) -> (f64, f64, bool) {
    let search = Search::new().engine(engine).limit(2).threads(1).timeout(ALLOWANCE).count_only();
    let (started, mut seconds) = (Instant::now(), 0.0);
    let (mut tried, mut finished, mut nodes) = (0, 0, 0);
    solver.solve_stream(puzzles.iter().map(Ok::<_, Infallible>), &search, |results| {
        for Ok((_, outcome)) in results {
            (tried, nodes) = (tried + 1, nodes + outcome.nodes);
            if outcome.end != End::TimedOut {
                assert_eq!(outcome.count, count, "{engine} is wrong");
                finished += 1;
            }
        }
        seconds = started.elapsed().as_secs_f64();
        if started.elapsed() < ALLOWANCE { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (seconds * 1e6 / f64::from(tried), nodes as f64 / f64::from(tried), finished == puzzles.len())
}
