//! Pictures, booklets and the playable page. A board is drawn from its model alone.

mod additions;
mod book;
mod checks;
mod clues;
mod contents;
mod design;
mod drawing;
mod fit;
mod fonts;
mod geometry;
mod glyphs;
mod groups;
mod html;
mod layers;
mod legend;
mod lettering;
mod lines;
mod marks;
mod medium;
mod notes;
mod order;
mod pages;
mod pdf;
mod player;
mod png;
mod program;
mod room;
mod scene;
mod site;
mod spot;
mod svg;
mod tints;
mod wording;

pub use book::Book;
pub use contents::Figure;
pub use medium::{Medium, Paper};
