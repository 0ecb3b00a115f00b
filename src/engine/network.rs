//! A problem's constraints, and those that they imply, each as the primitive that propagates best given which of its
//! variables are peers. Both the lanes and the propagator work from these.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::constraint::{Allowance, Automaton, Combinations, Form, Linear, Regular, Variable};
use crate::problem::implied::{crowded_sums, grown_regions};
use crate::problem::{Peers, Problem, View};

/// Implied sums of more variables than this rarely narrow anything.
const LONGEST_IMPLIED: usize = 10;

/// A plain sum has no more terms than this, of no greater weight.
const LONGEST_PLAIN: usize = 400;
pub const HEAVIEST_PLAIN: i64 = 2;
/// The lanes add up in 16 signed bits, which hold 16 symbols with this much weight in all.
const HEAVIEST_IN_LANES: u64 = 2000;

/// How a kernel likes the sums that are not [plain](is_plain), whose bounds leave gaps.
#[derive(Clone, Copy, PartialEq)]
pub enum Sums {
    /// Followed exactly, by an automaton, wherever that is affordable.
    Followed,
    /// Bounded by their groups, and followed too only if they are short.
    Bounded,
}

impl Sums {
    fn most_transitions(self, sum: &Linear) -> usize {
        /// Each narrowing reads the whole automaton. This is a little more than a plain sum of nine cells has.
        const SHORT: usize = 1500;
        /// With more, one narrowing takes tens of microseconds, which is longer than the guesses that it saves.
        const AFFORDABLE: usize = 20_000;
        let is_wide = sum.terms.iter().any(|term| term.domain.len() > 16);
        if self == Self::Bounded && (is_wide || fits_lanes(sum)) { SHORT } else { AFFORDABLE }
    }
}

/// One constraint of the network.
pub struct Narrower {
    pub scope: Vec<Variable>,
    pub form: Arc<Form>,
    pub locks: Vec<Lock>,
}

/// Locked candidates. The outsiders are peers of the whole scope but for the `unseen`, so they cannot hold a symbol
/// that the scope requires and the unseen lack.
pub struct Lock {
    pub unseen: Vec<Variable>,
    pub outsiders: Vec<Variable>,
}

/// The problem's constraints and, if `with_implied`, the sums that follow from them. Groups are not among them.
/// Each is built only when it is taken.
pub fn constraints(
    problem: &Problem,
    peers: &Peers,
    with_implied: bool,
    sums: Sums,
) -> impl Iterator<Item = Narrower> {
    let own =
        problem.non_unary().iter().map(|constraint| (constraint.scope.clone(), Arc::clone(&constraint.form)));
    let mut all: Vec<(Vec<Variable>, Arc<Form>)> = own.collect();
    if with_implied {
        let mut implied = grown_regions(problem, LONGEST_IMPLIED);
        implied.truncate(problem.variables() / 2);
        implied.extend(crowded_sums(problem));
        all.extend(implied.iter().map(|sum| (sum.variables().collect(), Arc::new(sum.form(problem)))));
        all.sort_by_key(|(_, form)| form.rank());
    }
    // It keeps each form alive, so that no other takes its address.
    let mut chosen = FxHashMap::<(*const Form, bool), [Arc<Form>; 2]>::default();
    let mut allowance = Allowance::WHOLE;
    let narrower = move |(scope, own): (Vec<Variable>, Arc<Form>)| {
        // More peers than symbols have no filling at all, which their groups will find out.
        let fits_domain = scope.first().is_some_and(|&first| scope.len() <= problem.domain(first).len());
        let all_differ = fits_domain && peers.are_mutual(&scope);
        let [form, own] = chosen.entry((&*own, all_differ)).or_insert_with(|| {
            let better = better_form(&own, all_differ, sums, &mut allowance).map(Arc::new);
            [better.unwrap_or_else(|| Arc::clone(&own)), own]
        });
        // An automaton knows nothing of peers, unless all its variables are.
        let is_bounded_too = sums == Sums::Bounded
            && matches!((&**own, &**form), (Form::Linear(sum), Form::Regular(_)) if fits_lanes(sum))
            && !all_differ
            && problem.split_by_groups(scope.clone()).len() < scope.len();
        let narrower = |scope, form| Narrower { scope, form: Arc::clone(form), locks: Vec::new() };
        [is_bounded_too.then(|| narrower(scope.clone(), own)), Some(narrower(scope, form))]
    };
    all.into_iter().flat_map(narrower).flatten()
}

