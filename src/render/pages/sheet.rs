//! All of a book's figures on one sheet, which is as large as they need.

use super::grid::{CAPTION, Grid};
use super::sections::Section;
use super::typesetter::Typesetter;
use crate::render::contents::Figure;
use crate::render::scene::Scene;
use crate::render::spot::spot;

const MARGIN: f32 = 16.0;
const GAP: f32 = 22.0;
const CELL: f32 = 44.0;
const TEXT: f32 = 12.0;

/// A small board still has this much width for its notes.
const LEAST_SLOT: f32 = 300.0;

/// A longer line for a name would be of no use.
const LONGEST_NAME_LINE: f32 = 600.0;

impl<'b> Typesetter<'b> {
    pub fn sheet(&mut self) -> Scene {
        let (book, runs) = (self.book, self.runs());
        let sections = self.sections(&runs);
        let slot = sections.iter().map(|section| section.frame.size().x * CELL).fold(LEAST_SLOT, f32::max);
        let longest = sections.iter().map(|section| section.figures.len()).max().unwrap_or(1);
        let columns = longest.min((book.figures.len() - 1).isqrt() + 1);
        let room = spot(columns as f32 * (slot + GAP) - GAP, f32::MAX);
        let grid_of = |typesetter: &Self, section: &Section| {
            let has_captions =
                section.figures.iter().any(|figure| !typesetter.caption(section, figure).is_empty());
            let caption = if has_captions { CAPTION * TEXT } else { 0.0 };
            Grid { columns, slot: spot(slot, f32::MAX), gap: GAP, frame: section.frame, cell: CELL, caption }
        };

        let title = self.title_above(&sections);
        let mut content = self.block(&Vec::from_iter(&title), true, 2.2 * TEXT, room);
        if book.has_name_line {
            content.stack(self.name_line(room.x.min(LONGEST_NAME_LINE)), 0.0);
        }
        for (place, section) in sections.iter().enumerate() {
            content.stack(self.heading(section, room, TEXT), if place == 0 { 0.0 } else { GAP });
            let grid = grid_of(self, section);
            for (row, figures) in section.figures.chunks(columns).enumerate() {
                let set = figures.iter().map(|figure| self.puzzle_on_sheet(section, figure, grid));
                content.stack(grid.row(set), if row == 0 { TEXT } else { GAP });
            }
        }
        for section in sections.iter().filter(|_| book.answers) {
            let grid = grid_of(self, section);
            for (row, figures) in section.answered().chunks(columns).enumerate() {
                if row == 0 {
                    content.stack(self.answers_heading(section, room, TEXT), GAP);
                }
                let set =
                    figures.iter().map(|figure| self.answer(&self.caption(section, figure), figure, grid));
                content.stack(grid.row(set), if row == 0 { TEXT } else { GAP });
            }
        }
        content.stack(self.seed_line(0.8 * TEXT, room.x), TEXT / 2.0);

        let size = spot(room.x, content.size.y) + spot(MARGIN, MARGIN) * 2.0;
        content.shift(spot(MARGIN, MARGIN), 1.0);
        Scene { size, ..content }
    }

    fn puzzle_on_sheet(&mut self, section: &Section, figure: &'b Figure, grid: Grid) -> Scene {
        let drawing = self.drawing(figure);
        let rules = section.own_rules(&drawing);
        let notes = self.board_notes(&Vec::from_iter(rules.iter().chain(&drawing.notes)), TEXT, grid.slot);
        self.figure(&self.caption(section, figure), figure, &drawing, figure.solved, grid, notes)
    }
}
