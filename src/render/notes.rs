//! The rules in words: one sentence for the symbols and groups, and a note for each further thing to know.

use rustc_hash::FxHashSet;

use super::groups::Groups;
use super::legend::{Entry, Legend, hides_clue, nouns};
use crate::board::{Cell, Rectangle};
use crate::model::expr::{Op, Term, Var};
use crate::model::{Model, Rule};
use crate::spec::Style;

/// `a, b or c`.
fn choice(words: &[&str]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => words.concat(),
    }
}

fn clue_number(rule: &Rule) -> String {
    if rule.is_active() { rule.clue().to_string() } else { "?".to_owned() }
}

pub fn sentence(model: &Model, groups: &Groups, round: bool) -> String {
    let names: Vec<&str> = model.symbols().iter().map(String::as_str).collect();
    let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
    let symbols = match numbers.filter(|numbers| {
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    }) {
        Some(_) => format!("a number from {} to {}", names[0], names[names.len() - 1]),
        None => choice(&names),
    };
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
    let grids = if model.layout.rectangles.len() > 1 && !groups.plain.is_empty() { " of a grid" } else { "" };
    match nouns[..] {
        [] => format!("Fill each cell with {symbols}."),
        ["part of the board"] => format!("Fill each cell with {symbols}, so that none repeats."),
        _ => format!("Fill each cell with {symbols}, so that none repeats in any {}{grids}.", choice(&nouns)),
    }
}

pub struct Notes<'m> {
    model: &'m Model,
    pub lines: Vec<String>,
    /// Whether some line names cells.
    pub names_cells: bool,
    has_formulas: bool,
    /// The places and the meaning of each stated rule.
    stated: Vec<(String, String)>,
}

impl<'m> Notes<'m> {
    pub fn new(model: &'m Model, groups: &Groups, legend: &Legend) -> Self {
        let mut notes =
            Self { model, lines: Vec::new(), names_cells: false, has_formulas: false, stated: Vec::new() };
        legend.entries.iter().for_each(|entry| notes.entry(entry, legend.bold_cages));
        if !legend.listed.is_empty() {
            notes.lines.push("Small symbols list what a cell may hold.".to_owned());
        }
        for cells in &groups.stated {
            let cells = notes.cells(cells);
            notes.stated.push((cells, "the values differ".to_owned()));
        }
        let marked = legend.entries.iter().flat_map(|entry| &entry.rules).map(|rule| {
            let mut cells = rule.cells.clone();
            cells.sort_unstable();
            cells
        });
        let marked: FxHashSet<Vec<Cell>> = marked.collect();
        for rules in legend.stated.chunk_by(|a, b| a.entry == b.entry) {
            notes.state(rules, &marked);
        }
        for same in notes.stated.chunk_by(|a, b| a.1 == b.1).filter(|same| !same[0].1.is_empty()) {
            let places: Vec<&str> = same.iter().map(|(place, _)| place.as_str()).collect();
            notes.lines.push(format!("In {}: {}.", places.join("; in "), same[0].1));
        }
        notes.key();
        notes
    }

    fn cells(&mut self, cells: &[Cell]) -> String {
        self.names_cells = true;
        cells.iter().map(|&cell| self.model.layout.label(cell)).collect::<Vec<_>>().join(" ")
    }

    /// What a rule says, with `clue` for its clue. It is empty for a mere decoration.
    fn meaning(&mut self, rule: &Rule, clue: &str) -> String {
        let condition = &rule.condition;
        if let Some(description) = &condition.look.description {
            let size = self.model.symbols.len().to_string();
            return description.trim_end_matches('.').replace("{clue}", clue).replace("{size}", &size);
        }
        let differ = [Term::Var(Var::Letter(0)), Term::Var(Var::Letter(1)), Term::Binary(Op::Unequal, 0, 1)];
        let only_differs = rule.cells.len() == 2
            && condition.logic.expressions().all(|test| test.terms == differ)
            && !condition.says.is_empty();
        let mut parts: Vec<String> = (condition.distinct || only_differs)
            .then(|| "the values differ".to_owned())
            .into_iter()
            .collect();
        if !only_differs && !condition.says.is_empty() {
            self.has_formulas = true;
            let runs = if condition.logic.along.is_some() { "all along, " } else { "" };
            let kind = condition
                .kind
                .as_deref()
                .map_or_else(String::new, |kind| format!("{}: ", crate::error::one_line(kind)));
            parts.push(format!("{kind}{runs}{}", condition.says));
            parts.extend(
                (!condition.look.totals.is_empty()).then(|| format!("where {}", condition.look.totals)),
            );
            parts.extend(
                (rule.clue.is_some() && !clue.starts_with("the ")).then(|| format!("with clue = {clue}")),
            );
        }
        parts.join(", ")
    }

