//! The Recruit order (T1) raises paid men for the garrison.

use super::common::Slot::{Maybe, Needed};
use super::common::{
    Applies, Clause, Clerk, CommonRefusal, Detail, Fee, Lexicon, LineSpeller, Link, Meaning, Measure,
    OrderCells, OrderInfo, OrderResult, OrderRule, Payer, Per, Tariff, conditions_in_words, pick, to_strings,
};
use crate::base::{Fault, Hex, MOST, Name, RealmId, Stock, TroopTypeId, thousands};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::{Reach, Rules, Settings, TroopType};
use crate::game::state::{Duty, State, Unit};
use crate::game::turn::log::{LogContext, Refusal};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recruit {
    pub hex: Hex,
    pub men: i64,
    pub unit: Name,
    /// The type of troops to raise, or `None` for Infantry.
    pub troops: Option<TroopTypeId>,
}

impl OrderRule for Recruit {
    const INFO: OrderInfo = OrderInfo { price_note: Some("See Troop types"), ..OrderInfo::new("Recruit") };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "yours");
        c.number(Needed(&mut self.men), Measure::MEN);
        c.unit(Needed(&mut self.unit), "a new name, or one to add to");
        c.detail(Maybe(&mut self.troops), "a troop type (blank is Infantry, or the unit's own)", |known| {
            let open =
                known.rules.troop_types.iter().filter(|kind| {
                    !kind.is_referees_own() && known.could_meet(&kind.only_if, Some(Reach::Own))
                });
            to_strings(open.map(|kind| &kind.name))
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        let realm = clause.realm();
        let rules = &clause.known.rules;
        let named = clause
            .new_name()
            .or_else(|| clause.unit(&[Link::To, Link::For]))
            .or_else(|| clause.unheard_of_name());
        let typed_troops = clause.take(&[Link::Bare, Link::Of, Link::With], pick!(Troops));
        let named = named.or_else(|| clause.unit(&[Link::Bare]));
        let joined = named.as_ref().and_then(|name| realm.unit(name));
        let links = [Link::At, Link::From, Link::Bare];
        let hex = match joined.and_then(|unit| realm.station(unit)) {
            Some(station) => clause.hex(&links).unwrap_or(station),
            None => clause.own_hex(&links),
        };
        if !clause.terms(&["men"]) && typed_troops.is_none() && joined.is_none() {
            clause.gap("doesn't say which type of troops");
        }
        let men = clause.number(&["more"]);
        let men = clause.need(men, "how many men", None);
        let troops = typed_troops.or(joined.map(|unit| unit.kind)).unwrap_or(rules.infantry);
        let unit = named.unwrap_or_else(|| {
            let new = clause.name_after(hex, rules.troop_types[troops].name.as_str());
            let is_alike =
                |unit: &&Unit| unit.kind == troops && realm.station(unit) == Some(hex) && unit.name != new;
            let Some(alike) = realm.units.iter().find(is_alike) else { return new };
            clause.gap(format!("doesn't say whether they join {}, or what a new unit is called", alike.name));
            alike.name.clone()
        });
        Self { hex, men, unit, troops: Some(troops) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let rules = &speller.known.rules;
        let troops = speller.name(&rules.troop_types[self.troops.unwrap_or(rules.infantry)].name);
        format!(
            "Recruit {} {troops} at {} into {}",
            self.men,
            speller.hex(self.hex),
            speller.unit(&self.unit)
        )
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Raises paid troops. To keep bandits away, a realm needs Defence of {} of its families, from \
             buildings and from troops at home.",
            settings.defence_needed
        )
    }

    fn fee(&self, payer: &impl Payer) -> Fee {
        let rules = payer.rules();
        fee(&rules.troop_types[self.troops.unwrap_or(rules.infantry)], self.men)
    }

    fn tariffs(known: &KnownWorld) -> Vec<Tariff> {
        let rules = &known.rules;
        let named = rules.troop_types.iter().map(|kind| (kind.name.clone(), kind));
        let details = named.chain([(Name::default(), &rules.troop_types[rules.infantry])]);
        let open = details.filter(|(_, kind)| !kind.is_referees_own());
        let mut prices: Vec<_> = open.map(|(detail, kind)| (Applies::ToDetail(detail), kind)).collect();
        for realm in known.realms.iter().map(|&realm| &known.state.realms[realm]) {
            let units = realm.units.iter().filter(|unit| Self::takes_type_of(unit, rules));
            let applies = |unit: &Unit| Applies::ToUnit(realm.name.clone(), unit.name.clone());
            prices.extend(units.map(|unit| (applies(unit), &rules.troop_types[unit.kind])));
        }
        prices
            .into_iter()
            .map(|(applies, kind)| Tariff::new(applies, &fee(kind, 1), rules).only_if(&kind.only_if))
            .collect()
    }

    fn guide_note(known: &KnownWorld) -> Option<String> {
        let kinds = known.rules.troop_types.iter().filter(|kind| !kind.is_referees_own());
        conditions_in_words(kinds.map(|kind| (&kind.name, &kind.only_if)))
    }

    fn other_costs(_: &Settings) -> String {
        "Wages, and the hex's run towards Loyal starts again.".into()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let Self { hex, men, .. } = *self;
        let kind = self.troops.unwrap_or(clerk.rules().infantry);
        if clerk.rules().troop_types[kind].is_referees_own() && clerk.realm().player.is_some() {
            return Err(CommonRefusal::RefereesOwn.into());
        }
        clerk.need_own(hex)?;
        let joined = clerk.realm().unit(&self.unit);
        if let Some(unit) = joined.filter(|unit| unit.kind != kind || unit.duty != Duty::Garrison) {
            return Err(RecruitRefusal::CannotJoin { unit: unit.name.clone(), kind }.into());
        } else if men == 0 {
            return Err(CommonRefusal::NoMen.into());
        }
        clerk.need_in_own_land(&self.unit)?;
        let troops = &clerk.rules().troop_types[kind];
        clerk.need_conditions(&troops.name, &troops.only_if, Some(hex))?;
        let bill = clerk.charge(self)?;
        let realm = clerk.realm_mut();
        match realm.unit_mut(&self.unit) {
            Some(unit) => unit.men = (unit.men + men).min(MOST),
            None => {
                realm.enlist(Unit { name: self.unit.clone(), kind, men, home: Some(hex), ..Unit::default() })
            }
        }
        clerk.turn.mark(hex).is_blemished = true;
        let unit = self.unit.clone();
        clerk.confirm(move |cx| {
            let men = thousands(men);
            let kind = &cx.rules.troop_types[kind].name;
            format!(
                "{} recruits {men} {kind} in {} into {unit}, for {}.",
                cx.who(),
                cx.here(),
                bill.in_words()
            )
        });
        Ok(())
    }
}

