//! The game itself: its rules, its state and the resolving of a month.
//!
//! It imports only `base`, and it knows nothing of files, sheets, clocks or terminals. Within it, each module
//! imports only those that are listed before it.

pub mod dice;

pub mod rules;

pub mod state;

pub mod knowledge;

pub mod turn;

pub mod steward;

pub mod campaign;

pub mod lines;

pub mod generator;

pub mod forecast;
