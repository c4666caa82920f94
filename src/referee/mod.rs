//! The referee's work: the campaign's folder, a month's returns, the gate, resolving, the archive, redo and the
//! outbox.
//!
//! It imports every room but `cli`. It prints nothing and asks nothing.

pub mod campaign_file;
pub mod commands;
pub mod correspondence;
pub mod folder;
pub mod gate;
pub mod library;
pub mod next_command;
pub mod progress;
pub mod redo;
pub mod returns;
pub mod scheduler;
