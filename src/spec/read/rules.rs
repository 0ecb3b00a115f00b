//! Reads an entry of `rules`.

use super::kinds::Kinds;
use super::scalars::{self, located};
use super::{condition, groups};
use crate::error::{InputError, quote};
use crate::spec::parts::{
    CONDITION_KEYS, EACH_GROUP, Every, Located, PLACE_KEYS, Placement, RuleSpec, SHAPE_WORDS, Shape,
};
use crate::spec::yaml::{Entry, Map, Node};

pub fn entry(node: &Node, kinds: &Kinds) -> Result<Located<RuleSpec>, InputError> {
    let keys = node.map("{cage: r1c1 r1c2, clue: 3}")?;
    let shorthand = shorthand(&keys, kinds)?;
    let mut condition = condition::from_keys(&keys)?;
    let mut cells = keys.get("cells");
    if let Some(Entry { name, key, value }) = shorthand {
        condition.kind = Some(located(name.to_owned(), key));
        cells = Some(value);
    }
    let placement = placement(node, &keys, cells)?;
    Ok(located(RuleSpec { placement, condition }, node))
}

/// The entry `KIND: CELLS`, if the rule has one. Any other unknown key is an error.
fn shorthand<'n>(keys: &Map<'n>, kinds: &Kinds) -> Result<Option<Entry<'n>>, InputError> {
    let is_known = |name| CONDITION_KEYS.contains(&name) || PLACE_KEYS.contains(&name);
    let mut found = None;
    for &entry in keys.entries.iter().filter(|entry| !is_known(entry.name)) {
        if kinds.find(entry.name).is_none() {
            return Err(entry.unknown(CONDITION_KEYS.into_iter().chain(PLACE_KEYS).chain(kinds.names())));
        }
        if found.is_some() || keys.get("kind").is_some() || keys.get("cells").is_some() {
            let cause = format!("the rule has a kind or cells besides {}", quote(entry.name));
            let cure =
                "write `{KIND: CELLS}`, or `kind: KIND` with a place; start each rule with its own `-`";
            return Err(entry.key.error(cause, cure));
        }
        found = Some(entry);
    }
    Ok(found)
}

fn placement(rule: &Node, keys: &Map, cells: Option<&Node>) -> Result<Placement, InputError> {
    if let Some(stray) = keys.get("except").or(keys.get("wrap"))
        && keys.get("every").is_none()
    {
        return Err(stray.error("`except` and `wrap` go only with `every`", "remove it"));
    }
    match (cells, keys.get("each"), keys.get("every")) {
        (Some(cells), None, None) => scalars::cells(cells).map(Placement::Cells),
        (None, Some(each), None) if each.as_text() == Some(EACH_GROUP) => Ok(Placement::EachGroup),
        (None, Some(each), None) => groups::entry(each).map(Placement::Each),
        (None, None, Some(shapes)) => every(shapes, keys).map(Placement::Every),
        (None, None, None) => {
            Err(rule.error("the rule does not say where it applies", "add `cells`, `each` or `every`"))
        }
        _ => {
            Err(rule
                .error("the rule has more than one place", "keep one of the cell list, `each` and `every`"))
        }
    }
}

fn every(node: &Node, keys: &Map) -> Result<Every, InputError> {
    let wrap = keys.get("wrap").map_or(Ok(false), |wrap| wrap.flag("wrap: true"))?;
    let shapes = node.one_or_many("every: [r1c1 r1c2, r1c1 r2c1]")?;
    let shapes = shapes.iter().map(shape).collect::<Result<_, _>>()?;
    let except =
        keys.get("except").map_or(Ok(&[][..]), |lists| lists.list("except: [r1c1 r1c2, r5c5 r6c5]"))?;
    let except = except.iter().map(scalars::cells).collect::<Result<_, _>>()?;
    Ok(Every { shapes: located(shapes, node), wrap, except })
}

fn shape(node: &Node) -> Result<Located<Shape>, InputError> {
    let shape = match scalars::keyword(node, &SHAPE_WORDS) {
        Some(pair) => pair,
        None => Shape::Like(scalars::cells(node)?),
    };
    Ok(located(shape, node))
}
