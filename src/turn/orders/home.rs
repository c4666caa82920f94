//! Orders about a realm's own people and works.

use crate::base::{BuildingTypeId, Exact, Hex, MOST, Morale, Stock, TopicId, Word};
use crate::dice::{RollName};
use crate::rules::{Effect, Field};
use crate::state::{Building, OrderKind, Progress, Quota, Research};
use crate::turn::agenda::{Placement};
use crate::turn::log::{OrderNews, Refusal};
use super::{Clerk, Done};

/// Each lot is a roll and a Log row, so a month's lots must stay countable.
const MOST_LOTS: i64 = 10_000;

impl Clerk<'_, '_> {
    pub(super) fn assign(&mut self, hex: Hex, workers: Quota) -> Done {
        self.need_own(hex)?;
        let land = &mut self.turn.state.map[hex];
        land.resource_workers = workers.at_most(land.families.get());
        let (workers, farmers) = (land.resource_workers, land.farmers());
        self.tell(OrderNews::Assigned { workers, farmers });
        Ok(())
    }

    /// N1.
    pub(super) fn invest(&mut self, asked: Quota) -> Done {
        let cost = self.turn.rules.settings.investment_cost;
        let in_hand = self.turn.state.realms[self.realm].stock(Stock::Subsistence);
        let lots = asked.at_most(in_hand / cost);
        let earlier: i64 = self.turn.agendas[self.realm].investments.iter().map(|&(_, lots)| lots).sum();
        if self.turn.state.controlled(self.realm).next().is_none() {
            return Err(Refusal::NoHexes);
        } else if lots == 0 && asked != Quota::Number(0) {
            return Err(Refusal::CannotPay { stock: Stock::Subsistence, cost, in_hand });
        } else if earlier + lots > MOST_LOTS {
            return Err(Refusal::TooManyLots { most: MOST_LOTS });
        }
        self.pay(&[(Stock::Subsistence, lots * cost)])?;
        self.turn.agendas[self.realm].investments.push((self.source, lots));
        self.tell(OrderNews::Invested { lots, asked: asked.or_all(lots) });
        Ok(())
    }

    /// Gain and Lose are told in the Growth phase, when the families move (N3).
    pub(super) fn place_families(&mut self, hex: Hex, families: Quota) -> Done {
        self.need_own(hex)?;
        let agenda = &mut self.turn.agendas[self.realm];
        let placements = if self.kind == OrderKind::Gain { &mut agenda.gains } else { &mut agenda.losses };
        placements.push(Placement { source: self.source, hex, families });
        Ok(())
    }

    /// M2.
    pub(super) fn boon(&mut self, hex: Hex) -> Done {
        self.need_own(hex)?;
        let land = &mut self.turn.state.map[hex];
        if let Some(morale) = land.morale.filter(|&morale| morale != Morale::Loyal) {
            return Err(Refusal::NotLoyal(hex, morale));
        }
        land.morale = Some(Morale::Stable);
        land.good_months = 0;
        let marks = self.turn.mark(hex);
        marks.gave_boon = true;
        marks.is_blemished = true;
        self.tell(OrderNews::Boon);
        Ok(())
    }

    /// B1.
    pub(super) fn build(&mut self, hex: Hex, kind: BuildingTypeId) -> Done {
        self.need_own(hex)?;
        let plan = &self.turn.rules.building_types[kind];
        let Err(place) =
            self.turn.state.map[hex].buildings.binary_search_by_key(&kind, |building| building.kind)
        else {
            return Err(Refusal::AlreadyBuilt(hex, kind));
        };
        self.pay(&[(Stock::Gold, plan.gold), (Stock::Resource, plan.resource)])?;
        let materials = self.turn.state.realms[self.realm].effect(Effect::BuildingHp, None);
        let hp = (Exact::of(plan.hp) + materials).floor().max(1);
        let building =
            Building { kind, months_left: plan.months.max(1), hp: Some(hp), ..Building::default() };
        self.turn.state.map[hex].buildings.insert(place, building);
        self.tell(OrderNews::BuildingBegun { kind, hp });
        Ok(())
    }

    /// B2.
    pub(super) fn research(&mut self, field: Field, gold: i64) -> Done {
        let topics = &self.turn.rules.topics;
        let research = &self.turn.state.realms[self.realm].research;
        let status = |topic: TopicId| research.iter().find(|row| row.topic == topic).map(|row| row.status);
        let in_field = || topics.ids().filter(|&topic| topics[topic].field == field);
        let under_way = in_field().find(|&topic| status(topic) == Some(Progress::Funding));
        let is_ready = |&topic: &TopicId| {
            status(topic).is_none()
                && topics[topic].needs.iter().all(|&need| status(need) == Some(Progress::Discovered))
        };
        let ready: Vec<TopicId> = in_field().filter(is_ready).collect();
        if under_way.is_none() && ready.is_empty() {
            return Err(Refusal::NoTopicLeft(field));
        }
        self.pay(&[(Stock::Gold, gold)])?;

        let drawn = under_way.or_else(|| {
            self.turn.draw(self.at, RollName::Topic, field.word(), &ready, OrderNews::TopicDrawn)
        });
        let topic = drawn.ok_or(Refusal::NoTopicLeft(field))?;
        let research = &mut self.turn.state.realms[self.realm].research;
        let place = research.binary_search_by_key(&topic, |row| row.topic).unwrap_or_else(|place| {
            research.insert(place, Research { topic, ..Research::default() });
            place
        });
        let funded = (research[place].funded + gold).min(MOST);
        research[place].funded = funded;
        self.tell(OrderNews::Researching { field, gold, funded });
        self.tell(OrderNews::SecretTopic { topic, funded });
        Ok(())
    }
}
