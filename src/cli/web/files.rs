//! The page's own files.

use hyper::body::Bytes;

const PAGE: &str = include_str!("../../../assets/serve.html");
const STYLE: &str =
    concat!(include_str!("../../../assets/player.css"), include_str!("../../../assets/serve.css"));
const SCRIPT: &str = include_str!("../../../assets/script.js");

/// The modules of each folder, by name.
const FOLDERS: [(&str, &[(&str, &str)]); 2] = [
    ("/player/", include!(concat!(env!("OUT_DIR"), "/player.rs"))),
    ("/serve/", include!(concat!(env!("OUT_DIR"), "/serve.rs"))),
];

/// The media type and the content at an address.
pub fn find(path: &str) -> Option<(&'static str, Bytes)> {
    const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
    let (kind, text) = match path {
        "/" => ("text/html; charset=utf-8", PAGE),
        "/style.css" => ("text/css; charset=utf-8", STYLE),
        "/script.js" => (JAVASCRIPT, SCRIPT),
        _ => (JAVASCRIPT, module(path)?),
    };
    Some((kind, text.into()))
}

fn module(path: &str) -> Option<&'static str> {
    let (folder, modules) = FOLDERS.into_iter().find(|(folder, _)| path.starts_with(folder))?;
    let stem = path[folder.len()..].strip_suffix(".js")?;
    modules.iter().find(|(name, _)| *name == stem).map(|(_, text)| *text)
}
