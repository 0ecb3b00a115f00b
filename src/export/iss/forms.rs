//! Says compiled constraints with ISS's general ones: `Sum`, `Pair`, `NFA`, `Or` and givens.

use std::sync::Arc;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::keys;
use super::plan::Plan;
use crate::board::{Cell, all_symbols};
use crate::constraint::{Automaton, DEAD, Form, Linear, Member};
use crate::limits;
use crate::meter::Watch;
use crate::model::pattern::Pattern;
use crate::model::{Condition, Rule};

/// No alternative holds.
const NEVER: &str = ".Or.End";

/// The largest weight that `Sum` takes.
const HEAVIEST: i64 = 100;

/// Steps for the automata of all of a model's formulas: about two seconds' worth.
pub const FORMULA_STEPS: usize = 400_000_000;

/// The form's automaton on cells with so many symbols each, if it has one that is not too large. A formula's uses up
/// some of the `steps`.
pub fn automaton(form: &Form, sizes: &[usize], steps: &mut usize) -> Option<Arc<Automaton>> {
    let explored = |allows: &dyn Fn(usize, usize, usize) -> bool| {
        let candidates: Vec<_> = sizes.iter().map(|&size| all_symbols(size)).collect();
        let step = |place, before, symbol| allows(place, before, symbol).then_some(symbol);
        Automaton::explore(*sizes.iter().max()?, &candidates, limits::TRANSITIONS, 0, step)
            .map(Automaton::minimised)
    };
    let made = match form {
        Form::Regular(regular) => return Some(Arc::clone(&regular.automaton)),
        Form::Linear(sum) => return sum.automaton().cloned(),
        Form::Unary(unary) => explored(&|_, _, symbol| unary.0 >> symbol & 1 == 1),
        Form::Table(table) => explored(&|place, first, second| place == 0 || table.allows(first, second)),
        Form::Nondeterministic(pattern) => pattern.automaton(limits::TRANSITIONS),
        Form::Formula(formula) => Watch::unlimited(|watch| formula.automaton(steps, watch)),
        _ => None,
    };
    made.map(Arc::new)
}

/// The cells of a choice's member.
pub fn cells_of(member: &Member<Form>, cells: &[Cell]) -> Vec<Cell> {
    member.places.iter().map(|&place| cells[place]).collect()
}

/// One item for alternatives that each have some items. Nothing, if one of them always holds.
pub fn either(alternatives: &[Vec<String>]) -> Option<String> {
    let as_one = |items: &Vec<String>| match items.as_slice() {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(format!(".And{}.End", items.concat())),
    };
    Some(format!(".Or{}.End", alternatives.iter().map(as_one).collect::<Option<String>>()?))
}

/// Writes the constraints of one rule.
pub struct Sayer<'p> {
    pub plan: &'p Plan<'p>,
    /// What ISS shows the rule's lines as.
    pub name: &'p str,
}

/// What the constraints of one problem share.
pub struct Shared {
    /// The key of each form's automaton, by its address and the numbers of its cells.
    keys: FxHashMap<(*const Form, Vec<Vec<i64>>), Option<String>>,
    /// What is left of [`FORMULA_STEPS`].
    pub steps: usize,
}

impl Shared {
    pub fn new(steps: usize) -> Self {
        Self { keys: FxHashMap::default(), steps }
    }
}

