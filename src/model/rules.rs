//! Reads `rules`: each entry becomes one [`Rule`] per place where it applies.

use std::sync::Arc;

use super::cells::{self, Repeats};
use super::condition::{Clue, Condition, KEYS, Kinds, PLACE_KEYS};
use super::expr::{Expr, Var};
use super::groups::Group;
use super::places::Places;
use super::yaml::{Node, Origin};
use crate::board::{Cell, Layout};
use crate::error::{InputError, printable, quote};
use crate::limits;

/// A condition on some cells, in order.
#[derive(Clone, Debug)]
pub struct Rule {
    pub cells: Vec<Cell>,
    pub condition: Arc<Condition>,
    pub origin: Origin,
}

impl Rule {
    /// Whether the rule says anything yet.
    pub fn is_active(&self) -> bool {
        self.condition.clue != Clue::Open
    }

    /// The clue, or 0 for a rule that does not use one.
    pub fn clue(&self) -> i64 {
        if let Clue::Number(clue) = self.condition.clue { clue } else { 0 }
    }

    pub fn describe(&self, layout: &Layout) -> String {
        let [first, last] = [0, self.cells.len() - 1].map(|place| layout.point(self.cells[place]));
        let kind = printable(&self.condition.kind);
        if self.cells.len() == 1 {
            format!("the {kind} on {first}")
        } else {
            format!("the {kind} from {first} to {last}")
        }
    }
}

pub fn read(
    layout: &Layout,
    groups: &[Group],
    symbols: usize,
    kinds: &Kinds,
    entries: &[&Node],
) -> Result<Vec<Rule>, InputError> {
    let mut places = Places { layout, groups, room: limits::MATRIX_ENTRIES / symbols.max(16) };
    let mut rules = Vec::new();
    for &entry in entries {
        let keys = entry.map("{cage: r1c1 r1c2, clue: 3}")?;
        let mut kind =
            keys.get("kind").map(|node| node.text("kind: cage").map(|name| (name, node))).transpose()?;
        let mut listed = keys.get("cells");
        for key in
            keys.entries.iter().filter(|key| !KEYS.contains(&key.name) && !PLACE_KEYS.contains(&key.name))
        {
            if !kinds.contains(key.name) {
                return Err(key.unknown(KEYS.into_iter().chain(PLACE_KEYS).chain(kinds.names())));
            } else if kind.is_some() || listed.is_some() {
                let cure =
                    "write `{KIND: CELLS}`, or `kind: KIND` with a place; start each rule with its own `-`";
                return Err(key
                    .key
                    .error(format!("the rule has a kind or cells besides {}", quote(key.name)), cure));
            }
            (kind, listed) = (Some((key.name, key.key)), Some(key.value));
        }
        let condition = Arc::new(kinds.condition(keys.clone(), kind)?);
        let logic = &condition.logic;
        if condition.clue == Clue::None
            && logic.expressions().flat_map(Expr::vars).any(|var| var == Var::Clue)
        {
            return Err(
                entry.error(format!("the {} needs a clue", condition.kind), "add one, as in `clue: 10`")
            );
        } else if kind.is_none()
            && logic.holds.is_none()
            && logic.along.is_none()
            && keys.get("distinct").or(keys.get("draw")).is_none()
        {
            return Err(
                entry.error("the rule says nothing", "add `holds`, `along`, `distinct: true` or a `kind`")
            );
        }
        let repeats = if condition.distinct { Repeats::Refused } else { Repeats::Allowed };
        for cells in places.read(entry, &keys, listed, repeats)? {
            check(layout, symbols, &condition, &cells).map_err(|error| entry.blame(error))?;
            rules.push(Rule { cells, condition: Arc::clone(&condition), origin: entry.origin.clone() });
        }
    }
    Ok(rules)
}

fn check(layout: &Layout, symbols: usize, condition: &Condition, cells: &[Cell]) -> Result<(), InputError> {
    let (kind, size) = (&condition.kind, cells.len());
    if let Some(length) = condition.length.filter(|&length| length != size as i64) {
        return Err(InputError::new(
            format!("the {kind} has {size} cell(s), but needs {length}"),
            "change its cells",
        ));
    }
    if let Some(letters) = condition.logic.holds.as_ref().map(Expr::letters).filter(|&letters| letters > size)
    {
        let cause = format!(
            "`holds` uses `{}`, but the {kind} has only {size} cell(s)",
            char::from(b'a' + letters as u8 - 1)
        );
        return Err(InputError::new(cause, "`a` is the first cell, `b` the second, and so on"));
    }
    if condition.distinct && size > symbols {
        let cause = format!("the {kind} has {size} distinct cells, but there are only {symbols} symbols");
        return Err(InputError::new(cause, "shorten it, or allow repeats with `distinct: false`"));
    }
    let again =
        (0..size).filter(|_| condition.distinct).find(|&place| cells[..place].contains(&cells[place]));
    again.map_or(Ok(()), |place| Err(cells::repeated(layout, cells[place])))
}
