//! How a steward answers events and offers, uses equipment and exports Resource.

use super::almanac::{Service, best};
use super::briefing::{Kit, Outland, PendingEvent};
use super::council::Council;
use crate::base::{Exact, Hex, MOST, Morale, Name, Stock, Word};
use crate::game::rules::Price;
use crate::game::state::{Parcel, Unit, Ware};
use crate::game::turn::Action;
use crate::game::turn::orders::common::Payer;
use crate::game::turn::orders::equip::EquipItem;
use crate::game::turn::orders::{Accept, Equip, Export, Own, Resolve};

impl Council<'_> {
    /// Answers each open event, and pays if the cost is small beside the tax, or less small if the hex is Unstable.
    pub(super) fn answer_events(&mut self) {
        let settings = self.settings;
        let usual_bribe = Exact::from(settings.most_points_from_gold.unwrap_or(3)) * settings.gold_per_point;
        let spare_defence = self.spare_defence();
        let smallest = |place: &usize| -self.known.companies[*place].defence * self.idle[*place] as f64;
        let is_whole = |place: &usize| {
            let unit = self.known.companies[*place].unit;
            self.idle[*place] == unit.men && !self.has_recruits(unit)
        };
        let mut escort =
            best(self.companies_fit_to_send().into_iter().filter(is_whole), smallest).filter(|place| {
                (settings.guard_range.is_some() || -smallest(place) <= spare_defence) && !self.is_at_war()
            });
        for &PendingEvent { id, title, is_in_an_unstable_hex: is_unstable, price_factor } in
            &self.known.events
        {
            let bribe = (usual_bribe * price_factor).ceil();
            let names = |detail: &Name| [id, title].iter().any(|name| detail.key().starts_with(name.key()));
            let answers_it = |it: &Resolve| it.event.as_ref().is_some_and(names);
            if self.was_given(|action| matches!(action, Action::Resolve(it) if answers_it(it))) {
                continue;
            }
            let is_worth = |gold: f64| gold <= self.tax * if is_unstable { 0.2 } else { 0.06 };
            let choice = self.almanac.rules.choices_for(title).find(|choice| {
                let Price { words, stocks, items } = &choice.price;
                let cost = Stock::ALL.iter().map(|&stock| stocks[stock].to_f64() * self.worth_of(stock));
                self.taste.is_enterprising
                    && !words.is_empty()
                    && items.is_empty()
                    && is_worth(cost.sum::<f64>() * price_factor as f64)
                    && self.known.permits.allow_choice(id, &choice.name, self.purse)
            });
            let event = choice.map_or_else(|| id.clone(), |it| Name::new(&format!("{id}: {}", it.name)));
            let gold = (bribe > 0 && is_worth(bribe as f64)).then_some(bribe);
            let unit = escort.take().map(|place| {
                self.idle[place] = 0;
                self.known.companies[place].unit.name.clone()
            });
            let answer = Resolve { event: Some(event), gold, unit };
            if !self.order(answer.clone()) {
                self.order(Resolve { event: Some(id.clone()), gold: None, ..answer });
            }
        }
        self.hold_a_festival();
    }

    /// Returns whether to go on an Adventure (O1), as a full realm at peace may if all its orders can wait a month.
    pub(super) fn can_spare_its_ruler(&self) -> bool {
        let can_wait = |action: &Action| match action {
            Action::AssignBest(_) => self.is_fed_as_things_stand(),
            Action::Own(own) => self.almanac.market.is_some_and(|market| market.kind == own.kind),
            Action::Build(_)
            | Action::Research(_)
            | Action::Explore(_)
            | Action::Equip(_)
            | Action::Gain(_)
            | Action::Lose(_) => true,
            _ => false,
        };
        self.lots_to_buy() == 0
            && !self.is_at_war()
            && !self.was_given(|_| true)
            && self.actions().all(can_wait)
            && self.known.whim("adventure", 2) == 0
    }

    fn has_recruits(&self, unit: &Unit) -> bool {
        self.has(|action| matches!(action, Action::Recruit(it) if it.unit == unit.name))
    }

    fn hold_a_festival(&mut self) {
        let unstable = self.known.estates.iter().filter(|estate| estate.morale == Morale::Unstable).count();
        let is_called_for = self.taste.is_enterprising && unstable > 1 && self.known.morale_rating < 2;
        if is_called_for
            && let Some(Service { kind, price, .. }) = self.almanac.festival
            && price.gold as f64 <= 0.1 * self.tax
            && !self.has(|action| matches!(action, Action::Own(own) if own.kind == kind))
        {
            self.order(Own::new(kind, &self.almanac.rules));
        }
    }

    /// Accepts each offer that brings as much as it asks, counting only goods of use. Land is never given away.
    pub(super) fn take_fair_deals(&mut self) {
        for &offer in &self.known.offers {
            let is_in_hand = self.was_given(|action| match action {
                Action::Accept(accept) => accept.from == offer.from,
                Action::Offer(own) => own.terms.to == offer.from,
                _ => false,
            });
            let is_an_enemy =
                self.known.neighbours.iter().any(|it| it.realm == offer.from && it.is_hostile());
            let can_spare =
                |amount: i64, stock: Stock| 2 * (self.purse[stock] - amount) >= self.known.stocks[stock];
            let gives = match offer.asks {
                Parcel::Nothing => 0.0,
                Parcel::Wares(amount, Ware::Stock(stock)) if can_spare(amount, stock) => {
                    amount as f64 * self.worth_of(stock)
                }
                Parcel::Wares(..) | Parcel::Hex(_) => continue,
            };
            if self.worth_to_it(&offer.gives) >= gives && (gives == 0.0 || !is_an_enemy) && !is_in_hand {
                self.order(Accept { from: offer.from, number: Some(offer.number) });
            }
        }
    }

    fn worth_to_it(&self, parcel: &Parcel) -> f64 {
        match *parcel {
            Parcel::Wares(amount, Ware::Stock(Stock::Gold)) => amount as f64,
            Parcel::Wares(amount, Ware::Stock(stock)) => {
                let usable = (1_000.0 + self.families / 2.0 - self.purse[stock] as f64).max(0.0);
                (amount as f64).min(usable) * self.worth_of(stock)
            }
            Parcel::Hex(hex) => self.worth_of_a_hex(hex),
            // Items are valued at nothing, since a corporation gets them for nothing.
            Parcel::Nothing | Parcel::Wares(_, Ware::Item(_)) => 0.0,
        }
    }

    /// Returns the worth in gold of a hex that is offered in a deal. A realm pays the price of land however it gets a
    /// hex, so a deal saves only the survey. The hex is worth less than nothing if that price can't be paid, or if it
    /// would use up a free claim that could get better land.
    fn worth_of_a_hex(&self, hex: Hex) -> f64 {
        let mut border = self.known.outlands.iter().filter(|it| it.distance == 1);
        let Some(land) = border.clone().find(|it| it.hex == hex) else { return 0.0 };
        let is_better = |it: &Outland| it.owner.is_none() && self.land_score(it) > self.land_score(land);
        let is_wasteful = self.known.hexes_lost > 0 && border.any(is_better);
        if is_wasteful || self.land_price() > self.spare_gold() {
            -1.0
        } else {
            self.settings.surveyor_cost as f64
        }
    }

    /// Gives each item in Stores to the largest hex or strongest unit that there is enough of it for.
    pub(super) fn equip(&mut self) {
        let is_given = self.was_given(|action| {
            matches!(action, Action::Equip(_) | Action::Send(_) | Action::Offer(_) | Action::Transfer(_))
        });
        if is_given {
            return;
        }
        // Arms wear out, so they are kept until a month with a March or an Attack.
        let will_fight = self.has(|action| matches!(action, Action::March(_) | Action::Attack(_)));
        for Kit { listed, amount, hexes, units } in &self.known.kits {
            let item = EquipItem(listed.item.clone());
            let is_enough = |people: i64| people > 0 && listed.enough_for(people) <= *amount;
            if listed.is_for_a_unit() && !listed.is_for_a_hex() && will_fight {
                let bare = self.known.companies.iter().filter(|it| {
                    let name = &it.unit.name;
                    let is_leaving =
                        self.has(|action| matches!(action, Action::Disband(it) if it.unit == *name));
                    let is_armed = self
                        .has(|action| matches!(action, Action::Equip(it) if it.unit.as_ref() == Some(name)));
                    let is_ready = it.is_at_home && !self.has_recruits(it.unit) && !is_leaving && !is_armed;
                    is_ready && !units.contains(&name) && is_enough(it.unit.all_men())
                });
                if let Some(company) = best(bare, |it| it.unit.men as f64 * it.attack) {
                    self.order(Equip { item, unit: Some(company.unit.name.clone()), hex: None });
                }
            } else if listed.is_for_a_hex() && !listed.is_for_a_unit() {
                let bare = self.estates().filter(|it| !hexes.contains(&it.hex) && is_enough(it.families));
                if let Some(estate) = best(bare, |estate| estate.families as f64) {
                    self.order(Equip { item, unit: None, hex: Some(estate.hex) });
                }
            }
        }
    }

    pub(super) fn export(&mut self) {
        // Exports earn larger holds, which matter while there is room for settlers. Later, great works come first.
        let is_filling = self.families
            < 0.5 * (self.settings.hexes_per_realm as f64 * self.settings.families_per_hex as f64);
        let kept = 600.0 + self.tax * if is_filling { self.taste.hoard } else { 5.0 };
        let resource = self.spare_resource() - kept.min(MOST as f64) as i64;
        if resource >= self.settings.resource_per_treasure
            && let Some(&ship) = self.known.ships.first()
            && !self.has(|action| matches!(action, Action::Export(_)))
        {
            self.order(Export { resource, voyage: ship.clone() });
        }
    }
}