impl Sayer<'_> {
    /// `None` if ISS cannot hold it.
    pub fn items(&self, form: &Form, cells: &[Cell], shared: &mut Shared) -> Option<Vec<String>> {
        let item = match form {
            Form::Unary(unary) => match self.plan.listed(cells[0], unary.0).as_str() {
                "" => NEVER.to_owned(),
                numbers => format!(".~{}_{numbers}", self.plan.id(cells[0])),
            },
            Form::Table(table) => self.pair(cells, |first, second| table.allows(first, second)),
            Form::Linear(sum) => self.sum(sum, cells).or_else(|| self.nfa(form, cells, shared))?,
            Form::Apart(_) => return self.apart(cells),
            Form::Choice(choice) => {
                let all = |members: &Vec<Member<Form>>| {
                    let each = members
                        .iter()
                        .map(|member| self.items(&member.form, &cells_of(member, cells), shared));
                    Some(each.collect::<Option<Vec<_>>>()?.concat())
                };
                let alternatives = choice.alternatives.iter().map(all).collect::<Option<Vec<_>>>()?;
                return Some(either(&alternatives).into_iter().collect());
            }
            _ => self.nfa(form, cells, shared)?,
        };
        Some(vec![item])
    }

    /// A rule that only `matches` an automaton keeps it, since the deterministic one may be far larger.
    pub fn machine(&self, rule: &Rule) -> Option<String> {
        let Condition { logic, distinct, .. } = &*rule.condition;
        let pattern @ Pattern::Machine(machine) = logic.pattern.as_deref()? else { return None };
        let says_more = *distinct || logic.expressions().next().is_some();
        let is_plain = |&cell: &Cell| self.plan.numbers(cell) == self.plan.model.values_at(cell);
        let parts: Vec<&[Cell]> = match pattern.reads_boundaries() {
            true => (0..rule.items()).map(|place| rule.item(place)).collect(),
            false => vec![rule.read()],
        };
        if says_more || !rule.read().iter().all(is_plain) || parts.iter().any(|part| part.is_empty()) {
            return None;
        }
        let mut moves = vec![Vec::new(); machine.states];
        machine.moves.iter().for_each(|(from, atom, to)| moves[*from].push((atom, *to)));
        // The number after the last stands between two parts, and ISS wants a move on it. `None` is all the starts.
        let (lowest, highest) = self.plan.range.clone().into_inner();
        let has_breaks = std::cell::Cell::new(parts.len() == 1);
        let step = |state: Option<usize>, number| {
            let value = (number <= highest).then_some(number);
            let states = if state.is_some() { state.as_slice() } else { &machine.starts };
            let taken = states.iter().flat_map(|&state| &moves[state]).filter(|(atom, _)| atom.fits(value));
            let targets: Vec<_> = taken.map(|&(_, target)| Some(target)).collect();
            has_breaks.set(has_breaks.get() || value.is_none() && !targets.is_empty());
            targets
        };
        let accepts = |state: Option<usize>| state.is_some_and(|state| machine.accepting.contains(&state));
        let key = keys::automaton(&(lowest..=highest + i64::from(parts.len() > 1)), None, step, accepts)?;
        let ids: Vec<String> = parts.iter().map(|part| self.plan.ids(part)).collect();
        has_breaks.get().then(|| self.keyed("NFA", &key, &ids.join("~-~")))
    }

    /// An item that has a key, a name, and cells.
    pub fn keyed(&self, kind: &str, key: &str, ids: &str) -> String {
        format!(".{kind}~{key}~_{}~{ids}", utf8_percent_encode(self.name, NON_ALPHANUMERIC))
    }

    /// An inequality between neighbours becomes its sign.
    fn pair(&self, cells: &[Cell], allows: impl Fn(usize, usize) -> bool) -> String {
        let [firsts, seconds] = [0, 1].map(|place| self.plan.numbers(cells[place]));
        let allows = |a, b| symbol(&firsts, a).zip(symbol(&seconds, b)).is_some_and(|(a, b)| allows(a, b));
        let key = keys::relation(&self.plan.range, allows);
        if self.plan.share_a_side(cells[0], cells[1]) {
            if key == keys::relation(&self.plan.range, |a, b| a > b) {
                return format!(".GreaterThan~{}", self.plan.ids(cells));
            } else if key == keys::relation(&self.plan.range, |a, b| a < b) {
                return format!(".GreaterThan~{}", self.plan.ids(&[cells[1], cells[0]]));
            }
        }
        self.keyed("Pair", &key, &self.plan.ids(cells))
    }

    /// It must be an equation, on cells whose numbers are their values but for a constant. Equality has its own name.
    fn sum(&self, sum: &Linear, cells: &[Cell]) -> Option<String> {
        let mut total = (sum.low == sum.high).then_some(sum.low)?;
        for (term, &cell) in sum.terms.iter().zip(cells) {
            let (values, numbers) = (term.domain.values(), self.plan.numbers(cell));
            let excess = numbers[0].checked_sub(values[0])?;
            let is_shift = values.iter().zip(&numbers).all(|(value, number)| number - excess == *value);
            if !is_shift || term.weight.abs() > HEAVIEST {
                return None;
            }
            total += term.weight * excess;
        }
        let total = i32::try_from(total).ok()?;
        if matches!(&sum.terms[..], [one, other] if total == 0 && one.weight * other.weight == -1) {
            return Some(format!(".SameValues~2~{}", self.plan.ids(cells)));
        }
        let weights: Vec<String> = sum.terms.iter().map(|term| term.weight.to_string()).collect();
        let is_plain = sum.terms.iter().all(|term| term.weight == 1);
        let weights = if is_plain { String::new() } else { format!("_=_{}", weights.join("_")) };
        Some(format!(".Sum~{total}{weights}~{}", self.plan.ids(cells)))
    }

    fn nfa(&self, form: &Form, cells: &[Cell], shared: &mut Shared) -> Option<String> {
        let numbers = cells.iter().map(|&cell| self.plan.numbers(cell)).collect();
        let key = shared.keys.entry((form, numbers)).or_insert_with_key(|(_, numbers)| {
            let sizes: Vec<usize> = numbers.iter().map(Vec::len).collect();
            let automaton = automaton(form, &sizes, &mut shared.steps)?;
            let step = |(place, state): (usize, u32), number| {
                let next = automaton.next(place, state, symbol(numbers.get(place)?, number)?);
                (next != DEAD).then_some((place + 1, next))
            };
            keys::automaton(&self.plan.range, (0, 0), step, |(place, _)| place == cells.len())
        });
        Some(self.keyed("NFA", key.as_ref()?, &self.plan.ids(cells)))
    }

    /// For each symbol and region, an automaton that reads both of each cell and meets them together at most once.
    fn apart(&self, cells: &[Cell]) -> Option<Vec<String>> {
        let (symbols, regions) = cells.split_at(cells.len() / 2);
        let in_turn: Vec<Cell> =
            symbols.iter().zip(regions).flat_map(|(&symbol, &region)| [symbol, region]).collect();
        let ids = self.plan.ids(&in_turn);
        let mut items = Vec::new();
        for symbol in self.plan.numbers(symbols[0]) {
            for region in self.plan.numbers(regions[0]) {
                // Whether they have met, and between a cell's two numbers, whether the first was the symbol.
                let step = |(have_met, first): (bool, Option<bool>), number| match first {
                    None => Some((have_met, Some(number == symbol))),
                    Some(true) if number == region => (!have_met).then_some((true, None)),
                    Some(_) => Some((have_met, None)),
                };
                items.push(self.keyed(
                    "NFA",
                    &keys::automaton(&self.plan.range, (false, None), step, |_| true)?,
                    &ids,
                ));
            }
        }
        Some(items)
    }
}

/// The symbol that a number stands for, among a cell's.
pub fn symbol(numbers: &[i64], number: i64) -> Option<usize> {
    numbers.iter().position(|&own| own == number)
}
