//! Replaces and matches offers, and judges all of a month's deals before carrying any out (D1 to D4).

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Hex, MOST, RealmId, Stock};
use crate::game::rules::Settings;
use crate::game::state::{Parcel, Reason, StandingOffer, State, Ware};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, DealNews, Hitch};

/// An Offer order, set aside until every realm's orders are in.
#[derive(Clone)]
pub struct PendingOffer {
    pub from: RealmId,
    pub to: RealmId,
    pub gives: Parcel,
    pub asks: Parcel,
}

impl PendingOffer {
    pub fn is_withdrawal(&self) -> bool {
        self.gives == Parcel::Nothing && self.asks == Parcel::Nothing
    }
}

/// An Accept order, set aside until every realm's orders are in. It holds the offer's maker, taker and number.
#[derive(PartialEq)]
pub struct Acceptance(pub (RealmId, RealmId, i64));

struct Deal {
    offer: StandingOffer,
    /// The number of the taker's own offer, if the deal comes from two offers that mirror each other.
    mirror: Option<i64>,
    /// The offerer and then the taker, each with the row of any order that they gave for the deal this month.
    sides: [At; 2],
}

/// The realm that offers or gives something, and then the realm that it goes to.
type DealPair = (RealmId, RealmId);

/// This month's new offers between each pair of realms. An empty list withdraws the offers that stand.
type NewOffers = BTreeMap<DealPair, Vec<(At, StandingOffer)>>;

pub fn settle(turn: &mut Turn) {
    let mut made = NewOffers::new();
    for (at, proposal) in turn.gathered.take::<PendingOffer>() {
        let offers = made.entry((proposal.from, proposal.to)).or_default();
        if proposal.is_withdrawal() {
            offers.clear();
            continue;
        }
        let PendingOffer { from, to, gives, asks } = proposal;
        let number = offers.len() as i64 + 1;
        offers.push((at, StandingOffer { from, to, number, gives, asks, ..StandingOffer::default() }));
    }
    let mut deals = accepted(turn, &made);
    deals.extend(mirrored(&made));
    deals.sort_by_key(|deal| deal.offer.key());
    replace(turn, made);

    let mut pledges = Pledges::default();
    let hitches: Vec<_> =
        deals.iter().map(|deal| pledges.judge(&deal.offer, turn.state, &turn.rules.settings)).collect();
    let mut done = Vec::new();
    for (deal, hitches) in deals.iter().zip(hitches) {
        let Deal { offer, sides: [_, taker], .. } = deal;
        if hitches == [None, None] {
            turn.tell(*taker, DealNews::Done(offer.clone()));
            done.push(deal);
            continue;
        }
        for (at, hitch) in deal.sides.into_iter().zip(hitches) {
            turn.tell(at, DealNews::Fails { offer: offer.clone(), hitch });
        }
    }
    for (hex, realm, price) in pledges.prices {
        turn.pay_for_land(realm, hex, price);
    }
    carry_out(turn, &done);
}

/// Returns the deals that Accept orders make. An offer that is replaced this month can't be accepted (D2).
fn accepted(turn: &mut Turn, made: &NewOffers) -> Vec<Deal> {
    let mut deals = Vec::new();
    for (at, Acceptance(key)) in turn.gathered.take() {
        let Ok(index) = turn.state.offers.binary_search_by_key(&key, StandingOffer::key) else { continue };
        let offer = turn.state.offers[index].clone();
        if made.contains_key(&(offer.from, offer.to)) {
            turn.tell(at, DealNews::Fails { offer, hitch: Some(Hitch::Replaced) });
        } else {
            deals.push(Deal { sides: [At::for_owner(offer.from), at], offer, mirror: None });
        }
    }
    deals
}

/// Returns the deals made by new offers that mirror each other. The earlier name counts as the offerer (D2).
fn mirrored(made: &NewOffers) -> Vec<Deal> {
    let mut deals = Vec::new();
    for (&(from, to), offers) in made.iter().filter(|((from, to), _)| from < to) {
        let mut answers: Vec<&(At, StandingOffer)> = made.get(&(to, from)).into_iter().flatten().collect();
        for (at, offer) in offers {
            let is_mirror = |(_, other): &&(At, StandingOffer)| {
                (&other.gives, &other.asks) == (&offer.asks, &offer.gives)
            };
            if let Some(index) = answers.iter().position(is_mirror) {
                let (theirs, other) = answers.remove(index);
                deals.push(Deal { offer: offer.clone(), mirror: Some(other.number), sides: [*at, *theirs] });
            }
        }
    }
    deals
}

