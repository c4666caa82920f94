//! A forecast plays many possible futures with the real engine, using the standing orders and any stewards.

mod futures;
mod spread;
mod study;
#[cfg(test)]
mod tests;

pub use futures::{ForecastSpan, Prospect, Trouble};
pub use spread::Spread;
pub use study::{Study, Trial};
