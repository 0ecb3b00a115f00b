//! Decides from its shape how each group is shown, and draws the cells and the groups.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{Geometry, RADIUS};
use super::lettering::Lettering;
use super::scene::{Form, Pen, Scene, WHITE, pen, square};
use super::spot::spot;
use crate::board::{Cell, Rectangle};
use crate::model::Model;

pub const BORDER: Pen = pen(0, 0.065);

/// The grey of a place among the cells that has none.
pub const HOLE: [u8; 3] = [0x70; 3];
const GRID: Pen = pen(0x55, 0.018);

/// A cell has room for this many letters.
const MOST_TAGS: usize = 3;

/// The groups by how they are shown, each with its cells sorted.
#[derive(Default)]
pub struct Groups {
    /// Words for those that need no mark: rows, columns, the whole board.
    pub plain: Vec<&'static str>,
    pub regions: Vec<Vec<Cell>>,
    pub lines: Vec<Vec<Cell>>,
    pub shaded: Vec<Vec<Cell>>,
    /// Marked with a letter in each cell.
    pub tagged: Vec<Vec<Cell>>,
    /// Stated under the board.
    pub stated: Vec<Vec<Cell>>,
}

pub fn sorted(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells
}

impl Groups {
    pub fn new(model: &Model, geometry: Geometry) -> Self {
        let (layout, mut groups) = (geometry.layout, Self::default());
        let mut rest: Vec<Vec<Cell>> = model
            .groups
            .iter()
            .filter(|group| group.cells.len() > 1)
            .map(|group| sorted(&group.cells))
            .collect();
        let is_on_a_layer = |cells: &mut Vec<Cell>| cells.iter().any(|&cell| layout.layer_of(cell).is_some());
        groups.stated = rest.extract_if(.., is_on_a_layer).collect();
        if !geometry.round {
            for (noun, across) in [("row", true), ("column", false)] {
                let lines = lines(geometry, across);
                if !lines.is_empty()
                    && rest.iter().filter(|cells| lines.contains(*cells)).count() == lines.len()
                {
                    groups.plain.push(noun);
                    rest.retain(|cells| !lines.contains(cells));
                }
            }
            let mut regions = BTreeMap::<u32, Vec<Cell>>::new();
            layout.cells().zip(&layout.regions).for_each(|(cell, region)| {
                region.iter().for_each(|&region| regions.entry(region).or_default().push(cell))
            });
            groups.regions = regions.into_values().collect();
            // Borders tell regions apart only if each is one piece, and nothing is left over to be taken for one.
            if !geometry.is_tiling(groups.regions.iter().map(Vec::as_slice)) {
                groups.regions = rest.iter().filter(|cells| geometry.is_piece(cells)).cloned().collect();
            }
            if groups.regions.len() < 2 || !geometry.is_tiling(groups.regions.iter().map(Vec::as_slice)) {
                groups.regions.clear();
            }
            let regions: FxHashSet<_> = groups.regions.iter().collect();
            rest.retain(|cells| !regions.contains(cells));
        }
        let (mut shaded, mut tags) = (FxHashSet::default(), vec![0; layout.len()]);
        let mut on_a_line = FxHashSet::default();
        for cells in rest {
            // Lines that run into each other would read as one.
            let way = || {
                geometry
                    .centres(&cells[..2])
                    .windows(2)
                    .map(|ends| (ends[1] - ends[0]).unit())
                    .map(|way| [way.x, way.y].map(|part| (part * 100.0).round() as i32))
                    .next()
            };
            if cells.len() == layout.len() {
                groups.plain.push("part of the board");
            } else if geometry.is_straight(&cells)
                && cells.iter().all(|&cell| !on_a_line.contains(&(cell, way())))
            {
                on_a_line.extend(cells.iter().map(|&cell| (cell, way())));
                groups.lines.push(cells);
            } else if geometry.is_piece(&cells) && cells.iter().all(|cell| !shaded.contains(cell)) {
                shaded.extend(cells.iter().copied());
                groups.shaded.push(cells);
            } else if groups.tagged.len() < 24 && cells.iter().all(|cell| tags[cell.index()] < MOST_TAGS) {
                cells.iter().for_each(|cell| tags[cell.index()] += 1);
                groups.tagged.push(cells);
            } else {
                groups.stated.push(cells);
            }
        }
        groups
    }

