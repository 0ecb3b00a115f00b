//! Reads what a rule `matches`.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{InputError, quote};
use crate::limits;
use crate::model::pattern::{Atom, Machine, Pattern, Regex};
use crate::spec::{Move, PatternSpec, Text};

pub fn pattern(spec: &PatternSpec) -> Result<Pattern, InputError> {
    match spec {
        PatternSpec::Expression(text) => regex(text).map(Pattern::Regex),
        PatternSpec::Automaton { start, accept, moves } => {
            machine(start, accept, moves).map(Pattern::Machine)
        }
    }
}

fn too_large() -> InputError {
    InputError::limit(
        "a pattern's steps",
        limits::PATTERN_STEPS,
        "use `*` or `+` for long repeats, or split the rule",
    )
}

fn regex(text: &Text) -> Result<Regex, InputError> {
    let mut reader = Reader { text, at: 0, depth: 0 };
    let regex = reader.either()?;
    if reader.peek().is_some() {
        return Err(reader.error("this `)` closes nothing", "remove it"));
    }
    if written_out(&regex) > limits::PATTERN_STEPS { Err(text.blame(too_large())) } else { Ok(regex) }
}

/// Its size with each counted repeat written out.
fn written_out(regex: &Regex) -> usize {
    match regex {
        Regex::Atom(_) => 1,
        Regex::Sequence(items) | Regex::Either(items) => {
            items.iter().map(written_out).fold(1, usize::saturating_add)
        }
        Regex::Repeat { inner, least, most } => {
            written_out(inner).saturating_mul(most.unwrap_or(*least).saturating_add(1))
        }
    }
}

fn machine(start: &Text, accept: &Text, moves: &[Move]) -> Result<Machine, InputError> {
    let mut numbers = FxHashMap::<String, usize>::default();
    let mut states = |names: &Text| -> Vec<usize> {
        let number = |name: &str| {
            let fresh = numbers.len();
            *numbers.entry(name.to_owned()).or_insert(fresh)
        };
        names.split_whitespace().map(number).collect()
    };
    let mut machine =
        Machine { states: 0, starts: states(start), accepting: states(accept), moves: Vec::new() };
    for Move { from, on, to } in moves {
        let mut reader = Reader { text: on, at: 0, depth: 0 };
        let atom = reader.atom()?;
        if reader.peek().is_some() {
            return Err(
                reader.error("a move reads only one value", "write a set as `[135]`, and twelve as `<12>`")
            );
        }
        let (sources, targets) = (states(from), states(to));
        if machine.moves.len() + sources.len() * targets.len() > limits::PATTERN_STEPS {
            return Err(to.blame(too_large()));
        }
        for source in sources {
            machine.moves.extend(targets.iter().map(|&target| (source, atom.clone(), target)));
        }
    }
    machine.states = numbers.len();
    check_names(start, accept, moves)?;
    Ok(machine)
}

/// A state that is named only once is a slip of the pen.
fn check_names(start: &Text, accept: &Text, moves: &[Move]) -> Result<(), InputError> {
    let entered = || moves.iter().map(|one| &one.to).chain([start]);
    let left = || moves.iter().map(|one| &one.from).chain([accept]);
    let known: FxHashSet<&str> = left().flat_map(|names| names.split_whitespace()).collect();
    for names in entered() {
        if let Some(name) = names.split_whitespace().find(|name| !known.contains(name)) {
            let cause = format!("the state {} has no moves, and does not accept", quote(name));
            return Err(names.error(cause, "check its spelling, or leave out the moves that lead to it"));
        }
    }
    Ok(())
}

