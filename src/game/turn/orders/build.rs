//! The Build order (B1) begins a building, which the Projects phase then works on.

use super::common::Slot::Needed;
use super::common::{
    Applies, Bill, Clause, Clerk, CommonRefusal, Detail, Fee, Lexicon, LineSpeller, Link, Meaning,
    OrderCells, OrderInfo, OrderResult, OrderRule, Payer, Tariff, conditions_in_words, pick, to_strings,
};
use crate::base::{BuildingTypeId, Exact, Fault, Hex, Hundredths, RealmId, Stock, signed};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{BuildingType, Effect, Reach, Rules, Settings};
use crate::game::state::{Building, State};
use crate::game::turn::log::{LogContext, Refusal, months};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    pub hex: Hex,
    pub building: BuildingTypeId,
}

impl OrderRule for Build {
    const INFO: OrderInfo = OrderInfo { price_note: Some("See Building types"), ..OrderInfo::new("Build") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.detail(Needed(&mut self.building), "a building type", |known| {
            let open =
                known.rules.building_types.iter().filter(|kind| {
                    !kind.is_referees_own() && known.could_meet(&kind.only_if, Some(Reach::Own))
                });
            to_strings(open.map(|kind| &kind.name))
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        let building = clause.take(&[Link::Bare, Link::Of, Link::At], pick!(Building));
        let building = clause.need(building, "which kind of building", None);
        let hex = clause.own_hex(&[Link::At, Link::To, Link::For, Link::Bare]);
        clause.terms(&["more", "one"]);
        Self { hex, building }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let building = speller.name(&speller.known.rules.building_types[self.building].name);
        format!("Build {building} at {}", speller.hex(self.hex))
    }

    fn guide(_: &Settings) -> String {
        "Begins a building. A hex has at most one of each type.".into()
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        fee(&payer.rules().building_types[self.building])
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let plans = known.rules.building_types.iter().filter(|plan| !plan.is_referees_own());
        plans
            .map(|plan| {
                Tariff::new(Applies::ToDetail(plan.name.clone()), &fee(plan), &known.rules)
                    .only_if(&plan.only_if)
            })
            .collect()
    }

    fn guide_note(known: &KnownWorld) -> Option<String> {
        let plans = known
            .rules
            .building_types
            .iter()
            .filter(|plan| !plan.is_referees_own() && !plan.is_only_a_road());
        conditions_in_words(plans.map(|plan| (&plan.name, &plan.only_if)))
    }

    fn other_costs(_: &Settings) -> String {
        "Upkeep every month, once it is built.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Self { hex, building: kind } = *self;
        let plan = &clerk.rules().building_types[kind];
        if plan.is_referees_own() && clerk.realm().player.is_some() {
            return Err(CommonRefusal::RefereesOwn.into());
        }
        clerk.need_own(hex)?;
        let buildings = &clerk.turn.state.map[hex].buildings;
        let Err(place) = buildings.binary_search_by_key(&kind, |building| building.kind) else {
            return Err(AlreadyBuilt(hex, kind).into());
        };
        if plan.is_only_a_road() && clerk.turn.state.map[hex].ways.road.is_there() {
            return Err(AlreadyBuilt(hex, kind).into());
        }
        clerk.need_conditions(&plan.name, &plan.only_if, Some(hex))?;
        let bill = clerk.charge(self)?;
        let hp = (Exact::from(plan.hp) + clerk.realm().effect(Effect::BuildingHp)).floor().max(1);
        let building =
            Building { kind, months_left: plan.months.max(1), hp: Some(hp), ..Building::default() };
        clerk.turn.state.map[hex].buildings.insert(place, building);
        clerk.confirm_in_log(move |cx| begun_in_words(kind, hp, &bill, cx));
        Ok(())
    }
}

pub fn fee(plan: &BuildingType) -> Fee {
    Fee::once(plan.gold, Stock::Gold)
        .plus(Hundredths::whole(plan.resource), Stock::Resource)
        .plus_price(&plan.needs)
}

fn begun_in_words(kind: BuildingTypeId, hp: i64, bill: &Bill, cx: &LogContext) -> String {
    let plan = &cx.rules.building_types[kind];
    // The effects on HP are only summed, because an effect's Source (cargo, an event or a topic) is secret.
    let working = if hp == plan.hp {
        String::new()
    } else {
        format!(" ({}, effects {})", plan.hp, signed(hp - plan.hp))
    };
    format!(
        "{} begins its {} in {} for {}. It takes {} and will have {hp} HP{working}.",
        cx.who(),
        plan.name,
        cx.here(),
        bill.in_words(),
        months(plan.months.max(1))
    )
}

impl Detail for BuildingTypeId {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.listed(typed)
    }

    fn spell(&self, _: &State, rules: &Rules) -> String {
        rules.building_types[*self].name.to_string()
    }
}

#[derive(Debug)]
struct AlreadyBuilt(Hex, BuildingTypeId);

impl Refusal for AlreadyBuilt {
    fn tell(&self, cx: &LogContext) -> String {
        format!("{} already has its {}", cx.hex(self.0), cx.rules.building_types[self.1].name)
    }

    fn cure(&self) -> &'static str {
        "remove the order"
    }
}
