//! Runs the growth phase: Investment, Growth and Decline (N1 to N4).

use std::cmp::Reverse;

use crate::base::{Hex, Hundredths, MOST, RealmId, Stock};
use crate::game::dice::RollName;
use crate::game::rules::{Effect, Yield};
use crate::game::state::Reason;
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::Placement;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, GrowthNews};

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        invest(turn, realm);
        grow(turn, realm);
    }
}

/// Rolls the families that each invested lot draws, and settles them where the Resource value is highest (N1, N2).
fn invest(turn: &mut Turn, realm: RealmId) {
    let mut lot = 0;
    let mut families = 0;
    for (source, lots) in std::mem::take(&mut turn.agendas[realm].investments) {
        let at = At::for_owner(realm).from(source);
        for _ in 0..lots {
            lot += 1;
            let throw =
                Throw::new(at, RollName::Investment, lot.to_string(), turn.rules.settings.investment_dice);
            let roll = turn.throw(Throw { high_is_good: true, ..throw });
            families = (families + roll.result).min(MOST);
            let news = GrowthNews::Attracted { lot, families: roll.result };
            turn.tell_roll(at, roll, news);
        }
    }
    if families == 0 {
        return;
    }
    let richness = |hex: Hex| {
        let land = &turn.state.map[hex];
        let [change] = turn.state.realms[realm].effects_on(land, [Effect::ResourceValue]);
        (land.value(Yield::Resource).unwrap_or_default() + change).max(Hundredths::ZERO)
    };
    let mut ranked: Vec<_> =
        turn.state.controlled(realm).map(|land| (Reverse(richness(land.hex)), land.hex)).collect();
    ranked.sort();
    let ties = ranked.chunk_by(|a, b| a.0 == b.0);
    let groups: Vec<Vec<Hex>> = ties.map(|tied| tied.iter().map(|&(_, hex)| hex).collect()).collect();
    let groups = groups.iter().map(Vec::as_slice);
    let at = At::for_owner(realm);
    turn.settle_by_preference(realm, at, families, groups, &Reason::Investment, GrowthNews::DrawnToWealth);
}

/// Rolls Growth and Decline, places them where the realm's orders say, and shares out the rest (N3).
fn grow(turn: &mut Turn, realm: RealmId) {
    let at = At::for_owner(realm);
    let hexes = turn.agendas[realm].growth_hexes;
    let [growth, decline] = [RollName::Growth, RollName::Decline].map(|name| {
        if hexes == 0 {
            return 0;
        }
        let roll = turn.throw(Throw::new(at, name, "", turn.rules.settings.growth_die.repeated(hexes)));
        let families = roll.result;
        turn.tell_roll(at, roll, GrowthNews::Rolled { is_growth: name == RollName::Growth, hexes, families });
        families
    });
    turn.accounts[realm].growth = growth;
    turn.accounts[realm].decline = decline;

    let gains = std::mem::take(&mut turn.agendas[realm].gains);
    let losses = std::mem::take(&mut turn.agendas[realm].losses);
    let growth =
        gains.iter().fold(growth, |left, order| left - place_families(turn, realm, order, left, true));
    let decline =
        losses.iter().fold(decline, |left, order| left - place_families(turn, realm, order, left, false));
    if growth == 0 && decline == 0 {
        return;
    }
    turn.tell(at, GrowthNews::LeftOver { growth, decline });
    if growth >= decline {
        return turn.settle_anywhere(realm, at, growth - decline, &Reason::Growth);
    }
    let mut fullest_first = turn.state.controlled_hexes(realm);
    fullest_first.sort_by_cached_key(|&hex| Reverse(turn.state.map[hex].families.get()));
    let shares = turn.share_among(realm, &fullest_first, growth - decline, &Reason::Decline);
    turn.tell(at, GrowthNews::Thinned(shares));
}

/// Carries out a Gain or Lose order, and returns how many of the `left` families it placed.
fn place_families(turn: &mut Turn, realm: RealmId, order: &Placement, left: i64, is_gain: bool) -> i64 {
    let hex = order.hex;
    let asked = order.families.at_most(left);
    // The hex may have rebelled since the order was given.
    let families = if !turn.state.controls(realm, hex) {
        0
    } else if is_gain {
        turn.settle_in(realm, hex, asked, &Reason::Growth)
    } else {
        -turn.post(realm, Some(hex), Stock::Families, -asked, Reason::Decline)
    };
    let at = At::for_owner(realm).in_hex(hex).from(order.source);
    turn.tell(at, GrowthNews::Placed { is_gain, families, left: left - families });
    families
}
