//! What a book holds, which its writers read.

use std::fmt::Display;
use std::sync::Arc;

use super::language::{Language, Topic};
use super::medium::Medium;
use super::paper::PageSetup;
use crate::board::Board;
use crate::error::one_line;
use crate::logic::Step;
use crate::model::Model;
use crate::search::Outcome;

/// One puzzle of a [`Book`](crate::Book), which has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure {
    pub(super) model: Arc<Model>,
    pub(super) puzzle: Board,
    pub(super) answer: Option<Board>,
    pub(super) steps: Arc<[Step]>,
    pub(super) solved: bool,
    pub(super) caption: String,
    number: Option<u64>,
    level: String,
    pub(super) seed: Option<u64>,
}

impl Figure {
    /// Figures that share an `Arc` share the work of drawing their board.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn new(model: &Arc<Model>, puzzle: Board) -> Self {
        model.assert_fits(&puzzle);
        Self {
            model: Arc::clone(model),
            puzzle,
            answer: None,
            steps: Arc::default(),
            solved: false,
            caption: String::new(),
            number: None,
            level: String::new(),
            seed: None,
        }
    }

    /// The solution, for a book's answers and for the playable page's check.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn answer(self, solution: Board) -> Self {
        self.model.assert_fits(&solution);
        Self { answer: Some(solution), ..self }
    }

    /// The [answer](Self::answer) that a search has found, if the medium may have it. A playable page gets only one that
    /// is proved unique, since it would call the right entries of another solution wrong.
    ///
    /// ```
    /// use xsolve::{Book, Medium, Model, Search, Solver};
    /// let model = Model::bundled("hexagram")?;
    /// let solver = Solver::new(&model)?;
    /// let (figure, several) = (solver.figure(model.givens().clone()), solver.solve(model.givens(), &Search::new()));
    /// let page = |figure| Book::new([figure]).write(Medium::Html);
    /// assert_eq!(page(figure.clone().answer_from(&several, Medium::Html))?, page(figure)?);
    /// # Ok::<(), xsolve::InputError>(())
    /// ```
    pub fn answer_from(self, outcome: &Outcome, medium: Medium) -> Self {
        let is_played = matches!(medium, Medium::Html | Medium::PlayerData);
        match &outcome.solution {
            Some(solution) if outcome.is_unique() || !is_played => self.answer(solution.clone()),
            _ => self,
        }
    }

    /// The steps that [`Solver::explain`](crate::Solver::explain) gives for the puzzle, as the playable page's hints.
    pub fn hints(self, steps: Vec<Step>) -> Self {
        Self { steps: steps.into(), ..self }
    }

    /// Draws the answer into the puzzle's own board.
    pub fn solved(self) -> Self {
        Self { solved: true, ..self }
    }

    /// Words above the board, after any number and level.
    pub fn caption(self, caption: &str) -> Self {
        Self { caption: one_line(caption), ..self }
    }

    /// Starts the caption with `Puzzle 3`, in the book's language.
    pub fn number(self, number: u64) -> Self {
        Self { number: Some(number), ..self }
    }

    /// Puts a [`Level`](crate::Level), or any other word for how hard it is, in the caption.
    pub fn level(self, level: impl Display) -> Self {
        Self { level: one_line(&level.to_string()), ..self }
    }

    /// The seed that it was made from. A book prints it once, unless its figures have different ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }
}

/// Where the figures' seeds are printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seeds {
    Nowhere,
    Once(u64),
    InCaptions,
}

impl Seeds {
    pub fn of(figures: &[Figure]) -> Self {
        let mut seeds = figures.iter().filter_map(|figure| figure.seed);
        match seeds.next() {
            None => Self::Nowhere,
            Some(first) if seeds.all(|seed| seed == first) => Self::Once(first),
            Some(_) => Self::InCaptions,
        }
    }
}

/// The figures, and how they are to be laid out.
#[derive(Clone, Debug)]
pub struct Contents {
    pub figures: Vec<Figure>,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    pub has_title_page: bool,
    pub setup: PageSetup,
    pub first_page: u32,
    pub per_page: usize,
    pub answers: bool,
    /// `None` for as many as can be read.
    pub answers_per_page: Option<usize>,
    pub has_secret_answers: bool,
    pub has_name_line: bool,
    pub seeds: Seeds,
    pub shows_levels: bool,
    pub is_black: bool,
    /// Whether it is for the player, and not for paper.
    pub is_played: bool,
    pub language: Language,
}

impl Contents {
    pub fn new(figures: Vec<Figure>) -> Self {
        Self {
            seeds: Seeds::of(&figures),
            figures,
            title: None,
            subtitle: None,
            author: None,
            has_title_page: false,
            setup: PageSetup::default(),
            first_page: 1,
            per_page: 1,
            answers: false,
            answers_per_page: None,
            has_secret_answers: false,
            has_name_line: false,
            shows_levels: true,
            is_black: false,
            is_played: false,
            language: Language::default(),
        }
    }

    pub fn shown_title(&self) -> String {
        let name = self.figures[0].model.name();
        match &self.title {
            Some(title) => title.clone(),
            None if self.figures.iter().all(|figure| figure.model.name() == name) => {
                self.language.translate(name)
            }
            None => self.language.word("Puzzles").to_owned(),
        }
    }

    /// The whole line above a board, perhaps with its model's name.
    pub fn caption(&self, figure: &Figure, with_name: bool) -> String {
        let language = &self.language;
        let parts = [
            figure.number.map(|number| language.say("Puzzle {number}", &[("number", &number.to_string())])),
            with_name.then(|| language.translate(figure.model.name())),
            self.shows_levels.then(|| language.translate_among(Topic::Captions, &figure.level)),
            Some(language.translate_among(Topic::Captions, &figure.caption)),
            figure.seed.filter(|_| self.seeds == Seeds::InCaptions).map(|seed| self.in_words(seed)),
        ];
        joined(parts.into_iter().flatten())
    }

    /// `seed 7`, if that is to be printed once for the book.
    pub fn seed_words(&self) -> Option<String> {
        if let Seeds::Once(seed) = self.seeds { Some(self.in_words(seed)) } else { None }
    }

    fn in_words(&self, seed: u64) -> String {
        self.language.say("seed {seed}", &[("seed", &seed.to_string())])
    }

    /// What the player shows: one puzzle at a time and in colour, so each figure's `caption` is whole. A seed that is
    /// printed once is in the first.
    pub fn for_player(&self) -> Self {
        let mut played = Self { is_black: false, is_played: true, ..self.clone() };
        let mut seed = self.seed_words();
        for figure in &mut played.figures {
            let parts = [self.caption(figure, false), seed.take().unwrap_or_default()];
            figure.caption = joined(parts);
            if self.has_secret_answers {
                (figure.answer, figure.steps) = (None, Arc::default());
            }
        }
        played
    }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
