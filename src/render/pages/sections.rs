//! Divides a book into sections, and sets the heading of each.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::Frame;
use super::typesetter::Typesetter;
use crate::render::contents::Figure;
use crate::render::drawing::Drawing;
use crate::render::notes::Note;
use crate::render::scene::Scene;
use crate::render::spot::{Spot, spot};

/// Neighbouring figures under one heading. It has what they all share, and the rest goes with each board.
#[derive(Clone)]
pub struct Section<'b> {
    pub figures: &'b [Figure],
    /// Their places in the book.
    places: Range<usize>,
    /// The name, the description and the sentence are `None` if the figures do not all have the same.
    name: Option<&'b str>,
    description: Option<String>,
    sentence: Option<String>,
    /// The marks and rules of its first figure.
    notes: Vec<String>,
    pub frame: Frame,
    /// The size of the smallest text on any of its answers, in cells.
    pub smallest_text: f32,
    /// The book's title, if that heads it.
    title: Option<String>,
}

impl<'b> Section<'b> {
    /// What tells a type of puzzle, as far as a model says it itself.
    fn label(&self) -> (&'b str, &'b str, &'b [String]) {
        let model = &self.figures[0].model;
        (model.name(), model.description(), model.symbols())
    }

    /// Whether the next figure, which is all that `next` has, is of this section's type.
    fn is_continued_by(&self, next: &Self) -> bool {
        let (own, other) = (&self.figures[0], &next.figures[0]);
        // A template may happen to lay out regions that are called something else, such as boxes.
        let is_of_one_run = own.seed.is_some() && own.seed == other.seed;
        self.label() == next.label() && (self.sentence == next.sentence || is_of_one_run)
    }

    fn differs_only_in_name(&self, other: &Self) -> bool {
        (&self.description, &self.sentence, &self.notes)
            == (&other.description, &other.sentence, &other.notes)
    }

    /// Takes in the section that follows it among the book's `figures`.
    fn absorb(&mut self, next: &Self, figures: &'b [Figure]) {
        self.places.end = next.places.end;
        self.figures = &figures[self.places.clone()];
        self.name.take_if(|name| Some(*name) != next.name);
        self.description.take_if(|description| Some(&*description) != next.description.as_ref());
        self.sentence.take_if(|sentence| Some(&*sentence) != next.sentence.as_ref());
        self.frame = self.frame.with(next.frame);
        self.smallest_text = self.smallest_text.min(next.smallest_text);
    }

    /// The rules of one of its boards that the heading does not give.
    pub fn own_rules(&self, drawing: &Drawing) -> Vec<Note> {
        let description = self.description.is_none().then(|| drawing.description.clone());
        let sentence = self.sentence.is_none().then(|| drawing.sentence.text.clone());
        description.into_iter().chain(sentence).map(Note::from).collect()
    }

    pub fn answered(&self) -> Vec<&'b Figure> {
        self.figures.iter().filter(|figure| figure.answer.is_some()).collect()
    }
}

impl<'b> Typesetter<'b> {
    /// The runs of figures that have one name and one type. Those of a template each have a model of their own.
    pub(super) fn runs(&mut self) -> Vec<Section<'b>> {
        let (figures, mut runs) = (&self.book.figures, Vec::<Section>::new());
        for of_one_model in figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
            let start = runs.last().map_or(0, |last| last.places.end);
            let next = self.run(start..start + of_one_model.len());
            match runs.last_mut() {
                Some(last) if last.is_continued_by(&next) => last.absorb(&next, figures),
                _ => runs.push(next),
            }
        }
        self.entitled(runs)
    }

    /// For figures that share their model.
    fn run(&mut self, places: Range<usize>) -> Section<'b> {
        let figures = &self.book.figures[places.clone()];
        let drawing = self.drawing(&figures[0]);
        Section {
            figures,
            places,
            name: Some(figures[0].model.name()),
            description: Some(drawing.description.clone()),
            sentence: Some(drawing.sentence.text.clone()),
            notes: drawing.notes.iter().map(|note| note.text.clone()).collect(),
            frame: Frame::of(&drawing),
            smallest_text: drawing.smallest_text(),
            title: None,
        }
    }

    /// Joins the runs that would otherwise each have a page that is mostly blank: those that differ only in name,
    /// single puzzles, and types that take turns within a page.
    pub(super) fn sections(&self, runs: &[Section<'b>]) -> Vec<Section<'b>> {
        let mut turns = FxHashMap::<_, usize>::default();
        for run in runs {
            *turns.entry(run.label()).or_default() += 1;
        }
        let is_stray = |run: &Section<'b>| {
            let count = run.figures.len();
            count == 1 || (count < self.book.per_page && turns[&run.label()] > 1)
        };
        let belong_together =
            |a: &Section<'b>, b: &Section<'b>| a.differs_only_in_name(b) || (is_stray(a) && is_stray(b));
        let joined = |runs: &[Section<'b>]| {
            let mut section = runs[0].clone();
            runs[1..].iter().for_each(|run| section.absorb(run, &self.book.figures));
            section
        };
        self.entitled(runs.chunk_by(belong_together).map(joined).collect())
    }

    /// The book's title heads its only section, unless it has a title page.
    fn entitled(&self, mut sections: Vec<Section<'b>>) -> Vec<Section<'b>> {
        if let [only] = &mut sections[..]
            && !self.book.has_title_page
        {
            only.title = self.book.title.clone();
        }
        sections
    }

    fn title(&self, section: &Section) -> String {
        let language = &self.book.language;
        let name = || {
            section.name.map_or_else(|| language.word("Puzzles").to_owned(), |name| language.translate(name))
        };
        section.title.clone().unwrap_or_else(name)
    }

    /// The line above a board. It has the model's name if the heading does not.
    pub(super) fn caption(&self, section: &Section, figure: &Figure) -> String {
        self.book.caption(figure, section.name.is_none())
    }

    /// The book's own title, unless that heads its only section.
    pub(super) fn title_above(&self, sections: &[Section]) -> Option<Note> {
        let is_a_heading = |title: &String| matches!(sections, [only] if self.title(only) == *title);
        self.book.title.clone().filter(|title| !is_a_heading(title)).map(Note::from)
    }

    /// The section's title and rules, with the rules at `size`.
    pub(super) fn heading(&mut self, section: &Section, room: Spot, size: f32) -> Scene {
        let mut heading =
            self.block(&[&self.title(section).into()], true, 1.8 * size, spot(room.x, room.y / 2.0));
        let rules: Vec<Note> =
            section.description.iter().chain(&section.sentence).cloned().map(Note::from).collect();
        heading
            .stack(self.block(&Vec::from_iter(&rules), false, size, room - spot(0.0, heading.size.y)), 0.0);
        heading
    }

    pub(super) fn answers_heading(&mut self, section: &Section, room: Spot, size: f32) -> Scene {
        let title = self.book.language.say("{title}: answers", &[("title", &self.title(section))]);
        self.block(&[&title.into()], true, 1.5 * size, room)
    }
}
