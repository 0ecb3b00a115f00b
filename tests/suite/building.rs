//! Models and boards that are made, inspected and edited in code.

use xsolve::spec::{Area, ConditionSpec, Every, GroupSpec, LayoutSpec, Placement, Shape, Style, SymbolsSpec};
use xsolve::{Board, ErrorKind, Generate, InputError, Model, Search, Solver, Spec};

use crate::support::{count, model};

fn bundled(name: &str) -> Model {
    Model::bundled(name).unwrap()
}

fn refusal(spec: Spec) -> InputError {
    Model::from_spec(spec).expect_err("the spec is accepted")
}

#[test]
fn a_spec_from_code_writes_what_a_person_would() {
    let spec = Spec::new("Mine", SymbolsSpec::names(["no", "~", "é", "1.0"]), LayoutSpec::grid(4, 4))
        .values([0, 1, 2, -3])
        .groups([GroupSpec::Rows, GroupSpec::Regions("AABB\nAABB\nCCDD\nCCDD".into())])
        .groups([GroupSpec::named("the corners", [(0, 0), (3, 3)])])
        .define("pair", ConditionSpec::of_kind("sum").length(2).draw(Style::Label))
        .rule(ConditionSpec::of_kind("pair").clue(-1).on([(0, 0), (0, 1)]))
        .rule(ConditionSpec::new().holds("a != b").on_every(Every::new([Shape::King]).except("r1c1 r2c2")))
        .rule(ConditionSpec::of_kind("renban").on_each(GroupSpec::boxes(1, 2)))
        .given("r4c4", "~");
    let model = Model::from_spec(spec).unwrap();
    let expected = r#"format: 1
name: Mine
symbols: ["no", "~", é, "1.0"]
values: [0, 1, 2, -3]
grid: 4x4
groups:
  - rows
  - regions: |
      AABB
      AABB
      CCDD
      CCDD
  - {cells: r1c1 r4c4, name: the corners}
define:
  pair: {kind: sum, length: 2, draw: label}
rules:
  - {pair: r1c1 r1c2, clue: -1}
  - {every: king, except: [r1c1 r2c2], holds: a != b}
  - {kind: renban, each: {boxes: 1x2}}
givens: {r4c4: "~"}
"#;
    assert_eq!(model.to_yaml(model.givens()), expected);
}

#[test]
fn a_rule_keeps_the_order_of_its_keys() {
    let rules =
        "rules:\n  - {clue: 3, cage: r1c1 r1c2}\n  - {cells: [r2c1, r2c2], draw: line, kind: thermo}\n";
    let read = model(&format!("extends: sudoku4\n{rules}"));
    assert!(read.to_yaml(read.givens()).contains(rules));
}

#[test]
fn yaml_and_code_make_the_same_spec() {
    let areas = [(0, 0), (2, 2)].map(|top_left| Area { top_left, rows: 4, columns: 4 });
    let built = Spec::new("test", SymbolsSpec::Numbers(1..=4), LayoutSpec::grids(areas))
        .groups([GroupSpec::Rows, GroupSpec::Columns, GroupSpec::boxes(2, 2)])
        .rule(ConditionSpec::of_kind("cage").clue(3).on([(0, 0), (0, 1)]))
        .given([(5, 5)], "2");
    let yaml =
        "extends: sudoku4\ngrid: [4x4, r3c3-r6c6]\nrules: [{clue: 3, cage: r1c1 r1c2}]\ngivens: {r6c6: 2}";
    assert_eq!(model(yaml).spec(), built);
}

#[test]
fn an_edited_spec_makes_another_model() {
    let mut spec = bundled("sudoku4").spec();
    spec.groups.pop();
    assert_eq!(count(&Model::from_spec(spec).unwrap(), &Search::new()), 576);

    let thermo = bundled("thermo");
    let mut spec = thermo.spec();
    assert_eq!(spec.givens.len(), thermo.givens().clues());
    spec.givens.clear();
    assert_eq!(Model::from_spec(spec).unwrap().givens().clues(), 0);
}

