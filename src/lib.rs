//! Solve, count and generate puzzles whose board and rules are declared in YAML.
//!
//! A [`Model`] is read from YAML or built from a [`Spec`], a [`Solver`] compiles it and counts solutions, and
//! [`Generate`] makes new puzzles whose uniqueness Dancing Links confirms.
//!
//! ```
//! use xsolve::{Generate, Model, Search, Solver};
//!
//! let model = Model::bundled("hexagram")?;
//! let solver = Solver::new(&model)?;
//! assert_eq!(solver.solve(model.givens(), &Search::new()).count, 48);
//!
//! for made in solver.generate(&Generate::new(7).count(3))? {
//!     assert!(solver.solve(&made.puzzle, &Search::new().limit(2)).is_unique());
//!     println!("{}", model.picture(&made.puzzle));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The solver also [grades](Solver::grade), [explains](Solver::explain) and [diagnoses](Solver::diagnose) puzzles,
//! and [`ExactCover`] takes problems that have no board. Results implement `serde::Serialize`; see [`Named`].
//!
//! | Feature | Adds |
//! |---|---|
//! | `render` | `Book`, which draws puzzles as SVG, PNG, PDF or a playable page |
//! | `cli` (default) | The `xsolve` binary, and `render` |
//! | `web` (default) | The binary's `serve` command, and `cli` |

mod board;
mod canon;
mod compile;
mod constraint;
mod encode;
mod engine;
mod error;
mod export;
mod generate;
mod gzip;
mod import;
#[cfg(test)]
mod language_tests;
mod limits;
mod logic;
mod matrix;
mod meter;
mod model;
mod notation;
mod options;
mod oracle;
mod platform;
mod problem;
mod random;
#[cfg(feature = "render")]
mod render;
mod results;
mod schedule;
mod search;
mod solver;
pub mod spec;
#[cfg(test)]
mod stop_tests;
mod symmetry;
#[cfg(test)]
mod testing;
mod text;

pub use board::Board;
pub use canon::{Canon, CanonError, Key};
pub use error::{Advice, ErrorKind, InputError};
pub use export::{Export, Exported, Target};
pub use generate::{Generate, GenerateError, Generated, Masking, Pattern};
pub use logic::{Candidate, Diagnosis, Explanation, Grade, Level, Step, Verdict};
pub use meter::Monitor;
pub use model::{
    CellInfo, GroupInfo, KindInfo, LayerInfo, Model, ModelReader, ModelText, Number, Numerals, RuleInfo,
};
pub use notation::{BoardReader, NumberedBoard};
pub use options::{Engine, Search, Shard};
pub use oracle::Clash;
#[cfg(feature = "render")]
pub use render::{Book, Figure, Language, Length, Medium, Paper, Study};
pub use results::{Graded, Named, ShardCount};
pub use search::{Count, End, Estimate, ExactCover, Magnitude, Outcome, Session, Solutions};
pub use solver::Solver;
pub use spec::Spec;

/// Has the code on the manual's page run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
