//! News of orders.

use crate::base::{BuildingTypeId, Hex, Name, RealmId, Stock, Text, TopicId, TroopTypeId, Word, count, joined, signed, thousands};
use crate::rules::{Consequences, Field, Stance};
use crate::state::{OrderKind, Unreadable};
use crate::turn::agenda::{Party};
use super::{Teller, amount_of, families, men, months, then};
use super::refusals::{Refusal};

pub enum OrderNews {
    Refused { kind: OrderKind, why: Refusal },
    Unreadable(Unreadable),
    RulingNote(Text),
    RulingDetail(Consequences),
    Assigned { workers: i64, farmers: i64 },
    Invested { lots: i64, asked: i64 },
    Boon,
    BuildingBegun { kind: BuildingTypeId, hp: i64 },
    Researching { field: Field, gold: i64, funded: i64 },
    TopicDrawn(TopicId),
    SecretTopic { topic: TopicId, funded: i64 },
    Recruited { unit: Name, kind: TroopTypeId, men: i64, gold: i64, resource: i64 },
    Levied { unit: Name, men: i64, is_emergency: bool },
    Disbanded { party: Party, left: i64 },
    Exploring { party: Party, stance: Stance },
    Attacking { party: Party, feature: Option<Name> },
    Hired { kind: OrderKind, gold: i64 },
    Answering { events: Vec<Name>, gold: i64, party: Option<Party> },
    Adventuring,
    Claiming { families: i64, from: Hex },
    Claimed { families: i64 },
    ClaimContested { families: i64, from: Hex },
    Sent { stock: Stock, amount: i64, to: RealmId },
    Received { stock: Stock, amount: i64, from: RealmId },
}

impl Party {
    /// "30 men of the Guard".
    pub(super) fn tell(&self) -> String {
        format!("{} of {}", men(self.men), self.unit)
    }
}

fn price(gold: i64, resource: i64) -> String {
    let costs = [(gold, Stock::Gold), (resource, Stock::Resource)].into_iter().filter(|&(cost, _)| cost > 0);
    Some(joined(costs.map(|(cost, stock)| amount_of(cost, stock)), "and"))
        .filter(|text| !text.is_empty())
        .unwrap_or("nothing".into())
}

