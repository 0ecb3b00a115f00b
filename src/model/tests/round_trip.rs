//! Any model comes back the same from its spec, and from its YAML.

use std::path::Path;

use proptest::prelude::*;

use super::random::Maker;
use crate::generate::Generate;
use crate::model::Model;
use crate::solver::Solver;
use crate::spec::{ClueSpec, ConditionSpec, GroupSpec, LayoutSpec, Shape, Spec, SymbolsSpec};
use crate::testing::{self, Dice};

/// All that a model holds, but for its spec and its origins.
fn contents(model: &Model) -> String {
    let rules: Vec<_> = model.rules.iter().map(|rule| (&rule.cells, &rule.condition, rule.entry)).collect();
    let board = (model.symbols(), &model.values, &model.layout, model.givens());
    format!("{:?}", (model.name(), model.description(), board, &model.groups, rules))
}

fn read_back(model: &Model) -> Model {
    let yaml = model.to_yaml(model.givens());
    let copy = Model::from_yaml("copy.yaml", &yaml).unwrap_or_else(|error| panic!("{yaml}\n{error}"));
    assert_eq!(copy.to_yaml(copy.givens()), yaml);
    copy
}

fn assert_round_trips(model: &Model) {
    let rebuilt = Model::from_spec(model.spec()).unwrap();
    assert_eq!(rebuilt.spec(), model.spec());
    for copy in [rebuilt, read_back(model)] {
        assert!(contents(&copy) == contents(model), "{}", model.to_yaml(model.givens()));
    }
}

proptest! {
    #![proptest_config(testing::config(400))]

    #[test]
    fn a_spec_from_code_round_trips(seed: u64) {
        // Most careful specs are valid, so this many are never all refused.
        const TRIES: u64 = 30;
        let mut specs = (0..TRIES).map(|attempt| Maker::careful(seed ^ attempt).spec());
        assert_round_trips(&specs.find_map(|spec| Model::from_spec(spec).ok()).unwrap());
    }

    #[test]
    fn nonsense_from_code_is_refused_by_the_name_of_its_part(seed: u64) {
        const PARTS: [&str; 7] = ["symbols: ", "values: ", "layout: ", "groups[", "definitions[", "rules[", "givens["];
        match Model::from_spec(Maker::careless(seed).spec()) {
            Ok(model) => assert_round_trips(&model),
            Err(error) => assert!(PARTS.iter().any(|part| error.cause().starts_with(part)), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(testing::config(100))]

    #[test]
    fn a_model_from_yaml_round_trips(seed: u64) {
        let yaml = testing::rules_yaml(&mut Dice::new(seed));
        assert_round_trips(&Model::from_yaml("random.yaml", &yaml).unwrap());
    }
}

#[test]
fn the_bundled_models_round_trip_in_any_spelling() {
    for name in Model::bundled_names() {
        let model = Model::bundled(name).unwrap();
        assert_round_trips(&model);
        assert_round_trips(&model.with_symbols("elements").unwrap());
    }
}

#[test]
fn the_test_models_round_trip() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
    let small = data.join("small").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = small.filter(|path| path.extension().is_some_and(|end| end == "yaml")).collect();
    paths.push(data.join("styles.yaml"));
    assert!(paths.len() >= 10);
    for path in paths {
        assert_round_trips(&Model::from_path(path).unwrap());
    }
}

#[test]
fn cells_that_are_named_like_keywords_stay_cells() {
    let odd = || ConditionSpec::of_kind("odd");
    let spec =
        Spec::new("Keywords", SymbolsSpec::Numbers(1..=3), LayoutSpec::Picture("rows groups king".into()))
            .rule(odd().on_each(GroupSpec::cells("rows")))
            .rule(odd().on_each(GroupSpec::cells("groups")))
            .rule(odd().on_every(Shape::Like("king".into())));
    assert_round_trips(&Model::from_spec(spec).unwrap());
}

#[test]
fn a_filled_template_keeps_its_clues() {
    let template = Model::bundled("sudoku4")
        .unwrap()
        .spec()
        .rule(
            ConditionSpec::of_kind("sum")
                .clue(ClueSpec::Open)
                .text("{clue}+")
                .on_each(GroupSpec::boxes(1, 2)),
        )
        .rule(ConditionSpec::of_kind("thermo").on("r1c1 r2c1"))
        .rule(ConditionSpec::new().holds("a * b == clue").clue(ClueSpec::Open).on("r4c1 r1c4"));
    let solver = Solver::new(&Model::from_spec(template).unwrap()).unwrap();
    let filled = solver.generate(&Generate::new(1)).unwrap().remove(0).model.unwrap();
    assert_eq!(filled.spec().rules.len(), 8 + 1 + 1);
    for copy in [Model::from_spec(filled.spec()).unwrap(), read_back(&filled)] {
        assert!(copy.placed_rules().eq(filled.placed_rules()) && !copy.is_template());
        assert_eq!(copy.rules[0].condition.look.text.as_deref(), Some("{clue}+"));
    }
}
