//! Draws the rules' marks as setters know them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{Geometry, RADIUS};
use super::groups::BORDER;
use super::legend::{Entry, Legend, clue_text, outside_step};
use super::lettering::Lettering;
use super::scene::{BLACK, Colour, Form, Pen, Scene, Text, WHITE, pen, square};
use super::spot::{Spot, spot};
use crate::board::{Cell, Point, Rectangle};
use crate::model::Rule;
use crate::spec::Style;

/// How often an outside clue may be moved further out, to clear others.
const MOST_SHIFTS: usize = 100;

const GREY: Colour = [0xcf; 3];
const THIN: Pen = pen(0x90, 0.05);
const HAIR: Pen = pen(0, 0.025);
const CAGES: [Pen; 3] =
    [pen(0x22, 0.022).dashed(0.07, 0.075), pen(0, 0.04).dashed(0.001, 0.09), pen(0xa0, 0.04)];

/// Each look's strokes, in the order of [`nouns`](super::legend::nouns).
const LINES: [&[Pen]; 5] = [
    &[pen(0xcf, 0.24)],
    &[pen(0x90, 0.08)],
    &[pen(0xa8, 0.14).dashed(0.001, 0.2)],
    &[pen(0x90, 0.2), pen(0xff, 0.13)],
    &[pen(0x90, 0.07).dashed(0.16, 0.17)],
];

pub struct Marks<'a> {
    geometry: Geometry<'a>,
    lettering: &'a mut Lettering,
    /// What goes under the cells' borders, over them, and on top of all.
    layers: [Scene; 3],
    /// What goes under the groups' marks too.
    ground: Scene,
    /// How many lines each cell is on.
    visits: FxHashMap<Cell, usize>,
    bold_cages: bool,
    /// Whether outside clues sit in split squares, as in a kakuro.
    split_squares: bool,
    /// How many cages each cell is in so far.
    depths: FxHashMap<Cell, usize>,
    /// How much of each cell's top edge has clues on it.
    headings: FxHashMap<Cell, f32>,
    /// The squares of a fine grid that outside clues take up.
    outsides: FxHashSet<[i32; 2]>,
}

impl<'a> Marks<'a> {
    pub fn draw(
        legend: &Legend,
        geometry: Geometry<'a>,
        lettering: &'a mut Lettering,
    ) -> (Scene, [Scene; 3]) {
        let (layers, ground, depths, headings, outsides) = Default::default();
        let mut visits = FxHashMap::default();
        for rule in
            legend.entries.iter().filter(|entry| entry.style == Style::Line).flat_map(|entry| &entry.rules)
        {
            rule.cells
                .iter()
                .collect::<FxHashSet<_>>()
                .into_iter()
                .for_each(|&cell| *visits.entry(cell).or_default() += 1);
        }
        let (bold_cages, split_squares) = (legend.bold_cages, wants_split_squares(legend, geometry));
        let mut marks = Self {
            geometry,
            lettering,
            layers,
            ground,
            visits,
            bold_cages,
            split_squares,
            depths,
            headings,
            outsides,
        };
        let mut entries: Vec<&Entry> = legend.entries.iter().collect();
        // Wide marks first, so that they hide no thin ones.
        entries.sort_by_key(|entry| {
            (
                !matches!(entry.style, Style::Circle | Style::Square | Style::Thermo),
                entry.style != Style::Line,
                entry.is_slanted,
            )
        });
        for entry in entries {
            let shows_clues = entry.shows_clues();
            entry.rules.iter().for_each(|rule| marks.rule(entry, rule, shows_clues));
        }
        (marks.ground, marks.layers)
    }

