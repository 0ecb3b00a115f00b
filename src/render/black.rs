//! Takes the colour out of a book that is printed in black ink alone.

use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use super::design::brightness;
use super::fonts::Presentation;
use super::legend::{Entry, Legend};
use super::scene::{Colour, Scene, Shape};
use crate::error::{InputError, quote};
use crate::model::Model;
use crate::spec::{Style, colour_name};

/// What a setter may call a coloured mark, which need not be the name that the legend has for it.
const COLOUR_WORDS: &str = "aqua beige blue brown color colored colors colour coloured colours cyan gold golden green \
    indigo lavender lilac lime magenta maroon navy olive orange peach pink purple red teal turquoise violet yellow";

/// Gives each rule's mark the look that it has without a colour. Its pattern stays, and still tells it from the others.
///
/// Gives back the model's description, with `grey` for the marks' colour if that can be mistaken for nothing else.
pub fn uncolour(legend: &mut Legend, model: &Model) -> String {
    let description = description(legend, model);
    legend.entries.iter_mut().for_each(|entry| entry.design.colour = None);
    description
}

/// What a solver may be unable to tell without colour.
pub fn warnings(legend: &Legend, model: &Model) -> Vec<InputError> {
    let stale = stale_colour(legend, model).map(|word| {
        let cause = format!(
            "a description in {} says {}, but the marks are printed without colour",
            quote(model.name()),
            quote(&word)
        );
        InputError::new(cause, "call the marks by their patterns, as the notes do, or print in colour")
    });
    let symbols = model.symbols().iter().chain(model.layers.iter().flat_map(|layer| layer.symbols.names()));
    let emoji: BTreeSet<&String> =
        symbols.filter(|symbol| Presentation::of(symbol) == Presentation::Emoji).collect();
    let alike = (emoji.len() > 1).then(|| {
        let cure = "check that their shapes differ, or choose other symbols";
        InputError::new("the symbols are colour emoji, which may look alike in black", cure)
    });
    stale.into_iter().chain(alike).collect()
}

/// The name of the entry's colour, unless that is grey already.
fn colour_of(entry: &Entry) -> Option<&'static str> {
    entry.design.colour.map(colour_name).filter(|&name| name != "grey")
}

/// The colour of all coloured marks, if they turn grey and no other mark of their styles is.
fn sole_colour(legend: &Legend) -> Option<&'static str> {
    // These are black or white when they have no colour.
    let is_inked = |style| {
        matches!(style, Style::WhiteDot | Style::BlackDot | Style::Greater | Style::Cage | Style::Region)
            || matches!(style, Style::Label | Style::Outside | Style::Corner | Style::Addition)
    };
    let colour = legend.entries.iter().find_map(colour_of)?;
    let is_clear = |entry: &Entry| match colour_of(entry) {
        Some(own) => own == colour && !is_inked(entry.design.style),
        None => !legend
            .entries
            .iter()
            .any(|other| colour_of(other).is_some() && other.design.shape() == entry.design.shape()),
    };
    // "Black" could be said of a dot, which stays black.
    (colour != "black" && legend.entries.iter().all(is_clear)).then_some(colour)
}

fn description(legend: &Legend, model: &Model) -> String {
    let text = model.description();
    let names_grey = words(text).any(|word| word == "grey" || word == "gray");
    sole_colour(legend)
        .filter(|_| !names_grey)
        .map_or_else(|| text.to_owned(), |colour| with_grey(text, colour))
}

/// The text with `grey` for each word that is `colour`, in the same case.
fn with_grey(text: &str, colour: &str) -> String {
    let mut pieces = Vec::new();
    for piece in text.split_word_bounds() {
        if !piece.eq_ignore_ascii_case(colour) {
            pieces.push(piece);
            continue;
        }
        if let [.., article, " "] = &mut pieces[..]
            && article.eq_ignore_ascii_case("an")
        {
            *article = &article[..1];
        }
        pieces.push(match piece.chars().filter(char::is_ascii_uppercase).count() {
            0 => "grey",
            1 => "Grey",
            _ => "GREY",
        });
    }
    pieces.concat()
}

/// A word for a colour that a description still has, though the marks have lost theirs.
fn stale_colour(legend: &Legend, model: &Model) -> Option<String> {
    let lost: BTreeSet<&str> = legend.entries.iter().filter_map(colour_of).collect();
    if lost.is_empty() {
        return None;
    }
    let own = description(legend, model);
    let of_rules =
        model.declared_rules().iter().filter_map(|rule| rule.condition.look.description.as_deref());
    let of_layers = model.layers.iter().filter_map(|layer| layer.description.as_deref());
    let mut said = std::iter::once(own.as_str()).chain(of_rules).chain(of_layers).flat_map(words);
    said.find(|word| lost.contains(word.as_str()) || COLOUR_WORDS.split(' ').any(|colour| colour == word))
}

/// In lower case.
fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_ascii_alphabetic()).map(str::to_lowercase)
}

/// Turns each colour into the grey that is as bright.
pub fn to_grey(scene: &mut Scene) {
    let to_grey = |colour: &mut Colour| *colour = [brightness(*colour).round() as u8; 3];
    for shape in &mut scene.shapes {
        match shape {
            Shape::Text(text) => to_grey(&mut text.colour),
            Shape::Path { fill, pen, .. } => {
                fill.iter_mut().chain(pen.as_mut().map(|pen| &mut pen.colour)).for_each(to_grey)
            }
        }
    }
}
