//! The playable page: the player's code, and the puzzles as data for it.

use super::svg;

const PLAYER: &str = include!("../../assets/scripts.rs");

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
