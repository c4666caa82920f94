//! Orders that send someone out: expeditions, answers to events, and adventure.

use crate::base::{Hex, Morale, Name, Stock, nearest};
use crate::rules::{Stance};
use crate::state::{Quota, Sighting};
use crate::turn::agenda::{Answer, Errand, Expedition, Party};
use crate::turn::log::{OrderNews, Refusal};
use super::{Clerk, Done};

impl Clerk<'_, '_> {
    pub(super) fn explore(&mut self, hex: Hex, unit: &Name, men: Quota, stance: Stance) -> Done {
        self.need_first_in_range(hex)?;
        let party = self.party(unit, men)?;
        self.send_out(&party);
        self.tell(OrderNews::Exploring { party: party.clone(), stance });
        self.set_off(hex, Errand::Explore { party, stance });
        Ok(())
    }

    pub(super) fn survey(&mut self, hex: Hex) -> Done {
        self.hire(hex, Errand::Survey, self.turn.rules.settings.surveyor_cost)
    }

    pub(super) fn hire_explorer(&mut self, hex: Hex) -> Done {
        self.hire(hex, Errand::HireExplorer, self.turn.rules.settings.explorer_cost)
    }

    fn hire(&mut self, hex: Hex, errand: Errand, gold: i64) -> Done {
        self.need_first_in_range(hex)?;
        self.pay(&[(Stock::Gold, gold)])?;
        self.tell(OrderNews::Hired { kind: self.kind, gold });
        self.set_off(hex, errand);
        Ok(())
    }

    /// X7. Units sent against one target make up one expedition.
    pub(super) fn attack(&mut self, hex: Hex, unit: &Name, men: Quota, target: Option<&Name>) -> Done {
        let is_same_attack = |expedition: &Expedition| {
            expedition.hex == hex
                && matches!(&expedition.errand, Errand::Attack { feature, .. } if feature.as_ref() == target)
        };
        let joined = self.turn.agendas[self.realm].expeditions.iter().position(is_same_attack);
        if joined.is_none() {
            self.need_first_in_range(hex)?;
        }
        let feature = self.target(hex, target)?;
        let party = self.party(unit, men)?;
        self.send_out(&party);
        self.tell(OrderNews::Attacking { party: party.clone(), feature: feature.clone() });
        match joined.map(|place| &mut self.turn.agendas[self.realm].expeditions[place].errand) {
            Some(Errand::Attack { parties, .. }) => {
                match parties.iter_mut().find(|sent| sent.unit == party.unit) {
                    Some(sent) => sent.men += party.men,
                    None => parties.push(party),
                }
            }
            _ => self.set_off(hex, Errand::Attack { feature, parties: vec![party] }),
        }
        Ok(())
    }

    /// The feature as the map spells it. One that isn't there is refused just as one not located.
    fn target(&self, hex: Hex, typed: Option<&Name>) -> Result<Option<Name>, Refusal> {
        let state = &*self.turn.state;
        let land = &state.map[hex];
        let Some(typed) = typed else {
            let has_rebels = land.owner == Some(self.realm) && land.morale == Some(Morale::Rebellious);
            return if has_rebels { Ok(None) } else { Err(Refusal::NoRebels(hex)) };
        };
        let sighting = |feature| state.sighting(self.realm, land, feature);
        match land.feature(typed).map(|feature| (feature.name.clone(), sighting(feature))) {
            Some((name, Some(Sighting::Located | Sighting::InContact))) => Ok(Some(name)),
            Some((name, Some(Sighting::Cleared))) => Err(Refusal::AlreadyCleared(name)),
            _ => {
                let located =
                    land.features.iter().filter(|feature| sighting(feature) >= Some(Sighting::Located));
                let near =
                    nearest(typed.as_str(), located.map(|feature| feature.name.as_str())).map(Name::new);
                Err(Refusal::NotLocated { hex, typed: typed.clone(), near })
            }
        }
    }

