//! Solves as a person does: the easiest step first, and from the start again after each.

use super::chains::graph::LinkGraph;
use super::chains::nets::Prober;
use super::chains::trial::Trial;
use super::state::deduction::{Deduction, Mark, Reason};
use super::state::filter::Filter;
use super::state::grid::Grid;
use super::state::structure::Structure;
use super::state::technique::{Level, Score, Technique};
use super::techniques::{fish, patterns, rules};
use crate::board::Cell;
use crate::meter::{Alarm, Goal, Meter};
use crate::problem::Query;

/// Work, in units near 5 ns, after which no more nets are sought in a puzzle.
const NET_WORK: u64 = 600_000_000;

const WORK_PER_MICROSECOND: u64 = 200;

pub struct Deducer<'s> {
    pub grid: Grid<'s>,
    filter: Filter,
    pub meter: Meter,
    /// The puzzle's only solution, once that is known; else empty.
    pub solution: Vec<u8>,
    /// Whether its steps will be put in words, so that they should say no more than is needed.
    pub is_told: bool,
    work: u64,
}

impl<'s> Deducer<'s> {
    /// One that has to be started.
    pub fn new(structure: &'s Structure) -> Self {
        let meter = Meter::new(Goal::count(1, Alarm::default()));
        Self {
            grid: Grid::new(structure),
            filter: Filter::default(),
            meter,
            solution: Vec::new(),
            is_told: false,
            work: 0,
        }
    }

    pub fn start(&mut self, query: Query, alarm: Alarm) {
        /// What setting up the grid costs.
        const WORK_PER_CELL: u64 = 10;
        self.meter = Meter::new(Goal::count(1, alarm));
        self.grid.watch = self.meter.watch();
        self.grid.start(query);
        self.filter.watch = self.meter.watch();
        self.filter.work = 0;
        self.solution.clear();
        self.is_told = false;
        self.work = WORK_PER_CELL * query.givens.len() as u64;
    }

    /// Counted effort since the start, near a microsecond each.
    pub fn work(&self) -> u64 {
        (self.work + self.filter.work) / WORK_PER_MICROSECOND
    }

    /// Whether nets are no longer sought.
    pub fn is_over_budget(&self) -> bool {
        self.work + self.filter.work >= NET_WORK
    }

    /// Whether the grid is full and right. Call it once no step is left.
    pub fn is_solved(&self) -> bool {
        self.grid.open == 0 && self.grid.dead.is_none() && self.meter.stop().is_none()
    }

    pub fn apply(&mut self, step: &Deduction) {
        if let Some(mark) = step.place {
            self.grid.place(mark);
        }
        for &mark in &step.remove {
            self.grid.remove(mark);
        }
    }

    /// The easiest step up to `ceiling` that fits a fixed pattern.
    pub fn pattern(&mut self, ceiling: Level) -> Option<Deduction> {
        use Technique::*;
        let (grid, filter) = (&mut self.grid, &mut self.filter);
        if !self.meter.node() {
            return None;
        }
        for technique in Technique::PATTERNS {
            // A full grid still has its rules checked.
            if grid.dead.is_some()
                || technique.level() > ceiling
                || grid.open == 0 && technique == HiddenSingle
            {
                break;
            }
            self.work += if technique.level() <= Level::Easy { 20 } else { 4 * grid.placed.len() as u64 };
            let found = match technique {
                NakedSingle => patterns::naked_single(grid),
                HiddenSingle => patterns::hidden_single(grid),
                Locked => patterns::locked(grid).or_else(|| rules::locked(grid, filter)),
                NakedPair => {
                    patterns::naked_subset(grid, technique, 2).or_else(|| patterns::naked_pair_of_peers(grid))
                }
                NakedTriple => patterns::naked_subset(grid, technique, 3),
                NakedQuad => patterns::naked_subset(grid, technique, 4),
                HiddenPair => patterns::hidden_subset(grid, technique, 2),
                HiddenTriple => patterns::hidden_subset(grid, technique, 3),
                HiddenQuad => patterns::hidden_subset(grid, technique, 4),
                XWing => fish::fish(grid, technique, 2),
                Swordfish => fish::fish(grid, technique, 3),
                Jellyfish => fish::fish(grid, technique, 4),
                XyWing => patterns::wing(grid, technique, 2),
                XyzWing => patterns::wing(grid, technique, 3),
                _ => rules::excluded(grid, filter, technique),
            };
            // A technique that was cut short proves nothing about what the puzzle needs.
            self.meter.heed(&grid.watch);
            self.meter.heed(&filter.watch);
            if self.meter.stop().is_some() {
                return None;
            } else if found.is_some() {
                return found.filter(|_| grid.dead.is_none());
            }
        }
        None
    }

    /// Whether there is anything left to reason about.
    pub fn is_open(&self) -> bool {
        self.grid.open > 0 && self.grid.dead.is_none() && self.meter.stop().is_none()
    }

    /// The easiest chain or net up to `ceiling`, or any that scores at most `enough`. No pattern may be left.
    /// Nets are nested only if the solution is known, and then there is always a step.
    pub fn trial(&mut self, ceiling: Level, enough: Score) -> Option<Deduction> {
        if !self.is_open() || ceiling < Level::Expert {
            return None;
        }
        let nests = ceiling == Level::Extreme && !self.solution.is_empty();
        let techniques =
            &Technique::TRIALS[..Technique::TRIALS.partition_point(|technique| technique.level() <= ceiling)];
        let graph = self.meter.watched(|_| LinkGraph::new(&self.grid))?;
        let most_work = NET_WORK.saturating_sub(self.work);
        let mut trial = Trial::new(&graph, &mut self.filter);
        let mut prober = Prober {
            trial: &mut trial,
            solution: &self.solution,
            enough,
            is_told: self.is_told,
            meter: &mut self.meter,
            most_work,
        };
        let found = prober.easiest(techniques).or_else(|| nests.then(|| prober.nested())?);
        self.work += trial.work;
        self.meter.heed(&self.filter.watch);
        found.or_else(|| nests.then(|| self.reveal())?).filter(|_| self.meter.stop().is_none())
    }

    /// The solution's symbol in a cell with the fewest candidates.
    fn reveal(&self) -> Option<Deduction> {
        let open = (0..self.solution.len()).map(Cell::new).filter(|&cell| self.grid.is_open(cell));
        let cell = open.min_by_key(|&cell| self.grid.candidates(cell).count_ones())?;
        Some(Deduction::placing(
            Technique::Search,
            Mark { cell, symbol: self.solution[cell.index()] },
            Reason::Search,
        ))
    }

    /// The level that the puzzle needs, or `None` if it is above `ceiling`, which is at most `Expert`.
    /// A puzzle that has a level has one solution. With `until`, it is enough to fill those cells.
    pub fn level(&mut self, ceiling: Level, until: Option<&[Cell]>) -> Option<Level> {
        let mut level = Level::Beginner;
        while let Some(step) = self.pattern(ceiling).or_else(|| self.trial(ceiling, Score::MAX)) {
            level = level.max(step.technique.level());
            self.apply(&step);
            if until.is_some_and(|cells| cells.iter().all(|&cell| !self.grid.is_open(cell))) {
                return Some(level);
            }
        }
        self.is_solved().then_some(level)
    }
}
