//! Defines `Turn`, the value that every phase and order works on, with its methods for the Log, stocks and dice.

use rustc_hash::{FxHashMap, FxHashSet};

use super::agenda::{Accounts, Agenda, Gathered, HexMarks};
use super::roller::{RollSubject, Roller, Throw};
use crate::base::{BuildingTypeId, Hex, List, Name, Percent, RealmId, Stock};
use crate::game::dice::{Dice, RollName};
use crate::game::rules::Rules;
use crate::game::state::{
    ActiveEffect, Diplomacy, Land, Ledger, Phase, Posting, Reason, Situation, State, Unreadable,
};
use crate::game::turn::log::{At, Happening, LogEntry, News, RollTarget, Rolled};

/// A month that is being played: the state, the dice, and all that has been noted so far.
pub struct Turn<'a> {
    pub state: &'a mut State,
    pub rules: &'a Rules,
    pub unreadable: &'a [Unreadable],
    pub phase: Phase,
    pub roller: Roller<'a>,
    /// Whether to keep the Log and the Ledger. A forecast keeps neither, for speed.
    pub keeps_records: bool,
    pub entries: Vec<LogEntry>,
    pub ledger: Ledger,
    pub agendas: List<RealmId, Agenda>,
    pub gathered: Gathered,
    pub diplomacy: Diplomacy,
    pub accounts: List<RealmId, Accounts>,
    /// What has happened to each hex this month. Never iterate over this map, since its order could change a result.
    pub marks: FxHashMap<Hex, HexMarks>,
    /// The effects that began after the production phase, and so first apply next month (G7).
    pub next_months_effects: Vec<(RealmId, ActiveEffect)>,
    /// The hexes that have changed hands this month, each with its old owner.
    pub lost_hexes: Vec<(RealmId, Hex)>,
    /// The buildings that consequences have put up this month, whose When built is not followed a second time.
    pub buildings_gained: FxHashSet<(Hex, BuildingTypeId)>,
    /// While the players' orders are carried out or rolled for, the hexes that their consequences act on, as they were
    /// before. Conditions on or beside another's hex go by these, so it doesn't matter which realm comes first (K3).
    pub lands_before_orders: FxHashMap<Hex, Land>,
}

impl Turn<'_> {
    /// Adds a piece of news to the Log.
    pub fn tell(&mut self, at: At, news: impl Into<Happening>) {
        self.add_entry(at, news, None);
    }

    fn add_entry(&mut self, at: At, news: impl Into<Happening>, roll: Option<Rolled>) {
        if self.keeps_records {
            let roll = roll.map(Box::new);
            self.entries.push(LogEntry { phase: self.phase, at, what: news.into(), roll, is_untold: false });
        }
    }

    /// Adds news to the Log whose type is declared in an order's own file, and so has no variant in `Happening`.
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

    /// Changes a realm's stock through the Ledger, as far as its limits allow, and returns the change that was made.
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

    pub fn situation(&self, realm: RealmId) -> Situation<'_> {
        Situation::new(self.state, self.rules, &self.diplomacy, realm)
            .with_earlier_lands(&self.lands_before_orders)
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

    /// Makes a roll without logging it. The caller logs it, with its outcome, by [`Self::tell_roll`].
    pub fn throw(&mut self, throw: Throw) -> Rolled {
        self.roller.throw(throw, self.state)
    }

    pub fn tell_roll(&mut self, at: At, roll: Rolled, news: impl Into<Happening>) {
        self.add_entry(at, news, Some(roll));
    }

    /// Makes a roll, gives it a Log row of its own, and returns the result.
    pub fn roll(&mut self, throw: Throw) -> i64 {
        let at = throw.at;
        let roll = self.throw(throw);
        let result = roll.result;
        self.tell_roll(at, roll, Happening::Roll);
        result
    }

    /// Rolls a d100 and returns whether it is at or under the target's chance. At 0% nothing is rolled (G3).
    pub fn happens(
        &mut self,
        at: At,
        name: RollName,
        subject: impl Into<RollSubject>,
        target: impl Into<RollTarget>,
    ) -> bool {
        let target = target.into();
        let most = target.chance().map_or(0, Percent::on_d100);
        most > 0 && self.roll(Throw::new(at, name, subject, Dice::D100).against(target)) <= most
    }

    /// Draws one of `choices`, each equally likely, and logs the draw. Returns `None` if there are no choices.
    pub fn draw<T: Copy, N: Into<Happening>>(
        &mut self,
        at: At,
        name: RollName,
        subject: &str,
        choices: &[T],
        news: impl FnOnce(T) -> N,
    ) -> Option<T> {
        if choices.is_empty() {
            return None;
        }
        let roll = self.throw(Throw::new(at, name, subject, Dice::one(choices.len() as i64)));
        let drawn = choices[roll.result as usize - 1];
        self.tell_roll(at, roll, news(drawn));
        Some(drawn)
    }

    /// Returns a hex's number as text, such as "0305", for use as a roll's subject.
    pub fn label(&self, hex: Hex) -> String {
        self.state.grid.label(hex)
    }

    /// Returns the roll subject for a feature or unit in a hex, such as "0305 Old Mill".
    pub fn subject_in(&self, hex: Hex, name: &Name) -> RollSubject {
        let about = self.keeps_records.then(|| name.clone());
        RollSubject { text: [&self.label(hex), " ", name.as_str()].concat(), about }
    }
}
