//! Holds the ways of searching and counting a matrix against the plain search. Most only come into play on long counts, so
//! they are called directly.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::covers::search_matrix;
use super::divide::{Divider, cover_leaf};
use super::outline::option_orbits;
use super::tree::fewest_orbits;
use crate::engine::cover::Memo;
use crate::matrix::{Entry, Item, Matrix, Users, Walk};
use crate::meter::{Alarm, Goal, Meter, Watch};
use crate::options::{Engine, Search};
use crate::platform::cpu::Cpu;
use crate::schedule::{Memory, Scheduler};
use crate::testing::{self, Dice, linked_count, symmetric_matrix};

fn endless() -> Goal {
    Goal::count(u64::MAX, Alarm::default())
}

fn covers(engine: Engine, cpu: Cpu, matrix: &Matrix) -> Vec<Vec<u32>> {
    let mut covers = Vec::new();
    Meter::run(Goal { shown: u64::MAX, ..endless() }, |meter| {
        search_matrix(engine, cpu, matrix, meter, &mut |cover| {
            covers.push(cover.to_vec());
            ControlFlow::Continue(())
        });
    });
    covers.iter_mut().for_each(|cover| cover.sort_unstable());
    covers.sort_unstable();
    covers
}

proptest! {
    #![proptest_config(testing::config(250))]

    #[test]
    fn bit_sets_list_the_plain_searchs_covers(seed: u64) {
        let (matrix, _) = symmetric_matrix(&mut Dice::new(seed));
        let expected = covers(Engine::Dfs, Cpu::detect(), &matrix);
        for cpu in [Cpu::detect(), Cpu::PORTABLE] {
            prop_assert!(covers(Engine::Auto, cpu, &matrix) == expected);
        }
    }

    #[test]
    fn memos_parts_and_orbits_agree_with_the_plain_search(seed: u64) {
        let (matrix, expected) = symmetric_matrix(&mut Dice::new(seed));
        let (users, watch) = (Users::of(&matrix), &Watch::default());
        let root = Walk::root(&matrix, &users, matrix.primary, watch).unwrap();
        for bytes in [0, 1 << 20] {
            let memory = Memory::new(bytes);
            let mut memo = Memo::within(&matrix, &memory, watch).unwrap().unwrap();
            prop_assert_eq!(memo.count(&mut Meter::new(endless())), expected.into());
        }
        let whole = |part: &Matrix| covers(Engine::Dlx, Cpu::detect(), part).len() as u64;
        if let Some(parts) = matrix.parts_within(watch).unwrap().filter(|_| expected > 0) {
            prop_assert_eq!(parts.iter().map(whole).product::<u64>(), expected);
        }
        let weighted = |(step, copies): (_, u32)| u64::from(copies) * linked_count(&root.after(&[step], watch).unwrap());
        if let Some(orbits) = fewest_orbits(&root, 0.0, watch).unwrap() {
            prop_assert_eq!(orbits.into_iter().map(weighted).sum::<u64>(), expected);
        }
    }

    #[test]
    fn a_count_by_all_methods_agrees_with_the_plain_search(seed: u64) {
        let dice = &mut Dice::new(seed);
        let (matrix, expected) = symmetric_matrix(dice);
        let search = &Search::new().count_only().threads(dice.roll(1..4)).memory([0, 3000, 1 << 24][dice.roll(0..3)]);
        let (cpu, leaf) = (Cpu::detect(), &cover_leaf(Engine::Auto, Cpu::detect()));
        let outcome = Scheduler::of(search).run(|scheduler| {
            Divider { search, scheduler, cpu, leaf, warms_up: false }.run(&matrix, matrix.primary, &search.goal())
        });
        prop_assert!(outcome.is_exact());
        prop_assert_eq!(outcome.count, expected);
    }
}

#[test]
fn symmetry_is_found_among_more_options_than_a_board_has_cells() {
    const SIDE: usize = 2000;
    let (mut dice, mut matrix) = (Dice::new(3), Matrix::new(1 + 2 * SIDE, 0));
    // Two copies of a random matrix, which share only item 0, in five options each.
    for option in 0..35_000 {
        let items = [0, 1, 2, 3].map(|quarter| quarter * SIDE / 4 + dice.roll(0..SIDE / 4));
        for first in [1, 1 + SIDE] {
            let items = (option < 5).then_some(0).into_iter().chain(items.map(|item| first + item));
            matrix.push(items.map(|item| Entry { item: Item(item as u32), colour: 0 }));
        }
    }
    let (users, watch) = (Users::of(&matrix), &Watch::default());
    let root = Walk::root(&matrix, &users, matrix.primary, watch).unwrap();
    let orbits = fewest_orbits(&root, f64::MAX, watch).unwrap().unwrap();
    assert_eq!(Vec::from_iter(orbits.iter().map(|&((item, _), copies)| (item, copies))), [(Item(0), 2); 5]);
}

#[test]
fn most_of_the_random_problems_have_symmetries() {
    let has_orbits = |seed: &u64| {
        let (matrix, _) = symmetric_matrix(&mut Dice::new(*seed));
        option_orbits(&matrix, u64::MAX, &Watch::default()).unwrap().is_some()
    };
    assert!((0..40).filter(has_orbits).count() > 20);
}

/// Each level holds all the rows, so one at every depth would take hundreds of megabytes.
#[test]
fn a_deep_search_of_a_wide_matrix_takes_little_memory() {
    const SIDE: u32 = 20;
    let mut matrix = Matrix::new(3 * (SIDE * SIDE) as usize, 0);
    for point in 0..SIDE.pow(3) {
        let (row, column, symbol) = (point / SIDE / SIDE, point / SIDE % SIDE, point % SIDE);
        let items = [row * SIDE + column, (SIDE + row) * SIDE + symbol, (2 * SIDE + column) * SIDE + symbol];
        matrix.push(items.map(|item| Entry { item: Item(item), colour: 0 }));
    }
    let mut meter = Meter::new(endless().with_limit(1));
    let used = allocation_counter::measure(|| {
        search_matrix(Engine::Auto, Cpu::detect(), &matrix, &mut meter, &mut |_| ControlFlow::Continue(()));
    });
    assert_eq!(meter.count(), 1);
    assert!(used.bytes_max < 10_000_000, "{}", used.bytes_max);
}
