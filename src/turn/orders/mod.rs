//! O. Rulings, and then each realm's orders from top to bottom.

mod errands;
mod home;
mod territory;
mod troops;

use crate::base::{Hex, RealmId, RowId, Stock};
use crate::state::{Action, Order, OrderKind, Reason, Unreadable};
use super::{Turn};
use super::consequences::{Cause};
use super::log::{At, OrderNews, Refusal};

pub fn run(turn: &mut Turn) {
    refuse_unreadable(turn, |row| !row.is_purchase);
    let mut lists: Vec<_> =
        turn.state.realms.iter_mut().map(|realm| std::mem::take(&mut realm.orders)).collect();
    for rulings_now in [true, false] {
        for (realm, orders) in turn.state.realms.ids().zip(&lists) {
            let is_adventuring = orders.iter().any(|order| order.form.kind == OrderKind::Adventure);
            for order in orders.iter().filter(|order| (order.form.kind == OrderKind::Ruling) == rulings_now) {
                carry_out(turn, realm, order, is_adventuring);
            }
        }
    }
    for (realm, orders) in turn.state.realms.iter_mut().zip(&mut lists) {
        orders.retain(|order| order.form.repeats);
        realm.orders = std::mem::take(orders);
    }
    territory::settle_claims(turn);
    territory::deliver_shipments(turn);
    troops::judge_levies(turn);
}

pub fn refuse_unreadable(turn: &mut Turn, is_due: impl Fn(&Unreadable) -> bool) {
    for row in turn.state.unreadable.extract_if(.., |row| is_due(row)).collect::<Vec<_>>() {
        turn.tell(At { owner: row.owner, hex: None, source: row.row }, OrderNews::Unreadable(row));
    }
}

fn carry_out(turn: &mut Turn, realm: RealmId, order: &Order, is_adventuring: bool) {
    let form = &order.form;
    let at = At { hex: form.hex, ..At::of(realm).from(form.row) };
    let goes_with_adventure =
        matches!(form.kind, OrderKind::Adventure | OrderKind::Gain | OrderKind::Lose | OrderKind::Ruling);
    let mut clerk = Clerk { turn, realm, at, kind: form.kind, source: form.row };
    let result =
        if is_adventuring && !goes_with_adventure { Err(Refusal::Adventuring) } else { clerk.act(order) };
    if let Err(why) = result {
        turn.tell(at, OrderNews::Refused { kind: form.kind, why });
    }
}

/// Carries out one order. Each makes all its checks before it changes anything, so a refused
/// order costs nothing.
struct Clerk<'t, 'a> {
    turn: &'t mut Turn<'a>,
    realm: RealmId,
    at: At,
    kind: OrderKind,
    source: RowId,
}

type Done = Result<(), Refusal>;

impl Clerk<'_, '_> {
    fn act(&mut self, order: &Order) -> Done {
        match &order.action {
            &Action::Assign { hex, workers } => self.assign(hex, workers),
            &Action::Invest { lots } => self.invest(lots),
            &Action::Gain { hex, families } | &Action::Lose { hex, families } => {
                self.place_families(hex, families)
            }
            &Action::Boon { hex } => self.boon(hex),
            Action::Explore { hex, unit, men, stance } => self.explore(*hex, unit, *men, *stance),
            &Action::Survey { hex } => self.survey(hex),
            &Action::HireExplorer { hex } => self.hire_explorer(hex),
            Action::Attack { hex, unit, men, feature } => self.attack(*hex, unit, *men, feature.as_ref()),
            &Action::Claim { hex, families, from } => self.claim(hex, families, from),
            &Action::Build { hex, building } => self.build(hex, building),
            &Action::Research { field, gold } => self.research(field, gold),
            Action::Recruit { hex, unit, men, troops } => self.recruit(*hex, unit, *men, *troops),
            Action::Levy { hex, unit, men } => self.levy(*hex, unit, *men),
            Action::Disband { unit, men } => self.disband(unit, *men),
            Action::Resolve { event, gold, unit } => self.resolve(event.as_ref(), *gold, unit.as_ref()),
            &Action::Send { stock, amount, to } => self.send(stock, amount, to),
            Action::Adventure => self.adventure(),
            Action::Ruling { consequences } => {
                if !order.form.note.is_empty() {
                    self.tell(OrderNews::RulingNote(order.form.note.clone()));
                }
                if !consequences.steps().is_empty() {
                    self.tell(OrderNews::RulingDetail(consequences.clone()));
                }
                self.turn.follow(self.realm, self.at, &Cause::ruling(), consequences);
                Ok(())
            }
        }
    }

    fn tell(&mut self, news: OrderNews) {
        self.turn.tell(self.at, news);
    }

    fn need_own(&self, hex: Hex) -> Done {
        let land = &self.turn.state.map[hex];
        if land.owner != Some(self.realm) {
            Err(Refusal::NotOwn(hex))
        } else if land.controller().is_none() {
            Err(Refusal::InRebellion(hex))
        } else {
            Ok(())
        }
    }

    fn need_in_hand(&self, costs: &[(Stock, i64)]) -> Done {
        for &(stock, cost) in costs {
            let in_hand = self.turn.state.realms[self.realm].stock(stock);
            if cost > in_hand {
                return Err(Refusal::CannotPay { stock, cost, in_hand });
            }
        }
        Ok(())
    }

    /// Pays every cost or none.
    fn pay(&mut self, costs: &[(Stock, i64)]) -> Done {
        self.need_in_hand(costs)?;
        for &(stock, cost) in costs {
            self.turn.post(self.realm, self.at.hex, stock, -cost, Reason::Order(self.kind));
        }
        Ok(())
    }
}
