//! Every number that chooses an engine for a compiled problem. None can change a count.
//!
//! Each has the benchmark that holds it in place, and that benchmark's time with other values, as a multiple of its
//! time with this one. Sets are named as in `docs/benchmarks.md`.

use num_bigint::BigUint;

use crate::constraint::Form;
use crate::meter::{Goal, Patience};
use crate::options::{Engine, Search};
use crate::problem::Problem;

/// The quick lanes' nodes on a board of groups with up to 9 symbols.
/// `hardest_1106`: 2.6 with 200, and 1.0 with 20,000.
const QUICK_ON_GROUPS: u64 = 2000;

/// The same with rules or more symbols, which gain far more from a thorough search.
/// The variants: 0.99 with 20, though some take 1.5; 1.04 with 2,000; 1.35 with 20,000. `top44_16`: 1.25 with 2,000.
const QUICK_ON_RULES: u64 = 200;

/// The learner's steps before the propagator begins, and the fewest and most before a sketch is unfolded. A step is a
/// nanosecond or two. Unit tests give it fewer, so that the others have turns too.
pub const OPENING_STEPS: u64 = if cfg!(test) { 2000 } else { 2_000_000 };
const LONGEST_OPENING: u64 = if cfg!(test) { 20_000 } else { 200_000_000 };
/// Unfolding a formula is expected to try this many transitions in each place.
/// ISS's puzzles: 1.05 with 10, and 1.15 with 1,000.
const TRANSITIONS_PER_PLACE: u64 = 100;
/// An opening ends with this many solutions, since backtracking lists them sooner.
pub const OPENING_SOLUTIONS: u64 = 32;
/// The learner's steps for each hundred of the propagator's, and the same where there are connected areas, which the
/// propagator seldom settles.
/// No benchmark tells: ISS's puzzles take 1.0 with 50, and with 400.
const EVEN_PERCENT: u64 = 100;
const LEADING_PERCENT: u64 = 400;
/// Its most while the other has found at least so many solutions, and has taken fewer steps for each.
/// The knight's tours of the 5x5: 5 if it keeps a share of 400.
const TRAILING_PERCENT: u64 = 10;
const TELLING_SOLUTIONS: u64 = 3;
/// The lanes' steps before the learner has a turn, in which they settle most puzzles.
/// No benchmark tells: ISS's puzzles take 1.0 with a thirtieth, and with three times as many.
const LANES_HEAD_START: u64 = if cfg!(test) { 0 } else { 10_000_000 };
/// The slower the lanes' nodes, the larger the learner's share: one percent for so many steps, within these bounds.
/// The Mathemagic killers: 1.05 with 300, and 1.3 with 30.
const NODE_STEPS_PER_PERCENT: u64 = 600;
const LEAST_PERCENT: u64 = if cfg!(test) { 50 } else { 1 };
const MOST_PERCENT: u64 = 50;

/// For the generator's many short questions, lanes whose nodes take more steps than this give way to the learner and the
/// propagator, which narrow only the rules on cells that have changed.
/// Questions on `binary-14`: 2.5 if they never do.
pub const HEAVIEST_NODE: u64 = 10_000;

/// The nodes of Dancing Links on the plain matrix of a board of groups with up to 9 symbols, where the tight one has no
/// more to tell. The hardest 9x9 puzzles take fewer.
const PLAIN_ON_GROUPS: u64 = 200_000;
/// The same with rules or more symbols: about as long as it takes to make the tight matrix.
const PLAIN_ON_RULES: u64 = if cfg!(test) { 20 } else { 1000 };

/// Up to this many placements, backtracking never hands over to CaDiCaL. The 9x9 has 729, and the 12x12 1,728.
/// `forum_25`: over 78 if it never hands over.
const MOST_PLACEMENTS_WITHOUT_SAT: usize = 1000;

/// Backtracking's nodes before CaDiCaL, in the lanes.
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

/// What one of two rivals has done so far.
#[derive(Clone, Copy)]
pub struct Record {
    pub steps: u64,
    pub solutions: u64,
}

/// How much of the work the learner gets, beside a kernel that backtracks.
#[derive(Clone, Copy)]
pub struct Share {
    /// The other's steps before its first turn.
    delay: u64,
    /// Its steps for each hundred of the other's after that.
    percent: u64,
}

