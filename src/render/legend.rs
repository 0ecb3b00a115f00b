//! Decides how each rule is shown: which mark stands for it, or else that it is stated in words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::Geometry;
use crate::board::Cell;
use crate::model::expr::{Expr, Var};
use crate::model::{Model, Rule};
use crate::random::Random;
use crate::spec::{ClueSpec, Style};

/// From this many rules on single cells, each cell lists what it may hold.
const FEWEST_LISTED: usize = 5;

/// Rules that say the same but for their clues, and look the same.
pub struct Entry<'m> {
    pub style: Style,
    /// Which of the style's looks they have.
    pub variant: usize,
    /// Whether a line needs a mark where it starts.
    pub is_directed: bool,
    /// Whether outside clues point along diagonals.
    pub is_slanted: bool,
    pub rules: Vec<&'m Rule>,
}

impl Entry<'_> {
    /// Whether each mark carries its clue. Otherwise the legend gives the one that they share.
    pub fn shows_clues(&self) -> bool {
        let first = self.rules[0];
        writes_clue(self.style)
            || first.condition.look.text.is_some()
            || self.rules.iter().any(|rule| rule.clue != first.clue)
    }
}

#[derive(Default)]
pub struct Legend<'m> {
    pub entries: Vec<Entry<'m>>,
    /// Rules on one cell each, shown as the symbols that they leave.
    pub listed: Vec<usize>,
    pub stated: Vec<&'m Rule>,
    /// Whether the cages tile a board without regions, and so get bold borders.
    pub bold_cages: bool,
}

fn writes_clue(style: Style) -> bool {
    matches!(style, Style::Cage | Style::Label | Style::Outside)
}

/// What the legend calls each look of a style.
pub fn nouns(style: Style) -> &'static [&'static str] {
    match style {
        Style::Cage => &["Dashed cage", "Dotted cage", "Grey cage"],
        Style::Line => &["Wide grey line", "Dark line", "Dotted line", "Double line", "Dashed line"],
        Style::Thermo => &["Thermometer, from the bulb"],
        Style::Arrow => &["Arrow, from the circle"],
        Style::WhiteDot => &["White dot"],
        Style::BlackDot => &["Black dot"],
        Style::Greater => &["Sign, from its open side"],
        Style::Between => &["Line between circles", "Line between squares"],
        Style::Circle => &["Grey circle", "Ring"],
        Style::Square => &["Grey square", "Frame"],
        Style::Label => &["Clue between cells", "Circled clue between cells", "Boxed clue between cells"],
        Style::Outside => {
            &["In line with a clue outside", "In line with a circled clue", "In line with a boxed clue"]
        }
        _ => &[],
    }
}

/// Whether a rule's mark has a fixed text, such as `X`, in place of its clue.
pub fn hides_clue(rule: &Rule) -> bool {
    rule.condition.look.text.as_ref().is_some_and(|text| !text.contains("{clue}"))
}

/// What is written at a rule's mark.
pub fn clue_text(rule: &Rule) -> String {
    let clue = match rule.clue {
        Some(ClueSpec::Number(clue)) => clue.to_string(),
        Some(ClueSpec::Open) => "?".to_owned(),
        None => String::new(),
    };
    rule.condition.look.text.as_deref().unwrap_or("{clue}").replace("{clue}", &clue)
}

/// Whether the style's mark would tell just which cells are meant.
fn is_drawable(geometry: Geometry, style: Style, cells: &[Cell]) -> bool {
    match style {
        Style::Cage => geometry.is_piece(cells) || geometry.round && geometry.is_path(cells),
        Style::Circle | Style::Square => true,
        Style::Label => {
            cells.len() <= 4
                && cells.iter().all(|&a| cells.iter().all(|&b| a == b || geometry.is_path(&[a, b])))
        }
        Style::Outside => outside_step(geometry, cells).is_some(),
        Style::Thermo | Style::Line | Style::Arrow | Style::Between => {
            cells.len() > 1
                && (geometry.is_path(cells)
                    || geometry.round
                        && cells
                            .windows(2)
                            .all(|ends| geometry.is_straight(&[ends[0].min(ends[1]), ends[0].max(ends[1])])))
        }
        Style::WhiteDot | Style::BlackDot | Style::Greater => cells.len() > 1 && geometry.is_path(cells),
        _ => false,
    }
}

