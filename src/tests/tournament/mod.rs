//! Stewards and scripted cheats play the default rules for ten years. Its table is in docs/rules.md.

mod aims;
mod career;
mod first_wars;
pub mod follower;
mod scripts;
mod sharp;
mod sharp_aims;
mod sharp_games;
mod thirty_years;
