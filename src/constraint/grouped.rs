//! A weighted sum, bounded with the knowledge that some of its variables are peers and so differ.
//!
//! The least that peers add up to comes from parking them, one by one, on the first free symbol at or above their lowest
//! candidate. Adding a bit to a set does that by carrying. The most is the same from the other end.
//!
//! Peers of unlike weights are stacked in tiers: `10a + 3b + 3c` is `3(a + b + c) + 7a`.
//!
//! It relies on groups to keep them apart, so no rule compiles to it. A search derives it from a sum.

use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::linear::{Linear, Term};
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::SymbolSet;

/// Parking is done in one word, with room for a carry past the last symbol.
const MOST_SYMBOLS: usize = u64::BITS as usize - 1;

/// Peers with a share of their weights.
#[derive(Debug)]
struct Tier {
    share: Term,
    places: Vec<usize>,
}

#[derive(Debug)]
pub struct Grouped {
    tiers: Vec<Tier>,
    /// For each place, its term and the tiers that it is in. With none, it is bounded by itself.
    places: Vec<(Term, Vec<usize>)>,
    low: i64,
    high: i64,
}

/// One end of a sum's range. Amounts are multiplied by its sign, so that each end asks for the least.
#[derive(Clone, Copy)]
struct End {
    sign: i64,
    limit: i64,
}

impl Tier {
    /// A symbol's rank counts from the cheap end of the domain. It is its own inverse.
    #[inline(always)]
    fn rank(&self, end: End, symbol: usize) -> usize {
        if self.share.weight * end.sign > 0 { symbol } else { self.share.domain.len() - 1 - symbol }
    }

    #[inline(always)]
    fn cheapest(&self, end: End, candidates: impl Mask) -> u64 {
        let symbol = if self.share.weight * end.sign > 0 { candidates.first() } else { candidates.last() };
        1 << self.rank(end, symbol)
    }

    #[inline(always)]
    fn cost(&self, end: End, rank: usize) -> i64 {
        end.sign * self.share.amount(self.rank(end, rank))
    }

    /// The ranks that its places park on, and their cost. `None` if they do not all find one.
    #[inline(always)]
    fn parked<M: Mask>(&self, end: End, candidates: impl Fn(usize) -> M) -> Option<(u64, i64)> {
        let mut taken = 0u64;
        for &place in &self.places {
            taken |= taken.wrapping_add(self.cheapest(end, candidates(place)));
            if taken >> self.share.domain.len() != 0 {
                return None;
            }
        }
        Some((taken, taken.symbols().map(|rank| self.cost(end, rank)).sum()))
    }
}

#[inline(always)]
fn least(term: &Term, end: End, candidates: impl Mask) -> i64 {
    let (least, most) = term.extremes(candidates);
    if end.sign > 0 { least } else { -most }
}

impl Grouped {
    /// Each of the `peers` is some places whose variables all differ. `None` if they tell nothing.
    pub fn new(sum: &Linear, peers: &[Vec<usize>]) -> Option<Self> {
        let mut places: Vec<(Term, Vec<usize>)> =
            sum.terms.iter().map(|term| (term.clone(), Vec::new())).collect();
        let mut tiers = Vec::new();
        for (peers, sign) in peers.iter().flat_map(|peers| [(peers, 1), (peers, -1)]) {
            let domain = &sum.terms[peers[0]].domain;
            let size = |place: usize| sign * sum.terms[place].weight;
            let mut reaching = peers.clone();
            reaching.retain(|&place| size(place) > 0 && sum.terms[place].domain == *domain);
            if reaching.len() < 2 || !domain.is_rising() || domain.len() > MOST_SYMBOLS {
                continue;
            }
            let mut below = 0;
            while let Some(height) = reaching.iter().map(|&place| size(place)).min() {
                for &place in &reaching {
                    places[place].1.push(tiers.len());
                }
                let share = Term { weight: sign * (height - below), domain: domain.clone() };
                tiers.push(Tier { share, places: reaching.clone() });
                reaching.retain(|&place| size(place) > height);
                below = height;
            }
        }
        (!tiers.is_empty()).then_some(Self { tiers, places, low: sum.low, high: sum.high })
    }

