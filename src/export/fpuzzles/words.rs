//! States a model's rules in words, for a player who sees only the marks.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::drawing;
use crate::board::Cell;
use crate::model::{Model, Rule};
use crate::spec::Style;
use crate::spec::colour_name;

/// What a player sees of a rule.
#[derive(Clone, Copy)]
pub struct Seen {
    pub style: Style,
    pub colour: Option<[u8; 3]>,
    /// For a clue outside: what stands before it, and whether it has an arrow.
    pub letter: Option<char>,
    pub is_slanted: bool,
}

impl Seen {
    fn is_cage(self) -> bool {
        matches!(self.style, Style::Cage | Style::Box | Style::Region)
    }

    /// Where a rule with this mark applies.
    fn place(self, rule: &Rule) -> String {
        let colour = self.colour.map(|colour| if colour == [0; 3] { "black" } else { colour_name(colour) });
        let (tint, ink) = (colour.unwrap_or("grey"), colour.map_or(String::new(), |name| format!("{name} ")));
        let a = if tint.starts_with('o') { "an" } else { "a" };
        let text = rule.condition.look.text.as_deref().filter(|_| drawing::writes_clue(self.style));
        let sign = text.unwrap_or_default().replace("{clue}", "");
        if text == Some(&sign) && !sign.is_empty() && self.letter.is_none() {
            return format!("At a mark {sign}");
        }
        let place = match self.style {
            _ if self.is_cage() && rule.cells.len() == 1 && colour.is_some() => {
                format!("In a cell outlined in {tint}")
            }
            _ if self.is_cage() => format!("In {a} {ink}cage"),
            Style::Thermo => format!("On {a} {tint} thermometer, from its bulb"),
            Style::Arrow if colour.is_none() => "On an arrow, from its circle".to_owned(),
            Style::Arrow => format!("On {a} {tint} arrow, from its circle"),
            Style::WhiteDot => "At a white dot".to_owned(),
            Style::BlackDot => "At a black dot".to_owned(),
            Style::Greater => format!("At {a} {ink}sign, from its open side"),
            Style::Between | Style::DoubleArrow => format!("On {a} {tint} line between two circles"),
            Style::Diamonds => format!("On {a} {tint} line between two diamonds"),
            Style::Corner => format!("At {a} {ink}circle on a corner"),
            Style::Circle => format!("In the filled {tint} circles"),
            Style::Ring => format!("In the empty {ink}circles"),
            Style::Square => format!("In the {tint} squares"),
            Style::Shading | Style::Outward | Style::Inward | Style::Areas => format!("In the {tint} cells"),
            Style::Label => format!("Around {a} {ink}clue"),
            Style::Outside if self.is_slanted => "Along the arrow from a clue outside the grid".to_owned(),
            Style::Outside => "In line with a clue outside the grid".to_owned(),
            _ => format!("On {a} {tint} line"),
        };
        let signs = String::from_iter(self.letter) + sign.trim();
        if signs.is_empty() { place } else { format!("{place} marked {signs}") }
    }
}

/// Rules that share a sentence.
#[derive(PartialEq, Eq, Hash)]
struct Heading {
    /// Words for their mark, or `None` if they are not drawn.
    mark: Option<String>,
    says: String,
}

pub struct Words<'m> {
    model: &'m Model,
    /// In the order in which they first came.
    sentences: IndexMap<Heading, Vec<&'m Rule>>,
    /// How many cages are drawn around just these cells.
    cages: FxHashMap<&'m [Cell], usize>,
}

impl<'m> Words<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, sentences: IndexMap::new(), cages: FxHashMap::default() }
    }

    pub fn add(&mut self, rule: &'m Rule, seen: Option<Seen>) {
        let has_clue = rule.condition.look.text.as_ref().is_none_or(|text| text.contains("{clue}"));
        let style = seen.map(|seen| seen.style).filter(|&style| has_clue && drawing::writes_clue(style));
        let shown = style.map(|style| if style == Style::Outside { "the clue" } else { "the number shown" });
        let heading = Heading { mark: seen.map(|seen| seen.place(rule)), says: self.says(rule, &[], shown) };
        if seen.is_some_and(Seen::is_cage) {
            *self.cages.entry(&rule.cells).or_default() += 1;
        }
        self.sentences.entry(heading).or_default().push(rule);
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
            let has_letters = logic.expressions().any(|expression| expression.letters() > 0);
            let letters = has_letters.then(|| format!(", where a, b, … are the values, {each}"));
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
        match layout.layers.iter().find(|layer| layer.cells().eq(cells.iter().copied())) {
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
        let mut overlays = self.model.layout.layers.iter().filter(|layer| layer.is_overlay);
        rule.condition.look.description.is_some()
            && self.model.layers.len() == 1
            && overlays.any(|layer| layer.cells().eq(rule.cells.iter().copied()))
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let mut looks = FxHashMap::<_, usize>::default();
        self.sentences.iter().for_each(|(heading, _)| *looks.entry(&heading.mark).or_default() += 1);
        self.sentences.iter().filter(|(heading, _)| !heading.says.is_empty()).map(move |(heading, rules)| {
            let Some(mark) = &heading.mark else {
                if rules.iter().all(|rule| self.speaks_for_itself(rule)) {
                    let mut letters = heading.says.chars();
                    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
                    return capital.chain(letters).chain(['.']).collect();
                }
                return format!("In {}: {}.", self.whereabouts(rules), heading.says);
            };
            // Marks that look alike or hide each other are told apart by where they lie, and parts by their cells.
            let is_clear =
                |rule: &&Rule| rule.written_parts().len() == 1 && self.cages.get(&rule.cells[..]) <= Some(&1);
            let is_plain = looks[&heading.mark] == 1 && rules.iter().all(is_clear);
            let place = |rule: &&Rule| match rule.written_parts().len() {
                1 => self.model.layout.span(&rule.cells),
                _ => self.cells_of(rule),
            };
            let places = if is_plain {
                String::new()
            } else {
                format!(" ({})", rules.iter().map(place).collect::<Vec<_>>().join("; "))
            };
            let marked = format!("{mark} marked ");
            let has_marked_twin = looks.keys().copied().flatten().any(|other| other.starts_with(&marked));
            let bare = if has_marked_twin { " with no letter or sign" } else { "" };
            format!("{mark}{bare}{places}: {}.", heading.says)
        })
    }
}
