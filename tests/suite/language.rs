//! Parts, functions, layers, connectivity, patterns and alternatives: known counts, and how mistakes are reported.

use xsolve::{Engine, ErrorKind, Generate, Model, Pattern, Search, Solver};

use crate::model_errors::{assert_refused, refusal};
use crate::support::{count, model, run};

fn assert_count(yaml: &str, expected: u64) {
    for engine in [Engine::Auto, Engine::Dlx, Engine::Dfs, Engine::Sat] {
        assert_eq!(count(&model(yaml), &Search::new().engine(engine)), expected, "{yaml} on {engine}");
    }
}

/// OEIS A172477 counts the divisions of a square into so many polyominoes of one size, A145835 those into any, and
/// A059525 the connected sets that are not empty.
#[test]
fn regions_and_areas_have_their_published_counts() {
    let divided =
        |side, layer| format!("{{symbols: 1, grid: {side}x{side}, layers: {{r: {{regions: {layer}}}}}}}");
    assert_count(&divided(3, "3".to_owned()), 10);
    for engine in [Engine::Auto, Engine::Dlx, Engine::Sat] {
        assert_eq!(count(&model(&divided(4, "4".to_owned())), &Search::new().engine(engine)), 117);
    }
    assert_eq!(count(&model(&divided(5, "5".to_owned())), &Search::new()), 4006);
    let of_any_size = (1..=9).map(|regions| model(&divided(3, format!("{regions}, equal: false"))));
    assert_eq!(of_any_size.map(|model| count(&model, &Search::new())).sum::<u64>(), 1434);
    assert_count("{symbols: 0-1, grid: 3x3, rules: [connected: grid]}", 218 + 1);
    assert_eq!(
        count(&model("{symbols: 0-1, grid: 4x4, rules: [connected: grid]}"), &Search::new()),
        11_506 + 1
    );
}

#[test]
fn cells_on_a_hex_lattice_have_six_sides() {
    // Each of the three touches the others.
    assert_count("{symbols: 0-1, lattice: hex, layout: \". _ .\\n_ . _\", rules: [connected: grid]}", 8);
}

#[test]
fn a_solution_counts_once_however_many_ways_it_fits() {
    let row = |rule| format!("{{symbols: 3, grid: 1x4, rules: [{rule}]}}");
    assert_count(&row("{cells: grid, matches: '.*1.*'}"), 81 - 16);
    assert_count(&row("any: [odd: r1c1, odd: r1c2, odd: r1c1 r1c2]"), 81 - 9);
    assert_count(&row("{cells: r1c1 r1c2 | r1c3 r1c4, matches: '.*1/2.*|33.*/.*'}"), 9 + 9);
    assert_count(
        &row("{cells: grid, clue: 4, any: [kind: sum, kind: skyscraper, {kind: sum, clue: 12}]}"),
        2,
    );
}

#[test]
fn a_pattern_too_large_to_make_deterministic_needs_no_matrix() {
    let long =
        model("{symbols: 2, grid: 1x60, rules: [{cells: grid, matches: '.*1.{24}2.{3}1.*2.{22}1.?.?'}]}");
    let solution =
        Solver::new(&long).unwrap().solve(long.givens(), &Search::new().limit(1)).solution.unwrap();
    assert!(long.is_solution(&solution));
}

#[test]
fn a_models_own_names_win_over_the_new_words() {
    let own_kinds =
        "define: {split: {along: a < b}, any: {holds: a == 1}, zipper: {length: 3, holds: a + c == b}}";
    assert_count(
        &format!(
            "{{symbols: 3, grid: 1x3, {own_kinds}, rules: [split: r1c1 r1c2, any: r1c1, zipper: r1c1-r1c3]}}"
        ),
        2,
    );
    let totals = "start: {count: 0, in: 0, symbols: 1}, step: {count: count + x, in: in + 1}";
    assert_count(
        &format!(
            "{{symbols: 2, grid: 1x2, rules: [{{cells: r1c1 r1c2, {totals}, holds: count == in + symbols}}]}}"
        ),
        2,
    );
    assert_count("players only\nsymbols: 2\ngrid: 1x2", 4);
    assert_count("{symbols: 3, layout: 'grid | a.b', rules: [thermo: 'grid | a.b']}", 1);
}

