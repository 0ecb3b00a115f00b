//! Solves the sudokus on standard input one by one, in a session that allocates nothing per puzzle, and gives each a
//! budget of guesses. It prints each result as JSON, and each mistake with its place.

use xsolve::{End, Model, Named, Search, Solver};

/// Enough for all but the hardest puzzles.
const GUESSES: u64 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = Model::bundled("sudoku")?;
    let solver = Solver::new(&model)?;
    let search = Search::new().limit(2).nodes(GUESSES);
    let mut session = solver.session();
    for read in model.read_boards("standard input", std::io::stdin()) {
        let puzzle = match read {
            Ok(read) => read.board,
            Err(error) => {
                eprintln!("line {:?}, column {:?}: {}", error.line(), error.column(), error.cause());
                continue;
            }
        };
        let outcome = session.solve(&puzzle, &search);
        if outcome.end == End::OutOfNodes {
            eprintln!("the next puzzle takes more than {GUESSES} guesses");
        } else if let Some(clash) = model.clash(&puzzle) {
            eprintln!("the next puzzle has a clash in the cells {:?}", clash.cells());
        }
        println!("{}", serde_json::to_string(&Named::new(&model, outcome))?);
    }
    Ok(())
}