/// The step along cells that run from one edge or hole to another.
pub fn outside_step(geometry: Geometry, cells: &[Cell]) -> Option<(i32, i32)> {
    let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| geometry.layout.point(cell));
    let is_open = |&(rows, columns): &(i32, i32)| {
        geometry
            .layout
            .at(first.shifted(-rows, -columns))
            .or(geometry.layout.at(last.shifted(rows, columns)))
            .is_none()
    };
    match cells {
        [_] => [(0, if geometry.round { 2 } else { 1 }), (1, 0), (1, 1), (1, -1)].into_iter().find(is_open),
        _ => geometry.step(cells).filter(is_open),
    }
}

/// Whether the rule can tell a filling from its mirror image, as far as a sample shows.
fn is_directed(model: &Model, index: usize) -> bool {
    const SAMPLES: usize = 200;
    let (rule, mut random) = (&model.rules[index], Random::new(0, 0));
    let is_ordered = |var| matches!(var, Var::Letter(_) | Var::Total(_) | Var::Last);
    if !rule.condition.logic.expressions().flat_map(Expr::vars).any(is_ordered) {
        return false;
    }
    let (mut forth, mut back) = (vec![0; model.layout.len()], vec![0; model.layout.len()]);
    (0..SAMPLES).any(|_| {
        rule.cells.iter().for_each(|cell| forth[cell.index()] = random.below(model.symbols.len()) as u8);
        rule.cells.iter().zip(rule.cells.iter().rev()).for_each(|(a, b)| back[a.index()] = forth[b.index()]);
        let holds = |board| model.holds_with(index, rule.clue(), board, |_, _, _| ());
        holds(&forth) != holds(&back)
    })
}

/// Hands out the board's room for marks.
struct Room<'m> {
    geometry: Geometry<'m>,
    /// How many cages each cell is in.
    cages: Vec<usize>,
    cages_overlap: bool,
    /// The cells that have a cage's clue.
    corners: FxHashSet<Cell>,
    /// The style that has the middle of a cell, or the border between two.
    spots: FxHashMap<[Cell; 2], Style>,
}

impl<'m> Room<'m> {
    fn new(model: &Model, geometry: Geometry<'m>) -> Self {
        let mut cages = vec![0; model.layout.len()];
        let caged = model.rules.iter().filter(|rule| rule.condition.look.style == Some(Style::Cage));
        caged.flat_map(|rule| &rule.cells).for_each(|cell| cages[cell.index()] += 1);
        let (cages_overlap, (corners, spots)) = (cages.iter().any(|&count| count > 1), Default::default());
        Self { geometry, cages, cages_overlap, corners, spots }
    }

    /// The style in which a rule can be drawn, if any.
    fn style(&self, rule: &Rule) -> Option<Style> {
        let (condition, cells) = (&*rule.condition, &rule.cells[..]);
        let style = condition.look.style.filter(|&style| is_drawable(self.geometry, style, cells))?;
        let has_clue = !clue_text(rule).is_empty();
        let logic = &condition.logic;
        let is_joint = condition.distinct
            || logic.holds.is_some()
            || logic.along.as_ref().is_some_and(|along| along.letters() > 1);
        let overlaps = || cells.iter().any(|cell| self.cages[cell.index()] > 1);
        match style {
            // Cages that overlap are hard to read, so most give way to a clue between two cells, or to words.
            Style::Cage if self.cages_overlap && cells.len() == 2 && has_clue => Some(Style::Label),
            Style::Cage if (condition.look.scope.is_some() || self.geometry.round) && overlaps() => None,
            // Marks on single cells cannot show which of them belong together.
            Style::Circle | Style::Square if cells.len() > 1 && is_joint => None,
            Style::Outside | Style::Label if !has_clue => None,
            style => Some(style),
        }
    }

