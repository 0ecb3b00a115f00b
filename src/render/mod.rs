//! Pictures, booklets and the playable page. A board is drawn from its model alone.

mod book;
mod checks;
mod contents;
mod drawing;
mod fonts;
mod geometry;
mod glyphs;
mod groups;
mod html;
mod legend;
mod lettering;
mod marks;
mod medium;
mod notes;
mod pages;
mod pdf;
mod player;
mod png;
mod scene;
mod spot;
mod svg;

pub use book::Book;
pub use contents::Figure;
pub use medium::{Medium, Paper};
