//! Finds kinds of rule by name: a model's own, and the bundled ones. Follows those that build on others.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::rules::{self, KindNames};
use crate::error::{InputError, quote, suggest};
use crate::limits;
use crate::spec::parts::{ConditionSpec, Definition, Located, Text};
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

    /// The error for a name that leads to no kind.
    pub fn no_such_kind(&self, name: &Text) -> InputError {
        if self.find(name).is_some() {
            let cause = format!("the kind {} builds on itself, or on too many others", quote(name));
            name.error(cause, "write its keys out")
        } else {
            name.error(format!("unknown kind {}", quote(name)), suggest(name, self.names()))
        }
    }
}

/// A condition, then its kind, then the kind that this builds on, and so on.
pub struct Chain<'s>(Vec<&'s ConditionSpec>);

impl<'s> Chain<'s> {
    pub fn new(own: &'s ConditionSpec, kinds: &Kinds<'s>) -> Result<Self, InputError> {
        let mut links = vec![own];
        let mut followed = Vec::new();
        while let Some(name) = &links[links.len() - 1].kind {
            // A definition that names itself builds on the bundled kind that it replaces.
            let definition = match followed.iter().filter(|&&earlier| earlier == name).count() {
                _ if followed.len() > limits::NESTING => None,
                0 => kinds.find(name),
                1 => bundled(name),
                _ => None,
            };
            links.push(definition.ok_or_else(|| kinds.no_such_kind(name))?);
            followed.push(name);
        }
        Ok(Self(links))
    }

    /// The names that were followed, the nearest first.
    pub fn kinds(&self) -> impl Iterator<Item = &'s Text> {
        self.0.iter().filter_map(|link| link.kind.as_ref())
    }

    pub fn nearest<T>(&self, key: impl Fn(&'s ConditionSpec) -> &'s Option<T>) -> Option<&'s T> {
        self.0.iter().find_map(|link| key(link).as_ref())
    }

    pub fn nearest_list<T>(&self, key: impl Fn(&'s ConditionSpec) -> &'s Option<Vec<T>>) -> &'s [T] {
        self.nearest(key).map_or(&[], Vec::as_slice)
    }

    /// Whether `step` replaces that of the kind which has the `for`.
    pub fn has_step_nearer_than_bindings(&self) -> bool {
        self.0.iter().take_while(|link| link.bindings.is_none()).any(|link| link.step.is_some())
    }

    /// The nearest link that has a clue, be it a number or a list.
    pub fn clued(&self) -> Option<&'s ConditionSpec> {
        self.0.iter().copied().find(|link| link.clue.is_some() || link.clues.is_some())
    }

    /// Words for what a kind said no longer hold once something nearer says otherwise.
    pub fn description(&self) -> Option<&'s str> {
        let link = self.0.iter().find(|link| link.description.is_some() || has_logic(link))?;
        link.description.as_deref()
    }

    /// A condition that says the same without a kind. Every key is named, so that a new one cannot be forgotten.
    pub fn flattened(&self) -> ConditionSpec {
        ConditionSpec {
            kind: None,
            distinct: self.nearest(|link| &link.distinct).copied(),
            along: self.nearest(|link| &link.along).cloned(),
            pairs: self.nearest(|link| &link.pairs).cloned(),
            start: self.nearest(|link| &link.start).cloned(),
            step: self.nearest(|link| &link.step).cloned(),
            holds: self.nearest(|link| &link.holds).cloned(),
            matches: self.nearest(|link| &link.matches).cloned(),
            connects: self.nearest(|link| &link.connects).cloned(),
            any: self.nearest(|link| &link.any).cloned(),
            all: self.nearest(|link| &link.all).cloned(),
            bindings: self.nearest(|link| &link.bindings).cloned(),
            length: self.nearest(|link| &link.length).copied(),
            parts: self.nearest(|link| &link.parts).copied(),
            split: self.nearest(|link| &link.split).copied(),
            around: self.nearest(|link| &link.around).cloned(),
            layers: self.nearest(|link| &link.layers).cloned(),
            unless: self.nearest(|link| &link.unless).cloned(),
            draw: self.nearest(|link| &link.draw).copied(),
            colour: self.nearest(|link| &link.colour).cloned(),
            text: self.nearest(|link| &link.text).cloned(),
            clue: self.clued().and_then(|link| link.clue),
            clues: self.clued().and_then(|link| link.clues.clone()),
            description: self.description().map(str::to_owned),
            key_order: Default::default(),
        }
    }
}

/// Whether it has a key that can fail.
pub fn has_test(condition: &ConditionSpec) -> bool {
    let ConditionSpec { distinct, along, pairs, holds, matches, connects, any, all, .. } = condition;
    let has_expression = [along, pairs, holds, connects].iter().any(|key| key.is_some());
    has_expression || distinct.is_some() || matches.is_some() || any.is_some() || all.is_some()
}

fn has_logic(condition: &ConditionSpec) -> bool {
    let ConditionSpec { start, step, bindings, split, around, .. } = condition;
    let has_division = split.is_some() || around.is_some();
    has_test(condition) || has_division || start.is_some() || step.is_some() || bindings.is_some()
}
