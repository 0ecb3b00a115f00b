//! Reads the keys that make the board: `symbols`, `values`, `grid`, `layout`, `lattice` and `givens`.

use super::scalars::{self, located};
use crate::board::{Lattice, Point, Rectangle};
use crate::error::{InputError, quote};
use crate::spec::parts::{Area, Given, LATTICES, LayoutSpec, Located, SymbolsSpec};
use crate::spec::yaml::Node;
use crate::text::narrow;

pub fn symbols(node: &Node) -> Result<Located<SymbolsSpec>, InputError> {
    const EXAMPLE: &str = "symbols: [H, He, Li]";
    let Some(text) = node.as_text() else {
        let names = node.list(EXAMPLE)?.iter().map(|item| scalars::text(item, EXAMPLE));
        return Ok(located(SymbolsSpec::Names(names.collect::<Result<_, _>>()?), node));
    };
    let text = &*narrow(text);
    // The first character may be a minus sign.
    let dash = text.char_indices().skip(1).find(|&(_, c)| c == '-').map(|(at, _)| at);
    let (first, last) = dash.map_or(("1", text), |at| (&text[..at], &text[at + 1..]));
    let (Ok(first), Ok(last)) = (first.trim().parse(), last.trim().parse()) else {
        let cure = "write a number such as `9`, a range such as `0-8`, or a list such as `[H, He, Li]`";
        return Err(node.error(format!("{} does not describe symbols", quote(text)), cure));
    };
    Ok(located(SymbolsSpec::Numbers(first..=last), node))
}

pub fn values(node: &Node) -> Result<Located<Vec<i64>>, InputError> {
    const EXAMPLE: &str = "values: [1, 5, 10]";
    let values = node.list(EXAMPLE)?.iter().map(|item| item.integer(EXAMPLE));
    Ok(located(values.collect::<Result<_, _>>()?, node))
}

pub fn grid(node: &Node) -> Result<Located<LayoutSpec>, InputError> {
    let areas = node.one_or_many("grid: 9x9")?.iter().map(area);
    Ok(located(LayoutSpec::Grid(areas.collect::<Result<_, _>>()?), node))
}

fn area(node: &Node) -> Result<Located<Area>, InputError> {
    let text = node.text("grid: 9x9")?;
    let area = match scalars::dimensions(text) {
        Some((rows, columns)) => Area { top_left: (0, 0), rows, columns },
        None => between_corners(text).ok_or_else(|| node.blame(Area::refusal(text)))?,
    };
    Ok(located(area, node))
}

/// Reads `r1c1-r9c9`, or one place.
fn between_corners(text: &str) -> Option<Area> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let Rectangle { top_left, rows, columns } =
        Rectangle::spanning(Point::parse(first)?, Point::parse(last)?);
    Some(Area { top_left: top_left.position(), rows: rows as usize, columns: columns as usize })
}

pub fn picture(node: &Node) -> Result<Located<LayoutSpec>, InputError> {
    let picture = scalars::text(node, "layout: |")?;
    if node.is_folded() {
        let cure = "write `layout: |`, with the rows indented below it";
        return Err(node.error("YAML has joined the layout's rows into one", cure));
    }
    Ok(located(LayoutSpec::Picture(picture), node))
}

pub fn lattice(node: &Node) -> Result<Lattice, InputError> {
    scalars::choice(node, "lattice", "lattice: hex", &LATTICES)
}

/// Reads a map from cells to symbols.
pub fn givens(node: &Node) -> Result<Vec<Given>, InputError> {
    const EXAMPLE: &str = "givens: {r1c1: 5}";
    let mut givens = Vec::new();
    for entry in node.map(EXAMPLE)?.entries {
        let symbol = scalars::text(entry.value, EXAMPLE)?;
        givens.push(Given { cells: scalars::cells(entry.key)?, symbol });
    }
    Ok(givens)
}
