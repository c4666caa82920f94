//! Names the four states of a hex's morale, which both the rules and the map refer to.

use super::words;

words! {
    /// How a hex feels about its ruler (M1).
    Morale { Loyal = "Loyal", Stable = "Stable", Unstable = "Unstable", Rebellious = "Rebellious" }
}
