//! What a [`Model`] holds, and how it reads and prints its boards.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use super::parts::{Group, Layer, Rule};
use super::random::RandomEntry;
use crate::board::{BLANK, Board, Cell, Layout, SymbolSet, Symbols};
use crate::error::InputError;
use crate::notation::{self, BoardReader, ByteCells, Grammar, LayerText, OtherModels};
use crate::spec::{Spec, SymbolsSpec};

/// For each number of cells, the plainest bundled model that has that many and no rules.
const BUNDLED_SIZES: &[(usize, &str)] = &[
    (12, "hexagram"),
    (16, "sudoku4"),
    (36, "sudoku6"),
    (81, "sudoku"),
    (256, "sudoku16"),
    (369, "samurai"),
    (625, "sudoku25"),
];

/// A board, the symbols that go on it, and what must hold.
///
/// ```
/// let model = xsolve::Model::from_yaml("tiny.yaml", "{symbols: [a, b], grid: 2x2, groups: [rows, columns]}")?;
/// let board = model.parse_board("a . . .")?;
/// assert_eq!(model.line(&board), "a...");
/// assert_eq!(model.picture(&board), "a .\n. .\n");
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) symbols: Symbols,
    /// The number that rules see for each symbol.
    pub(crate) values: Vec<i64>,
    pub(crate) layout: Layout,
    /// In the order of the layout's.
    pub(crate) layers: Vec<Layer>,
    pub(crate) groups: Vec<Group>,
    /// Shared among copies of the model, since there may be a million.
    pub(crate) rules: Arc<[Rule]>,
    /// The entries whose places are still to be invented.
    pub(crate) random: Arc<[RandomEntry]>,
    pub(super) givens: Board,
    /// What it was built from, without the givens. A template's clues stay open here when its rules get theirs.
    pub(super) declared: Arc<Spec>,
    pub(super) warnings: Vec<InputError>,
    /// Kept from the first board that is parsed, since making a grammar takes far longer than reading a line.
    pub(super) byte_cells: OnceLock<Box<ByteCells>>,
}

impl Model {
    /// Respells the symbols, as a comma-separated list or a theme (`elements`, `music`, `fruit`,
    /// `letters`) says. Values and counts do not change.
    pub fn with_symbols(mut self, spelling: &str) -> Result<Self, InputError> {
        self.symbols = self.symbols.respelled(spelling)?;
        self.byte_cells = OnceLock::new();
        let declared = Arc::make_mut(&mut self.declared);
        declared.symbols = SymbolsSpec::names(self.symbols.names()).into();
        declared.values = Some(self.values.clone().into());
        for (layer, spec) in self.layers.iter_mut().zip(&declared.layers) {
            if spec.symbols.is_none() && spec.regions.is_none() {
                layer.symbols = self.symbols.clone();
            }
        }
        Ok(self)
    }

    /// The model's `name`, or its file's stem.
    pub fn name(&self) -> &str {
        &self.declared.name
    }

    /// The model's `description`, which may be empty.
    pub fn description(&self) -> &str {
        &self.declared.description
    }

    /// The spellings of the symbols, in order.
    pub fn symbols(&self) -> &[String] {
        self.symbols.names()
    }

