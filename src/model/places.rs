//! Where a rule applies: `cells`, `each` or `every`.

use rustc_hash::FxHashSet;

use super::cells::{self, Repeats};
use super::groups::{self, Group};
use crate::board::{Cell, Layout, Point, Rectangle};
use crate::error::{InputError, nearest, one_line, quote};
use crate::limits;
use crate::spec::yaml::{Map, Node};

/// Each name's steps from the earlier cell of a pair to the later one.
const PAIRS: [(&str, &[(i32, i32)]); 4] = [
    ("orthogonal", &[(0, 1), (1, 0)]),
    ("diagonal", &[(1, -1), (1, 1)]),
    ("king", &[(0, 1), (1, -1), (1, 0), (1, 1)]),
    ("knight", &[(1, -2), (1, 2), (2, -1), (2, 1)]),
];

/// Words for where a rule applies, if there are any shorter than its cells.
pub fn scope(keys: &Map) -> Option<String> {
    if let Some(each) = keys.get("each") {
        if let [(key, size)] = each.pairs()
            && key.as_text() == Some("boxes")
        {
            return Some(format!("every {} box", one_line(size.as_text()?)));
        }
        let word = each.as_text()?;
        return Some(match word {
            "diagonals" => "both main diagonals".to_owned(),
            "slants" => "every diagonal line".to_owned(),
            "rows" | "columns" | "groups" => format!("every {}", word.trim_end_matches('s')),
            _ => return None,
        });
    }
    let shape = |item: &Node| {
        Some(match item.as_text()? {
            "orthogonal" => "any two cells that share a side".to_owned(),
            "diagonal" => "any two cells that touch at a corner".to_owned(),
            piece @ ("king" | "knight") => format!("any two cells a {piece}'s move apart"),
            cells => format!("any cells that lie like {}", one_line(cells)),
        })
    };
    let shapes: Vec<String> =
        keys.get("every")?.one_or_many("").ok()?.iter().map(shape).collect::<Option<_>>()?;
    let wraps = keys.get("wrap").is_some_and(|node| node.flag("").unwrap_or(false));
    Some(shapes.join(", and ") + if wraps { ", also across the edges" } else { "" })
}

fn comma_slip(node: &Node) -> InputError {
    node.error(
        "this is a list of one cell",
        "separate a list's cells with spaces, as in `[r1c1 r1c2]`; commas separate lists",
    )
}

pub struct Places<'a> {
    pub layout: &'a Layout,
    pub groups: &'a [Group],
    /// Cells that may still be looked at, so that no model makes this take long.
    pub room: usize,
    /// The placements that the latest rule skipped, each sorted.
    pub skipped: Vec<Vec<Cell>>,
}

