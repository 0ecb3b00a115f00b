//! Searches a matrix in which nearly every step is forced, and branches by each option's record.
//!
//! An option has a cost: a running average that is 0 when taking it fails, and otherwise the lower the more candidates it
//! removes. The item whose options cost least in all is branched on. This joins the failure rates of Li, Yin and Li
//! (2021) to the impacts of Refalo (2004).

use dlx::choose::Choose;
use dlx::{Dance, OptOrder, Uint, x};

use super::heard::Heard;
use super::run::{dance, link};
use crate::matrix::{Entry, Matrix};
use crate::meter::{Meter, Visitor};

// These were chosen on the hard variants and on killers with few cages. Decays from 0.95 to 0.97 do equally well, and at
// 0.92 those killers take half as long again.
/// Each candidate that an option removes multiplies its cost by this, from 1.
const DECAY: f32 = 0.95;
/// The cost of an option that has not been tried.
const UNTRIED: f32 = 0.2;
/// Added to every cost, since even an option that fails takes time.
const FLOOR: f32 = 0.02;
/// A cost moves this share of the way to each new observation.
const LEARNING_RATE: f32 = 0.25;

struct Steering {
    variables: Uint,
    branching: Uint,
    /// The option of each node.
    options: Vec<u32>,
    costs: Vec<f32>,
    /// The cost of a trial by the candidates that it removes, until that is next to nothing.
    curve: Vec<f32>,
}

impl Steering {
    fn new(matrix: &Matrix, [variables, branching]: [usize; 2]) -> Self {
        // The crate has a node for each item and two more, and then each option's nodes and a spacer.
        let mut options = vec![0; matrix.items() + 2];
        for (number, option) in (0..).zip(matrix.options()) {
            options.resize(options.len() + option.len() + 1, number);
        }
        let curve = std::iter::successors(Some(1.0), |cost| Some(cost * DECAY));
        Self {
            variables: variables as Uint,
            branching: branching as Uint,
            options,
            costs: vec![UNTRIED; matrix.options().len()],
            curve: curve.take_while(|&cost| cost > FLOOR * FLOOR).collect(),
        }
    }

    /// Learns from the option on trial, which has left so many candidates open, or has failed.
    fn learn(&mut self, dance: &mut Heard, open: Option<usize>) {
        let Some((node, before)) = dance.trial.take() else { return };
        let seen = open.and_then(|open| self.curve.get(before.saturating_sub(open))).unwrap_or(&0.0);
        let cost = &mut self.costs[self.options[node as usize] as usize];
        *cost += (seen - *cost) * LEARNING_RATE;
    }

    /// How many more candidates the variables have than one each.
    fn open_candidates(&self, dance: &mut x::Problem) -> usize {
        let (mut item, mut open) = (*dance.rlink(0), 0);
        while (1..=self.variables).contains(&item) {
            open += (*dance.len(item) as usize).saturating_sub(1);
            item = *dance.rlink(item);
        }
        open
    }

    /// The item whose options cost least in all; or the first, if none is left that is worth branching on.
    fn cheapest(&self, dance: &mut x::Problem) -> Uint {
        let mut item = *dance.rlink(0);
        let (mut best, mut least) = (item, f32::MAX);
        while (1..=self.branching).contains(&item) {
            let (mut node, mut total) = (*dance.dlink(item), 0.0);
            while node != item && total < least {
                total += FLOOR + self.costs[self.options[node as usize] as usize];
                node = *dance.dlink(node);
            }
            if total < least {
                (best, least) = (item, total);
            }
            item = *dance.rlink(item);
        }
        best
    }
}

impl Choose<Heard> for Steering {
    #[inline]
    fn choose(&mut self, dance: &mut Heard) -> Uint {
        if let Some(item) = dance.forced() {
            if *dance.problem.len(item) == 0 {
                self.learn(dance, None);
            }
            return item;
        }
        let open = self.open_candidates(&mut dance.problem);
        self.learn(dance, Some(open));
        dance.guessing = Some(open);
        self.cheapest(&mut dance.problem)
    }
}

/// The matrix has no colours, and some option. Its first items are so many variables, and so many from the first are worth
/// branching on.
pub fn search(matrix: &Matrix, items: [usize; 2], meter: &mut Meter, visit: Visitor<u32>) {
    let (primary, secondary) = (matrix.primary as Uint, matrix.secondary as Uint);
    let build = move |options: &[Vec<Uint>]| {
        Heard::new(x::make_problem(primary, secondary, options, OptOrder::Seq), primary)
    };
    let problem = link(&mut Vec::new(), matrix, meter, |entry: &Entry| entry.item.0, build);
    dance(problem, Steering::new(matrix, items), meter, visit);
}
