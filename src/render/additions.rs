//! Draws sums as they are written by hand: once in the cells' names, and once with room for their symbols.

use super::clues;
use super::language::Language;
use super::legend::Legend;
use super::lettering::Lettering;
use super::scene::{Scene, pen};
use super::spot::{Spot, spot};
use crate::board::{Cell, Layout};
use crate::spec::Style;

/// From one digit to the next, and from one line to the next.
const PITCH: Spot = spot(0.62, 0.85);

/// The sums, one under another from the origin, and the spots where a cell's symbol is to be shown again.
pub fn draw(
    legend: &Legend,
    layout: &Layout,
    language: &Language,
    lettering: &mut Lettering,
) -> (Scene, Vec<(Cell, Spot)>) {
    let (mut scene, mut echoes) = (Scene::default(), Vec::new());
    let entries = legend.of_style(Style::Addition);
    for (entry, (rule, site)) in entries.flat_map(|entry| entry.marks.iter().map(move |mark| (entry, mark))) {
        let sign = if rule.condition.look.text.is_some() { clues::text(rule) } else { "+".to_owned() };
        // The first column is the sign's.
        let columns = 1 + site.parts().map(<[Cell]>::len).max().unwrap_or(0);
        let (lines, top) = (site.ends.len(), scene.size.y);
        for (copy, is_in_names) in [(0, true), (columns + 1, false)] {
            let at = |line: usize, column: usize| {
                let gap = if line + 1 == lines { 0.15 } else { 0.0 };
                spot(((copy + column) as f32 + 0.5) * PITCH.x, top + (line as f32 + 0.5) * PITCH.y + gap)
            };
            for (line, part) in site.parts().enumerate() {
                for (column, &cell) in (columns - part.len()..).zip(part) {
                    let middle = at(line, column);
                    if is_in_names {
                        scene.write(lettering.centred(&layout.label(cell), false, middle, 0.58, 0.58));
                    } else {
                        scene
                            .stroke(vec![middle + spot(-0.2, 0.3), middle + spot(0.2, 0.3)], pen(0xa0, 0.02));
                        echoes.push((cell, middle));
                    }
                }
            }
            scene.write(lettering.centred(&sign, false, at(lines - 2, 0), 0.58, 0.58));
            let ends = [at(lines - 1, 0) + spot(-0.3, -0.47), at(lines - 1, columns - 1) + spot(0.3, -0.47)];
            scene.stroke(ends.into(), pen(0, 0.04));
        }
        if entry.shows_clues() && rule.condition.look.text.is_none() {
            let width = (2 * columns + 1) as f32 * PITCH.x;
            let under = spot(width / 2.0, top + lines as f32 * PITCH.y + 0.3);
            let clue = language.say("clue: {clue}", &[("clue", &clues::text(rule))]);
            scene.write(lettering.centred(&clue, false, under, 0.3, width));
        }
        scene.size.x = scene.size.x.max((2 * columns + 1) as f32 * PITCH.x);
        scene.size.y += lines as f32 * PITCH.y + 0.6;
    }
    (scene, echoes)
}
