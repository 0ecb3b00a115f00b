//! Adds a spec's layers to its board, with the rules that their regions imply.

use super::board;
use crate::board::{Layout, Symbols};
use crate::error::{InputError, one_line, quote};
use crate::limits;
use crate::model::data::Model;
use crate::model::parts::{Builtin, Layer, Parts, Rule};
use crate::spec::{GRID, GroupSpec, LayerSpec, LayerStyle, LayoutSpec, Located, Spec, SymbolsSpec};

pub fn add(model: &mut Model, spec: &LayerSpec) -> Result<(), InputError> {
    if model.layers.len() == limits::LAYERS {
        return Err(InputError::limit("layers", limits::LAYERS, "put lone cells in one layer, with `cells`"));
    }
    check_name(&model.layout, spec)?;
    let own_layout = match &spec.cells {
        Some(size) => {
            let layout = board::layout(&LayoutSpec::grid(size.0, size.1).into());
            Some(layout.map_err(|error| size.blame(error))?)
        }
        None => None,
    };
    let cells = own_layout.as_ref().map_or(model.layout.len(), Layout::len);
    if model.layout.total() + cells > limits::CELLS {
        return Err(limits::too_many_cells());
    }
    let (symbols, values) = alphabet(model, spec)?;
    let style =
        spec.draw.unwrap_or(if spec.regions.is_some() { LayerStyle::Borders } else { LayerStyle::Label });
    if matches!(style, LayerStyle::Shading | LayerStyle::Circle) && !values.contains(&0) {
        let cause = "no symbol of the layer has the value 0, so every cell would be marked";
        return Err(InputError::new(cause, "write `symbols: 0-1`, or add `values: [0, 1]`"));
    }
    let description = spec.description.as_deref().map(one_line);
    model.layers.push(Layer { symbols, values, style, description, has_regions: spec.regions.is_some() });
    model.layout.add_layer(&spec.name, own_layout);
    Ok(())
}

fn check_name(layout: &Layout, LayerSpec { name, .. }: &LayerSpec) -> Result<(), InputError> {
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_taken = **name == GRID || layout.find(name).is_some() || layout.layer_named(name).is_some();
    if !is_word || is_taken {
        let cure = "use letters, digits and `_`, and not `grid` or the name of a cell or of another layer";
        return Err(name.error(format!("a layer cannot be called {}", quote(name)), cure));
    }
    Ok(())
}

fn alphabet(model: &Model, spec: &LayerSpec) -> Result<(Symbols, Vec<i64>), InputError> {
    if let Some(count) = &spec.regions {
        check_regions(model.layout.len(), spec, count)?;
        let symbols =
            board::symbols(&SymbolsSpec::Numbers(1..=**count).into()).map_err(|error| count.blame(error))?;
        return Ok((symbols, (1..=**count).collect()));
    } else if spec.equal.is_some() {
        return Err(InputError::new("`equal` goes only with `regions`", "remove it"));
    }
    let symbols = spec.symbols.as_ref().map_or_else(|| Ok(model.symbols.clone()), board::symbols)?;
    let values = match (&spec.symbols, &spec.values) {
        (None, None) => model.values.clone(),
        (_, values) => board::values(values.as_ref(), &symbols)?,
    };
    Ok((symbols, values))
}

fn check_regions(cells: usize, spec: &LayerSpec, count: &Located<i64>) -> Result<(), InputError> {
    if spec.symbols.is_some() || spec.values.is_some() || spec.cells.is_some() {
        let cause = "regions lie over the board, and their symbols are their numbers";
        return Err(count.error(cause, "remove `symbols`, `values` and `cells`"));
    } else if !(1..=cells as i64).contains(count) {
        let cause = format!("{cells} cells cannot make {count} regions");
        return Err(count.error(cause, "give the number of regions"));
    } else if spec.equal != Some(false) && !cells.is_multiple_of(**count as usize) {
        let cause = format!("{cells} cells do not make {count} regions of one size");
        return Err(count.error(cause, "give a number that divides the cells, or add `equal: false`"));
    }
    Ok(())
}

/// The layer that a group entry names in place of a picture.
pub fn named_by(layout: &Layout, entry: &GroupSpec) -> Option<usize> {
    if let GroupSpec::Regions(text) = entry { layout.layer_named(text.trim()) } else { None }
}

fn check_size<T>(layout: &Layout, part: &Located<T>) -> Result<(), InputError> {
    if layout.len() > limits::CELLS_IN_FOUND_REGIONS {
        return Err(part.blame(limits::too_many_cells_in_found_regions()));
    }
    Ok(())
}

/// What the layers with regions say, and then the group entries that name a layer.
pub fn implied_rules(model: &Model, spec: &Spec) -> Result<Vec<Rule>, InputError> {
    let layout = &model.layout;
    let size_of = |layer: &LayerSpec| {
        let count = layer.regions.as_deref().filter(|_| layer.equal != Some(false))?;
        Some(layout.len() / *count as usize)
    };
    let mut rules = Vec::new();
    for (layer, declared) in layout.layers.iter().zip(&spec.layers) {
        if declared.regions.is_some() {
            check_size(layout, declared)?;
            let builtin = Builtin::Regions { size: size_of(declared) };
            rules.push(Rule::builtin(builtin, layer.cells().collect(), None, declared.origin()));
        }
    }
    for entry in &spec.groups {
        let Some(number) = named_by(layout, entry) else { continue };
        let layer = &layout.layers[number];
        if !layer.is_overlay {
            let cause = format!("the layer {} lies beside the board", quote(&layer.name));
            return Err(entry.error(cause, "name a layer that has `regions`"));
        } else if let Some(size) = size_of(&spec.layers[number]).filter(|&size| size > model.symbols.len()) {
            let cause =
                format!("each region has {size} cells, but there are only {} symbols", model.symbols.len());
            return Err(
                entry.error(cause, "no symbol repeats in a group: ask for more regions, or add symbols")
            );
        }
        check_size(layout, entry)?;
        let parts = Parts::new([layout.cells().collect(), layer.cells().collect()], Vec::new());
        rules.push(Rule::builtin(Builtin::Apart, layer.cells().collect(), Some(parts), entry.origin()));
    }
    Ok(rules)
}
