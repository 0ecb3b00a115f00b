//! What a rule says, apart from where: its own keys, on top of those of its kind.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::expr::{self, Expr, Place, Var};
use super::look::Look;
use crate::error::{InputError, one_line, quote, suggest};
use crate::limits;
use crate::spec::yaml::{self, Entry, Map, Node};

/// The bundled kinds, as a `define` map.
pub const KINDS: &str = include_str!("../../models/kinds/kinds.yaml");

pub const KEYS: [&str; 11] =
    ["kind", "distinct", "along", "start", "step", "holds", "clue", "length", "draw", "text", "description"];
pub const PLACE_KEYS: [&str; 5] = ["cells", "each", "every", "except", "wrap"];

/// The keys that decide what a rule says.
const LOGIC_KEYS: [&str; 5] = ["distinct", "along", "start", "step", "holds"];

const MOST_TOTALS: usize = 64;

/// A running total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Total {
    pub start: i64,
    pub step: Expr,
}

/// The expressions of a rule. Rules with equal ones share their compiled form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Logic {
    pub along: Option<Expr>,
    pub totals: Vec<Total>,
    pub holds: Option<Expr>,
}

impl Logic {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.along.iter().chain(self.totals.iter().map(|total| &total.step)).chain(&self.holds)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clue {
    None,
    /// `"?"`: the rule says nothing yet.
    Open,
    Number(i64),
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub kind: Option<String>,
    /// Its `along` and `holds` as written, on one line.
    pub says: String,
    pub distinct: bool,
    pub logic: Logic,
    pub clue: Clue,
    pub length: Option<i64>,
    pub look: Look,
}

impl Condition {
    /// What messages call the rule.
    pub fn name(&self) -> &str {
        self.kind.as_deref().unwrap_or("rule")
    }
}

/// The kinds that a model may use: its own, then the bundled ones, which are read only if needed.
pub struct Kinds<'n> {
    own: FxHashMap<&'n str, &'n Node>,
    /// Each bundled kind's name, its lines of the file and, once it is used, their tree.
    bundled: Vec<(&'static str, &'static str, OnceCell<Option<Node>>)>,
}

impl<'n> Kinds<'n> {
    /// Takes in `define` maps, later ones replacing earlier ones by name, and checks each definition.
    pub fn new(defines: impl Iterator<Item = &'n Node>) -> Result<Self, InputError> {
        // Parsing the whole file would take longer than solving most puzzles, so it is cut at its keys.
        let is_key = |&(at, _): &(usize, &str)| KINDS[at + 3..].starts_with(char::is_alphabetic);
        let starts: Vec<usize> =
            KINDS.match_indices("\n  ").filter(is_key).map(|(at, _)| at).chain([KINDS.len()]).collect();
        let pieces = starts.windows(2).map(|ends| &KINDS[ends[0]..ends[1]]);
        let bundled = pieces
            .map(|piece| (piece.split(':').next().unwrap_or_default().trim(), piece, OnceCell::new()))
            .collect();
        let mut kinds = Self { own: FxHashMap::default(), bundled };
        let mut entries = Vec::new();
        for define in defines {
            entries.extend(define.map("define: {rising: {along: a < b}}")?.entries);
        }
        kinds.own.extend(entries.iter().map(|entry| (entry.name, entry.value)));
        for Entry { name, key, value } in entries {
            if KEYS.contains(&name) || PLACE_KEYS.contains(&name) {
                return Err(key.error(
                    format!("a kind cannot be called {}, which is a key of rules", quote(name)),
                    "rename it",
                ));
            }
            kinds.condition(Map::default(), Some((name, key)))?;
            value.map("{along: a < b}")?;
        }
        Ok(kinds)
    }

