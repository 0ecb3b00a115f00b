//! A layer of a spec: more to find than the board's symbols.

use super::board::SymbolsSpec;
use super::located::{Located, Text};

/// What stands for the board itself among the layers, and in a cell list.
pub const GRID: &str = "grid";

/// How pictures show a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerStyle {
    /// Each cell's symbol is written.
    Label,
    /// The cells whose value is not 0 are shaded.
    Shading,
    /// They are circled.
    Circle,
    /// Each area of like symbols is outlined.
    Borders,
}

/// What a file calls each style of layer.
pub const LAYER_STYLES: [(&str, LayerStyle); 4] = [
    ("label", LayerStyle::Label),
    ("shading", LayerStyle::Shading),
    ("circle", LayerStyle::Circle),
    ("borders", LayerStyle::Borders),
];

/// Cells over the board or beside it, which are part of every solution.
///
/// ```
/// use xsolve::spec::{ConditionSpec, LayerSpec, SymbolsSpec};
/// use xsolve::{Model, Search, Solver};
/// let total = LayerSpec::new("total").symbols(SymbolsSpec::Numbers(3..=4)).cells(1, 1);
/// let spec = Model::bundled("sudoku4")?.spec().layer(total).rule(ConditionSpec::of_kind("arrow").on("total r1c1 r1c2"));
/// let model = Model::from_spec(spec)?;
/// assert_eq!(Solver::new(&model)?.solve(model.givens(), &Search::new()).count, 96);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerSpec {
    /// What cell lists call it.
    pub name: Text,
    /// What may go in its cells, unless that is the board's symbols.
    pub symbols: Option<Located<SymbolsSpec>>,
    /// The number that rules see for each symbol.
    pub values: Option<Located<Vec<i64>>>,
    /// Its rows and columns, if it lies beside the board and not over it.
    pub cells: Option<Located<(usize, usize)>>,
    /// Into how many connected regions it divides the board. Its symbols are then their numbers.
    pub regions: Option<Located<i64>>,
    /// Whether those have one size, as they do by default.
    pub equal: Option<bool>,
    /// How pictures show it.
    pub draw: Option<LayerStyle>,
    /// What it is, in words.
    pub description: Option<String>,
}

impl LayerSpec {
    /// A layer over the board, with the board's symbols.
    pub fn new(name: impl Into<Text>) -> Self {
        Self {
            name: name.into(),
            symbols: None,
            values: None,
            cells: None,
            regions: None,
            equal: None,
            draw: None,
            description: None,
        }
    }

    /// Sets what may go in its cells.
    #[must_use]
    pub fn symbols(self, symbols: SymbolsSpec) -> Self {
        Self { symbols: Some(symbols.into()), ..self }
    }

    /// Lays it beside the board, with so many rows and columns.
    #[must_use]
    pub fn cells(self, rows: usize, columns: usize) -> Self {
        Self { cells: Some((rows, columns).into()), ..self }
    }

    /// Makes it divide the board into so many regions.
    #[must_use]
    pub fn regions(self, count: i64) -> Self {
        Self { regions: Some(count.into()), ..self }
    }

    /// Sets how pictures show it.
    #[must_use]
    pub fn draw(self, style: LayerStyle) -> Self {
        Self { draw: Some(style), ..self }
    }
}
