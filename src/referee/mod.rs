//! What the referee asks of a campaign's folder: whether its month may be resolved, and that months be redone.
//!
//! It may import any module but `api` and `cli`, and it prints and asks nothing.

pub mod gate;
pub mod last_mail;
pub mod redo;
pub mod stuck;
