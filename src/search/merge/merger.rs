//! Goes from tier to tier for as long as that looks cheaper than listing what is left.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::{Class, Classes, Register};
use super::division::Division;
use super::fillings::fillings;
use super::halves::Halves;
use super::order::{Order, Place};
use crate::matrix::{Fork, Item, Walk};
use crate::meter::{Goal, Stop, Watch};
use crate::platform::cpu::Cpu;
use crate::platform::threads::lock;
use crate::random::Random;
use crate::schedule::{Scheduler, team};
use crate::search::tuning::{self, STEPS_PER_NODE};

/// Random walks that estimate a tier's fillings, and the nodes that listing would take.
const TIER_WALKS: usize = 16;
const LISTING_WALKS: usize = 64;

/// A tier is split if a state has more fillings than this, since symmetries thin them out only once they are listed.
const MOST_FILLINGS: f64 = 10_000.0;

/// Its first piece then has up to this many.
const FILLINGS_OF_A_PIECE: f64 = 200.0;

/// A tier takes in those after it, if they multiply its fillings by no more than this.
const CHEAP_SEQUEL: f64 = 12.0;

/// A tier's end is not sought beyond so many fillings, or items.
const FARTHEST_LOOK: f64 = 1e6;
const LONGEST_TIER: usize = 256;

/// What it would mean to close some of the order's next items together.
struct Length {
    items: usize,
    last: Item,
    ends_tier: bool,
    /// For one class.
    fillings: f64,
    /// For all: the steps of entering the states that the fillings lead to, and those with listing the fillings.
    states_steps: u64,
    steps: u64,
}

/// Items that are closed together.
pub struct Tier {
    items: Vec<Item>,
    /// About how many steps that will take.
    pub steps: u64,
}

