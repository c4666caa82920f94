//! Tests that need the whole library, and the files that are generated from it.

mod blank;
mod fog;
mod letters;
mod likes;
mod manual;
mod reports;
#[path = "../../tests/binary/support/repository.rs"]
mod repository;
mod round_trip;
mod secrecy;
mod taken_names;
mod tournament;
