//! Counts, their estimates, and the counts of shards.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::named::Named;
use crate::options::Shard;
use crate::search::{Count, End, Estimate, Magnitude, Outcome};

/// `count` and `exact`. [`Named`] adds a board's solution.
impl<T> Serialize for Outcome<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Outcome", 2)?;
        record.serialize_field("count", &self.count)?;
        record.serialize_field("exact", &self.is_exact())?;
        record.end()
    }
}

/// `solutions`, which lists the one that was kept, `count` and `exact`.
impl Serialize for Named<'_, Outcome> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { model, result: outcome } = *self;
        let mut record = serializer.serialize_struct("Outcome", 3)?;
        record.serialize_field("solutions", &Named::new(model, outcome.solution.as_slice()))?;
        record.serialize_field("count", &outcome.count)?;
        record.serialize_field("exact", &outcome.is_exact())?;
        record.end()
    }
}

/// Its name in snake case.
impl Serialize for End {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::Finished => "finished",
            Self::Limit => "limit",
            Self::TimedOut => "timed_out",
            Self::Cancelled => "cancelled",
            Self::OutOfNodes => "out_of_nodes",
            Self::TooLarge => "too_large",
        })
    }
}

/// The number that it displays as; or that text itself, if the number is too large for an `f64`.
impl Serialize for Magnitude {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.to_string();
        match (text.parse::<u64>(), text.parse::<f64>()) {
            (Ok(whole), _) => serializer.serialize_u64(whole),
            (_, Ok(rounded)) if rounded.is_finite() => serializer.serialize_f64(rounded),
            _ => serializer.serialize_str(&text),
        }
    }
}

/// `estimate`, `low`, `high` and `samples`.
impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Estimate", 4)?;
        record.serialize_field("estimate", &self.estimate)?;
        record.serialize_field("low", &self.low)?;
        record.serialize_field("high", &self.high)?;
        record.serialize_field("samples", &self.samples)?;
        record.end()
    }
}

/// One shard's count, as it travels from the machine that made it to the one that adds them up.
///
/// ```
/// use xsolve::{Model, Search, ShardCount, Solver};
/// let model = Model::bundled("sudoku4")?;
/// let (solver, shard) = (Solver::new(&model)?, "1/1".parse()?);
/// let search = Search::new().shard(shard);
/// let fingerprint = solver.fingerprint_within(model.givens(), shard, &search);
/// let sent = ShardCount::new(shard, fingerprint, &solver.solve(model.givens(), &search));
/// let received: ShardCount = serde_json::from_str(&serde_json::to_string(&sent)?)?;
/// assert!(received.exact && received.count == 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShardCount {
    /// Which share of the job it is.
    pub shard: Shard,
    /// The same for all shards of one job. `None` if the work stopped before it was known.
    pub fingerprint: Option<String>,
    /// The solutions found.
    pub count: Count,
    /// Whether they are all that the shard has.
    pub exact: bool,
}

impl ShardCount {
    /// The `outcome` of a search of this shard.
    pub fn new<T>(shard: Shard, fingerprint: Option<String>, outcome: &Outcome<T>) -> Self {
        Self { shard, fingerprint, count: outcome.count.clone(), exact: outcome.is_exact() }
    }

    /// A shard whose search never began.
    pub fn unsearched(shard: Shard) -> Self {
        Self { shard, fingerprint: None, count: Count::default(), exact: false }
    }
}
