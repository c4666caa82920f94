//! Words the Ledger's reasons for a change in a stock, and says which line of a report's accounts each belongs to.

use super::log_context::{At, LogContext};
use crate::base::RealmId;
use crate::game::state::{Account, Reason};

/// Words the reason for a change in the stocks of the realm `whose`.
pub fn in_words(reason: &Reason, whose: RealmId, cx: &LogContext) -> String {
    let cx = LogContext { at: At::for_owner(whose), ..*cx };
    let state = cx.state;
    match reason {
        Reason::Cargo => "Cargo from Stores".into(),
        Reason::SettlersLanded => "Settlers".into(),
        Reason::AlreadyLivingThere => "Already living there".into(),
        Reason::ChangeOfHands => "Land that changed hands".into(),
        Reason::Order(kind) => format!("{kind} order"),
        Reason::ClaimRefunded => "Claim contested".into(),
        Reason::SentTo(realm) => format!("Sent to {}", cx.realm(*realm)),
        Reason::SentBy(realm) => format!("Sent by {}", state.realms[*realm].name),
        Reason::DealWith(realm) => format!("Deal with {}", state.realms[*realm].name),
        Reason::Conquest(realm) => format!("Conquest, in the war with {}", state.realms[*realm].name),
        Reason::Plunder(realm) => format!("Plunder, in the war with {}", state.realms[*realm].name),
        Reason::Sack(realm) => format!("Sack, in the war with {}", state.realms[*realm].name),
        Reason::Consequence(cause) => cause.to_string(),
        Reason::Tax => "Tax".into(),
        Reason::Harvest => "Harvest".into(),
        Reason::Gathered => "Resource work".into(),
        Reason::Eaten => "Eaten from its own harvest".into(),
        Reason::EatenFromStore => "Eaten from the store".into(),
        Reason::Rations(unit) => format!("Food for {unit}"),
        Reason::Starvation => "Starvation".into(),
        Reason::LandForSettlers => "Land for settlers".into(),
        Reason::LandPrice => "Price of new land".into(),
        Reason::Bandits => "Bandits".into(),
        Reason::Raid(feature) => format!("Raid from {feature}"),
        Reason::FallenLevies => "Levied men who fell".into(),
        Reason::Spoilage => "Spoilage".into(),
        Reason::Upkeep(kept) => format!("Upkeep of {kept}"),
        Reason::Investment => "Investment".into(),
        Reason::Growth => "Growth".into(),
        Reason::Decline => "Decline".into(),
    }
}

/// Returns the line of a report's accounts that a routine change is summed on, or `None` for any other change.
pub fn account_of(reason: &Reason) -> Option<Account> {
    match reason {
        Reason::Tax | Reason::Harvest | Reason::Gathered => Some(Account::Income),
        Reason::Eaten | Reason::EatenFromStore | Reason::Rations(_) | Reason::Upkeep(_) => {
            Some(Account::Upkeep)
        }
        Reason::Growth | Reason::Decline => Some(Account::Growth),
        _ => None,
    }
}
