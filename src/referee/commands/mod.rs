//! What each command does to the campaign's files. The commands' arguments and output are in `cli`.

pub mod check;
pub mod collect;
pub mod convert;
mod destination;
pub mod drafts;
mod findings;
pub mod forecast;
pub mod join;
pub mod mail;
pub mod new;
mod observer;
pub mod players;
pub mod redo;
pub mod run;
pub mod turn;
pub mod verify;

pub use destination::Destination;
pub use findings::Findings;
pub use observer::{CommandEvent, Observer};
