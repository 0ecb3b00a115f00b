//! Lays figures out: on pages of paper, or on one sheet as large as they need. Lengths are in points.

use std::rc::Rc;
use std::sync::Arc;

use super::contents::{Contents, Figure};
use super::drawing::Drawing;
use super::lettering::Lettering;
use super::notes::Note;
use super::scene::{BLACK, Scene, Text};
use super::spot::{Spot, spot};
use crate::model::Model;

const PAGE_MARGIN: f32 = 42.0;
const SHEET_MARGIN: f32 = 16.0;
const GAP: f32 = 22.0;
const LEADING: f32 = 1.35;
const LARGEST_CELL: f32 = 96.0;
const SHEET_CELL: f32 = 44.0;
const ANSWER_CELL: f32 = 15.0;

/// A cell of a legend's sample, in ems of its text.
const SAMPLE_CELL: f32 = 1.9;

/// Notes that must shrink more than this to keep their samples do without them.
const LEAST_SCALE_OF_SAMPLES: f32 = 0.65;

/// A figure as a puzzle, or as its answer.
#[derive(Clone, Copy)]
struct Item<'b> {
    figure: &'b Figure,
    is_answer: bool,
}

pub struct Typesetter<'b> {
    book: &'b Contents,
    pub lettering: Lettering,
    /// The latest model's drawing. Neighbouring figures mostly share it.
    latest: Option<(&'b Arc<Model>, Rc<Drawing>)>,
}

impl<'b> Typesetter<'b> {
    pub fn new(book: &'b Contents, lettering: Lettering) -> Self {
        Self { book, lettering, latest: None }
    }

    pub fn drawing(&mut self, figure: &'b Figure) -> Rc<Drawing> {
        self.latest.take_if(|(model, _)| !Arc::ptr_eq(model, &figure.model));
        let draw = || {
            (&figure.model, Rc::new(Drawing::new(&figure.model, &self.book.language, &mut self.lettering)))
        };
        Rc::clone(&self.latest.get_or_insert_with(draw).1)
    }

    /// The puzzles, and then the answers if they are wanted.
    fn parts(&self) -> [Vec<Item<'b>>; 2] {
        [false, true].map(|is_answer| {
            let wanted = |figure: &&Figure| !is_answer || self.book.answers && figure.answer.is_some();
            self.book.figures.iter().filter(wanted).map(|figure| Item { figure, is_answer }).collect()
        })
    }

    /// Appends wrapped text to the bottom of `scene`, after the note's sample if it has one.
    fn paragraph(&mut self, scene: &mut Scene, note: &Note, bold: bool, size: f32) {
        let (top, mut indent, mut least_bottom) = (scene.size.y, 0.0, 0.0);
        if let Some(sample) = &note.sample {
            let cell = SAMPLE_CELL * size;
            scene.place(sample.clone(), spot(0.0, top), cell);
            (indent, least_bottom) = (sample.size.x * cell + 0.4 * size, top + 1.1 * cell);
            scene.size.y += (cell - size * LEADING) / 2.0;
        }
        for line in self.lettering.wrap(&note.text, bold, (scene.size.x - indent) / size) {
            scene.write(Text {
                line,
                at: spot(indent, scene.size.y + size),
                centred: false,
                size,
                colour: BLACK,
            });
            scene.size.y += size * LEADING;
        }
        scene.size.y = scene.size.y.max(least_bottom);
    }

    /// Paragraphs at `size`, or as much smaller as they must be to fit the room.
    fn block(&mut self, texts: &[(&Note, bool, f32)], room: Spot) -> Scene {
        let (mut scale, mut texts) = (1.0, texts);
        let joined = Note::from(texts.iter().map(|text| text.0.text.as_str()).collect::<Vec<_>>().join("  "));
        let run_on = texts.first().map(|&(_, bold, size)| (&joined, bold, size));
        loop {
            let mut scene = Scene { size: spot(room.x, 0.0), shapes: Vec::new() };
            texts
                .iter()
                .filter(|text| !text.0.text.is_empty())
                .for_each(|&(text, bold, size)| self.paragraph(&mut scene, text, bold, size * scale));
            if scene.size.y <= room.y {
                return scene;
            }
            let keeps_samples =
                scale > LEAST_SCALE_OF_SAMPLES && texts.iter().any(|text| text.0.sample.is_some());
            if texts.len() > 2 && !keeps_samples {
                // Many short notes take far less room as one paragraph.
                (scale, texts) = (1.0, run_on.as_slice());
            } else {
                scale *= (room.y / scene.size.y).sqrt().min(0.93);
            }
        }
    }

