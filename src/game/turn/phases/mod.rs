//! Holds the phases of a month, one to a file. `sequence` lists them in the order in which they are played.

mod arrivals;
mod best_work;
mod dispatch;
mod each_month;
pub mod events;
pub mod expeditions;
mod growth;
mod morale;
pub mod new_events;
mod order_execution;
pub mod production;
pub mod projects;
pub mod sequence;
mod timers;
pub mod upkeep;
