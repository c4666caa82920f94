//! Keeps the memory of a long run of months level.

use rayon::ThreadPoolBuilder;

/// Each thread keeps the most memory that it has ever used, and over many months each would get every job.
pub fn on_two<T: Send>(months: impl FnOnce() -> T + Send) -> T {
    match ThreadPoolBuilder::new().num_threads(2).build() {
        Ok(threads) => threads.install(months),
        Err(_) => months(),
    }
}
