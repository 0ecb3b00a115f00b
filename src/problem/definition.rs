//! A problem, and the questions that its groups answer.

use std::sync::Arc;

use super::query::Query;
use crate::board::{BLANK, SymbolSet};
use crate::constraint::{Domain, Form, Rank, Variable};

/// The part of a model that a group comes from, by its number there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Group(usize),
    Rule(usize),
}

/// Two or more variables of one domain, in which no symbol repeats.
#[derive(Clone, Debug)]
pub struct Group {
    pub variables: Vec<Variable>,
    /// Whether it holds every symbol of the domain.
    pub is_house: bool,
    pub source: Source,
}

/// A primitive, on some variables.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub scope: Vec<Variable>,
    pub form: Arc<Form>,
    /// The number in the model of the rule that it is a part of.
    pub rule: usize,
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// Each variable's.
    domains: Vec<Domain>,
    has_one_domain: bool,
    /// The most symbols that any variable has.
    symbols: usize,
    placements: usize,
    /// What the unary constraints leave of each domain.
    candidates: Vec<SymbolSet>,
    groups: Vec<Group>,
    /// The groups that each variable is in, in order.
    groups_of: Vec<Vec<u32>>,
    /// By rank, and then in the order of their rules.
    constraints: Vec<Constraint>,
    unary_count: usize,
    /// Whether more effort might turn some of its formulas into automata.
    pub is_sketch: bool,
}

impl Problem {
    /// With a variable for each domain, and nothing to restrict them.
    pub fn new(domains: Vec<Domain>) -> Self {
        Self {
            has_one_domain: domains.windows(2).all(|two| two[0] == two[1]),
            symbols: domains.iter().map(Domain::len).max().unwrap_or(1),
            placements: domains.iter().map(Domain::len).sum(),
            candidates: domains.iter().map(Domain::all).collect(),
            groups: Vec::new(),
            groups_of: vec![Vec::new(); domains.len()],
            constraints: Vec::new(),
            unary_count: 0,
            is_sketch: false,
            domains,
        }
    }

    pub fn add_group(&mut self, variables: Vec<Variable>, source: Source) {
        let domain = &self.domains[variables[0].index()];
        debug_assert!(variables.len() > 1 && variables.iter().all(|&other| self.domain(other) == domain));
        for variable in &variables {
            self.groups_of[variable.index()].push(self.groups.len() as u32);
        }
        self.groups.push(Group { is_house: variables.len() == domain.len(), variables, source });
    }

    pub fn add_constraints(&mut self, constraints: Vec<Constraint>) {
        for Constraint { scope, form, .. } in &constraints {
            // The lanes index their variables without a check.
            assert!(scope.iter().all(|variable| variable.index() < self.domains.len()));
            if let Form::Unary(unary) = &**form {
                self.candidates[scope[0].index()] &= unary.0;
                self.unary_count += 1;
            }
        }
        self.constraints.extend(constraints);
        self.constraints.sort_by_key(|constraint| constraint.form.rank());
    }

    /// Goes back to a problem that it was once a copy of, and has only added to since.
    pub fn rewind(&mut self, earlier: &Self) {
        for group in self.groups.drain(earlier.groups.len()..) {
            for variable in group.variables {
                self.groups_of[variable.index()].pop();
            }
        }
        self.constraints.clone_from(&earlier.constraints);
        self.candidates.clone_from(&earlier.candidates);
        self.unary_count = earlier.unary_count;
    }

    pub fn variables(&self) -> usize {
        self.domains.len()
    }

    pub fn domain(&self, variable: Variable) -> &Domain {
        &self.domains[variable.index()]
    }

    pub fn domains(&self) -> &[Domain] {
        &self.domains
    }

    /// The domain of all variables, if they have the same.
    pub fn sole_domain(&self) -> Option<&Domain> {
        self.domains.first().filter(|_| self.has_one_domain)
    }

