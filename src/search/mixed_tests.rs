//! Problems whose variables have different domains, with any primitive on any of them: each kernel and matrix against a
//! list of all fillings.

use std::ops::ControlFlow;
use std::sync::Arc;

use proptest::prelude::*;

use super::covers::search_matrix;
use super::tests::learn;
use crate::board::{BLANK, set_of};
use crate::constraint::{Automaton, Domain, Form, Linear, Regular, Table, Unary, Variable};
use crate::encode::{RuleEncoding, check_size, encode, tight};
use crate::engine::dancing::steered;
use crate::engine::sharing::Sharing;
use crate::engine::{lanes, propagator};
use crate::meter::{Alarm, Goal, Meter, Visitor, Watch};
use crate::options::Engine;
use crate::platform::cpu::Cpu;
use crate::problem::{Constraint, Problem, Query, Source};
use crate::testing::{self, Dice};

type Holds = Box<dyn Fn(&[usize]) -> bool>;

/// A problem, and what its groups and constraints mean, said directly.
struct Case {
    problem: Problem,
    meanings: Vec<(Vec<usize>, Holds)>,
}

fn primitive(dice: &mut Dice, domains: Vec<Domain>) -> (Form, Holds) {
    let salt = dice.roll(0..100);
    let mix = |state: usize, symbol: usize| (state * 31 + symbol) % 11;
    let holds = move |word: &[usize]| word.iter().fold(salt, |state, &symbol| mix(state, symbol)) < 8;
    if dice.one_in(2) {
        let terms: Vec<(i64, Domain)> =
            domains.into_iter().map(|domain| ([1, 1, -1, 3][dice.roll(0..4)], domain)).collect();
        let low =
            terms.iter().map(|(weight, domain)| weight * domain.values()[dice.roll(0..domain.len())]).sum();
        let high = low + [0, 0, 3][dice.roll(0..3)];
        let form = Form::Linear(Linear::new(terms.clone(), low, high));
        let total = move |word: &[usize]| {
            terms.iter().zip(word).map(|((weight, domain), &symbol)| weight * domain.values()[symbol]).sum()
        };
        return (form, Box::new(move |word| (low..=high).contains(&total(word))));
    }
    let form = match &domains[..] {
        [only] => Form::Unary(Unary(set_of((0..only.len()).filter(|&symbol| holds(&[symbol]))))),
        [a, b] => Form::Table(Table::new([a.len(), b.len()], |first, second| holds(&[first, second]))),
        _ => {
            let symbols = domains.iter().map(Domain::len).max().unwrap();
            let all: Vec<_> = domains.iter().map(Domain::all).collect();
            let step = |place: usize, state, symbol| {
                let next = mix(state, symbol);
                (place + 1 < domains.len() || next < 8).then_some(next)
            };
            Form::Regular(Regular::new(
                Automaton::explore(symbols, &all, usize::MAX, salt, step).unwrap().minimised(),
            ))
        }
    };
    (form, Box::new(holds))
}

fn case(dice: &mut Dice) -> Case {
    let digits = Domain::new(&[1, 2, 3]);
    let total = Domain::new(&Vec::from_iter(0..[5, 12, 40][dice.roll(0..3)]));
    let shade = Domain::new(&[0, 1]);
    let domains = [vec![digits; 4], vec![shade; 2], vec![total]].concat();
    let mut case = Case { problem: Problem::new(domains.clone()), meanings: Vec::new() };
    let variables = |scope: &[usize]| scope.iter().copied().map(Variable::new).collect();
    for group in [vec![0, 1, 2], vec![2, 3], vec![4, 5]] {
        if dice.one_in(2) {
            case.problem.add_group(variables(&group), Source::Group(0));
            case.meanings.push((
                group,
                Box::new(|word| set_of(word.iter().copied()).count_ones() as usize == word.len()),
            ));
        }
    }
    let mut constraints = Vec::new();
    for rule in 0..dice.roll(1..5) {
        let size = dice.roll(1..5);
        let mut scope = dice.distinct(size, domains.len());
        scope.sort_unstable();
        let (form, holds) =
            primitive(dice, scope.iter().map(|&variable| domains[variable].clone()).collect());
        constraints.push(Constraint { scope: variables(&scope), form: Arc::new(form), rule });
        case.meanings.push((scope, holds));
    }
    case.problem.add_constraints(constraints);
    case
}

impl Case {
    fn solutions(&self) -> Vec<Vec<u8>> {
        let mut all = vec![Vec::new()];
        for domain in self.problem.domains() {
            all = all
                .iter()
                .flat_map(|word| (0..domain.len() as u8).map(move |symbol| [&word[..], &[symbol]].concat()))
                .collect();
        }
        for (scope, holds) in &self.meanings {
            all.retain(|word| holds(&Vec::from_iter(scope.iter().map(|&variable| word[variable].into()))));
        }
        all
    }
}

fn listed(search: impl FnOnce(&mut Meter, Visitor<u8>)) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    let mut meter = Meter::new(Goal { shown: u64::MAX, ..Goal::count(u64::MAX, Alarm::default()) });
    search(&mut meter, &mut |solution| {
        all.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    all.sort();
    all
}

proptest! {
    #![proptest_config(testing::config(300))]

    #[test]
    fn engines_agree_on_variables_with_their_own_domains(seed: u64) {
        let case = case(&mut Dice::new(seed));
        let expected = case.solutions();
        let problem = &Arc::new(case.problem);
        let blanks = vec![BLANK; problem.variables()];
        let plan = propagator::plan(problem);
        let propagated = listed(|meter, visit| plan.propagator().search(Query::new(&blanks), meter, &mut Sharing::alone(), visit));
        prop_assert_eq!(&propagated, &expected);
        let learnt = listed(|meter, visit| _ = learn(problem, Query::new(&blanks), meter.goal().clone(), visit));
        prop_assert_eq!(&learnt, &expected);
        for plan in [Cpu::detect(), Cpu::PORTABLE].into_iter().filter_map(|cpu| lanes::Plan::new(problem, cpu, true)) {
            let searcher = &mut lanes::Searcher::new(&plan);
            let quick = listed(|meter, visit| searcher.quickly(Query::new(&blanks), meter, &mut Sharing::alone(), visit));
            prop_assert_eq!(&quick, &expected);
            let thorough = listed(|meter, visit| searcher.thoroughly(problem, Query::new(&blanks), meter, &mut Sharing::alone(), visit));
            prop_assert_eq!(&thorough, &expected);
        }

        let tight = tight::encode(problem, problem.candidates(), &Watch::default()).unwrap().unwrap();
        let items = [tight.variables, tight.branching];
        let steered = listed(|meter, visit| steered::search(&tight.matrix, items, meter, &mut |cover| visit(&tight.decode(cover))));
        prop_assert_eq!(&steered, &expected);

        prop_assert!(check_size(problem).is_ok());
        for rules in [RuleEncoding::Fillings, RuleEncoding::Transitions] {
            let encoding = encode(problem, problem.candidates(), rules, &Watch::default()).unwrap();
            let covered = listed(|meter, visit| {
                search_matrix(Engine::Dlx, Cpu::detect(), &encoding.matrix, meter, &mut |cover| visit(&encoding.decode(cover)));
            });
            prop_assert_eq!(&covered, &expected);
        }
    }
}
