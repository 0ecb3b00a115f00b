//! A model back to its spec, and on to YAML.

use super::condition::Clue;
use super::data::Model;
use super::rule::Rule;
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
        self.spec_with(&self.givens)
    }

    /// The whole model, with `puzzle` as its `givens`, as YAML that extends nothing.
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
        write::yaml(&self.spec_with(puzzle))
    }

    fn spec_with(&self, puzzle: &Board) -> Spec {
        let mut spec = Spec::clone(&self.declared);
        spec.rules = self.with_clues_filled(spec.rules);
        for (cell, symbol) in puzzle.filled() {
            spec = spec.given(self.cell_list(&[cell]), self.symbols.name(symbol));
        }
        spec
    }

    /// An entry whose open clues have been filled in becomes one for each place, since each has a clue of its own.
    fn with_clues_filled(&self, entries: Vec<Located<RuleSpec>>) -> Vec<Located<RuleSpec>> {
        let is_filled = |rule: &&Rule| rule.condition.clue == Clue::Open && rule.is_active();
        let mut filled = self.rules.iter().filter(is_filled).peekable();
        let mut rules = Vec::new();
        for (number, entry) in (0..).zip(entries) {
            let before = rules.len();
            while let Some(rule) = filled.next_if(|rule| rule.entry == number) {
                rules.push(entry.filled(self.cell_list(&rule.cells), rule.clue()).into());
            }
            if rules.len() == before {
                rules.push(entry);
            }
        }
        rules
    }

    fn cell_list(&self, cells: &[Cell]) -> Cells {
        cells.iter().map(|&cell| self.layout.point(cell).position()).collect()
    }
}
