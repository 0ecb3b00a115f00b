//! Reads each medium back, to see that it shows the puzzle: the right symbol, in the right cell, in the right ink.

use std::sync::Arc;

use serde_json::{Value, json};
use tiny_skia::Pixmap;
use xsolve::{Board, Book, Figure, Medium, Model};

use crate::support::model;

const GIVEN_INK: &str = "#000000";
const SOLVED_INK: &str = "#2456b0";
const PIXELS_PER_POINT: f64 = 2.0;

/// A `<text>` of an SVG. `x` is its middle and `y` its baseline.
#[derive(Debug, PartialEq)]
struct Label {
    text: String,
    ink: String,
    x: f64,
    y: f64,
    size: f64,
}

fn attribute<'e>(element: &'e str, name: &str) -> &'e str {
    let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap_or_else(|| panic!("{name}: {element}"));
    rest.split('"').next().unwrap()
}

fn number(element: &str, name: &str) -> f64 {
    attribute(element, name).parse().unwrap()
}

fn labels(svg: &str) -> Vec<Label> {
    let label = |element: &str| Label {
        text: element.split(['<', '>']).nth(2).unwrap().to_owned(),
        ink: attribute(element, "fill").to_owned(),
        x: number(element, "x"),
        y: number(element, "y"),
        size: number(element, "font-size"),
    };
    svg.lines().filter(|line| line.starts_with("<text ")).map(label).collect()
}

/// The pixels in the room of a label's capitals, as red, green and blue.
fn pixels_of(png: &Pixmap, label: &Label) -> Vec<[u8; 3]> {
    let span = |from: f64, to: f64| (from * PIXELS_PER_POINT) as u32..(to * PIXELS_PER_POINT) as u32;
    let mut pixels = Vec::new();
    for y in span(label.y - 0.7 * label.size, label.y) {
        for x in span(label.x - 0.3 * label.size, label.x + 0.3 * label.size) {
            let pixel = png.pixel(x, y).unwrap();
            pixels.push([pixel.red(), pixel.green(), pixel.blue()]);
        }
    }
    pixels
}

fn has_ink(png: &Pixmap, label: &Label) -> bool {
    let [_, ink @ ..] = u32::from_str_radix(&label.ink[1..], 16).unwrap().to_be_bytes();
    pixels_of(png, label).contains(&ink)
}

/// One board, drawn on request.
struct Drawn(Book);

impl Drawn {
    fn new(model: &Model, puzzle: &Board, answer: &Board) -> Self {
        let figure = Figure::new(&Arc::new(model.clone()), puzzle.clone());
        Self(Book::new([figure.answer(answer.clone()).solved()]))
    }

    fn text(&self, medium: Medium) -> String {
        String::from_utf8(self.0.write(medium).unwrap()).unwrap()
    }

    fn png(&self) -> Pixmap {
        Pixmap::decode_png(&self.0.write(Medium::Png).unwrap()).unwrap()
    }

    /// The words of the PDF's only page, in the order of printing and with nothing between them.
    fn pdf_text(&self) -> String {
        let pdf = lopdf::Document::load_mem(&self.0.write(Medium::Pdf).unwrap()).unwrap();
        assert_eq!(pdf.get_pages().len(), 1);
        pdf.extract_text(&[1]).unwrap().split_whitespace().collect()
    }

    fn player_data(&self) -> Value {
        let html = self.text(Medium::Html);
        let (_, rest) = html.split_once("id=\"data\">").unwrap();
        serde_json::from_str(rest.split("</script>").next().unwrap()).unwrap()
    }
}

/// A full board that runs through the symbols, and the same with only every third cell. Drawing checks no rule.
fn boards(model: &Model) -> (Board, Board) {
    let cells = model.givens().symbols().len();
    let full = model.symbols().iter().map(String::as_str).cycle().take(cells);
    let sparse = full.clone().enumerate().map(|(cell, symbol)| if cell % 3 == 0 { symbol } else { "." });
    let parse = |words: Vec<&str>| model.parse_board(&words.join(" ")).unwrap();
    (parse(sparse.collect()), parse(full.collect()))
}

#[test]
fn every_bundled_model_shows_its_puzzle_in_every_medium() {
    for name in Model::bundled_names().filter(|&name| !["sudoku25", "cryptarithm"].contains(&name)) {
        let model = Model::bundled(name).unwrap();
        // Layers, and a written sum's second copy of each symbol, have tests of their own in `marks`.
        if !model.spec().layers.is_empty() {
            continue;
        }
        let (puzzle, answer) = boards(&model);
        let blank = model.parse_board(&". ".repeat(puzzle.symbols().len())).unwrap();
        let (drawn, empty) = (Drawn::new(&model, &puzzle, &answer), Drawn::new(&model, &blank, &blank));

        let svg = drawn.text(Medium::Svg);
        let furniture = labels(&empty.text(Medium::Svg));
        let mut entries = labels(&svg);
        entries.retain(|label| !furniture.contains(label));
        let symbols: Vec<&str> = answer.symbols().map(|symbol| &*model.symbols()[symbol.unwrap()]).collect();
        let inks = puzzle.symbols().map(|given| if given.is_some() { GIVEN_INK } else { SOLVED_INK });
        let shown: Vec<_> = entries.iter().map(|label| (&*label.text, &*label.ink)).collect();
        assert_eq!(shown, symbols.iter().copied().zip(inks).collect::<Vec<_>>(), "{name}");
        let is_in_reading_order = |a: &Label, b: &Label| {
            let is_same_row = (a.y - b.y).abs() < a.size / 2.0;
            if is_same_row { a.x < b.x } else { a.y < b.y }
        };
        assert!(entries.is_sorted_by(is_in_reading_order), "{name}");

        let png = drawn.png();
        let size = ["width", "height"].map(|side| (number(&svg, side) * PIXELS_PER_POINT).ceil() as u32);
        assert_eq!([png.width(), png.height()], size, "{name}");
        for label in &entries {
            assert!(has_ink(&png, label), "{name}: {label:?}");
            assert!(
                pixels_of(&png, label).iter().any(|&pixel| pixel > [150; 3]),
                "{name}: {label:?} is a blot"
            );
        }

        let printed = drawn.pdf_text();
        assert!(printed.starts_with(&model.name().replace(' ', "")), "{name}: {printed}");
        assert!(printed.contains(&symbols.concat()), "{name}: {printed}");

        let played = &drawn.player_data()["puzzles"][0];
        assert_eq!(played["givens"], json!(puzzle.symbols().collect::<Vec<_>>()), "{name}");
        assert_eq!(played["solution"], json!(answer.symbols().collect::<Vec<_>>()), "{name}");
    }
}

