//! The command line's contract, on the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;
use xsolve::{Engine, Generate, Generated, Search, Solver};

use crate::support::{EASY, EASY_SOLVED, run, run_in, solver};

#[test]
fn the_hexagram_is_a_star_with_48_solutions() {
    let ran = run("--model hexagram.yaml", "");
    let shape: String = ran.out.chars().map(|c| if c.is_ascii_digit() { 'o' } else { c }).collect();
    assert_eq!(shape, "      o\no   o   o   o\n  o       o\no   o   o   o\n      o\noo solutions\n");
    assert!(ran.out.ends_with("48 solutions\n") && ran.err.contains("empty board"));
    assert!(run("-m hexagram", "1 0 0 0 0 0 2 0 0 0 0 0\n").out.ends_with("\n4 solutions\n"));
}

#[test]
fn line_and_json_are_stable() {
    let input = format!("{EASY}\n{}\n11{}\n", &EASY[2..], ".".repeat(79));
    let line = run("--format line", &input);
    assert_eq!((line.status, line.out), (2, format!("{EASY_SOLVED}\t1\nerror\n-\t0\n")));
    assert!(
        line.err.contains("standard input:2: the puzzle has 79 cells") && line.err.contains("r1c1 and r1c2")
    );
    let json = run("solve --format json", &input).json();
    assert_eq!(json[0], json!({"count": "1", "exact": true, "solutions": [EASY_SOLVED]}));
    assert!(json[1]["error"].as_str().unwrap().contains("79 cells"));
    assert_eq!(json[2], json!({"count": "0", "exact": true, "solutions": []}));
    assert_eq!(run("count --limit 7 --format json", "").json(), [json!({"count": "7", "exact": false})]);
    assert!(run("solve --format line", "").out.ends_with("\t1000+\n"));
}

#[test]
fn all_lists_each_solution() {
    let ran = run("-m hexagram --all --format line", "1.....2.....\n1...........\n");
    assert_eq!(ran.out.split("\n\n").map(|block| block.lines().count()).collect::<Vec<_>>(), [4, 12]);
    assert_eq!(
        run("-m sudoku4 --all --format json", "").json()[0]["solutions"].as_array().unwrap().len(),
        288
    );
    assert_eq!(run("--all --limit 5 --format line", "").out.lines().count(), 5);
}

#[test]
fn exit_status_is_the_highest_that_applies() {
    for (args, stdin, status) in [
        ("solve -m hexagram", "11.1........", 1),
        ("count -m hexagram", "11.1........", 0),
        ("solve -", "", 2),
        ("solve missing.txt", "", 2),
        ("solve -m missing", "", 2),
        ("solve --limit 0", "", 2),
        ("cuont", "", 2),
        ("", "", 0),
        ("generate --clues 27 --symmetry rotate90", "", 3),
        ("generate -m killer -n 2", "", 3),
        ("generate --mask 2", "", 2),
        ("generate -m sudoku4 --from 1234123412341234", "", 2),
        ("generate -m sudoku4 --clues 2", "", 3),
        ("count --timeout 0.05", "", 3),
    ] {
        assert_eq!(run(args, stdin).status, status, "{args}");
    }
}

#[test]
fn a_batch_keeps_its_order_on_any_threads_and_cpu() {
    let puzzles = run("generate -n 300 --seed 1 --format json", "").json();
    let text = |key: &str, end: &str| {
        puzzles.iter().map(|made| made[key].as_str().unwrap().to_owned() + end).collect::<String>()
    };
    for threads in [1, 4] {
        assert_eq!(
            run(&format!("--format line --threads {threads}"), &text("puzzle", "\n")).out,
            text("solution", "\t1\n")
        );
    }
    let mut portable = assert_cmd::Command::new(env!("CARGO_BIN_EXE_xsolve"));
    portable.env("XSOLVE_PORTABLE", "1").args(["generate", "-n", "300", "--seed", "1", "--format", "line"]);
    portable.assert().stdout(text("puzzle", "\n"));
}

#[test]
fn generated_text_reads_back_in_any_symbols() {
    let made = run("generate -m jigsaw -n 3 --symbols elements", "");
    assert!(made.err.contains("--seed"));
    assert_eq!(run("count -m jigsaw --symbols elements", &made.out).out, "1\n1\n1\n");
}

