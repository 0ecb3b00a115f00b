//! Shows a model's layers: on the board's own cells while there is room, and else in grids under it.

use super::fit::{Fit, fits};
use super::geometry::Geometry;
use super::groups::{BORDER, Groups};
use super::legend::Legend;
use super::lettering::Lettering;
use super::scene::{BLACK, Colour, Form, Pen, SOLVED, Scene, Text};
use super::spot::{Spot, spot};
use super::styles::traits;
use crate::board::{Cell, Lattice};
use crate::model::Model;
use crate::spec::{LayerStyle, Style};

/// A given is the darker, so that the two differ without colour.
const GIVEN_SHADE: Colour = [0xa4; 3];
const SOLVED_SHADE: Colour = [0xbc, 0xcd, 0xea];

/// Wider than the board's own, which it may run into.
const FOUND_BORDER: Pen = Pen { width: 1.3 * BORDER.width, ..BORDER };

/// A symbol in a corner, against one that fills a cell.
const SMALL: f32 = 0.42;

/// Between the board and a layer's grid, and between two of those.
const GAP: f32 = 0.45;

/// Where a layer's symbols go in the board's cells.
#[derive(Clone, Copy)]
pub struct Corner {
    /// From the centre.
    pub step: Spot,
    pub name: &'static str,
}

/// The top left is for clues.
const CORNERS: [Corner; 3] = [
    Corner { step: spot(0.36, -0.33), name: "top right" },
    Corner { step: spot(0.36, 0.33), name: "bottom right" },
    Corner { step: spot(-0.36, 0.33), name: "bottom left" },
];

/// How one layer is shown.
pub struct Shown {
    /// Its place among the model's layers.
    pub number: usize,
    pub style: LayerStyle,
    /// `None` if it has a grid of its own.
    pub corner: Option<Corner>,
    /// Whether a cell is just shaded or not, or circled or not, so that no symbol need be written.
    pub has_two_states: bool,
    pub fits: Vec<Fit>,
}

/// The corners in which the board has nothing of its own.
fn free_corners(model: &Model, groups: &Groups, legend: &Legend) -> impl Iterator<Item = Corner> {
    let are_all_taken = !legend.marked_corners.is_empty() || !legend.listed.is_empty();
    let has_names = model.layout.lattice == Lattice::Square && model.layout.names().next().is_some();
    let has_areas = legend.of_style(Style::Areas).next().is_some();
    let taken = [false, !groups.tagged.is_empty(), has_names || has_areas];
    CORNERS
        .into_iter()
        .zip(taken)
        .filter(move |&(_, is_taken)| !is_taken && !are_all_taken)
        .map(|free| free.0)
}

/// The styles in which a layer would hide the board's own marks, or be taken for them.
fn taken_styles(groups: &Groups, legend: &Legend) -> Vec<LayerStyle> {
    let drawn = || legend.entries.iter().map(|entry| traits(entry.design.style));
    let is_tinted = !groups.shaded.is_empty() || drawn().any(|traits| traits.tints);
    let is_circled = drawn().any(|traits| traits.encircles);
    let is_bordered = !groups.regions.is_empty();
    let styles = [
        (LayerStyle::Shading, is_tinted),
        (LayerStyle::Circle, is_circled),
        (LayerStyle::Borders, is_bordered),
    ];
    styles.into_iter().filter_map(|(style, is_taken)| is_taken.then_some(style)).collect()
}

/// A layer that would hide a mark, or an earlier layer, gets a grid of its own.
pub fn plan(model: &Model, groups: &Groups, legend: &Legend, lettering: &mut Lettering) -> Vec<Shown> {
    let (mut corners, mut taken) = (free_corners(model, groups, legend), taken_styles(groups, legend));
    let inward = if model.layout.lattice == Lattice::Hex { 0.8 } else { 1.0 };
    let mut all = Vec::new();
    for (number, (layer, place)) in model.layers.iter().zip(&model.layout.layers).enumerate() {
        let style = layer.style;
        let fits_on_board = place.is_overlay && (style == LayerStyle::Label || !taken.contains(&style));
        let corner = fits_on_board.then(|| corners.next()).flatten();
        let corner = corner.map(|corner| Corner { step: corner.step * inward, ..corner });
        taken.extend(corner.map(|_| style));
        let has_two_states = matches!(style, LayerStyle::Shading | LayerStyle::Circle)
            && corner.is_some()
            && matches!(layer.values[..], [a, b] if (a == 0) != (b == 0));
        let fits = fits(&layer.symbols, lettering, if corner.is_some() { SMALL } else { 0.9 });
        all.push(Shown { number, style, corner, has_two_states, fits });
    }
    all
}

