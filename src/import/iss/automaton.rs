//! `NFA`, whose key is an automaton packed into bits.

use std::collections::BTreeMap;

use bitstream_io::{BigEndian, BitRead, BitReader};

use super::draft::{Draft, Said};
use super::regex::value_word;
use super::rule::Rule;
use super::text::{self, Item};
use crate::error::one_line;
use crate::spec::{ConditionSpec, Move, PatternSpec, Style};

/// States are numbered from 0, and so are symbols. The symbol after the last value stands between two parts.
#[derive(Default)]
struct Automaton {
    starts: Vec<u32>,
    accepts: Vec<u32>,
    /// The symbols that lead from one state to another, as bits.
    moves: BTreeMap<(u32, u32), u32>,
}

pub fn nfa(draft: &mut Draft, item: &Item) -> Said {
    let key = item.arg(0);
    let automaton = match key {
        "" => Automaton::default(),
        _ => unpacked(&text::key_bytes(item, key)?).ok_or_else(|| text::damaged(item))?,
    };
    let has_breaks = automaton.moves.values().any(|symbols| symbols >> draft.board.values.len() > 0);
    let mut kinds = BTreeMap::new();
    let mut rules = Vec::new();
    for (name, words) in text::named_lists(item.args_from(1)) {
        let parts = draft.parts(item, words)?;
        if parts.len() > 1 && !has_breaks {
            let cure = "make the automaton again in ISS, as one of several segments";
            return Err(item.error("has cells in parts, which its automaton cannot tell apart", cure));
        }
        if !kinds.contains_key(&name) {
            draft.spend(key.len())?;
            kinds.insert(name.clone(), kind(draft, key, &name, &automaton));
        }
        rules.push(kinds[&name].clone().map_or_else(Rule::never, |kind| Rule::on_parts(kind, parts)));
    }
    Ok(rules)
}

/// Nothing, if the automaton plainly accepts nothing.
fn kind(draft: &mut Draft, key: &str, name: &str, automaton: &Automaton) -> Option<ConditionSpec> {
    let source = format!("NFA {key} {name}");
    draft.kinds.recall(&source).or_else(|| {
        let condition =
            ConditionSpec::new().matches(pattern(automaton, &draft.board.values)?).draw(Style::Line);
        let name = one_line(name);
        let (title, words) = match name.as_str() {
            "" => ("automaton", "the values are accepted by an automaton".to_owned()),
            name => (name, format!("the values are accepted by the automaton “{name}”")),
        };
        Some(draft.kinds.make(source, title, condition.description(words)))
    })
}

/// The starting states come first, and then the other accepting ones. Each state's moves follow the header in turn:
/// as a count and so many symbols with their targets, or if `is_packed`, as a bit for each symbol and then the targets.
fn unpacked(bytes: &[u8]) -> Option<Automaton> {
    let mut reader = BitReader::endian(bytes, BigEndian);
    let mut read = |bits: u32| reader.read_var::<u32>(bits).ok();
    let is_packed = read(2).filter(|&format| format < 2)? == 1;
    let state_bits = read(4)? + 1;
    let symbols = read(4)? + 1;
    let (starts, accepts) = (read(state_bits)?, read(state_bits)?);
    let mut automaton = Automaton { starts: (0..starts).collect(), ..Automaton::default() };
    for start in (0..starts).rev() {
        automaton.accepts.extend((read(1)? == 1).then_some(start));
    }
    automaton.accepts.extend(starts..starts + accepts);
    let head_bits = if is_packed { symbols } else { read(4)? };
    let symbol_bits = symbols.next_power_of_two().ilog2();
    let mut state = 0;
    while let Some(head) = read(head_bits).filter(|_| head_bits > 0) {
        let mut listed = (0..symbols).filter(|symbol| head >> symbol & 1 == 1);
        for _ in 0..if is_packed { head.count_ones() } else { head } {
            let symbol = if is_packed { listed.next() } else { read(symbol_bits) }?;
            *automaton.moves.entry((state, read(state_bits)?)).or_default() |= 1 << symbol;
        }
        state += 1;
    }
    Some(automaton)
}

fn pattern(Automaton { starts, accepts, moves }: &Automaton, values: &[i64]) -> Option<PatternSpec> {
    let name = |state: &u32| format!("s{state}");
    let mut written = Vec::new();
    for ((from, to), symbols) in moves {
        let read = values.iter().enumerate().filter(|(symbol, _)| symbols >> symbol & 1 == 1);
        let words: Vec<String> = read.map(|(_, &value)| value_word(value)).collect();
        let on_values = match words.as_slice() {
            [] => None,
            [only] => Some(only.clone()),
            _ if words.len() == values.len() => Some(".".to_owned()),
            _ => Some(format!("[{}]", words.concat())),
        };
        let on_break = (symbols >> values.len() & 1 == 1).then(|| "/".to_owned());
        let ways = on_values.into_iter().chain(on_break);
        written.extend(ways.map(|on| Move { from: name(from).into(), on: on.into(), to: name(to).into() }));
    }
    let names = |states: &[u32]| states.iter().map(name).collect::<Vec<_>>().join(" ").into();
    let is_empty = starts.is_empty() || accepts.is_empty() || written.is_empty();
    (!is_empty).then(|| PatternSpec::Automaton {
        start: names(starts),
        accept: names(accepts),
        moves: written,
    })
}
