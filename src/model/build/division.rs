//! Derives a rule's parts from the cells that it is placed on: `split`, `around` and `layer`.

use rustc_hash::FxHashSet;

use super::cells::Listed;
use crate::board::steps::{DIAGONAL, KING, KNIGHT, Steps};
use crate::board::{Cell, Layout, Point};
use crate::error::{InputError, quote, suggest};
use crate::limits;
use crate::model::parts::Parts;
use crate::spec::{GRID, Split, Text, View};

/// The keys that derive parts.
#[derive(Clone, Copy, Default)]
pub struct Division<'s> {
    pub split: Option<Split>,
    pub around: Option<&'s [View]>,
    pub layers: &'s [Text],
}

/// The cells that a rule is shown on, and the parts that it reads, if it has any.
pub type Divided = (Vec<Cell>, Option<Parts>);

impl Division<'_> {
    /// Hands over the rule in one place or, with `around`, at each of its cells.
    pub fn apply(
        &self,
        layout: &Layout,
        place: Listed,
        mut take: impl FnMut(Divided) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let ways = [self.split.is_some(), self.around.is_some(), place.has_parts()];
        if ways.into_iter().filter(|&way| way).count() > 1 {
            return Err(InputError::new(
                "the rule gets its parts in two ways",
                "keep one of `|`, `split` and `around`",
            ));
        }
        if let Some(views) = self.around {
            let listed: FxHashSet<Cell> = place.cells.iter().copied().collect();
            for &cell in &place.cells {
                let mut parts = vec![vec![cell]];
                for &view in views {
                    parts.push(seen(layout, cell, view, &listed)?);
                }
                take(self.on_layers(layout, Listed::whole(vec![cell]), Some(parts))?)?;
            }
            return Ok(());
        }
        let parts = match self.split {
            Some(split) => Some(cut(layout, &place.cells, split)?),
            None => place.has_parts().then(|| place.parts().map(<[Cell]>::to_vec).collect()),
        };
        take(self.on_layers(layout, place, parts)?)
    }

    fn on_layers(
        &self,
        layout: &Layout,
        place: Listed,
        parts: Option<Vec<Vec<Cell>>>,
    ) -> Result<Divided, InputError> {
        let Listed { cells, ends } = place;
        let Some(first) = self.layers.first() else {
            return Ok((cells, parts.map(|parts| Parts::new(parts, ends))));
        };
        let shown = moved(layout, &cells, first)?;
        if parts.is_none() && self.layers.len() == 1 {
            return Ok((shown, None));
        }
        let parts = parts.unwrap_or_else(|| vec![cells]);
        let mut all = Vec::new();
        for name in self.layers {
            for part in &parts {
                all.push(moved(layout, part, name)?);
            }
        }
        Ok((shown, Some(Parts::new(all, ends))))
    }
}

/// The cells of a layer that lie where these do.
fn moved(layout: &Layout, cells: &[Cell], name: &Text) -> Result<Vec<Cell>, InputError> {
    let first = match layout.layer_named(name).map(|number| &layout.layers[number]) {
        Some(layer) if layer.is_overlay => layer.first,
        Some(_) => {
            let cause = format!("the layer {} lies beside the board, so no rule moves to it", quote(name));
            return Err(InputError::new(cause, format!("list its cells, as in `{name}.1`")));
        }
        None if **name == GRID => 0,
        None => {
            let names = layout.layers.iter().map(|layer| layer.name.as_str()).chain([GRID]);
            return Err(InputError::new(format!("there is no layer {}", quote(name)), suggest(name, names)));
        }
    };
    cells.iter().map(|&cell| Ok(Cell::new(first + on_board(layout, cell)?.index()))).collect()
}

fn on_board(layout: &Layout, cell: Cell) -> Result<Cell, InputError> {
    let cause = || format!("{} lies beside the board", layout.describe(cell));
    layout
        .under(cell)
        .ok_or_else(|| InputError::new(cause(), "use only cells of the board, or of layers over it"))
}

/// The box or region that a cell is in.
fn box_of(layout: &Layout, cell: Cell) -> Result<Option<u32>, InputError> {
    let cure = "give the model `boxes` or a picture of `regions`, or separate the parts with `|`";
    let region = layout.regions.get(on_board(layout, cell)?.index());
    region.copied().ok_or_else(|| InputError::new("the rule goes by boxes, but the board has none", cure))
}

fn cut(layout: &Layout, cells: &[Cell], split: Split) -> Result<Vec<Vec<Cell>>, InputError> {
    match split {
        Split::Boxes => {
            let boxed = cells.iter().map(|&cell| Ok((cell, box_of(layout, cell)?)));
            let mut boxed = boxed.collect::<Result<Vec<_>, InputError>>()?;
            // A closed loop has its first cell once, and starts where it enters a box.
            if boxed.len() > 2 && cells.first() == cells.last() {
                boxed.pop();
                let own = boxed[0].1;
                let tail = boxed.iter().rev().take_while(|&&(_, other)| other == own).count();
                boxed.rotate_right(tail);
            }
            let stretches = boxed.chunk_by(|a, b| a.1 == b.1);
            Ok(stretches.map(|stretch| stretch.iter().map(|&(cell, _)| cell).collect()).collect())
        }
        Split::Mirror => {
            let (length, half) = (cells.len(), cells.len() / 2);
            let pairs = (0..half).map(|place| vec![cells[place], cells[length - 1 - place]]);
            Ok(pairs.chain((length % 2 == 1).then(|| vec![cells[half]])).collect())
        }
        Split::Every(size) if size > 0 && cells.len().is_multiple_of(size) => {
            Ok(cells.chunks(size).map(<[Cell]>::to_vec).collect())
        }
        Split::Every(size) => {
            let cause = format!("{} cell(s) do not split into parts of {size}", cells.len());
            Err(InputError::new(cause, "change the cells, or separate the parts with `|`"))
        }
    }
}

/// What a view from a cell takes in, on the cell's own layer.
fn seen(layout: &Layout, cell: Cell, view: View, listed: &FxHashSet<Cell>) -> Result<Vec<Cell>, InputError> {
    let near = |steps: Steps| -> Vec<Cell> {
        steps.iter().filter_map(|&(rows, columns)| layout.step(cell, rows, columns)).collect()
    };
    let ray = |rows, columns| -> Vec<Cell> {
        let onward = |&from: &Cell| layout.step(from, rows, columns);
        std::iter::successors(onward(&cell), onward).collect()
    };
    let here = layout.point(cell);
    let (plane, first) = layout.plane(layout.layer_of(cell));
    let lifted = |cells: &[Cell]| cells.iter().map(|cell| Cell::new(first + cell.index())).collect();
    let far = limits::COORDINATE as i32;
    Ok(match view {
        View::Row => lifted(&plane.along(Point::new(here.row, 0), Point::new(here.row, far))),
        View::Column => lifted(&plane.along(Point::new(0, here.column), Point::new(far, here.column))),
        View::Box => {
            box_of(layout, cell)?.map_or(Vec::new(), |own| lifted(&layout.region_cells[own as usize]))
        }
        View::Orthogonal => layout.neighbours(cell).collect(),
        View::Diagonal => near(DIAGONAL),
        View::King => near(KING),
        View::Knight => near(KNIGHT),
        View::Outside => layout.neighbours(cell).filter(|other| !listed.contains(other)).collect(),
        View::Up => ray(-1, 0),
        View::Down => ray(1, 0),
        View::Left => ray(0, -1),
        View::Right => ray(0, 1),
    })
}
