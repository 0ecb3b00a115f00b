//! The keys into which ISS packs a relation or an automaton.

use std::hash::Hash;
use std::io;
use std::ops::RangeInclusive;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bitstream_io::{BigEndian, BitWrite, BitWriter};
use rustc_hash::{FxHashMap, FxHashSet};

/// A state's number has at most 16 bits.
const MOST_STATES: usize = 1 << 16;

/// A bit for each two numbers, six to a character and the lowest first.
pub fn relation(range: &RangeInclusive<i64>, allows: impl Fn(i64, i64) -> bool) -> String {
    let pairs = range.clone().flat_map(|a| range.clone().map(move |b| (a, b)));
    let bits: Vec<bool> = pairs.map(|(a, b)| allows(a, b)).collect();
    let character = |six: &[bool]| {
        let number = six.iter().rev().fold(0, |number, &bit| 2 * number + usize::from(bit));
        char::from(base64::alphabet::URL_SAFE.as_str().as_bytes()[number])
    };
    bits.chunks(6).map(character).collect()
}

/// The automaton of the states that `step` leads to, unless they or the moves of one are too many.
pub fn automaton<S: Copy + Eq + Hash, Targets: IntoIterator<Item = S>>(
    range: &RangeInclusive<i64>,
    start: S,
    step: impl Fn(S, i64) -> Targets,
    accepts: impl Fn(S) -> bool,
) -> Option<String> {
    let moves = |state| {
        let on = |(number, symbol)| step(state, number).into_iter().map(move |target| (symbol, target));
        range.clone().zip(0..).flat_map(on).collect::<Vec<(u32, S)>>()
    };
    let (mut states, mut seen) = (vec![start], FxHashSet::from_iter([start]));
    let mut next = 0;
    while let Some(&state) = states.get(next) {
        states
            .extend(moves(state).into_iter().map(|(_, target)| target).filter(|&target| seen.insert(target)));
        next += 1;
        if states.len() > MOST_STATES {
            return None;
        }
    }
    // The start comes first, and then the other accepting states.
    states[1..].sort_by_key(|&state| !accepts(state));
    let numbers: FxHashMap<S, u32> = states.iter().copied().zip(0..).collect();
    let row =
        |&state: &S| moves(state).into_iter().map(|(symbol, target)| (symbol, numbers[&target])).collect();
    let rows: Vec<Row> = states.iter().map(row).collect();
    let accepting = states[1..].iter().filter(|&&state| accepts(state)).count();
    let bytes = packed(&rows, range.clone().count(), accepts(start), accepting).ok()?;
    Some(URL_SAFE_NO_PAD.encode(bytes))
}

/// The symbol and the target of each move from a state.
type Row = Vec<(u32, u32)>;

/// A header, and then for each state the number of its moves and those moves. It fails if a number needs more bits
/// than the format has for it.
fn packed(rows: &[Row], symbols: usize, start_accepts: bool, others_accepting: usize) -> io::Result<Vec<u8>> {
    const PLAIN_FORMAT: u32 = 0;
    let bits_for = |choices: usize| choices.next_power_of_two().ilog2();
    let (state_bits, symbol_bits) = (bits_for(rows.len()).max(1), bits_for(symbols));
    let count_bits = bits_for(1 + rows.iter().map(Vec::len).max().unwrap_or(0));
    let mut fields = vec![
        (2, PLAIN_FORMAT),
        (4, state_bits - 1),
        (4, symbols as u32 - 1),
        (state_bits, 1),
        (state_bits, others_accepting as u32),
        (1, start_accepts.into()),
        (4, count_bits),
    ];
    for row in rows {
        fields.push((count_bits, row.len() as u32));
        fields.extend(row.iter().flat_map(|&(symbol, target)| [(symbol_bits, symbol), (state_bits, target)]));
    }
    let mut writer = BitWriter::endian(Vec::new(), BigEndian);
    fields.into_iter().try_for_each(|(bits, number)| writer.write_var(bits, number))?;
    writer.byte_align()?;
    Ok(writer.into_writer())
}