#[test]
fn a_shape_slides_over_layers_but_leaves_a_cell_beside_the_board() {
    let layers = "layers: {top: {cells: 1}, twin: {}}";
    let rules = "rules: [{every: r1c1 top, holds: a <= b}, {every: r1c1 twin.r1c1, holds: a == b}]";
    assert_count(&format!("{{symbols: 3, grid: 1x2, {layers}, {rules}}}"), 1 + 4 + 9);
}

#[test]
fn the_manuals_examples_have_solutions() {
    let pages = [include_str!("../../docs/rules.md"), include_str!("../../docs/layers.md")];
    let blocks =
        pages.iter().flat_map(|page| page.split("```").filter_map(|block| block.strip_prefix("yaml\n")));
    let whole: Vec<&str> = blocks.filter(|block| block.contains("rules:")).collect();
    assert!(whole.len() >= 7);
    for yaml in whole {
        let model = model(yaml);
        let outcome = Solver::new(&model).unwrap().solve(model.givens(), &Search::new().limit(1));
        assert!(outcome.solution.is_some(), "{yaml}");
    }
}

const SHADED: &str = "{extends: sudoku4, layers: {shade: {symbols: [o, X]}, total: {cells: 2, symbols: 12}}}";

#[test]
fn a_board_has_its_grid_first_and_then_its_layers() {
    let shaded = model(SHADED);
    let line = "1234............ | X..............o | 12 .";
    let board = shaded.parse_board(line).unwrap();
    assert_eq!((shaded.line(&board).as_str(), board.clues()), (line, 7));
    assert!(
        shaded.picture(&board).ends_with("┘\nshade:\nX . . .\n. . . .\n. . . .\n. . . o\ntotal: 12  .\n")
    );
    assert!(shaded.to_yaml(&board).ends_with("r1c4: 4, shade.r1c1: X, shade.r4c4: o, total.1: 12}\n"));
    assert_eq!(
        shaded.line(&shaded.parse_board("1234 .... .... ....").unwrap()),
        "1234............ | ................ | . ."
    );

    let picture = shaded.picture(&board).replace('\n', "\r\n");
    let text = format!("{picture}\n{line}\n{{\"puzzle\": \"{line}\"}}\nid,puzzle\n7,{line}\n");
    let boards: Vec<_> =
        shaded.read_boards("many.txt", text.as_bytes()).map(|read| read.unwrap().board).collect();
    assert_eq!(boards, vec![board; 4]);
}

#[test]
fn a_faulty_layer_spoils_its_puzzle_and_no_other() {
    let (shaded, grid) = (model(SHADED), "1234............");
    for (faulty, words) in [
        (format!("{grid}|Xo"), "the layer `shade` has 16 cell(s), but 2 are given"),
        (format!("{grid}|7..............."), "`7` is not one of the symbols of the layer `shade`"),
        (format!("{grid} | | 1 2 3"), "has 2 cell(s), but 3 are given"),
        (format!("{grid}||1 2|3"), "more than the model's 2 layer(s)"),
        (format!("{grid}\ntotl: 1 2"), "there is no layer `totl`"),
        (format!("{grid}|................,5 6"), "before the line has all its layers"),
        (format!("{grid}\ntotal: 1 13"), "`13` is not one of"),
        (format!("{grid}\ntotal: 1 2\ntotal: 1 2"), "does not follow a grid that lacks it"),
    ] {
        let text = format!("{grid}\n{faulty}\n{grid}\n");
        let read: Vec<_> = shaded.read_boards("bad.txt", text.as_bytes()).collect();
        assert!(
            matches!(&read[..], [Ok(_), Err(error), Ok(_)] if error.cause().contains(words)),
            "{faulty}: {read:?}"
        );
    }
}

#[test]
fn a_new_puzzle_gives_only_as_much_of_a_layer_as_its_grid_leaves_open() {
    let follows = "{every: r1c1 shade.r1c1, holds: a % 2 == b}";
    let shaded = model(&format!(
        "{{extends: sudoku4, layers: {{shade: {{symbols: 0-1}}, free: {{cells: 1}}}}, rules: [{follows}]}}"
    ));
    for made in Solver::new(&shaded)
        .unwrap()
        .generate(&Generate::new(1).count(5).pattern(Pattern::Rotate180))
        .unwrap()
    {
        let given: Vec<bool> = made.puzzle.symbols().map(|symbol| symbol.is_some()).collect();
        assert_eq!((given[16..32].contains(&true), given[32]), (false, true));
    }
}

