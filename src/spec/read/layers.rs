//! Reads an entry of `layers`.

use super::board;
use super::scalars::{self, located};
use crate::error::{InputError, quote};
use crate::spec::parts::{LAYER_STYLES, LayerSpec, Located};
use crate::spec::yaml::{Entry, Node};

pub const EXAMPLE: &str = "layers: {shade: {symbols: 0-1}}";

const KEYS: [&str; 7] = ["symbols", "values", "cells", "regions", "equal", "draw", "description"];

pub fn entry(entry: &Entry) -> Result<Located<LayerSpec>, InputError> {
    let mut layer = LayerSpec::new(located(entry.name.to_owned(), entry.key));
    for key in entry.value.map(EXAMPLE)?.only(&KEYS)?.entries {
        let node = key.value;
        match key.name {
            "symbols" => layer.symbols = Some(board::symbols(node)?),
            "values" => layer.values = Some(board::values(node)?),
            "cells" => layer.cells = Some(size(node)?),
            "regions" => layer.regions = Some(located(node.integer("regions: 9")?, node)),
            "equal" => layer.equal = Some(node.flag("equal: false")?),
            "draw" => layer.draw = Some(scalars::choice(node, "style", "draw: shading", &LAYER_STYLES)?),
            _ => layer.description = Some(node.text("description: the shaded cells")?.to_owned()),
        }
    }
    Ok(located(layer, entry.key))
}

/// A number of cells is one row of them.
fn size(node: &Node) -> Result<Located<(usize, usize)>, InputError> {
    let text = node.text("cells: 3x4")?;
    let size = scalars::dimensions(text).or_else(|| scalars::dimensions(&format!("1x{text}")));
    let cure = "write a number of cells, or rows x columns; or leave it out, for a layer over the board";
    let size = size.ok_or_else(|| node.error(format!("{} is not a layer's size", quote(text)), cure))?;
    Ok(located(size, node))
}
