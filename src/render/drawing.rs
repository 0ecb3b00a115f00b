//! One model's board, drawn once and then filled with any puzzle's symbols.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::Geometry;
use super::glyphs::Line;
use super::groups::Groups;
use super::legend::Legend;
use super::lettering::{CAPITAL, Lettering};
use super::marks::Marks;
use super::notes::{self, Notes};
use super::scene::{BLACK, Colour, Scene, Text};
use super::spot::{Spot, spot};
use crate::board::{BLANK, Board, Cell, SymbolSet, all_symbols, members};
use crate::model::Model;
use crate::spec::Style;

/// Solved cells are also lighter in weight and smaller, so they differ without colour.
const SOLVED: Colour = [0x24, 0x56, 0xb0];

const MARGIN: f32 = 0.08;

/// How a given is set in its cell.
#[derive(Clone, Copy)]
pub struct Fit {
    pub size: f32,
    /// From the cell's centre down to the baseline.
    pub drop: f32,
    /// The scale of the symbol in a solved cell. It is less where there is no bold to tell givens by.
    solved: f32,
}

pub struct Drawing {
    pub empty: Scene,
    pub centres: Vec<Spot>,
    pub round: bool,
    /// Whether marks take up the cells' corners and edges.
    pub is_crowded: bool,
    pub fits: Vec<Fit>,
    pub sentence: String,
    pub notes: Vec<String>,
    /// What the listed rules leave to each cell that has any.
    pub listed: BTreeMap<Cell, SymbolSet>,
}

impl Drawing {
    pub fn new(model: &Model, lettering: &mut Lettering) -> Self {
        let geometry = Geometry::new(&model.layout);
        let groups = Groups::new(model, geometry);
        let legend = Legend::new(model, geometry, !groups.regions.is_empty());
        let notes = Notes::new(model, &groups, &legend);
        let (mut scene, [mut under, mut over, mut top]) = Marks::draw(&legend, geometry, lettering);
        groups.draw_under(geometry, &mut scene);
        scene.shapes.append(&mut under.shapes);
        groups.draw_cells(geometry, &mut scene);
        scene.shapes.append(&mut over.shapes);
        groups.draw_tags(geometry, lettering, &mut scene);
        for cell in model.layout.cells().filter(|_| notes.names_cells) {
            let label = model.layout.label(cell);
            if geometry.round || label != model.layout.point(cell).to_string() {
                let at =
                    geometry.centre(cell) + if geometry.round { spot(0.0, -0.36) } else { spot(-0.28, 0.36) };
                scene.write(Text { colour: [0x55; 3], ..lettering.centred(&label, false, at, 0.17, 0.4) });
            }
        }
        scene.shapes.append(&mut top.shapes);
        if notes.names_cells && !geometry.round && model.layout.names().count() < model.layout.len() {
            number_lines(geometry, lettering, &mut scene);
        }

        let [low, high] = scene.bounds();
        let shift = spot(MARGIN, MARGIN) - low;
        let mut empty = Scene { size: high + shift + spot(MARGIN, MARGIN), shapes: Vec::new() };
        empty.place(scene, shift, 1.0);
        let is_crowded = legend
            .entries
            .iter()
            .any(|entry| matches!(entry.style, Style::Cage | Style::Arrow | Style::Between));
        Self {
            empty,
            centres: model.layout.cells().map(|cell| geometry.centre(cell) + shift).collect(),
            round: geometry.round,
            is_crowded,
            fits: fits(
                model,
                lettering,
                if is_crowded {
                    0.84
                } else if geometry.round {
                    0.9
                } else {
                    1.0
                },
            ),
            sentence: notes::sentence(model, &groups, geometry.round),
            notes: notes.lines,
            listed: listed(model, &legend.listed),
        }
    }

