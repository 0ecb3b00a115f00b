//! The two run-length codes that the games share: for numbers in a grid, and for the walls between its cells.

use crate::error::{InputError, quote};
use crate::import::cells::Position;

pub fn damaged(cause: impl Into<String>) -> InputError {
    InputError::new(cause, "copy the whole game ID again; only Solo, Keen, Towers and Unequal are read")
}

/// Takes the digits off the front of the text. A number that is too large comes out as the largest.
pub fn take_number(text: &mut &str) -> Option<usize> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    *text = rest;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Takes a letter or `_` off the front of the text, and gives its place in the alphabet, or 0.
fn take_letter(text: &mut &str) -> Result<usize, InputError> {
    let place = match text.bytes().next() {
        Some(b'_') => 0,
        Some(letter @ b'a'..=b'z') => letter - b'a' + 1,
        _ => return Err(damaged(format!("the game ID cannot be read from {} on", quote(text)))),
    };
    *text = &text[1..];
    Ok(place.into())
}

/// The cells of a square that hold a number. A letter stands for so many that do not.
pub fn numbers(mut text: &str, size: usize) -> Result<Vec<(Position, usize)>, InputError> {
    let (mut filled, mut cells) = (Vec::new(), 0);
    while !text.is_empty() {
        if let Some(number) = take_number(&mut text) {
            filled.push(((cells / size, cells % size), number));
            cells += 1;
        } else {
            cells += take_letter(&mut text)?;
        }
    }
    if cells != size * size {
        return Err(damaged(format!("the game ID has {cells} cells, but its grid has {}", size * size)));
    }
    Ok(filled)
}

/// The letter that has no wall after its gaps, and how many gaps it stands for. The games write the first form, but
/// Solo reads the second and Keen the third. Only the right one gives the right number of sides.
const LONG_RUNS: [(usize, usize); 3] = [(26, 25), (26, 26), (25, 25)];

/// The areas into which walls cut a square, each in reading order, in the order of their first cells.
///
/// The sides between cells come row by row and then column by column, with one more wall at the end. A letter stands
/// for so many gaps and then a wall, and a number after it for so many of that letter.
pub fn areas(mut text: &str, size: usize) -> Result<Vec<Vec<Position>>, InputError> {
    let sides = 2 * size * (size - 1) + 1;
    let misfit = || damaged(format!("the walls in the game ID do not fit a grid of {size}x{size}"));
    let mut letters = Vec::new();
    while !text.is_empty() {
        let letter = take_letter(&mut text)?;
        let times = take_number(&mut text).unwrap_or(1);
        if times > sides - letters.len() {
            return Err(misfit());
        }
        letters.extend(std::iter::repeat_n(letter, times));
    }
    let spelled = LONG_RUNS.into_iter().map(|long_run| walls(&letters, long_run));
    let walls = spelled.into_iter().find(|walls| walls.len() == sides).ok_or_else(misfit)?;
    Ok(cut(size, &walls))
}

fn walls(letters: &[usize], (long_letter, long_gaps): (usize, usize)) -> Vec<bool> {
    let mut walls = Vec::new();
    for &letter in letters {
        let is_long = letter == long_letter;
        walls.resize(walls.len() + if is_long { long_gaps } else { letter }, false);
        walls.extend((!is_long).then_some(true));
    }
    walls
}

fn cut(size: usize, walls: &[bool]) -> Vec<Vec<Position>> {
    let (in_rows, in_columns) = walls.split_at(size * (size - 1));
    let is_open =
        |walls: &[bool], line: usize, place: usize| place < size - 1 && !walls[line * (size - 1) + place];
    let neighbours = |(row, column): Position| {
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [
            is_open(in_rows, row, left).then_some((row, left)),
            is_open(in_rows, row, column).then_some((row, column + 1)),
            is_open(in_columns, column, above).then_some((above, column)),
            is_open(in_columns, column, row).then_some((row + 1, column)),
        ]
    };
    let mut is_seen = vec![false; size * size];
    let mut areas = Vec::new();
    for first in 0..size * size {
        let (mut area, mut pending) = (Vec::new(), vec![(first / size, first % size)]);
        while let Some(cell) = pending.pop() {
            if !std::mem::replace(&mut is_seen[cell.0 * size + cell.1], true) {
                area.push(cell);
                pending.extend(neighbours(cell).into_iter().flatten());
            }
        }
        area.sort_unstable();
        areas.extend((!area.is_empty()).then_some(area));
    }
    areas
}

#[cfg(test)]
mod tests {
    use super::areas;

    /// Six rows have 30 gaps and then 31 walls, the last one included.
    #[test]
    fn a_long_run_is_read_as_any_of_the_games_spells_it() {
        for text in ["ze_30", "zd_30", "ye_30"] {
            let rows: Vec<Vec<_>> = (0..6).map(|row| (0..6).map(|column| (row, column)).collect()).collect();
            assert_eq!(areas(text, 6).unwrap(), rows, "{text}");
        }
    }
}