    fn find_bundled(&self, name: &str) -> Option<&Node> {
        let (_, piece, tree) = self.bundled.iter().find(|kind| kind.0 == name)?;
        Some(&tree.get_or_init(|| yaml::parse("kinds.yaml", piece, 0).ok()).as_ref()?.pairs().first()?.1)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.own.contains_key(name) || self.find_bundled(name).is_some()
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> =
            self.bundled.iter().map(|kind| kind.0).chain(self.own.keys().copied()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Reads `keys`, with what they leave out taken from `kind` and the kinds that it builds on.
    pub fn condition<'a>(
        &'a self,
        mut keys: Map<'a>,
        mut kind: Option<(&'a str, &'a Node)>,
    ) -> Result<Condition, InputError> {
        let title = kind.map(|(name, _)| name.to_owned());
        let mut followed = Vec::new();
        while let Some((name, mention)) = kind {
            // A definition that names itself builds on the bundled kind that it replaces.
            let definition = match followed.iter().filter(|&&earlier| earlier == name).count() {
                _ if followed.len() > limits::NESTING => None,
                0 => self.own.get(name).copied().or_else(|| self.find_bundled(name)),
                1 => self.find_bundled(name),
                _ => None,
            };
            let Some(definition) = definition else {
                return Err(if self.contains(name) {
                    mention.error(
                        format!("the kind {} builds on itself, or on too many others", quote(name)),
                        "write its keys out",
                    )
                } else {
                    mention.error(format!("unknown kind {}", quote(name)), suggest(name, self.names()))
                });
            };
            followed.push(name);
            let inherited = definition.map("{along: a < b}")?.only(&KEYS)?;
            kind = inherited
                .get("kind")
                .map(|node| node.text("kind: cage").map(|name| (name, node)))
                .transpose()?;
            // `get` finds the first entry, so the nearer key wins. Words for what a kind said no longer hold.
            let is_changed = LOGIC_KEYS.iter().any(|key| keys.get(key).is_some());
            keys.entries.extend(
                inherited.entries.into_iter().filter(|entry| !is_changed || entry.name != "description"),
            );
        }
        read(&keys, title)
    }
}

fn expression(node: &Node, place: Place, totals: &[&str]) -> Result<Expr, InputError> {
    expr::parse(node.text("holds: a + b == clue")?, place, totals)
        .map_err(|(offset, error)| node.blame_at(offset, error))
}

fn read(keys: &Map, kind: Option<String>) -> Result<Condition, InputError> {
    let map =
        |key, example| keys.get(key).map(|node| node.map(example)).transpose().map(Option::unwrap_or_default);
    let (starts, steps) = (map("start", "start: {seen: 0}")?, map("step", "step: {seen: seen + x}")?);
    let names: Vec<&str> = starts.entries.iter().map(|entry| entry.name).collect();
    if let Some(entry) = starts.entries.get(MOST_TOTALS) {
        return Err(entry.key.blame(InputError::limit(
            "a rule's totals",
            MOST_TOTALS,
            "split the rule into several",
        )));
    }
    let mut totals = Vec::new();
    for (place, Entry { name, key, value }) in starts.entries.iter().enumerate() {
        let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if expr::is_reserved(name) || !is_word {
            let cure = "use letters, digits and `_`, and not a built-in name such as `sum`, `x` or `a`";
            return Err(key.error(format!("a total cannot be called {}", quote(name)), cure));
        }
        let unchanged = Expr { terms: vec![expr::Term::Var(Var::Total(place))] };
        let step = steps.get(name).map_or(Ok(unchanged), |node| expression(node, Place::Step, &names))?;
        totals.push(Total { start: value.integer("start: {seen: 0}")?, step });
    }
    if let Some(entry) = steps.entries.iter().find(|entry| !names.contains(&entry.name)) {
        return Err(entry.key.error(
            format!("the total {} has no `start`", quote(entry.name)),
            "give it one, as in `start: {seen: 0}`",
        ));
    }
    let optional = |key, place| keys.get(key).map(|node| expression(node, place, &names)).transpose();
    let logic =
        Logic { along: optional("along", Place::Along)?, totals, holds: optional("holds", Place::Holds)? };
    if let Some(node) =
        keys.get("along").filter(|_| logic.along.as_ref().is_some_and(|along| along.letters() == 0))
    {
        return Err(node.error("`along` mentions no cell", "call the cells of a run `a`, `b`, `c`…"));
    }
    let clue = match keys.get("clue") {
        None => Clue::None,
        Some(node) if node.as_text() == Some("?") => Clue::Open,
        Some(node) => Clue::Number(node.integer("clue: 12")?),
    };
    let distinct = keys.get("distinct").map_or(Ok(false), |node| node.flag("distinct: true"))?;
    let length = keys.get("length").map(|node| node.integer("length: 2")).transpose()?;
    let written = ["along", "holds"].into_iter().filter_map(|key| keys.get(key)?.as_text());
    let says = one_line(&written.collect::<Vec<_>>().join(" and "));
    Ok(Condition { kind, says, distinct, logic, clue, length, look: Look::read(keys)? })
}
