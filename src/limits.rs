//! The sizes past which input is refused. `docs/models.md` lists them for users.

use crate::error::InputError;

pub const SYMBOLS: usize = 128;
pub const CELLS: usize = 65_536;
pub const LAYERS: usize = 256;
/// Of a board whose regions are to be found. The checker compares every two.
pub const CELLS_IN_FOUND_REGIONS: usize = 2500;
pub const MATRIX_ENTRIES: usize = 50_000_000;
pub const TRANSITIONS: usize = 5_000_000;
pub const MODEL_BYTES: usize = 4 << 20;
pub const NESTING: usize = 64;
/// Of the numbers under one rule's `for`.
pub const COMBINATIONS: usize = 65_536;
/// The moves of an automaton under `matches`, or the values of a regular expression with its repeats written out.
pub const PATTERN_STEPS: usize = 200_000;
pub const EXTENDS_DEPTH: usize = 32;
/// The largest row or column number.
pub const COORDINATE: u32 = 65_536;
pub const LINE_BYTES: usize = 4 << 20;

pub fn too_many_cells() -> InputError {
    InputError::limit("cells", "65,536", "use a smaller board")
}

pub fn too_many_cells_in_found_regions() -> InputError {
    InputError::limit("cells of a board whose regions are to be found", "2,500", "use a smaller board")
}

pub fn too_many_entries() -> InputError {
    InputError::limit("matrix entries", "50 million", "use fewer cells, symbols, groups or rules")
}

pub fn too_many_combinations() -> InputError {
    InputError::limit("combinations under `for`", "65,536", "use fewer names, or shorter lists")
}

pub fn too_many_transitions(cure: &str) -> InputError {
    InputError::limit("transitions of one rule", "5 million", cure)
}

pub fn model_too_long() -> InputError {
    InputError::limit(
        "a model's file size",
        "4 MiB",
        "say repeated things once, with `rows`, `regions`, `each` or `every`",
    )
}

/// The cells of a board whose layout is invented. The time for a puzzle grows with their square, or faster.
pub const INVENTED_CELLS: usize = 1024;

/// The symbols of such a board, whose candidates then fit in one word.
pub const INVENTED_SYMBOLS: usize = u64::BITS as usize;
