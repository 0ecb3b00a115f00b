//! Hands out the board's room for marks, so that none hides another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues;
use super::design::family;
use super::geometry::Geometry;
use super::site::{Obstacle, Site};
use super::styles::traits;
use super::tracks::Tracks;
use crate::board::{Cell, Point, Rectangle};
use crate::model::expr::{Expr, List};
use crate::model::{Model, Rule};
use crate::spec::Style;

/// A mark's hold on a spot.
#[derive(Clone, PartialEq)]
struct Claim {
    style: Style,
    /// The cells of an arrow's pill.
    pill: Vec<Cell>,
}

pub struct Room<'m> {
    geometry: Geometry<'m>,
    /// How many cages each cell is in.
    cages: Vec<usize>,
    cages_overlap: bool,
    /// The cells that have a cage's clue.
    corners: FxHashSet<Cell>,
    /// The cells within a bold border.
    bordered: FxHashSet<Cell>,
    /// What has the middle of a cell, a side or a corner, by twice its row and column.
    spots: FxHashMap<Point, Claim>,
    tracks: Tracks,
}

impl<'m> Room<'m> {
    /// If the board `has_regions`, bold borders are taken.
    pub fn new(model: &Model, geometry: Geometry<'m>, has_regions: bool) -> Self {
        let mut cages = vec![0; model.layout.len()];
        let is_caged =
            |rule: &&Rule| rule.condition.look.style.is_some_and(|style| family(style).0 == Style::Cage);
        let caged = model.rules.iter().filter(is_caged).flat_map(|rule| &rule.cells);
        caged.filter_map(|&cell| model.layout.under(cell)).for_each(|cell| cages[cell.index()] += 1);
        let (cages_overlap, (corners, spots)) = (cages.iter().any(|&count| count > 1), Default::default());
        let bordered = model.layout.cells().filter(|_| has_regions).collect();
        Self { geometry, cages, cages_overlap, corners, bordered, spots, tracks: Tracks::new(model) }
    }

    /// The style in which a rule that asks for one can be drawn, and where.
    pub fn find(&self, rule: &Rule, style: Style) -> Result<(Style, Site), Obstacle> {
        let mut site = Site::of(self.geometry.layout, rule)?;
        if style == Style::Areas {
            site = site.in_items(rule);
        }
        if !(style == Style::Label && is_on_each_edge(rule) && self.geometry.is_path(&site.cells)) {
            site.check(self.geometry, style)?;
        }
        let (cells, has_clue) = (&site.cells, !clues::text(rule).is_empty());
        let is_cage = family(style).0 == Style::Cage;
        let overlaps = || cells.iter().any(|cell| self.cages[cell.index()] > 1);
        let is_bordered = || cells.iter().any(|cell| self.bordered.contains(cell));
        match style {
            // Cages that overlap are hard to read, so most give way to a clue between two cells, or to words.
            _ if is_cage && self.cages_overlap && cells.len() == 2 && has_clue => Ok((Style::Label, site)),
            _ if is_cage && (rule.condition.look.scope.is_some() || self.geometry.round) && overlaps() => {
                Err("its cages overlap")
            }
            Style::Outside | Style::Label | Style::Corner if !has_clue => {
                Err("it has no clue or text to write")
            }
            Style::Region if is_bordered() && self.geometry.round => Err("its cells have other borders"),
            Style::Region if is_bordered() => Ok((Style::Cage, site)),
            style => Ok((style, site)),
        }
    }

    /// Takes the room that a mark needs, unless it would hide another. `style` is its own family, and `entry`
    /// its place in the legend.
    pub fn claim(
        &mut self,
        rule: &Rule,
        style: Style,
        entry: usize,
        site: &mut Site,
    ) -> Result<(), Obstacle> {
        const TAKEN: Obstacle = "it would hide another mark";
        let cells = &site.cells[..];
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let lowest = *cells.iter().min().unwrap_or(&first);
        let layout = self.geometry.layout;
        let amid = |cells: &[Cell]| {
            let area = Rectangle::around(&cells.iter().map(|&cell| layout.point(cell)).collect::<Vec<_>>());
            area.bottom_right().shifted(area.top_left.row, area.top_left.column)
        };
        let middles = |cells: &[Cell]| cells.chunks(1).map(amid).collect();
        let edges = || cells.windows(2).map(amid).collect();
        let spots: Vec<Point> = match style {
            Style::Cage => return self.corners.insert(lowest).then_some(()).ok_or(TAKEN),
            Style::Region => {
                self.bordered.extend(cells);
                Vec::new()
            }
            Style::Line | Style::Zipper => {
                site.aside = self.tracks.lay_line(cells).ok_or(TAKEN)?;
                return Ok(());
            }
            Style::Thermo if !self.tracks.lay_thermo(cells, entry) => return Err(TAKEN),
            Style::Thermo => middles(&[first]),
            Style::Arrow => middles(site.head_and_shaft().0),
            Style::Between | Style::Diamonds | Style::DoubleArrow => middles(&[first, last]),
            Style::Circle | Style::Square => middles(cells),
            Style::Label if is_on_each_edge(rule) => edges(),
            Style::Label | Style::Corner => vec![amid(cells)],
            Style::WhiteDot | Style::BlackDot | Style::Greater => edges(),
            _ => Vec::new(),
        };
        let has_pill = style == Style::Arrow && site.has_parts();
        let claim =
            Claim { style, pill: if has_pill { site.head_and_shaft().0.to_vec() } else { Vec::new() } };
        let can_share = |other: &Claim| traits(style).shares_ends && *other == claim;
        if !spots.iter().all(|spot| self.spots.get(spot).is_none_or(can_share)) {
            return Err(TAKEN);
        }
        self.spots.extend(spots.into_iter().map(|spot| (spot, claim.clone())));
        Ok(())
    }

    /// The places at whose bottom right corner a mark lies, amid four square cells.
    pub fn marked_corners(&self) -> Vec<Point> {
        let is_corner = |spot: &&Point| !self.geometry.round && spot.row % 2 != 0 && spot.column % 2 != 0;
        self.spots.keys().filter(is_corner).map(|spot| Point::new(spot.row / 2, spot.column / 2)).collect()
    }
}

/// Whether all that the rule says is said of each so many cells in a row.
fn is_about_runs_of(rule: &Rule, length: usize) -> bool {
    let (condition, logic) = (&rule.condition, &rule.condition.logic);
    let is_local =
        |along: &Expr| along.letters() == length && !along.has_call(|call| call.list == List::Whole);
    logic.expressions().count() == 1
        && logic.along.as_ref().is_some_and(is_local)
        && !(condition.distinct || logic.pattern.is_some() || rule.choice.is_some() || rule.parts.is_some())
}

/// Whether a label belongs between each cell and the next, as an X does.
pub fn is_on_each_edge(rule: &Rule) -> bool {
    is_about_runs_of(rule, 2)
}

/// Whether the rule ties its cells to each other, so that marks on single cells must be read together.
pub fn is_joint(rule: &Rule) -> bool {
    let is_decoration = rule.condition.says_nothing() && rule.choice.is_none();
    rule.cells.len() > 1 && !is_decoration && !is_about_runs_of(rule, 1)
}
