//! `--output` against what a shell's `>` does, on real files and descriptors.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use tempfile::TempDir;

use crate::support::EASY;

const XSOLVE: &str = env!("CARGO_BIN_EXE_xsolve");
const NOBODY: u32 = 65534;

/// A folder for scripts, in which `count FILE` writes `48` to that file.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn is_of_root(&self) -> bool {
        self.0.path().metadata().unwrap().uid() == 0
    }

    fn shell(&self, program: &Path, script: &str) -> Command {
        let count = r#"count() { "$X" count -m hexagram --puzzle ............ -o "$1"; }"#;
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{count}\n{script}")]).env("X", program).current_dir(&self.0);
        command
    }

    fn run(&self, script: &str) -> Output {
        self.shell(XSOLVE.as_ref(), script).output().unwrap()
    }

    fn succeed(&self, script: &str) {
        let ran = self.run(script);
        assert!(ran.status.success(), "{script}: {ran:?}");
    }

    /// Root may write anything, so it hands the script to another user, with a copy of the binary that is in reach.
    fn run_unprivileged(&self, script: &str) -> Output {
        if !self.is_of_root() {
            return self.run(script);
        }
        self.succeed(r#"cp "$X" xsolve; chmod 777 ."#);
        self.shell(&self.path("xsolve"), script).uid(NOBODY).gid(NOBODY).output().unwrap()
    }

    /// A run that has opened its output, written results to it, and waits for more puzzles.
    fn start_writing(&self, before: &str) -> Child {
        let script = format!(r#"{before} exec "$X" count -o out"#);
        let mut child = self.shell(XSOLVE.as_ref(), &script).stdin(Stdio::piped()).spawn().unwrap();
        // This is far more than a pipe and a reader's buffer hold, so most of it has been solved when it returns.
        let puzzles = format!("{EASY}\n").repeat(20_000);
        child.stdin.as_ref().unwrap().write_all(puzzles.as_bytes()).unwrap();
        assert!(child.try_wait().unwrap().is_none());
        child
    }
}

#[test]
fn a_descriptor_shares_its_offset_and_its_append_mode() {
    let mut names =
        vec![("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/1", 1), ("/dev/fd/7", 7), ("link", 7)];
    if cfg!(target_os = "linux") {
        names.extend([("/proc/self/fd/2", 2), ("/proc/thread-self/fd/7", 7), ("descriptors/7", 7)]);
    }
    for (name, number) in names {
        let folder = Folder::new();
        folder.succeed("ln -s /dev/fd/7 inner; ln -s inner link; ln -s /dev/fd descriptors");
        folder.succeed(&format!("(echo a >&{number}; count {name}; echo b >&{number}) {number}> f"));
        assert_eq!(folder.read("f"), "a\n48\nb\n", "{name}");
        folder.succeed(&format!("count {name} {number}>> f"));
        assert_eq!(folder.read("f"), "a\n48\nb\n48\n", "{name}");
    }
}

#[test]
fn what_a_shell_cannot_open_is_refused() {
    let folder = Folder::new();
    folder.succeed("mkdir folder; ln -s loop loop; ln -s missing/out astray");
    for name in ["/dev/fd/3 3>&-", "folder", "new/", "loop", "astray", "missing/out"] {
        let ran = folder.run(&format!("count {name}"));
        assert_eq!(ran.status.code(), Some(2), "{name}: {ran:?}");
    }
    for name in ["''", "new/."] {
        // This count would never end, so the refusal must come first.
        let ran = folder.run(&format!(r#""$X" count --no-stdin -o {name}"#));
        assert_eq!(ran.status.code(), Some(2), "{name}: {ran:?}");
    }
    assert_eq!(folder.names(), ["astray", "folder", "loop"]);
}

#[test]
fn a_fifo_is_written_to_and_stays_one() {
    let folder = Folder::new();
    folder.succeed("mkfifo pipe; cat pipe > f & count pipe; wait; test -p pipe");
    assert_eq!(folder.read("f"), "48\n");
}

#[test]
fn links_lead_to_the_result() {
    let folder = Folder::new();
    folder.succeed("mkdir a; ln -s a/second first; ln -s ../end a/second");
    for _dangling_and_then_not in 0..2 {
        folder.succeed("count first; test -L first && test -L a/second");
        assert_eq!(folder.read("end"), "48\n");
        fs::write(folder.path("end"), "old").unwrap();
    }
    for old in ["", "x", "longer than the result"] {
        folder.succeed(&format!("rm -f one two; printf '{old}' > one; ln one two; count one"));
        assert_eq!([folder.read("one"), folder.read("two")], ["48\n"; 2]);
    }
}

#[test]
fn a_file_that_the_caller_holds_open_stays_that_file() {
    let folder = Folder::new();
    for number in [1, 2, 7] {
        folder.succeed(&format!("exec {number}>> f; count f; echo later >&{number}"));
        assert_eq!(folder.read("f"), "48\nlater\n", "{number}");
    }
    assert_eq!(folder.run("echo old > f; exec 7< f; count f; cat <&7").stdout, b"48\n");
}

#[test]
fn the_output_may_be_an_input() {
    let folder = Folder::new();
    for before in ["", "ln f other;"] {
        fs::write(folder.path("f"), format!("{EASY}\n").repeat(5000)).unwrap();
        folder.succeed(&format!(r#"{before} "$X" count f -o f"#));
        assert_eq!(folder.read("f"), "1\n".repeat(5000));
    }
}

#[test]
fn an_input_is_not_replaced_by_results_with_gaps() {
    let folder = Folder::new();
    let (good, bad) = (format!("{EASY}\n"), format!("{EASY}\n{}\n", &EASY[1..]));
    for (content, args, status) in [
        ("PK\x03\x04\0", "solve f -o f", 2),
        (&bad, "solve f -o ./f", 2),
        (&bad, "grade -o f < f", 2),
        (&bad, "check f -o soft", 2),
        (&bad, "explain hard -o f", 2),
        (&bad, "render f -o soft.svg", 2),
        (&bad, "bench --engines dlx f -o f", 2),
        (&good, "solve f -o f --timeout 0.000000001", 3),
        ("extends: hexagram\n---\nextends: nothing\n", "count -m f -o f", 2),
        ("extends: hexagram\n---\nextends: nothing\n", "count -m all -o models/all.yaml", 2),
        ("{symbols: 2, grid: 1x2, groups: [rows]}", "generate -m f -n 99 --seed 1 -o f", 3),
    ] {
        fs::write(folder.path("f"), content).unwrap();
        folder.succeed(
            "mkdir -p models; ln -f f hard; ln -sf f soft; ln -sf f soft.svg; ln -sf ../f models/all.yaml",
        );
        let ran = folder.run(&format!(r#""$X" {args}"#));
        assert_eq!(ran.status.code(), Some(status), "{args}: {ran:?}");
        assert!(String::from_utf8_lossy(&ran.stderr).contains("is kept as it was"), "{args}: {ran:?}");
        assert_eq!(folder.read("f"), content, "{args}");
    }
    fs::write(folder.path("f"), bad).unwrap();
    folder.run(r#"echo old > other; "$X" count f -o other"#);
    assert_eq!(folder.read("other"), "1\nerror\n");
}

#[test]
fn owner_mode_and_attributes_are_kept() {
    let folder = Folder::new();
    folder.succeed("umask 027; count f");
    let path = folder.path("f");
    assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o640);

    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o604)).unwrap();
    if folder.is_of_root() {
        chown(&path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    // Not every file system has them.
    let _ = xattr::set(&path, "user.origin", b"kept");
    let facts = || {
        let found = path.metadata().unwrap();
        (found.uid(), found.gid(), found.mode(), xattr::get(&path, "user.origin").ok())
    };
    let (before, mut reader) = (facts(), fs::File::open(&path).unwrap());
    folder.succeed("count f");
    assert_eq!((facts(), folder.read("f").as_str()), (before, "48\n"));
    assert_eq!(std::io::read_to_string(&mut reader).unwrap(), "old", "the file was replaced in one step");
}

#[test]
#[cfg(target_os = "linux")]
fn an_acl_is_kept_and_none_is_gained() {
    const ACCESS: &str = "system.posix_acl_access";
    // Linux's form: version 2, then the tag, permissions and ID of the owner, a user, the group, the mask and others.
    let mut acl = 2u32.to_le_bytes().to_vec();
    for (tag, id) in [(1u16, u32::MAX), (2, NOBODY), (4, u32::MAX), (16, u32::MAX), (32, u32::MAX)] {
        acl.extend([&tag.to_le_bytes()[..], &6u16.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let folder = Folder::new();
    folder.succeed("touch with without");
    if xattr::set(folder.path("with"), ACCESS, &acl).is_err() {
        return eprintln!("skipped: this file system has no ACLs");
    }
    folder.succeed("count with");
    assert_eq!(xattr::get(folder.path("with"), ACCESS).unwrap(), Some(acl.clone()));
    xattr::set(&folder.0, "system.posix_acl_default", &acl).unwrap();
    folder.succeed("count without");
    assert_eq!(xattr::get(folder.path("without"), ACCESS).unwrap(), None);
}

#[test]
fn the_files_permissions_decide_and_not_the_folders() {
    let folder = Folder::new();
    folder.succeed("mkdir shut; for f in locked shared shut/a shut/b; do echo old > $f; chmod 666 $f; done");
    folder.succeed("chmod 444 locked; chmod 555 shut");
    let owner = folder.path("shared").metadata().unwrap().uid();
    let script =
        "for f in locked shared shut/a shut/new; do count $f; echo $?; done; TMPDIR=missing count shut/b";
    let ran = folder.run_unprivileged(script);
    folder.succeed("chmod 755 shut");
    assert_eq!(ran.stdout, b"2\n0\n0\n2\n", "{ran:?}");
    assert_eq!(folder.read("locked"), "old\n");
    assert_eq!(["shared", "shut/a", "shut/b"].map(|name| folder.read(name)), ["48\n"; 3]);
    assert_eq!(folder.path("shared").metadata().unwrap().uid(), owner);
}

#[test]
fn a_full_disk_leaves_the_old_content() {
    let folder = Folder::new();
    folder.succeed("for f in linked out.png out.txt; do printf old > $f; done; ln linked other");
    for args in ["-n 2000 -o out.txt", "-n 2000 -o linked", "-o out.png", "-n 2000 -o new"] {
        // A limit on file sizes stands in for the disk.
        let ran = folder.run(&format!(r#"trap '' XFSZ; ulimit -f 8; exec "$X" generate --seed 1 {args}"#));
        assert_eq!(ran.status.code(), Some(2), "{args}: {ran:?}");
    }
    assert_eq!(folder.names(), ["linked", "other", "out.png", "out.txt"]);
    assert!(folder.names().iter().all(|name| folder.read(name) == "old"));
}

#[test]
fn no_signal_leaves_a_trace() {
    for (name, number) in [("INT", None), ("TERM", Some(15)), ("HUP", Some(1)), ("KILL", Some(9))] {
        // Under `nohup`, every process that the tests start ignores a hang-up, and the wait would never end.
        if name == "HUP" && Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success() {
            continue;
        }
        let folder = Folder::new();
        let mut child = folder.start_writing("printf old > out;");
        // Waiting would close it, and the run would end well.
        let _input = child.stdin.take();
        folder.succeed(&format!("kill -{name} {}", child.id()));
        let status = child.wait().unwrap();
        assert_eq!((status.signal(), status.code()), (number, number.is_none().then_some(3)), "{name}");
        assert_eq!(folder.names(), ["out"], "{name}");
        assert_eq!(folder.read("out"), "old", "{name}");
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = Folder::new();
    let mut child = folder.start_writing("trap '' HUP;");
    folder.succeed(&format!("kill -HUP {}", child.id()));
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("out"), "1\n".repeat(20_000));
}

#[test]
#[cfg(target_os = "linux")]
fn a_json_listing_keeps_its_lines_whole_on_a_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.txt"), "11..............\n123434122143....\n").unwrap();
    let solve = format!("'{}' solve -m sudoku4 --all --format json in.txt", env!("CARGO_BIN_EXE_xsolve"));
    let mut terminal = Command::new("script");
    terminal.current_dir(&folder).args(["-qc", &solve, "/dev/null"]);
    let screen = terminal.output().expect("util-linux has `script`").stdout;
    let screen = String::from_utf8(screen).unwrap();
    let expected = [
        r#"{"solutions":[],"count":"0","exact":true}"#,
        "note: in.txt:1: no solution: r1c1 and r1c2 both hold 1 in row 1",
        r#"{"solutions":["1234341221434321"],"count":"1","exact":true}"#,
    ];
    assert_eq!(screen.lines().take(expected.len()).collect::<Vec<_>>(), expected);
}
