//! The rules in words: one sentence for the symbols and groups, and a note for each further thing to know.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::clues;
use super::groups::{Groups, sorted};
use super::layers::Shown;
use super::legend::{Entry, Legend};
use super::lettering::Lettering;
use super::marks::Marks;
use super::scene::Scene;
use super::wording::{Wording, any_of, choice, kept_apart_by};
use crate::board::{Cell, Lattice, Rectangle, Symbols};
use crate::model::{Model, Rule};
use crate::spec::Style;

/// A line under the board. Those with the same words are equal.
pub struct Note {
    pub text: String,
    /// The mark that it is about, a cell high.
    pub sample: Option<Scene>,
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self { text, sample: None }
    }
}

impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

pub fn sentence(model: &Model, groups: &Groups, round: bool) -> String {
    let symbols = any_of(&model.symbols);
    let is_box = |cells: &Vec<Cell>| {
        let points: Vec<_> = cells.iter().map(|&cell| model.layout.point(cell)).collect();
        Rectangle::around(&points).area() == cells.len()
    };
    let marked = [
        (&groups.regions, if groups.regions.iter().all(is_box) { "box" } else { "bold region" }),
        (&groups.lines, if round { "straight line" } else { "thin grey line" }),
        (&groups.shaded, "shaded area"),
        (&groups.tagged, "set of cells with the same small letter"),
    ];
    let mut nouns = groups.plain.clone();
    nouns.extend(marked.iter().filter(|(sets, _)| !sets.is_empty()).map(|(_, noun)| noun));
    let has_found_regions = model.layers.iter().filter(|layer| layer.has_regions).count() == 1
        && kept_apart_by(model).any(|layer| model.layers[layer].has_regions);
    nouns.extend(has_found_regions.then_some("region that you draw"));
    let grids = if model.layout.rectangles.len() > 1 && !groups.plain.is_empty() { " of a grid" } else { "" };
    match nouns[..] {
        [] => format!("Fill each cell with {symbols}."),
        ["part of the board"] => format!("Fill each cell with {symbols}, so that none repeats."),
        _ => format!("Fill each cell with {symbols}, so that none repeats in any {}{grids}.", choice(&nouns)),
    }
}

pub struct Notes<'m> {
    model: &'m Model,
    wording: Wording<'m>,
    pub lines: Vec<Note>,
    /// Whether some line names cells.
    pub names_cells: bool,
    /// The places and the meaning of each stated rule.
    stated: Vec<(String, String)>,
}

impl<'m> Notes<'m> {
    pub fn new(
        model: &'m Model,
        groups: &Groups,
        legend: &Legend,
        layers: &[Shown],
        lettering: &mut Lettering,
    ) -> Self {
        let lines = layers.iter().map(|layer| layer.note(model).into()).collect();
        let mut notes =
            Self { model, wording: Wording::new(model), lines, names_cells: false, stated: Vec::new() };
        // A lone mark in grey is plain enough from its name.
        let has_samples =
            legend.entries.len() > 1 || legend.entries.iter().any(|entry| entry.design.colour.is_some());
        for entry in &legend.entries {
            let Some(text) = notes.entry(entry, legend.bold_cages) else { continue };
            let is_unlike_sample = entry.design.style == Style::Cage
                && (legend.bold_cages || model.layout.lattice == Lattice::Hex);
            let sample = (has_samples && !is_unlike_sample).then(|| Marks::sample(entry, lettering));
            notes.lines.push(Note { text, sample: sample.flatten() });
        }
        if !legend.listed.is_empty() {
            notes.say("Small symbols list what a cell may hold.".to_owned());
        }
        for cells in &groups.stated {
            let cells = notes.wording.cells(cells);
            notes.stated.push((cells, "the values differ".to_owned()));
        }
        let drawn: Vec<&Rule> =
            legend.entries.iter().flat_map(|entry| &entry.marks).map(|mark| mark.0).collect();
        let marked: FxHashSet<Vec<Cell>> = drawn.iter().map(|rule| sorted(&rule.cells)).collect();
        for rules in legend.stated.chunk_by(|a, b| Arc::ptr_eq(&a.condition, &b.condition)) {
            notes.state(rules, &drawn, &marked);
        }
        let stated = std::mem::take(&mut notes.stated);
        for same in stated.chunk_by(|a, b| a.1 == b.1).filter(|same| !same[0].1.is_empty()) {
            let places: Vec<&str> = same.iter().map(|(place, _)| place.as_str()).collect();
            notes.say(match places.concat().is_empty() {
                true => format!("{}.", capitalised(&same[0].1)),
                false => format!("In {}: {}.", places.join("; in "), same[0].1),
            });
        }
        notes.names_cells = notes.wording.names_cells;
        notes.key(layers);
        notes
    }

    fn say(&mut self, text: String) {
        self.lines.push(text.into());
    }