    fn rule(&mut self, &Entry { style, variant, is_directed, .. }: &Entry, rule: &Rule, shows_clue: bool) {
        let (spots, round, clue) = (self.geometry.centres(&rule.cells), self.geometry.round, clue_text(rule));
        let [under, over, _] = &mut self.layers;
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        // A hex cell is opaque, so what marks a cell goes on top of it and lines go under it.
        let mut on_cell = Scene::default();
        match style {
            Style::Cage => self.cage(rule, variant),
            Style::Outside => return self.outside(rule, variant, &clue),
            Style::Label => {
                let middle =
                    spots.iter().fold(Spot::default(), |sum, &at| sum + at) * (spots.len() as f32).recip();
                if spots.len() > 1 {
                    let text = self.lettering.centred(&clue, true, middle, 0.3, 0.5);
                    return self.framed(text, middle, variant);
                }
            }
            Style::Line => {
                // A line that ends on another stops short, or the two would read as one.
                let (mut spots, end) = (spots, rule.cells.len() - 1);
                for (end, next) in [(0, 1), (end, end - 1)]
                    .into_iter()
                    .filter(|&(end, _)| self.visits[&rule.cells[end]] > 1 && first != last)
                {
                    spots[end] = spots[end] + (spots[next] - spots[end]).unit() * 0.32;
                }
                let start = spots[0]
                    + (spots[1] - spots[0]).unit()
                        * if round {
                            RADIUS + 0.14 - (spots[0] - first).length()
                        } else {
                            0.33 - (spots[0] - first).length()
                        };
                LINES[variant].iter().for_each(|&pen| under.stroke(spots.clone(), pen));
                if is_directed {
                    over.paint(Form::Closed(vec![square(start, spot(0.06, 0.06))]), Some(BLACK), None);
                }
            }
            Style::Thermo => {
                under.stroke(spots, pen(GREY[0], 0.28));
                under.paint(Form::Circle(first, if round { RADIUS + 0.17 } else { 0.38 }), Some(GREY), None);
            }
            Style::Arrow => {
                let way = (last - spots[spots.len() - 2]).unit();
                let tip = last + way * if round { -RADIUS - 0.04 } else { 0.22 };
                under.stroke([&spots[..spots.len() - 1], &[tip]].concat(), THIN);
                under.stroke(chevron(tip, way, 0.2), THIN);
                over.paint(Form::Circle(first, 0.4), Some(WHITE), Some(THIN));
            }
            Style::Between => {
                under.stroke(spots, THIN);
                for end in [first, last] {
                    let form = if variant == 0 {
                        Form::Circle(end, 0.4)
                    } else {
                        Form::Closed(vec![square(end, spot(0.35, 0.35))])
                    };
                    over.paint(form, Some([0xf0; 3]), Some(THIN));
                }
            }
            Style::Circle | Style::Square => {
                let half = if round { 0.32 } else { 0.37 };
                for &at in &spots {
                    let form = if style == Style::Circle {
                        Form::Circle(at, 0.39)
                    } else {
                        Form::Closed(vec![square(at, spot(half, half))])
                    };
                    on_cell.paint(form, (variant == 0).then_some(GREY), (variant > 0).then_some(THIN));
                }
            }
            Style::WhiteDot | Style::BlackDot | Style::Greater => {
                for ends in spots.windows(2) {
                    let (middle, way) = ((ends[0] + ends[1]) * 0.5, (ends[1] - ends[0]).unit());
                    if style == Style::Greater {
                        self.layers[2].paint(Form::Circle(middle, 0.17), Some(WHITE), None);
                        self.layers[2].stroke(chevron(middle + way * 0.08, way, 0.17), pen(0, 0.045));
                    } else {
                        let fill = if style == Style::BlackDot { BLACK } else { WHITE };
                        self.layers[2].paint(Form::Circle(middle, 0.11), Some(fill), Some(HAIR));
                    }
                }
            }
            _ => {}
        }
        self.layers[usize::from(round)].shapes.append(&mut on_cell.shapes);
        if shows_clue && !clue.is_empty() {
            let cell = if style == Style::Cage { rule.cells.iter().copied().min() } else { None };
            self.heading(cell.unwrap_or(rule.cells[0]), &clue, style == Style::Cage && !self.bold_cages);
        }
    }

    fn cage(&mut self, rule: &Rule, variant: usize) {
        let depth = rule.cells.iter().filter_map(|cell| self.depths.get(cell)).max().copied().unwrap_or(0);
        self.depths.extend(rule.cells.iter().map(|&cell| (cell, depth + 1)));
        let inset = 0.09 + 0.05 * (depth % 3) as f32;
        if self.geometry.round {
            // A wide stroke with a narrower one in it leaves an outline.
            let spots = self.geometry.centres(&[&rule.cells[..1], &rule.cells].concat());
            let [rim, inside] = [[0, 0xff], [0, 0xe4], [0xa0, 0xff]][variant];
            self.ground.stroke(spots.clone(), pen(rim, 2.0 * RADIUS + 0.26));
            self.ground.stroke(spots, pen(inside, 2.0 * RADIUS + 0.21));
        } else {
            let (inset, pen) = if self.bold_cages { (0.0, BORDER) } else { (inset, CAGES[variant]) };
            self.layers[1].paint(Form::Closed(self.geometry.outline(&rule.cells, inset)), None, Some(pen));
        }
    }

