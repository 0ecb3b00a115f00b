//! Gathers figures and settings, and hands them to the writer of a medium.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::contents::{Contents, Figure, Seeds};
use super::fonts::Fonts;
use super::language::Language;
use super::lettering::Lettering;
use super::medium::Medium;
use super::pages::{MOST_ANSWERS_PER_PAGE, Typesetter};
use super::paper::{Length, Paper};
use super::scene::Scene;
use super::{black, drawing, emoji, html, notes, pdf, player, png, svg};
use crate::error::{InputError, one_line};

const MOST_PER_PAGE: usize = 48;

/// No book is longer, so a higher number is a slip.
const LAST_FIRST_PAGE: u32 = 99_999;

/// Puzzles to draw. Each run of one type of puzzle is a section, with its own title and rules. Single puzzles, and
/// those that differ only in name, share pages and have their names in their captions.
///
/// ```
/// use std::sync::Arc;
/// use xsolve::{Book, Figure, Generate, Medium, Model, Solver};
/// let model = Arc::new(Model::bundled("kadoku")?);
/// let made = Solver::new(&model)?.generate(&Generate::new(1).count(4))?;
/// let figures = made.into_iter().map(|made| Figure::new(&model, made.puzzle).answer(made.solution));
/// let book = Book::new(figures).title("Class 7").per_page(4).answers(true);
/// let pdf = book.paper("6x9in".parse()?).gutter("0.25in".parse()?).black(true).write(Medium::Pdf)?;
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
    /// One figure per A4 page, under the name of its model.
    pub fn new(figures: impl IntoIterator<Item = Figure>) -> Self {
        Self { contents: Contents::new(figures.into_iter().collect()), fonts: Vec::new() }
    }

    /// The book's title. It replaces the model's name in a book with one section and no title page.
    pub fn title(mut self, title: &str) -> Self {
        self.contents.title = Some(one_line(title));
        self
    }

    /// Whether a PDF starts with a title page, which has no number. Its back is blank if the first number is odd.
    pub fn title_page(mut self, title_page: bool) -> Self {
        self.contents.has_title_page = title_page;
        self
    }

    /// A line under the title on the title page.
    pub fn subtitle(mut self, subtitle: &str) -> Self {
        self.contents.subtitle = Some(one_line(subtitle));
        self
    }

    /// The author, for the title page and a PDF's properties.
    pub fn author(mut self, author: &str) -> Self {
        self.contents.author = Some(one_line(author));
        self
    }

    /// Chooses a PDF's page size.
    pub fn paper(mut self, paper: Paper) -> Self {
        self.contents.setup.paper = paper;
        self
    }

    /// What stays blank on each side of a PDF's pages. The default is half an inch.
    pub fn margin(mut self, margin: Length) -> Self {
        self.contents.setup.margin = margin;
        self
    }

    /// Adds to the margin on the side of the binding: the left of odd pages, and the right of even ones.
    pub fn gutter(mut self, gutter: Length) -> Self {
        self.contents.setup.gutter = gutter;
        self
    }

    /// The number of a PDF's first page of puzzles, from 1 to 99,999.
    pub fn first_page(mut self, number: u32) -> Self {
        self.contents.first_page = number;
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

    /// What [`answers`](Self::answers) has set, so that a caller knows whether the figures need any.
    pub fn has_answers(&self) -> bool {
        self.contents.answers
    }

    /// Whether the playable page goes without the figures' answers and hints, which a pupil could read in its file.
    pub fn secret_answers(mut self, secret: bool) -> Self {
        self.contents.has_secret_answers = secret;
        self
    }

    /// Puts from 1 to 100 answers on each page of a PDF. The default is as many as leave their text at 6 points.
    pub fn answers_per_page(mut self, per_page: usize) -> Self {
        self.contents.answers_per_page = Some(per_page);
        self
    }

    /// Whether each page of puzzles, or a sheet, starts with a line for a name and a date.
    pub fn name_line(mut self, name_line: bool) -> Self {
        self.contents.has_name_line = name_line;
        self
    }

    /// Whether the figures' [seed](Figure::seed) is shown, as it is by default.
    pub fn show_seed(mut self, show: bool) -> Self {
        self.contents.seeds = if show { Seeds::of(&self.contents.figures) } else { Seeds::Nowhere };
        self
    }

    /// Whether the figures' [levels](Figure::level) are shown, as they are by default.
    pub fn show_level(mut self, show: bool) -> Self {
        self.contents.shows_levels = show;
        self
    }

    /// Whether a PDF, SVG or PNG has only black and greys. Colour emoji turn grey too.
    pub fn black(mut self, black: bool) -> Self {
        self.contents.is_black = black;
        self
    }

    /// Translates the fixed words, and those of the bundled models and kinds.
    pub fn language(mut self, language: Language) -> Self {
        self.contents.language = language;
        self
    }

    /// Sets text in this font wherever it has the glyphs and no earlier one has, before the built-in font.
    pub fn font(mut self, path: impl Into<PathBuf>) -> Self {
        self.fonts.push(path.into());
        self
    }

    /// The rules that ask for a mark which cannot be drawn, and why. They are stated in words under the board.
    /// Before them comes a warning if the language lacks some phrases. In [black](Self::black), there are also
    /// warnings of descriptions that name a colour, and of emoji as symbols.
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
        let all = by_model.flat_map(|figures| drawing::warnings(&figures[0].model, self.contents.is_black));
        let untranslated = self.contents.language.warning().cloned();
        untranslated.into_iter().chain(all.filter(|warning| seen.insert(warning.summary()))).collect()
    }

    /// Fails if no page can be laid out with these settings. It needs no figures, so it can come before they are made.
    pub fn check(&self) -> Result<(), InputError> {
        let Contents { per_page, answers_per_page, first_page, setup, .. } = self.contents;
        let counts = [
            ("puzzles", Some(per_page), MOST_PER_PAGE),
            ("answers", answers_per_page, MOST_ANSWERS_PER_PAGE),
        ];
        for (things, count, most) in counts {
            if let Some(count) = count.filter(|count| !(1..=most).contains(count)) {
                let cause = format!("a page cannot hold {count} {things}");
                return Err(InputError::new(cause, format!("choose from 1 to {most}")));
            }
        }
        if !(1..=LAST_FIRST_PAGE).contains(&first_page) {
            let cause = format!("the first page cannot have the number {first_page}");
            return Err(InputError::new(cause, format!("choose from 1 to {LAST_FIRST_PAGE}")));
        }
        setup.check()
    }

    /// Fails if a font cannot be read or may not go into the medium, or if a PNG or PDF would have no font for the title
    /// or the language. Like [`check`](Self::check), it needs no figures.
    pub fn check_fonts(&self, medium: Medium) -> Result<(), InputError> {
        let Contents { title, subtitle, author, has_title_page, language, .. } = &self.contents;
        let fonts = Fonts::new(&self.fonts, language.code())?;
        if medium != Medium::Png {
            fonts.check_embedding()?;
        }
        if !matches!(medium, Medium::Png | Medium::Pdf) {
            return Ok(());
        }
        let on_title_page =
            [subtitle, author].into_iter().flatten().filter(|_| *has_title_page && medium == Medium::Pdf);
        let mut lettering = Lettering::new(fonts);
        for text in title.iter().chain(on_title_page) {
            lettering.line(text, false);
        }
        lettering.line(&notes::in_every_sentence(language), false);
        lettering.check()
    }

    /// The file's bytes. A PNG or PDF fails if no font has some character; SVG and HTML leave that to the browser.
    pub fn write(&self, medium: Medium) -> Result<Vec<u8>, InputError> {
        if self.contents.figures.is_empty() {
            return Err(InputError::new("there is no puzzle to draw", "give at least one"));
        }
        self.check()?;
        let played = matches!(medium, Medium::Html | Medium::PlayerData).then(|| self.contents.for_player());
        let contents = played.as_ref().unwrap_or(&self.contents);
        let language = contents.language.code();
        let fonts = Fonts::new(&self.fonts, language)?;
        let mut typesetter = Typesetter::new(contents, Lettering::new(fonts));
        let title = contents.shown_title();
        match medium {
            Medium::Pdf => pdf::write(contents, &mut typesetter),
            Medium::Png => {
                let sheet = self.sheet(&mut typesetter);
                typesetter.lettering.check()?;
                let write = if contents.is_black { emoji::grey_png } else { png::write };
                write(&sheet, &typesetter.lettering.fonts)
            }
            Medium::Svg => {
                let sheet = self.sheet(&mut typesetter);
                let faces = svg::font_faces(&typesetter.lettering.fonts)?;
                let greying = if contents.is_black { emoji::grey_style(&sheet) } else { "" };
                let head = format!("<title>{}</title><style>{faces}{greying}</style>\n", svg::escape(&title));
                Ok(svg::write(&sheet, language, &head).into())
            }
            Medium::Html => {
                Ok(html::write(&title, &contents.language, &player::data(contents, &mut typesetter)?).into())
            }
            Medium::PlayerData => Ok(player::data(contents, &mut typesetter)?.into()),
        }
    }

    fn sheet(&self, typesetter: &mut Typesetter) -> Scene {
        let mut sheet = typesetter.sheet();
        if self.contents.is_black {
            black::to_grey(&mut sheet);
        }
        sheet
    }
}
