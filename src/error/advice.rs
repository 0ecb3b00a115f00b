//! The settings that a cure can name, which each front end calls something else.

use std::fmt;

use serde::Serialize;

use super::words::shortened;

/// A setting that an [`InputError`](crate::InputError)'s cure names. It displays as the noun phrase that the cure
/// has for it, which a front end may [replace](crate::InputError::reword) with its own.
///
/// ```
/// use xsolve::{Advice, Model};
/// let error = Model::bundled("sudoku")?.parse_board("12..34..21..43..").unwrap_err();
/// assert_eq!(error.advice()[0], Advice::Model(Some("sudoku4".to_owned())));
/// assert!(error.cure().ends_with("or check the model"));
///
/// let error = error.reword(|advice| match advice {
///     Advice::Model(None) => "the Variant menu".to_owned(),
///     other => other.to_string(),
/// });
/// assert!(error.cure().ends_with("or check the Variant menu"));
/// # Ok::<(), xsolve::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "setting", content = "value", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Advice {
    /// The choice of model, with the name of a [bundled](crate::Model::bundled) one if that would fit.
    Model(Option<String>),
    /// Reading the text [as a model](crate::Model::from_yaml), and not as puzzles.
    ReadAsModel,
    /// Reading the file [as a collection](crate::Model::stream), and not as one model.
    ReadAsCollection,
    /// This spelling for [`Model::with_symbols`](crate::Model::with_symbols).
    Symbols(String),
    /// [`BoardReader::column`](crate::BoardReader::column), with a name or number if one would do.
    Column(Option<String>),
    /// [`BoardReader::pencilmarks`](crate::BoardReader::pencilmarks).
    Pencilmarks,
    /// `Book::font`.
    Font,
}

impl Advice {
    pub(crate) fn column(name: impl ToString) -> Self {
        Self::Column(Some(name.to_string()))
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Model(None) => f.write_str("the model"),
            Self::Model(Some(name)) => write!(f, "`Model::bundled({name:?})`"),
            Self::ReadAsModel => f.write_str("`Model::load` or `Model::from_yaml`"),
            Self::ReadAsCollection => f.write_str("`Model::load_all` and `Model::stream`"),
            Self::Symbols(spelling) => write!(f, "`Model::with_symbols({spelling:?})`"),
            Self::Column(None) => f.write_str("`BoardReader::column`"),
            Self::Column(Some(name)) => write!(f, "`BoardReader::column({:?})`", shortened(name)),
            Self::Pencilmarks => f.write_str("`BoardReader::pencilmarks`"),
            Self::Font => f.write_str("`Book::font`"),
        }
    }
}
