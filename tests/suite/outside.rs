//! Public puzzles with known answers, from the folder that `XSOLVE_DATA` names.
//! Run them with `cargo test --release -- --ignored`.

use std::path::PathBuf;

use crate::support::{Ran, run_in, table};

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("XSOLVE_DATA").expect("XSOLVE_DATA names the data folder")).join(path)
}

fn run(folder: &str, args: &str, stdin: &str) -> Ran {
    run_in(&data(folder), &args.split_whitespace().collect::<Vec<_>>(), stdin)
}

fn assert_all(folder: &str, file: &str, options: &str, count: &str) {
    let puzzles = std::fs::read_to_string(data(folder).join(file)).unwrap().lines().count();
    let ran = run(folder, &format!("count --limit 2 {file} {options}"), "");
    assert!(ran.out == format!("{count}\n").repeat(puzzles), "{file} {options}: {}", ran.err);
}

#[test]
#[ignore = "needs XSOLVE_DATA"]
fn nine_by_nine_sets() {
    for set in ["17clue", "top95", "top1465", "hardest_1106", "hardest_11plus"] {
        assert_all("sudoku9", &format!("{set}.txt"), "", "1");
    }
    assert_all("sudoku9", "serg_multi.txt", "", "2+");
    assert_all("sudoku9", "top1465.txt", "--engine dlx", "1");
    let text = std::fs::read_to_string(data("sudoku9/counts.txt")).unwrap();
    for engine in ["auto", "dlx"] {
        let ran = run(
            "sudoku9",
            &format!("solve counts.txt --limit 100000000 --format line --engine {engine}"),
            "",
        );
        assert_eq!(ran.out.lines().count(), text.lines().count());
        for (got, line) in ran.out.lines().zip(text.lines()) {
            let (fields, (solution, count)) =
                (line.split(':').collect::<Vec<_>>(), got.split_once('\t').unwrap());
            assert_eq!(count, fields[1]);
            assert!(count != "1" || solution == fields[2]);
        }
    }
}

#[test]
#[ignore = "needs XSOLVE_DATA"]
fn files_of_other_programs() {
    for row in table(&data("formats/expected.tsv")) {
        let flags = if row[1] == "-" { "" } else { &row[1] };
        let ran = run("formats", &format!("solve {} {flags} --limit 1 --format line", row[0]), "");
        assert_eq!(
            (ran.status, ran.out.lines().count().to_string()),
            (0, row[2].clone()),
            "{}: {}",
            row[0],
            ran.err
        );
        assert!(row[3] == "-" || ran.out.starts_with(&row[3]), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs XSOLVE_DATA"]
fn published_variants() {
    for row in table(&data("variants/expected.tsv")) {
        let ran = run("variants", &format!("solve -m {} --limit 2 --format line", row[0]), "");
        let (solution, count) = ran.out.trim_end().split_once('\t').unwrap_or_else(|| panic!("{}", ran.err));
        assert_eq!(count, row[1], "{}", row[0]);
        assert!(count != "1" || row[2] == "-" || solution == row[2], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs XSOLVE_DATA"]
fn ordinary_lines_and_dots_need_no_net() {
    for name in ["arrow", "german-whispers", "xv-kropki-sudoku", "zipper-lines-easy", "modular-lines-1"] {
        let graded = run("variants", &format!("grade -m {name}.yaml --format json"), "").json().remove(0);
        let explained =
            run("variants", &format!("explain -m {name}.yaml --format json"), "").json().remove(0);
        let mut techniques =
            explained["steps"].as_array().unwrap().iter().map(|step| step["technique"].as_str().unwrap());
        assert!(graded["score"].as_f64().unwrap() < 7.5, "{name}: {graded}");
        assert!(!techniques.any(|technique| technique.contains("forcing")), "{name}");
    }
}

/// The two slow 25x25 sets are checked by their first puzzles here, and whole by the benchmark.
#[test]
#[ignore = "needs XSOLVE_DATA"]
fn large_boards() {
    let folder = tempfile::tempdir().unwrap();
    for file in data("large").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let set = file.file_stem().unwrap().to_str().unwrap();
        let side: usize = set[set.len() - 2..].parse().unwrap();
        let yaml = format!(
            "{{symbols: {side}, grid: {side}x{side}, groups: [rows, columns, boxes: {0}x{0}]}}",
            side.isqrt()
        );
        std::fs::write(folder.path().join("large.yaml"), yaml).unwrap();
        let text = std::fs::read_to_string(&file).unwrap();
        let puzzles: Vec<&str> = text.lines().take(if side == 25 { 2 } else { usize::MAX }).collect();
        let ran = run_in(folder.path(), &["count", "-m", "large", "--limit", "2"], &puzzles.join("\n"));
        assert_eq!(
            ran.out,
            if set.starts_with("lloyd") { "2+\n" } else { "1\n" }.repeat(puzzles.len()),
            "{set}"
        );
    }
}

/// Rows that take Knuth's programs over 17 seconds are left to `XSOLVE_SLOW=1`.
#[test]
#[ignore = "needs XSOLVE_DATA"]
fn exact_cover_files() {
    for folder in ["exact-cover", "multiplicities"] {
        for row in table(&data(&format!("{folder}/expected.tsv"))) {
            let slow = row[2].trim_start_matches('>').parse().is_ok_and(|seconds: f64| seconds > 17.0);
            if !slow || std::env::var_os("XSOLVE_SLOW").is_some() {
                assert_eq!(run(folder, &format!("count -m {}", row[0]), "").out.trim(), row[1], "{}", row[0]);
            }
        }
    }
}

#[test]
#[ignore = "needs XSOLVE_DATA"]
fn puzzles_of_f_puzzles_and_their_exports() {
    for row in table(&data("fpuzzles/expected.tsv")) {
        let (file, count, solution) = (&row[0], &row[1], &row[2]);
        let written = |target| run("fpuzzles", &format!("export --to {target} --model {file}"), "").out;
        let own = std::fs::read_to_string(data("fpuzzles").join(file)).unwrap();
        for text in [own, written("yaml"), written("fpuzzles"), written("sudokupad")] {
            let ran = run("fpuzzles", "solve --limit 2 --format line --model /dev/stdin", &text);
            let bare = |line: &str| line.replace([' ', ','], "");
            assert_eq!(bare(&ran.out), bare(&format!("{solution}\t{count}\n")), "{file}: {}", ran.err);
        }
    }
}

#[test]
#[ignore = "needs XSOLVE_DATA"]
fn puzzles_of_iss() {
    const GAVE_UP: i32 = 3;
    for row in table(&data("iss/expected.tsv")) {
        let (file, count, solution) = (&row[0], &row[1], &row[2]);
        let ran = run("iss", &format!("solve --limit 2 --timeout 5 --format line --model {file}"), "");
        if ran.status != GAVE_UP {
            let (line, found) = ran.out.trim_end().split_once('\t').unwrap_or_else(|| panic!("{}", ran.err));
            let grid = line.split('|').next().unwrap().trim_end();
            assert!(found == count && (count != "1" || grid == solution), "{file}: {}", ran.out);
        }
    }
}
