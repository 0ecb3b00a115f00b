//! The orders in which an automaton's places are read, so that a rule is recognised whichever cell it starts from.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tallies::{may_hide_symmetries, tallies};
use crate::board::{SymbolSet, all_symbols};
use crate::constraint::{Automaton, DEAD};
use crate::meter::{Alarm, Watch};

/// A rule is read in all orders if there are no more than those of five places,
const MOST_ORDERS: usize = 120;
/// and if those have no more words together than the orders of four places with 16 symbols.
const MOST_WORDS: usize = 24 << 16;

/// Repeats are left out if the symbols so far make no more sets than 12 symbols do.
const MOST_SETS: usize = 1 << 12;

/// An automaton with its places in some order.
pub struct Reading {
    pub automaton: Automaton,
    /// The place that each layer reads.
    pub order: Vec<usize>,
}

pub struct Readings {
    pub list: Vec<Reading>,
    /// For each place, the first that it can be swapped with.
    pub classes: Vec<usize>,
    /// Whether an order that is not listed may show a symmetry.
    pub is_doubtful: bool,
}

impl Readings {
    /// All orders of a short rule, and of a long one the two directions. Only places of the same alphabet can be swapped.
    /// The work is taken off `steps`, and `None` means that they ran out.
    pub fn of(automaton: &Automaton, alphabets: &[usize], steps: &mut usize) -> Option<Self> {
        *steps = steps.checked_sub(automaton.layers.iter().map(Vec::len).sum())?;
        let automaton = Automaton::minimal(automaton.symbols, automaton.layers.iter());
        let classes = classes(&automaton, alphabets, steps)?;
        let mut list = Vec::new();
        let mut is_doubtful = false;
        if classes.iter().all(|&class| class == 0) {
            list.push(Reading::forwards(automaton));
        } else if let Some(orders) = few_orders(&classes, automaton.symbols) {
            for order in orders {
                list.push(Reading::in_order(&automaton, order, steps)?);
            }
        } else {
            list.push(Reading::backwards(&automaton, steps)?);
            let watch = Watch::for_steps(*steps as u64, Alarm::default());
            is_doubtful = may_hide_symmetries(&automaton, &classes, &watch).unwrap_or(true);
            *steps = steps.saturating_sub(watch.steps() as usize);
            list.push(Reading::forwards(automaton));
        }
        Some(Self { list, classes, is_doubtful })
    }
}

/// Whether it is affordable to leave out the words with repeats.
pub fn has_few_sets(automaton: &Automaton) -> bool {
    let (symbols, places) = (automaton.symbols, automaton.layers.len());
    let (mut sets, mut of_one_size) = (1, 1);
    for size in 1..places.min(symbols) {
        of_one_size = of_one_size * (symbols + 1 - size) / size;
        sets += of_one_size;
        if sets > MOST_SETS {
            return false;
        }
    }
    true
}

/// The words in which no symbol repeats, which are all that count on peers. A sandwich, for one, is the same from both
/// ends only among those. `None` if that takes more transitions than there is `room` for.
pub fn without_repeats(automaton: &Automaton, room: usize) -> Option<Automaton> {
    let (symbols, places) = (automaton.symbols, automaton.layers.len());
    let step = |place, (state, used): (u32, SymbolSet), symbol: usize| {
        let next = automaton.next(place, state, symbol);
        (next != DEAD && used >> symbol & 1 == 0).then_some((next, used | 1 << symbol))
    };
    Automaton::explore(symbols, &vec![all_symbols(symbols); places], room, (0, 0), step)
}

impl Reading {
    fn forwards(automaton: Automaton) -> Self {
        Self { order: (0..automaton.layers.len()).collect(), automaton }
    }

