//! The pages of answers. A section follows the one before it on the same page, while there is room.

use super::grid::{CAPTION, Frame, GAP, Grid};
use super::sections::Section;
use super::typesetter::{RULES, Typesetter};
use crate::render::scene::Scene;
use crate::render::spot::{Spot, spot};

pub const MOST_ANSWERS_PER_PAGE: usize = 100;

/// The size of an answer's caption.
const CAPTIONS: f32 = 8.0;

/// Unless the number of answers on a page is given, no cell is narrower than this, and no text smaller.
const LEAST_CELL: f32 = 15.0;
const LEAST_TEXT: f32 = 6.0;

/// However few the answers are, none takes more than a quarter of a page unless it could not be read there.
const FEWEST_SLOTS: usize = 4;

/// The most of a page that a section's heading may take.
const HEADING_SHARE: f32 = 0.15;

/// Between a heading and the first row.
const PAD: f32 = 4.0;

impl<'b> Typesetter<'b> {
    /// Hands each page to `print`.
    pub(super) fn answer_pages<E>(
        &mut self,
        sections: &[Section<'b>],
        area: Spot,
        mut print: impl FnMut(&mut Self, Scene) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut page, mut on_page) = (Scene::default(), 0);
        let most = self.count_for_one_page(sections, area).unwrap_or(MOST_ANSWERS_PER_PAGE);
        for section in sections {
            let (heading, room) = self.heading_and_room(section, area);
            let per_page =
                self.book.answers_per_page.unwrap_or_else(|| self.legible_count(section, room).min(most));
            let grid = Grid::fill(room, per_page, section.frame, CAPTIONS);
            let mut answered = &section.answered()[..];
            while !answered.is_empty() {
                let lead = if on_page == 0 { 0.0 } else { GAP };
                let rows = (room.y - page.size.y - lead + grid.gap) / (grid.height() + grid.gap);
                let allowed = self.book.answers_per_page.map_or(per_page, |most| most - on_page);
                let fitting = if on_page == 0 { per_page } else { allowed.min(rows as usize * grid.columns) };
                let (now, later) = answered.split_at(fitting.min(answered.len()));
                for (row, figures) in now.chunks(grid.columns).enumerate() {
                    if row == 0 {
                        page.stack(heading.clone(), lead);
                    }
                    let set = figures
                        .iter()
                        .map(|figure| self.answer(&self.caption(section, figure), figure, grid));
                    page.stack(grid.row(set), if row == 0 { PAD } else { grid.gap });
                }
                (answered, on_page) = (later, on_page + now.len());
                if !later.is_empty() {
                    print(self, std::mem::take(&mut page))?;
                    on_page = 0;
                }
            }
        }
        if on_page > 0 { print(self, page) } else { Ok(()) }
    }

    /// A section's heading, and what it leaves of a page.
    fn heading_and_room(&mut self, section: &Section, area: Spot) -> (Scene, Spot) {
        let heading = self.answers_heading(section, spot(area.x, HEADING_SHARE * area.y), RULES);
        let room = area - spot(0.0, heading.size.y + PAD);
        (heading, room)
    }

    /// The fewest slots to a page, and so the largest boards, with which all the answers go on one page.
    fn count_for_one_page(&mut self, sections: &[Section], area: Spot) -> Option<usize> {
        let mut parts = Vec::new();
        for section in sections {
            let count = section.answered().len();
            if count > 0 {
                parts.push((section.frame, count, self.heading_and_room(section, area).1));
            }
        }
        let has_room = |&slots: &usize| {
            let height = |&(frame, count, room): &(Frame, usize, Spot)| {
                let grid = Grid::fill(room, slots, frame, CAPTIONS);
                let rows = count.div_ceil(grid.columns) as f32;
                (area.y - room.y) + rows * (grid.height() + grid.gap) - grid.gap + GAP
            };
            parts.len() == 1 || parts.iter().map(height).sum::<f32>() - GAP < area.y
        };
        let total: usize = parts.iter().map(|&(_, count, _)| count).sum();
        let fewest = total.max(self.book.per_page).max(FEWEST_SLOTS);
        (fewest..=MOST_ANSWERS_PER_PAGE).find(has_room)
    }

    /// The most answers that can be read in `room`. They need be no larger than their puzzles.
    fn legible_count(&self, section: &Section, room: Spot) -> usize {
        let cell = LEAST_CELL.max(LEAST_TEXT / section.smallest_text);
        let pitch = section.frame.size() * cell + spot(GAP, GAP + CAPTION * CAPTIONS);
        let (columns, rows) = (((room.x + GAP) / pitch.x) as usize, ((room.y + GAP) / pitch.y) as usize);
        (columns * rows).clamp(self.book.per_page, MOST_ANSWERS_PER_PAGE)
    }
}
