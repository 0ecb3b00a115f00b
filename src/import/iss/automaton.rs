//! `NFA`, whose key is an automaton packed into bits.

use std::collections::{BTreeMap, BTreeSet};

use bitstream_io::{BigEndian, BitRead, BitReader};

use super::board::Cell;
use super::draft::{Draft, Said};
use super::regex::value_word;
use super::rule::Rule;
use super::text::{self, Item};
use crate::error::one_line;
use crate::spec::{ConditionSpec, Move, PatternSpec, Style};

/// States are numbered from 0, and so are symbols. The symbol after the last value stands between two parts.
#[derive(Default)]
struct Automaton {
    starts: BTreeSet<u32>,
    accepts: BTreeSet<u32>,
    /// The symbols that lead from one state to another, as bits.
    moves: BTreeMap<(u32, u32), u32>,
}

pub fn nfa(draft: &mut Draft, item: &Item) -> Said {
    let key = item.arg(0);
    let automaton = match key {
        "" => Automaton::default(),
        _ => unpacked(&text::key_bytes(item, key)?).ok_or_else(|| text::damaged(item))?,
    };
    draft.spend(automaton.marked_states())?;
    let break_bit = 1 << draft.board.values.len();
    let has_breaks = automaton.moves.values().any(|symbols| symbols & break_bit != 0);
    let number = draft.kinds.number_of(key);
    let mut rules = Vec::new();
    for (name, words) in text::named_lists(item.args_from(1)) {
        let mut parts = draft.parts(item, words)?;
        if parts.len() > 1 && !has_breaks {
            let cure = "make the automaton again in ISS, as one of several segments";
            return Err(item.error("has cells in parts, which its automaton cannot tell apart", cure));
        }
        let gaps = gaps(&parts);
        parts.retain(|part| !part.is_empty());
        let source = format!("NFA {number} {gaps:?} {name}");
        let kind = match draft.kinds.recall(&source) {
            Some(kind) => Some(kind),
            None => {
                draft.spend(automaton.marked_states())?;
                draft.spend(automaton.work(&gaps, break_bit))?;
                condition(&automaton, &gaps, &draft.board.values, &name).map(|condition| {
                    draft.kinds.make(source, if name.is_empty() { "automaton" } else { &name }, condition)
                })
            }
        };
        rules.push(kind.map_or_else(Rule::never, |kind| Rule::on_parts(kind, parts)));
    }
    Ok(rules)
}

/// If some parts are empty, how many breaks come before each of the others, and after the last. Else nothing.
fn gaps(parts: &[Vec<Cell>]) -> Vec<usize> {
    let mut gaps: Vec<usize> = parts.split(|part| !part.is_empty()).map(<[_]>::len).collect();
    if gaps.len() > parts.len() {
        return Vec::new();
    }
    let last = gaps.len() - 1;
    gaps[1..last].iter_mut().for_each(|empty_parts| *empty_parts += 1);
    gaps
}

/// Nothing, if the automaton plainly accepts nothing.
fn condition(automaton: &Automaton, gaps: &[usize], values: &[i64], name: &str) -> Option<ConditionSpec> {
    let pattern = match gaps {
        [] => pattern(automaton, values)?,
        _ => pattern(&automaton.across(gaps, 1 << values.len()), values)?,
    };
    let words = match name {
        "" => "the values are accepted by an automaton".to_owned(),
        _ => format!("the values are accepted by the automaton “{}”", one_line(name)),
    };
    Some(ConditionSpec::new().matches(pattern).draw(Style::Line).description(words))
}

impl Automaton {
    /// How many states start or accept. A key of a few characters may have thousands.
    fn marked_states(&self) -> usize {
        self.starts.len() + self.accepts.len()
    }

    /// One more than the highest state that has a move.
    fn states(&self) -> u32 {
        self.moves.keys().map(|&(from, to)| from.max(to) + 1).max().unwrap_or(0)
    }

    /// Where each move on a break starts and ends, in order.
    fn breaks(&self, break_bit: u32) -> Vec<(u32, u32)> {
        self.moves.iter().filter(|(_, symbols)| *symbols & break_bit != 0).map(|(&ends, _)| ends).collect()
    }

    /// A bound on the moves and states that are made for a rule with these gaps.
    fn work(&self, gaps: &[usize], break_bit: u32) -> usize {
        let ways = self.breaks(break_bit).chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(1);
        let leaps =
            |&gap: &usize| ways.saturating_pow(gap.saturating_sub(1) as u32).saturating_mul(gap.max(1));
        let size = self.moves.len().max(self.states() as usize);
        size.saturating_mul(gaps.iter().map(leaps).fold(1, usize::saturating_add))
    }

    /// A rule has no empty parts. So this has a copy of the automaton for each part that has cells, and takes all the
    /// breaks of one of the [`gaps`] at once.
    fn across(&self, gaps: &[usize], break_bit: u32) -> Self {
        let breaks = self.breaks(break_bit);
        // Each state, with each that so many breaks lead to.
        let leaps = |count: usize| {
            let targets = |from: u32| {
                let first = breaks.partition_point(|ends| ends.0 < from);
                breaks[first..].iter().take_while(move |ends| ends.0 == from).map(|ends| ends.1)
            };
            let states = self.moves.keys().flat_map(|&(from, to)| [from, to]);
            let mut leaps: BTreeSet<(u32, u32)> = states.map(|state| (state, state)).collect();
            for _ in 0..count {
                leaps = leaps.iter().flat_map(|&(from, at)| targets(at).map(move |to| (from, to))).collect();
            }
            leaps
        };
        let (states, parts) = (self.states(), gaps.len() - 1);
        let copy = |part: usize, state: u32| part as u32 * states + state;
        let mut whole = Self::default();
        for part in 0..parts {
            let on_values = self
                .moves
                .iter()
                .map(|(&(from, to), symbols)| ((copy(part, from), copy(part, to)), symbols & !break_bit));
            whole.moves.extend(on_values);
        }
        for (part, &gap) in gaps.iter().enumerate().take(parts).skip(1) {
            let on_break = |(from, to)| ((copy(part - 1, from), copy(part, to)), break_bit);
            whole.moves.extend(leaps(gap).into_iter().map(on_break));
        }
        let opening = leaps(gaps[0]).into_iter().filter(|(from, _)| self.starts.contains(from));
        whole.starts = opening.map(|(_, to)| to).collect();
        let closing = leaps(gaps[parts]).into_iter().filter(|(_, to)| self.accepts.contains(to));
        whole.accepts = closing.map(|(from, _)| copy(parts - 1, from)).collect();
        whole
    }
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
    let names = |states: &BTreeSet<u32>| states.iter().map(name).collect::<Vec<_>>().join(" ").into();
    let is_empty = starts.is_empty() || accepts.is_empty() || written.is_empty();
    (!is_empty).then(|| PatternSpec::Automaton {
        start: names(starts),
        accept: names(accepts),
        moves: written,
    })
}
