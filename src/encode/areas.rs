//! The circuits of connected areas, and of the groups that regions make.
//!
//! Each place of an area has a wire with its exact distance from the area's first place. Neighbours differ by at most
//! one, and each place but the first has a neighbour that is nearer, so there is just one way to give the distances.

use super::circuit::{Circuit, Signal, TooLarge, Wire};
use crate::constraint::{Apart, Connected};

/// The values of a distance's wire. From [`FIRST`] on, they count the steps from the first place.
const OUTSIDE: u32 = 0;
const CUT_OFF: u32 = 1;
const FIRST: u32 = 2;

pub fn require_connected(
    circuit: &mut Circuit,
    area: &Connected,
    inputs: &[(Wire, usize)],
) -> Result<(), TooLarge> {
    add_distances(circuit, area, inputs, *area.ground.sizes.end(), false).map(drop)
}

/// 1 if the area is connected, and else 0.
pub fn is_connected(
    circuit: &mut Circuit,
    area: &Connected,
    inputs: &[(Wire, usize)],
) -> Result<Signal, TooLarge> {
    let mut is_whole = circuit.constant(1)?;
    for wire in add_distances(circuit, area, inputs, inputs.len(), true)? {
        let numbers = (0..FIRST + inputs.len() as u32).map(|value| (value != CUT_OFF).into()).collect();
        is_whole = circuit.combine(&is_whole, &Signal { wire, numbers }, |a, b| Some(a.min(b)))?;
    }
    Ok(is_whole)
}

/// Gives each place's wire. The area has up to `largest` places.
fn add_distances(
    circuit: &mut Circuit,
    area: &Connected,
    inputs: &[(Wire, usize)],
    largest: usize,
    may_be_cut_off: bool,
) -> Result<Vec<Wire>, TooLarge> {
    let distances: Vec<Wire> = inputs.iter().map(|_| circuit.add_wire()).collect();
    let end = FIRST + largest.max(1) as u32;
    let later = || (FIRST + 1..end).chain(may_be_cut_off.then_some(CUT_OFF));
    // Whether the area has begun before this place. Before the first it has not, and needs no wire.
    let mut before: Option<Wire> = None;
    for (place, &(wire, symbols)) in inputs.iter().enumerate() {
        let after = circuit.add_wire();
        circuit.add_step();
        for has_begun in [false].into_iter().chain(before.map(|_| true)) {
            for symbol in 0..symbols as u32 {
                let is_inside = area.inside[place] >> symbol & 1 == 1;
                let values: Vec<u32> = match (is_inside, has_begun) {
                    (false, _) => vec![OUTSIDE],
                    (true, false) => vec![FIRST],
                    (true, true) => later().collect(),
                };
                for value in values {
                    let own =
                        [(wire, symbol), (distances[place], value), (after, (has_begun || is_inside).into())];
                    circuit.add_row(own.into_iter().chain(before.map(|wire| (wire, has_begun.into()))))?;
                }
            }
        }
        before = Some(after);
    }
    for (place, neighbours) in area.ground.neighbours.iter().enumerate() {
        let others: Vec<Wire> = neighbours.iter().map(|&neighbour| distances[neighbour]).collect();
        add_neighbours(circuit, distances[place], &others, end, may_be_cut_off)?;
    }
    Ok(distances)
}

/// A step for each neighbour, joined by wires that say whether a nearer one has been found, or none is needed.
fn add_neighbours(
    circuit: &mut Circuit,
    own: Wire,
    others: &[Wire],
    end: u32,
    may_be_cut_off: bool,
) -> Result<(), TooLarge> {
    let values = || (OUTSIDE..end).filter(|&value| may_be_cut_off || value != CUT_OFF);
    if others.is_empty() {
        circuit.add_step();
        return values()
            .filter(|&value| value <= FIRST)
            .try_for_each(|value| circuit.add_row([(own, value)]));
    }
    let mut before = None;
    for (number, &other) in others.iter().enumerate() {
        let after = (number + 1 < others.len()).then(|| circuit.add_wire());
        circuit.add_step();
        for value in values() {
            let theirs: Vec<Option<u32>> = match value {
                OUTSIDE => vec![None],
                CUT_OFF => vec![Some(OUTSIDE), Some(CUT_OFF)],
                _ => [OUTSIDE]
                    .into_iter()
                    .chain((value - 1).max(FIRST)..end.min(value + 2))
                    .map(Some)
                    .collect(),
            };
            let is_needless = value <= FIRST;
            let founds =
                [false, true].into_iter().filter(|&found| found == is_needless || before.is_some() && found);
            for (was_found, theirs) in
                founds.flat_map(|found| theirs.iter().map(move |&theirs| (found, theirs)))
            {
                let is_found = was_found || theirs == Some(value - 1);
                if is_found || after.is_some() {
                    let links = [
                        before.map(|wire| (wire, was_found.into())),
                        after.map(|wire| (wire, is_found.into())),
                    ];
                    let cells = [Some((own, value)), theirs.map(|theirs| (other, theirs))];
                    circuit.add_row(cells.into_iter().chain(links).flatten())?;
                }
            }
        }
        before = after;
    }
    Ok(())
}

/// Each symbol of each region has a wire, whose value is the cell that holds it.
pub fn require_apart(circuit: &mut Circuit, apart: &Apart) -> Result<(), TooLarge> {
    let cells = circuit.places as u32 / 2;
    let pairs = (0..apart.regions as u32)
        .flat_map(|region| (0..apart.symbols as u32).map(move |symbol| (region, symbol)));
    let holders: Vec<((u32, u32), Wire)> = pairs.map(|pair| (pair, circuit.add_wire())).collect();
    let row = |cell: u32, &((region, symbol), holder): &((u32, u32), Wire)| {
        [(cell, symbol), (cells + cell, region), (holder, cell)]
    };
    for cell in 0..cells {
        circuit.add_step();
        holders.iter().try_for_each(|holder| circuit.add_row(row(cell, holder)))?;
    }
    // These follow, but they let a search see a symbol that has few places left in its region.
    for holder in holders.iter().filter(|_| apart.is_complete(cells as usize)) {
        circuit.add_step();
        (0..cells).try_for_each(|cell| circuit.add_row(row(cell, holder)))?;
    }
    Ok(())
}
