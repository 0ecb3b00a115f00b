//! The rules in words: one sentence for the symbols and groups, and a note for each further thing to know.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::clues;
use super::design::Appearance;
use super::groups::{Groups, sorted};
use super::language::Language;
use super::layers::Shown;
use super::legend::{Entry, Legend};
use super::lettering::Lettering;
use super::marks::Marks;
use super::scene::Scene;
use super::wording::{Clue, Wording, any_of, choice, kept_apart_by};
use crate::board::{Cell, Lattice, Rectangle, Symbols};
use crate::model::{Model, Rule};
use crate::spec::Style;
use crate::text::capitalised;

/// A line under the board. Those with the same words are equal.
pub struct Note {
    pub text: String,
    /// The mark that it is about, if it is about one.
    pub mark: Option<Appearance>,
    /// That mark, a cell high.
    pub sample: Option<Scene>,
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self { text, mark: None, sample: None }
    }
}

impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// The rule sentence: with no groups, with the board as its one group, for several grids, and for one.
const SENTENCES: [&str; 4] = [
    "Fill each cell with {symbols}.",
    "Fill each cell with {symbols}, so that none repeats.",
    "Fill each cell with {symbols}, so that none repeats in any {groups} of a grid.",
    "Fill each cell with {symbols}, so that none repeats in any {groups}.",
];

/// The characters that the rule sentence has, whatever the model.
pub fn in_every_sentence(language: &Language) -> String {
    let sentences = SENTENCES.map(|phrase| language.say(phrase, &[("symbols", ""), ("groups", "")]));
    let is_in_all = |grapheme: &&str| sentences.iter().all(|sentence| sentence.contains(grapheme));
    sentences[0].graphemes(true).filter(is_in_all).collect()
}

pub fn sentence(model: &Model, groups: &Groups, round: bool, language: &Language) -> String {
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
    let [ungrouped, all_differ, in_each_grid, in_groups] = SENTENCES;
    let phrase = match nouns[..] {
        [] => ungrouped,
        ["part of the board"] => all_differ,
        _ if model.layout.rectangles.len() > 1 && !groups.plain.is_empty() => in_each_grid,
        _ => in_groups,
    };
    let nouns: Vec<&str> = nouns.into_iter().map(|noun| language.word(noun)).collect();
    language
        .say(phrase, &[("symbols", &any_of(language, &model.symbols)), ("groups", &choice(language, &nouns))])
}

