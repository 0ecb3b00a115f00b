//! The playable page: the player's code, and the puzzles as data for it.

use super::svg;

const PLAYER: &str = concat!(
    include_str!("../../assets/typed/planes.js"),
    include_str!("../../assets/typed/regions.js"),
    include_str!("../../assets/typed/expressions.js"),
    include_str!("../../assets/typed/patterns.js"),
    include_str!("../../assets/typed/rules.js"),
    include_str!("../../assets/typed/overlays.js"),
    include_str!("../../assets/typed/brush.js"),
    include_str!("../../assets/clashes.js"),
    include_str!("../../assets/board.js"),
    include_str!("../../assets/player.js")
);

pub fn write(title: &str, data: &str) -> String {
    // With no `<`, nothing in the data can end its element.
    let data = data.replace('<', "\\u003c");
    let (title, style, script) = (svg::escape(title), include_str!("../../assets/player.css"), PLAYER);
    format!(
        include_str!("../../assets/play.html"),
        title = title,
        style = style,
        data = data,
        script = script
    )
}
