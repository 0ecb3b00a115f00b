//! Turns a solution into another, by relabelling symbols and applying a symmetry of the model.

use super::automorphism::{Relation, Symmetries};
use super::random::Random;
use crate::board::Board;
use crate::compile::Problem;

const GROUP: u64 = 0;
const GIVEN: u64 = 1;

pub struct Shuffler {
    symmetries: Symmetries,
    /// Sets of symbols that nothing in the model tells apart.
    interchangeable: Vec<Vec<u8>>,
    symbols: usize,
}

impl Shuffler {
    /// The shuffles that keep `givens` where they are.
    pub fn new(problem: &Problem, givens: &Board) -> Self {
        let groups =
            problem.groups.iter().map(|group| Relation::new(GROUP, group.iter().map(|&cell| (cell, 0))));
        let given = givens.filled().map(|(cell, symbol)| Relation::new(GIVEN, [(cell, symbol.into())]));
        let symmetries = Symmetries::of(problem.cells(), groups.chain(given).collect());
        let free = (0..problem.symbols as u8).filter(|symbol| !givens.cells.contains(symbol)).collect();
        Self { symmetries, interchangeable: vec![free], symbols: problem.symbols }
    }

    pub fn shuffle(&self, solution: &mut Vec<u8>, random: &mut Random) {
        let mut labels: Vec<u8> = (0..self.symbols as u8).collect();
        for class in &self.interchangeable {
            let mut shuffled = class.clone();
            random.shuffle(&mut shuffled);
            class.iter().zip(shuffled).for_each(|(&old, new)| labels[usize::from(old)] = new);
        }
        solution.iter_mut().for_each(|symbol| *symbol = labels[usize::from(*symbol)]);
        self.symmetries.apply_random(solution, random);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    fn order(name: &str) -> u128 {
        let model = Model::bundled(name).unwrap();
        Shuffler::new(&Problem::new(&model).unwrap(), model.givens()).symmetries.order()
    }

    #[test]
    fn finds_the_whole_symmetry_group() {
        assert_eq!(order("sudoku"), 2 * 6u128.pow(8));
        assert_eq!(order("sudoku4"), 128);
        assert_eq!(order("sudoku16"), 2 * 24u128.pow(10));
        assert_eq!(order("latin"), 2 * 362_880u128.pow(2));
        assert_eq!(order("sudoku-x"), 96);
        // The star's lines meet as an octahedron's vertices do, which is more than its 12 rigid motions.
        assert_eq!(order("hexagram"), 48);
    }
}
