//! The techniques that look for a fixed pattern.

pub mod classes;
pub mod fish;
pub mod listing;
pub mod patterns;
pub mod rules;
