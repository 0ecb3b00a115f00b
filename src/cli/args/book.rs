//! The options of pictures, books and the playable page.

use std::path::PathBuf;

use clap::Args;
use xsolve::Paper;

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
    /// The size of a PDF's pages: a4 or letter [default: a4]
    #[arg(long, value_parser = parsed::<Paper>)]
    pub paper: Option<Paper>,
    /// The title [default: the model's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// A font for characters that the built-in one lacks; may be repeated
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
}
