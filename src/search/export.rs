//! A puzzle's matrix, for other programs and other machines.

use std::io::{self, Write};

use super::compiled::Compiled;
use super::shard;
use crate::board::Board;
use crate::encode::{Encoding, RuleEncoding};
use crate::matrix::Cnf;
use crate::meter::{Stop, Watch};
use crate::options::Shard;

pub fn fingerprint(compiled: &Compiled, puzzle: &Board, shard: Shard, watch: &Watch) -> Result<String, Stop> {
    let encoding = compiled.encode(puzzle, RuleEncoding::Transitions, watch)?;
    shard::fingerprint(&encoding.matrix, shard, watch)
}

fn encode(compiled: &Compiled, puzzle: &Board, rules: RuleEncoding) -> io::Result<Encoding> {
    let checked = Watch::unlimited(|watch| compiled.check_matrix(watch));
    checked.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
    Ok(Watch::unlimited(|watch| compiled.encode(puzzle, rules, watch)))
}

pub fn dlx(compiled: &Compiled, puzzle: &Board, out: &mut dyn Write) -> io::Result<()> {
    let model = &compiled.model;
    let mut encoding = encode(compiled, puzzle, RuleEncoding::Fillings)?;
    encoding.name_items(
        &Watch::unlimited(|watch| compiled.unfolded(watch)).problem,
        model.layout.all_cells().map(|cell| model.layout.reference(cell)).collect(),
    );
    writeln!(out, "| {}", model.name())?;
    encoding.matrix.write_dlx(out)
}

pub fn cnf(compiled: &Compiled, puzzle: &Board, out: &mut dyn Write) -> io::Result<()> {
    let model = &compiled.model;
    let encoding = encode(compiled, puzzle, RuleEncoding::Transitions)?;
    // Model counters obey comments such as `c ind 1 2 0`, so none starts with a user's words.
    writeln!(out, "c model \"{}\"\nc variable, cell, symbol:", model.name())?;
    for placement in &encoding.placements {
        let cell = placement.variable.cell();
        let (name, symbol) = (model.layout.reference(cell), model.symbols_at(cell).name(placement.symbol));
        writeln!(out, "c {} {name} {symbol}", placement.option + 1)?;
    }
    Watch::unlimited(|watch| Cnf::new(&encoding.matrix, watch)).write_dimacs(out)
}
