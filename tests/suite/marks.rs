//! What pictures make of kinds, colours, alternatives and layers.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;
use tiny_skia::Pixmap;
use xsolve::{Book, Figure, Medium, Model, Search, Solver};

use crate::support::{model, run, run_in, solver};

pub fn book(model: &Model) -> Book {
    Book::new([Figure::new(&Arc::new(model.clone()), model.givens().clone())])
}

pub fn player_data(model: &Model) -> Value {
    serde_json::from_slice(&book(model).write(Medium::PlayerData).unwrap()).unwrap()
}

fn texts(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

/// Those under the board, without the opening sentence.
pub fn notes(model: &Model) -> Vec<String> {
    texts(&player_data(model)["boards"][0]["notes"]).split_off(1)
}

pub fn sudoku(rules: &[&str]) -> Model {
    model(&format!("extends: sudoku\nrules:\n  - {}", rules.join("\n  - ")))
}

/// Each bundled kind's name, and the line under it that uses it.
pub fn examples() -> Vec<(String, String)> {
    let printed = run("models kinds", "").out;
    let lines: Vec<&str> = printed.lines().collect();
    let example = |pair: &[&str]| {
        let name =
            pair[0].strip_prefix("  ")?.strip_suffix(':').filter(|name| !name.starts_with([' ', '#']))?;
        let line = pair[1].strip_prefix("    # - ").unwrap_or_else(|| panic!("{name} has no example"));
        Some((name.to_owned(), line.to_owned()))
    };
    lines.windows(2).filter_map(example).collect()
}

#[test]
fn each_kind_has_an_example_that_solves_and_draws() {
    let page = include_str!("../../docs/rules.md").split("### Bundled kinds").nth(1).unwrap();
    let rows: Vec<&str> = page.lines().filter(|line| line.starts_with("| `")).collect();
    let examples = examples();
    assert!(examples.len() > 40 && rows.len() == examples.len());
    for (name, line) in examples {
        let row = rows.iter().find(|row| row.starts_with(&format!("| `{name}` |"))).unwrap();
        assert!(row.ends_with(&format!("| `{}` |", line.replace('|', "\\|"))), "{row}");
        let model = sudoku(&[&line]);
        assert!(model.rules().all(|rule| rule.starts_with(&format!("the {name} "))), "{name}");
        let found = Solver::new(&model).unwrap().solve(model.givens(), &Search::new().threads(1).limit(1));
        assert!(found.solution.is_some_and(|solution| model.is_solution(&solution)), "{name}");
        assert!(book(&model).warnings().is_empty(), "{name}");
        let notes = notes(&model);
        let is_one_plain_note =
            notes.len() == 1 && !notes[0].contains(['{', '=']) && !notes[0].contains("r1c");
        assert!(is_one_plain_note || name == "connected", "{notes:?}");
    }
}

/// An SVG with each colour as black, white or a grey between.
fn in_black_and_white(svg: &str) -> String {
    let stretch = |rest: &str| match rest.split_once('"') {
        Some(("000000" | "ffffff" | "fff", _)) | None => rest.to_owned(),
        Some((_, after)) => format!("grey\"{after}"),
    };
    svg.split("=\"#").map(stretch).collect()
}

#[test]
fn the_lines_differ_without_their_colours() {
    let kinds = "whisper renban palindrome zipper region-sum entropic modular parity nabner sum-line equal thermo \
                 slow-thermo between lockout double-arrow arrow";
    let place = |(at, kind)| format!("{kind}: r{0}c{1}-r{0}c{2}", at / 2 + 1, at % 2 * 4 + 1, at % 2 * 4 + 4);
    let rules: Vec<String> = kinds.split_whitespace().enumerate().map(place).collect();
    let model = sudoku(&rules.iter().map(String::as_str).collect::<Vec<_>>());
    let samples = texts(&player_data(&model)["boards"][0]["samples"]);
    let looks: BTreeSet<String> = samples.iter().map(|svg| in_black_and_white(svg)).collect();
    assert_eq!(looks.len(), rules.len());
    assert!(samples[0].contains("#67e067") && notes(&model)[0].starts_with("Green line: "));
    assert!(notes(&model).iter().all(|note| !note.contains("black square")), "none has a direction");
}

#[test]
fn a_colour_is_a_name_or_a_number() {
    for colour in ["\"#0fc\"", "\"#00FFCC\""] {
        let svg = book(&sudoku(&[&format!("{{whisper: r1c1 r1c2, colour: {colour}}}")])).write(Medium::Svg);
        assert!(String::from_utf8(svg.unwrap()).unwrap().contains("stroke=\"#00ffcc\""));
    }
    assert!(notes(&sudoku(&["{whisper: r1c1 r1c2, color: Pink}"]))[0].starts_with("Pink line"));
    for (colour, cure) in [("gren", "`green`"), ("\"#12345\"", "#2a9d4b"), ("\"#ééé\"", "#2a9d4b")] {
        let yaml = format!("extends: sudoku\nrules:\n  - whisper: r1c1 r1c2\n    colour: {colour}");
        let error = Model::from_yaml("a.yaml", &yaml).unwrap_err();
        assert!(error.line() == Some(4) && error.cure().contains(cure), "{error}");
    }
}

#[test]
fn a_mark_that_cannot_be_drawn_is_stated_with_a_warning() {
    for (rule, obstacle, note) in [
        ("thermo: r1c1 r5c5", "do not make a line", "In r1c1 r5c5: the values rise."),
        ("{quadruple: r1c1-r1c4, clue: [2, 7]}", "around a corner", "the values include 2, 7."),
        ("pill-arrow: r1c2 r1c1 | r2c1 r3c1", "reading order", "In r1c2 r1c1 | r2c1 r3c1: the first part"),
        ("{lunchbox: r1c1 r1c2 r2c2 r2c1, clue: 5}", "the order of its cells", "add up to 5."),
        ("{cells: r1c1 r1c2 | r2c1, holds: sum(a) == b, draw: cage}", "its parts", "sum(a) == b."),
    ] {
        let model = sudoku(&[rule]);
        let [warning] = &book(&model).warnings()[..] else { panic!("{rule}") };
        assert!(warning.line() == Some(3) && warning.cause().contains(obstacle), "{warning}");
        assert!(notes(&model)[0].contains(note), "{:?}", notes(&model));
    }
    assert!(book(&sudoku(&["{thermo: r1c1 r5c5, draw: words}"])).warnings().is_empty());

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("far.yaml"), "extends: sudoku\nrules: [thermo: r1c1 r5c5]").unwrap();
    let ran = run_in(folder.path(), &["render", "-m", "far.yaml", "-o", "far.svg"], "");
    assert!(ran.status == 0 && ran.err.contains("warning: far.yaml:2: the thermo"), "{}", ran.err);
}

