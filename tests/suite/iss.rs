//! The text and links of Interactive Sudoku Solver, in and out.

use std::path::Path;

use proptest::prelude::*;
use xsolve::{ErrorKind, Export, Exported, InputError, Model, Search, Target};

use crate::support::{count, keep_seed, model, run, table};

fn try_read(text: &str) -> Result<Model, InputError> {
    keep_seed("iss", text);
    Model::from_text("test.iss", text)
}

fn read(text: &str) -> Model {
    try_read(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn solutions(model: &Model) -> u64 {
    count(model, &Search::new().threads(1))
}

fn written(model: &Model) -> Exported {
    Export::new(model, model.givens()).write(Target::Iss).unwrap()
}

/// The text without its comments, on one line.
fn items(model: &Model) -> String {
    written(model).text.lines().filter(|line| !line.starts_with('#')).collect()
}

/// Small random puzzles with each type of constraint, and how many solutions ISS finds for them.
fn counted() -> Vec<(u64, String)> {
    let rows = table(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/iss.tsv"));
    rows.into_iter().map(|row| (row[0].parse().unwrap(), row[1].clone())).collect()
}

#[test]
fn each_type_has_the_count_that_iss_gives_it() {
    for (expected, text) in counted() {
        assert_eq!(solutions(&read(&text)), expected, "{text}");
    }
}

#[test]
fn each_type_keeps_its_count_when_written_again() {
    for (expected, text) in counted() {
        let original = read(&text);
        let again = written(&original);
        assert!(again.warnings.is_empty(), "{text}");
        assert_eq!(solutions(&read(&again.text)), expected, "{text}\n{}", again.text);
        assert_eq!(solutions(&model(&original.to_yaml(original.givens()))), expected, "{text}");
    }
}

fn assert_counts(cases: &[(&str, u64)]) {
    for &(text, expected) in cases {
        assert_eq!(solutions(&read(text)), expected, "{text}");
    }
}

#[test]
fn a_rule_on_a_layer_keeps_to_the_values_of_the_grid() {
    assert_counts(&[
        (".Shape~4x4.Var~A~a~2.~VA1_1_2.~VA2_1_2.EqualityCage~VA1~VA2", 0),
        (".Shape~1x1~9~Raw.Var~A~a~2.~VA1_1_2_3~VA2_1_2_3.Entropic~VA1~VA2", 0),
        (".Shape~1x1~9~Raw.Var~A~a~2.~VA1_1_2_3~VA2_1_2_3.Or.Entropic~VA1~VA2.~R1C1_1.End", 9),
        (".Shape~3x3~9.ChaosConstruction.~R1C1_1~R1C2_2~R1C3_3~R2C1_4~R2C2_5~R2C3_6.Entropic~CC1~CC9", 0),
    ]);
}

#[test]
fn an_item_that_comes_to_nothing_is_no_alternative() {
    assert_counts(&[
        (".Shape~4x4.Or.~R1C1_1..~R1C1_2.End", 144),
        (".Shape~4x4.Or.XSum~R1~~.~R1C1_1.End", 72),
        (".Shape~4x4.Or.Pair~AAA~_.~R1C1_1.End", 72),
        (".Shape~4x4.Or.NFA~.Regex~MQ.~R1C1_1.End", 72),
        (".Shape~4x4.Or..End", 0),
        (".Shape~4x4.Or.And..End.~R1C1_1.End", 288),
    ]);
}

#[test]
fn one_diagonal_twice_is_not_both() {
    assert_counts(&[(".Shape~3x3.Diagonal~1.Diagonal~01", 6), (".Shape~3x3.Diagonal~1.Diagonal~-1", 0)]);
}

#[test]
fn a_paragraph_may_be_a_grid_in_any_of_its_forms() {
    let pencil_marks = format!("12.{}\n\n.~R1C1_2_3", "123".repeat(8));
    assert_counts(&[
        ("1112\n1222\n3334\n3444\n\n.~R1C1_1", 36),
        ("aaab\nabbb\ncccd\ncddd\n# The given\n.~R1C1_1", 36),
        ("1...............AAABABBBCCCDCDDD\n\n.Shape~4x4", 36),
        ("https://sigh.github.io/Interactive-Sudoku-Solver/?q=1...............AAABABBBCCCDCDDD", 36),
        ("1 . | . .\n. . | . .\n---------\n. . | . .\n. . | . .\n\n.~R1C2_2", 24),
        (".~R1C2_2\n\n1_______________", 24),
        ("=1234341221434321\n\n.Shape~4x4", 1),
        (&pencil_marks, 4),
    ]);
    let rows = (1..=9).map(|row| (1..=9).map(|column| format!("~R{row}C{column}")).collect::<String>());
    let cages: String = rows.map(|cells| format!(".Cage~45{cells}")).collect();
    let long: String = (0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)).collect();
    let diagonals = ".Diagonal~1.Diagonal~-1";
    for text in [
        format!("{}\n\n{diagonals}", "j<<<<<<<<".repeat(9)),
        format!("3x3::k:{long}\n\n{diagonals}"),
        format!("3x3:d:k:{long}"),
    ] {
        assert_eq!(read(&text).spec(), read(&format!("{cages}{diagonals}")).spec(), "{text}");
    }
}

#[test]
fn a_title_is_passed_over_but_no_part_of_a_puzzle_is() {
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4";
    assert_counts(&[
        ("My puzzle\n.Shape~4x4.~R1C1_1", 72),
        ("Day 3: Towers\n\n```\n.Shape~4x4.~R1C1_1\n```", 72),
        (&format!("Day 3: Towers\n{link}"), 288),
        (&format!("My puzzle\n{link}\n.~R1C1_1"), 72),
    ]);
    for (text, line) in [
        (format!("{link}\n# more\n.~R1C1_1"), 1),
        (format!("My puzzle\n{link}\n\n.~R1C1_1"), 2),
        (format!("My puzzle\n.Shape~4x4.~R1C1_1\n{link}"), 3),
        (format!("{link}&mode=count-solutions\n.~R1C1_1"), 1),
        (format!("AAAB\nABBB\nCCCD\nCDDD\n\n{link}"), 1),
        (format!("{link}\n{link}\n\n.~R1C1_1"), 4),
        ("AntiKnight\n.Shape~4x4".to_owned(), 1),
        ("aaab\nabbb\ncccd\ncdd\n\n.Shape~4x4".to_owned(), 1),
    ] {
        assert_eq!(try_read(&text).map(|_| ()).map_err(|error| error.line()), Err(Some(line)), "{text}");
    }
}

#[test]
fn comments_breaks_and_links_make_no_difference() {
    let plain = read(".Shape~4x4.Pair~evH~_a%20b~R1C1~R2C3.~R1C1_2").spec();
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Pair~evH~_a%2520b~R1C1~R2C3.~R1C1_2";
    for text in [
        "\u{feff}# A title\r\n.Shape~4x4\r\n\r\n  # Why.\r\n.Pair~evH~_a%20b\r\n  ~R1C1~r2c3 .~R1C1_2\r\n",
        "```\n.Shape~4x4.Pair~evH~_a%20b~R1C1~R2C3.Given~R1C1_2_3~R1C1_1_2\n```",
        "2...\n....\n....\n....\n\n.Pair~evH~_a%20b~R1C1~R2C3",
        "..Shape~4x4.Pair~evH~_a%20b~R1C1~R2C3.~R1C1_2.",
        link,
        &format!("<{link}&mode=count-solutions>"),
        &format!("{}\n{}", &link[..70], &link[70..]),
        &link.replace("https://sigh.github.io/Interactive-Sudoku-Solver", "http://localhost:4000"),
    ] {
        assert_eq!(read(text).spec(), plain, "{text}");
    }
}

#[test]
fn a_chaos_clue_has_a_ring_or_names_its_cells() {
    let chaos = ".Shape~4x4.NoBoxes.ChaosConstruction.~R1C1_1~R1C2_2";
    let text = format!("{chaos}.ChaosCount~R1C3.ChaosArrow~R3C1");
    let usual = read(&text);
    assert_eq!(solutions(&usual), 162);
    let yaml = |text: &str| {
        let model = read(text);
        model.to_yaml(model.givens())
    };
    let ringed = yaml(&text);
    assert!(ringed.contains("count-ring: r1c3") && ringed.contains("sight-ring: r3c1"), "{ringed}");
    assert!(
        items(&usual).contains(".ChaosCount~R1C3~0~CC3") && items(&usual).contains(".ChaosArrow~R3C1~0~CC9")
    );
    let others = yaml(&format!("{chaos}.ChaosCount~R1C3~1.ChaosArrow~R3C1~1"));
    assert!(
        others.contains("count-others-ring: r1c3") && others.contains("sight-others-ring: r3c1"),
        "{others}"
    );
    let own = yaml(&format!("{chaos}.ChaosCount~R4C4~0~CC1~CC3.ChaosArrow~R3C1~0~CC9~CC10"));
    assert!(!own.contains("ring") && !own.contains("mark"), "{own}");
}

#[test]
fn the_spec_is_what_a_person_would_write() {
    let text = ".Shape~4x4.Diagonal~1.Diagonal~-1.AntiKnight.Thermo~R1C1~R1C2~R1C3.~R4C4_1~R3C1_2_4\
                .Pair~Ch~_Step~R2C1~R2C2~~R3C3~R3C4.Var~S~shade~4x4.Replicate~__P~VS1.~VS1_1_2.End\
                .Replicate~3d~VS1.Sum~6~VS1~VS2~VS5~VS6.End";
    let puzzle = read(text);
    let yaml = puzzle.to_yaml(puzzle.givens());
    for piece in [
        "{boxes: 2x2}",
        "- diagonals",
        "{every: knight, holds: a != b}",
        "{thermo: r1c1-r1c3}",
        "{even: r3c1}",
        "{step-2: r3c3 r3c4}",
        "shade: {symbols: 1-2}",
        "every: shade.r1c1-r2c2",
        "givens: {r4c4: 1}",
    ] {
        assert!(yaml.contains(piece), "{piece}\n{yaml}");
    }
    assert_eq!(yaml.matches("along:").count(), 1, "{yaml}");
    let pill = ".Shape~9x9.Or.PillArrow~2~R1C1~R1C2~R2C1~R3C1.Thermo~R1C1~R1C2.End";
    assert_eq!(items(&read(pill)), pill);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (item, cause) in [
        (".Thermos~R1C1~R1C2", "unknown constraint `Thermos`"),
        (".Or.Thermo~R1C1~R1C2.Fog~R1C1.End", "unknown constraint `Fog`"),
        (".Thermo~R1C1~R5C1", "`R5C1`, which is not a cell"),
        (".Thermo", "`Thermo` has 0 cell(s)"),
        (".Cage~x~R1C1", "`x` where a number belongs"),
        (".~R1C1_5", "has the value 5"),
        (".Or.Thermo~R1C1~R1C2", "`Or` has no end"),
        (".End", "`End` ends nothing"),
        (".Or.AntiKnight.End", "cannot stand inside `Or`"),
        (".Replicate~B.Or.XSum~R1~3~.End.End", "cannot stand inside `Replicate`"),
        (".Replicate~I.Thermo~R1C1~R1C2.End", "copied to where there is no cell"),
        (".StrictXV.Or.V~R1C1~R1C2.X~R1C1~R1C2.End", "cannot tell which pairs to spare"),
        (".WhiteDot~R1C1~R3C3", "no two cells that share a side"),
        (".LittleKiller~9~R4C4", "where no diagonal of ISS does"),
        (".Entropic~R1C1~R1C2", "needs nine values"),
        (".Shape~6x6", "differs from an earlier one"),
        (".Jigsaw~0011", "4 labels for 16 cells"),
        (".Pair~_________~_~R1C1~R1C2", "more values than the puzzle has"),
        (".PairX~C~_~R1C1~R1C2", "depends on the order"),
        (".NFA~_w~_~R1C1", "damaged key"),
        (".NFA~AWlBQA~_~R1C1~-~R2C3", "cannot tell apart"),
        (".Regex~%281~R1C1", "faulty expression `(1`"),
        (".ChaosArrow~R1C1", "no regions to count in"),
        (".Var~A~~2000", "past ISS's 1,000 cells"),
    ] {
        let error = try_read(&format!("# Mine\n.Shape~4x4\n{item}\n")).unwrap_err();
        assert!(error.cause().contains(cause), "{item}: {error}");
        assert_eq!((error.file(), error.line()), (Some("test.iss"), Some(3)), "{error}");
    }
    let error = try_read("https://sigh.github.io/Interactive-Sudoku-Solver/?code=abc").unwrap_err();
    assert!(error.cause().contains("has no puzzle in it"), "{error}");
}

#[test]
fn copies_and_nesting_are_bounded() {
    let copies = format!("{}{}", ".Replicate~_____________H".repeat(10), ".End".repeat(10));
    let nested = format!("{}{}", ".And~".repeat(100_000), ".End".repeat(100_000));
    // The innermost has no copies, so what it holds must cost nothing.
    let unused = format!(".Replicate~{}.End", ".Thermo~R1C1~R1C2".repeat(20_000));
    let idle = format!("{}{unused}{}", ".Replicate~_____________H".repeat(4), ".End".repeat(4));
    // The key has 65,534 accepting states, and each name makes another kind of it.
    let lists: String = (0..1000).map(|name| format!("~_n{name}~R1C1")).collect();
    // This one has a single move, to state 65,535, and each part gets a copy of all the states.
    let parts = format!(".Shape~4x4.NFA~PQAAQAAjn__g~_{}~-", "~R1C1~-".repeat(70_000));
    for text in [copies, parts, nested, idle, format!(".Shape~4x4.NFA~PMAAf_-DAABA{lists}")] {
        assert_eq!(Model::from_text("test.iss", &text).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_clue_that_a_later_one_replaces_gets_a_warning() {
    let puzzle = read(".Shape~4x4\n.Skyscraper~R1~2~2\n.Skyscraper~R1~3~");
    assert_eq!(solutions(&puzzle), solutions(&read(".Shape~4x4.Skyscraper~R1~3~2")));
    assert_eq!(puzzle.warnings().iter().map(InputError::line).collect::<Vec<_>>(), [Some(2)]);
    assert_counts(&[
        (".Shape~2x2~4~Raw.Or.Quad~R1C1~1.Quad~R1C1~2.End", 240),
        (".Shape~2x2~4~Raw.Or.And.Quad~R1C1~1.Quad~R1C1~2.End.End", 175),
    ]);
}

#[test]
fn rules_are_written_by_what_they_mean() {
    let yaml = "
        extends: sudoku4
        groups: [diagonals]
        define: {thermo: {along: a > b}, rising: {along: a<b}}
        rules: [thermo: r1c1 r1c2, rising: r2c1 r3c2 r3c3, {skyscraper: r4c4-r4c1, clue: 2}]
        givens: {r1c1: 4}";
    assert_eq!(
        items(&model(yaml)),
        ".Shape~4x4.~R1C1_4.Diagonal~-1.Diagonal~1.GreaterThan~R1C1~R1C2.Thermo~R2C1~R3C2~R3C3.Skyscraper~R4~~2"
    );
    assert_eq!(items(&Model::bundled("miracle").unwrap()), ".Shape~9x9.AntiKnight.AntiKing.AntiConsecutive");
    let undotted = model("extends: sudoku\nrules: [{kind: no-white-dot, every: orthogonal}]");
    assert_eq!(items(&undotted), ".Shape~9x9.AntiConsecutive");
    let strict = ".Shape~4x4.WhiteDot~R1C1~R1C2.StrictKropki";
    let chaos = ".Shape~4x4.NoBoxes.ChaosConstruction.ChaosArrow~R1C1~1~CC1~CC2~CC3~-~CC1~CC5";
    let ranks = ".Shape~9x9.FullRank~R1~6~.FullRank~R2~9~.FullRank~C3~~20";
    for text in [strict, chaos, ranks] {
        assert_eq!(items(&read(text)), text);
    }
}

#[test]
fn a_full_rank_is_told_in_words() {
    let model = read(".Shape~4x4.FullRank~R1~6~");
    let yaml = model.to_yaml(model.givens());
    assert!(yaml.contains("description: this line is above 1 of the three other rows"), "{yaml}");
}

#[test]
fn a_kind_that_iss_lacks_comes_back_as_itself_or_as_the_nearest_marks() {
    let lines = ["{nabner: r1c1 r2c2 r3c4}", "{slow-thermo: r1c1 r2c2 r3c4}", "{parity: r1c1 r2c2 r3c4}"];
    let others = [
        ("fortress: r1c2", "{greater: r1c2 r1c1}, {greater: r1c2 r1c3}, {greater: r1c2 r2c2}"),
        ("clone: r1c1 r1c2 | r4c4 r4c5", "{equal: r1c1 r4c4}, {equal: r1c2 r4c5}"),
    ];
    let sudoku = |rules: &str| model(&format!("{{extends: sudoku, rules: [{rules}]}}"));
    let rules_of =
        |puzzle: &Model| puzzle.to_yaml(puzzle.givens()).split_once("rules:").unwrap().1.to_owned();
    for (rule, expected) in lines.map(|line| (line, line)).into_iter().chain(others) {
        assert_eq!(rules_of(&read(&written(&sudoku(rule)).text)), rules_of(&sudoku(expected)));
    }
}

#[test]
fn what_iss_has_no_name_for_keeps_its_count() {
    let regions =
        "{symbols: 3, grid: 3x3, layers: {region: {regions: 3}}, groups: [rows, columns, regions: region]";
    let sudokus = [
        "rules: [{quadruple: r2c2-r3c3, clue: [1, 1]}, {quadruple: r2c2-r3c3, clue: [2]}]",
        "rules: [fortress: r2c2 r2c3, {product: r3c1 r4c2 r3c3, clue: 12}]",
        "rules: [{cells: r4c1 r4c3 r1c4, holds: 1000 * a + b == 1000 * c + 2}]",
        "rules: [{connected: r1c1-r2c3, where: x == 4}]",
        "rules: [{any: [kind: x-sum, kind: skyscraper], cells: r1c1-r1c4, clue: 3}]",
        "values: [2, 4, 6, 30], rules: [{cage: r1c1 r1c2, clue: 10}]",
        "symbols: 0-3, rules: [{sandwich: r1c1-r1c4, clue: 1}]",
        "layers: {shade: {symbols: 0-1}}, rules: [{every: r1c1 shade.r1c1, holds: (a > 1) == b}, {connected: shade}]",
    ];
    let others = [
        format!("{regions}, rules: [{{cells: r2c2 region.r3c3, holds: a == b}}]}}"),
        "{symbols: 2, grid: 1x18, rules: [{cells: grid, along: a <= b}]}".to_owned(),
        "extends: hexagram".to_owned(),
    ];
    for yaml in sudokus.map(|keys| format!("{{extends: sudoku4, {keys}}}")).iter().chain(&others) {
        let original = model(yaml);
        let Exported { text, warnings, .. } = written(&original);
        assert!(warnings.is_empty() && solutions(&original) > 0, "{yaml}");
        assert_eq!(solutions(&read(&text)), solutions(&original), "{yaml}\n{text}");
    }
}

#[test]
fn a_named_constraint_is_not_written_where_iss_would_refuse_it() {
    for (grid, rule, expected) in [
        ("4x4", "{little-killer: r1c1..r4c4, clue: 9}", ".LittleKiller~9~R1C1"),
        ("4x4", "{little-killer: r4c4..r1c1, clue: 9}", ".Sum~9~R4C4~R3C3~R2C2~R1C1"),
        ("4x4", "{little-killer: r3c4..r1c2, clue: 9}", ".LittleKiller~9~R3C4"),
        ("4x4", "{little-killer: r4c2..r2c4, clue: 9}", ".LittleKiller~9~R4C2"),
        ("4x2", "{little-killer: r2c2 r1c1, clue: 5}", ".Sum~5~R2C2~R1C1"),
        ("2x4", "{little-killer: r2c2 r1c3, clue: 5}", ".Sum~5~R2C2~R1C3"),
        ("4x4", "{sandwich: r1c1-r1c4, clue: 5}", ".Sandwich~5~R1"),
        ("4x4", "{sandwich: r1c1-r1c4, clue: 6}", ".NFA~"),
        ("4x4", "{skyscraper: r1c1-r1c4, clue: 5}", ".NFA~"),
    ] {
        let text = items(&model(&format!("{{extends: latin, symbols: 4, grid: {grid}, rules: [{rule}]}}")));
        assert!(text.contains(expected), "{rule}\n{text}");
    }
    assert!(!items(&model("{extends: sudoku4, rules: [between: r1c1 r2c2]}")).contains(".Between"));
}

#[test]
fn a_chaos_construction_stands_only_for_square_regions_whose_numbers_do_not_matter() {
    let is_chaos = |groups: &str, keys: &str| {
        let board = "symbols: 4, grid: 4x4, layers: {region: {regions: 4}}";
        let yaml = format!("{{{board}, groups: [rows, columns, regions: region, {groups}], {keys}}}");
        items(&model(&yaml)).contains(".ChaosConstruction")
    };
    assert!(is_chaos("region.r1c1 region.r2c2", ""));
    assert!(!is_chaos("r2c2 region.r1c4", ""));
    assert!(!is_chaos("", "rules: [{cells: r2c2 region.r4c1, holds: a != b}]"));
    assert!(!is_chaos("", "lattice: hex"));
}

#[test]
fn what_iss_cannot_hold_is_stated_in_words() {
    let yaml = "{extends: sudoku4, rules: [any: [{connected: grid, where: x > 2}, thermo: r1c1 r1c2]]}";
    let Exported { text, warnings, .. } = written(&model(yaml));
    assert!(matches!(&warnings[..], [only] if only.cause().contains("x > 2")), "{warnings:?}");
    assert!(text.contains(&format!("# {}\n", warnings[0].cause())), "{text}");
    let large = Model::bundled("sudoku25").unwrap();
    let error = Export::new(&large, large.givens()).write(Target::Iss).unwrap_err();
    assert_eq!(error.cause(), "ISS holds 16 symbols, but the model has 25");
}

#[test]
fn the_command_line_writes_a_link_that_it_reads() {
    let text = run("export --to iss --model .Shape~4x4.Thermo~R1C1~R1C2", "").out;
    let link = text.lines().find_map(|line| line.strip_prefix("# https")).unwrap();
    assert_eq!(run(&format!("count --model https{link}"), "").out, "144\n");
}

proptest! {
    #[test]
    fn a_damaged_text_is_refused_or_read(
        row in any::<prop::sample::Index>(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "[~._0-9RCVx-]{0,2}"), 1..4),
    ) {
        let mut text = row.get(&counted()).1.clone();
        for (place, length, new) in edits {
            let start = place.index(text.len());
            text.replace_range(start..text.len().min(start + length), &new);
        }
        match Model::from_text("test.iss", &text) {
            Ok(puzzle) => prop_assert!(Model::from_yaml("copy", &puzzle.to_yaml(puzzle.givens())).is_ok(), "{text}"),
            Err(error) => prop_assert!(error.line().is_some(), "{text}\n{error}"),
        }
    }
}
