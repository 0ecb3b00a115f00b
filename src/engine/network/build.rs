//! Chooses each constraint's form, from what it says and which of its cells are peers.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Constraint, Form, Onlookers, Part, Paths, Sets, UnitSum};
use crate::board::{Cell, SymbolSet, all_symbols, members};
use crate::compile::{Automaton, Problem, Sum, crowded_sums, implied_sums, views};
use crate::engine::mask::Mask;

/// A constraint is kept as a list of sets only if it has at most this many.
const MOST_SETS: usize = 600;

/// A sum that is not a [`UnitSum`] is followed exactly, and not just bounded, up to this many transitions.
const MOST_TRANSITIONS: usize = 20_000;

/// Implied sums of more cells than this rarely narrow anything.
const LONGEST_IMPLIED: usize = 10;

/// The problem's rules and, if `implied`, the sums that follow from them. Groups are not among them.
pub fn constraints<M: Mask>(problem: &Problem, peers: &[Vec<Cell>], implied: bool) -> Vec<Constraint<M>> {
    let mut builder = Builder {
        problem,
        peers,
        constraints: Vec::new(),
        tables: FxHashMap::default(),
        paths: FxHashMap::default(),
    };
    problem.pairs.iter().for_each(|pair| builder.add_pair(pair.cells, &pair.table));
    problem.sums.iter().for_each(|sum| builder.add_sum(sum));
    // Automata are shared by address, so these must outlive the builder.
    let mut derived = Vec::new();
    if implied {
        derived = implied_sums(problem, LONGEST_IMPLIED);
        derived.truncate(problem.cells() / 2);
        derived.extend(crowded_sums(problem));
    }
    derived.iter().for_each(|sum| builder.add_sum(sum));
    for tie in &problem.ties {
        match builder.are_distinct(&tie.cells).then(|| accepted_sets(&tie.automaton)).flatten() {
            Some(sets) => builder.add_sets(&tie.cells, sets),
            None => builder.add_paths(&tie.cells, &tie.automaton),
        }
    }
    builder.constraints
}

/// Each house as a constraint, which finds its hidden singles and, if `locking`, its locked candidates.
pub fn houses<M: Mask>(
    problem: &Problem,
    peers: &[Vec<Cell>],
    locking: bool,
) -> impl Iterator<Item = Constraint<M>> {
    problem.groups.iter().filter(|group| problem.is_house(group)).map(move |house| {
        let onlookers = if locking { onlookers(house, peers) } else { Vec::new() };
        Constraint {
            cells: house.clone(),
            form: Form::Sets(Sets { choices: vec![M::from_set(all_symbols(problem.symbols))], onlookers }),
        }
    })
}

fn onlookers(cells: &[Cell], peers: &[Vec<Cell>]) -> Vec<Onlookers> {
    let apart = |view: u128| {
        (0..cells.len()).filter(|place| view >> place & 1 == 0).map(|place| cells[place]).collect()
    };
    views(cells, peers).into_iter().map(|(view, cells)| Onlookers { apart: apart(view), cells }).collect()
}

struct Builder<'p, M> {
    problem: &'p Problem,
    peers: &'p [Vec<Cell>],
    constraints: Vec<Constraint<M>>,
    tables: FxHashMap<Vec<SymbolSet>, Arc<[M]>>,
    paths: FxHashMap<(*const Automaton, bool), Arc<Paths<M>>>,
}