    pub fn draw_shading(&self, geometry: Geometry, scene: &mut Scene) {
        let shaded: FxHashSet<Cell> = self.shaded.iter().flatten().copied().collect();
        for cells in &self.shaded {
            let touches = cells
                .iter()
                .flat_map(|&cell| geometry.layout.neighbours(cell))
                .any(|cell| shaded.contains(&cell) && !cells.contains(&cell));
            scene.paint(
                Form::Closed(geometry.outline(cells, if touches { 0.09 } else { 0.0 })),
                Some([0xe2; 3]),
                None,
            );
        }
    }

    pub fn draw_lines(&self, geometry: Geometry, scene: &mut Scene) {
        for cells in &self.lines {
            let [first, last] = [cells[0], cells[cells.len() - 1]].map(|cell| geometry.centre(cell));
            let way = (last - first).unit();
            // A line stops short of the next cell, where another may begin.
            let [a, b] = [cells[0], cells[cells.len() - 1]].map(|cell| geometry.layout.point(cell));
            let (rows, columns) = ((b.row - a.row).signum(), (b.column - a.column).signum());
            let beyond = |next| match geometry.layout.at(next) {
                _ if geometry.round => 0.0,
                None if rows * columns != 0 => 0.67,
                _ => 0.3,
            };
            let ends = vec![
                first - way * beyond(a.shifted(-rows, -columns)),
                last + way * beyond(b.shifted(rows, columns)),
            ];
            scene.stroke(ends, if geometry.round { pen(0, 0.05) } else { pen(0xa8, 0.04) });
        }
    }

    pub fn draw_cells(&self, geometry: Geometry, scene: &mut Scene) {
        let cells: Vec<Cell> = geometry.layout.cells().collect();
        if geometry.round {
            return cells.iter().for_each(|&cell| {
                scene.paint(Form::Circle(geometry.centre(cell), RADIUS), Some(WHITE), Some(pen(0, 0.045)))
            });
        }
        let holes = geometry.holes().into_iter().map(|hole| square(geometry.at(hole), spot(0.5, 0.5)));
        scene.paint(Form::Closed(holes.collect()), Some(HOLE), None);
        let mut inner = Vec::new();
        for across in [true, false] {
            let mut points = geometry.layout.points().to_vec();
            let (rows, columns) = if across { (1, 0) } else { (0, 1) };
            points.retain(|point| geometry.layout.at(point.shifted(rows, columns)).is_some());
            points.sort_by_key(
                |point| if across { (point.row, point.column) } else { (point.column, point.row) },
            );
            for run in points.chunk_by(|a, b| a.shifted(columns, rows) == *b) {
                let [first, last] =
                    [run[0], run[run.len() - 1]].map(|point| square(geometry.at(point), spot(0.5, 0.5)));
                inner.push(vec![first[if across { 3 } else { 1 }], last[2]]);
            }
        }
        scene.paint(Form::Open(inner), None, Some(GRID));
        let borders = self.regions.iter().chain([&cells]).flat_map(|cells| geometry.outline(cells, 0.0));
        scene.paint(Form::Closed(borders.collect()), None, Some(BORDER));
    }

    /// `indents` has how far to the left they must move in some cells.
    pub fn draw_tags(
        &self,
        geometry: Geometry,
        indents: &FxHashMap<Cell, f32>,
        lettering: &mut Lettering,
        scene: &mut Scene,
    ) {
        let mut tags = BTreeMap::<Cell, String>::new();
        // The letters must not be taken for cells' names.
        let first = if geometry.layout.names().next().is_some() { 'α' } else { 'a' };
        for (letter, cells) in (first..).zip(&self.tagged) {
            cells.iter().for_each(|&cell| tags.entry(cell).or_default().push(letter));
        }
        for (cell, letters) in tags {
            let from_centre = if geometry.round {
                spot(0.0, 0.35)
            } else {
                let indent = indents.get(&cell).copied().unwrap_or(0.0);
                spot(0.37 - indent - 0.06 * letters.chars().count() as f32, 0.31)
            };
            scene.write(lettering.centred(&letters, false, geometry.centre(cell) + from_centre, 0.2, 0.4));
        }
    }
}

/// The rows, or else the columns, of each of the board's rectangles.
fn lines(geometry: Geometry, across: bool) -> FxHashSet<Vec<Cell>> {
    let strips = |&area: &Rectangle| {
        let (count, rows, columns) =
            if across { (area.rows, 1, area.columns) } else { (area.columns, area.rows, 1) };
        let corner =
            move |line| if across { area.top_left.shifted(line, 0) } else { area.top_left.shifted(0, line) };
        (0..count)
            .map(move |line| geometry.layout.inside(Rectangle { top_left: corner(line), rows, columns }))
    };
    geometry.layout.rectangles.iter().flat_map(strips).filter(|cells| cells.len() > 1).collect()
}
