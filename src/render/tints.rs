//! Draws the marks that tint cells: shading, fortresses and areas that match.

use rustc_hash::{FxHashMap, FxHashSet};

use super::design::Design;
use super::geometry::Geometry;
use super::legend::Legend;
use super::lettering::Lettering;
use super::scene::{Form, Pen, Scene, Text, WHITE, chevron, pen};
use super::site::Site;
use super::spot::spot;
use super::styles::traits;
use crate::board::{Cell, Point};
use crate::spec::Style;

pub struct Tints<'a> {
    geometry: Geometry<'a>,
    /// What goes under all else, and the signs that go over the lines.
    pub ground: Scene,
    pub signs: Scene,
    /// How many tints each cell has so far, and will have. Each gets a level band of it.
    bands: FxHashMap<Cell, [usize; 2]>,
    /// How many sets of areas have a letter.
    lettered: usize,
    /// How much of each cell's bottom edge is taken.
    footings: FxHashMap<Cell, f32>,
}

impl<'a> Tints<'a> {
    pub fn new(legend: &Legend, geometry: Geometry<'a>) -> Self {
        let mut bands = FxHashMap::<Cell, [usize; 2]>::default();
        let entries = legend.entries.iter().filter(|entry| traits(entry.design.style).tints);
        for &cell in entries.flat_map(|entry| entry.sites()).flat_map(|site| &site.cells) {
            bands.entry(cell).or_default()[1] += 1;
        }
        let footings = legend.indents(geometry.layout, 0, 1);
        Self { geometry, ground: Scene::default(), signs: Scene::default(), bands, lettered: 0, footings }
    }

    pub fn shade(&mut self, design: Design, cells: &[Cell]) {
        const STRIPES: [f32; 5] = [-0.8, -0.4, 0.0, 0.4, 0.8];
        let variant = if design.style == Style::Shading { design.variant } else { 0 };
        for &cell in cells {
            let [done, all] = self.bands.entry(cell).or_insert([0, 1]);
            let half = spot(0.5, 0.5 / *all as f32);
            let middle = self.geometry.centre(cell) + spot(0.0, (2 * *done + 1) as f32 * half.y - 0.5);
            *done += 1;
            let patch = |middle, half| self.geometry.patch(cell, middle, half);
            self.ground.paint(Form::Closed(vec![patch(middle, half)]), Some(design.pale()), None);
            let upright = STRIPES.map(|at| patch(middle + spot(at * half.x, 0.0), spot(0.025, half.y)));
            let level = STRIPES.map(|at| patch(middle + spot(0.0, at * half.y), spot(half.x, 0.05 * half.y)));
            for (stripes, is_wanted) in [(upright, variant & 1 != 0), (level, variant & 2 != 0)] {
                if is_wanted {
                    self.ground.paint(Form::Closed(stripes.into()), Some(WHITE), None);
                }
            }
        }
    }

    /// Arrows on the sides where the cells meet those that are not among them.
    pub fn fortress(&mut self, design: Design, cells: &[Cell], all: &FxHashSet<Cell>) {
        self.shade(design, cells);
        for &cell in cells {
            for other in self.geometry.layout.neighbours(cell).filter(|other| !all.contains(other)) {
                let centre = self.geometry.centre(cell);
                let out = (self.geometry.centre(other) - centre).unit();
                let sign = match design.style {
                    Style::Outward => chevron(centre + out * 0.45, out, 0.11),
                    _ => chevron(centre + out * 0.33, out * -1.0, 0.11),
                };
                self.signs.stroke(sign, Pen { colour: design.ink(), ..pen(0, 0.035) });
            }
        }
    }

    /// If the parts are not the same shape in the same order, their cells are numbered too. If the rule minds their
    /// order, the numbers run on from part to part.
    pub fn areas(&mut self, design: Design, site: &Site, lettering: &mut Lettering) {
        self.shade(design, &site.cells);
        let letter = letters(self.lettered);
        self.lettered += 1;
        let shape = |part: &[Cell]| -> Vec<_> {
            let points: Vec<Point> = part.iter().map(|&cell| self.geometry.layout.point(cell)).collect();
            points.iter().map(|at| (at.row - points[0].row, at.column - points[0].column)).collect()
        };
        let are_alike =
            !design.is_directed && site.parts().all(|part| shape(part) == shape(&site.cells[..site.ends[0]]));
        for (part, end) in site.parts().zip(&site.ends) {
            let first = if design.is_directed { end - part.len() + 1 } else { 1 };
            let outline = Form::Closed(self.geometry.outline(part, 0.045));
            self.signs.paint(outline, None, Some(Pen { width: 0.03, ..design.thin(design.variant) }));
            for (place, &cell) in part.iter().enumerate().take(if are_alike { 1 } else { usize::MAX }) {
                let name = if are_alike { letter.clone() } else { format!("{letter}{}", first + place) };
                self.footing(design, cell, &name, lettering);
            }
        }
    }

    /// Writes a name in a cell's bottom left corner, or under a hex cell, after any that are there.
    fn footing(&mut self, design: Design, cell: Cell, name: &str, lettering: &mut Lettering) {
        let used = self.footings.entry(cell).or_default();
        let corner = if self.geometry.round { spot(0.0, 0.66) } else { spot(-0.29, 0.32) };
        let at = self.geometry.centre(cell) + corner + spot(*used, 0.0);
        let text = lettering.centred(name, true, at, 0.2, 0.3);
        *used += text.line.width * text.size + 0.08;
        self.signs.write(Text { colour: design.ink(), ..text });
    }
}

/// A to Z, then AA, AB and so on.
fn letters(number: usize) -> String {
    let before = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}
