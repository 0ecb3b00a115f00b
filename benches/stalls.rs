//! Models on which a search is apt to stall: one core, whole process.

mod support;

use std::path::Path;

use support::{Spread, data, time_once, wanted, xsolve};
use xsolve::{Engine, Model, Search, Solver};

const ROUNDS: usize = 5;

/// Each model, how many solutions are asked for, and how many there are up to that.
const SEARCHES: [(&str, usize, usize); 7] = [
    ("queens-30", 1, 1),
    ("knights-tour", 1, 1),
    ("magic-6", 1, 1),
    ("kakuro-20", 2, 2),
    ("long-remainder", 2, 2),
    ("cryptarithm", 1000, 86),
    ("weighted-sum", 2, 1),
];

/// The models whose puzzles are slow to verify, and how many seeds each gets.
const VERIFIED: [&str; 4] = ["entropy", "binary-14", "stars-14", "sparse-killer"];
const SEEDS: usize = 10;

fn search(path: &Path, limit: usize, expected: usize) -> Spread {
    let model = Model::from_path(path).unwrap();
    let mut command = xsolve(&format!("solve --all --limit {limit} --threads 1 --format line --model"));
    command.arg(path);
    Spread::of((0..ROUNDS).map(|_| {
        let (seconds, out) = time_once(&mut command);
        let mut solutions: Vec<&str> = out.lines().collect();
        solutions.sort_unstable();
        solutions.dedup();
        assert_eq!(solutions.len(), expected, "{}", path.display());
        assert!(solutions.iter().all(|line| model.is_solution(&model.parse_board(line).unwrap())));
        seconds
    }))
}

fn generate(path: &Path) -> Spread {
    let model = Model::from_path(path).unwrap();
    let solver = Solver::new(&model).unwrap();
    Spread::of((0..SEEDS).map(|seed| {
        let mut command = xsolve(&format!("generate --seed {seed} --threads 1 --format json --model"));
        let (seconds, out) = time_once(command.arg(path));
        let made: serde_json::Value = serde_json::from_str(&out).unwrap();
        assert_eq!(made["verified_by"], Engine::Dlx.to_string(), "{} with seed {seed}", path.display());
        let puzzle = model.parse_board(made["puzzle"].as_str().unwrap()).unwrap();
        assert_eq!(solver.solve(&puzzle, &Search::new().limit(2)).count, 1);
        seconds
    }))
}

fn main() {
    let Some(folder) = data("stalls") else { return println!("stalls: no outside data") };
    let path = |name: &str| folder.join(name).with_extension("yaml");
    for (name, limit, expected) in SEARCHES.into_iter().filter(|search| wanted(search.0)) {
        println!("{name:<16}{expected:>3} solved    {:.3} s", search(&path(name), limit, expected));
    }
    for name in VERIFIED.into_iter().filter(|name| wanted(name)) {
        println!("{name:<16}  1 generated {:.3} s", generate(&path(name)));
    }
}
