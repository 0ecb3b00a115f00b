//! On one thread, the same input gives the same output, however it is cut into chunks.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::Duration;

use xsolve::{Board, Generate, Masking, Model, Search, Solver};

/// Says that only so many of its items are ready at a time, as a pipe does.
struct Trickle<'b> {
    boards: std::slice::Iter<'b, Board>,
    ready: usize,
}

impl<'b> Iterator for Trickle<'b> {
    type Item = Result<&'b Board, Infallible>;

    fn next(&mut self) -> Option<Self::Item> {
        self.boards.next().map(Ok)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.boards.len().min(self.ready), None)
    }
}

#[test]
fn a_puzzle_with_many_solutions_gets_the_same_one_in_any_chunk() {
    for name in ["sudoku", "sudoku-x", "sudoku6"] {
        let model = Model::bundled(name).unwrap();
        let solver = Solver::new(&model).unwrap();
        let made =
            solver.generate(&Generate::new(1).count(60).masking(Masking::Minimal).verify(false)).unwrap();
        let loosened = |puzzle: &Board| {
            let line = model.line(puzzle);
            let kept = line.len() * 3 / 4;
            model.parse_board(&(line[..kept].to_owned() + &".".repeat(line.len() - kept))).unwrap()
        };
        let boards = Vec::from_iter(made.iter().map(|made| loosened(&made.puzzle)));
        for limit in [1, 2, 5000] {
            let results = |ready| {
                let mut all = Vec::new();
                solver.solve_stream(
                    Trickle { boards: boards.iter(), ready },
                    &Search::new().threads(1).limit(limit),
                    |some| {
                        all.extend(
                            some.into_iter().flatten().map(|(_, outcome)| (outcome.count, outcome.solution)),
                        );
                        ControlFlow::Continue(())
                    },
                );
                all
            };
            let one_by_one = results(0);
            assert!(limit == 1 || one_by_one.iter().any(|(count, _)| *count != 1));
            for ready in [1, 6, 1000] {
                assert!(results(ready) == one_by_one, "{name}, to {limit}, with {ready} ready");
            }
        }
    }
}

#[test]
fn an_estimate_does_a_fixed_amount_of_work_even_with_an_endless_time_out() {
    let solver = Solver::new(&Model::bundled("sudoku16").unwrap()).unwrap();
    let estimate =
        |search: Search| format!("{:?}", solver.estimate(solver.model().givens(), &search.threads(1)));
    assert_eq!(estimate(Search::new()), estimate(Search::new().timeout(Duration::MAX)));
}
