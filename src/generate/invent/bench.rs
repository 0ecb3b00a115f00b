//! Where one draw's designs are made and tried.

use std::rc::Rc;

use super::design::{Design, Laid, Motif, in_order};
use super::mirror::Mirror;
use super::stock::Stock;
use crate::board::{Board, Cell, SymbolSet};
use crate::generate::judge::{DRAW_WORK, STEPS_PER_WORK, Work, stopped};
use crate::generate::options::GenerateError;
use crate::logic::{Aim, Examiner, Level, Part, Progress, Skimmer, Sought};
use crate::model::Place;
use crate::problem::{Constraint, Problem, Query, Source};
use crate::random::Random;

/// Guesses for a random solution, for each cell.
const FILLING_GUESSES_PER_CELL: usize = 3;

/// Guesses for a look whether a design is plainly not unique, for so many cells each.
const CELLS_PER_QUICK_GUESS: usize = 2;

/// What a design must be to count as a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Standard {
    /// Solved by steps up to this level.
    Reasoned(Level),
    /// Shown to be unique by a search with so many guesses for each cell.
    Unique(usize),
}

impl Standard {
    /// A puzzle that needs more guesses than this is mostly beyond people, and slow to verify.
    pub const QUICK: Self = Self::Unique(3);
    /// For one that is meant to be. With fewer guesses, a killer that they prove unique is seldom extreme.
    pub const THOROUGH: Self = Self::Unique(30);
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
    pub random: &'a mut Random,
    examiner: &'a mut Examiner,
    /// The board with its fixed rules.
    base: Problem,
    /// How many rules its model has.
    base_rules: usize,
    skimmer: Skimmer,
    mounted: Mounted,
    /// Whether some search has run out of guesses.
    pub is_doubtful: bool,
}

impl<'a> Bench<'a> {
    pub fn new(
        stock: Stock<'a>,
        mirror: Mirror,
        random: &'a mut Random,
        examiner: &'a mut Examiner,
        base: Problem,
    ) -> Self {
        examiner.change_board();
        let mounted = Mounted { problem: base.clone(), motifs: Vec::new(), ceiling: None };
        let skimmer = examiner.skimmer(&base);
        Self {
            base_rules: stock.model.rules.len(),
            stock,
            mirror,
            random,
            examiner,
            base,
            skimmer,
            mounted,
            is_doubtful: false,
        }
    }

    /// That of a model with so many rules.
    pub fn set_base(&mut self, base: Problem, rules: usize) {
        self.base_rules = rules;
        self.mounted = Mounted { problem: base.clone(), motifs: Vec::new(), ceiling: None };
        self.skimmer = self.examiner.skimmer(&base);
        self.base = base;
    }

    pub fn work(&self) -> Work {
        self.examiner.work + self.stock.work / STEPS_PER_WORK
    }

