//! Names a puzzle's rules and givens together, so that puzzles of different models can be compared.

use std::fmt;
use std::hash::Hash;

use siphasher::sip128::{Hasher128, SipHasher13};

use super::error::{CanonError, watch};
use super::frame::Frame;
use crate::board::Board;
use crate::error::InputError;
use crate::meter::{Stop, Watch};
use crate::model::Model;
use crate::options::Search;
use crate::problem::Problem;
use crate::search::Compiled;

/// What a puzzle's rules and givens are, however its cells are moved and its symbols relabelled. It displays as 32
/// hexadecimal digits. [`Solver::key`](crate::Solver::key) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Key {
    /// A hash, which equivalent puzzles share.
    pub digest: u128,
    /// Names a rule of which some symmetries may have been missed, so that an equivalent puzzle may have another digest.
    pub warning: Option<InputError>,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.digest)
    }
}

/// Makes the keys of one model's puzzles.
pub struct Keys(Frame);

impl Keys {
    pub fn new(model: &Model, problem: &Problem, watch: &Watch) -> Result<Self, Stop> {
        Frame::new(model, problem, None, watch).map(Self)
    }

    pub fn of(&self, puzzle: &Board, watch: &Watch) -> Result<Key, Stop> {
        let Self(frame) = self;
        let certificate = frame.label(&frame.alphabets.candidates(puzzle), watch)?.certificate;
        // The standard library's hasher may change with the compiler, and keys are kept.
        let mut hasher = SipHasher13::new();
        (&frame.meanings, &certificate).hash(&mut hasher);
        Ok(Key { digest: hasher.finish128().as_u128(), warning: frame.warning.clone() })
    }
}

pub fn key(compiled: &Compiled, puzzle: &Board, search: &Search) -> Result<Key, CanonError> {
    compiled.model.assert_fits(puzzle);
    let watch = &watch(search);
    let problem = &compiled.unfolded(watch)?.problem;
    Ok(Keys::new(&compiled.model, problem, watch)?.of(puzzle, watch)?)
}
