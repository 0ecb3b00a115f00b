//! Holds each primitive against the list of its fillings.

use proptest::prelude::*;

use super::{
    Allowance, Apart, Automaton, Combinations, Domain, Form, Grouped, Linear, Primitive, Regular, Scratch,
    Supports, Table, Unary,
};
use crate::board::{SymbolSet, members, set_of};
use crate::testing::{self, Dice};

type Holds = Box<dyn Fn(&[usize]) -> bool>;

/// A primitive, and what it means said directly.
struct Case {
    form: Form,
    sizes: Vec<usize>,
    holds: Holds,
    /// Whether it removes every candidate that no filling uses.
    is_exact: bool,
}

/// A sum with weights of either sign, whose first places are peers.
fn grouped(dice: &mut Dice, symbols: usize, places: usize) -> (Form, Holds) {
    let step = dice.roll(1..4) as i64;
    let domain =
        Domain::new(&Vec::from_iter((0..symbols as i64).map(|symbol| step * symbol + symbol / 2 - 2)));
    let mut weights: Vec<i64> = (0..places).map(|_| [1, 1, 2, 10, -1, -3][dice.roll(0..6)]).collect();
    weights[1] = weights[1].abs() * weights[0].signum();
    let terms: Vec<(i64, Domain)> = weights.iter().map(|&weight| (weight, domain.clone())).collect();
    let total = move |word: &[usize]| -> i64 {
        weights.iter().zip(word).map(|(weight, &symbol)| weight * domain.values()[symbol]).sum()
    };
    let low = total(&Vec::from_iter((0..places).map(|_| dice.roll(0..symbols))));
    let high = low + dice.roll(0..3) as i64;
    let peers = dice.roll(2..places + 1);
    let form = Grouped::new(&Linear::new(terms, low, high), &[Vec::from_iter(0..peers)]).unwrap();
    let differ = move |word: &[usize]| set_of(word[..peers].iter().copied()).count_ones() as usize == peers;
    (Form::Grouped(form), Box::new(move |word| differ(word) && (low..=high).contains(&total(word))))
}

fn case(dice: &mut Dice) -> Case {
    let symbols = [2, 3, 5, 9, 17, 40][dice.roll(0..6)];
    let places = dice.roll(1..if symbols > 9 { 3 } else { 5 });
    let salt = dice.roll(1..1000);
    let hash = move |word: &[usize]| word.iter().fold(salt, |hash, symbol| (hash * 31 + symbol) % 11);
    let mut sizes: Vec<usize> = (0..places).map(|_| dice.roll(1..symbols + 1)).collect();
    let (form, holds, is_exact): (_, Holds, _) = match dice.roll(0..7) {
        0 => {
            sizes.truncate(1);
            let allowed = set_of((0..symbols).filter(|&symbol| hash(&[symbol]) < 5));
            (Form::Unary(Unary(allowed)), Box::new(move |word| hash(word) < 5), true)
        }
        1 => {
            sizes.resize(2, symbols);
            let table = Table::new([sizes[0], sizes[1]], |first, second| hash(&[first, second]) < 3);
            (Form::Table(table), Box::new(move |word| hash(word) < 3), true)
        }
        2 => {
            let last = places - 1;
            let step = |place, state: usize, symbol| {
                Some((state * 31 + symbol) % 11).filter(|&next| place < last || next < 2)
            };
            let automaton =
                Automaton::explore(symbols, &vec![set_of(0..symbols); places], usize::MAX, salt, step)
                    .unwrap();
            (Form::Regular(Regular::new(automaton)), Box::new(move |word| hash(word) < 2), true)
        }
        3 => {
            let mut number = |spread: usize| dice.roll(0..2 * spread + 1) as i64 - spread as i64;
            let terms: Vec<(i64, Domain)> = sizes
                .iter()
                .map(|&size| (number(3), Domain::new(&Vec::from_iter((0..size).map(|_| number(6))))))
                .collect();
            let low = number(10);
            let high = low + number(3).abs();
            let form = Form::Linear(Linear::new(terms.clone(), low, high));
            let total = move |word: &[usize]| {
                terms
                    .iter()
                    .zip(word)
                    .map(|((weight, domain), &symbol)| weight * domain.values()[symbol])
                    .sum()
            };
            (form, Box::new(move |word| (low..=high).contains(&total(word))), false)
        }
        4 => {
            sizes = vec![symbols; places.max(2)];
            let (form, holds) = grouped(dice, symbols, sizes.len());
            (form, holds, false)
        }
        5 => {
            let (apart, cells) =
                (Apart { symbols: dice.roll(1..4), regions: dice.roll(1..3) }, dice.roll(1..5));
            sizes = [vec![apart.symbols; cells], vec![apart.regions; cells]].concat();
            let holds = move |word: &[usize]| {
                set_of((0..cells).map(|cell| 2 * word[cell] + word[cells + cell])).count_ones() as usize
                    == cells
            };
            (Form::Apart(apart), Box::new(holds), false)
        }
        _ => {
            sizes = vec![symbols; places.min(symbols)];
            let total = dice.roll(0..symbols * places) as i64;
            let domain = Domain::new(&Vec::from_iter(0..symbols as i64));
            let sum = Linear::new(vec![(1, domain); sizes.len()], total, total);
            let differ = |word: &[usize]| set_of(word.iter().copied()).count_ones() as usize == word.len();
            let holds = move |word: &[usize]| differ(word) && word.iter().sum::<usize>() as i64 == total;
            (Form::Combinations(Combinations::of_sum(&sum).unwrap()), Box::new(holds), false)
        }
    };
    Case { form, sizes, holds, is_exact }
}