    /// The board with a puzzle's givens, and in its other cells what `solved` has.
    pub fn filled(
        &self,
        model: &Model,
        puzzle: &Board,
        solved: Option<&Board>,
        lettering: &mut Lettering,
    ) -> Scene {
        let mut scene = self.empty.clone();
        for (cell, &centre) in model.layout.cells().zip(&self.centres) {
            let given = puzzle.cells[cell.index()];
            let symbol = solved.filter(|_| given == BLANK).map_or(given, |solved| solved.cells[cell.index()]);
            if let Some(&Fit { size, drop, solved }) = self.fits.get(usize::from(symbol)) {
                let (scale, colour) = if given == BLANK { (solved, SOLVED) } else { (1.0, BLACK) };
                let line = lettering.line(model.symbols.name(symbol), given != BLANK);
                scene.write(Text {
                    line,
                    at: centre + spot(0.0, drop * scale),
                    centred: true,
                    size: size * scale,
                    colour,
                });
            } else if let Some(allowed) = self.allowed(puzzle, cell) {
                let side = (model.symbols.len() - 1).isqrt() + 1;
                let pitch = if self.round { 0.66 } else { 0.84 } / side as f32;
                for symbol in members(allowed) {
                    let [x, y] = [symbol % side, symbol / side]
                        .map(|place| (place as f32 - (side - 1) as f32 / 2.0) * pitch);
                    let text = lettering.centred(
                        model.symbols.name(symbol as u8),
                        false,
                        centre + spot(x, y),
                        (0.85 * pitch).min(0.26),
                        pitch,
                    );
                    scene.write(Text { colour: [0x44; 3], ..text });
                }
            }
        }
        scene
    }

    /// The symbols that an empty cell lists, if it lists any.
    pub fn allowed(&self, puzzle: &Board, cell: Cell) -> Option<SymbolSet> {
        let allowed = self.listed.get(&cell).copied().unwrap_or(SymbolSet::MAX) & puzzle.marks_of(cell);
        (allowed != SymbolSet::MAX).then_some(allowed)
    }
}

/// Numbers the rows and columns, beyond all else.
fn number_lines(geometry: Geometry, lettering: &mut Lettering, scene: &mut Scene) {
    let corner = scene.bounds()[0] - spot(0.28, 0.22);
    let lines: BTreeSet<(bool, i32)> = geometry
        .layout
        .points()
        .iter()
        .flat_map(|point| [(true, point.row), (false, point.column)])
        .collect();
    for (is_row, line) in lines {
        let (letter, at) =
            if is_row { ('r', spot(corner.x, line as f32)) } else { ('c', spot(line as f32, corner.y)) };
        scene.write(Text {
            colour: [0x66; 3],
            ..lettering.centred(&format!("{letter}{}", line + 1), false, at, 0.22, 0.44)
        });
    }
}

fn listed(model: &Model, rules: &[usize]) -> BTreeMap<Cell, SymbolSet> {
    let (mut listed, mut board) = (BTreeMap::new(), vec![0; model.layout.len()]);
    for &rule in rules {
        let cell = model.rules[rule].cells[0];
        let allowed = listed.entry(cell).or_insert(all_symbols(model.symbols.len()));
        for symbol in members(*allowed) {
            board[cell.index()] = symbol as u8;
            if !model.holds_with(rule, model.rules[rule].clue(), &board, |_, _, _| ()) {
                *allowed &= !(1 << symbol);
            }
        }
    }
    listed
}

/// Letters and digits share one size and baseline. Anything else is centred by its ink.
fn fits(model: &Model, lettering: &mut Lettering, scale: f32) -> Vec<Fit> {
    let lines: Vec<_> = model.symbols().iter().map(|name| lettering.line(name, true)).collect();
    let is_word = |text: &str| text.chars().any(char::is_alphanumeric) && text.chars().all(|c| c < '\u{530}');
    let widest = lines.iter().filter(|line| is_word(&line.text)).map(|line| line.width).fold(0.0, f32::max);
    let fit = |line: &std::rc::Rc<Line>| {
        let (size, middle) = if is_word(&line.text) {
            ((0.76 / widest).min(0.62), CAPITAL / 2.0)
        } else {
            (
                (0.76 / line.width).min(0.68 / (line.top - line.bottom)).min(0.85),
                (line.top + line.bottom) / 2.0,
            )
        };
        Fit {
            size: size * scale,
            drop: size * scale * middle,
            solved: if is_word(&line.text) { 0.86 } else { 0.68 },
        }
    };
    lines.iter().map(fit).collect()
}
