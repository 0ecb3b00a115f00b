//! Estimates a count from random walks down the search tree (Knuth, 1975).
//!
//! A walk that ends in a cover is worth the product of the choices that it had, and any other is worth 0.
//! The mean is unbiased. Sums are kept relative to the largest walk, so that counts of any size fit.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::pipeline::lock;
use super::{Count, Search};
use crate::matrix::{Matrix, Users, Walk};
use crate::meter::{Meter, Stop, Watch};
use crate::random::Random;

const DEFAULT_TIME: Duration = Duration::from_secs(4);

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
    /// How many walks were made. With none and no `high`, the time ran out first, and only `low` is known.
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
}

/// The count, if `try_to_count` finishes. Otherwise an estimate from the matrix that `encode` gives.
pub fn estimate<M: Borrow<Matrix>>(
    search: &Search,
    try_to_count: impl FnOnce(&mut Meter),
    encode: impl FnOnce(&Watch) -> Result<M, Stop>,
) -> Estimate {
    let mut meter = search.meter();
    let (deadline, watch) = (meter.deadline, meter.watch());
    // A count that does not finish must leave time for the walks.
    meter.deadline = deadline.zip(search.timeout).map(|(deadline, time)| deadline - time / 2);
    try_to_count(&mut meter);
    let seen = meter.count.into();
    if meter.stop.is_none() {
        return Estimate::exactly(&seen);
    }
    let sampled = encode(&watch).and_then(|matrix| {
        let matrix = matrix.borrow();
        let users = Users::new(matrix, &watch)?;
        let root = Walk::root(matrix, &users, matrix.primary, &watch)?;
        Ok(sample(&root, &seen, search, deadline.unwrap_or_else(|| Instant::now() + DEFAULT_TIME)))
    });
    sampled.unwrap_or_else(|_| Estimate::at_least(&seen))
}

/// `seen` solutions are known to exist. A walk that is under way at the deadline is dropped.
fn sample<'m>(root: &Walk<'m>, seen: &Count, search: &Search, deadline: Instant) -> Estimate {
    const ROUND: usize = 16;
    let sample = Mutex::new(Sample::default());
    let worth = |walk: &mut Walk<'m>, fork, random: &mut Random, watch: &Watch| {
        watch.look()?;
        walk.return_to(root, watch)?;
        walk.probe(fork, &mut |bound| random.below(bound), watch).map(|(worth, _)| worth)
    };
    // Taking the items in order spreads the walks' worth less on some problems, and far more on others. A trial
    // decides, and is then thrown away so that the choice cannot bias the mean.
    let trial_time = deadline.saturating_duration_since(Instant::now()).min(DEFAULT_TIME) / 40;
    let trial = |fork| {
        let (mut walk, mut random, mut sample) = (root.clone(), Random::new(1, 0), Sample::default());
        let watch = Watch::new(Some(Instant::now() + trial_time), search.monitor.as_ref());
        while let Ok(worth) = worth(&mut walk, fork, &mut random, &watch) {
            sample.add(worth);
        }
        sample.effective()
    };
    let forks = [Walk::fork, Walk::first_fork];
    let fork = forks[usize::from(trial(forks[1]) > trial(forks[0]).max(FEWEST_EFFECTIVE / 3.0))];
    let work = |stream: usize| {
        let (mut walk, mut random) = (root.clone(), Random::new(0, stream as u64));
        let watch = Watch::new(Some(deadline), search.monitor.as_ref());
        while watch.stop().is_none() {
            let worths: Vec<_> =
                (0..ROUND).map_while(|_| worth(&mut walk, fork, &mut random, &watch).ok()).collect();
            let mut sample = lock(&sample);
            worths.into_iter().for_each(|worth| sample.add(worth));
            if let (mean, Some(margin)) = sample.summary()
                && sample.walks > 10_000
                && margin < mean / 500.0
            {
                return;
            }
        }
    };
    std::thread::scope(|scope| {
        for stream in 1..search.thread_count() {
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || work(stream));
        }
        work(0);
    });
    let sample = lock(&sample);
    let (mean, margin) = sample.summary();
    let scaled = |value: f64| Magnitude {
        log10: (value.max(0.0).log10() + sample.scale * 2f64.log10()).max(Magnitude::of(seen).log10),
    };
    let low = scaled(margin.map_or(0.0, |margin| mean - margin));
    Estimate {
        estimate: scaled(mean),
        low,
        high: margin.map(|margin| scaled(mean + margin)),
        samples: sample.walks,
    }
}
