//! Resolves a month and turns what happened into rows of the Log, the Ledger, History and the Chronicle.

use std::collections::{HashMap, HashSet};

use super::context::agenda::Accounts;
use super::context::roller::DiceSource;
use super::foresight::remarks::Remark;
use super::foresight::warnings;
use super::log::reasons::{account_of, in_words};
use super::log::{ChronicleStatus, Listener, LogContext, LogEntry};
use super::mechanics::letters;
use super::orders::OrderKind;
use super::phases::sequence::advance;
use super::submission::Submission;
use crate::base::{List, Month, Morale, Name, Owner, RealmId, RowId, Stock, Stocks, Word};
use crate::game::dice::Purpose;
use crate::game::rules::Rules;
use crate::game::state::{
    BROUGHT_FORWARD, ChronicleRow, HistoryRow, LedgerRow, LogRow, LogSource, NewsKind, Posting, Realm, State,
    Thrown,
};

/// The records of a resolved month.
pub struct Resolved {
    pub log: Vec<LogRow>,
    pub ledger: Vec<LedgerRow>,
    /// The month's rows of History, one for each realm.
    pub history: Vec<HistoryRow>,
    pub chronicle: Vec<ChronicleRow>,
    pub accounts: List<RealmId, Accounts>,
    /// The warnings that the referee is shown directly, and not only in the Log.
    pub remarks: Vec<Remark>,
}

/// Plays the month on real dice, leaving `state` at the start of the next and the standing orders in `submission`.
pub fn resolve(
    state: &mut State,
    submission: &mut Submission,
    rules: &Rules,
    seed: &str,
    history: &[HistoryRow],
) -> Resolved {
    let left = history.iter().filter(|row| state.calendar.next(row.month) == state.month);
    let left: HashMap<&Name, Stocks> = left.map(|row| (&row.realm, row.stocks)).collect();
    let month = state.month;
    let opening = state.realms.map(Realm::stocks);
    let forms = submission.orders_in_force().map(|order| &order.form);
    let adventures = forms.clone().filter(|form| form.kind == OrderKind::Adventure);
    let away: HashSet<Owner> = adventures.map(|form| form.giver).collect();
    let standing: HashSet<RowId> = forms.filter(|form| form.repeats).map(|form| form.row).collect();
    let strangers = submission.strangers();
    let mut chronicle = letters::carry(state, submission);
    let resolution = advance(state, submission, rules, DiceSource::new(seed, Purpose::Play));
    let log_context =
        &LogContext::new(state, rules).having_lost(&resolution.lost_hexes).with_strangers(&strangers);
    let mut log = Vec::with_capacity(resolution.entries.len());
    for entry in &resolution.entries {
        let is_standing = standing.contains(&entry.at.source);
        let news_kind = match entry.news_kind() {
            NewsKind::Order if is_standing => NewsKind::StandingOrder,
            // A player who goes adventuring expects standing orders to be refused, so those refusals are routine.
            NewsKind::Refusal if is_standing && entry.at.owner.is_some_and(|it| away.contains(&it)) => {
                NewsKind::Routine
            }
            news_kind => news_kind,
        };
        let first = log.len();
        log.extend(entry.listeners().map(|listener| log_row(entry, news_kind, listener, log_context)));
        if news_kind.is_historic()
            && entry.chronicle_status() != ChronicleStatus::Omitted
            && let Some(LogRow { owner, hex, .. }) = log.get(first)
            && let Some((sentence, text)) = entry.for_history(log_context)
        {
            let realm = owner.as_ref().map(Name::text).unwrap_or_default();
            let row = ChronicleRow::new(month, news_kind, realm, sentence.into());
            let is_public = entry.chronicle_status() == ChronicleStatus::Public;
            chronicle.push(ChronicleRow { hex: *hex, text: text.into(), is_public, ..row });
        }
    }
    Resolved {
        log,
        chronicle,
        ledger: ledger_rows(resolution.ledger.postings(), &left, &opening, log_context),
        history: state.realms.ids().map(|realm| history_row(state, rules, realm, month)).collect(),
        remarks: warnings::for_resolved_month(&resolution, log_context),
        accounts: resolution.accounts,
    }
}

fn log_row(entry: &LogEntry, news_kind: NewsKind, listener: Listener, log_context: &LogContext) -> LogRow {
    let (owner, is_secret) = match listener {
        Listener::Referee => (entry.at.owner, true),
        Listener::PlayerOf(owner) => (Some(owner), false),
    };
    let row = LogRow {
        phase: entry.phase,
        owner: owner.map(|owner| log_context.state.name_of(owner).clone()),
        hex: entry.at.hex,
        sentence: entry.tell(listener, log_context).into(),
        source: (entry.at.source != RowId::NEW).then_some(LogSource::Row(entry.at.source)),
        is_secret,
        retelling: entry.retell(listener, log_context),
        news_kind: Some(news_kind),
        ..LogRow::default()
    };
    let Some(roll) = &entry.roll else { return row };
    LogRow {
        roll: roll.name.word().into(),
        subject: roll.subject.as_str().into(),
        thrown: Thrown {
            dice: roll.dice.to_string().into(),
            aside: if roll.was_entered { "(entered)" } else { "" }.into(),
        },
        result: Some(roll.result),
        target: roll.target.tell(log_context.rules).into(),
        ..row
    }
}

/// Returns the Ledger's rows, by realm and stock. Each stock is brought forward from what last month's History `left`,
/// and any difference from its `opening` figure is entered as the referee's adjustment (G10).
fn ledger_rows(
    postings: &[Posting],
    left: &HashMap<&Name, Stocks>,
    opening: &List<RealmId, Stocks>,
    log_context: &LogContext,
) -> Vec<LedgerRow> {
    let mut postings: Vec<&Posting> = postings.iter().collect();
    postings.sort_by_key(|posting| (posting.realm, posting.stock));
    let mut postings = postings.into_iter().peekable();
    let mut rows = Vec::new();
    for (id, realm) in log_context.state.realms.entries() {
        for (&stock, mut balance) in Stock::ALL.iter().zip(opening[id].values()) {
            let row = |hex, reason: &str, change, balance| LedgerRow {
                realm: realm.name.clone(),
                stock,
                hex,
                reason: reason.into(),
                change,
                balance,
                ..LedgerRow::default()
            };
            let brought = left.get(&realm.name).map_or(balance, |stocks| stocks[stock]);
            rows.push(row(None, BROUGHT_FORWARD, 0, brought));
            if brought != balance {
                rows.push(row(None, "Referee's adjustment", balance - brought, balance));
            }
            while let Some(posting) =
                postings.next_if(|posting| (posting.realm, posting.stock) == (id, stock))
            {
                balance += posting.change;
                let posted =
                    row(posting.hex, &in_words(&posting.reason, id, log_context), posting.change, balance);
                rows.push(LedgerRow { account: account_of(&posting.reason), ..posted });
            }
        }
    }
    rows
}

fn history_row(state: &State, rules: &Rules, realm: RealmId, month: Month) -> HistoryRow {
    let feeling = |morale| state.hexes_with_morale(realm, morale);
    HistoryRow {
        row: RowId::NEW,
        month,
        realm: state.realms[realm].name.clone(),
        stocks: state.realms[realm].stocks(),
        hexes: state.realms[realm].hexes.len() as i64,
        unstable: feeling(Morale::Unstable),
        rebellious: feeling(Morale::Rebellious),
        renown: Some(state.renown(realm, rules)),
    }
}
