//! A matrix as bit sets of options.

use rustc_hash::FxHashMap;

use super::bits::subtract;
use crate::matrix::Matrix;
use crate::meter::{Stop, Watch};

/// How far an item limits the options that use it.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    /// To one, or to one colour.
    Exclusive,
    /// To this many, which is more than one.
    Counted(u32),
    /// No cover could go beyond its upper bound.
    None,
}

/// Where an option's rows lie in the table's list. They come in this order.
#[derive(Clone, Copy)]
struct Places {
    exclusive: u32,
    /// In pairs: an item, and the row of those who agree on its colour.
    coloured: u32,
    counted: u32,
    unlimited: u32,
    end: u32,
}

/// What each option conflicts with, as rows. A row is a set of options: first one for each item's users, then
/// one for each item and colour.
pub struct Table {
    pub primary: usize,
    pub rows: usize,
    /// For each primary item.
    pub limits: Vec<Limit>,
    /// No cover has more options.
    pub largest_cover: usize,
    pub entries_per_option: usize,
    list: Vec<u32>,
    places: Vec<Places>,
}

impl Table {
    /// Every option must have a primary item, and none an item whose upper bound is 0.
    pub fn new(matrix: &Matrix, watch: &Watch) -> Result<Self, Stop> {
        let (limits, largest_cover) = limits(matrix, watch)?;
        let limit = |item: u32| limits.get(item as usize).copied().unwrap_or(Limit::Exclusive);
        let mut list = Vec::with_capacity(matrix.entries());
        let mut places = Vec::with_capacity(matrix.options().len());
        let mut colour_rows = FxHashMap::default();
        for option in matrix.options() {
            watch.spend(option.len())?;
            let plain = option.iter().filter(|entry| entry.colour == 0).map(|entry| entry.item.0);
            let exclusive = list.len() as u32;
            list.extend(plain.clone().filter(|&item| limit(item) == Limit::Exclusive));
            let coloured = list.len() as u32;
            for entry in option.iter().filter(|entry| entry.colour != 0) {
                let fresh = (matrix.items() + colour_rows.len()) as u32;
                list.extend([entry.item.0, *colour_rows.entry(*entry).or_insert(fresh)]);
            }
            let counted = list.len() as u32;
            list.extend(plain.clone().filter(|&item| matches!(limit(item), Limit::Counted(_))));
            let unlimited = list.len() as u32;
            list.extend(plain.filter(|&item| limit(item) == Limit::None));
            places.push(Places { exclusive, coloured, counted, unlimited, end: list.len() as u32 });
        }
        // The primary items' rows are read 64 at a time.
        let rows = (matrix.items() + colour_rows.len()).max(matrix.primary.next_multiple_of(64));
        let entries_per_option = list.len().div_ceil(places.len().max(1));
        Ok(Self { primary: matrix.primary, rows, limits, largest_cover, entries_per_option, list, places })
    }

    pub fn options(&self) -> usize {
        self.places.len()
    }

    /// The rows that hold an option.
    #[inline(always)]
    pub fn rows_of(&self, option: u32) -> &[u32] {
        let Places { exclusive, end, .. } = self.places[option as usize];
        &self.list[exclusive as usize..end as usize]
    }

    #[inline(always)]
    pub fn counted_items_of(&self, option: u32) -> &[u32] {
        let Places { counted, unlimited, .. } = self.places[option as usize];
        &self.list[counted as usize..unlimited as usize]
    }

    /// Writes every row as `words` words, in which bit `n` stands for `options[n]`.
    pub fn fill(&self, options: &[u32], words: usize, masks: &mut Vec<u64>) {
        masks.clear();
        masks.resize(self.rows * words, 0);
        for (word, options) in options.chunks(64).enumerate() {
            let masks = &mut masks[word..];
            for (place, &option) in options.iter().enumerate() {
                let (rows, mut set) =
                    (self.rows_of(option), |row: u32| masks[row as usize * words] |= 1 << place);
                // Four at a time, of which the last may overlap those before.
                match rows.last_chunk::<4>() {
                    Some(&last) => {
                        rows[..rows.len() - 1]
                            .as_chunks::<4>()
                            .0
                            .iter()
                            .for_each(|&four| four.into_iter().for_each(&mut set));
                        last.into_iter().for_each(set);
                    }
                    None => rows.iter().copied().for_each(set),
                }
            }
        }
    }

    /// Takes out of `live` every option that an exclusive item bars once `option` is taken.
    #[inline(always)]
    pub fn remove_conflicts(&self, option: u32, masks: &[u64], live: &mut [u64]) {
        let words = live.len();
        let row = |row: u32| &masks[row as usize * words..row as usize * words + words];
        let Places { exclusive, coloured, counted, .. } = self.places[option as usize];
        for &item in &self.list[exclusive as usize..coloured as usize] {
            subtract(live, row(item));
        }
        for &[item, agreeing] in self.list[coloured as usize..counted as usize].as_chunks().0 {
            let (users, agree) = (row(item), row(agreeing));
            for word in 0..words {
                live[word] &= !users[word] | agree[word];
            }
        }
    }
}

/// Each primary item's limit, and the most options in a cover.
fn limits(matrix: &Matrix, watch: &Watch) -> Result<(Vec<Limit>, usize), Stop> {
    let mut users = vec![0; matrix.items()];
    matrix.options().flatten().for_each(|entry| users[entry.item.index()] += 1);
    let most_uses = |item: usize| matrix.bounds(item).high.min(users[item]);

    // Every option has one of the chosen items, so a cover has no more options than those take together.
    let mut is_chosen = vec![false; matrix.primary];
    for option in matrix.options() {
        watch.spend(option.len())?;
        let mut items = option.iter().map(|entry| entry.item.index()).filter(|&item| item < matrix.primary);
        let users_per_use = |&item: &usize| users[item] / most_uses(item).max(1);
        let best = items.clone().max_by_key(users_per_use);
        if let Some(best) = best.filter(|_| !items.any(|item| is_chosen[item])) {
            is_chosen[best] = true;
        }
    }
    let chosen = (0..matrix.primary).filter(|&item| is_chosen[item]);
    let largest_cover =
        chosen.map(|item| most_uses(item) as usize).sum::<usize>().min(matrix.options().len());

    let limit = |item: usize| match matrix.bounds(item).high {
        1 => Limit::Exclusive,
        high if high >= users[item] || high as usize >= largest_cover && !is_chosen[item] => Limit::None,
        high => Limit::Counted(high),
    };
    Ok(((0..matrix.primary).map(limit).collect(), largest_cover))
}
