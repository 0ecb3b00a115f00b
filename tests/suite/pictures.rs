//! Pictures and booklets, through the binary. `media` reads each format back, and `tests/browser` plays the pages.

use crate::support::{EASY, Ran, run_in};

/// Runs the binary, and reads the file that its last argument names.
fn draw(args: &[&str], stdin: &str) -> (Ran, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(folder.path(), args, stdin);
    (ran, std::fs::read(folder.path().join(args[args.len() - 1])).unwrap_or_default())
}

fn svg(args: &[&str], stdin: &str) -> String {
    let (ran, bytes) = draw(&[args, &["-o", "out.svg"]].concat(), stdin);
    String::from_utf8(bytes)
        .ok()
        .filter(|svg| svg.ends_with("</svg>\n"))
        .unwrap_or_else(|| panic!("{}", ran.err))
}

#[test]
fn the_ending_chooses_the_medium() {
    for (file, start) in
        [("a.svg", "<svg"), ("a.PNG", "\u{fffd}PNG"), ("a.pdf", "%PDF"), ("a.html", "<!doctype")]
    {
        let (ran, bytes) = draw(&["render", "-o", file], EASY);
        assert!(String::from_utf8_lossy(&bytes).starts_with(start), "{file}: {}", ran.err);
    }
}

#[test]
fn givens_and_solved_cells_differ() {
    let (puzzle, solved) = (svg(&["render"], EASY), svg(&["solve"], EASY));
    let digits = |svg: &str, weight: &str| svg.matches(&format!("\"middle\"{weight}>")).count();
    assert_eq!([digits(&puzzle, " font-weight=\"bold\""), digits(&puzzle, "")], [32, 0]);
    assert_eq!([digits(&solved, " font-weight=\"bold\""), digits(&solved, "")], [32, 49]);
}

#[test]
fn the_hexagram_is_a_regular_star() {
    let svg = svg(&["render", "-m", "hexagram"], "");
    let centre =
        |circle: &str| [1, 3].map(|field| circle.split('"').nth(field).unwrap().parse::<f64>().unwrap());
    let centres: Vec<[f64; 2]> = svg.split("<circle").skip(1).map(centre).collect();
    let [x, y] = [0, 1].map(|axis| centres.iter().map(|centre| centre[axis]).sum::<f64>() / 12.0);
    let mut radii: Vec<f64> = centres.iter().map(|centre| (centre[0] - x).hypot(centre[1] - y)).collect();
    radii.sort_by(f64::total_cmp);
    assert!(radii.len() == 12 && radii[5] - radii[0] < 0.01 && radii[11] - radii[6] < 0.01);
    assert!((radii[6] / radii[0] - 3f64.sqrt()).abs() < 0.001);
}

#[test]
fn each_rule_is_explained_and_names_stay_text() {
    let svg = svg(&["render", "-m", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/styles.yaml")], "");
    let words: Vec<&str> = svg.split("</text>").filter_map(|text| text.rsplit('>').next()).collect();
    for note in [
        "Every style &lt;b&gt;&amp;",
        "Dotted cage",
        "(V): the values add up to 5.",
        "Green line with a dark core: neighbours differ by at least 2.",
        "In r1c5 r5c6: a + b &gt; 3.",
    ] {
        assert!(words.join(" ").contains(note), "{note}");
    }
}

#[test]
fn a_booklet_has_its_pages() {
    let args = "generate -m kadoku -n 12 --seed 1 --difficulty easy --per-page 4 --answers --paper letter -o book.pdf";
    let (ran, bytes) = draw(&args.split(' ').collect::<Vec<_>>(), "");
    let pdf = String::from_utf8_lossy(&bytes).replace(' ', "");
    assert_eq!((ran.status, pdf.matches("/MediaBox[00612792]").count()), (0, 4));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (args, cause) in [
        (&["render", "--title", "\u{10fffd}", "-o", "a.png"][..], "U+10FFFD"),
        (&["generate", "--title", "\u{10fffd}", "-o", "a.pdf"], "U+10FFFD"),
        (&["render", "--font", env!("CARGO_BIN_EXE_xsolve"), "-o", "a.pdf"], "not a font"),
        (&["render", "-o", "a.jpg"], ".png"),
        (&["generate", "--answers", "-o", "a.txt"], ".pdf"),
        (&["count", "-o", "a.svg"], "no pictures"),
    ] {
        let (ran, bytes) = draw(args, "");
        assert!(ran.status == 2 && ran.err.contains(cause) && bytes.is_empty(), "{args:?}: {}", ran.err);
    }
}
