//! Adds the groups, and each constraint in the way that takes the fewest options for its strength.

use super::apart;
use super::loom::{Loom, Sort, Strand, Way};
use super::proof::Basis;
use crate::board::{SymbolSet, all_symbols, members, set_of};
use crate::constraint::{Automaton, Combinations, DEAD, Form, Table, Variable};
use crate::matrix::Matrix;
use crate::meter::{Stop, Watch};
use crate::problem::{Problem, implied};

/// With more entries, a single guess would take a good part of a second.
const MOST_ENTRIES: usize = 8_000_000;
/// Implied sums are added up to this length and number. More and longer ones cost more than they save.
const LONGEST_IMPLIED: usize = 5;
const MOST_IMPLIED: usize = 24;
/// An automaton keeps its peers apart if that takes no more transitions than this to find, and multiplies its own by no
/// more than this.
const APART_ROOM: usize = 100_000;
const APART_GROWTH: usize = 3;
/// An automaton's words are listed if it is no longer than this, and that takes so many steps for each transition.
const LONGEST_LISTED: usize = 8;
const STEPS_PER_TRANSITION: usize = 2;

pub struct Tight {
    pub matrix: Matrix,
    /// The first items are the variables, and so many from the first are worth branching on.
    pub branching: usize,
    /// What each of the first options places.
    placements: Vec<(Variable, u8)>,
    pub variables: usize,
}

impl Tight {
    pub fn decode(&self, cover: &[u32]) -> Vec<u8> {
        let mut symbols = vec![0; self.variables];
        for &(variable, symbol) in cover.iter().filter_map(|&option| self.placements.get(option as usize)) {
            symbols[variable.index()] = symbol;
        }
        symbols
    }
}

/// Only `candidates` get options. `None` if some constraint has no automaton, or the matrix would be too large.
pub fn encode(problem: &Problem, candidates: &[SymbolSet], watch: &Watch) -> Result<Option<Tight>, Stop> {
    let mut weaver = Weaver { problem, loom: Loom::new(candidates), watch };
    weaver.add_groups()?;
    for constraint in problem.non_unary() {
        if !weaver.add(&constraint.scope, &constraint.form)? || weaver.loom.entries() > MOST_ENTRIES {
            return Ok(None);
        }
    }
    weaver.add_implied()?;
    watch.spend(weaver.loom.entries())?;
    let (matrix, branching) = weaver.loom.finish();
    let placements = candidates.iter().enumerate().flat_map(|(variable, &symbols)| {
        members(symbols).map(move |symbol| (Variable::new(variable), symbol as u8))
    });
    Ok(Some(Tight { matrix, branching, placements: placements.collect(), variables: candidates.len() }))
}

struct Weaver<'w> {
    problem: &'w Problem,
    loom: Loom<'w>,
    watch: &'w Watch,
}

