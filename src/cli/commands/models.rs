//! `models`.

use serde_json::json;
use xsolve::Model;

use crate::cli::args::{Format, ModelsArgs};
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};

pub fn run(args: &ModelsArgs) -> Result<Status, Failure> {
    let mut out = Output::open(args.output.output.as_deref())?;
    if let Some(name) = &args.name {
        match (args.output.format, Model::bundled_yaml(name)?) {
            (Format::Json, yaml) => out.put(format_args!("{}\n", json!({"model": name, "yaml": yaml}))),
            (_, yaml) => out.put(yaml),
        }
        return out.finish().map(|()| Status::Done);
    }
    let width = Model::bundled_names().map(str::len).max().unwrap_or(0);
    for name in Model::bundled_names() {
        let model = Model::bundled(name)?;
        match args.output.format {
            Format::Text => out.put(format_args!("{name:width$}  {}", model.description())),
            Format::Line => out.put(name),
            Format::Json => {
                out.put(json!({"model": name, "name": model.name(), "description": model.description()}))
            }
        }
        out.put('\n');
    }
    out.finish().map(|()| Status::Done)
}
