//! Exact-cover problems: items, options, colours and multiplicities.

mod cnf;
mod options;
mod parts;
mod read;
mod users;
mod walk;
mod write;

pub(crate) use cnf::Cnf;
pub(crate) use options::{Bounds, Entry, Item, Matrix};
pub(crate) use read::read;
pub(crate) use users::Users;
pub(crate) use walk::{Fork, Step, Walk};
