//! A whole spec, and its builder.

use super::board::{Given, LayoutSpec, SymbolsSpec};
use super::cells::Cells;
use super::condition::{ConditionSpec, Definition, RuleSpec};
use super::groups::GroupSpec;
use super::layers::LayerSpec;
use super::located::{Located, Text};
use crate::board::Lattice;

/// What a file calls each lattice.
pub const LATTICES: [(&str, Lattice); 2] = [("square", Lattice::Square), ("hex", Lattice::Hex)];

/// A model as it is declared: what its YAML says, with any `extends` merged in.
///
/// Build one with the methods, or take one from [`Model::spec`](crate::Model::spec) and change its fields. Nothing is
/// checked until [`Model::from_spec`](crate::Model::from_spec).
///
/// ```
/// use xsolve::spec::{ConditionSpec, GroupSpec, LayoutSpec, SymbolsSpec};
/// use xsolve::{Model, Search, Solver, Spec};
///
/// let spec = Spec::new("Small thermo", SymbolsSpec::Numbers(1..=4), LayoutSpec::grid(4, 4))
///     .groups([GroupSpec::Rows, GroupSpec::Columns, GroupSpec::boxes(2, 2)])
///     .rule(ConditionSpec::of_kind("thermo").on("r1c1-r1c4"))
///     .given([(1, 0)], "3");
/// let model = Model::from_spec(spec)?;
/// assert_eq!(Solver::new(&model)?.solve(model.givens(), &Search::new()).count, 6);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spec {
    /// Its title.
    pub name: String,
    /// Its rules in words, or nothing.
    pub description: String,
    /// What may go in a cell.
    pub symbols: Located<SymbolsSpec>,
    /// The number that rules see for each symbol. By default it is the symbol itself if all are integers, and else its
    /// place from 1.
    pub values: Option<Located<Vec<i64>>>,
    /// Where the cells are.
    pub layout: Located<LayoutSpec>,
    /// How they are spaced when drawn, and which share a side.
    pub lattice: Lattice,
    /// What is to be found besides the board's symbols.
    pub layers: Vec<Located<LayerSpec>>,
    /// Sets of cells in which no symbol repeats.
    pub groups: Vec<Located<GroupSpec>>,
    /// Its own kinds of rule. Each replaces any earlier or bundled one of its name.
    pub definitions: Vec<Located<Definition>>,
    /// Everything else that must hold.
    pub rules: Vec<Located<RuleSpec>>,
    /// Its own puzzle.
    pub givens: Vec<Given>,
}

impl Spec {
    /// A board on which anything goes.
    pub fn new(name: impl Into<String>, symbols: SymbolsSpec, layout: LayoutSpec) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            symbols: symbols.into(),
            values: None,
            layout: layout.into(),
            lattice: Lattice::Square,
            layers: Vec::new(),
            groups: Vec::new(),
            definitions: Vec::new(),
            rules: Vec::new(),
            givens: Vec::new(),
        }
    }

    /// Sets the description.
    #[must_use]
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Sets the number that rules see for each symbol.
    #[must_use]
    pub fn values(self, values: impl Into<Vec<i64>>) -> Self {
        Self { values: Some(values.into().into()), ..self }
    }

    /// Sets how the cells are spaced when drawn.
    #[must_use]
    pub fn lattice(self, lattice: Lattice) -> Self {
        Self { lattice, ..self }
    }

    /// Adds a layer.
    #[must_use]
    pub fn layer(mut self, layer: LayerSpec) -> Self {
        self.layers.push(layer.into());
        self
    }

    /// Adds groups.
    #[must_use]
    pub fn groups(mut self, groups: impl IntoIterator<Item = GroupSpec>) -> Self {
        self.groups.extend(groups.into_iter().map(Located::from));
        self
    }

    /// Adds a kind of rule.
    #[must_use]
    pub fn define(mut self, name: impl Into<Text>, condition: ConditionSpec) -> Self {
        self.definitions.push(Definition { name: name.into(), condition }.into());
        self
    }

    /// Adds a rule.
    #[must_use]
    pub fn rule(mut self, rule: RuleSpec) -> Self {
        self.rules.push(rule.into());
        self
    }

    /// Fills cells of the model's own puzzle with the symbol of this spelling.
    #[must_use]
    pub fn given(mut self, cells: impl Into<Cells>, symbol: impl Into<Text>) -> Self {
        self.givens.push(Given { cells: cells.into(), symbol: symbol.into() });
        self
    }
}
