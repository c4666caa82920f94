//! The public Rust API.

mod campaign;

pub use campaign::{Campaign, Error};
