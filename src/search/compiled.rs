//! A model with its problem and the kernels' tables: all that the threads of a search share.

use std::sync::Arc;

use crate::board::{Board, SymbolSet};
use crate::compile::{compile, sketch};
use crate::constraint::Form;
use crate::encode::tight::{self, Tight};
use crate::encode::{self, Encoding, Oversize, RuleEncoding};
use crate::engine::{lanes, learner, propagator};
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
    /// It may be a sketch, which is all that the learner needs.
    pub problem: Arc<Problem>,
    pub cpu: Cpu,
    /// Whether its tables are quick enough to be built without a thread.
    pub is_small: bool,
    wants_lanes: bool,
    learner: Lazy<Box<dyn learner::Plan>>,
    dfs: Lazy<Dfs>,
    /// The model and the problem, for the making of `unfolded`.
    source: Arc<(Arc<Model>, Arc<Problem>)>,
    unfolded: Lazy<Unfolded>,
}

/// The problem with an automaton for every rule that can have one, and the tables that are made from that. It has the
/// variables of the sketch.
pub struct Unfolded {
    pub problem: Arc<Problem>,
    /// `None` if the problem does not fit the lanes.
    pub(super) lanes: Option<lanes::Plan>,
    propagator: Lazy<Box<dyn propagator::Plan>>,
    matrix_size: Lazy<Result<usize, Oversize>>,
}

impl Unfolded {
    /// It has lanes only if it is given a CPU for them.
    fn new(model: &Model, sketch: &Arc<Problem>, cpu: Option<Cpu>, is_small: bool) -> Self {
        // Automata take room, so a model that is within the limits as a sketch may not be without one.
        let whole = sketch.is_sketch.then(|| Watch::unlimited(|watch| compile(model, watch)).ok()).flatten();
        let problem = whole.map_or_else(|| Arc::clone(sketch), Arc::new);
        Self {
            lanes: cpu.and_then(|cpu| lanes::Plan::new(&problem, cpu, is_small)),
            problem,
            propagator: Lazy::new(is_small),
            matrix_size: Lazy::new(is_small),
        }
    }

    pub(super) fn propagator(&self, watch: &Watch) -> Result<&dyn propagator::Plan, Stop> {
        self.propagator.get(watch, &self.problem, propagator::plan).map(Box::as_ref)
    }
}

impl Compiled {
    /// The outer error means that the watch stopped first.
    pub fn new(model: Model, cpu: Cpu, watch: &Watch) -> Result<Result<Self, InputError>, Stop> {
        watch.look()?;
        let steps_before = watch.steps();
        let sketched = sketch(&model, watch)?;
        let was_quick = watch.steps() - steps_before < SMALL_STEPS;
        Ok(sketched.map(|problem| Self::of(model, problem, cpu, was_quick)))
    }

    /// With the model's problem, for searches of its matrix. It is spared the making of lanes.
    pub fn for_matrix(model: Model, problem: Problem) -> Self {
        Self { wants_lanes: false, ..Self::of(model, problem, Cpu::detect(), true) }
    }

    fn of(model: Model, problem: Problem, cpu: Cpu, was_quick: bool) -> Self {
        let is_small = was_quick
            && problem.placements() <= SMALL_PLACEMENTS
            && problem.constraints().iter().all(is_small);
        let (model, problem) = (Arc::new(model), Arc::new(problem));
        Self {
            source: Arc::new((Arc::clone(&model), Arc::clone(&problem))),
            unfolded: Lazy::new(is_small && !problem.is_sketch),
            model,
            problem,
            cpu,
            is_small,
            wants_lanes: true,
            learner: Lazy::new(is_small),
            dfs: Lazy::new(is_small),
        }
    }

    #[inline]
    pub fn unfolded(&self, watch: &Watch) -> Result<&Unfolded, Stop> {
        let (cpu, is_small) =
            (self.wants_lanes.then_some(self.cpu), self.is_small && !self.problem.is_sketch);
        self.unfolded
            .get(watch, &self.source, move |(model, sketch)| Unfolded::new(model, sketch, cpu, is_small))
    }

    pub(super) fn learner(&self, watch: &Watch) -> Result<&dyn learner::Plan, Stop> {
        self.learner.get(watch, &self.problem, learner::plan).map(Box::as_ref)
    }

    pub(super) fn dfs(&self, watch: &Watch) -> Result<&Dfs, Stop> {
        self.dfs.get(watch, &self.model, Dfs::new)
    }

    fn matrix_size(&self, watch: &Watch) -> Result<Result<usize, Oversize>, Stop> {
        let Unfolded { problem, matrix_size, .. } = self.unfolded(watch)?;
        matrix_size.get(watch, problem, encode::check_size).copied()
    }

    /// At most how many entries its matrix has.
    pub fn matrix_entries(&self, watch: &Watch) -> Result<usize, Stop> {
        self.matrix_size(watch)?.map_err(|_| Stop::TooLarge)
    }

    /// The inner error blames the rule that takes the matrix past a limit.
    pub fn check_matrix(&self, watch: &Watch) -> Result<Result<(), InputError>, Stop> {
        let blame = |oversize: Oversize| self.model.rules[oversize.rule].origin.blame(oversize.error());
        Ok(self.matrix_size(watch)?.map(drop).map_err(blame))
    }

    /// Whether it is known, before the alarm rings, that no matrix can be made.
    pub(super) fn lacks_matrix(&self, alarm: &Alarm) -> bool {
        matches!(self.matrix_size(&Watch::new(alarm.clone())), Ok(Err(_)))
    }

    /// The puzzle's matrix.
    pub fn encode(&self, puzzle: &Board, rules: RuleEncoding, watch: &Watch) -> Result<Encoding, Stop> {
        self.model.assert_fits(puzzle);
        self.encode_candidates(&self.unfolded(watch)?.problem.restricted(Query::of(puzzle)), rules, watch)
    }

    /// `None` if the problem has no tight matrix.
    pub(super) fn encode_tightly(&self, query: Query, watch: &Watch) -> Result<Option<Tight>, Stop> {
        self.matrix_entries(watch)?;
        let problem = &self.unfolded(watch)?.problem;
        tight::encode(problem, &problem.restricted(query), watch)
    }

    pub(super) fn encode_candidates(
        &self,
        candidates: &[SymbolSet],
        rules: RuleEncoding,
        watch: &Watch,
    ) -> Result<Encoding, Stop> {
        self.matrix_entries(watch)?;
        encode::encode(&self.unfolded(watch)?.problem, candidates, rules, watch)
    }
}