    /// The spellings of the symbols that a cell may hold, which differ from the [board's](Self::symbols) in some
    /// layers.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn symbols_of(&self, cell: usize) -> &[String] {
        self.symbols_at(self.numbered(cell)).names()
    }

    fn numbered(&self, cell: usize) -> Cell {
        assert!(cell < self.layout.total(), "there is no cell number {cell}");
        Cell::new(cell)
    }

    pub(crate) fn symbols_at(&self, cell: Cell) -> &Symbols {
        self.layout.layer_of(cell).map_or(&self.symbols, |layer| &self.layers[layer].symbols)
    }

    pub(crate) fn values_at(&self, cell: Cell) -> &[i64] {
        self.layout.layer_of(cell).map_or(&self.values, |layer| &self.layers[layer].values)
    }

    /// Whether the cell holds the number of a region that is to be found.
    pub(crate) fn is_region(&self, cell: Cell) -> bool {
        self.layout.layer_of(cell).is_some_and(|layer| self.layers[layer].has_regions)
    }

    /// The most that any cell may hold.
    pub(crate) fn most_symbols(&self) -> usize {
        self.layers.iter().map(|layer| layer.values.len()).fold(self.values.len(), usize::max)
    }

    /// The rules of the spec's entries, without those that its layers imply.
    pub(crate) fn declared_rules(&self) -> &[Rule] {
        &self.rules[..self.rules.partition_point(|rule| rule.condition.logic.builtin.is_none())]
    }

    /// What a cell is called in `json` output, such as `r2c3` or `shade.r2c3`, by its place in reading order from 0.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn cell_name(&self, cell: usize) -> String {
        self.layout.reference(self.numbered(cell))
    }

    /// How many groups there are.
    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// Each rule in words, once for each place where it applies.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = String> {
        self.declared_rules().iter().map(|rule| rule.describe_fully(&self.layout))
    }

    /// The model's own puzzle: the empty board if it has no `givens`.
    pub fn givens(&self) -> &Board {
        &self.givens
    }

    /// Reads exactly one board, in any notation.
    pub fn parse_board(&self, text: &str) -> Result<Board, InputError> {
        match self.bare_line(text) {
            Some(board) => Ok(board),
            None => notation::parse_one(self.grammar(BUNDLED_SIZES), text),
        }
    }

    /// The board of a text that has a byte for each cell, and nothing else.
    fn bare_line(&self, text: &str) -> Option<Board> {
        if text.len() != self.layout.len()
            || text.len() < notation::FEWEST_CELLS_AMID_TEXT
            || !self.layers.is_empty()
        {
            return None;
        }
        let bytes = self.byte_cells.get_or_init(|| Box::new(self.grammar(BUNDLED_SIZES).bytes));
        Some(Board::new(bytes.translate(text.into())?.cells))
    }

    /// Streams the boards of `source`, which errors call `file`.
    pub fn read_boards<R: Read>(&self, file: &str, source: R) -> BoardReader<'_, R> {
        BoardReader::new(self.grammar(BUNDLED_SIZES), Some(file), source)
    }

    pub(super) fn grammar(&self, others: OtherModels) -> Grammar<'_> {
        Grammar::new(&self.layout, &self.symbols, self.layer_texts(), others)
    }

    fn layer_texts(&self) -> Vec<LayerText<'_>> {
        let layers = self.layout.layers.iter().zip(&self.layers);
        let texts = layers.map(|(place, layer)| LayerText {
            name: &place.name,
            layout: &place.layout,
            symbols: &layer.symbols,
            first: place.first,
        });
        texts.collect()
    }

    /// The board line: cells in order with `.` for a blank, run together if every symbol is one character.
    /// Each layer follows after a `|`. Pencil marks are left out, as in all text but [`marked_line`](Self::marked_line).
    pub fn line(&self, board: &Board) -> String {
        let mut bytes = Vec::new();
        self.write_line(board, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Appends [`line`](Self::line) to a buffer, for output in bulk.
    pub fn write_line(&self, board: &Board, out: &mut Vec<u8>) {
        if self.layers.is_empty() {
            return notation::write_line(&self.symbols, &board.cells, out);
        }
        self.assert_fits(board);
        notation::write_line(&self.symbols, &board.cells[..self.layout.len()], out);
        notation::write_layers(&self.symbols, &self.layer_texts(), board, out);
    }

    /// The [`line`](Self::line), or if the grid has pencil marks, a line that lists each of its cells' candidates. Marks
    /// in a layer are left out, since no text holds those.
    ///
    /// ```
    /// let model = xsolve::Model::from_yaml("tiny.yaml", "{symbols: 3, grid: 1x3}")?;
    /// let mut board = model.parse_board("3..")?;
    /// board.set_candidates(&model, 1, [0, 2])?;
    /// assert_eq!(model.marked_line(&board), "..31.3123");
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn marked_line(&self, board: &Board) -> String {
        self.assert_fits(board);
        let cells = (0..self.layout.len()).map(Cell::new);
        if cells.clone().all(|cell| board.marks_of(cell) == SymbolSet::MAX) {
            return self.line(board);
        }
        let candidates = |cell| board.symbol(cell).map_or(board.marks_of(cell), |symbol| 1 << symbol);
        let mut bytes = Vec::new();
        notation::write_marked(&self.symbols, cells.map(candidates), &mut bytes);
        notation::write_layers(&self.symbols, &self.layer_texts(), board, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The board in its own shape, as lines of text, with any layers that are not blank below it.
    ///
    /// # Panics
    /// If the board does not fit this model.
    pub fn picture(&self, board: &Board) -> String {
        self.assert_fits(board);
        let layers = self.layer_texts();
        let regions = layers.iter().zip(&self.layers).find(|(_, layer)| layer.has_regions);
        let found = regions.map(|(text, _)| text.cells_in(board)).filter(|cells| !cells.contains(&BLANK));
        let borders = match found.filter(|_| self.layout.regions.is_empty()) {
            Some(cells) => &cells.iter().map(|&region| Some(region.into())).collect(),
            None => &self.layout.regions,
        };
        notation::picture(&self.layout, borders, &self.symbols, &board.cells)
            + &notation::layer_pictures(&layers, board)
    }

    /// Whether the board has this model's number of cells, and only its symbols.
    pub(crate) fn fits(&self, board: &Board) -> bool {
        if !self.layers.is_empty() {
            let is_known = |(cell, &symbol): (Cell, &u8)| {
                symbol == BLANK || usize::from(symbol) < self.values_at(cell).len()
            };
            return board.cells.len() == self.layout.total()
                && self.layout.all_cells().zip(&board.cells).all(is_known);
        }
        // Adding one turns a blank into 0, and the branch-free maximum keeps bulk solving fast.
        let highest = board.cells.iter().fold(0, |highest, symbol| highest.max(symbol.wrapping_add(1)));
        board.cells.len() == self.layout.len() && usize::from(highest) <= self.symbols.len()
    }

    pub(crate) fn assert_fits(&self, board: &Board) {
        assert!(self.fits(board), "the board belongs to another model");
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{BUNDLED_SIZES, Model};
    use crate::notation;
    use crate::random::Random;

    #[test]
    fn a_bare_line_reads_as_it_does_in_a_file() {
        let mut model = Model::bundled("hexagram").unwrap();
        let (mut random, mut quick) = (Random::new(0, 0), 0);
        for spelling in ["1,2,3,4", "0,1,2,3", "letters", "X,#,[,<", "\",%,/,-", "H,He,Li,Be"] {
            model = model.with_symbols(spelling).unwrap();
            for _ in 0..300 {
                let others = [".", "0", "x", "-", "_", " ", "5", "a"];
                let mut words: Vec<&str> = model.symbols().iter().map(String::as_str).collect();
                words.extend((0..random.below(3)).map(|_| others[random.below(others.len())]));
                let line: String = (0..12).map(|_| words[random.below(words.len())]).collect();
                if let Some(board) = model.bare_line(&line) {
                    assert_eq!(
                        notation::parse_one(model.grammar(BUNDLED_SIZES), &line).ok(),
                        Some(board),
                        "{line}"
                    );
                    quick += 1;
                }
            }
        }
        assert!(quick > 500, "{quick}");
    }

    #[test]
    fn the_sizes_are_those_of_the_bundled_models_without_rules() {
        let models = Model::bundled_names().map(|name| Model::bundled(name).unwrap());
        let sizes: BTreeSet<usize> = models
            .filter(|model| model.rules.is_empty() && !model.is_template())
            .map(|model| model.layout.len())
            .collect();
        assert!(BUNDLED_SIZES.iter().map(|&(cells, _)| cells).eq(sizes));
        for &(cells, name) in BUNDLED_SIZES {
            let model = Model::bundled(name).unwrap();
            assert_eq!((model.layout.len(), model.rules.len()), (cells, 0), "{name}");
        }
    }
}
