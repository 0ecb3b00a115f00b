//! Puts a spec together from a model's file and those that it extends.

use rustc_hash::FxHashMap;

use super::files::Document;
use super::rules::KindNames;
use super::{board, groups, kinds, layers, rules, scalars};
use crate::error::InputError;
use crate::spec::parts::{Definition, Given, LayoutSpec, Located, Spec, Text};
use crate::spec::yaml::{Entry, Node};

/// A value that a child replaces is not read, so a mistake in it does not count. Givens in a board's notation come
/// beside the spec, since they cannot be read before the board is built.
pub fn spec(document: Document) -> Result<(Spec, Option<Text>), InputError> {
    let lineage = Lineage(document.lineage()?);
    let own = lineage.own();
    let title = |key| own.get(key).map(|node| node.text("name: My puzzle")).transpose();

    let Some(symbols) = lineage.nearest("symbols") else {
        let cure = "add a line such as `symbols: 9`, or `extends: sudoku`";
        return Err(own.root.error("the model has no `symbols`", cure));
    };
    let symbols = board::symbols(symbols)?;
    let values = lineage.nearest("values").map(board::values).transpose()?;
    let layout = lineage.layout()?;
    let lattice = lineage.nearest("lattice").map(board::lattice).transpose()?.unwrap_or_default();

    let groups = lineage.entries("groups", "groups: [rows, columns]")?;
    let groups = groups::all(&groups, symbols.spellings().len())?;
    let layers = lineage.merged("layers", layers::EXAMPLE)?;
    let layers = layers.iter().map(layers::entry).collect::<Result<_, _>>()?;
    let definitions = lineage.merged("define", "define: {rising: {along: a < b}}")?;
    let kinds = KindNames::new(definitions.iter().map(|entry| entry.name), kinds::bundled_names());
    let definitions = definitions.iter().map(|entry| definition(entry, &kinds)).collect::<Result<_, _>>()?;
    let rules = lineage.entries("rules", "rules: [thermo: r1c1 r1c2]")?;
    let rules = rules.into_iter().map(|rule| rules::entry(rule, &kinds)).collect::<Result<_, _>>()?;

    let (givens, givens_text) = givens(own)?;
    let name = title("name")?.unwrap_or(&own.stem).to_owned();
    let description = title("description")?.unwrap_or_default().to_owned();
    let spec = Spec {
        name,
        description,
        symbols,
        values,
        layout,
        lattice,
        layers,
        groups,
        definitions,
        rules,
        givens,
    };
    Ok((spec, givens_text))
}

fn definition(entry: &Entry, kinds: &KindNames) -> Result<Located<Definition>, InputError> {
    let name = scalars::located(entry.name.to_owned(), entry.key);
    let condition = rules::definition(entry.value, kinds)?;
    Ok(scalars::located(Definition { name, condition }, entry.key))
}

/// The givens that a document lists, or else their text.
fn givens(document: &Document) -> Result<(Vec<Given>, Option<Text>), InputError> {
    let Some(node) = document.get("givens") else { return Ok((Vec::new(), None)) };
    match node.as_text().filter(|text| !text.trim().is_empty()) {
        Some(text) => Ok((Vec::new(), Some(scalars::located(text.to_owned(), node)))),
        None => Ok((board::givens(node)?, None)),
    }
}

/// A model's ancestors and itself, the eldest first.
struct Lineage(Vec<Document>);

impl Lineage {
    fn own(&self) -> &Document {
        &self.0[self.0.len() - 1]
    }

    /// The key's value in each file that has it.
    fn all(&self, key: &str) -> impl DoubleEndedIterator<Item = &Node> {
        self.0.iter().filter_map(move |document| document.get(key))
    }

    fn nearest(&self, key: &str) -> Option<&Node> {
        self.all(key).next_back()
    }

    /// The entries of a list that each file adds to.
    fn entries(&self, key: &str, example: &str) -> Result<Vec<&Node>, InputError> {
        let mut entries = Vec::new();
        for list in self.all(key) {
            entries.extend(list.list(example)?);
        }
        Ok(entries)
    }

    fn layout(&self) -> Result<Located<LayoutSpec>, InputError> {
        for document in self.0.iter().rev() {
            match (document.get("grid"), document.get("layout")) {
                (Some(_), Some(picture)) => {
                    return Err(picture.error("the model has both `grid` and `layout`", "remove one"));
                }
                (Some(grid), None) => return board::grid(grid),
                (None, Some(picture)) => return board::picture(picture),
                (None, None) => {}
            }
        }
        Err(self.own().root.error("the model has no board", "add a line such as `grid: 9x9`, or a `layout`"))
    }

    /// The nearest entry of each name, of a map that each file adds to.
    fn merged(&self, key: &str, example: &str) -> Result<Vec<Entry<'_>>, InputError> {
        let mut entries = Vec::new();
        for map in self.all(key) {
            entries.extend(map.map(example)?.entries);
        }
        let nearest: FxHashMap<&str, usize> =
            entries.iter().enumerate().map(|(place, entry)| (entry.name, place)).collect();
        let kept = entries.iter().enumerate().filter(|(place, entry)| nearest[entry.name] == *place);
        Ok(kept.map(|(_, &entry)| entry).collect())
    }
}