    /// Writes a clue in a cell's top left corner, after any that are there.
    fn heading(&mut self, cell: Cell, clue: &str, on_white: bool) {
        let used = self.headings.entry(cell).or_default();
        let corner = self.geometry.centre(cell)
            + if self.geometry.round { spot(-0.62, -0.52) } else { spot(-0.44, -0.35) };
        let mut text = self.lettering.centred(clue, false, corner + spot(*used, 0.0), 0.25, 0.86);
        let half = spot(text.line.width * text.size / 2.0, 0.0);
        *used += 2.0 * half.x + 0.1;
        text.at = text.at + half;
        if on_white || self.geometry.round {
            let backing = square(spot(text.at.x, corner.y), half + spot(0.015, 0.11));
            self.layers[2].paint(Form::Closed(vec![backing]), Some(WHITE), None);
        }
        self.layers[2].write(text);
    }

    fn framed(&mut self, text: Text, middle: Spot, variant: usize) {
        let half = spot(text.line.width, 0.75) * (text.size / 2.0);
        let form = match variant {
            1 => Form::Circle(middle, half.length() + 0.05),
            _ => Form::Closed(vec![square(middle, half + spot(0.05, 0.05) * (1.0 + variant as f32 / 4.0))]),
        };
        self.layers[2].paint(form, Some(WHITE), (variant > 0).then_some(HAIR));
        self.layers[2].write(text);
    }

    fn outside(&mut self, rule: &Rule, variant: usize, clue: &str) {
        let Some(step) = outside_step(self.geometry, &rule.cells) else { return };
        let place = self.geometry.layout.point(rule.cells[0]).shifted(-step.0, -step.1);
        let (first, at) = (self.geometry.centre(rule.cells[0]), self.geometry.at(place));
        let way = (first - at).unit();
        if self.split_squares {
            let corners = square(at, spot(0.48, 0.48));
            self.layers[1].paint(Form::Closed(vec![corners.clone()]), Some([0xdc; 3]), Some(HAIR));
            self.layers[1].stroke(vec![corners[0], corners[2]], HAIR);
            let middle = at + spot(0.21, -0.19) * if step.0 == 0 { 1.0 } else { -1.0 };
            return self.layers[2].write(self.lettering.centred(clue, true, middle, 0.3, 0.42));
        }
        let is_diagonal = step.0 * step.1 != 0;
        let (distance, size) = match (self.geometry.round, is_diagonal) {
            (true, _) => (1.2, 0.36),
            (false, true) => (1.24, 0.29),
            (false, false) => (0.98, 0.44),
        };
        if is_diagonal || self.geometry.round {
            let tip = first - way * if self.geometry.round { RADIUS + 0.08 } else { 0.78 };
            self.layers[2].stroke(vec![tip - way * 0.2, tip], HAIR);
            self.layers[2].stroke(chevron(tip, way, 0.08), HAIR);
        }
        let reach = spot(self.lettering.line(clue, false).width.min(2.0), 0.75) * (size / 2.0)
            + spot(0.1, 0.1) * variant.min(1) as f32;
        let further = (0..MOST_SHIFTS).map(|shift| first - way * (distance + 0.2 * shift as f32));
        let middle = further
            .into_iter()
            .find(|&middle| squares(middle, reach).all(|square| !self.outsides.contains(&square)))
            .unwrap_or(at);
        self.outsides.extend(squares(middle, reach));
        let text = self.lettering.centred(
            clue,
            false,
            middle,
            size * if variant > 0 { 0.85 } else { 1.0 },
            2.0 * size,
        );
        if variant == 0 { self.layers[2].write(text) } else { self.framed(text, middle, variant) }
    }
}

/// The squares of a fine grid that a box touches.
fn squares(middle: Spot, reach: Spot) -> impl Iterator<Item = [i32; 2]> {
    let [low, high] = [middle - reach, middle + reach]
        .map(|corner| [corner.x, corner.y].map(|part| (part * 12.0).round() as i32));
    (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
}

fn chevron(tip: Spot, way: Spot, length: f32) -> Vec<Spot> {
    let (back, aside) = (tip - way * length, way.turned() * (0.7 * length));
    vec![back + aside, tip, back - aside]
}

/// Whether the outside clues are of one kind, point only right and down, and include some among the cells.
fn wants_split_squares(legend: &Legend, geometry: Geometry) -> bool {
    let mut entries = legend.entries.iter().filter(|entry| entry.style == Style::Outside);
    let (Some(entry), None) = (entries.next(), entries.next()) else { return false };
    let corner = Rectangle::around(geometry.layout.points()).top_left;
    let steps = entry.rules.iter().filter_map(|rule| {
        Some((geometry.layout.point(rule.cells[0]), outside_step(geometry, &rule.cells)?))
    });
    let is_inner = |(first, (rows, columns)): (Point, (i32, i32))| {
        first.row - rows >= corner.row && first.column - columns >= corner.column
    };
    let mut seen = FxHashSet::default();
    !geometry.round
        && steps.clone().all(|clue| matches!(clue.1, (0, 1) | (1, 0)) && seen.insert(clue))
        && steps.clone().any(is_inner)
}
