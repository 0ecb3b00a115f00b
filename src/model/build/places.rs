//! Finds the places where a rule applies.

use rustc_hash::FxHashSet;

use super::cells::{self, Listed, Repeats, Stencil};
use super::{groups, layers};
use crate::board::{Cell, Lattice, Layout, Point, Rectangle, steps};
use crate::error::{InputError, nearest, one_line, quote};
use crate::limits;
use crate::model::data::Model;
use crate::model::parts::Group;
use crate::spec::{Cells, Every, GroupSpec, Located, Placement, RuleSpec, SHAPE_WORDS, Shape};

/// Words for where a rule applies, if there are any shorter than its cells.
pub fn scope(layout: &Layout, placement: &Placement) -> Option<String> {
    match placement {
        Placement::Cells(_) | Placement::Unplaced | Placement::Random(_) => None,
        Placement::Each(sets) => scope_of_sets(sets),
        Placement::EachGroup => Some("every group".to_owned()),
        Placement::Every(Every { shapes, wrap, .. }) => {
            let shapes: Vec<String> =
                shapes.iter().map(|shape| scope_of_shape(layout, shape)).collect::<Option<_>>()?;
            Some(shapes.join(", and ") + if *wrap { ", also across the edges" } else { "" })
        }
    }
}

fn scope_of_sets(sets: &GroupSpec) -> Option<String> {
    Some(match sets {
        GroupSpec::Rows => "every row".to_owned(),
        GroupSpec::Columns => "every column".to_owned(),
        GroupSpec::Diagonals => "both main diagonals".to_owned(),
        GroupSpec::Slants => "every diagonal line".to_owned(),
        GroupSpec::Boxes(size) => format!("every {}x{} box", size.0, size.1),
        GroupSpec::Regions(_) | GroupSpec::Listed { .. } => return None,
    })
}

fn scope_of_shape(layout: &Layout, shape: &Shape) -> Option<String> {
    Some(match shape {
        Shape::Orthogonal => "any two cells that share a side".to_owned(),
        Shape::Diagonal => "any two cells that touch at a corner".to_owned(),
        Shape::King => "any two cells a king's move apart".to_owned(),
        Shape::Knight => "any two cells a knight's move apart".to_owned(),
        Shape::Like(cells) => match block(layout, cells) {
            Some((rows, columns)) if rows == columns => format!("every {rows}x{columns} square"),
            Some((rows, columns)) => format!("every block of {rows} rows and {columns} columns"),
            None => format!("any cells that lie like {}", one_line(cells.as_text()?)),
        },
    })
}

/// The rows and columns of a shape that fills several of each on a square board, in reading order and in one part.
fn block(layout: &Layout, shape: &Cells) -> Option<(usize, usize)> {
    let Stencil { spots, ends } = cells::stencil(layout, shape).ok()?;
    let (first, last) = (spots.first()?.1, spots.last()?.1);
    let filled = Rectangle::spanning(first, last).points().map(|point| (None, point));
    let is_block = layout.lattice == Lattice::Square && ends.len() <= 1 && filled.eq(spots.iter().copied());
    let columns = spots.iter().filter(|(_, point)| point.row == first.row).count();
    (is_block && columns > 1 && spots.len() > columns).then(|| (spots.len() / columns, columns))
}

/// Where one rule applies.
pub struct Places {
    pub taken: Vec<Listed>,
    /// What `except` lists, each sorted, in order.
    pub skipped: Vec<Vec<Cell>>,
}

/// Places one rule after another on a board.
pub struct Placer<'m> {
    layout: &'m Layout,
    groups: &'m [Group],
    /// Whether there are more groups, in regions that are to be found.
    has_found_groups: bool,
    /// Cells that may still be looked at, so that no model makes this take long.
    room: usize,
}

impl<'m> Placer<'m> {
    pub fn new(model: &'m Model, has_found_groups: bool) -> Self {
        /// A placed cell costs time and memory however few the symbols are, so it counts for at least this many.
        const LEAST_ENTRIES_PER_CELL: usize = 16;
        let room = limits::MATRIX_ENTRIES / model.symbols.len().max(LEAST_ENTRIES_PER_CELL);
        Self { layout: &model.layout, groups: &model.groups, has_found_groups, room }
    }

