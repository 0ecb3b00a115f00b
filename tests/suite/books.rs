//! Books as a publisher gets them: their paper, margins, sections and ink, read back from the files.

use std::sync::Arc;

use lopdf::Document;
use tiny_skia::Pixmap;
use xsolve::{Book, Figure, Generate, Length, Medium, Model, Paper};

use crate::marks::{book, sudoku};
use crate::support::{model, run, run_in, solver};

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// A PDF's page. Its lengths are in points from the top left corner.
struct Page {
    size: [f32; 2],
    /// Without any white space.
    words: String,
    /// Where each run of text starts, and its size.
    texts: Vec<([f32; 2], f32)>,
    /// The corners of each closed path.
    outlines: Vec<Vec<[f32; 2]>>,
    operators: Vec<String>,
    line_widths: Vec<f32>,
}

impl Page {
    fn read(pdf: &Document, number: u32, id: lopdf::ObjectId) -> Self {
        let number_of = |object: &lopdf::Object| object.as_float().unwrap();
        let media = pdf.get_dictionary(id).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
        let mut page = Self {
            size: [number_of(&media[2]), number_of(&media[3])],
            words: pdf.extract_text(&[number]).unwrap().split_whitespace().collect(),
            texts: Vec::new(),
            outlines: Vec::new(),
            operators: Vec::new(),
            line_widths: Vec::new(),
        };
        let (mut size, mut path) = (0.0, Vec::new());
        for step in pdf.get_and_decode_page_content(id).unwrap().operations {
            let point = |first: usize| [first, first + 1].map(|place| number_of(&step.operands[place]));
            match step.operator.as_str() {
                "Tf" => size = number_of(&step.operands[1]),
                "Tm" => page.texts.push((point(4), size)),
                "w" => page.line_widths.push(number_of(&step.operands[0])),
                "m" => path = vec![point(0)],
                "l" => path.push(point(0)),
                "h" => page.outlines.push(std::mem::take(&mut path)),
                _ => {}
            }
            page.operators.push(step.operator);
        }
        page
    }

    /// The left, top and side of each of its largest squares, which are the boards' borders.
    fn boards(&self) -> Vec<[f32; 3]> {
        let square = |corners: &Vec<[f32; 2]>| {
            let [(left, right), (top, bottom)] = [0, 1].map(|axis| span(corners.iter().map(|at| at[axis])));
            (corners.len() == 4 && is_near(right - left, bottom - top)).then_some([left, top, right - left])
        };
        let squares: Vec<[f32; 3]> = self.outlines.iter().filter_map(square).collect();
        let (_, largest) = span(squares.iter().map(|square| square[2]));
        squares.into_iter().filter(|square| square[2] > 0.8 * largest).collect()
    }

    /// The least and the most that anything has on an axis.
    fn reach(&self, axis: usize) -> (f32, f32) {
        let points = self.outlines.iter().flatten().chain(self.texts.iter().map(|(at, _)| at));
        span(points.map(|at| at[axis]))
    }

    /// That of the text inside the first board.
    fn smallest_clue(&self) -> f32 {
        let [left, top, side] = self.boards()[0];
        let is_inside = |[x, y]: [f32; 2]| (left..left + side).contains(&x) && (top..top + side).contains(&y);
        span(self.texts.iter().filter(|(at, _)| is_inside(*at)).map(|&(_, size)| size)).0
    }
}

fn span(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() < 0.05
}

fn read(pdf: &[u8]) -> Vec<Page> {
    let pdf = Document::load_mem(pdf).unwrap();
    pdf.get_pages().into_iter().map(|(number, id)| Page::read(&pdf, number, id)).collect()
}

fn pages(book: &Book) -> Vec<Page> {
    read(&book.write(Medium::Pdf).unwrap())
}

/// The file that the binary writes, whose name is the last of the arguments.
pub fn written(args: &str) -> Vec<u8> {
    let (folder, args) = (tempfile::tempdir().unwrap(), Vec::from_iter(args.split(' ')));
    let ran = run_in(folder.path(), &args, "");
    std::fs::read(folder.path().join(args[args.len() - 1])).unwrap_or_else(|_| panic!("{}", ran.err))
}

