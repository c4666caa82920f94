//! The public Rust API, which `lib.rs` exports. All of it is promised for good, so it is small.

mod campaign;
mod values;

pub use campaign::{Campaign, Error};
pub use values::{HexInfo, LogLine, NamedFile, PlayerPacket, RealmInfo};
