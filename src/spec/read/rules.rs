//! Reads an entry of `rules` or of `define`.

use rustc_hash::FxHashSet;

use super::scalars::{self, located};
use super::{condition, groups};
use crate::error::{InputError, quote};
use crate::spec::parts::{
    CONDITION_KEYS, ConditionSpec, EACH_GROUP, Every, KeyOrder, Located, PLACE_KEYS, Placement, RuleSpec,
    SHAPE_WORDS, Shape, YIELDING_KEYS,
};
use crate::spec::yaml::{Entry, Map, Node};

/// The names of the kinds that a model may use, which its rules have as keys.
pub struct KindNames<'n>(FxHashSet<&'n str>);

impl<'n> KindNames<'n> {
    pub fn new(own: impl IntoIterator<Item = &'n str>, bundled: impl Iterator<Item = &'static str>) -> Self {
        let mut names: FxHashSet<&str> = own.into_iter().collect();
        for name in bundled {
            names.insert(name);
        }
        Self(names)
    }

    /// Whether a key of a rule is anything but a kind.
    fn is_plain_key(&self, name: &str) -> bool {
        let is_yielding = YIELDING_KEYS.contains(&name) && !self.0.contains(name);
        CONDITION_KEYS.contains(&name) || PLACE_KEYS.contains(&name) || is_yielding
    }

    fn sorted(&self) -> Vec<&'n str> {
        let mut names: Vec<&str> = self.0.iter().copied().collect();
        names.sort_unstable();
        names
    }
}

/// Reads the value of an entry of `define`.
pub fn definition(node: &Node, kinds: &KindNames) -> Result<ConditionSpec, InputError> {
    let keys = node.map("{along: a < b}")?.only(&[&CONDITION_KEYS[..], &YIELDING_KEYS].concat())?;
    read_condition(&keys, None, kinds)
}

pub fn entry(node: &Node, kinds: &KindNames) -> Result<Located<RuleSpec>, InputError> {
    let keys = node.map("{cage: r1c1 r1c2, clue: 3}")?;
    let shorthand = shorthand(&keys, kinds)?;
    let condition = read_condition(&keys, shorthand, kinds)?;
    let cells = shorthand.map(|entry| entry.value).or(keys.get("cells"));
    let placement = placement(node, &keys, cells)?;
    Ok(located(RuleSpec { placement, condition }, node))
}

fn read_condition(
    keys: &Map,
    shorthand: Option<Entry>,
    kinds: &KindNames,
) -> Result<ConditionSpec, InputError> {
    let mut read = ConditionSpec::new();
    let mut order = Vec::new();
    for key in &keys.entries {
        if shorthand.is_some_and(|kind| kind.name == key.name) {
            read.kind = Some(located(key.name.to_owned(), key.key));
            order.push("cells");
            continue;
        }
        match key.name {
            "any" => read.any = Some(alternatives(key.value, kinds)?),
            "all" => read.all = Some(alternatives(key.value, kinds)?),
            _ => condition::read_key(&mut read, key)?,
        }
        order.extend(
            CONDITION_KEYS.iter().chain(&YIELDING_KEYS).chain(&PLACE_KEYS).find(|&&known| known == key.name),
        );
    }
    read.key_order = KeyOrder(order);
    Ok(read)
}

fn alternatives(node: &Node, kinds: &KindNames) -> Result<Vec<Located<RuleSpec>>, InputError> {
    node.list("any: [thermo: r1c1 r1c2, arrow: r1c1 r1c2]")?.iter().map(|rule| entry(rule, kinds)).collect()
}

/// The entry `KIND: CELLS`, if the rule has one. Any other unknown key is an error.
fn shorthand<'n>(keys: &Map<'n>, kinds: &KindNames) -> Result<Option<Entry<'n>>, InputError> {
    let mut found = None;
    for &entry in keys.entries.iter().filter(|entry| !kinds.is_plain_key(entry.name)) {
        if !kinds.0.contains(entry.name) {
            let known = CONDITION_KEYS.into_iter().chain(PLACE_KEYS).chain(YIELDING_KEYS);
            return Err(entry.unknown(known.chain(kinds.sorted())));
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
        (None, None, None) => Ok(Placement::Unplaced),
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
