//! Draws the marks that run along their cells: lines, thermometers and arrows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::design::Design;
use super::geometry::{Geometry, RADIUS};
use super::legend::{Entry, Legend};
use super::scene::{BLACK, Form, Pen, Scene, WHITE, chevron, diamond, pen, square};
use super::site::Site;
use super::spot::{Spot, spot};
use crate::board::Cell;
use crate::spec::Style;

/// The radius of the circle at the end of a line.
const END: f32 = 0.4;

/// How far a given reaches from its cell's centre, with some air around it.
const SYMBOL_REACH: f32 = 0.25;

pub struct Lines<'a> {
    geometry: Geometry<'a>,
    /// What goes under the cells' borders, and over them.
    pub under: Scene,
    pub over: Scene,
    /// How many lines each cell is on.
    visits: FxHashMap<Cell, usize>,
}

impl<'a> Lines<'a> {
    pub fn new(legend: &Legend, geometry: Geometry<'a>) -> Self {
        let mut visits = FxHashMap::default();
        for site in legend.of_style(Style::Line).chain(legend.of_style(Style::Zipper)).flat_map(Entry::sites)
        {
            let cells: FxHashSet<Cell> = site.cells.iter().copied().collect();
            cells.into_iter().for_each(|cell| *visits.entry(cell).or_default() += 1);
        }
        Self { geometry, under: Scene::default(), over: Scene::default(), visits }
    }

    pub fn line(&mut self, design: Design, site: &Site) {
        let cells = &site.cells;
        let centres: Vec<Spot> = self.geometry.centres(cells).into_iter().map(|at| at + site.aside).collect();
        // A line that ends on another stops short, or the two would read as one.
        let (mut spots, last) = (centres.clone(), cells.len() - 1);
        for (end, next) in [(0, 1), (last, last - 1)] {
            if self.visits.get(&cells[end]).is_some_and(|&lines| lines > 1) && cells[0] != cells[last] {
                spots[end] = spots[end] + (spots[next] - spots[end]).unit() * 0.32;
            }
        }
        design.line_pens().into_iter().for_each(|pen| self.under.stroke(spots.clone(), pen));
        if design.is_directed {
            let distance = if self.geometry.round { RADIUS + 0.14 } else { 0.33 };
            let start = centres[0] + (centres[1] - centres[0]).unit() * distance;
            self.over.paint(Form::Closed(vec![square(start, spot(0.06, 0.06))]), Some(BLACK), None);
        }
        for &end in &site.ends[..site.ends.len() - 1] {
            let (middle, way) =
                ((centres[end - 1] + centres[end]) * 0.5, (centres[end] - centres[end - 1]).unit());
            self.over.stroke(vec![middle + way.turned() * 0.2, middle - way.turned() * 0.2], pen(0, 0.08));
        }
        if design.style == Style::Zipper {
            let middle = (centres[last / 2] + centres[last.div_ceil(2)]) * 0.5;
            let rim = Pen { width: 0.025, ..design.thin(0) };
            let radius = if self.geometry.round { RADIUS + 0.12 } else { 0.28 };
            self.under.paint(Form::Circle(middle, radius), Some(design.tint()), Some(rim));
        }
    }

    pub fn thermo(&mut self, design: Design, site: &Site) {
        let (spots, tint) = (self.geometry.centres(&site.cells), design.tint());
        let bulb = if self.geometry.round { RADIUS + 0.17 } else { 0.38 };
        // Each coat has a colour, and stays so far within the outline.
        let coats: &[_] = match design.variant {
            0 => &[(tint, 0.0)],
            1 => &[(tint, -0.02), (WHITE, 0.06)],
            _ => &[(design.dark(), 0.0), (tint, 0.035)],
        };
        for &(colour, inset) in coats {
            self.under.stroke(spots.clone(), Pen { colour, width: 0.28 - 2.0 * inset, dash: None });
            self.under.paint(Form::Circle(spots[0], bulb - inset), Some(colour), None);
        }
    }

    pub fn arrow(&mut self, design: Design, site: &Site) {
        let (head, shaft) = site.head_and_shaft();
        let (mut head, shaft) = (self.geometry.centres(head), self.geometry.centres(shaft));
        let distance = |at: &Spot| (*at - shaft[0]).length();
        let root = head.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut spots: Vec<Spot> = root.into_iter().chain(shaft).collect();
        let last = spots.len() - 1;
        let way = (spots[last] - spots[last - 1]).unit();
        let short = match self.geometry.round {
            true => RADIUS + 0.04,
            // The head stops at the square that the cell's symbol may fill.
            false => SYMBOL_REACH / way.x.abs().max(way.y.abs()),
        };
        let tip = spots[last] - way * short;
        spots[last] = tip;
        let solid = design.thin(0);
        self.under.stroke(spots, design.thin(design.variant));
        self.under.stroke(chevron(tip, way, 0.18), solid);
        if !site.has_parts() {
            return self.over.paint(Form::Circle(head[0], END), Some(WHITE), Some(solid));
        } else if let [only] = head[..] {
            head = vec![only - spot(0.07, 0.0), only + spot(0.07, 0.0)];
        }
        // A wide stroke with a narrower one in it leaves an outline.
        self.over.stroke(head.clone(), Pen { width: 2.0 * END, ..solid });
        self.over.stroke(head, Pen { colour: WHITE, width: 2.0 * (END - solid.width), dash: None });
    }

    /// A thin line with a shape at each end.
    pub fn between(&mut self, design: Design, site: &Site) {
        let spots = self.geometry.centres(&site.cells);
        let (last, solid) = (spots.len() - 1, design.thin(0));
        let dashes = if design.style == Style::Between { 0 } else { design.variant };
        self.under.stroke(spots.clone(), design.thin(dashes));
        let fill = design.colour.map_or([0xf0; 3], |_| design.pale());
        for (end, next) in [(spots[0], spots[1]), (spots[last], spots[last - 1])] {
            let form = match (design.style, design.variant) {
                (Style::Diamonds, _) => Form::Closed(vec![diamond(end, 0.46)]),
                (Style::Between, 1) => Form::Closed(vec![square(end, spot(0.35, 0.35))]),
                _ => Form::Circle(end, END),
            };
            self.over.paint(form, Some(fill), Some(solid));
            if design.style == Style::DoubleArrow {
                let (way, edge) = ((end - next).unit(), if self.geometry.round { RADIUS } else { END });
                self.over.stroke(chevron(end - way * (edge + 0.04), way, 0.2), solid);
            }
        }
    }
}
