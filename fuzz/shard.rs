//! A shard's result is refused, or has a place within its split and a count that reads back.
#![no_main]

#[path = "../src/cli/input/share.rs"]
mod share;

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    if let Some(xsolve::ShardCount { shard, count, .. }) = share::parse(line) {
        assert!((1..=shard.count()).contains(&shard.index()));
        assert!(count.to_string().parse::<xsolve::Count>().is_ok_and(|again| again == count));
    }
});
