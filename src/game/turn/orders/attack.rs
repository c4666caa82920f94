//! The Attack order (X7) sends men against a feature or rebels. Units with one target make up one expedition.

use super::common::Slot::{Maybe, Needed, Or};
use super::common::{
    Clause, Clerk, LineSpeller, Link, Meaning, OrderCells, OrderInfo, OrderResult, OrderRule, PARTY, Quota,
    cost_of_an_errand, in_quotes, only, to_strings, within_range,
};
use crate::base::{Hex, Morale, Name, RealmId, nearest};
use crate::game::knowledge::{KnownGround, KnownWorld, Tenure, known_lands};
use crate::game::rules::Settings;
use crate::game::state::{Sighting, State};
use crate::game::turn::context::agenda::{Errand, Expedition};
use crate::game::turn::log::{LogContext, Refusal, did_you_mean};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attack {
    pub hex: Hex,
    pub unit: Name,
    pub men: Quota,
    /// The feature to attack, or `None` to attack the rebels in a hex of the realm's own.
    pub feature: Option<Name>,
}

impl OrderRule for Attack {
    const INFO: OrderInfo = OrderInfo::new("Attack");
    type Giver = RealmId;

    fn cells(&mut self, c: &mut impl OrderCells) {
        c.hex(Needed(&mut self.hex), "");
        c.unit(Needed(&mut self.unit), "");
        c.quota(Or(&mut self.men, Quota::All), PARTY);
        c.detail(Maybe(&mut self.feature), "the feature (blank for rebels)", located);
    }

    fn read_line(clause: &mut Clause) -> Self {
        let state = &clause.known.state;
        let hex = clause.hex(&[Link::At, Link::Against, Link::To, Link::Bare]);
        let is_here = |at: Hex| hex.is_none_or(|hex| hex == at);
        let feature = |meaning: &Meaning| match meaning {
            Meaning::Feature(at, name) if is_here(*at) => Some((*at, Some(name.clone()))),
            _ => None,
        };
        let named = clause.take(&[Link::Bare, Link::At, Link::Against], feature);
        let named = named.or_else(|| Some((hex?, Some(clause.quoted_name(&[Link::Bare])?))));
        let lands = || state.map.lands().iter().filter(|land| is_here(land.hex));
        let rebels =
            lands().filter(|land| land.morale == Some(Morale::Rebellious)).map(|land| (land.hex, None));
        let threats = lands().flat_map(|land| land.threats().map(|it| (land.hex, Some(it.name.clone()))));
        let target = match named {
            None if clause.terms(&["rebels"]) => hex.map(|hex| (hex, None)).or(only(rebels)),
            None if hex.is_some() => only(rebels.chain(threats)),
            named => named,
        };
        let what =
            "which feature or rebels to attack; against a realm, March to its hex, and Sack or Conquer";
        let (hex, feature) = clause.need(target, what, None);
        let unit = clause.party();
        Self { hex, unit, men: clause.quota(&["men"]).unwrap_or_default(), feature }
    }

    fn spell_line(&self, speller: &LineSpeller) -> String {
        let mut features = speller.known.lands.iter().flat_map(|land| &land.features);
        let target = match &self.feature {
            Some(feature) if features.any(|known| known.name == *feature) => speller.name(feature),
            Some(feature) => in_quotes(feature),
            None => "the rebels".into(),
        };
        format!("Attack {target} at {} with {}", speller.hex(self.hex), speller.men_of(self.men, &self.unit))
    }

    fn guide(settings: &Settings) -> String {
        format!(
            "Fights a feature that you have located {}, or retakes a Rebellious hex of yours. Units sent \
             against one target fight as one.",
            within_range(settings)
        )
    }

    fn is_open(known: &KnownWorld) -> bool {
        !located(known).is_empty()
            || known.realms.iter().any(|&realm| known.state.hexes_with_morale(realm, Morale::Rebellious) > 0)
    }

    fn other_costs(settings: &Settings) -> String {
        cost_of_an_errand(settings)
    }