#[test]
fn only_what_must_hold_gets_a_mark() {
    let any = notes(&sudoku(&["any: [thermo: r1c1 r1c2, {cage: r2c1 r2c2, clue: 5}]"]));
    assert_eq!(
        any[0],
        "Either (in r1c1 r1c2, the values rise) or (in r2c1 r2c2, the values differ and add up to 5)."
    );
    let all = sudoku(&["{all: [thermo: r1c1 r1c2, cage: r2c1 r2c2], clue: 17}"]);
    assert!(notes(&all)[0].starts_with("Thermometer") && notes(&all)[1].starts_with("Dashed cage"));
    assert!(player_data(&all)["boards"][0]["svg"].as_str().unwrap().contains(">17</text>"));
}

#[test]
fn a_negative_rule_is_stated_once() {
    let rules = ["white-dot: r1c1 r1c2 r1c3", "x: r5c5 r5c6 r5c7", "{kind: no-dot, every: orthogonal}"];
    let notes = notes(&sudoku(&rules));
    assert!(
        notes.len() == 3 && notes[2].starts_with("In any two cells that share a side: without a dot"),
        "{notes:?}"
    );
    assert_eq!(player_data(&sudoku(&rules))["boards"][0]["svg"].as_str().unwrap().matches(">X<").count(), 2);
}

#[test]
fn a_long_line_that_has_a_direction_shows_it() {
    let notes = notes(&sudoku(&["{cells: r1c1-r1c9, along: a < b, draw: line, description: they rise}"]));
    assert_eq!(notes, ["Wide grey line, from its black square: they rise."]);
}

