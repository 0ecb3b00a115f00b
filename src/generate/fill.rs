//! Random solutions of a small model that has only groups: cells in order, with no look-ahead. Where that
//! gets through it is several times faster than propagating.

use crate::board::BLANK;
use crate::constraint::Variable;
use crate::problem::Problem;
use crate::random::Random;

/// A fill is given up after this many steps per cell.
const STEPS_PER_CELL: usize = 12;

pub struct Filler<'p> {
    problem: &'p Problem,
    all: u32,
}

impl<'p> Filler<'p> {
    pub fn new(problem: &'p Problem) -> Option<Self> {
        let all = u32::try_from(problem.sole_domain()?.all()).ok()?;
        problem.constraints().is_empty().then_some(Self { problem, all })
    }

    pub fn fill(&self, random: &mut Random) -> Option<Vec<u8>> {
        let cells = self.problem.variables();
        let (mut board, mut untried, mut used) =
            (vec![BLANK; cells], vec![0u32; cells], vec![0u32; self.problem.groups().len()]);
        let mut cell = 0;
        for _ in 0..STEPS_PER_CELL * cells {
            let groups = self.problem.groups_of(Variable::new(cell)).iter().map(|&group| group as usize);
            match std::mem::replace(&mut board[cell], BLANK) {
                BLANK => untried[cell] = groups.clone().fold(self.all, |left, group| left & !used[group]),
                symbol => groups.clone().for_each(|group| used[group] ^= 1 << symbol),
            }
            let mut choices = untried[cell];
            if choices == 0 {
                cell = cell.checked_sub(1)?;
                continue;
            } else if !choices.is_power_of_two() {
                (0..random.below(choices.count_ones() as usize)).for_each(|_| choices &= choices - 1);
            }
            let symbol = choices.trailing_zeros();
            untried[cell] ^= 1 << symbol;
            board[cell] = symbol as u8;
            groups.for_each(|group| used[group] |= 1 << symbol);
            cell += 1;
            if cell == cells {
                return Some(board);
            }
        }
        None
    }
}
