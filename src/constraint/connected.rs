//! Different variables on a graph, of which those that hold certain symbols are connected, or are none.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::automaton::Automaton;
use super::domains::{Conflict, Domains, Narrowed, Scratch};
use super::frontier;
use super::mask::Mask;
use super::primitive::Primitive;
use crate::board::SymbolSet;
use crate::meter::{Stop, Watch};

/// Where an area may lie. The regions of a board share one.
#[derive(Debug)]
pub struct Ground {
    /// Those of each place.
    pub neighbours: Vec<Vec<usize>>,
    /// Another constraint, which holds whenever this one must, keeps the area to so many places.
    pub sizes: RangeInclusive<usize>,
    outline: OnceLock<Option<Automaton>>,
}

impl Ground {
    pub fn new(neighbours: Vec<Vec<usize>>, sizes: RangeInclusive<usize>) -> Self {
        Self { neighbours, sizes, outline: OnceLock::new() }
    }

    /// The [automaton](frontier) of the area and its size, built when first asked for. `None` if it is large.
    fn outline(&self, watch: &Watch) -> Result<Option<&Automaton>, Stop> {
        /// Enough for any area on a board that is nine cells wide, which takes a few tenths of a second.
        const MOST_EXPLORED: usize = 1_200_000;
        if self.outline.get().is_none() {
            let outline = frontier::automaton(&self.neighbours, &self.sizes, MOST_EXPLORED, watch);
            watch.stop().map_or(Ok(()), Err)?;
            self.outline.get_or_init(|| outline);
        }
        Ok(self.outline.get().and_then(Option::as_ref))
    }
}

#[derive(Debug)]
pub struct Connected {
    pub ground: Arc<Ground>,
    /// For each place, the symbols that put it inside the area.
    pub inside: Vec<SymbolSet>,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Inside,
    Open,
    Outside,
}

const UNREACHED: usize = usize::MAX;

fn members(statuses: &[Status]) -> Vec<usize> {
    (0..statuses.len()).filter(|&place| statuses[place] == Status::Inside).collect()
}

impl Primitive for Connected {
    /// Puts outside what the area cannot reach, and inside what it cannot do without.
    #[inline(never)]
    fn narrow<D: Domains>(&self, domains: &mut D, _: &mut Scratch) -> Narrowed {
        let inside = |place: usize| D::Mask::from_set(self.inside[place]);
        let mut statuses = self.statuses(|place| domains.get(place));
        let members = members(&statuses);
        let (Some(&first), Some(&last)) = (members.first(), members.last()) else { return Ok(()) };
        let spare = self.ground.sizes.end().checked_sub(members.len()).ok_or(Conflict)?;
        // Any member would be sound. These two tend to lie far apart, so they rule out the most.
        for root in [first, last] {
            for (place, cost) in self.costs(root, &statuses, spare).into_iter().enumerate() {
                if cost == UNREACHED && statuses[place] != Status::Outside {
                    domains.keep(place, !inside(place))?;
                    statuses[place] = Status::Outside;
                }
            }
        }
        self.cut_places(first, &statuses).into_iter().try_for_each(|place| domains.keep(place, inside(place)))
    }

    /// Two members and the wall around one of them; or, if they are only too far apart, every member and the places
    /// that lengthen the way.
    fn relax(&self, candidates: &mut [SymbolSet], ceiling: &[SymbolSet], _: &mut Scratch) {
        let statuses = self.statuses(|place| candidates[place]);
        let members = members(&statuses);
        let (Some(&first), Some(&last)) = (members.first(), members.last()) else { return };
        let parted = |root: usize, spare: usize| {
            let costs = self.costs(root, &statuses, spare);
            let stray = *members.iter().find(|&&member| costs[member] == UNREACHED)?;
            Some((stray, self.wall(&costs, &statuses)))
        };
        let blamed = if let Some((stray, wall)) = parted(first, statuses.len()) {
            let other_wall = self.wall(&self.costs(stray, &statuses, statuses.len()), &statuses);
            [vec![first, stray], std::cmp::min_by_key(wall, other_wall, Vec::len)].concat()
        } else if let Some(spare) = self.ground.sizes.end().checked_sub(members.len()) {
            let Some((_, wall)) = parted(first, spare).or_else(|| parted(last, spare)) else { return };
            [members, wall].concat()
        } else {
            members
        };
        candidates.copy_from_slice(ceiling);
        for place in blamed {
            candidates[place] &=
                if statuses[place] == Status::Inside { self.inside[place] } else { !self.inside[place] };
        }
    }

