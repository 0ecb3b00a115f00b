//! Embeds the bundled models and the pages' modules, and keeps the binary quick to start.

use std::fmt::Write;
use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let out = Path::new(&out);
    // Without it the binary still works, so a failure is no reason to stop.
    let _ = prefer_static_cpp_library(out);
    embed("models", ".yaml", &out.join("bundled.rs"))?;
    embed("assets/player", ".js", &out.join("player.rs"))?;
    embed("assets/serve", ".js", &out.join("serve.rs"))
}

/// Loading the shared C++ library, which only CaDiCaL needs, takes longer than solving most puzzles. So the
/// binary's linker is shown the static one first, where there is one. Users of the library are not affected.
fn prefer_static_cpp_library(out: &Path) -> Option<()> {
    env::var("TARGET").ok().filter(|target| target.ends_with("linux-gnu"))?;
    let mut compiler = cc::Build::new().cpp(true).cargo_metadata(false).try_get_compiler().ok()?.to_command();
    let found = String::from_utf8(compiler.arg("-print-file-name=libstdc++.a").output().ok()?.stdout).ok()?;
    fs::copy(found.trim(), out.join("libstdc++.a")).ok()?;
    println!("cargo::rustc-link-arg-bins=-L{}", out.display());
    Some(())
}

/// Writes a table of the stem and the text of each file with that ending. So a new bundled model, or a new module of
/// the pages, is a new file and nothing else.
fn embed(folder: &str, ending: &str, table_file: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(ending).map(str::to_owned));
    }
    names.sort();
    let mut table = String::from("&[\n");
    for name in names {
        let path = format!("/{folder}/{name}{ending}");
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        let _ = writeln!(table, "({name:?}, {text}),");
    }
    table.push(']');
    fs::write(table_file, table)
}
