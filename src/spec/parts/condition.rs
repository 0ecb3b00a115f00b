//! What a rule or a kind says, and the rule that says it somewhere. Each may hold the other, through alternatives.

use super::cells::Cells;
use super::division::{PartsSpec, Split, View};
use super::groups::GroupSpec;
use super::key_order::KeyOrder;
use super::located::{Located, Text};
use super::pattern::PatternSpec;
use super::placement::Placement;
use super::random::RandomSpec;
use super::shapes::Every;
use super::style::Style;

/// The keys of a condition in a file. They stand beside a kind's name, so no kind may be called like one.
pub const CONDITION_KEYS: [&str; 11] =
    ["kind", "distinct", "along", "start", "step", "holds", "clue", "length", "draw", "text", "description"];

/// More keys of a condition. A model may have a kind that is called like one, and its rules then mean the kind.
pub const YIELDING_KEYS: [&str; 13] = [
    "pairs", "for", "matches", "where", "any", "all", "parts", "split", "around", "layer", "unless",
    "colour", "color",
];

/// The keys that place a rule, for which the same holds.
pub const PLACE_KEYS: [&str; 5] = ["cells", "each", "every", "except", "wrap"];

/// What expressions call `clue`. An integer converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClueSpec {
    /// Left for the generator to fill in, which makes the model a template.
    Open,
    /// This number.
    Number(i64),
}

impl From<i64> for ClueSpec {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

/// What must hold of some cells. All that is given must, and what is `None` is taken from the kind.
///
/// It becomes a rule with [`on`](Self::on), [`on_each`](Self::on_each) or [`on_every`](Self::on_every), and a kind with
/// [`Spec::define`](crate::Spec::define).
///
/// ```
/// use xsolve::spec::{ConditionSpec, GroupSpec, Shape};
/// let spec = xsolve::Model::bundled("sudoku")?
///     .spec()
///     .rule(ConditionSpec::of_kind("cage").clue(3).on("r1c1 r1c2"))
///     .rule(ConditionSpec::new().holds("a != b").on_every(Shape::Knight))
///     .rule(ConditionSpec::new().total("odds", 0, "odds + x % 2").holds("odds == 5").on_each(GroupSpec::Diagonals));
/// assert_eq!(xsolve::Model::from_spec(spec)?.rules().len(), 1 + 224 + 2);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ConditionSpec {
    /// The kind that it builds on: one of the spec's definitions, or a bundled one.
    pub kind: Option<Text>,
    /// Whether no symbol may repeat.
    pub distinct: Option<bool>,
    /// An expression that is true of every run of consecutive cells `a`, `b`, `c`…
    pub along: Option<Text>,
    /// An expression that is true of every two cells `a` and `b`.
    pub pairs: Option<Text>,
    /// The names of the running totals, and what each starts at.
    pub start: Option<Vec<(Text, i64)>>,
    /// The names of totals, and expressions for what each becomes at a cell.
    pub step: Option<Vec<(Text, Text)>>,
    /// An expression that is true at the end.
    pub holds: Option<Text>,
    /// What the values must fit.
    pub matches: Option<PatternSpec>,
    /// A file's `where`: an expression in `x` that picks the cells which must be connected.
    pub connects: Option<Text>,
    /// Rules of which at least one holds.
    pub any: Option<Vec<Located<RuleSpec>>>,
    /// Rules that all hold.
    pub all: Option<Vec<Located<RuleSpec>>>,
    /// A file's `for`: names, each with the words of its list. The expressions hold for every number of each.
    pub bindings: Option<Vec<(Text, Vec<Text>)>>,
    /// The clue.
    pub clue: Option<ClueSpec>,
    /// The clue, if it is a list. It then takes the place of any other.
    pub clues: Option<Vec<i64>>,
    /// How many cells a rule must have.
    pub length: Option<i64>,
    /// What its parts must be like.
    pub parts: Option<PartsSpec>,
    /// How its cells are cut into parts.
    pub split: Option<Split>,
    /// With these, it applies to each of its cells in turn, and each view from that cell is a further part.
    pub around: Option<Vec<View>>,
    /// The layers that it is moved to. It gets its parts once for each.
    pub layers: Option<Vec<Text>>,
    /// It is skipped on cells that follow one another in a rule of one of these kinds.
    pub unless: Option<Vec<Text>>,
    /// The mark that pictures draw.
    pub draw: Option<Style>,
    /// The mark's colour, such as `#2a9d4b`.
    pub colour: Option<Text>,
    /// How the clue is written, with `{clue}` in its place.
    pub text: Option<String>,
    /// What the rule says, in words, with `{clue}` in the clue's place.
    pub description: Option<String>,
    pub(crate) key_order: KeyOrder,
}

impl ConditionSpec {
    /// A condition that says nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A condition that says what a kind says.
    pub fn of_kind(kind: impl Into<Text>) -> Self {
        Self { kind: Some(kind.into()), ..Self::default() }
    }

