//! Prints the first few solutions of a nearly empty 9x9 whose main diagonal happens to have no repeat.

use xsolve::{Board, InputError, Model, Search, Solver};

fn has_full_diagonal(solution: &Board) -> bool {
    let mut diagonal: Vec<_> = solution.symbols().step_by(10).collect();
    diagonal.sort_unstable();
    diagonal.dedup();
    diagonal.len() == 9
}

fn main() -> Result<(), InputError> {
    let model = Model::bundled("sudoku")?;
    let solver = Solver::new(&model)?;
    let puzzle =
        model.parse_board(&format!("1.........2.........3.........4.........5{}", ".".repeat(40)))?;
    // There are far too many to list. The search ends when the iterator is dropped.
    for solution in solver.solutions(&puzzle, &Search::new()).filter(has_full_diagonal).take(3) {
        println!("{}", model.picture(&solution));
    }
    Ok(())
}