#[test]
fn an_error_from_code_names_its_part() {
    let sudoku = || bundled("sudoku4").spec();
    let board = |symbols, layout| Spec::new("bad", symbols, layout);
    let far = Area { top_left: (usize::MAX, 0), rows: 1, columns: 1 };
    let totals = ConditionSpec::new().total("t", 0, "x").total("t", 1, "x").holds("t");
    for (spec, cause) in [
        (
            board(SymbolsSpec::names(["a", "a"]), LayoutSpec::grid(1, 1)),
            "symbols: the symbol `a` appears twice",
        ),
        (board(SymbolsSpec::Numbers(1..=2), LayoutSpec::grid(0, 3)), "layout: `0x3` is not a grid"),
        (
            board(SymbolsSpec::Numbers(1..=2), LayoutSpec::grids([far])),
            "layout: past the limit on cells (65,536)",
        ),
        (sudoku().values([1]), "values: there are 1 values for 4 symbols"),
        (sudoku().groups([GroupSpec::boxes(0, 2)]), "groups[3]: `0x2` is not a box size"),
        (sudoku().groups([GroupSpec::cells([(0, 0), (4, 0)])]), "groups[3]: there is no cell at `r5c1`"),
        (sudoku().define("k", ConditionSpec::of_kind("cgae")), "definitions[0]: unknown kind `cgae`"),
        (sudoku().rule(totals.on("r1c1")), "rules[0]: the total `t` appears twice"),
        (sudoku().rule(ConditionSpec::of_kind("odd").on([])), "rules[0]: the cell list is empty"),
        (sudoku().given("r1c1", "1").given("r1c1", "2"), "givens[1]: r1c1 is given twice"),
    ] {
        let error = refusal(spec);
        assert_eq!((error.cause(), error.line()), (cause, None));
    }
    let endless = board(SymbolsSpec::Numbers(i64::MIN..=i64::MAX), LayoutSpec::grid(1, 1));
    assert_eq!(refusal(endless).kind(), ErrorKind::Limit);

    let overflows = sudoku().rule(ConditionSpec::new().holds("a * 4611686018427387904 > 0").on("r1c1"));
    let error = Solver::new(&Model::from_spec(overflows).unwrap()).err().unwrap();
    assert!(error.cause().starts_with("rules[0]: "), "{error}");
}

#[test]
fn a_part_from_a_file_keeps_its_line_until_it_is_changed() {
    let spec = model("# A comment\n---\nextends: latin\nrules:\n  - thermo: r1c1 r9c9").spec();
    let places = [spec.groups[1].origin(), spec.rules[0].origin()].map(Option::unwrap);
    let places = places.map(|origin| (origin.file(), origin.line(), origin.column()));
    assert_eq!(places, [("latin.yaml", 5, 16), ("test.yaml", 5, 5)]);

    let mut smaller = spec.clone();
    smaller.layout = LayoutSpec::grid(4, 4).into();
    let error = refusal(smaller);
    assert_eq!(
        (error.cause(), error.line(), error.column()),
        ("there is no cell at `r9c9`", Some(5), Some(18))
    );

    let mut moved = spec;
    moved.rules[0].placement = Placement::Cells("r1c1 r10c1".into());
    let error = refusal(moved);
    assert_eq!((error.cause(), error.line()), ("rules[0]: there is no cell at `r10c1`", None));
}

#[test]
fn a_model_shows_its_cells_groups_and_rules() {
    let read = model(
        "symbols: [x, y, z]\nvalues: [5, 0, -1]\nlayout: \"p . _\\n_ q _\"\n\
         groups: [rows, p r1c3, {cells: q p, name: mine}]\n\
         rules: [{sum: q p, clue: 4}, {each: rows, along: a < b}, {cage: p q, clue: '?'}]",
    );
    assert_eq!(read.values(), [5, 0, -1]);
    let cells: Vec<_> = read.cells().map(|cell| (cell.name, cell.position)).collect();
    assert_eq!(
        cells,
        [(Some("p"), (0, 0)), (None, (0, 2)), (None, (1, 0)), (Some("q"), (1, 1)), (None, (1, 2))]
    );
    let found = ["q", "R2C2", "r1c3", "r1c2", "r0c0", "Q", ""].map(|name| read.find_cell(name));
    assert_eq!(found, [Some(3), Some(3), Some(1), None, None, None, None]);

    let groups: Vec<_> = read.groups().map(|group| (group.name, group.cells)).collect();
    assert_eq!(groups, [("row 1", vec![0, 1]), ("row 2", vec![2, 3, 4]), ("mine", vec![3, 0])]);

    let rules: Vec<_> = read.placed_rules().map(|rule| (rule.kind, rule.cells, rule.clue)).collect();
    let sum = (Some("sum"), vec![3, 0], Some(4));
    assert_eq!(
        rules,
        [sum, (None, vec![0, 1], None), (None, vec![2, 3, 4], None), (Some("cage"), vec![0, 3], None)]
    );
    assert!(read.placed_rules().map(|rule| rule.text).eq(read.rules()));
}