    /// Sets whether no symbol may repeat.
    #[must_use]
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct: Some(distinct), ..self }
    }

    /// Sets what is true of every run of consecutive cells.
    #[must_use]
    pub fn along(self, expression: impl Into<Text>) -> Self {
        Self { along: Some(expression.into()), ..self }
    }

    /// Adds a running total, with what it starts at and what it becomes at each cell.
    ///
    /// A condition's own totals replace all of its kind's, so repeat any that the kind's expressions still use.
    #[must_use]
    pub fn total(mut self, name: impl Into<Text>, start: i64, step: impl Into<Text>) -> Self {
        let name = name.into();
        self.start.get_or_insert_default().push((name.clone(), start));
        self.step.get_or_insert_default().push((name, step.into()));
        self
    }

    /// Sets what is true at the end.
    #[must_use]
    pub fn holds(self, expression: impl Into<Text>) -> Self {
        Self { holds: Some(expression.into()), ..self }
    }

    /// Sets what is true of every two cells.
    #[must_use]
    pub fn pairs(self, expression: impl Into<Text>) -> Self {
        Self { pairs: Some(expression.into()), ..self }
    }

    /// Sets what the values must fit.
    #[must_use]
    pub fn matches(self, pattern: impl Into<PatternSpec>) -> Self {
        Self { matches: Some(pattern.into()), ..self }
    }

    /// Sets which cells must be connected, by an expression in `x`.
    #[must_use]
    pub fn connects(self, expression: impl Into<Text>) -> Self {
        Self { connects: Some(expression.into()), ..self }
    }

    /// Sets rules of which at least one holds.
    #[must_use]
    pub fn any(self, rules: impl IntoIterator<Item = RuleSpec>) -> Self {
        Self { any: Some(rules.into_iter().map(Located::from).collect()), ..self }
    }

    /// Sets rules that all hold.
    #[must_use]
    pub fn all(self, rules: impl IntoIterator<Item = RuleSpec>) -> Self {
        Self { all: Some(rules.into_iter().map(Located::from).collect()), ..self }
    }

    /// Adds a name that stands for each number of a list in turn, such as `clue`, `symbols` or `1..4`.
    #[must_use]
    pub fn bind(mut self, name: impl Into<Text>, list: impl Into<Text>) -> Self {
        self.bindings.get_or_insert_default().push((name.into(), vec![list.into()]));
        self
    }

    /// Sets a clue that is a list.
    #[must_use]
    pub fn clues(self, clues: impl Into<Vec<i64>>) -> Self {
        Self { clues: Some(clues.into()), ..self }
    }

    /// Sets the clue.
    #[must_use]
    pub fn clue(self, clue: impl Into<ClueSpec>) -> Self {
        Self { clue: Some(clue.into()), ..self }
    }

    /// Sets how many cells a rule must have.
    #[must_use]
    pub fn length(self, cells: i64) -> Self {
        Self { length: Some(cells), ..self }
    }

    /// Sets the mark that pictures draw.
    #[must_use]
    pub fn draw(self, style: Style) -> Self {
        Self { draw: Some(style), ..self }
    }

    /// Sets how the clue is written, as in `{clue}×`.
    #[must_use]
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Sets what the rule says, in words.
    #[must_use]
    pub fn description(self, words: impl Into<String>) -> Self {
        Self { description: Some(words.into()), ..self }
    }
}

/// A kind of rule, as [`Spec::define`](crate::Spec::define) adds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Definition {
    /// What rules call it.
    pub name: Text,
    /// What it says.
    pub condition: ConditionSpec,
}

/// A condition in one place or many. [`ConditionSpec`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RuleSpec {
    /// Where it applies.
    pub placement: Placement,
    /// What it says there.
    pub condition: ConditionSpec,
}

impl RuleSpec {
    /// The rule in one of its places, with any clue in place of its open one.
    pub(crate) fn filled(&self, cells: Cells, clue: Option<i64>) -> Self {
        let mut condition = self.condition.clone();
        condition.clue = clue.map(ClueSpec::Number).or(condition.clue);
        let written = &mut condition.key_order.0;
        written.retain(|key| !["kind", "cells", "clue"].contains(key));
        written.splice(..0, ["cells", "clue"]);
        if self.placement == Placement::Unplaced { condition.unplaced() } else { condition.on(cells) }
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self.placement, Placement::Random(_))
    }
}

impl ConditionSpec {
    /// The rule that this holds on some cells, in their order.
    pub fn on(self, cells: impl Into<Cells>) -> RuleSpec {
        RuleSpec { placement: Placement::Cells(cells.into()), condition: self }
    }

    /// The rule that has no place of its own: an alternative on the cells of the rule around it, or a rule whose
    /// alternatives have their places.
    pub fn unplaced(self) -> RuleSpec {
        RuleSpec { placement: Placement::Unplaced, condition: self }
    }

    /// The rule that this holds on each of some sets.
    pub fn on_each(self, sets: GroupSpec) -> RuleSpec {
        RuleSpec { placement: Placement::Each(sets.into()), condition: self }
    }

    /// The rule that this holds on each of the model's groups.
    pub fn on_each_group(self) -> RuleSpec {
        RuleSpec { placement: Placement::EachGroup, condition: self }
    }

    /// The rule that this holds in places that the generator invents. [`RandomSpec`] has an example.
    pub fn at_random(self, places: RandomSpec) -> RuleSpec {
        RuleSpec { placement: Placement::Random(places), condition: self }
    }

    /// The rule that this holds wherever a shape fits.
    pub fn on_every(self, every: impl Into<Every>) -> RuleSpec {
        RuleSpec { placement: Placement::Every(every.into()), condition: self }
    }
}
