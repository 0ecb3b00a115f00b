//! Counts of the words that an automaton accepts. Places with different counts cannot stand in for each other.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::constraint::{Automaton, DEAD};
use crate::meter::{Stop, Watch};
use crate::symmetry::{Labeller, Structure};

/// For each place and symbol, how many accepted words have the symbol there. `fixed` keeps one place to one symbol.
pub fn tallies(automaton: &Automaton, fixed: Option<(usize, usize)>) -> Vec<Vec<u64>> {
    /// The counts are only compared, so their remainders will do. This is the largest prime of 32 bits.
    const MODULUS: u64 = 4_294_967_291;
    let add = |count: &mut u64, more: u64| *count = (*count + more) % MODULUS;
    let places = automaton.layers.len();
    let transitions = |place: usize| {
        let live = automaton.layers[place].iter().enumerate().filter(|&(_, &next)| next != DEAD);
        let all =
            live.map(|(index, &next)| (index / automaton.symbols, index % automaton.symbols, next as usize));
        all.filter(move |&(_, symbol, _)| fixed.is_none_or(|fixed| fixed.0 != place || fixed.1 == symbol))
    };
    let mut prefixes = vec![vec![1]];
    for place in 0..places {
        let mut counts = vec![0; automaton.states(place + 1) as usize];
        transitions(place).for_each(|(state, _, next)| add(&mut counts[next], prefixes[place][state]));
        prefixes.push(counts);
    }
    let mut tallies = vec![vec![0; automaton.symbols]; places];
    let mut suffixes = vec![1];
    for place in (0..places).rev() {
        let mut counts = vec![0; automaton.states(place) as usize];
        for (state, symbol, next) in transitions(place) {
            add(&mut counts[state], suffixes[next]);
            add(&mut tallies[place][symbol], prefixes[place][state] * suffixes[next]);
        }
        suffixes = counts;
    }
    tallies
}

/// Whether the counts leave room for a symmetry, under any relabelling, that neither keeps each class of places nor
/// takes it to its mirror image. `classes` has the first place of each place's class.
pub fn may_hide_symmetries(automaton: &Automaton, classes: &[usize], watch: &Watch) -> Result<bool, Stop> {
    let firsts: Vec<usize> = (0..classes.len()).filter(|&place| classes[place] == place).collect();
    let singles = tallies(automaton, None);
    let kinds: Vec<u64> = firsts.iter().map(|&place| unordered(singles[place].clone())).collect();
    if FxHashSet::from_iter(&kinds).len() == kinds.len() {
        return Ok(false);
    }
    let size: usize = automaton.layers.iter().map(Vec::len).sum();
    let mut structure = Structure::default();
    for (&place, kind) in firsts.iter().zip(kinds) {
        watch.spend(automaton.symbols * size)?;
        let vertex = structure.add_vertex(kind);
        let pairs: Vec<_> =
            (0..automaton.symbols).map(|symbol| tallies(automaton, Some((place, symbol)))).collect();
        for (earlier, &other) in (0..vertex).zip(&firsts) {
            let counts = pairs.iter().flat_map(|tallies| &tallies[other]).copied().collect();
            structure.relate(unordered(counts), [(vertex, 0), (earlier, 0)]);
        }
    }
    let is_mirror = |images: &Vec<u32>| {
        let image = |class: &usize| firsts[images[firsts.partition_point(|first| first < class)] as usize];
        classes.iter().map(image).eq(classes.iter().rev().copied())
    };
    Ok(!Labeller::new(&structure, watch)?.finish()?.generators.iter().all(is_mirror))
}

/// A hash that no relabelling changes.
fn unordered(mut counts: Vec<u64>) -> u64 {
    counts.sort_unstable();
    FxBuildHasher.hash_one(counts)
}