#[test]
fn a_template_fills_in_the_clues_of_rules_with_parts_layers_and_alternatives() {
    let template = model(
        "extends: sudoku4\nlayers: {twin: {}}\nrules:\n\
         - {every: r1c1 twin.r1c1, holds: a == b}\n\
         - {cells: r1c1 r1c2 | r2c2, layer: twin, holds: sum(a) - b == clue, clue: '?'}\n\
         - {numbered-room: r3c1-r3c4, clue: '?'}\n\
         - {cells: r4c1-r4c4, any: [kind: x-sum, kind: skyscraper], clue: '?'}",
    );
    for made in Solver::new(&template).unwrap().generate(&Generate::new(2).count(4)).unwrap() {
        let written = Model::from_yaml("made.yaml", &made.model.unwrap().to_yaml(&made.puzzle)).unwrap();
        let outcome =
            Solver::new(&written).unwrap().solve(written.givens(), &Search::new().engine(Engine::Dfs));
        assert_eq!((outcome.is_unique(), outcome.solution), (true, Some(made.solution)));
    }
}

#[test]
fn mistakes_in_rules_get_a_line_and_a_cure() {
    let cases = [
        ("pill-arrow: r1c1-r1c4", "has 1 part(s), but needs 2"),
        ("clone: r1c1-r1c4", "reads its cells in parts, but has none"),
        ("thermo: r1c1 r1c2 | r2c1", "`a` stands for a part of 2 cells"),
        ("clone: r1c1|r1c2", "put spaces around the `|`"),
        ("clone: r1c1 | | r1c2", "a part has no cells"),
        ("clone: r1c1 |", "a part has no cells"),
        ("zipper: r1c1 | r1c2", "gets its parts in two ways"),
        ("{cells: r1c1-r1c3, split: 2, along: sum(a) == 3 + sum(b)}", "do not split into parts of 2"),
        ("{cells: r1c1 | r1c2, holds: sum(c) == 3}", "has only 2 part(s)"),
        ("{cells: r1c1, split: miror, holds: 1}", "did you mean `mirror`?"),
        ("quadruple: r1c1-r2c2", "`clue: [1, 4, 7]`"),
        ("{cage: r1c1 r1c2, clue: [3, 4]}", "the clue is a list"),
        ("{cells: r1c1 r1c2, holds: cuont(1) == 1}", "did you mean `count`?"),
        ("{cells: r1c1 r1c2, holds: count(a > 1) == 1}", "has a test without `x`"),
        ("{cells: r1c1 r1c2, holds: 'all(count(x > 1) == 1)'}", "cannot give `x` a meaning here"),
        ("{cells: r1c1 r1c2, holds: at() == 1}", "`at` needs a value"),
        ("{cells: r1c1 r1c2, holds: a in b}", "`in` needs a list"),
        ("{cells: grid, holds: number() > 5}", "overflows"),
        ("{cells: r1c1 r1c2, pairs: a > 1}", "is not about two cells"),
        ("{cells: r1c1, for: {v: 1-3}, holds: a != v}", "write a range as `1..4`"),
        ("{cells: r1c1, for: {x: symbols}, holds: 1}", "cannot be `x`"),
        ("{cells: r1c1 r1c2, matches: '1(2'}", "expected `)`"),
        ("{cells: r1c1 r1c2, matches: 'AB'}", "a letter as its value"),
        ("{cells: r1c1 r1c2, matches: '1/2'}", "in parts, but has none"),
        ("{cells: r1c1, matches: {start: s, accept: t, moves: {s: {1: u}}}}", "`u` has no moves"),
        ("{connected: grid, where: count(1) > 1}", "looks at other cells"),
        ("{connected: shade}", "unknown cell `shade`"),
        ("{even: r1c1, layer: shade}", "there is no layer `shade`"),
        ("{cells: r1c1 | r1c2, holds: 'highest(a, b) == 2'}", "`max(a, b)`"),
        ("{cells: r1c1 | r1c2, holds: 'number(a, b) == 12'}", "its digits as one list"),
        ("{layer: grid, any: [even: r1c1, odd: r1c2]}", "has no cells of its own"),
        ("{no-dot: r1c1-r1c3}", "but needs 2"),
        ("{cells: r1c1, matches: '[10-16]'}", "`[<10>-<16>]`"),
        ("{cells: r1c1 r1c2, matches: '1.+?2'}", "no lazy repeats"),
        ("{quadruple: r1c1-r2c2, clue: 147}", "147 is no symbol's value"),
        ("clone: r1c1 r1c2 | r5c5", "differ in length"),
        ("connected: grid", "no symbol has the value 0"),
        ("{cells: r1c1, for: {t: 1..2}, start: {t: 0}, holds: t == a}", "a name under `for` too"),
        ("{quadruple: r1c1-r2c2, clue: 1 2}", "`clue: [1, 4, 7]`"),
        ("kind: no-xv", "`{kind: no-xv, every: orthogonal}`"),
        ("no-xv: grid", "`{kind: no-xv, every: orthogonal}`"),
        ("any: []", "the list of rules is empty"),
        ("any: [kind: even]", "does not say where it applies"),
        ("any: [cage: r1c1 r1c2]", "needs a clue"),
        ("{kind: no-dot, every: orthogonal, unless: whitedot}", "did you mean `white-dot`?"),
    ];
    for (rule, words) in cases {
        assert_refused(&[(&format!("extends: sudoku\nrules:\n- {rule}"), 3, words)]);
    }
    assert_refused(&[(
        "extends: latin\nrules:\n- region-sum: r1c1-r1c9",
        3,
        "goes by boxes, but the board has none",
    )]);
}

