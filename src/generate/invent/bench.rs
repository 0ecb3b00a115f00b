//! Where one draw's designs are made and tried.

use std::rc::Rc;

use super::design::{Design, Motif};
use super::mirror::Mirror;
use super::stock::Stock;
use crate::board::{Board, Cell, SymbolSet};
use crate::generate::judge::{DRAW_WORK, Work, stopped};
use crate::generate::options::GenerateError;
use crate::logic::{Aim, Examiner, Level, Progress, Sought};
use crate::model::Place;
use crate::problem::{Constraint, Problem, Query, Source};
use crate::random::Random;

/// Guesses for one search, for each cell. A puzzle that needs more to be proved unique is beyond people, and slow to verify.
const GUESSES_PER_CELL: usize = 2;

/// A watch's steps in a unit of work.
const STEPS_PER_WORK: u64 = 500;

/// What a design must be to count as a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Standard {
    /// Solved by steps up to this level.
    Reasoned(Level),
    Unique,
}

/// A problem with some motifs on it.
struct Mounted {
    problem: Problem,
    motifs: Vec<Rc<Motif>>,
    /// What the examiner has taken it up for.
    ceiling: Option<Level>,
}

pub struct Bench<'a> {
    pub stock: Stock<'a>,
    pub mirror: Mirror,
    pub random: Random,
    examiner: &'a mut Examiner,
    /// The board with its fixed rules.
    base: Problem,
    mounted: Mounted,
    /// Whether some search has run out of guesses.
    pub is_doubtful: bool,
}

impl<'a> Bench<'a> {
    pub fn new(
        stock: Stock<'a>,
        mirror: Mirror,
        random: Random,
        examiner: &'a mut Examiner,
        base: Problem,
    ) -> Self {
        examiner.change_board();
        let mounted = Mounted { problem: base.clone(), motifs: Vec::new(), ceiling: None };
        Self { stock, mirror, random, examiner, base, mounted, is_doubtful: false }
    }

    pub fn set_base(&mut self, base: Problem) {
        self.mounted = Mounted { problem: base.clone(), motifs: Vec::new(), ceiling: None };
        self.base = base;
    }

    pub fn work(&self) -> Work {
        self.examiner.work + self.stock.work / STEPS_PER_WORK
    }

    /// Whether the draw has cost so much that it should be given up.
    pub fn is_spent(&self) -> bool {
        self.work() > DRAW_WORK
    }

    /// The problem of a model that has the base's rules, and then those of the motifs.
    pub fn problem(&mut self, motifs: &[Rc<Motif>]) -> &Problem {
        let Mounted { problem, motifs: mounted, ceiling } = &mut self.mounted;
        if motifs.len() == mounted.len() && motifs.iter().zip(&*mounted).all(|(a, b)| Rc::ptr_eq(a, b)) {
            return problem;
        }
        problem.rewind(&self.base);
        let mut constraints = Vec::new();
        for (rule, laid) in (self.stock.model.rules.len()..).zip(motifs.iter().flat_map(|motif| &motif.rules))
        {
            for group in &laid.groups {
                if !problem.share_a_group(group) {
                    problem.add_group(group.clone(), Source::Rule(rule));
                }
            }
            constraints
                .extend(laid.constraints.iter().map(|constraint| Constraint { rule, ..constraint.clone() }));
        }
        problem.add_constraints(constraints);
        motifs.clone_into(mounted);
        *ceiling = None;
        problem
    }

    fn take_up(&mut self, motifs: &[Rc<Motif>], ceiling: Level) {
        self.problem(motifs);
        if self.mounted.ceiling.replace(ceiling) != Some(ceiling) {
            self.examiner.take_up(&self.mounted.problem, ceiling);
        }
    }

    /// How far steps up to `ceiling` get. They may start from candidates that fewer clues have left.
    pub fn reason(
        &mut self,
        design: &Design,
        ceiling: Level,
        from: Option<&[SymbolSet]>,
        aim: Aim,
    ) -> Result<Progress, GenerateError> {
        self.take_up(&design.motifs, ceiling);
        let query = Query { within: from, ..Query::new(&design.givens) };
        self.examiner.reason(query, &design.solution, ceiling, aim).map_err(stopped)
    }

