//! What the player reads: boards and puzzles, as JSON.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;

use super::checks::Checks;
use super::contents::{Contents, Figure};
use super::drawing::Drawing;
use super::fonts::WebFont;
use super::pages::Typesetter;
use super::scene::Scene;
use super::spot::Spot;
use super::svg;
use crate::board::{Board, Cell, members};
use crate::model::Model;

/// Browsers set very small font sizes badly, so a cell is this many units wide.
const CELL: f32 = 64.0;

#[derive(Serialize)]
struct Data<'b> {
    title: String,
    boards: Vec<DrawnBoard>,
    puzzles: Vec<Puzzle<'b>>,
}

#[derive(Serialize)]
struct DrawnBoard {
    svg: String,
    cell: f32,
    round: bool,
    crowded: bool,
    cells: Vec<Centre>,
    symbols: Vec<Symbol>,
    #[serde(flatten)]
    checks: Checks,
    notes: Vec<String>,
    /// The first board has those of the whole book.
    #[serde(skip_serializing_if = "Option::is_none")]
    fonts: Option<Vec<Font>>,
}

#[derive(Serialize)]
struct Centre {
    name: String,
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Symbol {
    drop: f64,
    size: f64,
    text: String,
    /// A string, since JSON's numbers are not 64 bits wide.
    value: String,
}

/// The script adds it. Chromium refuses a style sheet's fonts on a machine that has none of its own.
#[derive(Serialize)]
struct Font {
    base64: String,
    family: String,
    weight: &'static str,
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
}

pub fn data<'b>(book: &'b Contents, typesetter: &mut Typesetter<'b>) -> String {
    let (mut boards, mut puzzles) = (Vec::new(), Vec::new());
    for figures in book.figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
        let (model, drawing) = (&figures[0].model, typesetter.drawing(&figures[0]));
        let checks = Checks::new(model);
        let mut hasher = DefaultHasher::new();
        (model.layout.points(), model.symbols()).hash(&mut hasher);
        checks.hash(&mut hasher);
        puzzles.extend(figures.iter().map(|figure| puzzle(figure, &drawing, boards.len(), hasher.clone())));
        boards.push(board(model, &drawing, checks));
    }
    let font = |font: WebFont| Font { base64: font.base64(), family: font.family, weight: font.weight };
    boards[0].fonts = Some(typesetter.lettering.fonts.web_fonts().into_iter().map(font).collect());
    let data = Data { title: book.shown_title(), boards, puzzles };
    serde_json::to_string(&data).expect("the keys are strings and numbers")
}

/// `hasher` has had the board.
fn puzzle<'b>(figure: &'b Figure, drawing: &Drawing, board: usize, mut hasher: DefaultHasher) -> Puzzle<'b> {
    figure.puzzle.hash(&mut hasher);
    let symbols = |board: &Board| board.symbols().collect();
    let allowed =
        |cell: Cell| Some((cell.index(), members(drawing.allowed(&figure.puzzle, cell)?).collect()));
    Puzzle {
        allowed: figure.model.layout.cells().filter_map(allowed).collect(),
        board,
        caption: &figure.caption,
        givens: symbols(&figure.puzzle),
        key: format!("{:016x}", hasher.finish()),
        solution: figure.answer.as_ref().map(symbols),
    }
}

fn board(model: &Model, drawing: &Drawing, checks: Checks) -> DrawnBoard {
    let mut scene = Scene { size: drawing.empty.size * CELL, shapes: Vec::new() };
    scene.place(drawing.empty.clone(), Spot::default(), CELL);
    // To a tenth, which is finer than a pixel.
    let units = |length: f32| (length * CELL * 10.0).round() as f64 / 10.0;
    let cells = model.layout.points().iter().zip(&drawing.centres);
    let cells = cells.map(|(name, at)| Centre { name: name.to_string(), x: units(at.x), y: units(at.y) });
    let symbols = model.symbols().iter().zip(&drawing.fits).zip(&model.values);
    let symbols = symbols.map(|((text, fit), value)| Symbol {
        drop: units(fit.drop),
        size: units(fit.size),
        text: text.clone(),
        value: value.to_string(),
    });
    DrawnBoard {
        svg: svg::write(&scene, ""),
        cell: CELL,
        round: drawing.round,
        crowded: drawing.is_crowded,
        cells: cells.collect(),
        symbols: symbols.collect(),
        checks,
        notes: std::iter::once(&drawing.sentence).chain(&drawing.notes).cloned().collect(),
        fonts: None,
    }
}
