//! The settings are the single values on the Rules sheet. They are grouped by the section of the rules that uses them.

use crate::base::{Exact, Hundredths, Percent, words};
use crate::game::dice::Dice;

words! {
    /// Whether a purchase that is too large for the ship's hold is cut down or skipped (P11).
    Oversize { Trim = "Trim", Skip = "Skip" }
}

words! {
    /// How much the Gazette tells of each realm's Renown (S4).
    Standings { Ranks = "Ranks", Figures = "Figures", None = "None" }
}

/// The values on the Rules sheet, which docs/rules.md explains. A limit that is `None` is turned off.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    // These settings are for section P of the rules, "Purchases".
    pub units_per_person: Hundredths,
    pub brigade_size: i64,
    pub mercenary_level: i64,
    pub slots_per_unit: Hundredths,
    pub slots_per_person: Hundredths,
    pub slots_per_animal: Hundredths,
    pub pounds_per_slot: Hundredths,
    pub kilograms_in_20_pounds: Hundredths,
    pub oversize_lots: Oversize,
    pub players_roll_their_own_dice: bool,
    // These settings are for section A of the rules, "Arrivals".
    pub food_per_subsistence: i64,
    pub materials_per_resource: i64,
    pub people_per_family: i64,
    pub months_per_size_step: i64,
    pub settlers_spill_over: bool,
    pub settlers_pay_for_land: bool,
    pub settler_range: Option<i64>,

    // These settings are for section R of the rules, "Corporations".
    pub resource_per_treasure: i64,
    pub treasure_lost: Percent,
    // These settings are for section O of the rules, "Orders".
    pub expedition_range: i64,
    pub smallest_party: i64,
    pub families_to_claim: i64,
    pub claim_cost: i64,
    pub claim_cost_rise: Percent,
    pub most_families_to_claim: Option<i64>,
    pub hexes_per_realm: i64,
    pub name_claimed_hexes: bool,

    // These settings are for section D of the rules, "Deals".
    pub offer_months: i64,
    pub trade_range: i64,
    // These settings are for section V of the rules, "Events".
    pub default_difficulty: i64,
    pub answer_bonus: i64,
    pub gold_per_point: Hundredths,
    pub most_points_from_gold: Option<i64>,
    pub natural_1_is_bad: bool,
    pub families_per_stake: Option<i64>,
    pub stakes_raise_prices: bool,
    pub troops_bonus: i64,
    pub neutral_margin: i64,
    pub event_chance: Percent,
    pub months_before_repeat: i64,
    // These settings are for section X of the rules, "Expeditions".
    pub noticed_when_passive: Percent,
    pub noticed_when_diplomatic: Percent,
    pub noticed_when_aggressive: Percent,
    pub parley_chance: Percent,
    pub battle_dice: Dice,
    pub power_per_point: Percent,
    pub losers_losses: Percent,
    pub winners_losses: Percent,
    pub surveyor_cost: i64,
    pub surveyor_trouble: Percent,
    pub surveyor_escape: Percent,
    pub explorer_cost: i64,
    pub charlatan_chance: Percent,
    pub strength_per_danger_point: Hundredths,
    pub worst_danger: Percent,
    pub explorer_clears: Percent,
    pub rebel_strength: Percent,
    pub raid_chance: Percent,
    pub raid_dice: Dice,
    pub threat_growth: Percent,
    pub threat_limit: i64,
    // These settings are for section W of the rules, "War".
    pub war: bool,
    pub months_of_warning: i64,
    pub months_of_grace: i64,
    pub months_of_truce: i64,
    pub leader_per_point: Percent,
    pub advantage: Percent,
    pub fortune_per_point: Percent,
    pub automatic_casualties: Percent,
    pub men_to_hold: Percent,
    pub sack_months: Hundredths,
    pub sack_deaths: Percent,
    pub capital_plunder: Percent,
    pub last_hex_is_safe: bool,
    pub default_ministry: i64,
    // These settings are for section E of the rules, "Production and upkeep".
    pub tax_per_family: Hundredths,
    pub subsistence_per_family: Hundredths,
    pub starvation: Percent,
    pub spoilage: Percent,
    // These settings are for section T of the rules, "Troops".
    pub levy_per_family: Hundredths,
    pub emergency_levy_per_family: Hundredths,
    pub emergency_levy_penalty: Hundredths,
    pub family_per_levied_man: Percent,
    pub mercenary_pay: Percent,
    pub desertion: Percent,
    pub defence_needed: Percent,
    pub lost_to_bandits: Percent,
    pub guard_range: Option<i64>,
    // These settings are for section B of the rules, "Projects".
    pub discovery_chance: Percent,
    pub discovery_per_tenth: Percent,
    // These settings are for section N of the rules, "Growth".
    pub investment_cost: i64,
    pub investment_dice: Dice,
    pub lots_per_hex: Option<Hundredths>,
    pub invest_only_with_room: bool,
    pub growth_die: Dice,
    pub families_per_hex: i64,
    // These settings are for section M of the rules, "Morale".
    pub boon_multiplier: Hundredths,
    pub months_to_loyalty: i64,
    pub safe_levy_months: i64,
    pub loyal_patience: i64,
    pub months_to_calm: i64,
    pub famine_months: i64,
    pub famine_unrest: Percent,
    pub bad_event_unrest: Percent,
    pub months_after_rebellion: i64,
    pub unrest_per_morale_point: Percent,
    pub quorum: Percent,
    pub hints: bool,

    // These settings are for section S of the rules, "Stewards and Renown".
    pub months_before_steward: Option<i64>,
    pub standings: Standings,
    pub renown_per_family: Hundredths,
    pub renown_per_hex: Hundredths,
    pub renown_per_100_gold_built: Hundredths,
    pub renown_per_topic: Hundredths,
    pub renown_per_threat: Hundredths,
}

impl Settings {
    /// Returns the price in gold of a claim by a realm that already holds this many hexes (O2).
    pub fn claim_price(&self, hexes: usize) -> i64 {
        let dearer = |price: i64, _| (Exact::from(price) * (Percent::ALL + self.claim_cost_rise)).floor();
        (1..hexes).fold(self.claim_cost, dearer)
    }

    /// Returns the price of one more hex for a realm that has `held` hexes and has `lost` some in war, if it gains
    /// `earlier` others first. It makes up the lost ones free (O11).
    pub fn land_price(&self, held: usize, lost: i64, earlier: usize) -> i64 {
        if (earlier as i64) < lost { 0 } else { self.claim_price(held + earlier) }
    }

    /// Returns the most lots that a realm can invest in a month, given its hexes and its room for families (N1).
    pub fn most_lots(&self, hexes: i64, room: i64) -> Option<i64> {
        let by_land = self.lots_per_hex.map(|each| (Exact::from(hexes) * each).floor());
        let by_room =
            if self.invest_only_with_room { room.checked_div(self.investment_dice.highest()) } else { None };
        by_land.into_iter().chain(by_room).min()
    }

    /// Returns how much of the treasure that a voyage carries comes home (R2).
    pub fn treasure_kept(&self, treasure: i64) -> i64 {
        (Exact::from(treasure) * (Exact::from(1) - self.treasure_lost)).floor()
    }
}
