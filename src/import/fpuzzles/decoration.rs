//! Tells the drawings that may stand for a rule from those that show a known constraint, or only carry data.

use rustc_hash::{FxHashMap, FxHashSet};

use super::field::Field;
use super::geometry::Spot;

/// The keys of what is only drawn.
pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys with which extensions mark what they draw for their own constraints.
const MARKERS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", SOLVERS_COPY];

/// The marker of a solver's lines, which published puzzles have on top of the setter's own for the same constraint.
const SOLVERS_COPY: &str = "fromRangskSolver";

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

/// Where the constraints of one key lie, which f-puzzles cannot draw itself.
struct Extension {
    name: &'static str,
    spots: FxHashSet<Spot>,
    /// How many constraints in each place have no drawn line yet.
    undrawn: FxHashMap<Vec<Spot>, usize>,
}

impl Extension {
    /// Scripts differ in their names, as in `Whispers` and `German Whispers`, so the start of one word will do.
    fn may_have_drawn(&self, drawing: Field) -> bool {
        const STEM: usize = 4;
        let marker = drawing.get("fromConstraint").text().to_lowercase();
        let mut words = self.name.split(' ').filter(|&word| word != "Line" && word.len() > 1);
        marker.is_empty() || words.any(|word| marker.contains(&word[..word.len().min(STEM)].to_lowercase()))
    }

    /// A constraint accounts for one line, but may have several shapes or texts.
    fn claim(&mut self, drawing: Field, shape: &[Spot]) -> bool {
        if !self.may_have_drawn(drawing) {
            return false;
        } else if drawing.key() != "line" {
            return is_marked(drawing) && shape.iter().all(|spot| self.spots.contains(spot));
        } else if !drawing.get(SOLVERS_COPY).is_blank() {
            return self.undrawn.contains_key(shape);
        }
        self.undrawn.get_mut(shape).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }
}

fn is_marked(drawing: Field) -> bool {
    MARKERS.iter().any(|marker| !drawing.get(marker).is_blank())
}

/// The constraints that may account for drawings.
#[derive(Default)]
pub struct Explained(Vec<Extension>);

impl Explained {
    /// `name` is what the extension calls the key of these entries.
    pub fn add(&mut self, name: &'static str, entries: &[Field]) {
        let mut extension = Extension { name, spots: FxHashSet::default(), undrawn: FxHashMap::default() };
        for shape in entries.iter().copied().flat_map(shapes) {
            extension.spots.extend(&shape);
            *extension.undrawn.entry(shape).or_default() += 1;
        }
        self.0.push(extension);
    }

    /// How many of a key's drawings no constraint accounts for.
    ///
    /// A marker alone is not enough, since a setter may have taken the constraint out and left its drawing.
    pub fn count_loose(&mut self, mut drawings: Vec<Field>) -> usize {
        // A drawing that names its constraint has the first claim to it.
        drawings.sort_by_key(|drawing| drawing.get("fromConstraint").text().is_empty());
        drawings.into_iter().filter(|&drawing| !is_metadata(drawing) && !self.claim(drawing)).count()
    }

    fn claim(&mut self, drawing: Field) -> bool {
        let shapes = shapes(drawing);
        let is_claimed =
            |shape: &Vec<Spot>| self.0.iter_mut().any(|extension| extension.claim(drawing, shape));
        !shapes.is_empty() && shapes.iter().all(is_claimed)
    }
}
