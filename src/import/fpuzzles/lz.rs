//! Unpacks the base64 form of lz-string. The crate that packs it cannot bound what it unpacks, and the output may grow
//! with the square of the input.

use std::ops::Range;

use crate::error::InputError;
use crate::limits;

/// The codes that are not entries of the dictionary.
const NEW_BYTE: usize = 0;
const NEW_WIDE_UNIT: usize = 1;
const END: usize = 2;
const FIRST_ENTRY: usize = 3;

const BITS_PER_DIGIT: u32 = 6;

/// A link may have had its `+` turned into a space, and the form for links has `-` in place of `/`.
pub fn digit(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

pub fn damaged() -> InputError {
    InputError::new("the compressed puzzle is damaged or cut short", "copy the whole link again")
}

pub fn too_long(cure: &str) -> InputError {
    InputError::limit("a link's size once unpacked", "4 MiB", cure)
}

/// What was packed, and the rest of the text after it.
pub fn unpack(text: &str) -> Result<(String, &str), InputError> {
    let mut used = 0;
    let digits = text.bytes().map_while(digit).inspect(|_| used += 1);
    let mut bits = digits.flat_map(|digit| (0..BITS_PER_DIGIT).rev().map(move |place| digit >> place & 1));
    let mut take = |width: u32| {
        let number =
            (0..width).try_fold(0, |number, place| Some(number | usize::from(bits.next()?) << place));
        number.ok_or_else(damaged)
    };
    // Each entry is a stretch of the output.
    let (mut units, mut entries) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    let mut previous: Option<usize> = None;
    loop {
        let start = units.len();
        // Every step but the first adds an entry, which its own code may already name.
        let highest_code = FIRST_ENTRY + entries.len() - usize::from(previous.is_none());
        let longer = previous.map(|previous| previous..start + 1);
        match take(highest_code.ilog2() + 1)? {
            END => break,
            code @ (NEW_BYTE | NEW_WIDE_UNIT) => {
                units.push(take(if code == NEW_BYTE { u8::BITS } else { u16::BITS })? as u16);
                entries.push(start..start + 1);
                entries.extend(longer);
            }
            code => {
                entries.extend(longer);
                // The newest entry ends in the first unit that is copied here.
                for place in entries.get(code - FIRST_ENTRY).ok_or_else(damaged)?.clone() {
                    units.push(units[place]);
                }
            }
        }
        if units.len() > limits::MODEL_BYTES {
            return Err(too_long("use a smaller puzzle"));
        }
        previous = Some(start);
    }
    Ok((String::from_utf16_lossy(&units), &text[used..]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::unpack;
    use crate::error::ErrorKind;

    proptest! {
        #[test]
        fn it_undoes_the_crate_that_packs(text in "[ab{é🧩]{0,300}|.{0,100}") {
            prop_assert_eq!(&unpack(&lz_str::compress_to_base64(&text)).unwrap().0, &text);
            prop_assert_eq!(&unpack(&lz_str::compress_to_encoded_uri_component(&text)).unwrap().0, &text);
        }
    }

    /// After one byte, each code names the newest entry, which is one longer than the last.
    #[test]
    fn a_short_text_that_would_fill_the_memory_is_refused() {
        const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let codes = [(0, 2), (97, 8)].into_iter().chain((4..200_000u32).map(|code| (code, code.ilog2() + 1)));
        let bits: Vec<u32> =
            codes.flat_map(|(code, width)| (0..width).map(move |place| code >> place & 1)).collect();
        let digit =
            |bits: &[u32]| char::from(DIGITS[bits.iter().fold(0, |digit, bit| 2 * digit + bit) as usize]);
        let text: String = bits.chunks(6).map(digit).collect();
        assert_eq!(unpack(&text).unwrap_err().kind(), ErrorKind::Limit);
    }
}
