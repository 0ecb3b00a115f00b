//! Words for a rule's derived parts and its names under `for`, which pictures put beside its formula.

use super::division::Division;
use crate::error::one_line;
use crate::spec::{Split, Text, View};

pub fn bound_in_words(bindings: &[(Text, Vec<Text>)]) -> String {
    let clause = |(name, list): &(Text, Vec<Text>)| {
        format!("for {name} in {}", list.iter().map(|word| word.trim()).collect::<Vec<_>>().join(", "))
    };
    one_line(&bindings.iter().map(clause).collect::<Vec<_>>().join(" and "))
}

/// Empty if the rule reads its cells just as they are written.
pub fn parts_in_words(Division { split, around, layers }: &Division) -> String {
    let split = split.map(|split| match split {
        Split::Boxes => "the parts being the stretches within a box".to_owned(),
        Split::Mirror => "the parts being the two ends, the two cells next to those, and so on".to_owned(),
        Split::Every(size) => format!("the parts being {size} cells at a time"),
    });
    let around = around.map(|views| {
        let views: Vec<&str> = views.iter().map(|&view| view_in_words(view)).collect();
        format!("the parts being the cell, then {}", views.join(", then "))
    });
    split.into_iter().chain(around).chain(layers_in_words(layers)).collect::<Vec<_>>().join(", ")
}

/// `None` unless there are several.
pub fn layers_in_words(layers: &[Text]) -> Option<String> {
    let names: Vec<String> = layers.iter().map(|name| one_line(name)).collect();
    (names.len() > 1).then(|| format!("read on {}", names.join(", then on ")))
}

fn view_in_words(view: View) -> &'static str {
    match view {
        View::Row => "its row",
        View::Column => "its column",
        View::Box => "its box",
        View::Orthogonal => "those that share a side with it",
        View::Diagonal => "those that touch it at a corner",
        View::King => "those a king's move away",
        View::Knight => "those a knight's move away",
        View::Outside => "those beside it that are not among these cells",
        View::Up => "those above it",
        View::Down => "those below it",
        View::Left => "those to its left",
        View::Right => "those to its right",
    }
}
