//! Finds the class of each new puzzle, for a run in which no two may be equivalent.

use super::judge::{STEPS_PER_WORK, Work, stopped};
use super::options::{GenerateError, Generated};
use crate::canon::{self, CanonError, Keys};
use crate::compile::compile;
use crate::error::InputError;
use crate::meter::Stop;
use crate::model::Model;
use crate::options::Search;
use crate::problem::Problem;

/// What equivalent puzzles share.
pub type Class = u128;

pub struct Classifier {
    /// `None` for a template, whose puzzles each have their own rules.
    shared: Option<Keys>,
}

impl Classifier {
    pub fn new(model: &Model, problem: &Problem, search: &Search) -> Result<Self, GenerateError> {
        let shared = (!model.is_template()).then(|| Keys::new(model, problem, &canon::watch(search)));
        Ok(Self { shared: shared.transpose().map_err(unclassified)? })
    }

    /// The puzzle's class, and the work that it took. The puzzle learns whether its class can be trusted.
    pub fn classify(&self, made: &mut Generated, search: &Search) -> Result<(Class, Work), GenerateError> {
        let watch = &canon::watch(search);
        let key = match (&self.shared, &made.model) {
            (_, Some(model)) => {
                let problem = compile(model, watch).map_err(unclassified)??;
                Keys::new(model, &problem, watch).and_then(|keys| keys.of(&made.puzzle, watch))
            }
            (Some(keys), None) => keys.of(&made.puzzle, watch),
            (None, None) => unreachable!("a template's puzzle has a model"),
        };
        let key = key.map_err(unclassified)?;
        made.distinct = key.warning.is_none();
        Ok((key.digest, watch.steps() / STEPS_PER_WORK))
    }
}

fn unclassified(stop: Stop) -> GenerateError {
    match CanonError::from(stop) {
        error @ CanonError::TooLarge => {
            InputError::new(error.to_string(), "allow equivalent puzzles, or use a smaller model").into()
        }
        _ => stopped(stop),
    }
}
