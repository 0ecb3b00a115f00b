//! Finds the sets of cells that a group entry describes, and makes a model's groups of them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{self, Repeats};
use super::{fit, layers};
use crate::board::{Cell, Layout, Point, Rectangle};
use crate::error::{InputError, nearest, printable, quote};
use crate::limits;
use crate::model::data::Model;
use crate::model::parts::Group;
use crate::spec::{GROUP_WORDS, GroupSpec, Located, Text};

/// What one entry describes.
pub fn sets(layout: &Layout, entry: &Located<GroupSpec>, repeats: Repeats) -> Result<Vec<Group>, InputError> {
    let mut sets = match &**entry {
        GroupSpec::Rows => lines(layout, "row", |area| (1, area.columns)),
        GroupSpec::Columns => lines(layout, "column", |area| (area.rows, 1)),
        GroupSpec::Diagonals => diagonals(layout).map_err(|error| entry.blame(error))?,
        GroupSpec::Slants => slants(layout),
        GroupSpec::Boxes(size) => boxes(layout, size)?,
        GroupSpec::Regions(_) if entry.is_open() => {
            let cure = "put `regions: \"?\"` under `groups`, or place the rule with `random: {tiles: 2-5}`";
            return Err(entry.error("only groups can leave their regions open", cure));
        }
        GroupSpec::Regions(picture) => regions(layout, picture)?,
        GroupSpec::Listed { cells: list, name } => {
            let slip = || misspelt(layout, list.as_text().filter(|_| name.is_none())?);
            let cells = cells::cell_list(layout, list, repeats).map_err(|error| slip().unwrap_or(error))?;
            let name =
                name.as_deref().map_or_else(|| format!("the group {}", layout.span(&cells)), printable);
            vec![Group { cells, name }]
        }
    };
    sets.retain(|set| !set.cells.is_empty());
    Ok(sets)
}

/// The error for an entry that is nearer to a keyword than to a cell list.
fn misspelt(layout: &Layout, text: &Text) -> Option<InputError> {
    let word = text.split([' ', ':']).next().filter(|word| layout.named(word).is_none())?;
    let keywords = GROUP_WORDS.map(|(word, _)| word);
    let cure = match nearest(word, keywords.into_iter().chain(["boxes", "regions"]))? {
        "boxes" => "did you mean `boxes: 3x3`, with the size of a box?".to_owned(),
        "regions" => "did you mean `regions: |`, with a picture of labels below it?".to_owned(),
        known if known == text.as_str() => return None,
        known if known == word => "put commas between the entries, as in `[rows, columns]`".to_owned(),
        known => format!("did you mean `{known}`?"),
    };
    Some(text.error(format!("unknown group entry {}", quote(text)), cure))
}

fn numbered(layout: &Layout, grid: usize, name: String) -> String {
    if layout.rectangles.len() > 1 { format!("{name} of grid {}", grid + 1) } else { name }
}

/// Cuts each rectangle into tiles, whose rows and columns `size` gives.
fn lines(layout: &Layout, noun: &str, size: impl Fn(Rectangle) -> (i32, i32)) -> Vec<Group> {
    let mut groups = Vec::new();
    for (grid, &area) in layout.rectangles.iter().enumerate() {
        let (rows, columns) = size(area);
        let with_tile = |cell: Cell| {
            let point = layout.point(cell).shifted(-area.top_left.row, -area.top_left.column);
            let tile = i64::from(point.row / rows) * i64::from(area.columns / columns)
                + i64::from(point.column / columns);
            (tile, cell)
        };
        let mut tiled: Vec<(i64, Cell)> = layout.inside(area).into_iter().map(with_tile).collect();
        tiled.sort_unstable();
        groups.extend(tiled.chunk_by(|a, b| a.0 == b.0).map(|tile| Group {
            cells: tile.iter().map(|&(_, cell)| cell).collect(),
            name: numbered(layout, grid, format!("{noun} {}", tile[0].0 + 1)),
        }));
    }
    groups
}