    /// V2.
    pub(super) fn resolve(&mut self, named: Option<&Name>, gold: i64, unit: Option<&Name>) -> Done {
        let realm = &self.turn.state.realms[self.realm];
        let mut events = realm.open_events_called(named);
        match (named, events.len()) {
            (None, _) if gold > 0 || unit.is_some() => return Err(Refusal::WhichEvent),
            (Some(named), 0) => {
                let open = realm.open_events_called(None).into_iter();
                let names = open.flat_map(|event| [event.id.as_str(), event.heading().as_str()]);
                let near = nearest(named.as_str(), names).map(Name::new);
                return Err(Refusal::NoSuchEvent { typed: named.clone(), near });
            }
            (Some(named), 2..) => return Err(Refusal::SeveralEvents(named.clone())),
            _ => {}
        }
        events.sort_by_key(|event| (event.hex, &event.id));
        let (ids, events): (Vec<Name>, _) =
            events.iter().map(|event| (event.id.clone(), event.heading().clone())).unzip();
        let party = unit.map(|unit| self.party(unit, Quota::All)).transpose()?;
        self.pay(&[(Stock::Gold, gold)])?;
        if let Some(party) = &party {
            self.send_out(party);
        }
        let answer = |event| Answer { source: self.source, event, gold, with_troops: party.is_some() };
        self.turn.agendas[self.realm].answers.extend(ids.into_iter().map(answer));
        self.tell(OrderNews::Answering { events, gold, party });
        Ok(())
    }

    /// O1.
    pub(super) fn adventure(&mut self) -> Done {
        let adventure = &mut self.turn.agendas[self.realm].adventure;
        if adventure.is_some() {
            return Err(Refusal::Adventuring);
        }
        *adventure = Some(self.source);
        self.tell(OrderNews::Adventuring);
        Ok(())
    }

    fn need_first_in_range(&self, hex: Hex) -> Done {
        let state = &*self.turn.state;
        let range = self.turn.rules.settings.expedition_range;
        let mut sent = self.turn.agendas[self.realm].expeditions.iter();
        if !state.controlled(self.realm).any(|land| state.grid.distance(land.hex, hex) <= range) {
            Err(Refusal::OutOfRange(hex))
        } else if sent.any(|expedition| expedition.hex == hex && expedition.errand.order() == self.kind) {
            Err(Refusal::AlreadySent(hex))
        } else {
            Ok(())
        }
    }

    /// "All" is all who aren't already on an errand.
    pub(super) fn men_at_home(&self, name: &Name, men: Quota) -> Result<Party, Refusal> {
        let realm = &self.turn.state.realms[self.realm];
        let unit = realm.unit(name).ok_or_else(|| Refusal::NoSuchUnit {
            typed: name.clone(),
            near: nearest(name.as_str(), realm.units.iter().map(|unit| unit.name.as_str())).map(Name::new),
        })?;
        let (asked, at_home) = (men.or_all(unit.at_home()), unit.at_home());
        if asked > at_home || (at_home == 0 && unit.away > 0) {
            return Err(Refusal::TooFewMen { unit: unit.name.clone(), at_home, away: unit.away });
        }
        Ok(Party { unit: unit.name.clone(), men: asked })
    }

    fn party(&self, unit: &Name, men: Quota) -> Result<Party, Refusal> {
        let party = self.men_at_home(unit, men)?;
        let smallest = self.turn.rules.settings.smallest_party.max(1);
        if party.men < smallest {
            Err(Refusal::PartyTooSmall { men: party.men, smallest })
        } else {
            Ok(party)
        }
    }

    fn send_out(&mut self, party: &Party) {
        if let Some(unit) = self.turn.state.realms[self.realm].unit_mut(&party.unit) {
            unit.away += party.men;
        }
    }

    fn set_off(&mut self, hex: Hex, errand: Errand) {
        self.turn.agendas[self.realm].expeditions.push(Expedition { source: self.source, hex, errand });
    }
}
