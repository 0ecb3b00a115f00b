//! Counts the ways to place N queens: `cargo run --release --example queens -- 12`.
//! With a second argument, it prints the problem in Knuth's format instead.

use xsolve::{ExactCover, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let n: usize = arguments.next().map_or(Ok(8), |n| n.parse())?;
    // Each row and column has exactly one queen; each diagonal has at most one.
    let mut queens = ExactCover::new(2 * n, 4 * n);
    for row in 0..n {
        for column in 0..n {
            queens.add_option([row, n + column, 2 * n + row + column, 5 * n + row - column])?;
        }
    }
    match arguments.next() {
        Some(_) => queens.export_dlx(std::io::stdout())?,
        None => println!("{}", queens.solve(&Search::new().count_only()).count),
    }
    Ok(())
}
