//! One thing that a report suggests.

use crate::base::{RealmId, VoyageId};
use crate::game::state::Purchase;
use crate::game::turn::Action;

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub proposal: Proposal,
    /// What it costs, in words such as "300 gold and 200 Resource". It is `None` if nothing is paid.
    pub price: Option<String>,
    /// What it brings, as a sentence.
    pub gain: String,
}

#[derive(Clone, Debug)]
pub enum Proposal {
    Order { realm: RealmId, action: Action, repeats: bool },
    Purchase(VoyageId, Box<Purchase>),
}
