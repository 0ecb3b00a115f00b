//! Sets the pieces that pages and sheets are made of: blocks of text, and boards under their captions.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::{CAPTION, Frame, Grid};
use super::hairlines::widened;
use crate::model::Model;
use crate::render::contents::{Contents, Figure};
use crate::render::drawing::Drawing;
use crate::render::lettering::Lettering;
use crate::render::notes::Note;
use crate::render::scene::{BLACK, Scene, Text};
use crate::render::spot::{Spot, spot};

/// From one line to the next, in ems.
pub const LEADING: f32 = 1.35;

/// The size of the rules at the head of a page.
pub const RULES: f32 = 10.0;

/// A cell of a legend's sample, in ems of its text.
const SAMPLE_CELL: f32 = 1.9;

/// Notes that must shrink more than this to keep their samples do without them.
const LEAST_SCALE_OF_SAMPLES: f32 = 0.65;

/// Drawings are kept until they have so many shapes in all, which is some hundreds of boards and tens of megabytes.
const MOST_KEPT_SHAPES: usize = 100_000;

pub struct Typesetter<'b> {
    pub(super) book: &'b Contents,
    pub lettering: Lettering,
    /// By their models' addresses. Each is needed for its section, for its puzzle and for its answer.
    kept: FxHashMap<*const Model, Rc<Drawing>>,
    kept_shapes: usize,
    /// The latest that was not kept. Neighbouring figures mostly share it.
    latest: Option<(*const Model, Rc<Drawing>)>,
}

impl<'b> Typesetter<'b> {
    pub fn new(book: &'b Contents, lettering: Lettering) -> Self {
        Self { book, lettering, kept: FxHashMap::default(), kept_shapes: 0, latest: None }
    }

    pub fn drawing(&mut self, figure: &'b Figure) -> Rc<Drawing> {
        let address = Arc::as_ptr(&figure.model);
        let latest = self.latest.as_ref().filter(|latest| latest.0 == address).map(|latest| &latest.1);
        if let Some(drawing) = latest.or_else(|| self.kept.get(&address)) {
            return Rc::clone(drawing);
        }
        let drawing = Rc::new(Drawing::new(&figure.model, self.book, &mut self.lettering));
        if self.kept_shapes < MOST_KEPT_SHAPES {
            self.kept_shapes += drawing.empty.shapes.len();
            self.kept.insert(address, Rc::clone(&drawing));
        } else {
            self.latest = Some((address, Rc::clone(&drawing)));
        }
        drawing
    }

    /// One line that starts at `at`, made smaller if it is wider than `room`.
    pub(super) fn label(&mut self, text: &str, bold: bool, at: Spot, size: f32, room: f32) -> Text {
        let line = self.lettering.line(text, bold);
        Text { size: size.min(room / line.width), line, at, centred: false, colour: BLACK }
    }

    /// Appends wrapped text to the bottom of `scene`, after the note's sample if it has one.
    fn paragraph(&mut self, scene: &mut Scene, note: &Note, bold: bool, size: f32) {
        let (top, mut indent, mut least_bottom) = (scene.size.y, 0.0, 0.0);
        if let Some(sample) = &note.sample {
            let cell = SAMPLE_CELL * size;
            scene.place(widened(sample.clone(), cell), spot(0.0, top), cell);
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
    pub(super) fn block(&mut self, notes: &[&Note], bold: bool, size: f32, room: Spot) -> Scene {
        let joined = Note::from(notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join("  "));
        let run_on = [&joined];
        let (mut scale, mut notes) = (1.0, notes);
        loop {
            let mut scene = Scene { size: spot(room.x, 0.0), shapes: Vec::new() };
            for note in notes.iter().filter(|note| !note.text.is_empty()) {
                self.paragraph(&mut scene, note, bold, size * scale);
            }
            if scene.size.y <= room.y {
                return scene;
            }
            let keeps_samples =
                scale > LEAST_SCALE_OF_SAMPLES && notes.iter().any(|note| note.sample.is_some());
            if notes.len() > 2 && !keeps_samples {
                // Many short notes take far less room as one paragraph.
                (scale, notes) = (1.0, &run_on);
            } else {
                scale *= (room.y / scene.size.y).sqrt().min(0.93);
            }
        }
    }

    /// The notes under one board, with a gap above them.
    pub(super) fn board_notes(&mut self, notes: &[&Note], size: f32, room: Spot) -> Scene {
        let (gap, mut scene) = (size.min(room.y / 4.0) / 2.0, Scene::default());
        scene.stack(self.block(notes, false, size, room - spot(0.0, gap)), gap);
        scene
    }

    /// A caption, a board and its notes, in one of the grid's slots.
    pub(super) fn figure(
        &mut self,
        caption: &str,
        figure: &Figure,
        drawing: &Drawing,
        is_solved: bool,
        grid: Grid,
        notes: Scene,
    ) -> Scene {
        let grid = grid.for_board(Frame::of(drawing));
        let answer = figure.answer.as_ref().filter(|_| is_solved);
        let board = drawing.filled(&figure.model, &figure.puzzle, answer, &mut self.lettering);
        let left = (grid.slot.x - grid.frame.size().x * grid.cell) / 2.0;
        let mut scene = Scene { size: spot(grid.slot.x, grid.height() + notes.size.y), shapes: Vec::new() };
        let size = grid.caption / CAPTION;
        if !caption.is_empty() {
            scene.write(self.label(caption, true, spot(left, size), size, grid.slot.x - left));
        }
        let inset = (grid.frame.low + drawing.origin) * -grid.cell;
        scene.place(widened(board, grid.cell), spot(left, grid.caption) + inset, grid.cell);
        let spare = if notes.shapes.is_empty() { 0.0 } else { grid.slot.x - notes.bounds()[1].x };
        scene.place(notes, spot(left.min(spare).max(0.0), grid.height()), 1.0);
        scene
    }

    pub(super) fn answer(&mut self, caption: &str, figure: &'b Figure, grid: Grid) -> Scene {
        let drawing = self.drawing(figure);
        self.figure(caption, figure, &drawing, true, grid, Scene::default())
    }
}