impl OrderNews {
    pub fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::RulingDetail(_)
                | Self::SecretTopic { .. }
                | Self::Unreadable(Unreadable { is_secret: true, .. })
        )
    }

    pub fn tell(&self, t: &Teller) -> String {
        let (rules, settings, who, here) = (t.rules, &t.rules.settings, t.who(), t.here());
        match self {
            Self::Refused { kind, why } => format!("{who}'s {kind} order is refused: {}.", why.tell(t)),
            Self::Unreadable(Unreadable { is_purchase, typed, why, .. }) => {
                let what = if *is_purchase { "A purchase line" } else { "An order" };
                format!("{what} is refused, as it can't be understood: {why}. It read: {typed}.")
            }
            Self::RulingNote(note) => format!("The referee rules:{}", then(note)),
            Self::RulingDetail(consequences) => {
                format!("A ruling for {who} says \"{}\".", consequences.words())
            }
            Self::Assigned { workers, farmers } => {
                format!(
                    "{who} sets {} in {here} to work on Resource, leaving {} to farm.",
                    families(*workers),
                    thousands(*farmers)
                )
            }
            Self::Invested { lots, asked } => {
                let short = if lots < asked {
                    format!(", all it can pay for of the {} ordered", thousands(*asked))
                } else {
                    String::new()
                };
                let (cost, each) = (
                    amount_of(lots * settings.investment_cost, Stock::Subsistence),
                    settings.investment_cost,
                );
                format!(
                    "{who} invests {cost} to draw new families: {} at {each}{short}.",
                    count(*lots, "lot", "lots")
                )
            }
            Self::Boon => format!(
                "{who} calls in a boon from {here}, which gives {} times its output this month and is now Stable.",
                settings.boon_multiplier
            ),
            Self::BuildingBegun { kind, hp } => {
                let plan = &rules.building_types[*kind];
                let materials = if *hp == plan.hp {
                    String::new()
                } else {
                    format!(" ({}, materials {})", plan.hp, signed(hp - plan.hp))
                };
                let (cost, time) = (price(plan.gold, plan.resource), months(plan.months.max(1)));
                format!(
                    "{who} begins its {} in {here} for {cost}. It takes {time} and will have {hp} HP{materials}.",
                    plan.name
                )
            }
            Self::Researching { field, gold, funded } => {
                format!(
                    "{who} puts {} into {field} research, making {} on the present topic.",
                    amount_of(*gold, Stock::Gold),
                    thousands(*funded)
                )
            }
            Self::TopicDrawn(topic) => {
                let topic = &rules.topics[*topic];
                format!(
                    "Which {} topic does {who} take up? Rolled {}: {}.",
                    topic.field,
                    t.rolled(),
                    topic.name
                )
            }
            Self::SecretTopic { topic, funded } => {
                let topic = &rules.topics[*topic];
                format!(
                    "The topic is {}, funded to {} of its cost of {}.",
                    topic.name,
                    thousands(*funded),
                    thousands(topic.cost)
                )
            }
            Self::Recruited { unit, kind, men, gold, resource } => {
                format!(
                    "{who} recruits {} {} in {here} into {unit}, for {}.",
                    thousands(*men),
                    rules.troop_types[*kind].name,
                    price(*gold, *resource)
                )
            }
            Self::Levied { unit, men: raised, is_emergency: false } => {
                format!("{who} levies {} from {here} as {unit}.", men(*raised))
            }
            Self::Levied { unit, men: raised, is_emergency: true } => format!(
                "{who} levies {} from {here} as {unit}. It is an Emergency levy: a grievance, and {} off the Subsistence value, while it stands.",
                men(*raised),
                settings.emergency_levy_penalty
            ),
            Self::Disbanded { party, left: 0 } => {
                format!("{who} disbands {} ({}).", party.unit, men(party.men))
            }
            Self::Disbanded { party, left } => {
                format!("{who} disbands {}, leaving {}.", party.tell(), thousands(*left))
            }
            Self::Exploring { party, stance } => {
                format!(
                    "{who} sends {} to explore {here}, with orders to be {}.",
                    party.tell(),
                    stance.word().to_lowercase()
                )
            }
            Self::Attacking { party, feature } => {
                format!(
                    "{who} sends {} against {} in {here}.",
                    party.tell(),
                    feature.as_ref().map_or("the rebels", Name::as_str)
                )
            }
            Self::Hired { kind, gold } => {
                let hireling = if *kind == OrderKind::Survey { "a surveyor" } else { "an explorer" };
                format!("{who} pays {hireling} {} to go to {here}.", amount_of(*gold, Stock::Gold))
            }
            Self::Answering { events, .. } if events.is_empty() => format!("{who} has no event to answer."),
            Self::Answering { events, gold, party } => {
                let means: Vec<_> = (*gold > 0)
                    .then(|| amount_of(*gold, Stock::Gold))
                    .into_iter()
                    .chain(party.as_ref().map(Party::tell))
                    .collect();
                let means =
                    if means.is_empty() { String::new() } else { format!(" with {}", joined(means, "and")) };
                format!(
                    "{who} answers {}{means}.",
                    joined(events.iter().map(|event| format!("\"{event}\"")), "and")
                )
            }
            Self::Adventuring => format!("The ruler of {who} spends the month on an adventure."),
            Self::Claiming { families: sent, from } => {
                format!(
                    "{who} pays {} and sends {} from {} to claim {here}.",
                    price(settings.claim_cost, 0),
                    families(*sent),
                    t.hex(*from)
                )
            }
            Self::Claimed { families: sent } => {
                format!("{who} now holds {here}, which is Stable, and settles {} there.", families(*sent))
            }
            Self::ClaimContested { families: sent, from } => format!(
                "Another realm claims {here} too, so neither gets it. {who} has its {} back, and its {} in {}.",
                amount_of(settings.claim_cost, Stock::Gold),
                families(*sent),
                t.hex(*from)
            ),
            Self::Sent { stock, amount, to } => {
                format!("{who} sends {} to {}.", amount_of(*amount, *stock), t.realm(*to))
            }
            Self::Received { stock, amount, from } => {
                format!("{who} receives {} from {}.", amount_of(*amount, *stock), t.realm(*from))
            }
        }
    }
}
