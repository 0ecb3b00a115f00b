//! Puts a model together from its file and those it extends.

use super::cells::{self, Repeats};
use super::condition::Kinds;
use super::data::Model;
use super::{groups, rules, shape};
use crate::board::{BLANK, Board, Layout, Symbols};
use crate::error::{InputError, one_line, quote, suggest};
use crate::notation;
use crate::spec::read::files::Document;
use crate::spec::yaml::{Node, Value};

pub fn model(document: Document) -> Result<Model, InputError> {
    let lineage = document.lineage()?;
    let own = &lineage[lineage.len() - 1];
    let inherited = |key| lineage.iter().rev().find_map(|document| document.get(key));
    let appended = |key, example| -> Result<Vec<&Node>, InputError> {
        let lists = lineage.iter().filter_map(|document| document.get(key)).map(|list| list.list(example));
        Ok(lists.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    };
    let title = |key| own.get(key).map(|node| node.text("name: My puzzle")).transpose();

    let missing = || {
        own.root.error("the model has no `symbols`", "add a line such as `symbols: 9`, or `extends: sudoku`")
    };
    let symbols = shape::symbols(inherited("symbols").ok_or_else(missing)?)?;
    let values = shape::values(inherited("values"), &symbols)?;
    let mut layout = layout(&lineage)?;
    layout.lattice = inherited("lattice").map(shape::lattice).transpose()?.unwrap_or_default();
    let groups = groups::read(&mut layout, symbols.len(), &appended("groups", "groups: [rows, columns]")?)?;
    let kinds = Kinds::new(lineage.iter().filter_map(|document| document.get("define")))?;
    let rules = rules::read(
        &layout,
        &groups,
        symbols.len(),
        &kinds,
        &appended("rules", "rules: [thermo: r1c1 r1c2]")?,
    )?;
    let givens =
        own.get("givens").map_or(Ok(Board::empty(layout.len())), |node| givens(&layout, &symbols, node))?;

    let name = one_line(title("name")?.unwrap_or(&own.stem));
    let description = one_line(title("description")?.unwrap_or_default());
    Ok(Model { name, description, symbols, values, layout, groups, rules, givens, lineage: lineage.into() })
}

fn layout(lineage: &[Document]) -> Result<Layout, InputError> {
    for document in lineage.iter().rev() {
        match (document.get("grid"), document.get("layout")) {
            (Some(_), Some(picture)) => {
                return Err(picture.error("the model has both `grid` and `layout`", "remove one"));
            }
            (Some(grid), None) => return shape::grid(grid),
            (None, Some(picture)) => return shape::picture(picture),
            (None, None) => {}
        }
    }
    Err(lineage[lineage.len() - 1]
        .root
        .error("the model has no board", "add a line such as `grid: 9x9`, or a `layout`"))
}

fn givens(layout: &Layout, symbols: &Symbols, node: &Node) -> Result<Board, InputError> {
    const EXAMPLE: &str = "givens: {r1c1: 5}";
    if let Value::Text(text) = &node.value
        && !text.trim().is_empty()
    {
        let grammar = notation::Grammar::new(layout, symbols, &[]);
        return notation::parse_one(grammar, text).map_err(|error| {
            let line = error.line().and_then(|line| text.lines().nth(line - 1));
            node.blame_word(line.unwrap_or(text), error)
        });
    }
    let mut board = Board::empty(layout.len());
    for entry in node.map(EXAMPLE)?.entries {
        let name = entry.value.text(EXAMPLE)?;
        let symbol = symbols.find(name).or_else(|| symbols.find_alike(name)).ok_or_else(|| {
            let cure = suggest(name, symbols.names().iter().map(String::as_str));
            entry.value.error(format!("{} is not one of the model's symbols", quote(name)), cure)
        })?;
        for cell in cells::cell_list(layout, entry.key, Repeats::Allowed)? {
            if std::mem::replace(&mut board.cells[cell.index()], symbol) != BLANK {
                return Err(entry
                    .key
                    .error(format!("{} is given twice", layout.describe(cell)), "remove one of the two"));
            }
        }
    }
    Ok(board)
}
