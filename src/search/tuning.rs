//! Every number that chooses an engine for a compiled problem, or a way to count it. None can change a count.
//!
//! Most have the benchmark that holds them in place, and that benchmark's time with other values, as a multiple of its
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

/// The memo's nodes are dearer and it may not pay, so it gets one for this many of the plain search's.
/// The counts of sudokus and Latin squares: 1.29 with 10, and 1.03 with 1,000. The quick files: 1.09 and 0.83.
const MEMO_SHARE: f64 = 100.0;

/// The memo's nodes before any time is spent on symmetry.
/// Domino tilings of 10x10: 6.9 with 6,000. The counts of sudokus and Latin squares: 0.52 with that, and 6.5 with
/// 600,000.
const MEMO_FIRST_TRY: u64 = 60_000;

/// A memo with more misses than this for each hit is dropped: paths that have hardly met so far are not going to.
/// Domino tilings of 16x16: over 7 with 1. `knuth-xcc-D-dudeney`: 1.03 if it is never dropped.
const MEMO_MISSES_PER_HIT: u64 = 20;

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

/// The memo's nodes, where listing would take about this many.
pub fn memo_share(listing_nodes: f64) -> u64 {
    (listing_nodes / MEMO_SHARE) as u64
}

/// With multiplicities it always has a try, since sets of options that differ only in their choice merge so well.
pub fn memo_first_try(listing_nodes: f64, has_multiplicities: bool) -> u64 {
    /// Enough for one item that takes hundreds of options.
    const LEAST_WITH_MULTIPLICITIES: u64 = 5000;
    let least = if has_multiplicities { LEAST_WITH_MULTIPLICITIES } else { 0 };
    memo_share(listing_nodes).clamp(least, MEMO_FIRST_TRY)
}

/// Whether a search that has found so many solutions in its warm-up will reach its limit sooner than it could be cut into
/// parts.
pub fn is_near_limit(solutions: &BigUint, goal: &Goal) -> bool {
    /// So many warm-ups take some tenths of a second.
    const WARM_UPS: u64 = 100;
    solutions * WARM_UPS >= goal.limit.into()
}

/// Whether it finds a third of its states. On tilings it finds more, and on sudokus and Latin squares fewer.
fn memo_does_well(hits: u64, misses: u64) -> bool {
    hits >= misses / 2
}

/// The memo's nodes, if it gets any, where the parts would take so many after merging has gained so much.
pub fn memo_second_try(hits: u64, misses: u64, listing_nodes: f64, gain: f64) -> Option<u64> {
    // One that has not done well is ever less likely to match what merging has gained.
    let doubt = if memo_does_well(hits, misses) { 1.0 } else { gain * gain };
    let share = memo_share(listing_nodes / doubt);
    (hits >= misses / MEMO_MISSES_PER_HIT && share > 2 * MEMO_FIRST_TRY).then_some(share)
}

/// A node of a listing takes about this many steps.
pub const STEPS_PER_NODE: usize = 40;

/// Merging does not begin with fewer steps than this, in which it would close no tier.
pub const LEAST_MERGING_STEPS: u64 = 3_000_000;

/// Unit tests have so many steps more for merging and for halves, so that small problems take those routes too.
const STEPS_FOR_TESTS: u64 = if cfg!(test) { LEAST_MERGING_STEPS } else { 0 };

/// The steps of a listing that uses symmetries, where one without would take so many nodes. Its first steps break the
/// symmetries, and some of them for nothing.
pub fn listing_steps(nodes: f64, symmetries: f64) -> f64 {
    STEPS_PER_NODE as f64 * (nodes / symmetries.powf(0.75)).max(1.0)
}

/// Merging that has thinned out the states by less than this factor has brought nothing.
pub const LEAST_GAIN: f64 = if cfg!(test) { 1.0 } else { 1.2 };

/// All the steps that merging may take, where listing would take so many. Its share grows with what it has gained.
pub fn merging_steps(listing_steps: f64, gain: f64, goal: &Goal) -> u64 {
    /// Most problems have nothing to merge, and lose no more than this share, or some seconds.
    const LEAST_SHARE: f64 = 0.02;
    const LONGEST_TRIAL: f64 = 2e9;
    /// Merging that has paid gets up to this share for some seconds, and the least one beyond.
    const LARGE_SHARE: f64 = 0.5;
    const LONGEST_LARGE_SHARE: f64 = 2e9;
    let listing_steps = listing_steps.min(goal.budget as f64 * STEPS_PER_NODE as f64);
    let share = ((gain - 1.0) / 4.0).min(LARGE_SHARE);
    let steps = (share * listing_steps).min(LONGEST_LARGE_SHARE).max(LEAST_SHARE * listing_steps);
    let steps = if gain < LEAST_GAIN { steps.min(LONGEST_TRIAL) } else { steps };
    (steps as u64).saturating_add(STEPS_FOR_TESTS)
}

/// The nodes that one class gets after each tier, for a lower bound. They take about as long as a canonical form or two.
pub const GLIMPSE: u64 = 1000;

/// The memo's nodes while merging takes so many steps, and has gained so much.
pub fn memo_beside_merging(hits: u64, misses: u64, merging_steps: u64, gain: f64) -> u64 {
    const STEPS_PER_MEMO_NODE: f64 = 200.0;
    /// A memo that does well merges states itself, at a thousandth of the cost. So it leads, though by less as they turn
    /// out to merge under other names.
    const LEADING: f64 = 10.0;
    const LEAST_LEADING: f64 = 3.0;
    /// One that may yet pay has its turns, but ever shorter ones.
    const HOPEFUL: f64 = 2.0;
    let share = match hits {
        _ if memo_does_well(hits, misses) => LEAST_LEADING.max(LEADING / gain),
        _ if hits >= misses / MEMO_MISSES_PER_HIT => HOPEFUL / gain.powi(3),
        _ => 0.0,
    };
    (share * merging_steps as f64 / STEPS_PER_MEMO_NODE) as u64
}

/// The steps in which to choose where a count is cut in halves, if listing would take so many nodes.
pub fn halving_steps(listing_nodes: f64) -> u64 {
    const SHARE: f64 = 0.01;
    const MOST_STEPS: f64 = 5e8;
    (SHARE * listing_nodes * STEPS_PER_NODE as f64).min(MOST_STEPS) as u64 + STEPS_FOR_TESTS
}

/// Halves must promise to be so many times as fast as listing, since the estimates of both are rough.
pub const LEAST_GAIN_OF_HALVES: f64 = if cfg!(test) { 0.0 } else { 3.0 };

/// Before merging takes more steps than this, it is worth finding out what counting in halves would take instead.
pub const DEAR_MERGING: u64 = if cfg!(test) { 100_000 } else { 500_000_000 };