    /// Takes the room that a rule's shapes will need, without placing them.
    pub fn foresee(&mut self, rule: &RuleSpec) -> Result<(), InputError> {
        if let Placement::Every(every) = &rule.placement {
            for shape in every.shapes.iter() {
                self.patterns(shape)?;
            }
        }
        Ok(())
    }

    pub fn place(&mut self, rule: &Located<RuleSpec>, repeats: Repeats) -> Result<Places, InputError> {
        let taken: Vec<Listed> = match &rule.placement {
            Placement::Cells(list) => vec![cells::in_parts(self.layout, list, repeats)?],
            Placement::Each(entry) if layers::named_by(self.layout, entry).is_some() => {
                return Err(rule.blame(each_found_region()));
            }
            Placement::EachGroup if self.has_found_groups => return Err(rule.blame(each_found_region())),
            Placement::Each(entry) => groups::sets(self.layout, entry, repeats)?
                .into_iter()
                .map(|set| Listed::whole(set.cells))
                .collect(),
            Placement::EachGroup => {
                self.groups.iter().map(|group| Listed::whole(group.cells.clone())).collect()
            }
            Placement::Unplaced => {
                return Err(
                    rule.error("the rule does not say where it applies", "add `cells`, `each` or `every`")
                );
            }
            Placement::Random(_) => {
                return Err(rule
                    .error("an alternative cannot be laid at random", "put `random` on the rule around it"));
            }
            Placement::Every(every) => {
                let positions = self.positions(every)?;
                return self.without(&every.except, positions);
            }
        };
        if taken.is_empty() {
            let cure = "check that `each` describes some cells of this board";
            return Err(rule.error("the rule applies nowhere", cure));
        }
        self.spend(rule, taken.iter().map(|place| place.cells.len()).sum())?;
        Ok(Places { taken, skipped: Vec::new() })
    }

    fn spend<T>(&mut self, part: &Located<T>, cells: usize) -> Result<(), InputError> {
        self.spend_room(cells).map_err(|error| part.blame(error))
    }

    pub fn spend_room(&mut self, cells: usize) -> Result<(), InputError> {
        self.room = self.room.checked_sub(cells).ok_or_else(limits::too_many_entries)?;
        Ok(())
    }

    /// The cells under each position of the shapes.
    fn positions(&mut self, Every { shapes, wrap, .. }: &Every) -> Result<Vec<Listed>, InputError> {
        let may_repeat = *wrap || shapes.len() > 1;
        let mut seen = FxHashSet::default();
        let mut positions = Vec::new();
        for shape in shapes.iter() {
            let patterns = self.patterns(shape)?;
            if patterns[0].spots.len() == 1 && shapes.len() > 1 {
                return Err(comma_slip(shape));
            }
            let is_pair = !matches!(**shape, Shape::Like(_));
            let points = self.layout.plane(self.handle(&patterns[0]).0).0.points();
            let torus = wrap.then(|| Rectangle::around(points));
            for &anchor in points {
                for pattern in &patterns {
                    let Some(mut cells) = self.cells_under(pattern, anchor, torus) else { continue };
                    if is_pair {
                        // Across a joined edge the step may lead to an earlier cell, or back to the same one.
                        cells.sort_unstable();
                        if cells[0] == cells[1] {
                            continue;
                        }
                    }
                    let position = Listed { cells, ends: pattern.ends.clone() };
                    if !may_repeat || seen.insert(position.clone()) {
                        positions.push(position);
                    }
                }
            }
        }
        if positions.is_empty() {
            let cure = "make it smaller, or add `wrap: true`";
            return Err(shapes.error("the shape fits nowhere on the board", cure));
        }
        Ok(positions)
    }

    /// A layer, if it lies beside the board.
    fn beside(&self, layer: Option<usize>) -> Option<usize> {
        layer.filter(|&layer| !self.layout.layers[layer].is_overlay)
    }

    /// The point by which a pattern is moved: its first that is on or over the board, or else its very first.
    fn handle(&self, pattern: &Stencil) -> (Option<usize>, Point) {
        *pattern.spots.iter().find(|&&(layer, _)| self.beside(layer).is_none()).unwrap_or(&pattern.spots[0])
    }

