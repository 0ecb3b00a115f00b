//! What the draws of a run are asked for, and what becomes of one.

use super::mirror::Mirror;
use super::regions::Division;
use crate::error::{InputError, printable};
use crate::generate::mask::Drawn;
use crate::generate::options::{GenerateError, Masking};
use crate::generate::pattern::Pattern;
use crate::logic::Level;
use crate::model::{Model, RandomEntry};
use crate::problem::Problem;

#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub template: &'a Model,
    /// The problem of its skeleton.
    pub skeleton: &'a Problem,
    pub pattern: Pattern,
    pub masking: Option<Masking>,
    pub level: Option<Level>,
    /// Whether the solution that a draw is given must stay.
    pub keeps_solution: bool,
}

impl Brief<'_> {
    /// Refuses what no draw could do.
    pub fn check(&self) -> Result<(), InputError> {
        let template = self.template;
        if self.keeps_solution && template.invents_board() {
            let cause = "the template's board is new in each puzzle, so no solution can be given for it";
            return Err(InputError::new(cause, "leave the solution out"));
        }
        let mirror = Mirror::new(self.pattern, &template.layout)?;
        if !template.has_open_regions()
            || Division::plain(&template.layout, template.values.len(), &mirror).is_some()
        {
            return Ok(());
        }
        let (cause, cure) = match self.pattern {
            Pattern::None => (
                "the board's rows do not fall into connected regions",
                "use a rectangle, or draw the regions",
            ),
            _ => (
                "neither the boxes nor the rows of the board have that symmetry",
                "choose `rotate180` or `mirror`",
            ),
        };
        Err(InputError::new(format!("no regions can be invented: {cause}"), cure))
    }
}

/// A puzzle that is still to be verified.
pub struct Invented {
    pub model: Model,
    pub problem: Problem,
    pub puzzle: Vec<u8>,
    pub solution: Vec<u8>,
    pub is_minimal: bool,
}

/// Why a try at a draw came to nothing.
pub enum Setback {
    /// The draw is over.
    Drawn(Drawn),
    /// Its tiles or runs would need givens.
    Stuck,
    Error(GenerateError),
}

impl<E: Into<GenerateError>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl Setback {
    pub fn no_layout(part: &str) -> Self {
        Self::Drawn(Drawn::Unfit(GenerateError::NoLayout(part.to_owned())))
    }

    pub fn no_places(entry: &RandomEntry) -> Self {
        let names: Vec<&str> = entry.kinds.iter().map(|kind| kind.name().unwrap_or("rule")).collect();
        Self::no_layout(&format!("the random {}", printable(&names.join(" or "))))
    }
}
