//! States a model's rules in words, for a player who sees only the marks.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::overlaps::Overlaps;
use super::seen::Seen;
use super::sheet::Sheet;
use super::square::Square;
use crate::board::Cell;
use crate::model::{Model, Rule};
use crate::spec::Style;
use crate::text::capitalised;

/// Rules that share a sentence.
#[derive(PartialEq, Eq, Hash)]
struct Heading {
    /// Words for their mark, or `None` if they are not drawn.
    mark: Option<String>,
    says: String,
}

/// A rule, and its mark if it has one.
type Stated<'m> = (&'m Rule, Option<Seen>);

pub struct Words<'a, 'm> {
    model: &'m Model,
    /// In the order in which they first came.
    sentences: IndexMap<Heading, Vec<Stated<'m>>>,
    overlaps: Overlaps<'a, 'm>,
}

impl<'a, 'm> Words<'a, 'm> {
    pub fn new(square: &'a Square<'m>, sheet: &Sheet) -> Self {
        Self { model: square.model, sentences: IndexMap::new(), overlaps: Overlaps::new(square, sheet) }
    }

    pub fn add(&mut self, rule: &'m Rule, seen: Option<Seen>) {
        let style = seen.filter(|seen| seen.shows_clue).map(|seen| seen.style);
        let shown = style.map(|style| if style == Style::Outside { "the clue" } else { "the number shown" });
        let heading = Heading { mark: seen.map(|seen| seen.place(rule)), says: self.says(rule, &[], shown) };
        if let Some(seen) = seen {
            self.overlaps.add(rule, seen);
        }
        self.sentences.entry(heading).or_default().push((rule, seen));
    }

    /// Its description, or else its condition as written. `shown` is what to call a clue that the mark shows.
    fn says(&self, rule: &Rule, outer_clues: &[i64], shown: Option<&str>) -> String {
        let (condition, clues) = (&rule.condition, rule.clues(outer_clues));
        let numbers: Vec<String> = clues.iter().map(i64::to_string).collect();
        let clue = shown.map_or_else(|| numbers.join(", "), str::to_owned);
        if let Some(description) = &condition.look.description {
            let hides_list = shown.is_none() && clues.len() > 1 && !description.contains("{clue}");
            return description.trim_end_matches('.').replace("{clue}", &clue)
                + &if hides_list { format!(" ({clue})") } else { String::new() };
        }
        let mut clauses = Vec::from_iter(condition.distinct.then(|| "the values differ".to_owned()));
        if !condition.says.is_empty() {
            let logic = &condition.logic;
            let each = if logic.along.is_some() { "any in a row" } else { "in order" };
            let letters = has_letters(rule).then(|| format!(", where a, b, … are the values, {each}"));
            let totals =
                (!condition.look.totals.is_empty()).then(|| format!(", with {}", condition.look.totals));
            let clue = logic.uses_clue().then(|| format!(", and clue is {clue}"));
            clauses
                .push([Some(condition.says.clone()), letters, totals, clue].into_iter().flatten().collect());
        }
        if let Some(choice) = &rule.choice {
            let placed = |one: &Rule| format!("in {}, {}", self.cells_of(one), self.says(one, clues, None));
            let alternative =
                |all: &Vec<Rule>| format!("({})", all.iter().map(placed).collect::<Vec<_>>().join("; and "));
            clauses.push(choice.alternatives.iter().map(alternative).collect::<Vec<_>>().join(" or "));
        }
        clauses.join("; and ")
    }

    fn names(&self, cells: &[Cell]) -> String {
        let layout = &self.model.layout;
        match layout.whole_layer(cells) {
            Some(layer) => layer.name.clone(),
            None => cells.iter().map(|&cell| layout.reference(cell)).collect::<Vec<_>>().join(" "),
        }
    }

    fn cells_of(&self, rule: &Rule) -> String {
        rule.written_parts().into_iter().map(|part| self.names(part)).collect::<Vec<_>>().join(" | ")
    }

