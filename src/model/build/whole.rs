//! Puts a model together.

use std::sync::{Arc, OnceLock};

use super::{board, groups, layers, random, rules};
use crate::board::Board;
use crate::error::{InputError, one_line};
use crate::model::data::Model;
use crate::spec::read::files::Document;
use crate::spec::{Spec, read};

pub fn from_document(document: Document) -> Result<Model, InputError> {
    let (spec, givens_text) = read::spec(document)?;
    let mut model = from_spec(spec)?;
    if let Some(text) = givens_text {
        model.givens = board::givens_from_text(&model, &text)?;
    }
    Ok(model)
}

pub fn from_spec(mut spec: Spec) -> Result<Model, InputError> {
    let symbols = board::symbols(&spec.symbols).map_err(|error| error.in_part("symbols"))?;
    let values = board::values(spec.values.as_ref(), &symbols).map_err(|error| error.in_part("values"))?;
    let mut layout = board::layout(&spec.layout).map_err(|error| error.in_part("layout"))?;
    layout.lattice = spec.lattice;
    spec.name = one_line(&spec.name);
    spec.description = one_line(&spec.description);
    let givens = std::mem::take(&mut spec.givens);
    let spec = Arc::new(spec);
    let mut model = Model {
        symbols,
        values,
        layout,
        layers: Vec::new(),
        groups: Vec::new(),
        rules: Arc::default(),
        random: Arc::default(),
        givens: Board::empty(0),
        declared: Arc::clone(&spec),
        warnings: Vec::new(),
        byte_cells: OnceLock::new(),
    };
    for (number, layer) in spec.layers.iter().enumerate() {
        let added = layers::add(&mut model, layer);
        added.map_err(|error| layer.blame_unplaced(error).in_part(&format!("layers[{number}]")))?;
    }
    model.groups = groups::all(&mut model, &spec.groups)?;
    model.rules = rules::all(&model, &spec)?;
    model.random = random::all(&model, &spec)?.into();
    model.givens = board::givens(&model, &givens)?;
    Ok(model)
}
