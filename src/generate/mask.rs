//! Hides clues while the solution stays unique, then has another engine confirm it.
//!
//! Several drafts advance in step, so that their questions fill the kernel's lanes. A draft's course
//! depends only on its own answers.

use super::draft::Draft;
use super::judge::{DRAW_WORK, Judge, Work};
use super::options::{GenerateError, Generated, Masking};
use crate::board::{Board, Cell};
use crate::logic::Level;
use crate::model::Model;
use crate::problem::Query;

/// How often a draft with too many clues is shaken before it counts as a miss.
const SHAKES: usize = 200;

/// The work of a question that the exact answers' flat charge is right for.
const EASY_QUESTION: Work = 20;

/// What became of a draft.
pub enum Drawn {
    Puzzle(Generated),
    /// It missed the target, with this many clues.
    Miss(usize),
    /// It has this level, which is not the one wanted.
    WrongLevel(Level),
    /// The template could not be filled in, for this reason.
    Unfit(GenerateError),
}

impl Drawn {
    pub fn no_clue(template: &Model, rule: usize) -> Self {
        Self::Unfit(GenerateError::NoClueFits(template.rules[rule].describe(&template.layout)))
    }
}

pub struct Masker<'a, 's> {
    pub judge: &'a mut Judge<'s>,
    pub model: &'a Model,
    pub masking: Masking,
    pub verify: bool,
    pub level: Option<Level>,
}

impl Masker<'_, '_> {
    pub fn run(&mut self, mut drafts: Vec<Draft>) -> Result<Vec<(Drawn, Work)>, GenerateError> {
        let guide = self.level.filter(|&level| level < Level::Extreme);
        // On a small board uniqueness is far cheaper to test, and is often all that a higher level asks.
        let is_lazy = self.judge.exact && guide > Some(Level::Easy);
        drafts.iter_mut().for_each(|draft| draft.guide = guide.filter(|_| !is_lazy));
        let hits = match self.masking {
            Masking::Coin(probability) => self.toss(probability, &mut drafts)?,
            _ => self.hide(&mut drafts)?,
        };
        let mut results = Vec::with_capacity(drafts.len());
        let (mut eased, mut places) = (Vec::new(), Vec::new());
        for (mut draft, hit) in drafts.into_iter().zip(hits) {
            let may_ease = is_lazy && !matches!(self.masking, Masking::Coin(_));
            let level = if hit { self.level_of(&mut draft, guide.filter(|_| may_ease))? } else { None };
            let level = self.hide_until_hard_enough(&mut draft, level)?;
            if let Some(guide) = guide.filter(|&guide| may_ease && level > Some(guide)) {
                self.ease(&mut draft, guide)?;
                places.push(results.len());
                eased.push(draft);
                results.push((Drawn::Miss(0), 0));
            } else {
                results.push(self.finish(draft, hit, level)?);
            }
        }
        let hits = self.hide(&mut eased)?;
        for ((mut draft, hit), place) in eased.into_iter().zip(hits).zip(places) {
            let level = if hit { self.level_of(&mut draft, None)? } else { None };
            results[place] = self.finish(draft, hit, level)?;
        }
        Ok(results)
    }

    /// Says of each draft whether it got to the number of clues wanted.
    fn hide(&mut self, drafts: &mut [Draft]) -> Result<Vec<bool>, GenerateError> {
        match self.masking {
            Masking::Clues(_) | Masking::Between(..) => self.hide_to_ration(drafts),
            _ => self.hide_each(drafts).map(|()| vec![true; drafts.len()]),
        }
    }

    /// A soft ration yields, a clue at a time, while the draft's `level` is too low. Gives the new level.
    fn hide_until_hard_enough(
        &mut self,
        draft: &mut Draft,
        mut level: Option<Level>,
    ) -> Result<Option<Level>, GenerateError> {
        while draft.ration.is_soft && level < self.level && draft.ration.fewest > 0 && draft.work <= DRAW_WORK
        {
            draft.ration.fewest -= 1;
            draft.untried.append(&mut draft.kept);
            self.hide_each(std::slice::from_mut(draft))?;
            level = self.level_of(draft, self.level)?;
        }
        Ok(level)
    }

    /// If a level is wanted, that of a unique draft. Any above `ceiling` is given as extreme.
    fn level_of(
        &mut self,
        draft: &mut Draft,
        ceiling: Option<Level>,
    ) -> Result<Option<Level>, GenerateError> {
        if self.level.is_none() {
            return Ok(None);
        }
        let (level, work) = self.judge.level(&draft.puzzle, ceiling.unwrap_or(Level::Extreme), None)?;
        draft.work += work;
        Ok(level.or(Some(Level::Extreme)))
    }

