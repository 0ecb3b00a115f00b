//! Turns each rule into the simplest constraints that say the same.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::Automaton;
use super::explore::{Explorer, Prefix};
use super::linear::{self, Linear};
use super::{Pair, Problem, Refusal, Statement, Sum, Tie};
use crate::board::{Cell, SymbolSet, all_symbols};
use crate::meter::{Stop, Watch};
use crate::model::{Logic, Model, Rule};
use crate::{InputError, limits};

/// Terms that may be evaluated for one model: a couple of seconds' worth.
const FUEL: usize = 400_000_000;

/// A transition is an option of up to this many entries.
const ENTRIES_PER_TRANSITION: usize = 4;

/// A statement, compiled for any cells.
struct Compiled {
    sums: Vec<Linear>,
    automaton: Option<Arc<Automaton>>,
    /// For two cells, the second's symbols for each of the first's.
    table: Option<Arc<Vec<SymbolSet>>>,
    transitions: usize,
}

/// Which statement: its logic's number, whether it is the `along`, the rule's length, and the clue.
type Key = (usize, bool, usize, i64);

pub struct RuleCompiler<'m> {
    model: &'m Model,
    watch: &'m Watch,
    logics: FxHashMap<&'m Logic, usize>,
    compiled: FxHashMap<Key, Rc<Compiled>>,
    /// A few recent prefixes, by the conjuncts that they were made for.
    prefixes: FxHashMap<(Key, Vec<usize>), Prefix>,
    sums: FxHashMap<(Vec<i64>, i64, i64), Arc<Linear>>,
    groups: FxHashSet<Vec<Cell>>,
    fuel: usize,
    /// Matrix entries still allowed.
    room: usize,
}

impl<'m> RuleCompiler<'m> {
    pub fn add_all(
        model: &'m Model,
        problem: &mut Problem,
        watch: &'m Watch,
        added: &mut dyn FnMut(usize, &mut Problem),
    ) -> Result<Result<(), InputError>, Stop> {
        let used = (problem.cells() + problem.groups.iter().map(Vec::len).sum::<usize>()) * problem.symbols;
        let mut compiler = Self {
            model,
            watch,
            logics: FxHashMap::default(),
            compiled: FxHashMap::default(),
            prefixes: FxHashMap::default(),
            sums: FxHashMap::default(),
            groups: FxHashSet::default(),
            fuel: FUEL,
            room: limits::MATRIX_ENTRIES.saturating_sub(used),
        };
        let mut latest: Option<(&Rule, usize)> = None;
        for (index, rule) in model.rules.iter().enumerate().filter(|(_, rule)| rule.is_active()) {
            // The placements of one entry are consecutive and share their condition, so it is hashed once.
            let fresh = compiler.logics.len();
            let shared = latest.filter(|(latest, _)| Arc::ptr_eq(&latest.condition, &rule.condition));
            let logic = shared.map_or_else(
                || *compiler.logics.entry(&rule.condition.logic).or_insert(fresh),
                |shared| shared.1,
            );
            if let Err(refusal) = compiler.add(rule, logic, problem) {
                return Ok(Err(rule.origin.blame(refusal.into_error()?)));
            }
            added(index, problem);
            latest = Some((rule, logic));
        }
        Ok(Ok(()))
    }

    fn add(&mut self, rule: &Rule, logic_number: usize, problem: &mut Problem) -> Result<(), Refusal> {
        let (logic, length) = (&rule.condition.logic, rule.cells.len());
        if rule.condition.distinct {
            self.add_group(&rule.cells, problem)?;
        }
        let whole = Statement {
            totals: &logic.totals,
            holds: logic.holds.as_ref(),
            cells: length,
            n: length,
            clue: rule.clue(),
            values: &self.model.values,
        };
        if let Some(along) = logic.along.as_ref().filter(|along| along.letters() <= length) {
            let statement = Statement { totals: &[], holds: Some(along), cells: along.letters(), ..whole };
            let compiled = self.compile(&statement, (logic_number, true, length, rule.clue()))?;
            rule.cells.windows(statement.cells).try_for_each(|run| self.place(&compiled, run, problem))?;
        }
        if whole.holds.is_some() || !whole.totals.is_empty() {
            let compiled = self.compile(&whole, (logic_number, false, length, rule.clue()))?;
            self.place(&compiled, &rule.cells, problem)?;
        }
        Ok(())
    }

    fn compile(&mut self, statement: &Statement, key: Key) -> Result<Rc<Compiled>, Refusal> {
        if let Some(compiled) = self.compiled.get(&key) {
            return Ok(Rc::clone(compiled));
        }
        self.watch.spend(statement.cells * statement.terms().len())?;
        let linear::Split { mut sums, rest, complete } = linear::split(statement);
        let whole: Vec<usize> = statement.holds.iter().map(|holds| holds.root()).collect();
        let automaton = if statement.cells <= 2 {
            // A table says it all, but equations are kept, since others follow from them.
            let all_equations = sums.iter().all(|sum| sum.low == sum.high);
            sums.retain(|sum| sum.low == sum.high);
            (!complete || !all_equations).then(|| self.explore(statement, key, &whole)).transpose()?
        } else if complete {
            None
        } else {
            // A sum that was split off may have guarded the rest against overflow.
            Some(self.explore(statement, key, &rest).or_else(|refusal| match refusal {
                Refusal::Overflow if rest != whole => self.explore(statement, key, &whole),
                refusal => Err(refusal),
            })?)
        };
        let table =
            automaton.as_ref().filter(|_| statement.cells == 2).map(|automaton| Arc::new(automaton.table()));
        let transitions = automaton.as_ref().map_or(0, Automaton::transitions);
        let compiled = Rc::new(Compiled { sums, automaton: automaton.map(Arc::new), table, transitions });
        self.compiled.insert(key, Rc::clone(&compiled));
        Ok(compiled)
    }

