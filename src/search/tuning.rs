//! Every number that chooses an engine. None can change a count.
//!
//! Each has the benchmark that holds it in place, and that benchmark's time with other values, as a multiple of its
//! time with this one. Sets are named as in `docs/benchmarks.md`.

use crate::meter::{Goal, Patience};
use crate::options::{Engine, Search};
use crate::problem::Problem;

/// The quick lanes' nodes on a board of groups with up to 9 symbols.
/// `hardest_1106`: 2.6 with 200, and 1.0 with 20,000.
const QUICK_ON_GROUPS: u64 = 2000;

/// The same with rules or more symbols, which gain far more from a thorough search.
/// The variants: 0.99 with 20, though some take 1.5; 1.04 with 2,000; 1.35 with 20,000. `top44_16`: 1.25 with 2,000.
const QUICK_ON_RULES: u64 = 200;

/// Up to this many placements, backtracking never hands over to clause learning. The 9x9 has 729, and the 12x12 1,728.
/// `forum_25`: over 78 if it never hands over.
const MOST_PLACEMENTS_WITHOUT_SAT: usize = 1000;

/// Backtracking's nodes before clause learning, if there are sums or automata, which make poor clauses.
/// No benchmark tells: the variants take 0.98 with 8,000. It is some seconds, so clause learning is a last resort.
const BEFORE_SAT_ON_AUTOMATA: u64 = 4_000_000;

/// The same without those, in the lanes.
/// `top44_16`: 3.0 with 800, and 1.04 with 80,000.
const BEFORE_SAT_IN_LANES: u64 = 8000;

/// The same in the propagator, whose nodes are far slower.
/// `forum_25`: 0.97 with 0, and 2.05 with 10,000. `lloyd45_25`: 0.97 and 1.44.
const BEFORE_SAT_IN_PROPAGATOR: u64 = 100;

/// A kernel that has found this many solutions keeps the job, since the next would have to find them again.
/// Two million solutions of the 9x9, on two threads: 1.04 with 10, and 1.96 if it never does, and so never shares.
pub const PRODUCTIVE: u64 = 1000;

/// Before that, each solution adds one part in this many to its patience.
/// No benchmark tells: the 16x16 sets take 1.0 with 1, and with no reward.
const REWARD_PARTS: u64 = 4;

/// A count that lists this many solutions, or this many symbols in all, starts again without listing.
/// The counts of sudokus and Latin squares: 0.94 with 2,000 solutions, and 1.08 with 200,000.
pub const MANY_SOLUTIONS: u64 = 20_000;
const MANY_SYMBOLS: u64 = 2_000_000;

/// A board with more placements is always listed: each step of a walk would take a millisecond.
const MOST_PLACEMENTS_DIVIDED: usize = 1 << 20;

/// Up to this limit a count is listed, which takes some seconds and needs no planning.
/// With 1,000: 300 for the 9x9 up to 100,000, but 0.03 for the 6x6 up to ten million.
const HIGHEST_LIMIT_LISTED: u64 = 100_000_000;

/// A search of a matrix that ends within this many nodes is not planned or cut into parts.
/// The quick exact-cover files: 0.95 with 2,000, and 1.14 with 200,000.
pub const WARM_UP: u64 = 20_000;

/// The memo's nodes are dearer and it may not pay, so it gets one for this many of the plain search's.
/// The counts of sudokus and Latin squares: 1.29 with 10, and 1.03 with 1,000. The quick files: 1.09 and 0.83.
const MEMO_SHARE: f64 = 100.0;

/// The memo's nodes before any time is spent on symmetry.
/// Domino tilings of 10x10: 6.9 with 6,000. The counts of sudokus and Latin squares: 0.52 with that, and 6.5 with
/// 600,000.
pub const MEMO_FIRST_TRY: u64 = 60_000;

/// A memo with more misses than this for each hit is dropped: paths that have hardly met so far are not going to.
/// Domino tilings of 16x16: over 7 with 1. `knuth-xcc-D-dudeney`: 1.03 if it is never dropped.
const MEMO_MISSES_PER_HIT: u64 = 20;