    /// Its states are the sets of the automaton's states from which the symbols so far are accepted.
    fn backwards(automaton: &Automaton, steps: &mut usize) -> Option<Self> {
        let order: Vec<usize> = (0..automaton.layers.len()).rev().collect();
        let mut sets = IndexSet::<Vec<u32>, FxBuildHasher>::from_iter([vec![0]]);
        let mut left = Some(*steps);
        let step = |layer: usize, set: usize, symbol| {
            let (place, targets) = (order[layer], &sets[set]);
            left = left?.checked_sub(automaton.states(place) as usize);
            let leads_there =
                |&state: &u32| targets.binary_search(&automaton.next(place, state, symbol)).is_ok();
            let sources: Vec<u32> = (0..automaton.states(place)).filter(leads_there).collect();
            (!sources.is_empty()).then(|| sets.insert_full(sources).0)
        };
        let candidates = vec![all_symbols(automaton.symbols); order.len()];
        let explored = Automaton::explore(automaton.symbols, &candidates, *steps, 0, step);
        *steps = left?;
        Some(Self { automaton: explored?, order })
    }

    /// Its states are the words so far, as numbers, until it is minimised.
    fn in_order(automaton: &Automaton, order: Vec<usize>, steps: &mut usize) -> Option<Self> {
        let (symbols, places) = (automaton.symbols, order.len());
        *steps = steps.checked_sub(places * symbols.pow(places as u32))?;
        let mut word = vec![0; places];
        let mut accepts = |mut number: usize| {
            for &place in order.iter().rev() {
                word[place] = number % symbols;
                number /= symbols;
            }
            (0..places).fold(0, |state, place| automaton.next(place, state, word[place])) != DEAD
        };
        let step = |layer: usize, so_far: usize, symbol| {
            Some(so_far * symbols + symbol).filter(|&number| layer + 1 < places || accepts(number))
        };
        let explored = Automaton::explore(symbols, &vec![all_symbols(symbols); places], usize::MAX, 0, step)?;
        Some(Self { automaton: explored.minimised(), order })
    }
}

fn classes(automaton: &Automaton, alphabets: &[usize], steps: &mut usize) -> Option<Vec<usize>> {
    let tallies = tallies(automaton, None);
    let mut classes: Vec<usize> = (0..alphabets.len()).collect();
    // The latest place of each class, since near places are the quickest to compare.
    let mut latest = FxHashMap::<_, Vec<usize>>::default();
    'places: for place in 0..classes.len() {
        let alike = latest.entry((alphabets[place], &tallies[place])).or_default();
        for earlier in alike.iter_mut() {
            if can_swap(automaton, *earlier, place, steps)? {
                classes[place] = classes[*earlier];
                *earlier = place;
                continue 'places;
            }
        }
        alike.push(place);
    }
    Some(classes)
}

/// Whether two words that differ by a swap of these places always reach the same state of a minimal automaton.
fn can_swap(automaton: &Automaton, first: usize, second: usize, steps: &mut usize) -> Option<bool> {
    let symbols = automaton.symbols;
    for (a, b) in (0..symbols).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let step = |place, (ours, theirs), (own, other)| {
            (automaton.next(place, ours, own), automaton.next(place, theirs, other))
        };
        let mut pairs: Vec<_> =
            (0..automaton.states(first)).map(|state| step(first, (state, state), (a, b))).collect();
        *steps = steps.checked_sub(pairs.len())?;
        for place in first + 1..second {
            *steps = steps.checked_sub(pairs.len() * symbols)?;
            let onward = |&pair| (0..symbols).map(move |symbol| step(place, pair, (symbol, symbol)));
            pairs = pairs.iter().flat_map(onward).collect();
            pairs.sort_unstable();
            pairs.dedup();
        }
        if pairs.into_iter().map(|pair| step(second, pair, (b, a))).any(|(ours, theirs)| ours != theirs) {
            return Some(false);
        }
    }
    Some(true)
}

/// All orders of the places, but for swaps within a class. `None` if they would take long to read.
fn few_orders(classes: &[usize], symbols: usize) -> Option<Vec<Vec<usize>>> {
    let words = symbols.checked_pow(classes.len() as u32)?;
    let most = MOST_ORDERS.min(MOST_WORDS / words);
    let mut orders = vec![Vec::new()];
    for (place, &class) in classes.iter().enumerate() {
        let with_place = |order: Vec<usize>| {
            let earliest =
                order.iter().rposition(|&other| classes[other] == class).map_or(0, |last| last + 1);
            (earliest..=place).map(move |at| [&order[..at], &[place], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(with_place).collect();
        if orders.len() > most {
            return None;
        }
    }
    Some(orders)
}
