//! A page of puzzles: their heading, their boards, and the notes that they share.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{Frame, Grid};
use super::sections::Section;
use super::typesetter::{RULES, Typesetter};
use crate::render::contents::Figure;
use crate::render::design::Appearance;
use crate::render::drawing::Drawing;
use crate::render::notes::Note;
use crate::render::scene::Scene;
use crate::render::spot::{Spot, spot};

/// The sizes of captions and shared notes, and of the notes under one board of several.
const NOTES: f32 = 9.0;
const OWN_NOTES: f32 = 8.0;

/// The most of a page that its heading may take, and of a page or a slot that notes may.
const HEADING_SHARE: f32 = 0.25;
const NOTES_SHARE: f32 = 0.4;

/// Even the smallest board is this many cells across a page, so that it does not look like a poster.
const FEWEST_CELLS: f32 = 5.0;

/// Square boards leave some of a page's height, which widens each gap between its parts by at most this.
const MOST_SLACK: f32 = 24.0;

impl<'b> Typesetter<'b> {
    /// The figures, in the first of so many slots.
    pub(super) fn puzzle_page(
        &mut self,
        section: &Section,
        figures: &'b [Figure],
        slots: usize,
        area: Spot,
    ) -> Scene {
        let drawings: Vec<Rc<Drawing>> = figures.iter().map(|figure| self.drawing(figure)).collect();
        let rules: Vec<Vec<Note>> = drawings.iter().map(|drawing| section.own_rules(drawing)).collect();
        let mut notes: Vec<Vec<&Note>> = rules
            .iter()
            .zip(&drawings)
            .map(|(rules, drawing)| rules.iter().chain(&drawing.notes).collect())
            .collect();
        let shared = take_shared(&mut notes, &drawings);
        let mut page = self.heading(section, spot(area.x, HEADING_SHARE * area.y), RULES);
        let foot = self.block(&shared, false, NOTES, spot(area.x, NOTES_SHARE * area.y));
        let pad = NOTES.min(area.y / 50.0);
        let room = area - spot(0.0, page.size.y + foot.size.y + 2.0 * pad);

        let caption =
            if figures.iter().all(|figure| self.caption(section, figure).is_empty()) { 0.0 } else { NOTES };
        let mut grid = Grid::fill(room, slots, frame(section, &drawings), caption);
        grid.cell = grid.cell.min(area.x.min(area.y) / FEWEST_CELLS);
        let own_room = spot(grid.slot.x, NOTES_SHARE * grid.slot.y);
        let notes: Vec<Scene> =
            notes.iter().map(|notes| self.board_notes(notes, OWN_NOTES, own_room)).collect();
        let longest_notes = notes.iter().map(|notes| notes.size.y).fold(0.0, f32::max);
        let grid = grid.leaving(longest_notes);

        let full_rows = slots.div_ceil(grid.columns) as f32;
        let tallest = grid.height() + longest_notes;
        let slack = (full_rows * (grid.slot.y - tallest) / (full_rows + 1.0)).min(MOST_SLACK);
        let mut boards = figures.iter().zip(&drawings).zip(notes);
        for row in 0..figures.len().div_ceil(grid.columns) {
            let in_row = boards.by_ref().take(grid.columns);
            let set = in_row.map(|((figure, drawing), notes)| {
                self.figure(&self.caption(section, figure), figure, drawing, figure.solved, grid, notes)
            });
            page.stack(grid.row(set), slack + if row == 0 { pad } else { grid.gap });
        }
        page.stack(foot, pad + slack / 2.0);
        page
    }
}

/// The section's, so that all its pages look alike, unless it has far larger boards than this page.
fn frame(section: &Section, drawings: &[Rc<Drawing>]) -> Frame {
    let own = drawings.iter().map(|drawing| Frame::of(drawing)).reduce(Frame::with).unwrap_or(section.frame);
    if own.is_far_smaller_than(section.frame) { own } else { section.frame }
}

/// Takes from each board's notes those that can stand once for the page: what all the boards have, and what is
/// about a mark that means nothing else on any of them.
fn take_shared<'d>(boards: &mut [Vec<&'d Note>], drawings: &[Rc<Drawing>]) -> Vec<&'d Note> {
    let mut boards_with = FxHashMap::<&str, FxHashSet<usize>>::default();
    let mut meanings = FxHashMap::<&Appearance, FxHashSet<&str>>::default();
    for decoration in drawings.iter().flat_map(|drawing| &drawing.decorations) {
        meanings.entry(decoration).or_default().insert("");
    }
    for (board, notes) in boards.iter().enumerate() {
        for &note in notes {
            boards_with.entry(&note.text).or_default().insert(board);
            if let Some(mark) = &note.mark {
                meanings.entry(mark).or_default().insert(&note.text);
            }
        }
    }
    let count = boards.len();
    // Groups and layers also have shading, circles and borders, which another board's note could be taken to explain.
    let are_alike =
        drawings.iter().all(|drawing| drawing.layers.is_empty() && drawing.sentence == drawings[0].sentence);
    let is_shared = |note: &mut &Note| {
        let has_one_meaning = are_alike && note.mark.as_ref().is_some_and(|mark| meanings[mark].len() == 1);
        has_one_meaning || boards_with[note.text.as_str()].len() == count
    };
    // A board with a lone mark has no sample of it, so the fullest legend goes first.
    let mut fullest_first: Vec<_> = boards.iter_mut().collect();
    fullest_first.sort_by_key(|notes| std::cmp::Reverse(notes.len()));
    let (mut shared, mut seen) = (Vec::new(), FxHashSet::default());
    for notes in fullest_first {
        shared.extend(notes.extract_if(.., is_shared).filter(|&note| seen.insert(note.text.as_str())));
    }
    shared
}