impl<M: Mask> Builder<'_, M> {
    fn add(&mut self, cells: &[Cell], form: Form<M>) {
        self.constraints.push(Constraint { cells: cells.to_vec(), form });
    }

    fn are_distinct(&self, cells: &[Cell]) -> bool {
        let sees_earlier = |place: usize| {
            cells[..place]
                .iter()
                .all(|earlier| self.peers[cells[place].index()].binary_search(earlier).is_ok())
        };
        (1..=self.problem.symbols).contains(&cells.len()) && (1..cells.len()).all(sees_earlier)
    }

    fn add_pair(&mut self, cells: [Cell; 2], table: &[SymbolSet]) {
        let apart = SymbolSet::from(self.are_distinct(&cells));
        let table = table.iter().enumerate().map(|(symbol, second)| second & !(apart << symbol)).collect();
        let shared = self
            .tables
            .entry(table)
            .or_insert_with_key(|table| table.iter().map(|&set| M::from_set(set)).collect());
        let form = Form::Pair(Arc::clone(shared));
        self.add(&cells, form);
    }

    fn add_sets(&mut self, cells: &[Cell], sets: Vec<SymbolSet>) {
        let onlookers = onlookers(cells, self.peers);
        self.add(cells, Form::Sets(Sets { choices: sets.into_iter().map(M::from_set).collect(), onlookers }));
    }

    fn add_paths(&mut self, cells: &[Cell], automaton: &Automaton) {
        let distinct = self.are_distinct(cells);
        let build = || {
            Paths::new(distinct.then(|| automaton.without_repeats()).flatten().as_ref().unwrap_or(automaton))
        };
        let form = Form::Paths(Arc::clone(
            self.paths.entry((automaton, distinct)).or_insert_with(|| Arc::new(build())),
        ));
        self.add(cells, form);
    }

    fn add_sum(&mut self, sum: &Sum) {
        let (values, linear) = (&self.problem.values, &sum.linear);
        let alike = linear.weights.windows(2).all(|pair| pair[0] == pair[1]) && self.are_distinct(&sum.cells);
        if let Some(sets) = alike.then(|| sets_with_sum(values, sum)).flatten() {
            return self.add_sets(&sum.cells, sets);
        } else if let &[a, b] = sum.cells.as_slice() {
            let holds = |first: i64, second: i64| {
                (linear.low..=linear.high).contains(&(linear.weights[0] * first + linear.weights[1] * second))
            };
            let seconds = |&first: &i64| {
                (0..values.len())
                    .filter(|&second| holds(first, values[second]))
                    .fold(0, |set, second| set | 1 << second)
            };
            return self.add_pair([a, b], &values.iter().map(seconds).collect::<Vec<_>>());
        }
        let unit = unit_sum(self.problem, sum);
        let exact =
            unit.is_none() && !sum.cells.is_empty() && linear.most_transitions(values) <= MOST_TRANSITIONS;
        match exact.then(|| linear.automaton(values)).flatten() {
            Some(automaton) => self.add_paths(&sum.cells, automaton),
            None => self.add(&sum.cells, Form::Sum(Arc::clone(linear), unit)),
        }
    }
}

/// The sum in terms of bit places, if its values are consecutive and its weights small.
fn unit_sum(problem: &Problem, sum: &Sum) -> Option<UnitSum> {
    const HEAVIEST: i64 = 2;
    const LONGEST: usize = 400;
    let (linear, first) = (&sum.linear, problem.values[0]);
    let consecutive = problem.values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    if !consecutive
        || problem.symbols > 16
        || sum.cells.len() > LONGEST
        || linear.weights.iter().any(|weight| weight.abs() > HEAVIEST)
    {
        return None;
    }
    let mut parts = Vec::new();
    for level in (-HEAVIEST..=HEAVIEST).filter(|&level| level != 0) {
        let reaching = sum
            .cells
            .iter()
            .zip(&linear.weights)
            .filter(|&(_, weight)| weight / level > 0)
            .map(|(&cell, _)| cell);
        parts.extend(
            problem
                .split_by_groups(reaching.collect())
                .into_iter()
                .map(|cells| Part { cells, negative: level < 0 }),
        );
    }
    // A cell's value is `first + place`, and its negative is `reversed place - first - 15`.
    let offset: i64 = linear
        .weights
        .iter()
        .map(|&weight| if weight > 0 { weight * first } else { weight * (first + 15) })
        .sum();
    let bound = |bound: i64| (bound - offset).clamp(-1, 16 * HEAVIEST * LONGEST as i64) as i16;
    Some(UnitSum { parts, low: bound(linear.low), high: bound(linear.high) })
}

/// The sets of distinct symbols that satisfy a sum with equal weights, if there are few.
fn sets_with_sum(values: &[i64], sum: &Sum) -> Option<Vec<SymbolSet>> {
    const MOST_TRIED: usize = 15_000;
    let (size, linear) = (sum.cells.len(), &sum.linear);
    let mut sets = Vec::new();
    let mut set = all_symbols(size);
    for _ in 0..MOST_TRIED {
        if (linear.low..=linear.high)
            .contains(&(linear.weights[0] * members(set).map(|symbol| values[symbol]).sum::<i64>()))
        {
            sets.push(set);
        }
        // Gosper's step to the next set of the same size.
        let Some(carried) =
            set.checked_add(set & set.wrapping_neg()).filter(|&next| next <= all_symbols(values.len()))
        else {
            return (sets.len() <= MOST_SETS).then_some(sets);
        };
        set = carried | (set ^ carried) >> 2 >> set.trailing_zeros();
    }
    None
}

/// The sets of distinct symbols that an automaton accepts, if it ignores their order and they are few.
fn accepted_sets(automaton: &Automaton) -> Option<Vec<SymbolSet>> {
    let mut sets = Vec::new();
    let rising = |word: &[u8]| {
        all_symbols(automaton.symbols) & !word.last().map_or(0, |&last| all_symbols(usize::from(last) + 1))
    };
    let listed = automaton.ignores_order()
        && automaton.words(20 * MOST_SETS, &rising, &mut |word| {
            sets.push(word.iter().fold(0, |set, symbol| set | 1 << symbol))
        });
    (listed && sets.len() <= MOST_SETS).then_some(sets)
}
