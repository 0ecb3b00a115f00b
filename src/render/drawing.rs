//! One model's board, drawn once and then filled with any puzzle's symbols.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::Contents;
use super::design::Appearance;
use super::fit::{Fit, fits};
use super::geometry::Geometry;
use super::groups::Groups;
use super::layers::{self, Filling, Shown};
use super::legend::Legend;
use super::lettering::Lettering;
use super::marks::{Coats, Marks, wants_split_squares};
use super::notes::{self, Note, Notes};
use super::scene::{Scene, Text};
use super::spoken::{self, SpokenMark};
use super::spot::{Spot, spot};
use super::styles::traits;
use super::unpack::unpacked;
use super::{additions, black};
use crate::board::{Board, Cell, SymbolSet, all_symbols, members};
use crate::error::InputError;
use crate::model::Model;
use crate::spec::{LayerStyle, Style};

const MARGIN: f32 = 0.08;

/// How many of a board's shapes lie under what its layers add.
struct Depths {
    shading: usize,
    outlines: usize,
}

pub struct Drawing {
    pub empty: Scene,
    /// Where the first row meets the first column. Marks outside the cells move it.
    pub origin: Spot,
    depths: Depths,
    /// Of the board's cells, and then of each layer's.
    pub centres: Vec<Spot>,
    /// Further spots that show a cell's symbol.
    pub echoes: Vec<(Cell, Spot)>,
    pub round: bool,
    /// Whether marks take up the cells' corners and edges.
    pub is_crowded: bool,
    /// Whether it names its rows and columns, or its cells.
    pub is_labelled: bool,
    /// Whether black and white mean something: in the notes, or as the blocks of a kakuro.
    pub needs_paper: bool,
    pub spoken_marks: Vec<SpokenMark>,
    pub fits: Vec<Fit>,
    pub layers: Vec<Shown>,
    /// The model's, which may be empty.
    pub description: String,
    pub sentence: Note,
    pub notes: Vec<Note>,
    /// The marks that mean nothing.
    pub decorations: Vec<Appearance>,
    pub warnings: Vec<InputError>,
    /// What the listed rules leave to each cell that has any.
    pub listed: BTreeMap<Cell, SymbolSet>,
}

/// The warnings of a model's [`Drawing`], and those of printing it in black, without the work of drawing it.
pub fn warnings(model: &Model, is_black: bool) -> Vec<InputError> {
    let model = &*unpacked(model);
    let geometry = Geometry::new(&model.layout);
    let legend = Legend::new(model, geometry, &Groups::new(model, geometry));
    let in_black = if is_black { black::warnings(&legend, model) } else { Vec::new() };
    [in_black, legend.warnings].concat()
}

impl Drawing {
    pub fn new(model: &Model, book: &Contents, lettering: &mut Lettering) -> Self {
        let model = &*unpacked(model);
        let geometry = Geometry::new(&model.layout);
        let groups = Groups::new(model, geometry);
        let (mut legend, language) = (Legend::new(model, geometry, &groups), &book.language);
        legend.is_pencilled = book.is_played;
        let description = match book.is_black {
            true => black::uncolour(&mut legend, model),
            false => model.description().to_owned(),
        };
        let layers = layers::plan(model, &groups, &legend, lettering);
        let notes = Notes::new(model, &groups, &legend, &layers, language, lettering);
        let (mut scene, depths) = board(&groups, &legend, geometry, notes.names_cells, lettering);
        let mut centres: Vec<Spot> = model.layout.all_cells().map(|cell| geometry.centre(cell)).collect();
        layers::draw_grids(model, &layers, &mut centres, lettering, &mut scene);
        let (sums, mut echoes) = additions::draw(&legend, &model.layout, language, lettering);
        let [low, high] = scene.bounds();
        let above = spot((low.x + high.x - sums.size.x) / 2.0, low.y - sums.size.y);
        scene.place(sums, above, 1.0);

        let [low, high] = scene.bounds();
        let shift = spot(MARGIN, MARGIN) - low;
        let mut empty = Scene { size: high + shift + spot(MARGIN, MARGIN), shapes: Vec::new() };
        empty.place(scene, shift, 1.0);
        centres.iter_mut().for_each(|at| *at = *at + shift);
        echoes.iter_mut().for_each(|(_, at)| *at = *at + above + shift);
        let is_crowded = legend.entries.iter().any(|entry| traits(entry.design.style).crowds)
            || layers.iter().any(|layer| layer.corner.is_some());
        let scale = if is_crowded {
            0.84
        } else if geometry.round {
            0.9
        } else {
            1.0
        };
        Self {
            empty,
            origin: shift,
            depths,
            centres,
            echoes,
            round: geometry.round,
            is_crowded,
            is_labelled: notes.names_cells || legend.of_style(Style::Addition).next().is_some(),
            needs_paper: legend.entries.iter().any(|entry| entry.design.is_told_by_shade())
                || wants_split_squares(&legend, geometry),
            spoken_marks: spoken::marks(&legend, language),
            fits: fits(&model.symbols, lettering, scale),
            layers,
            description: language.translate(&description),
            sentence: notes::sentence(model, &groups, geometry.round, language).into(),
            notes: notes.lines,
            decorations: notes.decorations,
            listed: listed(model, &legend.listed),
            warnings: legend.warnings,
        }
    }