    /// Whether the draft's guide fills `cells`, or with `None` the whole board.
    fn is_reasoned(&mut self, draft: &mut Draft, cells: Option<&[Cell]>) -> Result<bool, GenerateError> {
        let Some(guide) = draft.guide else { return Ok(true) };
        let (level, work) = self.judge.level(&draft.puzzle, guide, cells)?;
        draft.work += work;
        Ok(level.is_some())
    }

    /// Takes a draft that is too hard back to where it was not, to go on from there under a guide.
    fn ease(&mut self, draft: &mut Draft, guide: Level) -> Result<(), GenerateError> {
        draft.guide = Some(guide);
        let mut shown = Vec::new();
        while let Some(orbit) = draft.show_latest() {
            if self.is_reasoned(draft, None)? {
                shown.append(&mut draft.kept);
                draft.kept.push(orbit);
                break;
            }
            shown.push(orbit);
        }
        draft.untried.append(&mut shown);
        Ok(())
    }

    fn finish(
        &mut self,
        mut draft: Draft,
        hit: bool,
        mut level: Option<Level>,
    ) -> Result<(Drawn, Work), GenerateError> {
        let clues = draft.clues;
        if !hit || level == self.level && !self.confirm(&mut draft)? {
            return Ok((Drawn::Miss(draft.clues), draft.work));
        } else if draft.clues != clues {
            level = self.level_of(&mut draft, None)?;
        }
        if let Some(level) = level.filter(|_| level != self.level) {
            return Ok((Drawn::WrongLevel(level), draft.work));
        }
        let minimal = self.is_minimal(&mut draft)?;
        let (puzzle, solution) = (Board::new(draft.puzzle), Board::new(draft.solution));
        Ok((
            Drawn::Puzzle(Generated {
                puzzle,
                solution,
                minimal,
                distinct: false,
                verified_by: draft.verified_by,
                level,
                model: None,
            }),
            draft.work,
        ))
    }

    /// Tries each untried orbit once. It can go if no solution has another symbol in any of its cells.
    fn hide_each(&mut self, drafts: &mut [Draft]) -> Result<(), GenerateError> {
        loop {
            let trials: Vec<_> =
                drafts.iter_mut().map(|draft| draft.hide_next().unwrap_or_default()).collect();
            let mut queries = Vec::with_capacity(drafts.len());
            // Reasoning that succeeds proves uniqueness, so a guided draft is searched only where that is cheaper.
            let asked: Vec<&[Cell]> = (drafts.iter().zip(&trials))
                .map(|(draft, &orbit)| if self.judge.exact || draft.guide.is_none() { orbit } else { &[] })
                .collect();
            for (draft, orbit) in drafts.iter().zip(&asked) {
                queries.extend(orbit.iter().map(|&cell| other_symbol(draft, &draft.puzzle, cell)));
            }
            if trials.iter().all(|orbit| orbit.is_empty()) {
                return Ok(());
            }
            let mut answers = self.judge.count(&queries, 1)?.into_iter();
            for ((draft, orbit), asked) in drafts.iter_mut().zip(trials).zip(asked) {
                let (mut needed, mut open) = (false, false);
                for (verdict, work) in answers.by_ref().take(asked.len()) {
                    (needed, open) = (needed || verdict == Some(1), open || verdict.is_none());
                    draft.work += work;
                }
                // The puzzle could be reasoned out with these cells given, so it is enough to get them back.
                needed = needed || !open && !orbit.is_empty() && !self.is_reasoned(draft, Some(orbit))?;
                if needed || open {
                    draft.show_latest();
                    draft.kept.push(orbit);
                    draft.doubtful |= !needed;
                }
                if draft.work > DRAW_WORK && !draft.untried.is_empty() {
                    draft.kept.append(&mut draft.untried);
                    draft.doubtful = true;
                }
            }
        }
    }

