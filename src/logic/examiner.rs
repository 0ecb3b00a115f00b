//! Reasons about a puzzle in the making, whose rules change from one question to the next.

use super::deducer::{Aim, Deducer, Tools};
use super::state::constraint::Factory;
use super::state::deduction::Mark;
use super::state::grid::Grid;
use super::state::structure::Structure;
use super::state::technique::Level;
use crate::board::{Cell, SymbolSet, members};
use crate::meter::{Alarm, Stop};
use crate::problem::{Problem, Query};
use crate::random::Random;

/// With more primitives than this, which are some tens of megabytes, it starts afresh at the next board.
const MOST_PRIMITIVES: usize = 5000;

/// How far reasoning gets.
#[derive(Clone)]
pub struct Progress {
    /// That of the hardest step on the way.
    pub level: Level,
    pub candidates: Vec<SymbolSet>,
    /// How many more of those there are than cells.
    pub surplus: usize,
    /// Whether the aim is met.
    pub is_done: bool,
}

/// What a search with a budget finds.
pub enum Sought {
    Found(Vec<u8>),
    /// There is none.
    Absent,
    Unknown,
}

impl Sought {
    pub fn found(self) -> Option<Vec<u8>> {
        if let Self::Found(solution) = self { Some(solution) } else { None }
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
    /// The next problem may have other variables.
    pub fn change_board(&mut self) {
        self.structure = None;
        if self.factory.size() > MOST_PRIMITIVES {
            (self.factory, self.tools) = (Factory::default(), Tools::default());
        }
    }

    /// The questions from now on are about this problem, and use no technique above `ceiling`.
    pub fn take_up(&mut self, problem: &Problem, ceiling: Level) {
        self.work += (problem.variables() / 8 + problem.constraints().len()) as u64;
        match &mut self.structure {
            Some(structure) => structure.refit(problem, &mut self.factory, ceiling),
            none => *none = Some(Structure::new(problem, &mut self.factory, ceiling)),
        }
    }

    fn with_deducer<T>(&mut self, query: Query, work: impl FnOnce(&mut Deducer) -> T) -> Result<T, Stop> {
        let structure = self.structure.as_ref().expect("a problem has been taken up");
        let mut deducer = Deducer::with_tools(structure, std::mem::take(&mut self.tools));
        deducer.start(query, self.alarm.clone());
        let result = work(&mut deducer);
        self.work += 1 + deducer.work();
        let stop = deducer.meter.stop().or_else(|| self.alarm.ring());
        self.tools = deducer.into_tools();
        stop.map_or(Ok(result), Err)
    }

    /// `solution` is one of the puzzle's, and `ceiling` at most `Expert`.
    pub fn reason(
        &mut self,
        query: Query,
        solution: &[u8],
        ceiling: Level,
        aim: Aim,
    ) -> Result<Progress, Stop> {
        self.with_deducer(query, |deducer| {
            deducer.solution.extend_from_slice(solution);
            let level = deducer.advance(ceiling, aim);
            let candidates: Vec<SymbolSet> =
                cells(&deducer.grid).map(|cell| deducer.grid.candidates(cell)).collect();
            let surplus = candidates.iter().map(|set| set.count_ones().saturating_sub(1) as usize).sum();
            Progress { level, candidates, surplus, is_done: deducer.has_met(aim) }
        })
    }

    /// A random solution, found with at most so many guesses.
    pub fn fill(&mut self, query: Query, guesses: usize, random: &mut Random) -> Result<Sought, Stop> {
        let choose =
            |_, symbols: SymbolSet| members(symbols).nth(random.below(symbols.count_ones() as usize));
        self.with_deducer(query, |deducer| search(deducer, guesses, &[], choose))
    }

    /// Any solution but this one, likewise.
    pub fn rival(&mut self, query: Query, solution: &[u8], guesses: usize) -> Result<Sought, Stop> {
        let choose =
            |cell: Cell, symbols: SymbolSet| members(symbols & !(1 << solution[cell.index()])).next();
        self.with_deducer(query, |deducer| search(deducer, guesses, solution, choose))
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    (0..grid.structure.cells()).map(Cell::new)
}

/// Guesses in a cell with the fewest candidates, and takes the easy steps after each guess. `known` does not count.
fn search(
    deducer: &mut Deducer,
    guesses: usize,
    known: &[u8],
    mut choose: impl FnMut(Cell, SymbolSet) -> Option<usize>,
) -> Sought {
    let mut untried: Vec<Grid> = Vec::new();
    let mut guesses_left = guesses;
    loop {
        deducer.advance(Level::Easy, Aim::Solution);
        let grid = &deducer.grid;
        if deducer.is_solved() && grid.placed != known {
            return Sought::Found(grid.placed.clone());
        } else if deducer.meter.stop().is_some() {
            return Sought::Unknown;
        } else if !deducer.is_open() {
            let Some(earlier) = untried.pop() else { return Sought::Absent };
            deducer.grid = earlier;
            continue;
        }
        let cell = cells(grid)
            .filter(|&cell| grid.is_open(cell))
            .min_by_key(|&cell| grid.candidates(cell).count_ones());
        let guess =
            cell.and_then(|cell| Some(Mark { cell, symbol: choose(cell, grid.candidates(cell))? as u8 }));
        let Some(guess) = guess.filter(|_| guesses_left > 0) else { return Sought::Unknown };
        guesses_left -= 1;
        let mut otherwise = grid.clone();
        otherwise.remove(guess);
        untried.push(otherwise);
        deducer.grid.place(guess);
    }
}