/// Draws the layers' own grids in rows under what `scene` has, and moves their cells' centres there.
pub fn draw_grids(
    model: &Model,
    layers: &[Shown],
    centres: &mut [Spot],
    lettering: &mut Lettering,
    scene: &mut Scene,
) {
    /// A row of grids is as wide as the board, or as this many cells.
    const LEAST_WIDTH: f32 = 6.0;
    let [low, high] = scene.bounds();
    let left = low.x.max(-0.5);
    let (mut next, mut bottom) = (spot(left, high.y + GAP), high.y);
    for shown in layers.iter().filter(|shown| shown.corner.is_none()) {
        let place = &model.layout.layers[shown.number];
        let (geometry, mut grid) = (Geometry::new(&place.layout), Scene::default());
        Groups::default().draw_cells(geometry, &mut grid);
        let name = lettering.line(&place.name, false);
        let at = grid.bounds()[0] - spot(0.0, 0.17);
        grid.write(Text { line: name, at, centred: false, size: 0.3, colour: BLACK });
        let [start, end] = grid.bounds();
        if next.x > left && next.x + end.x - start.x > high.x.max(left + LEAST_WIDTH) {
            next = spot(left, bottom + GAP);
        }
        for (cell, own) in place.cells().zip(place.layout.cells()) {
            centres[cell.index()] = geometry.centre(own) + next - start;
        }
        scene.place(grid, next - start, 1.0);
        bottom = bottom.max(next.y + end.y - start.y);
        next.x += end.x - start.x + GAP;
    }
}

/// What the layers' symbols add to a drawing, in the order of painting.
#[derive(Default)]
pub struct Filling {
    pub shading: Scene,
    /// Rings and borders, which must not cross out dots and clues.
    pub outlines: Scene,
    pub top: Scene,
}

fn ink(is_given: bool) -> Colour {
    if is_given { BLACK } else { SOLVED }
}

impl Shown {
    /// `content` gives a cell's symbol, and whether it is a given.
    pub fn fill(
        &self,
        model: &Model,
        centres: &[Spot],
        content: impl Fn(Cell) -> Option<(usize, bool)>,
        lettering: &mut Lettering,
        filling: &mut Filling,
    ) {
        let (layer, place) = (&model.layers[self.number], &model.layout.layers[self.number]);
        let geometry = Geometry::new(&place.layout);
        let is_on_board = self.corner.is_some();
        let is_told_by_borders = is_on_board && layer.has_regions && self.style == LayerStyle::Borders;
        let (mut marks, mut symbols) = (Scene::default(), Scene::default());
        for cell in place.cells() {
            let Some((symbol, is_given)) = content(cell) else { continue };
            let (centre, is_marked) = (centres[cell.index()], layer.values[symbol] != 0);
            match self.style {
                LayerStyle::Shading if is_marked => {
                    let shade = if is_given { GIVEN_SHADE } else { SOLVED_SHADE };
                    marks.paint(geometry.face(centre), Some(shade), None);
                }
                LayerStyle::Circle if is_marked => {
                    let width = if is_given { 0.06 } else { 0.03 };
                    marks.paint(
                        Form::Circle(centre, 0.42),
                        None,
                        Some(Pen { colour: ink(is_given), width, dash: None }),
                    );
                }
                LayerStyle::Borders => {
                    for other in model.layout.neighbours(cell).filter(|&other| other > cell) {
                        let Some((_, is_also_given)) = content(other).filter(|its| its.0 != symbol) else {
                            continue;
                        };
                        let pen = Pen { colour: ink(is_given && is_also_given), ..FOUND_BORDER };
                        marks.stroke(border(centre, centres[other.index()], geometry.round), pen);
                    }
                }
                _ => {}
            }
            let at = centre + self.corner.map_or(Spot::default(), |corner| corner.step);
            if self.has_two_states && is_given && !is_marked {
                symbols.write(lettering.centred("×", true, at, 0.28, 0.28));
            } else if !self.has_two_states && (is_given || !is_told_by_borders) {
                symbols.write(self.fits[symbol].text(
                    &layer.symbols.names()[symbol],
                    is_given,
                    at,
                    lettering,
                ));
            }
        }
        // A layer's own grid is drawn after the board, and its cells are opaque if they are round.
        let coat = match self.style {
            LayerStyle::Shading if is_on_board || !geometry.round => &mut filling.shading,
            _ if is_on_board => &mut filling.outlines,
            _ => &mut filling.top,
        };
        coat.shapes.append(&mut marks.shapes);
        filling.top.shapes.append(&mut symbols.shapes);
    }
}

/// The side that two neighbours share.
fn border(a: Spot, b: Spot, is_round: bool) -> Vec<Spot> {
    // A hexagon's side is 1/√3 of the distance between centres.
    let half = (b - a).turned() * if is_round { 0.5 / 3f32.sqrt() } else { 0.5 };
    vec![(a + b) * 0.5 + half, (a + b) * 0.5 - half]
}