    fn hide_to_ration(&mut self, drafts: &mut [Draft]) -> Result<Vec<bool>, GenerateError> {
        self.hide_each(drafts)?;
        let has_too_many = |draft: &Draft<'_>| draft.clues > draft.ration.most;
        // A walk among minimal puzzles reaches low counts far sooner than fresh draws do.
        for _ in 0..if self.judge.exact { SHAKES } else { 0 } {
            let snapshot = |draft: &Draft<'_>| (draft.clues, draft.puzzle.clone());
            let before: Vec<_> = drafts.iter().map(snapshot).collect();
            if !drafts.iter().any(has_too_many) {
                break;
            }
            drafts.iter_mut().filter(|draft| has_too_many(draft)).for_each(Draft::shake);
            self.hide_each(drafts)?;
            for (draft, (clues, puzzle)) in
                drafts.iter_mut().zip(before).filter(|(draft, (clues, _))| draft.clues > *clues)
            {
                draft.return_to(puzzle, clues);
            }
        }
        for draft in
            drafts.iter_mut().filter(|draft| has_too_many(draft) && self.judge.exact).collect::<Vec<_>>()
        {
            // Exact answers are all charged alike, so one counted search says how hard they really were.
            let (_, work) = self.judge.count_one(Query::new(&draft.puzzle), 2)?;
            draft.work *= work.div_ceil(EASY_QUESTION);
        }
        Ok(drafts.iter().map(|draft| draft.ration.allows(draft.clues)).collect())
    }

    fn toss(&mut self, probability: f64, drafts: &mut [Draft]) -> Result<Vec<bool>, GenerateError> {
        for draft in drafts.iter_mut() {
            while let Some(orbit) = draft.untried.pop() {
                if draft.random.coin(probability) { draft.hide(orbit) } else { draft.kept.push(orbit) }
            }
        }
        let queries: Vec<_> = drafts.iter().map(|draft| Query::new(&draft.puzzle)).collect();
        let answers = self.judge.count(&queries, 2)?;
        drafts.iter_mut().zip(&answers).for_each(|(draft, (_, work))| draft.work += work);
        Ok(answers.iter().map(|&(verdict, _)| verdict == Some(1)).collect())
    }

    /// Whether Dancing Links, or else `sat`, counts one solution. If neither can tell, a minimal draft gets clues back
    /// until one can.
    fn confirm(&mut self, draft: &mut Draft) -> Result<bool, GenerateError> {
        let verify = self.verify;
        /// One hidden clue in so many comes back after the first failure, and twice as many after each.
        const GIVEN_BACK: usize = 100;
        /// A try takes seconds where regions are hidden, and a 9x9 needs about a dozen of their numbers.
        const GIVEN_BACK_WITH_REGIONS: usize = 16;
        let lacks_regions = draft.hidden.iter().any(|orbit| self.model.is_region(orbit[0]));
        let share = if lacks_regions { GIVEN_BACK_WITH_REGIONS } else { GIVEN_BACK };
        let mut give_back = 1 + draft.hidden.len() / share;
        for failed in (0..).take_while(|_| verify) {
            let (verdict, work) = self.judge.confirm(&draft.puzzle, draft.hidden.is_empty(), failed)?;
            draft.work += work;
            match verdict {
                Some((1, engine)) => {
                    draft.verified_by = Some(engine);
                    break;
                }
                Some(_) => {
                    return Err(GenerateError::Disagreement(
                        self.model.line(&Board::new(draft.puzzle.clone())),
                    ));
                }
                None if self.masking != Masking::Minimal => return Ok(false),
                None => self.give_back(draft, give_back),
            }
            draft.doubtful = true;
            give_back *= 2;
        }
        Ok(true)
    }

    /// The latest first, but before them any regions' numbers: those are what a matrix is slow to give.
    fn give_back(&self, draft: &mut Draft, orbits: usize) {
        draft.hidden.sort_by_key(|orbit| self.model.is_region(orbit[0]));
        for _ in 0..orbits {
            draft.show_latest();
        }
    }

    fn is_minimal(&mut self, draft: &mut Draft) -> Result<bool, GenerateError> {
        let given = self.model.givens();
        let all_tried = self.masking == Masking::Minimal
            && draft.guide.is_none()
            && draft.kept.iter().all(|orbit| orbit.len() == 1);
        if draft.doubtful || all_tried && draft.clues == draft.kept.len() + given.clues() {
            return Ok(!draft.doubtful);
        }
        let mut puzzle = Board::new(draft.puzzle.clone());
        let clues: Vec<_> =
            puzzle.filled().filter(|&(cell, symbol)| given.cells[cell.index()] != symbol).collect();
        for (cell, symbol) in clues {
            puzzle.cells[cell.index()] = crate::board::BLANK;
            if self.judge.count(&[other_symbol(draft, &puzzle.cells, cell)], 1)?[0].0 != Some(1) {
                return Ok(false);
            }
            puzzle.cells[cell.index()] = symbol;
        }
        Ok(true)
    }
}

/// Asks for a solution of `givens` that differs from the draft's in `cell`.
fn other_symbol<'q>(draft: &Draft, givens: &'q [u8], cell: Cell) -> Query<'q> {
    Query { barred: Some((cell.into(), draft.solution[cell.index()])), ..Query::new(givens) }
}
