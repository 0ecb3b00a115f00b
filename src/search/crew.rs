//! Spreads one long search over the cores that have nothing else to do.
//!
//! A kernel that has run for a while asks its meter whether a core is free. If one is, it gives away its
//! oldest untried branch, and a new thread searches that, and may give away branches in turn. Nothing is
//! searched twice, and no split has to be chosen in advance.

use std::sync::Mutex;
use std::sync::atomic::{AtomicIsize, AtomicU64, Ordering::Relaxed};
use std::thread::Scope;

use super::pipeline::lock;
use crate::meter::{Crew, Meter, Piece, Stop};

/// How many of a run's threads are not computing.
#[derive(Debug)]
pub struct Cores(AtomicIsize);

impl Cores {
    pub fn new(threads: usize) -> Self {
        Self(AtomicIsize::new(threads as isize))
    }

    /// Runs `work` with one core marked as taken.
    pub fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.fetch_sub(1, Relaxed);
        let result = work();
        self.0.fetch_add(1, Relaxed);
        result
    }
}

struct Shared<'a, 'm, H> {
    cores: &'a Cores,
    help: H,
    /// A meter that has counted nothing, for each helper.
    blank: Meter<'m>,
    solutions: AtomicU64,
    /// The helpers' finished meters.
    accounts: Mutex<Vec<(u64, u64, Option<Stop>)>>,
}

struct Member<'scope, 'env, 'm, H> {
    scope: &'scope Scope<'scope, 'env>,
    shared: &'scope Shared<'scope, 'm, H>,
}

impl<H: Fn(&Piece, &mut Meter) + Sync> Member<'_, '_, '_, H> {
    fn work(&self, meter: &Meter, search: impl FnOnce(&mut Meter)) {
        let mut meter = meter.with_crew(self);
        search(&mut meter);
        let stop = meter.stop;
        meter.check();
        lock(&self.shared.accounts).push((meter.count, meter.nodes, stop));
        self.shared.cores.0.fetch_add(1, Relaxed);
    }
}

impl<H: Fn(&Piece, &mut Meter) + Sync> Crew for Member<'_, '_, '_, H> {
    fn add_solutions(&self, found: u64) -> u64 {
        if found == 0 {
            self.shared.solutions.load(Relaxed)
        } else {
            self.shared.solutions.fetch_add(found, Relaxed).saturating_add(found)
        }
    }

    fn has_room(&self) -> bool {
        self.shared.cores.0.load(Relaxed) > 0
    }

    fn take(&self, piece: Piece) -> bool {
        let Self { scope, shared } = *self;
        shared.cores.0.fetch_sub(1, Relaxed);
        let help = move || Member { scope, shared }.work(&shared.blank, |meter| (shared.help)(&piece, meter));
        let started = std::thread::Builder::new().spawn_scoped(scope, help).is_ok();
        shared.cores.0.fetch_add((!started).into(), Relaxed);
        started
    }
}

/// Runs `lead` on this thread, which occupies a core, and `help` on each piece given away. `meter` has
/// counted nothing yet, and ends with the whole account.
pub fn together(
    cores: &Cores,
    meter: &mut Meter,
    lead: impl FnOnce(&mut Meter),
    help: impl Fn(&Piece, &mut Meter) + Sync,
) {
    let mut blank = meter.clone();
    blank.budget = u64::MAX;
    let shared = Shared { cores, help, blank, solutions: AtomicU64::new(0), accounts: Mutex::default() };
    std::thread::scope(|scope| Member { scope, shared: &shared }.work(meter, lead));
    cores.0.fetch_sub(1, Relaxed);
    for &(count, nodes, stop) in lock(&shared.accounts).iter() {
        (meter.count, meter.nodes, meter.stop) =
            (meter.count + count, meter.nodes + nodes, meter.stop.or(stop));
    }
    if meter.count >= meter.limit {
        (meter.count, meter.stop) = (meter.limit, Some(Stop::Limit));
    }
}
