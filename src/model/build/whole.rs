//! Puts a model together.

use std::sync::Arc;

use super::{board, groups, rules};
use crate::error::{InputError, one_line};
use crate::model::data::Model;
use crate::spec::read::files::Document;
use crate::spec::{Spec, read};

pub fn from_document(document: Document) -> Result<Model, InputError> {
    let (spec, givens_text) = read::spec(document)?;
    let mut model = from_spec(spec)?;
    if let Some(text) = givens_text {
        model.givens = board::givens_from_text(&model.layout, &model.symbols, &text)?;
    }
    Ok(model)
}

pub fn from_spec(mut spec: Spec) -> Result<Model, InputError> {
    let symbols = board::symbols(&spec.symbols).map_err(|error| error.in_part("symbols"))?;
    let values = board::values(spec.values.as_ref(), &symbols).map_err(|error| error.in_part("values"))?;
    let mut layout = board::layout(&spec.layout).map_err(|error| error.in_part("layout"))?;
    layout.lattice = spec.lattice;
    let groups = groups::all(&mut layout, symbols.len(), &spec.groups)?;
    let rules = rules::all(&layout, &groups, symbols.len(), &spec)?;
    let givens = board::givens(&layout, &symbols, &std::mem::take(&mut spec.givens))?;
    spec.name = one_line(&spec.name);
    spec.description = one_line(&spec.description);
    Ok(Model {
        symbols,
        values,
        layout,
        groups,
        rules,
        givens,
        declared: Arc::new(spec),
        warnings: Vec::new(),
    })
}
