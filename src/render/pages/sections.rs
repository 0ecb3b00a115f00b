//! Divides a book into runs of one type of puzzle, and sets the heading of each.

use std::sync::Arc;

use super::grid::Frame;
use super::typesetter::Typesetter;
use crate::render::contents::Figure;
use crate::render::notes::Note;
use crate::render::scene::Scene;
use crate::render::spot::{Spot, spot};

/// Neighbouring figures of one type. Those of a template each have a model of their own.
pub struct Section<'b> {
    pub figures: &'b [Figure],
    title: String,
    description: Note,
    /// `None` if the figures do not all have the same.
    pub sentence: Option<Note>,
    pub frame: Frame,
    /// The size of the smallest text on any of its answers, in cells.
    pub smallest_text: f32,
}

impl<'b> Section<'b> {
    /// Whether the next figure, which is all that `next` has, is of this section's type.
    fn takes(&self, next: &Self) -> bool {
        let (own, other) = (&self.figures[0], &next.figures[0]);
        let is_alike = own.model.name() == other.model.name()
            && own.model.description() == other.model.description()
            && own.model.symbols() == other.model.symbols();
        // A template may happen to lay out regions that are called something else, such as boxes.
        let is_of_one_run = own.seed.is_some() && own.seed == other.seed;
        is_alike && (self.sentence == next.sentence || is_of_one_run)
    }

    pub fn answered(&self) -> Vec<&'b Figure> {
        self.figures.iter().filter(|figure| figure.answer.is_some()).collect()
    }
}

impl<'b> Typesetter<'b> {
    pub(super) fn sections(&mut self) -> Vec<Section<'b>> {
        let (book, mut sections) = (self.book, Vec::<Section>::new());
        let mut start = 0;
        for figures in book.figures.chunk_by(|a, b| Arc::ptr_eq(&a.model, &b.model)) {
            let next = self.section(figures);
            match sections.last_mut() {
                Some(last) if last.takes(&next) => {
                    last.figures = &book.figures[start..][..last.figures.len() + figures.len()];
                    last.sentence.take_if(|sentence| Some(&*sentence) != next.sentence.as_ref());
                    last.frame = last.frame.with(next.frame);
                    last.smallest_text = last.smallest_text.min(next.smallest_text);
                }
                last => {
                    start += last.map_or(0, |last| last.figures.len());
                    sections.push(next);
                }
            }
        }
        if let [only] = &mut sections[..]
            && !book.has_title_page
        {
            only.title = book.shown_title();
        }
        sections
    }

    /// For figures that share their model.
    fn section(&mut self, figures: &'b [Figure]) -> Section<'b> {
        let drawing = self.drawing(&figures[0]);
        Section {
            figures,
            title: self.book.language.translate(figures[0].model.name()),
            description: drawing.description.clone().into(),
            sentence: Some(drawing.sentence.text.clone().into()),
            frame: Frame::of(&drawing),
            smallest_text: drawing.smallest_text(),
        }
    }

    /// The book's own title, unless that heads its only section.
    pub(super) fn title_above(&self, sections: &[Section]) -> Option<Note> {
        let is_a_heading = |title: &String| matches!(sections, [only] if only.title == *title);
        self.book.title.clone().filter(|title| !is_a_heading(title)).map(Note::from)
    }

    /// The section's title and rules, with the rules at `size`.
    pub(super) fn heading(&mut self, section: &Section, room: Spot, size: f32) -> Scene {
        let mut heading =
            self.block(&[&section.title.clone().into()], true, 1.8 * size, spot(room.x, room.y / 2.0));
        let rules: Vec<&Note> = [&section.description].into_iter().chain(&section.sentence).collect();
        heading.stack(self.block(&rules, false, size, room - spot(0.0, heading.size.y)), 0.0);
        heading
    }

    pub(super) fn answers_heading(&mut self, section: &Section, room: Spot, size: f32) -> Scene {
        let title = self.book.language.say("{title}: answers", &[("title", &section.title)]);
        self.block(&[&title.into()], true, 1.5 * size, room)
    }
}
