//! Parsers for the options' values.

use std::str::FromStr;
use std::time::Duration;

use xsolve::InputError;

pub fn parsed<T: FromStr<Err = InputError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: InputError| error.summary())
}

pub fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("give a whole number from 1 to 2^64 - 1")
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let units = [("b", 1.0), ("k", 1e3), ("", 1e6), ("m", 1e6), ("g", 1e9), ("t", 1e12)];
    let unit = unit.to_lowercase();
    let is_named = |name: &str| {
        unit.strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || !name.is_empty() && ["b", "ib"].contains(&rest))
    };
    let size = units
        .iter()
        .find(|(name, _)| is_named(name))
        .zip(number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0));
    size.map(|((_, unit), number)| (number * unit) as usize).ok_or("give a size such as 500MB or 2GB")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or("give a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
