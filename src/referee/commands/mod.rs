//! TODO

pub mod run;
pub mod turn;
