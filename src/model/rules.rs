//! Reads `rules`: each entry becomes one [`Rule`] per place where it applies.

use std::sync::Arc;

use super::cells::{self, Repeats};
use super::condition::{Clue, Condition, KEYS, Kinds, PLACE_KEYS};
use super::expr::Expr;
use super::groups::Group;
use super::places::{self, Places};
use crate::board::{Cell, Layout};
use crate::error::{InputError, printable, quote};
use crate::limits;
use crate::spec::yaml::{Node, Origin};

/// A condition on some cells, in order.
#[derive(Clone, Debug)]
pub struct Rule {
    pub cells: Vec<Cell>,
    pub condition: Arc<Condition>,
    /// The condition's clue, unless that is open and has been filled in.
    pub clue: Clue,
    /// Its entry's place among the model's `rules`.
    pub entry: u32,
    pub origin: Origin,
}

impl Rule {
    /// Whether the rule says anything yet.
    pub fn is_active(&self) -> bool {
        self.clue != Clue::Open
    }

    /// The clue, or 0 for a rule that does not use one.
    pub fn clue(&self) -> i64 {
        if let Clue::Number(clue) = self.clue { clue } else { 0 }
    }

    pub fn describe(&self, layout: &Layout) -> String {
        format!("the {} {}", printable(self.condition.name()), layout.span(&self.cells))
    }

    /// The same, with its clue or, if it has no kind, with what it says.
    pub fn describe_fully(&self, layout: &Layout) -> String {
        let says = self
            .condition
            .kind
            .is_none()
            .then(|| self.condition.says.clone())
            .filter(|says| !says.is_empty());
        let clue = (self.is_active() && self.clue != Clue::None).then(|| format!("clue {}", self.clue()));
        let notes: Vec<String> = says.into_iter().chain(clue).collect();
        if notes.is_empty() {
            self.describe(layout)
        } else {
            format!("{} ({})", self.describe(layout), notes.join(", "))
        }
    }
}

pub fn read(
    layout: &Layout,
    groups: &[Group],
    symbols: usize,
    kinds: &Kinds,
    entries: &[&Node],
) -> Result<Arc<[Rule]>, InputError> {
    let mut places =
        Places { layout, groups, room: limits::MATRIX_ENTRIES / symbols.max(16), skipped: Vec::new() };
    places.foresee(entries)?;
    let mut rules = Vec::new();
    for (number, &entry) in (0..).zip(entries) {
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
        let mut condition = kinds.condition(keys.clone(), kind)?;
        let logic = &condition.logic;
        if condition.clue == Clue::None && logic.expressions().any(Expr::uses_clue) {
            return Err(
                entry.error(format!("the {} needs a clue", condition.name()), "add one, as in `clue: 10`")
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
        let placements = places.read(entry, &keys, listed, repeats)?;
        (condition.look.scope, condition.look.except) =
            (places::scope(&keys), std::mem::take(&mut places.skipped));
        let condition = Arc::new(condition);
        for cells in placements {
            check(layout, symbols, &condition, &cells).map_err(|error| entry.blame(error))?;
            rules.push(Rule {
                cells,
                condition: Arc::clone(&condition),
                clue: condition.clue,
                entry: number,
                origin: entry.origin.clone(),
            });
        }
    }
    Ok(rules.into())
}

fn check(layout: &Layout, symbols: usize, condition: &Condition, cells: &[Cell]) -> Result<(), InputError> {
    let (kind, size) = (condition.name(), cells.len());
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
