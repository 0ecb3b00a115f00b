//! Words for one rule: where it applies, and what it says.

use std::sync::Arc;

use super::language::Language;
use super::{clues, derived};
use crate::board::{Cell, Symbols};
use crate::error::one_line;
use crate::model::{Builtin, Choice, Model, Rule};

/// A board with more cells than this is not listed cell by cell.
const MOST_LISTED: usize = 16;

/// `a, b or c`.
pub fn choice(language: &Language, words: &[&str]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => language
            .say("{most} or {last}", &[("most", &language.join("{item}, {next}", most)), ("last", last)]),
        _ => words.concat(),
    }
}

/// A description, to go inside a sentence.
pub fn described(language: &Language, description: &str) -> String {
    let words = language.translate(description.trim_end_matches('.'));
    words.trim_end_matches('。').to_owned()
}

/// `a number from 1 to 9`, or `a, b or c`.
pub fn any_of(language: &Language, symbols: &Symbols) -> String {
    let names: Vec<&str> = symbols.names().iter().map(String::as_str).collect();
    let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
    let is_run = |numbers: Vec<i64>| {
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    };
    if numbers.is_some_and(is_run) {
        language
            .say("a number from {first} to {last}", &[("first", names[0]), ("last", names[names.len() - 1])])
    } else {
        choice(language, &names)
    }
}

/// The layers among whose like cells no symbol of the board repeats.
pub fn kept_apart_by(model: &Model) -> impl Iterator<Item = usize> {
    let implied = model.rules[model.declared_rules().len()..].iter();
    let apart = implied.filter(|rule| rule.condition.logic.builtin == Some(Builtin::Apart));
    apart.filter_map(|rule| model.layout.layer_of(rule.cells[0]))
}

/// What a note says for a rule's clue.
pub struct Clue {
    words: String,
    /// Whether there is one, and it is not on the board.
    needs_telling: bool,
}

impl Clue {
    /// Its numbers.
    pub fn of(rule: &Rule) -> Self {
        let words = clues::numbers(rule, ", ");
        Self { needs_telling: !words.is_empty(), words }
    }

    /// Words that point to what the rule's mark shows.
    pub fn shown(language: &Language, rule: &Rule) -> Self {
        let words = if rule.condition.clues.is_some() { "the numbers shown" } else { "the clue" };
        Self { words: language.word(words).to_owned(), needs_telling: false }
    }
}

/// It keeps track of the notation that it has used.
pub struct Wording<'m> {
    model: &'m Model,
    language: &'m Language,
    pub names_cells: bool,
    has_formulas: bool,
    has_parts: bool,
    has_totals: bool,
    has_members: bool,
}

impl<'m> Wording<'m> {
    pub fn new(model: &'m Model, language: &'m Language) -> Self {
        Self {
            model,
            language,
            names_cells: false,
            has_formulas: false,
            has_parts: false,
            has_totals: false,
            has_members: false,
        }
    }

    /// The name of the board or layer, if the cells are all of its in reading order.
    fn plane(&self, cells: impl ExactSizeIterator<Item = Cell> + Clone) -> Option<String> {
        let (layout, first) = (&self.model.layout, cells.clone().next()?);
        let name = match layout.layer_of(first) {
            Some(layer) => &layout.layers[layer].name,
            None if cells.len() > MOST_LISTED => self.language.word("the grid"),
            None => return None,
        };
        let (plane, start) = layout.plane(layout.layer_of(first));
        cells.map(Cell::index).eq(start..start + plane.len()).then(|| name.to_owned())
    }

    pub fn cells(&mut self, cells: &[Cell]) -> String {
        self.plane(cells.iter().copied()).unwrap_or_else(|| {
            self.names_cells = true;
            cells.iter().map(|&cell| self.model.layout.label(cell)).collect::<Vec<_>>().join(" ")
        })
    }

    /// Empty if it has no place but those of its alternatives, which its meaning gives.
    pub fn place(&mut self, rule: &Rule) -> String {
        let is_in_place = |inner: &Rule| inner.cells == rule.read();
        let is_placeless = |choice: &Arc<Choice>| {
            choice.cells == rule.cells && !choice.alternatives.iter().flatten().any(is_in_place)
        };
        let condition = &rule.condition;
        if rule.choice.as_ref().is_some_and(is_placeless)
            && condition.says_nothing()
            && condition.look.description.is_none()
        {
            return String::new();
        }
        rule.written_parts().into_iter().map(|part| self.cells(part)).collect::<Vec<_>>().join(" | ")
    }

    /// `subject, on shade` if all the rule's cells lie on that layer, and else just the subject.
    pub fn on_layer(&self, subject: String, rule: &Rule) -> String {
        let layout = &self.model.layout;
        let is_home = |&layer: &usize| rule.cells.iter().all(|&cell| layout.layer_of(cell) == Some(layer));
        let Some(layer) = layout.layer_of(rule.cells[0]).filter(is_home) else { return subject };
        self.language
            .say("{subject}, on {layer}", &[("subject", &subject), ("layer", &layout.layers[layer].name)])
    }

