//! A problem's constraints, and those that they imply, each as the primitive that propagates best given which of its
//! variables are peers. Both the lanes and the propagator work from these.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::constraint::{Allowance, Automaton, Combinations, Form, Linear, Regular, Variable};
use crate::problem::implied::{crowded_sums, grown_regions};
use crate::problem::{Peers, Problem, View};

/// A sum that is not [plain](is_plain) is followed exactly, and not just bounded, up to this many transitions.
const MOST_TRANSITIONS: usize = 20_000;

/// Implied sums of more variables than this rarely narrow anything.
const LONGEST_IMPLIED: usize = 10;

/// The lanes add up plain sums in 16 signed bits, which hold this many terms of this weight and 16 symbols.
pub const LONGEST_PLAIN: usize = 400;
pub const HEAVIEST_PLAIN: i64 = 2;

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
pub fn constraints(problem: &Problem, peers: &Peers, with_implied: bool) -> impl Iterator<Item = Narrower> {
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
        let [form, _] = chosen.entry((&*own, all_differ)).or_insert_with(|| {
            let better = better_form(&own, all_differ, &mut allowance).map(Arc::new);
            [better.unwrap_or_else(|| Arc::clone(&own)), own]
        });
        let locks = if matches!(**form, Form::Combinations(_)) { locks(&scope, peers) } else { Vec::new() };
        Narrower { scope, form: Arc::clone(form), locks }
    };
    all.into_iter().map(narrower)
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
fn better_form(form: &Form, all_differ: bool, allowance: &mut Allowance) -> Option<Form> {
    match form {
        Form::Linear(sum) => {
            let sets = all_differ.then(|| Combinations::of_sum(sum)).flatten().map(Form::Combinations);
            sets.or_else(|| form.table(all_differ)).or_else(|| followed(sum, all_differ, allowance))
        }
        Form::Regular(Regular { automaton, .. }) if all_differ => {
            let sets = Combinations::of_automaton(automaton).map(Form::Combinations);
            sets.or_else(|| automaton.without_repeats().map(regular))
        }
        _ => form.table(all_differ),
    }
}

/// The sum as an automaton, if its bounds would leave gaps and that is affordable.
fn followed(sum: &Linear, all_differ: bool, allowance: &mut Allowance) -> Option<Form> {
    if is_plain(sum) || sum.most_transitions() > MOST_TRANSITIONS {
        return None;
    }
    let automaton = allowance.automaton(sum)?;
    let pruned = all_differ.then(|| automaton.without_repeats()).flatten();
    Some(pruned.map_or_else(|| regular(Arc::clone(automaton)), regular))
}

fn regular(automaton: impl Into<Arc<Automaton>>) -> Form {
    Form::Regular(Regular::new(automaton))
}

/// Whether it has small weights and up to 16 consecutive values, so that its bounds leave few gaps.
pub fn is_plain(sum: &Linear) -> bool {
    let is_consecutive = |values: &[i64]| values.windows(2).all(|two| two[0].checked_add(1) == Some(two[1]));
    sum.terms.len() <= LONGEST_PLAIN
        && sum.terms.iter().all(|term| {
            term.weight.abs() <= HEAVIEST_PLAIN
                && term.domain.len() <= 16
                && is_consecutive(term.domain.values())
        })
}
