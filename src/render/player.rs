//! What the player reads: boards and puzzles, as JSON.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;
use siphasher::sip::SipHasher13;

use super::checks::Checks;
use super::contents::{Contents, Figure};
use super::drawing::Drawing;
use super::fit::Fit;
use super::fonts::WebFont;
use super::layers::Shown;
use super::pages::Typesetter;
use super::scene::Scene;
use super::spoken::SpokenMark;
use super::spot::Spot;
use super::steps::PlayedStep;
use super::svg;
use crate::board::{Board, Cell, Lattice, Point, Symbols, members};
use crate::error::InputError;
use crate::model::Model;

/// Browsers set very small font sizes badly, so a cell is this many units wide.
const CELL: f32 = 64.0;

/// What the player's English words and its board have besides ASCII.
const PAGE_SIGNS: &str = "…×";

#[derive(Serialize)]
struct Data<'b> {
    title: String,
    boards: Vec<DrawnBoard>,
    puzzles: Vec<Puzzle<'b>>,
    language: &'b str,
    /// The page's phrases that the language has, under their English.
    words: BTreeMap<&'b str, &'b str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DrawnBoard {
    svg: String,
    cell: f32,
    round: bool,
    crowded: bool,
    /// Whether the picture names its rows and columns, or its cells, by itself.
    is_labelled: bool,
    /// Whether black and white mean something, which a dark theme must not swap.
    keeps_paper: bool,
    cells: Vec<Centre>,
    symbols: Vec<Symbol>,
    /// The symbol that a cell which is left blank is taken to hold, if there is one.
    rest: Option<usize>,
    layers: Vec<DrawnLayer>,
    echoes: Vec<Echo>,
    #[serde(flatten)]
    checks: Checks,
    marks: Vec<SpokenMark>,
    title: String,
    description: String,
    notes: Vec<String>,
    /// For each note, an SVG of its mark.
    samples: Vec<Option<String>>,
    warnings: Vec<String>,
    /// The first board has those of the whole book.
    #[serde(skip_serializing_if = "Option::is_none")]
    fonts: Option<Vec<Font>>,
}

impl DrawnBoard {
    fn texts(&self) -> impl Iterator<Item = &str> {
        let names =
            self.layers.iter().map(|layer| &layer.name).chain(self.cells.iter().flat_map(|cell| &cell.label));
        [&self.title, &self.description].into_iter().chain(&self.notes).chain(names).map(String::as_str)
    }
}

#[derive(Serialize)]
struct Centre {
    name: String,
    /// The name that the model gives it, by which explanations speak of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    x: f64,
    y: f64,
    row: i32,
    column: i32,
}

/// A further spot that shows a cell's symbol.
#[derive(Serialize)]
struct Echo {
    cell: usize,
    x: f64,
    y: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DrawnLayer {
    name: String,
    /// The index of its first cell, and how many it has.
    first: usize,
    count: usize,
    style: String,
    round: bool,
    /// From a cell's centre to its symbol, if it is shown on the board and not in a grid of its own.
    corner: Option<[f64; 2]>,
    has_regions: bool,
    /// The symbol of a cell that is neither shaded nor circled, if there are just those two states.
    rest: Option<usize>,
    symbols: Vec<Symbol>,
}

#[derive(Serialize)]
struct Symbol {
    drop: f64,
    size: f64,
    /// Its size when it is not a given.
    solved: f64,
    text: String,
    /// A string, since JSON's numbers are not 64 bits wide.
    value: String,
}

/// The script adds it. Chromium refuses a style sheet's fonts on a machine that has none of its own.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Font {
    base64: String,
    family: String,
    weight: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    unicode_range: Option<String>,
}

#[derive(Serialize)]
struct Puzzle<'b> {
    /// The symbols that a cell may hold, by its index, if they are not all.
    allowed: BTreeMap<usize, Vec<usize>>,
    board: usize,
    caption: &'b str,
    givens: Vec<Option<usize>>,
    /// Saved progress is found again by this.
    key: String,
    solution: Option<Vec<Option<usize>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<PlayedStep<'b>>,
}

pub fn data<'b>(book: &'b Contents, typesetter: &mut Typesetter<'b>) -> Result<String, InputError> {
    let (mut boards, mut puzzles) = (Vec::new(), Vec::new());
    let is_of_one_name =
        book.figures.iter().all(|figure| figure.model.name() == book.figures[0].model.name());
    for figures in book.figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
        let (model, drawing) = (&figures[0].model, typesetter.drawing(&figures[0]));
        let checks = Checks::new(model);
        // Saved progress is found by these keys, and the standard library may change its own hasher.
        let mut hasher = SipHasher13::new();
        (model.layout.points(), model.symbols()).hash(&mut hasher);
        checks.hash(&mut hasher);
        model.layers.iter().for_each(|layer| layer.symbols.names().hash(&mut hasher));
        puzzles.extend(figures.iter().map(|figure| puzzle(figure, &drawing, boards.len(), hasher)));
        let name = book.language.translate(model.name());
        let title = match &book.title {
            Some(title) if is_of_one_name => title.clone(),
            Some(title) => format!("{title} · {name}"),
            None => name,
        };
        boards.push(board(model, &drawing, checks, title, book.language.code()));
    }
    let words: BTreeMap<&str, &str> = book.language.page().collect();
    // The fonts carry only the glyphs that have been set, and the browser sets these.
    let texts = boards.iter().flat_map(DrawnBoard::texts).chain(puzzles.iter().map(|puzzle| puzzle.caption));
    for text in texts.chain(words.values().copied()).chain([PAGE_SIGNS]) {
        typesetter.lettering.line(text, false);
    }
    let font = |font: WebFont| Font {
        base64: font.base64(),
        family: font.family,
        weight: font.weight,
        unicode_range: font.unicode_range,
    };
    boards[0].fonts = Some(typesetter.lettering.fonts.web_fonts()?.into_iter().map(font).collect());
    let data = Data { title: book.shown_title(), boards, puzzles, language: book.language.code(), words };
    Ok(serde_json::to_string(&data).expect("the keys are strings and numbers"))
}

