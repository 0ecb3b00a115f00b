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

#[derive(Default)]
pub struct Clusters {
    /// Of one rule: each part, then each two parts that overlap, then longer stretches.
    pub of_one_rule: Vec<Cluster>,
    /// Of different rules: two parts that overlap or crowd one group, and then a part or a cell with all the parts that
    /// meet it.
    pub of_several_rules: Vec<Cluster>,
}

impl Clusters {
    /// `units` has the cells of each.
    pub fn new<'u>(
        constraints: &[Constraint],
        constraints_of: &[Vec<u32>],
        units: impl Iterator<Item = &'u [Cell]>,
    ) -> Self {
        let is_wanted = |&index: &usize| {
            matches!(constraints[index].source, Source::Rule(_)) && constraints[index].cells.len() > 1
        };
        let is_one_rule = |&a: &usize, &b: &usize| constraints[a].source == constraints[b].source;
        let parts_at =
            |cell: &Cell| constraints_of[cell.index()].iter().map(|&index| index as usize).filter(is_wanted);
        let parts: Vec<usize> = (0..constraints.len()).filter(is_wanted).collect();

        let (mut pairs, mut stars) = (Vec::new(), Vec::new());
        for cell in (0..constraints_of.len()).filter(|&cell| constraints_of[cell].len() > 1) {
            let meeting = sorted_set(parts_at(&Cell::new(cell)));
            add_pairs(&meeting, &mut pairs);
            stars.push(meeting);
        }
        for cells in units {
            let mut inside: Vec<usize> = cells.iter().flat_map(parts_at).collect();
            inside.sort_unstable();
            let twice = inside.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]);
            add_pairs(&twice.collect::<Vec<_>>(), &mut pairs);
        }
        let with_neighbours = |&part: &usize| sorted_set(constraints[part].cells.iter().flat_map(parts_at));
        stars.extend(parts.iter().map(with_neighbours));
        stars.retain(|star| {
            (3..=LARGEST_STAR).contains(&star.len()) && !is_one_rule(&star[0], &star[star.len() - 1])
        });

        let mut clusters = Self::default();
        clusters.of_one_rule.extend(parts.iter().map(|&part| vec![part]));
        for [first, second] in sorted_set(pairs) {
            let is_within = is_one_rule(&first, &second);
            let list = if is_within { &mut clusters.of_one_rule } else { &mut clusters.of_several_rules };
            list.push(vec![first, second]);
        }
        for rule in parts.chunk_by(is_one_rule).filter(|rule| rule.len() > 2) {
            clusters.of_one_rule.extend(rule.windows(WINDOW.min(rule.len())).map(<[usize]>::to_vec));
        }
        clusters.of_several_rules.append(&mut sorted_set(stars));
        clusters
    }
}

fn add_pairs(parts: &[usize], pairs: &mut Vec<[usize; 2]>) {
    for (place, &second) in parts.iter().enumerate().filter(|_| parts.len() <= MOST_PAIRED) {
        pairs.extend(parts[..place].iter().map(|&first| [first, second]));
    }
}
