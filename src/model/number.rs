//! The types that arrays hold their numbers in.

/// The slots below this are those of the whole numbers from -1 up, in order.
pub const NAN_SLOT: u8 = 254;

/// The slot of every number that has none of its own.
pub const OTHER_SLOT: u8 = 255;

/// One of Rust's integers of up to 64 bits, or a float. [`Numerals`](crate::Numerals) has an example.
pub trait Number: Slotted {
    /// The nearest `f64`. Any number that is rounded is far from those of symbols.
    fn to_f64(self) -> f64;
}

/// No other crate can name this, and so none can add a [`Number`].
pub trait Slotted: Copy {
    /// Its place in a table of 256. It is found without a branch, so that the compiler takes a vector at a time.
    fn slot(self) -> u8;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Slotted for $type {
            #[inline]
            fn slot(self) -> u8 {
                let slot = u8::try_from(self.saturating_add(1)).unwrap_or(OTHER_SLOT);
                if slot < NAN_SLOT && self < <$type>::MAX { slot } else { OTHER_SLOT }
            }
        }
    )*};
}

integers!(i8, u8, i16, u16, i32, u32, i64, u64);

macro_rules! floats {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn to_f64(self) -> f64 {
                self.into()
            }
        }

        impl Slotted for $type {
            #[inline]
            fn slot(self) -> u8 {
                // At this size, a float's last place is worth 1. So the sum's lowest byte is the number, rounded.
                const SHIFT: $type = (1u64 << (<$type>::MANTISSA_DIGITS - 1)) as $type;
                let slot = (self + (SHIFT + 1.0)).to_bits() as u8;
                let is_exact = (<$type>::from(slot) - 1.0 == self) & (slot < NAN_SLOT);
                let other = if self.is_nan() { NAN_SLOT } else { OTHER_SLOT };
                if is_exact { slot } else { other }
            }
        }
    )*};
}

floats!(f32, f64);

#[cfg(test)]
mod tests {
    use super::*;

    fn check<N: Number>(numbers: impl IntoIterator<Item = N>) {
        for number in numbers {
            let float = number.to_f64();
            let own = (0..NAN_SLOT).find(|&slot| f64::from(slot) - 1.0 == float);
            let other = if float.is_nan() { NAN_SLOT } else { OTHER_SLOT };
            // The greatest `i8` has no successor, and may take the slow way.
            assert!(
                number.slot() == own.unwrap_or(other) || float == 127.0 && number.slot() == other,
                "{float}"
            );
        }
    }

    #[test]
    fn only_small_whole_numbers_have_slots() {
        check(i8::MIN..=i8::MAX);
        check(u8::MIN..=u8::MAX);
        check(-600i16..600);
        check([0, 9, 256, 257, u32::MAX]);
        check([i64::MIN, -2, -1, 0, 252, 253, 1 << 32, i64::MAX]);
        check([0, 9, 1 << 32, u64::MAX]);
        let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, 1e-30, 1e30, -8_388_608.0];
        let floats = || (-1200i16..1200).map(|quarters| f32::from(quarters) / 4.0).chain(odd);
        check(floats());
        check(floats().map(f64::from));
    }
}