/// `hasher` has had the board.
fn puzzle<'b>(figure: &'b Figure, drawing: &Drawing, board: usize, mut hasher: SipHasher13) -> Puzzle<'b> {
    figure.puzzle.hash(&mut hasher);
    let symbols = |board: &Board| board.symbols().collect();
    let allowed =
        |cell: Cell| Some((cell.index(), members(drawing.allowed(&figure.puzzle, cell)?).collect()));
    Puzzle {
        allowed: figure.model.layout.all_cells().filter_map(allowed).collect(),
        board,
        caption: &figure.caption,
        givens: symbols(&figure.puzzle),
        key: format!("{:016x}", hasher.finish()),
        solution: figure.answer.as_ref().map(symbols),
        steps: figure.steps.iter().map(|step| PlayedStep::new(&figure.model, step)).collect(),
    }
}

/// To a tenth, which is finer than a pixel.
fn units(length: f32) -> f64 {
    (length * CELL * 10.0).round() as f64 / 10.0
}

fn as_svg(drawn: &Scene, language: &str) -> String {
    let mut scene = Scene { size: drawn.size * CELL, shapes: Vec::new() };
    scene.place(drawn.clone(), Spot::default(), CELL);
    svg::write(&scene, language, "")
}

fn symbols(symbols: &Symbols, values: &[i64], fits: &[Fit]) -> Vec<Symbol> {
    let symbol = |((text, fit), value): ((&String, &Fit), &i64)| Symbol {
        drop: units(fit.drop),
        size: units(fit.size),
        solved: units(fit.solved_size()),
        text: text.clone(),
        value: value.to_string(),
    };
    symbols.names().iter().zip(fits).zip(values).map(symbol).collect()
}

fn layer(model: &Model, shown: &Shown) -> DrawnLayer {
    let (layer, place) = (&model.layers[shown.number], &model.layout.layers[shown.number]);
    DrawnLayer {
        name: place.name.clone(),
        first: place.first,
        count: place.layout.len(),
        style: format!("{:?}", shown.style),
        round: place.layout.lattice == Lattice::Hex,
        corner: shown.corner.map(|corner| [corner.step.x, corner.step.y].map(units)),
        has_regions: layer.has_regions,
        rest: layer.values.iter().position(|&value| value == 0).filter(|_| shown.has_two_states),
        symbols: symbols(&layer.symbols, &layer.values, &shown.fits),
    }
}

/// A mere sign that counts for nothing and may repeat anywhere stands for an empty cell, so solvers do not write it.
fn rest(model: &Model) -> Option<usize> {
    let is_grouped =
        model.groups.iter().flat_map(|group| &group.cells).any(|&cell| model.layout.layer_of(cell).is_none());
    let zero = model.values.iter().position(|&value| value == 0)?;
    let is_sign = !model.symbols()[zero].chars().any(char::is_alphanumeric);
    let is_only_zero = !model.values[zero + 1..].contains(&0);
    (is_sign && is_only_zero && !is_grouped).then_some(zero)
}

fn board(model: &Model, drawing: &Drawing, checks: Checks, title: String, language: &str) -> DrawnBoard {
    let centre = |(cell, at): (Cell, &Spot)| {
        let Point { row, column } = model.layout.point(cell);
        let label = model.layout.name(cell).map(str::to_owned);
        Centre { name: model.layout.reference(cell), label, x: units(at.x), y: units(at.y), row, column }
    };
    let echo = |&(cell, at): &(Cell, Spot)| Echo { cell: cell.index(), x: units(at.x), y: units(at.y) };
    let notes = || std::iter::once(&drawing.sentence).chain(&drawing.notes);
    DrawnBoard {
        svg: as_svg(&drawing.empty, language),
        cell: CELL,
        round: drawing.round,
        crowded: drawing.is_crowded,
        cells: model.layout.all_cells().zip(&drawing.centres).map(centre).collect(),
        symbols: symbols(&model.symbols, &model.values, &drawing.fits),
        rest: rest(model),
        layers: drawing.layers.iter().map(|shown| layer(model, shown)).collect(),
        echoes: drawing.echoes.iter().map(echo).collect(),
        checks,
        is_labelled: drawing.is_labelled,
        keeps_paper: drawing.needs_paper,
        marks: drawing.spoken_marks.clone(),
        title,
        description: drawing.description.clone(),
        notes: notes().map(|note| note.text.clone()).collect(),
        samples: notes().map(|note| note.sample.as_ref().map(|sample| as_svg(sample, language))).collect(),
        warnings: drawing.warnings.iter().map(InputError::summary).collect(),
        fonts: None,
    }
}
