//! Reasoning against the oracle's list of all solutions, on random models.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::examiner::Examiner;
use super::skimmer::{Skim, Sought};
use super::state::technique::Technique;
use crate::board::BLANK;
use crate::compile::compile;
use crate::limits;
use crate::meter::Watch;
use crate::random::Random;
use crate::testing::{self, Dice};
use crate::{Board, Candidate, Engine, Generate, Model, Search, Solver, Step, Verdict};

fn solver(yaml: &str) -> Solver {
    Solver::new(&Model::from_yaml("random.yaml", yaml).unwrap()).unwrap()
}

/// `None` if there are too many.
fn solutions(solver: &Solver, puzzle: &Board, engine: Engine) -> Option<Vec<Board>> {
    let mut all = Vec::new();
    let outcome = solver.for_each_solution(puzzle, &Search::new().engine(engine).limit(3000), |solution| {
        all.push(solution.clone());
        ControlFlow::Continue(())
    });
    outcome.is_exact().then_some(all)
}

/// Gives the techniques that were used.
fn assert_sound(solver: &Solver, puzzle: &Board, solutions: &[Board]) -> Vec<&'static str> {
    let explanation = solver.explain(puzzle, &Search::new());
    let context = || solver.model().to_yaml(puzzle);
    for (step, solution) in
        explanation.steps.iter().flat_map(|step| solutions.iter().map(move |solution| (step, solution)))
    {
        let holds = |at: &Candidate| usize::from(solution.cells[at.cell]) == at.symbol;
        assert!(
            step.place.iter().all(holds) && !step.remove.iter().any(holds),
            "{}\n{}",
            step.text,
            context()
        );
        assert!(!step.place.is_empty() || !step.remove.is_empty());
    }
    assert_singles_follow(solver, puzzle, &explanation.steps);
    let verdict = [Verdict::None, Verdict::Unique, Verdict::Multiple][solutions.len().min(2)];
    assert_eq!(explanation.verdict, verdict);
    assert_eq!(
        solver.grade(puzzle, &Search::new()).err().unwrap_or(Verdict::Unique),
        verdict,
        "{}",
        context()
    );
    assert!(solutions.len() != 1 || explanation.reached == solutions[0]);
    explanation.steps.iter().map(|step| step.technique).collect()
}

/// A reader who knows only what has been told finds each single to be one, although steps have been left out.
fn assert_singles_follow(solver: &Solver, puzzle: &Board, steps: &[Step]) {
    let groups: Vec<Vec<usize>> = solver.model().groups().map(|group| group.cells).collect();
    for step in steps.iter().filter(|step| step.technique.ends_with(" single")) {
        assert_eq!(step.candidates, step.place, "{}\n{}", step.text, solver.model().to_yaml(puzzle));
        assert!(step.groups.iter().all(|&group| groups[group].contains(&step.place[0].cell)));
    }
}

fn assert_diagnosed(solver: &Solver, puzzle: &Board, all: &[Board]) {
    let found = solver.diagnose(puzzle, &Search::new());
    let count =
        |cells: Vec<u8>| solver.solve(&Board::new(cells), &Search::new().limit(2).engine(Engine::Dlx)).count;
    let with = |cell: usize, symbol| {
        let mut cells = puzzle.cells.clone();
        cells[cell] = symbol;
        cells
    };
    let given = (0..puzzle.cells.len()).filter(|&cell| puzzle.cells[cell] != BLANK);
    assert!(found.complete);
    match all.len() {
        0 if found.conflict_rules.len() == solver.model().rules.len() && !found.conflict.is_empty() => {
            let only = |left_out| {
                puzzle.keeping(
                    &(0..puzzle.cells.len())
                        .map(|cell| cell != left_out && found.conflict.contains(&cell))
                        .collect::<Vec<_>>(),
                )
            };
            assert_eq!(count(only(usize::MAX).cells), 0);
            assert!(found.conflict.iter().all(|&cell| count(only(cell).cells) != 0));
        }
        0 => assert!(!found.conflict_rules.is_empty() || !found.conflict.is_empty()),
        1 => assert_eq!(
            found.redundant,
            given.filter(|&cell| count(with(cell, BLANK)) == 1).collect::<Vec<_>>()
        ),
        _ => {
            let marks = all.iter().flat_map(|board| board.cells.iter().enumerate());
            let differing =
                marks.filter(|&(cell, _)| all.iter().any(|other| other.cells[cell] != all[0].cells[cell]));
            let expected: BTreeSet<_> =
                differing.map(|(cell, &symbol)| Candidate { cell, symbol: symbol.into() }).collect();
            assert_eq!(found.ambiguous, Vec::from_iter(expected));
            let mut mended = puzzle.cells.clone();
            found.suggest.iter().for_each(|at| mended[at.cell] = at.symbol as u8);
            assert_eq!(count(mended), 1);
        }
    }
}

