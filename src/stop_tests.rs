//! Stops every kind of work at ever later points, and holds what it reports against the same work left to finish.
//!
//! The monitor cancels itself at its Nth look, so nothing here depends on a clock.

use std::fmt::Write;
use std::ops::ControlFlow;

use crate::{
    Board, End, Engine, ExactCover, Generate, GenerateError, Level, Model, Monitor, Outcome, Search, Solver,
    Verdict,
};

/// Looks that work may take after the first that said stop: one or two for each level that it returns through, and
/// for each lane or part under way. A loop that ignores the answer takes thousands.
const MOST_LATE_LOOKS: u64 = 100;

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Dlx, Engine::Dfs, Engine::Sat];

/// Groups, pairs, a sum and an automaton.
const RULES: &str =
    "{extends: sudoku4, rules: [thermo: r1c1-r1c2, {cage: r2c1 r3c1, clue: 5}, renban: r4c1-r4c3]}";

/// Too many symbols for the lanes.
const WIDE: &str = "{symbols: 17, grid: 1x3, groups: [rows], rules: [{cage: r1c1-r1c3, clue: 9}]}";

const HARD: &str = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn compile(yaml: &str) -> Solver {
    Solver::new(&Model::from_yaml("test.yaml", yaml).unwrap()).unwrap()
}

/// Runs `work` under monitors that stop it later and later, until it finishes first.
fn at_every_stop(mut work: impl FnMut(&Monitor)) {
    let mut looks = 0;
    loop {
        let monitor = Monitor::cancelled_after(looks);
        work(&monitor);
        let Some(late) = monitor.late_looks() else { break };
        assert!(late <= MOST_LATE_LOOKS, "stopped at look {looks}, it went on for {late} more");
        looks += 1 + looks / 4;
    }
    assert!(looks > 0, "it never looked");
}

fn under(monitor: &Monitor) -> Search {
    Search::new().threads(1).monitor(monitor)
}

fn assert_honest_count<S>(search: &Search, count: impl Fn(&Search) -> Outcome<S>) {
    let whole = count(search);
    assert!(whole.is_exact());
    at_every_stop(|monitor| {
        let outcome = count(&search.clone().threads(1).monitor(monitor));
        match outcome.end {
            End::Finished => assert_eq!(outcome.count, whole.count),
            end => {
                assert!(end == End::Cancelled && outcome.count <= whole.count, "{end:?} at {}", outcome.count)
            }
        }
    });
}

#[test]
fn a_stopped_count_is_a_lower_bound_with_every_engine() {
    for (yaml, engine) in [RULES, WIDE].into_iter().flat_map(|yaml| ENGINES.map(|engine| (yaml, engine))) {
        // A new solver each time, so that the building of its tables is stopped too.
        let count = |search: &Search| {
            let solver = compile(yaml);
            solver.solve(solver.model().givens(), search)
        };
        let search = Search::new().engine(engine);
        assert_honest_count(&search, count);
        assert_honest_count(&search.count_only().shard("1/2".parse().unwrap()), count);
    }
}

#[test]
fn a_count_by_symmetry_memo_or_parts_can_be_stopped() {
    for yaml in ["extends: sudoku6", "{symbols: 6, grid: 3x6, groups: [rows]}"] {
        let solver = compile(yaml);
        assert_honest_count(&Search::new().count_only(), |search| {
            solver.solve(solver.model().givens(), search)
        });
    }
}

#[test]
fn an_exact_cover_problem_can_be_stopped_with_every_engine() {
    // Enough entries that the other crates' engines work in the background.
    let items: Vec<String> = (0..1100).map(|item| format!("i{item}")).collect();
    let mut large = format!("A {} | X\nA\nA X:red\n", items.join(" "));
    items.iter().for_each(|item| writeln!(large, "{item} X:red").unwrap());
    for text in ["A B 2:3|C | X\nA B X:a\nA C X:b\nC X:a\nC\nB C\n", &large] {
        let problem = ExactCover::from_dlx("test.dlx", text).unwrap();
        for engine in ENGINES {
            let search = Search::new().engine(engine);
            assert_honest_count(&search, |search| problem.solve(search));
            assert_honest_count(&search, |search| {
                problem.for_each_solution(search, |_| ControlFlow::Continue(()))
            });
        }
    }
}

#[test]
fn a_fingerprint_is_whole_or_absent() {
    let (solver, shard) = (compile(RULES), "1/3".parse().unwrap());
    let whole = solver.fingerprint(solver.model().givens(), shard);
    at_every_stop(|monitor| {
        let found = solver.fingerprint_within(solver.model().givens(), shard, &under(monitor));
        assert_eq!(found, monitor.late_looks().is_none().then(|| whole.clone()));
    });
}