    /// The most symbols that any variable has.
    pub fn symbols(&self) -> usize {
        self.symbols
    }

    /// How many symbols the variables have in all.
    pub fn placements(&self) -> usize {
        self.placements
    }

    /// The symbols that each variable may hold in any puzzle.
    pub fn candidates(&self) -> &[SymbolSet] {
        &self.candidates
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn houses(&self) -> impl Iterator<Item = &[Variable]> {
        self.groups.iter().filter(|group| group.is_house).map(|house| house.variables.as_slice())
    }

    /// The numbers of the groups that a variable is in, in order.
    #[inline]
    pub fn groups_of(&self, variable: Variable) -> &[u32] {
        &self.groups_of[variable.index()]
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The constraints that the [candidates](Self::candidates) do not already stand for.
    pub fn non_unary(&self) -> &[Constraint] {
        &self.constraints[self.unary_count..]
    }

    /// Whether groups and candidates say everything.
    pub fn has_only_groups(&self) -> bool {
        self.non_unary().is_empty()
    }

    /// Whether some cells must be connected.
    pub fn has_areas(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.form.rank() == Rank::Connected)
    }

    /// Whether some constraint is more than an automaton in the matrix.
    pub fn has_circuits(&self) -> bool {
        self.constraints.last().is_some_and(|last| last.form.rank() >= Rank::Apart)
    }

    /// Whether the variables are all in one group, or are just one.
    pub fn share_a_group(&self, variables: &[Variable]) -> bool {
        let (&first, others) = variables.split_first().expect("there is a variable");
        let has_others =
            |group| others.iter().all(|&other| self.groups_of(other).binary_search(group).is_ok());
        others.is_empty() || self.groups_of(first).iter().any(has_others)
    }

    /// Whether two variables can never hold the same symbol.
    pub fn are_peers(&self, a: Variable, b: Variable) -> bool {
        a != b && self.share_a_group(&[a, b])
    }

    /// Splits different variables into parts that each share a group, the largest part first.
    pub fn split_by_groups(&self, mut variables: Vec<Variable>) -> Vec<Vec<Variable>> {
        let mut parts = Vec::new();
        let mut groups: Vec<u32> = Vec::new();
        loop {
            groups.clear();
            groups.extend(variables.iter().flat_map(|&variable| self.groups_of(variable)));
            groups.sort_unstable();
            let most_shared = groups.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
            let Some(&[group, _, ..]) = most_shared else { break };
            let is_inside = |variable: &mut Variable| self.groups_of(*variable).contains(&group);
            parts.push(variables.extract_if(.., is_inside).collect());
        }
        parts.extend(variables.into_iter().map(|variable| vec![variable]));
        parts
    }

    /// Whether some group has the same given twice. A search can take long to find that out.
    pub fn repeats_a_given(&self, givens: &[u8]) -> bool {
        // For each byte, the latest group that had it.
        let mut seen_in = [u32::MAX; 256];
        for (number, group) in (0..).zip(&self.groups) {
            let mut repeats = false;
            for variable in &group.variables {
                let given = givens[variable.index()];
                repeats |= (seen_in[usize::from(given)] == number) & (given != BLANK);
                seen_in[usize::from(given)] = number;
            }
            if repeats {
                return true;
            }
        }
        false
    }

    /// Each variable's candidates once the query's givens are taken out of their groups.
    pub fn restricted(&self, query: Query) -> Vec<SymbolSet> {
        let givens_of =
            |group: &Group| group.variables.iter().fold(0, |set, &variable| set | query.given(variable));
        let taken: Vec<SymbolSet> = self.groups.iter().map(givens_of).collect();
        let left = |variable: usize| {
            let mut left = self.candidates[variable] & query.allows(variable);
            if query.givens[variable] == BLANK {
                for &group in &self.groups_of[variable] {
                    left &= !taken[group as usize];
                }
            }
            left
        };
        (0..self.variables()).map(left).collect()
    }
}
