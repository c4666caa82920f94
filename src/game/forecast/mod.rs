//! Many futures, played by the real engine on standing orders and by any stewards.

mod futures;
mod spread;
mod study;
#[cfg(test)]
mod tests;

pub use futures::{ForecastSpan, Prospect, Trouble};
pub use spread::Spread;
pub use study::{Study, Trial};
