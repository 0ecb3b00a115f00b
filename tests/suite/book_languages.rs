//! Books in other languages. They are read back from SVG and the player's data, which need no font for their script.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;
use xsolve::{Book, Figure, Language, Medium, Model};

use crate::books::{words, written};
use crate::marks::{book, examples, sudoku};
use crate::support::{model, run, run_in};

const TRANSLATED: [&str; 2] = ["ja", "zh"];

fn language(name: &str) -> Language {
    Language::bundled(name).unwrap()
}

fn player_data(book: &Book) -> Value {
    serde_json::from_slice(&book.write(Medium::PlayerData).unwrap()).unwrap()
}

/// The sentence and the notes of the book's first board.
fn notes(book: &Book) -> String {
    let data = player_data(book);
    Vec::from_iter(data["boards"][0]["notes"].as_array().unwrap().iter().filter_map(Value::as_str)).join(" ")
}

/// Its words of two or more small Latin letters, but for those that the model has as names or in formulas.
fn english<'t>(text: &'t str, own: &[&str]) -> Vec<&'t str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase());
    words.filter(|word| word.len() > 1 && !own.contains(word)).collect()
}

#[test]
fn the_bundled_languages_lack_no_phrase() {
    assert_eq!(Vec::from_iter(Language::bundled_names()), ["en", "ja", "zh"]);
    for name in Language::bundled_names() {
        let warnings = Book::new([]).language(language(name)).warnings();
        assert!(warnings.is_empty(), "{}", warnings[0]);
    }
}

#[test]
fn no_bundled_model_or_kind_has_english_left() {
    let models = Model::bundled_names().map(|name| Model::bundled(name).unwrap());
    let languages = TRANSLATED.map(language);
    for model in models {
        for language in &languages {
            let words = words(book(&model).language(language.clone()).write(Medium::Svg).unwrap());
            assert_eq!(english(&words, &["shade", "region"]), [""; 0], "{words}");
        }
    }
    for (kind, line) in examples().into_iter().filter(|(_, line)| !line.contains("description")) {
        let notes = notes(&book(&sudoku(&[&line])).language(languages[0].clone()));
        assert_eq!(english(&notes, &[]), [""; 0], "{kind}: {notes}");
    }
}

#[test]
fn the_words_around_a_formula_are_translated() {
    let model = sudoku(&[
        "{every: [knight, diagonal], wrap: true, holds: a + b > 3}",
        "{each: rows, start: {t: 0}, step: {t: t + x}, holds: t > clue, clue: 4}",
        "{cells: r1c1-r1c4, for: {low: [1, 2], high: [3, 4]}, holds: a != low + high, pairs: a + b > 2}",
        "{cells: r2c1-r2c6, split: boxes, holds: sum(a) > sum(b)}",
        "{cells: r5c5, around: [row, king], holds: sum(b) > sum(c)}",
        "{connected: r1c1-r3c3, where: x > 4, along: a != b + 1}",
        "{cells: r7c1-r7c3, matches: 1 . .}",
        "{any: [{even: r9c1}, {odd: r9c2}]}",
        "{sum: r4c1-r4c3, clue: 9, draw: outside, colour: orange}",
    ]);
    for name in TRANSLATED {
        let notes = notes(&book(&model).language(language(name)));
        assert_eq!(english(&notes, &["and", "sum", "clue", "low", "high"]), [""; 0], "{notes}");
        assert!(notes.contains("a + b > 3") && notes.contains("t + x") && notes.contains("x > 4"), "{notes}");
    }
}

#[test]
fn the_furniture_of_a_book_is_translated() {
    let args = "generate -m sudoku4 -n 2 --seed 7 --difficulty beginner --answers --name-line";
    for (name, expected) in [
        ("ja", ["名前 日付", "第2問 · 入門", "数独 4×4：解答", "シード 7"]),
        ("ZH", ["姓名 日期", "第2题 · 入门", "四宫数独：答案", "随机种子 7"]),
    ] {
        let words = words(written(&format!("{args} --lang {name} -o a.svg")));
        assert!(expected.iter().all(|phrase| words.contains(phrase)), "{words}");
        assert_eq!(english(&words, &[]), [""; 0]);
    }
    assert!(words(written("solve -m hexagram --lang ja -o a.svg")).contains("解は48個"));
    assert!(words(written("render -m hexagram --answers --lang zh -o a.svg")).contains("有多个解"));
}

