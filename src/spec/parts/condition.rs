//! What a rule or a kind says, apart from where.

use super::key_order::KeyOrder;
use super::located::Text;
use super::style::Style;

/// The keys of a condition in a file. They stand beside a kind's name, so no kind may be called like one.
pub const CONDITION_KEYS: [&str; 11] =
    ["kind", "distinct", "along", "start", "step", "holds", "clue", "length", "draw", "text", "description"];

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
    /// The names of the running totals, and what each starts at.
    pub start: Option<Vec<(Text, i64)>>,
    /// The names of totals, and expressions for what each becomes at a cell.
    pub step: Option<Vec<(Text, Text)>>,
    /// An expression that is true at the end.
    pub holds: Option<Text>,
    /// The clue.
    pub clue: Option<ClueSpec>,
    /// How many cells a rule must have.
    pub length: Option<i64>,
    /// The mark that pictures draw.
    pub draw: Option<Style>,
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
