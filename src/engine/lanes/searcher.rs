//! A problem's tables for the lanes, and the ways to run them.

use std::sync::Arc;

use super::classic::Classic;
use super::general::{self, General, Tables};
use super::impacts::Impacts;
use super::jobs::{Batch, Jobs, Single, Tally};
use super::kernel::Kernel;
use super::standard;
use super::strategy::Strategy;
use super::vector::Lanes;
use crate::constraint::Variable;
use crate::engine::sharing::Sharing;
use crate::meter::background::Lazy;
use crate::meter::{Goal, Meter, Visitor};
use crate::platform::cpu::Cpu;
use crate::problem::{Problem, Query};

/// The part of the lanes that threads share.
pub struct Plan {
    candidates: Vec<u16>,
    /// For the classic structure, each cell's place in the standard grid.
    classic: Option<Vec<Variable>>,
    in_order: Vec<Variable>,
    quick: Tables,
    /// With the implied constraints too, which take a while to find.
    thorough: Lazy<Option<Tables>>,
    avx2: bool,
}

impl Plan {
    /// `None` if the problem does not fit the lanes. Tables for a problem
    /// that `is_small` are never built in the background.
    pub fn new(problem: &Problem, cpu: Cpu, is_small: bool) -> Option<Self> {
        if problem.symbols() > 16 || problem.variables() > general::MOST_CELLS {
            return None;
        }
        let candidates = problem.candidates().iter().map(|&set| set as u16).collect();
        let avx2 = cpu.has_avx2();
        let in_order = (0..problem.variables()).map(Variable::new).collect();
        Some(Self {
            candidates,
            classic: standard::recognise(problem),
            in_order,
            quick: Tables::new(problem, false)?,
            thorough: Lazy::new(is_small),
            avx2,
        })
    }

    /// What a node of a quick search costs, in a watch's steps.
    pub fn node_steps(&self) -> u64 {
        self.quick.node_steps
    }

    #[cfg(test)]
    pub fn is_classic(&self) -> bool {
        self.classic.is_some()
    }
}

/// One thread's use of a plan.
pub struct Searcher<'p> {
    plan: &'p Plan,
    kernel: Kernel<'p>,
    general: General<'p>,
    impacts: Option<Impacts<'p>>,
    solution: Vec<u8>,
}

impl<'p> Searcher<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        let kernel = Kernel::new(&plan.candidates, &plan.in_order);
        Self { plan, kernel, general: General::new(&plan.quick), impacts: None, solution: Vec::new() }
    }

    /// Searches one puzzle on all lanes, with the cheapest nodes.
    pub fn quickly(&mut self, query: Query, meter: &mut Meter, sharing: &mut Sharing, visit: Visitor<u8>) {
        let mut solution = std::mem::take(&mut self.solution);
        self.run_quickly::<true>(&mut Single {
            query: Some(query),
            meter,
            sharing,
            visit,
            solution: &mut solution,
            node_steps: self.plan.quick.node_steps,
        });
        self.solution = solution;
    }

    /// Searches one puzzle on all lanes, with the fewest nodes.
    pub fn thoroughly(
        &mut self,
        problem: &Arc<Problem>,
        query: Query,
        meter: &mut Meter,
        sharing: &mut Sharing,
        visit: Visitor<u8>,
    ) {
        let plan = self.plan;
        let build = |problem: &Problem| Tables::new(problem, true);
        let Some(tables) = meter.watched(|watch| plan.thorough.get(watch, problem, build)) else { return };
        let tables = tables.as_ref().unwrap_or(&plan.quick);
        let impacts = self.impacts.get_or_insert_with(|| Impacts::new(tables, problem.variables()));
        self.kernel.places = &plan.in_order;
        let (solution, node_steps) = (&mut self.solution, tables.node_steps);
        let job = &mut Single { query: Some(query), meter, sharing, visit, solution, node_steps };
        run(plan, &mut self.kernel, impacts, job);
    }

    /// Searches many puzzles quickly, each to the goal's limit or for at most `most_nodes`.
    pub fn batch(&mut self, queries: &[Query], goal: Goal, most_nodes: u64, may_split: bool) -> Vec<Tally> {
        let mut tallies = Vec::with_capacity(queries.len());
        Meter::run(goal, |meter| {
            self.run_quickly::<false>(&mut Batch {
                queries,
                tallies: &mut tallies,
                most_nodes,
                may_split,
                meter,
            })
        });
        tallies
    }

    fn run_quickly<const ALONE: bool>(&mut self, jobs: &mut impl Jobs) {
        let plan = self.plan;
        self.kernel.places = plan.classic.as_ref().unwrap_or(&plan.in_order);
        if plan.classic.is_some() {
            run(plan, &mut self.kernel, &mut Classic::<ALONE>::new(), jobs);
        } else {
            run(plan, &mut self.kernel, &mut self.general, jobs);
        }
    }
}

#[allow(unsafe_code)]
fn run(plan: &Plan, kernel: &mut Kernel, strategy: &mut impl Strategy, jobs: &mut impl Jobs) {
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2(kernel: &mut Kernel, strategy: &mut impl Strategy, jobs: &mut impl Jobs) {
        super::vector::align_stack();
        kernel.run::<super::vector::Avx2, _>(strategy, jobs);
    }
    if plan.avx2 {
        // SAFETY: `Plan::new` sets the flag only if this CPU has those features.
        #[cfg(target_arch = "x86_64")]
        return unsafe { with_avx2(kernel, strategy, jobs) };
    }
    kernel.run::<Lanes, _>(strategy, jobs);
}
