//! Writes a model as a person would.

use super::job::{Exported, Job};

pub fn write(job: Job) -> Exported {
    Exported { text: job.model.to_yaml(job.puzzle), warnings: Vec::new() }
}
