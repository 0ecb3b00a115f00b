//! Sixteen 16-bit lanes, in AVX2 and in portable form.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

pub const LANES: usize = 16;

/// One cell's candidates in every lane.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Lanes(pub [u16; LANES]);

/// Lane-wise operations. Arithmetic wraps, and a test gives all ones or all zeros.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
{
    /// Calls `work` in a function of its own, so that a large body is compiled once.
    fn outlined<R>(work: impl FnOnce() -> R) -> R;
    fn load(lanes: &Lanes) -> Self;
    fn store(self) -> Lanes;
    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn minus_or_zero(self, other: Self) -> Self;
    /// The upper half of the product.
    fn times_high(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    fn reversed(self) -> Self;
    /// The sum of the places of the set bits.
    fn sum_of_places(self) -> Self;
    /// `1 << self`, or the top bit from 16 up.
    fn power_of_two(self) -> Self;
    /// The sum of all lanes, which must fit.
    fn total(self) -> u16;
    /// In each lane, the [`total`](Self::total) of one of the rows.
    fn totals(rows: &[Lanes; LANES]) -> Self;
    /// The least value, and the first lane that has it.
    fn least(self) -> (u16, usize);
    /// One bit per lane of a test's result.
    fn bits(self) -> u16;

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self.without(self - Self::splat(1))
    }

    /// Itself where just one bit is set, else nothing.
    #[inline(always)]
    fn if_single(self) -> Self {
        // With a second bit set, the subtrahend is the larger.
        let less = self - Self::splat(1);
        (self ^ less).minus_or_zero(less)
    }

    /// Narrows to `subset`, where that is not empty.
    #[inline(always)]
    fn narrowed_to(self, subset: Self) -> Self {
        subset | (self & subset.is_zero())
    }
}

/// Has the calling function align its stack for vectors. Otherwise the frames of its callers decide whether its spilled
/// registers straddle cache lines, and a sweep takes a tenth longer in some builds than in others.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn align_stack() {
    std::hint::black_box(&Lanes::default());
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
    Add add u16::wrapping_add, Sub sub u16::wrapping_sub, Mul mul u16::wrapping_mul);

