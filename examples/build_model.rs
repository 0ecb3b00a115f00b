//! Builds a variant in code, looks at its parts, and makes a board for it without any text:
//! `cargo run --example build_model`.

use xsolve::spec::{ConditionSpec, GroupSpec, LayoutSpec, Style, SymbolsSpec};
use xsolve::{Board, Model, Search, Solver, Spec};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ladder = ConditionSpec::new().along("abs(a - b) == 1").draw(Style::Line);
    let spec = Spec::new("Ladders", SymbolsSpec::Numbers(1..=4), LayoutSpec::grid(4, 4))
        .groups([GroupSpec::Rows, GroupSpec::Columns, GroupSpec::boxes(2, 2)])
        .define("ladder", ladder)
        .rule(ConditionSpec::of_kind("ladder").on("r1c1-r1c4"));
    let model = Model::from_spec(spec)?;

    // A model does not change, but its spec can be edited and built again.
    let cage = ConditionSpec::of_kind("cage").clue(3).on([(2, 0), (2, 1)]);
    let model = Model::from_spec(model.spec().rule(cage))?;
    println!("{} cells, {} groups, and these rules:", model.cells().len(), model.groups().len());
    for rule in model.placed_rules() {
        println!("  {}: cells {:?}", rule.text, rule.cells);
    }

    // Cells and symbols are numbered from 0.
    let mut board = Board::blank(&model);
    board.set(&model, 0, 0)?;
    board.set(&model, 4, 0)?;
    if let Some(clash) = model.clash(&board) {
        println!("{clash}, so cell {} is cleared", clash.cells()[1]);
        board.clear(clash.cells()[1])?;
    }
    let outcome = Solver::new(&model)?.solve(&board, &Search::new());
    println!("{} solutions\n", outcome.count);

    print!("{}", model.to_yaml(&board));
    Ok(())
}
