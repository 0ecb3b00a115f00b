//! A matrix, and the way back from its covers to solutions.

use crate::board::BLANK;
use crate::constraint::Variable;
use crate::matrix::Matrix;
use crate::problem::Problem;

/// A symbol that an option gives to a variable.
pub struct Placement {
    pub option: u32,
    pub variable: Variable,
    pub symbol: u8,
}

pub struct Encoding {
    pub matrix: Matrix,
    /// By option. Transitions place nothing.
    pub placements: Vec<Placement>,
    /// The items of variables and houses come first, and are this many.
    pub board_items: usize,
    pub(super) variables: usize,
    /// The item of each group's first symbol.
    pub(super) group_items: Vec<u32>,
}

impl Encoding {
    /// Gives the variables these names, and symbol S of group G the name `gG.S`, both from 1. The items of rules get
    /// none.
    pub fn name_items(&mut self, problem: &Problem, mut names: Vec<String>) {
        names.resize(self.matrix.items(), String::new());
        for ((number, group), &first) in (1..).zip(problem.groups()).zip(&self.group_items) {
            for symbol in 0..problem.domain(group.variables[0]).len() {
                names[first as usize + symbol] = format!("g{number}.{}", symbol + 1);
            }
        }
        self.matrix.names = names;
    }

    pub fn decode(&self, cover: &[u32]) -> Vec<u8> {
        let mut symbols = vec![BLANK; self.variables];
        for &option in cover {
            let first = self.placements.partition_point(|placement| placement.option < option);
            for placement in
                self.placements[first..].iter().take_while(|placement| placement.option == option)
            {
                symbols[placement.variable.index()] = placement.symbol;
            }
        }
        symbols
    }
}
