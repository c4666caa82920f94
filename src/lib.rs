//! x
#![allow(dead_code, unused_imports)]
mod base;
mod campaign;
mod dice;
mod rules;
mod turn;
