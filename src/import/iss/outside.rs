//! The clues that stand outside the grid.

use super::board::{Board, Cell};
use super::draft::{Draft, Said, Ties};
use super::rule::Rule;
use super::text::Item;
use crate::error::{InputError, quote};
use crate::spec::Style;

/// The lines that start from each side of the grid: the left, the right, the top and the bottom.
fn sides(board: &Board) -> [Vec<Vec<Cell>>; 4] {
    let rows: Vec<_> = (0..board.rows).map(|row| board.row(row)).collect();
    let columns: Vec<_> = (0..board.columns).map(|column| board.column(column)).collect();
    let reversed =
        |lines: &[Vec<Cell>]| lines.iter().map(|line| line.iter().rev().copied().collect()).collect();
    let (from_right, from_bottom) = (reversed(&rows), reversed(&columns));
    [rows, from_right, columns, from_bottom]
}

/// Reads `R3` or `C12`.
fn line(board: &Board, item: &Item, word: &str) -> Result<Vec<Cell>, InputError> {
    let index =
        |digits: &str, lines| digits.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < lines);
    let line = match word.split_at_checked(1) {
        Some(("R" | "r", digits)) => index(digits, board.rows).map(|row| board.row(row)),
        Some(("C" | "c", digits)) => index(digits, board.columns).map(|column| board.column(column)),
        _ => None,
    };
    let fault = || format!("has {}, which is not a line of the grid", quote(word));
    line.ok_or_else(|| item.error(&fault(), "write a row as in `R3`, and a column as in `C3`"))
}

/// Reads a line and the clues at its two ends, either of which may be empty.
fn clues(board: &Board, item: &Item) -> Result<Vec<(i64, Vec<Cell>)>, InputError> {
    let mut cells = line(board, item, item.arg(0))?;
    let mut clues = Vec::new();
    for end in [1, 2] {
        if !item.arg(end).is_empty() {
            clues.push((item.number(end)?, cells.clone()));
        }
        cells.reverse();
    }
    Ok(clues)
}

pub fn at_both_ends(draft: &mut Draft, item: &Item, kind: &str) -> Said {
    let clues = clues(&draft.board, item)?;
    Ok(clues.into_iter().map(|(clue, cells)| Rule::on(draft.kinds.clued(kind, clue), cells)).collect())
}

pub fn skyscraper(draft: &mut Draft, item: &Item) -> Said {
    at_both_ends(draft, item, if draft.board.values[0] == 0 { "skyscraper-from-0" } else { "skyscraper" })
}

/// The crusts of a line that lacks some values are the lowest and the highest that it has.
pub fn sandwich(draft: &mut Draft, item: &Item) -> Said {
    let (clue, cells) = (item.number(0)?, line(&draft.board, item, item.arg(1))?);
    if cells.len() < 2 {
        return Ok(vec![Rule::never()]);
    }
    let condition = if cells.len() == draft.board.values.len() {
        draft.kinds.clued("sandwich", clue)
    } else {
        draft.kinds.clued("lunchbox", clue).draw(Style::Outside)
    };
    Ok(vec![Rule::on(condition, cells)])
}

/// The diagonal that ISS calls by this cell. A falling one is called by its cell on the left edge, or else by that on
/// the right edge; a rising one by its cell at the top, or else by that at the bottom. The last corner names none.
fn diagonal(board: &Board, first: Cell) -> Option<Vec<Cell>> {
    let (is_at_right, is_at_bottom) = (first.column + 1 == board.columns, first.row + 1 == board.rows);
    let step = match first {
        Cell { sheet: 1.., .. } => return None,
        Cell { column: 0, .. } => (1, 1),
        Cell { row: 0, .. } => (1, -1),
        Cell { row, column, .. } if is_at_right && !is_at_bottom && row < column => (-1, -1),
        Cell { row, column, .. } if is_at_bottom && !is_at_right && row + column >= board.columns => (-1, 1),
        _ => return None,
    };
    Some(board.ray(first, step)).filter(|cells| cells.len() > 1)
}

/// It gives only its first cell.
pub fn little_killer(draft: &mut Draft, item: &Item) -> Said {
    let Some(cells) = diagonal(&draft.board, draft.board.cell(item, item.arg(1))?) else {
        let fault = format!("starts at {}, where no diagonal of ISS does", quote(item.arg(1)));
        return Err(item.error(&fault, "give the cell at the other end of the diagonal, or use `Sum`"));
    };
    Ok(vec![Rule::on(draft.kinds.clued("little-killer", item.number(0)?), cells)])
}

fn in_turn(one: &[Cell], other: &[Cell]) -> Vec<Cell> {
    one.iter().zip(other).flat_map(|(&a, &b)| [a, b]).collect()
}

pub fn full_rank(draft: &mut Draft, item: &Item) -> Said {
    let sides = sides(&draft.board);
    let mut rules = Vec::new();
    for (rank, line) in clues(&draft.board, item)? {
        // Each other side has one line that starts with the same value, and the rank says how many of those are lower.
        let others: Vec<_> = sides.iter().filter(|side| !side.contains(&line)).collect();
        let lower = (rank - 1).rem_euclid(sides.len() as i64);
        let not_lower = if draft.ties == Ties::Any { "no-lower-rival" } else { "higher-rival" };
        let kinds = [not_lower, "lower-rival"].map(|name| draft.kinds.named(name));
        let with_lower = |lower_sides: u32| {
            let rivals = others
                .iter()
                .enumerate()
                .flat_map(|(place, side)| side.iter().map(move |rival| (place, rival)));
            let compared = |(place, rival): (usize, &Vec<Cell>)| {
                Rule::on(kinds[(lower_sides >> place & 1) as usize].clone(), in_turn(&line, rival))
            };
            rivals.map(compared).collect()
        };
        let choices = (0..1u32 << others.len()).filter(|sides| i64::from(sides.count_ones()) == lower);
        let ties = if draft.ties == Ties::Any { "; others may tie" } else { "" };
        let words = format!(
            "this line is above {lower} of the three other rows and columns that start with the same value{ties}"
        );
        let order =
            Rule::AnyInWords { branches: choices.map(with_lower).collect(), cells: line.clone(), words };
        rules.extend([Rule::on(draft.kinds.clued("full-rank", rank), line), order]);
    }
    Ok(rules)
}

pub fn set_ties(draft: &mut Draft, item: &Item) -> Said {
    draft.ties = match item.arg(0) {
        "none" => Ties::None,
        "only-unclued" => Ties::Unclued,
        "any" => Ties::Any,
        other => {
            return Err(item.error(&format!("has {}", quote(other)), "use `none`, `only-unclued` or `any`"));
        }
    };
    if draft.ties != Ties::None {
        return Ok(Vec::new());
    }
    // Lines from one side differ in their first cells, and two lines are alike just if they are so when reversed.
    let [left, right, top, bottom] = sides(&draft.board);
    let mut rules = Vec::new();
    let mut unlike = |one: &Vec<Cell>, others: &[Vec<Cell>]| {
        for other in others {
            rules.push(Rule::on(draft.kinds.named("unlike-lines"), in_turn(one, other)));
        }
    };
    for (place, (row, column)) in left.iter().zip(&top).enumerate() {
        unlike(row, &right[place + 1..]);
        unlike(row, &top);
        unlike(row, &bottom);
        unlike(column, &bottom[place + 1..]);
    }
    Ok(rules)
}
