//! Reasons about a puzzle in the making, whose rules change from one question to the next.

use super::deducer::{Aim, Deducer, Tools, WORK_PER_MICROSECOND};
use super::skimmer::{Part, Skim, Skimmer};
use super::state::constraint::Factory;
use super::state::structure::Structure;
use super::state::technique::Level;
use crate::board::{Cell, SymbolSet};
use crate::constraint::{Mask, Variable};
use crate::meter::{Alarm, Stop, Watch};
use crate::problem::{Constraint, Problem, Query};

/// With more primitives than this, which are some tens of megabytes, it starts afresh at the next board.
const MOST_PRIMITIVES: usize = 5000;

/// What it costs to set up a question.
const WORK_PER_QUESTION: u64 = 2;

/// The deducer's count leaves out the working out of answers that are not remembered. With new rules that is most of it.
const EFFORT: u64 = 3;

/// How far reasoning gets.
#[derive(Clone)]
pub struct Progress {
    /// That of the hardest step on the way.
    pub level: Level,
    pub candidates: Vec<SymbolSet>,
    /// Whether the aim is met.
    pub is_done: bool,
}

impl Progress {
    pub fn is_open(&self, cell: Cell) -> bool {
        self.candidates[cell.index()].is_open()
    }

    /// How many more candidates there are than cells.
    pub fn surplus(&self) -> usize {
        self.candidates.iter().map(|set| set.without_first().len() as usize).sum()
    }
}

#[derive(Default)]
pub struct Examiner {
    factory: Factory,
    tools: Tools,
    structure: Option<Structure>,
    pub alarm: Alarm,
    /// Counted effort, near a microsecond each. It depends only on the questions.
    pub work: u64,
}

impl Examiner {
    /// The questions from now on are about a new board. Skimmers and parts that it has made are no longer of use.
    pub fn change_board(&mut self) {
        self.structure = None;
        if self.factory.size() > MOST_PRIMITIVES {
            (self.factory, self.tools) = (Factory::default(), Tools::default());
        }
    }

    pub fn skimmer(&mut self, board: &Problem) -> Skimmer {
        Skimmer::new(board, &mut self.factory)
    }

    /// Of rules that are added to a board.
    pub fn parts(
        &mut self,
        board: &Problem,
        groups: &[Vec<Variable>],
        constraints: &[Constraint],
    ) -> Vec<Part> {
        Part::all(board, groups, constraints, &mut self.factory)
    }

    /// Puts a question to a skimmer, as [`Skimmer::start`] takes it.
    pub fn skim<'s, T>(
        &mut self,
        skimmer: &'s Skimmer,
        parts: impl Iterator<Item = &'s Part>,
        (givens, from): (&[u8], Option<&[SymbolSet]>),
        ask: impl FnOnce(Skim) -> T,
    ) -> Result<T, Stop> {
        let filter = &mut self.tools.filter;
        filter.start(Watch::new(self.alarm.clone()));
        // The borrow of the filter is shorter than that of the parts.
        let parts = parts.map(|part| -> &Part { part });
        let answer = ask(skimmer.start(parts, givens, from, filter));
        self.work += WORK_PER_QUESTION + EFFORT * filter.work / WORK_PER_MICROSECOND;
        self.alarm.ring().map_or(Ok(answer), Err)
    }

    /// [`reason`](Self::reason) is about this problem from now on, and uses no technique above `ceiling`.
    pub fn take_up(&mut self, problem: &Problem, ceiling: Level) {
        // Innies and outies are sought among the houses for each sum.
        let rounds = if ceiling > Level::Easy { 1 + problem.houses().count() / 8 } else { 1 };
        self.work += (problem.variables() / 8 + rounds * problem.constraints().len()) as u64;
        match &mut self.structure {
            Some(structure) => structure.refit(problem, &mut self.factory, ceiling),
            none => *none = Some(Structure::new(problem, &mut self.factory, ceiling)),
        }
    }

    /// `solution` is one of the puzzle's, and `ceiling` at most `Expert`.
    pub fn reason(
        &mut self,
        query: Query,
        solution: &[u8],
        ceiling: Level,
        aim: Aim,
    ) -> Result<Progress, Stop> {
        let structure = self.structure.as_ref().expect("a problem has been taken up");
        let mut deducer = Deducer::with_tools(structure, std::mem::take(&mut self.tools));
        deducer.start(query, self.alarm.clone());
        deducer.solution.extend_from_slice(solution);
        let level = deducer.advance(ceiling, aim);
        let candidates =
            (0..structure.cells()).map(|cell| deducer.grid.candidates(Cell::new(cell))).collect();
        let progress = Progress { level, candidates, is_done: deducer.has_met(aim) };
        self.work += WORK_PER_QUESTION + EFFORT * deducer.work();
        self.tools = deducer.into_tools();
        self.alarm.ring().map_or(Ok(progress), Err)
    }
}