impl Recruit {
    /// Returns whether recruits with no troop type are taken to be of this unit's type when they join it.
    pub fn takes_type_of(unit: &Unit, rules: &Rules) -> bool {
        unit.duty == Duty::Garrison
            && unit.kind != rules.infantry
            && !rules.troop_types[unit.kind].is_referees_own()
    }
}

pub fn fee(kind: &TroopType, men: i64) -> Fee {
    Fee::new(Per::Amount, men)
        .plus(kind.gold, Stock::Gold)
        .plus(kind.resource, Stock::Resource)
        .plus_price(&kind.needs)
}

impl Detail for TroopTypeId {
    fn read(typed: &str, lexicon: &impl Lexicon) -> Result<Self, Fault> {
        lexicon.listed(typed)
    }

    fn spell(&self, _: &State, rules: &Rules) -> String {
        rules.troop_types[*self].name.to_string()
    }
}

#[derive(Debug)]
enum RecruitRefusal {
    CannotJoin { unit: Name, kind: TroopTypeId },
}

impl Refusal for RecruitRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::CannotJoin { unit, kind } => {
                format!("{unit} is not a garrison unit of {}", cx.rules.troop_types[*kind].name)
            }
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::CannotJoin { .. } => "recruit the unit's own type, or name a new unit",
        }
    }
}
