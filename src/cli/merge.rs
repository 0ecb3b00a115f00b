//! `merge`: adds up the results of `count --shard`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use serde_json::{Value, json};
use xsolve::{Count, Shard};

use super::args::{Format, MergeArgs};
use super::input::Sources;
use super::output::Output;
use super::{Failure, Status};

/// No result is longer than this, although counts may be.
const LINE_BYTES: u64 = 4 << 20;

struct Share {
    shard: Shard,
    fingerprint: String,
    count: Count,
    /// Its file and line.
    place: String,
}

pub fn run(args: &MergeArgs) -> Result<Status, Failure> {
    let mut shares = BTreeMap::<usize, Share>::new();
    let sources = Sources::of_files(&args.files)?;
    for (name, source) in sources.readers() {
        let mut reader = BufReader::new(source);
        for number in 1.. {
            let (mut line, place) = (Vec::new(), format!("{name}:{number}"));
            let read = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line);
            if read.map_err(|error| {
                Failure::usage(format!("{name}: cannot be read: {error}"), "check the path")
            })? == 0
            {
                break;
            } else if !line.trim_ascii().is_empty() {
                admit(parse(&line, place)?, &mut shares)?;
            }
        }
    }
    let no_results = || {
        Failure::usage(
            "there are no shard results",
            "name the files that `count --shard I/N --format json` wrote",
        )
    };
    let shards = shares.values().next().ok_or_else(no_results)?.shard.count();
    let missing: Vec<String> =
        (1..=shards).filter(|index| !shares.contains_key(index)).map(|index| index.to_string()).collect();
    if !missing.is_empty() {
        let (listed, more) =
            (missing[..missing.len().min(20)].join(", "), if missing.len() > 20 { ", …" } else { "" });
        return Err(Failure::usage(
            format!("{} of {shards} shards are missing: {listed}{more}", missing.len()),
            "run them, and merge again",
        ));
    }
    let total = shares.into_values().fold(Count::default(), |total, share| total + share.count);
    let mut out = Output::open(args.output.output.as_deref())?;
    match args.output.format {
        Format::Json => out.put(format_args!("{}\n", json!({"count": total.to_string(), "exact": true}))),
        Format::Text | Format::Line => out.put(format_args!("{total}\n")),
    }
    out.finish().map(|()| Status::Done)
}

fn parse(line: &[u8], place: String) -> Result<Share, Failure> {
    let json: Value =
        serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).unwrap_or_default();
    let text = |key: &str| json.get(key)?.as_str();
    let fields = || {
        Some((
            text("shard")?.parse().ok()?,
            text("fingerprint")?,
            text("count")?.parse().ok()?,
            json.get("exact")?.as_bool()?,
        ))
    };
    match fields() {
        Some((shard, fingerprint, count, true)) => {
            Ok(Share { shard, fingerprint: fingerprint.to_owned(), count, place })
        }
        Some((shard, ..)) => Err(Failure::usage(
            format!("{place}: shard {shard} did not finish"),
            "run it again, with no time-out",
        )),
        None => Err(Failure::usage(
            format!("{place}: this is not a shard's result"),
            "write it with `count --shard I/N --format json`",
        )),
    }
}

fn admit(share: Share, shares: &mut BTreeMap<usize, Share>) -> Result<(), Failure> {
    let differs =
        |other: &&Share| other.fingerprint != share.fingerprint || other.shard.count() != share.shard.count();
    if let Some(other) = shares.values().next().filter(differs) {
        let cause =
            format!("{}: this shard is of another problem or split than {}", share.place, other.place);
        return Err(Failure::usage(cause, "merge the shards of one puzzle, all with the same N"));
    } else if let Some(other) = shares.get(&share.shard.index()) {
        return Err(Failure::usage(
            format!("{}: shard {} is also in {}", share.place, share.shard, other.place),
            "remove one",
        ));
    }
    shares.insert(share.shard.index(), share);
    Ok(())
}
