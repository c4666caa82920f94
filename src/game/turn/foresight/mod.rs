//! Looks ahead to the coming month, and warns of what may go wrong in it.

pub mod march_plans;
pub mod rehearsal;
pub mod remarks;
pub mod warnings;
