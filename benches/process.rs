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
    if wanted("read") {
        read();
    }
}

/// Reading alone, in the library, and the binary's memory on the same text.
fn read() {
    const PUZZLES: usize = 500_000;
    let model = xsolve::Model::bundled("sudoku").unwrap();
    let solver = xsolve::Solver::new(&model).unwrap();
    let made = solver.generate(&xsolve::Generate::new(0).count(1000)).unwrap();
    // `P` is the puzzle, and `S` its solution.
    for (format, start, record, end) in [
        ("lines", "", "P\n", ""),
        ("CSV", "quizzes,solutions\n", "P,S\n", ""),
        ("CSV, third column", "id,solution,puzzle\n", "7,S,P\n", ""),
        ("JSON Lines", "", "{\"puzzle\":\"P\",\"solution\":\"S\"}\n", ""),
        ("one JSON list", "[", "\"P\",", "[]]"),
        ("XML", "<games>", "<game data='P'/>\n", "</games>"),
    ] {
        let write = |made: &xsolve::Generated| {
            record.replace('P', &model.line(&made.puzzle)).replace('S', &model.line(&made.solution))
        };
        let records = made.iter().map(write).collect::<String>().repeat(PUZZLES / made.len());
        let text = format!("{start}{records}{end}");

        let began = std::time::Instant::now();
        let boards = model.read_boards(format, text.as_bytes()).zip(made.iter().cycle());
        let right = boards.filter(|(read, made)| read.as_ref().unwrap().board == made.puzzle).count();
        let nanoseconds = began.elapsed().as_nanos() / PUZZLES as u128;
        assert_eq!(right, PUZZLES);

        let megabytes = peak_megabytes(xsolve("count --limit 2").arg(scratch_file(&text).path()));
        println!("reading {format}: {nanoseconds} ns a puzzle; counted in {megabytes:.1} MB");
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
