//! The kinds that a puzzle's spec defines: those of `kinds.yaml`, and those that are made for its own relations and
//! patterns.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::import::kinds::with_shared;
use crate::spec::read::kinds;
use crate::spec::{
    CONDITION_KEYS, ClueSpec, ConditionSpec, Definition, Located, PLACE_KEYS, Spec, YIELDING_KEYS,
};

static OWN: LazyLock<Vec<Located<Definition>>> =
    LazyLock::new(|| with_shared("<kind of ISS>", include_str!("kinds.yaml")));

fn own(name: &str) -> Option<&'static ConditionSpec> {
    OWN.iter().find(|kind| *kind.name == name).map(|kind| &kind.condition)
}

#[derive(Default)]
pub struct Kinds {
    /// In the order of their first use.
    defined: Vec<(String, ConditionSpec)>,
    places: FxHashMap<String, usize>,
    /// The name of each kind that was made, by what it was made from.
    made: FxHashMap<String, String>,
    keys: FxHashMap<String, usize>,
    /// How many names have been tried for each stem.
    numbered: FxHashMap<String, usize>,
}

impl Kinds {
    /// A bundled kind, or one of `kinds.yaml`.
    pub fn named(&mut self, name: &str) -> ConditionSpec {
        if let Some(condition) = own(name).filter(|_| !self.places.contains_key(name)) {
            self.define(name.to_owned(), condition.clone());
        }
        ConditionSpec::of_kind(name)
    }

    /// The same with a clue, which is left out if it is the kind's own.
    pub fn clued(&mut self, name: &str, clue: i64) -> ConditionSpec {
        let condition = self.named(name);
        let is_default = self.find(name).is_some_and(|kind| kind.clue == Some(ClueSpec::Number(clue)));
        if is_default { condition } else { condition.clue(clue) }
    }

    /// A number that stands for a key, which may be long and have many lists of cells.
    pub fn number_of(&mut self, key: &str) -> usize {
        let fresh = self.keys.len();
        *self.keys.entry(key.to_owned()).or_insert(fresh)
    }

    /// The kind that was [made](Self::make) from this `source`.
    pub fn recall(&self, source: &str) -> Option<ConditionSpec> {
        self.made.get(source).map(ConditionSpec::of_kind)
    }

    /// Defines a kind under a new name that is like `title`.
    pub fn make(&mut self, source: String, title: &str, condition: ConditionSpec) -> ConditionSpec {
        let stem = stem(title);
        let name = loop {
            let tries = self.numbered.entry(stem.clone()).or_default();
            *tries += 1;
            let name = if *tries == 1 { stem.clone() } else { format!("{stem}-{tries}") };
            let is_key = [&CONDITION_KEYS[..], &YIELDING_KEYS, &PLACE_KEYS].concat().contains(&name.as_str());
            if !is_key && own(&name).is_none() && self.find(&name).is_none() {
                break name;
            }
        };
        self.define(name.clone(), condition);
        self.made.insert(source, name.clone());
        ConditionSpec::of_kind(name)
    }

    fn define(&mut self, name: String, condition: ConditionSpec) {
        self.places.insert(name.clone(), self.defined.len());
        self.defined.push((name, condition));
    }

    fn find(&self, name: &str) -> Option<&ConditionSpec> {
        self.places.get(name).map(|&place| &self.defined[place].1).or_else(|| kinds::bundled(name))
    }

    /// Whether the condition, or its kind, passes a test.
    pub fn has(&self, condition: &ConditionSpec, test: impl Fn(&ConditionSpec) -> bool) -> bool {
        test(condition) || condition.kind.as_ref().and_then(|name| self.find(name)).is_some_and(test)
    }

    pub fn define_in(self, spec: Spec) -> Spec {
        self.defined.into_iter().fold(spec, |spec, (name, condition)| spec.define(name, condition))
    }
}

/// The first words of a title, in lower case and with hyphens between.
fn stem(title: &str) -> String {
    const MOST_WORDS: usize = 5;
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(MOST_WORDS).collect::<Vec<_>>().join("-");
    if stem.contains(char::is_alphabetic) { stem } else { format!("custom{stem}") }
}