    fn whereabouts(&self, rules: &[&Rule]) -> String {
        let of_entry = |rules: &[&Rule]| {
            let look = &rules[0].condition.look;
            let Some(scope) = &look.scope else {
                return rules.iter().map(|rule| self.cells_of(rule)).collect::<Vec<_>>().join("; ");
            };
            // A formula does not say which layer it is about.
            let layout = &self.model.layout;
            let layer = layout.layer_of(rules[0].cells[0]).filter(|_| look.description.is_none());
            let scope =
                layer.map_or(scope.clone(), |layer| format!("{scope}, on {}", layout.layers[layer].name));
            let skipped: Vec<String> = look.except.iter().map(|cells| self.names(cells)).collect();
            if skipped.is_empty() { scope } else { format!("{scope} (but for {})", skipped.join("; ")) }
        };
        rules.chunk_by(|a, b| a.entry == b.entry).map(of_entry).collect::<Vec<_>>().join("; ")
    }

    /// Whether it is about a whole layer over the board, and has words of its own that need no place.
    fn speaks_for_itself(&self, rule: &Rule) -> bool {
        rule.condition.look.description.is_some()
            && self.model.layers.len() == 1
            && self.model.layout.whole_layer(&rule.cells).is_some_and(|layer| layer.is_overlay)
    }

    /// Names the cells of rules that share a sentence, unless their marks tell them.
    fn places(&self, stated: &[Stated], has_lookalike: bool) -> String {
        let marked: Vec<_> = stated.iter().filter_map(|&(rule, seen)| Some((rule, seen?))).collect();
        // A fortress has a rule for each of its cells.
        let sets = marked.chunk_by(|(a, seen), (b, _)| {
            a.entry == b.entry && a.cells.len() == 1 && matches!(seen.style, Style::Outward | Style::Inward)
        });
        let is_set = |&(_, seen): &(&Rule, Seen)| seen.is_in_each_cell() && !seen.is_piecewise;
        let are_sets = sets.clone().count() > 1 && marked.iter().any(is_set);
        let is_doubtful = |&(rule, seen): &(&Rule, Seen)| {
            let needs_order = rule.condition.look.description.is_none() && has_letters(rule);
            let hides_order = rule.cells.len() > 1 && !seen.has_start();
            needs_order && hides_order || self.overlaps.leaves_doubt(rule, seen)
        };
        if !(has_lookalike || are_sets || marked.iter().any(is_doubtful)) {
            return String::new();
        }
        let place = |set: &[(&Rule, Seen)]| match *set {
            [(rule, seen)] if rule.written_parts().len() == 1 && !seen.is_in_each_cell() => {
                self.model.layout.span(&rule.cells) + &self.hidden_clue(rule, seen)
            }
            _ => set.iter().map(|(rule, _)| self.cells_of(rule)).collect::<Vec<_>>().join(" "),
        };
        let apart = if are_sets { ", taken as separate sets" } else { "" };
        format!("{apart} ({})", sets.map(place).collect::<Vec<_>>().join("; "))
    }

    /// Words for a clue that another mark may cover.
    fn hidden_clue(&self, rule: &Rule, seen: Seen) -> String {
        let is_hidden =
            seen.shows_clue && !rule.clues(&[]).is_empty() && self.overlaps.is_crowded(rule, seen);
        if is_hidden { format!(", showing {}", rule.written_clue()) } else { String::new() }
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let mut looks = FxHashMap::<_, usize>::default();
        self.sentences.iter().for_each(|(heading, _)| *looks.entry(&heading.mark).or_default() += 1);
        self.sentences.iter().filter(|(heading, _)| !heading.says.is_empty()).map(move |(heading, stated)| {
            let Some(mark) = &heading.mark else {
                let rules: Vec<&Rule> = stated.iter().map(|&(rule, _)| rule).collect();
                if rules.iter().all(|rule| self.speaks_for_itself(rule)) {
                    return capitalised(&heading.says) + ".";
                }
                return format!("In {}: {}.", self.whereabouts(&rules), heading.says);
            };
            let places = self.places(stated, looks[&heading.mark] > 1);
            let marked = format!("{mark} marked ");
            let has_marked_twin = looks.keys().copied().flatten().any(|other| other.starts_with(&marked));
            let bare = if has_marked_twin { " with no letter or sign" } else { "" };
            format!("{mark}{bare}{places}: {}.", heading.says)
        })
    }
}

/// Whether its tests call the values a, b and so on.
fn has_letters(rule: &Rule) -> bool {
    rule.condition.logic.expressions().any(|expression| expression.letters() > 0)
}
