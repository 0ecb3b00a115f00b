//! What a book holds, which its writers read.

use std::sync::Arc;

use super::language::Language;
use super::medium::Paper;
use crate::board::Board;
use crate::error::one_line;
use crate::model::Model;

/// One puzzle of a [`Book`](crate::Book), which has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure {
    pub(super) model: Arc<Model>,
    pub(super) puzzle: Board,
    pub(super) answer: Option<Board>,
    pub(super) solved: bool,
    pub(super) caption: String,
}

impl Figure {
    /// Figures that share an `Arc` share the work of drawing their board.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn new(model: &Arc<Model>, puzzle: Board) -> Self {
        model.assert_fits(&puzzle);
        Self { model: Arc::clone(model), puzzle, answer: None, solved: false, caption: String::new() }
    }

    /// The solution, for a book's answers and for the playable page's check.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn answer(self, solution: Board) -> Self {
        self.model.assert_fits(&solution);
        Self { answer: Some(solution), ..self }
    }

    /// Draws the answer into the puzzle's own board.
    pub fn solved(self) -> Self {
        Self { solved: true, ..self }
    }

    /// A line above the board.
    pub fn caption(self, caption: &str) -> Self {
        Self { caption: one_line(caption), ..self }
    }
}

/// The figures, and how they are to be laid out.
#[derive(Clone, Debug)]
pub struct Contents {
    pub figures: Vec<Figure>,
    pub title: Option<String>,
    pub paper: Paper,
    pub per_page: usize,
    pub answers: bool,
    pub language: Language,
}

impl Contents {
    pub fn shown_title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.language.translate(self.figures[0].model.name()))
    }
}