#[test]
fn a_model_in_the_models_folder_needs_no_rebuild() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("models")).unwrap();
    std::fs::write(folder.path().join("models/mine.yaml"), run("models hexagram", "").out + "givens: {a: 1}")
        .unwrap();
    let ran = run_in(folder.path(), &["count", "-m", "mine", "--output", "count.txt"], "");
    assert_eq!(
        (ran.out.as_str(), std::fs::read_to_string(folder.path().join("count.txt")).unwrap().as_str()),
        ("", "12\n")
    );
    assert_eq!(run_in(folder.path(), &["count", "-m", "mine", "--puzzle", "............"], "").out, "48\n");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn export_is_knuths_format() {
    let ran = run("export -m hexagram --to dlx", "");
    let lines: Vec<&str> = ran.out.lines().filter(|line| !line.starts_with('|')).collect();
    assert_eq!((lines[0].split(' ').count(), lines.len() - 1), (12 + 6 * 4, 12 * 4));
    assert_eq!(lines[1], "r1c4 g1.1 g2.1");
}

#[test]
fn exported_clauses_have_one_model_per_solution() {
    let ran = run("export -m hexagram --to cnf", "1 0 0 0 0 0 2 0 0 0 0 0");
    assert!(ran.out.contains("\nc 1 r1c4 1\n"));
    let mut sat: cadical::Solver = cadical::Solver::new();
    for clause in ran.out.lines().filter(|line| !line.starts_with(['c', 'p'])) {
        sat.add_clause(
            clause.split(' ').map(|literal| literal.parse().unwrap()).filter(|&literal| literal != 0),
        );
    }
    let mut models = 0;
    while sat.solve() == Some(true) {
        let other: Vec<i32> =
            (1..=sat.max_variable()).map(|n| if sat.value(n) == Some(true) { -n } else { n }).collect();
        sat.add_clause(other);
        models += 1;
    }
    assert_eq!(models, 4);
}

#[test]
fn bench_compares_engines_and_survives_a_slow_one() {
    let rows = run("bench -m sudoku6 --engines dlx,dfs -n 5 --format json", "").json();
    assert_eq!(
        [&rows[0]["engine"], &rows[1]["engine"], &rows[1]["puzzles"]],
        [&json!("dlx"), &json!("dfs"), &json!(5)]
    );
    let endless = run(
        "bench --engines dfs --limit 999999999999 --timeout 0.02",
        &format!("{}\n", ".".repeat(81)).repeat(50),
    );
    assert_eq!(endless.status, 3);
    assert!(endless.out.contains("3 timed out, 47 not tried"));
}

#[test]
fn bench_times_a_templates_puzzles_with_their_clues() {
    let made = solver("killer-template").generate(&Generate::new(0).count(3)).unwrap();
    let search = Search::new().engine(Engine::Dlx).limit(2);
    let nodes =
        |made: Generated| Solver::new(&made.model.unwrap()).unwrap().solve(&made.puzzle, &search).nodes;
    let expected: u64 = made.into_iter().map(nodes).sum();
    let row =
        run("bench -m killer-template --engines dlx -n 3 --timeout 1000 --format json", "").json().remove(0);
    assert_eq!((&row["puzzles"], &row["nodes"]), (&json!(3), &json!(expected)));
}

fn spawn(args: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xsolve"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&["--all", "--puzzle", &".".repeat(81)]);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
#[cfg(unix)]
fn results_stream_and_ctrl_c_reports_the_count_so_far() {
    for engine in ["auto", "dlx", "dfs", "sat"] {
        let mut child = spawn(&["count", "--engine", engine, "--threads", "1"]);
        let (mut stdin, mut lines) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        writeln!(stdin, "{EASY}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "1");
        writeln!(stdin, "{}", ".".repeat(81)).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert!(lines.next().unwrap().unwrap().ends_with('+'));
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let (help, completions) = (run("--help", "").out, run("completions bash", "").out);
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").collect();
    assert!(commands.len() > 10 && !completions.contains("serve-job"));
    for command in commands {
        assert!(
            run(&format!("{command} --help"), "").out.contains("Example") && completions.contains(command),
            "{command}"
        );
    }
    assert_eq!(run("--version", "").out.trim(), concat!("xsolve ", env!("CARGO_PKG_VERSION")));
}
