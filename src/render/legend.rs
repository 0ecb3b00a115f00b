//! Decides how each rule is shown: which mark stands for it, or else that it is stated in words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::Geometry;
use crate::Model;
use crate::board::Cell;
use crate::model::{Clue, Rule, Style};

/// From this many rules on single cells, each cell lists what it may hold.
const FEWEST_LISTED: usize = 5;

/// Rules that say the same but for their clues, and look the same.
pub struct Entry<'m> {
    pub style: Style,
    /// Which of the style's looks they have.
    pub variant: usize,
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
        Style::Outside => &["Clue outside", "Circled clue outside", "Boxed clue outside"],
    }
}

/// Whether a rule's mark has a fixed text, such as `X`, in place of its clue.
pub fn hides_clue(rule: &Rule) -> bool {
    rule.condition.look.text.as_ref().is_some_and(|text| !text.contains("{clue}"))
}

/// What is written at a rule's mark.
pub fn clue_text(rule: &Rule) -> String {
    let clue = match rule.clue {
        Clue::Number(clue) => clue.to_string(),
        Clue::Open => "?".to_owned(),
        Clue::None => String::new(),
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

impl<'m> Legend<'m> {
    pub fn new(model: &'m Model, geometry: Geometry, has_regions: bool) -> Self {
        let mut legend = Self::default();
        let (mut entries, mut variants, mut taken) =
            (FxHashMap::default(), FxHashMap::default(), FxHashSet::default());
        let is_listed =
            |rule: &Rule| rule.cells.len() == 1 && rule.condition.look.style.is_none() && rule.is_active();
        let lists = model.rules.iter().filter(|rule| is_listed(rule)).count() >= FEWEST_LISTED;
        let mut cages = vec![0; model.layout.len()];
        let caged = model.rules.iter().filter(|rule| rule.condition.look.style == Some(Style::Cage));
        caged.flat_map(|rule| &rule.cells).for_each(|cell| cages[cell.index()] += 1);
        let (cages_overlap, mut corners) = (cages.iter().any(|&count| count > 1), FxHashSet::default());
        for (index, rule) in model.rules.iter().enumerate() {
            let (condition, cells) = (&*rule.condition, &rule.cells[..]);
            let style = condition.look.style.filter(|&style| is_drawable(geometry, style, cells));
            // Cages that overlap are hard to read, so most give way to a clue between two cells, or to words.
            let style = match style {
                Some(Style::Cage) if cages_overlap && cells.len() == 2 && !clue_text(rule).is_empty() => {
                    Some(Style::Label)
                }
                Some(Style::Cage)
                    if condition.look.scope.is_some() && cells.iter().any(|cell| cages[cell.index()] > 1) =>
                {
                    None
                }
                Some(Style::Cage) if !corners.insert(cells.iter().min()) => None,
                style => style,
            };
            // Marks on single cells cannot show which of them belong together.
            let is_joint = cells.len() > 1
                && (condition.distinct
                    || condition.logic.holds.is_some()
                    || condition.logic.along.as_ref().is_some_and(|along| along.letters() > 1));
            let style = style.filter(|style| !is_joint || !matches!(style, Style::Circle | Style::Square));
            let style = style.filter(|&style| {
                style != Style::Outside && style != Style::Label || !clue_text(rule).is_empty()
            });
            let Some(style) = style else {
                if lists && is_listed(rule) {
                    legend.listed.push(index)
                } else {
                    legend.stated.push(rule)
                }
                continue;
            };
            // Clues that are written differently, or point along a diagonal, tell their rules apart by themselves.
            let is_diagonal = style == Style::Outside
                && outside_step(geometry, cells).is_some_and(|(rows, columns)| rows * columns != 0);
            let family = (style, condition.look.text.as_ref().filter(|_| writes_clue(style)), is_diagonal);
            let entry = *entries
                .entry((family, &condition.logic, condition.distinct, hides_clue(rule).then(|| rule.clue())))
                .or_insert_with(|| {
                    let count: &mut usize = variants.entry(family).or_default();
                    *count += 1;
                    (*count <= nouns(style).len()).then(|| {
                        legend.entries.push(Entry { style, variant: *count - 1, rules: Vec::new() });
                        legend.entries.len() - 1
                    })
                });
            // There is room for one clue between two cells.
            let is_free = style != Style::Label || taken.insert((cells.iter().min(), cells.iter().max()));
            entry
                .filter(|_| is_free)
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
