//! States a model's rules in words, for a player who sees only the marks.

use rustc_hash::FxHashMap;

use super::drawing;
use crate::board::{Board, Cell};
use crate::model::{Builtin, Model, Rule};
use crate::spec::Style;

/// Where a rule of this style applies.
fn noun(style: Style) -> &'static str {
    match style {
        Style::Cage | Style::Box | Style::Region => "In a cage",
        Style::Thermo => "On a thermometer, from its bulb",
        Style::Arrow => "On an arrow, from its circle",
        Style::WhiteDot => "At a white dot",
        Style::BlackDot => "At a black dot",
        Style::Greater => "At a sign, from its open side",
        Style::Between | Style::DoubleArrow => "On a line between two circles",
        Style::Diamonds => "On a line between two diamonds",
        Style::Corner => "At a circle on a corner",
        Style::Circle => "In the filled circles",
        Style::Ring => "In the empty circles",
        Style::Square => "In the squares",
        Style::Shading | Style::Outward | Style::Inward | Style::Areas => "In the shaded cells",
        Style::Label => "Around a clue",
        Style::Outside => "In line with a clue outside the grid",
        _ => "On a line",
    }
}

/// Rules that share a sentence.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Heading {
    /// `None` if they are not drawn.
    style: Option<Style>,
    /// A mark's fixed text, such as `X`.
    sign: Option<String>,
    says: String,
}

pub struct Words<'m> {
    model: &'m Model,
    /// In the order in which they first came.
    sentences: Vec<(Heading, Vec<&'m Rule>)>,
    places: FxHashMap<Heading, usize>,
}

impl<'m> Words<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, sentences: Vec::new(), places: FxHashMap::default() }
    }

    pub fn add(&mut self, rule: &'m Rule, style: Option<Style>) {
        let sign = rule.condition.look.text.clone().filter(|text| !text.contains("{clue}"));
        let is_shown = style.is_some_and(drawing::writes_clue) && sign.is_none();
        let sign = sign.filter(|sign| style.is_some_and(drawing::writes_clue) && !sign.is_empty());
        let heading = Heading { style, sign, says: self.says(rule, &[], is_shown) };
        let place = *self.places.entry(heading.clone()).or_insert(self.sentences.len());
        if place == self.sentences.len() {
            self.sentences.push((heading, Vec::new()));
        }
        self.sentences[place].1.push(rule);
    }

    /// Its description, or else its condition as written.
    fn says(&self, rule: &Rule, outer_clues: &[i64], is_clue_shown: bool) -> String {
        let (condition, clues) = (&rule.condition, rule.clues(outer_clues));
        let numbers: Vec<String> = clues.iter().map(i64::to_string).collect();
        let clue = if is_clue_shown { "the number shown".to_owned() } else { numbers.join(", ") };
        if let Some(description) = &condition.look.description {
            let hides_list = !is_clue_shown && clues.len() > 1 && !description.contains("{clue}");
            return description.replace("{clue}", &clue)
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
            let placed = |one: &Rule| format!("in {}, {}", self.cells_of(one), self.says(one, clues, false));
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
            let skipped: Vec<String> = look.except.iter().map(|cells| self.names(cells)).collect();
            if skipped.is_empty() {
                scope.clone()
            } else {
                format!("{scope} (but for {})", skipped.join("; "))
            }
        };
        rules.chunk_by(|a, b| a.entry == b.entry).map(of_entry).collect::<Vec<_>>().join("; ")
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let mut looks = FxHashMap::<_, usize>::default();
        let look = |heading: &Heading| (heading.style.map(noun), heading.sign.clone());
        self.sentences.iter().for_each(|(heading, _)| *looks.entry(look(heading)).or_default() += 1);
        self.sentences.iter().filter(|(heading, _)| !heading.says.is_empty()).map(move |(heading, rules)| {
            let Some(style) = heading.style else {
                return format!("In {}: {}.", self.whereabouts(rules), heading.says);
            };
            let mark =
                heading.sign.as_ref().map_or(noun(style).to_owned(), |sign| format!("At a mark {sign}"));
            // Marks that look alike are told apart by where they lie, and parts by their cells.
            let is_plain =
                looks[&look(heading)] == 1 && rules.iter().all(|rule| rule.written_parts().len() == 1);
            let place = |rule: &&Rule| match rule.written_parts().len() {
                1 => self.model.layout.span(&rule.cells),
                _ => self.cells_of(rule),
            };
            let places = if is_plain {
                String::new()
            } else {
                format!(" ({})", rules.iter().map(place).collect::<Vec<_>>().join("; "))
            };
            format!("{mark}{places}: {}.", heading.says)
        })
    }
}

/// What is to be found besides the digits, and what is given or grouped there.
pub fn layers(model: &Model, puzzle: &Board) -> Vec<String> {
    let layout = &model.layout;
    let mut sentences = Vec::new();
    for (place, layer) in layout.layers.iter().zip(&model.layers) {
        let each = if place.is_overlay { "each cell" } else { "each of its cells" };
        let what = layer.description.as_ref().map(|words| format!(" ({words})")).unwrap_or_default();
        sentences.push(match layer.has_regions {
            true => format!(
                "Also find {}{what}: a division of the grid into {} connected regions.",
                place.name,
                layer.values.len()
            ),
            false => format!(
                "Also find {}{what}: for {each}, one of {}.",
                place.name,
                layer.symbols.names().join(", ")
            ),
        });
    }
    let implied = &model.rules[model.declared_rules().len()..];
    sentences.extend(implied.iter().filter_map(|rule| {
        let name = &layout.layers[layout.layer_of(rule.cells[0])?].name;
        match rule.condition.logic.builtin? {
            Builtin::Regions { size } => Some(format!("Each region of {name} has {} cells.", size?)),
            Builtin::Apart => Some(format!("No digit repeats where {name} is the same.")),
        }
    }));
    let is_off_board = |cell: &Cell| cell.index() >= layout.len();
    for group in model.groups.iter().filter(|group| group.cells.iter().any(is_off_board)) {
        let names: Vec<String> = group.cells.iter().map(|&cell| layout.reference(cell)).collect();
        sentences.push(format!("In {}: the values differ.", names.join(" ")));
    }
    let givens = puzzle.filled().filter(|(cell, _)| is_off_board(cell));
    sentences.extend(givens.map(|(cell, symbol)| {
        format!("{} is {}.", layout.reference(cell), model.symbols_at(cell).name(symbol))
    }));
    sentences
}
