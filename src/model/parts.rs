//! A model's groups and rules, laid out on its board.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::expr::Expr;
use super::pattern::Pattern;
use crate::board::{Cell, Layout, Symbols};
use crate::error::{InputError, printable};
use crate::spec::{ClueSpec, LayerStyle, Origin, PartsSpec, Style};

/// Cells in which no symbol repeats.
#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    /// What explanations call it.
    pub name: String,
}

/// What goes in a layer's cells, and how it is shown. The layout has its name and its cells.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), allow(dead_code))]
pub struct Layer {
    pub symbols: Symbols,
    pub values: Vec<i64>,
    /// Whether its symbols are the numbers of regions that are to be found.
    pub has_regions: bool,
    pub style: LayerStyle,
    pub description: Option<String>,
}

/// The parts that a rule reads, end to end. One that is derived may be empty.
#[derive(Clone, Debug)]
pub struct Parts {
    pub cells: Vec<Cell>,
    /// Where each ends.
    pub ends: Vec<usize>,
    /// If they were written with `|`, where each of those ends among the rule's own cells.
    pub written_ends: Vec<usize>,
}

impl Parts {
    pub fn new(parts: impl IntoIterator<Item = Vec<Cell>>, written_ends: Vec<usize>) -> Self {
        let (mut cells, mut ends) = (Vec::new(), Vec::new());
        for part in parts {
            cells.extend(part);
            ends.push(cells.len());
        }
        Self { cells, ends, written_ends }
    }
}

/// Lists of rules, of which at least one must hold in full.
#[derive(Debug)]
pub struct Choice {
    pub alternatives: Vec<Vec<Rule>>,
    /// All that they reach, each once.
    pub cells: Vec<Cell>,
}

/// A condition on some cells, in order.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Those that it is placed on, and shown on. Without a place of its own, those of its alternatives.
    pub cells: Vec<Cell>,
    pub parts: Option<Box<Parts>>,
    pub choice: Option<Arc<Choice>>,
    pub condition: Arc<Condition>,
    /// The condition's clue, unless that is open and has been filled in.
    pub clue: Option<ClueSpec>,
    /// Its entry's place among the model's `rules`.
    pub entry: u32,
    pub origin: RuleOrigin,
}

impl Rule {
    /// One that a layer or a group entry implies. These come after those that are declared.
    pub(super) fn builtin(
        builtin: Builtin,
        cells: Vec<Cell>,
        parts: Option<Parts>,
        origin: Option<&Origin>,
    ) -> Self {
        let logic = Logic { builtin: Some(builtin), ..Logic::default() };
        Self {
            cells,
            parts: parts.map(Box::new),
            choice: None,
            condition: Arc::new(Condition { logic, ..Condition::default() }),
            clue: None,
            entry: u32::MAX,
            origin: origin.cloned().map_or(RuleOrigin::Layers, RuleOrigin::Written),
        }
    }

    /// The cells that its own condition reads, in order.
    pub fn read(&self) -> &[Cell] {
        self.parts.as_ref().map_or(&self.cells, |parts| &parts.cells)
    }

    /// The cells that it depends on, some perhaps more than once.
    pub fn reach(&self) -> impl Iterator<Item = Cell> {
        let alternatives = self.choice.iter().flat_map(|choice| &choice.cells);
        self.read().iter().chain(alternatives).copied()
    }

    /// The rules of all its alternatives, but not those within them.
    pub fn inner_rules(&self) -> impl Iterator<Item = &Self> {
        self.choice.iter().flat_map(|choice| &choice.alternatives).flatten()
    }

    /// How many things there are for letters to stand for: its parts, or else its cells.
    pub fn items(&self) -> usize {
        self.parts.as_ref().map_or(self.cells.len(), |parts| parts.ends.len())
    }

    pub fn item(&self, place: usize) -> &[Cell] {
        self.items_in(place..place + 1)
    }

    /// The cells of one or more of those, end to end.
    pub fn items_in(&self, places: Range<usize>) -> &[Cell] {
        let Some(parts) = &self.parts else { return &self.cells[places] };
        let start = places.start.checked_sub(1).map_or(0, |before| parts.ends[before]);
        &parts.cells[start..parts.ends[places.end - 1]]
    }