fn replace(turn: &mut Turn, made: NewOffers) {
    for (&(from, to), offers) in &made {
        if offers.is_empty() && turn.state.offers_shown(from, to).next().is_some() {
            turn.tell(At::for_owner(to), DealNews::Withdrawn(from));
        }
    }
    let standing = &mut turn.state.offers;
    standing.retain(|offer| !made.contains_key(&(offer.from, offer.to)));
    standing.extend(made.into_values().flatten().map(|(_, offer)| offer));
    standing.sort_by_key(StandingOffer::key);
}

/// Returns the two halves of an offer, each as the giver, the receiver and the parcel.
fn parts(offer: &StandingOffer) -> [(RealmId, RealmId, &Parcel); 2] {
    [(offer.from, offer.to, &offer.gives), (offer.to, offer.from, &offer.asks)]
}

/// Moves the wares and hexes of the deals. All wares leave before any arrive, so no realm passes on what it just got.
fn carry_out(turn: &mut Turn, deals: &[&Deal]) {
    let mut loads = Vec::new();
    for (from, to, parcel) in deals.iter().flat_map(|deal| parts(&deal.offer)) {
        match parcel {
            Parcel::Wares(amount, ware) => {
                loads.push((from, to, turn.take(from, ware, *amount, Reason::DealWith(to))))
            }
            Parcel::Hex(hex) => turn.hand_over(*hex, Some(to), Reason::DealWith, |_| false),
            Parcel::Nothing => {}
        }
    }
    for (from, to, load) in loads {
        turn.deliver(to, load, Reason::DealWith(from));
    }
    let keys =
        |Deal { offer, mirror, .. }: &&Deal| [Some(offer.key()), mirror.map(|it| (offer.to, offer.from, it))];
    let spent: BTreeSet<_> = deals.iter().flat_map(keys).flatten().collect();
    turn.state.offers.retain(|offer| !spent.contains(&offer.key()));
}

/// The wares and hexes that the deals approved so far will move (D3).
#[derive(Default)]
struct Pledges {
    given: BTreeMap<(RealmId, Ware), i64>,
    /// What each realm will gain. Families are counted too, since no deal may take a figure past the workbook's limit.
    gained: BTreeMap<(RealmId, Ware), i64>,
    /// The hexes that will change hands, each with its old realm and its new one.
    hexes: BTreeMap<Hex, DealPair>,
    /// Each hex that makes a realm larger, with that realm and the price that it will pay (O10).
    prices: Vec<(Hex, RealmId, i64)>,
}

impl Pledges {
    /// Returns the hex that a realm gets and its price, unless it gets no hex or gives one in return.
    fn price(
        &self,
        realm: RealmId,
        gets: &Parcel,
        gives: &Parcel,
        state: &State,
        settings: &Settings,
    ) -> Option<(Hex, i64)> {
        let hex = gets.hex()?;
        let earlier = self.prices.iter().filter(|&&(_, payer, _)| payer == realm).count();
        let realm = &state.realms[realm];
        (gives.hex().is_none() && !realm.is_foreign).then(|| (hex, realm.land_price(earlier, settings)))
    }

    /// Returns what stops the offerer and what stops the taker. If nothing stops either, the deal is pledged.
    fn judge(&mut self, offer: &StandingOffer, state: &State, settings: &Settings) -> [Option<Hitch>; 2] {
        let hitch = |realm: RealmId, other, gives: &Parcel, gets: &Parcel| {
            let side = DealSide { pledges: self, state, settings, realm, other };
            // A realm known only by hearsay is in a player's outlook, which trusts the other side to keep its word.
            if state.realms[realm].is_foreign {
                None
            } else {
                side.in_giving(gives).or(side.in_getting(gets, gives))
            }
        };
        let StandingOffer { from, to, gives, asks, .. } = offer;
        let hitches = [hitch(*from, *to, gives, asks), hitch(*to, *from, asks, gives)];
        if hitches != [None, None] {
            return hitches;
        }
        for ((_, to, parcel), in_return) in parts(offer).into_iter().zip([asks, gives]) {
            if let Some((hex, price)) = self.price(to, parcel, in_return, state, settings) {
                *self.given.entry((to, Ware::Stock(Stock::Gold))).or_default() += price;
                self.prices.push((hex, to, price));
            }
        }
        for (from, to, parcel) in parts(offer) {
            if let Some((amount, ware)) = counted(parcel, state) {
                *self.given.entry((from, ware.clone())).or_default() += amount;
                *self.gained.entry((to, ware)).or_default() += amount;
            }
            self.hexes.extend(parcel.hex().map(|hex| (hex, (from, to))));
        }
        hitches
    }
}

