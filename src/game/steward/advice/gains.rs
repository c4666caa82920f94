//! Says what a suggested order would bring. A figure that is only a steward's estimate has "about" in front of it.

use crate::base::{BuildingTypeId, Hex, Stock, Stocks, Word, joined, thousands};
use crate::game::rules::{Consequences, Stance};
use crate::game::steward::briefing::Estate;
use crate::game::steward::council::Council;
use crate::game::turn::orders::{Attack, Build, Disband, Explore, Recruit};
use crate::game::turn::{Action, amount_of, months};

impl Council<'_> {
    /// Returns a sentence on what the order would bring, before the council has been charged for it.
    pub(super) fn gain_from(&self, action: &Action) -> String {
        let rules = &self.almanac.rules;
        let settings = self.settings;
        match action {
            Action::Build(build) => self.gain_from_building(build),
            Action::Explore(explore) => self.gain_from_exploring(explore).into(),
            Action::Recruit(recruit) => self.gain_from_recruits(recruit),
            Action::Disband(disband) => self.gain_from_disbanding(disband),
            Action::Survey(_) => "A hex must be surveyed before you can claim it.".into(),
            Action::HireExplorer(_) => "Surveys and searches the hex, so that you can claim it.".into(),
            Action::Claim(_) => format!("Brings new land, and {} Renown.", settings.renown_per_hex),
            Action::Attack(Attack { feature: None, .. }) => "A win ends the rebellion.".into(),
            Action::Attack(_) => {
                format!("A win ends the threat, and brings {} Renown.", settings.renown_per_threat)
            }
            Action::Research(_) => {
                format!("Works towards a discovery, worth {} Renown.", settings.renown_per_topic)
            }
            Action::Boon(_) => {
                format!(
                    "The hex yields {} times as much this month, and is no longer Loyal.",
                    settings.boon_multiplier
                )
            }
            Action::March(_) => "Puts these men where they guard the most families.".into(),
            Action::Export(_) => "Earns the ship's corporation Experience, towards larger holds.".into(),
            Action::Gain(_) => "Settles this month's Growth on your best land.".into(),
            Action::Lose(_) => "Takes this month's Decline from your poorest land.".into(),
            Action::Equip(equip) => {
                rules.listed(&equip.item.0).map(|it| will(&it.when_used)).unwrap_or_default()
            }
            Action::Own(own) => {
                let mut services = [self.almanac.grain, self.almanac.market].into_iter().flatten();
                let gains =
                    services.find(|it| it.kind == own.kind).map(|it| it.merits.gains).unwrap_or_default();
                format!("Brings {}.", in_words(gains.map(|each| each * own.times as f64)))
            }
            _ => action.kind().guide(settings),
        }
    }

    pub(super) fn foe_of(&self, attack: &Attack) -> String {
        attack.feature.as_ref().map_or("the rebels".into(), ToString::to_string)
    }

    fn estate(&self, hex: Hex) -> Option<&Estate<'_>> {
        self.known.estates.iter().find(|estate| estate.hex == hex)
    }

    fn gain_from_building(&self, &Build { hex, building }: &Build) -> String {
        let plan = &self.almanac.rules.building_types[building];
        let worth = Stocks::from_fn(|stock| self.worth_of(stock));
        let monthly = self.estate(hex).map_or(0.0, |estate| self.monthly_yield(estate, building, worth));
        let payback = self.cost_in_gold(building, worth) / monthly;
        let yields =
            self.estate(hex).map(|estate| in_words(self.yields(estate, building))).unwrap_or_default();
        if monthly > 0.0 && payback <= self.taste.patience && !yields.is_empty() {
            let time = months((payback.ceil() as i64).saturating_add(plan.months));
            return format!("Brings about {yields} a month, and pays for itself in {time}.");
        }
        let renown = self.settings.renown_per_100_gold_built.to_f64() * plan.gold as f64 / 100.0;
        let gain = if self.almanac.merits[building].brings_loyalty {
            "Makes the hex Loyal".into()
        } else if plan.defence.to_f64() > 0.0 {
            format!("Adds {} Defence", plan.defence)
        } else {
            format!("Adds about {} Renown", thousands(renown.round() as i64))
        };
        format!(
            "{gain} in {}, for {} a month.",
            months(plan.months.max(1)),
            amount_of(plan.upkeep, Stock::Gold)
        )
    }

    /// Returns how much of each stock a building would bring in a month, before its upkeep.
    fn yields(&self, estate: &Estate, building: BuildingTypeId) -> Stocks<f64> {
        let merits = &self.almanac.merits[building];
        let [families, workers] = [estate.families, estate.workers].map(|number| number as f64);
        let own = Stocks {
            gold: families * (merits.tax + estate.tax * merits.income),
            subsistence: (families - workers) * (merits.food + estate.food * merits.harvest)
                - merits.spoilage * self.known.stocks.subsistence as f64,
            resource: workers * merits.resource,
            families: 0.0,
        };
        Stocks::from_fn(|stock| own[stock] + merits.gains[stock])
    }

    fn gain_from_exploring(&self, explore: &Explore) -> &'static str {
        if explore.stance == Stance::Diplomatic {
            "May open talks with those who live there."
        } else if self.known.finds.iter().any(|find| find.hex == explore.hex && find.is_hostile) {
            "May locate the threat there, so that you can attack it."
        } else {
            "Shows what is there."
        }
    }

    fn gain_from_recruits(&self, recruit: &Recruit) -> String {
        let rules = &self.almanac.rules;
        let troops = &rules.troop_types[recruit.troops.unwrap_or(rules.infantry)];
        let men = recruit.men as f64;
        let defence = thousands((men * troops.defence.to_f64() * self.known.power_factors[1]).round() as i64);
        let wages = amount_of((men * troops.upkeep.to_f64()) as i64, Stock::Gold);
        format!("Adds about {defence} Defence, for {wages} a month.")
    }

    fn gain_from_disbanding(&self, disband: &Disband) -> String {
        let unit = self.known.companies.iter().map(|it| it.unit).find(|unit| unit.name == disband.unit);
        let saved = unit.map_or(0.0, |unit| {
            let share = disband.men.at_most(unit.men) as f64 / unit.all_men().max(1) as f64;
            share * unit.wages(&self.almanac.rules) as f64
        });
        format!(
            "Saves about {} a month, and leaves Defence enough.",
            amount_of(saved.round() as i64, Stock::Gold)
        )
    }
}

fn in_words(amounts: Stocks<f64>) -> String {
    let gained = Stock::ALL.iter().filter(|&&stock| amounts[stock] >= 1.0);
    joined(gained.map(|&stock| amount_of(amounts[stock].round() as i64, stock)), "and")
}

fn will(effects: &Consequences) -> String {
    format!("It will {}.", effects.words().trim_end_matches('.'))
}