/// The classes after some of the order's items.
struct Stage<'m> {
    classes: Classes<'m>,
    closed: usize,
    /// About how many steps it would take to list their covers.
    listing_steps: f64,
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
        let allowed = tuning::merging_steps(listing_nodes * STEPS_PER_NODE as f64, 1.0, goal);
        let register = Register::new(&scheduler.memory);
        let enter_root = |watch: &Watch| register.enter(root, Vec::new(), 1u8.into(), watch);
        if allowed < tuning::LEAST_MERGING_STEPS || watch.attempt(allowed, enter_root)?.is_none() {
            return Ok(None);
        }
        let classes = register.into_classes();
        let listing_steps = tuning::listing_steps(listing_nodes, classes.all[0].symmetries);
        Ok(Some(Self {
            root: root.on_all_items(),
            order: Order::new(root.clone()),
            latest: Stage { classes, closed: 0, listing_steps, gain: 1.0 },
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
        (gain >= tuning::LEAST_GAIN).then_some(Merged { classes, order: self.order, closed, gain })
    }

    /// One of the latest classes, if there is any.
    pub fn heaviest_class(&self) -> Option<&Class> {
        self.latest.classes.all.iter().max_by_key(|class| &class.weight)
    }

    fn steps_left(&self) -> u64 {
        let listing_steps = self.cheapest.as_ref().unwrap_or(&self.latest).listing_steps;
        tuning::merging_steps(listing_steps, self.latest.gain, &self.goal).saturating_sub(self.steps)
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
        let Some(lengths) = self.attempt(Self::measure)? else { return Ok(None) };
        let is_listable = |length: &&Length| length.fillings <= MOST_FILLINGS;
        let Some(end) = lengths.iter().find(|length| length.ends_tier).or(lengths.last()) else {
            return Ok(None);
        };
        let chosen = if is_listable(&end) {
            let is_cheap =
                |length: &&Length| length.ends_tier && length.fillings <= CHEAP_SEQUEL * end.fillings;
            lengths.iter().filter(is_listable).rfind(is_cheap).unwrap_or(end)
        } else {
            lengths
                .iter()
                .take_while(|length| length.fillings <= FILLINGS_OF_A_PIECE)
                .last()
                .unwrap_or(&lengths[0])
        };
        // States merge at the end of a tier, so a piece is no use unless the rest can be paid for too.
        let steps = chosen.steps.max(end.states_steps);
        if self.steps.saturating_add(steps) > tuning::DEAR_MERGING {
            self.attempt(Self::consider_halves)?;
        }
        let is_affordable = steps < self.steps_left();
        let items = lengths[..chosen.items].iter().map(|length| length.last).collect();
        Ok(is_affordable.then_some(Tier { items, steps: chosen.steps }))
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
        self.latest.listing_steps /= halves.map_or(1.0, |halves| halves.gain);
        self.cheapest.take_if(|earlier| earlier.listing_steps >= self.latest.listing_steps);
        Ok(())
    }

    /// Walks at random down the order's next items, as far as a tier could go.
    fn measure(&mut self, watch: &Watch) -> Result<Vec<Length>, Stop> {
        let classes = &self.latest.classes.all;
        let mut walks = Vec::new();
        for class in sample(classes, TIER_WALKS) {
            walks.push((self.root.after(&class.path, watch)?, 1.0));
        }
        let (mut lengths, mut most_fillings) = (Vec::<Length>::new(), FARTHEST_LOOK);
        while lengths.len() < LONGEST_TIER
            && lengths.last().is_none_or(|length| 0.0 < length.fillings && length.fillings <= most_fillings)
            && let Some(Place { item, ends_tier }) =
                self.order.get(self.latest.closed + lengths.len(), watch)?
        {
            let mut fillings = 0.0;
            for (walk, ways) in &mut walks {
                while let Some(branches) = walk.branches(item.index()).filter(|_| *ways > 0.0) {
                    *ways *= f64::from(branches);
                    walk.step((item, self.random.below(branches as usize) as u32), watch)?;
                }
                fillings += *ways / TIER_WALKS as f64;
            }
            if ends_tier {
                most_fillings = most_fillings.min(CHEAP_SEQUEL * fillings);
            }
            let items = lengths.len() + 1;
            watch.spend(classes.len())?;
            let states: f64 = classes.iter().map(|class| (fillings / class.symmetries).max(1.0)).sum();
            let states_steps = (states * self.steps_per_state as f64) as u64;
            let listing_steps = (classes.len() as f64 * fillings * (items * STEPS_PER_NODE) as f64) as u64;
            let steps = states_steps.saturating_add(listing_steps);
            lengths.push(Length { items, last: item, ends_tier, fillings, states_steps, steps });
        }
        Ok(lengths)
    }

    /// Goes on to the classes after the tier. If it runs out of steps or memory, it stays where it was, and says `false`.
    pub fn advance(&mut self, tier: &Tier) -> Result<bool, Stop> {
        let before = self.steps;
        let Some(classes) = self.classes_after(&tier.items)? else { return Ok(false) };
        self.steps_per_state = (self.steps - before) / classes.states.max(1);
        let gain = self.latest.gain * classes.states.max(1) as f64
            / (classes.states - classes.renamed).max(1) as f64;
        let listing_steps = self.attempt(|merger, watch| merger.listing_steps(&classes.all, watch))?;
        let Some(listing_steps) = listing_steps else { return Ok(false) };
        let closed = self.latest.closed + tier.items.len();
        let previous = std::mem::replace(&mut self.latest, Stage { classes, closed, listing_steps, gain });
        let cheapest = self.cheapest.take().unwrap_or(previous);
        self.cheapest = (cheapest.listing_steps < listing_steps).then_some(cheapest);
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

    fn listing_steps(&mut self, classes: &[Class], watch: &Watch) -> Result<f64, Stop> {
        let mut steps = 0.0;
        for class in sample(classes, LISTING_WALKS) {
            let mut walk = self.root.after(&class.path, watch)?;
            let (_, nodes) = walk.probe(Walk::fork, &mut |bound| self.random.below(bound), watch)?;
            steps += tuning::listing_steps(nodes, class.symmetries);
        }
        Ok(steps * classes.len() as f64 / LISTING_WALKS as f64)
    }
}

/// So many classes, evenly spaced, and repeated if there are fewer. None if there are none.
fn sample(classes: &[Class], count: usize) -> impl Iterator<Item = &Class> {
    (0..count).filter_map(move |place| classes.get(place * classes.len() / count))
}

#[cfg(test)]
impl Merger<'_> {
    /// Closes up to so many more items, whatever that costs, and gives the classes after them. `None` at the end.
    pub fn force(&mut self, items: usize) -> Option<&[Class]> {
        let places = (self.latest.closed..)
            .take(items)
            .map_while(|place| self.order.get(place, &Watch::default()).unwrap());
        let tier = Tier { items: places.map(|place| place.item).collect(), steps: 0 };
        (self.latest.listing_steps, self.cheapest) = (f64::MAX, None);
        (!tier.items.is_empty() && self.advance(&tier).unwrap()).then_some(&self.latest.classes.all)
    }
}