impl Weaver<'_> {
    fn add_groups(&mut self) -> Result<(), Stop> {
        for group in self.problem.groups() {
            let symbols = self.problem.domain(group.variables[0]).len();
            self.watch.spend(symbols * symbols * group.variables.len())?;
            for symbol in 0..symbols {
                let sort = if group.is_house { Sort::Branching } else { Sort::Secondary };
                self.loom.item(sort, self.loom.holders(&group.variables, symbol));
            }
        }
        Ok(())
    }

    /// Innies and outies.
    fn add_implied(&mut self) -> Result<(), Stop> {
        let problem = self.problem;
        let mut sums = implied::grown_regions(problem, LONGEST_IMPLIED);
        sums.truncate(MOST_IMPLIED);
        if sums.is_empty() {
            return Ok(());
        }
        let basis = Basis::new(problem);
        for sum in sums.iter().filter(|sum| !sum.terms.is_empty() && basis.implies(&sum.terms, sum.total)) {
            self.add(&sum.variables().collect::<Vec<_>>(), &sum.form(problem))?;
        }
        Ok(())
    }

    /// Says whether it could.
    fn add(&mut self, scope: &[Variable], form: &Form) -> Result<bool, Stop> {
        let automaton = match form {
            Form::Table(table) => {
                self.watch.spend(table.seconds.len().pow(2))?;
                self.add_table([scope[0], scope[1]], table);
                return Ok(true);
            }
            Form::Linear(sum) => sum.automaton().map(|automaton| &**automaton),
            Form::Regular(regular) => Some(&*regular.automaton),
            Form::Nondeterministic(pattern) => pattern.largest_automaton(),
            _ => None,
        };
        let Some(automaton) = automaton else { return Ok(false) };
        self.watch.spend(automaton.layers.iter().map(Vec::len).sum())?;
        let sees_earlier = |place: usize| {
            scope[..place].iter().all(|&earlier| self.problem.are_peers(earlier, scope[place]))
        };
        let all_differ = scope.len() <= automaton.symbols && (0..scope.len()).all(sees_earlier);
        if let Some(sets) = all_differ.then(|| Combinations::of_automaton(automaton)).flatten() {
            self.add_sets(scope, &sets.choices);
            return Ok(true);
        }
        let candidates: Vec<SymbolSet> =
            scope.iter().map(|variable| self.loom.candidates[variable.index()]).collect();
        let plain = apart::restricted(automaton, &candidates);
        let most = APART_GROWTH * plain.transitions();
        self.watch.spend(APART_ROOM)?;
        let apart = apart::kept_apart(self.problem, scope, &plain, APART_ROOM);
        let automaton = apart.filter(|apart| apart.transitions() <= most).unwrap_or(plain);
        self.add_automaton(scope, &automaton);
        Ok(true)
    }

    /// Each symbol of either variable needs a partner in the other.
    fn add_table(&mut self, [first, second]: [Variable; 2], table: &Table) {
        let are_peers = self.problem.are_peers(first, second);
        let allows = |one: usize, other: usize| table.allows(one, other) && !(are_peers && one == other);
        for (own, other) in [(first, second), (second, first)] {
            let candidates = self.loom.candidates;
            for (symbol, option) in
                members(candidates[own.index()]).zip(self.loom.placements(own, SymbolSet::MAX))
            {
                let is_partner = |&partner: &usize| {
                    if own == first { allows(symbol, partner) } else { allows(partner, symbol) }
                };
                self.loom.require(
                    option,
                    other,
                    set_of(members(candidates[other.index()]).filter(is_partner)),
                );
            }
        }
    }

    /// Peers that hold one of some sets. Each set is an option, and so are the presence and the absence of each symbol.
    fn add_sets(&mut self, scope: &[Variable], sets: &[SymbolSet]) {
        let (problem, loom) = (self.problem, &mut self.loom);
        let options: Vec<Way> = sets.iter().map(|_| loom.option([])).collect();
        loom.item(Sort::Branching, options.iter().copied());
        let groups = problem.groups_of(scope[0]).iter().map(|&group| &problem.groups()[group as usize]);
        let around: Vec<_> =
            groups.filter(|group| scope.iter().all(|own| group.variables.contains(own))).collect();
        for symbol in 0..problem.domain(scope[0]).len() {
            let sets_where = |is_in: bool| {
                let pairs = sets.iter().zip(&options);
                pairs.filter(move |&(set, _)| (set >> symbol & 1 == 1) == is_in).map(|(_, &option)| option)
            };
            let [present, absent] = [(); 2].map(|()| loom.option([]));
            loom.item(Sort::Following, [present, absent]);
            loom.item(Sort::Following, loom.holders(scope, symbol).into_iter().chain([absent]));
            loom.item(Sort::Following, sets_where(true).chain([absent]));
            loom.item(Sort::Following, sets_where(false).chain([present]));
            for group in around.iter().filter(|group| group.variables.len() > scope.len()) {
                let elsewhere =
                    loom.holders(group.variables.iter().filter(|other| !scope.contains(other)), symbol);
                let sort = if group.is_house { Sort::Following } else { Sort::Secondary };
                loom.item(sort, elsewhere.into_iter().chain([present]));
            }
        }
    }

    /// An option for each word if they are few. Else one for each transition, and one for leaving each state out.
    fn add_automaton(&mut self, scope: &[Variable], automaton: &Automaton) {
        let loom = &mut self.loom;
        let supports: Vec<Vec<Option<Strand>>> =
            scope.iter().map(|&variable| loom.supports(variable)).collect();
        let mut words = Vec::new();
        let budget = STEPS_PER_TRANSITION * automaton.transitions();
        let is_listed = scope.len() <= LONGEST_LISTED
            && automaton.words(budget, &|_| all_symbols(automaton.symbols), &mut |word| {
                words.extend_from_slice(word)
            });
        // The items for leaving each state of a layer.
        let mut exits = vec![loom.item(Sort::Following, [])];
        if is_listed {
            for word in words.chunks_exact(scope.len()) {
                let read = word
                    .iter()
                    .zip(&supports)
                    .filter_map(|(&symbol, supports)| supports[usize::from(symbol)]);
                loom.option(read.chain([exits[0]]));
            }
            return;
        }
        for (layer, (nexts, supports)) in automaton.layers.iter().zip(&supports).enumerate() {
            let states = if layer + 1 < scope.len() { automaton.states(layer + 1) } else { 0 };
            let unused: Vec<Way> = (0..states).map(|_| loom.option([])).collect();
            let entrances: Vec<Strand> =
                unused.iter().map(|&option| loom.item(Sort::Following, [option])).collect();
            for (index, &next) in nexts.iter().enumerate().filter(|&(_, &next)| next != DEAD) {
                let (state, symbol) = (index / automaton.symbols, index % automaton.symbols);
                let items = [Some(exits[state]), supports[symbol], entrances.get(next as usize).copied()];
                loom.option(items.into_iter().flatten());
            }
            exits = unused.iter().map(|&option| loom.item(Sort::Following, [option])).collect();
        }
    }
}
