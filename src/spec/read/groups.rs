//! Reads a group entry: `rows`, `boxes: 3x3`, `regions`, a cell list and the rest.

use super::scalars::{self, located};
use crate::error::InputError;
use crate::spec::parts::{GROUP_WORDS, GroupSpec, Located};
use crate::spec::yaml::{Node, Value};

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
