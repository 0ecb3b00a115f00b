//! A puzzle in the making: which clues are shown, and which to try hiding next.

use super::judge::Work;
use super::ration::Ration;
use crate::board::{BLANK, Cell};
use crate::logic::Level;
use crate::options::Engine;
use crate::random::Random;

/// Cells that are shown or hidden together.
pub type Orbit<'a> = &'a [Cell];

pub struct Draft<'a> {
    pub random: Random,
    pub solution: Vec<u8>,
    pub puzzle: Vec<u8>,
    pub clues: usize,
    pub ration: Ration,
    /// Orbits to try, the next one last.
    pub untried: Vec<Orbit<'a>>,
    /// Orbits that were tried and stay.
    pub kept: Vec<Orbit<'a>>,
    /// Orbits that are hidden, the latest last.
    pub hidden: Vec<Orbit<'a>>,
    /// The level that must still solve the puzzle for a clue to go. Without one, it must stay unique.
    pub guide: Option<Level>,
    /// Whether some clue stays without proof that it must.
    pub doubtful: bool,
    /// The engine that has confirmed the puzzle.
    pub verified_by: Option<Engine>,
    pub work: Work,
}

impl<'a> Draft<'a> {
    pub fn new(solution: Vec<u8>, orbits: &'a [Vec<Cell>], mut random: Random, work: Work) -> Self {
        let mut untried: Vec<Orbit> = orbits.iter().map(Vec::as_slice).collect();
        random.shuffle(&mut untried);
        let (kept, hidden) = (Vec::with_capacity(orbits.len()), Vec::with_capacity(orbits.len()));
        Self {
            random,
            puzzle: solution.clone(),
            clues: solution.len(),
            ration: Ration::FEWEST,
            solution,
            untried,
            kept,
            hidden,
            guide: None,
            doubtful: false,
            verified_by: None,
            work,
        }
    }

    pub fn hide(&mut self, orbit: Orbit<'a>) {
        orbit.iter().for_each(|cell| self.puzzle[cell.index()] = BLANK);
        self.clues -= orbit.len();
        self.hidden.push(orbit);
    }

    /// Shows again the orbit that was hidden last.
    pub fn show_latest(&mut self) -> Option<Orbit<'a>> {
        let orbit = self.hidden.pop()?;
        orbit.iter().for_each(|cell| self.puzzle[cell.index()] = self.solution[cell.index()]);
        self.clues += orbit.len();
        Some(orbit)
    }

    /// Hides the next untried orbit that leaves as many clues as its ration.
    pub fn hide_next(&mut self) -> Option<Orbit<'a>> {
        while let Some(orbit) = self.untried.pop() {
            if self.clues >= self.ration.fewest + orbit.len() {
                self.hide(orbit);
                return Some(orbit);
            }
            self.kept.push(orbit);
        }
        None
    }

    /// Shows a few hidden orbits and queues every clue again, the new ones last. They may free others.
    pub fn shake(&mut self) {
        const SHOWN: usize = 2;
        self.random.shuffle(&mut self.hidden);
        self.random.shuffle(&mut self.kept);
        self.untried = (0..SHOWN).filter_map(|_| self.show_latest()).collect();
        self.untried.append(&mut self.kept);
    }

    /// Goes back to an earlier state of the puzzle, in which nothing was untried.
    pub fn return_to(&mut self, puzzle: Vec<u8>, clues: usize) {
        let orbits = self.kept.iter().chain(&self.hidden);
        (self.hidden, self.kept) = orbits.partition(|orbit| puzzle[orbit[0].index()] == BLANK);
        (self.puzzle, self.clues) = (puzzle, clues);
    }
}