    /// The cells under a pattern whose handle is at `anchor`, if all of it lies on cells. The opposite edges of
    /// `torus` are joined. A point stays where it is if it lies beside the board, and not on the handle's layer.
    fn cells_under(&self, pattern: &Stencil, anchor: Point, torus: Option<Rectangle>) -> Option<Vec<Cell>> {
        let (first_layer, first) = self.handle(pattern);
        let cell_under = |&(layer, point): &(Option<usize>, Point)| {
            let slid = anchor.shifted(point.row - first.row, point.column - first.column);
            let slid = torus.map_or(slid, |area| area.wrapped(slid));
            let (plane, offset) = self.layout.plane(layer);
            let cell = plane.at(if self.beside(layer) == self.beside(first_layer) { slid } else { point })?;
            Some(Cell::new(offset + cell.index()))
        };
        pattern.spots.iter().map(cell_under).collect()
    }

    fn without(&mut self, except: &[Cells], mut taken: Vec<Listed>) -> Result<Places, InputError> {
        // A rule may be moved to a layer afterwards, so a place is known by where it lies.
        let layout = self.layout;
        let spots =
            |cells: &[Cell]| as_set(cells.iter().map(|&cell| layout.under(cell).unwrap_or(cell)).collect());
        let mut skipped = Vec::new();
        for list in except {
            let cells = cells::cell_list(self.layout, list, Repeats::Allowed)?;
            self.spend(&list.items, cells.len())?;
            if cells.len() == 1 && taken.iter().all(|place| place.cells.len() > 1) {
                return Err(comma_slip(&list.items));
            }
            skipped.push(spots(&cells));
        }
        skipped.sort_unstable();
        skipped.dedup();
        if !skipped.is_empty() {
            taken.retain(|place| skipped.binary_search(&spots(&place.cells)).is_err());
        }
        Ok(Places { taken, skipped })
    }

    /// The lists of points that a shape stands for. Room is taken for each of them at each cell.
    fn patterns(&mut self, shape: &Located<Shape>) -> Result<Vec<Stencil>, InputError> {
        let patterns = match &**shape {
            Shape::Orthogonal => pairs(steps::ORTHOGONAL),
            Shape::Diagonal => pairs(steps::DIAGONAL),
            Shape::King => pairs(steps::KING),
            Shape::Knight => pairs(steps::KNIGHT),
            Shape::Like(list) => {
                let points = cells::stencil(self.layout, list);
                vec![points.map_err(|error| misspelt(list).unwrap_or(error))?]
            }
        };
        let points: usize = patterns.iter().map(|pattern| pattern.spots.len()).sum();
        self.spend(shape, points.saturating_mul(self.layout.plane(self.handle(&patterns[0]).0).0.len()))?;
        Ok(patterns)
    }
}

/// A pair for each step that leads to a later cell.
fn pairs(steps: &[(i32, i32)]) -> Vec<Stencil> {
    let pair = |&(rows, columns): &(i32, i32)| Stencil {
        spots: vec![(None, Point::new(0, 0)), (None, Point::new(rows, columns))],
        ends: Vec::new(),
    };
    steps.iter().filter(|&&step| step > (0, 0)).map(pair).collect()
}

pub fn as_set(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The error for a shape that is nearer to a keyword than to a cell list.
fn misspelt(list: &Cells) -> Option<InputError> {
    let word = list.as_text()?;
    let name = nearest(word, SHAPE_WORDS.map(|(name, _)| name)).filter(|&name| name != word.as_str())?;
    Some(word.error(format!("unknown shape {}", quote(word)), format!("did you mean `{name}`?")))
}

fn each_found_region() -> InputError {
    let cure =
        "use `each` only for fixed cells; for the regions, write a rule with `for: {k: LAYER}` and `layer`";
    InputError::new("`each` cannot apply to regions that are still to be found", cure)
}

fn comma_slip<T>(list: &Located<T>) -> InputError {
    let cure = "separate a list's cells with spaces, as in `[r1c1 r1c2]`; commas separate lists";
    list.error("this is a list of one cell", cure)
}
