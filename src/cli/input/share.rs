//! One line of `count --shard --format json`.

use xsolve::ShardCount;

pub fn parse(line: &[u8]) -> Option<ShardCount> {
    // Files that were joined may each have had a byte order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let share: ShardCount = serde_json::from_slice(line).ok()?;
    // Only a shard that was stopped early may lack its fingerprint.
    (share.fingerprint.is_some() || !share.exact).then_some(share)
}