    /// If the design meets the standard, the level of the steps that showed it; `Extreme` if that took a search. With
    /// `hidden`, it did meet it when those cells were given.
    pub fn meets(
        &mut self,
        design: &Design,
        standard: Standard,
        from: Option<&[SymbolSet]>,
        hidden: Option<&[Cell]>,
    ) -> Result<Option<Level>, GenerateError> {
        let ceiling = if let Standard::Reasoned(level) = standard { level } else { Level::Easy };
        let progress = self.reason(design, ceiling, from, hidden.map_or(Aim::Solution, Aim::Cells))?;
        if progress.is_done || standard != Standard::Unique {
            return Ok(progress.is_done.then_some(progress.level));
        }
        let barred = if let Some(&[cell]) = hidden {
            Some((cell.into(), design.solution[cell.index()]))
        } else {
            None
        };
        let query = Query { within: Some(&progress.candidates), barred, givens: &design.givens };
        let sought = self.examiner.rival(query, &design.solution, self.guesses()).map_err(stopped)?;
        self.is_doubtful |= matches!(sought, Sought::Unknown);
        Ok(matches!(sought, Sought::Absent).then_some(Level::Extreme))
    }

    fn guesses(&self) -> usize {
        GUESSES_PER_CELL * self.base.variables()
    }

    /// A random solution that obeys the motifs, if one is quickly found.
    pub fn fill(&mut self, motifs: &[Rc<Motif>]) -> Result<Option<Vec<u8>>, GenerateError> {
        self.take_up(motifs, Level::Easy);
        let (query, guesses) = (Query::of(self.stock.model.givens()), self.guesses());
        Ok(self.examiner.fill(query, guesses, &mut self.random).map_err(stopped)?.found())
    }

    /// The same for a problem that no bench is set up for.
    pub fn fill_once(
        examiner: &mut Examiner,
        problem: &Problem,
        givens: &Board,
        random: &mut Random,
    ) -> Result<Option<Vec<u8>>, GenerateError> {
        examiner.change_board();
        examiner.take_up(problem, Level::Easy);
        let guesses = GUESSES_PER_CELL * problem.variables();
        Ok(examiner.fill(Query::of(givens), guesses, random).map_err(stopped)?.found())
    }

    /// The entry in each of some places, if it holds in all. If they `may_turn`, each may be read backwards.
    pub fn fit(
        &mut self,
        entry: usize,
        places: &[Place],
        may_turn: bool,
        solution: &[u8],
    ) -> Result<Option<Rc<Motif>>, GenerateError> {
        let mut rules = Vec::new();
        for place in places {
            let mut laid = self.stock.fit(entry, place, solution, &mut self.random)?;
            if laid.is_none() && may_turn && place.ends.is_empty() {
                laid = self.stock.fit(entry, &place.reversed(), solution, &mut self.random)?;
            }
            let Some(laid) = laid else { return Ok(None) };
            rules.push(laid);
        }
        Ok(Some(Rc::new(Motif { entry, rules })))
    }

    /// The entry in each of some places, for a solution that is still to be found.
    pub fn plant(&mut self, entry: usize, places: &[Place]) -> Result<Option<Rc<Motif>>, GenerateError> {
        let rules: Option<_> = places
            .iter()
            .map(|place| self.stock.plant(entry, place, &mut self.random))
            .collect::<Result<_, _>>()?;
        Ok(rules.map(|rules| Rc::new(Motif { entry, rules })))
    }

    /// A motif in its places, for another solution. It keeps its kinds where it can.
    pub fn refit(&mut self, motif: &Motif, solution: &[u8]) -> Result<Option<Rc<Motif>>, GenerateError> {
        let mut rules = Vec::new();
        for old in &motif.rules {
            let mut laid = self.stock.fit_kind(motif.entry, old.kind, &old.place, solution)?;
            if laid.is_none() {
                laid = self.stock.fit(motif.entry, &old.place, solution, &mut self.random)?;
            }
            let Some(laid) = laid else { return Ok(None) };
            rules.push(laid);
        }
        Ok(Some(Rc::new(Motif { entry: motif.entry, rules })))
    }
}
