//! Writing a puzzle as YAML or as a link, and reading it back.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use xsolve::{Export, Exported, Model, Search, Solver, Target};

use crate::support::{count, model, run};

pub fn export(model: &Model, target: Target) -> Exported {
    Export::new(model, model.givens()).write(target).unwrap_or_else(|error| panic!("{error}"))
}

pub fn read_back(written: &Exported) -> Model {
    Model::from_text("copy", &written.text).unwrap_or_else(|error| panic!("{}\n{error}", written.text))
}

/// The JSON in a link.
pub fn unpacked(link: &str) -> Value {
    // The crate reads one digit past the end, which padding would give it.
    let code = link.trim().strip_prefix("https://www.f-puzzles.com/?load=");
    let code = code.or(link.trim().strip_prefix("https://sudokupad.app/fpuzzles")).unwrap();
    let code = format!("{}=", code.replace("%2B", "+").replace("%2F", "/"));
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&code).unwrap()).unwrap())
        .unwrap()
}

pub fn small(rules: &str) -> Model {
    model(&format!("extends: sudoku4\nrules: [{rules}]"))
}

/// Rules that f-puzzles has a key for, and that key.
const NATIVE: [(&str, &str); 34] = [
    ("{cage: r2c2 r2c3 r3c3, clue: 8}", "killercage"),
    ("{sum: r1c2 r1c3, clue: 5}", "killercage"),
    ("{little-killer: r4c2..r2c4, clue: 6}", "littlekillersum"),
    ("{sandwich: r2c4-r2c1, clue: 5}", "sandwichsum"),
    ("thermo: r2c2 r2c3 r3c4", "thermometer"),
    ("{cells: r2c2 r2c3 r3c4, along: b - a > 0}", "thermometer"),
    ("palindrome: r1c2 r2c2 r2c3", "palindrome"),
    ("between: r1c1-r1c3", "betweenline"),
    ("arrow: r2c2 r2c3 r3c4", "arrow"),
    ("pill-arrow: r1c1 r1c2 | r2c3 r2c4 r3c4 r4c4 r4c3", "arrow"),
    ("white-dot: r1c1-r1c3", "difference"),
    ("{cells: r3c1 r4c1, holds: abs(a - b) == 2}", "difference"),
    ("black-dot: r2c1 r3c1", "ratio"),
    ("v: r4c2 r4c3", "xv"),
    ("clone: r1c1 r1c2 | r3c3 r3c4", "clone"),
    ("{quadruple: r2c2-r3c3, clue: [1, 1, 3]}", "quadruple"),
    ("odd: r1c1 r3c3", "odd"),
    ("even: r4c4", "even"),
    ("fortress: r1c1 r1c2", "maximum"),
    ("{every: knight, holds: a != b}", "antiknight"),
    ("renban: r1c2 r1c3 r2c3", "renban"),
    ("{whisper: r1c2 r1c3, clue: 3}", "whispers"),
    ("region-sum: r1c1-r1c3", "regionsumline"),
    ("modular: r1c1-r1c3", "modularline"),
    ("nabner: r1c2 r2c3", "nabner"),
    ("double-arrow: r1c1-r1c3 r2c3", "doublearrow"),
    ("{lockout: r1c1-r1c3, clue: 2}", "lockout"),
    ("zipper: r1c2 r2c2 r2c3", "zipperline"),
    ("slow-thermo: r1c2 r2c3 r3c3", "slowthermometer"),
    ("{x-sum: r4c2-r1c2, clue: 6}", "xsum"),
    ("{skyscraper: r1c3-r4c3, clue: 2}", "skyscraper"),
    ("indexing: r2c1 r3c1", "columnindexer"),
    ("row-indexing: r2c3", "rowindexer"),
    ("{kind: no-xv, every: orthogonal}", "negative"),
];

/// Rules that a key says only beside some others, or only nearly.
const NEAR: [&str; 17] = [
    "fortress: r2c1",
    "fortress: r3c3",
    "{kind: no-white-dot, every: orthogonal, except: [r2c2 r2c3]}",
    "{kind: no-black-dot, every: orthogonal}",
    "{every: diagonal, distinct: true}",
    "{sum: r1c2 r2c3, clue: 4}",
    "{cage: r1c1 r1c2, clue: 0}",
    "{little-killer: r1c2..r3c4, clue: 0}",
    "{sandwich: r1c1-r1c3, clue: 0}",
    "{little-killer: r1c1 r2c2, clue: 5}",
    "white-dot: r1c2 r2c3",
    "entropic: r1c1-r1c3",
    "{modular: r1c1-r1c3, clue: 2}",
    "region-sum: r1c2 r1c3 r2c3 r2c2 r1c2",
    "pill-arrow: r1c2 r1c1 | r2c2 r2c3 r2c4 r3c4 r4c4",
    "{cells: r1c1 r1c2, holds: a < b or row(a) == 1}",
    "double-arrow: r1c1",
];

