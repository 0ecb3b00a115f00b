//! One line of `count --shard --format json`.

use serde_json::Value;
use xsolve::{Count, Shard};

pub struct Share {
    pub shard: Shard,
    /// A shard that was stopped early has none.
    pub fingerprint: Option<String>,
    pub count: Count,
    pub is_exact: bool,
}

impl Share {
    pub fn parse(line: &[u8]) -> Option<Self> {
        // Files that were joined may each have had a byte order mark.
        let json: Value =
            serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).ok()?;
        let text = |key: &str| json.get(key)?.as_str();
        let is_exact = json.get("exact")?.as_bool()?;
        let fingerprint = text("fingerprint").map(str::to_owned);
        if is_exact && fingerprint.is_none() {
            return None;
        }
        Some(Self {
            shard: text("shard")?.parse().ok()?,
            fingerprint,
            count: text("count")?.parse().ok()?,
            is_exact,
        })
    }
}
