//! The package and the binary carry the notices of all that they include.

use std::process::Command;

use crate::support::run;

const NOTICES: &str = include_str!("../../NOTICES");
const CURE: &str = "run assets/notices/gather";

fn cargo(args: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(args.split(' ')).args(["--locked", "--offline"]);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_binary_prints_the_notices_under_either_spelling() {
    for command in ["licences", "licenses"] {
        let ran = run(command, "");
        assert_eq!((ran.status, ran.out.as_str()), (0, NOTICES));
    }
}

#[test]
fn the_notices_cover_xsolve_its_fonts_and_the_code_that_is_no_crate() {
    let own = [include_str!("../../LICENSE-MIT"), include_str!("../../LICENSE-APACHE")];
    let others =
        [include_str!("../../assets/fonts/NOTICE"), include_str!("../../assets/notices/runtimes.txt")];
    assert!(own.iter().chain(&others).all(|text| NOTICES.contains(text)), "{CURE}");
    assert!(NOTICES.contains("Armin Biere"), "CaDiCaL's copyright is missing");
}

#[test]
fn the_notices_account_for_every_crate_in_the_lock_file() {
    let packages = include_str!("../../Cargo.lock").split("[[package]]");
    let of_others: Vec<&str> = packages.filter(|package| package.contains("source = ")).collect();
    assert!(of_others.len() > 100);
    for package in of_others {
        let values: Vec<&str> = package.split('"').skip(1).step_by(2).collect();
        let entry = format!("{} {}", values[0], values[1]);
        assert!(NOTICES.lines().any(|line| line.split(':').next() == Some(&entry)), "{entry}: {CURE}");
    }
}

/// The lock file does not tell these from the crates that only build or test.
#[test]
fn each_linked_crate_has_a_licence_that_is_not_only_copyleft() {
    let tree = cargo("tree --package xsolve --edges normal --prefix none");
    assert!(tree.contains("cadical"));
    for linked in tree.lines().skip(1) {
        let words: Vec<&str> = linked.split(' ').collect();
        let entry = format!("{} {}: ", words[0], words[1].trim_start_matches('v'));
        let licence = NOTICES.lines().find_map(|line| line.strip_prefix(&entry));
        let licence = licence.unwrap_or_else(|| panic!("{entry}{CURE}"));
        let is_copyleft = |choice: &str| choice.contains("GPL") || choice.contains("MPL");
        assert!(!licence.split(" OR ").all(is_copyleft), "{entry}{licence}");
    }
}

#[test]
fn the_package_has_the_notices() {
    let files = cargo("package --package xsolve --list --allow-dirty");
    for notice in ["NOTICES", "LICENSE-MIT", "LICENSE-APACHE", "assets/fonts/NOTICE"] {
        assert!(files.lines().any(|file| file.replace('\\', "/") == notice), "{notice}");
    }
}
