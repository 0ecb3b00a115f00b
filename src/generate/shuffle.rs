//! Turns a solution into another, by the relabellings and symmetries that the whole model survives.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Board, SymbolSet, members, set_of};
use crate::constraint::{Form, Primitive, Rank, Reading, Variable};
use crate::problem::{Constraint, Problem};
use crate::random::Random;
use crate::symmetry::{Relation, Symmetries};

/// Steps to spend on finding symmetries, which take under a second.
const BUDGET: i64 = 150_000_000;

pub struct Shuffler {
    symmetries: Symmetries,
    /// Sets of symbols that nothing in the model tells apart.
    interchangeable: Vec<Vec<usize>>,
    /// Other relabellings that hold, of which any power is applied: reversing and rotating the symbols.
    cycles: Vec<Vec<usize>>,
    symbols: usize,
}

impl Shuffler {
    /// The shuffles that keep `givens` where they are.
    pub fn new(problem: &Problem, givens: &Board) -> Self {
        let symbols = problem.symbols();
        let mut candidates = problem.candidates().to_vec();
        for (cell, symbol) in givens.filled() {
            candidates[cell.index()] &= 1 << symbol;
        }
        let rules = Rules::new(problem, &candidates);
        let swap = |a: usize, b: usize| {
            let mut labels: Vec<usize> = (0..symbols).collect();
            labels.swap(a, b);
            labels
        };
        let mut interchangeable: Vec<Vec<usize>> = Vec::new();
        for symbol in 0..symbols {
            match interchangeable.iter_mut().find(|class| rules.survive(&swap(class[0], symbol))) {
                Some(class) => class.push(symbol),
                None => interchangeable.push(vec![symbol]),
            }
        }
        let mut cycles: Vec<Vec<usize>> =
            vec![(0..symbols).rev().collect(), (1..symbols).chain([0]).collect()];
        cycles.retain(|labels| interchangeable.len() > 1 && rules.survive(labels));
        Self {
            symmetries: Symmetries::of(problem.variables(), relations(problem, &candidates), BUDGET),
            interchangeable,
            cycles,
            symbols,
        }
    }

    pub fn shuffle(&self, solution: &mut Vec<u8>, random: &mut Random) {
        let mut labels: Vec<usize> = (0..self.symbols).collect();
        for class in &self.interchangeable {
            let mut shuffled = class.clone();
            random.shuffle(&mut shuffled);
            class.iter().zip(shuffled).for_each(|(&old, new)| labels[old] = new);
        }
        for cycle in &self.cycles {
            (0..random.below(2 * self.symbols))
                .for_each(|_| labels.iter_mut().for_each(|label| *label = cycle[*label]));
        }
        solution.iter_mut().for_each(|symbol| *symbol = labels[usize::from(*symbol)] as u8);
        self.symmetries.apply_random(solution, random);
    }
}

/// What the problem says of symbols, each shared part once.
struct Rules<'p> {
    has_one_domain: bool,
    sets: FxHashSet<SymbolSet>,
    forms: Vec<&'p Form>,
}

impl<'p> Rules<'p> {
    fn new(problem: &'p Problem, candidates: &[SymbolSet]) -> Self {
        let mut seen = FxHashSet::default();
        let forms = problem.non_unary().iter().map(|constraint| &*constraint.form);
        Self {
            has_one_domain: problem.sole_domain().is_some(),
            sets: candidates.iter().copied().collect(),
            forms: forms.filter(|&form| seen.insert(std::ptr::from_ref(form))).collect(),
        }
    }

    /// Whether every constraint says the same after each symbol `s` is renamed `labels[s]`.
    fn survive(&self, labels: &[usize]) -> bool {
        let renamed = |set: SymbolSet| set_of(members(set).map(|symbol| labels[symbol]));
        self.has_one_domain
            && self.sets.iter().all(|&set| renamed(set) == set)
            && self.forms.iter().all(|form| form.survives(labels))
    }
}

/// What a relation says of its variables.
#[derive(PartialEq, Eq, Hash)]
enum Meaning<'p> {
    Group,
    Values(&'p [i64]),
    Candidates(SymbolSet),
    Constraint(Rank, Vec<i128>),
    /// That this variable stays where it is.
    Fixed(Variable),
}

