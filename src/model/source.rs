//! The text of one model, which is YAML or another program's puzzle.

use std::iter::FlatMap;
use std::path::{Path, PathBuf};

use super::build;
use super::data::Model;
use crate::error::InputError;
use crate::import::{self, Imported};
use crate::limits;
use crate::spec::read::files::{self, Document};
use crate::spec::read::pieces::Piece;

/// A model whose text has arrived.
pub enum Unread {
    Bundled(Document),
    /// The text was given in place of a name.
    Argument(String),
    InFile(PathBuf, Piece),
    /// Text that errors call by this name, and that may open no file.
    Named(String, Piece),
}

/// What a model's name stands for.
pub enum Found {
    File(PathBuf),
    Text(Box<Unread>),
}

/// A file wins over a bundled model, and that over the name as the puzzle's own text.
pub fn find(name: &str) -> Result<Found, InputError> {
    let unread = match (files::locate(name), files::bundled_yaml(name)) {
        (Some(path), _) => return Ok(Found::File(path)),
        (None, Err(_)) if import::is_known(name) => Unread::Argument(name.to_owned()),
        (None, _) if name.contains(std::path::is_separator) => return Ok(Found::File(name.into())),
        (None, _) => Unread::Bundled(Document::bundled(name)?),
    };
    Ok(Found::Text(Box::new(unread)))
}

/// A file's pieces, with one for each of several links.
pub type FilePieces = FlatMap<files::FilePieces, Vec<Piece>, fn(Piece) -> Vec<Piece>>;

pub fn pieces(path: &Path) -> Result<FilePieces, InputError> {
    Ok(files::pieces(path)?.flat_map(import::split))
}

impl Unread {
    /// The one model of a file.
    pub fn only_in(path: &Path) -> Result<Self, InputError> {
        let piece = files::only_piece(&path.to_string_lossy(), pieces(path)?)?;
        Ok(Self::InFile(path.to_owned(), piece))
    }

    pub fn read(self) -> Result<Model, InputError> {
        match self {
            Self::Bundled(document) => build::from_document(document),
            Self::Argument(text) if text.len() > limits::MODEL_BYTES => Err(limits::model_too_long()),
            Self::Argument(text) => match import::read(None, &text, 0) {
                Some(imported) => built(imported?),
                None => build::from_document(Document::bundled(&text)?),
            },
            Self::InFile(path, piece) => {
                from_piece(&path.to_string_lossy(), piece, |document| document.on_disk(&path))
            }
            Self::Named(file, piece) => from_piece(&file, piece, |document| document),
        }
    }
}

/// What is neither a model nor another program's puzzle gets the error of a model.
fn from_piece(
    file: &str,
    piece: Piece,
    place: impl FnOnce(Document) -> Document,
) -> Result<Model, InputError> {
    let text = piece.text?;
    let parse = || Document::parse(file, &text, piece.lines_before);
    // A map of YAML has one of these, and finding out the long way takes as long as solving a puzzle.
    let parsed = text.contains([':', '{', '?']).then(parse);
    if let Some(Ok(document)) = parsed {
        return build::from_document(place(document));
    }
    let Some(imported) = import::read(Some(file), &text, piece.lines_before) else {
        return build::from_document(place(parsed.unwrap_or_else(parse)?));
    };
    let line = (text.trim().lines().count() == 1).then_some(piece.line);
    built(imported?).map_err(|error| line.into_iter().fold(error.in_file(file), InputError::on_line))
}

fn built(Imported { spec, warnings }: Imported) -> Result<Model, InputError> {
    let mut model = build::from_spec(spec)?;
    model.warnings = warnings;
    Ok(model)
}
