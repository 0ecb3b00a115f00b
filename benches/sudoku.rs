//! The 9x9 and the large boards beside their peers, and the generator: one core, counting to 2.

mod support;

use std::collections::HashSet;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use support::{data, peak_megabytes, peers, race, scratch_file, solver, time, wanted, xsolve};
use xsolve::Search;

fn main() {
    for set in ["17clue", "top1465", "hardest_11plus", "hardest_1106", "serg_multi"] {
        if let Some(path) = data(&format!("sudoku9/{set}.txt")).filter(|_| wanted(&format!("9x9 {set}"))) {
            classic(set, &std::fs::read_to_string(path).unwrap());
        }
    }
    for set in [
        "gecode_16",
        "lloyd45_16",
        "forum_16",
        "top44_16",
        "forum_25",
        "lloyd45_25",
        "gecode_25",
        "forum_36",
        "forum_49",
    ] {
        if let Some(path) = data(&format!("large/{set}.txt")).filter(|_| wanted(&format!("large {set}"))) {
            large(set, &path);
        }
    }
    if let Some(path) = data("sudoku9/17clue.txt").filter(|_| wanted("canon")) {
        canon(&std::fs::read_to_string(path).unwrap());
    }
    if wanted("generate") {
        generate();
    }
}

/// The same puzzle with its digits, lines, bands and axes in a random order.
fn disguise(puzzle: &str, rng: &mut ChaCha8Rng) -> String {
    let mut shuffled = |count: usize| {
        let mut all: Vec<usize> = (0..count).collect();
        all.shuffle(rng);
        all
    };
    let digits = shuffled(9);
    let [rows, columns] = [(); 2].map(|()| {
        shuffled(3)
            .into_iter()
            .flat_map(|band| shuffled(3).into_iter().map(move |line| 3 * band + line))
            .collect::<Vec<_>>()
    });
    let (down, across) = if rng.random() { (9, 1) } else { (1, 9) };
    let cell = |cell: usize| match puzzle.as_bytes()[rows[cell / 9] * down + columns[cell % 9] * across] {
        digit @ b'1'..=b'9' => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
        _ => '.',
    };
    (0..81).map(cell).chain(['\n']).collect()
}

fn classic(set: &str, text: &str) {
    const AT_LEAST: usize = 10_000;
    let (mut rng, size) = (ChaCha8Rng::seed_from_u64(0), text.lines().count().max(AT_LEAST));
    let text: String = text.lines().cycle().take(size).map(|puzzle| disguise(puzzle, &mut rng)).collect();
    let file = scratch_file(&text);
    let count = if set == "serg_multi" { 2 } else { 1 };
    let expected = if count == 2 { "2+\n" } else { "1\n" }.repeat(size);
    let seconds = race(
        xsolve("count --limit 2 --threads 1").arg(file.path()),
        &peers("sudoku9"),
        file.path(),
        &expected,
        7,
    );

    let (solver, search) = (solver("sudoku"), Search::new().limit(2).threads(1));
    let puzzles = support::read_boards(solver.model(), file.path());
    let started = Instant::now();
    assert!(puzzles.iter().all(|puzzle| solver.solve(puzzle, &search).count == count));
    let micros = |seconds: f64| seconds * 1e6 / size as f64;
    print!("{set:<15} one at a time {:.2} µs;", micros(started.elapsed().as_secs_f64()));
    let (mut session, started) = (solver.session(), Instant::now());
    assert!(puzzles.iter().all(|puzzle| session.solve(puzzle, &search).count == count));
    print!(" in a session {:.2} µs;", micros(started.elapsed().as_secs_f64()));
    seconds.iter().for_each(|(name, theirs)| {
        print!("  {name} {:.2} µs ({:.1}x)", micros(*theirs), theirs / seconds[0].1)
    });
    println!();
}

/// No two of the puzzles are equivalent, so each must have its own form, in both of its disguises.
fn canon(text: &str) {
    let (mut rng, puzzles) = (ChaCha8Rng::seed_from_u64(0), text.lines().count());
    let copies: String = text.lines().chain(text.lines()).map(|puzzle| disguise(puzzle, &mut rng)).collect();
    let file = scratch_file(&copies);
    let (seconds, out) = time(xsolve("canon --threads 1").arg(file.path()));
    let forms: Vec<&str> = out.lines().collect();
    assert!(forms[..puzzles] == forms[puzzles..]);
    assert_eq!(forms.iter().collect::<HashSet<_>>().len(), puzzles);
    println!("canon 17clue: {puzzles} forms, {:.0} puzzles a second", forms.len() as f64 / seconds);
}

fn large(set: &str, path: &std::path::Path) {
    let side: usize = set[set.len() - 2..].parse().unwrap();
    let model = scratch_file(&format!(
        "{{symbols: {side}, grid: {side}x{side}, groups: [rows, columns, boxes: {0}x{0}]}}",
        side.isqrt()
    ));
    let expected = if set.starts_with("lloyd") { "2+\n" } else { "1\n" }
        .repeat(std::fs::read_to_string(path).unwrap().lines().count());
    let mut command = xsolve("count --limit 2 --threads 1 --model");
    let seconds = race(
        command.arg(model.path()).arg(path),
        &peers("large"),
        path,
        &expected,
        if side == 25 { 1 } else { 3 },
    );
    print!("{set:<15}");
    seconds.iter().for_each(|(name, seconds)| print!("  {name} {seconds:.3} s"));
    println!(
        "{}",
        if side > 25 { format!("  {:.0} MB", peak_megabytes(&mut command)) } else { String::new() }
    );
}

/// Times a generator's run, and checks that each puzzle has one solution.
fn timed_puzzles(command: &mut std::process::Command, count: usize) -> f64 {
    let (seconds, out) = time(command);
    let file = scratch_file(&out);
    let checked = xsolve("count --limit 2").arg(file.path()).output().unwrap();
    assert!(checked.stdout == "1\n".repeat(count).as_bytes());
    seconds
}

fn generate() {
    const COUNT: usize = 3000;
    let ours = ["", "--no-verify"].map(|flag| {
        (format!("xsolve {flag}"), xsolve(&format!("generate --seed 0 --threads 1 --format line {flag} -n")))
    });
    for (name, mut command) in
        ours.into_iter().chain(peers("generate").iter().map(|peer| (peer.name.clone(), peer.command())))
    {
        println!(
            "minimal 9x9, {name}: {:.1} µs",
            timed_puzzles(command.arg(COUNT.to_string()), COUNT) * 1e6 / COUNT as f64
        );
    }
    for model in ["sudoku16", "samurai", "sudoku25"] {
        let once = |seed| {
            let (started, made) = (
                Instant::now(),
                xsolve(&format!("generate -m {model} --seed {seed} --threads 1 --format line"))
                    .output()
                    .unwrap(),
            );
            assert!(made.status.success() && !made.stdout.is_empty());
            started.elapsed().as_secs_f64()
        };
        let seconds: Vec<f64> = (0..20).map(once).collect();
        println!(
            "{model}, seeds 0 to 19: mean {:.2} s, slowest {:.2} s",
            seconds.iter().sum::<f64>() / 20.0,
            seconds.iter().copied().fold(0.0, f64::max)
        );
    }
}
