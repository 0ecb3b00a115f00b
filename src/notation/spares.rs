//! Tells the rows of a grid from lines that only look like rows.
//!
//! An empty row of a spreadsheet, a line of dashes and a ruler such as `0,1,2,3` may each be a row of the puzzle
//! or a *spare*. Only the number of rows around them tells, so they are decided a block at a time.

use super::blanks::{Blanks, DASH, EMPTY, SPACE, is_blank};
use super::rows::{Gap, PlacedRow, Spare};
use crate::error::InputError;

/// A shorter row counts from 0 too often by chance.
const SHORTEST_HEADER: usize = 6;

/// Rows from the start of a board to a gap, with at least one that may be a spare.
pub struct Block<'a> {
    rows: &'a [PlacedRow],
    /// How many rows a board has.
    height: usize,
}

/// For each row, whether it belongs to a board.
type Kept = Vec<bool>;

impl<'a> Block<'a> {
    pub fn new(rows: &'a [PlacedRow], height: usize) -> Self {
        Self { rows, height }
    }

    pub fn kept(&self) -> Result<Kept, InputError> {
        let solid: Kept = self.rows.iter().map(|row| row.spare.is_none()).collect();
        if !solid.contains(&true) {
            return Ok(self.without_solid_rows());
        } else if self.rows.len() == self.height && self.has_a_header() {
            let cause =
                format!("the grid has {} rows under its header, but needs {}", self.height - 1, self.height);
            let cure = "add the missing row; or, if the first line is a row, write its blank as `.`";
            return Err(InputError::new(cause, cure).on_line(self.rows[0].line));
        } else if self.rows.len() == self.height {
            // Text in an odd place among the rows was a faulty row, for which a spare must not make up.
            let keeps_spares = has_even_bands(&self.rows.iter().collect::<Vec<_>>());
            return Ok(if keeps_spares { vec![true; self.height] } else { solid });
        } else if self.are_bands_or_boards(&solid) {
            return Ok(solid);
        }
        let layouts = self.likeliest_layouts();
        let cure = "remove the rows that are not part of a puzzle, and put an empty line after each";
        let cause = match &layouts[..] {
            [layout] => return Ok(layout.clone()),
            [] if self.rows.len() < self.height => return Ok(vec![true; self.rows.len()]),
            [] => format!("these {} rows do not make whole puzzles of {}", self.rows.len(), self.height),
            _ => "the grid has a row too many, and the spare one may be the first or the last".to_owned(),
        };
        Err(InputError::new(cause, cure).on_line(self.rows[0].line))
    }

    /// Whether the first row numbers the columns from 0 as data frames do, and as a row would repeat a symbol in one.
    fn has_a_header(&self) -> bool {
        let ruler = self.rows[0].likeliest_cells();
        let repeats = |row: &PlacedRow| {
            row.likeliest_cells().iter().zip(ruler).any(|(&cell, &above)| cell == above && !is_blank(cell))
        };
        self.rows[0].spare == Some(Spare::Ruler { from_zero: true })
            && ruler.len() >= SHORTEST_HEADER
            && self.rows[1..].iter().any(repeats)
    }

    /// An empty board stands apart. A ruler belongs under a grid, and anywhere else is a puzzle cut short.
    fn without_solid_rows(&self) -> Kept {
        let stands_apart = self.rows[0].gap_before == Gap::Text;
        let is_kept = |row: &PlacedRow| match row.spare {
            Some(Spare::Title) => true,
            Some(Spare::Ruler { .. }) => stands_apart,
            _ => stands_apart && self.rows.len() == self.height,
        };
        self.rows.iter().map(is_kept).collect()
    }

    /// Whether the spares cut the other rows into whole boards, or into equal bands of boards.
    fn are_bands_or_boards(&self, solid: &[bool]) -> bool {
        let runs: Vec<usize> = solid.split(|&solid| !solid).map(<[_]>::len).filter(|&run| run > 0).collect();
        let are_boards = runs.iter().all(|run| run.is_multiple_of(self.height));
        let are_bands = runs.iter().all(|&run| run == runs[0]) && self.height.is_multiple_of(runs[0]);
        are_boards || are_bands && (runs.len() * runs[0]).is_multiple_of(self.height)
    }

