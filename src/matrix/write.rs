//! Writes Knuth's text format, within what his programs read: names of 8 bytes, colours of one, and
//! upper bounds from 1 to 7 digits.

use std::io::{self, Write};

use super::options::{Bounds, Entry, Matrix, ONCE};
use crate::error::is_control;

/// DLX3 reads a bound into the room for a name, which must also hold the `|` after it.
const HIGHEST_BOUND: u32 = 9_999_999;

const DIGITS: &[u8; 62] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The digits of `number` in base 62, least first, without end.
fn digits(number: usize) -> impl Iterator<Item = char> {
    std::iter::successors(Some(number), |rest| Some(rest / DIGITS.len()))
        .map(|rest| char::from(DIGITS[rest % DIGITS.len()]))
}

fn width(number: usize) -> usize {
    1 + number.checked_ilog(DIGITS.len()).unwrap_or(0) as usize
}

impl Matrix {
    /// The names to write for each item. One with more colours than a byte can tell apart becomes
    /// several items, each holding one digit of the colour.
    fn spellings(&self) -> Vec<Vec<String>> {
        let mut highest = vec![0; self.items()];
        for entry in &self.entries {
            highest[entry.item.index()] = highest[entry.item.index()].max(entry.colour as usize);
        }
        let readable = |name: &String| {
            (1..=8).contains(&name.len())
                // These start our own names and comments, and a byte order mark is dropped at the start of a file.
                && !name.starts_with(['_', '/', '\u{feff}'])
                && !name.contains([':', '|'])
                && !name.contains(is_control)
        };
        let spell = |(item, &highest): (usize, &usize)| match self.names.get(item) {
            Some(name) if readable(name) && width(highest) == 1 => vec![name.clone()],
            _ => (0..width(highest))
                .map(|part| format!("_{part}") + &digits(item).take(width(item)).collect::<String>())
                .collect(),
        };
        highest.iter().enumerate().map(spell).collect()
    }

    /// Whether an option can be in a cover, as far as its own items tell.
    fn is_usable(&self, option: &[Entry]) -> bool {
        let mut primary = option.iter().map(|entry| entry.item.index()).filter(|&item| item < self.primary);
        primary.clone().next().is_some() && primary.all(|item| self.bounds(item).high > 0)
    }

    /// For each primary item, bounds that DLX3 reads and that allow the same covers by the usable options.
    fn readable_bounds(&self) -> Vec<Bounds> {
        let mut uses = vec![0u32; self.items()];
        for entry in self.options().filter(|option| self.is_usable(option)).flatten() {
            uses[entry.item.index()] += 1;
        }
        let readable = |item: usize| match self.bounds(item) {
            bounds if (1..=HIGHEST_BOUND).contains(&bounds.high) => bounds,
            // One more than the item's options is as far out of reach as any larger number.
            Bounds { low, high } => {
                Bounds { low: low.min(uses[item] + 1), high: high.clamp(1, uses[item] + 1) }
            }
        };
        (0..self.primary).map(readable).collect()
    }

    pub fn write_dlx(&self, out: &mut dyn Write) -> io::Result<()> {
        let spellings = self.spellings();
        let (primary, secondary) = spellings.split_at(self.primary);
        let declared = primary.iter().zip(self.readable_bounds()).map(|(names, bounds)| match bounds {
            ONCE => names.concat(),
            Bounds { low, high } => format!("{low}:{high}|{}", names.concat()),
        });
        // A file cannot start with `|`, so a matrix with no primary item gets one, and the option that covers it.
        let padding = if primary.is_empty() { "_" } else { "" };
        write!(out, "{padding}{}", declared.collect::<Vec<_>>().join(" "))?;
        if !secondary.is_empty() {
            write!(out, " | {}", secondary.concat().join(" "))?;
        }
        writeln!(out)?;
        let mut line = String::new();
        for option in self.options().filter(|option| self.is_usable(option)) {
            line.clear();
            for entry in option {
                for (name, digit) in spellings[entry.item.index()].iter().zip(digits(entry.colour as usize)) {
                    line += name;
                    if entry.colour != 0 {
                        line.extend([':', digit]);
                    }
                    line.push(' ');
                }
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        if primary.is_empty() { writeln!(out, "{padding}") } else { Ok(()) }
    }
}
