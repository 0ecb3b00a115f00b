//! Files of several models.

use xsolve::{ErrorKind, Model, Monitor, Search};

use crate::support::{Ran, run, run_in};

const MODEL_BYTES: usize = 4 << 20;

/// Runs the binary with `--model` naming a file of these bytes.
fn with_file(args: &str, bytes: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.yaml"), bytes).unwrap();
    let args: Vec<&str> = args.split(' ').chain(["-m", "all.yaml"]).collect();
    run_in(folder.path(), &args, "")
}

/// The text with each kind of line end, and in UTF-16.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.into(), text.replace('\n', "\r").into(), windows.into(), wide]
}

#[test]
fn every_way_to_part_two_documents_gives_two_models() {
    for text in [
        "extends: sudoku4\n---\nextends: hexagram",
        "---\nextends: sudoku4\n--- # the star\nextends: hexagram\n---\n",
        "# two\n---\n---\nextends: sudoku4\n...\n---\n  # none\n...\n---\t\nextends: hexagram\n...\n",
        "extends: sudoku4\n... # over\nextends: hexagram\n",
        "%YAML 1.2\n---\nextends: sudoku4\n...\n%YAML 1.2\n%TAG !e! tag:e,2000:\n---\nextends: hexagram\n",
        "--- {extends: sudoku4}\n--- {extends: hexagram}\n",
        "Two puzzles\n---\nextends: sudoku4\n---\nThe star\nextends: hexagram\n",
        "```yaml\n---\nextends: sudoku4\n---\n\u{feff}extends: hexagram\n---\n```\n",
        "extends: sudoku4\ndescription: |\n  ---\n  ...\n\u{feff}---\nextends: hexagram\n",
    ] {
        for bytes in encodings(text) {
            let ran = with_file("count", bytes);
            assert_eq!((ran.status, ran.out.as_str()), (0, "288\n48\n"), "{text:?}: {}", ran.err);
        }
    }
}

#[test]
fn markers_around_one_model_make_no_collection() {
    for text in [
        "---\nextends: hexagram\n...\n",
        "extends: hexagram\n---\n# no more\n",
        "%YAML 1.1\n--- # star\nextends: hexagram",
        "A star\n---\nextends: hexagram",
        "A star\n--- {extends: hexagram}",
        "--- !!map\nextends: hexagram",
    ] {
        assert_eq!(Model::from_yaml("one.yaml", text).unwrap().symbols().len(), 4, "{text:?}");
        for bytes in encodings(text) {
            assert_eq!(with_file("count --puzzle 1...........", bytes).out, "12\n", "{text:?}");
        }
    }
}

#[test]
fn rows_of_blanks_that_are_not_indented_end_no_model() {
    let ran = with_file("count", "symbols: 3\ngrid: 3x3\ngivens: |\n...\n1..\n...\n");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
}

#[test]
fn a_bad_model_gets_an_error_and_the_others_go_on() {
    let overflow = "extends: sudoku4\nrules: [{cells: r1c1, holds: a * 9223372036854775807 > 0}]";
    let too_long = format!("extends: sudoku4\n# {}", "x".repeat(MODEL_BYTES));
    for (bad, line) in [
        ("extends: sudoku4\ngropus: []", 4),
        ("extends: sudoku4\nname: a: b", 4),
        ("# nothing but\nname: x", 4),
        ("stray words", 3),
        ("extends: sudoku4\nname: \0", 4),
        (overflow, 4),
        (&too_long, 3),
    ] {
        for bytes in encodings(&format!("extends: sudoku4\n---\n{bad}\n---\nextends: hexagram\n")) {
            let ran = with_file("count", bytes);
            assert_eq!((ran.status, ran.out.as_str()), (2, "288\nerror\n48\n"), "{}", ran.err);
            assert!(ran.err.contains(&format!("all.yaml:{line}: ")), "{}", ran.err);
        }
    }
    let ran = with_file("count --format json", b"name: \"caf\xe9\n---\nextends: hexagram\n");
    assert!(ran.json()[0]["error"].as_str().unwrap().starts_with("all.yaml:1: the file is not UTF-8"));
    assert_eq!(ran.json()[1]["count"], "48");
    let ran = with_file("count", "extends=sudoku4\n---\nextends: hexagram\n");
    assert!(ran.out == "error\n48\n" && ran.err.contains("all.yaml:1: "), "{}", ran.err);
    let ran = with_file("count --symbols a,b,c,d", "extends: sudoku6\n---\nextends: hexagram\n");
    assert!(ran.out == "error\n48\n" && ran.err.contains("all.yaml:1: "), "{}", ran.err);
}

#[test]
fn a_model_whose_reading_is_stopped_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.yaml");
    std::fs::write(&path, "name: one\n---\nname: two\n---\nname: three\nextends: hexagram\n").unwrap();
    let mut models = Model::stream(path.to_str().unwrap()).unwrap();
    let (patient, cancelled) = (Monitor::new(), Monitor::new());
    cancelled.cancel();
    let mut next = |monitor| models.next_within(&Search::new().monitor(monitor));
    assert_eq!(next(&patient).unwrap().unwrap_err().line(), Some(1));
    assert!(next(&cancelled).unwrap().unwrap().is_none());
    assert_eq!(next(&patient).unwrap().unwrap().unwrap().name(), "three");
    assert!(next(&cancelled).is_none());
}

#[test]
fn the_size_limit_is_on_each_model() {
    let model = format!("# {}\nextends: hexagram\n", "x".repeat(MODEL_BYTES / 2));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.yaml");
    std::fs::write(&path, [model.as_str(); 3].join("---\n")).unwrap();
    assert_eq!(Model::load_all(path.to_str().unwrap()).unwrap().len(), 3);
    assert_eq!(run_in(folder.path(), &["count", "-m", "all.yaml"], "").out, "48\n48\n48\n");
    std::fs::write(&path, model.repeat(2)).unwrap();
    assert_eq!(Model::from_path(&path).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn what_generate_writes_is_read_back() {
    let template = "name: \"odd \\uFFFF\\n---\"\nextends: sudoku4\nrules: [{every: orthogonal, holds: a + b == clue, clue: \"?\"}]";
    let made = with_file("generate -n 3 --seed 1 --format yaml", template);
    assert_eq!(with_file("count", made.out).out, "1\n1\n1\n");
}

#[test]
fn commands_for_one_model_refuse_a_collection() {
    let text = "extends: sudoku4\n---\nextends: hexagram\n";
    for args in ["generate", "export --to dlx", "bench", "count --puzzle 1..........."] {
        let ran = with_file(args, text);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains("collection"),
            "{args}: {}",
            ran.err
        );
    }
    assert_eq!(Model::from_yaml("two.yaml", text).unwrap_err().line(), Some(3));
}

#[cfg(unix)]
#[test]
fn a_pipe_gets_results_before_it_ends() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_xsolve"));
    command.args(["count", "-m", "/dev/stdin"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    pipe.write_all(b"extends: sudoku4\n---\nextends: hexagram\n---\n").unwrap();
    assert_eq!(results.by_ref().take(2).collect::<Vec<_>>(), ["288", "48"]);
    pipe.write_all(b"extends: sudoku4\n").unwrap();
    drop(pipe);
    assert_eq!(results.collect::<Vec<_>>(), ["288"]);
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_model_without_end_is_refused() {
    let ran = run("count -m /dev/zero", "");
    assert!(ran.status == 2 && ran.err.contains("nothing after it was read"), "{}", ran.err);
}