    /// Its own cells, cut where a `|` stood.
    pub fn written_parts(&self) -> Vec<&[Cell]> {
        let ends = self.parts.as_ref().map_or(&[][..], |parts| &parts.written_ends);
        if ends.is_empty() { vec![&self.cells] } else { cut_at(&self.cells, ends).collect() }
    }

    /// The numbers of its clue. An alternative that has none takes those of the rule around it.
    pub fn clues<'r>(&'r self, outer: &'r [i64]) -> &'r [i64] {
        match &self.clue {
            Some(ClueSpec::Number(clue)) => std::slice::from_ref(clue),
            _ => self.condition.clues.as_deref().unwrap_or(outer),
        }
    }

    /// The numbers of its own clue, with `between` between them.
    pub fn clue_numbers(&self, between: &str) -> String {
        self.clues(&[]).iter().map(i64::to_string).collect::<Vec<_>>().join(between)
    }

    /// What is written at its mark, which may be nothing.
    pub fn written_clue(&self) -> String {
        self.condition.look.around(&self.clue_numbers(" "))
    }

    /// Whether it has two cells, and its expressions say just `a != b`.
    #[cfg(feature = "render")]
    pub fn only_differs(&self) -> bool {
        use super::expr::{Op, Term, Var};
        let differ = [Term::Var(Var::Letter(0)), Term::Var(Var::Letter(1)), Term::Binary(Op::Unequal, 0, 1)];
        let logic = &self.condition.logic;
        self.cells.len() == 2
            && self.parts.is_none()
            && logic.pattern.is_none()
            && logic.expressions().all(|test| test.terms == differ)
            && !self.condition.says.is_empty()
    }

    /// Whether the rule says anything yet.
    pub fn is_active(&self) -> bool {
        self.clue != Some(ClueSpec::Open)
    }

    /// Whether its clue was declared open, and has been filled in.
    pub fn is_filled(&self) -> bool {
        self.condition.clue == Some(ClueSpec::Open) && self.is_active()
    }

    /// The clue, unless it has none or that is still open.
    pub fn number(&self) -> Option<i64> {
        if let Some(ClueSpec::Number(clue)) = self.clue { Some(clue) } else { None }
    }

    /// The clue, or 0 for a rule that does not use one.
    pub fn clue(&self) -> i64 {
        self.number().unwrap_or(0)
    }

    pub fn describe(&self, layout: &Layout) -> String {
        let layer = || layout.layer_of(self.cells[0]).map_or("", |layer| &layout.layers[layer].name);
        match self.condition.logic.builtin {
            Some(Builtin::Regions { .. }) => format!("the way that `{}` divides the board", layer()),
            Some(Builtin::Apart) => {
                format!("the rule that no symbol repeats where `{}` is the same", layer())
            }
            None => format!("the {} {}", printable(self.condition.name()), self.whereabouts(layout)),
        }
    }

    fn whereabouts(&self, layout: &Layout) -> String {
        if let Some(layer) = layout.whole_layer(&self.cells) {
            return format!("on {}", layer.name);
        }
        let spans: Vec<String> = self.written_parts().into_iter().map(|part| layout.span(part)).collect();
        spans.join(" and ")
    }

    /// The same, with its clue or, if it has no kind, with what it says.
    pub fn describe_fully(&self, layout: &Layout) -> String {
        let says = self
            .condition
            .kind
            .is_none()
            .then(|| self.condition.says.clone())
            .filter(|says| !says.is_empty());
        let numbers = self.clue_numbers(" ");
        let clue = (!numbers.is_empty()).then(|| format!("clue {numbers}"));
        let notes: Vec<String> = says.into_iter().chain(clue).collect();
        if notes.is_empty() {
            self.describe(layout)
        } else {
            format!("{} ({})", self.describe(layout), notes.join(", "))
        }
    }
}

/// The stretches that end at these places.
pub fn cut_at<'c>(cells: &'c [Cell], ends: &'c [usize]) -> impl Iterator<Item = &'c [Cell]> {
    let starts = [0].into_iter().chain(ends.iter().copied());
    starts.zip(ends).map(|(start, &end)| &cells[start..end])
}

/// What an error in a rule points at.
#[derive(Clone, Debug)]
pub enum RuleOrigin {
    Written(Origin),
    /// It was made in code, at this place among the spec's rules.
    Entry(u32),
    /// It follows from layers that were made in code.
    Layers,
}

