//! Canonical labellings, held against a trial of every permutation.

use proptest::prelude::*;

use super::{Labeller, Labelling, Structure};
use crate::meter::Watch;
use crate::testing::{self, Dice};

/// Each vertex's kind, and each relation's kind and members, all in order.
type Plain = (Vec<u64>, Vec<(u64, Vec<(u32, u32)>)>);

fn renamed((kinds, relations): &Plain, names: &[u32]) -> Plain {
    let mut plain = (kinds.clone(), relations.clone());
    names.iter().zip(kinds).for_each(|(&name, &kind)| plain.0[name as usize] = kind);
    for (_, members) in &mut plain.1 {
        members.iter_mut().for_each(|member| member.0 = names[member.0 as usize]);
        members.sort_unstable();
    }
    plain.1.sort_unstable();
    plain
}

fn label((kinds, relations): &Plain) -> Labelling {
    let mut structure = Structure::default();
    kinds.iter().for_each(|&kind| _ = structure.add_vertex(kind));
    relations.iter().for_each(|(kind, members)| structure.relate(*kind, members.iter().copied()));
    Watch::unlimited(|watch| Labeller::new(&structure, watch)?.finish())
}

fn permutation(dice: &mut Dice, vertices: usize) -> Vec<u32> {
    dice.distinct(vertices, vertices).into_iter().map(|vertex| vertex as u32).collect()
}

fn permutations(vertices: u32) -> Vec<Vec<u32>> {
    let insert = |all: Vec<Vec<u32>>, last: u32| {
        let places = all.iter().flat_map(|names| (0..=names.len()).map(|place| names.split_at(place)));
        places.map(|(before, after)| [before, &[last], after].concat()).collect()
    };
    (0..vertices).fold(vec![Vec::new()], insert)
}

/// The arcs or edges of random permutations, among which every vertex looks like every other.
fn regular(dice: &mut Dice, vertices: usize) -> Plain {
    let mut relations = Vec::new();
    for _ in 0..dice.roll(0..4) {
        let (kind, role) = (dice.roll(0..2) as u64, dice.roll(0..2) as u32);
        let arcs = (0..).zip(permutation(dice, vertices));
        relations.extend(arcs.map(|(from, to)| (kind, vec![(from, 0), (to, role)])));
    }
    let marked = dice.roll(0..3);
    let kinds = (0..vertices).map(|vertex| u64::from(vertex < marked)).collect();
    renamed(&(kinds, relations), &permutation(dice, vertices))
}

proptest! {
    #![proptest_config(testing::config(200))]

    #[test]
    fn certificates_and_symmetries_agree_with_a_trial_of_all_names(seed: u64) {
        let dice = &mut Dice::new(seed);
        let vertices = dice.roll(0..7);
        let (one, other) = (regular(dice, vertices), regular(dice, vertices));
        let images: Vec<Plain> = permutations(vertices as u32).iter().map(|names| renamed(&one, names)).collect();
        prop_assert_eq!(label(&one).certificate == label(&other).certificate, images.contains(&other));
        prop_assert_eq!(label(&one).symmetries, images.iter().filter(|&image| *image == one).count() as f64);
    }

    #[test]
    fn a_labelling_does_not_depend_on_the_names(seed: u64) {
        let dice = &mut Dice::new(seed);
        let vertices = dice.roll(1..40);
        let one = regular(dice, vertices);
        let other = renamed(&one, &permutation(dice, vertices));
        let (first, second) = (label(&one), label(&other));
        prop_assert_eq!(renamed(&one, &first.labels), renamed(&other, &second.labels));
        prop_assert_eq!(&first.certificate, &second.certificate);
        prop_assert!((first.symmetries / second.symmetries - 1.0).abs() < 1e-9);
        prop_assert!(first.generators.iter().all(|generator| renamed(&one, generator) == one));
    }
}