    fn ends(&self) -> [End; 2] {
        [End { sign: 1, limit: self.high }, End { sign: -1, limit: -self.low }]
    }

    /// How far the sum can rise from its least. `parked` gets each tier's ranks. `None` if some tier has no room.
    #[inline(always)]
    fn slack<M: Mask>(
        &self,
        end: End,
        candidates: impl Fn(usize) -> M,
        parked: &mut Vec<u64>,
    ) -> Option<i64> {
        let mut slack = end.limit;
        parked.clear();
        for tier in &self.tiers {
            let (taken, cost) = tier.parked(end, &candidates)?;
            parked.push(taken);
            slack -= cost;
        }
        for (place, (term, tiers)) in self.places.iter().enumerate() {
            if tiers.is_empty() {
                slack -= least(term, end, candidates(place));
            }
        }
        Some(slack)
    }

    /// The candidates of a place that the slack allows. Leaving a run of parked places frees at most its top.
    #[inline(always)]
    fn affordable<M: Mask>(&self, end: End, place: usize, candidates: M, slack: i64, parked: &[u64]) -> M {
        let (term, tiers) = &self.places[place];
        let floor = least(term, end, candidates);
        if -least(term, End { sign: -end.sign, ..end }, candidates) - floor <= slack {
            return candidates;
        }
        let freed = |&number: &usize| {
            let (tier, taken) = (&self.tiers[number], parked[number]);
            let past_run = (taken + tier.cheapest(end, candidates)) & !taken;
            tier.cost(end, past_run.first() - 1)
        };
        let freed = if tiers.is_empty() { floor } else { tiers.iter().map(freed).sum() };
        term.those(candidates, |amount| end.sign * amount - freed <= slack)
    }

    /// Adds back to one place what costs no more than the `excess`, less one. Gives the excess that is left.
    fn widen(
        &self,
        end: End,
        place: usize,
        wider: SymbolSet,
        candidates: &mut [SymbolSet],
        excess: i64,
    ) -> Option<i64> {
        let (term, tiers) = &self.places[place];
        let cost = |own: SymbolSet| -> Option<i64> {
            let of = |other: usize| if other == place { own } else { candidates[other] };
            let in_tiers = tiers.iter().map(|&tier| Some(self.tiers[tier].parked(end, of)?.1));
            if tiers.is_empty() { Some(least(term, end, own)) } else { in_tiers.sum() }
        };
        let left = excess - (cost(candidates[place])? - cost(wider)?);
        (left > 0).then(|| {
            candidates[place] = wider;
            left
        })
    }
}

impl Primitive for Grouped {
    fn narrow<D: Domains>(&self, domains: &mut D, scratch: &mut Scratch) -> Narrowed {
        for end in self.ends() {
            let slack = self.slack(end, |place| domains.get(place), &mut scratch.words);
            let slack = slack.filter(|&slack| slack >= 0).ok_or(Conflict)?;
            for place in 0..self.places.len() {
                domains
                    .keep(place, self.affordable(end, place, domains.get(place), slack, &scratch.words))?;
            }
        }
        Ok(())
    }

    /// Whole places first, and then the symbols that are no cheaper than a place's cheapest.
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], scratch: &mut Scratch) {
        let slacks =
            self.ends().map(|end| (end, self.slack(end, |place| candidates[place], &mut scratch.words)));
        let Some(&(end, slack)) = slacks.iter().find(|(_, slack)| slack.is_none_or(|slack| slack < 0)) else {
            return;
        };
        let Some(mut excess) = slack.map(|slack| -slack) else {
            let is_full = |tier: &&Tier| tier.parked(end, |place| candidates[place]).is_none();
            let crowded = self.tiers.iter().find(is_full).map_or(&[][..], |tier| &tier.places);
            for place in (0..candidates.len()).filter(|place| !crowded.contains(place)) {
                candidates[place] = ceiling[place];
            }
            return;
        };
        for (place, (term, _)) in self.places.iter().enumerate() {
            if candidates[place] == ceiling[place] {
                continue;
            } else if let Some(left) = self.widen(end, place, ceiling[place], candidates, excess) {
                excess = left;
            } else {
                let floor = least(term, end, candidates[place]);
                candidates[place] |= term.those(ceiling[place], |amount| end.sign * amount > floor);
            }
        }
    }
}
