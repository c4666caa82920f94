//! The Export order (R1) loads Resource on a ship that has just unloaded, to go home as treasure.

use super::common::Slot::Needed;
use super::common::{
    ANY_LINK, Clause, Clerk, Fee, LineSpeller, Measure, OrderCells, OrderInfo, OrderResult, OrderRule, Payer,
    only, to_strings,
};
use crate::base::{MOST, Name, RealmId, Stock, nearest};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::state::Voyage;
use crate::game::turn::log::{LogContext, Refusal, TreasureNews, amount_of, did_you_mean};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Export {
    pub resource: i64,
    /// The voyage to load. It is kept as a name and not an id, since a player's world has only some of the voyages.
    pub voyage: Name,
}

impl OrderRule for Export {
    const INFO: OrderInfo = OrderInfo {
        price_note: Some("The Resource you name"),
        is_of_treasure: true,
        ..OrderInfo::new("Export")
    };
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.number(Needed(&mut self.resource), Measure::new("Resource", &["resource", "resources"]));
        c.detail(Needed(&mut self.voyage), "the voyage that calls this month", |known| {
            to_strings(calling(known).map(|voyage| &voyage.name))
        });
    }

    fn read_line(clause: &mut Clause) -> Self {
        let is_resource = clause.terms(&["resource"]);
        let resource = clause.number(&[]);
        let named = clause.voyage().or_else(|| clause.quoted_name(ANY_LINK));
        if clause.verb.is_everyday && !(is_resource && named.is_some()) {
            clause.gap("doesn't say that Resource is to go on a ship");
        }
        let voyage = named.or(only(calling(clause.known)).map(|voyage| voyage.name.clone()));
        Self {
            resource: clause.need(resource, "how much Resource", None),
            voyage: clause.need(voyage, "on which ship", None),
        }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        format!("Export {} resource on {}", self.resource, speller.voyage(&self.voyage))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Loads Resource on a ship that unloads at your realm this month. Each {} is a treasure, and its corporation \
             rises in level by the treasure that comes home.",
            settings.resource_per_treasure
        )
    }

    /// Only whole treasures are loaded, so the odd Resource stays at home.
    fn fee(&self, payer: &impl Payer) -> Fee {
        let each = payer.rules().settings.resource_per_treasure;
        Fee::spending(self.resource / each * each, Stock::Resource)
    }

    fn is_open(known: &KnownWorld) -> bool {
        calling(known).next().is_some()
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        let colony = clerk.giver;
        let in_harbour = &clerk.turn.agendas[colony].in_harbour;
        let Some(id) =
            clerk.turn.state.voyages.find(|it| it.name == self.voyage && in_harbour.contains(&it.name))
        else {
            let near = nearest(self.voyage.as_str(), in_harbour.iter().map(Name::as_str)).map(Name::new);
            return Err(ExportRefusal::NotInHarbour { typed: self.voyage.clone(), near }.into());
        };
        let Voyage { name: ref voyage, corporation, months_back, .. } = clerk.turn.state.voyages[id];
        let voyage = voyage.clone();
        let treasure = self.resource / clerk.settings().resource_per_treasure;
        if months_back.is_none() {
            return Err(ExportRefusal::OneWay(voyage).into());
        } else if treasure == 0 {
            return Err(ExportRefusal::TooLittle.into());
        }
        let resource = clerk.charge(self)?.stocks.resource;
        let aboard = &mut clerk.turn.state.voyages[id].treasure;
        *aboard = (*aboard + treasure).min(MOST);
        clerk.turn.tell(clerk.at, TreasureNews::Loaded { voyage, colony, corporation, resource, treasure });
        Ok(())
    }
}

fn calling(known: &KnownWorld) -> impl Iterator<Item = &Voyage> {
    known.state.voyages.iter().filter(|voyage| known.realms.iter().any(|&realm| voyage.will_call_at(realm)))
}

#[derive(Debug)]
enum ExportRefusal {
    NotInHarbour { typed: Name, near: Option<Name> },
    OneWay(Name),
    TooLittle,
}

impl Refusal for ExportRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::NotInHarbour { typed, near } => format!(
                "\"{typed}\" is not among the ships that unload at {} this month{}",
                cx.who(),
                did_you_mean(near.as_ref())
            ),
            Self::OneWay(voyage) => format!("{voyage} will not sail home"),
            Self::TooLittle => format!(
                "a treasure takes {}",
                amount_of(cx.rules.settings.resource_per_treasure, Stock::Resource)
            ),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NotInHarbour { .. } => "wait for the month in which the ship unloads, and give its name",
            Self::OneWay(_) => "load a voyage that has Months back",
            Self::TooLittle => "give a larger number",
        }
    }

    fn is_too_soon(&self) -> bool {
        matches!(self, Self::NotInHarbour { near: None, .. })
    }
}
