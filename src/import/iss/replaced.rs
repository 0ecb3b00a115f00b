//! Drops the items that later ones take the place of.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::text::Item;

/// What makes a later item take the place of an earlier one of its type.
#[derive(Clone, Copy)]
enum Sameness {
    Always,
    /// This argument.
    Argument(usize),
    /// The line, and the end of it.
    End,
}

/// ISS keeps only the last of such items, unless they are alternatives.
const REPLACED: [(&str, Sameness); 14] = [
    ("RegionSize", Sameness::Always),
    ("FullRankTies", Sameness::Always),
    ("ChaosConstruction", Sameness::Always),
    ("Doppelganger", Sameness::Always),
    ("Var", Sameness::Argument(0)),
    ("Diagonal", Sameness::Argument(0)),
    ("Quad", Sameness::Argument(0)),
    ("LittleKiller", Sameness::Argument(1)),
    ("Sandwich", Sameness::Argument(1)),
    ("Skyscraper", Sameness::End),
    ("HiddenSkyscraper", Sameness::End),
    ("XSum", Sameness::End),
    ("NumberedRoom", Sameness::End),
    ("FullRank", Sameness::End),
];

/// Also among those that each item holds.
pub fn drop_replaced(draft: &mut Draft, items: &mut Vec<Item>) {
    let mut later = Later::default();
    items.reverse();
    items.retain_mut(|item| later.spares(draft, item));
    items.reverse();
    drop_within(draft, items);
}

fn drop_within(draft: &mut Draft, items: &mut [Item]) {
    for item in items {
        match item.name.as_str() {
            "Or" => drop_within(draft, &mut item.children),
            _ => drop_replaced(draft, &mut item.children),
        }
    }
}

/// What the later items say, by their type and place.
#[derive(Default)]
struct Later(FxHashMap<(String, String), String>);

impl Later {
    /// Whether the item stays. If it has a clue for each end of a line, it loses those that are replaced.
    fn spares(&mut self, draft: &mut Draft, item: &mut Item) -> bool {
        let Some(&(_, sameness)) = REPLACED.iter().find(|(name, _)| *name == item.name) else { return true };
        match sameness {
            Sameness::Always => !self.replaces(draft, item, "", &item.args.join("~")),
            Sameness::Argument(at) => !self.replaces(draft, item, item.arg(at), &item.args.join("~")),
            Sameness::End => {
                for end in [1, 2] {
                    let (place, clue) = (format!("{}~{end}", item.arg(0)), item.arg(end));
                    if !clue.is_empty() && self.replaces(draft, item, &place, clue) {
                        item.args[end].clear();
                    }
                }
                true
            }
        }
    }

    /// Whether the place is taken, with a warning if something else is said there. If not, the item takes it.
    fn replaces(&mut self, draft: &mut Draft, item: &Item, place: &str, said: &str) -> bool {
        match self.0.entry((item.name.clone(), place.to_owned())) {
            Entry::Occupied(later) => {
                if later.get() != said {
                    draft.warn(item, "is replaced by a later one, as in ISS", "remove one of the two");
                }
                true
            }
            Entry::Vacant(free) => {
                free.insert(said.to_owned());
                false
            }
        }
    }
}
