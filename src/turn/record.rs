//! Resolves a campaign's month and stores what happened: Log, Ledger and History.

use crate::base::{List, Month, Morale, RealmId, RowId, Stock, Stocks, Word};
use crate::campaign::{Campaign};
use crate::dice::{Purpose};
use crate::state::{HistoryRow, LedgerRow, LogRow, Posting, Realm, Reason, Source, State};
use super::{advance, warnings};
use super::agenda::{Accounts};
use super::log::{Entry, Teller};
use super::rolls::{Chance};
use super::warnings::{Remark};

/// What a resolved month has to tell the referee, besides its Log.
pub struct Resolved {
    pub accounts: List<RealmId, Accounts>,
    pub remarks: Vec<Remark>,
}

pub fn resolve(campaign: &mut Campaign) -> Resolved {
    let Campaign { state, rules, seed, .. } = campaign;
    let month = state.month;
    let opening = state.realms.map(Realm::stocks);
    let resolution = advance(state, rules, Chance::new(seed, Purpose::Play));

    let teller = Teller::new(state, rules);
    campaign.log = resolution.entries.iter().map(|entry| log_row(entry, &teller)).collect();
    campaign.ledger = ledger_rows(resolution.ledger.postings(), &opening, state);
    // A month resolved again, after the referee has turned the calendar back, replaces itself.
    campaign.history.retain(|row| row.month != month);
    campaign.history.extend(state.realms.ids().map(|realm| history_row(state, realm, month)));
    campaign.returns.clear();
    Resolved { remarks: warnings::after(&resolution, &teller), accounts: resolution.accounts }
}

fn log_row(entry: &Entry, teller: &Teller) -> LogRow {
    let row = LogRow {
        phase: entry.phase,
        owner: entry.at.owner.map(|owner| teller.state.name_of(owner).clone()),
        hex: entry.at.hex,
        sentence: entry.tell(teller).into(),
        source: (entry.at.source != RowId::NEW).then_some(Source::Row(entry.at.source)),
        is_secret: entry.is_secret(),
        ..LogRow::default()
    };
    let Some(roll) = &entry.roll else { return row };
    LogRow {
        roll: roll.name.word().into(),
        subject: roll.subject.as_str().into(),
        dice: format!("{}{}", roll.dice, if roll.was_entered { " (entered)" } else { "" }).into(),
        result: Some(roll.result),
        target: roll.target.tell(teller.rules).into(),
        ..row
    }
}

/// Each realm's stocks in turn, from the figure brought forward.
fn ledger_rows(postings: &[Posting], opening: &List<RealmId, Stocks>, state: &State) -> Vec<LedgerRow> {
    let mut postings: Vec<&Posting> = postings.iter().collect();
    postings.sort_by_key(|posting| (posting.realm, posting.stock));
    let mut postings = postings.into_iter().peekable();
    let mut rows = Vec::new();
    for (id, realm) in state.realms.entries() {
        for (&stock, mut balance) in Stock::ALL.iter().zip(opening[id].values()) {
            let row = |hex, reason: &str, change, balance| LedgerRow {
                realm: realm.name.clone(),
                stock,
                hex,
                reason: reason.into(),
                change,
                balance,
            };
            rows.push(row(None, "Brought forward", 0, balance));
            while let Some(posting) =
                postings.next_if(|posting| (posting.realm, posting.stock) == (id, stock))
            {
                balance += posting.change;
                rows.push(row(posting.hex, &in_words(&posting.reason, state), posting.change, balance));
            }
        }
    }
    rows
}

fn in_words(reason: &Reason, state: &State) -> String {
    match reason {
        Reason::Cargo => "Cargo from Stores".into(),
        Reason::SettlersLanded => "Settlers".into(),
        Reason::AlreadyLivingThere => "Already living there".into(),
        Reason::Order(kind) => format!("{kind} order"),
        Reason::ClaimRefunded => "Claim contested".into(),
        Reason::SentTo(realm) => format!("Sent to {}", state.realms[*realm].name),
        Reason::SentBy(realm) => format!("Sent by {}", state.realms[*realm].name),
        Reason::Consequence(cause) => cause.to_string(),
        Reason::Tax => "Tax".into(),
        Reason::Harvest => "Harvest".into(),
        Reason::Gathered => "Resource work".into(),
        Reason::Eaten => "Eaten from its own harvest".into(),
        Reason::EatenFromStore => "Eaten from the store".into(),
        Reason::Rations(unit) => format!("Food for {unit}"),
        Reason::Starvation => "Starvation".into(),
        Reason::Spoilage => "Spoilage".into(),
        Reason::Upkeep(kept) => format!("Upkeep of {kept}"),
        Reason::Investment => "Investment".into(),
        Reason::Growth => "Growth".into(),
        Reason::Decline => "Decline".into(),
    }
}

fn history_row(state: &State, realm: RealmId, month: Month) -> HistoryRow {
    let feeling = |morale| state.hexes_feeling(realm, morale);
    HistoryRow {
        row: RowId::NEW,
        month,
        realm: state.realms[realm].name.clone(),
        stocks: state.realms[realm].stocks(),
        hexes: state.realms[realm].hexes.len() as i64,
        unstable: feeling(Morale::Unstable),
        rebellious: feeling(Morale::Rebellious),
    }
}
