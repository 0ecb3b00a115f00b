//! `licences`.

use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};

/// `assets/notices/gather` writes it.
const NOTICES: &[u8] = include_bytes!("../../../NOTICES");

pub fn run() -> Result<Status, Failure> {
    let mut out = Output::open(None)?;
    out.buffer.extend(NOTICES);
    out.finish().map(|()| Status::Done)
}
