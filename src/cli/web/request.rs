//! What a job is asked, and the time that it may take.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use xsolve::{Model, ModelText, Monitor, Search};

use crate::cli::process::exit::Failure;

/// Searches stop well before the job would be killed, so that they can say how far they got.
pub const LONG_TIME: Duration = Duration::from_secs(15);

/// For what the user has not asked for, or waits for with nothing else to do.
pub const SHORT_TIME: Duration = Duration::from_secs(3);

/// What a job's process may take. Four of them fit a small laptop.
pub const MOST_MEMORY: u64 = 512 << 20;

/// Where the file of `--model` is, and what it extends. A text that extends the same is read as if it lay there, and
/// that is the only way in which a request leads to a file.
pub struct Home {
    pub path: PathBuf,
    pub parent: String,
}

impl Home {
    const VARIABLES: [&str; 2] = ["XSOLVE_SERVED_FILE", "XSOLVE_SERVED_PARENT"];

    /// The environment that tells a job. Without a home they are empty.
    pub fn variables(home: Option<&Self>) -> impl Iterator<Item = (&'static str, OsString)> {
        let values = home.map(|home| [home.path.clone().into(), home.parent.clone().into()]);
        Self::VARIABLES.into_iter().zip(values.unwrap_or_default())
    }

    fn of_this_job() -> Option<Self> {
        let [path, parent] = Self::VARIABLES.map(|name| env::var_os(name).filter(|value| !value.is_empty()));
        Some(Self { path: path?.into(), parent: parent?.into_string().ok()? })
    }
}

pub struct Request {
    pub fields: Value,
    /// It sees all the job's searches.
    pub monitor: Monitor,
}

impl Request {
    /// An empty text counts as none.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields[key].as_str().filter(|text| !text.is_empty())
    }

    /// The name that the model's text has in messages, and that gives it a title if it has none.
    pub fn file(&self) -> &str {
        self.field("file").unwrap_or("model.yaml")
    }

    /// The model's YAML. `None` if the text is something else, such as a link.
    pub fn text(&self) -> Option<ModelText> {
        let text = ModelText::new(self.file(), self.field("yaml")?);
        let parent = text.extends().ok()?;
        Some(match Home::of_this_job().filter(|home| parent.as_ref() == Some(&home.parent)) {
            Some(home) => text.at(home.path),
            None => text,
        })
    }

    pub fn model(&self) -> Result<Arc<Model>, Failure> {
        let model = match self.text() {
            Some(text) => text.model()?,
            None => Model::from_text(self.file(), self.field("yaml").unwrap_or_default())?,
        };
        Ok(Arc::new(self.field("symbols").into_iter().try_fold(model, Model::with_symbols)?))
    }

    /// It has `time`, unless the request is `patient`.
    pub fn search(&self, time: Duration) -> Search {
        let time = if self.fields["patient"] == true { LONG_TIME } else { time };
        Search::new().threads(1).timeout(time).monitor(&self.monitor)
    }
}
