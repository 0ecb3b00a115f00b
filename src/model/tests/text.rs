//! Changes to a model's text: what they write, and that they keep all else.

use crate::model::{Model, ModelText};
use crate::random::Random;
use crate::spec::{ConditionSpec, GroupSpec};

fn changed(yaml: &str, change: impl FnOnce(&mut ModelText)) -> String {
    let mut text = ModelText::new("mine.yaml", yaml);
    change(&mut text);
    text.as_str().to_owned()
}

fn give(text: &mut ModelText, cell: usize, symbol: Option<usize>) {
    let model = text.model().unwrap();
    let mut givens = model.givens().clone();
    match symbol {
        Some(symbol) => givens.set(&model, cell, symbol).unwrap(),
        None => givens.clear(cell).unwrap(),
    }
    text.set_givens(&givens).unwrap_or_else(|error| panic!("{error}\n{}", text.as_str()));
}

#[test]
fn a_rule_goes_at_the_end_of_its_list_however_that_is_written() {
    let thermo = ConditionSpec::of_kind("thermo").on("r1c1 r1c2");
    for (before, after) in [
        ("", "\nrules:\n  - thermo: r1c1 r1c2"),
        ("\nrules: # none yet\nname: x", "\nrules: # none yet\n  - thermo: r1c1 r1c2\nname: x"),
        ("\nrules: []  # ]", "\nrules: [thermo: r1c1 r1c2]  # ]"),
        ("\nrules: [odd: r4c4] # one", "\nrules: [odd: r4c4, thermo: r1c1 r1c2] # one"),
        (
            "\nrules:\n- odd: r4c4 # 奇数\n\n# last\nname: x\n",
            "\nrules:\n- odd: r4c4 # 奇数\n- thermo: r1c1 r1c2\n\n# last\nname: x\n",
        ),
        (
            "\nrules:\n    - odd: r4c4\n      description: |\n        odd\n\n",
            "\nrules:\n    - odd: r4c4\n      description: |\n        odd\n    - thermo: r1c1 r1c2\n\n",
        ),
    ] {
        let written = changed(&format!("extends: sudoku4{before}"), |text| text.add_rule(&thermo).unwrap());
        assert_eq!(written, format!("extends: sudoku4{after}"));
    }
}

#[test]
fn a_given_is_written_in_the_notation_that_the_text_has() {
    for (before, cell, symbol, after) in [
        (
            "rules:\n  - odd: r4c4\n  # - odd: r3c3",
            0,
            Some(0),
            "rules:\n  - odd: r4c4\n  # - odd: r3c3\ngivens: {r1c1: 1}",
        ),
        ("givens: {r1c1: 1} # tip", 1, Some(1), "givens: {r1c1: 1, r1c2: 2} # tip"),
        ("givens: {r1c1: 1, r1c2: 2}", 1, None, "givens: {r1c1: 1}"),
        ("givens: {r1c1: 1, r1c2: 2}", 0, None, "givens: {r1c2: 2}"),
        ("givens:\n  r1c1: '1' # tip\n  r1c2: 2", 0, Some(2), "givens:\n  r1c1: 3 # tip\n  r1c2: 2"),
        ("givens:\n  r1c1: 1\n  # next\n  r1c2: 2", 0, None, "givens:\n  # next\n  r1c2: 2"),
        ("givens: {r1c1 r2c3: 1}", 0, None, "givens: {r2c3: 1}"),
        (
            "givens: |\n  // 1.\n  1000 # 0 to 1\n  0000\n  % v2\n  0000\n  0001",
            5,
            Some(2),
            "givens: |\n  // 1.\n  1000 # 0 to 1\n  0300\n  % v2\n  0000\n  0001",
        ),
        ("givens: 1000000000000001", 15, None, "givens: 1000000000000000"),
        ("givens: 1............... # line", 1, Some(1), "givens: 12.............. # line"),
    ] {
        let written = changed(&format!("extends: sudoku4\n{before}\n"), |text| give(text, cell, symbol));
        assert_eq!(written, format!("extends: sudoku4\n{after}\n"));
    }
}

