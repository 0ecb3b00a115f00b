//! Puzzles of the wrong size.

use crate::error::{Advice, InputError};

/// Other models that a puzzle of the wrong size may be meant for: each one's number of cells and its name.
pub type OtherModels = &'static [(usize, &'static str)];

#[derive(Clone, Copy)]
pub struct Size {
    pub cells: usize,
    pub others: OtherModels,
}

impl Size {
    /// The name of another model with this many cells.
    pub fn fitting(self, cells: usize) -> Option<&'static str> {
        self.others.iter().find(|&&(size, _)| size == cells).map(|&(_, name)| name)
    }

    pub fn error(self, given: usize) -> InputError {
        let cause = format!(
            "the puzzle has {given} cell{}, but the model has {}",
            if given == 1 { "" } else { "s" },
            self.cells
        );
        let cure = "give every cell, with `.` for a blank; or check {}";
        let Some(name) = self.fitting(given).filter(|_| given != self.cells) else {
            return InputError::advising(cause, cure, [Advice::Model(None)]);
        };
        let cure = format!("the bundled model `{name}` has {given}: try {{}}; or {cure}");
        InputError::advising(cause, cure, [Advice::Model(Some(name.to_owned())), Advice::Model(None)])
    }

    /// Whether lines this wide are more likely the rows of some square than faulty boards.
    pub fn may_be_a_side(self, width: usize) -> bool {
        (3..=64).contains(&width)
            && width.abs_diff(self.cells) > 2
            && (self.fitting(width * width).is_some() || self.fitting(width).is_none())
    }
}
