//! Writes cell lists as a person would, with `r1c1-r1c9` and `r1c1..r4c4` for what lies in order.

use std::fmt::Write;

use crate::board::Point;
use crate::spec::Cells;

/// A row and a column, from 0.
pub type Position = (usize, usize);

/// Two cells are as short and as clear when both are written.
const SHORTEST_RANGE: usize = 3;

/// As long as `r1c1 `.
const BYTES_PER_CELL: usize = 5;

fn point((row, column): Position) -> Point {
    Point::new(row as i32, column as i32)
}

pub fn name(position: Position) -> String {
    point(position).to_string()
}

/// The cells, in their order.
pub fn list(positions: &[Position]) -> Cells {
    words(positions, "").into()
}

/// The cells of a rule that has parts.
pub fn parts<P: AsRef<[Position]>>(parts: &[P]) -> Cells {
    parts.iter().map(|part| words(part.as_ref(), "")).collect::<Vec<_>>().join(" | ").into()
}

/// The words of a list, each after a prefix such as `shade.`.
pub fn words(mut positions: &[Position], prefix: &str) -> String {
    let mut words = String::with_capacity(positions.len() * (prefix.len() + BYTES_PER_CELL));
    while let Some(&first) = positions.first() {
        let (area, slant) = (rectangle(positions), diagonal(positions));
        let (length, joint) = if area >= slant { (area, "-") } else { (slant, "..") };
        if !words.is_empty() {
            words.push(' ');
        }
        words.push_str(prefix);
        _ = write!(words, "{}", point(first));
        if length < SHORTEST_RANGE {
            positions = &positions[1..];
        } else {
            _ = write!(words, "{joint}{}", point(positions[length - 1]));
            positions = &positions[length..];
        }
    }
    words
}

fn step(from: Position, to: Position) -> (isize, isize) {
    (to.0.wrapping_sub(from.0) as isize, to.1.wrapping_sub(from.1) as isize)
}

/// How many cells from the first on follow one another by one of these steps, always the same.
fn run(positions: &[Position], steps: &[(isize, isize)]) -> usize {
    let length = |way| 1 + positions.windows(2).take_while(|pair| step(pair[0], pair[1]) == way).count();
    steps.iter().copied().map(length).max().unwrap_or(1)
}

fn diagonal(positions: &[Position]) -> usize {
    run(positions, &[(1, 1), (1, -1), (-1, 1), (-1, -1)])
}

/// How many cells from the first on fill a rectangle, row by row.
fn rectangle(positions: &[Position]) -> usize {
    let width = run(positions, &[(0, 1), (0, -1)]);
    let height = |down| {
        let rows = positions.chunks_exact(width);
        let is_next = |(above, row): &(&[Position], &[Position])| {
            above.iter().zip(*row).all(|(&from, &to)| step(from, to) == (down, 0))
        };
        1 + rows.clone().zip(rows.skip(1)).take_while(is_next).count()
    };
    width * height(1).max(height(-1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{list, parts};
    use crate::spec::ConditionSpec;

    #[test]
    fn what_lies_in_order_becomes_a_range() {
        assert_eq!(list(&[(0, 0), (0, 1), (0, 2), (1, 2)]).to_string(), "r1c1-r1c3 r2c3");
        assert_eq!(list(&[(0, 0), (0, 1), (1, 0), (1, 1)]).to_string(), "r1c1-r2c2");
        assert_eq!(list(&[(2, 0), (1, 1), (0, 2)]).to_string(), "r3c1..r1c3");
        assert_eq!(
            parts(&[&[(0, 0), (0, 1)][..], &[(3, 0), (2, 0), (1, 0)]]).to_string(),
            "r1c1 r1c2 | r4c1-r2c1"
        );
    }

    proptest! {
        #[test]
        fn a_list_reads_back_as_its_cells(positions in prop::collection::vec((0..3usize, 0..3usize), 1..12)) {
            let rule = ConditionSpec::new().holds("sum > 0").on(list(&positions));
            let model = crate::Model::from_spec(crate::Model::bundled("sudoku4").unwrap().spec().rule(rule)).unwrap();
            let cells: Vec<usize> = positions.iter().map(|(row, column)| 4 * row + column).collect();
            prop_assert_eq!(model.placed_rules().next().unwrap().cells, cells);
        }
    }
}
