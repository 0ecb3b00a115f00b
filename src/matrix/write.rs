//! Writes Knuth's text format, within what his programs read: names of 8 bytes and colours of one.

use std::io::{self, Write};

use super::{Bounds, Matrix, ONCE};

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
            (1..=8).contains(&name.len()) && !name.starts_with(['_', '/']) && !name.contains([':', '|'])
        };
        let spell = |(item, &highest): (usize, &usize)| match self.names.get(item) {
            Some(name) if readable(name) && width(highest) == 1 => vec![name.clone()],
            _ => (0..width(highest))
                .map(|part| format!("_{part}") + &digits(item).take(width(item)).collect::<String>())
                .collect(),
        };
        highest.iter().enumerate().map(spell).collect()
    }

    pub fn write_dlx(&self, out: &mut dyn Write) -> io::Result<()> {
        let spellings = self.spellings();
        let (primary, secondary) = spellings.split_at(self.primary);
        let declared = primary.iter().enumerate().map(|(item, names)| match self.bounds(item) {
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
        for option in
            self.options().filter(|option| option.iter().any(|entry| entry.item.index() < self.primary))
        {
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
