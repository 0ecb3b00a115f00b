//! What a caller asks of the generator, and what comes back.

use std::time::Duration;

use super::pattern::Pattern;
use crate::board::Board;
use crate::error::InputError;
use crate::logic::Level;
use crate::meter::Monitor;
use crate::model::Model;
use crate::options::{Engine, Search, Shard};
use crate::platform::clock::Instant;

/// How cells are hidden.
///
/// [`Generate`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Masking {
    /// Hide clues until none can go.
    #[default]
    Minimal,
    /// Hide each cell with this probability, and draw again until the puzzle is unique.
    Coin(f64),
    /// Leave exactly this many clues.
    Clues(usize),
    /// Leave from the one number of clues to the other.
    Between(usize, usize),
}

impl Masking {
    /// The fewest and the most clues, if it names any.
    pub(super) fn range(self) -> Option<(usize, usize)> {
        match self {
            Self::Clues(clues) => Some((clues, clues)),
            Self::Between(fewest, most) => Some((fewest, most)),
            Self::Minimal | Self::Coin(_) => None,
        }
    }
}

/// The settings of a generator's run. The same settings give the same puzzles on any number of threads.
///
/// ```
/// use xsolve::{Generate, Masking, Model, Pattern, Solver};
/// let solver = Solver::new(&Model::bundled("sudoku")?)?;
/// let wanted = Generate::new(1).count(2).masking(Masking::Clues(30)).pattern(Pattern::Rotate180);
/// assert_eq!(solver.generate(&wanted)?[1].puzzle.clues(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generate {
    pub(super) seed: u64,
    pub(super) count: u64,
    pub(super) masking: Option<Masking>,
    pub(super) pattern: Pattern,
    pub(super) levels: Vec<Level>,
    pub(super) from: Option<Board>,
    pub(super) verify: bool,
    pub(super) distinct: bool,
    pub(super) shard: Option<Shard>,
    pub(super) started: Option<Instant>,
    pub(super) search: Search,
}

impl Generate {
    /// One minimal puzzle from this seed, which is [verified](Self::verify).
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            count: 1,
            masking: None,
            pattern: Pattern::None,
            levels: Vec::new(),
            from: None,
            verify: true,
            distinct: false,
            shard: None,
            started: None,
            search: Search::new(),
        }
    }

    /// Makes this many puzzles, all different.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Whether a puzzle is dropped if an earlier one has the same [key](crate::Solver::key), and so is the same but for a
    /// move of the cells and a relabelling. A [shard](Self::shard) compares only its own puzzles.
    ///
    /// ```
    /// use xsolve::{Generate, GenerateError, Masking, Model, Solver};
    /// let solver = Solver::new(&Model::bundled("sudoku4")?)?;
    /// let grids = Generate::new(1).masking(Masking::Clues(16)).distinct(true);
    /// assert!(solver.generate(&grids.clone().count(2)).is_ok());
    /// assert!(matches!(solver.generate(&grids.count(3)), Err(GenerateError::ClassesExhausted { .. })));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Chooses how cells are hidden. By default that is until none can go; but where givens are the only clues,
    /// [`Level::Beginner`] keeps about 45% of the cells and [`Level::Easy`] about 37%.
    pub fn masking(self, masking: Masking) -> Self {
        Self { masking: Some(masking), ..self }
    }

    /// Lays the clues out symmetrically, and any layout that the model leaves open.
    pub fn pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// Makes puzzles that need this level, and no more.
    pub fn difficulty(self, level: Level) -> Self {
        self.difficulties([level])
    }

    /// Makes equal shares of the puzzles at these levels, in their order. If there are several, no solution comes twice.
    ///
    /// ```
    /// use xsolve::{Generate, Level, Model, Solver};
    /// let wanted = Generate::new(1).count(3).difficulties([Level::Easy, Level::Hard]);
    /// let made = Solver::new(&Model::bundled("sudoku")?)?.generate(&wanted)?;
    /// assert_eq!((made[1].level, made[2].level), (Some(Level::Easy), Some(Level::Hard)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn difficulties(self, levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: levels.into_iter().collect(), ..self }
    }

    /// Shuffles this solution instead of finding new ones.
    pub fn from_solution(self, solution: Board) -> Self {
        Self { from: Some(solution), ..self }
    }

    /// Whether Dancing Links confirms each puzzle's uniqueness, or `sat` where that runs out of its budget.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Makes only this shard's share of the puzzles. Shards draw independently of each other.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Gives up when one puzzle takes this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { search: self.search.clone().timeout(timeout), ..self }
    }

    /// Counts the first puzzle's time from this moment, so that the caller's own preparations are part of it.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use xsolve::{Generate, Model, Solver};
    /// let started = Instant::now();
    /// let solver = Solver::new(&Model::bundled("sudoku4")?)?;
    /// let made = solver.generate(&Generate::new(1).timeout(Duration::from_secs(60)).since(started))?;
    /// assert_eq!(made.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn since(self, started: Instant) -> Self {
        Self { started: Some(started), ..self }
    }

    /// Uses this many threads; 0 means one per core.
    pub fn threads(self, threads: usize) -> Self {
        Self { search: self.search.clone().threads(threads), ..self }
    }

    /// Reports to `monitor`, and stops when it is cancelled.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { search: self.search.clone().monitor(monitor), ..self }
    }
}

