//! Estimates a count from random walks down the search tree (Knuth, 1975).
//!
//! A walk that ends in a cover is worth the product of the choices that it had, and any other is worth 0.
//! The mean is unbiased. Sums are kept relative to the largest walk, so that counts of any size fit.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use super::count::Count;
use crate::matrix::{Fork, Matrix, Users, Walk};
use crate::meter::{Account, Alarm, Goal, Stop, Watch};
use crate::options::Search;
use crate::platform::threads::lock;
use crate::random::Random;
use crate::schedule::{Scheduler, team};

/// Without a time-out, each thread walks for about this long.
const DEFAULT_TIME: Duration = Duration::from_secs(4);

/// The walks' work is counted and not timed, so that one thread gives the same estimate every time. One core
/// of an AMD EPYC takes from 0.8 to 2 billion steps a second, by the problem, and half that when its host is busy.
const STEPS_PER_SECOND: f64 = 6e8;

/// Each of the two trials gets one part in this many of the time.
const TRIAL_PARTS: u64 = 40;

/// Walks that a thread makes between turns at the shared sample.
const ROUND: usize = 16;

/// Sampling ends early once it has this many walks, and an interval within one part in this many of the mean.
const ENOUGH_WALKS: u64 = 10_000;
const ENOUGH_PRECISION: f64 = 500.0;

/// The interval reaches this many standard errors each way.
const ERRORS: f64 = 3.0;

/// With fewer walks than this that matter, the sample's own spread says little about the real one.
const FEWEST_EFFECTIVE: f64 = 30.0;

/// A number that may be too large for `f64`. It displays as JSON numbers do, such as `6.671e21`.
///
/// [`Solver::estimate`](crate::Solver::estimate) has an example.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    log10: f64,
}

impl Magnitude {
    /// The number, which is infinite if it is too large.
    pub fn to_f64(self) -> f64 {
        10f64.powf(self.log10)
    }

    fn of(count: &Count) -> Self {
        let digits = count.to_string();
        let (head, tail) = digits.split_at(digits.len().min(17));
        Self { log10: head.parse::<f64>().unwrap_or(0.0).log10() + tail.len() as f64 }
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.log10 < 9.0 {
            return write!(f, "{:.0}", self.to_f64());
        }
        let exponent = (self.log10 + 2e-6).floor();
        write!(f, "{:.4}e{exponent}", 10f64.powf(self.log10 - exponent))
    }
}

/// A count's likely size.
///
/// [`Solver::estimate`](crate::Solver::estimate) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples, or the count itself if it was quick to find.
    pub estimate: Magnitude,
    /// Three standard errors less, but no less than the solutions that were seen.
    pub low: Magnitude,
    /// Three standard errors more. `None` if a few samples outweigh the rest, so that no bound is honest.
    pub high: Option<Magnitude>,
    /// How many walks were made. With none and no `high`, only `low` is known: the time ran out first, or the
    /// model's matrix is [too large](crate::Solver::check_matrix).
    pub samples: u64,
}

impl Estimate {
    fn exactly(count: &Count) -> Self {
        let count = Magnitude::of(count);
        Self { estimate: count, low: count, high: Some(count), samples: 0 }
    }

    fn at_least(count: &Count) -> Self {
        Self { high: None, ..Self::exactly(count) }
    }
}

#[derive(Default)]
struct Sample {
    walks: u64,
    /// The base-2 logarithm of the unit of the sums.
    scale: f64,
    sum: f64,
    squares: f64,
}

impl Sample {
    fn add(&mut self, worth: Option<f64>) {
        self.walks += 1;
        let Some(worth) = worth else { return };
        if worth > self.scale {
            let shrink = (self.scale - worth).exp2();
            (self.scale, self.sum, self.squares) = (worth, self.sum * shrink, self.squares * shrink * shrink);
        }
        let value = (worth - self.scale).exp2();
        (self.sum, self.squares) = (self.sum + value, self.squares + value * value);
    }

    /// How many equal walks would say as much.
    fn effective(&self) -> f64 {
        self.sum.powi(2) / self.squares.max(f64::MIN_POSITIVE)
    }

    /// The mean, and the half-width of its interval if the sample can bear one.
    fn summary(&self) -> (f64, Option<f64>) {
        let walks = self.walks.max(1) as f64;
        let variance = (self.squares / walks - (self.sum / walks).powi(2)).max(0.0);
        // The last term covers the rounding of the printed figures.
        let margin = ERRORS * (variance / walks).sqrt() + 1e-4 * self.sum / walks;
        (self.sum / walks, (self.effective() >= FEWEST_EFFECTIVE).then_some(margin))
    }