#[test]
fn a_stopped_estimate_gives_no_upper_bound() {
    let (solver, monitor) = (compile("extends: sudoku"), Monitor::new());
    monitor.cancel();
    let estimate = solver.estimate(solver.model().givens(), &under(&monitor));
    assert_eq!((estimate.high, estimate.samples), (None, 0));
}

#[test]
fn stopped_reasoning_is_a_start_of_the_whole_and_has_no_grade() {
    for (yaml, puzzle) in [("extends: sudoku", Some(HARD)), ("extends: killer", None)] {
        let solver = compile(yaml);
        let puzzle =
            puzzle.map_or(solver.model().givens().clone(), |text| solver.model().parse_board(text).unwrap());
        let steps = |search: &Search| {
            let explanation = solver.explain(&puzzle, search);
            // Which removals are told depends on what comes after them.
            let placements = explanation.steps.into_iter().filter(|step| !step.place.is_empty());
            (placements.map(|step| step.text).collect::<Vec<_>>(), explanation.verdict)
        };
        let (grade, (all, _)) = (solver.grade(&puzzle, &Search::new()), steps(&Search::new()));
        at_every_stop(|monitor| {
            let found = solver.grade(&puzzle, &under(monitor));
            assert!(found == grade || found == Err(Verdict::Unknown), "{found:?}");
        });
        at_every_stop(|monitor| {
            let (some, verdict) = steps(&under(monitor));
            assert!(all.starts_with(&some));
            assert!(verdict == Verdict::Unknown || some == all);
        });
    }
}

#[test]
fn a_stopped_diagnosis_claims_only_what_is_true() {
    let solver = compile("{extends: sudoku4, rules: [thermo: r1c1-r1c2]}");
    for text in ["1... .... .... ....", "..34 3412 2143 43.1", "12.. ..3. ..4. .3.."] {
        let puzzle = solver.model().parse_board(text).unwrap();
        let count = |cells| solver.solve(&Board::new(cells), &Search::new()).count;
        let whole = solver.diagnose(&puzzle, &Search::new());
        assert!(whole.complete && whole.unsettled.is_empty());
        at_every_stop(|monitor| {
            let found = solver.diagnose(&puzzle, &under(monitor));
            if found.verdict == Verdict::Unknown {
                return assert!(!found.complete);
            }
            assert_eq!(found.verdict, whole.verdict);
            assert!(found.ambiguous.iter().all(|candidate| whole.ambiguous.contains(candidate)));
            let mut missing = whole.ambiguous.iter().filter(|candidate| !found.ambiguous.contains(candidate));
            assert!(missing.all(|candidate| !found.complete && found.unsettled.contains(&candidate.cell)));
            assert!(whole.redundant.starts_with(&found.redundant));
            assert!(found.grade.is_none() || found.grade == whole.grade);
            assert!(found.model_is_solvable.is_none() || found.model_is_solvable == whole.model_is_solvable);
            if !found.suggest.is_empty() {
                let mut mended = puzzle.cells.clone();
                found.suggest.iter().for_each(|at| mended[at.cell] = at.symbol as u8);
                assert_eq!(count(mended), 1);
            }
            if found.verdict == Verdict::None {
                let kept: Vec<bool> = (0..16).map(|cell| found.conflict.contains(&cell)).collect();
                assert_eq!(count(puzzle.keeping(&kept).cells), 0);
            }
        });
    }
}

#[test]
fn a_stopped_generator_has_made_the_first_puzzles_of_its_seed() {
    for (yaml, settings) in [
        ("extends: sudoku6", Generate::new(1)),
        ("extends: sudoku6", Generate::new(1).difficulty(Level::Easy)),
        ("extends: skyscrapers-template", Generate::new(1)),
    ] {
        let (solver, settings) = (compile(yaml), settings.count(3).threads(1));
        let run = |settings: &Generate| {
            let mut all = Vec::new();
            let ending = solver.generate_stream(settings, |made| {
                all.extend(made.into_iter().map(|made| (made.puzzle, made.minimal)));
                ControlFlow::Continue(())
            });
            (all, ending)
        };
        let (whole, _) = run(&settings);
        at_every_stop(|monitor| match run(&settings.clone().monitor(monitor)) {
            (made, Ok(())) => assert_eq!(made, whole),
            (made, Err(GenerateError::Cancelled)) => assert!(whole.starts_with(&made)),
            (_, Err(error)) => panic!("{error}"),
        });
    }
}
