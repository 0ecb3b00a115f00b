//! Reads what a rule or a kind says.

use super::scalars;
use crate::error::{InputError, choose};
use crate::spec::parts::{
    CONDITION_KEYS, ClueSpec, ConditionSpec, KeyOrder, PLACE_KEYS, STYLES, Style, Text,
};
use crate::spec::yaml::{Map, Node};

pub const DEFINITION_EXAMPLE: &str = "{along: a < b}";

/// Reads the value of an entry of `define`.
pub fn definition(node: &Node) -> Result<ConditionSpec, InputError> {
    let keys = node.map(DEFINITION_EXAMPLE)?.only(&CONDITION_KEYS)?;
    from_keys(&keys)
}

/// Reads the keys of a condition, and leaves any others to the caller.
pub fn from_keys(keys: &Map) -> Result<ConditionSpec, InputError> {
    let mut condition = ConditionSpec::new();
    for entry in &keys.entries {
        let node = entry.value;
        match entry.name {
            "kind" => condition.kind = Some(scalars::text(node, "kind: cage")?),
            "distinct" => condition.distinct = Some(node.flag("distinct: true")?),
            "along" => condition.along = Some(expression(node)?),
            "start" => condition.start = Some(starts(node)?),
            "step" => condition.step = Some(steps(node)?),
            "holds" => condition.holds = Some(expression(node)?),
            "clue" => condition.clue = Some(clue(node)?),
            "length" => condition.length = Some(node.integer("length: 2")?),
            "draw" => condition.draw = Some(style(node)?),
            "text" => condition.text = Some(node.text("text: \"{clue}×\"")?.to_owned()),
            "description" => {
                condition.description = Some(node.text("description: the values rise")?.to_owned())
            }
            _ => {}
        }
    }
    condition.key_order = KeyOrder(keys.entries.iter().map(|entry| known_key(entry.name)).collect());
    Ok(condition)
}

/// Any other key is a kind's name, whose value is the rule's cells.
fn known_key(name: &str) -> &'static str {
    CONDITION_KEYS.iter().chain(&PLACE_KEYS).find(|&&key| key == name).unwrap_or(&"cells")
}

fn expression(node: &Node) -> Result<Text, InputError> {
    scalars::text(node, "holds: a + b == clue")
}

fn starts(node: &Node) -> Result<Vec<(Text, i64)>, InputError> {
    const EXAMPLE: &str = "start: {seen: 0}";
    let entries = node.map(EXAMPLE)?.entries;
    entries
        .iter()
        .map(|entry| Ok((scalars::text(entry.key, EXAMPLE)?, entry.value.integer(EXAMPLE)?)))
        .collect()
}

fn steps(node: &Node) -> Result<Vec<(Text, Text)>, InputError> {
    const EXAMPLE: &str = "step: {seen: seen + x}";
    let entries = node.map(EXAMPLE)?.entries;
    entries.iter().map(|entry| Ok((scalars::text(entry.key, EXAMPLE)?, expression(entry.value)?))).collect()
}

fn clue(node: &Node) -> Result<ClueSpec, InputError> {
    if node.as_text() == Some("?") {
        Ok(ClueSpec::Open)
    } else {
        node.integer("clue: 12").map(ClueSpec::Number)
    }
}

fn style(node: &Node) -> Result<Style, InputError> {
    choose("style", node.text("draw: line")?, &STYLES).map_err(|error| node.blame(error))
}
