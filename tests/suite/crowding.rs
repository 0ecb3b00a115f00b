//! Marks that share cells all stay in sight.

use xsolve::Model;

use crate::marks::{board_svg, obstacles, sudoku};
use crate::support::model;

/// The value of an attribute, in each element of the board's SVG that has `words` in it.
pub fn attributes(model: &Model, words: &str, name: &str) -> Vec<String> {
    let value = |line: &str| Some(line.split_once(&format!(" {name}=\""))?.1.split_once('"')?.0.to_owned());
    board_svg(model).lines().filter(|line| line.contains(words)).filter_map(value).collect()
}

/// Where a text is first written, in cells from the left.
fn x_of(model: &Model, text: &str) -> f64 {
    const CELL: f64 = 64.0;
    attributes(model, &format!(">{text}</text>"), "x")[0].parse::<f64>().unwrap() / CELL
}

#[test]
fn a_grey_mark_shows_on_a_grey_cell() {
    for tint in ["fortress: r1c1", "clone: r1c1 | r5c5"] {
        let model = sudoku(&[tint, "odd: r1c1"]);
        let circle = &attributes(&model, "<circle", "fill")[0];
        let cells = attributes(&model, "<path", "fill");
        assert!(circle == "#cfcfcf" && cells[0] == "#e2e2e2" && !cells.contains(circle), "{cells:?}");
    }
}

#[test]
fn small_text_moves_clear_of_a_mark_on_its_corner() {
    for (keys, rule, text, way) in [
        ("", "{cage: r2c2 r2c3, clue: 17}", "17", 1.0),
        ("", "clone: r1c2 | r5c5", "A", 1.0),
        ("groups: [r1c1 r4c5 r9c7],", "odd: r9c9", "a", -1.0),
    ] {
        let [alone, beside] = ["r7c1-r8c2", "r1c1-r2c2"].map(|block| {
            let rules = format!("{rule}, {{quadruple: {block}, clue: [3, 4]}}");
            x_of(&model(&format!("{{extends: sudoku, {keys} rules: [{rules}]}}")), text)
        });
        assert!((beside - alone) * way > 0.2, "{text}");
    }
}

#[test]
fn the_letters_of_areas_stand_side_by_side() {
    let model = sudoku(&["clone: r1c1 | r5c5", "clone: r1c1 r1c2 | r7c7 r7c8"]);
    assert!(x_of(&model, "B") - x_of(&model, "A") > 0.2);
}

#[test]
fn two_wide_lines_run_abreast_and_a_third_is_stated() {
    let (whisper, renban) = ("whisper: r1c1-r1c3", "renban: r1c3-r1c1");
    let path = |rules: &[&str]| attributes(&sudoku(rules), "#67e067", "d").remove(0);
    assert_ne!(path(&[whisper, "thermo: r1c1-r1c3"]), path(&[whisper]));
    assert!(obstacles(&sudoku(&[whisper, renban])).is_empty());
    for third in ["parity: r1c2 r1c3", "thermo: r1c2 r1c3"] {
        let [obstacle] = &obstacles(&sudoku(&[whisper, renban, third]))[..] else { panic!("{third}") };
        assert!(obstacle.ends_with("it would hide another mark"));
    }
}