/// The text of an SVG, with a space after each line.
pub fn words(svg: Vec<u8>) -> String {
    let svg = String::from_utf8(svg).unwrap();
    let lines = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next());
    lines.map(|line| format!("{line} ")).collect()
}

/// A bundled model's own puzzle, so many times. Drawing checks no rule, so the givens can stand for the answer.
fn copies(name: &str, count: u64) -> Vec<Figure> {
    let model = Arc::new(Model::bundled(name).unwrap());
    let figure = Figure::new(&model, model.givens().clone()).answer(model.givens().clone());
    (1..=count).map(|number| figure.clone().number(number)).collect()
}

fn has_coloured_pixel(book: &Book) -> bool {
    let png = Pixmap::decode_png(&book.write(Medium::Png).unwrap()).unwrap();
    png.pixels().iter().any(|pixel| pixel.red() != pixel.green() || pixel.red() != pixel.blue())
}

fn length(text: &str) -> Length {
    text.parse().unwrap()
}

#[test]
fn paper_has_a_name_or_a_size() {
    let a5 = [148.0 * POINTS_PER_MM, 210.0 * POINTS_PER_MM];
    for (spellings, size) in [
        (&["a5", "A5", "148x210mm", "14.8 × 21 cm", "14,8x21cm", "１４８ｘ２１０ｍｍ"][..], a5),
        (&["legal", "8.5x14in"], [612.0, 1008.0]),
        (&["6x9in", " 6 X 9 IN ", "6in x 9in", "6\"x9\"", "432x648pt", "152.4mm x 9 inches"], [432.0, 648.0]),
        (&["11x8.5in"], [792.0, 612.0]),
    ] {
        for spelling in spellings {
            let page = &pages(&Book::new(copies("sudoku4", 1)).paper(spelling.parse().unwrap()))[0];
            assert!(
                is_near(page.size[0], size[0]) && is_near(page.size[1], size[1]),
                "{spelling}: {:?}",
                page.size
            );
        }
    }
}

#[test]
fn settings_that_leave_no_page_are_refused_before_any_puzzle_is_made() {
    for (options, cause) in [
        ("--paper 6x9", "with a unit"),
        ("--paper a3", "unknown paper `a3`; use a4"),
        ("--paper leter", "did you mean `letter`?"),
        ("--paper 6x9mm", "too small"),
        ("--paper 0x9in", "too small"),
        ("--paper 99999999999999x9in", "too large"),
        ("--paper nanxinfin", "unknown paper"),
        ("--margin 10", "`10` is not a length"),
        ("--margin -1mm", "`-1mm` is not a length"),
        ("--margin 4in", "smaller margin"),
        ("--paper a5 --gutter 12cm", "smaller margin or gutter"),
        ("--first-page 0", "from 1 to 99999"),
        ("--first-page 4294967295", "from 1 to 99999"),
        ("--answers-per-page 0", "1..=100"),
    ] {
        let ran = run(&format!("generate -n 100000 {options} -o book.pdf"), "");
        assert!(ran.status == 2 && ran.err.contains(cause), "{options}: {}", ran.err);
    }
    let tiny = Book::new(copies("sudoku4", 1)).paper(Paper::Custom(length("1mm"), length("0")));
    assert_eq!(tiny.write(Medium::Pdf).unwrap_err().cause(), "the paper is too small");
    assert!(Book::new([]).answers_per_page(0).check().is_err());
}

#[test]
fn an_option_that_has_no_use_is_refused_or_noted() {
    for option in ["--black", "--lang ja", "--gutter 1cm", "--title-page", "--no-seed", "--name-line"] {
        let ran = run(&format!("generate -m sudoku4 {option}"), "");
        assert!(ran.status == 2 && ran.err.contains("no picture"), "{option}: {}", ran.err);
    }
    let noted =
        |args: &str| run(&format!("generate -m sudoku4 --seed 1 --black --gutter 1cm -o {args}"), "").err;
    assert_eq!(noted("a.pdf"), "");
    assert_eq!(noted("a.svg"), "note: --gutter shapes only a PDF\n");
    assert!(noted("a.html").ends_with("note: --black shapes only a PDF, SVG or PNG\n"));
}