    /// Takes the room that a mark needs, unless it would hide another.
    fn claim(&mut self, style: Style, cells: &[Cell]) -> bool {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let [lowest, highest] = [cells.iter().min(), cells.iter().max()].map(|cell| *cell.unwrap_or(&first));
        let spots: Vec<[Cell; 2]> = match style {
            Style::Cage => return self.corners.insert(lowest),
            Style::Line | Style::Outside => Vec::new(),
            Style::Thermo | Style::Arrow => vec![[first; 2]],
            Style::Between => vec![[first; 2], [last; 2]],
            Style::Circle | Style::Square => cells.iter().map(|&cell| [cell; 2]).collect(),
            Style::Label => vec![[lowest, highest]],
            Style::WhiteDot | Style::BlackDot | Style::Greater => {
                cells.windows(2).map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect()
            }
            _ => Vec::new(),
        };
        let is_shared = matches!(style, Style::Thermo | Style::Arrow | Style::Between);
        let is_free =
            spots.iter().all(|spot| self.spots.get(spot).is_none_or(|&other| is_shared && other == style));
        self.spots.extend(spots.into_iter().filter(|_| is_free).map(|spot| (spot, style)));
        is_free
    }
}

impl<'m> Legend<'m> {
    pub fn new(model: &'m Model, geometry: Geometry, has_regions: bool) -> Self {
        let (mut legend, mut room) = (Self::default(), Room::new(model, geometry));
        let (mut entries, mut variants) = (FxHashMap::default(), FxHashMap::default());
        let is_listed =
            |rule: &Rule| rule.cells.len() == 1 && rule.condition.look.style.is_none() && rule.is_active();
        let lists = model.rules.iter().filter(|rule| is_listed(rule)).count() >= FEWEST_LISTED;
        for (index, rule) in model.rules.iter().enumerate() {
            let (condition, cells) = (&*rule.condition, &rule.cells[..]);
            let Some(style) = room.style(rule) else {
                if lists && is_listed(rule) {
                    legend.listed.push(index)
                } else {
                    legend.stated.push(rule)
                }
                continue;
            };
            // Clues that are written differently, or point along a diagonal, tell their rules apart by themselves.
            let is_slanted = style == Style::Outside
                && !geometry.round
                && outside_step(geometry, cells).is_some_and(|(rows, columns)| rows * columns != 0);
            let family = (style, condition.look.text.as_ref().filter(|_| writes_clue(style)), is_slanted);
            let meaning = (&condition.logic, condition.distinct, hides_clue(rule).then(|| rule.clue()));
            let entry = *entries.entry((family, meaning)).or_insert_with(|| {
                let shows_order =
                    matches!(style, Style::Thermo | Style::Arrow | Style::Greater | Style::Outside);
                let is_directed = !shows_order && is_directed(model, index);
                let count: &mut usize = variants.entry(family).or_default();
                (*count < nouns(style).len() && (style == Style::Line || !is_directed)).then(|| {
                    legend.entries.push(Entry {
                        style,
                        variant: *count,
                        is_directed,
                        is_slanted,
                        rules: Vec::new(),
                    });
                    *count += 1;
                    legend.entries.len() - 1
                })
            });
            entry
                .filter(|_| room.claim(style, cells))
                .map_or(&mut legend.stated, |entry| &mut legend.entries[entry].rules)
                .push(rule);
        }
        legend.entries.retain(|entry| !entry.rules.is_empty());
        let cages = || legend.entries.iter().filter(|entry| entry.style == Style::Cage);
        legend.bold_cages = !has_regions
            && cages().all(|entry| entry.variant == 0)
            && geometry.is_tiling(cages().flat_map(|entry| &entry.rules).map(|rule| &rule.cells[..]));
        legend
    }
}