/// A puzzle with exactly one solution.
///
/// ```
/// use xsolve::{Generate, Model, Solver};
/// let made = Solver::new(&Model::bundled("skyscrapers-template")?)?.generate(&Generate::new(1))?.remove(0);
/// let filled_in = made.model.unwrap();
/// assert!(filled_in.is_solution(&made.solution) && !filled_in.is_template());
/// println!("{}", filled_in.to_yaml(&made.puzzle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The clues, the model's own givens among them.
    pub puzzle: Board,
    /// Its solution.
    pub solution: Board,
    /// Whether it is proved that no clue can go, the model's own givens aside.
    pub minimal: bool,
    /// Whether it is proved that it is equivalent to no earlier puzzle of the run. That is only tried if it was
    /// [asked for](Generate::distinct), and fails if some symmetries of the rules cannot be found.
    pub distinct: bool,
    /// The engine that counted one solution: [`Engine::Dlx`], or [`Engine::Sat`] if that ran out of its budget. `None`
    /// if the puzzle was not to be [verified](Generate::verify).
    pub verified_by: Option<Engine>,
    /// Its level, if one was asked for.
    pub level: Option<Level>,
    /// If the model is a [template](Model::is_template), the model with its clues and its layout filled in. The
    /// puzzle is unique only on that, and where blocks were cut out, its boards have only that model's cells.
    pub model: Option<Box<Model>>,
}

/// Why the generator stopped short.
///
/// ```
/// use xsolve::{Generate, GenerateError, Model, Solver};
/// let model = Model::from_yaml("none.yaml", "{symbols: 2, grid: 2x2, groups: [rows, columns, diagonals]}")?;
/// assert!(matches!(Solver::new(&model)?.generate(&Generate::new(0)), Err(GenerateError::NoSolution)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The settings do not fit the model.
    #[error(transparent)]
    Settings(#[from] InputError),
    /// The model, with its givens, has no solution.
    #[error("the model has no solution, so it has no puzzles")]
    NoSolution,
    /// No solution turned up, although there may be one.
    #[error("no solution of the model was found within the work budget; it may have none")]
    NoSolutionFound,
    /// The model has one solution with no clue added, so it has one minimal puzzle.
    #[error("the model has just one solution as it stands, so it is its own only minimal puzzle")]
    AlreadyUnique,
    /// The pattern and the model's givens cannot add up to this number of clues.
    #[error("no puzzle has exactly {0} clues, given the symmetry and the model's own givens")]
    ImpossibleClues(usize),
    /// Draws stopped giving puzzles that the run had not already made.
    #[error("the last {draws} draws gave no new puzzle, so there are probably no more")]
    #[non_exhaustive]
    Exhausted {
        /// How many draws in a row gave nothing new.
        draws: u64,
    },
    /// Draws stopped giving puzzles that are [distinct](Generate::distinct) from those that the run had made.
    #[error(
        "the last {draws} draws gave no puzzle that is not equivalent to an earlier one, so there are probably no more"
    )]
    #[non_exhaustive]
    ClassesExhausted {
        /// How many draws in a row gave nothing new.
        draws: u64,
    },
    /// No draw reached the number of clues.
    #[error("no unique puzzle with {wanted} clues was found in {draws} draws; the nearest had {nearest}")]
    #[non_exhaustive]
    CluesNotReached {
        /// The number asked for.
        wanted: usize,
        /// The nearest number reached.
        nearest: usize,
        /// How many draws in a row missed.
        draws: u64,
    },
    /// The coin hid too much, every time.
    #[error("none of {draws} masks left a unique puzzle; hide fewer cells")]
    #[non_exhaustive]
    NeverUnique {
        /// How many draws in a row missed.
        draws: u64,
    },
    /// No draw needed just the level asked for.
    #[error(
        "none of {draws} draws gave a new puzzle of level {wanted}; the nearest level found was {nearest}"
    )]
    #[non_exhaustive]
    LevelNotReached {
        /// The level asked for.
        wanted: Level,
        /// The nearest level reached.
        nearest: Level,
        /// How many draws in a row missed.
        draws: u64,
    },
    /// In every solution tried, some open rule could not hold with any clue. This describes one such rule.
    #[error("no clue fits {0}, or another open rule, in any solution that was tried")]
    NoClueFits(String),
    /// What a template leaves to chance could not be laid, in any draw. This names it.
    #[error("no layout was found for {0}; try other sizes or counts, or less symmetry")]
    NoLayout(String),
    /// A puzzle took longer than the time-out.
    #[error("the time-out was reached")]
    TimedOut,
    /// The monitor was cancelled.
    #[error("interrupted")]
    Cancelled,
    /// Dancing Links contradicted the engine that hid the clues. This is a bug in xsolve.
    #[error("the engines disagree on {0}; please report this bug")]
    Disagreement(String),
}
