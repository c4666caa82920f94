//! Holds the month that is under way: its dice, and what one phase leaves for the next.

pub mod agenda;
mod month;
pub mod roller;

pub use month::Turn;