    fn explore(
        &mut self,
        statement: &Statement,
        key: Key,
        conjuncts: &[usize],
    ) -> Result<Automaton, Refusal> {
        const KEPT: usize = 4;
        let mut explorer = Explorer::new(statement, conjuncts, &mut self.fuel, self.watch);
        let key =
            ((key.0, key.1, key.2, if explorer.prefix_needs_clue() { key.3 } else { 0 }), conjuncts.to_vec());
        if !self.prefixes.contains_key(&key) {
            if self.prefixes.len() == KEPT {
                self.prefixes.clear();
            }
            self.prefixes.insert(key.clone(), explorer.prefix()?);
        }
        explorer.finish(&self.prefixes[&key])
    }

    fn spend(&mut self, entries: usize) -> Result<(), Refusal> {
        self.room = self.room.checked_sub(entries).ok_or(Refusal::TooManyEntries)?;
        Ok(())
    }

    fn add_group(&mut self, cells: &[Cell], problem: &mut Problem) -> Result<(), Refusal> {
        self.watch.spend(cells.len() * problem.groups_of[cells[0].index()].len())?;
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        if !problem.share_a_group(cells) && self.groups.insert(sorted) {
            self.spend(cells.len() * problem.symbols)?;
            problem.add_group(cells);
        }
        Ok(())
    }

    fn place(&mut self, compiled: &Compiled, cells: &[Cell], problem: &mut Problem) -> Result<(), Refusal> {
        self.watch.spend(cells.len() * problem.symbols)?;
        for sum in &compiled.sums {
            self.add_sum(sum, cells, problem)?;
        }
        let Some(automaton) = &compiled.automaton else { return Ok(()) };
        let all = all_symbols(problem.symbols);
        match (cells, &compiled.table) {
            (&[cell], _) => problem.candidates[cell.index()] &= automaton.live(0, 0),
            (&[a, b], Some(table)) if a == b => {
                problem.candidates[a.index()] &=
                    table.iter().enumerate().fold(0, |set, (symbol, second)| set | second & 1 << symbol);
            }
            (_, Some(table))
                if table.iter().enumerate().all(|(symbol, &second)| second == all & !(1 << symbol))
                    && all > 1 =>
            {
                self.add_group(cells, problem)?;
            }
            (&[a, b], Some(table)) => {
                self.spend(problem.symbols * (problem.symbols + 2) - compiled.transitions)?;
                problem.pairs.push(Pair { cells: [a, b], table: Arc::clone(table) });
            }
            _ => {
                self.spend(compiled.transitions * ENTRIES_PER_TRANSITION + cells.len())?;
                problem.ties.push(Tie { cells: cells.to_vec(), automaton: Arc::clone(automaton) });
            }
        }
        Ok(())
    }

    /// Adds up the weights of a cell that is visited twice, and drops the cells of weight 0.
    fn add_sum(&mut self, sum: &Linear, cells: &[Cell], problem: &mut Problem) -> Result<(), Refusal> {
        let mut terms: Vec<(Cell, i64)> = cells.iter().copied().zip(sum.weights.iter().copied()).collect();
        terms.sort_unstable();
        let merged = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|term| term.1).sum::<i64>()));
        let (kept, weights): (Vec<Cell>, Vec<i64>) = merged.filter(|term| term.1 != 0).unzip();
        if kept.is_empty() {
            problem.candidates[cells[0].index()] &=
                if (sum.low..=sum.high).contains(&0) { SymbolSet::MAX } else { 0 };
            return Ok(());
        }
        let fresh = || Arc::new(Linear::new(weights.clone(), sum.low, sum.high));
        let linear = Arc::clone(self.sums.entry((weights.clone(), sum.low, sum.high)).or_insert_with(fresh));
        // Building the automaton only to count it is left for when the bound does not settle the matter.
        let mut transitions = linear.most_transitions(&problem.values);
        if transitions > self.room / 1000 {
            self.watch.spend(transitions.min(limits::TRANSITIONS))?;
            self.fuel = self
                .fuel
                .checked_sub(if Arc::strong_count(&linear) > 2 {
                    0
                } else {
                    4 * transitions.min(limits::TRANSITIONS)
                })
                .ok_or(Refusal::TooManyEntries)?;
            transitions = linear.automaton(&problem.values).ok_or(Refusal::TooLarge)?.transitions();
        }
        self.spend(transitions * ENTRIES_PER_TRANSITION)?;
        problem.sums.push(Sum { cells: kept, linear });
        Ok(())
    }
}
