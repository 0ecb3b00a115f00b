//! The plain search for a bare matrix: the first open item, its options in order, no look-ahead.

use crate::matrix::{Entry, Matrix, Users};
use crate::meter::{Meter, Visitor};

/// Each cover is met once: an item's options are taken in rising order, and only while it is the first item
/// that is not done with.
pub fn search_covers(matrix: &Matrix, meter: &mut Meter, visit: Visitor<u32>) {
    let Some(users) = meter.watched(|watch| Users::new(matrix, watch)) else { return };
    // For each item, how many taken options use it, and with which colour.
    let mut uses = vec![(0, 0); matrix.items()];
    // The item and the place among its users that each taken option had. One past the end means "done with it".
    let mut trail: Vec<(usize, usize)> = Vec::new();
    let (mut item, mut from) = (0, 0);
    loop {
        let fits = |entry: &Entry| match (entry.item.index(), uses[entry.item.index()]) {
            (other, (count, _)) if other < matrix.primary => {
                other >= item && count < matrix.bounds(other).high
            }
            (_, (count, colour)) => count == 0 || colour != 0 && colour == entry.colour,
        };
        if item == matrix.primary {
            let taken = || {
                trail.iter().filter_map(|&(item, place)| Some(users[item].get(place)?.0)).collect::<Vec<_>>()
            };
            if !meter.solution(|| visit(&taken())) {
                return;
            }
        } else if let Some(place) =
            (from..users[item].len()).find(|&place| matrix.option(users[item][place].0).iter().all(fits))
        {
            if !meter.node() {
                return;
            }
            for entry in matrix.option(users[item][place].0) {
                uses[entry.item.index()] = (uses[entry.item.index()].0 + 1, entry.colour);
            }
            trail.push((item, place));
            from = place + 1;
            continue;
        } else if from <= users[item].len() && uses[item].0 >= matrix.bounds(item).low {
            trail.push((item, users[item].len()));
            (item, from) = (item + 1, 0);
            continue;
        }
        let Some((earlier, place)) = trail.pop() else { return };
        users[earlier]
            .get(place)
            .iter()
            .flat_map(|user| matrix.option(user.0))
            .for_each(|entry| uses[entry.item.index()].0 -= 1);
        (item, from) = (earlier, place + 1);
    }
}
