//! What a book has besides its puzzles: a title page, a line for a name and a date, and the foot of a page.

use super::typesetter::{LEADING, RULES, Typesetter};
use crate::render::scene::{Scene, Text, pen};
use crate::render::spot::{Spot, spot};

/// The size of a page's number, of the seed and of a running title.
pub const SMALL: f32 = 8.0;

impl Typesetter<'_> {
    /// The title, subtitle and author, each centred in its own band of the page.
    pub(super) fn title_page(&mut self, area: Spot) -> Scene {
        let book = self.book;
        let title = book.shown_title();
        // Each band's text, whether it is bold, how many ems go across the page, and its top and bottom.
        let bands = [
            (Some(&title), true, 14.0, [0.1, 0.4]),
            (book.subtitle.as_ref(), false, 26.0, [0.42, 0.6]),
            (book.author.as_ref(), false, 26.0, [0.7, 0.9]),
        ];
        let mut page = Scene { size: area, shapes: Vec::new() };
        for (text, is_title, ems, [top, bottom]) in bands {
            let Some(text) = text else { continue };
            let room = spot(area.x, (bottom - top) * area.y);
            let block = self.block(&[&text.clone().into()], is_title, area.x.min(area.y) / ems, room);
            // The title sits on its subtitle, however many lines it has.
            let top = top * area.y + if is_title { room.y - block.size.y } else { 0.0 };
            for line in block.texts() {
                page.write(Text { at: spot(area.x / 2.0, top + line.at.y), centred: true, ..line.clone() });
            }
        }
        page
    }

    /// `Name ________  Date ____`, with room above it to write in.
    pub(super) fn name_line(&mut self, width: f32) -> Scene {
        /// A narrow page has smaller words, so that it is this many ems wide.
        const FEWEST_EMS: f32 = 25.0;
        let size = RULES.min(width / FEWEST_EMS);
        let (baseline, mut scene) = (1.8 * size, Scene { size: spot(width, 2.8 * size), shapes: Vec::new() });
        // A name is about twice as long as a date.
        for (word, from, to) in [("Name", 0.0, 0.62 * width), ("Date", 0.66 * width, width)] {
            let word = self.book.language.word(word);
            let label = self.label(word, false, spot(from, baseline), size, (to - from) / 2.0);
            let start = from + (label.line.width + 0.5) * label.size;
            scene.write(label);
            scene.stroke(vec![spot(start, baseline), spot(to, baseline)], pen(0, 0.5));
        }
        scene
    }

    /// The seed, in a line that is empty if it is not to be printed.
    pub(super) fn seed_line(&mut self, size: f32, width: f32) -> Scene {
        let Some(seed) = self.book.seed_words() else { return Scene::default() };
        let mut scene = Scene { size: spot(width, LEADING * size), shapes: Vec::new() };
        scene.write(self.label(&seed, false, spot(0.0, size), size, width));
        scene
    }

    /// The page's number, and beside the first one the seed.
    pub(super) fn foot(&mut self, number: u32, width: f32) -> Scene {
        /// The seed keeps to this much of the line, and so clear of the number.
        const SEED_SHARE: f32 = 0.4;
        let is_first = number == self.book.first_page;
        let mut foot = if is_first { self.seed_line(SMALL, SEED_SHARE * width) } else { Scene::default() };
        let number = self.label(&number.to_string(), false, spot(width / 2.0, SMALL), SMALL, width);
        foot.write(Text { centred: true, ..number });
        foot
    }
}