    fn is_enough(&self) -> bool {
        let (mean, margin) = self.summary();
        self.walks > ENOUGH_WALKS && margin.is_some_and(|margin| margin < mean / ENOUGH_PRECISION)
    }

    /// `seen` solutions are known to exist.
    fn estimate(&self, seen: &Count) -> Estimate {
        let (mean, margin) = self.summary();
        let scaled = |value: f64| {
            let log10 = value.max(0.0).log10() + self.scale * 2f64.log10();
            Magnitude { log10: log10.max(Magnitude::of(seen).log10) }
        };
        Estimate {
            estimate: scaled(mean),
            low: scaled(margin.map_or(0.0, |margin| mean - margin)),
            high: margin.map(|margin| scaled(mean + margin)),
            samples: self.walks,
        }
    }
}

/// The count, if `try_to_count` finishes. Otherwise an estimate from the matrix that `encode` gives.
pub fn estimate<M: Borrow<Matrix>>(
    search: &Search,
    try_to_count: impl FnOnce(Goal) -> Account,
    encode: impl FnOnce(&Watch) -> Result<M, Stop>,
) -> Estimate {
    let Goal { alarm, budget, .. } = search.goal();
    // A count that does not finish must leave time for the walks.
    let half_time = alarm.deadline.zip(search.timeout).map(|(deadline, time)| deadline - time / 2);
    let counted = try_to_count(Goal { budget, ..Goal::count(u64::MAX, alarm.with_deadline(half_time)) });
    let seen = counted.count.into();
    if counted.stop.is_none() {
        return Estimate::exactly(&seen);
    }
    let watch = Watch::new(alarm.clone());
    let sampled = encode(&watch).and_then(|matrix| {
        let matrix = matrix.borrow();
        let users = Users::new(matrix, &watch)?;
        let root = Walk::root(matrix, &users, matrix.primary, &watch)?;
        Ok(sample(&root, search, &alarm).estimate(&seen))
    });
    sampled.unwrap_or_else(|_| Estimate::at_least(&seen))
}

/// Chooses the item to step on.
type Rule<'m> = fn(&Walk<'m>) -> Fork;

/// The worths of random walks, until the watch stops. The walk that is then under way is dropped.
fn worths<'m>(
    root: &Walk<'m>,
    rule: Rule<'m>,
    mut random: Random,
    watch: Watch,
) -> impl Iterator<Item = Option<f64>> {
    let mut walk = root.clone();
    std::iter::from_fn(move || {
        watch.look().ok()?;
        walk.return_to(root, &watch).ok()?;
        let (worth, _) = walk.probe(rule, &mut |bound| random.below(bound), &watch).ok()?;
        Some(worth)
    })
}

/// Taking the items in order spreads the walks' worth less on some problems, and far more on others. A trial decides,
/// and is then thrown away so that the choice cannot bias the mean.
fn choose_rule<'m>(root: &Walk<'m>, steps: u64, alarm: &Alarm) -> Rule<'m> {
    let trial = |rule| {
        let mut sample = Sample::default();
        for worth in worths(root, rule, Random::new(1, 0), Watch::for_steps(steps, alarm.clone())) {
            sample.add(worth);
        }
        sample.effective()
    };
    let in_order = trial(Walk::first_fork);
    let by_fewest = trial(Walk::fork);
    // A trial with hardly any walks that matter says nothing.
    if in_order > by_fewest.max(FEWEST_EFFECTIVE / 3.0) { Walk::first_fork } else { Walk::fork }
}

fn sample(root: &Walk, search: &Search, alarm: &Alarm) -> Sample {
    let steps_in = |time: Duration| (time.as_secs_f64() * STEPS_PER_SECOND) as u64;
    let time = search.timeout.map_or(DEFAULT_TIME, |time| time.min(DEFAULT_TIME));
    let rule = choose_rule(root, steps_in(time) / TRIAL_PARTS, alarm);
    let steps = if search.timeout.is_some() { u64::MAX } else { steps_in(DEFAULT_TIME) };
    let sample = Mutex::new(Sample::default());
    let work = |stream: usize| {
        let watch = Watch::for_steps(steps, alarm.clone());
        let mut worths = worths(root, rule, Random::new(0, stream as u64), watch);
        loop {
            let round: Vec<_> = worths.by_ref().take(ROUND).collect();
            let mut sample = lock(&sample);
            for &worth in &round {
                sample.add(worth);
            }
            if round.len() < ROUND || sample.is_enough() {
                return;
            }
        }
    };
    Scheduler::of(search).run(|scheduler| team::for_each(scheduler, 0..scheduler.threads(), work));
    std::mem::take(&mut lock(&sample))
}
