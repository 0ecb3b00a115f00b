//! Finds a problem's regions, and gives the pairs of their cells tests.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{SymbolSet, all_symbols};
use crate::constraint::{Form, Ground, Mask};
use crate::engine::learner::gates::Gates;
use crate::engine::learner::literal::Literal;
use crate::problem::Problem;

/// A cell's relation to another.
#[derive(Clone, Copy, Default)]
pub(super) struct Tie<M> {
    pub other: usize,
    pub together: Literal<M>,
    pub is_neighbour: bool,
}

/// A board that is cut into connected regions of one size.
pub struct Division<M> {
    pub(super) size: usize,
    /// For each cell, the variable of its region.
    numbers: Vec<u32>,
    places: FxHashMap<u32, usize>,
    ground: Arc<Ground>,
    /// For each cell, the variable of its symbol, if no symbol repeats in a region. Else it is empty.
    pub(super) symbols: Vec<u32>,
    /// The symbols that every region must have.
    pub(super) required: M,
    pub(super) ties: Vec<Vec<Tie<M>>>,
}

impl Division<SymbolSet> {
    /// Those for which a problem has one area of the same size for each symbol of some variables.
    pub fn all_of(problem: &Problem) -> Vec<Self> {
        let areas = problem.non_unary().iter().filter_map(|constraint| match &*constraint.form {
            Form::Connected(area) => Some((&constraint.scope, area)),
            _ => None,
        });
        let areas: Vec<_> = areas.collect();
        let mut divisions = Vec::new();
        for same in areas.chunk_by(|a, b| a.0 == b.0 && Arc::ptr_eq(&a.1.ground, &b.1.ground)) {
            let (scope, ground) = (same[0].0, &same[0].1.ground);
            let is_whole = scope.iter().all(|&variable| problem.domain(variable).len() == same.len());
            let mut inside = same.iter().enumerate().map(|(number, (_, area))| (number, &area.inside));
            if is_whole
                && ground.sizes.start() == ground.sizes.end()
                && inside.all(|(number, inside)| inside.iter().all(|&symbols| symbols == 1 << number))
            {
                let numbers: Vec<u32> = scope.iter().map(|variable| variable.index() as u32).collect();
                divisions.push(Self {
                    size: *ground.sizes.end(),
                    places: numbers.iter().copied().zip(0..).collect(),
                    ground: Arc::clone(ground),
                    symbols: Vec::new(),
                    required: 0,
                    ties: vec![Vec::new(); numbers.len()],
                    numbers,
                });
            }
        }
        divisions
    }

    /// Whether the constraint is one that it can enforce better, and now does.
    pub fn takes_over(&mut self, scope: &[u32], form: &Form, gates: &mut Gates) -> bool {
        match form {
            Form::Apart(apart) if self.symbols.is_empty() && scope[scope.len() / 2..] == self.numbers => {
                self.symbols = scope[..scope.len() / 2].to_vec();
                self.required = if apart.symbols == self.size { all_symbols(self.size) } else { 0 };
                true
            }
            Form::Table(table) if scope.iter().all(|variable| self.places.contains_key(variable)) => {
                let is_equal = table.seconds.iter().enumerate().all(|(symbol, &row)| row == 1 << symbol);
                let is_known = is_equal || table.is_not_equal();
                if is_known {
                    let together = gates.equality([scope[0].min(scope[1]), scope[0].max(scope[1])]);
                    gates.parts.add_clause([if is_equal { together } else { together.negated() }]);
                }
                is_known
            }
            _ => false,
        }
    }

    /// Gives each pair of neighbours a test, and takes in those that the rules have made.
    pub fn add_pairs(&mut self, gates: &mut Gates) {
        for (&own, neighbours) in self.numbers.iter().zip(&self.ground.neighbours) {
            for other in
                neighbours.iter().map(|&neighbour| self.numbers[neighbour]).filter(|&other| other > own)
            {
                gates.equality([own, other]);
            }
        }
        for &(variables, together) in &gates.equalities {
            if let [Some(&first), Some(&second)] = variables.map(|variable| self.places.get(&variable)) {
                let is_neighbour = self.ground.neighbours[first].contains(&second);
                self.ties[first].push(Tie { other: second, together, is_neighbour });
                self.ties[second].push(Tie { other: first, together, is_neighbour });
            }
        }
    }

    /// Those that it reads.
    pub fn variables(&self) -> impl Iterator<Item = u32> {
        let tests = self
            .ties
            .iter()
            .enumerate()
            .flat_map(|(cell, ties)| ties.iter().filter(move |tie| tie.other > cell));
        tests.map(|tie| tie.together.variable).chain(self.symbols.iter().copied())
    }

    pub fn steps(&self) -> usize {
        /// A few passes over the ties, and a short walk from each class.
        const STEPS_PER_TIE: usize = 30;
        STEPS_PER_TIE * self.ties.iter().map(Vec::len).sum::<usize>()
    }

    pub fn narrowed<M: Mask>(self) -> Division<M> {
        let Self { size, numbers, places, ground, symbols, required, ties } = self;
        let narrowed = |Tie { other, together, is_neighbour }: Tie<SymbolSet>| Tie {
            other,
            together: together.narrowed(),
            is_neighbour,
        };
        let ties = ties.into_iter().map(|ties| ties.into_iter().map(narrowed).collect()).collect();
        Division { size, numbers, places, ground, symbols, required: M::from_set(required), ties }
    }
}