    /// The ways to skip some spares at the top and equally many after each board.
    fn likeliest_layouts(&self) -> Vec<Kept> {
        let leading = self.rows.iter().take_while(|row| row.spare.is_some()).count();
        let mut layouts = Vec::new();
        for top in leading.saturating_sub(self.height - 1)..=leading {
            layouts.extend((0..=self.height).filter_map(|between| self.layout(top, between)));
        }
        let least = layouts.iter().map(|layout| self.cost(layout)).min();
        layouts.retain(|layout| Some(self.cost(layout)) == least);
        layouts.sort();
        layouts.dedup();
        layouts
    }

    fn layout(&self, top: usize, between: usize) -> Option<Kept> {
        // A title has a grid after it.
        let last_solid = self.rows.iter().rposition(|row| matches!(row.spare, None | Some(Spare::Title)))?;
        let mut kept = vec![false; self.rows.len()];
        for start in (top..=last_solid).step_by(self.height + between) {
            kept.get_mut(start..start + self.height)?.fill(true);
        }
        let skips_only_spares =
            kept[last_solid] && self.rows.iter().zip(&kept).all(|(row, &kept)| kept || row.spare.is_some());
        let is_sound =
            |board: &[&PlacedRow]| board.iter().all(|row| row.spare.is_none()) || has_even_bands(board);
        (skips_only_spares && self.rows_of(&kept).chunks(self.height).all(is_sound)).then_some(kept)
    }

    fn rows_of(&self, kept: &[bool]) -> Vec<&PlacedRow> {
        self.rows.iter().zip(kept).filter_map(|(row, &is_kept)| is_kept.then_some(row)).collect()
    }

    /// What speaks against a layout, the weightiest first.
    fn cost(&self, kept: &[bool]) -> (usize, usize, usize, bool) {
        let rows = self.rows_of(kept);
        let inner_rows = rows.chunks(self.height).flat_map(|board| &board[1..]);
        let gaps_inside = |gap: Gap| inner_rows.clone().filter(|row| row.gap_before == gap).count();
        let starts_oddly = match self.rows[0].spare {
            // Data frames number their columns from 0.
            Some(Spare::Ruler { from_zero: true }) => kept[0],
            // A sheet starts at its first row, and may end in empty ones.
            Some(Spare::AllBlank(_)) => self.rows[0].line == 1 && !kept[0],
            _ => false,
        };
        (rows.len(), gaps_inside(Gap::Text), gaps_inside(Gap::Border), starts_oddly)
    }
}

/// Whether the empty lines and titles among a board's rows cut it into bands of one height.
fn has_even_bands(board: &[&PlacedRow]) -> bool {
    let mut bands = board.chunk_by(|_, next| next.gap_before < Gap::Text).map(<[_]>::len);
    let first = bands.next();
    bands.all(|band| Some(band) == first)
}

/// Turns a row of blanks into a border where the other rows show that it cannot be blanks.
pub fn without_borders(rows: Vec<PlacedRow>) -> Vec<PlacedRow> {
    let solid = rows.iter().filter(|row| row.spare.is_none());
    let blanks = Blanks::of(solid.flat_map(PlacedRow::likeliest_cells));
    let is_border = |row: &PlacedRow| match row.spare {
        Some(Spare::AllBlank(mark @ (DASH | SPACE))) => !blanks.has(mark),
        Some(Spare::Title) => !blanks.has(EMPTY) && blanks.count() > 0,
        Some(Spare::AllBlank(mark)) => !blanks.has(mark) && blanks.count() > 0,
        _ => false,
    };
    let mut gap = Gap::None;
    let mut kept = Vec::new();
    for mut row in rows {
        gap = gap.max(row.gap_before);
        if is_border(&row) {
            gap = gap.max(Gap::Border);
        } else {
            row.gap_before = std::mem::take(&mut gap);
            kept.push(row);
        }
    }
    kept
}
