//! Resolves a month of a play-by-email campaign that is kept in one workbook.
//!
//! The `hexreeve` command is the usual way in. From Rust:
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let next_month = folder.path().join("april.xlsx");
//! let march = hexreeve::Campaign::open("examples/saltmarch")?;
//! for problem in march.check() {
//!     eprintln!("{problem}");
//! }
//! let april = march.resolve()?;
//! april.save(next_month)?;
//! assert_eq!((april.year(), april.month()), (1247, 4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A chat bot or a web service can do without files: see [`Campaign::from_bytes`], [`Campaign::add_return`],
//! [`Campaign::workbook`] and [`Campaign::packets`]. It needs neither of the default features, `cli` and `mail`.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only the commands use a folder")
)]

// Each room imports only the rooms that come before it here. The blank lines keep rustfmt from sorting them.
mod base;

mod game;

mod formats;

mod tables;

mod player;

mod render;

mod mail;

mod referee;

#[cfg(feature = "cli")]
mod cli;

#[cfg(test)]
mod tests;

pub use base::{Problem, Severity};
#[cfg(feature = "cli")]
pub use cli::run;
pub use referee::library::{Campaign, Error, HexInfo, LogLine, NamedFile, PlayerPacket, RealmInfo};
