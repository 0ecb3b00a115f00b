//! A model with its problem and the kernels' tables: all that the threads of a search share.

use std::sync::Arc;

use super::tuning::Course;
use crate::board::{Board, SymbolSet};
use crate::compile::compile;
use crate::constraint::Form;
use crate::encode::{self, Encoding, Oversize, RuleEncoding};
use crate::engine::{lanes, propagator};
use crate::error::InputError;
use crate::meter::background::Lazy;
use crate::meter::{Alarm, Stop, Watch};
use crate::model::Model;
use crate::oracle::Dfs;
use crate::platform::cpu::Cpu;
use crate::problem::{Constraint, Problem, Query};

/// A small model has no more placements than the 9x9, and compiles in this many steps, or some milliseconds. A thread
/// for each of its tables made collections a quarter slower. In unit tests no model is small, so that they reach the
/// background.
const SMALL_PLACEMENTS: usize = if cfg!(test) { 1 } else { 729 };
const SMALL_STEPS: u64 = 1_000_000;

/// The automaton of one of its sums, which is not yet built, may take this many steps.
const SMALL_SUM: usize = 20_000;

fn is_small(constraint: &Constraint) -> bool {
    if let Form::Linear(sum) = &*constraint.form { sum.most_transitions() <= SMALL_SUM } else { true }
}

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
    matrix_size: Lazy<Result<(), Oversize>>,
}

impl Compiled {
    /// The outer error means that the watch stopped first.
    pub fn new(model: Model, cpu: Cpu, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        watch.look()?;
        let steps_before = watch.steps();
        let problem = match compile(&model, watch)? {
            Ok(problem) => Arc::new(problem),
            Err(error) => return Ok(Err(error)),
        };
        let is_small = problem.placements() <= SMALL_PLACEMENTS
            && problem.constraints().iter().all(is_small)
            && watch.steps() - steps_before < SMALL_STEPS;
        Ok(Ok(Self {
            model: Arc::new(model),
            lanes: lanes::Plan::new(&problem, cpu, is_small),
            problem,
            cpu,
            is_small,
            propagator: Lazy::new(is_small),
            dfs: Lazy::new(is_small),
            matrix_size: Lazy::new(is_small),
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

    fn matrix_size(&self, watch: &Watch) -> Result<Result<(), Oversize>, Stop> {
        self.matrix_size.get(watch, &self.problem, encode::check_size).copied()
    }

    /// The inner error blames the rule that takes the matrix past a limit.
    pub fn check_matrix(&self, watch: &Watch) -> Result<Result<(), InputError>, Stop> {
        let blame = |oversize: Oversize| self.model.rules[oversize.rule].origin.blame(oversize.error());
        Ok(self.matrix_size(watch)?.map_err(blame))
    }

    /// Whether it is known, before the alarm rings, that no matrix can be made.
    pub(super) fn lacks_matrix(&self, alarm: &Alarm) -> bool {
        matches!(self.matrix_size(&Watch::new(alarm.clone())), Ok(Err(_)))
    }

    /// The puzzle's matrix.
    pub fn encode(&self, puzzle: &Board, rules: RuleEncoding, watch: &Watch) -> Result<Encoding, Stop> {
        self.model.assert_fits(puzzle);
        self.encode_candidates(&self.problem.restricted(Query::of(puzzle)), rules, watch)
    }

    pub(super) fn encode_candidates(
        &self,
        candidates: &[SymbolSet],
        rules: RuleEncoding,
        watch: &Watch,
    ) -> Result<Encoding, Stop> {
        self.matrix_size(watch)?.map_err(|_| Stop::TooLarge)?;
        encode::encode(&self.problem, candidates, rules, watch)
    }
}
