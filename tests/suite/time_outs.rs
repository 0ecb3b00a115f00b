//! What each command says when its time is up before it begins.

use serde_json::json;

use crate::support::{EASY, Ran, run, run_in};

/// A nanosecond has passed by the first look at the clock.
const EXPIRED: &str = "--timeout 0.000000001";

fn expired(args: &str, stdin: &str) -> Ran {
    let ran = run(&format!("{args} {EXPIRED}"), stdin);
    assert_eq!(ran.status, 3, "{args}: {}", ran.err);
    ran
}

fn keys(result: &serde_json::Value) -> Vec<&String> {
    result.as_object().unwrap().keys().collect()
}

#[test]
fn no_engine_claims_a_count() {
    for engine in ["auto", "dlx", "dfs", "sat"] {
        assert_eq!(expired(&format!("count --engine {engine}"), EASY).out, "0+\n");
        assert_eq!(expired(&format!("count --engine {engine} --shard 1/2"), "").out, "0+\n");
        assert_eq!(expired(&format!("solve --engine {engine} --format line"), EASY).out, "-\t0+\n");
    }
}

#[test]
fn a_shard_that_was_stopped_before_its_fingerprint_is_not_merged() {
    let ran = expired("count -m sudoku25 --shard 1/1 --format json", "");
    assert_eq!(ran.json(), [json!({"shard": "1/1", "fingerprint": null, "count": "0", "exact": false})]);
    let merged = run("merge", &ran.out);
    assert!(merged.status == 2 && merged.err.contains("did not finish"), "{}", merged.err);
}

#[test]
#[cfg(unix)]
fn waiting_for_a_model_does_not_end_the_command() {
    // Longer than loading is ever allowed under this time-out.
    let script =
        format!(r#"(sleep 0.6; echo 'extends: sudoku4') | "$0" count -m /dev/stdin --no-stdin {EXPIRED}"#);
    let ran = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_xsolve")])
        .output()
        .unwrap();
    assert_eq!(ran.stdout, b"0+\n", "{ran:?}");
}

#[test]
fn an_estimate_without_samples_is_only_a_lower_bound() {
    let ran = expired("count --estimate", "");
    assert!(ran.out.starts_with("at least ") && ran.err.contains("no estimate"), "{}", ran.out);
    let json = expired("count --estimate --format json", "").json().remove(0);
    assert_eq!((&json["high"], &json["samples"]), (&json!(null), &json!(0)));
}

#[test]
fn reasoning_says_that_it_is_unfinished() {
    assert_eq!(expired("grade --format line", EASY).out, "unknown\t-\t-\n");
    assert!(expired("explain", EASY).out.contains("the time ran out"));
    assert!(expired("explain --format line", EASY).err.contains("unfinished: the time ran out"));
    assert!(expired("check", EASY).out.starts_with("Unfinished: the time ran out."));
}

#[test]
fn generating_gives_up_and_bench_times_nothing_in_its_place() {
    for command in ["generate --seed 1", "generate -m killer-template --seed 1", "bench"] {
        let ran = expired(command, "");
        assert!(ran.out.is_empty() && ran.err.contains("time"), "{command}: {}", ran.err);
    }
}

#[test]
fn bench_gives_no_ratio_to_an_engine_that_timed_out() {
    let ran = expired("bench --engines dlx,dfs", EASY);
    assert_eq!(ran.out.matches(" -  1 timed out").count(), 2, "{}", ran.out);
}

#[test]
fn a_page_is_still_drawn_but_holds_no_answer_that_is_not_proved() {
    let folder = tempfile::tempdir().unwrap();
    let args = format!("render -o page.html {EXPIRED}");
    assert_eq!(run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), EASY).status, 3);
    assert!(std::fs::read_to_string(folder.path().join("page.html")).unwrap().contains(r#""solution":null"#));
}

/// Two quick models, and between them one that is read at once but takes seconds to compile.
fn collection_with_a_slow_model() -> tempfile::TempDir {
    let rule = |clue| {
        let holds = "(a*b*c*d*e + step*clue) % 99991 != a+b+c+d+e+f";
        format!("  - {{cells: r1c1-r1c6, clue: {clue}, for: {{step: 1..200}}, holds: {holds}}}\n")
    };
    let slow = format!("symbols: 12\ngrid: 1x6\nrules:\n{}", (1..200).map(rule).collect::<String>());
    let folder = tempfile::tempdir().unwrap();
    let models = format!("extends: sudoku4\n---\n{slow}---\nextends: sudoku4\n");
    std::fs::write(folder.path().join("three.yaml"), models).unwrap();
    folder
}

#[test]
fn a_model_that_is_not_compiled_in_time_keeps_its_place_in_a_collection() {
    let folder = collection_with_a_slow_model();
    let run = |command: &str| {
        let args = format!("{command} -m three.yaml {EXPIRED}");
        let ran = run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == 3 && ran.err.contains("model 2 was being compiled"), "{command}: {}", ran.err);
        ran
    };
    for command in ["solve", "count", "count --shard 1/2", "count --estimate", "check", "grade", "explain"] {
        let results = run(&format!("{command} --format json")).json();
        assert_eq!(results.len(), 3, "{command}");
        assert_eq!(keys(&results[1]), keys(&results[0]), "{command}");
    }
    for (command, line) in
        [("solve", "-\t0+"), ("count", "0+"), ("check", "unknown"), ("grade", "unknown\t-\t-")]
    {
        assert_eq!(run(&format!("{command} --format line")).out.lines().nth(1), Some(line));
    }
    run("render -o page.html");
    assert!(std::fs::read_to_string(folder.path().join("page.html")).unwrap().contains("Puzzle 2"));
}

/// A quick model, and then a short one that takes many seconds to read: it extends thirty files of 1 MB.
fn collection_with_a_long_lineage() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let values = "1, ".repeat(330_000);
    for number in 0..30 {
        write(&format!("{number}.yaml"), &format!("extends: {}.yaml\nvalues: [{values}]", number + 1));
    }
    write("30.yaml", "extends: sudoku4");
    write("two.yaml", "extends: sudoku4\n---\nextends: 0.yaml\nvalues: [1, 2, 3, 4]\n");
    folder
}

#[test]
fn a_model_that_is_not_read_in_time_keeps_its_place_in_a_collection() {
    let folder = collection_with_a_long_lineage();
    let run = |command: &str| {
        let args = format!("{command} -m two.yaml {EXPIRED}");
        let ran = run_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == 3 && ran.err.contains("model 2 was being read"), "{command}: {}", ran.err);
        ran
    };
    for command in ["solve", "count", "check", "grade", "explain"] {
        let results = run(&format!("{command} --format json")).json();
        assert_eq!(results.len(), 2, "{command}");
        assert_eq!(keys(&results[1]), keys(&results[0]), "{command}");
    }
    assert_eq!(run("count").out, "0+\n0+\n");
    assert_eq!(run("check").out.matches("Unfinished: the time ran out.").count(), 2);
    run("render -o page.html");
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("Puzzle 1") && !page.contains("Puzzle 2"));
}
