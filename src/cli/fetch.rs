//! `hexreeve fetch`.

use super::next::Next;
use super::options::Which;
use super::outcome::Outcome;
use super::{ask, mails};
use crate::referee::campaign_file::Failure;

pub fn run(which: &Which, outcome: &mut Outcome) -> Result<(), Failure> {
    let (_lock, mut month) = which.month_so_far()?;
    let mut client = mails::client(&month.opened, ask::password)?;
    if mails::fetch(&mut month, &mut client, outcome) {
        outcome.next = Next::in_folder(&month.folder.path);
    }
    mails::tell_month(&month, outcome);
    Ok(())
}
