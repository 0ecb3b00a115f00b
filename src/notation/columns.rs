//! Groups the fields of a header into columns.

use std::ops::Range;

use super::line::{EXTRA_CELLS, FEWEST_CELLS_AMID_TEXT, Grammar};
use super::numbering::{is_numbered, reading_order, stem};

/// One field, or a field for each cell.
pub struct Column {
    pub name: String,
    pub fields: Range<usize>,
    /// Which of its fields holds each cell.
    pub order: Vec<usize>,
}

/// The column that the user chose, from 0, if it was by number.
pub fn column_number(grammar: &Grammar) -> Option<usize> {
    grammar.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
}

/// The header's columns. As many numbered names in a row as a board has cells make one column.
pub fn columns(grammar: &Grammar, names: &[&str]) -> Vec<Column> {
    let cells = grammar.size.cells;

    let is_distinct = |run: &[&str]| run.iter().collect::<rustc_hash::FxHashSet<_>>().len() == run.len();
    let is_board =
        |run: &[&str]| cells >= FEWEST_CELLS_AMID_TEXT && run.len().is_multiple_of(cells) && is_distinct(run);
    let mut columns = Vec::new();
    let mut start = 0;
    for run in names.chunk_by(|one, next| is_numbered(one) && is_numbered(next)) {
        // Names such as `A1` to `I9` have no stem in common.
        let is_whole = is_board(run);
        for run in run.chunk_by(|one, next| is_whole || stem(one) == stem(next)) {
            // A board with a column too few or too many must not borrow or lose a cell.
            let is_nearly_a_board =
                cells >= FEWEST_CELLS_AMID_TEXT && run.len().abs_diff(cells) <= EXTRA_CELLS;
            let width = match run.len() {
                _ if is_board(run) => cells,
                length if is_nearly_a_board && is_distinct(run) => length,
                _ => 1,
            };
            for names in run.chunks(width) {
                let fields = start..start + names.len();
                columns.push(Column { name: names[0].to_owned(), fields, order: reading_order(names) });
                start += names.len();
            }
        }
    }
    columns
}
