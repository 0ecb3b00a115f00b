//! A puzzle's matrix, for other programs and other machines.

use std::io::{self, Write};

use super::compiled::Compiled;
use super::shard;
use crate::board::Board;
use crate::compile::RuleEncoding;
use crate::matrix::Cnf;
use crate::meter::{Stop, Watch};
use crate::options::Shard;

pub fn fingerprint(compiled: &Compiled, puzzle: &Board, shard: Shard, watch: &Watch) -> Result<String, Stop> {
    let encoding = compiled.encode(puzzle, RuleEncoding::Transitions, watch)?;
    shard::fingerprint(&encoding.matrix, shard, watch)
}

pub fn dlx(compiled: &Compiled, puzzle: &Board, out: &mut dyn Write) -> io::Result<()> {
    let model = &compiled.model;
    let mut encoding = Watch::unlimited(|watch| compiled.encode(puzzle, RuleEncoding::Fillings, watch));
    encoding.name_items(&model.layout, model.symbols.len());
    writeln!(out, "| {}", model.name())?;
    encoding.matrix.write_dlx(out)
}

pub fn cnf(compiled: &Compiled, puzzle: &Board, out: &mut dyn Write) -> io::Result<()> {
    let model = &compiled.model;
    let encoding = Watch::unlimited(|watch| compiled.encode(puzzle, RuleEncoding::Transitions, watch));
    // Model counters obey comments such as `c ind 1 2 0`, so none starts with a user's words.
    writeln!(out, "c model \"{}\"\nc variable, cell, symbol:", model.name())?;
    for &(option, cell, symbol) in &encoding.placements {
        writeln!(out, "c {} {} {}", option + 1, model.layout.point(cell), model.symbols.name(symbol))?;
    }
    Watch::unlimited(|watch| Cnf::new(&encoding.matrix, watch)).write_dimacs(out)
}
