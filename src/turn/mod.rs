//! One month, resolved in place. Rule numbers in comments are those of `docs/rules.md`.

mod agenda;
mod arrivals;
mod consequences;
mod dispatch;
mod events;
mod expeditions;
mod families;
mod growth;
mod log;
mod morale;
mod new_events;
mod orders;
mod power;
mod production;
mod projects;
mod quote;
mod record;
mod rehearsal;
mod rolls;
#[cfg(test)]
pub mod tests;
mod timers;
mod upkeep;
mod warnings;

pub use agenda::Accounts;
pub use log::amount_of;
pub use quote::quote;
pub use record::resolve;
pub use rehearsal::{Rehearsal, rehearse};
pub use rolls::{Chance, dice_of};
pub use warnings::{Concern, Remark, cannot_show};

use rustc_hash::FxHashMap;

use agenda::{Agenda, Marks};
use crate::base::{Hex, List, RealmId, Stock};
use crate::rules::{Rules};
use crate::state::{ActiveEffect, Ledger, Phase, Posting, Reason, State};
use log::{At, Entry, News};
use rolls::{EnteredUse, Roller};

type Step = (Phase, fn(&mut Turn));

/// The phases, in their order (G1).
const MONTH: [Step; 12] = [
    (Phase::Dispatch, dispatch::run),
    (Phase::Arrivals, arrivals::run),
    (Phase::Orders, orders::run),
    (Phase::Events, events::run),
    (Phase::Expeditions, expeditions::run),
    (Phase::Production, production::run),
    (Phase::Upkeep, upkeep::run),
    (Phase::Projects, projects::run),
    (Phase::Growth, growth::run),
    (Phase::Morale, morale::run),
    (Phase::NewEvents, new_events::run),
    (Phase::Timers, timers::run),
];

/// What a month did, as data.
struct Resolution {
    entries: Vec<Entry>,
    ledger: Ledger,
    entered: Vec<EnteredUse>,
    accounts: List<RealmId, Accounts>,
}

/// Plays the month and leaves `state` at the start of the next.
fn advance(state: &mut State, rules: &Rules, chance: Chance) -> Resolution {
    play(state, rules, chance, MONTH.into_iter(), true)
}

/// The same, with no Log or Ledger, which would take a third of a forecast's time.
pub fn advance_unrecorded(state: &mut State, rules: &Rules, chance: Chance) -> List<RealmId, Accounts> {
    play(state, rules, chance, MONTH.into_iter(), false).accounts
}

fn play(
    state: &mut State,
    rules: &Rules,
    chance: Chance,
    steps: impl Iterator<Item = Step>,
    keeps_records: bool,
) -> Resolution {
    let mut turn = Turn {
        agendas: state.realms.ids().map(|realm| Agenda::new(state, realm)).collect(),
        accounts: state.realms.map(|_| Accounts::default()),
        marks: Marks::at_start(state),
        roller: Roller::new(chance, state.month, std::mem::take(&mut state.entered_rolls)),
        phase: Phase::Dispatch,
        keeps_records,
        entries: Vec::new(),
        ledger: Ledger::new(keeps_records),
        next_months_effects: Vec::new(),
        state,
        rules,
    };
    for (phase, run) in steps {
        turn.phase = phase;
        run(&mut turn);
    }
    let Turn { entries, ledger, roller, accounts, .. } = turn;
    Resolution { entries, ledger, entered: roller.finish(), accounts }
}

/// A month under way.
struct Turn<'a> {
    state: &'a mut State,
    rules: &'a Rules,
    phase: Phase,
    roller: Roller<'a>,
    keeps_records: bool,
    entries: Vec<Entry>,
    ledger: Ledger,
    agendas: List<RealmId, Agenda>,
    accounts: List<RealmId, Accounts>,
    /// Only ever looked up, so its order can't reach a result.
    marks: FxHashMap<Hex, Marks>,
    /// Effects begun after production (G7).
    next_months_effects: Vec<(RealmId, ActiveEffect)>,
}

impl Turn<'_> {
    fn tell(&mut self, at: At, news: impl Into<News>) {
        if self.keeps_records {
            self.entries.push(Entry {
                phase: self.phase,
                at,
                news: news.into(),
                roll: None,
                is_untold: false,
            });
        }
    }

    /// Returns the change that was possible.
    fn post(&mut self, realm: RealmId, hex: Option<Hex>, stock: Stock, change: i64, reason: Reason) -> i64 {
        self.ledger.post(self.state, Posting { realm, stock, hex, reason, change })
    }

    fn mark(&mut self, hex: Hex) -> &mut Marks {
        self.marks.entry(hex).or_default()
    }

    fn start_effect(&mut self, realm: RealmId, effect: ActiveEffect) {
        if self.phase > Phase::Production {
            self.next_months_effects.push((realm, effect));
        } else {
            self.state.realms[realm].effects.push(effect);
        }
    }
}
