//! Hides clues while the solution stays unique, then has Dancing Links confirm it.
//!
//! Several drafts advance in step, so that their questions fill the kernel's lanes. A draft's course
//! depends only on its own answers.

use super::draft::Draft;
use super::judge::{Judge, Work};
use super::{GenerateError, Generated, Masking};
use crate::board::{Board, Cell};
use crate::compile::Query;
use crate::model::Model;

/// Once a draft has cost this much, its untried clues stay.
const DRAFT_WORK: Work = 20_000_000;

/// How often a draft with too many clues is shaken before it counts as a miss.
const SHAKES: usize = 200;

/// What became of a draft.
pub enum Drawn {
    Puzzle(Generated),
    /// It missed the target, with this many clues.
    Miss(usize),
}

pub struct Masker<'a, 's> {
    pub judge: &'a mut Judge<'s>,
    pub model: &'a Model,
    pub masking: Masking,
    pub verify: bool,
}

impl Masker<'_, '_> {
    pub fn run(&mut self, mut drafts: Vec<Draft>) -> Result<Vec<(Drawn, Work)>, GenerateError> {
        let hits = match self.masking {
            Masking::Minimal => self.hide_down_to(0, &mut drafts).map(|()| vec![true; drafts.len()])?,
            Masking::Clues(wanted) => self.hide_to_exactly(wanted, &mut drafts)?,
            Masking::Coin(probability) => self.toss(probability, &mut drafts)?,
        };
        let finish = |(mut draft, hit): (Draft, bool)| {
            if hit && self.confirm(&mut draft)? {
                let minimal = self.is_minimal(&mut draft)?;
                let (puzzle, solution) = (Board::new(draft.puzzle), Board::new(draft.solution));
                return Ok((Drawn::Puzzle(Generated { puzzle, solution, minimal }), draft.work));
            }
            Ok((Drawn::Miss(draft.clues), draft.work))
        };
        drafts.into_iter().zip(hits).map(finish).collect()
    }

    /// Tries each untried orbit once. It can go if no solution has another symbol in any of its cells.
    fn hide_down_to(&mut self, fewest: usize, drafts: &mut [Draft]) -> Result<(), GenerateError> {
        loop {
            let trials: Vec<_> =
                drafts.iter_mut().map(|draft| draft.hide_next(fewest).unwrap_or_default()).collect();
            let mut queries = Vec::with_capacity(drafts.len());
            for (draft, orbit) in drafts.iter().zip(&trials) {
                queries.extend(orbit.iter().map(|&cell| other_symbol(draft, &draft.puzzle, cell)));
            }
            if queries.is_empty() {
                return Ok(());
            }
            let mut answers = self.judge.count(&queries, 1)?.into_iter();
            for (draft, orbit) in drafts.iter_mut().zip(trials) {
                let (mut needed, mut open) = (false, false);
                for (verdict, work) in answers.by_ref().take(orbit.len()) {
                    (needed, open) = (needed || verdict == Some(1), open || verdict.is_none());
                    draft.work += work;
                }
                if needed || open {
                    draft.show_latest();
                    draft.kept.push(orbit);
                    draft.doubtful |= !needed;
                }
                if draft.work > DRAFT_WORK && !draft.untried.is_empty() {
                    draft.kept.append(&mut draft.untried);
                    draft.doubtful = true;
                }
            }
        }
    }

    fn hide_to_exactly(&mut self, wanted: usize, drafts: &mut [Draft]) -> Result<Vec<bool>, GenerateError> {
        self.hide_down_to(wanted, drafts)?;
        // A walk among minimal puzzles reaches low counts far sooner than fresh draws do.
        for _ in 0..if self.judge.exact { SHAKES } else { 0 } {
            let snapshot = |draft: &Draft<'_>| (draft.clues, draft.puzzle.clone());
            let before: Vec<_> = drafts.iter().map(snapshot).collect();
            if before.iter().all(|&(clues, _)| clues == wanted) {
                break;
            }
            drafts.iter_mut().filter(|draft| draft.clues > wanted).for_each(Draft::shake);
            self.hide_down_to(wanted, drafts)?;
            for (draft, (clues, puzzle)) in
                drafts.iter_mut().zip(before).filter(|(draft, (clues, _))| draft.clues > *clues)
            {
                draft.return_to(puzzle, clues);
            }
        }
        for draft in
            drafts.iter_mut().filter(|draft| draft.clues > wanted && self.judge.exact).collect::<Vec<_>>()
        {
            // Exact answers are all charged alike, so one counted search says how hard they really were.
            draft.work *= self.judge.count_one(Query::new(&draft.puzzle), 2)?.1.div_ceil(20);
        }
        Ok(drafts.iter().map(|draft| draft.clues == wanted).collect())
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

    /// Whether Dancing Links counts one solution. If it cannot tell, a minimal draft gets clues back until it can.
    fn confirm(&mut self, draft: &mut Draft) -> Result<bool, GenerateError> {
        let mut give_back = 1 + draft.hidden.len() / 100;
        while self.verify {
            let (verdict, work) = self.judge.confirm(&draft.puzzle, draft.hidden.is_empty())?;
            draft.work += work;
            match verdict {
                Some(1) => break,
                Some(_) => {
                    return Err(GenerateError::Disagreement(
                        self.model.line(&Board::new(draft.puzzle.clone())),
                    ));
                }
                None if self.masking != Masking::Minimal => return Ok(false),
                None => (0..give_back).for_each(|_| _ = draft.show_latest()),
            }
            draft.doubtful = true;
            give_back *= 2;
        }
        Ok(true)
    }

    fn is_minimal(&mut self, draft: &mut Draft) -> Result<bool, GenerateError> {
        let given = self.model.givens();
        let all_tried = self.masking == Masking::Minimal && draft.kept.iter().all(|orbit| orbit.len() == 1);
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
    Query { barred: Some((cell, draft.solution[cell.index()])), ..Query::new(givens) }
}