    fn entry(&mut self, entry: &Entry, bold_cages: bool) {
        let first = entry.rules[0];
        let clue = if entry.shows_clues() && !hides_clue(first) {
            "the clue".to_owned()
        } else {
            clue_number(first)
        };
        let meaning = self.meaning(first, &clue);
        let is_round = self.model.layout.lattice == crate::board::Lattice::Hex;
        let mut noun = match entry.style {
            Style::Cage if bold_cages => "Cage",
            Style::Cage if is_round => ["Outline", "Shaded outline", "Grey outline"][entry.variant],
            style => nouns(style)[entry.variant],
        }
        .to_owned();
        if let Some(text) = first
            .condition
            .look
            .text
            .as_ref()
            .map(|text| text.replace("{clue}", ""))
            .filter(|text| !text.is_empty())
        {
            noun += &if hides_clue(first) { format!(" ({text})") } else { format!(" with {text}") };
        } else if entry.is_slanted {
            noun = noun.replace("In line with", "Along the arrow from");
        }
        noun += if entry.is_directed { ", from its black square" } else { "" };
        if !meaning.is_empty() {
            self.lines.push(format!("{noun}: {meaning}."));
        }
    }

    /// States placements of one entry. `marked` has the cells of each rule that is drawn.
    fn state(&mut self, rules: &[&Rule], marked: &FxHashSet<Vec<Cell>>) {
        let (first, look) = (rules[0], &rules[0].condition.look);

        let Some(scope) = look.scope.as_ref().filter(|_| rules.iter().all(|rule| rule.clue == first.clue))
        else {
            for rule in rules {
                let meaning = self.meaning(rule, &clue_number(rule));
                let cells = if meaning.is_empty() { String::new() } else { self.cells(&rule.cells) };
                self.stated.push((cells, meaning));
            }
            return;
        };
        let except = if look.except.is_empty() {
            String::new()
        } else if look.except.iter().all(|cells| marked.contains(cells))
            && marked
                .iter()
                .all(|cells| cells.len() != first.cells.len() || look.except.binary_search(cells).is_ok())
        {
            ", unless they are marked".to_owned()
        } else {
            format!(
                ", except {}",
                look.except.iter().map(|cells| self.cells(cells)).collect::<Vec<_>>().join("; ")
            )
        };
        let meaning = self.meaning(first, &clue_number(first));
        self.stated.push((format!("{scope}{except}"), meaning));
    }

    /// Explains the notes' own notation.
    fn key(&mut self) {
        let model = self.model;
        if self.has_formulas {
            let names =
                if model.layout.names().next().is_some() { ", whatever the cells are called" } else { "" };
            let has_totals = self.lines.iter().any(|line| line.contains(" at each cell becomes "));
            let totals = if has_totals { "; x is the current one, and i its place" } else { "" };
            self.lines.push(format!("In a formula, a, b, c… are the values in order{names}{totals}."));
            self.lines
                .splice(0..0, (!model.description().is_empty()).then(|| model.description().to_owned()));
        }
        if self.names_cells
            && model.layout.names().count() < model.layout.len()
            && model.layout.lattice == crate::board::Lattice::Square
        {
            self.lines.push("r2c3 is the cell in row 2, column 3.".to_owned());
        }
        let values = || model.symbols().iter().zip(&model.values);
        if !model.rules.is_empty() && values().any(|(name, value)| *name != value.to_string()) {
            let values: Vec<String> =
                values().map(|(name, value)| format!("{name}\u{a0}=\u{a0}{value}")).collect();
            self.lines.push(format!("Values: {}.", values.join(", ")));
        }
    }
}
