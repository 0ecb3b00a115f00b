//! Reads the keys that say what a rule or a kind says, but for its alternatives.

use super::scalars;
use crate::error::{InputError, choose};
use crate::spec::parts::{
    ALIKE, ClueSpec, ConditionSpec, Move, OPEN, PartsSpec, PatternSpec, SPLIT_WORDS, STYLES, Split, Text,
    VIEWS,
};
use crate::spec::yaml::{Entry, Node, Value};

/// Leaves any other key to the caller.
pub fn read_key(condition: &mut ConditionSpec, entry: &Entry) -> Result<(), InputError> {
    let node = entry.value;
    match entry.name {
        "kind" => condition.kind = Some(scalars::text(node, "kind: cage")?),
        "distinct" => condition.distinct = Some(node.flag("distinct: true")?),
        "along" => condition.along = Some(expression(node)?),
        "pairs" => condition.pairs = Some(expression(node)?),
        "start" => condition.start = Some(starts(node)?),
        "step" => condition.step = Some(steps(node)?),
        "holds" => condition.holds = Some(expression(node)?),
        "matches" => condition.matches = Some(pattern(node)?),
        "where" => condition.connects = Some(scalars::text(node, "where: x == 1")?),
        "for" => condition.bindings = Some(bindings(node)?),
        "clue" if matches!(node.value, Value::List(_)) => condition.clues = Some(clues(node)?),
        "clue" => condition.clue = Some(clue(node)?),
        "length" => condition.length = Some(node.integer("length: 2")?),
        "parts" if node.as_text() == Some(ALIKE) => condition.parts = Some(PartsSpec::Alike),
        "parts" => condition.parts = Some(PartsSpec::Exactly(node.integer("parts: 2")?)),
        "split" => condition.split = Some(split(node)?),
        "around" => {
            let views = node.one_or_many("around: [up, down]")?.iter();
            let views = views.map(|view| scalars::choice(view, "view", "around: row", &VIEWS));
            condition.around = Some(views.collect::<Result<_, _>>()?);
        }
        "layer" => condition.layers = Some(texts(node, "layer: [grid, shade]")?),
        "unless" => condition.unless = Some(texts(node, "unless: [white-dot, black-dot]")?),
        "draw" => condition.draw = Some(scalars::choice(node, "style", "draw: line", &STYLES)?),
        "colour" | "color" => condition.colour = Some(scalars::text(node, "colour: \"#2a9d4b\"")?),
        "text" => condition.text = Some(node.text("text: \"{clue}×\"")?.to_owned()),
        "description" => condition.description = Some(node.text("description: the values rise")?.to_owned()),
        _ => {}
    }
    Ok(())
}

fn texts(node: &Node, example: &str) -> Result<Vec<Text>, InputError> {
    node.one_or_many(example)?.iter().map(|item| scalars::text(item, example)).collect()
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
    if node.as_text() == Some(OPEN) {
        Ok(ClueSpec::Open)
    } else {
        let has_several = node.as_text().is_some_and(|text| text.trim().contains([' ', ',']));
        node.integer(if has_several { "clue: [1, 4, 7]" } else { "clue: 12" }).map(ClueSpec::Number)
    }
}

fn clues(node: &Node) -> Result<Vec<i64>, InputError> {
    const EXAMPLE: &str = "clue: [1, 4, 7]";
    node.list(EXAMPLE)?.iter().map(|item| item.integer(EXAMPLE)).collect()
}

fn bindings(node: &Node) -> Result<Vec<(Text, Vec<Text>)>, InputError> {
    const EXAMPLE: &str = "for: {v: symbols}";
    let entries = node.map(EXAMPLE)?.entries;
    entries
        .iter()
        .map(|entry| Ok((scalars::text(entry.key, EXAMPLE)?, texts(entry.value, EXAMPLE)?)))
        .collect()
}

fn split(node: &Node) -> Result<Split, InputError> {
    let word = node.text("split: boxes")?;
    match word.parse() {
        Ok(cells) => Ok(Split::Every(cells)),
        Err(_) => choose("split", word, &SPLIT_WORDS).map_err(|error| node.blame(error)),
    }
}

fn pattern(node: &Node) -> Result<PatternSpec, InputError> {
    const EXAMPLE: &str = "matches: {start: s, accept: t, moves: {s: {\"[12]\": t}}}";
    const KEYS: [&str; 3] = ["start", "accept", "moves"];
    if !matches!(node.value, Value::Map(_)) {
        return scalars::text(node, "matches: \"[13579]+2.*\"").map(PatternSpec::Expression);
    }
    let keys = node.map(EXAMPLE)?.only(&KEYS)?;
    let [Some(start), Some(accept), Some(states)] = KEYS.map(|key| keys.get(key)) else {
        let cure = format!("write it like `{EXAMPLE}`");
        return Err(node.error("an automaton needs `start`, `accept` and `moves`", cure));
    };
    let text = |node| scalars::text(node, EXAMPLE);
    let mut moves = Vec::new();
    for state in states.map(EXAMPLE)?.entries {
        for way in state.value.map(EXAMPLE)?.entries {
            moves.push(Move { from: text(state.key)?, on: text(way.key)?, to: text(way.value)? });
        }
    }
    Ok(PatternSpec::Automaton { start: text(start)?, accept: text(accept)?, moves })
}
