//! The real binary, run on real files in scratch folders.

mod commands;
mod files;
mod looks;
mod rules;
mod support;
