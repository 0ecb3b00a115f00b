//! Tests of the public API and of the real binary, in one crate so that they link once.

mod awkward;
mod building;
mod cli;
mod collections;
mod counts;
mod crowding;
mod default_model;
mod errors;
mod exact_cover;
mod exports;
mod files;
mod fpuzzles;
mod generate;
mod hex_marks;
mod iss;
mod language;
mod layered_boards;
mod layers;
mod library;
mod link_marks;
mod manual;
mod marks;
mod matrix_limits;
mod media;
mod misreads;
mod model_errors;
mod notation;
#[cfg(unix)]
mod output;
mod outside;
mod packed;
mod pasted;
mod pictures;
mod pins;
mod reasoning;
mod repeatable;
mod results;
mod rules;
#[cfg(feature = "web")]
mod serve;
mod setters;
mod structured;
mod support;
mod tatham;
mod templates;
mod time_outs;
