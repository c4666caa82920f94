//! Tells whether two things are the same without keeping either.

use sha2::{Digest, Sha256};

/// Of the parts run together. Archives hold these, so the method can never change.
pub fn digest(parts: &[&[u8]]) -> String {
    let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hash[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