    /// The title, and the first figure's sentence.
    fn header(&mut self, first: Item<'b>, room: Spot, size: f32) -> Scene {
        let (drawing, title) = (self.drawing(first.figure), self.book.shown_title());
        let mut header = match first.is_answer {
            true => self.block(
                &[(
                    &self.book.language.say("{title}: answers", &[("title", &title)]).into(),
                    true,
                    1.5 * size,
                )],
                room,
            ),
            false => self.block(&[(&title.into(), true, 1.8 * size), (&drawing.sentence, false, size)], room),
        };
        header.size.y += size;
        header
    }

    /// A caption, a board and its notes, within `room`. What is in `said` stands elsewhere on the page.
    fn figure(
        &mut self,
        Item { figure, is_answer }: Item<'b>,
        said: &[&Note],
        room: Spot,
        cell: f32,
        size: f32,
    ) -> Scene {
        let drawing = self.drawing(figure);
        let board = drawing.filled(
            &figure.model,
            &figure.puzzle,
            figure.answer.as_ref().filter(|_| is_answer || figure.solved),
            &mut self.lettering,
        );
        let notes = [&drawing.sentence]
            .into_iter()
            .chain(&drawing.notes)
            .filter(|note| !is_answer && !said.contains(note));
        let notes = self
            .block(&notes.map(|note| (note, false, size)).collect::<Vec<_>>(), spot(room.x, 0.45 * room.y));
        let caption = if figure.caption.is_empty() { 0.0 } else { (1.6 * size).min(0.15 * room.y) };
        let pad = if notes.size.y > 0.0 { 0.5 * caption.max(size).min(0.1 * room.y) } else { 0.0 };
        let scale =
            cell.min(room.x / board.size.x).min((room.y - caption - pad - notes.size.y) / board.size.y);
        let (drawn, mut scene) = (board.size * scale, Scene::default());
        let left = (room.x - drawn.x) / 2.0;
        if caption > 0.0 {
            let line = self.lettering.line(&self.book.language.translate(&figure.caption), true);
            let size = (caption / 1.6).min((room.x - left) / line.width);
            scene.write(Text { line, at: spot(left, caption / 1.6), centred: false, size, colour: BLACK });
        }
        scene.size = spot(room.x, caption + drawn.y + pad + notes.size.y);
        scene.place(board, spot(left, caption), scale);
        let spare = if notes.shapes.is_empty() { 0.0 } else { room.x - notes.bounds()[1].x };
        scene.place(notes, spot(left.min(spare).max(0.0), caption + drawn.y + pad), 1.0);
        scene
    }

    /// All figures on one sheet.
    pub fn sheet(&mut self) -> Scene {
        const TEXT: f32 = 12.0;
        let parts = self.parts();
        let widest = parts[0].iter().map(|item| self.drawing(item.figure).empty.size.x).fold(0.0, f32::max);
        let room = spot((widest * SHEET_CELL).max(300.0), f32::MAX);
        let columns = (parts[0].len() - 1).isqrt() + 1;
        let width = columns as f32 * (room.x + GAP) - GAP;
        let (mut sheet, mut y) = (Scene::default(), SHEET_MARGIN);
        for items in parts.iter().filter(|items| !items.is_empty()) {
            let (header, first) =
                (self.header(items[0], spot(width, f32::MAX), TEXT), self.drawing(items[0].figure));
            let height = header.size.y;
            sheet.place(header, spot(SHEET_MARGIN, y), 1.0);
            y += height;
            for row in items.chunks(columns) {
                let mut tallest = 0f32;
                for (column, &item) in row.iter().enumerate() {
                    let figure = self.figure(item, &[&first.sentence], room, SHEET_CELL, TEXT);
                    tallest = tallest.max(figure.size.y);
                    sheet.place(figure, spot(SHEET_MARGIN + column as f32 * (room.x + GAP), y), 1.0);
                }
                y += tallest + GAP;
            }
        }
        sheet.size = spot(width + 2.0 * SHEET_MARGIN, y - GAP + SHEET_MARGIN);
        sheet
    }

