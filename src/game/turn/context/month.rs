//! A month under way, which every phase and order works on.

use rustc_hash::FxHashMap;

use super::agenda::{Accounts, Agenda, HexMarks};
use super::gathered::Gathered;
use super::roller::Roller;
use crate::base::{Hex, List, RealmId, Stock};
use crate::game::rules::Rules;
use crate::game::state::{ActiveEffect, Diplomacy, Ledger, Phase, Posting, Reason, State, Unreadable};
use crate::game::turn::log::{At, Happening, LogEntry, News};

pub struct Turn<'a> {
    pub state: &'a mut State,
    pub rules: &'a Rules,
    pub unreadable: &'a [Unreadable],
    pub phase: Phase,
    pub roller: Roller<'a>,
    pub keeps_records: bool,
    pub entries: Vec<LogEntry>,
    pub ledger: Ledger,
    pub agendas: List<RealmId, Agenda>,
    pub gathered: Gathered,
    pub diplomacy: Diplomacy,
    pub accounts: List<RealmId, Accounts>,
    /// Only ever looked up, so its order can't reach a result.
    pub marks: FxHashMap<Hex, HexMarks>,
    /// Effects begun after production (G7).
    pub next_months_effects: Vec<(RealmId, ActiveEffect)>,
    /// Each with the realm that had it.
    pub lost_hexes: Vec<(RealmId, Hex)>,
}

impl Turn<'_> {
    pub fn tell(&mut self, at: At, news: impl Into<Happening>) {
        if self.keeps_records {
            self.entries.push(LogEntry {
                phase: self.phase,
                at,
                what: news.into(),
                roll: None,
                is_untold: false,
            });
        }
    }

    /// News whose type is in an order's own file.
    pub fn tell_of_order(&mut self, at: At, news: impl News + 'static) {
        if self.keeps_records {
            self.tell(at, Happening::Order(Box::new(news)));
        }
    }

    pub fn refuse_unreadable(&mut self, is_due: impl Fn(&Unreadable) -> bool) {
        for row in self.unreadable.iter().filter(|row| is_due(row)) {
            self.tell(At { owner: row.owner, hex: None, source: row.row }, row.clone());
        }
    }

    /// Returns the change that was possible.
    pub fn post(
        &mut self,
        realm: RealmId,
        hex: Option<Hex>,
        stock: Stock,
        change: i64,
        reason: Reason,
    ) -> i64 {
        self.ledger.post(self.state, Posting { realm, stock, hex, reason, change })
    }

    pub fn mark(&mut self, hex: Hex) -> &mut HexMarks {
        self.marks.entry(hex).or_default()
    }

    pub fn is_occupied(&self, hex: Hex) -> bool {
        self.marks.get(&hex).is_some_and(|marks| marks.is_occupied)
    }

    pub fn start_effect(&mut self, realm: RealmId, effect: ActiveEffect) {
        if self.phase > Phase::Production {
            self.next_months_effects.push((realm, effect));
        } else {
            self.state.realms[realm].effects.push(effect);
        }
    }
}
