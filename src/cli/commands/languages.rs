//! `languages`.

use xsolve::Language;

use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};

pub fn run(code: Option<&str>) -> Result<Status, Failure> {
    let mut out = Output::open(None)?;
    match code {
        Some(code) => out.put(Language::bundled_yaml(code)?),
        None => Language::bundled_names().for_each(|name| out.put(format_args!("{name}\n"))),
    }
    out.finish().map(|()| Status::Done)
}
