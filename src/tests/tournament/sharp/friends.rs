//! Two scripts who share all that they know. One stays small so as to claim cheaply, and passes its land to the other.

use super::desk::Desk;
use crate::base::{Hex, Name, Stock};
use crate::game::state::{Land, Parcel, Sighting, Ware, Wish};
use crate::game::turn::Aim;
use crate::game::turn::orders::common::Quota;
use crate::game::turn::orders::march::MarchCourse;
use crate::game::turn::orders::offer::{Offered, Terms};
use crate::game::turn::orders::send::Shipment;
use crate::game::turn::orders::{Accept, Claim, Disband, March, Offer, Send, Survey};

/// How a hex passes from one friend to the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Gift {
    Ceded,
    /// The friends stage a war, for which the giver has no troops.
    Conquered,
}

pub fn conspire(gift: Gift, receiver: &mut Desk, giver: &mut Desk) {
    let is_passable =
        |land: &&Land| Some(land.hex) != giver.realm.capital && receiver.distance_to(land.hex) == 1;
    let passable = giver.known.state.controlled(giver.id).filter(is_passable);
    let hexes: Vec<(Hex, i64)> = passable.map(|land| (land.hex, land.families.get())).collect();
    match gift {
        Gift::Ceded => cede(&hexes, receiver, giver),
        Gift::Conquered => stage_a_war(&hexes, receiver, giver),
    }
    if hexes.len() < 2 {
        claim_beside(receiver, giver);
    }
    // The giver keeps enough for a survey and a claim, and the receiver has the rest.
    let surplus = giver.gold - giver.claim_price() - 600;
    let gold = |amount, to| Send { amount, shipment: Shipment { ware: Ware::Stock(Stock::Gold), to } };
    if surplus > 0 {
        giver.give(gold(surplus, receiver.id));
    } else if hexes.len() < 2 {
        receiver.give(gold(receiver.gold.min(-surplus), giver.id));
    }
    if let Some(unit) = giver.realm.units.first() {
        giver.give(Disband { unit: unit.name.clone(), men: Quota::All });
    }
    giver.savings = giver.gold.max(0);
}

fn cede(hexes: &[(Hex, i64)], receiver: &mut Desk, giver: &mut Desk) {
    let offers = receiver.known.offers_to_them().map(|offer| offer.number).collect::<Vec<_>>();
    for &number in &offers {
        receiver.give(Accept { from: giver.id, number: Some(number) });
    }
    for &(hex, _) in hexes.iter().filter(|_| offers.is_empty()) {
        let terms = Terms { gives: Offered::Hex(hex), to: receiver.id, asks: Parcel::Nothing };
        giver.give(Offer { amount: 0, terms });
    }
    receiver.savings = if hexes.is_empty() { 0 } else { receiver.claim_price() };
}

fn stage_a_war(hexes: &[(Hex, i64)], receiver: &mut Desk, giver: &Desk) {
    receiver.declare(Wish::War, giver.id);
    let Some(&(hex, families)) = hexes.first().filter(|_| receiver.is_at_war()) else { return };
    let unit = Name::new("Bailiffs");
    let men = families / 5 + 20 - receiver.men_of(&unit);
    receiver.savings = receiver.conquest_price() + receiver.price_of(men, "Infantry")[0];
    if let Some(camp) = receiver.nearest_own(hex)
        && receiver.gold >= receiver.savings
        && receiver.recruit(men, "Infantry", &unit, camp)
    {
        receiver.savings = receiver.conquest_price();
        receiver.give(March {
            unit,
            hex,
            men: None,
            course: MarchCourse { aim: Aim::Conquer, via: Vec::new() },
        });
    }
}

/// Has the giver claim the free hex of its border that is nearest to the receiver, after a survey if that needs one.
fn claim_beside(receiver: &Desk, giver: &mut Desk) {
    let is_free = |land: &&Land| {
        land.owner.is_none() && giver.distance_to(land.hex) == 1 && land.threats().next().is_none()
    };
    let is_surveyed = |hex| giver.realm.report(hex, None).is_some_and(|it| it.status == Sighting::Surveyed);
    let free = giver.dry_land().filter(is_free).map(|land| land.hex);
    let Some(hex) = free.min_by_key(|&hex| (receiver.distance_to(hex), !is_surveyed(hex))) else { return };
    let from = giver.known.state.controlled(giver.id).max_by_key(|land| land.families.get());
    if is_surveyed(hex) {
        giver.gold -= giver.claim_price();
        giver.give(Claim { hex, families: 30, from: from.map(|land| land.hex) });
    } else {
        giver.gold -= giver.known.rules.settings.surveyor_cost;
        giver.give(Survey { hex });
    }
}
