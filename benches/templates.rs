//! New puzzles from templates, verified, on one core: beside Simon Tatham's generators, and seed by seed.

mod support;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Instant;

use support::{Spread, scratch_file, time_once, wanted, xsolve};
use xsolve::{Generate, Level, Model, Search, Solver};

/// A template at some size, and the program and settings of `sgt-puzzles` that make the like.
const RACES: [(&str, usize, &str, &str); 5] = [
    ("killer", 9, "sgt-solo", "3x3kdi"),
    ("jigsaw", 9, "sgt-solo", "9jdb"),
    ("kenken", 9, "sgt-keen", "9dh"),
    ("skyscrapers", 6, "sgt-towers", "6dh"),
    ("futoshiki", 7, "sgt-unequal", "7dk"),
];

const PUZZLES: usize = 200;
const ROUNDS: usize = 3;
const SEEDS: u64 = 100;

fn main() {
    for (name, size, program, settings) in
        RACES.into_iter().filter(|race| wanted(&format!("race {}", race.0)))
    {
        race(name, size, program, settings);
    }
    let templates = Model::bundled_names().filter(|name| name.ends_with("-template"));
    let templates = templates.map(|name| (name.to_owned(), format!("extends: {name}")));
    let large = ("kakuro 12x12".to_owned(), "{extends: kakuro-template, grid: 12x12}".to_owned());
    for (name, yaml) in templates.chain([large]).filter(|(name, _)| wanted(&format!("seeds {name}"))) {
        let levels = [None, Some(Level::Easy), Some(Level::Medium), Some(Level::Hard), Some(Level::Expert)];
        let times =
            levels.map(|level| Spread::of((0..SEEDS).map(|seed| seconds_for_one(&yaml, level, seed))));
        let cells = times.map(|time| format!("{:.0} ({:.0})", 1e3 * time.median, 1e3 * time.most));
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// The grade of a model's own puzzle, which must be unique.
fn level_of(model: &Model) -> Level {
    Solver::new(model).unwrap().grade(model.givens(), &Search::new()).unwrap().level
}

fn seconds_for_one(yaml: &str, level: Option<Level>, seed: u64) -> f64 {
    let started = Instant::now();
    let solver = Solver::new(&Model::from_yaml("template.yaml", yaml).unwrap()).unwrap();
    let made = solver.generate(&Generate::new(seed).difficulties(level).threads(1)).unwrap().remove(0);
    let seconds = started.elapsed().as_secs_f64();
    let copy = Model::from_yaml("puzzle.yaml", &made.model.unwrap().to_yaml(&made.puzzle)).unwrap();
    assert!(Solver::new(&copy).unwrap().solve(copy.givens(), &Search::new().limit(2)).is_unique());
    assert!(level.is_none_or(|level| level == level_of(&copy)));
    seconds
}

/// Whole processes. xsolve makes the level that most of the peer's puzzles have, and the next one up.
fn race(name: &str, size: usize, program: &str, settings: &str) {
    let mut peer = Command::new(program);
    peer.args(["--generate", &PUZZLES.to_string(), &format!("{settings}#1")]);
    let Ok(output) = peer.output() else { return println!("{name}: {program} is not on the PATH") };
    let mut levels = BTreeMap::<Level, usize>::new();
    for id in String::from_utf8_lossy(&output.stdout).lines() {
        *levels.entry(level_of(&Model::from_text("peer", id).unwrap())).or_default() += 1;
    }
    let (&like, _) = levels.iter().max_by_key(|(_, count)| **count).unwrap();
    let harder = if like == Level::Easy { Level::Medium } else { Level::Hard };
    let template =
        scratch_file(&format!("{{extends: {name}-template, symbols: {size}, grid: {size}x{size}}}"));
    let ours = |level: Level| {
        let mut command = xsolve(&format!(
            "generate -n {PUZZLES} --seed 1 --threads 1 --format yaml --difficulty {level} -m"
        ));
        let (seconds, out) = time_once(command.arg(template.path()));
        let made: Vec<Model> =
            out.split("---\n").map(|text| Model::from_yaml("ours", text).unwrap()).collect();
        assert!(made.len() == PUZZLES && made.iter().all(|model| level_of(model) == level));
        seconds
    };
    let rounds: Vec<[f64; 3]> =
        (0..ROUNDS).map(|_| [time_once(&mut peer).0, ours(like), ours(harder)]).collect();
    let [theirs, ours, ours_harder] = [0, 1, 2]
        .map(|runner| 1e3 * Spread::of(rounds.iter().map(|round| round[runner])).median / PUZZLES as f64);
    println!(
        "{name}: {program} {settings} {theirs:.1} ms {levels:?}; {like} {ours:.1} ms, lead {:.1}; {harder} {ours_harder:.1} ms",
        theirs / ours
    );
}
