//! Describes a realm as its own ruler sees it.

use super::hexes::{self, KnownHex, OwnHex};
use super::hints;
use super::outlook::Outlook;
use crate::base::{Exact, Hex, Hundredths, Name, RealmId, Stocks, Text};
use crate::game::campaign::{CampaignData, Player};
use crate::game::knowledge::{KnownWorld, disclosure};
use crate::game::rules::{Disclosure, Effect, EventChoice, Settings};
use crate::game::state::{
    ActiveEffect, Building, Diplomacy, Event, Progress, Situation, Stored, TopicProgress, Unit, Ware,
};
use crate::game::turn::orders::common::Bill;
use crate::game::turn::orders::resolve;
use crate::tables::schema::tables::{BUILDINGS, EFFECTS, STORES, UNITS};

#[derive(Clone, Debug, Default)]
pub struct RealmView {
    pub name: Name,
    pub ruler: Name,
    pub capital: Option<Hex>,
    pub stocks: Stocks,
    /// How much the realm has of each of the referee's own counts, such as Piety (K4).
    pub counts: Vec<(Name, i64)>,
    /// The realm's morale rating, with its effects applied.
    pub morale_rating: i64,
    pub safe_for: i64,
    pub hexes_lost: i64,
    pub hexes: Vec<OwnHex>,
    pub knowledge: Vec<KnownHex>,
    pub units: Vec<Unit>,
    pub buildings: Vec<(Hex, Building)>,
    pub effects: Vec<ActiveEffect>,
    pub stores: Vec<Stored>,
    pub research: Vec<ResearchView>,
    pub events: Vec<OpenEvent>,
    /// The titles of the realm's events that are waiting for the referee's decision.
    pub with_referee: Vec<Name>,
    pub outlook: Outlook,
}

/// A row of the player's Research sheet. The topic's name is withheld until the topic is discovered.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResearchView {
    pub field: Name,
    pub status: Progress,
    pub topic: Option<Name>,
    pub funded: i64,
    /// How far the research is funded, such as "is well under way". It is given only if the Hints setting is on.
    pub hint: Option<&'static str>,
    pub reward: Text,
    pub text: Text,
}

#[derive(Clone, Debug)]
pub struct OpenEvent {
    pub heading: Name,
    pub hex: Option<Hex>,
    pub text: Text,
    /// How difficult the event is, such as "hard". It is given only if the Hints setting is on.
    pub hint: Option<&'static str>,
    pub choices: Vec<ChoiceView>,
    /// The gold that adds 1 to the event's roll, if its Stakes have raised that above the usual (V7).
    pub gold_per_point: Option<Hundredths>,
}

#[derive(Clone, Debug)]
pub struct ChoiceView {
    pub name: Name,
    pub text: Text,
    /// What the choice's conditions need, in words, which is blank if it has none.
    pub needs: String,
    /// Whether the conditions hold now, as far as the player can see.
    pub is_open: bool,
    /// The choice's price in words, or `None` if the choice is free.
    pub price: Option<String>,
    /// The part of the price that the realm lacks as the month's orders begin, in words.
    pub shortfall: Option<String>,
}

impl RealmView {
    /// Returns the stocks that the realm's orders can spend, which are those left after the Calendar's effects.
    pub fn to_spend(&self) -> Stocks {
        self.outlook.accounts.to_spend
    }

