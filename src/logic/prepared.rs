//! A compiled model, and its structure once reasoning has wanted that.

use std::sync::Arc;

use super::state::constraint::Factory;
use super::state::structure::Structure;
use super::state::technique::Level;
use crate::error::InputError;
use crate::meter::background::Lazy;
use crate::meter::{Stop, Watch};
use crate::model::Model;
use crate::platform::cpu::Cpu;
use crate::search::Compiled;

/// All that the threads of any job share.
pub struct Prepared {
    pub compiled: Arc<Compiled>,
    structure: Lazy<Structure>,
}

impl Prepared {
    /// The outer error means that the watch stopped first.
    pub fn new(model: Model, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        Ok(Compiled::new(model, Cpu::detect(), watch)?.map(Self::of))
    }

    pub fn of(compiled: Compiled) -> Self {
        Self {
            structure: Lazy::new(compiled.is_small && !compiled.problem.is_sketch),
            compiled: Arc::new(compiled),
        }
    }

    pub(super) fn structure(&self, watch: &Watch) -> Result<&Structure, Stop> {
        self.structure.get(watch, &self.compiled, |compiled| {
            let problem = &Watch::unlimited(|watch| compiled.unfolded(watch)).problem;
            Structure::new(problem, &mut Factory::default(), Level::Extreme)
        })
    }
}
