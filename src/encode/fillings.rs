//! Chooses the automata that take over their variables, and lists their fillings.

use crate::board::SymbolSet;
use crate::constraint::{Automaton, Variable};
use crate::meter::{Stop, Watch};
use crate::problem::Problem;

/// With more fillings than this, or more variables, covering one item costs more than the transitions would.
const MOST_FILLINGS: usize = 6000;
const LONGEST_FILLING: usize = 16;

/// Steps to spend on listing one automaton's fillings.
const FILLING_STEPS: usize = 5 * MOST_FILLINGS;

/// Symbols that all fillings may hold together, which keeps their options to a few million entries.
const ALL_FILLINGS: usize = 500_000;

pub struct Lister<'p> {
    problem: &'p Problem,
    candidates: &'p [SymbolSet],
    /// For each variable, whether some automaton has taken it over.
    pub is_taken: Vec<bool>,
    room: usize,
}

impl<'p> Lister<'p> {
    pub fn new(problem: &'p Problem, candidates: &'p [SymbolSet]) -> Self {
        Self { problem, candidates, is_taken: vec![false; candidates.len()], room: ALL_FILLINGS }
    }

    /// The fillings in which no peers are equal, end to end, if they are few and the variables are free.
    pub fn take_over(
        &mut self,
        scope: &[Variable],
        automaton: &Automaton,
        watch: &Watch,
    ) -> Result<Option<Vec<u8>>, Stop> {
        let is_free =
            |place: usize| !self.is_taken[scope[place].index()] && !scope[..place].contains(&scope[place]);
        if self.room == 0 || scope.len() > LONGEST_FILLING || !(0..scope.len()).all(is_free) {
            return Ok(None);
        }
        watch.spend(FILLING_STEPS)?;
        let earlier_peers = |place: usize| {
            (0..place).filter(|&earlier| self.problem.are_peers(scope[earlier], scope[place])).collect()
        };
        let earlier_peers: Vec<Vec<usize>> = (0..scope.len()).map(earlier_peers).collect();
        let allowed = |word: &[u8]| {
            let candidates = self.candidates[scope[word.len()].index()];
            earlier_peers[word.len()].iter().fold(candidates, |left, &earlier| left & !(1 << word[earlier]))
        };
        let mut fillings = Vec::new();
        let is_whole = automaton.words(FILLING_STEPS, &allowed, &mut |word| fillings.extend_from_slice(word));
        self.room = self.room.saturating_sub(fillings.len());
        if !is_whole || fillings.len() > MOST_FILLINGS * scope.len() {
            return Ok(None);
        }
        for variable in scope {
            self.is_taken[variable.index()] = true;
        }
        Ok(Some(fillings))
    }
}
