//! Templates that invent: each puzzle is read back from its YAML, and checked as any other model.

use std::collections::{BTreeSet, HashSet};

use xsolve::{Engine, Generate, GenerateError, Generated, Level, Masking, Model, Pattern, Search, Solver};

use crate::support::{EASY_SOLVED, model, run};

const TEMPLATES: [&str; 11] = [
    "killer",
    "kenken",
    "kakuro",
    "futoshiki",
    "skyscrapers",
    "jigsaw",
    "thermo",
    "arrow",
    "kropki",
    "whisper",
    "sandwich",
];

type Spot = (usize, usize);
type Image = fn(Spot) -> Spot;

fn generate(yaml: &str, settings: &Generate) -> Result<Vec<Generated>, GenerateError> {
    Solver::new(&model(yaml)).unwrap().generate(settings)
}

/// The puzzles as a reader of their files gets them, once each is found to be unique and of its level.
fn puzzles(yaml: &str, settings: &Generate) -> Vec<Model> {
    let read_back = |made: Generated| {
        let text = made.model.unwrap().to_yaml(&made.puzzle);
        let copy = model(&text);
        let solver = Solver::new(&copy).unwrap();
        let outcome = solver.solve(copy.givens(), &Search::new().limit(2));
        assert!(
            !copy.is_template() && outcome.is_unique() && outcome.solution == Some(made.solution),
            "{text}"
        );
        assert_eq!(made.verified_by, Some(Engine::Dlx), "{text}");
        if let Some(level) = made.level {
            assert_eq!(solver.grade(copy.givens(), &Search::new()).unwrap().level, level, "{text}");
        }
        copy
    };
    generate(yaml, settings)
        .unwrap_or_else(|error| panic!("{yaml}: {error}"))
        .into_iter()
        .map(read_back)
        .collect()
}

fn places(model: &Model) -> Vec<Vec<Spot>> {
    let spots: Vec<Spot> = model.cells().map(|cell| cell.position).collect();
    let sets = model.placed_rules().map(|rule| rule.cells).chain(model.groups().map(|group| group.cells));
    sets.map(|cells| cells.iter().map(|&cell| spots[cell]).collect()).collect()
}

/// The sets of cells of its rules and groups, once each cell is moved.
fn layout(model: &Model, image: impl Fn(Spot) -> Spot) -> BTreeSet<BTreeSet<Spot>> {
    places(model).into_iter().map(|place| place.into_iter().map(&image).collect()).collect()
}

#[test]
fn each_template_reaches_each_level_with_a_layout_of_its_own() {
    let levels = [Level::Beginner, Level::Easy, Level::Medium, Level::Hard, Level::Expert];
    for name in TEMPLATES {
        let made =
            puzzles(&format!("extends: {name}-template"), &Generate::new(1).count(5).difficulties(levels));
        let layouts: HashSet<_> = made.iter().map(places).collect();
        assert_eq!(layouts.len(), levels.len(), "{name}");
        if ["killer", "kenken", "kakuro"].contains(&name) {
            assert!(made[1..].iter().all(|puzzle| puzzle.givens().clues() == 0), "{name}");
            assert!(made.iter().flat_map(Model::placed_rules).all(|rule| rule.cells.len() > 1), "{name}");
        }
    }
}

#[test]
fn each_template_takes_another_size() {
    for name in TEMPLATES {
        let size = if name == "kakuro" { "grid: 7x12" } else { "symbols: 6, grid: 6x6" };
        let made = puzzles(&format!("{{extends: {name}-template, {size}}}"), &Generate::new(2).count(2));
        assert!(
            made.iter().all(|puzzle| puzzle.symbols().len() == if name == "kakuro" { 9 } else { 6 }),
            "{name}"
        );
    }
    let killer_jigsaw = "{extends: killer-template, symbols: 7, grid: 7x7, groups: [regions: '?']}";
    assert_eq!(puzzles(killer_jigsaw, &Generate::new(1))[0].group_count(), 21);
}

#[test]
fn the_symmetry_is_that_of_the_layout() {
    let images: [(Pattern, Image); 3] = [
        (Pattern::Rotate180, |(row, column)| (8 - row, 8 - column)),
        (Pattern::Rotate90, |(row, column)| (column, 8 - row)),
        (Pattern::Mirror, |(row, column)| (row, 8 - column)),
    ];
    for name in ["killer", "kakuro", "jigsaw", "thermo", "arrow", "kropki", "whisper", "sandwich"] {
        for (pattern, image) in images {
            let settings = Generate::new(3).pattern(pattern).difficulty(Level::Easy);
            let made = puzzles(&format!("extends: {name}-template"), &settings).remove(0);
            assert_eq!(layout(&made, image), layout(&made, |spot| spot), "{name} {pattern:?}");
        }
    }
    for kakuro in puzzles("extends: kakuro-template", &Generate::new(4).count(3)) {
        assert_eq!(layout(&kakuro, images[0].1), layout(&kakuro, |spot| spot));
    }
}

