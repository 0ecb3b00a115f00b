//! Marks on a `hex` lattice.

use xsolve::Model;

use crate::crowding::attributes;
use crate::marks::{board_svg, obstacles};
use crate::support::model;

/// The radius of a cell's circle in the player's SVG.
const RADIUS: f64 = 32.0;

/// Six cells around `d`.
fn flower(rule: &str) -> Model {
    model(&format!(
        "{{symbols: 7, lattice: hex, layout: \". a . b .\\nc . d . e\\n. f . g .\", rules: [{rule}]}}"
    ))
}

/// How far each corner of a path is from the middle of `d`, in radii.
fn distances(model: &Model, path: &str) -> Vec<f64> {
    let [x, y] = ["cx", "cy"].map(|name| attributes(model, "<circle", name)[3].parse::<f64>().unwrap());
    let numbers: Vec<f64> = path.split(['M', 'L', 'Z', ' ']).filter_map(|word| word.parse().ok()).collect();
    numbers.chunks(2).map(|at| (at[0] - x).hypot(at[1] - y) / RADIUS).collect()
}

#[test]
fn a_tint_fills_the_circle_and_lies_on_top_of_it() {
    for rule in ["{even: d, draw: shading}", "fortress: d", "clone: d | a"] {
        let model = flower(rule);
        let tint = distances(&model, &attributes(&model, "#e2e2e2", "d")[0]);
        assert!(tint.iter().all(|distance| (0.9..1.0).contains(distance)), "{rule}");
        let svg = board_svg(&model);
        assert!(svg.find("#e2e2e2") > svg.rfind("<circle"), "{rule}");
    }
}

#[test]
fn a_fortress_points_at_each_neighbour_outside_it() {
    let arrows = |cells| attributes(&flower(&format!("fortress: {cells}")), "linejoin", "d").len();
    assert_eq!(["d", "a", "d e"].map(arrows), [6, 3, 7]);
}

#[test]
fn a_region_follows_the_hexagons() {
    for (cells, corners) in [("d", 6), ("d e", 10), ("a b d", 12), ("a b c d e f g", 18)] {
        let model = flower(&format!("{{sum: {cells}, clue: 7, draw: region}}"));
        let border = distances(&model, &attributes(&model, "stroke-width=\"4.16\"", "d")[0]);
        assert_eq!(border.len(), corners, "{cells}");
        assert!(border.iter().all(|&distance| distance > 1.8), "{cells}");
    }
}

#[test]
fn clones_cages_and_corner_clues_are_drawn() {
    let alike = board_svg(&flower("clone: a b | f g"));
    assert_eq!(alike.matches(">A<").count(), 2);
    assert!(board_svg(&flower("{quadruple: a b d, clue: [2, 5]}")).contains(">2 5<"));
    assert!(obstacles(&flower("{cage: a b c, clue: 9}")).is_empty());
    assert!(obstacles(&flower("{quadruple: c d e, clue: [2, 5]}"))[0].ends_with("around a corner"));
}

#[test]
fn cells_half_a_step_apart_have_no_room_for_borders() {
    let cramped =
        model("{symbols: 3, lattice: hex, layout: a b c, rules: [{sum: a c, clue: 3, draw: region}]}");
    assert!(obstacles(&cramped)[0].ends_with("only half a step apart"));
}
