//! Whole runs of the binary: start-up, streaming and threads.

mod support;

use support::{peak_megabytes, scratch_file, time, wanted, xsolve};

fn main() {
    if wanted("start") {
        let (seconds, out) = time(&mut xsolve("--model hexagram.yaml"));
        assert!(out.ends_with("48 solutions\n"));
        println!("hexagram, whole process: {:.2} ms", seconds * 1e3);
    }
    if wanted("long") {
        let [one, two] = [1, 2].map(|threads| {
            let (seconds, out) = time(&mut xsolve(&format!("count --limit 20000000 --threads {threads}")));
            assert_eq!(out, "20000000+\n");
            seconds
        });
        println!(
            "20 million solutions of one puzzle: {one:.2} s on one thread, {two:.2} s on two, {:.2} times faster",
            one / two
        );
    }
    if wanted("batch") {
        batch();
    }
}

fn batch() {
    const PUZZLES: usize = 1_000_000;
    let made = xsolve("generate -n 10000 --seed 0 --format line").output().unwrap().stdout;
    let file = scratch_file(&String::from_utf8(made).unwrap().repeat(PUZZLES / 10_000));
    let [one, two] = [1, 2].map(|threads| {
        let (seconds, out) = time(xsolve(&format!("count --limit 2 --threads {threads}")).arg(file.path()));
        assert!(out == "1\n".repeat(PUZZLES));
        seconds
    });
    println!("a million puzzles: {one:.3} s on one thread, {two:.3} s on two, {:.2} times faster", one / two);
    println!(
        "a million puzzles, solved: {:.1} MB",
        peak_megabytes(xsolve("solve --format line").arg(file.path()))
    );
}