    fn steps(&self, places: usize) -> usize {
        /// Three walks, each over about four neighbours of a place.
        const STEPS_PER_PLACE: usize = 24;
        STEPS_PER_PLACE * places
    }
}

impl Connected {
    /// The same as an automaton over so many symbols, with the area's size, if its transitions fit the `room`.
    pub fn automaton(&self, symbols: usize, room: usize, watch: &Watch) -> Result<Option<Automaton>, Stop> {
        let outline =
            self.ground.outline(watch)?.filter(|outline| outline.transitions() * symbols / 2 <= room);
        let layer = |(layer, inside): (&Vec<u32>, &SymbolSet)| {
            let row = |row: &[u32]| -> Vec<u32> {
                (0..symbols).map(|symbol| row[(inside >> symbol & 1) as usize]).collect()
            };
            layer.chunks_exact(2).flat_map(row).collect()
        };
        Ok(outline.map(|outline| Automaton {
            symbols,
            layers: outline.layers.iter().zip(&self.inside).map(layer).collect(),
        }))
    }

    fn statuses<M: Mask>(&self, candidates: impl Fn(usize) -> M) -> Vec<Status> {
        let status = |(place, &inside): (usize, &SymbolSet)| match candidates(place) {
            candidates if !(candidates & M::from_set(inside)).any() => Status::Outside,
            candidates if (candidates & !M::from_set(inside)).any() => Status::Open,
            _ => Status::Inside,
        };
        self.inside.iter().enumerate().map(status).collect()
    }

    /// The places outside the area that touch one that was reached.
    fn wall(&self, costs: &[usize], statuses: &[Status]) -> Vec<usize> {
        let touches =
            |place: usize| self.ground.neighbours[place].iter().any(|&next| costs[next] != UNREACHED);
        (0..statuses.len()).filter(|&place| statuses[place] == Status::Outside && touches(place)).collect()
    }

    /// For each place, the fewest open places on a way to it from the root, if that is at most `spare`.
    fn costs(&self, root: usize, statuses: &[Status], spare: usize) -> Vec<usize> {
        let mut costs = vec![UNREACHED; statuses.len()];
        costs[root] = 0;
        // The cheapest is in front.
        let mut queue = VecDeque::from([root]);
        while let Some(place) = queue.pop_front() {
            for &next in &self.ground.neighbours[place] {
                let is_open = statuses[next] == Status::Open;
                let cost = costs[place] + usize::from(is_open);
                if statuses[next] != Status::Outside && cost <= spare && cost < costs[next] {
                    costs[next] = cost;
                    if is_open { queue.push_back(next) } else { queue.push_front(next) }
                }
            }
        }
        costs
    }

    /// The open places that every way from the root to some other member passes (Hopcroft and Tarjan, 1973).
    fn cut_places(&self, root: usize, statuses: &[Status]) -> Vec<usize> {
        /// A place on the path of a depth-first walk.
        struct Visit {
            place: usize,
            neighbours_seen: usize,
            /// The earliest arrival at any place that it or those below it touch.
            earliest: usize,
            leads_to_member: bool,
        }
        let mut arrivals = vec![UNREACHED; statuses.len()];
        arrivals[root] = 0;
        let mut path = vec![Visit { place: root, neighbours_seen: 0, earliest: 0, leads_to_member: true }];
        let (mut clock, mut cuts) = (0, Vec::new());
        while let Some(visit) = path.last_mut() {
            if let Some(&next) = self.ground.neighbours[visit.place].get(visit.neighbours_seen) {
                visit.neighbours_seen += 1;
                visit.earliest = visit.earliest.min(arrivals[next]);
                if statuses[next] != Status::Outside && arrivals[next] == UNREACHED {
                    clock += 1;
                    arrivals[next] = clock;
                    let leads_to_member = statuses[next] == Status::Inside;
                    path.push(Visit { place: next, neighbours_seen: 0, earliest: clock, leads_to_member });
                }
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                let is_only_way = child.earliest >= arrivals[parent.place];
                if is_only_way && child.leads_to_member && statuses[parent.place] == Status::Open {
                    cuts.push(parent.place);
                }
                parent.earliest = parent.earliest.min(child.earliest);
                parent.leads_to_member |= child.leads_to_member;
            }
        }
        cuts
    }
}