impl Case {
    fn fillings(&self, candidates: &[SymbolSet]) -> Vec<Vec<usize>> {
        let mut words = vec![Vec::new()];
        for &set in candidates {
            words = words
                .iter()
                .flat_map(|word| members(set).map(move |symbol| [&word[..], &[symbol]].concat()))
                .collect();
        }
        words.retain(|word| (self.holds)(word));
        words
    }

    fn narrowed(&self, candidates: &[SymbolSet]) -> Option<Supports> {
        let mut supports = Supports { sets: candidates.to_vec(), required: Some(0) };
        self.form.narrow(&mut supports, &mut Scratch::default()).ok().map(|()| supports)
    }

    /// Checks that the reason for a failure is enough by itself and, if the primitive is exact, that all of it is needed.
    fn check_reason(&self, candidates: &[SymbolSet], ceiling: &[SymbolSet]) {
        let mut relaxed = candidates.to_vec();
        self.form.relax(&mut relaxed, ceiling, &mut Scratch::default());
        assert_eq!(self.fillings(&relaxed), Vec::<Vec<usize>>::new());
        for place in 0..relaxed.len() {
            assert_eq!([candidates[place] & !relaxed[place], relaxed[place] & !ceiling[place]], [0, 0]);
            for symbol in members(ceiling[place] & !relaxed[place]).filter(|_| self.is_exact) {
                let mut wider = relaxed.clone();
                wider[place] |= 1 << symbol;
                assert!(!self.fillings(&wider).is_empty());
            }
        }
    }
}

proptest! {
    #![proptest_config(testing::config(3000))]

    #[test]
    fn narrowing_keeps_every_filling_and_each_reason_is_enough(seed: u64) {
        let dice = &mut Dice::new(seed);
        let case = case(dice);
        let ceiling: Vec<SymbolSet> = case.sizes.iter().map(|&size| set_of(0..size)).collect();
        let mut some_of = |size: usize| {
            let count = dice.roll(1..5);
            set_of(dice.distinct(count, size))
        };
        let candidates: Vec<SymbolSet> = case.sizes.iter().map(|&size| some_of(size)).collect();
        let fillings = case.fillings(&candidates);
        // Groups keep the peers of a grouped sum apart, so it need not see that they clash.
        let is_full = candidates.iter().all(|set| set.is_power_of_two()) && !matches!(case.form, Form::Grouped(_));
        let Some(supports) = case.narrowed(&candidates) else {
            case.check_reason(&candidates, &ceiling);
            return Ok(());
        };
        prop_assert!(!fillings.is_empty() || !case.is_exact && !is_full);
        let everywhere = fillings.iter().fold(SymbolSet::MAX, |set, word| set & set_of(word.iter().copied()));
        prop_assert_eq!(supports.required.unwrap() & !everywhere, 0);
        if matches!(case.form, Form::Table(_) | Form::Regular(_)) {
            prop_assert_eq!(supports.required, Some(everywhere));
        }
        for (place, &left) in supports.sets.iter().enumerate() {
            let used = set_of(fillings.iter().map(|word| word[place]));
            prop_assert_eq!(if case.is_exact { left } else { left & used }, used);
            for symbol in members(candidates[place] & !left) {
                let (mut assumed, mut ceiling) = (candidates.clone(), ceiling.clone());
                (assumed[place], ceiling[place]) = (1 << symbol, 1 << symbol);
                case.check_reason(&assumed, &ceiling);
            }
        }
    }
}

#[test]
fn a_sum_that_is_too_high_blames_only_the_low_symbols_that_matter() {
    let domain = Domain::new(&Vec::from_iter(1..=9));
    let sum = Linear::new(vec![(1, domain); 3], 10, 10);
    // 7, 5 and 1 add up to 13. Anything from 5 up would be too much in the first place.
    let mut candidates = [1 << 6, 1 << 4, 1 << 0];
    sum.relax(&mut candidates, &[set_of(0..9); 3], &mut Scratch::default());
    assert_eq!(candidates, [set_of(4..9), set_of(4..9), set_of(0..9)]);
}

#[test]
fn sums_get_automata_only_while_the_allowance_lasts() {
    let domain = Domain::new(&Vec::from_iter(1..=9));
    let sum = Linear::new(vec![(1, domain); 9], 45, 45);
    let mut allowance = Allowance::WHOLE;
    let granted = std::iter::from_fn(|| allowance.automaton(&sum)).count();
    let transitions = sum.automaton().unwrap().transitions();
    assert_eq!(granted, (crate::limits::MATRIX_ENTRIES / 4).div_ceil(transitions));
}