proptest! {
    #![proptest_config(testing::config(200))]

    #[test]
    fn no_step_and_no_finding_contradicts_the_solutions(seed: u64) {
        let dice = &mut Dice::new(seed);
        let makers = [testing::groups_yaml, testing::rules_yaml, testing::sums_yaml, testing::language_yaml];
        let solver = solver(&makers[dice.roll(0..makers.len())](dice));
        let engine = if solver.model().givens().cells.len() <= 16 { Engine::Dfs } else { Engine::Dlx };
        for puzzle in testing::puzzles(solver.model(), dice, 4) {
            let marked = testing::pencilled(solver.model(), &puzzle, dice);
            solutions(&solver, &marked, engine).iter().for_each(|all| _ = assert_sound(&solver, &marked, all));
            if let Some(all) = solutions(&solver, &puzzle, engine) {
                assert_sound(&solver, &puzzle, &all);
                if all.len() < 200 {
                    assert_diagnosed(&solver, &puzzle, &all);
                }
            }
        }
    }

    #[test]
    fn a_skim_keeps_every_solution_and_finds_a_rival_if_there_is_one(seed: u64) {
        let dice = &mut Dice::new(seed);
        let makers = [testing::groups_yaml, testing::rules_yaml, testing::sums_yaml, testing::language_yaml];
        let solver = solver(&makers[dice.roll(0..makers.len())](dice));
        let problem = Watch::unlimited(|watch| compile(solver.model(), watch)).unwrap();
        let mut examiner = Examiner::default();
        let skimmer = examiner.skimmer(&problem);
        for puzzle in testing::puzzles(solver.model(), dice, 4).into_iter().filter(|_| problem.symbols() <= limits::INVENTED_SYMBOLS) {
            let Some(all) = solutions(&solver, &puzzle, Engine::Dlx) else { continue };
            let known = all.first().map_or(&[][..], |first| &first.cells);
            let ask = |mut skim: Skim| {
                skim.settle(None);
                let left = skim.candidates();
                assert!(all.iter().all(|board| board.cells.iter().zip(&left).all(|(symbol, set)| set >> symbol & 1 == 1)));
                if known.is_empty() { skim.fill(5000, &mut Random::new(seed, 0)) } else { skim.rival(known, None, 5000) }
            };
            match examiner.skim(&skimmer, [].into_iter(), (&puzzle.cells, None), ask).unwrap() {
                Sought::Found(rival) => prop_assert!(all.iter().skip(1).any(|board| board.cells == rival)),
                Sought::Absent => prop_assert!(all.len() <= 1),
                Sought::Unknown => {}
            }
        }
    }

    #[test]
    fn a_model_reads_back_from_its_yaml(seed: u64) {
        let dice = &mut Dice::new(seed);
        let solver = solver(&[testing::rules_yaml, testing::language_yaml][dice.roll(0..2)](dice));
        let puzzle = testing::puzzles(solver.model(), dice, 1).remove(0);
        let copy = self::solver(&solver.model().to_yaml(&puzzle));
        prop_assert_eq!(copy.model().givens(), &puzzle);
        prop_assert_eq!(solutions(&copy, &puzzle, Engine::Dfs), solutions(&solver, &puzzle, Engine::Dfs));
    }
}

