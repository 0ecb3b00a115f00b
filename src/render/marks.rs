//! Draws the rules' marks as setters know them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues;
use super::design::Design;
use super::geometry::{Geometry, RADIUS};
use super::groups::{BORDER, HOLE};
use super::headings::{Headings, TO_MIDDLE};
use super::legend::{Entry, Legend};
use super::lettering::{CAPITAL, Lettering};
use super::lines::Lines;
use super::room::is_on_each_edge;
use super::scene::{Form, Pen, Scene, Text, WHITE, chevron, diamond, pen, square};
use super::site::{Site, outside_step};
use super::spot::{Spot, spot};
use super::styles::traits;
use super::tints::Tints;
use crate::board::{Cell, Layout, Point, Rectangle};
use crate::model::Rule;
use crate::spec::Style;

/// How often an outside clue may be moved further out, to clear others.
const MOST_SHIFTS: usize = 100;

const HAIR: Pen = pen(0, 0.025);

/// The marks, in the order of painting.
#[derive(Default)]
pub struct Coats {
    /// Under the groups' marks.
    pub ground: Scene,
    /// Over the groups' shading, and under the layers'.
    pub tints: Scene,
    /// Under the cells' borders, and over them.
    pub under: Scene,
    pub over: Scene,
    pub top: Scene,
}

pub struct Marks<'a> {
    geometry: Geometry<'a>,
    lettering: &'a mut Lettering,
    coats: Coats,
    lines: Lines<'a>,
    tints: Tints<'a>,
    bold_cages: bool,
    /// Whether outside clues sit in split squares, as in a kakuro.
    split_squares: bool,
    /// The cells of the entry that is being drawn, if it tints them.
    tinted: FxHashSet<Cell>,
    /// How many cages each cell is in so far.
    depths: FxHashMap<Cell, usize>,
    headings: Headings,
    /// The squares of a fine grid that outside clues take up.
    outsides: FxHashSet<[i32; 2]>,
}

impl<'a> Marks<'a> {
    fn new(legend: &Legend, geometry: Geometry<'a>, lettering: &'a mut Lettering) -> Self {
        let (coats, tinted, depths, outsides) = Default::default();
        Self {
            geometry,
            lettering,
            coats,
            lines: Lines::new(legend, geometry),
            tints: Tints::new(legend, geometry),
            bold_cages: legend.bold_cages,
            split_squares: wants_split_squares(legend, geometry),
            tinted,
            depths,
            headings: Headings::new(legend, geometry),
            outsides,
        }
    }

    pub fn draw(legend: &Legend, geometry: Geometry<'a>, lettering: &'a mut Lettering) -> Coats {
        let mut marks = Self::new(legend, geometry, lettering);
        if marks.split_squares {
            let blocks =
                geometry.blocks().into_iter().map(|block| square(geometry.at(block), spot(0.5, 0.5)));
            marks.coats.ground.paint(Form::Closed(blocks.collect()), Some(HOLE), None);
        }
        let mut entries: Vec<&Entry> = legend.entries.iter().collect();
        // Wide marks first, so that they hide no thin ones.
        entries.sort_by_key(|&&Entry { design: Design { style, is_slanted, .. }, .. }| {
            (style != Style::Thermo, !matches!(style, Style::Line | Style::Zipper), is_slanted)
        });
        for entry in entries {
            let (shows_clues, is_tint) = (entry.shows_clues(), traits(entry.design.style).tints);
            marks.tinted = entry.sites().filter(|_| is_tint).flat_map(|site| &site.cells).copied().collect();
            for (rule, site) in &entry.marks {
                let clue = if shows_clues { clues::text(rule) } else { String::new() };
                marks.mark(entry.design, rule, site, &clue);
            }
        }
        marks.finish()
    }

