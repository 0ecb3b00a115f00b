//! The playable page: the player's code, and the puzzles as data for it.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::contents::{Contents, Figure};
use super::drawing::Drawing;
use super::fonts::WebFont;
use super::json::{Object, list};
use super::pages::Typesetter;
use super::scene::Scene;
use super::spot::Spot;
use super::svg;
use crate::board::{Board, Cell, members};
use crate::model::expr::{Expr, Term, Var};
use crate::model::{Logic, Model, Rule};

const PLAYER: &str = concat!(
    include_str!("../../assets/clashes.js"),
    include_str!("../../assets/board.js"),
    include_str!("../../assets/player.js")
);

/// Browsers set very small font sizes badly, so a cell is this many units wide.
const CELL: f32 = 64.0;

pub fn write(title: &str, data: &str) -> String {
    // With no `<`, nothing in the data can end its element.
    let data = data.replace('<', "\\u003c");
    let (title, style, script) = (svg::escape(title), include_str!("../../assets/player.css"), PLAYER);
    format!(
        include_str!("../../assets/play.html"),
        title = title,
        style = style,
        data = data,
        script = script
    )
}

/// What the player reads, as JSON.
pub fn data<'b>(book: &'b Contents, typesetter: &mut Typesetter<'b>) -> String {
    let (mut boards, mut puzzles) = (Vec::new(), Vec::new());
    for figures in book.figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
        let (model, drawing) = (&figures[0].model, typesetter.drawing(&figures[0]));
        let checks = Checks::new(model);
        let mut hasher = DefaultHasher::new();
        (model.layout.points(), model.symbols()).hash(&mut hasher);
        [&checks.groups, &checks.rules, &checks.logics].hash(&mut hasher);
        puzzles.extend(figures.iter().map(|figure| puzzle(figure, &drawing, boards.len(), hasher.clone())));
        boards.push(board(model, &drawing, checks));
    }
    // The script adds these. Chromium refuses a style sheet's fonts on a machine that has none of its own.
    let font =
        |font: &WebFont| json!({"family": font.family, "weight": font.weight, "base64": font.base64()});
    let fonts = list(typesetter.lettering.fonts.web_fonts().iter().map(font));
    boards[0].0.push(("fonts", fonts));
    let data = Object(vec![
        ("title", json!(book.shown_title()).to_string()),
        ("boards", list(boards)),
        ("puzzles", list(puzzles)),
    ]);
    data.to_string()
}

/// `hasher` has had the board.
fn puzzle(figure: &Figure, drawing: &Drawing, board: usize, mut hasher: DefaultHasher) -> String {
    // Saved progress is found again by this key.
    figure.puzzle.hash(&mut hasher);
    let symbols = |board: &Board| board.symbols().collect::<Vec<_>>();
    let allowed = |cell: Cell| {
        let symbols: Value = members(drawing.allowed(&figure.puzzle, cell)?).collect();
        Some((cell.index().to_string(), symbols))
    };
    let puzzle = json!({
        "key": format!("{:016x}", hasher.finish()),
        "board": board,
        "caption": figure.caption,
        "givens": symbols(&figure.puzzle),
        "allowed": figure.model.layout.cells().filter_map(allowed).collect::<Value>(),
        "solution": figure.answer.as_ref().map(symbols),
    });
    puzzle.to_string()
}

/// What the player finds clashes by, each as JSON. The keys of saved progress depend on this very text.
struct Checks {
    groups: String,
    rules: String,
    logics: String,
}

impl Checks {
    fn new(model: &Model) -> Self {
        let active = || model.rules.iter().filter(|rule| rule.is_active());
        let distinct = active().filter(|rule| rule.condition.distinct).map(|rule| &rule.cells);
        let groups = model.groups.iter().map(|group| &group.cells).chain(distinct);

        // Each logic is listed once. All the rules of an entry have the same.
        let (mut logics, mut places) = (Vec::new(), FxHashMap::default());
        let mut by_entry = FxHashMap::default();
        for rule in active() {
            by_entry.entry(rule.entry).or_insert_with(|| {
                *places.entry(&rule.condition.logic).or_insert_with(|| {
                    logics.push(logic(&rule.condition.logic));
                    logics.len() - 1
                })
            });
        }
        let rules = active().map(|rule| PlacedRule { rule, logic: by_entry[&rule.entry] });
        Self { groups: list(groups.map(|cells| indices(cells))), rules: list(rules), logics: list(logics) }
    }
}

/// A rule, and its logic's place among the board's.
struct PlacedRule<'m> {
    rule: &'m Rule,
    logic: usize,
}

impl fmt::Display for PlacedRule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (cells, clue) = (indices(&self.rule.cells), self.rule.clue());
        write!(f, r#"{{"cells":{cells},"clue":"{clue}","logic":{}}}"#, self.logic)
    }
}

fn indices(cells: &[Cell]) -> String {
    list(cells.iter().map(|cell| cell.index()))
}

/// Numbers that rules work with are strings, since JSON's are not 64 bits wide.
fn board(model: &Model, drawing: &Drawing, checks: Checks) -> Object {
    let mut scene = Scene { size: drawing.empty.size * CELL, shapes: Vec::new() };
    scene.place(drawing.empty.clone(), Spot::default(), CELL);
    let units = |length: f32| (length * CELL * 10.0).round() as f64 / 10.0;
    let cells = model.layout.points().iter().zip(&drawing.centres);
    let cells =
        cells.map(|(name, at)| format!(r#"{{"name":"{name}","x":{},"y":{}}}"#, units(at.x), units(at.y)));
    let symbols = model.symbols().iter().zip(&drawing.fits).zip(&model.values).map(|((text, fit), value)| {
        json!({"text": text, "size": units(fit.size), "drop": units(fit.drop), "value": value.to_string()})
    });
    let notes = std::iter::once(&drawing.sentence).chain(&drawing.notes);
    Object(vec![
        ("svg", Value::from(svg::write(&scene, "")).to_string()),
        ("cell", CELL.to_string()),
        ("round", drawing.round.to_string()),
        ("crowded", drawing.is_crowded.to_string()),
        ("cells", list(cells)),
        ("symbols", list(symbols)),
        ("groups", checks.groups),
        ("rules", checks.rules),
        ("logics", checks.logics),
        ("notes", list(notes.map(|note| json!(note)))),
    ])
}

fn logic(Logic { along, totals, holds }: &Logic) -> Value {
    json!({
        "along": along.as_ref().map(terms),
        "run": along.as_ref().map(Expr::letters),
        "totals": totals.iter().map(|total| json!({"start": total.start.to_string(), "step": terms(&total.step)})).collect::<Value>(),
        "holds": holds.as_ref().map(terms),
    })
}

fn terms(expression: &Expr) -> Value {
    let term = |term: &Term| match *term {
        Term::Number(number) => json!(["Number", number.to_string()]),
        Term::Var(Var::Letter(place)) => json!(["Letter", place]),
        Term::Var(Var::Total(place)) => json!(["Total", place]),
        Term::Var(var) => json!(["Var", format!("{var:?}")]),
        Term::Abs(a) => json!(["Abs", a]),
        Term::Binary(op, a, b) => json!([format!("{op:?}"), a, b]),
        Term::If(test, a, b) => json!(["If", test, a, b]),
    };
    expression.terms.iter().map(term).collect()
}
