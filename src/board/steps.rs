//! Steps in rows and columns from a cell to those so related to it, in reading order.

pub type Steps = &'static [(i32, i32)];

pub const ORTHOGONAL: Steps = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const DIAGONAL: Steps = &[(-1, -1), (-1, 1), (1, -1), (1, 1)];
pub const KING: Steps = &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
pub const KNIGHT: Steps = &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
pub const HEX_SIDES: Steps = &[(-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)];
