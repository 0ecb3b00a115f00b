//! A model's YAML as a person wrote it, and changes to it that keep its layout and its comments.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::build::{self, Repeats};
use super::data::Model;
use super::text_givens::{relisted, retyped};
use crate::board::{Board, Cell};
use crate::error::InputError;
use crate::spec::read::files::{self, Document};
use crate::spec::splice::{self, Collection};
use crate::spec::{GroupSpec, RuleSpec, read, write};
use crate::{limits, text};

/// A model's YAML, for an editor. A change touches only its own entry, and one that fails leaves the text as it was.
///
/// ```
/// use xsolve::ModelText;
/// use xsolve::spec::ConditionSpec;
/// let mut text = ModelText::new("mine.yaml", "extends: sudoku4  # small\n");
/// text.add_rule(&ConditionSpec::of_kind("cage").clue(3).on("r1c1 r1c2"))?;
/// let model = text.model()?;
/// let mut givens = model.givens().clone();
/// givens.set(&model, 0, 1)?;
/// text.set_givens(&givens)?;
/// assert_eq!(
///     text.as_str(),
///     "extends: sudoku4  # small\nrules:\n  - {cage: r1c1 r1c2, clue: 3}\ngivens: {r1c1: 2}\n"
/// );
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ModelText {
    file: String,
    text: String,
    /// Only a text that has one may extend a file.
    path: Option<PathBuf>,
}

impl ModelText {
    /// `file` is its name in messages. The text may still have mistakes.
    pub fn new(file: &str, text: &str) -> Self {
        Self { file: file.to_owned(), text: files::plain(text), path: None }
    }

    /// Takes the text from a file's bytes, which may be UTF-16 or gzipped as those of any model's file.
    pub fn read(file: &str, bytes: impl Read) -> Result<Self, InputError> {
        Ok(Self::new(file, &text::read(file, bytes, limits::MODEL_BYTES, limits::model_too_long)?))
    }

    /// Lets it extend other files, as if it were saved at `path`.
    #[must_use]
    pub fn at(self, path: impl AsRef<Path>) -> Self {
        Self { path: Some(path.as_ref().to_owned()), ..self }
    }

    /// The text, with LF at the ends of its lines.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What it has under `extends`. It fails if the text is not a YAML map of a model's keys.
    pub fn extends(&self) -> Result<Option<String>, InputError> {
        Ok(self.document()?.get("extends").and_then(|name| name.as_text()).map(str::to_owned))
    }

    /// The model that it declares.
    pub fn model(&self) -> Result<Model, InputError> {
        build::from_document(self.document()?)
    }

    /// Adds an entry at the end of `rules`.
    pub fn add_rule(&mut self, rule: &RuleSpec) -> Result<(), InputError> {
        self.append("rules", &write::rule_line(rule))
    }

    /// Adds an entry at the end of `groups`.
    pub fn add_group(&mut self, group: &GroupSpec) -> Result<(), InputError> {
        self.append("groups", &write::group_line(group))
    }

    /// Removes the entry of `rules` that a rule's [`entry`](crate::RuleInfo::entry) names, with all its places.
    pub fn remove_rule(&mut self, entry: usize) -> Result<(), InputError> {
        let all = self.model()?.declared.rules.len();
        let document = self.document()?;
        let own = document.get("rules").map_or(Ok(&[][..]), |rules| rules.list(""))?.len();
        let Some(place) = entry.checked_sub(all - own) else {
            let cause = "that rule belongs to the model that this one extends";
            return Err(InputError::new(cause, "start from a copy of that model"));
        };
        self.adopt(self.spliced("rules", |yaml| splice::remove(yaml, "rules", place))?)
    }

    /// Makes these the model's `givens`, in the notation that the text has for them.
    ///
    /// # Panics
    /// If the board does not fit the model.
    pub fn set_givens(&mut self, givens: &Board) -> Result<(), InputError> {
        let model = self.model()?;
        model.assert_fits(givens);
        let document = self.document()?;
        let written = document.get("givens");
        let changed = if written.and_then(|node| node.as_text()).is_some_and(|text| !text.trim().is_empty()) {
            self.spliced("givens", |yaml| retyped(yaml, &model, givens))?
        } else {
            let listed = written.map(read::givens).transpose()?.unwrap_or_default();
            let cells =
                listed.iter().map(|given| build::cell_list(&model.layout, &given.cells, Repeats::Allowed));
            let entries: Vec<Vec<Cell>> = cells.collect::<Result<_, _>>()?;
            self.spliced("givens", |yaml| relisted(yaml, &model, &entries, givens))?
        };
        if changed.model().ok().is_none_or(|changed| changed.givens() != givens) {
            return Err(unchangeable("givens"));
        }
        *self = changed;
        Ok(())
    }

    fn document(&self) -> Result<Document, InputError> {
        let document = Document::from_text(&self.file, &self.text)?;
        Ok(self.path.iter().fold(document, |document, path| document.on_disk(path)))
    }

    fn append(&mut self, key: &str, entry: &str) -> Result<(), InputError> {
        self.adopt(self.spliced(key, |yaml| splice::append(yaml, key, Collection::List, entry))?)
    }

    fn adopt(&mut self, changed: Self) -> Result<(), InputError> {
        changed.model()?;
        *self = changed;
        Ok(())
    }

    /// Changes the YAML, which is the text without any title above it.
    fn spliced(&self, key: &str, change: impl FnOnce(&str) -> Option<String>) -> Result<Self, InputError> {
        let origin = self.document()?.root.origin;
        let yaml = origin.document();
        let changed = change(yaml).ok_or_else(|| unchangeable(key))?;
        let above: usize = self.text.split_inclusive('\n').take(origin.lines_before()).map(str::len).sum();
        let text = self.text[..above].to_owned() + &carried_over(yaml, &changed, &self.text[above..]);
        let changed = Self { text, ..self.clone() };
        changed.document().map_err(|_| unchangeable(key))?;
        Ok(changed)
    }
}

/// Makes the change from `before` to `after` in `written`. That starts with `before` as it was typed: the reader has
/// replaced its code fences and stray spaces, a character for a character.
fn carried_over(before: &str, after: &str, written: &str) -> String {
    let [before, after, written] = [before, after, written].map(|text| Vec::from_iter(text.chars()));
    let head = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
    let ends = before[head..].iter().rev().zip(after[head..].iter().rev());
    let tail = ends.take_while(|(old, new)| old == new).count();
    let new = &after[head..after.len() - tail];
    written.iter().take(head).chain(new).chain(written.iter().skip(before.len() - tail)).collect()
}

fn unchangeable(key: &str) -> InputError {
    InputError::new(format!("`{key}` is written in a way that only its author can change"), "edit the text")
}