#[test]
fn the_gutter_is_on_the_inner_side_and_the_margins_stay_blank() {
    for first in [1, 8] {
        let args =
            format!("--paper 6x9in --margin 30pt --gutter 20pt --first-page {first} --name-line --answers");
        let pages = read(&written(&format!("generate -m sudoku6 -n 3 --seed 1 {args} -o book.pdf")));
        assert_eq!(pages.len(), 4);
        for (number, page) in (first..).zip(&pages) {
            let inner = if number % 2 == 1 { 50.0 } else { 30.0 };
            let ((left, right), (top, bottom)) = (page.reach(0), page.reach(1));
            assert!(is_near(left, inner) && right <= inner + 352.0, "{number}: {left} to {right}");
            assert!(top >= 30.0 && bottom <= 618.0, "{number}: {top} to {bottom}");
            assert!(page.words.ends_with(&number.to_string()), "{}", page.words);
        }
    }
}

#[test]
fn the_smallest_page_holds_the_most_that_may_be_asked_for() {
    let crowded = Book::new([copies("shading", 48), copies("sudoku4", 3)].concat())
        .per_page(48)
        .title(&"Long ".repeat(99));
    let crowded = crowded.paper("2x2in".parse().unwrap()).name_line(true).title_page(true).first_page(2);
    for page in pages(&crowded.answers(true).answers_per_page(100)) {
        for (least, most) in [page.reach(0), page.reach(1)] {
            assert!(least > 35.9 && most < 108.1, "{least} to {most}");
        }
        assert!(page.texts.iter().all(|&(_, size)| size > 0.0));
    }
}

#[test]
fn a_title_page_has_no_number_and_keeps_odd_pages_on_the_right() {
    let args = "generate -m sudoku4 --seed 1 --title Riddles --subtitle Two --author Ada";
    let from_one = read(&written(&format!("{args} -o book.pdf")));
    assert_eq!([&from_one[0].words, &from_one[1].words], ["RiddlesTwoAda", ""]);
    assert!(from_one[2].words.starts_with("RiddlesSudoku4x4") && from_one[2].words.ends_with("seed11"));
    let from_two = read(&written(&format!("{args} --first-page 2 -o book.pdf")));
    assert!(from_two.len() == 2 && from_two[1].words.ends_with("seed12"));
}

#[test]
fn the_seed_is_printed_once_and_it_and_the_level_can_be_left_out() {
    let args = "generate -m sudoku4 -n 3 --seed 987 --difficulty beginner --answers";
    let counts = |words: String| ["987", "beginner"].map(|word| words.matches(word).count());
    for (options, expected) in [("", [1, 6]), (" --no-seed", [0, 6]), (" --no-level", [1, 0])] {
        let pdf = read(&written(&format!("{args}{options} -o a.pdf")));
        assert_eq!(counts(pdf.into_iter().map(|page| page.words).collect()), expected, "{options}");
        assert_eq!(counts(words(written(&format!("{args}{options} -o a.svg")))), expected, "{options}");
    }
    let page = String::from_utf8(written(&format!("{args} -o a.html"))).unwrap();
    assert!(page.contains("Puzzle 1 · beginner · seed 987"));

    let apart = copies("sudoku4", 2).into_iter().zip([5, 6]).map(|(figure, seed)| figure.seed(seed));
    let words = words(Book::new(apart).write(Medium::Svg).unwrap());
    assert!(words.contains("Puzzle 1 · seed 5") && words.contains("Puzzle 2 · seed 6"), "{words}");
}

#[test]
fn the_name_line_is_on_each_page_of_puzzles() {
    let book = Book::new(copies("sudoku4", 2)).answers(true).name_line(true);
    let has_line = pages(&book).into_iter().map(|page| page.words.starts_with("NameDate"));
    assert_eq!(Vec::from_iter(has_line), [true, true, false]);
    assert!(words(book.write(Medium::Svg).unwrap()).starts_with("Name Date "));
}

