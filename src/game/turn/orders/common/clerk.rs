//! The Clerk, which gives an order its giver's books and the checks that many orders share.

use std::borrow::Cow;

use super::cells::Quota;
use super::fee::{Bill, Payer};
use super::refusals::CommonRefusal;
use crate::base::{
    CorporationId, Hex, MOST, Name, Owner, RealmId, Stock, Stocks, Text, Word, around, nearest,
};
use crate::game::knowledge::disclosure;
use crate::game::rules::{Conditions, EventChoice, Rules, Settings};
use crate::game::state::{NewsKind, Realm, Reason, Retelling, StandingOffer, State, Unit, Ware};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::Agenda;
use crate::game::turn::log::{At, LogContext, News, Party, Refusal, ToldTo};

/// A clerk carries out one order. It holds the month under way and the order's giver, and has the checks that orders
/// share.
pub struct Clerk<'cx, 'a, G = RealmId> {
    pub turn: &'cx mut Turn<'a>,
    pub giver: G,
    pub at: At,
    /// The order's word, which the Ledger gives as the reason for what the order costs.
    pub word: Cow<'static, str>,
    pub note: &'cx Text,
}

/// The result of an order or of one of its checks. The error says why the order is refused.
pub type OrderResult<T = ()> = Result<T, Box<dyn Refusal>>;

impl<R: Refusal + 'static> From<R> for Box<dyn Refusal> {
    fn from(why: R) -> Self {
        Box::new(why)
    }
}

/// News that an order has been carried out, with the function that words it if the Log is kept.
struct Confirmation<F> {
    news_kind: NewsKind,
    retelling: Retelling,
    words: F,
}

impl<F: Fn(&LogContext) -> String> News for Confirmation<F> {
    fn audience(&self, _: At) -> ToldTo {
        ToldTo::Owner
    }

    fn news_kind(&self) -> NewsKind {
        self.news_kind
    }

    fn tell(&self, cx: &LogContext) -> String {
        (self.words)(cx)
    }

    fn retell(&self, _: &LogContext) -> Retelling {
        self.retelling.clone()
    }
}

/// The type of an order's giver: a realm, a corporation, or an owner who may be either.
pub trait Giver: Sized {
    fn from_owner(owner: Owner) -> Option<Self>;
}

impl Giver for RealmId {
    fn from_owner(owner: Owner) -> Option<Self> {
        if let Owner::Realm(realm) = owner { Some(realm) } else { None }
    }
}

impl Giver for CorporationId {
    fn from_owner(owner: Owner) -> Option<Self> {
        if let Owner::Corporation(corporation) = owner { Some(corporation) } else { None }
    }
}

impl Giver for Owner {
    fn from_owner(owner: Owner) -> Option<Self> {
        Some(owner)
    }
}

impl<'a, G> Clerk<'_, 'a, G> {
    pub fn rules(&self) -> &'a Rules {
        self.turn.rules
    }

    pub fn settings(&self) -> &'a Settings {
        &self.turn.rules.settings
    }

    pub fn tell(&mut self, news: impl News + 'static) {
        self.turn.tell_of_order(self.at, news);
    }

    /// Tells the giver's player, and no other, that the order was carried out. Other news goes through `tell`.
    pub fn confirm(&mut self, words: impl Fn(&LogContext) -> String + 'static) {
        self.tell(Confirmation { news_kind: NewsKind::Order, retelling: Retelling::AsLogged, words });
    }

    /// Does as `confirm` does, but only in the Log, since the words tell a player nothing that they didn't order.
    pub fn confirm_in_log(&mut self, words: impl Fn(&LogContext) -> String + 'static) {
        self.tell(Confirmation { news_kind: NewsKind::Order, retelling: Retelling::LeftOut, words });
    }

    /// Does as `confirm` does, but marks the news as routine, since the order's outcome is told later in the month.
    pub fn confirm_routine(&mut self, words: impl Fn(&LogContext) -> String + 'static) {
        self.tell(Confirmation { news_kind: NewsKind::Routine, retelling: Retelling::AsLogged, words });
    }

    /// Sets `item` aside for the order's `settle`, which runs after every realm's orders.
    pub fn gather<T: 'static>(&mut self, item: T) {
        self.turn.gathered.push(self.at, item);
    }
}

impl Clerk<'_, '_> {
    pub fn realm(&self) -> &Realm {
        &self.turn.state.realms[self.giver]
    }

    pub fn realm_mut(&mut self) -> &mut Realm {
        &mut self.turn.state.realms[self.giver]
    }

    pub fn agenda(&mut self) -> &mut Agenda {
        &mut self.turn.agendas[self.giver]
    }

    pub fn claims_so_far(&self) -> usize {
        self.turn.gathered.so_far::<Settlers>(self.at).count()
    }

    pub fn need_own(&self, hex: Hex) -> OrderResult {
        let land = &self.turn.state.map[hex];
        if land.owner != Some(self.giver) {
            Err(CommonRefusal::NotOwn(hex).into())
        } else if land.controller().is_none() {
            Err(CommonRefusal::InRebellion(hex).into())
        } else {
            Ok(())
        }
    }

