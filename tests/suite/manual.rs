//! Runs the tutorial: each YAML block is saved under the name in its first line, and each `$` command
//! must print what follows it. A line of `…` stands for any further output.

use crate::support::run_in;

#[test]
fn the_tutorial_is_true() {
    let folder = tempfile::tempdir().unwrap();
    let mut commands = 0;
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        if let Some(yaml) = block.strip_prefix("yaml\n# ") {
            let (file, text) = yaml.split_once('\n').unwrap();
            std::fs::write(folder.path().join(file), format!("# {file}\n{text}")).unwrap();
        }
        for session in block.split("\n$ xsolve ").skip(1) {
            let (command, expected) = session.split_once('\n').unwrap_or((session, ""));
            let ran = run_in(folder.path(), &command.split(' ').collect::<Vec<_>>(), "");
            let shown = if ran.status == 0 { ran.out } else { ran.err };
            match expected.split_once('…') {
                Some((start, _)) => assert!(shown.starts_with(start), "{command}: {shown}"),
                None => assert_eq!(shown.trim_end(), expected.trim_end(), "{command}"),
            }
            commands += 1;
        }
    }
    assert!(commands >= 5);
}