#[test]
fn mistakes_in_layers_get_a_line_and_a_cure() {
    let cases = [
        ("layers: {grid: {}}", "cannot be called `grid`"),
        ("layers: {r1c1: {}}", "cannot be called `r1c1`"),
        ("layers: {s: {symbol: 2}}", "did you mean `symbols`?"),
        ("layers: {s: {regions: 5}}", "do not make 5 regions of one size"),
        ("layers: {s: {regions: 0}}", "cannot make 0 regions"),
        ("layers: {s: {regions: 4, symbols: 4}}", "remove `symbols`"),
        ("layers: {s: {cells: 0}}", "is not a grid"),
        ("layers: {s: {regions: 2}}, groups: [regions: s]", "each region has 8 cells"),
        ("layers: {s: {regions: 4}}, rules: [{each: {regions: s}, holds: sum == 10}]", "still to be found"),
        ("layers: {s: {symbols: 2}}, groups: [r1c1 s.r1c1]", "`pairs: a != b`"),
        ("layers: {shade: {}}, rules: [even: shad.r1c1]", "did you mean `shade`?"),
        ("layers: {s: {cells: 2}}, rules: [even: s.3]", "has no cell 3"),
        ("layers: {s: {cells: 2}}, rules: [{even: r1c1, layer: s}]", "lies beside the board"),
        ("layers: {s: {symbols: 2}}, givens: {s.r1c1: 3}", "not one of the layer's symbols"),
        ("layers: {s: {symbols: 2, draw: shading}}", "every cell would be marked"),
        ("layers: {s: {}}, rules: [{cells: grid s, where: x > 1}]", "different layers are never connected"),
        ("groups: [r1c1 | r1c2]", "only a rule's cells come in parts"),
    ];
    for (keys, words) in cases {
        assert_refused(&[(&format!("{{extends: sudoku4,\n{keys}}}"), 2, words)]);
    }
}

#[test]
fn what_would_take_for_ever_is_refused_by_a_limit() {
    for keys in [
        "define: {k: {any: [kind: k, kind: k]}}, rules: [k: r1c1]",
        "rules: [{cells: r1c1, for: {u: 1..999, v: 1..999}, holds: a != u * v}]",
        "rules: [{cells: r1c1, matches: '((1{999}){999}){999}'}]",
        "layers: {s: {cells: 256x256}}",
        &format!(
            "layers: {{{}}}",
            Vec::from_iter((0..300).map(|layer| format!("s{layer}: {{}}"))).join(", ")
        ),
    ] {
        assert_eq!(refusal(&format!("{{extends: sudoku, {keys}}}")).kind(), ErrorKind::Limit, "{keys}");
    }
    assert_eq!(refusal("{symbols: 2, grid: 54x54, layers: {s: {regions: 54}}}").kind(), ErrorKind::Limit);
}

#[test]
fn an_alternative_takes_the_clue_around_it_before_its_kinds() {
    assert_count(
        "{extends: sudoku4, rules: [{cells: r1c1 r1c2, clue: 2, any: [kind: whisper, kind: equal]}]}",
        144,
    );
}

