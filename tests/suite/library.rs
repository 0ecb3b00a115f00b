//! Sessions, iterators and budgets.

use std::ops::ControlFlow;

use xsolve::{Board, Count, End, Engine, ExactCover, Model, Monitor, Outcome, Search, Solver};

use crate::support::{EASY, OTHER, model};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Dlx, Engine::Dfs, Engine::Sat];

/// Puzzles for the classic lanes, the general and the thorough ones, and the propagator.
fn solvers_and_puzzles() -> Vec<(Solver, Vec<Board>)> {
    let sudoku = Model::bundled("sudoku").unwrap();
    let clashing = EASY.replacen('.', "3", 1);
    let puzzles = [EASY, OTHER, &clashing, &".".repeat(81)].map(|text| sudoku.parse_board(text).unwrap());
    let mut all = vec![(Solver::new(&sudoku).unwrap(), puzzles.to_vec())];
    let wide = "{symbols: 17, grid: 1x3, groups: [rows], rules: [{cage: r1c1-r1c3, clue: 9}]}";
    for yaml in ["extends: killer", "extends: thermo", "extends: miracle", "extends: hexagram", wide] {
        let model = model(yaml);
        all.push((Solver::new(&model).unwrap(), vec![model.givens().clone()]));
    }
    all
}

#[test]
fn a_session_gives_what_a_fresh_search_does_and_allocates_nothing() {
    let search = Search::new().limit(2);
    for (solver, puzzles) in solvers_and_puzzles() {
        let mut session = solver.session();
        for puzzle in puzzles.iter().chain(&puzzles) {
            let fresh = solver.solve(puzzle, &search.clone().threads(1));
            let reused = session.solve(puzzle, &search);
            assert_eq!((&reused.count, reused.end, reused.nodes), (&fresh.count, fresh.end, fresh.nodes));
            assert_eq!(reused.solution, fresh.solution);
        }
        let allocations = allocation_counter::measure(|| {
            for puzzle in &puzzles {
                session.solve(puzzle, &search);
            }
        });
        assert_eq!(allocations.count_total, 0, "{}", solver.model().name());
    }
}

#[test]
fn the_iterator_gives_the_solutions_that_a_visitor_gets() {
    let solver = Solver::new(&Model::bundled("sudoku4").unwrap()).unwrap();
    let empty = solver.model().givens();
    for search in ENGINES.map(|engine| Search::new().engine(engine)) {
        let mut visited = Vec::new();
        solver.for_each_solution(empty, &search, |solution| {
            visited.push(solution.clone());
            ControlFlow::Continue(())
        });
        let mut solutions = solver.solutions(empty, &search);
        assert_eq!(solutions.end(), None);
        assert_eq!((Vec::from_iter(&mut solutions), visited.len()), (visited.clone(), 288));
        assert_eq!((solutions.next(), solutions.end()), (None, Some(End::Finished)));
    }
    let problem = ExactCover::from_dlx("two.dlx", "A B\nA\nB\nA B").unwrap();
    let mut covers = Vec::from_iter(problem.solutions(&Search::new()));
    covers.sort();
    assert_eq!(covers, [vec![0, 1], vec![2]]);
}

#[test]
fn dropping_the_iterator_ends_an_endless_search_and_leaves_the_monitor_alone() {
    let (solver, monitor) = (Solver::new(&Model::bundled("sudoku").unwrap()).unwrap(), Monitor::new());
    let search = Search::new().monitor(&monitor);
    assert_eq!(solver.solutions(solver.model().givens(), &search).take(1000).count(), 1000);
    assert!(!monitor.is_cancelled());

    let mut solutions = solver.solutions(solver.model().givens(), &search);
    monitor.cancel();
    solutions.by_ref().for_each(drop);
    assert_eq!(solutions.end(), Some(End::Cancelled));
}

fn figures<S>(outcome: Outcome<S>) -> (Count, End, u64) {
    (outcome.count, outcome.end, outcome.nodes)
}

#[test]
fn a_budget_is_never_passed_and_the_whole_of_it_is_enough() {
    let solver = Solver::new(&Model::bundled("sudoku4").unwrap()).unwrap();
    let problem = ExactCover::from_dlx("some.dlx", "A B C D\nA\nB\nC\nD\nA B\nB C\nC D\nA D").unwrap();
    for search in ENGINES.map(|engine| Search::new().engine(engine)) {
        let on_board = |search: &Search| figures(solver.solve(solver.model().givens(), search));
        let on_matrix = |search: &Search| figures(problem.solve(search));
        for run in [&on_board as &dyn Fn(&Search) -> _, &on_matrix] {
            let (all, _, needed) = run(&search.clone().threads(1));
            assert_eq!(run(&search.clone().nodes(needed)), (all.clone(), End::Finished, needed));
            for budget in
                [0, 1, needed / 2, needed.saturating_sub(1)].into_iter().filter(|&budget| budget < needed)
            {
                let (count, end, nodes) = run(&search.clone().nodes(budget));
                assert_eq!((end, nodes), (End::OutOfNodes, budget), "{search:?}");
                assert!(count <= all);
            }
        }
    }
}

#[test]
fn a_budget_holds_across_the_ways_of_counting_on_any_number_of_threads() {
    let solver = Solver::new(&Model::bundled("sudoku").unwrap()).unwrap();
    let search = Search::new().count_only().nodes(200_000);
    let [one, four] =
        [1, 4].map(|threads| solver.solve(solver.model().givens(), &search.clone().threads(threads)));
    assert_eq!((one.end, one.nodes), (End::OutOfNodes, 200_000));
    assert_eq!(one.count, four.count);
}
