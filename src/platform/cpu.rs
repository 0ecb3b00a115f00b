//! The processor's optional instructions.

use std::sync::LazyLock;

/// Which instructions the kernels use.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    has_avx2: bool,
}

impl Cpu {
    /// Only those that every processor has.
    pub const PORTABLE: Self = Self { has_avx2: false };

    /// All that this processor has, unless `XSOLVE_PORTABLE` is set.
    pub fn detect() -> Self {
        // It is read once, since a program in another language may change the environment while a search runs.
        static IS_PORTABLE: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("XSOLVE_PORTABLE").is_some_and(|value| !value.is_empty()));
        if *IS_PORTABLE { Self::PORTABLE } else { Self { has_avx2: detect_avx2() } }
    }

    /// Whether AVX2 may be used, and the bit instructions that came with it. Unsafe code relies on a `true`.
    pub fn has_avx2(self) -> bool {
        self.has_avx2
    }
}

#[cfg(target_arch = "x86_64")]
fn detect_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn detect_avx2() -> bool {
    false
}