    /// Words for all the places of one entry's rules, if there are any and the rules say the same in each.
    pub fn scope(&self, rules: &[&Rule]) -> Option<String> {
        let (first, look) = (rules[0], &rules[0].condition.look);
        let has_own_places = |rule: &Rule| {
            look.description.is_none() && rule.inner_rules().any(|inner| inner.cells != rule.read())
        };
        if rules.iter().any(|rule| rule.clue != first.clue || has_own_places(rule)) {
            return None;
        } else if let Some(scope) = &look.scope {
            return Some(self.on_layer(derived::scope(self.language, scope), first));
        }
        // With `around`, one place becomes a rule for each of its cells.
        let are_single = rules.len() > 1 && rules.iter().all(|rule| rule.cells.len() == 1);
        let plane = self.plane(rules.iter().map(|rule| rule.cells[0])).filter(|_| are_single)?;
        Some(self.language.say("every cell of {plane}", &[("plane", &plane)]))
    }

    /// Joins the clauses of one statement.
    fn clauses(&self, clauses: impl IntoIterator<Item = String>) -> String {
        let join = |clause: String, further: String| {
            self.language
                .say("{clause}, {further_clause}", &[("clause", &clause), ("further_clause", &further)])
        };
        clauses.into_iter().reduce(join).unwrap_or_default()
    }

    /// What a rule says, with `clue` for its clue. It is empty for a mere decoration.
    pub fn meaning(&mut self, rule: &Rule, clue: &Clue) -> String {
        let (condition, look, language) = (&rule.condition, &rule.condition.look, self.language);
        if let Some(description) = &look.description {
            let size = self.model.symbols.len().to_string();
            let words =
                described(language, description).replace("{clue}", &clue.words).replace("{size}", &size);
            let words = self.clauses([words].into_iter().chain(derived::layers(language, condition)));
            let uses_clue = condition.logic.uses_clue() || rule.choice.is_some();
            return match uses_clue && clue.needs_telling && !description.contains("{clue}") {
                true => {
                    language.say("{meaning} (clue: {clue})", &[("meaning", &words), ("clue", &clue.words)])
                }
                false => words,
            };
        }
        let (logic, only_differs) = (&condition.logic, rule.only_differs());
        let mut parts = Vec::new();
        if condition.distinct || only_differs {
            parts.push(language.word("the values differ").to_owned());
        }
        if !only_differs && !condition.says.is_empty() {
            parts.push(self.formula(rule));
            if clue.needs_telling && (rule.clue.is_some() || logic.uses_clue()) {
                parts.push(language.say("with clue = {clue}", &[("clue", &clue.words)]));
            }
        }
        parts.extend(rule.choice.as_ref().map(|choice| self.alternatives(rule, choice, clue)));
        self.clauses(parts)
    }

    fn formula(&mut self, rule: &Rule) -> String {
        let (condition, look, logic) = (&rule.condition, &rule.condition.look, &rule.condition.logic);
        self.has_formulas = true;
        self.has_parts |= rule.parts.is_some();
        self.has_totals |= !look.totals.is_empty();
        self.has_members |=
            logic.connects.is_some() || logic.expressions().any(|test| test.has_call(|call| call.maps));
        // What `where` says is in words already.
        let kind = condition.kind.as_deref().filter(|_| logic.connects.is_none());
        let kind = kind.map_or_else(String::new, |kind| format!("{}: ", one_line(kind)));
        let mut says = derived::formulas(self.language, &condition.says);
        if logic.along.is_some() {
            says = self.language.say("all along, {formula}", &[("formula", &says)]);
        }
        self.clauses([kind + &says].into_iter().chain(derived::definitions(self.language, condition)))
    }

    fn alternatives(&mut self, outer: &Rule, choice: &Choice, clue: &Clue) -> String {
        let (mut alternatives, language) = (Vec::new(), self.language);
        for rules in &choice.alternatives {
            let all = rules.iter().map(|rule| self.alternative(outer, rule, clue));
            alternatives.push(match rules.is_empty() {
                true => language.word("nothing").to_owned(),
                false => language.join("{item}; and {next}", all),
            });
        }
        match &alternatives[..] {
            [only] => only.clone(),
            all => language.say(
                "either ({alternatives})",
                &[("alternatives", &language.join("{item}) or ({next}", all))],
            ),
        }
    }

    fn alternative(&mut self, outer: &Rule, rule: &Rule, outer_clue: &Clue) -> String {
        let own_clue = Clue::of(rule);
        let meaning = self.meaning(rule, if own_clue.needs_telling { &own_clue } else { outer_clue });
        let place = if rule.cells == outer.read() && rule.choice.is_none() {
            String::new()
        } else {
            self.place(rule)
        };
        match place.is_empty() {
            true => meaning,
            false => self.language.say("in {place}, {meaning}", &[("place", &place), ("meaning", &meaning)]),
        }
    }

    /// Explains the formulas, if there have been any.
    pub fn key(&self) -> Option<String> {
        if !self.has_formulas {
            return None;
        }
        let additions = [
            (self.has_parts, "{key}, or the parts if there are any"),
            (self.model.layout.names().next().is_some(), "{key}, whatever the cells are called"),
            (self.has_totals, "{key}; x is the current one, and i its place"),
            (self.has_members && !self.has_totals, "{key}; x is each value in turn, and i its place"),
        ];
        let mut key = self.language.word("In a formula, a, b, c… are the values in order").to_owned();
        for (_, addition) in additions.into_iter().filter(|&(applies, _)| applies) {
            key = self.language.say(addition, &[("key", &key)]);
        }
        Some(self.language.say("{sentence}.", &[("sentence", &key)]))
    }
}