/// The same constraints, with the locked candidates of those that can find any.
pub fn with_locks(
    constraints: impl Iterator<Item = Narrower>,
    peers: &Peers,
) -> impl Iterator<Item = Narrower> {
    constraints.map(|narrower| match *narrower.form {
        Form::Combinations(_) => Narrower { locks: locks(&narrower.scope, peers), ..narrower },
        _ => narrower,
    })
}

/// Each house as a constraint, which finds its hidden singles and, if `with_locks`, its locked candidates.
pub fn houses(problem: &Problem, peers: &Peers, with_locks: bool) -> impl Iterator<Item = Narrower> {
    let mut forms = FxHashMap::default();
    problem.houses().map(move |house| {
        let new_form = || Arc::new(Form::Combinations(Combinations::house(house.len())));
        let form = Arc::clone(forms.entry(house.len()).or_insert_with(new_form));
        let locks = if with_locks { locks(house, peers) } else { Vec::new() };
        Narrower { scope: house.to_vec(), form, locks }
    })
}

fn locks(scope: &[Variable], peers: &Peers) -> Vec<Lock> {
    let lock = |View { places, outsiders }| {
        let unseen = (0..scope.len()).filter(|place| places >> place & 1 == 0);
        Lock { unseen: unseen.map(|place| scope[place]).collect(), outsiders }
    };
    peers.views(scope).into_iter().map(lock).collect()
}

/// `None` if there is none better.
fn better_form(form: &Form, all_differ: bool, sums: Sums, allowance: &mut Allowance) -> Option<Form> {
    match form {
        Form::Linear(sum) => {
            let sets = all_differ.then(|| Combinations::of_sum(sum)).flatten().map(Form::Combinations);
            sets.or_else(|| form.table(all_differ)).or_else(|| followed(sum, all_differ, sums, allowance))
        }
        Form::Regular(Regular { automaton, .. }) if all_differ => {
            let sets = Combinations::of_automaton(automaton).map(Form::Combinations);
            sets.or_else(|| automaton.without_repeats().map(regular))
        }
        _ => form.table(all_differ),
    }
}

/// The sum as an automaton, if its bounds would leave gaps and that is affordable.
fn followed(sum: &Linear, all_differ: bool, sums: Sums, allowance: &mut Allowance) -> Option<Form> {
    if is_plain(sum) || sum.most_transitions() > sums.most_transitions(sum) {
        return None;
    }
    let automaton = allowance.automaton(sum)?;
    let pruned = all_differ.then(|| automaton.without_repeats()).flatten();
    Some(pruned.map_or_else(|| regular(Arc::clone(automaton)), regular))
}

fn regular(automaton: impl Into<Arc<Automaton>>) -> Form {
    Form::Regular(Regular::new(automaton))
}

/// Whether its bounds leave few gaps.
pub fn is_plain(sum: &Linear) -> bool {
    let is_light = sum.terms.iter().all(|term| term.weight.abs() <= HEAVIEST_PLAIN);
    sum.terms.len() <= LONGEST_PLAIN && is_light && fits_lanes(sum)
}

/// Whether it has up to 16 consecutive values, and its totals fit a lane.
pub fn fits_lanes(sum: &Linear) -> bool {
    let is_consecutive = |values: &[i64]| values.windows(2).all(|two| two[0].checked_add(1) == Some(two[1]));
    let weight =
        sum.terms.iter().fold(0, |total: u64, term| total.saturating_add(term.weight.unsigned_abs()));
    weight <= HEAVIEST_IN_LANES
        && sum.terms.iter().all(|term| term.domain.len() <= 16 && is_consecutive(term.domain.values()))
}
