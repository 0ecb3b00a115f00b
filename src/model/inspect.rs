//! What a model consists of, for programs that draw, check or convert it.

use super::data::Model;
use crate::board::Cell;

/// A cell of a model. [`Model::cells`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellInfo<'m> {
    /// The name that the model's `layout` gives it, if any.
    pub name: Option<&'m str>,
    /// Its row and column in the grid or picture, from 0: `r2c3` is at `(1, 2)`.
    pub position: (usize, usize),
    /// The name of its layer, unless it is one of the board's own.
    pub layer: Option<&'m str>,
}

/// More to find than the board's symbols. [`Model::layers`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerInfo<'m> {
    /// What cell lists call it.
    pub name: &'m str,
    /// The numbers of its cells.
    pub cells: std::ops::Range<usize>,
    /// The spellings of its symbols, in order.
    pub symbols: &'m [String],
    /// The number that rules see for each.
    pub values: &'m [i64],
}

/// Cells in which no symbol repeats. [`Model::groups`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupInfo<'m> {
    /// What messages call it, such as `row 1`.
    pub name: &'m str,
    /// Its cells, by their places in reading order from 0.
    pub cells: Vec<usize>,
}

/// A rule in one of the places where it applies. [`Model::placed_rules`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleInfo<'m> {
    /// The index of its entry in the `rules` of [`Model::spec`].
    pub entry: usize,
    /// Its kind, unless its condition is written out.
    pub kind: Option<&'m str>,
    /// Its cells in the order in which it reads them, by their places in reading order from 0.
    pub cells: Vec<usize>,
    /// Its clue, unless it has none or that is still open.
    pub clue: Option<i64>,
    /// The numbers of its clue, be that a list or not.
    pub clues: &'m [i64],
    /// The rule in words, as [`Model::rules`] gives it.
    pub text: String,
}

impl Model {
    /// The number that rules see for each of the [symbols](Self::symbols).
    ///
    /// ```
    /// assert_eq!(xsolve::Model::bundled("binary")?.values(), [0, 1]);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// The cells, in reading order, and then those of each layer. A cell's number, everywhere in the library, is
    /// its place here from 0.
    ///
    /// ```
    /// let model = xsolve::Model::bundled("hexagram")?;
    /// let top = model.cells().next().unwrap();
    /// assert_eq!((model.cells().len(), top.name, top.position), (12, Some("a"), (0, 3)));
    /// assert_eq!((model.find_cell("b"), model.find_cell("r2c1")), (Some(1), Some(1)));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellInfo<'_>> {
        self.layout.all_cells().map(|cell| CellInfo {
            name: self.layout.name(cell),
            position: self.layout.point(cell).position(),
            layer: self.layout.layer_of(cell).map(|layer| self.layout.layers[layer].name.as_str()),
        })
    }

    /// The layers, in the order in which they were declared.
    ///
    /// ```
    /// let model = xsolve::Model::from_yaml("shaded.yaml", "{extends: sudoku4, layers: {shade: {symbols: 0-1}}}")?;
    /// let shade = model.layers().next().unwrap();
    /// assert_eq!((shade.name, shade.cells, shade.values), ("shade", 16..32, &[0, 1][..]));
    /// assert_eq!((model.find_cell("shade.r1c2"), model.symbols_of(17).len()), (Some(17), 2));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn layers(&self) -> impl ExactSizeIterator<Item = LayerInfo<'_>> {
        self.layout.layers.iter().zip(&self.layers).map(|(place, layer)| LayerInfo {
            name: &place.name,
            cells: place.first..place.first + place.layout.len(),
            symbols: layer.symbols.names(),
            values: &layer.values,
        })
    }

    /// The number of the cell with this name, or at a place such as `r2c3` or `shade.r2c3`. [`cells`](Self::cells)
    /// has an example.
    pub fn find_cell(&self, name: &str) -> Option<usize> {
        let (layer, word) = name.split_once('.').unwrap_or((name, ""));
        let in_layer = || {
            let layer = &self.layout.layers[self.layout.layer_named(layer)?];
            let numbered = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let only = (word.is_empty() && layer.layout.len() == 1).then_some(0);
            let place = layer.layout.find(word).map(Cell::index).or(numbered).or(only)?;
            (place < layer.layout.len()).then_some(layer.first + place)
        };
        self.layout.find(name).map(Cell::index).or_else(in_layer)
    }

    /// The groups, in the order in which they were declared. Equal ones come once.
    ///
    /// ```
    /// let model = xsolve::Model::bundled("sudoku4")?;
    /// let last = model.groups().last().unwrap();
    /// assert_eq!((last.name, last.cells), ("box 4", vec![10, 11, 14, 15]));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn groups(&self) -> impl ExactSizeIterator<Item = GroupInfo<'_>> {
        self.groups.iter().map(|group| GroupInfo { name: &group.name, cells: numbers(&group.cells) })
    }

    /// Each rule, once for each place where it applies.
    ///
    /// ```
    /// let model = xsolve::Model::bundled("killer")?;
    /// let first = model.placed_rules().next().unwrap();
    /// assert_eq!((first.kind, first.cells, first.clue), (Some("cage"), vec![0, 1, 2], Some(15)));
    /// assert_eq!(first.text, "the cage from r1c1 to r1c3 (clue 15)");
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn placed_rules(&self) -> impl ExactSizeIterator<Item = RuleInfo<'_>> {
        self.declared_rules().iter().zip(self.entry_indices()).map(|(rule, entry)| RuleInfo {
            entry,
            kind: rule.condition.kind.as_deref(),
            cells: numbers(&rule.cells),
            clue: rule.number(),
            clues: rule.clues(&[]),
            text: rule.describe_fully(&self.layout),
        })
    }
}

fn numbers(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.index()).collect()
}