#[test]
fn a_rule_that_has_a_key_is_written_with_it() {
    for (rule, key) in NATIVE {
        let model = small(rule);
        let written = export(&model, Target::Fpuzzles);
        assert!(!unpacked(&written.text)[key].is_null(), "{rule}");
        for written in [written, export(&model, Target::SudokuPad)] {
            let copy = read_back(&written);
            assert!(written.warnings.is_empty() && copy.warnings().is_empty(), "{rule}");
            assert_eq!(count(&copy, &Search::new()), count(&model, &Search::new()), "{rule}");
        }
    }
}

proptest! {
    #[test]
    fn without_a_warning_the_count_stays(
        native in prop::collection::vec(select(&NATIVE[..]), 0..3),
        near in prop::collection::vec(select(&NEAR[..]), 1..3),
    ) {
        let rules: Vec<&str> = native.iter().map(|(rule, _)| *rule).chain(near).collect();
        let model = small(&rules.join(", "));
        let expected = count(&model, &Search::new());
        let link = export(&model, Target::Fpuzzles);
        let found = count(&read_back(&link), &Search::new());
        prop_assert!(found == expected || found > expected && !link.warnings.is_empty());
        prop_assert_eq!(count(&read_back(&export(&model, Target::Yaml)), &Search::new()), expected);
    }
}

#[test]
fn a_negative_constraint_is_judged_by_all_the_marks_in_whatever_order() {
    let negative = |rule: &str| {
        let model = small(&format!("{rule}, {{kind: v, each: {{cells: r1c1 r1c2}}}}"));
        unpacked(&export(&model, Target::Fpuzzles).text)["negative"].clone()
    };
    assert_eq!(negative("{kind: no-xv, every: orthogonal}"), json!(["xv"]));
    // This one does not spare the pair that has the V.
    assert_eq!(negative("{every: orthogonal, holds: a + b != 5}"), Value::Null);
}

#[test]
fn a_rule_without_a_key_is_drawn_and_stated_whatever_it_is_called() {
    let model = model(
        "extends: sudoku4
define:
  thermo: {along: a + b != 5, draw: line, colour: '#2a9d4b', description: no neighbours make 5}
rules: [thermo: r1c1 r1c2, {cells: r4c1 r2c4, holds: a == 2 * b}]",
    );
    let written = export(&model, Target::Fpuzzles);
    let puzzle = unpacked(&written.text);
    assert!(puzzle["thermometer"].is_null());
    assert_eq!(
        (&puzzle["line"][0]["lines"], &puzzle["line"][0]["outlineC"]),
        (&json!([["R1C1", "R1C2"]]), &json!("#2A9D4B"))
    );
    let rules = puzzle["ruleset"].as_str().unwrap();
    assert!(
        rules.contains("On a green line: no neighbours make 5.")
            && rules.contains("In r4c1 r2c4: a == 2 * b"),
        "{rules}"
    );
    assert_eq!(written.warnings.len(), 2);
    assert!(written.warnings.iter().any(|warning| warning.cause().contains("`thermo`")));
}

fn assert_states(model: &Model, sentences: &[&str]) {
    let puzzle = unpacked(&export(model, Target::SudokuPad).text);
    let rules = puzzle["ruleset"].as_str().unwrap();
    sentences.iter().for_each(|sentence| assert!(rules.contains(sentence), "{sentence}\n{rules}"));
}

/// Each text of a link, and where it lies.
fn texts(puzzle: &Value) -> Value {
    puzzle["text"].as_array().unwrap().iter().map(|text| json!([text["value"], text["cells"]])).collect()
}

#[test]
fn clues_in_one_place_outside_are_kept_and_told_apart() {
    let model = small(
        "{x-sum: r1c2-r4c2, clue: 6}, {skyscraper: r1c2-r4c2, clue: 2}, {sandwich: r1c2-r4c2, clue: 0}",
    );
    let written = export(&model, Target::SudokuPad);
    let puzzle = unpacked(&written.text);
    assert_eq!(puzzle["sandwichsum"][0]["cell"], "R0C2");
    assert_eq!(texts(&puzzle), json!([["X6 S2", ["R0C2", "R0C2", "R1C2"]]]));
    assert_states(
        &model,
        &[
            "grid marked X: the first X",
            "grid marked S: with higher",
            "grid with no letter or sign: the values between",
        ],
    );
    assert_eq!(count(&read_back(&written), &Search::new()), count(&model, &Search::new()));

    let model = small("{sandwich: r1c1-r4c1, clue: 0}, {little-killer: r1c2 r2c3 r3c4, clue: 5}");
    let written = export(&model, Target::SudokuPad);
    assert_eq!(texts(&unpacked(&written.text)), json!([["5↘", ["R0C1", "R0C1", "R1C1"]]]));
    assert_eq!(written.warnings.len(), 1);
}

