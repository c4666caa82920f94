//! The Ledger's words for why a stock changed, and the line of a report's accounts that each is summed on.

use crate::state::{Reason, State};

const TAX: &str = "Tax";
const HARVEST: &str = "Harvest";
const GATHERED: &str = "Resource work";
const EATEN: &str = "Eaten from ";
const RATIONS: &str = "Food for ";
const UPKEEP: &str = "Upkeep of ";
const GROWTH: &str = "Growth";
const DECLINE: &str = "Decline";

pub(super) fn in_words(reason: &Reason, state: &State) -> String {
    match reason {
        Reason::Cargo => "Cargo from Stores".into(),
        Reason::SettlersLanded => "Settlers".into(),
        Reason::AlreadyLivingThere => "Already living there".into(),
        Reason::Order(kind) => format!("{kind} order"),
        Reason::ClaimRefunded => "Claim contested".into(),
        Reason::SentTo(realm) => format!("Sent to {}", state.realms[*realm].name),
        Reason::SentBy(realm) => format!("Sent by {}", state.realms[*realm].name),
        Reason::DealWith(realm) => format!("Deal with {}", state.realms[*realm].name),
        Reason::Conquest(realm) => format!("Conquest, in the war with {}", state.realms[*realm].name),
        Reason::Plunder(realm) => format!("Plunder, in the war with {}", state.realms[*realm].name),
        Reason::Sack(realm) => format!("Sack, in the war with {}", state.realms[*realm].name),
        Reason::Consequence(cause) => cause.to_string(),
        Reason::Tax => TAX.into(),
        Reason::Harvest => HARVEST.into(),
        Reason::Gathered => GATHERED.into(),
        Reason::Eaten => format!("{EATEN}its own harvest"),
        Reason::EatenFromStore => format!("{EATEN}the store"),
        Reason::Rations(unit) => format!("{RATIONS}{unit}"),
        Reason::Starvation => "Starvation".into(),
        Reason::LandForSettlers => "Land for settlers".into(),
        Reason::Bandits => "Bandits".into(),
        Reason::Raid(feature) => format!("Raid from {feature}"),
        Reason::FallenLevies => "Levied men who fell".into(),
        Reason::Spoilage => "Spoilage".into(),
        Reason::Upkeep(kept) => format!("{UPKEEP}{kept}"),
        Reason::Investment => "Investment".into(),
        Reason::Growth => GROWTH.into(),
        Reason::Decline => DECLINE.into(),
    }
}

/// What every month has is summed. A stored Ledger has only the words to go by.
pub fn account_of(reason: &str) -> &str {
    match reason {
        TAX | HARVEST | GATHERED => "Tax, harvest and Resource work",
        GROWTH | DECLINE => "Growth less Decline",
        _ if [EATEN, RATIONS, UPKEEP].iter().any(|start| reason.starts_with(start)) => "Upkeep and food",
        _ => reason,
    }
}
