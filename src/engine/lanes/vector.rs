//! Sixteen 16-bit lanes, in AVX2 and in portable form.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

pub const LANES: usize = 16;

/// One cell's candidates in every lane.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Lanes(pub [u16; LANES]);

/// Lane-wise operations. Sums and differences wrap, and a test gives all ones or all zeros.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    /// One bit per lane of a test's result.
    fn bits(self) -> u16;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    /// Itself where just one bit is set, else nothing.
    #[inline(always)]
    fn if_single(self) -> Self {
        self & self.without_lowest().is_zero()
    }

    /// Narrows to `subset`, where that is not empty.
    #[inline(always)]
    fn narrowed_to(self, subset: Self) -> Self {
        subset | (self & subset.is_zero())
    }
}

impl Lanes {
    #[inline(always)]
    fn zip(self, other: Self, op: impl Fn(u16, u16) -> u16) -> Self {
        let mut result = self;
        for lane in 0..LANES {
            result.0[lane] = op(self.0[lane], other.0[lane]);
        }
        result
    }
}

macro_rules! operators {
    ($vector:ty: $($name:ident $method:ident $body:expr),*) => {$(
        impl $name for $vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $body)
            }
        }
    )*};
}

operators!(Lanes: BitAnd bitand |a, b| a & b, BitOr bitor |a, b| a | b, BitXor bitxor |a, b| a ^ b,
    Add add u16::wrapping_add, Sub sub u16::wrapping_sub);

/// The portable form: plain loops, which the compiler turns into SSE2 or NEON.
impl Vector for Lanes {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }
    #[inline(always)]
    fn store(self) -> Lanes {
        self
    }
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| u16::from(a == b).wrapping_neg())
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        self.zip(self, |a, _| a.count_ones() as u16)
    }
    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        self.zip(self, |a, _| a << bits)
    }
    #[inline(always)]
    fn bits(self) -> u16 {
        (0..LANES).fold(0, |bits, lane| bits | self.0[lane] & 1 << lane)
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::*;

    /// Only `Kernel::run_avx2` names this type, and it runs only once AVX2 has been detected.
    #[derive(Clone, Copy)]
    pub struct Avx2(__m256i);

    macro_rules! avx2 {
        ($body:expr) => {
            // SAFETY: the intrinsics touch no memory, and AVX2 is present wherever the type is used.
            unsafe { $body }
        };
    }

    impl Avx2 {
        #[inline(always)]
        fn zip(self, other: Self, op: unsafe fn(__m256i, __m256i) -> __m256i) -> Self {
            Self(avx2!(op(self.0, other.0)))
        }
    }

    operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256,
        Add add _mm256_add_epi16, Sub sub _mm256_sub_epi16);

    impl Vector for Avx2 {
        #[inline(always)]
        fn load(lanes: &Lanes) -> Self {
            // SAFETY: both types are 32 bytes of plain integers.
            Self(unsafe { std::mem::transmute::<Lanes, __m256i>(*lanes) })
        }
        #[inline(always)]
        fn store(self) -> Lanes {
            // SAFETY: both types are 32 bytes of plain integers.
            unsafe { std::mem::transmute::<__m256i, Lanes>(self.0) }
        }
        #[inline(always)]
        fn splat(value: u16) -> Self {
            Self(avx2!(_mm256_set1_epi16(value as i16)))
        }
        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
        }
        #[inline(always)]
        fn equals(self, other: Self) -> Self {
            Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
        }
        #[inline(always)]
        fn min(self, other: Self) -> Self {
            Self(avx2!(_mm256_min_epu16(self.0, other.0)))
        }
        #[inline(always)]
        fn count_ones(self) -> Self {
            Self(avx2!({
                let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                    0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                ));
                let nibble = _mm256_set1_epi8(15);
                let low = _mm256_shuffle_epi8(table, _mm256_and_si256(self.0, nibble));
                let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(self.0, 4), nibble));
                _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
            }))
        }
        #[inline(always)]
        fn shift_left(self, bits: i32) -> Self {
            Self(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits))))
        }
        #[inline(always)]
        fn bits(self) -> u16 {
            avx2!(_mm_movemask_epi8(_mm_packs_epi16(
                _mm256_castsi256_si128(self.0),
                _mm256_extracti128_si256(self.0, 1)
            )) as u16)
        }
    }
}
