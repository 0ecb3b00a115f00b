//! A YAML document as a tree of text, where every node can point at itself in an error.

mod node;
mod origin;
mod parse;
mod spans;
pub mod splice;
mod survey;
mod walk;
pub mod write;

pub use node::{Entry, Map, Node, Value};
pub use origin::Origin;
pub use parse::parse;
