//! The solution checker and the plain search. They read the [`Model`] directly and share nothing with
//! the compiler, so they are a witness against it.

mod checks;
mod clash;
mod covers;
mod dfs;
mod patterns;
mod scope;

#[cfg(feature = "render")]
pub(crate) use checks::{Check, Scratch, checks};
pub use clash::Clash;
pub use covers::search_covers;
pub use dfs::Dfs;
