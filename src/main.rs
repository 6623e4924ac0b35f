//! The `snakepath` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fix_malloc_thresholds();
    snakepath::run_program()
}

/// Keeps the process near `--max-inflight` by fixing two thresholds of glibc's allocator.
///
/// By default glibc raises them whenever a large block is freed, until each thread's arena
/// keeps bodies of up to 32 MiB for good. With these values, blocks from 4 MiB up are mapped
/// on their own, and an arena keeps at most 8 MiB free at its top. Smaller values would slow
/// an ordinary large request down with page faults.
///
/// A threshold that the operator has set is left alone, and `SNAKEPATH_RESTARTED` leaves both.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn fix_malloc_thresholds() {
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let tunables = std::env::var("GLIBC_TUNABLES").unwrap_or_default();
    for (parameter, bytes, variable, tunable) in [
        (libc::M_MMAP_THRESHOLD, 4 << 20, "MALLOC_MMAP_THRESHOLD_", "malloc.mmap_threshold"),
        (libc::M_TRIM_THRESHOLD, 8 << 20, "MALLOC_TRIM_THRESHOLD_", "malloc.trim_threshold"),
    ] {
        if !(is_set(variable) || tunables.contains(tunable) || is_set("SNAKEPATH_RESTARTED")) {
            // SAFETY: `mallopt` takes two integers, and no other thread is running yet.
            #[expect(unsafe_code, reason = "the standard library cannot configure malloc")]
            unsafe {
                libc::mallopt(parameter, bytes)
            };
        }
    }
}