impl Places<'_> {
    /// The cell lists that a rule applies to. `listed` is the value of `cells`, or of the kind's own key.
    pub fn read(
        &mut self,
        rule: &Node,
        keys: &Map,
        listed: Option<&Node>,
        repeats: Repeats,
    ) -> Result<Vec<Vec<Cell>>, InputError> {
        if let Some(node) = keys.get("except").or(keys.get("wrap")).filter(|_| keys.get("every").is_none()) {
            return Err(node.error("`except` and `wrap` go only with `every`", "remove it"));
        }
        let places: Vec<Vec<Cell>> = match (listed, keys.get("each"), keys.get("every")) {
            (Some(list), None, None) => vec![cells::cell_list(self.layout, list, repeats)?],
            (None, Some(each), None) if each.as_text() == Some("groups") => {
                self.groups.iter().map(|group| group.cells.clone()).collect()
            }
            (None, Some(each), None) => {
                groups::sets(self.layout, each, repeats)?.sets.into_iter().map(|set| set.cells).collect()
            }
            (None, None, Some(shapes)) => return self.every(shapes, keys),
            (None, None, None) => {
                return Err(
                    rule.error("the rule does not say where it applies", "add `cells`, `each` or `every`")
                );
            }
            _ => {
                return Err(rule.error(
                    "the rule has more than one place",
                    "keep one of the cell list, `each` and `every`",
                ));
            }
        };
        if places.is_empty() {
            return Err(rule
                .error("the rule applies nowhere", "check that `each` describes some cells of this board"));
        }
        self.spend(rule, places.iter().map(Vec::len).sum())?;
        Ok(places)
    }

    fn spend(&mut self, node: &Node, cells: usize) -> Result<(), InputError> {
        self.room = self.room.checked_sub(cells).ok_or_else(|| node.blame(limits::too_many_entries()))?;
        Ok(())
    }

    fn every(&mut self, node: &Node, keys: &Map) -> Result<Vec<Vec<Cell>>, InputError> {
        let wrap = keys.get("wrap").map_or(Ok(false), |node| node.flag("wrap: true"))?;
        let area = Rectangle::around(self.layout.points());
        let corner = area.top_left;
        let wrapped = |point: Point| {
            corner.shifted(
                (point.row - corner.row).rem_euclid(area.rows),
                (point.column - corner.column).rem_euclid(area.columns),
            )
        };
        let (mut seen, items) = (FxHashSet::default(), node.one_or_many("every: [r1c1 r1c2, r1c1 r2c1]")?);
        let mut places = Vec::new();
        for item in items {
            let (shapes, is_named) = self.shapes(item)?;
            if shapes[0].len() == 1 && items.len() > 1 {
                return Err(comma_slip(item));
            }
            for (&anchor, shape) in
                self.layout.points().iter().flat_map(|anchor| shapes.iter().map(move |shape| (anchor, shape)))
            {
                let slid = shape
                    .iter()
                    .map(|point| anchor.shifted(point.row - shape[0].row, point.column - shape[0].column));
                let landed = slid.map(|point| self.layout.at(if wrap { wrapped(point) } else { point }));
                let Some(mut cells) = landed.collect::<Option<Vec<Cell>>>() else { continue };
                if is_named {
                    // Across a joined edge the step may lead to an earlier cell, or on a tiny board to the same one.
                    cells.sort_unstable();
                }
                if (!is_named || cells[0] != cells[1])
                    && (!wrap && items.len() == 1 || seen.insert(cells.clone()))
                {
                    places.push(cells);
                }
            }
        }
        if places.is_empty() {
            return Err(
                node.error("the shape fits nowhere on the board", "make it smaller, or add `wrap: true`")
            );
        }
        let as_set = |mut cells: Vec<Cell>| {
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        let mut skipped = FxHashSet::default();
        for list in
            keys.get("except").map_or(Ok(&[][..]), |node| node.list("except: [r1c1 r1c2, r5c5 r6c5]"))?
        {
            let cells = cells::cell_list(self.layout, list, Repeats::Allowed)?;
            self.spend(list, cells.len())?;
            if cells.len() == 1 && places.iter().all(|place| place.len() > 1) {
                return Err(comma_slip(list));
            }
            skipped.insert(as_set(cells));
        }
        places.retain(|cells| skipped.is_empty() || !skipped.contains(&as_set(cells.clone())));
        self.skipped = skipped.into_iter().collect();
        self.skipped.sort_unstable();
        Ok(places)
    }

    /// The shapes that an item of `every` stands for, and whether it is a name for pairs.
    fn shapes(&mut self, item: &Node) -> Result<(Vec<Vec<Point>>, bool), InputError> {
        let named = PAIRS.iter().find(|(name, _)| item.as_text() == Some(name));
        let shapes: Vec<Vec<Point>> = match named {
            Some((_, steps)) => steps
                .iter()
                .map(|&(rows, columns)| vec![Point::new(0, 0), Point::new(rows, columns)])
                .collect(),
            None => vec![self.shape(item)?],
        };
        self.spend(item, shapes.iter().map(Vec::len).sum::<usize>().saturating_mul(self.layout.len()))?;
        Ok((shapes, named.is_some()))
    }

    /// Refuses entries whose shapes would be too many, before any is placed.
    pub fn foresee(&mut self, entries: &[&Node]) -> Result<(), InputError> {
        let room = self.room;
        let every =
            entries.iter().flat_map(|entry| entry.pairs()).filter(|(key, _)| key.as_text() == Some("every"));
        for item in every.flat_map(|(_, shapes)| shapes.one_or_many("").unwrap_or_default()) {
            self.shapes(item)?;
        }
        self.room = room;
        Ok(())
    }

    fn shape(&self, item: &Node) -> Result<Vec<Point>, InputError> {
        cells::point_list(self.layout, item).map_err(|error| {
            let word = item.as_text().unwrap_or_default();
            let near = nearest(word, PAIRS.map(|(name, _)| name));
            near.map_or(error, |name| {
                item.error(format!("unknown shape {}", quote(word)), format!("did you mean `{name}`?"))
            })
        })
    }
}
