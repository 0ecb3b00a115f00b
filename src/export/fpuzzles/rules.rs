//! Decides for each rule whether f-puzzles has a key for it, or else how it is drawn and stated.

use std::collections::{BTreeMap, BTreeSet};

use super::globals::Globals;
use super::margin::{self, Letters};
use super::relations::{Relation, Relations};
use super::seen::Seen;
use super::sheet::Sheet;
use super::square::Square;
use super::words::Words;
use super::{drawing, native};
use crate::error::{InputError, printable};
use crate::export::meaning::{Meaning, Meanings};
use crate::import::fpuzzles::keys::{self, Clue, Form, KINDS, Key};
use crate::model::Rule;
use crate::spec::{Placement, Spec, Style};

/// An entry of a model's rules, in all its places.
struct Entry<'m> {
    rules: &'m [Rule],
    meaning: Meaning,
    relation: Option<Relation>,
    is_listed: bool,
}

pub struct Rules<'a, 'm> {
    square: &'a Square<'m>,
    sheet: &'a mut Sheet,
    relations: Relations,
    letters: Letters<'m>,
    pub globals: Globals<'a, 'm>,
    pub words: Words<'a, 'm>,
    /// For each name of rules that no key says, how many there are, and whether all are drawn.
    pub lacking: BTreeMap<String, (usize, bool)>,
}

