//! Decides how each rule is shown: which mark stands for it, or else that it is stated in words.

use rustc_hash::{FxHashMap, FxHashSet};

use super::clues;
use super::design::{self, Appearance, Design};
use super::geometry::Geometry;
use super::groups::Groups;
use super::order::Trials;
use super::room::{Room, is_joint, is_on_each_edge};
use super::scene::Colour;
use super::site::{Obstacle, Site, outside_step};
use super::styles::traits;
use crate::board::{Cell, Layout, Point};
use crate::error::InputError;
use crate::model::pattern::Pattern;
use crate::model::{Logic, Model, Rule};
use crate::spec::{LayerStyle, Style};

/// From this many rules on single cells, each cell lists what it may hold.
const FEWEST_LISTED: usize = 5;

/// Rules that say the same but for their clues, and look the same.
pub struct Entry<'m> {
    pub design: Design,
    /// Whether its marks on single cells are all one rule's, and are to be read together.
    pub is_joint: bool,
    pub marks: Vec<(&'m Rule, Site)>,
}

impl<'m> Entry<'m> {
    pub fn first(&self) -> &'m Rule {
        self.marks[0].0
    }

    pub fn sites(&self) -> impl Iterator<Item = &Site> + Clone {
        self.marks.iter().map(|(_, site)| site)
    }

    pub fn appearance(&self) -> Appearance {
        let text = self.first().condition.look.text.as_deref();
        self.design.appearance(text.filter(|_| traits(self.design.style).writes_clue))
    }

    /// Whether each mark carries its clue. Otherwise the legend gives the one that they share.
    pub fn shows_clues(&self) -> bool {
        writes_clue(self.design.style, self.first())
            || self.first().condition.look.text.is_some()
            || self.marks.iter().any(|(rule, _)| !clues::are_same(rule, self.first()))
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
    /// One for each entry of the model's rules that asks for a mark and is stated, or cannot be put in words.
    pub warnings: Vec<InputError>,
    /// The places at whose bottom right corner a mark lies.
    pub marked_corners: Vec<Point>,
    /// Whether a player will put pencil marks in the cells, which the clues must leave room for.
    pub is_pencilled: bool,
}

fn writes_clue(style: Style, rule: &Rule) -> bool {
    match style {
        Style::WhiteDot | Style::BlackDot => !clues::text(rule).is_empty(),
        style => traits(style).writes_clue,
    }
}

/// Marks that only their look can tell apart. Clues that are written differently, or point along a diagonal, do so by
/// themselves.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Family<'m> {
    style: Style,
    text: Option<&'m str>,
    writes_clue: bool,
    is_slanted: bool,
    has_pill: bool,
}

/// What the rules of an entry have in common.
#[derive(PartialEq, Eq, Hash)]
struct Sense<'m> {
    logic: &'m Logic,
    distinct: bool,
    hidden_clue: Option<String>,
    colour: Option<Colour>,
    layer: Option<usize>,
    derived_parts: &'m str,
    has_parts: bool,
    /// For a decoration, or a rule with alternatives, whose logic does not tell.
    description: Option<&'m str>,
    /// The address of a rule, or of a condition, that shares its entry with no other.
    own: Option<usize>,
}

struct Builder<'m> {
    geometry: Geometry<'m>,
    room: Room<'m>,
    trials: Trials<'m>,
    /// Whether a plain tint already means something else.
    is_shaded: bool,
    entries: Vec<Entry<'m>>,
    /// Places among the entries.
    by_sense: FxHashMap<(Family<'m>, Sense<'m>), Result<usize, Obstacle>>,
    taken: FxHashSet<(Family<'m>, usize)>,
}

impl<'m> Builder<'m> {
    fn add(&mut self, rule: &'m Rule, style: Style) -> Result<(), Obstacle> {
        let (style, mut site) = self.room.find(rule, style)?;
        let (style, first_variant) = design::family(style);
        let is_directed = self.needs_direction(rule, style, &site)?;
        let key = (self.family(rule, style, &site), self.sense(rule, style, &site));
        let entry = match self.by_sense.get(&key) {
            Some(&known) => known?,
            None => {
                let opened = self.open(rule, &site, &key.0, first_variant);
                self.by_sense.insert(key, opened);
                opened?
            }
        };
        self.room.claim(rule, style, entry, &mut site)?;
        self.entries[entry].design.is_directed |= is_directed;
        self.entries[entry].marks.push((rule, site));
        Ok(())
    }

