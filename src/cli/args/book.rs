//! The options of pictures, books and the playable page.

use std::path::PathBuf;

use clap::Args;
use xsolve::{Length, Medium, Paper};

use super::values::parsed;

#[derive(Args)]
#[command(next_help_heading = "Pictures (--output ends in .svg, .png, .pdf or .html)")]
pub struct BookArgs {
    /// Puzzles on each page of a PDF [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=48))]
    pub per_page: Option<u8>,
    /// Add the answers at the back
    #[arg(long)]
    pub answers: bool,
    /// Answers on each page of a PDF; implies --answers [default: as many as can be read]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    pub answers_per_page: Option<u8>,
    /// The size of a PDF's pages: a4, a5, letter, legal, or one such as 6x9in or 148x210mm [default: a4]
    #[arg(long, value_parser = parsed::<Paper>)]
    pub paper: Option<Paper>,
    /// What stays blank on each side of a PDF's pages, in mm, cm, in or pt [default: 0.5in]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, value_parser = parsed::<Length>)]
    pub margin: Option<Length>,
    /// More margin for the binding: on the left of odd pages, and the right of even ones
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true, value_parser = parsed::<Length>)]
    pub gutter: Option<Length>,
    /// The number of a PDF's first page of puzzles [default: 1]
    #[arg(long, value_name = "N")]
    pub first_page: Option<u32>,
    /// The title [default: the model's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// Start a PDF with a title page
    #[arg(long)]
    pub title_page: bool,
    /// A line under the title; implies --title-page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub subtitle: Option<String>,
    /// The author; implies --title-page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub author: Option<String>,
    /// Add a line for a name and a date above the puzzles
    #[arg(long)]
    pub name_line: bool,
    /// Use only black and greys
    #[arg(long)]
    pub black: bool,
    /// Leave out the seed
    #[arg(long)]
    pub no_seed: bool,
    /// Leave out each puzzle's level
    #[arg(long)]
    pub no_level: bool,
    /// Leave the hints out of a playable page
    #[arg(long)]
    pub no_hints: bool,
    /// Leave the solutions and the hints out of a playable page
    #[arg(long, conflicts_with_all = ["answers", "answers_per_page"])]
    pub no_answers: bool,
    /// The language of the fixed words: en, ja, zh, or a file of translations [default: en]
    #[arg(long, value_name = "CODE|FILE")]
    pub lang: Option<PathBuf>,
    /// A font to use before the built-in one; may be repeated
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
}

impl BookArgs {
    pub fn wants_answers(&self) -> bool {
        self.answers || self.answers_per_page.is_some()
    }

    /// Each option that is given, and the media that have a use for it.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &'static [Medium])> {
        const PAGED: &[Medium] = &[Medium::Pdf];
        const PRINTED: &[Medium] = &[Medium::Pdf, Medium::Svg, Medium::Png];
        const PLAYED: &[Medium] = &[Medium::Html];
        const ALL: &[Medium] = &[Medium::Pdf, Medium::Svg, Medium::Png, Medium::Html];
        let options = [
            (self.per_page.is_some(), "--per-page", PAGED),
            (self.answers, "--answers", ALL),
            (self.answers_per_page.is_some(), "--answers-per-page", PAGED),
            (self.paper.is_some(), "--paper", PAGED),
            (self.margin.is_some(), "--margin", PAGED),
            (self.gutter.is_some(), "--gutter", PAGED),
            (self.first_page.is_some(), "--first-page", PAGED),
            (self.title.is_some(), "--title", ALL),
            (self.title_page, "--title-page", PAGED),
            (self.subtitle.is_some(), "--subtitle", PAGED),
            (self.author.is_some(), "--author", PAGED),
            (self.name_line, "--name-line", PRINTED),
            (self.black, "--black", PRINTED),
            (self.no_seed, "--no-seed", ALL),
            (self.no_level, "--no-level", ALL),
            (self.no_hints, "--no-hints", PLAYED),
            (self.no_answers, "--no-answers", PLAYED),
            (self.lang.is_some(), "--lang", ALL),
            (!self.font.is_empty(), "--font", ALL),
        ];
        options.into_iter().filter_map(|(is_given, flag, media)| is_given.then_some((flag, media)))
    }
}
