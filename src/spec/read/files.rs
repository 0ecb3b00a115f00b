//! Finds a model's file, and those it extends.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use super::pieces::{Piece, Pieces};
use super::top;
use crate::error::{Advice, InputError, quote, suggest};
use crate::spec::yaml::Node;
use crate::{gzip, limits, text};

/// Each bundled model's name and YAML, by name.
pub const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// One YAML file of a model.
#[derive(Debug)]
pub struct Document {
    pub root: Node,
    /// The name that the model has unless it gives one.
    pub stem: String,
    /// Where the file is, if it is on disk. Only then may it extend another file.
    path: Option<PathBuf>,
}

/// Without a byte order mark, and with LF at the end of its lines.
pub fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A file's name without its folder and its ending, or its two endings if it is gzipped.
pub fn stem(file: &str) -> Option<&str> {
    Path::new(gzip::unpacked_name(file)).file_stem()?.to_str()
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

/// The files that a name may stand for: at that path, then in `./models/`; with or without `.yaml`.
pub fn search_paths(name: &str) -> impl Iterator<Item = PathBuf> {
    let in_folder =
        move |folder| ["", ".yaml", ".yml"].map(|ending| Path::new(folder).join(format!("{name}{ending}")));
    ["", "models"].into_iter().flat_map(in_folder)
}

/// The first of those that is there.
pub fn locate(name: &str) -> Option<PathBuf> {
    search_paths(name).find(|path| path.exists() && !path.is_dir())
}

pub type FilePieces = Pieces<BufReader<text::TextFile>>;

pub fn pieces(path: &Path) -> Result<FilePieces, InputError> {
    Ok(Pieces::new(&path.to_string_lossy(), BufReader::new(text::open(path)?)))
}

/// The piece of a file that must hold one model.
pub fn only_piece(file: &str, mut pieces: impl Iterator<Item = Piece>) -> Result<Piece, InputError> {
    let first = pieces.next().expect("even an empty file has a piece");
    let Some(second) = pieces.next() else { return Ok(first) };
    let cause = "a second model starts here, but one model is wanted and not a collection";
    let cure = "give each model a file of its own; only {} take a collection";
    Err(InputError::advising(cause, cure, [Advice::ReadAsCollection]).in_file(file).on_line(second.line))
}

impl Document {
    pub fn from_text(file: &str, text: &str) -> Result<Self, InputError> {
        let piece = only_piece(file, Pieces::new(file, text.as_bytes()))?;
        Self::parse(file, &piece.text?, piece.lines_before)
    }

    pub fn parse(file: &str, text: &str, lines_before: usize) -> Result<Self, InputError> {
        let root = top::root(file, &plain(text), lines_before)?;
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
        keys.only(&top::KEYS)?;
        Ok(Self { root, stem: stem(file).unwrap_or_default().to_owned(), path: None })
    }

    pub fn bundled(name: &str) -> Result<Self, InputError> {
        Self::parse(&format!("{}.yaml", without_ending(name)), bundled_yaml(name)?, 0)
    }

    /// The same, as read from that file.
    pub fn on_disk(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    fn from_path(path: &Path) -> Result<Self, InputError> {
        let file = path.to_string_lossy();
        let piece = only_piece(&file, pieces(path)?)?;
        Ok(Self::parse(&file, &piece.text?, piece.lines_before)?.on_disk(path))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.root.pairs().iter().find(|(name, _)| name.as_text() == Some(key)).map(|(_, value)| value)
    }

    fn parent(&self, extends: &Node) -> Result<Self, InputError> {
        let name = extends.text("extends: sudoku")?;
        if without_ending(gzip::unpacked_name(name)) == name {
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
