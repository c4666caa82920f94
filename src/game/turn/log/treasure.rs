//! Holds the news of treasure, and of the levels that it brings a corporation.

use super::log_context::{At, Listener, LogContext};
use super::news::{News, ToldTo};
use super::phrases::amount_of;
use crate::base::{CorporationId, Month, Name, Owner, RealmId, Stock, count, joined, thousands};
use crate::game::state::{NewsKind, Retelling, Speciality};

pub enum TreasureNews {
    /// A colony is told that this ship calls in this month. The report is read in that very month, so it names the
    /// month and does not say "next month".
    ShipDue(Name, Month),
    /// An Export order loaded Resource on a ship as treasure (R1).
    Loaded { voyage: Name, colony: RealmId, corporation: CorporationId, resource: i64, treasure: i64 },
    /// A ship brought treasure home, of which `kept` became Experience (R2).
    Home { voyage: Name, treasure: i64, kept: i64, experience: i64 },
    /// A corporation reached a new level (R2).
    Level { number: i64, raised: Speciality, slots: i64, ship: Option<Name> },
    /// A realm began or ceased to wish alliance with a corporation, which lets the corporation Route ships there (R3).
    Charter { realm: RealmId, corporation: CorporationId, is_given: bool },
}

impl News for TreasureNews {
    fn audience(&self, _: At) -> ToldTo {
        match *self {
            Self::ShipDue(..) | Self::Home { .. } | Self::Level { .. } => ToldTo::Owner,
            Self::Loaded { colony: realm, corporation, .. } | Self::Charter { realm, corporation, .. } => {
                ToldTo::Each([realm.into(), corporation.into()].map(Listener::PlayerOf).into())
            }
        }
    }

    fn news_kind(&self) -> NewsKind {
        match self {
            Self::ShipDue(..) | Self::Loaded { .. } => NewsKind::News,
            Self::Home { .. } => NewsKind::Arrival,
            Self::Level { .. } => NewsKind::Discovery,
            Self::Charter { .. } => NewsKind::Treaty,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        let Self::Home { voyage, treasure, kept, experience } = self else { return Retelling::AsLogged };
        Retelling::story(
            format!("{voyage} brings home {}.", treasures(*treasure)),
            format!("{} gains {} Experience, making {}.", cx.who(), thousands(*kept), thousands(*experience)),
        )
    }

    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        let settings = &cx.rules.settings;
        match self {
            Self::ShipDue(voyage, month) => {
                let month = cx.state.calendar.in_words(*month);
                format!("{voyage} calls at {who} in {month}, and can take an Export home then.")
            }
            Self::Loaded { voyage, treasure, .. }
                if matches!(cx.listener, Listener::PlayerOf(Owner::Corporation(_))) =>
            {
                format!("{voyage} takes on {} at {who}.", treasures(*treasure))
            }
            Self::Loaded { voyage, colony, resource, treasure, .. } => format!(
                "{} loads {} on {voyage}, making {} at {} to 1.",
                cx.realm(*colony),
                amount_of(*resource, Stock::Resource),
                treasures(*treasure),
                settings.resource_per_treasure
            ),
            Self::Home { voyage, treasure, kept, experience } => format!(
                "{voyage} brings home {}. After {} to the crown and to smugglers, {who} gains {} Experience, making {}.",
                treasures(*treasure),
                settings.treasure_lost,
                thousands(*kept),
                thousands(*experience)
            ),
            Self::Level { number, raised, slots, ship } => {
                let room = (*slots > 0)
                    .then(|| format!("{} in each hold", count(*slots, "more slot", "more slots")));
                let gains = ["+1 Wealth".into(), format!("+1 {raised}")].into_iter().chain(room);
                let gains = gains.chain(ship.iter().map(|ship| format!("a new ship, {ship}")));
                format!("{who} reaches level {number}, and gains {}.", joined(gains, "and"))
            }
            Self::Charter { corporation, is_given, .. } => {
                let company = &cx.state.corporations[*corporation].name;
                if *is_given {
                    format!("{who} wishes alliance with {company}, which can now Route its ships there.")
                } else {
                    format!("{who} no longer wishes alliance with {company}.")
                }
            }
        }
    }
}

fn treasures(number: i64) -> String {
    count(number, "treasure", "treasures")
}
