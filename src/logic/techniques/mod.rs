//! The techniques that look for a fixed pattern.

pub mod fish;
pub mod patterns;
pub mod rules;
