//! `merge`: adds up the results of `count --shard`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use xsolve::{Count, ShardCount};

use crate::cli::args::{Format, MergeArgs};
use crate::cli::input::share;
use crate::cli::input::sources::Sources;
use crate::cli::output::json::Total;
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};

/// No result is longer than this, although counts may be.
const LINE_BYTES: u64 = 4 << 20;

/// The results so far by their place in the split, each with its file and line.
type Shares = BTreeMap<usize, (ShardCount, String)>;

pub fn run(args: &MergeArgs) -> Result<Status, Failure> {
    let mut shares = Shares::new();
    let sources = Sources::of_files(&args.files)?;
    for (name, source) in sources.readers() {
        let mut reader = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(source));
        for number in 1.. {
            let (mut line, place) = (Vec::new(), format!("{name}:{number}"));
            let read = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line);
            if read.map_err(|error| {
                Failure::usage(format!("{name}: cannot be read: {error}"), "check the path")
            })? == 0
            {
                break;
            } else if !line.trim_ascii().is_empty() {
                admit(&line, place, &mut shares)?;
            }
        }
    }
    let no_results = || {
        Failure::usage(
            "there are no shard results",
            "name the files that `count --shard I/N --format json` wrote",
        )
    };
    let shards = shares.values().next().ok_or_else(no_results)?.0.shard.count();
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
    let total = shares.into_values().fold(Count::default(), |total, (share, _)| total + share.count);
    let mut out = Output::open(args.output.output.as_deref())?;
    match args.output.format {
        Format::Json => out.put_json(&Total { solutions: None, count: total, exact: true }),
        Format::Text | Format::Line => out.put(format_args!("{total}\n")),
    }
    out.finish().map(|()| Status::Done)
}

fn admit(line: &[u8], place: String, shares: &mut Shares) -> Result<(), Failure> {
    let refuse = |cause: String, cure: &str| Err(Failure::usage(format!("{place}: {cause}"), cure));
    let Some(share) = share::parse(line) else {
        return refuse(
            "this is not a shard's result".to_owned(),
            "write it with `count --shard I/N --format json`",
        );
    };
    let differs = |other: &ShardCount| {
        other.fingerprint != share.fingerprint || other.shard.count() != share.shard.count()
    };
    if !share.exact {
        return refuse(format!("shard {} did not finish", share.shard), "run it again, with no time-out");
    } else if let Some((_, other)) = shares.values().next().filter(|(other, _)| differs(other)) {
        let cause = format!("this shard is of another problem or split than {other}");
        return refuse(cause, "merge the shards of one puzzle, all with the same N");
    } else if let Some((_, other)) = shares.get(&share.shard.index()) {
        return refuse(format!("shard {} is also in {other}", share.shard), "remove one");
    }
    shares.insert(share.shard.index(), (share, place));
    Ok(())
}
