//! Reads an entry of `rules` or of `define`.

use rustc_hash::FxHashSet;

use super::scalars::located;
use super::{condition, places};
use crate::error::{InputError, quote};
use crate::spec::parts::{
    CONDITION_KEYS, ConditionSpec, KeyOrder, Located, PLACE_KEYS, RANDOM_KEY, RuleSpec, YIELDING_KEYS,
};
use crate::spec::yaml::{Entry, Map, Node, Value};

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
        let is_yielding = (YIELDING_KEYS.contains(&name) || name == RANDOM_KEY) && !self.0.contains(name);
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
    read_condition(&keys, None, None, kinds)
}

pub fn entry(node: &Node, kinds: &KindNames) -> Result<Located<RuleSpec>, InputError> {
    let keys = node.map("{cage: r1c1 r1c2, clue: 3}")?;
    let shorthand = shorthand(&keys, kinds)?;
    let kind_list = keys.get("kind").filter(|kind| matches!(kind.value, Value::List(_)));
    let condition = read_condition(&keys, shorthand, kind_list, kinds)?;
    let random = keys.get(RANDOM_KEY).filter(|_| kinds.is_plain_key(RANDOM_KEY));
    let cells = shorthand.map(|entry| entry.value).or(keys.get("cells"));
    let placement = places::placement(node, &keys, [cells, random, kind_list])?;
    Ok(located(RuleSpec { placement, condition }, node))
}

fn read_condition(
    keys: &Map,
    shorthand: Option<Entry>,
    kind_list: Option<&Node>,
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
            "kind" if kind_list.is_some() => {}
            "any" => read.any = Some(alternatives(key.value, kinds)?),
            "all" => read.all = Some(alternatives(key.value, kinds)?),
            _ => condition::read_key(&mut read, key)?,
        }
        order.extend(
            CONDITION_KEYS
                .iter()
                .chain(&YIELDING_KEYS)
                .chain(&PLACE_KEYS)
                .chain(&[RANDOM_KEY])
                .find(|&&known| known == key.name),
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
            let known = CONDITION_KEYS.into_iter().chain(PLACE_KEYS).chain(YIELDING_KEYS).chain([RANDOM_KEY]);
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
