//! New puzzles.

use serde::{Serialize, Serializer};

use super::named::Named;
use crate::board::Board;
use crate::generate::Generated;
use crate::logic::Level;

#[derive(Serialize)]
struct Puzzle<'a> {
    clues: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Level>,
    minimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    puzzle: Named<'a, Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    solution: Named<'a, Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified_by: Option<String>,
}

impl<'a> Named<'a, Generated> {
    /// Adds what the run was asked for: its `seed`, and its `difficulty` if it had one.
    pub fn with_settings(&self, seed: u64, difficulty: Option<Level>) -> impl Serialize + use<'a> {
        Puzzle { seed: Some(seed), difficulty, ..self.puzzle() }
    }

    fn puzzle(&self) -> Puzzle<'a> {
        let made = self.result;
        let own_model = made.model.as_deref();
        let model = own_model.unwrap_or(self.model);
        Puzzle {
            clues: made.puzzle.clues(),
            difficulty: None,
            minimal: made.minimal,
            model: own_model.map(|model| model.to_yaml(&made.puzzle)),
            puzzle: Named::new(model, &made.puzzle),
            seed: None,
            solution: Named::new(model, &made.solution),
            verified_by: made.verified_by.map(|engine| engine.to_string()),
        }
    }
}

/// `clues`, `minimal`, `puzzle`, `solution` and, if it was verified, `verified_by`; and for a template's puzzle, its own
/// `model` as YAML.
impl Serialize for Named<'_, Generated> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.puzzle().serialize(serializer)
    }
}