#[test]
fn the_player_gets_its_title_and_captions_translated() {
    let model = Arc::new(Model::bundled("killer").unwrap());
    let figure = Figure::new(&model, model.givens().clone()).number(3).level("hard").seed(5);
    let data = player_data(&Book::new([figure]).language(language("zh")));
    assert_eq!([&data["title"], &data["puzzles"][0]["caption"]], ["杀手数独", "第3题 · 困难 · 随机种子 5"]);
    assert_eq!(data["puzzles"][0]["key"], player_data(&book(&model))["puzzles"][0]["key"]);
}

#[test]
fn a_users_own_words_stay_as_they_are() {
    let model = model(
        "{name: 'Puzzle {number}s', description: Sudoku for Ada, extends: sudoku4, \
         rules: [{cells: r1c1, holds: a > 1, description: 'more than {places}'}]}",
    );
    let words = words(book(&model).language(language("ja")).write(Medium::Svg).unwrap());
    assert!(words.starts_with("Puzzle {number}s Sudoku for Ada "), "{words}");
    assert!(words.contains("r1c1：more than {places}。"), "{words}");
}

#[test]
fn a_copy_of_the_english_file_can_be_translated_bit_by_bit() {
    let form = Language::bundled_yaml("en").unwrap().replace("code: en", "code: de");
    let german = form.replace(r#""Puzzle {number}": """#, r#""Puzzle {number}": "{number}. <Rätsel>""#);
    let windows = format!("\u{feff}{}", german.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [german.into_bytes(), windows.into_bytes(), utf16] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("de.yaml"), bytes).unwrap();
        let draw = |file| {
            let ran =
                run_in(folder.path(), &["generate", "-m", "sudoku4", "--lang", "de.yaml", "-o", file], "");
            assert!(ran.err.contains("warning: de.yaml: the phrase `Puzzles` and "), "{}", ran.err);
            std::fs::read(folder.path().join(file)).unwrap()
        };
        let words = words(draw("a.svg"));
        assert!(words.contains("1. &lt;Rätsel&gt;") && words.contains("Fill each cell"), "{words}");
        assert!(String::from_utf8_lossy(&draw("a.pdf")).replace(' ', "").contains("/Lang(de)"));
    }
}

#[test]
fn a_mistake_in_a_language_has_its_line_and_a_cure() {
    for (rest, line, cause, cure) in [
        ("books:\n", 2, "unknown key `books`", "did you mean `book`?"),
        ("book:\n  Name: Name\n  Dates: Datum", 4, "unknown phrase `Dates`", "did you mean `Date`?"),
        ("page:\n  Puzzle {number}: x", 3, "unknown phrase", "same heading"),
        ("book:\n  Puzzle {number}: Rätsel {Nummer}", 3, "unknown placeholder `{Nummer}`", "`{number}`"),
        ("book:\n  Date: Datum {day}", 3, "unknown placeholder `{day}`", "has none"),
        ("book:\n  Puzzle {number}: Rätsel {number", 3, "lacks `{number}`", "plain braces"),
        ("book:\n  '{item}, {next}': '{next}, {item}'", 3, "joins the items", "start with `{item}`"),
        ("book:\n  Date: Datum\n  Date: Tag", 4, "appears twice", "remove one"),
        ("book:\n  Date: [Datum]", 3, "expected text", "write it like"),
        ("book: [Date]", 2, "expected a map", "write it like"),
    ] {
        let error = Language::from_yaml("de.yaml", &format!("code: de\n{rest}")).unwrap_err();
        assert_eq!((error.file(), error.line()), (Some("de.yaml"), Some(line)), "{error}");
        assert!(error.cause().contains(cause) && error.cure().contains(cure), "{error}");
    }
    for text in ["", "book:", "code: Deutsch", "code: de_DE", "code: 'de-\"><'"] {
        let error = Language::from_yaml("de.yaml", text).unwrap_err();
        assert!(error.cause().contains("code") && error.cure().contains("de`"), "{error}");
    }
    for (name, cause) in
        [("de", "use one of en, ja, zh, or give a YAML file"), ("de.yaml", "de.yaml: cannot be read")]
    {
        let ran = run(&format!("generate --lang {name} -o a.svg"), "");
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn the_english_list_has_just_the_phrases_of_the_player() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/player");
    let modules =
        std::fs::read_dir(folder).unwrap().map(|file| std::fs::read_to_string(file.unwrap().path()));
    let source: String = modules.map(Result::unwrap).collect();
    let quoted = |text: &'_ str, before| -> BTreeSet<String> {
        text.split(before).skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
    };
    let mut used = quoted(&source, "words(\"");
    used.insert("This page needs JavaScript.".to_owned());
    let (_, page) = Language::bundled_yaml("en").unwrap().split_once("\npage:").unwrap();
    assert_eq!(quoted(page, "\n  \""), used);
}