fn solved(name: &str) -> (Model, Vec<usize>, Book) {
    let solver = solver(name);
    let model = solver.model().clone();
    let outcome = solver.solve(model.givens(), &Search::new().limit(2));
    assert!(outcome.is_unique(), "{name}");
    let solution = outcome.solution.unwrap();
    let figure = Figure::new(&Arc::new(model.clone()), model.givens().clone()).answer(solution.clone());
    (model, solution.symbols().flatten().collect(), Book::new([figure.solved()]))
}

/// A PNG of a solved 6x6 model, as the colour at so many cells from the board's top left corner.
fn pixels(book: &Book) -> impl Fn(f64, f64) -> [u8; 3] {
    const PIXELS_PER_CELL: f64 = 88.0;
    let png = Pixmap::decode_png(&book.write(Medium::Png).unwrap()).unwrap();
    let is_black =
        |at: &usize| png.pixels()[*at..][..6 * PIXELS_PER_CELL as usize].iter().all(|pixel| pixel.red() < 64);
    let corner = (0..png.pixels().len()).find(is_black).unwrap() as u32;
    // That is the border's outer corner, which is this far from its middle.
    let [left, top] = [corner % png.width(), corner / png.width()].map(|edge| f64::from(edge) + 2.5);
    move |x, y| {
        let pixel =
            png.pixel((left + x * PIXELS_PER_CELL) as u32, (top + y * PIXELS_PER_CELL) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }
}

#[test]
fn an_answer_shows_its_shading_and_its_regions() {
    let (_, symbols, book) = solved("shading");
    let at = pixels(&book);
    for cell in 0..36 {
        let is_shaded = at((cell % 6) as f64 + 0.1, (cell / 6) as f64 + 0.1) != [255; 3];
        assert_eq!(is_shaded, symbols[36 + cell] == 1, "{cell}");
    }
    assert!(book.write(Medium::Pdf).unwrap().starts_with(b"%PDF"));

    let (model, symbols, book) = solved("chaos");
    let at = pixels(&book);
    for cell in (0..36).filter(|cell| cell % 6 < 5) {
        let is_bold = at((cell % 6) as f64 + 1.025, (cell / 6) as f64 + 0.85)[0] < 128;
        assert_eq!(is_bold, symbols[36 + cell] != symbols[37 + cell], "{cell}");
    }
    assert!(notes(&model)[0].contains("6 connected regions of 6 cells each. They are numbered from 1"));
}

#[test]
fn a_cryptarithm_reads_as_a_sum_and_a_star_battle_has_stars() {
    let centred = |book: Book| -> String {
        let svg = String::from_utf8(book.write(Medium::Svg).unwrap()).unwrap();
        svg.split("\"middle\">").skip(1).filter_map(|rest| rest.split('<').next()).collect()
    };
    let sum = centred(solved("cryptarithm").2);
    assert!(sum.contains("CLUESRULESRIDDLE+") && sum.ends_with("9532613526108852"), "{sum}");
    let (model, _, book) = solved("star-battle");
    assert_eq!(centred(book).matches('★').count(), 7);
    assert_eq!(notes(&model)[0], "Bold region: there is exactly one star.");
}

#[test]
fn each_cell_of_each_layer_has_a_place() {
    for lattice in ["grid: 2x3", "lattice: hex, layout: \"_ . _ . _\\n. _ . _ .\""] {
        let model = model(&format!(
            "{{symbols: 3, {lattice}, groups: [total.1 total.2], rules: [arrow: total.1 r1c1 r1c3, equal: a.r1c1 a.r1c3], \
             givens: {{a.r1c1: 1, b.r1c1: 0, c.r1c1: 1, d.r1c3: 2, e.r1c1: 3, total.2: 1}}, layers: {{\
             a: {{symbols: 0-1, draw: shading, description: the walls}}, b: {{symbols: 0-1, draw: circle}}, \
             c: {{regions: 2, equal: false}}, d: {{symbols: 0-3, draw: shading}}, e: {{}}, total: {{cells: 2}}}}}}"
        ));
        let data = player_data(&model);
        let cells = data["boards"][0]["cells"].as_array().unwrap();
        assert_eq!(cells.len(), model.givens().symbols().len());
        // Three layers share the board's cells, and the others have their own.
        let places: BTreeSet<String> =
            cells.iter().map(|cell| format!("{} {}", cell["x"], cell["y"])).collect();
        assert_eq!(places.len(), (cells.len() - 2) / 2 + 2);
        assert!(
            notes(&model).iter().any(|note| note.starts_with("a: the walls. Each cell is shaded or not"))
        );
        for medium in [Medium::Svg, Medium::Png, Medium::Pdf] {
            assert!(!book(&model).write(medium).unwrap().is_empty());
        }
    }
}

pub fn board_svg(model: &Model) -> String {
    player_data(model)["boards"][0]["svg"].as_str().unwrap().to_owned()
}

pub fn obstacles(model: &Model) -> Vec<String> {
    book(model).warnings().iter().map(|warning| warning.cause().to_owned()).collect()
}

#[test]
fn every_style_copes_with_an_empty_part() {
    let styles = "cage box region line zipper thermo arrow between diamonds double-arrow white-dot black-dot greater \
                  label corner outside circle ring square shading outward inward areas addition";
    for style in styles.split_whitespace() {
        let rule = format!("{{cells: r1c1-r1c3, around: up, holds: sum() > clue, clue: 1, draw: {style}}}");
        let model = model(&format!("{{extends: sudoku4, rules: [{rule}]}}"));
        assert!(notes(&model).iter().any(|note| note.contains("those above it")), "{style}");
        assert!(style != "areas" || obstacles(&model)[0].ends_with("one of its parts has no cells"));
    }
}

#[test]
fn each_rule_is_tried_for_its_order() {
    for rules in [
        &["{lunchbox: r9c1 r9c2, clue: 0}", "{lunchbox: r1c1 r1c2 r2c2 r2c1, clue: 9}"][..],
        &["{cells: r1c1 r1c2 r2c1 r2c2, holds: number() == 123456, draw: cage}"],
    ] {
        assert!(obstacles(&sudoku(rules))[0].ends_with("the order of its cells"), "{rules:?}");
    }
    let rare = sudoku(&["{cells: r1c1-r1c9, holds: number() == 123456789, draw: line}"]);
    assert!(notes(&rare)[0].contains("black square"));
}

#[test]
fn a_symmetric_kind_that_seldom_holds_has_no_direction() {
    let kinds = "equal whisper palindrome zipper region-sum entropic modular parity nabner sum-line between lockout \
                 double-arrow";
    let mut rules: Vec<String> =
        kinds.split_whitespace().map(|kind| format!("{kind}: r1c3-r1c9 r2c9 r3c9")).collect();
    let others = [
        "{whisper: r1c1-r1c9, clue: 9}",
        "{lunchbox: r1c1-r1c6, clue: 26}",
        "{lunchbox: r1c1-r1c9, clue: 20}",
        "clone: r1c1-r3c3 | r5c5-r7c7",
    ];
    rules.extend(others.map(str::to_owned));
    for rule in rules {
        let model = sudoku(&[&rule]);
        let note = &notes(&model)[0];
        assert!(
            obstacles(&model).is_empty() && !note.contains("black square") && !note.contains("their numbers"),
            "{rule}"
        );
    }
}

#[test]
fn a_rule_too_costly_to_try_is_taken_to_be_ordered() {
    let rule = "{cells: r1c1-r2c9, length: 18, for: {u: 1..30, v: 1..30}, holds: \"all(count(x) != u + v + 9)\", draw: ring}";
    assert!(obstacles(&sudoku(&[rule]))[0].ends_with("the order of its cells"));
}

#[test]
fn areas_show_an_order_that_matters() {
    let drawn =
        |cells, test| board_svg(&sudoku(&[&format!("{{cells: {cells}, holds: {test}, draw: areas}}")]));
    assert!(drawn("r1c1 r1c2 | r3c3 r3c4", "sum(a) > sum(b)").contains(">A4<"));
    assert!(drawn("r1c1 r1c2 | r3c3 r3c4", "number(a) + number(b) > 99").contains(">A4<"));
    assert!(drawn("r1c1 r1c2 | r3c3 r3c4", "sum(a) == sum(b)").contains(">A<"));
}

#[test]
fn no_mark_hides_another() {
    for (rules, hidden) in [
        (["arrow: r1c1 r2c1 r3c1", "pill-arrow: r1c1 r1c2 | r2c3 r3c4"], 1),
        (["pill-arrow: r6c1 r6c2 | r7c1 r8c1", "pill-arrow: r6c2 r6c3 | r7c4 r8c4"], 1),
        (["pill-arrow: r6c1 r6c2 | r7c1 r8c1", "pill-arrow: r6c1 r6c2 | r7c3 r8c4"], 0),
        (["{quadruple: r1c7-r2c8, clue: [1, 2]}", "white-dot: r1c8 r2c7"], 1),
        (["black-dot: r1c7 r2c8", "x: r1c8 r2c7"], 1),
        (["thermo: r1c1-r1c4", "slow-thermo: r1c5-r1c2"], 1),
        (["thermo: r1c1-r1c4", "thermo: r1c1 r1c2 r2c3"], 0),
    ] {
        assert_eq!(obstacles(&sudoku(&rules)).len(), hidden, "{rules:?}");
    }
    assert_ne!(board_svg(&sudoku(&["white-dot: r1c1 r2c2"])), board_svg(&sudoku(&["white-dot: r1c2 r2c1"])));
}

#[test]
fn a_layer_keeps_clear_of_the_marks() {
    for (style, rest, on_board) in [
        ("shading", "rules: [thermo: r1c1 r2c1]", 2),
        ("shading", "rules: [indexing: r1c1 r2c1]", 1),
        ("borders", "rules: []", 1),
        ("circle", "rules: [counting-circles: r1c1 r2c3]", 1),
        ("label", "rules: [{quadruple: r1c1-r2c2, clue: [1, 2]}]", 0),
        ("label", "groups: [r1c1 r2c3 r4c2], rules: [clone: r3c1 r3c2 | r4c3 r4c4]", 1),
    ] {
        let layers = format!("p: {{symbols: 0-1, draw: {style}}}, q: {{}}");
        let data = player_data(&model(&format!("{{extends: sudoku4, layers: {{{layers}}}, {rest}}}")));
        let layers = data["boards"][0]["layers"].as_array().unwrap();
        assert_eq!(layers.iter().filter(|layer| !layer["corner"].is_null()).count(), on_board, "{rest}");
    }
}

#[test]
fn the_notes_tell_layers_values_and_clues() {
    for (rule, words) in [
        ("{sum: r1c1 r1c2, layer: [grid, s], clue: 9}", "add up to the clue, read on grid, then on s."),
        ("{each: rows, kind: sum, layer: [grid, s], clue: 15, draw: words}", "15, read on grid, then on s."),
        ("connected: s", "In s, a shaded cell has the value 5, and any other 0."),
        ("{cells: r1c1 r2c3, holds: sum == clue, clue: 5, description: they make the clue}", "(clue: 5)."),
        ("modular: r1c1-r1c4, {modular: r2c1-r2c4, clue: 2}", "when divided by the clue, that many values"),
    ] {
        let layers = "s: {symbols: [n, y], values: [0, 5], draw: shading}";
        let notes = notes(&model(&format!("{{extends: sudoku4, layers: {{{layers}}}, rules: [{rule}]}}")));
        assert!(notes.iter().any(|note| note.contains(words)), "{notes:?}");
    }
}

#[test]
fn clues_that_differ_are_written_at_each_mark() {
    let over = |cells, clue| format!("{{cells: {cells}, along: a > clue, clue: {clue}, draw: circle}}");
    let svg = board_svg(&sudoku(&[&over("r1c1 r3c3", 2), &over("r2c5 r5c5", 4)]));
    assert_eq!([">2<", ">4<"].map(|clue| svg.matches(clue).count()), [2, 2]);
    let svg = board_svg(&model(
        "{symbols: 0-9, layout: A B C D E F, define: {s: {holds: a + b + clue == c, draw: addition}}, \
         rules: [{s: A | B | C, clue: 1}, {s: D | E | F, clue: 2}]}",
    ));
    assert!(svg.contains(">clue: 1<") && svg.contains(">clue: 2<"));
}

#[test]
fn each_of_many_warnings_names_its_line() {
    let model = sudoku(&["thermo: r1c1 r5c5"; 30]);
    let lines: Vec<_> = book(&model).warnings().iter().map(|warning| warning.line()).collect();
    assert_eq!(lines, Vec::from_iter((3..33).map(Some)));
}

#[test]
fn an_automaton_needs_a_description() {
    let rule = "cells: r2c1-r2c4, matches: {start: e, accept: e, moves: {e: {\"[2468]\": e}}}";
    for rule in [format!("{{{rule}}}"), format!("any: [{{{rule}}}, odd: r1c1]")] {
        assert!(book(&sudoku(&[&rule])).warnings()[0].cure().contains("`description`"));
    }
    assert!(obstacles(&sudoku(&[&format!("{{{rule}, description: all are even}}")])).is_empty());
}

#[test]
fn a_white_mark_shows_on_the_paper() {
    assert!(board_svg(&sudoku(&["{whisper: r1c1 r2c2, colour: \"#fff\"}"])).contains("stroke=\"#cfcfcf\""));
}

#[test]
fn a_blank_stands_for_a_sign_that_counts_for_nothing() {
    let rest = |keys| player_data(&model(&format!("{{grid: 2x2, {keys}}}")))["boards"][0]["rest"].as_u64();
    assert_eq!(rest("symbols: [★, ○], values: [1, 0]"), Some(1));
    assert_eq!(rest("symbols: [·, ★], values: [0, 1], groups: [rows]"), None);
    assert_eq!(rest("symbols: 0-1"), None);
}

/// The keys are those that the first release wrote.
#[test]
fn saved_progress_keeps_its_keys() {
    for (yaml, key) in [
        ("extends: sudoku", "23e4e9ca1964d960"),
        ("extends: killer", "4d66f8ee71463e89"),
        ("extends: skyscrapers", "a24351153ab7337d"),
        ("{extends: sudoku, rules: [{sandwich: r1c1-r1c9, clue: 10}]}", "aaa7e1fabda92ce2"),
        (
            "{extends: sudoku4, givens: {r1c1: 2}, rules: [between: r1c1-r1c3, {x-sum: r2c1-r2c4, clue: 7}]}",
            "24fa16ac7d619975",
        ),
    ] {
        assert_eq!(player_data(&model(yaml))["puzzles"][0]["key"], key, "{yaml}");
    }
}

#[test]
fn a_formula_alone_gets_a_warning_unless_it_is_asked_for() {
    let warnings = |keys: &str| {
        let model = model(&format!("{{extends: sudoku4, rules: [{{cells: r1c1 r2c3, {keys}}}]}}"));
        book(&model).warnings()
    };
    for keys in ["holds: a * a > b", "matches: '1.'", "any: [holds: a > b, kind: equal]"] {
        assert!(warnings(keys)[0].cause().ends_with("so it is printed as a formula"), "{keys}");
    }
    for keys in
        ["holds: a > b, draw: words", "holds: a > b, description: the first is greater", "holds: a != b"]
    {
        assert!(warnings(keys).is_empty(), "{keys}");
    }
}

#[test]
fn a_clue_in_a_corner_keeps_clear_of_a_mark_on_the_top_edge() {
    /// The widths of DejaVu's digits and of its `×`, in ems.
    const DIGIT: f64 = 0.636;
    const TIMES: f64 = 0.838;
    let marks = [("white-dot", 0.12), ("black-dot", 0.12), ("greater", 0.165), ("x", 0.15)];
    let cages = [("cage", 14, "14", 2.0 * DIGIT), ("product", 120, "120×", 3.0 * DIGIT + TIMES)];
    for (mark, reach) in marks {
        for (kind, clue, written, ems) in cages {
            let rules = [format!("{{{kind}: r2c2 r2c3 r3c2, clue: {clue}}}"), format!("{mark}: r1c2 r2c2")];
            let board = &player_data(&sudoku(&[&rules[0], &rules[1]]))["boards"][0];
            let ending = format!(">{written}</text>");
            let line = board["svg"].as_str().unwrap().lines().find(|line| line.ends_with(&ending)).unwrap();
            let values: Vec<&str> = line.split('"').skip(1).step_by(2).collect();
            let [middle, size] = [0, 2].map(|place| values[place].parse::<f64>().unwrap());
            let (cell, mark_at) =
                (board["cell"].as_f64().unwrap(), board["cells"][10]["x"].as_f64().unwrap());
            let clearance = ((middle - mark_at).abs() - ems * size / 2.0) / cell;
            assert!(clearance >= reach && size / cell >= 0.2, "{mark}, {kind}: {clearance}, {size}");
        }
    }
}
