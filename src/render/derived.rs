//! Translates the words that a model derives from its rules. They come in English, and are taken apart at their joints.

use super::language::{Language, Topic};
use crate::model::Condition;
use crate::spec::GRID;

/// Where an `each` or `every` rule applies.
pub fn scope(language: &Language, scope: &str) -> String {
    if let Some(places) = scope.strip_suffix(", also across the edges") {
        return language
            .say("{places}, also across the edges", &[("places", &self::scope(language, places))]);
    }
    let places = scope
        .split(", and ")
        .map(|place| language.reword(Topic::Places, place, &["any cells that lie like {cells}"]));
    language.join("{item}, and {next}", places)
}

/// A condition's formulas, and the words that follow them.
pub fn formulas(language: &Language, says: &str) -> String {
    const FRAMES: [&str; 3] =
        ["the cells where {formula} are connected", "the values match {pattern}", "{formula} for any two"];
    // A formula has an `and` of its own, so only one before these words is a joint. The last clause comes first.
    const OPENINGS: [&str; 3] =
        [" and the cells where ", " and an automaton accepts ", " and the values match "];
    let (mut clauses, mut rest) = (Vec::new(), says);
    for opening in OPENINGS {
        if let Some(joint) = rest.find(opening) {
            clauses.push(&rest[joint + " and ".len()..]);
            rest = &rest[..joint];
        }
    }
    clauses.push(rest);
    language.join(
        "{item} and {next}",
        clauses.iter().rev().map(|clause| language.reword(Topic::Formulas, clause, &FRAMES)),
    )
}

/// What a formula's totals, names and parts are. Each is there only if the rule has any.
pub fn definitions(language: &Language, condition: &Condition) -> Vec<String> {
    let look = &condition.look;
    let clauses = [
        (!look.totals.is_empty()).then(|| totals(language, &look.totals)),
        (!look.bound.is_empty()).then(|| bound(language, &look.bound)),
    ];
    let parts = look.parts.strip_suffix(&look.layers).unwrap_or(&look.parts).trim_end_matches(", ");
    let (split, views) = match parts.split_once("the parts being the cell, then ") {
        Some((split, views)) => (split.trim_end_matches(", "), Some(views)),
        None => (parts, None),
    };
    let split = (!split.is_empty()).then(|| language.translate_among(Topic::Formulas, split));
    let parts = [split, views.map(|views| around(language, views)), layers(language, condition)];
    clauses.into_iter().chain(parts).flatten().collect()
}

/// The layers that a rule reads, if there are several.
pub fn layers(language: &Language, condition: &Condition) -> Option<String> {
    let names = condition.look.layers.strip_prefix("read on ")?.split(", then on ");
    let names = names.map(|name| if name == GRID { language.word(GRID) } else { name });
    Some(language.say("read on {layers}", &[("layers", &language.join("{item}, then on {next}", names))]))
}

fn totals(language: &Language, totals: &str) -> String {
    const FRAME: &str = "{name} starts at {start} and at each cell becomes {formula}";
    let totals = totals.split("; ").map(|total| language.reword(Topic::Formulas, total, &[FRAME]));
    language.say("where {totals}", &[("totals", &language.join("{item}; {next}", totals))])
}

fn bound(language: &Language, bound: &str) -> String {
    let names = bound.strip_prefix("for ").unwrap_or(bound).split(" and for ");
    let clauses = names
        .map(|name| language.reword(Topic::Formulas, &format!("for {name}"), &["for {name} in {values}"]));
    language.join("{item} and {next}", clauses)
}

fn around(language: &Language, views: &str) -> String {
    let views = views.split(", then ").map(|view| language.translate_among(Topic::Formulas, view));
    language.say(
        "the parts being the cell, then {others}",
        &[("others", &language.join("{item}, then {next}", views))],
    )
}
