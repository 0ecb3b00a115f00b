//! Orders the primary items so that few are half-decided at any time, which keeps memo keys few.

use std::cmp::Reverse;

use crate::matrix::{Matrix, Users};
use crate::meter::{Stop, Watch};

/// For each item, the others that share an option with it.
fn neighbours(matrix: &Matrix, users: &Users, watch: &Watch) -> Result<Vec<Vec<usize>>, Stop> {
    // For each item, the latest one that it was found to be a neighbour of.
    let mut met_by = vec![usize::MAX; matrix.items()];
    let of = |(item, users): (usize, &[(u32, u32)])| {
        let mut others = Vec::new();
        for option in users.iter().map(|user| matrix.option(user.0)) {
            watch.spend(option.len())?;
            let items = option.iter().map(|entry| entry.item.index());
            others.extend(items.filter(|&other| std::mem::replace(&mut met_by[other], item) != item));
        }
        others.sort_unstable();
        Ok(others)
    };
    users.iter().enumerate().map(of).collect()
}

/// A guess at the number of states: two to the power of the frontier's size, summed over the steps.
fn states(order: &[usize], neighbours: &[Vec<usize>], watch: &Watch) -> Result<f64, Stop> {
    let mut spans = vec![None; neighbours.len()];
    for (step, &item) in order.iter().enumerate() {
        watch.spend(neighbours[item].len())?;
        neighbours[item].iter().for_each(|&other| spans[other].get_or_insert((step, step)).1 = step);
    }
    order.iter().enumerate().for_each(|(step, &item)| spans[item].get_or_insert((step, step)).1 = step);
    let mut changes = vec![0; order.len()];
    for (first, last) in spans.into_iter().flatten() {
        changes[first] += 1;
        changes[last] -= 1;
    }
    let states = changes
        .into_iter()
        .scan(0, |frontier: &mut i32, change| {
            Some(2f64.powi(std::mem::replace(frontier, *frontier + change).min(1000)))
        })
        .sum();
    Ok(states)
}

/// Takes next the item that brings the fewest new ones into play; of those, the one in play longest.
fn greedy(primary: usize, neighbours: &[Vec<usize>], watch: &Watch) -> Result<Vec<usize>, Stop> {
    let mut untouched: Vec<usize> = neighbours.iter().map(Vec::len).collect();
    let mut touched_at = vec![usize::MAX; neighbours.len()];
    let (mut left, mut order): (Vec<usize>, _) = ((0..primary).collect(), Vec::new());
    let rank = |item: usize, touched_at: &[usize], untouched: &[usize]| {
        (touched_at[item] == usize::MAX, untouched[item], touched_at[item], Reverse(item))
    };
    while let Some(place) = (0..left.len()).min_by_key(|&place| rank(left[place], &touched_at, &untouched)) {
        watch.spend(left.len())?;
        order.push(left.swap_remove(place));
        for &other in &neighbours[order[order.len() - 1]] {
            if touched_at[other] == usize::MAX {
                watch.spend(neighbours[other].len())?;
                touched_at[other] = order.len();
                neighbours[other].iter().for_each(|&next| untouched[next] -= 1);
            }
        }
    }
    Ok(order)
}

/// The best of the matrix's own order, that of its options, and a greedy one.
pub fn narrow_order(matrix: &Matrix, watch: &Watch) -> Result<Vec<usize>, Stop> {
    let users = Users::new(matrix, watch)?;
    let neighbours = neighbours(matrix, &users, watch)?;
    let given: Vec<usize> = (0..matrix.primary).collect();
    let mut by_options = given.clone();
    by_options.sort_by_key(|&item| users[item].last().map(|user| user.0));
    let mut orders = Vec::new();
    for order in [given, by_options, greedy(matrix.primary, &neighbours, watch)?] {
        orders.push((states(&order, &neighbours, watch)?, order));
    }
    Ok(orders.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order).unwrap_or_default())
}
