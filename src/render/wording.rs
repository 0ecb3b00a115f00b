//! Words for one rule: where it applies, and what it says.

use std::sync::Arc;

use super::clues;
use crate::board::{Cell, Symbols};
use crate::error::one_line;
use crate::model::{Builtin, Choice, Model, Rule};

/// A board with more cells than this is not listed cell by cell.
const MOST_LISTED: usize = 16;

/// `a, b or c`.
pub fn choice(words: &[&str]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => words.concat(),
    }
}

/// `a number from 1 to 9`, or `a, b or c`.
pub fn any_of(symbols: &Symbols) -> String {
    let names: Vec<&str> = symbols.names().iter().map(String::as_str).collect();
    let numbers: Option<Vec<i64>> = names.iter().map(|name| name.parse().ok()).collect();
    let is_run = |numbers: Vec<i64>| {
        numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    };
    if numbers.is_some_and(is_run) {
        format!("a number from {} to {}", names[0], names[names.len() - 1])
    } else {
        choice(&names)
    }
}

/// The layers among whose like cells no symbol of the board repeats.
pub fn kept_apart_by(model: &Model) -> impl Iterator<Item = usize> {
    let implied = model.rules[model.declared_rules().len()..].iter();
    let apart = implied.filter(|rule| rule.condition.logic.builtin == Some(Builtin::Apart));
    apart.filter_map(|rule| model.layout.layer_of(rule.cells[0]))
}

/// It keeps track of the notation that it has used.
pub struct Wording<'m> {
    model: &'m Model,
    pub names_cells: bool,
    has_formulas: bool,
    has_parts: bool,
    has_totals: bool,
    has_members: bool,
}

impl<'m> Wording<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            model,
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
            None if cells.len() > MOST_LISTED => "the grid",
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

    /// `, on shade` if all the rule's cells lie on that layer.
    pub fn on_layer(&self, rule: &Rule) -> String {
        let layout = &self.model.layout;
        let is_home = |&layer: &usize| rule.cells.iter().all(|&cell| layout.layer_of(cell) == Some(layer));
        let layer = layout.layer_of(rule.cells[0]).filter(is_home);
        layer.map_or_else(String::new, |layer| format!(", on {}", layout.layers[layer].name))
    }

    /// Words for all the places of one entry's rules, if there are any and the rules say the same in each.
    pub fn scope(&self, rules: &[&Rule]) -> Option<String> {
        let (first, look) = (rules[0], &rules[0].condition.look);
        let has_own_places = |rule: &Rule| {
            let mut inner = rule.choice.iter().flat_map(|choice| choice.alternatives.iter().flatten());
            look.description.is_none() && inner.any(|inner| inner.cells != rule.read())
        };
        if rules.iter().any(|rule| rule.clue != first.clue || has_own_places(rule)) {
            return None;
        } else if let Some(scope) = &look.scope {
            return Some(format!("{scope}{}", self.on_layer(first)));
        }
        // With `around`, one place becomes a rule for each of its cells.
        let are_single = rules.len() > 1 && rules.iter().all(|rule| rule.cells.len() == 1);
        let plane = self.plane(rules.iter().map(|rule| rule.cells[0])).filter(|_| are_single)?;
        Some(format!("every cell of {plane}"))
    }

    /// What a rule says, with `clue` for its clue. It is empty for a mere decoration.
    pub fn meaning(&mut self, rule: &Rule, clue: &str) -> String {
        let (condition, look) = (&rule.condition, &rule.condition.look);
        let is_shown = clue.is_empty() || clue.starts_with("the ");
        if let Some(description) = &look.description {
            let size = self.model.symbols.len().to_string();
            let words = description.trim_end_matches('.').replace("{clue}", clue).replace("{size}", &size);
            let words = if look.layers.is_empty() { words } else { format!("{words}, {}", look.layers) };
            let uses_clue = condition.logic.uses_clue() || rule.choice.is_some();
            let is_untold = uses_clue && !is_shown && !description.contains("{clue}");
            return if is_untold { format!("{words} (clue: {clue})") } else { words };
        }
        let (logic, only_differs) = (&condition.logic, rule.only_differs());
        let mut parts = Vec::new();
        parts.extend((condition.distinct || only_differs).then(|| "the values differ".to_owned()));
        if !only_differs && !condition.says.is_empty() {
            parts.push(self.formula(rule));
            let has_clue = rule.clue.is_some() || logic.uses_clue();
            parts.extend((has_clue && !is_shown).then(|| format!("with clue = {clue}")));
        }
        parts.extend(rule.choice.as_ref().map(|choice| self.alternatives(rule, choice, clue)));
        parts.join(", ")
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
        let runs = if logic.along.is_some() { "all along, " } else { "" };
        let totals = if look.totals.is_empty() { String::new() } else { format!("where {}", look.totals) };
        let clauses = [&format!("{kind}{runs}{}", condition.says), &totals, &look.bound, &look.parts];
        clauses.into_iter().filter(|clause| !clause.is_empty()).cloned().collect::<Vec<_>>().join(", ")
    }

    fn alternatives(&mut self, outer: &Rule, choice: &Choice, clue: &str) -> String {
        let mut alternatives = Vec::new();
        for rules in &choice.alternatives {
            let all: Vec<String> = rules.iter().map(|rule| self.alternative(outer, rule, clue)).collect();
            alternatives.push(if all.is_empty() { "nothing".to_owned() } else { all.join("; and ") });
        }
        match &alternatives[..] {
            [only] => only.clone(),
            all => format!("either ({})", all.join(") or (")),
        }
    }

    fn alternative(&mut self, outer: &Rule, rule: &Rule, outer_clue: &str) -> String {
        let own_clue = clues::numbers(rule, ", ");
        let meaning = self.meaning(rule, if own_clue.is_empty() { outer_clue } else { &own_clue });
        let place = if rule.cells == outer.read() && rule.choice.is_none() {
            String::new()
        } else {
            self.place(rule)
        };
        if place.is_empty() { meaning } else { format!("in {place}, {meaning}") }
    }

    /// Explains the formulas, if there have been any.
    pub fn key(&self) -> Option<String> {
        let clauses = [
            (self.has_parts, ", or the parts if there are any"),
            (self.model.layout.names().next().is_some(), ", whatever the cells are called"),
            (self.has_totals, "; x is the current one, and i its place"),
            (self.has_members && !self.has_totals, "; x is each value in turn, and i its place"),
        ];
        let clauses: String = clauses.iter().filter(|clause| clause.0).map(|clause| clause.1).collect();
        self.has_formulas.then(|| format!("In a formula, a, b, c… are the values in order{clauses}."))
    }
}
