//! Makes short hashes, by which two files or texts can be compared without keeping either.

use sha2::{Digest, Sha256};

/// Returns 24 hex digits of the SHA-256 of the parts joined together. Archives store these, so the method can't change.
pub fn digest(parts: &[&[u8]]) -> String {
    let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hash[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
