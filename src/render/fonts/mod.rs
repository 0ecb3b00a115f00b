//! Fonts: which one sets a character, what its glyphs look like, and what of it goes into a file.

mod brush;
mod choice;
mod coverage;
mod embedding;
mod extent;
mod families;
mod file;
mod font;
mod ink;
mod language;
mod outline;
mod painter;
mod presentation;
mod system;
mod transforms;
mod web;
mod woff;

pub use choice::{BUILT_IN, FontId, Fonts};
pub use embedding::allows_subsetting;
pub use font::WEIGHT_AXIS;
pub use ink::Ink;
pub use painter::paint;
pub use presentation::Presentation;
pub use web::WebFont;