    /// One of an entry's marks for the legend, on a strip of three cells. `None` if words do as well.
    pub fn sample(entry: &Entry, lettering: &mut Lettering) -> Option<Scene> {
        let strip = Layout::new((0..3).map(|column| (Point::new(0, column), None)).collect(), Vec::new());
        let mut marks = Marks::new(&Legend::default(), Geometry::new(&strip), lettering);
        let (design, rule, middle) = (entry.design, entry.first(), spot(1.0, 0.0));
        let (columns, ends): (&[usize], &[usize]) = match design.style {
            Style::Region | Style::Addition => return None,
            Style::Cage | Style::WhiteDot | Style::BlackDot | Style::Greater => (&[0, 1], &[2]),
            Style::Circle | Style::Square | Style::Shading | Style::Outward | Style::Inward => (&[1], &[1]),
            Style::Areas => (&[0, 2], &[1, 2]),
            _ if design.has_parts => (&[0, 1, 2], &[2, 3]),
            _ => (&[0, 1, 2], &[3]),
        };
        let cells = columns.iter().copied().map(Cell::new).collect();
        let site = Site { cells, ends: ends.to_vec(), aside: Spot::default() };
        match design.style {
            Style::Label | Style::Outside => {
                let text = marks.lettering.centred(&clues::text(rule), false, middle, 0.55, 1.0);
                marks.framed(text, middle, design);
            }
            Style::Corner => marks.corner(design, middle, &clues::text(rule)),
            _ => marks.mark(design, rule, &site, ""),
        }
        let Coats { ground, tints, under, over, top } = marks.finish();
        let mut sample = Scene { size: spot(3.0, 1.0), shapes: Vec::new() };
        let corner = spot(if columns.len() == 2 && ends.len() == 1 { 1.0 } else { 0.5 }, 0.5);
        [ground, tints, under, over, top].into_iter().for_each(|coat| sample.place(coat, corner, 1.0));
        Some(sample)
    }

    fn finish(self) -> Coats {
        let Self { mut coats, mut lines, mut tints, .. } = self;
        coats.tints = tints.ground;
        coats.under.shapes.append(&mut lines.under.shapes);
        coats.over.shapes.splice(0..0, lines.over.shapes);
        coats.over.shapes.append(&mut tints.signs.shapes);
        coats
    }

    /// `clue` is empty unless it is to be written.
    fn mark(&mut self, design: Design, rule: &Rule, site: &Site, clue: &str) {
        let (style, cells) = (design.style, &site.cells[..]);
        let spots = self.geometry.centres(cells);
        let middle = |spots: &[Spot]| {
            spots.iter().fold(Spot::default(), |sum, &at| sum + at) * (spots.len() as f32).recip()
        };
        match style {
            Style::Cage | Style::Box => self.cage(design, cells),
            Style::Region => {
                self.coats.over.paint(Form::Closed(self.geometry.outline(cells, 0.0)), None, Some(BORDER))
            }
            Style::Outside => return self.outside(design, cells, clue),
            Style::Corner => return self.corner(design, middle(&spots), clue),
            Style::Label if spots.len() > 1 => {
                for near in spots.windows(if is_on_each_edge(rule) { 2 } else { spots.len() }) {
                    let text = self.lettering.centred(clue, true, middle(near), 0.3, 0.5);
                    self.tie(near);
                    self.framed(text, middle(near), design);
                }
                return;
            }
            Style::Label => {}
            Style::Line | Style::Zipper => self.lines.line(design, site),
            Style::Thermo => self.lines.thermo(design, site),
            Style::Arrow => self.lines.arrow(design, site),
            Style::Between | Style::Diamonds | Style::DoubleArrow => self.lines.between(design, site),
            Style::Circle | Style::Ring | Style::Square => {
                spots.iter().for_each(|&at| self.on_cell(design, at))
            }
            Style::Shading => self.tints.shade(design, cells),
            Style::Outward | Style::Inward => self.tints.fortress(design, cells, &self.tinted),
            Style::Areas => self.tints.areas(design, site, self.lettering),
            Style::WhiteDot | Style::BlackDot => {
                spots.windows(2).for_each(|ends| self.tie(ends));
                return spots.windows(2).for_each(|ends| self.dot(design, middle(ends), clue));
            }
            Style::Greater => {
                for ends in spots.windows(2) {
                    let way = (ends[1] - ends[0]).unit();
                    let sign = chevron(middle(ends) + way * 0.08, way, 0.17);
                    self.coats.top.paint(Form::Circle(middle(ends), 0.17), Some(WHITE), None);
                    self.coats.top.stroke(sign, Pen { colour: design.ink(), ..pen(0, 0.045) });
                }
            }
            Style::Addition | Style::Words => return,
        }
        let of_cage;
        let headed = match style {
            _ if clue.is_empty() => &[],
            Style::Cage | Style::Region => {
                of_cage = self.headings.cell_of_cage(cells, clue, self.lettering);
                of_cage.as_slice()
            }
            Style::Greater => &cells[..cells.len() - 1],
            _ if traits(style).is_on_single_cells => cells,
            _ => &cells[..1],
        };
        for &cell in headed {
            self.heading(cell, clue, style == Style::Cage && !self.bold_cages);
        }
    }

