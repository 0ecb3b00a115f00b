//! The fixed words of books and of the playable page, in any language. A phrase is known by its English text.

mod file;
mod phrase;
mod translation;

pub use translation::Language;
