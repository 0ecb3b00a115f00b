//! The generator's promises, checked with the plain search and the checker.

use std::collections::HashSet;

use xsolve::{Board, Engine, Generate, GenerateError, Generated, Masking, Model, Pattern, Search, Solver};

use crate::support::{EASY_SOLVED, model, solver};

fn is_unique(solver: &Solver, puzzle: &Board) -> bool {
    solver.solve(puzzle, &Search::new().engine(Engine::Dlx).limit(2)).is_unique()
}

/// The puzzle without each of its clues in turn, the model's givens aside.
fn with_one_clue_less(model: &Model, puzzle: &Board) -> Vec<Board> {
    let words: Vec<&str> =
        puzzle.symbols().map(|symbol| symbol.map_or(".", |symbol| &model.symbols()[symbol])).collect();
    let free =
        model.givens().symbols().enumerate().filter(|&(cell, given)| given.is_none() && words[cell] != ".");
    let without = |(cell, _)| {
        model.parse_board(&[&words[..cell], &["."], &words[cell + 1..]].concat().join(" ")).unwrap()
    };
    free.map(without).collect()
}

pub fn checked(solver: &Solver, settings: &Generate) -> Vec<Generated> {
    let all = solver.generate(settings).unwrap();
    for Generated { puzzle, solution, minimal, .. } in &all {
        let holds = |part: &Board, whole: &Board| {
            part.symbols().zip(whole.symbols()).all(|(a, b)| a.is_none() || a == b)
        };
        assert!(
            solver.model().is_solution(solution)
                && holds(puzzle, solution)
                && holds(solver.model().givens(), puzzle)
        );
        assert!(is_unique(solver, puzzle));
        assert_eq!(
            *minimal,
            !with_one_clue_less(solver.model(), puzzle).iter().any(|less| is_unique(solver, less))
        );
    }
    all
}

#[test]
fn a_puzzle_says_which_engine_verified_it() {
    let verifier = |solver: &Solver, settings: Generate| {
        let made = solver.generate(&settings).unwrap().remove(0);
        assert!(solver.solve(&made.puzzle, &Search::new().limit(2)).is_unique());
        made.verified_by
    };
    assert_eq!(verifier(&solver("sudoku"), Generate::new(1)), Some(Engine::Dlx));
    assert_eq!(verifier(&solver("sudoku"), Generate::new(1).verify(false)), None);
    let chaos =
        "{symbols: 6, grid: 6x6, layers: {found: {regions: 6}}, groups: [rows, columns, regions: found]}";
    assert_eq!(verifier(&Solver::new(&model(chaos)).unwrap(), Generate::new(1)), Some(Engine::Sat));
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for name in ["hexagram", "sudoku4", "sudoku6", "sudoku", "sudoku-x", "windoku", "jigsaw", "kadoku"] {
        assert!(checked(&solver(name), &Generate::new(3).count(4)).iter().all(|made| made.minimal), "{name}");
    }
}

#[test]
fn large_boards_are_verified_too() {
    for name in ["samurai", "sudoku16"] {
        let solver = solver(name);
        assert!(is_unique(&solver, &solver.generate(&Generate::new(0)).unwrap()[0].puzzle));
    }
}

#[test]
fn masks_hit_their_targets() {
    let solver = solver("sudoku");
    for clues in [22, 30, 81] {
        let all = checked(&solver, &Generate::new(1).count(3).masking(Masking::Clues(clues)));
        assert!(all.iter().all(|made| made.puzzle.clues() == clues));
    }
    let halves = checked(&solver, &Generate::new(1).count(30).masking(Masking::Coin(0.5)));
    assert!((38..46).contains(&(halves.iter().map(|made| made.puzzle.clues()).sum::<usize>() / 30)));
}