pub struct Notes<'m> {
    model: &'m Model,
    language: &'m Language,
    wording: Wording<'m>,
    pub lines: Vec<Note>,
    /// The marks that mean nothing, and so have no line.
    pub decorations: Vec<Appearance>,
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
        language: &'m Language,
        lettering: &mut Lettering,
    ) -> Self {
        let lines = layers.iter().map(|layer| layer.note(model, language).into()).collect();
        let wording = Wording::new(model, language);
        let (decorations, stated) = Default::default();
        let mut notes = Self { model, language, wording, lines, decorations, names_cells: false, stated };
        // A lone mark in grey is plain enough from its name.
        let has_samples =
            legend.entries.len() > 1 || legend.entries.iter().any(|entry| entry.design.colour.is_some());
        for entry in &legend.entries {
            let Some(meaning) = notes.meaning(entry) else {
                notes.decorations.push(entry.appearance());
                continue;
            };
            let mark = capitalised(&notes.noun(entry, legend.bold_cages));
            let text = language.say("{mark}: {meaning}.", &[("mark", &mark), ("meaning", &meaning)]);
            let is_unlike_sample = entry.design.style == Style::Cage
                && (legend.bold_cages || model.layout.lattice == Lattice::Hex);
            let sample = (has_samples && !is_unlike_sample).then(|| Marks::sample(entry, lettering));
            notes.lines.push(Note { text, mark: Some(entry.appearance()), sample: sample.flatten() });
        }
        if !legend.listed.is_empty() {
            notes.say(language.word("Small symbols list what a cell may hold.").to_owned());
        }
        for cells in &groups.stated {
            let cells = notes.wording.cells(cells);
            notes.stated.push((cells, language.word("the values differ").to_owned()));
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
            notes.say(statement(language, &places, &same[0].1));
        }
        notes.names_cells = notes.wording.names_cells;
        notes.key(layers);
        notes
    }

    fn say(&mut self, text: String) {
        self.lines.push(text.into());
    }

    /// `None` for a mere decoration.
    fn meaning(&mut self, entry: &Entry) -> Option<String> {
        let first = entry.first();
        let is_shown = entry.shows_clues() && !clues::is_hidden(first);
        let clue = if is_shown { Clue::shown(self.language, first) } else { Clue::of(first) };
        Some(self.wording.meaning(first, &clue)).filter(|meaning| !meaning.is_empty())
    }

    /// What the entry's marks are called.
    fn noun(&self, entry: &Entry, bold_cages: bool) -> String {
        let (first, design, language) = (entry.first(), entry.design, self.language);
        let mut noun = match design.style {
            Style::Cage if bold_cages => language.word("cage").to_owned(),
            Style::Cage if self.model.layout.lattice == Lattice::Hex => {
                language.word(["outline", "shaded outline", "grey outline"][design.variant]).to_owned()
            }
            _ => design.noun(language),
        };
        let text = first.condition.look.text.as_deref().unwrap_or_default().replace("{clue}", "");
        let additions = [
            (
                !text.is_empty(),
                if clues::is_hidden(first) { "{mark} ({text})" } else { "{mark} with {text}" },
            ),
            (design.is_directed && design.style == Style::Line, "{mark}, from its black square"),
            (entry.is_joint, "{mark}, all taken together"),
        ];
        for (_, addition) in additions.into_iter().filter(|&(applies, _)| applies) {
            noun = language.say(addition, &[("mark", &noun), ("text", &text)]);
        }
        self.wording.on_layer(noun, first)
    }

    /// States placements of one entry. `marked` has the cells of each rule that is `drawn`.
    fn state(&mut self, rules: &[&Rule], drawn: &[&Rule], marked: &FxHashSet<Vec<Cell>>) {
        let (first, condition) = (rules[0], &rules[0].condition);
        let Some(scope) = self.wording.scope(rules) else {
            for rule in rules {
                let meaning = self.wording.meaning(rule, &Clue::of(rule));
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
        let places = if skipped.is_empty() {
            scope
        } else if skipped.iter().all(|cells| marked.contains(*cells))
            && marked.iter().all(|cells| cells.len() != first.cells.len() || is_skipped(cells))
        {
            self.language.say("{places}, unless they are marked", &[("places", &scope)])
        } else {
            let exceptions = skipped.iter().map(|cells| self.wording.cells(cells));
            let exceptions = self.language.join("{item}; {next}", exceptions);
            self.language
                .say("{places}, except {exceptions}", &[("places", &scope), ("exceptions", &exceptions)])
        };
        let meaning = self.wording.meaning(first, &Clue::of(first));
        self.stated.push((places, meaning));
    }

    /// Explains the notes' own notation.
    fn key(&mut self, layers: &[Shown]) {
        let (model, layout, language) = (self.model, &self.model.layout, self.language);
        if let Some(key) = self.wording.key() {
            self.say(key);
        }
        for shown in layers.iter().filter(|layer| layer.has_two_states) {
            let mut read = model.declared_rules().iter().flat_map(Rule::reach);
            if read.any(|cell| layout.layer_of(cell) == Some(shown.number)) {
                self.say(shown.values_in_words(model, language));
            }
        }
        if self.names_cells && layout.names().count() < layout.len() && layout.lattice == Lattice::Square {
            self.say(language.word("r2c3 is the cell in row 2, column 3.").to_owned());
        }
        if model.declared_rules().is_empty() {
            return;
        }
        self.values(None, &model.symbols, &model.values);
        for shown in layers.iter().filter(|layer| !layer.has_two_states) {
            let (layer, name) = (&model.layers[shown.number], &layout.layers[shown.number].name);
            self.values(Some(name), &layer.symbols, &layer.values);
        }
    }

    /// Lists them, unless each symbol is its own value.
    fn values(&mut self, layer: Option<&str>, symbols: &Symbols, values: &[i64]) {
        let pairs = || symbols.names().iter().zip(values);
        if pairs().any(|(name, value)| *name != value.to_string()) {
            let pairs = pairs().map(|(name, value)| format!("{name}\u{a0}=\u{a0}{value}"));
            let values = ("values", &*self.language.join("{item}, {next}", pairs));
            self.say(match layer {
                Some(layer) => self.language.say("Values in {layer}: {values}.", &[("layer", layer), values]),
                None => self.language.say("Values: {values}.", &[values]),
            });
        }
    }
}

/// What holds in each of some places by itself. Several have their own phrase, or they could be read as one.
fn statement(language: &Language, places: &[&str], meaning: &str) -> String {
    match places {
        [most @ .., last] if !most.is_empty() && !places.concat().is_empty() => {
            let most = language.join("{item}; in {next}", most);
            let values = [("places", most.as_str()), ("last", last), ("meaning", meaning)];
            language.say("In {places}; in {last}: {meaning}.", &values)
        }
        [place] if !place.is_empty() => {
            language.say("In {places}: {meaning}.", &[("places", place), ("meaning", meaning)])
        }
        _ => language.say("{sentence}.", &[("sentence", &capitalised(meaning))]),
    }
}
