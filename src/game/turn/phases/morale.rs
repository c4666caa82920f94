//! Runs the morale phase, in which each hex may grow loyal, calm down, turn Unstable or rebel (M1 to M8).

use crate::base::{Hex, MOST, Morale, Percent, RealmId};
use crate::game::dice::{Dice, RollName};
use crate::game::turn::context::Turn;
use crate::game::turn::context::agenda::HexMarks;
use crate::game::turn::context::roller::Throw;
use crate::game::turn::log::{At, MoraleNews, RollTarget};

pub fn run(turn: &mut Turn) {
    for realm in turn.state.realms.ids() {
        for hex in turn.state.controlled_hexes(realm) {
            let marks = turn.marks.remove(&hex).unwrap_or_default();
            let land = &mut turn.state.map[hex];
            land.unfed_months = in_a_row(land.unfed_months, marks.is_unfed);
            land.grievance_months = in_a_row(land.grievance_months, !marks.grievances.is_empty());
            if marks.grievances.is_empty() {
                pass_quietly(turn, realm, hex, &marks);
            } else {
                bear_grievance(turn, realm, hex, &marks);
            }
            check_rebellion(turn, realm, hex, &marks);
        }
    }
}

fn in_a_row(months: i64, once_more: bool) -> i64 {
    if once_more { (months + 1).min(MOST) } else { 0 }
}

/// Counts a month with no grievance towards a Stable hex's loyalty, or towards an Unstable hex's calm (M3, M5).
fn pass_quietly(turn: &mut Turn, realm: RealmId, hex: Hex, marks: &HexMarks) {
    let settings = &turn.rules.settings;
    let at = At::for_owner(realm).in_hex(hex);
    let land = &mut turn.state.map[hex];
    match land.morale {
        Some(Morale::Stable) => {
            let before = land.good_months;
            land.good_months = in_a_row(before, !marks.is_blemished);
            if marks.is_blemished && before > 0 {
                turn.tell(at, MoraleNews::GoodRunEnds(before));
            } else if !marks.is_blemished && land.good_months >= settings.months_to_loyalty {
                turn.set_morale(realm, hex, Morale::Loyal);
                turn.tell(at, MoraleNews::EarnsLoyalty);
            }
        }
        Some(Morale::Unstable) if marks.began_unstable => {
            let months_left = land.unstable_for.unwrap_or(settings.months_to_calm) - 1;
            land.unstable_for = Some(months_left);
            if months_left <= 0 {
                turn.set_morale(realm, hex, Morale::Stable);
            }
            turn.tell(at, MoraleNews::Calms { months_left });
        }
        _ => {}
    }
}

/// Makes a hex that has a grievance Unstable, unless it is Loyal and still patient (M4).
fn bear_grievance(turn: &mut Turn, realm: RealmId, hex: Hex, marks: &HexMarks) {
    let land = &mut turn.state.map[hex];
    land.good_months = 0;
    let was = land.morale.unwrap_or(Morale::Stable);
    let months = land.grievance_months;
    if was != Morale::Loyal || months > turn.rules.settings.loyal_patience {
        turn.set_morale(realm, hex, Morale::Unstable);
    }
    let unstable_for = turn.state.map[hex].unstable_for;
    let news = MoraleNews::Aggrieved { grievances: marks.grievances.clone(), was, months, unstable_for };
    turn.tell(At::for_owner(realm).in_hex(hex), news);
}

/// Raises an Unstable hex's chance of rebellion for famine and Bad events, and rolls it if it has risen (M6, M8).
fn check_rebellion(turn: &mut Turn, realm: RealmId, hex: Hex, marks: &HexMarks) {
    let settings = &turn.rules.settings;
    let at = At::for_owner(realm).in_hex(hex);
    let land = &mut turn.state.map[hex];
    if land.morale != Some(Morale::Unstable) {
        land.rebellion_chance = Percent::NONE;
        return;
    }
    let famine_month =
        Some(land.unfed_months).filter(|&months| marks.is_unfed && months >= settings.famine_months);
    let rise = settings.famine_unrest.times(famine_month.is_some().into())
        + settings.bad_event_unrest.times(marks.bad_events);
    if rise == Percent::NONE {
        return;
    }
    let unrest = (land.rebellion_chance + rise).capped();
    land.rebellion_chance = unrest;
    turn.tell(at, MoraleNews::UnrestRises { famine_month, bad_events: marks.bad_events, unrest });

    let rating = turn.state.realms[realm].morale_rating();
    let chance = (unrest + settings.unrest_per_morale_point.times(-rating)).capped();
    if !marks.began_unstable || chance.on_d100() == 0 {
        return;
    }
    let throw = Throw::new(at, RollName::Rebellion, turn.label(hex), Dice::D100);
    let roll = turn.throw(throw.against(RollTarget::Rebellion { unrest, rating, chance }));
    let rebels = roll.result <= chance.on_d100();
    turn.tell_roll(at, roll, MoraleNews::Rebellion { rebels });
    if rebels {
        turn.set_morale(realm, hex, Morale::Rebellious);
    }
}

impl Turn<'_> {
    /// Sets a hex's morale and resets the counters that go with it. A hex that rebels also takes its levies home.
    pub fn set_morale(&mut self, realm: RealmId, hex: Hex, morale: Morale) {
        let settings = &self.rules.settings;
        let land = &mut self.state.map[hex];
        let was = land.morale.replace(morale);
        let was_rebellious = was == Some(Morale::Rebellious);
        if was == Some(morale) && morale != Morale::Unstable {
            return;
        }
        land.good_months = 0;
        land.unstable_for = match morale {
            // A retaken hex takes longer to calm down (M7).
            Morale::Unstable if was_rebellious => Some(settings.months_after_rebellion),
            Morale::Unstable => land.unstable_for.max(Some(settings.months_to_calm)),
            _ => None,
        };
        if morale == Morale::Loyal {
            land.grievance_months = 0;
        }
        if was_rebellious {
            land.unfed_months = 0;
            land.grievance_months = 0;
            land.rebellion_chance = Percent::NONE;
            self.marks.remove(&hex);
        }
        if morale == Morale::Rebellious {
            self.accounts[realm].rebellions += 1;
            self.send_levies_home(realm, hex);
        }
    }

    /// Makes a conquered hex Unstable for as long as a hex that is retaken from rebels (M7, W15).
    pub fn subdue(&mut self, realm: RealmId, hex: Hex) {
        self.state.map[hex].morale = Some(Morale::Rebellious);
        self.set_morale(realm, hex, Morale::Unstable);
    }

    /// Removes the levies of a hex that has rebelled from the realm's units (T2).
    pub fn send_levies_home(&mut self, realm: RealmId, hex: Hex) {
        let levies: Vec<_> =
            self.state.realms[realm].units.extract_if(.., |unit| unit.is_levy_of(hex)).collect();
        for levy in levies {
            self.tell(At::for_owner(realm).in_hex(hex), MoraleNews::LevyGoesHome(levy.name));
        }
    }
}
