//! The easy steps, taken in bulk and with nothing to show for them; and a search by guesses on top of those.
//!
//! A puzzle in the making asks for them hundreds of times, each time with other rules. So a question brings its rules along,
//! and nothing is built for it. A rule knows only the peers that the board and the rule itself give it, so the steps may get
//! a little less far than a deducer's, but never further.

use super::state::constraint::{Constraint, Factory};
use super::state::filter::Filter;
use crate::board::{BLANK, Cell, SymbolSet};
use crate::constraint::{Conflict, Mask, Narrowed, Variable};
use crate::problem::{self, Peers, Problem};
use crate::random::Random;

/// A cell's candidates. It bounds the symbols of a board whose layout is invented.
type Set = u64;

/// What looking at a rule or a house costs, in the filter's units of work.
const WORK_PER_LOOK: u64 = 2;

pub enum Part {
    /// Cells in which no symbol repeats.
    Group(Vec<Cell>),
    /// For each symbol of the first cell, those that the second may hold.
    Pair([Cell; 2], Vec<Set>),
    Other(Constraint),
}

impl Part {
    /// Of rules that are added to a board.
    pub fn all(
        board: &Problem,
        groups: &[Vec<Variable>],
        constraints: &[problem::Constraint],
        factory: &mut Factory,
    ) -> Vec<Self> {
        let new_groups = groups.iter().filter(|group| !board.share_a_group(group));
        let mut parts: Vec<Self> =
            new_groups.map(|group| Self::Group(group.iter().map(|own| own.cell()).collect())).collect();
        for constraint in constraints.iter().map(|part| factory.easy(board, groups, part)) {
            parts.push(match constraint.as_table() {
                Some(table) => Self::Pair(
                    [constraint.cells[0], constraint.cells[1]],
                    table.seconds.iter().map(|&set| set as Set).collect(),
                ),
                None => Self::Other(constraint),
            });
        }
        parts
    }

    #[inline]
    fn cells(&self) -> &[Cell] {
        match self {
            Self::Group(cells) | Self::Other(Constraint { cells, .. }) => cells,
            Self::Pair(cells, _) => cells,
        }
    }
}

/// What a search with a budget finds.
pub enum Sought {
    Found(Vec<u8>),
    /// There is none.
    Absent,
    Unknown,
}

/// A board with its fixed rules.
pub struct Skimmer {
    domains: Vec<Set>,
    peers: Peers,
    houses: Vec<Vec<Cell>>,
    fixed: Vec<Part>,
}

impl Skimmer {
    pub fn new(board: &Problem, factory: &mut Factory) -> Self {
        Self {
            domains: board.candidates().iter().map(|&set| set as Set).collect(),
            peers: Peers::new(board),
            houses: board.houses().map(|house| house.iter().map(|own| own.cell()).collect()).collect(),
            fixed: Part::all(board, &[], board.non_unary(), factory),
        }
    }

    /// `from` is what the same steps have left with fewer clues.
    pub fn start<'s>(
        &'s self,
        parts: impl Iterator<Item = &'s Part>,
        givens: &[u8],
        from: Option<&[SymbolSet]>,
        filter: &'s mut Filter,
    ) -> Skim<'s> {
        let candidates =
            from.map_or_else(|| self.domains.clone(), |from| from.iter().map(|&set| set as Set).collect());
        let mut skim = Skim {
            board: self,
            parts: parts.chain(&self.fixed).map(|part| (part, 0)).collect(),
            changed_at: vec![1; self.domains.len()],
            clock: 1,
            singles: Vec::with_capacity(self.domains.len()),
            is_dead: self.domains.contains(&0),
            candidates,
            filter,
        };
        skim.singles
            .extend(skim.cells().filter(|cell| from.is_none() && !self.domains[cell.index()].is_open()));
        for (cell, &given) in skim.cells().zip(givens).filter(|&(_, &given)| given != BLANK) {
            skim.is_dead |= skim.keep(cell, 1 << given).is_err();
        }
        skim
    }
}

/// One question.
pub struct Skim<'s> {
    board: &'s Skimmer,
    /// Each with the time at which it was last looked at.
    parts: Vec<(&'s Part, u32)>,
    candidates: Vec<Set>,
    /// The clock goes on by one with each change of a cell.
    changed_at: Vec<u32>,
    clock: u32,
    /// Cells with one candidate, which their peers may still have.
    singles: Vec<Cell>,
    is_dead: bool,
    filter: &'s mut Filter,
}