#[test]
fn clues_outside_are_only_stated_once_the_letters_run_out() {
    let rule = |kind| format!("{{cells: r1c2-r4c2, holds: a + {kind} != clue, clue: 77, draw: outside}}");
    let model = small(&(1..=25).map(rule).collect::<Vec<_>>().join(", "));
    let written = export(&model, Target::SudokuPad);
    let texts = texts(&unpacked(&written.text));
    let clues: Vec<&str> = texts[0][0].as_str().unwrap().split(' ').collect();
    assert_eq!(clues.len(), 24);
    assert!(clues.iter().all(|clue| clue.starts_with(char::is_alphabetic)), "{clues:?}");
    assert_states(&model, &["r1c2"]);
}

#[test]
fn the_rules_text_calls_marks_what_they_look_like() {
    assert_states(
        &small("whisper: r1c2 r2c2, renban: r4c1 r4c2, indexing: r2c1, {product: r3c3 r3c4, clue: 6}"),
        &["On a green line: ", "On a purple line: ", "In a cell outlined in red: ", "In a cage marked ×: "],
    );
    assert_states(&small("{skyscraper: r1c2-r4c2, clue: 2}"), &["the number seen is the clue."]);
    assert_states(
        &small("{every: r1c1-r2c3, holds: a < f}, {every: r1c1 r2c2, holds: a + b != 3}"),
        &["In every block of 2 rows and 3 columns: ", "In any cells that lie like r1c1 r2c2: "],
    );
}

#[test]
fn the_rules_text_says_what_to_do_with_a_layer() {
    assert_states(
        &Model::bundled("chaos").unwrap(),
        &[
            "Divide the grid into 6 connected regions of 6 cells each.",
            "numbered from 1 in the reading order of their first cells. No digit repeats in a region.",
            "Region 3 includes r3c2, r4c1, r5c1.",
        ],
    );
    assert_states(
        &Model::bundled("shading").unwrap(),
        &["Shade some of the cells.\n", "\nThe shaded cells are connected", "In every 2x2 square: some are"],
    );
}

#[test]
fn digits_from_0_go_to_sudokupad_with_their_rules_drawn() {
    let model =
        model("extends: sudoku4\nsymbols: 0-3\nrules: [{sandwich: r1c1-r1c4, clue: 3}]\ngivens: {r1c1: 0}");
    let written = export(&model, Target::SudokuPad);
    let puzzle = unpacked(&written.text);
    assert_eq!(puzzle["grid"][0][0], json!({"value": "0", "given": true}));
    assert!(puzzle["sandwichsum"].is_null());
    assert_eq!(texts(&puzzle), json!([["3", ["R1C0"]]]));
    assert_eq!(written.warnings.len(), 2);
    assert_states(&model, &["the digits 0 to 3,", "between the 0 and the 3 add up to the clue"]);
    let refusal = Export::new(&model, model.givens()).write(Target::Fpuzzles).unwrap_err();
    assert!(refusal.cure().contains("SudokuPad"));
}

#[test]
fn digits_from_0_read_back_or_are_renumbered_with_a_warning() {
    let model = model("extends: sudoku4\nsymbols: 0-3\ngivens: {r1c1: 0, r1c2: 3}");
    let mut puzzle = model.givens().clone();
    puzzle.set_candidates(&model, 15, [0, 1]).unwrap();
    let expected = Solver::new(&model).unwrap().solve(&puzzle, &Search::new()).count;
    for (target, start, warning) in
        [(Target::SudokuPad, "03.", "with a 0"), (Target::Fpuzzles, "14.", "renumbered")]
    {
        let written = Export::new(&model, &puzzle).write(target).unwrap();
        assert!(written.warnings[0].cause().contains(warning), "{target:?}");
        let copy = read_back(&written);
        assert!(copy.line(copy.givens()).starts_with(start), "{target:?}");
        assert_eq!(copy.warnings().len(), usize::from(start.starts_with('0')), "{target:?}");
        assert_eq!(expected, count(&copy, &Search::new()), "{target:?}");
    }
}

