//! Rows and columns of boards that have one size and line up.

use crate::render::drawing::Drawing;
use crate::render::scene::Scene;
use crate::render::spot::{Spot, spot};

/// Between two boards: 5 mm, which is enough to tell them apart and to cut between them.
pub const GAP: f32 = 14.0;

/// The height of a caption's line, in ems.
pub const CAPTION: f32 = 1.5;

/// A row of outside clues on each side, in cells.
const CLUES_AROUND: f32 = 3.0;

/// The room that some boards need if their cells lie over each other. It is in cells, from the board's origin.
#[derive(Clone, Copy)]
pub struct Frame {
    pub low: Spot,
    high: Spot,
}

impl Frame {
    pub fn of(drawing: &Drawing) -> Self {
        /// Text that ends this near the picture's edge is a clue outside the cells.
        const NEAR: f32 = 0.09;
        /// It gets so much more air, or it could be read with the next board's clues.
        const AIR: f32 = 0.3;
        let (size, texts) = (drawing.empty.size, || drawing.empty.texts());
        let is_at_left = texts().any(|text| text.left().x < NEAR);
        let is_at_right = texts().any(|text| text.left().x + text.line.width * text.size > size.x - NEAR);
        let air = |has_clue| spot(if has_clue { AIR } else { 0.0 }, 0.0);
        Self {
            low: (drawing.origin + air(is_at_left)) * -1.0,
            high: size - drawing.origin + air(is_at_right),
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            low: spot(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: spot(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    pub fn size(self) -> Spot {
        self.high - self.low
    }

    /// Whether it is smaller than `other` by more than clues around the cells can explain.
    pub fn is_far_smaller_than(self, other: Self) -> bool {
        let spare = other.size() - self.size();
        spare.x.max(spare.y) > CLUES_AROUND
    }
}

/// Equal slots, each for a caption and a board.
#[derive(Clone, Copy)]
pub struct Grid {
    pub columns: usize,
    pub slot: Spot,
    pub gap: f32,
    pub frame: Frame,
    /// The width of a board's cell, and the height of a caption's line.
    pub cell: f32,
    pub caption: f32,
}

impl Grid {
    /// The slots for `count` boards in `room` that give the largest cells. `caption` is the size of their captions.
    pub fn fill(room: Spot, count: usize, frame: Frame, caption: f32) -> Self {
        /// In a cramped room, the gaps and the captions each take no more of it than this.
        const MOST_SHARE: f32 = 0.15;
        let with_columns = |columns: usize| {
            let (across, down) = (columns as f32, count.div_ceil(columns) as f32);
            let gap = GAP.min(MOST_SHARE * (room.x / across).min(room.y / down));
            let slot = spot((room.x + gap) / across - gap, (room.y + gap) / down - gap);
            let caption = (CAPTION * caption).min(MOST_SHARE * slot.y);
            Self { columns, slot, gap, frame, cell: f32::MAX, caption }.leaving(0.0)
        };
        // Of grids that are as good, the last is taken, and that has the fewest empty slots.
        let grids = (1..=count).rev().map(with_columns);
        grids.max_by(|a, b| a.cell.total_cmp(&b.cell)).expect("a page has a board")
    }

    /// With cells so small that each slot has `height` left under its board.
    pub fn leaving(self, height: f32) -> Self {
        let (board, room) = (self.frame.size(), self.slot - spot(0.0, self.caption + height));
        Self { cell: self.cell.min(room.x / board.x).min(room.y / board.y), ..self }
    }

    /// For one board, which has larger cells if it is among far larger boards.
    pub fn for_board(self, own: Frame) -> Self {
        /// With more, it would look like a poster beside them.
        const MOST_GROWTH: f32 = 2.0;
        if !own.is_far_smaller_than(self.frame) {
            return self;
        }
        let (room, board) = (self.frame.size(), own.size());
        let growth = MOST_GROWTH.min(room.x / board.x).min(room.y / board.y);
        Self { frame: own, cell: self.cell * growth, ..self }
    }

    /// That of a caption and a board.
    pub fn height(self) -> f32 {
        self.caption + self.cell * self.frame.size().y
    }

    /// The figures side by side.
    pub fn row(self, figures: impl IntoIterator<Item = Scene>) -> Scene {
        let mut row = Scene::default();
        for (column, figure) in figures.into_iter().enumerate() {
            row.size.y = row.size.y.max(figure.size.y);
            row.place(figure, spot(column as f32 * (self.slot.x + self.gap), 0.0), 1.0);
        }
        row
    }
}
