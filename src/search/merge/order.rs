//! An order of items in which a count can go from one tier to the next, such as the rows of a Latin square.
//!
//! An option is *touched* once one of its items is in the order. An item whose options are partly touched is on the
//! frontier, and what has happened to those items is all that tells two states apart. So the next item is always the
//! one whose options lie most on the frontier. A tier ends where further items have had all their options touched, as a row's
//! symbols have after its last cell.

use std::cmp::Reverse;

use crate::matrix::{Item, Walk};
use crate::meter::{Stop, Watch};

#[derive(Clone, Copy)]
pub struct Place {
    pub item: Item,
    pub ends_tier: bool,
}

/// The item with the least comes next. Each field is the most of any of its options, so that the few options
/// that givens take away break no ties in the first two.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The touched options of an option's other items.
    on_frontier: Reverse<Option<u64>>,
    /// How often those items come in this one's options. This prefers a cell to a symbol in a box, however the matrix is
    /// written.
    shared: Option<u32>,
    /// The options of this item and of those. A count begins where the givens are.
    options: Option<u32>,
}

pub struct Order<'m> {
    root: Walk<'m>,
    places: Vec<Place>,
    is_touched: Vec<bool>,
    /// For each item, its live options, and those of them that are touched.
    options: Vec<u32>,
    touched: Vec<u32>,
    /// For each item, the tier that first touched it; and the tier that is being made.
    first_tiers: Vec<Option<u32>>,
    tier: u32,
    /// Zeros, between two trials of an item.
    added: Vec<u32>,
}

impl<'m> Order<'m> {
    /// An order of the items that `root` steps on.
    pub fn new(root: Walk<'m>) -> Self {
        let matrix = root.matrix();
        let options =
            (0..matrix.items() as u32).map(|item| root.live_users(Item(item)).count() as u32).collect();
        Self {
            root,
            places: Vec::new(),
            is_touched: vec![false; matrix.options().len()],
            options,
            touched: vec![0; matrix.items()],
            first_tiers: vec![None; matrix.items()],
            tier: 0,
            added: vec![0; matrix.items()],
        }
    }

    /// `None` past the end. The order is worked out only as far as it is asked for.
    pub fn get(&mut self, place: usize, watch: &Watch) -> Result<Option<Place>, Stop> {
        while self.places.len() <= place {
            let Some(item) = self.best_item(watch)? else { return Ok(None) };
            let ends_tier = self.touch(item);
            self.tier += u32::from(ends_tier);
            self.places.push(Place { item, ends_tier });
        }
        Ok(Some(self.places[place]))
    }

    fn untouched(&self, item: Item) -> Vec<u32> {
        self.root.live_users(item).filter(|&option| !self.is_touched[option as usize]).collect()
    }

    fn best_item(&mut self, watch: &Watch) -> Result<Option<Item>, Stop> {
        let is_left = |item: &Item| self.touched[item.index()] < self.options[item.index()];
        let items: Vec<Item> = self.root.open_items().filter(is_left).collect();
        let mut ranked = Vec::new();
        for item in items {
            ranked.push((self.rank(item, watch)?, item));
        }
        Ok(ranked.into_iter().min().map(|(_, item)| item))
    }

    fn rank(&mut self, item: Item, watch: &Watch) -> Result<Rank, Stop> {
        /// It takes five passes.
        const STEPS_PER_ENTRY: usize = 5;
        let (matrix, untouched) = (self.root.matrix(), self.untouched(item));
        let others_of = |&option: &u32| {
            matrix
                .option(option)
                .iter()
                .map(|entry| entry.item.index())
                .filter(move |&other| other != item.index())
        };
        let others = untouched.iter().flat_map(others_of);
        watch.spend(STEPS_PER_ENTRY * others.clone().count())?;
        others.clone().for_each(|other| self.added[other] += 1);
        let weight = |other: usize| {
            let emphasis = self.first_tiers[other].map_or(0, |first| emphasis(self.tier - first));
            emphasis * u64::from(self.touched[other])
        };
        let on_frontier = untouched.iter().map(|option| others_of(option).map(weight).sum()).max();
        let shared =
            untouched.iter().map(|option| others_of(option).map(|other| self.added[other]).sum()).max();
        others.for_each(|other| self.added[other] = 0);
        let around =
            |&option: &u32| matrix.option(option).iter().map(|entry| self.options[entry.item.index()]).sum();
        Ok(Rank { on_frontier: Reverse(on_frontier), shared, options: untouched.iter().map(around).max() })
    }

    /// Says whether that ends a tier: another primary item is done with too, or several secondary ones.
    fn touch(&mut self, item: Item) -> bool {
        let (matrix, mut done) = (self.root.matrix(), Vec::new());
        for option in self.untouched(item) {
            self.is_touched[option as usize] = true;
            for other in matrix.option(option).iter().map(|entry| entry.item.index()) {
                self.touched[other] += 1;
                self.first_tiers[other].get_or_insert(self.tier);
                if self.touched[other] == self.options[other] && other != item.index() {
                    done.push(other);
                }
            }
        }
        done.len() > 1 || done.iter().any(|&other| other < matrix.primary)
    }
}

/// The weight of an item that came on the frontier so many tiers ago. A tier should finish what it has begun; and of
/// two ways on, the one that finishes what the latest tiers have begun comes first.
fn emphasis(age: u32) -> u64 {
    const OLDEST: u32 = 8;
    const OLD: u64 = 256;
    if age == 0 { 2 * OLD } else { OLD + u64::from(OLDEST.saturating_sub(age)) }
}
