//! Exact-cover files beside their peers, counts without listing, threads and shards. Whole process.

mod support;

use std::path::PathBuf;

use support::{
    data, fastest_peer, geometric_mean, peak_megabytes, peers, table, time, time_once, wanted, xsolve,
};
use xsolve::ExactCover;

fn main() {
    files("exact-cover", |name| name.starts_with("knuth-xcc") || name.starts_with("pent"));
    files("multiplicities", |name| name.starts_with("knuth-mcc"));
    if wanted("counts") {
        counts();
    }
    if wanted("merging") {
        merging();
    }
    if wanted("queens") {
        queens();
    }
}

/// Each outside file with its count, but for those that were too long for the peers.
fn known_files() -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for expected in ["exact-cover/expected.tsv", "multiplicities/expected.tsv"].into_iter().filter_map(data) {
        let rows = table(&expected).into_iter().filter(|row| !row[2].starts_with('>'));
        files.extend(rows.map(|row| (expected.with_file_name(&row[0]), format!("{}\n", row[1]))));
    }
    files
}

/// Races the peers of a job on the files that suit it.
fn files(job: &str, suits: fn(&str) -> bool) {
    let (peers, mut counting_leads, mut listing_leads) = (peers(job), Vec::new(), Vec::new());
    for (file, count) in known_files() {
        let name = file.file_name().unwrap().to_string_lossy();
        if !suits(&name) || !wanted(&format!("files {name}")) {
            continue;
        }
        let (counting, out) = time(xsolve("count --threads 1 --model").arg(&file));
        assert_eq!(out, count);
        let (listing, out) =
            time(xsolve("solve --limit 1000000000000 --format line --threads 1 --model").arg(&file));
        assert!(out.ends_with(&format!("\t{count}")));
        print!("{name:<40} count {counting:>7.3} s  listing {listing:>7.3} s");
        if let Some((peer, best)) = fastest_peer(&peers, &file, &count) {
            print!("  {peer} {best:>7.3} s  {:.1}x  {:.1}x", best / counting, best / listing);
            counting_leads.push(best / counting);
            listing_leads.push(best / listing);
        }
        println!();
    }
    if !counting_leads.is_empty() {
        let (counting, listing) = (geometric_mean(&counting_leads), geometric_mean(&listing_leads));
        println!("geometric mean: counting {counting:.1}x, listing {listing:.1}x");
    }
}

fn saved(ending: &str, write: impl FnOnce(&std::fs::File) -> std::io::Result<()>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::with_suffix(ending).unwrap();
    write(file.as_file()).unwrap();
    file
}

fn model(yaml: &str) -> tempfile::NamedTempFile {
    saved(".yaml", |mut file| std::io::Write::write_all(&mut file, yaml.as_bytes()))
}

fn counts() {
    let mut dominoes = ExactCover::new(100, 0);
    let pairs = (0..100).flat_map(|cell| {
        [(cell % 10 < 9).then_some([cell, cell + 1]), (cell < 90).then_some([cell, cell + 10])]
    });
    pairs.flatten().for_each(|pair| _ = dominoes.add_option(pair).unwrap());
    for (name, file, count) in [
        ("6x6 sudokus", model("extends: sudoku6"), "28200960\n"),
        ("Latin squares of order 6", model("{extends: latin, symbols: 6, grid: 6x6}"), "812851200\n"),
        (
            "diagonal Latin squares of order 7",
            model("{extends: latin, symbols: 7, grid: 7x7, groups: [diagonals]}"),
            "862848000\n",
        ),
        ("Latin squares of order 7", model("{extends: latin, symbols: 7, grid: 7x7}"), "61479419904000\n"),
        ("domino tilings of 10x10", saved(".dlx", |file| dominoes.export_dlx(file)), "258584046368\n"),
    ] {
        let (seconds, out) = time(xsolve("count --threads 1 --model").arg(file.path()));
        assert_eq!(out, count);
        println!("{name}: {seconds:.3} s");
    }
    let (seconds, out) = time(&mut xsolve("count --estimate --format line --threads 1"));
    let figures: Vec<f64> =
        out.split_whitespace().map(|figure| figure.parse::<f64>().unwrap() / 6.670_903_752e21).collect();
    assert!(figures[1] < 1.0 && 1.0 < figures[2]);
    println!("estimate of the 9x9, as a share of the truth: {figures:.4?} in {seconds:.1} s");
}

/// The counts that need canonical states, on two threads.
fn merging() {
    for (name, yaml, count) in [
        ("Latin squares of order 8", "{extends: latin, symbols: 8, grid: 8x8}", "108776032459082956800\n"),
        (
            "8x8 sudokus",
            "{extends: latin, symbols: 8, grid: 8x8, groups: [boxes: 2x4]}",
            "29136487207403520\n",
        ),
        ("9x9 sudokus", "extends: sudoku", "6670903752021072936960\n"),
    ] {
        let file = model(yaml);
        let mut command = xsolve("count --threads 2 --model");
        let (seconds, out) = time(command.arg(file.path()));
        assert_eq!(out, count);
        println!("{name}: {seconds:.2} s, {:.0} MB", peak_megabytes(&mut command));
    }
}

fn queens() {
    const N: usize = 16;
    const SHARDS: usize = 64;
    let mut queens = ExactCover::new(2 * N, 4 * N);
    (0..N * N)
        .map(|cell| (cell / N, cell % N))
        .for_each(|(r, c)| _ = queens.add_option([r, N + c, 2 * N + r + c, 5 * N + r - c]).unwrap());
    let file = saved(".dlx", |file| queens.export_dlx(file));
    let run = |options: String| race_alone(xsolve(&format!("count {options} --model")).arg(file.path()));
    let [one, two] = [1, 2].map(|threads| run(format!("--threads {threads}")));
    assert_eq!([one.1, two.1], [14_772_512; 2]);
    println!(
        "16 queens: {:.2} s on one thread, {:.2} s on two, {:.2} times faster",
        one.0,
        two.0,
        one.0 / two.0
    );
    let shards: Vec<(f64, u64)> =
        (1..=SHARDS).map(|index| run(format!("--threads 1 --shard {index}/{SHARDS}"))).collect();
    assert_eq!(shards.iter().map(|shard| shard.1).sum::<u64>(), 14_772_512);
    let mean = shards.iter().map(|shard| shard.0).sum::<f64>() / SHARDS as f64;
    println!(
        "{SHARDS} shards: mean {mean:.3} s, slowest {:.2} times that",
        shards.iter().map(|shard| shard.0).fold(0.0, f64::max) / mean
    );
}

/// One run's seconds and count.
fn race_alone(command: &mut std::process::Command) -> (f64, u64) {
    let (seconds, out) = time_once(command);
    (seconds, out.trim().parse().unwrap())
}
