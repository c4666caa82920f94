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

// Each module imports only those listed above it.
mod base;

mod fault;

mod dice;

mod rules;

mod state;

mod knowledge;

mod turn;

mod steward;

mod campaign;

mod forecast;

mod grid;

mod problem;

mod schema;

mod view;

mod sheets;

mod forms;

mod workbooks;

mod files;

mod campaign_file;

mod mail;

mod folder;

mod correspondence;

mod referee;

mod api;

mod cli;

#[cfg(test)]
mod tests;

pub use api::{Campaign, Error};
pub use cli::run;
pub use problem::{Problem, Severity};
