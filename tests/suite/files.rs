//! Files as people and other programs save them.

use xsolve::Model;

use crate::model_errors::assert_refused;
use crate::notation::read;
use crate::support::{EASY, EASY_SOLVED, model, run, run_in};

pub fn rows(each: impl Fn(&str) -> String) -> String {
    (0..9).map(|row| each(&EASY[9 * row..][..9])).collect()
}

pub fn separated(row: &str, blank: &str, separator: &str) -> String {
    row.chars().map(|c| c.to_string().replace('.', blank)).collect::<Vec<_>>().join(separator)
}

fn full_width(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c })
        .collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_form_gives_the_same_puzzle() {
    let sudoku = Model::bundled("sudoku").unwrap();
    let csv = |blank| rows(|row| separated(row, blank, ",") + "\r\n");
    for text in [
        format!("\u{feff}My puzzle\r\n\r\n{}", rows(|row| format!("{row}  \r\n\r\n"))),
        full_width(&csv("0")),
        rows(|row| separated(row, ".", "\u{a0}") + "\n"),
        rows(|row| format!("\"{}\"\n", separated(row, "", "\";\""))),
        format!("Title,,,,,,,,\n,,,,,,,,\n{},,,,,,,,\n", csv("0")),
        format!("{},,,,,,,,\n,,,,,,,,\n", csv("")),
        format!("[{}]", rows(|row| format!("[{}], ", separated(row, "0", ", ")))),
        format!("board = [\n{}]\n", rows(|row| format!("  ['{}'],\n", separated(row, ".", "', '")))),
        format!("grid = np.array([{}])", rows(|row| format!("[{}],\n", separated(row, "None", ",")))),
        format!("int[][] a = {{{}}};", rows(|row| format!("{{{}}},\n", separated(row, "0", ",")))),
        format!("[{}]", separated(EASY, "null", ",")),
        format!(
            "<?xml version='1.0'?><opensudoku><!-- <game data='{EASY_SOLVED}'/> --><game data=\"{EASY}\"/></opensudoku>"
        ),
        format!("id,solution,puzzle,clues\n7,{EASY_SOLVED},{EASY},32\n"),
        format!("[Puzzle]\n{}[State]\n{}", rows(|row| format!("{row}\n")), rows(|row| format!("{row}\n"))),
        format!("{{\"clues\":32,\"puzzle\":\"{EASY}\",\"solution\":\"{EASY_SOLVED}\"}}"),
        format!("Puzzle [1] (easy)\n{EASY} (rated 1.2)"),
    ] {
        assert_eq!(read(&sudoku, &text), [EASY], "{text}");
    }
}

#[test]
fn utf_16_is_read_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    let shard = run("count -m sudoku4 --shard 1/1 --format json", "").out;
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for (file, text) in [
            ("m.yaml", "extends: kadoku\r\nsymbols: 9\r\n"),
            ("p.txt", EASY),
            ("p.dlx", "a b\r\na\r\nb\r\na b"),
            ("s.json", &shard),
        ] {
            std::fs::write(folder.path().join(file), utf16(text, bytes)).unwrap();
        }
        let run = |args: &str| run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "").out;
        assert_eq!(
            [run("count -m m.yaml p.txt"), run("count -m p.dlx"), run("merge s.json")],
            ["1\n", "2\n", "288\n"]
        );
    }
    assert!(run("count", "1\0.\0.\0").err.contains("not UTF-8"));
}

#[test]
fn symbols_are_found_in_other_cases_and_forms() {
    let elements = model("{symbols: [H, He, é, ❤️], grid: 1x4}");
    assert_eq!(read(&elements, "h HE e\u{301} ❤\nＨ ｈｅ É ."), ["H He é ❤️", "H He é ."]);
    assert_eq!(read(&model("{symbols: [a, A, é], grid: 1x4}"), "Aae\u{301}."), ["Aaé."]);
    assert_eq!(read(&model("{symbols: [ab, Ab], grid: 1x3}"), "ab Ab AB"), ["line 1"]);
    assert_eq!(read(&model("{symbols: [X, O], grid: 1x4}"), "xo.o\nXOxO\nx..."), ["XO.O", "XO.O", "line 3"]);
    assert_eq!(read(&model("{symbols: [A, B, C, D], grid: 2x4}"), "Dab\nab..\n..cd"), ["AB....CD"]);
}

