//! Takes the colour out of a book that is printed in black ink alone.

use std::collections::BTreeSet;

use super::design::brightness;
use super::legend::Legend;
use super::scene::{Colour, Scene, Shape};
use crate::spec::colour_name;

/// Gives each rule's mark the look that it has without a colour. Its pattern stays, and still tells it from the others.
///
/// If the marks had just one colour, the description is given back with `grey` for that colour's name.
pub fn uncolour(legend: &mut Legend, description: &str) -> String {
    let colours = legend.entries.iter_mut().filter_map(|entry| entry.design.colour.take());
    let names = Vec::from_iter(colours.map(colour_name).collect::<BTreeSet<_>>());
    match names[..] {
        // That could be said of a dot, which stays black.
        [name] if name != "black" => description.replace(&format!(" {name} "), " grey "),
        _ => description.to_owned(),
    }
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
