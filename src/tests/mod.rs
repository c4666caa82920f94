//! Tests that need the whole library, and the files that are generated from it.

mod as_written;
mod blank;
mod conditions;
mod fog;
mod letters;
mod library;
mod likes;
mod lines;
mod manual;
mod no_price;
mod odds;
mod problem_facts;
mod receipts;
mod reports;
#[path = "../../tests/binary/support/repository.rs"]
mod repository;
mod round_trip;
mod secrecy;
mod sorting;
mod suggestions;
mod taken_names;
mod tournament;
mod upgrade;

/// The tests use the program's own allocator, since much of their time goes on small strings.
#[cfg(feature = "cli")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