impl Skim<'_> {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.candidates.len()).map(Cell::new)
    }

    pub fn candidates(&self) -> Vec<SymbolSet> {
        self.candidates.iter().map(|&set| set.into()).collect()
    }

    #[inline]
    fn keep(&mut self, cell: Cell, symbols: Set) -> Narrowed {
        let old = self.candidates[cell.index()];
        if old & !symbols != 0 {
            self.candidates[cell.index()] = old & symbols;
            self.clock += 1;
            self.changed_at[cell.index()] = self.clock;
            if !(old & symbols).is_open() {
                self.singles.push(cell);
            }
        }
        if old & symbols == 0 { Err(Conflict) } else { Ok(()) }
    }

    /// Takes steps until none is left, or the cells of `until` are filled.
    pub fn settle(&mut self, until: Option<&[Cell]>) {
        self.is_dead = self.is_dead || self.take_steps(until).is_err();
    }

    fn take_steps(&mut self, until: Option<&[Cell]>) -> Narrowed {
        loop {
            self.clear_peers()?;
            if until.is_some_and(|cells| cells.iter().all(|cell| !self.candidates[cell.index()].is_open())) {
                return Ok(());
            }
            let (started, looks) = (self.clock, self.parts.len() + self.board.houses.len());
            self.filter.work += WORK_PER_LOOK * looks as u64;
            self.filter.watch.spend(looks).map_err(|_| Conflict)?;
            self.find_hidden_singles()?;
            for number in 0..self.parts.len() {
                let (part, looked_at) = self.parts[number];
                if part.cells().iter().any(|cell| self.changed_at[cell.index()] > looked_at) {
                    self.clear_peers()?;
                    self.parts[number].1 = self.clock;
                    self.narrow(part)?;
                }
            }
            if self.clock == started {
                return Ok(());
            }
        }
    }

    #[inline]
    fn clear_peers(&mut self) -> Narrowed {
        while let Some(cell) = self.singles.pop() {
            let others = !self.candidates[cell.index()];
            self.filter.work += WORK_PER_LOOK;
            for peer in self.board.peers.of(cell.into()) {
                self.keep(peer.cell(), others)?;
            }
        }
        Ok(())
    }

    fn find_hidden_singles(&mut self) -> Narrowed {
        for house in &self.board.houses {
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for set in house.iter().map(|cell| self.candidates[cell.index()]) {
                twice |= once & set;
                once |= set;
                placed |= set.if_single();
            }
            if once != Set::MAX >> (Set::BITS as usize - house.len()) {
                return Err(Conflict);
            }
            let hidden = once & !twice & !placed;
            for &cell in if hidden == 0 { &[] } else { house.as_slice() } {
                match self.candidates[cell.index()] & hidden {
                    0 => {}
                    several if several.is_open() => return Err(Conflict),
                    only => self.keep(cell, only)?,
                }
            }
            self.clear_peers()?;
        }
        Ok(())
    }

    fn narrow(&mut self, part: &Part) -> Narrowed {
        match part {
            Part::Group(cells) => {
                let singles = cells.iter().map(|cell| self.candidates[cell.index()].if_single());
                let (placed, twice) =
                    singles.fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
                for &cell in cells {
                    self.keep(cell, if self.candidates[cell.index()].is_open() { !placed } else { !twice })?;
                }
                Ok(())
            }
            &Part::Pair([first, second], ref seconds) => {
                let (mut firsts, mut partnered) = (0, 0);
                for symbol in self.candidates[first.index()].symbols() {
                    let partners = seconds[symbol] & self.candidates[second.index()];
                    firsts |= Set::from(partners != 0) << symbol;
                    partnered |= partners;
                }
                self.keep(first, firsts)?;
                self.keep(second, partnered)
            }
            Part::Other(constraint) => {
                self.filter.supports(constraint, |cell| self.candidates[cell.index()].into());
                for (place, &cell) in constraint.cells.iter().enumerate() {
                    self.keep(cell, self.filter.latest().sets[place] as Set)?;
                }
                Ok(())
            }
        }
    }

    /// A random solution, found with at most so many guesses.
    pub fn fill(self, guesses: usize, random: &mut Random) -> Sought {
        self.search(guesses, &[], |_, set| set.symbols().nth(random.below(set.len() as usize)))
    }

    /// Any solution but this one, likewise. If it must differ in some cell, the search is quicker for knowing which.
    pub fn rival(mut self, solution: &[u8], differs_in: Option<Cell>, guesses: usize) -> Sought {
        let others = |cell: Cell| !Set::only(solution[cell.index()].into());
        if let Some(cell) = differs_in {
            self.is_dead |= self.keep(cell, others(cell)).is_err();
        }
        // A rival mostly differs in a few cells only. So once it differs anywhere, the solution is the best guess.
        let mut has_differed = differs_in.is_some();
        self.search(guesses, solution, |cell, set| {
            let liked = if std::mem::replace(&mut has_differed, true) { !others(cell) } else { others(cell) };
            (set & liked).symbols().chain(set.symbols()).next()
        })
    }

    /// Guesses in a cell with the fewest candidates. `known` does not count.
    fn search(
        mut self,
        guesses: usize,
        known: &[u8],
        mut choose: impl FnMut(Cell, Set) -> Option<usize>,
    ) -> Sought {
        // The guesses whose opposites are still to be tried, and the candidates before each, end to end.
        let (mut made, mut earlier): (Vec<(Cell, Set)>, Vec<Set>) = (Vec::new(), Vec::new());
        let mut guesses_left = guesses;
        loop {
            self.settle(None);
            let open = self.cells().filter(|cell| !self.is_dead && self.candidates[cell.index()].is_open());
            if let Some(cell) = open.min_by_key(|cell| self.candidates[cell.index()].len()) {
                let Some(symbol) = choose(cell, self.candidates[cell.index()]).filter(|_| guesses_left > 0)
                else {
                    return Sought::Unknown;
                };
                guesses_left -= 1;
                made.push((cell, Set::only(symbol)));
                earlier.extend_from_slice(&self.candidates);
                self.is_dead = self.keep(cell, Set::only(symbol)).is_err();
                continue;
            }
            let symbols = self.candidates.iter().map(|set| set.trailing_zeros() as u8);
            if !self.is_dead && !symbols.clone().eq(known.iter().copied()) {
                return Sought::Found(symbols.collect());
            }
            let Some((cell, guessed)) = made.pop() else { return Sought::Absent };
            let start = earlier.len() - self.candidates.len();
            self.candidates.copy_from_slice(&earlier[start..]);
            earlier.truncate(start);
            self.singles.clear();
            self.parts.iter_mut().for_each(|(_, looked_at)| *looked_at = self.clock);
            self.is_dead = self.keep(cell, !guessed).is_err();
        }
    }
}
