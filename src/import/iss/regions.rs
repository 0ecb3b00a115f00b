//! Boxes, regions, and the rules that hold all over the grid.

use super::board::{Board, Cell};
use super::draft::{Draft, Said};
use super::rule::Rule;
use super::text::Item;
use crate::import::houses;
use crate::spec::{Cells, ConditionSpec, Every, GroupSpec, Shape};

/// The rows and columns of the squarest boxes of so many cells that fit the grid, and are wider than high if they can.
pub fn box_shape(board: &Board, size: usize) -> Option<(usize, usize)> {
    let short_sides = (2..=size.isqrt()).rev().filter(|&side| size.is_multiple_of(side));
    let mut shapes = short_sides.flat_map(|side| [(side, size / side), (size / side, side)]);
    shapes.find(|&(rows, columns)| board.rows.is_multiple_of(rows) && board.columns.is_multiple_of(columns))
}

/// The boxes that fit from the cell at `margin` rows and columns from the corner, with as many between them.
fn tiles(board: &Board, (rows, columns): (usize, usize), margin: usize) -> Vec<Vec<Cell>> {
    let starts = |side: usize, length: usize| {
        (margin..length).step_by(side + margin).filter(move |start| start + side + margin <= length)
    };
    let tile =
        |top, left| (0..rows * columns).map(move |at| Cell::on_grid(top + at / columns, left + at % columns));
    let band = |top| starts(columns, board.columns).map(move |left| tile(top, left).collect());
    starts(rows, board.rows).flat_map(band).collect()
}

/// Adds the groups that a sudoku has without saying.
pub fn add_houses(draft: &mut Draft, has_boxes: bool) {
    draft.groups.extend([GroupSpec::Rows, GroupSpec::Columns]);
    if let Some(shape) = box_shape(&draft.board, draft.region_size()).filter(|_| has_boxes) {
        draft.groups.push(GroupSpec::boxes(shape.0, shape.1));
        draft.boxes = tiles(&draft.board, shape, 0);
    }
}

pub fn set_region_size(draft: &mut Draft, item: &Item) -> Said {
    let most = draft.board.values.len();
    let size = usize::try_from(item.number(0)?).ok().filter(|size| (1..=most).contains(size));
    let refusal = || item.error("does not fit the values", format!("give one size, from 1 to {most}"));
    draft.region_size = Some(size.filter(|_| item.args.len() == 1).ok_or_else(refusal)?);
    Ok(Vec::new())
}

/// It has a label for each cell, after a shape in its first form. The cells of one label, of any size that a region
/// cannot have, are in no region.
pub fn jigsaw(draft: &mut Draft, item: &Item) -> Said {
    let board = &draft.board;
    let labels: Vec<char> = item.args.last().map_or_else(Vec::new, |layout| layout.chars().collect());
    let cells = board.all(0);
    if labels.len() != cells.len() || item.args.len() > 2 {
        let fault = format!("has {} labels for {} cells", labels.len(), cells.len());
        return Err(item.error(&fault, "give one character for each cell, or change the `Shape`"));
    }
    let mut regions: Vec<Vec<Cell>> = Vec::new();
    for (&cell, label) in cells.iter().zip(&labels) {
        match regions.iter_mut().find(|region| labels[board.place(region[0])] == *label) {
            Some(region) => region.push(cell),
            None => regions.push(vec![cell]),
        }
    }
    let labelled = regions.len();
    regions.retain(|region| (board.rows.max(board.columns)..=board.values.len()).contains(&region.len()));
    if labelled == 1 {
        return Ok(Vec::new());
    }
    if regions.len() + 1 < labelled || regions.iter().any(|region| region.len() != draft.region_size()) {
        let cure = format!("give each {} cells, or set their size with `.RegionSize`", draft.region_size());
        return Err(item.error("has regions of the wrong size", cure));
    }
    if !regions.is_empty() {
        let label = |cell| regions.iter().position(|region| region.contains(cell));
        draft.groups.push(houses::regions(board.columns, &cells.iter().map(label).collect::<Vec<_>>()));
        draft.jigsaws.push(regions);
    }
    Ok(Vec::new())
}

