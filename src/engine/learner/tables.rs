//! What the learner knows of a problem before any puzzle.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decomposition::{Decomposition, Guarded};
use super::gates::Gates;
use super::literal::Literal;
use super::regions::Division;
use crate::board::{SymbolSet, set_of};
use crate::constraint::{Form, Mask, Primitive, Table, Variable};
use crate::engine::network::{self, Narrower, Sums};
use crate::problem::{self, Peers, Problem};

/// Tasks run cheapest first, in three tiers. These are the most steps of the first two.
const TIER_STEPS: [usize; 2] = [150, 1500];
pub const TIERS: usize = TIER_STEPS.len() + 1;

/// Work that waits in a queue once some of its variables have changed.
#[derive(Clone, Copy)]
pub enum Job {
    House(u32),
    Constraint(u32),
    Division(u32),
}

pub struct Task {
    pub job: Job,
    pub steps: usize,
    pub tier: usize,
    /// Whether running it again at once would remove nothing.
    pub is_idempotent: bool,
}

/// A task that reads a variable.
#[derive(Clone, Copy)]
pub struct Reader<M> {
    pub task: u32,
    /// Unless this is empty, all that matters is whether the variable's symbol is one of these.
    pub class: M,
}

/// A table, as one of its variables narrows the other.
pub struct Link<M> {
    pub from: u32,
    pub to: u32,
    /// Those of `to`, for each symbol of `from`.
    pub partners: Arc<[M]>,
}

pub struct Tables<M> {
    /// How many of the variables are the problem's own.
    pub own: usize,
    pub candidates: Vec<M>,
    pub groups: Vec<Vec<u32>>,
    pub groups_of: Vec<Vec<u32>>,
    /// By the variable that they come from, whose first is at `first_links`.
    pub links: Vec<Link<M>>,
    pub first_links: Vec<u32>,
    pub clauses: Vec<Vec<Literal<M>>>,
    pub constraints: Vec<Guarded>,
    pub divisions: Vec<Division<M>>,
    pub tasks: Vec<Task>,
    pub readers: Vec<Vec<Reader<M>>>,
}

fn numbers(variables: &[Variable]) -> Vec<u32> {
    variables.iter().map(|variable| variable.index() as u32).collect()
}

/// The problem in pieces, and its divisions into regions.
pub fn decompose(problem: &Problem) -> (Decomposition, Vec<Division<SymbolSet>>) {
    let mut gates = Gates::new(problem);
    let mut divisions = Division::all_of(problem);
    let peers = Peers::new(problem);
    for Narrower { scope, form, .. } in network::constraints(problem, &peers, true, Sums::Bounded) {
        let scope = numbers(&scope);
        if !divisions.iter_mut().any(|division| division.takes_over(&scope, &form, &mut gates)) {
            gates.require(None, scope, &form);
        }
    }
    gates.add_up_counts();
    for division in &mut divisions {
        division.add_pairs(&mut gates);
    }
    let mut parts = gates.parts;
    let own = |&variable: &u32| {
        Some(variable as usize).filter(|&index| index < problem.variables()).map(Variable::new)
    };
    for Guarded { scope, form, .. } in &mut parts.constraints {
        if let Form::Linear(sum) = &**form
            && let Some(grouped) = problem::grouped(problem, scope.iter().map(own), sum)
        {
            *form = Arc::new(grouped);
        }
    }
    (parts, divisions)
}

/// The symbols of a place, if the constraint asks only whether it holds one of them. Else none.
fn class(form: &Form, place: usize) -> SymbolSet {
    match form {
        Form::Connected(area) => area.inside[place],
        Form::Linear(sum) => {
            let values = sum.terms[place].domain.values();
            let mut others = values.iter().filter(|&&value| value != values[0]);
            let has_two_values = others.next().is_none_or(|first| others.all(|other| other == first));
            set_of((0..values.len()).filter(|&symbol| has_two_values && values[symbol] == values[0]))
        }
        _ => 0,
    }
}

