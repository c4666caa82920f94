//! Puts two secret figures into words. Each phrase stands for a band of values, and reveals no more than that (G11).

/// Describes how far a research topic is funded towards its secret cost.
pub(super) fn progress(funded: i64, cost: i64) -> &'static str {
    match funded.saturating_mul(3) / cost.max(1) {
        0 => "has barely begun",
        1 => "is well under way",
        2 => "is nearly paid for",
        _ => "may come good in any month",
    }
}

pub(super) fn difficulty(difficulty: i64) -> &'static str {
    match difficulty {
        ..=9 => "easy",
        10..=13 => "manageable",
        14..=17 => "hard",
        18.. => "desperate",
    }
}
