//! Random exact-cover problems with many symmetries.

use std::ops::ControlFlow;

use super::Dice;
use crate::engine::dancing::DancingLinks;
use crate::matrix::{Bounds, Entry, Item, Matrix, Users, Walk};
use crate::meter::{Alarm, Goal, Meter, Watch};
use crate::oracle;

/// A problem whose plain search takes more nodes than this is passed over.
const MOST_NODES: u64 = 10_000;

/// One of either sort, with its count.
pub fn symmetric_matrix(dice: &mut Dice) -> (Matrix, u64) {
    loop {
        let has_multiplicities = dice.one_in(2);
        let matrix = [shifted, product, product][dice.roll(0..3)](dice, has_multiplicities);
        let (users, watch) = (Users::of(&matrix), &Watch::default());
        let root = Walk::root(&matrix, &users, 0, watch).unwrap();
        if let Some(count) = plain_count(&root).filter(|&count| count > 0 || dice.one_in(5)) {
            return (root.remainder(watch).unwrap().0, count);
        }
    }
}

/// The oracle's count of what is left after a walk. `None` if that takes long.
fn plain_count(walk: &Walk) -> Option<u64> {
    let (matrix, _) = walk.remainder(&Watch::default()).unwrap();
    let goal = Goal { budget: MOST_NODES, ..Goal::count(u64::MAX, Alarm::default()) };
    let account =
        Meter::run(goal, |meter| oracle::search_covers(&matrix, meter, &mut |_| ControlFlow::Continue(())));
    account.stop.is_none().then_some(account.count)
}

/// The count of what is left after a walk, by Dancing Links.
pub fn linked_count(walk: &Walk) -> u64 {
    let (matrix, _) = walk.remainder(&Watch::default()).unwrap();
    let search = |meter: &mut Meter| {
        DancingLinks::default().search(&matrix, meter, &mut |_| ControlFlow::Continue(()))
    };
    Meter::run(Goal::count(u64::MAX, Alarm::default()), search).count
}

fn entry(item: usize, colour: usize) -> Entry {
    Entry { item: Item(item as u32), colour: colour as u32 }
}

fn bounds(dice: &mut Dice, has_multiplicities: bool) -> Bounds {
    if !has_multiplicities || dice.one_in(3) {
        return Bounds { low: 1, high: 1 };
    }
    let low = dice.roll(0..4);
    Bounds { low: low as u32, high: (low + [0, 0, 1, 2, 99][dice.roll(0..5)]).max(1) as u32 }
}

/// Random options, each with its images under a shift of the items and colours; or many, with no images.
fn shifted(dice: &mut Dice, has_multiplicities: bool) -> Matrix {
    let (primary, secondary, step) = (2 * dice.roll(2..6), 2 * dice.roll(0..3), dice.roll(0..3));
    let mut matrix = Matrix::new(primary, secondary);
    let two_bounds = [(); 2].map(|()| bounds(dice, has_multiplicities));
    matrix.set_bounds((0..primary).map(|item| two_bounds[item % step.max(1)]).collect());
    for _ in 0..dice.roll(4..if step > 0 { 12 } else { 700 }) {
        let (size, extras) = (dice.roll(1..6), dice.roll(0..3));
        let items = dice.distinct(size, primary);
        let others: Vec<_> =
            dice.distinct(extras, secondary).into_iter().map(|item| (item, dice.roll(0..3))).collect();
        for turn in (0..primary).step_by(if step > 0 { step } else { primary }) {
            let colour = |colour: usize| if colour > 0 { 1 + (colour + turn) % 2 } else { 0 };
            let others =
                others.iter().map(|&(item, old)| entry(primary + (item + turn) % secondary, colour(old)));
            matrix.push(items.iter().map(|item| entry((item + turn) % primary, 0)).chain(others));
        }
    }
    matrix
}

/// An option for each point of a box, as in a Latin square, less a few. Each family of items stands for the lines or the
/// planes along some axes, and a colour for the place along another.
fn product(dice: &mut Dice, has_multiplicities: bool) -> Matrix {
    let side = dice.roll(2..6);
    let sides = [dice.roll(1..side + 1), side, if dice.one_in(4) { dice.roll(2..6) } else { side }];
    let index = |point: [usize; 3], axes: &[usize]| {
        axes.iter().fold(0, |index, &axis| index * sides[axis] + point[axis])
    };
    let size = |axes: &[usize]| axes.iter().map(|&axis| sides[axis]).product::<usize>();
    let mut families: Vec<(Vec<usize>, Option<Bounds>, Option<usize>)> = Vec::new();
    families.push((vec![0, 1], Some(bounds(dice, has_multiplicities)), None));
    for axes in [vec![0, 2], vec![1, 2], vec![dice.roll(0..3)], vec![0, 1]] {
        match dice.roll(0..if axes.len() == 2 && axes[1] == 2 { 4 } else { 12 }) {
            0 | 1 if axes.len() == 2 || has_multiplicities => {
                families.push((axes, Some(bounds(dice, has_multiplicities)), None))
            }
            2 if axes.len() == 2 => families.push((axes, None, None)),
            3 => families.push((axes, None, Some(dice.roll(0..3)))),
            _ => {}
        }
    }
    families.sort_by_key(|(_, bounds, _)| bounds.is_none());
    let all_bounds: Vec<Bounds> =
        families.iter().flat_map(|(axes, bounds, _)| vec![*bounds; size(axes)]).flatten().collect();
    let items: usize = families.iter().map(|(axes, ..)| size(axes)).sum();
    let mut matrix = Matrix::new(all_bounds.len(), items - all_bounds.len());
    matrix.set_bounds(all_bounds);
    let (points, missing, colours) = (size(&[0, 1, 2]), dice.roll(0..4), dice.roll(2..4));
    let missing = dice.distinct(missing, points);
    for number in dice.distinct(points, points).into_iter().filter(|number| !missing.contains(number)) {
        let point = [number / size(&[1, 2]), number / sides[2] % sides[1], number % sides[2]];
        let mut first = 0;
        matrix.push(families.iter().map(|(axes, _, colour_axis)| {
            first += size(axes);
            entry(
                first - size(axes) + index(point, axes),
                colour_axis.map_or(0, |axis| 1 + point[axis] % colours),
            )
        }));
    }
    matrix
}