    /// Refuses the order if the realm can see that one of the conditions of `name` fails. Otherwise it returns whether
    /// they truly hold, since an order that fails on a secret is paid for and comes to nothing (K3).
    pub fn need_conditions(
        &self,
        name: &Name,
        conditions: &Conditions,
        hex: Option<Hex>,
    ) -> OrderResult<bool> {
        if conditions.is_empty() {
            return Ok(true);
        }
        let situation = self.turn.situation(self.giver);
        let told = disclosure(self.turn.state, self.rules(), &[self.giver]).conditions(conditions);
        match situation.seen_to_fail(&told, hex) {
            Some(condition) => Err(CommonRefusal::OnlyIf(name.clone(), condition.clone()).into()),
            None => Ok(situation.meets(conditions, hex)),
        }
    }

    /// Refuses a ware that is a count of the referee's own (K4).
    pub fn need_cargo(&self, ware: &Ware) -> OrderResult {
        match ware {
            Ware::Item(item) if self.rules().is_a_count(item) => {
                Err(CommonRefusal::NotCargo(item.clone()).into())
            }
            _ => Ok(()),
        }
    }

    pub fn need_in_hand(&self, costs: Stocks) -> OrderResult {
        for &stock in Stock::ALL {
            let in_hand = self.realm().stock(stock);
            if costs[stock] > in_hand {
                return Err(CommonRefusal::CannotPay { stock, cost: costs[stock], in_hand }.into());
            }
        }
        Ok(())
    }

    /// Pays the whole bill or none of it. Orders pay through `charge`, so that none has a price apart from its fee.
    pub(super) fn pay(&mut self, bill: &Bill) -> OrderResult {
        self.need_in_hand(bill.stocks)?;
        for &(ref item, cost) in &bill.items {
            let in_stores = self.realm().holds(&Ware::Item(item.clone()));
            if cost > in_stores {
                return Err(CommonRefusal::NotInStores { item: item.clone(), cost, in_stores }.into());
            }
        }
        let reason = Reason::Order(self.word.clone());
        for (item, cost) in &bill.items {
            self.turn.take(self.giver, &Ware::Item(item.clone()), *cost, reason.clone());
        }
        for &stock in Stock::ALL.iter().filter(|&&stock| bill.stocks[stock] != 0) {
            self.turn.post(self.giver, self.at.hex, stock, -bill.stocks[stock], reason.clone());
        }
        Ok(())
    }

    /// Refuses the order if the unit is outside the realm's land (W7). A unit that doesn't exist passes this check.
    pub fn need_in_own_land(&self, name: &Name) -> OrderResult {
        if let Some(unit) = self.realm().unit(name)
            && !self.turn.state.is_in_own_land(self.giver, unit, self.settings())
        {
            return Err(CommonRefusal::Abroad(unit.name.clone()).into());
        }
        Ok(())
    }

    pub fn unit(&self, name: &Name) -> OrderResult<&Unit> {
        let realm = self.realm();
        realm.unit(name).ok_or_else(|| {
            let names = around(name, &realm.units, |unit| &unit.name).iter().map(|unit| unit.name.as_str());
            let near = nearest(name.as_str(), names).map(Name::new);
            CommonRefusal::NoSuchUnit { typed: name.clone(), near }.into()
        })
    }

    /// Picks `men` of a unit, or refuses if too few are at home. `Quota::All` means all who aren't on an errand.
    pub fn men_at_home(&self, name: &Name, men: Quota) -> OrderResult<Party> {
        let unit = self.unit(name)?;
        let at_home = unit.at_home();
        let asked = men.or_all(at_home);
        if asked > at_home || (at_home == 0 && unit.away > 0) {
            return Err(CommonRefusal::TooFewMen { unit: unit.name.clone(), at_home, away: unit.away }.into());
        }
        Ok(Party { unit: unit.name.clone(), men: asked })
    }
}

impl Payer for Clerk<'_, '_> {
    fn rules(&self) -> &Rules {
        self.turn.rules
    }

    fn in_hand(&self) -> Stocks {
        self.realm().stocks()
    }

    fn land_price(&self) -> i64 {
        self.realm().land_price(self.claims_so_far(), self.settings())
    }

    fn lots_left(&self) -> i64 {
        let bought: i64 = self.turn.agendas[self.giver].investments.iter().map(|&(_, lots)| lots).sum();
        most_lots(self.giver, self.turn.state, self.settings()).map_or(MOST, |most| (most - bought).max(0))
    }

    fn choice(&self, detail: &Name) -> Option<(&EventChoice, i64)> {
        let (events, chosen) = self.realm().answered_by(Some(detail));
        let event = events.first()?;
        let mut choices = self.rules().choices_for(event.heading());
        Some((
            choices.find(|choice| Some(&choice.name) == chosen.as_ref())?,
            event.price_factor(self.settings()),
        ))
    }

    fn offers_from(&self, from: RealmId) -> impl Iterator<Item = &StandingOffer> {
        self.turn.state.offers_shown(from, self.giver)
    }
}

/// Returns how many lots of investment a realm's land can take in a month (N1), or `None` if there is no limit.
pub fn most_lots(realm: RealmId, state: &State, settings: &Settings) -> Option<i64> {
    settings.most_lots(state.controlled(realm).count() as i64, state.room(realm, settings))
}

/// The families that a Claim order has sent out, which are gathered until every realm's orders are in.
pub struct Settlers {
    pub realm: RealmId,
    pub hex: Hex,
    pub from: Hex,
    pub families: i64,
    /// How many of the families had worked on Resource, and will again if they come back.
    pub workers: i64,
    /// The fee that was paid, which is refunded if the claim is contested.
    pub gold: i64,
}