#[test]
fn a_board_with_no_room_for_a_given_is_written_anew_unless_it_has_a_comment() {
    let yaml = "symbols: 2\ngrid: 1x2\nlayers: {s: {symbols: 0-1}}\ngivens: |\n  1 .";
    assert!(changed(yaml, |text| give(text, 3, Some(1))).ends_with("s: . 1"));
    let mut text = ModelText::new("mine.yaml", &format!("{yaml} # mine"));
    let model = text.model().unwrap();
    let error = text.set_givens(&model.parse_board("1 . | . 1").unwrap()).unwrap_err();
    assert_eq!(error.cure(), "edit the text");
}

#[test]
fn a_given_goes_by_its_cells_name() {
    assert_eq!(
        changed("extends: hexagram", |text| give(text, 1, Some(0))),
        "extends: hexagram\ngivens: {b: 1}"
    );
}

#[test]
fn a_change_that_fails_leaves_the_text() {
    let yaml = "extends: killer\nrules: [odd: r1c1]\n";
    let mut text = ModelText::new("mine.yaml", yaml);
    let error = text.add_rule(&ConditionSpec::of_kind("cage").on("r1c1 r1c2")).unwrap_err();
    assert_eq!(error.cause(), "the cage needs a clue");
    assert!(text.remove_rule(0).unwrap_err().cause().contains("extends"));
    assert_eq!(text.as_str(), yaml);
    let own = text.model().unwrap().placed_rules().last().unwrap().entry;
    text.remove_rule(own).unwrap();
    assert_eq!(text.as_str(), "extends: killer\nrules: []\n");
}

#[test]
fn any_changes_to_any_text_say_what_was_meant_and_keep_every_comment() {
    let odd = [
        "My puzzle\r\n# one\r\nextends: sudoku4 # two\r\n# three\r\n",
        "```yaml\n---\n# one\n  extends: sudoku4\n  givens:  # two\n...\n# three\n```\n",
        "{extends: sudoku4, rules: , # one\n givens: }",
        r#"{"extends": "sudoku4", "rules": [{"odd": ["r1c1"]},], "givens": {"r1c1": "1"}}"#,
        "extends: hexagram\ngivens: | # one\n  1\n  . . . .\n  . .\n  . . . .\n  .\n# two\n",
        "extends: sudoku4\nsymbols: [🍎, 'no', '#', '010']\nrules:\n  # one\n  -\n    odd: r1c1\n",
        "extends: sudoku4\n# 一\u{3000}二\ngivens: |\n  1...\n  ....\n  ....\n  ....",
    ];
    let bundled = Model::bundled_names().filter(|name| !name.contains("25")).map(Model::bundled_yaml);
    let mut random = Random::new(16, 0);
    for yaml in bundled.map(Result::unwrap).chain(odd) {
        let mut text = ModelText::new("mine.yaml", yaml);
        let parent = text.extends().unwrap().map(|name| Model::bundled(&name).unwrap());
        let inherited = parent.map_or(0, |parent| parent.spec().rules.len());
        for _ in 0..12 {
            let model = text.model().unwrap();
            let (cell, before) = (random.below(model.cells().len()), model.spec());
            let name = model.cell_name(cell);
            let mut expected = before.rules.len();
            match random.below(5) {
                0 => {
                    let added = text.add_rule(&ConditionSpec::of_kind("sum").clue(1).on(name));
                    added.unwrap_or_else(|error| panic!("{error}\n{}", text.as_str()));
                    expected += 1;
                }
                1 if expected > inherited => {
                    let place = inherited + random.below(expected - inherited);
                    text.remove_rule(place).unwrap_or_else(|error| panic!("{error}\n{}", text.as_str()));
                    expected -= 1;
                }
                2 => give(
                    &mut text,
                    model.givens().symbols().position(|given| given.is_some()).unwrap_or(0),
                    None,
                ),
                _ => give(&mut text, cell, Some(random.below(model.symbols_of(cell).len()))),
            }
            assert_eq!(text.model().unwrap().spec().rules.len(), expected, "{}", text.as_str());
        }
        assert_eq!(text.as_str().matches("```").count(), yaml.matches("```").count());
        for comment in yaml.lines().filter_map(|line| line.split_once("# ")) {
            assert!(text.as_str().contains(comment.1), "{}", text.as_str());
        }
    }
}

#[test]
fn a_group_is_added_to_the_groups() {
    let written = changed("extends: sudoku4\ngroups: [diagonals]\n", |text| {
        text.add_group(&GroupSpec::cells("r1c2 r3c3")).unwrap();
    });
    assert_eq!(written, "extends: sudoku4\ngroups: [diagonals, r1c2 r3c3]\n");
}