#[test]
fn a_board_from_code_equals_one_from_text() {
    let thermo = bundled("thermo");
    let mut board = Board::blank(&thermo);
    assert_eq!(board.clues(), 0);
    for (cell, symbol) in thermo.givens().symbols().enumerate() {
        board.set(&thermo, cell, 8).unwrap();
        match symbol {
            Some(symbol) => board.set(&thermo, cell, symbol).unwrap(),
            None => board.clear(cell).unwrap(),
        }
        assert_eq!(board.get(cell).unwrap(), symbol);
    }
    assert_eq!(&board, thermo.givens());
    assert_eq!(Board::from_symbols(&thermo, board.symbols()).unwrap(), board);
}

#[test]
fn candidates_restrict_a_cell_and_leave_no_trace() {
    for symbols in [3, 128] {
        let read = model(&format!("{{symbols: {symbols}, grid: 1x2}}"));
        let solver = Solver::new(&read).unwrap();
        let last = symbols - 1;
        let mut board = Board::blank(&read);
        for kept in [vec![0, last], vec![], vec![last], (0..symbols).collect()] {
            board.set_candidates(&read, 0, kept.clone()).unwrap();
            assert_eq!(board.candidates(&read, 0).unwrap(), kept);
            assert_eq!(board.get(0).unwrap(), (kept.len() == 1).then_some(last));
            assert_eq!(solver.solve(&board, &Search::new()).count, (kept.len() * symbols) as u64);
        }
        assert_eq!(board, Board::blank(&read));
    }
}

#[test]
fn a_bad_edit_is_refused_and_changes_nothing() {
    let (small, large) = (bundled("sudoku4"), bundled("sudoku"));
    let before = small.parse_board("12.. .... .... ....").unwrap();
    let mut board = before.clone();
    for (result, cause) in [
        (board.set(&small, 16, 0), "there is no cell number 16"),
        (board.set(&small, 0, 4), "there is no symbol number 4"),
        (board.set(&small, 0, 256), "there is no symbol number 256"),
        (board.set(&large, 0, 8), "the board has 16 cell(s), but the model has 81"),
        (board.clear(65_536), "there is no cell number 65536"),
        (board.get(16).map(drop), "there is no cell number 16"),
        (board.candidates(&small, 16).map(drop), "there is no cell number 16"),
        (board.set_candidates(&small, 0, [1, 200]), "there is no symbol number 200"),
        (Board::from_symbols(&small, [None; 15]).map(drop), "the board has 15 cell(s), but the model has 16"),
        (Board::from_symbols(&small, [Some(4); 16]).map(drop), "there is no symbol number 4"),
    ] {
        assert_eq!(result.unwrap_err().cause(), cause);
    }
    assert_eq!(board, before);
    assert!(Board::from_symbols(&small, std::iter::repeat(None)).is_err());
}

#[test]
fn an_error_through_a_bundled_kind_blames_what_uses_it() {
    for (yaml, column) in [
        ("rules: [{sandwich: r1c1-r1c4, clue: 5, start: {t: 0}}]", 9),
        ("define: {mine: {kind: sandwich, start: {t: 0}}}", 10),
    ] {
        let error = Model::from_yaml("m.yaml", &format!("extends: sudoku4\n{yaml}")).unwrap_err();
        assert_eq!((error.file(), error.line(), error.column()), (Some("m.yaml"), Some(2), Some(column)));
        assert!(error.cause().starts_with("in the kind `"), "{error}");
    }
    let replaced = ConditionSpec::of_kind("sandwich").clue(5).total("t", 0, "t+x");
    for (spec, start) in [
        (
            bundled("sudoku4").spec().rule(replaced.clone().on("r1c1-r1c4")),
            "rules[0]: in the kind `sandwich`, ",
        ),
        (bundled("sudoku4").spec().define("mine", replaced), "definitions[0]: in the kind `mine`, "),
    ] {
        let error = refusal(spec);
        assert!(error.file().is_none() && error.cause().starts_with(start), "{error}");
    }
}

#[test]
fn a_placed_rule_knows_its_entry_before_and_after_its_clue_is_filled() {
    let template = model(
        "extends: sudoku4\nrules: [{kind: sum, each: diagonals, clue: '?'}, {each: diagonals, holds: sum > 0}, \
         {sum: r1c1 r1c2, clue: '?'}]",
    );
    let entries = |model: &Model| model.placed_rules().map(|rule| rule.entry).collect::<Vec<_>>();
    assert_eq!(entries(&template), [0, 0, 1, 1, 2]);

    let made = Solver::new(&template).unwrap().generate(&Generate::new(1)).unwrap().remove(0);
    let filled = made.model.unwrap();
    assert_eq!(entries(&filled), [0, 1, 2, 2, 3]);
    let spec = filled.spec();
    for rule in filled.placed_rules() {
        assert_eq!(spec.rules[rule.entry].condition.clue, rule.clue.map(Into::into));
    }
    assert_eq!(spec.rules[0].condition.kind.as_ref().unwrap().to_string(), "sum");
}
