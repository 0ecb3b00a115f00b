//! Links and game IDs among the labels and markup that they are pasted with.

use xsolve::{Export, Model, Search, Target};

use crate::support::{count, model, run_in};

const ISS: &str = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.~R1C1_1";
const ID: &str = "2x2:1o";

/// Each has `@` in place of the link.
const FORMS: [&str; 20] = [
    "Play here: @",
    "Play here: @.",
    "Posted at 10:30 (see @)!",
    "Day 3\n\n1. @",
    "Try \"@\".",
    "[My puzzle](@)",
    "- [@](@)\nEnjoy!",
    "[x](<@>)",
    "**@**",
    "||@||",
    "| Monday | @ |",
    "[url=@]play[/url]",
    "[url]@[/url]",
    "<a href=\"@\">play</a>",
    "<p>\n  <a href='@' target=_blank>@</a>\n</p>",
    "[InternetShortcut]\r\nURL=@\r\n",
    "[{000214A0-0000}]\nProp3=19,11\n[InternetShortcut]\nIDList=\nURL=@\nIconFile=https://a.org/favicon.ico\nHotKey=0",
    "[Desktop Entry]\nName=Mine\nType=Link\nURL=@\nIcon=text-html",
    "<?xml version=\"1.0\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"http://a.org/List-1.0.dtd\">\n\
     <plist>\n<dict>\n\t<key>URL</key>\n\t<string>@</string>\n</dict>\n</plist>",
    "# From https://a.org/\nPlay: @",
];

/// The links to a 4x4 sudoku with one given, which has 72 solutions.
fn links() -> Vec<String> {
    let puzzle = model("{extends: sudoku4, givens: {r1c1: 1}}");
    let link = |target| Export::new(&puzzle, puzzle.givens()).write(target).unwrap().text.trim().to_owned();
    let tatham = format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#{ID}");
    vec![link(Target::Fpuzzles), link(Target::SudokuPad), ISS.to_owned(), tatham]
}

fn solutions(text: &str) -> u64 {
    let read = Model::from_text("saved", text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    count(&read, &Search::new().threads(1))
}

fn refusal(text: &str) -> String {
    Model::from_text("saved", text).expect_err(text).to_string()
}

#[test]
fn a_label_or_markup_makes_no_difference() {
    for link in links() {
        for text in FORMS.map(|form| form.replace('@', &link)) {
            assert_eq!(solutions(&text), 72, "{text}");
            assert_eq!(Model::load(&text).unwrap().spec(), Model::load(&link).unwrap().spec(), "{text}");
        }
        let (start, end) = link.split_at(link.len() - 9);
        assert_eq!(solutions(&format!("[x]({start}\n{end})")), 72, "{link}");
    }
    for text in ["Game ID: 2x2:1o", "Game ID: `2x2:1o`.", "Solo (2:1o)", "[code]2x2:1o[/code]"] {
        assert_eq!(solutions(text), 72, "{text}");
    }
    assert_eq!(solutions(&format!("<a href=\"{}\">x</a>", ISS.replace('?', "?a=b&amp;"))), 72);
}

#[test]
fn a_link_without_a_puzzle_gets_its_own_error() {
    for text in FORMS.map(|form| form.replace('@', "https://tinyurl.com/abc")) {
        assert!(refusal(&text).contains("the link to `tinyurl.com` holds no puzzle"), "{text}");
    }
    assert!(refusal("Play: sudokupad.app/abc").contains("short link"));
    assert!(refusal("Play: https://a.org/abc").contains("short link"));
    assert!(refusal("Seed: 3x3#123456789").contains("random seed"));
    assert!(refusal("Game ID: 2x2:o").contains("15 cells"));
}

#[test]
fn what_may_be_part_of_the_puzzle_is_not_dropped() {
    for link in links().into_iter().chain([ID.to_owned()]) {
        for form in [
            "Play: @ with a knight's move",
            "[x](@) with a knight's move",
            "[x](@).AntiKnight",
            "[x](@)\n.~R1C2_2",
            "Play: @\n\n.Shape~4x4",
            "Add .AntiKnight to @",
            "<a href=\"@\">.~R1C2_2</a>",
            "Givens 12.............. and @",
        ] {
            let error = refusal(&form.replace('@', &link));
            assert!(error.contains("give the link or ID alone"), "{form}\n{error}");
        }
    }
}

#[test]
fn each_labelled_link_is_one_of_a_collection() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        format!("{ISS}&a=b\nDay 2: https://bit.ly/a\nGame ID: 2x2:p\nID: 2x2:o\n[a]({ISS}), [b](2x2:1_2n)");
    std::fs::write(folder.path().join("week"), text).unwrap();
    let ran = run_in(folder.path(), &["count", "--format", "line", "-m", "week"], "");
    assert_eq!(ran.out, "72\nerror\n288\nerror\n72\n24\n");
    assert!(ran.err.contains("week:4: the game ID has 15 cells"), "{}", ran.err);
}

#[test]
fn titles_models_and_other_texts_stay_what_they_are() {
    for title in ["At 10:30, by Ann", "Mini 4x4: one", "Mini 4x4#2", "From logic-masters.de/a"] {
        assert_eq!(solutions(&format!("{title}\n{ID}")), 72, "{title}");
        assert_eq!(solutions(&format!("{title}\n.Shape~4x4")), 288, "{title}");
    }
    assert_eq!(solutions(&format!("extends: sudoku4 # {ISS}\ndescription: see [this]({ISS})")), 288);
    assert!(refusal(&format!("extends: sudoku4\nPlay here: {ISS}")).contains("unknown key `Play here`"));
    assert!(refusal("size: 4\nbox: 2\nby: Ann\nsee: https://a.org/b").contains("unknown key `size`"));
    let grid = ["[{}, {}, {}, {}]"; 4].join(",");
    let json = format!("{{\"size\": 4,\n\"title\": \"{ISS}\",\n\"author\": \"{ID}\",\n\"grid\": [{grid}]}}");
    assert_eq!(solutions(&json), 288);
}