#[test]
fn four_boards_fill_the_width_and_their_sums_can_be_read() {
    for paper in [Paper::A4, Paper::Letter] {
        let pages = pages(&Book::new(copies("killer", 12)).paper(paper).per_page(4).answers(true));
        let (puzzles, boards) = (&pages[0], pages[0].boards());
        assert!(boards.len() == 4 && 2.0 * boards[0][2] > 0.95 * (puzzles.size[0] - 72.0), "{boards:?}");
        let between_rows = boards[2][1] - boards[0][1] - boards[0][2];
        assert!(between_rows < 60.0, "{between_rows}");
        assert!(puzzles.smallest_clue() > 9.0, "{}", puzzles.smallest_clue());
        assert_eq!(pages[3].boards().len(), 9);
        assert!(pages[3].smallest_clue() >= 6.0, "{}", pages[3].smallest_clue());
    }
    let small = pages(&Book::new(copies("killer", 1)).paper(Paper::A5).answers(true));
    assert!(small[1].smallest_clue() >= 6.0, "{}", small[1].smallest_clue());
}

#[test]
fn no_line_is_too_thin_for_a_press_and_bold_ones_stay_bolder() {
    for (per_page, floor, contrast) in [(4, 0.5, 2.0), (12, 0.3, 1.99), (48, 0.25, 1.2)] {
        let book = Book::new(copies("killer", 2)).paper("6x9in".parse().unwrap()).per_page(per_page);
        let (thinnest, boldest) = span(pages(&book)[0].line_widths.iter().copied());
        assert!(
            thinnest > floor - 0.001 && boldest > contrast * thinnest,
            "{per_page}: {thinnest} to {boldest}"
        );
    }
}

#[test]
fn four_boards_on_a_wide_page_stand_two_by_two() {
    let boards =
        pages(&Book::new(copies("sudoku", 4)).paper("11x8.5in".parse().unwrap()).per_page(4))[0].boards();
    assert!(is_near(boards[0][0], boards[2][0]) && is_near(boards[2][1], boards[3][1]), "{boards:?}");
}

#[test]
fn a_page_has_as_many_answers_as_are_asked_for() {
    let counts =
        |pages: &[Page]| Vec::from_iter(pages.iter().map(|page| page.words.matches("Puzzle").count()));
    let pdf = written("generate -m sudoku4 -n 7 --seed 1 --per-page 7 --answers-per-page 3 -o book.pdf");
    assert_eq!(counts(&read(&pdf)), [7, 3, 3, 1]);
    let mixed = Book::new([copies("sudoku4", 2), copies("hexagram", 20)].concat()).per_page(20).answers(true);
    let counts = counts(&pages(&mixed.answers_per_page(12)));
    assert!(counts[2] > 2 && counts[2..].iter().all(|&count| count <= 12), "{counts:?}");
    assert_eq!(counts[2..].iter().sum::<usize>(), 22);
}

#[test]
fn boards_with_different_outside_clues_have_one_size_and_line_up() {
    let figure = |cells: &str| {
        let rule = format!("{{skyscraper: {cells}, clue: 2}}");
        let model = model(&format!("{{extends: latin, symbols: 4, grid: 4x4, rules: [{rule}]}}"));
        Figure::new(&Arc::new(model.clone()), model.givens().clone())
    };
    let figures = ["r1c1-r1c4", "r1c1-r4c1", "r4c2 r3c2 r2c2 r1c2", "r2c4 r2c3 r2c2 r2c1"].map(figure);
    let boards = pages(&Book::new(figures).per_page(4))[0].boards();
    assert!(boards.len() == 4 && boards.iter().all(|board| is_near(board[2], boards[0][2])), "{boards:?}");
    assert!(is_near(boards[0][1], boards[1][1]) && is_near(boards[2][1], boards[3][1]), "{boards:?}");
    assert!(is_near(boards[0][0], boards[2][0]) && is_near(boards[1][0], boards[3][0]), "{boards:?}");
}