/// Tiny random models need few techniques, so these are larger: minimal puzzles, and the same less a clue.
#[test]
fn every_technique_is_sound_on_boards_that_need_it() {
    let dice = &mut Dice::new(1);
    let mut used = BTreeSet::new();
    let extras = [
        "",
        ", groups: [diagonals]",
        ", rules: [{every: diagonal, holds: a != b}]",
        ", rules: [thermo: r1c1-r1c4, arrow: r5c5..r8c8]",
    ];
    let variants = extras.map(|extra| format!("{{extends: sudoku{extra}}}"));
    let others = [
        "extends: jigsaw",
        "{extends: latin, symbols: 8, grid: 8x8}",
        "extends: killer-template",
        "extends: anti-knight",
        "extends: whisper-template",
        "{extends: sudoku, rules: [{kind: [modular, palindrome], random: {lines: 5-8}}]}",
        "{extends: sudoku6, rules: [{kind: little-killer, clue: '?', random: {outside: slants}}]}",
    ];
    for (index, yaml) in variants.iter().map(String::as_str).chain(others).enumerate() {
        let template = solver(yaml);
        for made in template
            .generate(
                &Generate::new(3)
                    .count(match index {
                        0 => 400,
                        7 => 1,
                        _ => 12,
                    })
                    .verify(false),
            )
            .unwrap()
        {
            let solver = Solver::new(made.model.as_deref().unwrap_or(template.model())).unwrap();
            used.extend(assert_sound(&solver, &made.puzzle, &[made.solution]));
            let mut looser = made.puzzle.clone();
            let clues: Vec<_> = made.puzzle.filled().collect();
            clues
                .get(dice.roll(0..clues.len().max(1)))
                .into_iter()
                .for_each(|clue| looser.cells[clue.0.index()] = BLANK);
            used.extend(
                solutions(&solver, &looser, Engine::Auto)
                    .iter()
                    .flat_map(|all| assert_sound(&solver, &looser, all)),
            );
        }
    }
    // Too rare in the wild, so set up on a single row.
    for rule in
        ["{cage: r1c1-r1c3, clue: 11}, {cage: r1c4-r1c6, clue: 12}", "{cells: r1c1-r1c5, along: a > 4}"]
    {
        let solver = solver(&format!("{{symbols: 9, grid: 1x9, groups: [rows], rules: [{rule}]}}"));
        let empty = solver.model().givens();
        used.extend(assert_sound(&solver, empty, &solutions(&solver, empty, Engine::Dfs).unwrap()));
    }
    let crowded = solver("{extends: sudoku4, rules: [{sum: r1c1-r1c4 r2c1-r2c4 r3c1 r3c2, clue: 23}]}");
    let empty = crowded.model().givens();
    used.extend(assert_sound(&crowded, empty, &solutions(&crowded, empty, Engine::Dfs).unwrap()));
    let unused: Vec<_> = Technique::PATTERNS
        .iter()
        .chain(&Technique::TRIALS)
        .map(|technique| technique.name())
        .filter(|name| !used.contains(name))
        .collect();
    assert!(unused.is_empty(), "{unused:?}");
    assert!(used.contains("nested forcing net"));
}

#[test]
fn a_shuffled_puzzle_has_the_same_level() {
    let dice = &mut Dice::new(2);
    for name in ["sudoku", "latin"] {
        let solver = solver(&format!("extends: {name}"));
        let level = |cells| solver.grade(&Board::new(cells), &Search::new()).unwrap().level;
        for made in solver
            .generate(&Generate::new(5).count(if name == "latin" { 10 } else { 300 }).verify(false))
            .unwrap()
        {
            let mut lines = || -> Vec<usize> {
                dice.distinct(3, 3)
                    .into_iter()
                    .flat_map(|band| {
                        dice.distinct(3, 3).into_iter().map(move |line| 3 * band + line).collect::<Vec<_>>()
                    })
                    .collect()
            };
            let (rows, columns, labels) = (lines(), lines(), lines());
            let moved = (0..81).map(|cell| made.puzzle.cells[9 * rows[cell % 9] + columns[cell / 9]]);
            let shuffled =
                moved.map(|symbol| labels.get(usize::from(symbol)).map_or(BLANK, |&label| label as u8));
            assert_eq!(level(shuffled.collect()), level(made.puzzle.cells));
        }
    }
}
