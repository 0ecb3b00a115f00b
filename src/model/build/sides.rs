//! The lines that are seen from outside a board.

use crate::board::{Cell, Lattice, Layout};
use crate::model::random::Place;
use crate::spec::Side;

/// Those of two cells or more, each from the cell nearest its clue as far as the edge or a gap.
pub fn lines(layout: &Layout, sides: &[Side]) -> Vec<Place> {
    let across = across(layout);
    let mut lines: Vec<Vec<Cell>> = Vec::new();
    for (_, side) in sides.iter().enumerate().filter(|&(place, side)| !sides[..place].contains(side)) {
        lines.extend(match side {
            Side::Left => stretches(layout, (0, across)),
            Side::Right => stretches(layout, (0, -across)),
            Side::Top => stretches(layout, (1, 0)),
            Side::Bottom => stretches(layout, (-1, 0)),
            Side::Slants => slants(layout),
        });
    }
    lines.into_iter().filter(|line| line.len() > 1).map(Place::from).collect()
}

/// The columns from a cell to the next in its row.
fn across(layout: &Layout) -> i32 {
    if layout.lattice == Lattice::Hex { 2 } else { 1 }
}

/// Each longest stretch across and down; on a hex board, in its three directions.
pub fn runs_of(layout: &Layout) -> Vec<Vec<Cell>> {
    let down: &[(i32, i32)] = if layout.lattice == Lattice::Hex { &[(1, 1), (1, -1)] } else { &[(1, 0)] };
    [(0, across(layout))].iter().chain(down).flat_map(|&way| stretches(layout, way)).collect()
}

/// Each longest stretch of cells in one direction.
fn stretches(layout: &Layout, (rows, columns): (i32, i32)) -> Vec<Vec<Cell>> {
    let starts = layout.cells().filter(|&cell| layout.step(cell, -rows, -columns).is_none());
    starts
        .map(|start| std::iter::successors(Some(start), |&cell| layout.step(cell, rows, columns)).collect())
        .collect()
}

/// They run round the board like a pinwheel, so that no two clues stand in one place.
fn slants(layout: &Layout) -> Vec<Vec<Cell>> {
    let top = layout.points()[0].row;
    let starts_at_top = |line: &[Cell]| layout.point(line[0]).row == top;
    let (mut falling, mut rising) = (stretches(layout, (1, 1)), stretches(layout, (1, -1)));
    falling.iter_mut().filter(|line| !starts_at_top(line)).for_each(|line| line.reverse());
    rising.iter_mut().filter(|line| starts_at_top(line)).for_each(|line| line.reverse());
    [falling, rising].concat()
}
