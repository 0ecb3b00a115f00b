//! Takes random models in the whole language through every job that starts from a solver.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::compile::compile;
use crate::constraint::Rank;
use crate::meter::Watch;
use crate::testing::{self, Dice};
use crate::{Engine, ExactCover, Generate, GenerateError, Model, Search, Shard, Solver};

fn solver(dice: &mut Dice) -> Solver {
    let yaml = testing::language_yaml(dice);
    println!("{yaml}");
    Solver::new(&Model::from_yaml("random.yaml", &yaml).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(testing::config(150))]

    #[test]
    fn exports_shards_and_whole_counts_agree_with_the_plain_search(seed: u64) {
        let solver = solver(&mut Dice::new(seed));
        let (blank, search) = (solver.model().givens(), Search::new().threads(1));
        let expected = solver.solve(blank, &search.clone().engine(Engine::Dfs)).count;
        prop_assert_eq!(&solver.solve(blank, &search.clone().count_only()).count, &expected);
        let mut text = Vec::new();
        solver.export_dlx(blank, &mut text).unwrap();
        let exported = ExactCover::from_dlx("random.dlx", std::str::from_utf8(&text).unwrap()).unwrap();
        prop_assert_eq!(&exported.solve(&search).count, &expected);
        let shard = |name: &str| solver.solve(blank, &search.clone().shard(name.parse::<Shard>().unwrap())).count;
        prop_assert_eq!(shard("1/2") + shard("2/2"), expected);
    }

    #[test]
    fn a_new_puzzle_is_unique_and_reads_back_from_its_text(seed: u64) {
        let solver = solver(&mut Dice::new(seed));
        let (model, plain) = (solver.model(), Search::new().engine(Engine::Dfs).limit(2));
        let made = match solver.generate(&Generate::new(seed)) {
            Err(GenerateError::NoSolution) => {
                prop_assert_eq!(solver.solve(model.givens(), &plain).count, 0);
                return Ok(());
            }
            made => made.unwrap().remove(0),
        };
        let outcome = solver.solve(&made.puzzle, &plain);
        prop_assert!(outcome.is_unique() && outcome.solution.as_ref() == Some(&made.solution));
        for board in [made.puzzle, made.solution] {
            prop_assert_eq!(&model.parse_board(&model.line(&board)).unwrap(), &board);
            prop_assert_eq!(&model.parse_board(&model.picture(&board)).unwrap(), &board);
        }
    }
}

#[test]
fn the_random_models_reach_every_primitive() {
    let dice = &mut Dice::new(1);
    let mut ranks = BTreeSet::new();
    for _ in 0..400 {
        let model = Model::from_yaml("random.yaml", &testing::language_yaml(dice)).unwrap();
        let problem = Watch::unlimited(|watch| compile(&model, watch)).unwrap();
        ranks.extend(problem.constraints().iter().map(|constraint| constraint.form.rank()));
    }
    // Only a search derives `Combinations`.
    let wanted = [Rank::Unary, Rank::Table, Rank::Linear, Rank::Regular, Rank::Apart, Rank::Connected];
    let fallbacks = [Rank::Nondeterministic, Rank::Choice, Rank::Formula];
    assert!(ranks.into_iter().eq(wanted.into_iter().chain(fallbacks)));
}
