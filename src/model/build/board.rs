//! Builds the board: its symbols and their values, its layout, and its givens.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::cells::{self, Repeats};
use crate::board::{BLANK, Board, Layout, Point, Rectangle, Symbols};
use crate::error::{InputError, quote, suggest};
use crate::model::data::Model;
use crate::spec::{Area, Given, LayoutSpec, Located, SymbolsSpec, Text, default_values};
use crate::{limits, notation};

/// Overlapping rectangles may not cover more places than this, counted with repeats, since each is visited.
const MOST_PLACES: usize = 64 * limits::CELLS;

pub fn symbols(spec: &Located<SymbolsSpec>) -> Result<Symbols, InputError> {
    Symbols::new(spec.spellings()).map_err(|(place, error)| match &**spec {
        SymbolsSpec::Names(names) if place < names.len() => names[place].blame(error),
        _ => spec.blame(error),
    })
}

/// The number that rules see for each symbol.
pub fn values(values: Option<&Located<Vec<i64>>>, symbols: &Symbols) -> Result<Vec<i64>, InputError> {
    let Some(values) = values else { return Ok(default_values(symbols.names())) };
    if values.len() != symbols.len() {
        let cause = format!("there are {} values for {} symbols", values.len(), symbols.len());
        return Err(values.error(cause, "give one whole number per symbol"));
    }
    Ok(values.to_vec())
}

pub fn layout(spec: &Located<LayoutSpec>) -> Result<Layout, InputError> {
    match &**spec {
        LayoutSpec::Grid(areas) if areas.is_empty() => {
            Err(spec.error("the grid has no cells", "write rows x columns, such as `9x9`"))
        }
        LayoutSpec::Grid(areas) => grid(areas),
        LayoutSpec::Picture(text) => picture(text),
    }
}

fn grid(areas: &[Located<Area>]) -> Result<Layout, InputError> {
    let mut rectangles = Vec::new();
    let mut points = BTreeSet::new();
    let mut places = 0;
    for area in areas {
        let rectangle = rectangle(area).map_err(|error| area.blame(error))?;
        places += rectangle.area();
        points.extend(rectangle.points());
        if points.len() > limits::CELLS || places > MOST_PLACES {
            return Err(area.blame(limits::too_many_cells()));
        }
        rectangles.push(rectangle);
    }
    Ok(Layout::new(points.into_iter().map(|point| (point, None)).collect(), rectangles))
}

fn rectangle(&Area { top_left: (top, left), rows, columns }: &Area) -> Result<Rectangle, InputError> {
    if rows == 0 || columns == 0 {
        return Err(Area::refusal(&format!("{rows}x{columns}")));
    }
    let farthest = top.saturating_add(rows).max(left.saturating_add(columns));
    if farthest > limits::COORDINATE as usize || rows.saturating_mul(columns) > limits::CELLS {
        return Err(limits::too_many_cells());
    }
    Ok(Rectangle {
        top_left: Point::new(top as i32, left as i32),
        rows: rows as i32,
        columns: columns as i32,
    })
}

fn picture(text: &Text) -> Result<Layout, InputError> {
    let mut cells = Vec::new();
    let mut names = FxHashSet::default();
    let mut corner = Point::new(0, 0);
    for (row, line) in (0..).zip(text.trim().lines()) {
        for (column, word) in (0..).zip(line.split_whitespace()) {
            let point = Point::new(row, column);
            corner = Point::new(row, corner.column.max(column));
            let fault = |cause: &str, cure| {
                text.blame_word(word, InputError::new(format!("{} {cause}", quote(word)), cure))
            };
            match word {
                _ if row.max(column) as u32 >= limits::COORDINATE => {
                    return Err(text.blame(limits::too_many_cells()));
                }
                "." => {}
                "_" => cells.push((point, None)),
                _ if !names.insert(word) => {
                    return Err(fault("names two cells", "give each cell its own name, or `_` for none"));
                }
                _ if Point::parse(word).is_some_and(|named| named != point) => {
                    return Err(fault(
                        "is what another place is called",
                        "choose another name, or `_` for none",
                    ));
                }
                _ => cells.push((point, Some(word.to_owned()))),
            }
        }
        if cells.len() > limits::CELLS {
            return Err(text.blame(limits::too_many_cells()));
        }
    }
    if cells.is_empty() {
        return Err(
            text.error("the layout has no cells", "draw each cell as a name or `_`, with spaces between")
        );
    }
    Ok(Layout::new(cells, vec![Rectangle::spanning(Point::new(0, 0), corner)]))
}

pub fn givens_from_text(model: &Model, text: &Text) -> Result<Board, InputError> {
    notation::parse_one(model.grammar(&[]), text).map_err(|error| {
        let line = error.line().and_then(|line| text.lines().nth(line - 1));
        let line = line.unwrap_or(text);
        let culprit = error.column().and_then(|column| line.char_indices().nth(column - 1));
        let offset = culprit.map_or(0, |(offset, _)| offset);
        text.blame_word(&line[offset..], error)
    })
}

pub fn givens(model: &Model, givens: &[Given]) -> Result<Board, InputError> {
    let mut board = Board::blank(model);
    for (number, given) in givens.iter().enumerate() {
        fill(&mut board, model, given).map_err(|error| error.in_part(&format!("givens[{number}]")))?;
    }
    Ok(board)
}

fn fill(board: &mut Board, model: &Model, given: &Given) -> Result<(), InputError> {
    let (layout, name) = (&model.layout, &given.symbol);
    for cell in cells::cell_list(layout, &given.cells, Repeats::Allowed)? {
        let symbols = model.symbols_at(cell);
        let Some(symbol) = symbols.find(name).or_else(|| symbols.find_alike(name)) else {
            let whose = if layout.layer_of(cell).is_some() { "layer" } else { "model" };
            let cure = suggest(name, symbols.names().iter().map(String::as_str));
            return Err(name.error(format!("{} is not one of the {whose}'s symbols", quote(name)), cure));
        };
        if board.cells[cell.index()] != BLANK {
            let cause = format!("{} is given twice", layout.describe(cell));
            return Err(given.cells.items.error(cause, "remove one of the two"));
        }
        board.cells[cell.index()] = symbol;
    }
    Ok(())
}
