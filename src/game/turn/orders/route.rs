//! The Route order (R3) sends a ship that is in port to another realm, or to another hex.

use super::common::Slot::{Maybe, Needed};
use super::common::{
    Clause, Clerk, LineSpeller, Link, OrderCell, OrderCells, OrderInfo, OrderResult, OrderRule, only,
    optional, to_strings,
};
use crate::base::{CorporationId, Hex, Name, RealmId, count, nearest};
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Settings;
use crate::game::state::VoyageStatus;
use crate::game::turn::log::{LogContext, Refusal, did_you_mean, families};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub voyage: Name,
    pub colony: RealmId,
    /// The hex where the settlers land, or `None` for the capital.
    pub hex: Option<Hex>,
}

impl OrderRule for Route {
    const INFO: OrderInfo =
        OrderInfo { precedes_sailing: true, subject: &[OrderCell::Unit], ..OrderInfo::new("Route") };
    type Giver = CorporationId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.unit(Needed(&mut self.voyage), "the voyage");
        c.detail(Needed(&mut self.colony), "the realm that it is to unload at", |known| {
            to_strings(&known.realm_names)
        });
        c.hex(Maybe(&mut self.hex), "where settlers land (blank is the capital)");
    }

    fn read_line(clause: &mut Clause) -> Self {
        let state = &clause.known.state;
        let ships = || state.voyages.iter().filter(|voyage| clause.giver == voyage.corporation.into());
        let own: Vec<&Name> = ships().map(|voyage| &voyage.name).collect();
        let named = clause.voyage().or_else(|| clause.quoted_name(&[Link::Bare]));
        let is_anothers =
            |name: &Name| !own.contains(&name) && state.voyages.iter().any(|it| it.name == *name);
        let unsaid = if clause.verb.is_everyday { None } else { only(own.iter().copied().cloned()) };
        let voyage =
            clause.need(named.or(unsaid).filter(|name| !is_anothers(name)), "which of your ships", None);
        let colony = clause.partner(&[Link::To, Link::For, Link::At, Link::Bare]);
        clause.terms(&["landing"]);
        Self { voyage, colony, hex: clause.hex(&[Link::At, Link::Bare]) }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let hex = optional(" at ", self.hex.map(|hex| speller.hex(hex)));
        format!("Route {} to {}{hex}", speller.voyage(&self.voyage), speller.realm(self.colony))
    }

    fn guide(settings: &Settings) -> String {
        let range = settings.settler_range.map(|range| {
            format!(" It must be within {} of any land that the realm has.", count(range, "hex", "hexes"))
        });
        let price = if settings.settlers_pay_for_land { " It costs what a Claim would." } else { "" };
        format!(
            "For a corporation: sends a ship that is in port, from this sailing on, to a realm of yours, one that it \
             supplies already, or one that wishes alliance with it. Settlers take an unowned Hex. Unless it is the \
             realm's first, that needs a survey and {} of them.{}{price}",
            families(settings.families_to_claim),
            range.unwrap_or_default()
        )
    }

    fn is_open(known: &KnownWorld) -> bool {
        known.state.voyages.iter().any(|voyage| voyage.status == VoyageStatus::InPort)
    }

    fn carry_out(&self, clerk: &mut Clerk<CorporationId>) -> OrderResult {
        let state = &*clerk.turn.state;
        let giver = clerk.giver;
        let Self { colony, hex, .. } = *self;
        let fleet = || state.voyages.entries().filter(|(_, voyage)| voyage.corporation == giver);
        let Some((id, voyage)) = fleet().find(|(_, voyage)| voyage.name == self.voyage) else {
            let near =
                nearest(self.voyage.as_str(), fleet().map(|(_, voyage)| voyage.name.as_str())).map(Name::new);
            return Err(RouteRefusal::NoSuchVoyage { typed: self.voyage.clone(), near }.into());
        };
        let name = voyage.name.clone();
        let realm = &state.realms[colony];
        let is_welcome = !realm.is_foreign && realm.player == state.corporations[giver].player
            || state.has_charter(giver, colony)
            || fleet().any(|(_, voyage)| voyage.colony == Some(colony));
        if voyage.status != VoyageStatus::InPort {
            return Err(RouteRefusal::AtSea(name, voyage.status).into());
        } else if !is_welcome {
            return Err(RouteRefusal::NotWelcome(colony).into());
        }
        let voyage = &mut clerk.turn.state.voyages[id];
        voyage.colony = Some(colony);
        voyage.hex = hex;
        clerk.confirm(move |cx| {
            let landing =
                hex.map(|hex| format!(", with its settlers for {}", cx.hex(hex))).unwrap_or_default();
            format!("{} routes {name} to {}{landing}.", cx.who(), cx.realm(colony))
        });
        Ok(())
    }
}

#[derive(Debug)]
enum RouteRefusal {
    NoSuchVoyage { typed: Name, near: Option<Name> },
    AtSea(Name, VoyageStatus),
    NotWelcome(RealmId),
}

impl Refusal for RouteRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        match self {
            Self::NoSuchVoyage { typed, near } => {
                format!("{} has no voyage called \"{typed}\"{}", cx.who(), did_you_mean(near.as_ref()))
            }
            Self::AtSea(voyage, status) => format!("{voyage} is {status}, and not in port"),
            Self::NotWelcome(realm) => format!(
                "{} has another player, is not its colony, and has not wished alliance with it",
                cx.realm(*realm)
            ),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoSuchVoyage { .. } => "name one of the corporation's ships",
            Self::AtSea(..) => "wait until it is in port",
            Self::NotWelcome(_) => {
                "ask that realm to Declare alliance with the corporation, and Route the month after"
            }
        }
    }
}