    /// A mark on a corner could be about either pair of cells across it, so a stroke shows which.
    fn tie(&mut self, spots: &[Spot]) {
        let &[a, b] = spots else { return };
        if !self.geometry.round && a.x != b.x && a.y != b.y {
            self.coats.top.stroke(vec![a + (b - a) * 0.27, b + (a - b) * 0.27], pen(0, 0.035));
        }
    }

    fn on_cell(&mut self, design: Design, at: Spot) {
        let half = if self.geometry.round { 0.32 } else { 0.37 };
        let form = match design.style {
            Style::Square => Form::Closed(vec![square(at, spot(half, half))]),
            _ => Form::Circle(at, 0.39),
        };
        let outline = design.variant.checked_sub(1).map(|look| design.thin(look));
        // A hex cell is opaque, so what marks a cell goes on top of it and lines go under it.
        let coat = if self.geometry.round { &mut self.coats.over } else { &mut self.coats.under };
        coat.paint(form, outline.is_none().then(|| design.tint()), outline);
    }

    fn dot(&mut self, design: Design, middle: Spot, clue: &str) {
        let (fill, colour) = match design.style {
            Style::BlackDot => (design.ink(), WHITE),
            _ => (design.colour.map_or(WHITE, |_| design.pale()), design.ink()),
        };
        self.coats.top.paint(
            Form::Circle(middle, if clue.is_empty() { 0.11 } else { 0.15 }),
            Some(fill),
            Some(HAIR),
        );
        if !clue.is_empty() {
            self.coats.top.write(Text { colour, ..self.lettering.centred(clue, true, middle, 0.21, 0.24) });
        }
    }

    /// A circle with the clue's words in it, on two lines if there are more than two.
    fn corner(&mut self, design: Design, middle: Spot, clue: &str) {
        let rim = Pen { colour: design.ink(), dash: (design.variant > 0).then_some([0.05, 0.07]), ..HAIR };
        self.coats.top.paint(Form::Circle(middle, 0.28), Some(WHITE), Some(rim));
        let words: Vec<&str> = clue.split(' ').collect();
        let lines: Vec<_> = words.chunks(words.len().div_ceil(2).max(2)).collect();
        for (place, line) in lines.iter().enumerate() {
            let at = middle + spot(0.0, 0.2 * (place as f32 - (lines.len() - 1) as f32 / 2.0));
            let text = self.lettering.centred(&line.join(" "), false, at, 0.21, 0.38);
            self.coats.top.write(Text { colour: design.ink(), ..text });
        }
    }

    fn cage(&mut self, design: Design, cells: &[Cell]) {
        let depth = cells.iter().filter_map(|cell| self.depths.get(cell)).max().copied().unwrap_or(0);
        self.depths.extend(cells.iter().map(|&cell| (cell, depth + 1)));
        let inset = 0.09 + 0.05 * (depth % 3) as f32;
        if self.geometry.round {
            // A wide stroke with a narrower one in it leaves an outline.
            let links = Form::Open(self.links(cells));
            let [rim, inside] = [[0, 0xff], [0, 0xe4], [0xa0, 0xff]][design.variant];
            self.coats.ground.paint(links.clone(), None, Some(pen(rim, 2.0 * RADIUS + 0.26)));
            self.coats.ground.paint(links, None, Some(pen(inside, 2.0 * RADIUS + 0.21)));
        } else {
            let (inset, pen) = if self.bold_cages { (0.0, BORDER) } else { (inset, design.cage_pen()) };
            self.coats.over.paint(Form::Closed(self.geometry.outline(cells, inset)), None, Some(pen));
        }
    }

    /// Strokes that join hex cells: one through them all, or else one between each two neighbours.
    fn links(&self, cells: &[Cell]) -> Vec<Vec<Spot>> {
        let geometry = self.geometry;
        if geometry.is_path(cells) {
            return vec![geometry.centres(&[&cells[..1], cells].concat())];
        }
        let inside: FxHashSet<Cell> = cells.iter().copied().collect();
        let pairs =
            cells.iter().flat_map(|&cell| geometry.layout.neighbours(cell).map(move |other| [cell, other]));
        pairs.filter(|[_, other]| inside.contains(other)).map(|ends| geometry.centres(&ends)).collect()
    }