#[test]
fn lines_neither_meet_nor_cross() {
    for made in puzzles("extends: whisper-template", &Generate::new(5).count(8).difficulty(Level::Easy)) {
        let lines = &places(&made)[..made.rules().len()];
        let (mut cells, mut corners) = (HashSet::new(), HashSet::new());
        assert!(lines.iter().flatten().all(|spot| cells.insert(spot)));
        for step in lines.iter().flat_map(|line| line.windows(2)) {
            assert_eq!(step[0].0.abs_diff(step[1].0).max(step[0].1.abs_diff(step[1].1)), 1);
            assert!(corners.insert((step[0].0 + step[1].0, step[0].1 + step[1].1)));
        }
    }
}

#[test]
fn counts_and_clues_are_kept_to() {
    let counts = |rule: &str| -> BTreeSet<usize> {
        let made = puzzles(&format!("{{extends: sudoku6, rules: [{rule}]}}"), &Generate::new(6).count(6));
        made.iter().map(|puzzle| puzzle.rules().len()).collect()
    };
    assert_eq!(counts("{kind: renban, random: {lines: 3, count: 4}}"), [4].into());
    assert_eq!(counts("{kind: x-sum, clue: '?', random: {outside: [left, top], count: all}}"), [12].into());
    assert!(counts("{kind: [x, v], random: {every: orthogonal, count: 3-5}}").is_subset(&[3, 4, 5].into()));
    for name in ["thermo", "futoshiki", "killer", "jigsaw"] {
        let clues = if name == "futoshiki" { 8 } else { 26 };
        let made =
            puzzles(&format!("extends: {name}-template"), &Generate::new(7).masking(Masking::Clues(clues)));
        assert_eq!(made[0].givens().clues(), clues, "{name}");
    }
}

#[test]
fn a_negative_rule_spares_the_marks_that_are_laid() {
    let rules =
        "[{kind: [white-dot, black-dot], random: {every: orthogonal}}, {kind: no-dot, every: orthogonal}]";
    for made in puzzles(&format!("{{extends: sudoku6, rules: {rules}}}"), &Generate::new(1).count(3)) {
        assert_eq!(made.rules().len(), 60);
    }
}

#[test]
fn a_negative_rule_spares_an_alternative_and_leaves_other_counts_alone() {
    let define = "{mark: {any: [kind: v, kind: white-dot]}}";
    let rules = "[{kind: mark, random: {every: orthogonal}}, {kind: no-v, every: orthogonal}, \
        {kind: greater, random: {every: orthogonal, count: 2-3}}]";
    let settings = Generate::new(1).count(6).pattern(Pattern::Rotate180);
    for made in puzzles(&format!("{{extends: sudoku6, define: {define}, rules: {rules}}}"), &settings) {
        assert_eq!(made.placed_rules().filter(|rule| rule.kind == Some("greater")).count(), 2);
    }
}

#[test]
fn random_rules_keep_clear_of_fixed_ones_and_of_each_other() {
    for yaml in [
        "{extends: killer-template, rules: [{cage: r1c1 r1c2, clue: 3}]}",
        "{extends: thermo-template, rules: [thermo: r5c1-r5c6, arrow: r1c1..r3c3]}",
    ] {
        for made in puzzles(yaml, &Generate::new(1).count(2).difficulty(Level::Easy)) {
            let mut cells = HashSet::new();
            assert!(made.placed_rules().flat_map(|rule| rule.cells).all(|cell| cells.insert(cell)), "{yaml}");
        }
    }
    for yaml in [
        "{extends: futoshiki-template, rules: [{kind: white-dot, random: {every: orthogonal}}]}",
        "{extends: skyscrapers-template, rules: [{kind: x-sum, clue: '?', random: {outside: [left, top]}}]}",
    ] {
        let made = puzzles(yaml, &Generate::new(1)).remove(0);
        let kinds: HashSet<_> = made.placed_rules().map(|rule| rule.kind).collect();
        let places: HashSet<_> = made.placed_rules().map(|rule| rule.cells).collect();
        assert_eq!((kinds.len(), places.len()), (2, made.rules().len()), "{yaml}");
    }
}

#[test]
fn a_draw_whose_board_does_not_fit_is_passed_over() {
    let named = "{extends: kakuro-template, groups: [cells: r2c2 r3c3]}";
    assert_eq!(puzzles(named, &Generate::new(1).count(6).difficulty(Level::Easy)).len(), 6);
}

#[test]
fn a_kind_that_has_no_use_for_a_clue_gets_none() {
    let mixed = "{extends: sudoku6, rules: [{kind: [thermo, cage], clue: '?', random: {lines: 2-3}}]}";
    for made in puzzles(mixed, &Generate::new(1).count(3)) {
        assert!(made.placed_rules().all(|rule| rule.clue.is_some() == (rule.kind == Some("cage"))));
    }
}

