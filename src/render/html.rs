//! The playable page: the player's code, and the puzzles as data for it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::drawing::Drawing;
use super::fonts::WebFont;
use super::pages::Typesetter;
use super::scene::{Scene, Spot};
use super::{Book, svg};
use crate::board::{Cell, members};
use crate::model::Logic;
use crate::model::expr::{Expr, Term, Var};
use crate::{Board, Model};

const PLAYER: &str = concat!(
    include_str!("../../assets/clashes.js"),
    include_str!("../../assets/board.js"),
    include_str!("../../assets/player.js")
);

/// Browsers set very small font sizes badly, so a cell is this many units wide.
const CELL: f32 = 64.0;

pub fn write(title: &str, data: &Value) -> String {
    // With no `<`, nothing in the data can end its element.
    let data = data.to_string().replace('<', "\\u003c");
    let (title, style, script) = (svg::escape(title), include_str!("../../assets/player.css"), PLAYER);
    format!(
        include_str!("../../assets/play.html"),
        title = title,
        style = style,
        data = data,
        script = script
    )
}

pub fn data<'b>(book: &'b Book, typesetter: &mut Typesetter<'b>) -> Value {
    let (mut boards, mut puzzles) = (Vec::new(), Vec::new());
    let symbols = |board: &Board| board.symbols().collect::<Vec<_>>();
    for figures in book.figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
        let (model, drawing) = (&figures[0].model, typesetter.drawing(&figures[0]));
        let board = board(model, &drawing);
        let mut hasher = DefaultHasher::new();
        (model.layout.points(), model.symbols()).hash(&mut hasher);
        ["groups", "rules", "logics"].map(|key| board[key].to_string()).hash(&mut hasher);
        for figure in figures {
            // Saved progress is found again by this key.
            let mut hasher = hasher.clone();
            figure.puzzle.hash(&mut hasher);
            let allowed =
                |cell| drawing.allowed(&figure.puzzle, cell).map(|set| members(set).collect::<Vec<_>>());
            puzzles.push(json!({
                "key": format!("{:016x}", hasher.finish()),
                "board": boards.len(),
                "caption": figure.caption,
                "givens": symbols(&figure.puzzle),
                "allowed": model.layout.cells().filter_map(|cell| Some((cell.index().to_string(), json!(allowed(cell)?)))).collect::<serde_json::Map<_, _>>(),
                "solution": figure.answer.as_ref().map(symbols),
            }));
        }
        boards.push(board);
    }
    // The script adds these. Chromium refuses a style sheet's fonts on a machine that has none of its own.
    let font =
        |font: &WebFont| json!({"family": font.family, "weight": font.weight, "base64": font.base64()});
    boards[0]["fonts"] = typesetter.lettering.fonts.web_fonts().iter().map(font).collect();
    json!({"title": book.shown_title(), "boards": boards, "puzzles": puzzles})
}

/// Numbers that rules work with are strings, since JSON's are not 64 bits wide.
fn board(model: &Model, drawing: &Drawing) -> Value {
    let mut scene = Scene { size: drawing.empty.size * CELL, shapes: Vec::new() };
    scene.place(drawing.empty.clone(), Spot::default(), CELL);
    let indices = |cells: &[Cell]| cells.iter().map(|cell| cell.index()).collect::<Vec<_>>();
    let (mut logics, mut known) = (Vec::new(), FxHashMap::default());
    let active = || model.rules.iter().filter(|rule| rule.is_active());
    let rules = active().map(|rule| {
        let logic = *known.entry(&rule.condition.logic).or_insert_with(|| {
            logics.push(logic(&rule.condition.logic));
            logics.len() - 1
        });
        json!({"cells": indices(&rule.cells), "clue": rule.clue().to_string(), "logic": logic})
    });
    let rules: Value = rules.collect();
    let distinct = active().filter(|rule| rule.condition.distinct).map(|rule| &rule.cells);
    let symbols = model.symbols().iter().zip(&drawing.fits).zip(&model.values);
    let units = |length: f32| (length * CELL * 10.0).round() as f64 / 10.0;
    json!({
        "svg": svg::write(&scene, ""),
        "cell": CELL,
        "round": drawing.round,
        "crowded": drawing.is_crowded,
        "cells": model.layout.cells().zip(&drawing.centres).map(|(cell, at)| json!({"name": model.cell_name(cell.index()), "x": units(at.x), "y": units(at.y)})).collect::<Value>(),
        "symbols": symbols.map(|((text, fit), value)| json!({"text": text, "size": units(fit.size), "drop": units(fit.drop), "value": value.to_string()})).collect::<Value>(),
        "groups": model.groups.iter().map(|group| &group.cells).chain(distinct).map(|cells| indices(cells)).collect::<Value>(),
        "rules": rules,
        "logics": logics,
        "notes": std::iter::once(&drawing.sentence).chain(&drawing.notes).collect::<Vec<_>>(),
    })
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
