//! Spreads one job over the seats that are free, or that become free while it runs.
//!
//! The thread that has the job leads. Any member may offer a task, which starts a helper. A lead that has finished
//! its own work keeps its seat, and is the first to be given another task.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};

use super::scheduler::Scheduler;
use crate::platform::threads::{self, Scope, lock};

/// The rest of a team, as one member sees it.
pub trait Helpers<T> {
    /// Whether an offer is likely to be taken.
    fn have_room(&self) -> bool;

    /// Whether another thread now does the task.
    fn offer(&self, task: T) -> bool;
}

struct Team<'s, H> {
    scheduler: &'s Scheduler,
    help: H,
    lead_is_idle: AtomicBool,
}

/// A task for the lead. Every member at work holds a sender, so the lead's channel closes when the job is done.
struct Handover<T>(T, Sender<Handover<T>>);

struct Member<'scope, 'env, T, H> {
    scope: &'scope Scope<'scope, 'env>,
    team: &'scope Team<'scope, H>,
    to_lead: Sender<Handover<T>>,
}

impl<'scope, T: Send + 'scope, H: Fn(T, &dyn Helpers<T>) + Sync> Helpers<T> for Member<'scope, '_, T, H> {
    fn have_room(&self) -> bool {
        self.team.lead_is_idle.load(Relaxed) || self.team.scheduler.has_free_seat()
    }

    fn offer(&self, task: T) -> bool {
        let (scope, team, to_lead) = (self.scope, self.team, self.to_lead.clone());
        if team.lead_is_idle.swap(false, Relaxed) {
            return self.to_lead.send(Handover(task, to_lead)).is_ok();
        }
        let Some(seat) = team.scheduler.free_seat() else { return false };
        threads::start_in(scope, move || {
            (team.help)(task, &Member { scope, team, to_lead });
            drop(seat);
        })
    }
}

/// Runs `lead` on this thread, which holds a seat, and `help` on each task that is taken. It returns when all are done.
pub fn run<T: Send>(
    scheduler: &Scheduler,
    lead: impl FnOnce(&dyn Helpers<T>),
    help: impl Fn(T, &dyn Helpers<T>) + Sync,
) {
    let team = &Team { scheduler, help, lead_is_idle: AtomicBool::new(false) };
    threads::scope(|scope| {
        let (to_lead, handovers) = mpsc::channel();
        lead(&Member { scope, team, to_lead });
        loop {
            team.lead_is_idle.store(true, Relaxed);
            let Ok(Handover(task, to_lead)) = handovers.recv() else { break };
            (team.help)(task, &Member { scope, team, to_lead });
        }
    });
}

/// Does `work` on each item. They are started in order, on this thread and on as many others as can be had.
pub fn for_each<I: Iterator + Send>(scheduler: &Scheduler, items: I, work: impl Fn(I::Item) + Sync) {
    let queue = Mutex::new(items);
    let next = || {
        let mut queue = lock(&queue);
        let item = queue.next()?;
        let is_last = queue.size_hint().1 == Some(0);
        Some((item, is_last))
    };
    let drain = |(), helpers: &dyn Helpers<()>| {
        while let Some((item, is_last)) = next() {
            if !is_last && helpers.have_room() {
                helpers.offer(());
            }
            work(item);
        }
    };
    run(scheduler, |helpers| drain((), helpers), drain);
}