#[test]
fn threads_and_shards_change_no_puzzle() {
    for name in ["kenken", "futoshiki", "jigsaw", "kakuro"] {
        let made = |flags: &str| {
            run(&format!("generate -m {name}-template -n 4 --seed 8 --format json {flags}"), "").json()
        };
        let all = made("--threads 1");
        assert_eq!((all.len(), &made("--threads 3")), (4, &all), "{name}");
        let shards: HashSet<_> = [made("--shard 1/2"), made("--shard 2/2")].concat().into_iter().collect();
        assert!(shards.len() == 4 && shards.contains(&all[0]), "{name}");
    }
}

#[test]
fn a_given_solution_stays_one_up_to_a_shuffle() {
    let sudoku = Model::bundled("sudoku").unwrap();
    let settings = Generate::new(1).from_solution(sudoku.parse_board(EASY_SOLVED).unwrap());
    assert_eq!(puzzles("extends: thermo-template", &settings).len(), 1);
    assert!(matches!(generate("extends: jigsaw-template", &settings), Err(GenerateError::Settings(_))));
}

#[test]
fn a_model_with_one_solution_names_its_template() {
    for name in ["killer", "kenken", "kakuro", "thermo"] {
        let ran = run(&format!("generate -m {name} -n 4 --seed 1"), "");
        assert!(ran.status == 3 && ran.err.contains(&format!("`{name}-template`")), "{}", ran.err);
    }
}

#[test]
fn a_layout_that_cannot_be_had_is_named() {
    let too_long = "{extends: sudoku4, rules: [{kind: thermo, random: {lines: 5-6}}]}";
    let error = generate(too_long, &Generate::new(1)).unwrap_err();
    assert!(matches!(&error, GenerateError::NoLayout(part) if part.contains("thermo")), "{error}");
}

#[test]
fn a_mistake_in_a_template_has_its_line_and_cause() {
    for (rule, cause) in [
        ("{kind: thermo, random: {}}", "does not say what the places are like"),
        ("{kind: thermo, random: {lines: 3, tiles: 3}}", "does not say what the places are like"),
        ("{kind: thermo, random: {line: 3}}", "unknown key `line`"),
        ("{kind: thermo, random: {lines: 6-3}}", "the range 6-3 is empty"),
        ("{kind: thermo, random: {lines: 1-3}}", "cannot have 1 cell"),
        ("{kind: thermo, random: {lines: some}}", "not a number or a range"),
        ("{kind: thermo, random: {lines: 3, count: all}}", "there is no end"),
        ("{kind: thermo, random: {lines: 5, count: 30}}", "no room for 30 places"),
        ("{kind: cage, clue: '?', random: {tiles: 2}}", "add up to 81 cells"),
        ("{kind: pill-arrow, random: {lines: 4}}", "needs parts"),
        ("{kind: thermo, cells: r1c1 r1c2, random: {lines: 3}}", "more than one place"),
        ("{kind: cage, random: {tiles: 2-4}}", "needs a clue"),
        ("{kind: cage, clue: '?', random: {tiles: 2-4, count: 3}}", "take no `count`"),
        ("{kind: [thermo, arow], random: {lines: 3}}", "unknown kind `arow`"),
        ("{kind: [thermo, arrow], cells: r1c1 r1c2}", "only a rule with `random`"),
        ("{kind: difference, clue: '?', random: {lines: 3-4}}", "but needs 2"),
        ("{kind: sandwich, clue: '?', random: {outside: lft}}", "lft"),
        ("{kind: sandwich, clue: '?', random: {outside: left, count: 10}}", "only 9 such places"),
        ("{any: [{kind: thermo, random: {lines: 3}}]}", "cannot be laid at random"),
        ("{kind: no-dot, random: {every: orthogonal}}", "`unless`"),
        ("{kind: cage, clue: '?', each: {regions: '?'}}", "only groups"),
    ] {
        let error =
            Model::from_yaml("bad.yaml", &format!("extends: sudoku\nrules:\n  - {rule}\n")).unwrap_err();
        assert!(error.cause().contains(cause) && error.line() == Some(3), "{rule}: {error}");
    }
    for (yaml, cause) in [
        ("{extends: killer-template, symbols: 7, grid: 7x7}", "no box has 7 cells"),
        (
            "{extends: killer-template, rules: [{every: orthogonal, holds: a + b != 11, unless: cage}]}",
            "cannot spare",
        ),
        ("{extends: jigsaw-template, symbols: 10}", "do not fall into regions of 10"),
        ("{extends: kakuro-template, grid: 40x40}", "whose layout is invented"),
    ] {
        let error = Model::from_yaml("bad.yaml", yaml).unwrap_err();
        assert!(error.cause().contains(cause), "{yaml}: {error}");
    }
}

#[test]
fn a_template_reads_back_from_its_yaml() {
    for name in TEMPLATES {
        let template = Model::bundled(&format!("{name}-template")).unwrap();
        assert_eq!(model(&template.to_yaml(template.givens())).spec(), template.spec(), "{name}");
    }
    let own_kind = model("{extends: sudoku4, define: {random: {along: a < b}}, rules: [random: r1c1 r1c2]}");
    assert!(!own_kind.is_template() && own_kind.rules().len() == 1);
}