    /// Writes a clue in a cell's top left corner, after any that are there.
    fn heading(&mut self, cell: Cell, clue: &str, on_white: bool) {
        let (indent, room) = (self.headings.indent(cell), self.headings.room(cell));
        // A clue hangs from the cell's top edge, however large it is.
        let size = self.headings.size;
        let half_height = size * CAPITAL / 2.0;
        let corner = self.geometry.centre(cell)
            + if self.geometry.round { spot(-0.62, -0.52) } else { spot(-TO_MIDDLE, half_height - 0.441) };
        let mut text = self.lettering.centred(clue, false, corner + spot(indent, 0.0), size, room);
        let half = spot(text.line.width * text.size / 2.0, 0.0);
        self.headings.take(cell, 2.0 * half.x);
        text.at = text.at + half;
        if on_white || self.geometry.round {
            let backing = square(spot(text.at.x, corner.y), half + spot(0.015, half_height + 0.019));
            self.coats.top.paint(Form::Closed(vec![backing]), Some(WHITE), None);
        }
        self.coats.top.write(text);
    }

    /// Writes a clue in the frame of its look.
    fn framed(&mut self, text: Text, middle: Spot, design: Design) {
        let half = spot(text.line.width, 0.75) * (text.size / 2.0);
        let form = match design.variant {
            0 => Form::Closed(vec![square(middle, half + spot(0.05, 0.05))]),
            1 | 4 => Form::Circle(middle, half.length() + 0.05),
            3 => Form::Closed(vec![diamond(middle, half.x + half.y + 0.06)]),
            _ => Form::Closed(vec![square(middle, half + spot(0.075, 0.075))]),
        };
        let (fill, colour) = if design.variant < 4 { (WHITE, design.ink()) } else { (design.ink(), WHITE) };
        self.coats.top.paint(
            form,
            Some(fill),
            (design.variant > 0).then_some(Pen { colour: design.ink(), ..HAIR }),
        );
        self.coats.top.write(Text { colour, ..text });
    }

    fn outside(&mut self, design: Design, cells: &[Cell], clue: &str) {
        let variant = design.variant;
        let Some(step) = outside_step(self.geometry, cells) else { return };
        let place = self.geometry.layout.point(cells[0]).shifted(-step.0, -step.1);
        let (first, at) = (self.geometry.centre(cells[0]), self.geometry.at(place));
        let way = (first - at).unit();
        if self.split_squares {
            let corners = square(at, spot(0.48, 0.48));
            self.coats.over.paint(Form::Closed(vec![corners.clone()]), Some([0xdc; 3]), Some(HAIR));
            self.coats.over.stroke(vec![corners[0], corners[2]], HAIR);
            let middle = at + spot(0.21, -0.19) * if step.0 == 0 { 1.0 } else { -1.0 };
            let text = self.lettering.centred(clue, true, middle, 0.3, 0.42);
            return self.coats.top.write(Text { colour: design.ink(), ..text });
        }
        let is_diagonal = step.0 * step.1 != 0;
        let (distance, size) = match (self.geometry.round, is_diagonal) {
            (true, _) => (1.2, 0.36),
            (false, true) => (1.24, 0.29),
            (false, false) => (0.98, 0.44),
        };
        if is_diagonal || self.geometry.round {
            let tip = first - way * if self.geometry.round { RADIUS + 0.08 } else { 0.78 };
            self.coats.top.stroke(vec![tip - way * 0.2, tip], HAIR);
            self.coats.top.stroke(chevron(tip, way, 0.08), HAIR);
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
        if variant == 0 {
            self.coats.top.write(Text { colour: design.ink(), ..text })
        } else {
            self.framed(text, middle, design)
        }
    }
}

/// The squares of a fine grid that a box touches.
fn squares(middle: Spot, reach: Spot) -> impl Iterator<Item = [i32; 2]> {
    let [low, high] = [middle - reach, middle + reach]
        .map(|corner| [corner.x, corner.y].map(|part| (part * 12.0).round() as i32));
    (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
}

/// Whether the outside clues are of one kind, point only right and down, and include some among the cells.
pub fn wants_split_squares(legend: &Legend, geometry: Geometry) -> bool {
    let mut entries = legend.of_style(Style::Outside);
    let (Some(entry), None) = (entries.next(), entries.next()) else { return false };
    let corner = Rectangle::around(geometry.layout.points()).top_left;
    let steps = entry.sites().filter_map(|site| {
        Some((geometry.layout.point(site.cells[0]), outside_step(geometry, &site.cells)?))
    });
    let is_inner = |(first, (rows, columns)): (Point, (i32, i32))| {
        first.row - rows >= corner.row && first.column - columns >= corner.column
    };
    let mut seen = FxHashSet::default();
    !geometry.round
        && steps.clone().all(|clue| matches!(clue.1, (0, 1) | (1, 0)) && seen.insert(clue))
        && steps.clone().any(is_inner)
}
