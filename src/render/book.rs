//! Gathers figures and settings, and hands them to the writer of a medium.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::contents::{Contents, Figure};
use super::fonts::Fonts;
use super::language::Language;
use super::lettering::Lettering;
use super::medium::{Medium, Paper};
use super::pages::Typesetter;
use super::{drawing, html, pdf, player, png, svg};
use crate::error::{InputError, one_line};

const MOST_PER_PAGE: usize = 48;

/// Puzzles to draw.
///
/// ```
/// use std::sync::Arc;
/// use xsolve::{Book, Figure, Generate, Medium, Model, Solver};
/// let model = Arc::new(Model::bundled("kadoku")?);
/// let made = Solver::new(&model)?.generate(&Generate::new(1).count(4))?;
/// let figures = made.into_iter().map(|made| Figure::new(&model, made.puzzle).answer(made.solution));
/// let pdf = Book::new(figures).title("Class 7").per_page(4).answers(true).write(Medium::Pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    contents: Contents,
    fonts: Vec<PathBuf>,
}

impl Book {
    /// One figure per A4 page, under the name of the first one's model.
    pub fn new(figures: impl IntoIterator<Item = Figure>) -> Self {
        let figures = figures.into_iter().collect();
        let contents = Contents {
            figures,
            title: None,
            paper: Paper::A4,
            per_page: 1,
            answers: false,
            language: Language::default(),
        };
        Self { contents, fonts: Vec::new() }
    }

    /// Replaces the title.
    pub fn title(mut self, title: &str) -> Self {
        self.contents.title = Some(one_line(title));
        self
    }

    /// Chooses a PDF's page size.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.contents.paper = paper;
        self
    }

    /// Puts from 1 to 48 puzzles on each page of a PDF.
    pub fn per_page(mut self, per_page: usize) -> Self {
        self.contents.per_page = per_page;
        self
    }

    /// Whether the figures' answers follow the puzzles.
    pub fn answers(mut self, answers: bool) -> Self {
        self.contents.answers = answers;
        self
    }

    /// Translates the fixed words, and those of the bundled models and kinds.
    pub fn language(mut self, language: Language) -> Self {
        self.contents.language = language;
        self
    }

    /// Takes glyphs that the bundled font lacks from this file, before any of the system's fonts.
    pub fn font(mut self, path: impl Into<PathBuf>) -> Self {
        self.fonts.push(path.into());
        self
    }

    /// The rules that ask for a mark which cannot be drawn, and why. They are stated in words under the board.
    /// Before them comes a warning if the language lacks some phrases.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use xsolve::{Book, Figure, Model};
    /// let model = Arc::new(Model::from_yaml("far.yaml", "{extends: sudoku, rules: [thermo: r1c1 r5c5]}")?);
    /// let warnings = Book::new([Figure::new(&model, model.givens().clone())]).warnings();
    /// assert!(warnings[0].cause().ends_with("its cells do not make a line"));
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn warnings(&self) -> Vec<InputError> {
        let by_model = self.contents.figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model));
        let mut seen = FxHashSet::default();
        let all = by_model.flat_map(|figures| drawing::warnings(&figures[0].model));
        let untranslated = self.contents.language.warning().cloned();
        untranslated.into_iter().chain(all.filter(|warning| seen.insert(warning.summary()))).collect()
    }

    /// The file's bytes. A PNG or PDF fails if no font has some character; SVG and HTML leave that to the browser.
    pub fn write(&self, medium: Medium) -> Result<Vec<u8>, InputError> {
        let contents = &self.contents;
        if contents.figures.is_empty() {
            return Err(InputError::new("there is no puzzle to draw", "give at least one"));
        } else if !(1..=MOST_PER_PAGE).contains(&contents.per_page) {
            return Err(InputError::new(
                format!("a page cannot hold {} puzzles", contents.per_page),
                format!("choose from 1 to {MOST_PER_PAGE}"),
            ));
        }
        let mut typesetter = Typesetter::new(contents, Lettering::new(Fonts::new(&self.fonts)?));
        let title = contents.shown_title();
        match medium {
            Medium::Pdf => pdf::write(&mut typesetter, title, contents.language.code()),
            Medium::Png => {
                let sheet = typesetter.sheet();
                typesetter.lettering.check()?;
                png::write(&sheet, &typesetter.lettering.fonts)
            }
            Medium::Svg => {
                let sheet = typesetter.sheet();
                let faces = svg::font_faces(&typesetter.lettering.fonts);
                let head = format!("<title>{}</title><style>{faces}</style>\n", svg::escape(&title));
                Ok(svg::write(&sheet, &head).into())
            }
            Medium::Html => Ok(html::write(&title, &player::data(contents, &mut typesetter)).into()),
            Medium::PlayerData => Ok(player::data(contents, &mut typesetter).into()),
        }
    }
}