impl Share {
    pub const LEADING: Self = Self { delay: 0, percent: LEADING_PERCENT };

    pub fn beside_propagator(problem: &Problem) -> Self {
        if problem.has_areas() { Self::LEADING } else { Self { delay: 0, percent: EVEN_PERCENT } }
    }

    /// Beside lanes whose nodes take so many steps. A sketch shows the learner more of the rules than the lanes see.
    pub fn beside_lanes(node_steps: u64, has_sketch: bool) -> Self {
        let percent = if has_sketch { MOST_PERCENT } else { node_steps / NODE_STEPS_PER_PERCENT };
        Self { delay: LANES_HEAD_START, percent: percent.clamp(LEAST_PERCENT, MOST_PERCENT) }
    }

    /// The steps that the learner may have taken by the end of a turn, if one is due. Turns grow by a quarter.
    pub fn next_turn(self, own: Record, other: Record) -> Option<u64> {
        let is_slower = u128::from(own.solutions) * u128::from(other.steps)
            < u128::from(other.solutions) * u128::from(own.steps);
        let is_trailing = is_slower && other.solutions >= TELLING_SOLUTIONS;
        let percent = if is_trailing { self.percent.min(TRAILING_PERCENT) } else { self.percent };
        let due = other.steps.saturating_sub(self.delay) / 100 * percent;
        (due > own.steps + own.steps / 4).then_some(due)
    }
}

/// The learner's steps on a sketch before that is unfolded: about as many as unfolding will take.
pub fn opening_on_sketch(problem: &Problem) -> u64 {
    let sizes = problem.non_unary().iter().map(|constraint| match &*constraint.form {
        Form::Formula(formula) => (formula.size() * constraint.scope.len()) as u64,
        _ => 0,
    });
    // Areas never fit the lanes, so unfolding has little to offer.
    let steps = if problem.has_areas() { u64::MAX } else { TRANSITIONS_PER_PLACE * sizes.sum::<u64>() };
    steps.clamp(OPENING_STEPS, LONGEST_OPENING)
}

/// The learner keeps a clause for each solution, so it stops looking once they would take some hundred megabytes.
pub fn most_learnt_solutions(problem: &Problem) -> u64 {
    const MOST_LITERALS: usize = 8_000_000;
    (MOST_LITERALS / problem.variables()) as u64
}

/// Backtracking's nodes before CaDiCaL, if the problem is a large board of groups.
pub fn nodes_before_sat(problem: &Problem, has_lanes: bool) -> Option<u64> {
    let before_sat = if has_lanes { BEFORE_SAT_IN_LANES } else { BEFORE_SAT_IN_PROPAGATOR };
    // An easy board needs guesses too. With few symbols, one too large for the lanes may need two in every cell.
    let has_few_symbols = !has_lanes && problem.symbols() <= 16;
    let easy_guesses = if has_few_symbols { 2 * problem.variables() } else { problem.variables() / 2 };
    let is_large = problem.placements() > MOST_PLACEMENTS_WITHOUT_SAT;
    (is_large && problem.has_only_groups()).then_some(before_sat + easy_guesses as u64)
}

/// The nodes of Dancing Links on the plain matrix, before it turns to the tight one.
pub fn plain_links_nodes(problem: &Problem) -> u64 {
    let nodes =
        if problem.has_only_groups() && problem.symbols() <= 9 { PLAIN_ON_GROUPS } else { PLAIN_ON_RULES };
    // Even without a guess it takes a node for each variable and each place of a rule.
    let places: usize = problem.non_unary().iter().map(|constraint| constraint.scope.len()).sum();
    nodes + (problem.variables() + places) as u64
}

/// The patience of a kernel that has so many nodes until it finds a solution.
pub fn patience(nodes: u64) -> Patience {
    Patience { nodes, nodes_per_solution: nodes / REWARD_PARTS, productive: PRODUCTIVE }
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

/// Whether a search that has found so many solutions in its warm-up will reach its limit sooner than it could be cut into
/// parts.
pub fn is_near_limit(solutions: &BigUint, goal: &Goal) -> bool {
    /// So many warm-ups take some tenths of a second.
    const WARM_UPS: u64 = 100;
    solutions * WARM_UPS >= goal.limit.into()
}
