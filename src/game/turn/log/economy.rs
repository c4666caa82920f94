//! Holds the news of production, upkeep and projects.

use super::log_context::{At, LogContext};
use super::news::{News, ToldTo};
use super::phrases::{amount_of, families, men, months, trailing_text};
use crate::base::{
    BuildingTypeId, Hundredths, Name, Percent, RowId, Stock, TopicId, TroopTypeId, count, joined, thousands,
};
use crate::game::rules::Yield;
use crate::game::state::{NewsKind, Retelling};

pub enum EconomyNews {
    /// A hex's blank Subsistence or Resource value was rolled (E5).
    ValueRolled { of: Yield, value: Hundredths, is_inhabited: bool },
    /// A hex yielded its tax, Subsistence and Resource, in that order.
    Produced(Box<[HexYield; 3]>),
    /// A Rebellious hex yielded nothing.
    RebelsKeepAll,
    /// Assign best set `workers` to Resource, so as to cover `eaten` and leave `to_keep`, less any that is `lacking` (E6).
    AssignedBest { workers: i64, eaten: i64, to_keep: i64, lacking: i64 },
    /// The realm's hexes ate from their own harvests, leaving `in_store` Subsistence (E3).
    AteOwnHarvests { families: i64, eaten: i64, in_store: i64 },
    /// A hex's harvest fell short, and the store made up the whole shortfall.
    FedFromStore { shortfall: i64 },
    /// The store covered only `given` of a hex's shortfall, so some families went without and some starved.
    Unfed { shortfall: i64, given: i64, went_without: i64, starved: i64 },
    /// A share of the Subsistence in store rotted (E4).
    Spoiled { share: Percent, before: i64, spoiled: i64 },
    /// A unit got its pay or its food. `share` is the part of its troop type's Upkeep that the unit is paid.
    UnitKept {
        unit: Name,
        men: i64,
        kind: TroopTypeId,
        stock: Stock,
        due: i64,
        share: Percent,
        is_on_a_line: bool,
    },
    /// A unit went without its pay or its food, and some of its men deserted (T3).
    UnitUnpaid { unit: Name, row: RowId, men: i64, stock: Stock, due: i64, in_hand: i64, deserters: i64 },
    /// This unit had no men left, and was removed.
    UnitGone(Name),
    /// A building's upkeep fell due, and was or was not paid.
    BuildingKept { kind: BuildingTypeId, is_paid: bool },
    /// Work on a building went on, was finished, or was stopped by a rebellion (B1).
    Building { kind: BuildingTypeId, months_left: i64, is_stopped: bool },
    /// The realm discovered this research topic (B2).
    Discovered(TopicId),
}

/// A hex's tax, Subsistence or Resource for the month, with the working behind it (E1, E2, M2).
pub struct HexYield {
    pub workers: i64,
    pub value: Hundredths,
    /// The amount that effects and emergency levies add to `value`.
    pub change: Hundredths,
    pub collection: Hundredths,
    /// The percentage that effects add to the whole yield, which is never below -100%.
    pub share: Percent,
    /// The yield before any Boon multiplies it.
    pub usual: i64,
    pub boon: Option<Hundredths>,
    pub total: i64,
}

impl HexYield {
    /// Describes the yield with its working, as in "160 Subsistence (80 farmers × 2)".
    fn tell(&self, stock: Stock, one: &str, many: &str) -> String {
        let signed =
            |number: Hundredths| format!("{}{number}", if number < Hundredths::ZERO { "" } else { "+" });
        let each = (self.value + self.change).max(Hundredths::ZERO);
        let mut working = format!("{} × {each}", count(self.workers, one, many));
        if self.change != Hundredths::ZERO {
            working += &format!(", usually {}", self.value);
        }
        if self.collection != Hundredths::ZERO {
            working += &format!(", collection {}", signed(self.collection));
        }
        if self.share != Percent::NONE {
            working += &format!(", then {}%", signed(self.share.0));
        }
        if let Some(boon) = self.boon {
            working += &format!(", making {}; boon × {boon}", thousands(self.usual));
        }
        format!("{} ({working})", amount_of(self.total, stock))
    }
}

impl News for EconomyNews {
    fn audience(&self, _: At) -> ToldTo {
        use EconomyNews::*;
        match self {
            ValueRolled { .. } => ToldTo::Referee,
            Produced(_)
            | RebelsKeepAll
            | AssignedBest { .. }
            | AteOwnHarvests { .. }
            | FedFromStore { .. }
            | Unfed { .. }
            | Spoiled { .. }
            | UnitKept { .. }
            | UnitUnpaid { .. }
            | UnitGone(_)
            | BuildingKept { .. }
            | Building { .. }
            | Discovered(_) => ToldTo::Owner,
        }
    }

    fn news_kind(&self) -> NewsKind {
        use EconomyNews::*;
        match self {
            Unfed { .. } | UnitUnpaid { .. } => NewsKind::Hardship,
            Discovered(_) => NewsKind::Discovery,
            Building { months_left: 0, .. } => NewsKind::Works,
            UnitGone(_) | BuildingKept { is_paid: false, .. } => NewsKind::News,
            ValueRolled { .. }
            | Produced(_)
            | RebelsKeepAll
            | AssignedBest { .. }
            | AteOwnHarvests { .. }
            | FedFromStore { .. }
            | Spoiled { .. }
            | UnitKept { .. }
            | BuildingKept { .. }
            | Building { .. } => NewsKind::Routine,
        }
    }