struct Reader<'t> {
    text: &'t Text,
    at: usize,
    depth: usize,
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn take(&mut self, sign: char) -> bool {
        let is_there = self.peek() == Some(sign);
        if is_there {
            self.at += sign.len_utf8();
        }
        is_there
    }

    fn error(&self, cause: impl Into<String>, cure: &str) -> InputError {
        self.text.blame_at(self.at, InputError::new(cause, cure))
    }

    fn unexpected(&mut self, wanted: &str) -> InputError {
        let found = self.peek().map_or("the end".to_owned(), |sign| quote(&sign.to_string()));
        let cure = "a pattern is made of values, as in `[13579]+2.*`; write twelve as `<12>`, and a letter as its value";
        self.error(format!("expected {wanted} in the pattern, found {found}"), cure)
    }

    fn expect(&mut self, sign: char) -> Result<(), InputError> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn nest(&mut self) -> Result<(), InputError> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let error = InputError::limit("nesting", limits::NESTING, "simplify the pattern");
            return Err(self.text.blame_at(self.at, error));
        }
        Ok(())
    }

    fn either(&mut self) -> Result<Regex, InputError> {
        let mut branches = vec![self.sequence()?];
        while self.take('|') {
            branches.push(self.sequence()?);
        }
        Ok(Regex::Either(branches))
    }

    fn sequence(&mut self) -> Result<Regex, InputError> {
        let mut items = Vec::new();
        while self.peek().is_some_and(|sign| sign != '|' && sign != ')') {
            items.push(self.repeated()?);
        }
        Ok(Regex::Sequence(items))
    }

    fn repeated(&mut self) -> Result<Regex, InputError> {
        let depth = self.depth;
        let mut regex = if self.take('(') {
            self.nest()?;
            let inner = self.either()?;
            self.expect(')')?;
            inner
        } else {
            Regex::Atom(self.atom()?)
        };
        while let Some((least, most)) = self.times()? {
            self.nest()?;
            if self.peek() == Some('?') {
                return Err(self.error(
                    "a pattern has no lazy repeats",
                    "remove the `?`, or put brackets around the repeat",
                ));
            }
            regex = Regex::Repeat { inner: Box::new(regex), least, most };
        }
        self.depth = depth;
        Ok(regex)
    }

    fn times(&mut self) -> Result<Option<(usize, Option<usize>)>, InputError> {
        const SIGNS: [(char, usize, Option<usize>); 3] = [('*', 0, None), ('+', 1, None), ('?', 0, Some(1))];
        if let Some(&(_, least, most)) = SIGNS.iter().find(|(sign, ..)| self.take(*sign)) {
            return Ok(Some((least, most)));
        } else if !self.take('{') {
            return Ok(None);
        }
        let least = self.number()?;
        let most = match (self.take(','), self.peek()) {
            (false, _) => Some(least),
            (true, Some('}')) => None,
            (true, _) => Some(self.number()?),
        };
        if most.is_some_and(|most| most < least) {
            return Err(self.error("the repeat's counts fall", "put the smaller first, as in `{2,4}`"));
        }
        self.expect('}')?;
        Ok(Some((least, most)))
    }

    fn number<N: std::str::FromStr>(&mut self) -> Result<N, InputError> {
        self.peek();
        let rest = &self.text[self.at..];
        let length = rest.find(|sign: char| !sign.is_ascii_digit() && sign != '-').unwrap_or(rest.len());
        let Ok(number) = rest[..length].parse() else { return Err(self.unexpected("a number")) };
        self.at += length;
        Ok(number)
    }

    fn value(&mut self) -> Result<i64, InputError> {
        if self.take('<') {
            let value = self.number()?;
            return self.expect('>').map(|()| value);
        }
        let digit =
            self.peek().and_then(|sign| sign.to_digit(10)).ok_or_else(|| self.unexpected("a value"))?;
        self.at += 1;
        Ok(digit.into())
    }

    fn atom(&mut self) -> Result<Atom, InputError> {
        if self.take('/') {
            return Ok(Atom::Boundary);
        } else if self.take('.') {
            return Ok(Atom::Values { ranges: Vec::new(), is_negated: true });
        } else if !self.take('[') {
            let value = self.value()?;
            return Ok(Atom::Values { ranges: vec![value..=value], is_negated: false });
        }
        let is_negated = self.take('^');
        let mut ranges = Vec::new();
        while ranges.is_empty() || !self.take(']') {
            let low = self.value()?;
            let high = if self.take('-') { self.value()? } else { low };
            if high < low {
                return Err(
                    self.error("the range falls", "put the smaller value first, as in `[2-5]` or `[9-<12>]`")
                );
            }
            if high > low
                && ranges
                    .last()
                    .is_some_and(|before: &RangeInclusive<i64>| (low..=high).contains(before.end()))
            {
                let cause = "the set has a value twice, since each digit is one";
                return Err(self.error(cause, "write ten to sixteen as `[<10>-<16>]`"));
            }
            ranges.push(low..=high);
        }
        Ok(Atom::Values { ranges, is_negated })
    }
}
