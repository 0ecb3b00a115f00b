//! Search kernels. Each takes a `Problem` or a `Matrix`, reports to a `Meter`, and knows nothing of
//! threads or files.

pub mod cover;
pub mod dancing;
mod haltable;
pub mod lanes;
mod mask;
mod network;
pub mod propagator;
pub mod sat;

/// Whether the CPU has AVX2, and the bit instructions that came with it.
fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