    /// Whether the mark needs a sign of where it starts. Fails if it cannot show an order that the rule minds.
    fn needs_direction(&mut self, rule: &'m Rule, style: Style, site: &Site) -> Result<bool, Obstacle> {
        let (traits, trials) = (traits(style), &mut self.trials);
        let is_lost = match style {
            _ if traits.shows_order => false,
            Style::Line => return Ok(trials.is_directed(rule)),
            Style::Areas => return Ok(trials.orders_parts(rule, site)),
            Style::Label if is_on_each_edge(rule) => trials.is_directed(rule),
            _ if traits.is_on_single_cells && is_joint(rule) => trials.is_ordered(rule),
            _ if traits.is_area && !self.geometry.is_snake(&site.cells) => trials.is_ordered(rule),
            _ => trials.is_directed(rule),
        };
        if is_lost { Err("the mark cannot show the order of its cells") } else { Ok(false) }
    }

    fn family(&self, rule: &'m Rule, style: Style, site: &Site) -> Family<'m> {
        let writes_clue = writes_clue(style, rule);
        let is_diagonal = |(rows, columns)| rows * columns != 0;
        Family {
            style,
            text: rule.condition.look.text.as_deref().filter(|_| writes_clue),
            writes_clue,
            is_slanted: style == Style::Outside
                && !self.geometry.round
                && outside_step(self.geometry, &site.cells).is_some_and(is_diagonal),
            has_pill: style == Style::Arrow && site.has_parts(),
        }
    }

    fn sense(&self, rule: &'m Rule, style: Style, site: &Site) -> Sense<'m> {
        let (condition, look) = (&*rule.condition, &rule.condition.look);
        let is_unexplained_choice = rule.choice.is_some() && look.description.is_none();
        let own = if traits(style).is_on_single_cells && is_joint(rule) {
            Some(std::ptr::from_ref(rule).addr())
        } else {
            rule.choice.as_ref().filter(|_| is_unexplained_choice).map(|choice| {
                let is_in_place = |inner: &Rule| inner.cells == rule.cells && inner.choice.is_none();
                match choice.alternatives.iter().flatten().all(is_in_place) {
                    true => std::ptr::from_ref(condition).addr(),
                    false => std::ptr::from_ref(rule).addr(),
                }
            })
        };
        Sense {
            logic: &condition.logic,
            distinct: condition.distinct,
            hidden_clue: clues::is_hidden(rule).then(|| clues::numbers(rule, " ")),
            colour: look.colour,
            layer: self.geometry.layout.layer_of(rule.cells[0]),
            derived_parts: &look.parts,
            has_parts: site.has_parts(),
            description: look
                .description
                .as_deref()
                .filter(|_| condition.says_nothing() || rule.choice.is_some()),
            own,
        }
    }

    /// Starts an entry. Gives its place.
    fn open(
        &mut self,
        rule: &Rule,
        site: &Site,
        family: &Family<'m>,
        first_variant: usize,
    ) -> Result<usize, Obstacle> {
        let style = family.style;
        let is_joint = traits(style).is_on_single_cells && is_joint(rule);
        let first_variant = first_variant.max(usize::from(style == Style::Shading && self.is_shaded));
        let variant = (first_variant..design::variants(style, self.geometry.round))
            .find(|&variant| self.taken.insert((family.clone(), variant)))
            .ok_or("other rules have all the looks of its style")?;
        let (colour, is_slanted) = (rule.condition.look.colour, family.is_slanted);
        let design =
            Design { style, variant, colour, is_directed: false, is_slanted, has_parts: site.has_parts() };
        self.entries.push(Entry { design, is_joint, marks: Vec::new() });
        Ok(self.entries.len() - 1)
    }
}

/// Whether it has an automaton, and no words for what that accepts.
fn is_untold(rule: &Rule) -> bool {
    rule.condition.look.description.is_none()
        && (matches!(rule.condition.logic.pattern.as_deref(), Some(Pattern::Machine(_)))
            || rule.inner_rules().any(is_untold))
}

/// Whether nothing but a formula would stand for it, and its author has not asked for that.
fn is_bare_formula(rule: &Rule) -> bool {
    let (condition, look) = (&rule.condition, &rule.condition.look);
    let has_formula = !condition.says.is_empty() && !rule.only_differs();
    look.style.is_none()
        && look.description.is_none()
        && (has_formula || rule.inner_rules().any(is_bare_formula))
}

/// Whether it is about one of the board's cells alone, and has no mark.
fn is_listable(model: &Model, rule: &Rule) -> bool {
    let cell = rule.cells[0];
    rule.cells.len() == 1
        && rule.reach().all(|other| other == cell)
        && model.layout.layer_of(cell).is_none()
        && rule.choice.is_none()
        && rule.condition.look.style.is_none()
        && rule.is_active()
}

impl<'m> Legend<'m> {
    pub fn new(model: &'m Model, geometry: Geometry<'m>, groups: &Groups) -> Self {
        let has_style = |style| model.layers.iter().any(|layer| layer.style == style);
        let has_borders = !groups.regions.is_empty() || has_style(LayerStyle::Borders);
        let is_tinted = |rule: &Rule| {
            matches!(rule.condition.look.style, Some(Style::Outward | Style::Inward | Style::Areas))
        };
        let mut builder = Builder {
            geometry,
            room: Room::new(model, geometry, has_borders),
            trials: Trials::new(model),
            is_shaded: !groups.shaded.is_empty()
                || has_style(LayerStyle::Shading)
                || model.rules.iter().any(is_tinted),
            entries: Vec::new(),
            by_sense: FxHashMap::default(),
            taken: FxHashSet::default(),
        };
        let (mut legend, mut warned, mut warnings) = (Self::default(), FxHashSet::default(), Vec::new());
        let rules = model.declared_rules();
        let lists = rules.iter().filter(|rule| is_listable(model, rule)).count() >= FEWEST_LISTED;
        for (index, rule) in rules.iter().enumerate() {
            let style = rule.condition.look.style.filter(|&style| style != Style::Words);
            match style.map(|style| builder.add(rule, style)) {
                Some(Ok(())) => {}
                None if lists && is_listable(model, rule) => legend.listed.push(index),
                None => legend.stated.push(rule),
                Some(Err(obstacle)) => {
                    legend.stated.push(rule);
                    warnings
                        .extend(warned.insert(rule.entry).then(|| (rule, warning(model, rule, obstacle))));
                }
            }
        }
        let bare = legend
            .stated
            .iter()
            .filter(|rule| is_bare_formula(rule) && !is_untold(rule) && warned.insert(rule.entry));
        warnings.extend(bare.map(|&rule| (rule, formula_warning(model, rule))));
        warned.clear();
        let untold = rules.iter().filter(|rule| is_untold(rule) && warned.insert(rule.entry));
        warnings.extend(untold.map(|rule| (rule, untold_warning(model, rule))));
        legend.warnings = located(warnings);
        legend.marked_corners = builder.room.marked_corners();
        legend.entries = builder.entries;
        legend.entries.retain(|entry| !entry.marks.is_empty());
        let cages = || legend.of_style(Style::Cage);
        let bold_cages = !has_borders
            && legend.of_style(Style::Region).next().is_none()
            && cages().all(|entry| entry.design.variant == 0)
            && geometry.is_tiling(cages().flat_map(Entry::sites).map(|site| &site.cells[..]));
        Self { bold_cages, ..legend }
    }

    /// How far small text must move along a cell's edge, to clear a mark on its corner. The cells are those so many
    /// rows and columns from the one that has the mark at its bottom right.
    pub fn indents(&self, layout: &Layout, rows: i32, columns: i32) -> FxHashMap<Cell, f32> {
        /// That takes it past the circle of a quadruple, which is the widest such mark.
        const INDENT: f32 = 0.24;
        let cells = self.marked_corners.iter().filter_map(|place| layout.at(place.shifted(rows, columns)));
        cells.map(|cell| (cell, INDENT)).collect()
    }

    pub fn of_style(&self, style: Style) -> impl Iterator<Item = &Entry<'m>> {
        self.entries.iter().filter(move |entry| entry.design.style == style)
    }
}

/// Gives warnings the lines of their rules, as far as that is quick: to find one line is to read the file again.
fn located(warnings: Vec<(&Rule, InputError)>) -> Vec<InputError> {
    /// A user seldom mends more at once.
    const ALWAYS_LOCATED: usize = 10;
    /// Further ones are located until so much has been read, which is enough for any file that was typed.
    const MOST_BYTES_READ: usize = 1 << 20;
    let mut bytes_read = 0;
    let locate = |(number, (rule, warning)): (usize, (&Rule, InputError))| {
        bytes_read += rule.origin.bytes_to_blame();
        let is_located = number < ALWAYS_LOCATED || bytes_read <= MOST_BYTES_READ;
        if is_located { rule.origin.blame(warning) } else { warning }
    };
    warnings.into_iter().enumerate().map(locate).collect()
}

fn formula_warning(model: &Model, rule: &Rule) -> InputError {
    let cause =
        format!("{} has no mark and no words, so it is printed as a formula", rule.describe(&model.layout));
    InputError::new(cause, "give it a `draw` or a `description`; `draw: words` keeps the formula")
}

fn untold_warning(model: &Model, rule: &Rule) -> InputError {
    let cause =
        format!("the picture cannot say what the automaton of {} accepts", rule.describe(&model.layout));
    InputError::new(cause, "give the rule a `description`")
}

fn warning(model: &Model, rule: &Rule, obstacle: Obstacle) -> InputError {
    let cause = format!("{} is stated in words and not drawn, as {obstacle}", rule.describe(&model.layout));
    InputError::new(cause, "choose another style under `draw`, or `words` for none")
}
