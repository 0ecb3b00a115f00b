//! Pictures, booklets and the playable page. A board is drawn from its model alone.

mod drawing;
mod fonts;
mod geometry;
mod groups;
mod html;
mod json;
mod legend;
mod lettering;
mod marks;
mod notes;
mod pages;
mod pdf;
mod png;
mod scene;
mod svg;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{choose, one_line};
use crate::{Board, InputError, Model};

const MOST_PER_PAGE: usize = 48;

/// A format to draw in.
///
/// ```
/// assert_eq!(xsolve::Medium::of_path("book.PDF"), Some(xsolve::Medium::Pdf));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// One vector sheet.
    Svg,
    /// One sheet of pixels.
    Png,
    /// A booklet.
    Pdf,
    /// A page to play on, which needs no network.
    Html,
    /// What that page's player reads. Its form may change in any release.
    #[doc(hidden)]
    PlayerData,
}

impl Medium {
    /// The format that a file's ending names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let endings = [
            ("svg", Self::Svg),
            ("png", Self::Png),
            ("pdf", Self::Pdf),
            ("html", Self::Html),
            ("htm", Self::Html),
        ];
        choose("ending", &path.as_ref().extension()?.to_string_lossy().to_lowercase(), &endings).ok()
    }
}

/// A booklet's page size.
///
/// ```
/// assert_eq!("letter".parse::<xsolve::Paper>()?, xsolve::Paper::Letter);
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    fn size(self) -> scene::Spot {
        match self {
            Self::A4 => scene::spot(595.276, 841.89),
            Self::Letter => scene::spot(612.0, 792.0),
        }
    }
}

impl std::str::FromStr for Paper {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        choose("paper", &name.to_lowercase(), &[("a4", Self::A4), ("letter", Self::Letter)])
    }
}

/// One puzzle of a [`Book`], which has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure {
    model: Arc<Model>,
    puzzle: Board,
    answer: Option<Board>,
    solved: bool,
    caption: String,
}

impl Figure {
    /// Figures that share an `Arc` share the work of drawing their board.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn new(model: &Arc<Model>, puzzle: Board) -> Self {
        model.assert_fits(&puzzle);
        Self { model: Arc::clone(model), puzzle, answer: None, solved: false, caption: String::new() }
    }

    /// The solution, for a book's answers and for the playable page's check.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn answer(self, solution: Board) -> Self {
        self.model.assert_fits(&solution);
        Self { answer: Some(solution), ..self }
    }

    /// Draws the answer into the puzzle's own board.
    pub fn solved(self) -> Self {
        Self { solved: true, ..self }
    }

    /// A line above the board.
    pub fn caption(self, caption: &str) -> Self {
        Self { caption: one_line(caption), ..self }
    }
}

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
    figures: Vec<Figure>,
    title: Option<String>,
    paper: Paper,
    per_page: usize,
    answers: bool,
    fonts: Vec<PathBuf>,
}

impl Book {
    /// One figure per A4 page, under the name of the first one's model.
    pub fn new(figures: impl IntoIterator<Item = Figure>) -> Self {
        Self {
            figures: figures.into_iter().collect(),
            title: None,
            paper: Paper::A4,
            per_page: 1,
            answers: false,
            fonts: Vec::new(),
        }
    }

    /// Replaces the title.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(one_line(title)), ..self }
    }

    /// Chooses a PDF's page size.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts from 1 to 48 puzzles on each page of a PDF.
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page, ..self }
    }

    /// Whether the figures' answers follow the puzzles.
    pub fn answers(self, answers: bool) -> Self {
        Self { answers, ..self }
    }

    /// Takes glyphs that the bundled font lacks from this file, before any of the system's fonts.
    pub fn font(mut self, path: impl Into<PathBuf>) -> Self {
        self.fonts.push(path.into());
        self
    }

    fn shown_title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.figures[0].model.name().to_owned())
    }

    /// The file's bytes. A PNG or PDF fails if no font has some character; SVG and HTML leave that to the browser.
    pub fn write(&self, medium: Medium) -> Result<Vec<u8>, InputError> {
        if self.figures.is_empty() {
            return Err(InputError::new("there is no puzzle to draw", "give at least one"));
        } else if !(1..=MOST_PER_PAGE).contains(&self.per_page) {
            return Err(InputError::new(
                format!("a page cannot hold {} puzzles", self.per_page),
                format!("choose from 1 to {MOST_PER_PAGE}"),
            ));
        }
        let mut typesetter =
            pages::Typesetter::new(self, lettering::Lettering::new(fonts::Fonts::new(&self.fonts)?));
        let title = self.shown_title();
        match medium {
            Medium::Pdf => pdf::write(&mut typesetter, title),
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
            Medium::Html => Ok(html::write(&title, &html::data(self, &mut typesetter)).into()),
            Medium::PlayerData => Ok(html::data(self, &mut typesetter).into()),
        }
    }
}
