//! The sets of constraints whose fillings a person lists together.

use super::constraint::{Constraint, Source};
use crate::board::Cell;
use crate::problem::implied::sorted_set;

/// More parts than this in a cell or a group have too many pairs to look at.
const MOST_PAIRED: usize = 6;

/// A person holds no more parts of different rules in mind.
const LARGEST_STAR: usize = 4;

/// A long line is looked at so many parts at a time.
const WINDOW: usize = 4;

/// Numbers of constraints.
pub type Cluster = Vec<usize>;

/// The constraints that are parts of rules, on two cells or more.
pub struct Parts<'s> {
    pub constraints: &'s [Constraint],
    pub constraints_of: &'s [Vec<u32>],
}

impl Parts<'_> {
    fn has(&self, index: usize) -> bool {
        matches!(self.constraints[index].source, Source::Rule(_)) && self.constraints[index].cells.len() > 1
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        (0..self.constraints.len()).filter(|&index| self.has(index))
    }

    fn at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.constraints_of[cell.index()].iter().map(|&index| index as usize).filter(|&index| self.has(index))
    }

    fn are_one_rule(&self, a: usize, b: usize) -> bool {
        self.constraints[a].source == self.constraints[b].source
    }

    /// Each part, then each two of one rule that overlap, then longer stretches of a rule.
    pub fn of_one_rule(&self) -> Vec<Cluster> {
        let parts: Vec<usize> = self.all().collect();
        let rules = || parts.chunk_by(|&a, &b| self.are_one_rule(a, b)).filter(|rule| rule.len() > 1);
        let mut pairs = Vec::new();
        for rule in rules() {
            let is_own = |&other: &usize| self.are_one_rule(rule[0], other);
            for cell in sorted_set(rule.iter().flat_map(|&part| &self.constraints[part].cells)) {
                add_pairs(&sorted_set(self.at(*cell).filter(is_own)), &mut pairs);
            }
        }
        let stretches =
            rules().filter(|rule| rule.len() > 2).flat_map(|rule| rule.windows(WINDOW.min(rule.len())));
        let singles = parts.iter().map(|&part| vec![part]);
        singles.chain(sorted_set(pairs).into_iter().map(Vec::from)).chain(stretches.map(Vec::from)).collect()
    }

    /// Each two parts of different rules that overlap or crowd one unit; then a part or a cell with all the parts that meet
    /// it. `units` has the cells of each.
    pub fn of_several_rules<'u>(&self, units: impl Iterator<Item = &'u [Cell]>) -> Vec<Cluster> {
        let (mut pairs, mut stars) = (Vec::new(), Vec::new());
        for cell in (0..self.constraints_of.len()).filter(|&cell| self.constraints_of[cell].len() > 1) {
            let meeting = sorted_set(self.at(Cell::new(cell)));
            add_pairs(&meeting, &mut pairs);
            stars.push(meeting);
        }
        for cells in units {
            let mut inside: Vec<usize> = cells.iter().flat_map(|&cell| self.at(cell)).collect();
            inside.sort_unstable();
            let twice = inside.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]);
            add_pairs(&twice.collect::<Vec<_>>(), &mut pairs);
        }
        let is_star = |star: &Cluster| {
            (3..=LARGEST_STAR).contains(&star.len()) && !self.are_one_rule(star[0], star[star.len() - 1])
        };
        let is_crowded = |cell: &Cell| self.at(*cell).nth(LARGEST_STAR).is_some();
        let roomy = self
            .all()
            .map(|part| &self.constraints[part].cells)
            .filter(|cells| !cells.iter().any(is_crowded));
        stars.extend(roomy.map(|cells| sorted_set(cells.iter().flat_map(|&cell| self.at(cell)))));
        stars.retain(is_star);
        pairs.retain(|&[first, second]| !self.are_one_rule(first, second));
        sorted_set(pairs).into_iter().map(Vec::from).chain(sorted_set(stars)).collect()
    }
}

fn add_pairs(parts: &[usize], pairs: &mut Vec<[usize; 2]>) {
    for (place, &second) in parts.iter().enumerate().filter(|_| parts.len() <= MOST_PAIRED) {
        pairs.extend(parts[..place].iter().map(|&first| [first, second]));
    }
}