impl RuleOrigin {
    pub fn blame(&self, error: InputError) -> InputError {
        match self {
            Self::Written(origin) => origin.blame(error),
            Self::Layers => error.in_part("layers"),
            Self::Entry(number) => error.in_part(&format!("rules[{number}]")),
        }
    }

    /// How much text [`blame`](Self::blame) has to read.
    #[cfg(feature = "render")]
    pub fn bytes_to_blame(&self) -> usize {
        if let Self::Written(origin) = self { origin.document().len() } else { 0 }
    }
}

/// A running total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Total {
    pub start: i64,
    pub step: Expr,
}

/// Some of the numbers that a name under `for` stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Clue,
    Symbols,
    Places,
    Numbers(RangeInclusive<i64>),
}

/// What a model says without a rule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// Each symbol's cells are connected, and are so many or else at least one. The symbols first come in order.
    Regions { size: Option<usize> },
    /// No two places have the same symbol in the first part, and also the same in the second.
    Apart,
}

/// The expressions of a rule. Rules with equal ones share their compiled form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Logic {
    pub along: Option<Expr>,
    pub pairs: Option<Expr>,
    pub totals: Vec<Total>,
    pub holds: Option<Expr>,
    pub pattern: Option<Arc<Pattern>>,
    /// What picks the cells that must be connected.
    pub connects: Option<Expr>,
    /// The list of each name under `for` that has several numbers.
    pub bindings: Vec<Vec<Source>>,
    pub builtin: Option<Builtin>,
}

impl Logic {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let steps = self.totals.iter().map(|total| &total.step);
        self.along.iter().chain(&self.pairs).chain(steps).chain(&self.holds).chain(&self.connects)
    }

    /// Whether a name under `for` goes through the clue's numbers.
    pub fn lists_clue(&self) -> bool {
        self.bindings.iter().flatten().any(|source| *source == Source::Clue)
    }

    pub fn uses_clue(&self) -> bool {
        self.lists_clue() || self.expressions().any(Expr::uses_clue)
    }

    /// Whether it has only `along`, totals and `holds`, and these can be worked out in one pass over the cells.
    pub fn is_one_pass(&self) -> bool {
        let Self { along: _, pairs, totals, holds: _, pattern, connects, bindings, builtin } = self;
        let has_more = pairs.is_some() || pattern.is_some() || connects.is_some() || builtin.is_some();
        !has_more
            && bindings.is_empty()
            && self.expressions().all(|expression| expression.calls.is_empty())
            && totals.iter().all(|total| total.step.letters() == 0)
    }
}

/// What a rule says, apart from where.
#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub kind: Option<String>,
    /// That kind, and those that it builds on.
    pub kinds: Vec<String>,
    /// The kinds on whose cells it is skipped.
    pub unless: Vec<String>,
    /// Its tests as written, on one line.
    pub says: String,
    pub distinct: bool,
    pub logic: Logic,
    pub clue: Option<ClueSpec>,
    /// The clue, if it is a list.
    pub clues: Option<Vec<i64>>,
    pub length: Option<i64>,
    pub parts: Option<PartsSpec>,
    pub look: Look,
}

impl Condition {
    /// What messages call the rule.
    pub fn name(&self) -> &str {
        self.kind.as_deref().unwrap_or("rule")
    }

    /// Apart from any alternatives.
    pub fn says_nothing(&self) -> bool {
        !self.distinct && self.logic == Logic::default()
    }
}

/// How a rule is shown to people. None of it affects the solutions.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "render"), allow(dead_code))]
pub struct Look {
    pub style: Option<Style>,
    /// Red, green and blue.
    pub colour: Option<[u8; 3]>,
    /// How the clue is written, with `{clue}` in its place.
    pub text: Option<String>,
    /// What the rule says, in words, with `{clue}` in its place.
    pub description: Option<String>,
    /// Its totals as written.
    pub totals: String,
    /// Its names under `for`, as written.
    pub bound: String,
    /// Words for how its parts are derived, if they are.
    pub parts: String,
    /// Words for the layers that it reads, if there are several. They end `parts` too.
    pub layers: String,
    /// Words for where an `each` or `every` rule applies, such as `every row`.
    pub scope: Option<String>,
    /// The placements that `every` skips, each sorted.
    pub except: Vec<Vec<Cell>>,
}

impl Look {
    /// The text of a mark whose clue has these numbers.
    pub fn around(&self, numbers: &str) -> String {
        self.text.as_deref().unwrap_or("{clue}").replace("{clue}", numbers)
    }
}
