//! The playable page: the player's code, and the puzzles as data for it.

use std::collections::BTreeMap;

use base64::Engine;

use super::language::Language;
use super::svg;

/// The player's modules, by the stems of their files.
const MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/player.rs"));

pub fn write(title: &str, language: &Language, data: &str) -> String {
    const NO_SCRIPT: &str = "This page needs JavaScript.";
    let no_script = language.page().find(|&(english, _)| english == NO_SCRIPT);
    format!(
        include_str!("../../assets/play.html"),
        language = language.code(),
        title = svg::escape(title),
        style = include_str!("../../assets/player.css"),
        no_script = svg::escape(no_script.map_or(NO_SCRIPT, |(_, translation)| translation)),
        // With no `<`, nothing in the data can end its element.
        data = data.replace('<', "\\u003c"),
        modules = import_map(),
    )
}

/// Puts each module into an address of its own, so that one file holds them all with no step to bundle them.
fn import_map() -> String {
    let entry = |(stem, source): &(&str, &str)| {
        // Nothing lies beside such an address, so the modules find each other by their bare names.
        let source = source.replace(" from \"./", " from \"");
        let encoded = base64::engine::general_purpose::STANDARD.encode(source);
        (format!("{stem}.js"), format!("data:text/javascript;charset=utf-8;base64,{encoded}"))
    };
    let imports: BTreeMap<String, String> = MODULES.iter().map(entry).collect();
    serde_json::json!({"imports": imports}).to_string()
}