impl<M: Mask> Tables<M> {
    pub fn new(problem: &Problem, parts: Decomposition, divisions: Vec<Division<SymbolSet>>) -> Self {
        let variables = parts.candidates.len();
        let mut groups_of: Vec<Vec<u32>> = (0..problem.variables())
            .map(|variable| problem.groups_of(Variable::new(variable)).to_vec())
            .collect();
        groups_of.resize(variables, Vec::new());
        let narrowed = |clause: &Vec<Literal>| clause.iter().map(|literal| literal.narrowed()).collect();
        let mut tables = Self {
            own: problem.variables(),
            candidates: parts.candidates.iter().map(|&set| M::from_set(set)).collect(),
            groups: problem.groups().iter().map(|group| numbers(&group.variables)).collect(),
            groups_of,
            links: Vec::new(),
            first_links: Vec::new(),
            clauses: parts.clauses.iter().map(narrowed).collect(),
            constraints: Vec::new(),
            divisions: Vec::new(),
            tasks: Vec::new(),
            readers: vec![Vec::new(); variables],
        };
        for (number, house) in (0..).zip(problem.groups()).filter(|(_, group)| group.is_house) {
            let read = numbers(&house.variables).into_iter().map(|variable| (variable, 0));
            tables.add_task(Job::House(number), 2 * house.variables.len(), false, read);
        }
        let mut partners = FxHashMap::<*const Form, [Arc<[M]>; 2]>::default();
        for constraint in &parts.constraints {
            if let (None, Form::Table(table), &[first, second]) =
                (constraint.guard, &*constraint.form, &constraint.scope[..])
            {
                let [forwards, backwards] =
                    partners.entry(&*constraint.form).or_insert_with(|| both_ways(table, parts.symbols));
                tables.links.push(Link { from: first, to: second, partners: Arc::clone(forwards) });
                tables.links.push(Link { from: second, to: first, partners: Arc::clone(backwards) });
            }
        }
        tables.links.sort_by_key(|link| link.from);
        let first_link = |variable| tables.links.partition_point(|link| link.from < variable) as u32;
        tables.first_links = (0..=variables as u32).map(first_link).collect();
        for constraint in parts.constraints {
            if constraint.guard.is_some() || !matches!(*constraint.form, Form::Table(_)) {
                tables.add_constraint(constraint);
            }
        }
        for division in divisions {
            let job = Job::Division(tables.divisions.len() as u32);
            tables.add_task(job, division.steps(), false, division.variables().map(|variable| (variable, 0)));
            tables.divisions.push(division.narrowed());
        }
        tables
    }

    fn add_constraint(&mut self, constraint: Guarded) {
        let Guarded { guard, scope, form } = &constraint;
        let read = scope.iter().enumerate().map(|(place, &variable)| (variable, class(form, place)));
        let read = read.chain(guard.map(|guard| (guard.variable, guard.symbols)));
        let mut variables: Vec<u32> =
            scope.iter().copied().chain(guard.map(|guard| guard.variable)).collect();
        variables.sort_unstable();
        let all_differ = variables.windows(2).all(|two| two[0] != two[1]);
        let is_idempotent =
            all_differ && matches!(**form, Form::Table(_) | Form::Regular(_) | Form::Nondeterministic(_));
        self.add_task(
            Job::Constraint(self.constraints.len() as u32),
            form.steps(scope.len()),
            is_idempotent,
            read,
        );
        self.constraints.push(constraint);
    }

    fn add_task(
        &mut self,
        job: Job,
        steps: usize,
        is_idempotent: bool,
        read: impl Iterator<Item = (u32, SymbolSet)>,
    ) {
        for (variable, class) in read {
            let reader = Reader { task: self.tasks.len() as u32, class: M::from_set(class) };
            self.readers[variable as usize].push(reader);
        }
        let tier = TIER_STEPS.partition_point(|&most| most < steps);
        self.tasks.push(Task { job, steps, tier, is_idempotent });
    }

    /// The numbers of the links that come from a variable.
    #[inline(always)]
    pub fn links_from(&self, variable: u32) -> std::ops::Range<u32> {
        self.first_links[variable as usize]..self.first_links[variable as usize + 1]
    }
}

/// The partners of each of the first variable's symbols, and of so many of the second's.
fn both_ways<M: Mask>(table: &Table, symbols: usize) -> [Arc<[M]>; 2] {
    let backwards = Table::new([symbols, table.seconds.len()], |second, first| table.allows(first, second));
    [table, &backwards].map(|table| table.seconds.iter().map(|&set| M::from_set(set)).collect())
}
