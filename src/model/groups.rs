//! Reads group entries: `rows`, `boxes: 3x3`, `regions`, cell lists and the rest.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{self, Repeats};
use super::shape;
use crate::board::{Cell, Layout, Point, Rectangle};
use crate::error::{InputError, nearest, printable, quote};
use crate::limits;
use crate::spec::yaml::{Node, Value};

const WORDS: [&str; 4] = ["rows", "columns", "diagonals", "slants"];

/// Cells in which no symbol repeats.
#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Vec<Cell>,
    /// What explanations call it.
    pub name: String,
}

/// What one entry describes.
pub struct Sets {
    pub sets: Vec<Group>,
    pub kind: SetKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SetKind {
    /// One set, written out.
    Listed,
    Lines,
    /// Areas to draw borders around.
    Regions,
}

pub fn sets(layout: &Layout, entry: &Node, repeats: Repeats) -> Result<Sets, InputError> {
    let listed = |list, name: Option<&str>| {
        let cells = cells::cell_list(layout, list, repeats)?;
        let name = name.map_or_else(|| format!("the group {}", layout.span(&cells)), printable);
        Ok(Sets { sets: vec![Group { cells, name }], kind: SetKind::Listed })
    };
    let (mut sets, kind) = match &entry.value {
        Value::Text(word) if word == "rows" => {
            (lines(layout, "row", |area| (1, area.columns)), SetKind::Lines)
        }
        Value::Text(word) if word == "columns" => {
            (lines(layout, "column", |area| (area.rows, 1)), SetKind::Lines)
        }
        Value::Text(word) if word == "diagonals" => (diagonals(layout, entry)?, SetKind::Lines),
        Value::Text(word) if word == "slants" => (slants(layout), SetKind::Lines),
        Value::Text(word) => {
            return listed(entry, None).map_err(|error| misspelt(layout, entry, word).unwrap_or(error));
        }
        Value::List(_) => return listed(entry, None),
        Value::Map(_) => {
            let keys = entry.map("")?.only(&["cells", "name", "boxes", "regions"])?;
            match (
                keys.entries.len(),
                keys.get("cells"),
                keys.get("name"),
                keys.get("boxes"),
                keys.get("regions"),
            ) {
                (1, Some(list), ..) => return listed(list, None),
                (2, Some(list), Some(name), ..) => return listed(list, Some(name.text("name: top window")?)),
                (1, _, _, Some(size), _) => (boxes(layout, size)?, SetKind::Regions),
                (1, _, _, _, Some(picture)) => (regions(layout, picture)?, SetKind::Regions),
                _ => {
                    let cure = "give each of `boxes`, `regions` and `cells` (with an optional `name`) its own `-` entry";
                    return Err(entry.error("these keys do not make one group entry", cure));
                }
            }
        }
    };
    sets.retain(|set| !set.cells.is_empty());
    Ok(Sets { sets, kind })
}

/// The error for an entry that is nearer to a keyword than to a cell list.
fn misspelt(layout: &Layout, entry: &Node, text: &str) -> Option<InputError> {
    let word = text.split([' ', ':']).next().filter(|word| layout.named(word).is_none())?;
    let cure = match nearest(word, WORDS.into_iter().chain(["boxes", "regions"]))? {
        "boxes" => "did you mean `boxes: 3x3`, with the size of a box?".to_owned(),
        "regions" => "did you mean `regions: |`, with a picture of labels below it?".to_owned(),
        known if known == word => "put commas between the entries, as in `[rows, columns]`".to_owned(),
        known => format!("did you mean `{known}`?"),
    };
    Some(entry.error(format!("unknown group entry {}", quote(text)), cure))
}

fn numbered(layout: &Layout, grid: usize, name: String) -> String {
    if layout.rectangles.len() > 1 { format!("{name} of grid {}", grid + 1) } else { name }
}

/// Cuts each rectangle into tiles, whose rows and columns `size` gives.
fn lines(layout: &Layout, noun: &str, size: impl Fn(Rectangle) -> (i32, i32)) -> Vec<Group> {
    let mut groups = Vec::new();
    for (grid, &area) in layout.rectangles.iter().enumerate() {
        let (rows, columns) = size(area);
        let mut tiles = BTreeMap::<i64, Vec<Cell>>::new();
        for cell in layout.inside(area) {
            let point = layout.point(cell).shifted(-area.top_left.row, -area.top_left.column);
            let tile = i64::from(point.row / rows) * i64::from(area.columns / columns)
                + i64::from(point.column / columns);
            tiles.entry(tile).or_default().push(cell);
        }
        let name = |tile: i64| numbered(layout, grid, format!("{noun} {}", tile + 1));
        groups.extend(tiles.into_iter().map(|(tile, cells)| Group { cells, name: name(tile) }));
    }
    groups
}

fn boxes(layout: &Layout, node: &Node) -> Result<Vec<Group>, InputError> {
    let text = node.text("boxes: 3x3")?;
    let (rows, columns) = shape::dimensions(text).ok_or_else(|| {
        node.error(format!("{} is not a box size", quote(text)), "write rows x columns, such as `2x3`")
    })?;
    if let Some(area) =
        layout.rectangles.iter().find(|area| area.rows % rows != 0 || area.columns % columns != 0)
    {
        let cause = format!("boxes of {rows}x{columns} do not fit a grid of {}x{}", area.rows, area.columns);
        return Err(
            node.error(cause, "choose a size that divides the grid, or extend `latin`, which has no boxes")
        );
    }
    Ok(lines(layout, "box", |_| (rows, columns)))
}

fn diagonals(layout: &Layout, entry: &Node) -> Result<Vec<Group>, InputError> {
    let mut groups = Vec::new();
    for (grid, area) in layout.rectangles.iter().enumerate() {
        if area.rows != area.columns {
            let cause = format!("`diagonals` needs a square, not {}x{}", area.rows, area.columns);
            return Err(entry.error(cause, "write each line out, like `r1c1..r4c4`, or use `slants`"));
        }
        let (first, last) = (area.top_left, area.bottom_right());
        let rising = (Point::new(first.row, last.column), Point::new(last.row, first.column));
        for (name, (from, to)) in [("the falling diagonal", (first, last)), ("the rising diagonal", rising)] {
            let cells = layout.along(from, to);
            groups.push(Group { cells, name: numbered(layout, grid, name.to_owned()) });
        }
    }
    Ok(groups)
}

fn slants(layout: &Layout) -> Vec<Group> {
    let mut lines = BTreeMap::<(&str, i32), Vec<Cell>>::new();
    for cell in layout.cells() {
        let Point { row, column } = layout.point(cell);
        lines.entry(("falling", column - row)).or_default().push(cell);
        lines.entry(("rising", column + row)).or_default().push(cell);
    }
    let long = lines.into_iter().filter(|(_, cells)| cells.len() >= 2);
    long.map(|((way, _), cells)| Group {
        name: format!("the {way} slant through {}", layout.label(cells[0])),
        cells,
    })
    .collect()
}

fn regions(layout: &Layout, node: &Node) -> Result<Vec<Group>, InputError> {
    let text = node.text("regions: |")?;
    let words: Vec<&str> = text.split_whitespace().collect();
    let characters: Vec<&str> = text.matches(|c: char| !c.is_whitespace()).collect();
    let spaced = text.lines().any(|line| line.trim().contains(' '));
    let labels = if words.len() == layout.len() || spaced && characters.len() != layout.len() {
        words
    } else {
        characters
    };
    if labels.len() != layout.len() {
        let cause =
            format!("the picture has {} labels, but the board has {} cells", labels.len(), layout.len());
        return Err(node.error(cause, "give one label per cell, with `.` for a cell in no region"));
    }
    let mut groups = Vec::new();
    let mut places = FxHashMap::default();
    for (cell, label) in layout.cells().zip(labels).filter(|&(_, label)| label != ".") {
        let place = *places.entry(label).or_insert_with(|| {
            groups.push(Group { cells: Vec::new(), name: format!("region {}", printable(label)) });
            groups.len() - 1
        });
        groups[place].cells.push(cell);
    }
    Ok(groups)
}

/// Reads all of a model's entries, and marks the layout's borders from the first that makes regions.
pub fn read(layout: &mut Layout, symbols: usize, entries: &[&Node]) -> Result<Vec<Group>, InputError> {
    let mut groups = Vec::new();
    let mut seen = FxHashSet::default();
    let (mut listed, mut kept) = (0, layout.len());
    for entry in entries {
        let Sets { sets, kind } = sets(layout, entry, Repeats::Refused)?;
        if kind == SetKind::Regions && layout.regions.is_empty() {
            layout.regions = vec![None; layout.len()];
            for (region, set) in (0..).zip(&sets) {
                set.cells.iter().for_each(|cell| layout.regions[cell.index()] = Some(region));
            }
        }
        for group in sets {
            let size = group.cells.len();
            if size > symbols {
                let cause = format!("{} has {size} cells, but there are only {symbols} symbols", group.name);
                return Err(entry.error(cause, "no symbol repeats in a group: shorten it, or add symbols"));
            } else if size == 1 && kind == SetKind::Listed {
                let cure = "separate a group's cells with spaces, as in `[a b c]`; commas separate groups";
                return Err(entry.error("this group has only one cell", cure));
            }
            let mut sorted = group.cells.clone();
            sorted.sort_unstable();
            listed += size;
            if seen.insert(sorted) {
                kept += size;
                groups.push(group);
            }
            if kept * symbols > limits::MATRIX_ENTRIES || listed > limits::MATRIX_ENTRIES / 4 {
                return Err(entry.blame(limits::too_many_entries()));
            }
        }
    }
    Ok(groups)
}