    /// The size of the smallest clue or symbol on a solved board.
    pub fn smallest_text(&self) -> f32 {
        let written =
            self.layers.iter().filter(|layer| !layer.has_two_states && layer.style != LayerStyle::Borders);
        let symbols =
            self.fits.iter().chain(written.flat_map(|layer| &layer.fits)).map(|fit| fit.solved_size());
        self.empty.texts().map(|text| text.size).chain(symbols).fold(f32::MAX, f32::min)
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
        let content = |cell: Cell| match puzzle.symbol(cell) {
            Some(given) => Some((given, true)),
            None => Some((solved?.symbol(cell)?, false)),
        };
        let mut filling = Filling::default();
        for layer in &self.layers {
            layer.fill(model, &self.centres, content, lettering, &mut filling);
        }
        scene.shapes.append(&mut filling.top.shapes);
        for (depth, coat) in
            [(self.depths.outlines, filling.outlines), (self.depths.shading, filling.shading)]
        {
            scene.shapes.splice(depth..depth, coat.shapes);
        }
        let own = model.layout.cells().zip(self.centres.iter().copied());
        for (cell, centre) in own.chain(self.echoes.iter().copied()) {
            if let Some((symbol, is_given)) = content(cell) {
                scene.write(self.fits[symbol].text(&model.symbols()[symbol], is_given, centre, lettering));
            }
        }
        for cell in model.layout.cells().filter(|&cell| content(cell).is_none()) {
            if let Some(allowed) = self.allowed(puzzle, cell) {
                self.list(model, allowed, self.centres[cell.index()], lettering, &mut scene);
            }
        }
        scene
    }

    /// Writes the symbols that an empty cell may hold.
    fn list(
        &self,
        model: &Model,
        allowed: SymbolSet,
        centre: Spot,
        lettering: &mut Lettering,
        scene: &mut Scene,
    ) {
        let side = (model.symbols.len() - 1).isqrt() + 1;
        let pitch = if self.round { 0.66 } else { 0.84 } / side as f32;
        for symbol in members(allowed) {
            let [x, y] =
                [symbol % side, symbol / side].map(|place| (place as f32 - (side - 1) as f32 / 2.0) * pitch);
            let (name, size) = (&model.symbols()[symbol], (0.85 * pitch).min(0.26));
            scene.write(Text {
                colour: [0x44; 3],
                ..lettering.centred(name, false, centre + spot(x, y), size, pitch)
            });
        }
    }

    /// The symbols that an empty cell lists, if it lists any.
    pub fn allowed(&self, puzzle: &Board, cell: Cell) -> Option<SymbolSet> {
        let allowed = self.listed.get(&cell).copied().unwrap_or(SymbolSet::MAX) & puzzle.marks_of(cell);
        (allowed != SymbolSet::MAX).then_some(allowed)
    }
}

/// The cells with all their marks.
fn board(
    groups: &Groups,
    legend: &Legend,
    geometry: Geometry,
    names_cells: bool,
    lettering: &mut Lettering,
) -> (Scene, Depths) {
    let layout = geometry.layout;
    let Coats { ground: mut scene, tints, mut under, mut over, mut top } =
        Marks::draw(legend, geometry, lettering);
    groups.draw_shading(geometry, &mut scene);
    let under_lines = scene.shapes.len();
    groups.draw_lines(geometry, &mut scene);
    scene.shapes.append(&mut under.shapes);
    groups.draw_cells(geometry, &mut scene);
    // A hex cell is opaque, so what tints it goes on top of it.
    let tinted = if geometry.round { scene.shapes.len() } else { under_lines };
    let shading = tinted + tints.shapes.len();
    scene.shapes.splice(tinted..tinted, tints.shapes);
    let depths = Depths { shading, outlines: scene.shapes.len() };
    scene.shapes.append(&mut over.shapes);
    groups.draw_tags(geometry, &legend.indents(layout, 0, 0), lettering, &mut scene);
    let has_sums = legend.of_style(Style::Addition).next().is_some();
    for cell in layout.cells().filter(|_| names_cells || has_sums) {
        let (label, centre) = (layout.label(cell), geometry.centre(cell));
        if geometry.round || label != layout.point(cell).to_string() {
            let (from_centre, size, grey) = match (geometry.round, has_sums) {
                (true, _) => (spot(0.0, -0.36), 0.17, 0x55),
                (false, true) => (spot(-0.31, -0.29), 0.3, 0),
                (false, false) => (spot(-0.28, 0.36), 0.17, 0x55),
            };
            scene.write(Text {
                colour: [grey; 3],
                ..lettering.centred(&label, false, centre + from_centre, size, 0.4)
            });
        }
    }
    scene.shapes.append(&mut top.shapes);
    if names_cells && !geometry.round && layout.names().count() < layout.len() {
        number_lines(geometry, lettering, &mut scene);
    }
    (scene, depths)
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
    let (mut listed, mut board) = (BTreeMap::new(), vec![0; model.layout.total()]);
    for &rule in rules {
        let cell = model.rules[rule].cells[0];
        let allowed = listed.entry(cell).or_insert(all_symbols(model.symbols.len()));
        for symbol in members(*allowed) {
            board[cell.index()] = symbol as u8;
            if !model.holds_with(&model.rules[rule], model.rules[rule].clue(), &board, |_, _, _| ()) {
                *allowed &= !(1 << symbol);
            }
        }
    }
    listed
}