#[test]
fn pencil_marks_keep_cells_to_their_candidates() {
    let grid = "+---+\n1 2 | 34 34\n34 34 | 12 12\n2 1 4 3\n4 3 2 1234\n";
    for engine in ["auto", "dlx", "dfs", "sat"] {
        assert_eq!(
            run(
                &format!("count -m sudoku4 --pencilmarks --engine {engine}"),
                &grid.replace("2 1234", "12 12")
            )
            .out,
            "2\n"
        );
        let striking_one_candidate = format!(".234{}", "1234".repeat(15));
        assert_eq!(run(&format!("count -m sudoku4 --engine {engine}"), &striking_one_candidate).out, "216\n");
    }
    assert!(run("count -m sudoku4", grid).err.contains("--pencilmarks"));
    assert_eq!(run("count --pencilmarks", EASY).out, "1\n");
    // A count that is divided by symmetry must see that the marks tell symbols apart.
    assert_eq!(run("count -m sudoku6 --pencilmarks", &format!("12 {}", ". ".repeat(35))).out, "9400320\n");
    let wide = |text: &str| {
        let model = model("{symbols: 16, grid: 1x3}");
        let board = model.read_boards("", text.as_bytes()).pencilmarks().next().unwrap().ok()?.board;
        xsolve::Solver::new(&model).unwrap().solve(&board, &xsolve::Search::new()).count.to_u64()
    };
    assert_eq!(["12 AB 3", "12 1/2/16 3", "12 3 4"].map(wide), [Some(4), Some(3), None]);
}

#[test]
fn a_wrong_size_names_a_model_that_fits() {
    let picture = |name| Model::bundled(name).map(|model| model.picture(model.givens())).unwrap();
    let sixteen = format!("16 12{}", " .".repeat(254));
    for (model, text, given, fitting) in [
        ("sudoku", "1.....2.....".to_owned(), 12, "hexagram"),
        ("sudoku", picture("hexagram"), 12, "hexagram"),
        ("sudoku", picture("sudoku4"), 16, "sudoku4"),
        ("sudoku", picture("sudoku6"), 36, "sudoku6"),
        ("sudoku", picture("sudoku16"), 256, "sudoku16"),
        ("sudoku", sixteen, 256, "sudoku16"),
        ("sudoku", ".".repeat(369), 369, "samurai"),
        ("sudoku4", EASY.to_owned(), 81, "sudoku"),
        ("sudoku6", rows(|row| format!("{row}\n")), 81, "sudoku"),
        ("hexagram", EASY.to_owned(), 81, "sudoku"),
    ] {
        let ran = run(&format!("count -m {model}"), &text);
        assert_eq!(ran.out, "error\n", "{text}{}", ran.err);
        assert!(
            ran.err.contains(&format!("has {given} cells"))
                && ran.err.contains(&format!("--model {fitting}`")),
            "{}",
            ran.err
        );
    }
}

#[test]
fn models_are_read_as_people_type_them() {
    let clean = model("extends: sudoku4\nrules:\n  - {cage: r1c1 r1c2, clue: 3}\ngivens: {r4c4: 1}");
    for typed in [
        "My model\n\nextends: sudoku4\nrules:\n  - {cage: r1c1 r1c2, clue: 3}\ngivens: {r4c4: 1}",
        "extends:\u{a0}sudoku4\r\nrules:  \r\n\u{a0} - {cage: r１c１ r1c2, clue: ３}\r\n\r\ngivens: {r4c4: １}",
    ] {
        let typed = model(typed);
        assert!(typed.rules().eq(clean.rules()) && typed.givens() == clean.givens());
    }
    assert_refused(&[
        ("symbols: 2\nlayout:\n  a b\n  c d", 3, "`layout: |`"),
        ("symbols: 2\nlayout: >\n  a b\n  c d", 2, "`layout: |`"),
        ("extends: sudoku\nrules:\n  - cage: r1c1\n    clue: ?", 4, "`\"?\"`"),
        ("extends: sudoku\nrules: [{cage: r1c1, clue: ?}]", 2, "`\"?\"`"),
        ("extends: sudoku\nrules: [{cage: r1c1, r1c2, clue: 3}]", 2, "a comma ends a value"),
        ("extends: hexagram\nrules: [{cage: a, c, clue: 3}]", 2, "a comma ends a value"),
        ("extends: sudoku\nrules: [{cells: r1c1 r1c2, holds: min(a, b) == 1}]", 2, "put quotes around"),
        ("groups rows\nextends: sudoku", 1, "write `groups: `"),
    ]);
}