    /// Makes the view of one realm. Lists are sorted by what they show, so that their order reveals nothing secret.
    pub(super) fn new(
        campaign: &CampaignData,
        player: &Player,
        known: &KnownWorld,
        id: RealmId,
        outlook: Outlook,
    ) -> Self {
        let state = &campaign.state;
        let settings = &campaign.rules.settings;
        let realm = &state.realms[id];
        let buildings = state
            .owned(id)
            .flat_map(|land| land.buildings.iter().map(|building| (land.hex, building.clone())));
        let lent = &outlook.accounts.lent;
        let lent_morale: Hundredths =
            lent.iter().filter(|it| it.effect == Effect::MoraleRating).map(|it| it.amount).sum();
        let told = disclosure(state, &campaign.rules, &player.realms);
        let undecided = realm.events.iter().filter(|event| event.referee_decides && event.is_shown());
        let mut view = Self {
            with_referee: undecided.map(|event| event.heading().clone()).collect(),
            name: realm.name.clone(),
            capital: realm.capital,
            stocks: realm.stocks(),
            ruler: realm.ruler.clone(),
            counts: known
                .rules
                .counts()
                .map(|name| (name.clone(), realm.holds(&Ware::Item(name.clone()))))
                .collect(),
            hexes_lost: realm.hexes_lost,
            safe_for: if settings.war { realm.safe_for } else { 0 },
            morale_rating: (Exact::from(lent_morale) + realm.morale_rating()).floor(),
            hexes: state.owned(id).map(|land| hexes::own_hex(land, realm, lent, campaign)).collect(),
            knowledge: hexes::knowledge(campaign, id),
            units: UNITS.parts_seen_by(player, &realm.units),
            buildings: BUILDINGS.as_seen_by(player, buildings),
            effects: EFFECTS.parts_seen_by(player, &realm.effects),
            stores: STORES.parts_seen_by(player, &realm.stores),
            research: realm.research.iter().map(|topic| research_view(topic, &told)).collect(),
            events: realm
                .open_events()
                .into_iter()
                .map(|event| open_event(event, id, outlook.accounts.to_spend, known, settings))
                .collect(),
            outlook,
        };
        view.effects.sort_by_key(|active| {
            (active.effect, active.hex, active.months_left, active.amount, active.unit.clone())
        });
        for unit in &mut view.units {
            unit.hex = if settings.war { realm.station(unit) } else { None };
        }
        view.with_referee.sort();
        view.stores.sort_by_key(|stored| (stored.item.clone(), stored.quality, stored.amount));
        view.research.sort();
        view
    }
}

fn research_view(research: &TopicProgress, told: &Disclosure) -> ResearchView {
    let rules = told.rules;
    let topic = &rules.topics[research.topic];
    let view = ResearchView {
        field: topic.field.clone(),
        status: research.status,
        funded: research.funded,
        ..ResearchView::default()
    };
    match research.status {
        Progress::Funding => ResearchView {
            hint: rules.settings.hints.then(|| hints::progress(research.funded, topic.cost)),
            ..view
        },
        Progress::Discovered => ResearchView {
            topic: Some(topic.name.clone()),
            reward: told.consequences(&topic.reward).words().into(),
            text: topic.text.clone(),
            ..view
        },
    }
}

fn open_event(
    event: &Event,
    realm: RealmId,
    to_spend: Stocks,
    known: &KnownWorld,
    settings: &Settings,
) -> OpenEvent {
    let difficulty = event.story.difficulty.unwrap_or(settings.default_difficulty);
    let factor = event.price_factor(settings);
    let diplomacy = Diplomacy::new(&known.state, &known.rules.settings);
    let situation = Situation::new(&known.state, &known.rules, &diplomacy, realm);
    let hex = event.hex.or(known.state.realms[realm].capital);
    let choice = |choice: &EventChoice| {
        let bill =
            Some(resolve::fee(Some((choice, factor)), 0).bill(&known.rules)).filter(|bill| !bill.is_free());
        let shortfall = bill.as_ref().map(|bill| bill.beyond(to_spend, &known.state.realms[realm]));
        ChoiceView {
            shortfall: shortfall.filter(|lack| !lack.is_free()).as_ref().map(Bill::in_words),
            name: choice.name.clone(),
            text: choice.text.clone(),
            price: bill.as_ref().map(Bill::in_words),
            needs: choice.only_if.needs(),
            is_open: situation.seen_to_fail(&choice.only_if, hex).is_none(),
        }
    };
    OpenEvent {
        choices: known.rules.choices_for(event.heading()).map(choice).collect(),
        heading: event.heading().clone(),
        gold_per_point: (factor > 1).then(|| (Exact::from(settings.gold_per_point) * factor).hundredths()),
        hex: event.hex,
        text: event.story.text.clone(),
        hint: settings.hints.then(|| hints::difficulty(difficulty)),
    }
}