#[test]
fn clues_follow_the_pattern() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(Pattern, Image); 4] = [
        (Pattern::Rotate180, |r, c| (8 - r, 8 - c)),
        (Pattern::Rotate90, |r, c| (c, 8 - r)),
        (Pattern::Mirror, |r, c| (r, 8 - c)),
        (Pattern::Diagonal, |r, c| (c, r)),
    ];
    for (pattern, image) in images {
        for masking in [Masking::Minimal, Masking::Clues(32), Masking::Coin(0.4)] {
            let made = checked(&solver("sudoku"), &Generate::new(2).pattern(pattern).masking(masking));
            let shown: Vec<bool> = made[0].puzzle.symbols().map(|symbol| symbol.is_some()).collect();
            assert!(
                (0..81)
                    .map(|cell| image(cell / 9, cell % 9))
                    .map(|(r, c)| shown[9 * r + c])
                    .eq(shown.iter().copied())
            );
        }
    }
    assert_eq!(
        checked(&solver("hexagram"), &Generate::new(2).pattern(Pattern::Rotate60))[0].puzzle.clues(),
        6
    );
    assert!(matches!(
        solver("sudoku").generate(&Generate::new(2).pattern(Pattern::Rotate60)),
        Err(GenerateError::Settings(_))
    ));
}

#[test]
fn the_shuffle_reaches_every_equivalent_solution() {
    let small = solver("sudoku4");
    let reach = |line| {
        let from = Generate::new(0).from_solution(small.model().parse_board(line).unwrap()).count(3000);
        small.generate(&from).unwrap().into_iter().map(|made| made.solution).collect::<HashSet<_>>().len()
    };
    // The 288 grids fall into two classes under the symmetries.
    assert_eq!([reach("1234341221434321"), reach("1234341223414123")], [96, 192]);
    let classic = solver("sudoku");
    checked(
        &classic,
        &Generate::new(0).count(5).from_solution(classic.model().parse_board(EASY_SOLVED).unwrap()),
    );
}

#[test]
fn the_models_givens_stay() {
    let solver = Solver::new(&model("{extends: sudoku6, givens: {r1c1: 3, r4c5: 3, r6c2: 1}}")).unwrap();
    assert_eq!(checked(&solver, &Generate::new(5).count(20)).len(), 20);
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads() {
    let solver = solver("sudoku");
    for masking in [Masking::Minimal, Masking::Coin(0.5), Masking::Clues(24)] {
        let lines = |threads, count| -> Vec<String> {
            let settings = Generate::new(7).count(count).masking(masking).threads(threads);
            solver.generate(&settings).unwrap().iter().map(|made| solver.model().line(&made.puzzle)).collect()
        };
        let one = lines(1, 100);
        assert_eq!(one, lines(5, 100));
        assert_eq!(one[..3], lines(2, 3));
    }
}

#[test]
fn seeds_are_pinned() {
    let line = |name| solver(name).model().line(&solver(name).generate(&Generate::new(1)).unwrap()[0].puzzle);
    assert_eq!(line("hexagram"), "4........1.2");
    assert_eq!(
        line("sudoku"),
        "...7....1.15....3....3..5.6...59.4....2.3.1..5.46....76.....78..59.....2.4......."
    );
}

#[test]
fn it_ends_when_the_target_cannot_be_met() {
    let star = solver("hexagram");
    let mut threes = 0;
    let mut made = HashSet::new();
    let ending = star.generate_stream(&Generate::new(0).count(6000), |more| {
        threes += more.iter().filter(|made| made.puzzle.clues() == 3).count();
        made.extend(more.into_iter().map(|made| made.puzzle));
        std::ops::ControlFlow::Continue(())
    });
    assert!(matches!(ending, Err(GenerateError::Exhausted { .. })));
    assert_eq!((made.len(), threes), (5376, 3072));

    let few = solver("sudoku6").generate(&Generate::new(0).masking(Masking::Clues(3)));
    assert!(matches!(few, Err(GenerateError::CluesNotReached { wanted: 3, nearest: 8, .. })), "{few:?}");
    let impossible =
        Solver::new(&model("{extends: latin, symbols: 3, grid: 3x3, groups: [diagonals]}")).unwrap();
    assert!(matches!(impossible.generate(&Generate::new(0)), Err(GenerateError::NoSolution)));
}