fn boxes(layout: &Layout, size: &Located<(usize, usize)>) -> Result<Vec<Group>, InputError> {
    let (rows, columns) = **size;
    if rows == 0 || columns == 0 {
        return Err(size.blame(GroupSpec::box_refusal(&format!("{rows}x{columns}"))));
    }
    let fits = |area: &Rectangle| {
        (area.rows as usize).is_multiple_of(rows) && (area.columns as usize).is_multiple_of(columns)
    };
    if let Some(area) = layout.rectangles.iter().find(|area| !fits(area)) {
        let cause = format!("boxes of {rows}x{columns} do not fit a grid of {}x{}", area.rows, area.columns);
        let cure = "choose a size that divides the grid, or extend `latin`, which has no boxes";
        return Err(size.error(cause, cure));
    }
    Ok(lines(layout, "box", |_| (rows as i32, columns as i32)))
}

fn diagonals(layout: &Layout) -> Result<Vec<Group>, InputError> {
    let mut groups = Vec::new();
    for (grid, area) in layout.rectangles.iter().enumerate() {
        if area.rows != area.columns {
            let cause = format!("`diagonals` needs a square, not {}x{}", area.rows, area.columns);
            return Err(InputError::new(cause, "write each line out, like `r1c1..r4c4`, or use `slants`"));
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

fn regions(layout: &Layout, text: &Text) -> Result<Vec<Group>, InputError> {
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
        return Err(text.error(cause, "give one label per cell, with `.` for a cell in no region"));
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

/// The groups of all of a model's entries. The first entry that makes regions gives the layout its borders.
pub fn all(model: &mut Model, entries: &[Located<GroupSpec>]) -> Result<Vec<Group>, InputError> {
    let mut groups = Vec::new();
    let mut seen = FxHashSet::default();
    let (mut listed, mut kept) = (0, model.layout.total());
    for (number, entry) in entries.iter().enumerate() {
        let layout = &mut model.layout;
        if layers::named_by(layout, entry).is_some() || entry.is_open() {
            continue;
        }
        let in_entry = |error: InputError| error.in_part(&format!("groups[{number}]"));
        let sets = sets(layout, entry, Repeats::Refused).map_err(in_entry)?;
        let has_borders = matches!(**entry, GroupSpec::Boxes(_) | GroupSpec::Regions(_));
        if has_borders && layout.regions.is_empty() {
            mark_borders(layout, &sets);
        }
        for group in sets {
            let symbols = model.values_at(group.cells[0]).len();
            fit::check_alike(model, &group.cells).map_err(|error| in_entry(entry.blame(error)))?;
            check(&group, entry, symbols).map_err(|error| in_entry(entry.blame(error)))?;
            let size = group.cells.len();
            let mut sorted = group.cells.clone();
            sorted.sort_unstable();
            listed += size;
            if seen.insert(sorted) {
                kept += size;
                groups.push(group);
            }
            if kept * symbols > limits::MATRIX_ENTRIES || listed > limits::MATRIX_ENTRIES / 4 {
                return Err(in_entry(entry.blame(limits::too_many_entries())));
            }
        }
    }
    Ok(groups)
}

fn mark_borders(layout: &mut Layout, regions: &[Group]) {
    layout.regions = vec![None; layout.len()];
    layout.region_cells = regions.iter().map(|region| region.cells.clone()).collect();
    for (number, region) in (0..).zip(regions) {
        for cell in &region.cells {
            layout.regions[cell.index()] = Some(number);
        }
    }
}

fn check(group: &Group, entry: &GroupSpec, symbols: usize) -> Result<(), InputError> {
    let size = group.cells.len();
    if size > symbols {
        let cause = format!("{} has {size} cells, but there are only {symbols} symbols", group.name);
        return Err(InputError::new(cause, "no symbol repeats in a group: shorten it, or add symbols"));
    }
    if size == 1 && matches!(entry, GroupSpec::Listed { .. }) {
        let cure = "separate a group's cells with spaces, as in `[a b c]`; commas separate groups";
        return Err(InputError::new("this group has only one cell", cure));
    }
    Ok(())
}