    fn retell(&self, cx: &LogContext) -> Retelling {
        match self {
            Self::Unfed { shortfall, given, starved, .. } => {
                let short = amount_of(shortfall - given, Stock::Subsistence);
                Retelling::story(
                    format!("{} goes hungry.", cx.here_first()),
                    format!("It is {short} short, and loses {}.", families(*starved)),
                )
            }
            Self::UnitUnpaid { unit, stock, deserters, .. } => {
                let lack = if *stock == Stock::Gold { "unpaid" } else { "unfed" };
                Retelling::headline(format!(
                    "{unit} goes {lack}, and loses {} to desertion.",
                    men(*deserters)
                ))
            }
            Self::Discovered(topic) => {
                let topic = &cx.rules.topics[*topic];
                Retelling::story(
                    format!("{} discovers {}.", cx.who(), topic.name),
                    trailing_text(&topic.text),
                )
            }
            _ => Retelling::AsLogged,
        }
    }

    fn tell(&self, cx: &LogContext) -> String {
        let rules = cx.rules;
        let settings = &rules.settings;
        let who = cx.who();
        let food = |amount: &i64| amount_of(*amount, Stock::Subsistence);
        match self {
            Self::ValueRolled { of, value, .. } => {
                format!("The {of} value of {} was blank. Rolled {}: it is {value}.", cx.here(), cx.rolled())
            }
            Self::Produced(outputs) => {
                let kinds = [
                    (Stock::Gold, "family", "families"),
                    (Stock::Subsistence, "farmer", "farmers"),
                    (Stock::Resource, "worker", "workers"),
                ];
                let worked = outputs.iter().zip(kinds).filter(|(output, _)| output.workers > 0);
                let yields = worked.map(|(output, (stock, one, many))| output.tell(stock, one, many));
                format!("{} yields {}.", cx.here_first(), joined(yields, "and"))
            }
            Self::AssignedBest { workers, eaten, to_keep, lacking } => format!(
                "{who} sets {} to work on Resource. The rest farm, so that it can eat {} and have {} left in store{}.",
                families(*workers),
                amount_of(*eaten, Stock::Subsistence),
                thousands(*to_keep),
                if *lacking > 0 {
                    format!(", though they fall {} short", thousands(*lacking))
                } else {
                    String::new()
                }
            ),
            Self::RebelsKeepAll => format!("{} is Rebellious and yields nothing.", cx.here_first()),
            Self::AteOwnHarvests { families: fed, eaten, in_store } => format!(
                "{who} has {} to feed at {} each. They eat {} from their own harvests, leaving {} in the store.",
                families(*fed),
                settings.subsistence_per_family,
                food(eaten),
                thousands(*in_store)
            ),
            Self::FedFromStore { shortfall } => {
                format!("{} is {} short and is fed from the store.", cx.here_first(), food(shortfall))
            }
            Self::Unfed { shortfall, given, went_without, starved } => format!(
                "{} is unfed: it is {} short and the store has {}. It loses {}, {} of the {} who went without, rounded up.",
                cx.here_first(),
                food(shortfall),
                if *given == 0 { "none".into() } else { format!("only {}", thousands(*given)) },
                families(*starved),
                settings.starvation,
                thousands(*went_without)
            ),
            Self::Spoiled { share, before, spoiled } => format!(
                "{who} loses {} to spoilage, {share} of the {} in store.",
                food(spoiled),
                thousands(*before)
            ),
            Self::UnitKept { unit, men: kept, kind, stock: Stock::Gold, due, share, .. } => {
                let part = if *share == Percent::ALL { String::new() } else { format!(" × {share}") };
                let upkeep = rules.troop_types[*kind].upkeep;
                format!(
                    "{who} pays {unit} {} ({} × {upkeep}{part}).",
                    amount_of(*due, Stock::Gold),
                    men(*kept)
                )
            }
            Self::UnitKept { unit, men: kept, due, is_on_a_line, .. } => format!(
                "{who} feeds {unit} {} ({}, eating as families of {}).",
                food(due),
                if *is_on_a_line {
                    format!("{} on a supply line", men(*kept))
                } else {
                    count(*kept, "mercenary", "mercenaries")
                },
                settings.people_per_family
            ),
            Self::UnitUnpaid { unit, men: had, stock, due, in_hand, deserters, .. } => format!(
                "{unit} goes {}: it needs {} and {who} has {}. It loses {} to desertion, {} of {}, rounded up.",
                if *stock == Stock::Gold { "unpaid" } else { "unfed" },
                amount_of(*due, *stock),
                thousands(*in_hand),
                men(*deserters),
                settings.desertion,
                thousands(*had)
            ),
            Self::UnitGone(unit) => format!("{unit} has no men left and is struck off."),
            Self::BuildingKept { kind, is_paid } => {
                let plan = &rules.building_types[*kind];
                let cost = amount_of(plan.upkeep, Stock::Gold);
                let name = &plan.name;
                let here = cx.here();
                if *is_paid {
                    format!("{who} pays {cost} to keep up its {name} in {here}.")
                } else {
                    let lack = if plan.each_month.is_empty() { "gives no Defence" } else { "stands idle" };
                    format!("{who} can't pay the {cost} for its {name} in {here}, which {lack} this month.")
                }
            }
            Self::Building { kind, months_left, is_stopped } => {
                let name = &rules.building_types[*kind].name;
                let here = cx.here();
                match months_left {
                    _ if *is_stopped => format!("Work on the {name} in {here} is stopped by the rebellion."),
                    0 => format!("Work on the {name} in {here} is finished."),
                    &left => format!("Work on the {name} in {here} goes on, with {} to go.", months(left)),
                }
            }
            Self::Discovered(topic) => {
                let topic = &rules.topics[*topic];
                format!(
                    "{who} makes a discovery in {}: {}.{}",
                    topic.field,
                    topic.name,
                    trailing_text(&topic.text)
                )
            }
        }
    }
}
