//! The real binary, run on real files in scratch folders.

mod cases;
mod commands;
mod files;
mod looks;
mod problems;
mod support;
