//! The figures of a picture or a booklet, gathered until it is written.

use std::path::Path;

use xsolve::{Book, Figure, Medium};

use crate::cli::args::BookArgs;
use crate::cli::input::subject;
use crate::cli::process::exit::Failure;

/// More figures than this are surely a slip, and would all be held in memory.
pub const MOST_FIGURES: u64 = 100_000;

/// Figures on their way into a file.
pub struct Album<'a> {
    args: &'a BookArgs,
    pub medium: Medium,
    pub figures: Vec<Figure>,
}

impl<'a> Album<'a> {
    /// `None` if the output is not a picture. `is_text` says that `--format` has its default.
    pub fn open(args: &'a BookArgs, output: Option<&Path>, is_text: bool) -> Result<Option<Self>, Failure> {
        let has_options = args.answers
            || args.per_page.is_some()
            || args.paper.is_some()
            || args.title.is_some()
            || !args.font.is_empty();
        match output.and_then(Medium::of_path) {
            None if has_options => Err(Self::no_picture()),
            None => Ok(None),
            Some(_) if !is_text => Err(Failure::usage(
                "--format does not go with a picture",
                "remove it, or give --output another ending",
            )),
            Some(medium) => Ok(Some(Self { args, medium, figures: Vec::new() })),
        }
    }

    pub fn no_picture() -> Failure {
        Failure::usage(
            "there is no picture to write",
            "give --output a file that ends in .svg, .png, .pdf or .html",
        )
    }

    pub fn too_many() -> Failure {
        Failure::usage(
            "past the limit on puzzles in one picture or booklet (100,000)",
            "draw fewer at a time",
        )
    }

    pub fn write(self) -> Result<Vec<u8>, Failure> {
        if self.figures.len() as u64 > MOST_FIGURES {
            return Err(Self::too_many());
        }
        let BookArgs { per_page, answers, paper, title, font } = self.args;
        let book = Book::new(self.figures)
            .per_page(per_page.map_or(1, usize::from))
            .answers(*answers)
            .paper(paper.unwrap_or_default());
        let book = font.iter().fold(book, Book::font);
        subject::warn(&book.warnings());
        Ok(title.as_deref().into_iter().fold(book, Book::title).write(self.medium)?)
    }
}

pub fn caption<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
