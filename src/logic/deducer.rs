//! Solves as a person does: the easiest step first, and from the start again after each.

use super::chains::graph::LinkGraph;
use super::chains::nets::Prober;
use super::chains::trial::Trial;
use super::state::deduction::{Deduction, Mark, Reason};
use super::state::filter::Filter;
use super::state::grid::Grid;
use super::state::structure::Structure;
use super::state::technique::{Level, Score, Technique};
use super::techniques::listing::Lister;
use super::techniques::{classes, fish, patterns, rules};
use crate::board::Cell;
use crate::meter::{Alarm, Goal, Meter};
use crate::problem::Query;

/// Work, in units near 5 ns, after which no more nets are sought in a puzzle.
const NET_WORK: u64 = 600_000_000;
/// With rules, a puzzle that hard may also take seconds to count.
const NET_WORK_WITH_RULES: u64 = 120_000_000;

/// A puzzle with rules is too tedious to be wanted if it has a step that scores more than this, or if it needs more chains or
/// contradictions after so much work for each cell.
const HIGHEST_WANTED: Score = 66;
const WANTED_WORK_PER_CELL: u64 = 100_000;

pub const WORK_PER_MICROSECOND: u64 = 200;

/// What is worth keeping from one structure to the next.
#[derive(Default)]
pub struct Tools {
    pub filter: Filter,
    lister: Lister,
}

pub struct Deducer<'s> {
    pub grid: Grid<'s>,
    filter: Filter,
    lister: Lister,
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
        Self::with_tools(structure, Tools::default())
    }

    /// The tools come from a deducer whose structure had the same factory.
    pub fn with_tools(structure: &'s Structure, Tools { filter, lister }: Tools) -> Self {
        let meter = Meter::new(Goal::count(1, Alarm::default()));
        Self {
            grid: Grid::new(structure),
            filter,
            lister,
            meter,
            solution: Vec::new(),
            is_told: false,
            work: 0,
        }
    }

    pub fn into_tools(self) -> Tools {
        Tools { filter: self.filter, lister: self.lister }
    }

    pub fn start(&mut self, query: Query, alarm: Alarm) {
        /// What setting up the grid costs.
        const WORK_PER_CELL: u64 = 10;
        self.meter = Meter::new(Goal::count(1, alarm));
        self.grid.watch = self.meter.watch();
        self.grid.start(query);
        self.filter.start(self.meter.watch());
        self.lister.forget();
        self.solution.clear();
        self.is_told = false;
        self.work = WORK_PER_CELL * query.givens.len() as u64;
    }

    /// Counted effort since the start, near a microsecond each.
    pub fn work(&self) -> u64 {
        self.total_work() / WORK_PER_MICROSECOND
    }

    /// Whether nets are no longer sought.
    pub fn is_over_budget(&self) -> bool {
        self.total_work() >= self.net_work()
    }

    fn net_work(&self) -> u64 {
        if self.grid.structure.constraints.is_empty() { NET_WORK } else { NET_WORK_WITH_RULES }
    }

    fn total_work(&self) -> u64 {
        self.work + self.filter.work + self.lister.fillings.work
    }

    /// Whether the grid is full and right. Call it once no step is left.
    pub fn is_solved(&self) -> bool {
        self.grid.open == 0 && self.grid.dead.is_none() && self.meter.stop().is_none()
    }

    /// The easiest step up to `ceiling` that fits a fixed pattern.
    pub fn pattern(&mut self, ceiling: Level) -> Option<Deduction> {
        use Technique::*;
        let (grid, filter, lister) = (&mut self.grid, &mut self.filter, &mut self.lister);
        lister.is_told = self.is_told;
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
            if technique.needs_rules() && grid.structure.constraints.is_empty() {
                continue;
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
                WholeRule => {
                    rules::excluded(grid, filter, technique).or_else(|| lister.find(grid, technique))
                }
                RuleInGroups | Overlap => lister.find(grid, technique),
                Classes => classes::classes(grid, &mut lister.fillings),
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
        if ceiling == Level::Extreme {
            self.filter.charge_effort();
        }
        let graph = self.meter.watched(|_| LinkGraph::new(&self.grid))?;
        let most_work = self.net_work().saturating_sub(self.work + self.lister.fillings.work);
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

    /// Takes steps up to `ceiling`, which is at most `Expert`, until the aim is met or none is left. Gives the level of the
    /// hardest.
    pub fn advance(&mut self, ceiling: Level, aim: Aim) -> Level {
        let (mut level, mut score) = (Level::Beginner, 0);
        // The length of a contradiction depends on the steps before it, so with rules it makes a grade's choices.
        let has_rules = !self.grid.structure.constraints.is_empty();
        let is_choosy = has_rules && !matches!(aim, Aim::Grade);
        let most_work =
            if is_choosy { WANTED_WORK_PER_CELL * self.grid.placed.len() as u64 } else { u64::MAX };
        loop {
            let mut step = self.pattern(ceiling);
            if step.is_none() && self.total_work() <= most_work {
                step = self.trial(ceiling, if has_rules { score } else { Score::MAX });
            }
            let Some(step) = step.filter(|step| !is_choosy || step.score <= HIGHEST_WANTED) else { break };
            (level, score) = (level.max(step.technique.level()), score.max(step.score));
            self.grid.apply(&step);
            if level >= Level::Easy {
                self.rush(aim);
            }
            if self.has_filled(aim) {
                break;
            }
        }
        level
    }

    /// Takes all the easy steps. They end in the same place in any order, so none is looked for as the easiest.
    fn rush(&mut self, aim: Aim) {
        /// What placing a symbol costs.
        const WORK_PER_SINGLE: u64 = 20;
        while self.grid.dead.is_none()
            && !self.has_filled(aim)
            && self.filter.watch.spend(self.grid.structure.symbols).is_ok()
        {
            match patterns::single(&mut self.grid) {
                Some(mark) => self.grid.place(mark),
                None if rules::sweep(&mut self.grid, &mut self.filter) => {}
                None => break,
            }
            self.work += WORK_PER_SINGLE;
        }
    }

    fn has_filled(&self, aim: Aim) -> bool {
        matches!(aim, Aim::Cells(cells) if cells.iter().all(|&cell| !self.grid.is_open(cell)))
    }

    /// Call it after [`advance`](Self::advance).
    pub fn has_met(&self, aim: Aim) -> bool {
        self.has_filled(aim) || self.is_solved()
    }

    /// The same level, if the aim is met. A puzzle that has a level has one solution.
    pub fn level(&mut self, ceiling: Level, aim: Aim) -> Option<Level> {
        let level = self.advance(ceiling, aim);
        self.has_met(aim).then_some(level)
    }
}

/// What reasoning is to find out.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    /// The level that a grade would have.
    Grade,
    /// The solution, unless the way to it is tedious.
    Solution,
    /// Just these cells of it.
    Cells(&'a [Cell]),
}