/// The kernels of `auto`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    QuickLanes,
    ThoroughLanes,
    Propagator,
    Sat,
}

/// Kernels in the order to try them, each with the nodes that it may spend without finding a solution.
#[derive(Clone, Copy)]
pub struct Course([Option<(Kernel, u64)>; Self::LONGEST]);

impl Course {
    pub const LONGEST: usize = 3;

    /// The backtracking kernels, of which the last has `nodes`.
    pub fn backtracking(problem: &Problem, has_lanes: bool, nodes: u64) -> Self {
        if !has_lanes {
            return Self([None, Some((Kernel::Propagator, nodes)), None]);
        }
        let quick = quick_nodes(problem).min(nodes / 2);
        Self([Some((Kernel::QuickLanes, quick)), Some((Kernel::ThoroughLanes, nodes)), None])
    }

    /// The same, with clause learning to end it on a large board.
    pub fn whole(problem: &Problem, has_lanes: bool, nodes: u64) -> Self {
        if problem.placements() <= MOST_PLACEMENTS_WITHOUT_SAT {
            return Self::backtracking(problem, has_lanes, nodes);
        }
        let before_sat = match (problem.has_automata(), has_lanes) {
            (true, _) => BEFORE_SAT_ON_AUTOMATA,
            (false, true) => BEFORE_SAT_IN_LANES,
            (false, false) => BEFORE_SAT_IN_PROPAGATOR,
        };
        // An easy board needs guesses too. With few symbols, one too large for the lanes may need two in every cell.
        let has_few_symbols = !has_lanes && problem.symbols() <= 16;
        let easy_guesses = if has_few_symbols { 2 * problem.variables() } else { problem.variables() / 2 };
        let Self([first, second, _]) =
            Self::backtracking(problem, has_lanes, nodes.min(before_sat + easy_guesses as u64));
        Self([first, second, Some((Kernel::Sat, nodes))])
    }

    pub fn turns(self) -> impl Iterator<Item = (Kernel, Patience)> {
        let patience =
            |nodes| Patience { nodes, nodes_per_solution: nodes / REWARD_PARTS, productive: PRODUCTIVE };
        self.0.into_iter().flatten().map(move |(kernel, nodes)| (kernel, patience(nodes)))
    }
}

/// The nodes that the quick lanes get for one puzzle.
pub fn quick_nodes(problem: &Problem) -> u64 {
    if problem.has_only_groups() && problem.symbols() <= 9 { QUICK_ON_GROUPS } else { QUICK_ON_RULES }
}

/// Whether so many solutions may be counted that it is worth not listing them.
pub fn is_plain_count(search: &Search, goal: &Goal) -> bool {
    search.engine == Engine::Auto && goal.shown == 0 && goal.limit > HIGHEST_LIMIT_LISTED
}

/// The solutions that a plain count of a board lists before it turns to the matrix. `None` if it never does.
pub fn listed_before_dividing(problem: &Problem) -> Option<u64> {
    let many = MANY_SOLUTIONS.min(MANY_SYMBOLS / problem.variables() as u64);
    (problem.placements() <= MOST_PLACEMENTS_DIVIDED).then_some(many)
}

/// The first, plain search of a matrix. Even an easy one takes a node for each item, and only `auto` has more to try.
pub fn warm_up(engine: Engine, primary_items: usize) -> Patience {
    if engine == Engine::Auto {
        Patience::nodes(WARM_UP + 2 * primary_items as u64)
    } else {
        Patience::ENDLESS
    }
}

/// The memo's nodes, where listing would take about this many.
pub fn memo_share(listing_nodes: f64) -> u64 {
    (listing_nodes / MEMO_SHARE) as u64
}

pub fn memo_gets_second_try(hits: u64, misses: u64, share: u64) -> bool {
    hits >= misses / MEMO_MISSES_PER_HIT && share > 2 * MEMO_FIRST_TRY
}
