//! Goes from tier to tier for as long as that looks cheaper than listing what is left.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::{Class, Classes, Register, sample};
use super::division::Division;
use super::fillings::fillings;
use super::halves::Halves;
use super::order::Order;
use super::tiers::{Start, Tier};
use crate::matrix::{Fork, Item, Walk};
use crate::meter::{Goal, Stop, Watch};
use crate::platform::cpu::Cpu;
use crate::platform::threads::lock;
use crate::random::Random;
use crate::schedule::{Scheduler, team};
use crate::search::shares::{self, STEPS_PER_NODE};

/// Random walks that estimate what listing would take. Stages differ by factors of ten, which so many can tell.
const WALKS: usize = 64;

/// So many symmetries, such as a cube's, are worth about what the order's items lose against a free choice of item.
const FEW_SYMMETRIES: f64 = 48.0;

/// The classes after some of the order's items.
struct Stage<'m> {
    classes: Classes<'m>,
    closed: usize,
    /// About how many steps it would take to list their covers.
    cost: f64,
    gain: f64,
}

/// The classes that are cheapest to list. Their counts, each times its weight, add up to the root's.
pub struct Merged<'m> {
    pub classes: Classes<'m>,
    /// They have closed so many of its items.
    pub order: Order<'m>,
    pub closed: usize,
    /// By what factor merging under other names has thinned out the states.
    pub gain: f64,
}

pub struct Merger<'m> {
    root: Walk<'m>,
    order: Order<'m>,
    latest: Stage<'m>,
    /// An earlier stage, if it is cheaper to list.
    cheapest: Option<Stage<'m>>,
    steps_per_state: u64,
    /// All of its work so far.
    pub steps: u64,
    scheduler: &'m Scheduler,
    cpu: Cpu,
    goal: Goal,
    random: Random,
}

impl<'m> Merger<'m> {
    /// `None` if it is not worth beginning, where listing without symmetries would take so many nodes.
    pub fn new(
        root: &Walk<'m>,
        listing_nodes: f64,
        scheduler: &'m Scheduler,
        cpu: Cpu,
        goal: &Goal,
    ) -> Result<Option<Self>, Stop> {
        let watch = Watch::new(goal.alarm.clone());
        let allowed = shares::merging_steps(listing_nodes * STEPS_PER_NODE as f64, 1.0, goal);
        let register = Register::new(&scheduler.memory);
        let enter_root = |watch: &Watch| register.enter(root, Vec::new(), 1u8.into(), watch);
        if allowed < shares::LEAST_MERGING_STEPS || watch.attempt(allowed, enter_root)?.is_none() {
            return Ok(None);
        }
        let classes = register.into_classes();
        let usable = usable_symmetries(&classes.all[0], root);
        let cost = shares::listing_steps(listing_nodes, usable);
        // The symmetries that a listing cannot use are merging's to gain.
        let gain = (classes.all[0].symmetries / usable / FEW_SYMMETRIES).max(1.0);
        Ok(Some(Self {
            root: root.on_all_items(),
            order: Order::new(root.clone()),
            latest: Stage { classes, closed: 0, cost, gain },
            cheapest: None,
            steps_per_state: watch.steps(),
            steps: watch.steps(),
            scheduler,
            cpu,
            goal: goal.clone(),
            random: Random::new(0, 0),
        }))
    }