#[test]
fn each_bundled_model_is_written_or_refused_with_a_cure() {
    let shape = |model: &Model| (model.group_count(), model.givens().clone());
    for name in Model::bundled_names() {
        let model = Model::bundled(name).unwrap();
        let yaml = export(&model, Target::Yaml);
        let copy = read_back(&yaml);
        assert_eq!(copy.to_yaml(copy.givens()), model.to_yaml(model.givens()), "{}", yaml.text);
        match Export::new(&model, model.givens()).write(Target::SudokuPad) {
            Ok(link) if link.warnings.is_empty() => {
                let copy = read_back(&link);
                assert_eq!(shape(&copy), shape(&model), "{name}");
                assert!(copy.warnings().is_empty(), "{name}: {}", copy.warnings()[0]);
            }
            Ok(link) => assert_eq!(read_back(&link).name(), model.name()),
            Err(error) => assert!(error.cure().contains("playable page"), "{name}: {error}"),
        }
    }
    for (name, target) in
        [("hexagram", Target::SudokuPad), ("samurai", Target::Fpuzzles), ("sudoku25", Target::Fpuzzles)]
    {
        let model = Model::bundled(name).unwrap();
        assert!(Export::new(&model, model.givens()).write(target).is_err(), "{name}");
    }
}

#[test]
fn pencil_marks_keep_their_count() {
    let model = Model::bundled("sudoku4").unwrap();
    let mut puzzle = model.givens().clone();
    puzzle.set_candidates(&model, 5, [0, 3]).unwrap();
    assert_eq!(Solver::new(&model).unwrap().solve(&puzzle, &Search::new()).count, 144);
    for target in [Target::Yaml, Target::Fpuzzles] {
        assert_eq!(
            count(&read_back(&Export::new(&model, &puzzle).write(target).unwrap()), &Search::new()),
            144
        );
    }
}

#[test]
fn a_cell_without_a_candidate_gets_a_warning() {
    let model = Model::bundled("sudoku4").unwrap();
    let mut puzzle = model.givens().clone();
    puzzle.set_candidates(&model, 5, []).unwrap();
    let warnings = Export::new(&model, &puzzle).write(Target::Fpuzzles).unwrap().warnings;
    assert_eq!(warnings[0].cause(), "the pencil marks of 1 cell(s) are left out");
}

#[test]
fn a_key_is_not_used_where_it_would_say_or_show_something_else() {
    for (rule, key) in [
        ("{little-killer: r1c2..r3c4, clue: 0}", "littlekillersum"),
        ("thermo: r1c1 r4c4", "thermometer"),
        ("{cells: r1c1 r1c3, holds: a < b}", "thermometer"),
        ("arrow: r1c1 r1c2 r3c2", "arrow"),
        ("pill-arrow: r1c1 r1c2 | r2c2 r2c4", "arrow"),
    ] {
        let written = export(&small(rule), Target::Fpuzzles);
        assert!(unpacked(&written.text)[key].is_null(), "{rule}");
        assert_eq!(written.warnings.len(), 1, "{rule}");
    }
}

#[test]
fn a_pill_has_no_key_where_a_value_may_take_two_figures() {
    let model = model("extends: sudoku16\nrules: [pill-arrow: r1c1 r1c2 | r2c2 r2c3]");
    let written = export(&model, Target::Fpuzzles);
    assert!(unpacked(&written.text)["arrow"].is_null());
    assert!(written.warnings[0].cause().contains("`pill-arrow`"));
}

#[test]
fn the_yaml_of_a_link_is_what_a_person_would_write() {
    let source = "name: Small\nextends: sudoku4\ngroups: [diagonals]\nrules:\n  - {thermo: r1c1-r1c3}\ngivens: {r4c4: 2}\n";
    let mut spec = read_back(&export(&model(source), Target::SudokuPad)).spec();
    spec.description.clear();
    assert_eq!(export(&Model::from_spec(spec).unwrap(), Target::Yaml).text, source);
}

#[test]
fn a_link_holds_the_solution_only_of_a_unique_puzzle() {
    let unique = run("export -m sudoku4 --to fpuzzles --threads 1 --puzzle 123.3.1..143432.", "");
    assert_eq!(unpacked(&unique.out)["solution"], json!([1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]));
    let open = run("export -m sudoku4 --to fpuzzles --threads 1", "");
    assert!(unpacked(&open.out)["solution"].is_null() && open.err.contains("several"), "{}", open.err);
    let lacking = run("export -m futoshiki --to sudokupad --threads 1", "");
    assert!(lacking.status == 0 && lacking.out.starts_with("https://sudokupad.app/fpuzzlesN4Ig"));
    assert!(lacking.err.contains("warning: SudokuPad has no constraint for `greater`"), "{}", lacking.err);
}

#[test]
fn a_rule_whose_clue_is_open_is_not_left_out_without_a_warning() {
    let template = small(r#"{cage: r1c1 r1c2, clue: "?"}"#);
    assert!(export(&template, Target::Yaml).warnings.is_empty());
    for target in [Target::Iss, Target::Fpuzzles, Target::SudokuPad] {
        let warnings = export(&template, target).warnings;
        assert!(
            warnings.iter().any(|warning| warning.cause().contains("1 rule(s) are left out")),
            "{target:?}"
        );
    }
}
