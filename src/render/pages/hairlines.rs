//! Widens the lines that would be too thin for a press.

use crate::render::groups::BORDER;
use crate::render::scene::{Scene, Shape};

/// In points. Thin lines are grey, so a press prints them as rows of dots, which break up in a narrower line.
const GOOD_WIDTH: f32 = 0.5;

/// In points: the least that printers commonly accept.
const LEAST_WIDTH: f32 = 0.25;

/// In small cells, lines widen only to this share of a bold border, so that the two still differ.
const SHARE_OF_BOLD: f32 = 0.5;

/// The scene is measured in cells, each of which will be `cell` points wide.
pub fn widened(mut scene: Scene, cell: f32) -> Scene {
    let floor = (SHARE_OF_BOLD * BORDER.width * cell).clamp(LEAST_WIDTH, GOOD_WIDTH) / cell;
    for shape in &mut scene.shapes {
        let Shape::Path { pen: Some(pen), .. } = shape else { continue };
        let growth = (floor - pen.width).max(0.0);
        pen.width += growth;
        if let Some([dash, gap]) = &mut pen.dash {
            // The round ends grow into the gaps, so the dashes give that length back.
            let given = growth.min(*dash / 2.0);
            (*dash, *gap) = (*dash - given, *gap + growth);
        }
    }
    scene
}