    /// `None` for a mere decoration.
    fn entry(&mut self, entry: &Entry, bold_cages: bool) -> Option<String> {
        let (first, design) = (entry.first(), entry.design);
        let clue = match (entry.shows_clues() && !clues::is_hidden(first), &first.condition.clues) {
            (true, None) => "the clue".to_owned(),
            (true, Some(_)) => "the numbers shown".to_owned(),
            (false, _) => clues::numbers(first, ", "),
        };
        let meaning = self.wording.meaning(first, &clue);
        let mut noun = match design.style {
            Style::Cage if bold_cages => "cage".to_owned(),
            Style::Cage if self.model.layout.lattice == Lattice::Hex => {
                ["outline", "shaded outline", "grey outline"][design.variant].to_owned()
            }
            _ => design.noun(),
        };
        let text = first.condition.look.text.as_ref().map(|text| text.replace("{clue}", ""));
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            noun += &if clues::is_hidden(first) { format!(" ({text})") } else { format!(" with {text}") };
        }
        noun +=
            if design.is_directed && design.style == Style::Line { ", from its black square" } else { "" };
        noun += if entry.is_joint { ", all taken together" } else { "" };
        noun += &self.wording.on_layer(first);
        (!meaning.is_empty()).then(|| format!("{}: {meaning}.", capitalised(&noun)))
    }

    /// States placements of one entry. `marked` has the cells of each rule that is `drawn`.
    fn state(&mut self, rules: &[&Rule], drawn: &[&Rule], marked: &FxHashSet<Vec<Cell>>) {
        let (first, condition) = (rules[0], &rules[0].condition);
        let Some(scope) = self.wording.scope(rules) else {
            for rule in rules {
                let meaning = self.wording.meaning(rule, &clues::numbers(rule, ", "));
                let place = if meaning.is_empty() { String::new() } else { self.wording.place(rule) };
                self.stated.push((place, meaning));
            }
            return;
        };
        // A rule's own description says which marks it spares.
        let is_spared = |rule: &&&Rule| {
            condition.look.description.is_some()
                && rule.condition.kinds.iter().any(|kind| condition.unless.contains(kind))
        };
        let spared = drawn.iter().filter(is_spared).flat_map(|rule| rule.cells.windows(first.cells.len()));
        let spared: FxHashSet<Vec<Cell>> = spared.map(sorted).collect();
        let skipped: Vec<&Vec<Cell>> =
            condition.look.except.iter().filter(|cells| !spared.contains(*cells)).collect();
        let is_skipped = |cells: &Vec<Cell>| condition.look.except.binary_search(cells).is_ok();
        let except = if skipped.is_empty() {
            String::new()
        } else if skipped.iter().all(|cells| marked.contains(*cells))
            && marked.iter().all(|cells| cells.len() != first.cells.len() || is_skipped(cells))
        {
            ", unless they are marked".to_owned()
        } else {
            let places: Vec<String> = skipped.iter().map(|cells| self.wording.cells(cells)).collect();
            format!(", except {}", places.join("; "))
        };
        let meaning = self.wording.meaning(first, &clues::numbers(first, ", "));
        self.stated.push((format!("{scope}{except}"), meaning));
    }

    /// Explains the notes' own notation.
    fn key(&mut self, layers: &[Shown]) {
        let (model, layout) = (self.model, &self.model.layout);
        if let Some(key) = self.wording.key() {
            self.say(key);
            let description =
                (!model.description().is_empty()).then(|| model.description().to_owned().into());
            self.lines.splice(0..0, description);
        }
        for shown in layers.iter().filter(|layer| layer.has_two_states) {
            let mut read = model.declared_rules().iter().flat_map(Rule::reach);
            if read.any(|cell| layout.layer_of(cell) == Some(shown.number)) {
                self.say(shown.values_in_words(model));
            }
        }
        if self.names_cells && layout.names().count() < layout.len() && layout.lattice == Lattice::Square {
            self.say("r2c3 is the cell in row 2, column 3.".to_owned());
        }
        if model.declared_rules().is_empty() {
            return;
        }
        self.values("Values", &model.symbols, &model.values);
        for shown in layers.iter().filter(|layer| !layer.has_two_states) {
            let (layer, name) = (&model.layers[shown.number], &layout.layers[shown.number].name);
            self.values(&format!("Values in {name}"), &layer.symbols, &layer.values);
        }
    }

    /// Lists them, unless each symbol is its own value.
    fn values(&mut self, heading: &str, symbols: &Symbols, values: &[i64]) {
        let pairs = || symbols.names().iter().zip(values);
        if pairs().any(|(name, value)| *name != value.to_string()) {
            let pairs: Vec<String> =
                pairs().map(|(name, value)| format!("{name}\u{a0}=\u{a0}{value}")).collect();
            self.say(format!("{heading}: {}.", pairs.join(", ")));
        }
    }
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