/// The portable form: plain loops, which the compiler turns into SSE2 or NEON.
impl Vector for Lanes {
    #[inline(never)]
    fn outlined<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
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
    fn max(self, other: Self) -> Self {
        self.zip(other, Ord::max)
    }
    #[inline(always)]
    fn minus_or_zero(self, other: Self) -> Self {
        self.zip(other, u16::saturating_sub)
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
    fn reversed(self) -> Self {
        self.zip(self, |a, _| a.reverse_bits())
    }
    #[inline(always)]
    fn sum_of_places(self) -> Self {
        let plane = |bit: i32, mask: u16| (self & Self::splat(mask)).count_ones().shift_left(bit);
        plane(0, 0xaaaa) + plane(1, 0xcccc) + plane(2, 0xf0f0) + plane(3, 0xff00)
    }
    #[inline(always)]
    fn times_high(self, other: Self) -> Self {
        self.zip(other, |a, b| ((u32::from(a) * u32::from(b)) >> u16::BITS) as u16)
    }
    #[inline(always)]
    fn power_of_two(self) -> Self {
        self.zip(self, |a, _| 1 << a.min(15))
    }
    #[inline(always)]
    fn total(self) -> u16 {
        self.0.into_iter().fold(0, u16::wrapping_add)
    }
    #[inline(always)]
    fn totals(rows: &[Lanes; LANES]) -> Self {
        Self(rows.map(Self::total))
    }
    #[inline(always)]
    fn least(self) -> (u16, usize) {
        self.0.into_iter().zip(0..).min().unwrap_or_default()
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

    /// Only `with_avx2` names this type, and it runs only once AVX2 has been detected.
    #[derive(Clone, Copy)]
    pub struct Avx2(__m256i);

    macro_rules! avx2 {
        ($body:expr) => {
            // SAFETY: the intrinsics touch no memory, and AVX2 is present wherever the type is used.
            unsafe { $body }
        };
    }

    const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

    impl Avx2 {
        #[inline(always)]
        fn zip(self, other: Self, op: unsafe fn(__m256i, __m256i) -> __m256i) -> Self {
            Self(avx2!(op(self.0, other.0)))
        }

        /// Looks each byte's low and high nibble up in a table of its own.
        #[inline(always)]
        fn nibbles(self, low: [u8; 16], high: [u8; 16]) -> (Self, Self) {
            let nibble = Self::splat(0x0f0f);
            ((self & nibble).look_up(low), (Self(avx2!(_mm256_srli_epi16(self.0, 4))) & nibble).look_up(high))
        }

        #[inline(always)]
        fn look_up(self, table: [u8; 16]) -> Self {
            Self(avx2!(_mm256_shuffle_epi8(
                _mm256_broadcastsi128_si256(std::mem::transmute::<[u8; 16], __m128i>(table)),
                self.0
            )))
        }

        /// The low byte of each lane times `low`, plus the high byte times `high`.
        #[inline(always)]
        fn weighted_bytes(self, low: u8, high: u8) -> Self {
            self.zip(Self::splat(u16::from_le_bytes([low, high])), _mm256_maddubs_epi16)
        }

        #[inline(always)]
        fn ones_per_byte(self) -> Self {
            let (low, high) = self.nibbles(ONES, ONES);
            low + high
        }

        #[inline(always)]
        fn halves(self) -> (__m128i, __m128i) {
            avx2!((_mm256_castsi256_si128(self.0), _mm256_extracti128_si256(self.0, 1)))
        }

        /// In each half, the sums of its own neighbouring lanes, and then those of `other`.
        #[inline(always)]
        fn paired(self, other: Self) -> Self {
            Self(avx2!(_mm256_hadd_epi16(self.0, other.0)))
        }

        /// In each half, the totals of that half of eight rows.
        #[inline(always)]
        fn half_totals(rows: &[Lanes]) -> Self {
            let mut pairs = [Self::splat(0); 4];
            for (pair, two) in pairs.iter_mut().zip(rows.chunks_exact(2)) {
                *pair = Self::load(&two[0]).paired(Self::load(&two[1]));
            }
            pairs[0].paired(pairs[1]).paired(pairs[2].paired(pairs[3]))
        }
    }

    operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256,
        Add add _mm256_add_epi16, Sub sub _mm256_sub_epi16, Mul mul _mm256_mullo_epi16);

    impl Vector for Avx2 {
        #[inline(always)]
        fn outlined<R>(work: impl FnOnce() -> R) -> R {
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn call<R>(work: impl FnOnce() -> R) -> R {
                super::align_stack();
                work()
            }
            avx2!(call(work))
        }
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
        fn max(self, other: Self) -> Self {
            Self(avx2!(_mm256_max_epu16(self.0, other.0)))
        }
        #[inline(always)]
        fn minus_or_zero(self, other: Self) -> Self {
            Self(avx2!(_mm256_subs_epu16(self.0, other.0)))
        }
        #[inline(always)]
        fn count_ones(self) -> Self {
            self.ones_per_byte().weighted_bytes(1, 1)
        }
        #[inline(always)]
        fn shift_left(self, bits: i32) -> Self {
            Self(avx2!(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits))))
        }
        #[inline(always)]
        fn reversed(self) -> Self {
            const REVERSED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
            const RAISED: [u8; 16] = [0, 128, 64, 192, 32, 160, 96, 224, 16, 144, 80, 208, 48, 176, 112, 240];
            let (low, high) = self.nibbles(RAISED, REVERSED);
            let bytes = (low | high).0;
            Self(avx2!(_mm256_or_si256(_mm256_slli_epi16(bytes, 8), _mm256_srli_epi16(bytes, 8))))
        }
        #[inline(always)]
        fn sum_of_places(self) -> Self {
            const LOW: [u8; 16] = [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6];
            const HIGH: [u8; 16] = [0, 4, 5, 9, 6, 10, 11, 15, 7, 11, 12, 16, 13, 17, 18, 22];
            let (low, high) = self.nibbles(LOW, HIGH);
            (low + high).weighted_bytes(1, 1) + self.ones_per_byte().weighted_bytes(0, 8)
        }
        #[inline(always)]
        fn times_high(self, other: Self) -> Self {
            Self(avx2!(_mm256_mulhi_epu16(self.0, other.0)))
        }
        #[inline(always)]
        fn power_of_two(self) -> Self {
            // The high byte is looked up 8 places lower. An index with its top bit set gives 0.
            let places = self.min(Self::splat(15));
            let table = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
            (places * Self::splat(0x0101) - Self::splat(0x0800)).look_up(table)
        }
        #[inline(always)]
        fn total(self) -> u16 {
            let (low, high) = self.halves();
            avx2!({
                let eight = _mm_add_epi16(low, high);
                let four = _mm_add_epi16(eight, _mm_srli_si128(eight, 8));
                ((_mm_cvtsi128_si64(four) as u64).wrapping_mul(0x0001_0001_0001_0001) >> 48) as u16
            })
        }
        #[inline(always)]
        fn totals(rows: &[Lanes; LANES]) -> Self {
            let (first, second) = (Self::half_totals(&rows[..8]), Self::half_totals(&rows[8..]));
            let lower_halves = Self(avx2!(_mm256_permute2x128_si256(first.0, second.0, 0x20)));
            let upper_halves = Self(avx2!(_mm256_permute2x128_si256(first.0, second.0, 0x31)));
            lower_halves + upper_halves
        }
        #[inline(always)]
        fn least(self) -> (u16, usize) {
            let (low, high) = self.halves();
            let least = avx2!(_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(low, high)))) as u16;
            (least, self.equals(Self::splat(least)).bits().trailing_zeros() as usize)
        }
        #[inline(always)]
        fn bits(self) -> u16 {
            let (low, high) = self.halves();
            avx2!(_mm_movemask_epi8(_mm_packs_epi16(low, high)) as u16)
        }
    }
}