#[test]
fn a_png_has_bold_borders_round_the_boxes_only() {
    let model = Model::bundled("sudoku6").unwrap();
    let (_, full) = boards(&model);
    let drawn = Drawn::new(&model, &full, &full);
    let mut entries = labels(&drawn.text(Medium::Svg));
    entries.retain(|label| model.symbols().contains(&label.text));
    let png = drawn.png();
    // The black pixels on a path that runs above the digits, from the middle of one cell to that of the next.
    let border = |cells: &[Label]| {
        let y = ((cells[0].y - cells[0].size) * PIXELS_PER_POINT) as u32;
        let path = (cells[0].x * PIXELS_PER_POINT) as u32..(cells[1].x * PIXELS_PER_POINT) as u32;
        path.filter(|&x| png.pixel(x, y).unwrap().red() < 200).count()
    };
    let widths: Vec<usize> = entries[6..12].windows(2).map(border).collect();
    let is_bold: Vec<bool> = widths.iter().map(|&width| width > 3).collect();
    assert!(!widths.contains(&0), "{widths:?}");
    assert_eq!(is_bold, [false, false, true, false, false], "{widths:?}");
}

#[test]
fn a_large_board_is_whole_in_a_png_and_in_a_page() {
    let model = model(
        "{symbols: 4, grid: 34x34, rules: [{every: king, holds: a != b}, {cells: r1c1, holds: a > 1}]}",
    );
    let drawn = Drawn::new(&model, model.givens(), model.givens());

    let png = drawn.png();
    assert!(png.pixels().len() > 8_000_000, "it is large enough to be compressed lightly");
    assert!(png.pixels().iter().all(|pixel| pixel.is_opaque()));
    assert!(
        labels(&drawn.text(Medium::Svg))
            .iter()
            .all(|label| pixels_of(&png, label).iter().any(|&pixel| pixel < [200; 3]))
    );

    let board = &drawn.player_data()["boards"][0];
    let rules = board["rules"].as_array().unwrap();
    assert_eq!(rules.len(), model.rules().len());
    assert_eq!(rules[0], json!({"cells": [0, 1], "clue": "0", "logic": 0}));
    assert_eq!(rules[rules.len() - 1], json!({"cells": [0], "clue": "0", "logic": 1}));
    assert_eq!(board["logics"].as_array().unwrap().len(), 2);
    assert_eq!(board["cells"][34 * 34 - 1]["name"], "r34c34");
}

/// `render::fonts` tests that none of this comes from the system's fonts.
#[test]
fn each_symbol_of_each_theme_is_printed() {
    for (theme, count) in [("elements", 64), ("music", 16), ("fruit", 16), ("letters", 26)] {
        let row = model(&format!("{{symbols: {count}, grid: 1x{count}}}")).with_symbols(theme).unwrap();
        let (_, full) = boards(&row);
        let drawn = Drawn::new(&row, &full, &full);
        assert!(drawn.pdf_text().contains(&row.symbols().concat()), "{theme}: {}", drawn.pdf_text());

        let mut entries = labels(&drawn.text(Medium::Svg));
        entries.retain(|label| row.symbols().contains(&label.text));
        let png = drawn.png();
        let mut looks: Vec<_> = entries.iter().map(|label| pixels_of(&png, label)).collect();
        assert!(looks.iter().all(|pixels| pixels.iter().any(|&pixel| pixel != [255; 3])), "{theme}");
        looks.sort();
        looks.dedup();
        assert_eq!(looks.len(), count, "{theme}");
    }
}

#[test]
fn a_page_carries_only_the_fonts_that_it_needs() {
    for (theme, expected) in [
        ("letters", &["xsolve-sans"][..]),
        ("music", &["xsolve-sans", "xsolve-music"]),
        ("fruit", &["xsolve-sans", "xsolve-fruit"]),
    ] {
        let model = Model::bundled("sudoku").unwrap().with_symbols(theme).unwrap();
        let (puzzle, answer) = boards(&model);
        let drawn = Drawn::new(&model, &puzzle, &answer);
        let (svg, data) = (drawn.text(Medium::Svg), drawn.player_data());
        let faces = svg.split("@font-face{font-family:").skip(1);
        let in_svg: Vec<&str> = faces.map(|face| face.split(';').next().unwrap()).collect();
        let fonts = data["boards"][0]["fonts"].as_array().unwrap();
        let in_page: Vec<&str> = fonts.iter().map(|font| font["family"].as_str().unwrap()).collect();
        for mut families in [in_svg, in_page] {
            families.dedup();
            assert_eq!(families, expected, "{theme}");
        }
    }
}
