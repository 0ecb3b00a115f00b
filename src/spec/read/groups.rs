//! Reads a group entry: `rows`, `boxes: 3x3`, `regions`, a cell list and the rest.

use super::scalars::{self, located};
use crate::error::InputError;
use crate::spec::parts::{GROUP_WORDS, GroupSpec, Located};
use crate::spec::yaml::{Node, Value};

/// What a file writes for boxes whose size follows from the symbols.
const AUTO: &str = "auto";

/// A model's `groups`, its ancestors' first. `boxes: auto` gives way to other boxes, and to regions that are invented.
pub fn all(nodes: &[&Node], symbols: usize) -> Result<Vec<Located<GroupSpec>>, InputError> {
    let is_auto = |node: &Node| matches!(node.pairs(), [(key, size)] if key.as_text() == Some("boxes") && size.as_text() == Some(AUTO));
    let written: Vec<_> = nodes
        .iter()
        .map(|node| (!is_auto(node)).then(|| entry(node)).transpose())
        .collect::<Result<_, _>>()?;
    let has_others =
        written.iter().flatten().any(|entry| matches!(**entry, GroupSpec::Boxes(_)) || entry.is_open());
    let mut entries = Vec::new();
    for (node, entry) in nodes.iter().zip(written) {
        match entry {
            Some(entry) => entries.push(entry),
            None if has_others => {}
            None => {
                let size = GroupSpec::squarest_box(symbols).ok_or_else(|| {
                    let cure = "choose another number of symbols, or add `groups: [regions: \"?\"]`";
                    node.error(format!("no box has {symbols} cells"), cure)
                })?;
                entries.push(located(GroupSpec::Boxes(located(size, node)), node));
            }
        }
    }
    Ok(entries)
}

pub fn entry(node: &Node) -> Result<Located<GroupSpec>, InputError> {
    let group = if let Value::Map(_) = node.value {
        from_keys(node)?
    } else if let Some(lines) = scalars::keyword(node, &GROUP_WORDS) {
        lines
    } else {
        GroupSpec::cells(scalars::cells(node)?)
    };
    Ok(located(group, node))
}

fn from_keys(node: &Node) -> Result<GroupSpec, InputError> {
    const KEYS: [&str; 4] = ["cells", "name", "boxes", "regions"];
    let keys = node.map("")?.only(&KEYS)?;
    match KEYS.map(|key| keys.get(key)) {
        [Some(cells), None, None, None] => Ok(GroupSpec::cells(scalars::cells(cells)?)),
        [Some(cells), Some(name), None, None] => {
            Ok(GroupSpec::named(name.text("name: top window")?, scalars::cells(cells)?))
        }
        [None, None, Some(size), None] => boxes(size),
        [None, None, None, Some(picture)] => Ok(GroupSpec::Regions(scalars::text(picture, "regions: |")?)),
        _ => {
            let cure =
                "give each of `boxes`, `regions` and `cells` (with an optional `name`) its own `-` entry";
            Err(node.error("these keys do not make one group entry", cure))
        }
    }
}

fn boxes(node: &Node) -> Result<GroupSpec, InputError> {
    let text = node.text("boxes: 3x3")?;
    let size = scalars::dimensions(text).ok_or_else(|| node.blame(GroupSpec::box_refusal(text)))?;
    Ok(GroupSpec::Boxes(located(size, node)))
}