    /// `None` if merging has brought nothing.
    pub fn finish(self) -> Option<Merged<'m>> {
        let Stage { classes, closed, gain, .. } = self.cheapest.unwrap_or(self.latest);
        (gain >= shares::LEAST_GAIN).then_some(Merged { classes, order: self.order, closed, gain })
    }

    /// By what factor merging under other names has thinned out the states so far.
    pub fn gain(&self) -> f64 {
        self.latest.gain
    }

    /// One of the latest classes, if there is any.
    pub fn heaviest_class(&self) -> Option<&Class> {
        self.latest.classes.all.iter().max_by_key(|class| &class.weight)
    }

    fn steps_left(&self) -> u64 {
        let cost = self.cheapest.as_ref().unwrap_or(&self.latest).cost;
        shares::merging_steps(cost, self.latest.gain, &self.goal).saturating_sub(self.steps)
    }

    /// Does some work on this thread, unless it takes more steps than are left.
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &Watch) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let watch = Watch::new(self.goal.alarm.clone());
        let result = watch.attempt(self.steps_left(), |watch| work(self, watch));
        self.steps += watch.steps();
        result
    }

    /// The next tier, if it looks worth its steps.
    pub fn next_tier(&mut self) -> Result<Option<Tier>, Stop> {
        let choose = |Self { root, order, latest, steps_per_state, random, .. }: &mut Self, watch: &Watch| {
            let start = Start {
                root,
                classes: &latest.classes.all,
                closed: latest.closed,
                steps_per_state: *steps_per_state,
            };
            start.next_tier(order, random, watch)
        };
        let Some(tier) = self.attempt(choose)?.flatten() else { return Ok(None) };
        if self.steps.saturating_add(tier.steps_to_gain) > shares::DEAR_MERGING {
            self.attempt(Self::consider_halves)?;
        }
        Ok((tier.steps_to_gain < self.steps_left()).then_some(tier))
    }

    /// Lowers the latest stage's cost by what counting it in halves would save.
    fn consider_halves(&mut self, watch: &Watch) -> Result<(), Stop> {
        let Some(class) = self.latest.classes.all.iter().min_by(|a, b| a.symmetries.total_cmp(&b.symmetries))
        else {
            return Ok(());
        };
        let walk = self.root.after(&class.path, watch)?;
        let halves =
            Halves::choose(&walk, &mut self.order, self.latest.closed, self.scheduler, self.cpu, watch)?;
        self.latest.cost /= halves.map_or(1.0, |halves| halves.gain);
        self.cheapest.take_if(|earlier| earlier.cost >= self.latest.cost);
        Ok(())
    }

    /// Goes on to the classes after the tier. If it runs out of steps or memory, it stays where it was, and says `false`.
    pub fn advance(&mut self, tier: &Tier) -> Result<bool, Stop> {
        let before = self.steps;
        let Some(classes) = self.classes_after(&tier.items)? else { return Ok(false) };
        self.steps_per_state = (self.steps - before) / classes.states.max(1);
        let gain = self.latest.gain * classes.states.max(1) as f64
            / (classes.states - classes.renamed).max(1) as f64;
        let cost = self.attempt(|merger, watch| merger.estimate_cost(&classes.all, watch))?;
        let Some(cost) = cost else { return Ok(false) };
        let closed = self.latest.closed + tier.items.len();
        let previous = std::mem::replace(&mut self.latest, Stage { classes, closed, cost, gain });
        let cheapest = self.cheapest.take().unwrap_or(previous);
        self.cheapest = (cheapest.cost < cost).then_some(cheapest);
        Ok(true)
    }

    fn classes_after(&mut self, tier: &[Item]) -> Result<Option<Classes<'m>>, Stop> {
        let register = Register::new(&self.scheduler.memory);
        let (allowed, spent, stop) = (self.steps_left(), AtomicU64::new(0), Mutex::new(None));
        let expand = |class: &Class| {
            let watch =
                Watch::for_steps(allowed.saturating_sub(spent.load(Relaxed)), self.goal.alarm.clone());
            let expanded = watch.look().and_then(|()| self.expand(class, tier, &register, &watch));
            spent.fetch_add(watch.steps(), Relaxed);
            if let Err(reason) = expanded {
                lock(&stop).get_or_insert(reason);
            }
        };
        let classes = self.latest.classes.all.iter().take_while(|_| lock(&stop).is_none());
        if self.scheduler.may_spread(&self.goal) {
            team::for_each(self.scheduler, classes, expand);
        } else {
            classes.for_each(expand);
        }
        self.steps += spent.into_inner();
        match *lock(&stop) {
            None => Ok(Some(register.into_classes())),
            Some(Stop::Stalled | Stop::TooLarge) => Ok(None),
            Some(stop) => Err(stop),
        }
    }

    /// Enters the states that the tier's fillings lead to from one class.
    fn expand(&self, class: &Class, tier: &[Item], register: &Register, watch: &Watch) -> Result<(), Stop> {
        let parent = self.root.after(&class.path, watch)?;
        let division = Division::new(&parent, tier, watch)?;
        let mut walk = parent.clone();
        let fillings = fillings(&division, self.scheduler, self.cpu, watch)?;
        for filling in &fillings.all {
            let mut path = class.path.clone();
            walk.return_to(&parent, watch)?;
            walk.close(tier, &division.in_whole(&filling.options), &mut path, watch)?;
            if !matches!(walk.next_choice(&mut path, watch)?, Fork::Dead) {
                register.enter(&walk, path, &class.weight * filling.ways, watch)?;
            }
        }
        Ok(())
    }

    fn estimate_cost(&mut self, classes: &[Class], watch: &Watch) -> Result<f64, Stop> {
        let mut steps = 0.0;
        for class in sample(classes, WALKS) {
            let mut walk = self.root.after(&class.path, watch)?;
            let symmetries = usable_symmetries(class, &walk);
            steps += shares::listing_steps(walk.guess_nodes(&mut self.random, watch)?, symmetries);
        }
        Ok(steps * classes.len() as f64 / WALKS as f64)
    }
}

/// A listing uses symmetries only through items that take at most one option, so it needs enough of those.
fn usable_symmetries(class: &Class, walk: &Walk) -> f64 {
    let single = walk.open_items().filter(|&item| walk.bounds(item).high == 1).count();
    if 2 * single >= walk.open_items().count() { class.symmetries } else { 1.0 }
}

#[cfg(test)]
impl Merger<'_> {
    /// Closes up to so many more items, whatever that costs, and gives the classes after them. `None` at the end.
    pub fn force(&mut self, items: usize) -> Option<&[Class]> {
        let places = (self.latest.closed..)
            .take(items)
            .map_while(|place| self.order.get(place, &Watch::default()).unwrap());
        let tier = Tier { items: places.map(|place| place.item).collect(), steps: 0, steps_to_gain: 0 };
        (self.latest.cost, self.cheapest) = (f64::MAX, None);
        (!tier.items.is_empty() && self.advance(&tier).unwrap()).then_some(&self.latest.classes.all)
    }
}
