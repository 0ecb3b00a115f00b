//! Finds kinds of rule by name: a model's own, and the bundled ones.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::rules::{self, KindNames};
use crate::spec::parts::{ConditionSpec, Definition, Located};
use crate::spec::yaml;

/// The bundled kinds, as a `define` map.
pub const BUNDLED_YAML: &str = include_str!("../../../models/kinds/kinds.yaml");

/// The file of an error in a bundled kind, until it is blamed on what uses the kind.
pub const FILE: &str = "<bundled kind>";

/// Parsing the whole file would take longer than solving most puzzles, so it is cut at its keys, and each kind is read
/// when it is first used.
static BUNDLED: LazyLock<Vec<BundledKind>> = LazyLock::new(|| {
    const NEXT_ENTRY: &str = "\n  ";
    let is_key = |&at: &usize| BUNDLED_YAML[at + NEXT_ENTRY.len()..].starts_with(char::is_alphabetic);
    let mut cuts: Vec<usize> =
        BUNDLED_YAML.match_indices(NEXT_ENTRY).map(|(at, _)| at).filter(is_key).collect();
    cuts.push(BUNDLED_YAML.len());
    cuts.windows(2).map(|ends| BundledKind::new(&BUNDLED_YAML[ends[0]..ends[1]])).collect()
});

struct BundledKind {
    name: &'static str,
    /// Its lines of the file.
    yaml: &'static str,
    condition: OnceLock<Option<ConditionSpec>>,
}

impl BundledKind {
    fn new(yaml: &'static str) -> Self {
        let name = yaml.split(':').next().unwrap_or_default().trim();
        Self { name, yaml, condition: OnceLock::new() }
    }

    fn read(&self) -> Option<ConditionSpec> {
        let root = yaml::parse(FILE, self.yaml, 0).ok()?;
        let (_, keys) = root.pairs().first()?;
        rules::definition(keys, &KindNames::new([], bundled_names())).ok()
    }
}

pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    BUNDLED.iter().map(|kind| kind.name)
}

pub fn bundled(name: &str) -> Option<&'static ConditionSpec> {
    let kind = BUNDLED.iter().find(|kind| kind.name == name)?;
    kind.condition.get_or_init(|| kind.read()).as_ref()
}

/// The kinds that a model may use.
pub struct Kinds<'s> {
    own: FxHashMap<&'s str, &'s ConditionSpec>,
}

impl<'s> Kinds<'s> {
    /// Later definitions replace earlier ones of the same name.
    pub fn new(definitions: &'s [Located<Definition>]) -> Self {
        Self { own: definitions.iter().map(|kind| (kind.name.as_str(), &kind.condition)).collect() }
    }

    pub fn find(&self, name: &str) -> Option<&'s ConditionSpec> {
        self.own.get(name).copied().or_else(|| bundled(name))
    }

    /// Sorted.
    pub fn names(&self) -> Vec<&'s str> {
        let mut names: Vec<&str> = self.own.keys().copied().collect();
        names.extend(BUNDLED.iter().map(|kind| kind.name));
        names.sort_unstable();
        names.dedup();
        names
    }
}