#[test]
fn separate_rules_that_say_the_same_do_not_read_as_one() {
    let rules = ["r1c1 r5c5", "r2c2 r6c4", "r3c3 r7c7"]
        .map(|cells| format!("{{sum: {cells}, clue: 7, draw: words}}"));
    let book = book(&sudoku(&rules.each_ref().map(String::as_str)));
    for (name, expected) in [
        ("en", "In r1c1 r5c5; in r2c2 r6c4; in r3c3 r7c7: the values add up to 7."),
        ("ja", "「r1c1 r5c5」、「r2c2 r6c4」、「r3c3 r7c7」のそれぞれで："),
        ("zh", "在“r1c1 r5c5”、“r2c2 r6c4”、“r3c3 r7c7”中分别满足："),
    ] {
        let notes = notes(&book.clone().language(language(name)));
        assert!(notes.contains(expected), "{notes}");
    }
}

#[test]
fn a_users_words_are_not_taken_for_phrases_of_another_topic() {
    for own in ["box", "Name", "easy", "1 or 6", "Puzzle 3", "red"] {
        let rule = format!("{{cells: r1c1, holds: a > 1, description: {own}}}");
        let model = model(&format!("{{name: {own}, description: {own}, extends: sudoku4, rules: [{rule}]}}"));
        let words = words(book(&model).language(language("ja")).write(Medium::Svg).unwrap());
        assert!(
            words.starts_with(&format!("{own} {own} ")) && words.contains(&format!("r1c1：{own}。")),
            "{words}"
        );
    }
    let model = Arc::new(Model::bundled("sudoku4").unwrap());
    for own in ["box", "Name", "Sudoku", "1 or 6"] {
        let book = Book::new([Figure::new(&model, model.givens().clone()).caption(own)]);
        assert_eq!(player_data(&book.language(language("ja")))["puzzles"][0]["caption"], own);
    }
}

/// A model joins these words in English, and a book takes them apart again.
#[test]
fn each_phrase_and_joint_of_a_derived_rule_is_translated() {
    let views = "row, column, box, orthogonal, diagonal, king, knight, outside, up, down, left, right";
    let rules = [
        format!("{{cells: r5c5, around: [{views}], holds: sum(b) > 0}}"),
        "{cells: r1c1-r1c4, split: mirror, holds: sum(a) > 0}".to_owned(),
        "{cells: r1c1-r1c4, split: 2, layer: [grid, s, grid], holds: sum(a) > 0}".to_owned(),
        "{cells: r2c1-r2c3, start: {t: 0, u: 1}, step: {t: t + x, u: u * x}, holds: t > u}".to_owned(),
        "{connected: r3c1-r3c3, where: x > 4, pairs: a != b + 1, matches: 1 . .}".to_owned(),
        "{every: [orthogonal, king], holds: a + b > 2}".to_owned(),
    ];
    let scopes = [
        "each: columns",
        "each: diagonals",
        "each: {boxes: 3x3}",
        "each: groups",
        "every: r1c1-r2c2",
        "every: r1c1-r2c3",
        "every: r1c1 r1c3",
    ];
    let scoped = scopes.map(|scope| format!("{{{scope}, holds: a > 0}}"));
    for rule in rules.iter().chain(&scoped) {
        let model = model(&format!("{{extends: sudoku, layers: {{s: {{symbols: 3}}}}, rules: [{rule}]}}"));
        let notes = notes(&book(&model).language(language("ja")));
        assert_eq!(english(&notes, &["sum"]), [""; 0], "{notes}");
    }
}
