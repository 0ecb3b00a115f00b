//! Connectivity as an automaton that reads a graph's places in order, each as outside the area or inside.
//!
//! The frontier is the places read so far that have a neighbour still to come. A state says which of them are inside,
//! and which of those are already joined. So the states are few where the board is narrow, or the area small.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::automaton::Automaton;
use crate::meter::Watch;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// For each place of the frontier, 0 if it is outside, and else its piece. Pieces are numbered as they first come.
    pieces: Vec<u8>,
    /// How many places are inside, if the size matters.
    size: usize,
    /// Whether the area is complete, because its only piece has left the frontier.
    is_closed: bool,
}

/// What reading one place does to the frontier, to whose end it is added.
struct Advance {
    neighbours: Vec<usize>,
    staying: Vec<usize>,
}

/// With a wider frontier there would be far too many states, and too many pieces to number.
const WIDEST_FRONTIER: usize = 64;

/// A transition makes a few short lists, and looks one up.
const STEPS_PER_TRANSITION: usize = 64;

/// Its symbol 1 is inside. `None` if it takes more transitions than there is `room` for. If the watch stops, the result
/// means nothing.
pub fn automaton(
    neighbours: &[Vec<usize>],
    sizes: &RangeInclusive<usize>,
    room: usize,
    watch: &Watch,
) -> Option<Automaton> {
    let advances = advances(neighbours)?;
    let is_counted = *sizes.start() > 0 || *sizes.end() < neighbours.len();
    let mut states = vec![State::default()];
    let mut numbers = FxHashMap::<State, usize>::default();
    let step = |place: usize, state: usize, symbol: usize| {
        watch.spend(STEPS_PER_TRANSITION).ok()?;
        let mut next = states[state].after(&advances[place], symbol == 1)?;
        next.size += usize::from(is_counted && symbol == 1);
        // One place joins up to six pieces, but any two need one.
        let is_split = next.pieces.iter().any(|&piece| piece > 1);
        let is_final = next.is_closed || place + 1 == neighbours.len();
        if next.size + usize::from(is_split) > *sizes.end() || is_final && next.size < *sizes.start() {
            return None;
        }
        Some(*numbers.entry(next).or_insert_with_key(|next| {
            states.push(next.clone());
            states.len() - 1
        }))
    };
    Automaton::explore(2, &vec![0b11; neighbours.len()], room, 0, step).map(Automaton::minimised)
}

fn advances(neighbours: &[Vec<usize>]) -> Option<Vec<Advance>> {
    let (mut frontier, mut advances) = (Vec::new(), Vec::new());
    for (place, own) in neighbours.iter().enumerate() {
        frontier.push(place);
        let positions =
            |test: &dyn Fn(usize) -> bool| (0..frontier.len()).filter(|&at| test(frontier[at])).collect();
        let advance = Advance {
            neighbours: positions(&|other| own.contains(&other)),
            staying: positions(&|other| neighbours[other].iter().any(|&next| next > place)),
        };
        frontier = advance.staying.iter().map(|&at| frontier[at]).collect();
        advances.push(advance);
        if frontier.len() > WIDEST_FRONTIER {
            return None;
        }
    }
    Some(advances)
}

impl State {
    /// `None` if the area can no longer be connected.
    fn after(&self, advance: &Advance, is_inside: bool) -> Option<Self> {
        const NEW_PIECE: u8 = u8::MAX;
        if is_inside && self.is_closed {
            return None;
        }
        let is_joined = |piece: u8| {
            is_inside && piece != 0 && advance.neighbours.iter().any(|&at| self.pieces[at] == piece)
        };
        let earlier = self.pieces.iter().map(|&piece| if is_joined(piece) { NEW_PIECE } else { piece });
        let all: Vec<u8> = earlier.chain([if is_inside { NEW_PIECE } else { 0 }]).collect();
        let mut names = vec![0];
        let renamed = |&at: &usize| {
            let known = names.iter().position(|&name| name == all[at]);
            known.unwrap_or_else(|| {
                names.push(all[at]);
                names.len() - 1
            }) as u8
        };
        let pieces = advance.staying.iter().map(renamed).collect();
        let ended = all.iter().find(|piece| !names.contains(piece));
        if ended.is_some_and(|ended| all.iter().any(|piece| *piece != 0 && piece != ended)) {
            return None;
        }
        Some(Self { pieces, size: self.size, is_closed: self.is_closed || ended.is_some() })
    }
}
