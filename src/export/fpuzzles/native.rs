//! Says a rule with a key of f-puzzles, where that means exactly the same.

use serde_json::{Value, json};

use super::seen::Seen;
use super::square::{Square, share_a_side, touch};
use super::{drawing, sheet};
use crate::import::cells::Position;
use crate::import::fpuzzles::geometry::SIDES;
use crate::import::fpuzzles::keys::{self, Clue, DIRECTIONS, Form, HIGHEST_FIGURE, KEYS, Key, LONGEST_PILL};
use crate::model::Rule;
use crate::spec::Style;

/// A quadruple's circle has room for so many digits.
const MOST_IN_QUADRUPLE: usize = 4;

/// The key for a kind and a clue, and the `value` that says them there.
pub fn key_for(kind: &str, clue: Option<i64>, size: usize) -> Option<(&'static Key, Option<String>)> {
    let shown = || clue.map(|clue| Some(clue.to_string()));
    let value = |key: &Key| match key.clue {
        Clue::Needed(Some(other)) if kind == other => Some(None),
        Clue::Other(other, _) if kind == other => shown(),
        Clue::Letter(other) if kind == other || kind == key.kind => Some(Some(kind.to_uppercase())),
        _ if key.form == Form::Arrow && kind == "pill-arrow" => (size <= HIGHEST_FIGURE).then_some(None),
        _ if kind != key.kind_on(size) => None,
        // A cage or a diagonal whose sum is 0 is read as one without a sum.
        Clue::Needed(_) if key.form != Form::Outside && clue == Some(0) => None,
        Clue::Needed(_) | Clue::Usual(_) => shown(),
        Clue::Fixed(fixed) => (clue == Some(fixed(size as i64))).then_some(None),
        _ => Some(None),
    };
    KEYS.iter().find_map(|key| Some((key, value(key)?)))
}

/// Whether the key's mark would bear the rule's own `text`, if it has one. An extension's key is drawn with it.
pub fn keeps_text(key: &Key, kind: &str, value: Option<&str>, rule: &Rule) -> bool {
    let has_own = rule.condition.look.text.as_ref().is_some_and(|text| text != "{clue}");
    let is_written = key.extension.is_none() && keys::definition(kind).draw.is_some_and(drawing::writes_clue);
    !(has_own && is_written) || rule.written_clue() == value.unwrap_or_default()
}

/// The mark that f-puzzles itself makes for a key.
pub fn seen(key: &Key, value: Option<&str>, rule: &Rule, style: Style) -> Seen {
    let is_clue = value.is_some_and(|value| value.parse().ok() == rule.number());
    Seen {
        style,
        colour: None,
        letter: None,
        is_slanted: key.form == Form::Diagonal,
        shows_clue: is_clue || key.form == Form::Quadruple,
        is_piecewise: matches!(key.form, Form::Cell | Form::Pair),
    }
}

/// The entries of the key's list, or `None` if the rule lies where the key cannot.
pub fn entries(square: &Square, key: &Key, kind: &str, rule: &Rule) -> Option<Vec<Value>> {
    let parts: Vec<_> =
        rule.written_parts().into_iter().map(|part| square.positions(part)).collect::<Option<_>>()?;
    let is_drawn_as_line = key.extension.is_none() && matches!(key.form, Form::Lines | Form::Arrow);
    if is_drawn_as_line && parts.iter().any(|part| crosses_other_cells(part)) {
        return None;
    }
    let positions = match (key.form, parts.as_slice()) {
        (Form::Arrow, [pill, line]) if kind == "pill-arrow" => return Some(vec![pill_arrow(pill, line)?]),
        (Form::Clone, [_, _, ..]) => return parts.windows(2).map(clone).collect(),
        (Form::Clone, _) => return None,
        (_, [positions]) if kind != "pill-arrow" => positions.as_slice(),
        _ => return None,
    };
    let names = sheet::cells(positions);
    let entry = match key.form {
        Form::Cell => return Some(names.iter().map(|name| json!({"cell": name})).collect()),
        Form::Pair => {
            let pair = |pair: &[Position]| {
                share_a_side(pair[0], pair[1]).then(|| json!({"cells": sheet::cells(pair)}))
            };
            return positions.windows(2).map(pair).collect();
        }
        Form::Cells => Some(json!({"cells": names})),
        Form::Indexers => is_indexer(square, kind, rule, positions[0]).then(|| json!({"cells": names})),
        Form::Lines => is_line(square, kind, positions).then(|| json!({"lines": [names]})),
        Form::Arrow => (names.len() > 1).then(|| json!({"cells": names[..1], "lines": [names]})),
        Form::Outside => {
            square.seen_from(positions, &SIDES).map(|(spot, _)| json!({"cell": sheet::spot(spot)}))
        }
        Form::Diagonal => DIRECTIONS.iter().find_map(|&(direction, step)| {
            let (spot, _) = square.seen_from(positions, &[step])?;
            Some(json!({"cell": sheet::spot(spot), "cells": names, "direction": direction}))
        }),
        Form::Quadruple => quadruple(square, positions, rule.clues(&[])),
        Form::Clone => None,
    };
    Some(vec![entry?])
}

/// Whether a straight line from one cell to the next runs through the middle of another, which would seem to be on it.
fn crosses_other_cells(line: &[Position]) -> bool {
    line.windows(2).any(|ends| {
        let (rows, columns) = (ends[0].0.abs_diff(ends[1].0), ends[0].1.abs_diff(ends[1].1));
        (2..=rows.max(columns)).any(|steps| rows.is_multiple_of(steps) && columns.is_multiple_of(steps))
    })
}

/// A line that is cut by regions is read otherwise if it is closed, or if it leaves them.
fn is_line(square: &Square, kind: &str, positions: &[Position]) -> bool {
    if positions.len() < 2 {
        return false;
    } else if !keys::is_cut_by_regions(kind) {
        return true;
    }
    let has_regions = square.regions.entry().is_some() && !square.model.layout.regions.is_empty();
    let is_in_regions = positions.iter().all(|&cell| square.regions.of(cell).is_some());
    has_regions && is_in_regions && positions.first() != positions.last()
}

fn is_indexer(square: &Square, kind: &str, rule: &Rule, cell: Position) -> bool {
    kind != "box-indexing"
        || square.regions.entry().is_some() && square.regions.place_of(cell) == rule.number()
}

/// A player reads a pill from left to right, or downwards.
fn pill_arrow(pill: &[Position], line: &[Position]) -> Option<Value> {
    let start = *pill.iter().rfind(|&&cell| touch(cell, line[0]))?;
    let is_readable = pill.len() <= LONGEST_PILL
        && pill.windows(2).all(|pair| pair[0] < pair[1] && touch(pair[0], pair[1]));
    is_readable
        .then(|| json!({"cells": sheet::cells(pill), "lines": [sheet::cells(&[&[start], line].concat())]}))
}

fn clone(areas: &[Vec<Position>]) -> Option<Value> {
    (areas[0].len() == areas[1].len())
        .then(|| json!({"cells": sheet::cells(&areas[0]), "cloneCells": sheet::cells(&areas[1])}))
}

fn quadruple(square: &Square, positions: &[Position], digits: &[i64]) -> Option<Value> {
    let mut corner = positions.to_vec();
    corner.sort_unstable();
    let (row, column) = corner[0];
    let is_corner = corner == [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
    let are_digits = digits.iter().all(|digit| (1..=square.size as i64).contains(digit));
    let fits = is_corner && are_digits && (1..=MOST_IN_QUADRUPLE).contains(&digits.len());
    fits.then(|| json!({"cells": sheet::cells(&corner), "values": digits}))
}
