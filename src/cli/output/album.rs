//! The figures of a picture or a booklet, gathered until it is written.

use std::path::Path;

use xsolve::{Book, Figure, Language, Medium};

use crate::cli::args::BookArgs;
use crate::cli::input::subject;
use crate::cli::process::exit::Failure;
use crate::cli::process::progress;

/// More figures than this are surely a slip, and would all be held in memory.
pub const MOST_FIGURES: u64 = 100_000;

/// Figures on their way into a file.
pub struct Album<'a> {
    args: &'a BookArgs,
    language: Language,
    pub medium: Medium,
    pub figures: Vec<Figure>,
}

impl<'a> Album<'a> {
    /// `None` if the output is not a picture. `is_text` says that `--format` has its default.
    pub fn open(args: &'a BookArgs, output: Option<&Path>, is_text: bool) -> Result<Option<Self>, Failure> {
        match output.and_then(Medium::of_path) {
            None if args.given().next().is_some() => Err(Self::no_picture()),
            None => Ok(None),
            Some(_) if !is_text => Err(Failure::usage(
                "--format does not go with a picture",
                "remove it, or give --output another ending",
            )),
            Some(medium) => Self::new(args, medium).map(Some),
        }
    }

    /// Refuses bad settings now, before any time goes into the puzzles.
    fn new(args: &'a BookArgs, medium: Medium) -> Result<Self, Failure> {
        let language = args.lang.as_deref().map(Language::load).transpose()?.unwrap_or_default();
        let mut album = Self { args, language, medium, figures: Vec::new() };
        let empty = album.take_book();
        empty.check()?;
        empty.check_fonts(medium)?;
        for (flag, media) in args.given().filter(|(_, media)| !media.contains(&medium)) {
            let users = match media {
                [Medium::Html] => "an .html file",
                [Medium::Pdf] => "a PDF",
                _ => "a PDF, SVG or PNG",
            };
            progress::say(format_args!("note: {flag} shapes only {users}"));
        }
        Ok(album)
    }

    pub fn has_hints(&self) -> bool {
        self.medium == Medium::Html && !self.args.no_hints && !self.args.no_answers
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

    pub fn write(mut self) -> Result<Vec<u8>, Failure> {
        if self.figures.len() as u64 > MOST_FIGURES {
            return Err(Self::too_many());
        }
        let book = self.take_book();
        subject::warn(&book.warnings());
        Ok(book.write(self.medium)?)
    }

    /// The figures so far, with the settings.
    fn take_book(&mut self) -> Book {
        let args = self.args;
        let book = Book::new(std::mem::take(&mut self.figures))
            .per_page(args.per_page.map_or(1, usize::from))
            .answers(args.wants_answers())
            .paper(args.paper.unwrap_or_default())
            .title_page(args.title_page || args.subtitle.is_some() || args.author.is_some())
            .secret_answers(args.no_answers)
            .name_line(args.name_line)
            .black(args.black && self.medium != Medium::Html)
            .show_seed(!args.no_seed)
            .show_level(!args.no_level)
            .language(self.language.clone());
        let book = args.answers_per_page.map(usize::from).into_iter().fold(book, Book::answers_per_page);
        let book = args.margin.into_iter().fold(book, Book::margin);
        let book = args.gutter.into_iter().fold(book, Book::gutter);
        let book = args.first_page.into_iter().fold(book, Book::first_page);
        let book = args.title.as_deref().into_iter().fold(book, Book::title);
        let book = args.subtitle.as_deref().into_iter().fold(book, Book::subtitle);
        let book = args.author.as_deref().into_iter().fold(book, Book::author);
        args.font.iter().fold(book, Book::font)
    }
}
