//! Parsers for the options' values.

use std::str::FromStr;
use std::time::Duration;

use xsolve::{InputError, Level, Masking};

pub fn parsed<T: FromStr<Err = InputError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: InputError| error.summary())
}

/// One of a list, which may have spaces after its commas.
pub fn level(text: &str) -> Result<Level, String> {
    parsed(text.trim())
}

pub fn clues(text: &str) -> Result<Masking, &'static str> {
    const CURE: &str = "give a number, a range such as 28-32, or `fewest`";
    let number = |text: &str| text.trim().parse().map_err(|_| CURE);
    match text.split_once(['-', '–']) {
        Some((fewest, most)) => Ok(Masking::Between(number(fewest)?, number(most)?)),
        None if text == "fewest" => Ok(Masking::Minimal),
        None => number(text).map(Masking::Clues),
    }
}

pub fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("give a whole number from 1 to 2^64 - 1")
}

/// `GB` and `G` are powers of 1,000, and `GiB` and `Gi` powers of 1,024, in any case. A bare number is in MB.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    const CURE: &str = "give a size such as 500MB, 2GB or 1GiB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = number.trim().parse::<f64>().ok().filter(|&number| number >= 0.0).ok_or(CURE)?;
    let unit = if unit.is_empty() { "mb".to_owned() } else { unit.to_lowercase() };
    let prefix = unit.strip_suffix('b').unwrap_or(&unit);
    let (prefix, base) = match prefix.strip_suffix('i') {
        Some(binary) if !binary.is_empty() => (binary, 1024f64),
        _ => (prefix, 1000f64),
    };
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix).ok_or(CURE)?;
    Ok((number * base.powi(power as i32)) as usize)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or("give a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[cfg(test)]
mod tests {
    use super::bytes;

    #[test]
    fn binary_units_are_powers_of_1024() {
        for (text, size) in [
            ("1GiB", 1 << 30),
            ("1.5 mib", 3 << 19),
            ("2Ki", 2048),
            ("1GB", 1_000_000_000),
            ("2g", 2_000_000_000),
            ("3kB", 3000),
            ("500", 500_000_000),
            ("64B", 64),
        ] {
            assert_eq!(bytes(text), Ok(size), "{text}");
        }
        for text in ["", "GB", "-1GB", "1iB", "1XB", "1GiBs"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}
