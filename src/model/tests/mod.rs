//! Random specs, held against the YAML that their models write.

mod random;
mod round_trip;
mod text;
