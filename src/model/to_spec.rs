//! A model back to its spec, and on to YAML.

use std::borrow::Cow;

use super::data::Model;
use crate::board::{Board, Cell};
use crate::spec::{Cells, Located, RuleSpec, Spec, write};

impl Model {
    /// What the model was built from, to be edited and [built](Self::from_spec) again. It has the model's present
    /// [symbols](Self::with_symbols), the clues that the generator filled in, and a given for each filled cell.
    ///
    /// ```
    /// use xsolve::Model;
    /// use xsolve::spec::GroupSpec;
    /// let mut spec = Model::bundled("sudoku")?.spec().groups([GroupSpec::Diagonals]);
    /// spec.name = "Diagonal sudoku".to_owned();
    /// assert_eq!(Model::from_spec(spec)?.group_count(), 29);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn spec(&self) -> Spec {
        let mut spec = Spec::clone(&self.declared);
        spec.rules = self.entries().into_iter().map(Cow::into_owned).collect();
        for (cell, symbol) in self.givens.filled() {
            spec = spec.given(self.cell_list(&[cell]), self.symbols_at(cell).name(symbol));
        }
        spec
    }

    /// The whole model, with `puzzle` as its `givens`, as YAML that extends nothing. Pencil marks are not written.
    ///
    /// ```
    /// use xsolve::Model;
    /// let model = Model::bundled("hexagram")?;
    /// let puzzle = model.parse_board("1.....2.....")?;
    /// assert_eq!(Model::from_yaml("copy.yaml", &model.to_yaml(&puzzle))?.givens(), &puzzle);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    ///
    /// # Panics
    /// If the board does not fit this model.
    pub fn to_yaml(&self, puzzle: &Board) -> String {
        self.assert_fits(puzzle);
        let entries = self.entries();
        let rules = entries.iter().map(|entry| &***entry);
        let is_on_board = |&(cell, _): &(Cell, u8)| cell.index() < self.layout.len();
        let givens = puzzle.filled().take_while(is_on_board);
        let givens = givens.map(|(cell, symbol)| (self.layout.point(cell), usize::from(symbol)));
        let on_layers = puzzle.filled().skip_while(is_on_board);
        let on_layers =
            on_layers.map(|(cell, symbol)| (self.layout.reference(cell), self.symbols_at(cell).name(symbol)));
        write::yaml(&self.declared, rules, givens, on_layers)
    }

    /// The declared rules. One whose open clues have been filled in becomes one for each place, since each has a clue of
    /// its own.
    fn entries(&self) -> Vec<Cow<'_, Located<RuleSpec>>> {
        let mut filled = self.rules.iter().filter(|rule| rule.is_filled()).peekable();
        let mut entries = Vec::new();
        for (number, declared) in (0..).zip(&self.declared.rules) {
            let before = entries.len();
            while let Some(rule) = filled.next_if(|rule| rule.entry == number) {
                let entry = declared.filled(self.in_parts(&rule.written_parts()), Some(rule.clue()));
                entries.push(Cow::Owned(entry.into()));
            }
            if entries.len() == before {
                entries.push(Cow::Borrowed(declared));
            }
        }
        entries
    }

    /// For each rule, its index among those [entries](Self::entries).
    pub(crate) fn entry_indices(&self) -> Vec<usize> {
        let mut indices = Vec::new();
        let mut added = 0;
        for places in self.declared_rules().chunk_by(|a, b| a.entry == b.entry) {
            for (place, rule) in places.iter().enumerate() {
                added += usize::from(place > 0 && rule.is_filled());
                indices.push(rule.entry as usize + added);
            }
        }
        indices
    }

    pub(crate) fn in_parts(&self, parts: &[&[Cell]]) -> Cells {
        let parts: Vec<String> = parts.iter().map(|part| self.cell_list(part).to_string()).collect();
        parts.join(" | ").into()
    }

    fn cell_list(&self, cells: &[Cell]) -> Cells {
        let words: Vec<String> = cells.iter().map(|&cell| self.layout.reference(cell)).collect();
        words.join(" ").into()
    }
}
