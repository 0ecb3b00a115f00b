//! Hands a puzzle to the writer for its target.

use std::str::FromStr;

use super::job::{Exported, Job};
use super::{fpuzzles, iss, yaml};
use crate::board::Board;
use crate::error::{InputError, choose};
use crate::model::Model;

/// A form in which a puzzle can be written. [`Export`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A model's file, as short as a person would make it: it extends a bundled model where it can, and has pencil
    /// marks as rules. [`Model::to_yaml`] extends nothing, and leaves pencil marks out.
    Yaml,
    /// The text of Interactive Sudoku Solver.
    Iss,
    /// A link to f-puzzles.
    Fpuzzles,
    /// A link to SudokuPad.
    SudokuPad,
}

const TARGETS: [(&str, Target); 4] = [
    ("yaml", Target::Yaml),
    ("iss", Target::Iss),
    ("fpuzzles", Target::Fpuzzles),
    ("sudokupad", Target::SudokuPad),
];

/// From its name in lower case.
impl FromStr for Target {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        choose("target", name, &TARGETS)
    }
}

/// Writes a puzzle for another program. [`Model::from_text`] reads each form back.
///
/// ```
/// use xsolve::{Export, Model, Target};
/// let model = Model::bundled("thermo")?;
/// let written = Export::new(&model, model.givens()).write(Target::Yaml)?;
/// assert!(written.warnings.is_empty());
/// assert_eq!(Model::from_text("copy", &written.text)?.givens(), model.givens());
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Export<'a>(Job<'a>);

impl<'a> Export<'a> {
    /// The model with this puzzle as its givens.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn new(model: &'a Model, puzzle: &'a Board) -> Self {
        model.assert_fits(puzzle);
        Self(Job { model, puzzle, solution: None })
    }

    /// Sets the solution against which f-puzzles and SudokuPad check a player's answer.
    ///
    /// # Panics
    /// If the board does not fit the model.
    #[must_use]
    pub fn solution(self, solution: &'a Board) -> Self {
        self.0.model.assert_fits(solution);
        Self(Job { solution: Some(solution), ..self.0 })
    }

    /// It fails if the target cannot hold the puzzle.
    pub fn write(&self, target: Target) -> Result<Exported, InputError> {
        let mut written = match target {
            Target::Yaml => return Ok(yaml::write(self.0)),
            Target::Iss => iss::write(self.0),
            Target::Fpuzzles => fpuzzles::write(self.0, &fpuzzles::FPUZZLES),
            Target::SudokuPad => fpuzzles::write(self.0, &fpuzzles::SUDOKUPAD),
        }?;
        let open = self.0.model.rules.iter().filter(|rule| !rule.is_active()).count();
        if open > 0 {
            let cause = format!("{open} rule(s) are left out, since their clues are still `?`");
            written
                .warnings
                .push(InputError::new(cause, "fill them in, or generate a puzzle and export that"));
        }
        if self.0.model.invents() {
            let cause = "the layout that the template leaves to chance is left out";
            written.warnings.push(InputError::new(cause, "generate a puzzle, and export that"));
        }
        Ok(written)
    }
}