    /// Hands `print` one page at a time, so that a long book needs little memory.
    pub fn pages<E>(&mut self, mut print: impl FnMut(&Scene, &Lettering) -> Result<(), E>) -> Result<(), E> {
        let (paper, mut number) = (self.book.paper.size(), 0);
        let area = paper - spot(2.0, 2.0) * PAGE_MARGIN;
        for items in self.parts().iter().filter(|items| !items.is_empty()) {
            let small = self.drawing(items[0].figure).empty.size * ANSWER_CELL + spot(GAP, 1.8 * GAP);
            let answers = ((area.x + GAP) / small.x) as usize * (area.y / small.y) as usize;
            let per_page =
                if items[0].is_answer { answers.max(self.book.per_page) } else { self.book.per_page };
            for items in items.chunks(per_page) {
                let mut page = self.page(items, per_page, area);
                number += 1;
                page.write(self.lettering.centred(
                    &number.to_string(),
                    false,
                    spot(paper.x / 2.0, paper.y - 0.6 * PAGE_MARGIN),
                    8.0,
                    area.x,
                ));
                print(&Scene { size: paper, ..page }, &self.lettering)?;
            }
        }
        Ok(())
    }

    fn page(&mut self, items: &[Item<'b>], per_page: usize, area: Spot) -> Scene {
        let (header, first) =
            (self.header(items[0], spot(area.x, area.y / 5.0), 10.0), self.drawing(items[0].figure));
        let top = header.size.y;
        // Notes that all the page's puzzles share stand once, under the last row.
        let is_shared = per_page > 1
            && !items[0].is_answer
            && items.iter().all(|item| self.drawing(item.figure).notes == first.notes);
        let shared = if is_shared { &first.notes[..] } else { &[] };
        let foot = self.block(
            &shared.iter().map(|note| (note, false, 9.0)).collect::<Vec<_>>(),
            spot(area.x, area.y / 3.0),
        );
        let said: Vec<&Note> = shared.iter().chain([&first.sentence]).collect();
        let (area, mut bottom) = (area - spot(0.0, foot.size.y + GAP / 2.0), 0f32);
        let slot = |columns: usize| {
            spot(
                (area.x + GAP) / columns as f32 - GAP,
                (area.y - top + GAP) / per_page.div_ceil(columns) as f32 - GAP,
            )
        };
        let cell = |columns: &usize| {
            (slot(*columns).x / first.empty.size.x).min((slot(*columns).y - GAP) / first.empty.size.y)
        };
        let columns = (1..=per_page).max_by(|a, b| cell(a).total_cmp(&cell(b))).unwrap_or(1);
        let (room, mut page) = (slot(columns), Scene::default());
        page.place(header, spot(PAGE_MARGIN, PAGE_MARGIN), 1.0);
        for (place, &item) in items.iter().enumerate() {
            let figure = self.figure(item, &said, room, LARGEST_CELL, if per_page > 2 { 8.0 } else { 10.0 });
            let corner = spot(
                (place % columns) as f32 * (room.x + GAP),
                top + (place / columns) as f32 * (room.y + GAP),
            );
            bottom = bottom.max(corner.y + figure.size.y);
            page.place(figure, corner + spot(PAGE_MARGIN, PAGE_MARGIN), 1.0);
        }
        page.place(foot, spot(PAGE_MARGIN, PAGE_MARGIN + bottom + GAP / 2.0), 1.0);
        page
    }
}
