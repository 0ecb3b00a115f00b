//! Tells the drawings that may stand for a rule from those that show a known constraint, or only carry data.

use rustc_hash::FxHashSet;

use super::field::Field;
use super::geometry::Spot;

/// The keys of what is only drawn.
pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys with which extensions mark what they draw for their own constraints.
const MARKERS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// The values of the cages that light cells in a fog.
const LAMPS: [&str; 2] = ["FOW", "FOGLIGHT"];

/// What a cage may carry for SudokuPad that changes no solution. Others, such as `antiknight: true`, may be rules.
const METADATA: [&str; 14] = [
    "title",
    "author",
    "rules",
    "solution",
    "source",
    "id",
    "msgcorrect",
    "msgincorrect",
    "msgvalid",
    "msginvalid",
    "msgunknown",
    "foglight",
    "bgimage",
    "bgimageopacity",
];

/// The name and the text of a cage such as `solution: 123…`, which SudokuPad reads and does not show.
pub fn metadata(cage: Field<'_>) -> Option<(&str, &str)> {
    let (name, text) = cage.get("value").text().split_once(':')?;
    METADATA.contains(&name).then_some((name, text.trim()))
}

/// A killer cage of several cells bars repeats, so it is more than a lamp.
pub fn is_metadata(entry: Field) -> bool {
    let is_idle = entry.key() == "cage" || entry.get("cells").list().is_ok_and(|cells| cells.len() < 2);
    let is_lamp = is_idle && LAMPS.contains(&entry.get("value").text());
    entry.key().ends_with("cage") && (is_lamp || metadata(entry).is_some())
}

/// Where an entry lies: each of its lines, or else its cells, sorted.
fn shapes(entry: Field) -> Vec<Vec<Spot>> {
    let spots =
        |list: Field| list.list().unwrap_or_default().into_iter().filter_map(Field::spot).collect::<Vec<_>>();
    let mut shapes: Vec<_> = entry.get("lines").list().unwrap_or_default().into_iter().map(spots).collect();
    shapes.push(spots(entry.get("cells")));
    shapes.push(entry.get("cell").spot().into_iter().collect());
    shapes.retain(|shape| !shape.is_empty());
    shapes.iter_mut().for_each(|shape| shape.sort_unstable());
    shapes
}

/// Where the constraints lie that f-puzzles cannot draw itself.
#[derive(Default)]
pub struct Explained {
    shapes: FxHashSet<Vec<Spot>>,
    spots: FxHashSet<Spot>,
}

impl Explained {
    pub fn add(&mut self, entries: &[Field]) {
        for shape in entries.iter().copied().flat_map(shapes) {
            self.spots.extend(&shape);
            self.shapes.insert(shape);
        }
    }

    /// A marker alone is not enough, since a setter may have taken the constraint out and left its drawing.
    pub fn covers(&self, drawing: Field) -> bool {
        let is_marked = MARKERS.iter().any(|marker| !drawing.get(marker).is_blank());
        let is_known = |shape: &Vec<Spot>| {
            is_marked && shape.iter().all(|spot| self.spots.contains(spot))
                || drawing.key() == "line" && self.shapes.contains(shape)
        };
        let shapes = shapes(drawing);
        is_metadata(drawing) || !shapes.is_empty() && shapes.iter().all(is_known)
    }
}