    pub fn spend(&mut self, work: Work) {
        self.examiner.work += work;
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
        for (rule, (_, laid)) in (self.base_rules..).zip(in_order(motifs)) {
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

    /// How far the easy steps get. They may start from what they have left with fewer clues.
    pub fn skim(
        &mut self,
        design: &Design,
        from: Option<&[SymbolSet]>,
        aim: Aim,
    ) -> Result<Progress, GenerateError> {
        let until = if let Aim::Cells(cells) = aim { Some(cells) } else { None };
        let skimmed =
            self.examiner.skim(&self.skimmer, parts(&design.motifs), (&design.givens, from), |mut skim| {
                skim.settle(until);
                skim.candidates()
            });
        let candidates = skimmed.map_err(stopped)?;
        let is_done = match until {
            Some(cells) => cells.iter().all(|cell| candidates[cell.index()].is_power_of_two()),
            None => candidates.iter().all(|set| set.is_power_of_two()),
        };
        Ok(Progress { level: Level::Easy, candidates, is_done })
    }

    /// How far steps up to `ceiling` get, from any candidates that are known to be all that is left.
    pub fn deduce(
        &mut self,
        design: &Design,
        ceiling: Level,
        from: Option<&[SymbolSet]>,
        aim: Aim,
    ) -> Result<Progress, GenerateError> {
        self.problem(&design.motifs);
        if self.mounted.ceiling.replace(ceiling) != Some(ceiling) {
            self.examiner.take_up(&self.mounted.problem, ceiling);
        }
        let query = Query { within: from, ..Query::new(&design.givens) };
        self.examiner.reason(query, &design.solution, ceiling, aim).map_err(stopped)
    }

    /// The same, by way of a skim. So if `ceiling` allows easy steps, the level is at least that.
    pub fn reason(
        &mut self,
        design: &Design,
        ceiling: Level,
        from: Option<&[SymbolSet]>,
        aim: Aim,
    ) -> Result<Progress, GenerateError> {
        if ceiling < Level::Easy {
            return self.deduce(design, ceiling, from, aim);
        }
        let skimmed = self.skim(design, from, aim)?;
        if skimmed.is_done || ceiling == Level::Easy {
            return Ok(skimmed);
        }
        let deduced = self.deduce(design, ceiling, Some(&skimmed.candidates), aim)?;
        Ok(Progress { level: deduced.level.max(Level::Easy), ..deduced })
    }

    /// Another solution of a design that has been skimmed.
    fn rival(
        &mut self,
        design: &Design,
        skimmed: &Progress,
        differs_in: Option<Cell>,
        guesses: usize,
    ) -> Result<Sought, GenerateError> {
        let (parts, start) =
            (parts(&design.motifs), (design.givens.as_slice(), Some(skimmed.candidates.as_slice())));
        self.examiner
            .skim(&self.skimmer, parts, start, |skim| skim.rival(&design.solution, differs_in, guesses))
            .map_err(stopped)
    }

    /// Whether a few guesses find another solution. That is far quicker than to see hard steps fail.
    pub fn is_plainly_ambiguous(
        &mut self,
        design: &Design,
        skimmed: &Progress,
    ) -> Result<bool, GenerateError> {
        let guesses = design.solution.len() / CELLS_PER_QUICK_GUESS;
        Ok(matches!(self.rival(design, skimmed, None, guesses)?, Sought::Found(_)))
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
        let aim = hidden.map_or(Aim::Solution, Aim::Cells);
        let quick =
            if standard == Standard::Reasoned(Level::Beginner) { Level::Beginner } else { Level::Easy };
        let progress = self.reason(design, quick, from, aim)?;
        let is_slow = matches!(standard, Standard::Reasoned(level) if level > quick);
        if is_slow && !progress.is_done && self.is_plainly_ambiguous(design, &progress)? {
            return Ok(None);
        }
        self.judge(design, standard, progress, aim)
    }

    /// The same, once the steps up to `Easy` that the standard allows have been taken.
    fn judge(
        &mut self,
        design: &Design,
        standard: Standard,
        progress: Progress,
        aim: Aim,
    ) -> Result<Option<Level>, GenerateError> {
        match standard {
            _ if progress.is_done => Ok(Some(progress.level)),
            Standard::Reasoned(Level::Beginner | Level::Easy) => Ok(None),
            Standard::Reasoned(ceiling) => {
                let deduced = self.deduce(design, ceiling, Some(&progress.candidates), aim)?;
                Ok(deduced.is_done.then_some(deduced.level.max(progress.level)))
            }
            Standard::Unique(guesses) => {
                let differs_in = if let Aim::Cells(&[cell]) = aim { Some(cell) } else { None };
                let sought = self.rival(design, &progress, differs_in, guesses * design.solution.len())?;
                self.is_doubtful |= matches!(sought, Sought::Unknown);
                Ok(matches!(sought, Sought::Absent).then_some(Level::Extreme))
            }
        }
    }

    /// A random solution that obeys the motifs, if one is quickly found.
    pub fn fill(&mut self, motifs: &[Rc<Motif>]) -> Result<Option<Vec<u8>>, GenerateError> {
        fill(self.examiner, &self.skimmer, motifs, self.stock.model.givens(), self.random)
    }

    fn motif(&mut self, entry: usize, rules: Vec<Laid>) -> Rc<Motif> {
        let parts = rules
            .iter()
            .flat_map(|rule| self.examiner.parts(&self.base, &rule.groups, &rule.constraints))
            .collect();
        Rc::new(Motif { entry, rules, parts })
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
            let mut laid = self.stock.fit(entry, place, solution, self.random)?;
            if laid.is_none() && may_turn && place.ends.is_empty() {
                laid = self.stock.fit(entry, &place.reversed(), solution, self.random)?;
            }
            let Some(laid) = laid else { return Ok(None) };
            rules.push(laid);
        }
        Ok(Some(self.motif(entry, rules)))
    }

    /// The entry in each of some places, for a solution that is still to be found.
    pub fn plant(&mut self, entry: usize, places: &[Place]) -> Result<Option<Rc<Motif>>, GenerateError> {
        let rules: Option<_> = places
            .iter()
            .map(|place| self.stock.plant(entry, place, self.random))
            .collect::<Result<_, _>>()?;
        Ok(rules.map(|rules| self.motif(entry, rules)))
    }

    /// Adds that to a design, and says so, if a solution is found that obeys it too.
    pub fn plant_in(
        &mut self,
        design: &mut Design,
        entry: usize,
        places: &[Place],
    ) -> Result<bool, GenerateError> {
        let Some(motif) = self.plant(entry, places)? else { return Ok(false) };
        design.motifs.push(motif);
        let Some(solution) = self.fill(&design.motifs)? else {
            design.motifs.pop();
            return Ok(false);
        };
        design.solution = solution;
        Ok(true)
    }

    /// A motif in its places, for another solution. It keeps its kinds where it can.
    pub fn refit(&mut self, motif: &Motif, solution: &[u8]) -> Result<Option<Rc<Motif>>, GenerateError> {
        let mut rules = Vec::new();
        for old in &motif.rules {
            let mut laid = self.stock.fit_kind(motif.entry, old.kind, &old.place, solution)?;
            if laid.is_none() {
                laid = self.stock.fit(motif.entry, &old.place, solution, self.random)?;
            }
            let Some(laid) = laid else { return Ok(None) };
            rules.push(laid);
        }
        Ok(Some(self.motif(motif.entry, rules)))
    }
}

fn parts(motifs: &[Rc<Motif>]) -> impl Iterator<Item = &Part> {
    motifs.iter().flat_map(|motif| &motif.parts)
}

/// As [`Bench::fill`], for a board that no bench is set up for yet.
pub fn fill(
    examiner: &mut Examiner,
    skimmer: &Skimmer,
    motifs: &[Rc<Motif>],
    givens: &Board,
    random: &mut Random,
) -> Result<Option<Vec<u8>>, GenerateError> {
    let guesses = FILLING_GUESSES_PER_CELL * givens.cells.len();
    let sought =
        examiner.skim(skimmer, parts(motifs), (&givens.cells, None), |skim| skim.fill(guesses, random));
    Ok(if let Sought::Found(solution) = sought.map_err(stopped)? { Some(solution) } else { None })
}
