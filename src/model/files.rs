//! Finds a model's file, and those it extends.

use std::path::{Path, PathBuf};

use super::yaml::{self, Node};
use crate::error::{InputError, quote, suggest};
use crate::limits;

/// Each bundled model's name and YAML, by name.
pub const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

const KEYS: [&str; 13] = [
    "format",
    "name",
    "description",
    "extends",
    "symbols",
    "values",
    "grid",
    "layout",
    "lattice",
    "groups",
    "define",
    "rules",
    "givens",
];

/// One YAML file of a model.
pub struct Document {
    pub root: Node,
    /// The name that the model has unless it gives one.
    pub stem: String,
    /// Where the file is, if it is on disk. Only then may it extend another file.
    path: Option<PathBuf>,
}

fn without_ending(name: &str) -> &str {
    name.strip_suffix(".yaml").or_else(|| name.strip_suffix(".yml")).unwrap_or(name)
}

pub fn bundled_yaml(name: &str) -> Result<&'static str, InputError> {
    let stem = without_ending(name);
    BUNDLED.iter().find(|(known, _)| *known == stem).map(|(_, text)| *text).ok_or_else(|| {
        InputError::new(
            format!("there is no model {}", quote(name)),
            suggest(stem, BUNDLED.iter().map(|(name, _)| *name)),
        )
    })
}

impl Document {
    pub fn from_text(file: &str, text: &str) -> Result<Self, InputError> {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let root = yaml::parse(file, text)?;
        let keys = root.map("symbols: 9")?;
        // A newer format may have keys that this one does not know, so its number is checked first.
        if let Some(format) = keys.get("format") {
            match format.integer("format: 1")? {
                1 => {}
                ..1 => {
                    return Err(format.error("there is no such format", "write `format: 1`, or leave it out"));
                }
                newer => {
                    return Err(
                        format.error(format!("format {newer} needs a newer xsolve"), "upgrade xsolve")
                    );
                }
            }
        }
        keys.only(&KEYS)?;
        Ok(Self { root, stem, path: None })
    }

    pub fn bundled(name: &str) -> Result<Self, InputError> {
        Self::from_text(&format!("{}.yaml", without_ending(name)), bundled_yaml(name)?)
    }

    pub fn from_path(path: &Path) -> Result<Self, InputError> {
        let text = crate::text::read_file(path, limits::MODEL_BYTES, limits::model_too_long)?;
        Ok(Self { path: Some(path.to_owned()), ..Self::from_text(&path.to_string_lossy(), &text)? })
    }

    /// A file at that path, else one in `./models/`, else a bundled model; with or without `.yaml`.
    pub fn find(name: &str) -> Result<Self, InputError> {
        let spellings = [name.to_owned(), format!("{name}.yaml"), format!("{name}.yml")];
        let mut paths = ["", "models"]
            .into_iter()
            .flat_map(|folder| spellings.iter().map(move |file| Path::new(folder).join(file)));
        match paths.find(|path| path.exists() && !path.is_dir()) {
            Some(path) => Self::from_path(&path),
            None if name.contains(std::path::is_separator) => Self::from_path(Path::new(name)),
            None => Self::bundled(name),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.root.pairs().iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value)
    }

    fn parent(&self, extends: &Node) -> Result<Self, InputError> {
        let name = extends.text("extends: sudoku")?;
        if without_ending(name) == name {
            return bundled_yaml(name)
                .map_err(|error| extends.blame(error))
                .and_then(|_| Self::bundled(name));
        }
        let Some(path) = &self.path else {
            return Err(extends.error(
                "a model that is not a file cannot extend a file",
                "name a bundled model, without `.yaml`",
            ));
        };
        let path = path.with_file_name("").join(name);
        if !path.is_file() {
            let cure = "give a path relative to this file, or a bundled model's name without `.yaml`";
            return Err(extends.error(format!("there is no file {}", quote(&path.to_string_lossy())), cure));
        }
        Self::from_path(&path)
    }

    /// This document's ancestors and itself, the eldest first.
    pub fn lineage(self) -> Result<Vec<Self>, InputError> {
        let identity = |document: &Self| document.path.as_ref().and_then(|path| path.canonicalize().ok());
        let mut lineage = vec![self];
        while let Some(extends) = lineage[0].get("extends") {
            if lineage.len() > limits::EXTENDS_DEPTH {
                return Err(extends.blame(InputError::limit(
                    "`extends` depth",
                    limits::EXTENDS_DEPTH,
                    "merge some of the files",
                )));
            }
            let parent = lineage[0].parent(extends)?;
            if identity(&parent)
                .is_some_and(|path| lineage.iter().any(|child| identity(child).as_ref() == Some(&path)))
            {
                return Err(extends.error(
                    "the model extends itself",
                    "extend another file, or a bundled model by its name alone",
                ));
            }
            lineage.insert(0, parent);
        }
        Ok(lineage)
    }
}
