//! A model with its problem and the kernels' tables: all that the threads of a search share.

use std::sync::Arc;

use super::tuning::Course;
use crate::board::{Board, SymbolSet};
use crate::compile::{Encoding, Problem, Query, RuleEncoding};
use crate::engine::{lanes, propagator};
use crate::error::InputError;
use crate::meter::background::Lazy;
use crate::meter::{Stop, Watch};
use crate::model::Model;
use crate::oracle::Dfs;
use crate::platform::cpu::Cpu;

/// A small model has no more placements than the 9x9, and compiles in this many steps, or some milliseconds. A thread
/// for each of its tables made collections a quarter slower. In unit tests no model is small, so that they reach the
/// background.
const SMALL_PLACEMENTS: usize = if cfg!(test) { 1 } else { 729 };
const SMALL_STEPS: u64 = 1_000_000;

pub struct Compiled {
    pub model: Arc<Model>,
    pub problem: Arc<Problem>,
    pub cpu: Cpu,
    /// Whether its tables are quick enough to be built without a thread.
    pub is_small: bool,
    /// `None` if the problem does not fit the lanes.
    pub(super) lanes: Option<lanes::Plan>,
    propagator: Lazy<Box<dyn propagator::Plan>>,
    dfs: Lazy<Dfs>,
}

impl Compiled {
    /// The outer error means that the watch stopped first.
    pub fn new(model: Model, cpu: Cpu, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        watch.look()?;
        let steps_before = watch.steps();
        let problem = match Problem::new(&model, watch)? {
            Ok(problem) => Arc::new(problem),
            Err(error) => return Ok(Err(error)),
        };
        let is_small = problem.placements() <= SMALL_PLACEMENTS
            && problem.sums.iter().all(|sum| sum.cells.len() <= problem.symbols)
            && watch.steps() - steps_before < SMALL_STEPS;
        Ok(Ok(Self {
            model: Arc::new(model),
            lanes: lanes::Plan::new(&problem, cpu, is_small),
            problem,
            cpu,
            is_small,
            propagator: Lazy::new(is_small),
            dfs: Lazy::new(is_small),
        }))
    }

    /// See [`Course::backtracking`].
    pub fn backtracking_course(&self, nodes: u64) -> Course {
        Course::backtracking(&self.problem, self.lanes.is_some(), nodes)
    }

    /// See [`Course::whole`].
    pub fn whole_course(&self, nodes: u64) -> Course {
        Course::whole(&self.problem, self.lanes.is_some(), nodes)
    }

    pub(super) fn propagator(&self, watch: &Watch) -> Result<&dyn propagator::Plan, Stop> {
        self.propagator.get(watch, &self.problem, propagator::plan).map(Box::as_ref)
    }

    pub(super) fn dfs(&self, watch: &Watch) -> Result<&Dfs, Stop> {
        self.dfs.get(watch, &self.model, Dfs::new)
    }

    /// The puzzle's matrix.
    pub fn encode(&self, puzzle: &Board, rules: RuleEncoding, watch: &Watch) -> Result<Encoding, Stop> {
        self.model.assert_fits(puzzle);
        self.encode_candidates(self.problem.restricted(Query::of(puzzle)), rules, watch)
    }

    pub(super) fn encode_candidates(
        &self,
        candidates: Vec<SymbolSet>,
        rules: RuleEncoding,
        watch: &Watch,
    ) -> Result<Encoding, Stop> {
        Encoding::new(&self.problem, candidates, rules, watch)
    }
}
