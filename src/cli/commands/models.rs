//! `models`.

use serde::Serialize;
use xsolve::Model;

use crate::cli::args::{Format, ModelsArgs};
use crate::cli::output::writer::Output;
use crate::cli::process::exit::{Failure, Status};

#[derive(Serialize)]
struct Printed<'a> {
    model: &'a str,
    yaml: &'a str,
}

#[derive(Serialize)]
struct Listed<'a> {
    description: &'a str,
    model: &'a str,
    name: &'a str,
}

pub fn run(args: &ModelsArgs) -> Result<Status, Failure> {
    let mut out = Output::open(args.output.output.as_deref())?;
    if let Some(name) = &args.name {
        match (args.output.format, Model::bundled_yaml(name)?) {
            (Format::Json, yaml) => out.put_json(&Printed { model: name, yaml }),
            (_, yaml) => out.put(yaml),
        }
        return out.finish().map(|()| Status::Done);
    }
    let width = Model::bundled_names().map(str::len).max().unwrap_or(0);
    for name in Model::bundled_names() {
        let model = Model::bundled(name)?;
        let description = model.description();
        match args.output.format {
            Format::Text => out.put(format_args!("{name:width$}  {description}\n")),
            Format::Line => out.put(format_args!("{name}\n")),
            Format::Json => out.put_json(&Listed { description, model: name, name: model.name() }),
        }
    }
    out.finish().map(|()| Status::Done)
}
