//! Turns a solution into another, by the relabellings and symmetries that the whole model survives.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{Board, Cell, SymbolSet, members};
use crate::compile::{Automaton, Problem, Sum};
use crate::random::Random;
use crate::symmetry::{Relation, Symmetries};

/// Steps to spend on finding symmetries.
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
        let symbols = problem.symbols;
        let mut candidates = problem.candidates.clone();
        givens.filled().for_each(|(cell, symbol)| candidates[cell.index()] &= 1 << symbol);
        let rules = Rules::new(problem, &candidates);
        let swap = |a: usize, b: usize| {
            (0..symbols)
                .map(|s| {
                    if s == a {
                        b
                    } else if s == b {
                        a
                    } else {
                        s
                    }
                })
                .collect::<Vec<_>>()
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
            symmetries: Symmetries::of(problem.cells(), relations(problem, &candidates), BUDGET),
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
    problem: &'p Problem,
    sets: Vec<SymbolSet>,
    tables: Vec<&'p Arc<Vec<SymbolSet>>>,
    automata: Vec<&'p Arc<Automaton>>,
}

impl<'p> Rules<'p> {
    fn new(problem: &'p Problem, candidates: &[SymbolSet]) -> Self {
        fn distinct<T, K: Ord>(mut items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
            items.sort_unstable_by_key(&key);
            items.dedup_by_key(|item| key(item));
            items
        }
        let tables =
            distinct(problem.pairs.iter().map(|pair| &pair.table).collect(), |table| Arc::as_ptr(table));
        let automata = distinct(problem.ties.iter().map(|tie| &tie.automaton).collect(), |automaton| {
            Arc::as_ptr(automaton)
        });
        Self { problem, sets: distinct(candidates.to_vec(), |&set| set), tables, automata }
    }

    /// Whether every constraint says the same after each symbol `s` is renamed `labels[s]`.
    fn survive(&self, labels: &[usize]) -> bool {
        let renamed = |set: SymbolSet| members(set).fold(0, |renamed, symbol| renamed | 1 << labels[symbol]);
        let values = || {
            self.problem
                .values
                .iter()
                .zip(labels)
                .map(|(&old, &label)| (i128::from(old), i128::from(self.problem.values[label])))
        };
        let unchanged = values().all(|(old, new)| old == new);
        let axis = values()
            .map(|(old, new)| old + new)
            .min()
            .filter(|&axis| values().all(|(old, new)| old + new == axis));
        let mirrored = |sum: &Sum| {
            let weight: i128 = sum.linear.weights.iter().map(|&weight| i128::from(weight)).sum();
            axis.is_some_and(|axis| axis * weight == i128::from(sum.linear.low + sum.linear.high))
        };
        self.sets.iter().all(|&set| renamed(set) == set)
            && self.problem.sums.iter().all(|sum| unchanged || mirrored(sum))
            && self.tables.iter().all(|table| {
                table.iter().zip(labels).all(|(&seconds, &label)| table[label] == renamed(seconds))
            })
            && self.automata.iter().all(|automaton| automaton.survives(labels))
    }
}

/// What a relation says of its cells.
#[derive(PartialEq, Eq, Hash)]
enum Meaning<'p> {
    Group,
    Candidates(SymbolSet),
    Table(Vec<SymbolSet>),
    Sum(i64, i64),
    Automaton(&'p Automaton),
}

/// The problem as relations. One that reads the same from either end is listed both ways.
fn relations(problem: &Problem, candidates: &[SymbolSet]) -> Vec<Relation> {
    let mut kinds = FxHashMap::default();
    let mut kind = |meaning| {
        let fresh = kinds.len() as u64;
        *kinds.entry(meaning).or_insert(fresh)
    };
    let mut relations = Vec::new();
    let alike = |kind, cells: &[Cell]| Relation::new(kind, cells.iter().map(|&cell| (cell, 0)));
    relations.extend(problem.groups.iter().map(|group| alike(kind(Meaning::Group), group)));
    let restricted =
        candidates.iter().enumerate().filter(|(_, set)| (set.count_ones() as usize) < problem.symbols);
    relations
        .extend(restricted.map(|(cell, &set)| alike(kind(Meaning::Candidates(set)), &[Cell::new(cell)])));
    for same in problem.pairs.chunk_by(|a, b| Arc::ptr_eq(&a.table, &b.table)) {
        let table = &same[0].table;
        let firsts = |second: usize| {
            (0..table.len())
                .filter(|&first| table[first] >> second & 1 == 1)
                .fold(0, |set, first| set | 1 << first)
        };
        let kinds =
            [table.to_vec(), (0..table.len()).map(firsts).collect()].map(|table| kind(Meaning::Table(table)));
        for [a, b] in same.iter().map(|pair| pair.cells) {
            relations.extend([
                Relation::new(kinds[0], [(a, 0), (b, 1)]),
                Relation::new(kinds[1], [(b, 0), (a, 1)]),
            ]);
        }
    }
    for Sum { cells, linear } in &problem.sums {
        for (sign, low, high) in [(1, linear.low, linear.high), (-1, -linear.high, -linear.low)] {
            let roles = linear.weights.iter().map(|weight| (sign * weight) as u64);
            relations.push(Relation::new(kind(Meaning::Sum(low, high)), cells.iter().copied().zip(roles)));
        }
    }
    for same in problem.ties.chunk_by(|a, b| Arc::ptr_eq(&a.automaton, &b.automaton)) {
        let (kind, unordered) =
            (kind(Meaning::Automaton(&same[0].automaton)), same[0].automaton.ignores_order());
        let ordered = |cells: &[Cell]| Relation::new(kind, cells.iter().copied().zip(0..));
        relations.extend(
            same.iter().map(|tie| if unordered { alike(kind, &tie.cells) } else { ordered(&tie.cells) }),
        );
    }
    relations
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, Dice};
    use crate::{Model, Search, Solver};

    fn shuffler(yaml: &str) -> Shuffler {
        let model = Model::from_yaml("test.yaml", yaml).unwrap();
        let problem = crate::meter::Watch::unlimited(|watch| Problem::new(&model, watch)).unwrap();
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
            let yaml = testing::rules_yaml(&mut Dice::new(seed));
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