#[test]
fn a_dot_among_alternatives_spares_its_pair() {
    let dot = "any: [white-dot: r1c1 r1c2, black-dot: r1c1 r1c2]";
    assert_count(
        &format!("{{symbols: 4, grid: 1x2, rules: [{dot}, {{kind: no-dot, every: orthogonal}}]}}"),
        8,
    );
}

#[test]
fn a_line_that_ends_on_its_first_cell_is_split_as_a_loop() {
    assert_count("{extends: sudoku4, rules: [region-sum: r1c2 r1c3 r2c3 r2c2 r1c2]}", 128);
}

#[test]
fn a_sum_line_allows_for_values_and_clues_below_zero() {
    assert_count("{symbols: 2, values: [3, -1], grid: 1x2, rules: [{sum-line: grid, clue: 2}]}", 2);
    assert_count("{symbols: 4, grid: 1x4, rules: [{sum-line: grid, clue: -1}]}", 0);
}

#[test]
fn a_rule_on_one_layer_has_that_layers_symbols() {
    assert_count("{symbols: 1, grid: 1x3, layers: {s: {symbols: 9}}, rules: [entropic: s]}", 162);
    assert_count("{symbols: 1, grid: 1x3, layers: {s: {symbols: 4}}, rules: [{sandwich: s, clue: 2}]}", 2);
    assert_count(
        "{symbols: 1, grid: 1x1, layers: {s: {symbols: 9}}, rules: [{cells: s, holds: a < size}]}",
        8,
    );
}

#[test]
fn shapes_and_their_exceptions_follow_the_board() {
    assert_count(
        "{symbols: 2, grid: 1x4, layers: {t: {cells: 1, symbols: 3-3}}, rules: [{kind: arrow, every: t r1c1 r1c2}]}",
        2,
    );
    let rule = "{every: orthogonal, layer: s, except: [s.r1c1 s.r1c2], holds: a != b}";
    assert_count(&format!("{{symbols: 1, grid: 1x3, layers: {{s: {{symbols: 2}}}}, rules: [{rule}]}}"), 4);
    let flower = ". _ . _ .\\n_ . _ . _\\n. _ . _ .";
    assert_count(&format!("{{symbols: 2, lattice: hex, layout: \"{flower}\", rules: [fortress: r2c3]}}"), 1);
}

#[test]
fn layers_are_read_however_the_grid_and_their_names_are_written() {
    let shaded =
        model("{extends: sudoku4, layers: {shade: {symbols: ['-', '#']}, total: {cells: 2, symbols: 12}}}");
    let line = "12.............. | #..............- | 12 .";
    let others = [
        "12..|....|....|....|#..............-|12 .",
        "12..............\nShade: #..............-\nTOTAL: 12 .",
    ];
    for text in others.into_iter().chain([line]) {
        assert_eq!(shaded.line(&shaded.parse_board(text).unwrap()), line);
    }
}

#[test]
fn a_game_id_that_is_given_as_a_puzzle_gets_a_note() {
    let ran = run("solve --puzzle 2x2:b1a4f2a3b", "");
    assert!(ran.status != 0 && ran.err.contains("so give it as --model"), "{}", ran.err);
}

#[test]
fn dancing_links_verifies_a_new_puzzle_whose_regions_must_be_found() {
    let chaos = model(
        "{symbols: 5, grid: 5x5, layers: {region: {regions: 5}}, groups: [rows, columns, regions: region]}",
    );
    let solver = Solver::new(&chaos).unwrap();
    let made = solver.generate(&Generate::new(1)).unwrap().remove(0);
    assert!(made.puzzle.clues() < 20 && solver.solve(&made.puzzle, &Search::new()).is_unique());
}

#[test]
fn an_open_clue_says_something_if_it_can() {
    let givens = "givens: {r1c1: 1, r1c2: 2, r1c3: 3, r1c4: 4}";
    for rule in ["modular: grid", "cells: grid, holds: sum % clue == 0"] {
        let template = model(&format!("{{symbols: 4, grid: 1x4, {givens}, rules: [{{{rule}, clue: '?'}}]}}"));
        let made = Solver::new(&template).unwrap().generate(&Generate::new(0)).unwrap().remove(0);
        assert_eq!(made.model.unwrap().placed_rules().next().unwrap().clue, Some(2), "{rule}");
    }
}
