//! Grading against published ratings, and generating to a level: one core.

mod support;

use std::collections::BTreeMap;
use std::time::Instant;

use support::{data, solver, table, wanted};
use xsolve::{Generate, Level, Model, Search, Solver};

fn main() {
    let (solver, search) = (solver("sudoku"), Search::new().threads(1));
    if let Some(rated) = data("sudoku9/rated.tsv").filter(|_| wanted("grade")) {
        let (mut scores, mut ratings, mut quick, mut slowest) = (Vec::new(), Vec::new(), Vec::new(), 0f64);
        for row in table(&rated) {
            let (puzzle, started) = (solver.model().parse_board(&row[0]).unwrap(), Instant::now());
            let grade = solver.grade(&puzzle, &search).unwrap();
            slowest = slowest.max(started.elapsed().as_secs_f64());
            quick.extend((grade.level <= Level::Hard).then(|| started.elapsed().as_secs_f64()));
            scores.push(grade.score);
            ratings.push(row[1].parse().unwrap());
        }
        let rate = quick.len() as f64 / quick.iter().sum::<f64>();
        println!(
            "grade: Spearman {:.3}; {rate:.0} a second up to hard; slowest {slowest:.3} s",
            spearman(&scores, &ratings)
        );
    }
    if let Some(expected) = data("variants/expected.tsv").filter(|_| wanted("variants")) {
        let (mut levels, mut slowest) = (BTreeMap::<Level, usize>::new(), 0f64);
        for row in table(&expected).into_iter().filter(|row| row[1] == "1") {
            let started = Instant::now();
            let model = Model::from_path(expected.with_file_name(&row[0])).unwrap();
            let grade = Solver::new(&model).unwrap().grade(model.givens(), &search).unwrap();
            slowest = slowest.max(started.elapsed().as_secs_f64());
            *levels.entry(grade.level).or_default() += 1;
        }
        println!("variants: {levels:?}; slowest {slowest:.2} s");
    }
    for level in
        ["beginner", "easy", "medium", "hard", "expert", "extreme"].into_iter().filter(|_| wanted("generate"))
    {
        const COUNT: u32 = 500;
        let (level, started) = (level.parse().unwrap(), Instant::now());
        let made =
            solver.generate(&Generate::new(0).count(COUNT.into()).difficulty(level).threads(1)).unwrap();
        println!("generate {level}: {:.2?} each", started.elapsed() / COUNT);
        assert!(made.iter().all(|made| solver.grade(&made.puzzle, &search).unwrap().level == level));
    }
}

/// The correlation of the ranks, with ties given their mean rank.
fn spearman(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |all: &[f64]| -> Vec<f64> {
        all.iter().map(|one| all.iter().map(|other| f64::from(one.total_cmp(other) as i8)).sum()).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