#[test]
fn each_type_of_puzzle_has_a_section_with_its_own_title_and_rules() {
    let book = Book::new([copies("sudoku", 3), copies("hexagram", 2)].concat()).per_page(4).answers(true);
    let book = book.title("Class 7");
    let [sudokus, hexagrams, answers] = &pages(&book)[..] else { panic!("there are three pages") };
    assert!(sudokus.words.starts_with("Class7Sudoku") && sudokus.words.contains("from1to9"));
    assert!(hexagrams.words.starts_with("Class7Hexagram") && hexagrams.words.contains("from1to4"));
    assert!(!hexagrams.words.contains("1to9") && !sudokus.words.contains("1to4"));
    assert!(answers.words.contains("Sudoku:answers") && answers.words.contains("Hexagram:answers"));

    let sheet = words(book.write(Medium::Svg).unwrap());
    let order =
        ["Class 7", "Sudoku Each", "1 to 9", "Hexagram A", "1 to 4", "Sudoku: answers", "Hexagram: answers"];
    assert!(order.map(|words| sheet.find(words).expect(words)).is_sorted(), "{sheet}");
}

/// A figure of a model that is written out.
fn own_figure(yaml: &str) -> Figure {
    let model = Arc::new(model(yaml));
    Figure::new(&model, model.givens().clone()).answer(model.givens().clone())
}

#[test]
fn puzzles_that_differ_only_in_name_share_pages_and_are_named_in_their_captions() {
    for repeats in [1, 2] {
        let day = |place: usize| {
            format!("{{name: Day {}, description: Daily., extends: sudoku6}}", place / repeats + 1)
        };
        let book = Book::new((0..8).map(|place| own_figure(&day(place)))).answers(true);
        let [first, second, answers] = &pages(&book.clone().per_page(4))[..] else {
            panic!("there are three pages")
        };
        let counts = |part: &str| [first, second, answers].map(|page| page.words.matches(part).count());
        assert_eq!([counts("Day"), counts("Daily."), counts("answers")], [[4, 4, 8], [1, 1, 0], [0, 0, 1]]);
        assert!(answers.reach(1).1 > 500.0 && answers.boards()[0][2] > 150.0, "{:?}", answers.boards());

        let alone = pages(&book);
        assert!(alone.len() == 9 && alone[0].words.starts_with("Day1Daily."), "{}", alone[0].words);
        assert_eq!(alone[8].boards().len(), 8);
        assert_eq!(words(book.write(Medium::Svg).unwrap()).matches("Daily.").count(), 1);
    }
}

#[test]
fn single_puzzles_share_a_page_and_each_has_its_own_words() {
    let figures = [
        "{name: Ash, description: By Ada., extends: sudoku6, rules: [thermo: r1c1-r1c3]}",
        "{name: Birch, description: By Bo., extends: sudoku4}",
        "{name: Cedar, description: By Cy., extends: sudoku}",
    ];
    let book = Book::new(figures.map(own_figure)).per_page(4);
    let [page] = &pages(&book)[..] else { panic!("there is one page") };
    let order = ["AshByAda.", "1to6", "Thermometer", "BirchByBo.", "1to4", "CedarByCy.", "1to9"];
    for words in [page.words.clone(), words(book.write(Medium::Svg).unwrap()).replace(' ', "")] {
        assert!(order.map(|part| words.find(part).expect(&words)).is_sorted(), "{words}");
    }
}

#[test]
fn types_that_take_turns_share_pages_unless_each_turn_fills_one() {
    for (turn, is_shared) in [(1, true), (2, true), (4, false)] {
        let turns = ["sudoku6", "hexagram"].into_iter().cycle().take(16 / turn);
        let pages = pages(&Book::new(turns.flat_map(|name| copies(name, turn as u64))).per_page(4));
        let words = &pages[0].words;
        assert!(
            pages.len() == 4 && words.contains("Sudoku6x6") && words.contains("Hexagram") == is_shared,
            "{turn}: {words}"
        );
    }
}

#[test]
fn the_puzzles_of_a_template_are_one_section_under_its_description() {
    let made = solver("kropki-template").generate(&Generate::new(1).count(2).verify(false)).unwrap();
    let figures = made.into_iter().map(|made| Figure::new(&made.model.unwrap().into(), made.puzzle));
    let book = Book::new(figures).per_page(2);
    let [page] = &pages(&book)[..] else { panic!("there is one page") };
    for once in ["Kropkisudoku", "Notalldotsareshown.", "Whitedot:", "Blackdot:"] {
        assert_eq!(page.words.matches(once).count(), 1, "{once}: {}", page.words);
    }
    assert_eq!(words(book.write(Medium::Svg).unwrap()).matches("Not all dots are shown.").count(), 1);
}

