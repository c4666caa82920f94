//! `hexreeve forecast`.

use super::outcome::Outcome;
use crate::desk::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments, _outcome: &mut Outcome) -> Result<(), Failure> {
    Ok(())
}