fn named_groups(noun: &str, sets: impl IntoIterator<Item = Vec<Cell>>) -> Said {
    let group = |(cells, number)| Rule::Different { cells, name: Some(format!("{noun} {number}")) };
    Ok(sets.into_iter().zip(1..).map(group).collect())
}

pub fn windoku(draft: &mut Draft, _: &Item) -> Said {
    let shape = box_shape(&draft.board, draft.region_size.unwrap_or(draft.board.values.len()));
    named_groups("window", shape.into_iter().flat_map(|shape| tiles(&draft.board, shape, 1)))
}

pub fn disjoint_sets(draft: &mut Draft, _: &Item) -> Said {
    let Some(shape) = box_shape(&draft.board, draft.region_size()) else { return Ok(Vec::new()) };
    let boxes = tiles(&draft.board, shape, 0);
    let in_place = |place: usize| boxes.iter().map(|cells| cells[place]).collect();
    named_groups("box position", (0..draft.region_size()).map(in_place))
}

pub fn diagonal(draft: &mut Draft, item: &Item) -> Said {
    let (name, cells) = match item.number(0)? {
        1 => ("the rising diagonal", draft.board.ray(Cell::on_grid(0, draft.board.columns - 1), (1, -1))),
        -1 => ("the falling diagonal", draft.board.ray(Cell::on_grid(0, 0), (1, 1))),
        _ => {
            return Err(
                item.error("has no direction", "write `~1` for the rising one, or `~-1` for the falling")
            );
        }
    };
    Ok(vec![Rule::Different { cells, name: Some(name.to_owned()) }])
}

/// The largest of the rows, columns, boxes and regions hold the same values.
pub fn region_same_values(draft: &mut Draft, _: &Item) -> Said {
    let board = &draft.board;
    let mut sets = [draft.jigsaws.concat(), draft.boxes.clone()].concat();
    sets.extend((0..board.rows).map(|row| board.row(row)));
    sets.extend((0..board.columns).map(|column| board.column(column)));
    let largest = sets.iter().map(Vec::len).max().unwrap_or_default();
    sets.retain(|set| set.len() == largest);
    if largest == board.values.len() || sets.len() < 2 {
        return Ok(Vec::new());
    }
    let condition = ConditionSpec::new().bind("v", "symbols").along("count(a, v) == count(b, v)");
    Ok(vec![Rule::on_parts(condition.description("the largest groups all hold the same values"), sets)])
}

/// The shapes that rules slide over the grid.
#[derive(Clone, Copy)]
pub enum Slide {
    Orthogonal,
    King,
    Knight,
    Square,
}

/// Nothing, if the grid is too small for the shape.
pub fn everywhere(board: &Board, slide: Slide, condition: ConditionSpec) -> Vec<Rule> {
    let (shape, short, long) = match slide {
        Slide::Orthogonal => (Shape::Orthogonal, 1, 2),
        Slide::King => (Shape::King, 1, 2),
        Slide::Knight => (Shape::Knight, 2, 3),
        Slide::Square => (Shape::Like("r1c1-r2c2".into()), 2, 2),
    };
    let fits = board.rows.min(board.columns) >= short && board.rows.max(board.columns) >= long;
    fits.then(|| Rule::placed(condition.on_every(shape))).into_iter().collect()
}

pub fn anti_taxicab(draft: &mut Draft, _: &Item) -> Said {
    let board = &draft.board;
    let mut rules = Vec::new();
    for &distance in &board.values {
        let mut shapes = Vec::new();
        for (down, across) in (0..=distance as usize).map(|down| (down, distance as usize - down)) {
            let is_in_line = down == 0 || across == 0;
            if down >= board.rows || across >= board.columns || is_in_line && board.is_sudoku {
                continue;
            }
            shapes.push(Shape::Like(Cells::from([(0, 0), (down, across)])));
            shapes.extend((!is_in_line).then(|| Shape::Like(Cells::from([(0, across), (down, 0)]))));
        }
        if !shapes.is_empty() {
            rules.push(Rule::placed(draft.kinds.clued("taxicab", distance).on_every(Every::new(shapes))));
        }
    }
    Ok(rules)
}

pub fn dutch_flatmates(draft: &mut Draft, _: &Item) -> Said {
    Ok(vec![Rule::placed(draft.kinds.named("flatmates").on_each(GroupSpec::Columns))])
}
