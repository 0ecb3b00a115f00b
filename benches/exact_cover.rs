//! Exact-cover files beside their peers, counts without listing, threads and shards. Whole process.

mod support;

use support::{data, geometric_mean, peers, race, table, time, wanted, xsolve};
use xsolve::ExactCover;

fn main() {
    if let Some(expected) = data("exact-cover/expected.tsv") {
        files(&expected);
    }
    if wanted("counts") {
        counts();
    }
    if wanted("queens") {
        queens();
    }
}

fn files(expected: &std::path::Path) {
    let (peers, mut ratios) = (peers("exact-cover"), [Vec::new(), Vec::new()]);
    // Multiplicities stay with Dancing Links, and a row marked `>` was too long for the peers.
    let raced = |row: &Vec<String>| {
        (row[0].starts_with("knuth-xcc") || row[0].starts_with("pent")) && !row[2].starts_with('>')
    };
    for row in table(expected).into_iter().filter(|row| raced(row) && wanted(&format!("files {}", row[0]))) {
        let file = expected.with_file_name(&row[0]);
        let times =
            race(xsolve("count --threads 1 --model").arg(&file), &peers, &file, &format!("{}\n", row[1]), 1);
        let (listing, out) =
            time(xsolve("solve --limit 1000000000000 --format line --threads 1 --model").arg(&file));
        assert!(out.ends_with(&format!("\t{}\n", row[1])));
        print!("{:<34} count {:>7.3} s  listing {listing:>7.3} s", row[0], times[0].1);
        if let Some((name, best)) = times[1..].iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
            print!("  {name} {best:>7.3} s  {:.1}x  {:.1}x", best / times[0].1, best / listing);
            ratios[0].push(best / times[0].1);
            ratios[1].push(best / listing);
        }
        println!();
    }
    if !ratios[0].is_empty() {
        println!(
            "geometric mean: counting {:.1}x, listing {:.1}x",
            geometric_mean(&ratios[0]),
            geometric_mean(&ratios[1])
        );
    }
}

fn saved(ending: &str, write: impl FnOnce(&std::fs::File) -> std::io::Result<()>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::with_suffix(ending).unwrap();
    write(file.as_file()).unwrap();
    file
}

fn counts() {
    let model = |yaml: &str| saved(".yaml", |mut file| std::io::Write::write_all(&mut file, yaml.as_bytes()));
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
    let (seconds, out) = support::time_once(command);
    (seconds, out.trim().parse().unwrap())
}
