//! Cells and symbols by their names.

use serde::{Serialize, Serializer};

use crate::board::Board;
use crate::model::Model;

/// A result with the model that names its cells and symbols, so that it can be serialised.
///
/// It takes a [`Board`], an [`Outcome`](crate::Outcome), a [`Candidate`](crate::Candidate), a
/// [`Step`](crate::Step), an [`Explanation`](crate::Explanation), a [`Diagnosis`](crate::Diagnosis), a
/// [`Generated`](crate::Generated), a [`Clash`](crate::Clash), or a slice of one of them. Results that name no cell
/// implement `Serialize` by themselves.
///
/// ```
/// use xsolve::{Model, Named, Search, Solver};
/// let model = Model::bundled("sudoku4")?;
/// let puzzle = model.parse_board("1234 3412 2143 ....")?;
/// let outcome = Solver::new(&model)?.solve(&puzzle, &Search::new());
/// assert_eq!(serde_json::to_string(&outcome)?, r#"{"count":"1","exact":true}"#);
/// assert_eq!(
///     serde_json::to_string(&Named::new(&model, &outcome))?,
///     r#"{"solutions":["1234341221434321"],"count":"1","exact":true}"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Named<'a, T: ?Sized> {
    pub(super) model: &'a Model,
    pub(super) result: &'a T,
}

impl<'a, T: ?Sized> Named<'a, T> {
    /// Pairs a result with the model that it came from. With another model, serialising may panic.
    pub fn new(model: &'a Model, result: &'a T) -> Self {
        Self { model, result }
    }
}

/// The board's [line](Model::line).
impl Serialize for Named<'_, Board> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.model.line(self.result))
    }
}

impl<'a, T> Serialize for Named<'a, [T]>
where
    Named<'a, T>: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.result.iter().map(|result| Named::new(self.model, result)))
    }
}
