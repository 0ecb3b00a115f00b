//! Steps as a person is told them.

pub mod premises;
pub mod words;
