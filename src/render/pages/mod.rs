//! Lays figures out: on pages of paper, or on one sheet as large as they need. Lengths are in points.

mod answers;
mod booklet;
mod furniture;
mod grid;
mod hairlines;
mod puzzles;
mod sections;
mod sheet;
mod typesetter;

pub use answers::MOST_ANSWERS_PER_PAGE;
pub use booklet::Page;
pub use typesetter::Typesetter;