/// The problem as relations. A constraint that can be read in several ways is listed in each.
fn relations(problem: &Problem, candidates: &[SymbolSet]) -> Vec<Relation> {
    let mut kinds = FxHashMap::default();
    let mut kind = |meaning| {
        let fresh = kinds.len() as u64;
        *kinds.entry(meaning).or_insert(fresh)
    };
    let alike = |kind, variables: &[Variable]| {
        Relation::new(kind, variables.iter().map(|variable| (variable.index(), 0)))
    };
    let mut relations = Vec::new();
    for group in problem.groups() {
        relations.push(alike(kind(Meaning::Group), &group.variables));
    }
    for (variable, &set) in (0..candidates.len()).map(Variable::new).zip(candidates) {
        let domain = problem.domain(variable);
        if set != domain.all() {
            relations.push(alike(kind(Meaning::Candidates(set)), &[variable]));
        }
        if problem.sole_domain().is_none() {
            relations.push(alike(kind(Meaning::Values(domain.values())), &[variable]));
        }
    }
    let mut readings_of = FxHashMap::<*const Form, Vec<(u64, Vec<u64>)>>::default();
    for Constraint { scope, form, .. } in problem.non_unary() {
        let readings = readings_of.entry(Arc::as_ptr(form)).or_insert_with(|| {
            let numbered = |Reading { says, roles }| (kind(Meaning::Constraint(form.rank(), says)), roles);
            form.readings().into_iter().map(numbered).collect()
        });
        for (kind, roles) in &*readings {
            let variables = scope.iter().map(|variable| variable.index());
            relations.push(Relation::new(*kind, variables.zip(roles.iter().copied())));
        }
        if readings.is_empty() {
            relations
                .extend(scope.iter().map(|&variable| alike(kind(Meaning::Fixed(variable)), &[variable])));
        }
    }
    relations
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::compile::compile;
    use crate::meter::Watch;
    use crate::testing::{self, Dice};
    use crate::{Model, Search, Solver};

    fn shuffler(yaml: &str) -> Shuffler {
        let model = Model::from_yaml("test.yaml", yaml).unwrap();
        let problem = Watch::unlimited(|watch| compile(&model, watch)).unwrap();
        Shuffler::new(&problem, model.givens())
    }

    #[test]
    fn finds_the_whole_symmetry_group() {
        let order = |name| shuffler(&format!("extends: {name}")).symmetries.order();
        assert_eq!(order("sudoku"), 2 * 6u128.pow(8));
        assert_eq!(order("sudoku4"), 128);
        assert_eq!(order("sudoku16"), 2 * 24u128.pow(10));
        assert_eq!(order("latin"), 2 * 362_880u128.pow(2));
        assert_eq!(order("sudoku-x"), 96);
        // The star's lines meet as an octahedron's vertices do, which is more than its 12 rigid motions.
        assert_eq!(order("hexagram"), 48);
        assert_eq!(order("magic-hexagram"), 12 * 4);
        assert_eq!([order("anti-knight"), order("miracle")], [8, 8]);
    }

    #[test]
    fn keeps_the_relabellings_that_rules_allow() {
        let found = |yaml| (shuffler(yaml).interchangeable.len(), shuffler(yaml).cycles.len());
        assert_eq!(found("extends: anti-knight"), (1, 0));
        assert_eq!(found("extends: miracle"), (9, 1));
        assert_eq!(found("{extends: sudoku, rules: [even: r1c1]}"), (2, 1));
        assert_eq!(found("{extends: sudoku, rules: [thermo: r1c1 r1c2]}"), (9, 0));
        assert_eq!(found("{extends: sudoku, rules: [{sum: r1c1-r1c3, clue: 15}]}"), (9, 1));
    }

    proptest! {
        #![proptest_config(testing::config(300))]

        #[test]
        fn a_shuffled_solution_is_a_solution(seed: u64) {
            let dice = &mut Dice::new(seed);
            let yaml = [testing::rules_yaml, testing::language_yaml][dice.roll(0..2)](dice);
            let model = Model::from_yaml("random.yaml", &yaml).unwrap();
            let solver = Solver::new(&model).unwrap();
            if let Some(mut solution) = solver.solve(model.givens(), &Search::new().limit(1)).solution {
                let (shuffler, mut random) = (shuffler(&yaml), Random::new(seed, 0));
                for _ in 0..20 {
                    shuffler.shuffle(&mut solution.cells, &mut random);
                    prop_assert!(model.is_solution(&solution));
                }
            }
        }
    }
}