impl<'a, 'm> Rules<'a, 'm> {
    pub fn write(square: &'a Square<'m>, spec: &Spec, sheet: &'a mut Sheet) -> Result<Self, InputError> {
        let (relations, words) = (Relations::new(square.size), Words::new(square, sheet));
        let (globals, lacking) = (Globals::new(square), BTreeMap::new());
        let mut all =
            Self { square, sheet, relations, letters: Letters::new(square), globals, words, lacking };
        let entries = all.entries(spec)?;
        // What is said of unmarked pairs can be judged only once all the marks are known.
        let (global, local): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| all.may_be_global(entry));
        for entry in local {
            all.write_each(entry, &entries);
        }
        for entry in global {
            if !all.write_global(entry) {
                all.write_each(entry, &entries);
            }
        }
        Ok(all)
    }

    /// Whether it is a rule on pairs all over the grid, and puts no mark between them.
    fn may_be_global(&self, entry: &Entry) -> bool {
        let is_mark = |(kind, clue)| {
            native::key_for(kind, clue, self.square.size).is_some_and(|(key, _)| key.form == Form::Pair)
        };
        let has_mark = |rule| self.readings(entry, rule).into_iter().any(is_mark);
        !entry.is_listed && entry.relation.is_some() && !has_mark(&entry.rules[0])
    }

    /// Whether a key for the whole grid says it.
    fn write_global(&mut self, entry: &Entry) -> bool {
        let Some(relation) = &entry.relation else { return false };
        self.globals.write(entry.rules, relation, &self.relations, self.sheet)
    }

    fn write_each(&mut self, entry: &Entry<'m>, entries: &[Entry]) {
        let may_have_key = !self.square.is_from_zero() && self.may_merge(entry, entries);
        for rule in entry.rules {
            if !may_have_key || self.write_key(entry, rule).is_none() {
                self.draw(rule);
            }
        }
    }

    /// A rule whose clue is still open says nothing, and is left out.
    fn entries(&self, spec: &Spec) -> Result<Vec<Entry<'m>>, InputError> {
        let (model, meanings) = (self.square.model, Meanings::new(spec, &KINDS)?);
        let (indices, mut first, mut entries) = (model.entry_indices(), 0, Vec::new());
        for places in indices.chunk_by(|a, b| a == b) {
            let (declared, rules) =
                (&spec.rules[places[0]], &model.declared_rules()[first..][..places.len()]);
            first += places.len();
            if rules.iter().all(Rule::is_active) {
                let meaning = meanings.of(&declared.condition)?;
                let relation =
                    self.relations.of(&meaning.condition, rules).filter(|_| !self.square.is_from_zero());
                let is_listed = matches!(declared.placement, Placement::Cells(_));
                entries.push(Entry { rules, meaning, relation, is_listed });
            }
        }
        Ok(entries)
    }

    /// f-puzzles makes one rule of all the cells of `maximum`, so none of them is compared with another.
    fn may_merge(&self, entry: &Entry, entries: &[Entry]) -> bool {
        let is_merged = |kind| {
            native::key_for(kind, None, self.square.size).is_some_and(|(key, _)| key.form == Form::Cell)
        };
        if !entry.meaning.kind.is_some_and(is_merged) || entry.meaning.condition.around.is_none() {
            return true;
        }
        let alike = entries
            .iter()
            .filter(|other| other.meaning.kind == entry.meaning.kind)
            .flat_map(|other| other.rules);
        let members: BTreeSet<_> = alike.clone().flat_map(|rule| &rule.cells).collect();
        alike
            .clone()
            .all(|rule| rule.parts.is_some() && !rule.item(1).iter().any(|cell| members.contains(cell)))
            && alike.clone().all(|rule| self.square.positions(rule.read()).is_some())
    }

    /// The kind and the clue that a rule may be written as, the likeliest first.
    fn readings(&self, entry: &Entry, rule: &Rule) -> Vec<(&'static str, Option<i64>)> {
        let condition = &entry.meaning.condition;
        let mut readings = Vec::from_iter(entry.meaning.kind.map(|kind| (kind, rule.number())));
        if matches!(entry.meaning.kind, Some("sum" | "little-killer")) {
            let cells = self
                .square
                .positions(&rule.cells)
                .filter(|cells| cells.len() <= self.square.size)
                .unwrap_or_default();
            let are_peers = (0..cells.len())
                .all(|later| cells[..later].iter().all(|&cell| self.square.are_peers(cell, cells[later])));
            readings.extend((are_peers && !cells.is_empty()).then_some(("cage", rule.number())));
            readings.push(("little-killer", rule.number()));
        }
        readings
            .extend(entry.relation.as_ref().and_then(|relation| self.relations.mark(relation, condition)));
        readings
    }

    fn write_key(&mut self, entry: &Entry, rule: &'m Rule) -> Option<()> {
        self.square.positions(rule.read()).filter(|_| entry.meaning.condition.layers.is_none())?;
        let (kind, key, value, items) = self.readings(entry, rule).into_iter().find_map(|(kind, clue)| {
            let (key, value) = native::key_for(kind, clue, self.square.size)?;
            let items = native::entries(self.square, key, kind, rule)?;
            let is_legible = !items.iter().any(|item| margin::overprints(self.sheet, key.name, item));
            let keeps_text = native::keeps_text(key, kind, value.as_deref(), rule);
            (is_legible && keeps_text).then_some((kind, key, value, items))
        })?;
        for mut item in items {
            value.iter().for_each(|value| item["value"] = value.as_str().into());
            self.sheet.push(key.name, item);
        }
        if key.form == Form::Pair {
            self.globals.note_mark(key.name, kind, rule);
        }

        let style = keys::definition(kind).draw;
        let seen = match key.extension {
            Some(_) => style.and_then(|style| self.draw_for_extension(key, value.as_deref(), rule, style)),
            None => style.map(|style| native::seen(key, value.as_deref(), rule, style)),
        };
        self.words.add(rule, seen);
        Some(())
    }

    /// Shows an extension's key to those who lack the extension.
    fn draw_for_extension(
        &mut self,
        key: &Key,
        value: Option<&str>,
        rule: &'m Rule,
        style: Style,
    ) -> Option<Seen> {
        // SudokuPad tints the cages that bear an indexer's name.
        let style = if key.form == Form::Indexers { Style::Cage } else { style };
        let (seen, marks) = self.drawn(rule, style)?;
        // An extension hides the drawings that bear its name, and shows no whisper of an unusual difference.
        let is_usual = match key.clue {
            Clue::Usual(usual) => value == Some(&usual(self.square.size as i64).to_string()),
            _ => true,
        };
        for (list, mut mark) in marks {
            if is_usual {
                mark["fromConstraint"] = key.extension.into();
            }
            self.sheet.push(list, mark);
        }
        Some(Seen { is_piecewise: key.form == Form::Indexers, ..seen })
    }

    fn drawn(&self, rule: &'m Rule, style: Style) -> Option<(Seen, Vec<drawing::Mark>)> {
        let is_slanted = style == Style::Outside && !margin::is_in_line(self.square, rule);
        let is_lettered = style == Style::Outside && !is_slanted;
        if is_lettered && self.letters.lack(rule) {
            return None;
        }
        let letter = self.letters.of(rule).filter(|_| is_lettered);
        let seen = Seen::drawn(rule, style, letter, is_slanted);
        Some((seen, drawing::marks(self.square, rule, style, letter)?))
    }

    fn draw(&mut self, rule: &'m Rule) {
        let (seen, marks) = rule.condition.look.style.and_then(|style| self.drawn(rule, style)).unzip();
        marks.into_iter().flatten().for_each(|(key, mark)| self.sheet.push(key, mark));
        self.words.add(rule, seen);
        if !rule.condition.says_nothing() || rule.choice.is_some() {
            let name = rule.condition.kind.as_ref().unwrap_or(&rule.condition.says);
            let (count, is_drawn) = self.lacking.entry(printable(name)).or_insert((0, true));
            (*count, *is_drawn) = (*count + 1, *is_drawn && seen.is_some());
        }
    }
}