#[test]
fn a_mark_with_two_meanings_on_a_page_is_explained_under_each_board() {
    let figure = |rules: &[&str]| {
        let model = Arc::new(sudoku(rules));
        Figure::new(&model, model.givens().clone()).caption("Next")
    };
    let figures =
        [figure(&["renban: r1c1-r1c3", "even: r5c5"]), figure(&["{whisper: r1c1-r1c3, colour: purple}"])];
    let words = &pages(&Book::new(figures).per_page(2).black(true))[0].words;
    let order = ["areconsecutive", "NextWidegreyline:neighboursdiffer", "iseven"];
    assert!(order.map(|part| words.find(part).expect(words)).is_sorted(), "{words}");
}

#[test]
fn no_note_is_shared_with_a_board_where_its_mark_means_something_else_or_nothing() {
    for (own, other) in [
        ("even: r1c1", "{cells: r1c1, draw: square}"),
        ("renban: r3c1-r3c3", "{cells: r3c1-r3c3, draw: line}"),
        ("renban: r3c1-r3c3", "{cells: r3c1-r3c3, along: a < b, draw: line, description: they rise}"),
    ] {
        let figures = [(own, "First"), (other, "Second")].map(|(rule, caption)| {
            let model = Arc::new(sudoku(&[rule]));
            Figure::new(&model, model.givens().clone()).caption(caption)
        });
        let words = &pages(&Book::new(figures).per_page(2))[0].words;
        let (first, _) = words.split_once("Second").unwrap();
        assert!(first.contains(":thevalue"), "{other}: {words}");
    }
}

#[test]
fn a_black_book_has_no_colour_and_names_none() {
    let model = Arc::new(model(
        "{extends: sudoku4, description: Mind each green line., rules: [\
         {whisper: r1c1-r1c2, clue: 2, colour: green}, {renban: r2c1-r2c3, colour: green}]}",
    ));
    let (puzzle, answer) =
        (model.parse_board("1...............").unwrap(), model.parse_board("1324213434124241").unwrap());
    let coloured = Book::new([Figure::new(&model, puzzle).answer(answer)]).answers(true);
    let black = coloured.clone().black(true);

    let has_colour = |book: &Book| {
        let is_rgb = |operator: &String| ["rg", "RG", "k", "K", "scn", "SCN"].contains(&operator.as_str());
        let svg = String::from_utf8(book.write(Medium::Svg).unwrap()).unwrap();
        let mut inks = svg.split("=\"#").skip(1).map(|rest| rest.split('"').next().unwrap());
        [
            pages(book).iter().any(|page| page.operators.iter().any(is_rgb)),
            has_coloured_pixel(book),
            inks.any(|ink| ink != "fff" && ink != ink[..2].repeat(3)),
            words(svg.into()).to_lowercase().contains("green"),
        ]
    };
    assert_eq!([has_colour(&coloured), has_colour(&black)], [[true; 4], [false; 4]]);

    let svg = String::from_utf8(black.write(Medium::Svg).unwrap()).unwrap();
    let words = words(svg.clone().into());
    assert!(
        words.contains("Wide grey line: neighbours") && words.contains("Dark line: the values"),
        "{words}"
    );
    let digits = |weight: &str| svg.matches(&format!("\"middle\"{weight}>")).count();
    assert_eq!([digits(" font-weight=\"bold\""), digits("")], [2, 15]);
}

