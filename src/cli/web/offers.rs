//! The models that the page offers.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Serialize;
use xsolve::{Model, ModelText, Solver};

use super::edits;
use super::request::Home;
use crate::cli::args::ModelArgs;
use crate::cli::input::subject;
use crate::cli::output::json;
use crate::cli::process::exit::Failure;

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct Offered {
    name: String,
    yaml: String,
    title: String,
    is_template: bool,
    /// The name of the user's own file, which the editor opens.
    file: Option<String>,
    /// The spelling that `--symbols` asks for.
    symbols: Option<String>,
}

impl Offered {
    fn new(name: String, model: &Model, yaml: &str) -> Self {
        let (title, is_template) = (model.name().to_owned(), model.is_template());
        Self { name, yaml: yaml.to_owned(), title, is_template, file: None, symbols: None }
    }
}

pub struct Offers {
    /// The chosen model, and then the bundled ones.
    models: Vec<Offered>,
    /// The chosen one's file, if that holds YAML.
    path: Option<PathBuf>,
}

impl Offers {
    /// The user may have saved their file since the server started. If it cannot be read now, its first text stands.
    pub fn json(&self) -> Vec<u8> {
        let mut models = self.models.clone();
        let file = self.path.as_deref().filter(|path| path.is_file());
        if let Some(text) = file.and_then(|path| read(path).ok()) {
            text.as_str().clone_into(&mut models[0].yaml);
        }
        json::bytes(&models)
    }
}

/// Also gives where the chosen model is, if it extends something.
pub fn offers(args: &ModelArgs) -> Result<(Offers, Option<Home>), Failure> {
    // The page respells the symbols itself, so that the editor has the text as it is written.
    let chosen = subject::model(&ModelArgs { model: args.model.clone(), symbols: None })?;
    let respelled =
        args.symbols.iter().try_fold(chosen.clone(), |model, spelling| model.with_symbols(spelling))?;
    Solver::new(&respelled)?;

    let path = args.model.as_deref().and_then(|name| Model::search_paths(name).find(|path| path.is_file()));
    // The file may hold another program's puzzle, and no YAML.
    let written = path.as_deref().map(read).transpose()?.filter(|text| text.extends().is_ok());
    let declares = |model: &Model| model.to_yaml(model.givens());
    let declared = path.is_none().then(|| declares(&chosen));
    let mut models = Vec::new();
    let mut is_bundled = false;
    for name in Model::bundled_names() {
        let model = Model::bundled(name)?;
        let is_chosen =
            !is_bundled && declared.as_ref().is_some_and(|declared| declares(&model) == *declared);
        is_bundled |= is_chosen;
        let place = if is_chosen { 0 } else { models.len() };
        models.insert(place, Offered::new(name.to_owned(), &model, Model::bundled_yaml(name)?));
    }
    if !is_bundled {
        let yaml =
            written.as_ref().map_or_else(|| edits::as_yaml(&chosen), |text| Ok(text.as_str().to_owned()))?;
        let file = path.as_deref().map_or_else(|| format!("{}.yaml", chosen.name()), file_name);
        models.insert(
            0,
            Offered {
                file: Some(file),
                ..Offered::new(format!("{} (--model)", chosen.name()), &chosen, &yaml)
            },
        );
    }
    models[0].symbols.clone_from(&args.symbols);
    let path = path.filter(|_| written.is_some());
    let home = path.clone().zip(written).and_then(|(path, text)| home(path, &text));
    Ok((Offers { models, path }, home))
}

fn read(path: &Path) -> Result<ModelText, Failure> {
    let name = path.to_string_lossy();
    let file = File::open(path)
        .map_err(|error| Failure::usage(format!("cannot read {name}: {error}"), "check the path"))?;
    Ok(ModelText::read(&name, file)?)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn home(path: PathBuf, text: &ModelText) -> Option<Home> {
    Some(Home { path, parent: text.extends().ok()?? })
}
