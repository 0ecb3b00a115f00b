//! How the work of a long count is shared among its methods. None of these numbers can change a count.
//!
//! Where one has benchmarks, they are given as in [`super::tuning`].

use crate::meter::Goal;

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
