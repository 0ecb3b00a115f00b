//! The fixed words of books and of the playable page, in any language. A phrase is known by its English text.

mod file;
mod phrase;
mod topic;
mod translation;

pub use topic::Topic;
pub use translation::Language;