#[test]
fn a_description_in_a_black_book_calls_its_marks_grey_or_gets_a_warning() {
    let line = |row: u8, colour: &str| format!("{{whisper: r{row}c1-r{row}c3, clue: 2, colour: {colour}}}");
    let (green, orange) = (line(1, "green"), line(1, "orange"));
    for (rules, description, printed, warned) in [
        (
            green.clone(),
            "Green lines (green, GREEN) are evergreen.",
            "Grey lines (grey, GREY) are evergreen.",
            None,
        ),
        (orange, "An orange line.", "A grey line.", None),
        (format!("{green}, {}", line(2, "purple")), "Green or purple.", "Green or purple.", Some("`green`")),
        (
            format!("{green}, {{renban: r3c1-r3c3, colour: grey}}"),
            "Green lines.",
            "Green lines.",
            Some("`green`"),
        ),
        ("{white-dot: r1c1 r1c2, colour: red}".to_owned(), "Red dots.", "Red dots.", Some("`red`")),
        (green.clone(), "Lime lines.", "Lime lines.", Some("`lime`")),
        (
            format!("{green}, {{cells: r4c1, holds: a > 1, description: as on green}}"),
            "Plain.",
            "Plain.",
            Some("`green`"),
        ),
        ("even: r1c1".to_owned(), "By Mr Green.", "By Mr Green.", None),
    ] {
        let book =
            book(&model(&format!("{{extends: sudoku6, description: '{description}', rules: [{rules}]}}")));
        assert!(book.warnings().is_empty(), "{description}");
        let black = book.black(true);
        assert!(words(black.write(Medium::Svg).unwrap()).contains(printed), "{description}");
        let warnings = black.warnings();
        assert_eq!(warnings.len(), usize::from(warned.is_some()), "{description}");
        assert!(warned.is_none_or(|word| warnings[0].cause().contains(word)), "{description}");
    }
}

#[test]
fn only_colour_emoji_get_a_warning_in_a_black_book() {
    let warnings =
        |options: &str| run(&format!("generate -m sudoku4 -n 2 --seed 1 {options} -o a.svg"), "").err;
    assert_eq!(warnings("--symbols fruit --black").matches("may look alike in black").count(), 1);
    assert_eq!([warnings("--symbols fruit"), warnings("--symbols ♠,♥,♦,♣ --black")], ["", ""]);
}

#[test]
fn colour_emoji_turn_grey_in_a_black_book() {
    let fruit = book(&Model::bundled("sudoku4").unwrap().with_symbols("fruit").unwrap());
    let black = fruit.clone().black(true);
    let spaces = |book: &Book| {
        let pdf = String::from_utf8_lossy(&book.write(Medium::Pdf).unwrap()).replace(' ', "");
        ["/ColorSpace/DeviceRGB", "/ColorSpace/DeviceGray"].map(|space| pdf.contains(space))
    };
    assert_eq!([spaces(&fruit), spaces(&black)], [[true, true], [false, true]]);
    assert!(has_coloured_pixel(&fruit) && !has_coloured_pixel(&black));
    assert!(String::from_utf8(black.write(Medium::Svg).unwrap()).unwrap().contains("grayscale(1)"));
}

#[test]
fn a_given_leaves_an_arrowhead_in_sight() {
    for cells in ["r2c1 r2c2 r2c3", "r4c1 r3c2 r2c3"] {
        let model = Arc::new(sudoku(&[&format!("arrow: {cells}")]));
        let puzzle = model.parse_board(&format!("{}8{}", ".".repeat(11), ".".repeat(69))).unwrap();
        let arrow_pixels = |puzzle| {
            let png = Book::new([Figure::new(&model, puzzle)]).write(Medium::Png).unwrap();
            let is_arrow = |pixel: &tiny_skia::PremultipliedColorU8| pixel.red() == 0x90;
            Vec::from_iter(Pixmap::decode_png(&png).unwrap().pixels().iter().map(is_arrow))
        };
        let (bare, given) = (arrow_pixels(model.givens().clone()), arrow_pixels(puzzle));
        assert!(bare.contains(&true) && bare.iter().zip(given).all(|(&was, is)| is || !was), "{cells}");
    }
}

#[test]
fn no_bundled_description_says_what_the_symbols_are() {
    for name in Model::bundled_names() {
        let model = Model::bundled(name).unwrap();
        let is_specific =
            ["element", "digits", "numbers"].iter().any(|word| model.description().contains(word));
        assert!(!is_specific, "{name}: {}", model.description());
    }
}