    fn carry_out(&self, clerk: &mut Clerk) -> OrderResult {
        self.need_no_war(clerk)?;
        let is_same_attack = |expedition: &Expedition| {
            expedition.hex == self.hex
                && matches!(&expedition.errand, Errand::Attack { feature, .. } if *feature == self.feature)
        };
        let joined = clerk.agenda().expeditions.iter().position(is_same_attack);
        if joined.is_none() {
            clerk.need_first_in_range(self.hex, |errand| matches!(errand, Errand::Attack { .. }))?;
        }
        let feature = self.target(clerk.turn.state, clerk.giver)?;
        let party = clerk.party(&self.unit, self.men)?;
        clerk.send_out(&party, Some(self.hex));
        let sent = party.clone();
        let foe = feature.clone();
        clerk.confirm_routine(move |cx| {
            let foe = foe.as_ref().map_or("the rebels", Name::as_str);
            format!("{} sends {} against {foe} in {}.", cx.who(), sent.tell(), cx.here())
        });
        match joined.map(|place| &mut clerk.agenda().expeditions[place].errand) {
            Some(Errand::Attack { parties, .. }) => {
                match parties.iter_mut().find(|sent| sent.unit == party.unit) {
                    Some(sent) => sent.men += party.men,
                    None => parties.push(party),
                }
            }
            _ => clerk.set_off(self.hex, Errand::Attack { feature, parties: vec![party] }),
        }
        Ok(())
    }
}

impl Attack {
    /// Refuses an attack that has no located target in a hex known to be another realm's, since that calls for March.
    fn need_no_war(&self, clerk: &Clerk) -> OrderResult {
        let state = &*clerk.turn.state;
        let target = self.target(state, clerk.giver);
        let is_aimless = matches!(target, Err(AttackRefusal::NoRebels(_) | AttackRefusal::NotLocated { .. }));
        if !clerk.settings().war || !is_aimless {
            return Ok(());
        }
        let ground = KnownGround::new(clerk.giver, state, clerk.rules(), &clerk.turn.diplomacy);
        match ground.at(self.hex).tenure() {
            Some(Tenure::Ally | Tenure::Enemy | Tenure::Neutral(_)) => {
                Err(AttackRefusal::AnothersHex(self.hex).into())
            }
            Some(Tenure::Own | Tenure::Unowned) | None => Ok(()),
        }
    }

    /// Returns the feature's name as the map spells it, or `None` for rebels. A feature that doesn't exist is refused
    /// just as one that isn't located, so that the refusal gives nothing away.
    fn target(&self, state: &State, realm: RealmId) -> Result<Option<Name>, AttackRefusal> {
        let hex = self.hex;
        let land = &state.map[hex];
        let Some(typed) = &self.feature else {
            let has_rebels = land.owner == Some(realm) && land.morale == Some(Morale::Rebellious);
            return if has_rebels { Ok(None) } else { Err(AttackRefusal::NoRebels(hex)) };
        };
        let sighting = |feature| state.sighting(realm, land, feature);
        match land.feature(typed).map(|feature| (feature.name.clone(), sighting(feature))) {
            Some((name, Some(Sighting::Located | Sighting::InContact))) => Ok(Some(name)),
            Some((name, Some(Sighting::Cleared))) => Err(AttackRefusal::AlreadyCleared(name)),
            _ => {
                let located = land.features.iter().filter(|it| sighting(it) >= Some(Sighting::Located));
                let near = nearest(typed.as_str(), located.map(|it| it.name.as_str())).map(Name::new);
                Err(AttackRefusal::NotLocated { hex, typed: typed.clone(), near })
            }
        }
    }
}

fn located(known: &KnownWorld) -> Vec<String> {
    let lands = known.realms.iter().flat_map(|&realm| known_lands(&known.state, &known.rules, realm));
    let found = lands.flat_map(|land| land.features);
    let located = found.filter(|found| matches!(found.status, Sighting::Located | Sighting::InContact));
    to_strings(located.map(|found| found.name))
}

#[derive(Debug)]
enum AttackRefusal {
    NoRebels(Hex),
    NotLocated { hex: Hex, typed: Name, near: Option<Name> },
    AlreadyCleared(Name),
    AnothersHex(Hex),
}

impl Refusal for AttackRefusal {
    fn tell(&self, cx: &LogContext) -> String {
        let who = cx.who();
        match self {
            Self::NoRebels(hex) => {
                format!("it names no feature, and {} is not in rebellion against {who}", cx.hex(*hex))
            }
            Self::NotLocated { hex, typed, near } => format!(
                "{who} has located nothing called \"{typed}\" in {}{}",
                cx.hex(*hex),
                did_you_mean(near.as_ref())
            ),
            Self::AnothersHex(hex) => format!(
                "{} is another realm's, and Attack is for located features and rebels; to fight a realm, use March",
                cx.hex(*hex)
            ),
            Self::AlreadyCleared(feature) => format!("{feature} is already cleared"),
        }
    }

    fn cure(&self) -> &'static str {
        match self {
            Self::NoRebels(_) | Self::NotLocated { .. } => {
                "name a feature that the realm has located, or explore the hex first"
            }
            Self::AnothersHex(_) => "Declare war on it, and then March there to Conquer or Sack",
            Self::AlreadyCleared(_) => "remove the order, or Explore the hex to see if it has come back",
        }
    }
}
