//! Reads the keys that make the board: `symbols`, `values`, `grid`, `layout` and `lattice`.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::board::{Lattice, Layout, Point, Rectangle, Symbols};
use crate::error::{InputError, choose, quote};
use crate::limits;
use crate::spec::yaml::{Node, Value};
use crate::text::narrow;

/// Overlapping rectangles may not cover more places than this, counted with repeats.
const MOST_PLACES: usize = 64 * limits::CELLS;

pub fn symbols(node: &Node) -> Result<Symbols, InputError> {
    const EXAMPLE: &str = "symbols: [H, He, Li]";
    let Value::Text(text) = &node.value else {
        let items = node.list(EXAMPLE)?;
        let names =
            items.iter().map(|item| item.text(EXAMPLE).map(str::to_owned)).collect::<Result<_, _>>()?;
        return Symbols::new(names).map_err(|(place, error)| items.get(place).unwrap_or(node).blame(error));
    };
    let text = &narrow(text).into_owned();
    // The first character may be a minus sign.
    let dash = text.char_indices().skip(1).find(|&(_, c)| c == '-').map(|(at, _)| at);
    let (first, last) = dash.map_or(("1", text.as_str()), |at| (&text[..at], &text[at + 1..]));
    let (Ok(first), Ok(last)) = (first.trim().parse::<i64>(), last.trim().parse::<i64>()) else {
        let cure = "write a number such as `9`, a range such as `0-8`, or a list such as `[H, He, Li]`";
        return Err(node.error(format!("{} does not describe symbols", quote(text)), cure));
    };
    let names = (first..=last).take(limits::SYMBOLS + 1).map(|number| number.to_string()).collect();
    Symbols::new(names).map_err(|(_, error)| node.blame(error))
}

pub fn default_values(symbols: &Symbols) -> Vec<i64> {
    let numbers: Result<_, _> = symbols.names().iter().map(|name| name.parse()).collect();
    numbers.unwrap_or_else(|_| (1..=symbols.len() as i64).collect())
}

/// The number that rules see for each symbol.
pub fn values(node: Option<&Node>, symbols: &Symbols) -> Result<Vec<i64>, InputError> {
    const EXAMPLE: &str = "values: [1, 5, 10]";
    let Some(node) = node else { return Ok(default_values(symbols)) };
    let items = node.list(EXAMPLE)?;
    if items.len() != symbols.len() {
        let cause = format!("there are {} values for {} symbols", items.len(), symbols.len());
        return Err(node.error(cause, "give one whole number per symbol"));
    }
    items.iter().map(|item| item.integer(EXAMPLE)).collect()
}

/// Reads `6x9` as rows and columns.
pub fn dimensions(text: &str) -> Option<(i32, i32)> {
    let text = narrow(text);
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    let side = |digits: &str| Some(digits.trim().parse::<u64>().ok().filter(|&n| n > 0)?.min(1 << 30) as i32);
    Some((side(rows)?, side(columns)?))
}

fn rectangle(node: &Node) -> Result<Rectangle, InputError> {
    let text = node.text("grid: 9x9")?;
    let sized =
        dimensions(text).map(|(rows, columns)| Rectangle { top_left: Point::new(0, 0), rows, columns });
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    sized.or_else(|| Some(Rectangle::spanning(Point::parse(first)?, Point::parse(last)?))).ok_or_else(|| {
        let cure =
            "write rows x columns such as `9x9`, or a list of rectangles such as `[r1c1-r9c9, r7c7-r15c15]`";
        node.error(format!("{} is not a grid", quote(text)), cure)
    })
}

pub fn grid(node: &Node) -> Result<Layout, InputError> {
    let items = node.one_or_many("grid: 9x9")?;
    let mut rectangles = Vec::new();
    let mut points = BTreeSet::new();
    let mut places = 0usize;
    for item in items {
        let rectangle = rectangle(item)?;
        places = places.saturating_add(rectangle.area());
        if rectangle.area() <= limits::CELLS && places <= MOST_PLACES {
            points.extend(rectangle.points());
        }
        if rectangle.area().max(points.len()) > limits::CELLS || places > MOST_PLACES {
            return Err(item.blame(limits::too_many_cells()));
        }
        rectangles.push(rectangle);
    }
    if points.is_empty() {
        return Err(node.error("the grid has no cells", "write rows x columns, such as `9x9`"));
    }
    Ok(Layout::new(points.into_iter().map(|point| (point, None)).collect(), rectangles))
}

pub fn picture(node: &Node) -> Result<Layout, InputError> {
    let text = node.text("layout: |")?;
    if node.is_folded() {
        return Err(node.error(
            "YAML has joined the layout's rows into one",
            "write `layout: |`, with the rows indented below it",
        ));
    }
    let mut cells = Vec::new();
    let mut names = FxHashSet::default();
    let mut corner = Point::new(0, 0);
    for (row, line) in (0..).zip(text.trim().lines()) {
        for (column, word) in (0..).zip(line.split_whitespace()) {
            let point = Point::new(row, column);
            corner = Point::new(row, corner.column.max(column));
            let fault = |cause: &str, cure| {
                node.blame_word(word, InputError::new(format!("{} {cause}", quote(word)), cure))
            };
            match word {
                _ if row.max(column) as u32 >= limits::COORDINATE => {
                    return Err(node.blame(limits::too_many_cells()));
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
            return Err(node.blame(limits::too_many_cells()));
        }
    }
    if cells.is_empty() {
        return Err(
            node.error("the layout has no cells", "draw each cell as a name or `_`, with spaces between")
        );
    }
    Ok(Layout::new(cells, vec![Rectangle::spanning(Point::new(0, 0), corner)]))
}

pub fn lattice(node: &Node) -> Result<Lattice, InputError> {
    let lattices = [("square", Lattice::Square), ("hex", Lattice::Hex)];
    choose("lattice", node.text("lattice: hex")?, &lattices).map_err(|error| node.blame(error))
}