/// Returns the amount and the ware that a parcel counts as. A hex counts as its families.
fn counted(parcel: &Parcel, state: &State) -> Option<(i64, Ware)> {
    match parcel {
        Parcel::Nothing => None,
        Parcel::Wares(amount, ware) => Some((*amount, ware.clone())),
        Parcel::Hex(hex) => Some((state.map[*hex].families.get(), Ware::Stock(Stock::Families))),
    }
}

/// One realm's side of one deal, with all that is needed to judge it.
struct DealSide<'a> {
    pledges: &'a Pledges,
    state: &'a State,
    settings: &'a Settings,
    realm: RealmId,
    other: RealmId,
}

impl DealSide<'_> {
    fn keeps(&self, hex: Hex) -> bool {
        self.state.map.get(hex).is_some_and(|land| land.owner == Some(self.realm))
            && !self.pledges.hexes.contains_key(&hex)
    }

    fn in_giving(&self, parcel: &Parcel) -> Option<Hitch> {
        let state = self.state;
        let realm_state = &state.realms[self.realm];
        let is_far = || {
            !state.realms[self.other].is_foreign
                && !state.is_within(self.settings.trade_range, self.realm, self.other)
        };
        match *parcel {
            Parcel::Nothing => None,
            Parcel::Wares(amount, ref ware) => {
                let left = realm_state.holds(ware)
                    - self.pledges.given.get(&(self.realm, ware.clone())).unwrap_or(&0);
                if left < amount {
                    return Some(Hitch::Lacks(left, ware.clone()));
                }
                (*ware != Ware::Stock(Stock::Gold) && is_far()).then_some(Hitch::OutOfReach(self.other))
            }
            Parcel::Hex(hex) if !self.keeps(hex) => Some(Hitch::NotItsHex(hex)),
            Parcel::Hex(hex) if realm_state.capital == Some(hex) => Some(Hitch::Capital(hex)),
            Parcel::Hex(hex) if !state.controls(self.realm, hex) => Some(Hitch::InRebellion(hex)),
            Parcel::Hex(_) => is_far().then_some(Hitch::OutOfReach(self.other)),
        }
    }

    fn in_getting(&self, parcel: &Parcel, in_return: &Parcel) -> Option<Hitch> {
        let realm_state = &self.state.realms[self.realm];
        if let Parcel::Hex(hex) = *parcel {
            let stays = |hex: Hex| self.keeps(hex) && in_return.hex() != Some(hex);
            let coming = self.pledges.hexes.values().filter(|&&(_, to)| to == self.realm).count();
            let held = realm_state.hexes.iter().filter(|&&hex| stays(hex)).count() + coming;
            if !self.state.grid.neighbours(hex).any(stays) {
                return Some(Hitch::DoesNotTouch(hex));
            } else if held as i64 >= self.settings.hexes_per_realm {
                return Some(Hitch::TooManyHexes);
            }
        }
        if let Some((hex, price)) =
            self.pledges.price(self.realm, parcel, in_return, self.state, self.settings)
        {
            let gold = Ware::Stock(Stock::Gold);
            let paid = counted(in_return, self.state)
                .filter(|(_, ware)| *ware == gold)
                .map_or(0, |(amount, _)| amount);
            let left =
                realm_state.gold.get() - paid - self.pledges.given.get(&(self.realm, gold)).unwrap_or(&0);
            if left < price {
                return Some(Hitch::LandTooDear { hex, price, left });
            }
        }
        let (amount, ware) = counted(parcel, self.state)?;
        let coming = self.pledges.gained.get(&(self.realm, ware.clone())).unwrap_or(&0);
        (realm_state.holds(&ware) + coming + amount > MOST).then_some(Hitch::NoRoom)
    }
}

/// Announces the new offers, takes a month off the older ones, and removes those that have run out (G7).
pub fn count_down(turn: &mut Turn) {
    let months = turn.rules.settings.offer_months;
    for mut offer in std::mem::take(&mut turn.state.offers) {
        let was_shown = std::mem::replace(&mut offer.is_shown, true);
        let months_left = offer.months_left.unwrap_or(months) - i64::from(was_shown);
        offer.months_left = Some(months_left);
        if months_left > 0 {
            if !was_shown {
                turn.tell(At::for_owner(offer.to), DealNews::Offered(offer.clone()));
            }
            turn.state.offers.push(offer);
        } else {
            turn.tell(At::for_owner(offer.from), DealNews::Lapses { offer, was_shown });
        }
    }
}
