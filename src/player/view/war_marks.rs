//! Works out the marks of war on a map. A map has no such marks while there is no war and no troops have moved.

use std::collections::{BTreeMap, BTreeSet};

use super::war::{WarView, men_in_size};
use crate::base::{Exact, Hex, Hundredths, Name, RealmId, thousands};
use crate::game::campaign::CampaignData;
use crate::game::knowledge::KnownWorld;
use crate::game::rules::Rules;
use crate::game::state::{Deed, Manoeuvre, State, Wish};
use crate::game::turn::{MarchPlan, plans};

/// The most hexes of a planned route that are drawn. With more, the realm itself would be a speck on its map.
const MOST_HEXES_AHEAD: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct WarMarks {
    /// The banners that mark troops, sorted by hex.
    pub banners: Vec<Banner>,
    pub arrows: Vec<Arrow>,
    pub fields: Vec<Battlefield>,
    /// The hexes that have a finished building with any Defence.
    pub forts: Vec<Hex>,
}

/// A mark for one realm's troops in a hex.
#[derive(Clone, Debug)]
pub struct Banner {
    pub hex: Hex,
    pub realm: Name,
    /// The number of fit men, such as "109", or a range such as "31–100" for another realm's troops.
    pub men: String,
    /// Whether the troops were last seen a month ago, and so may have left.
    pub is_stale: bool,
}

/// One step of a march or a retreat, from a hex into its neighbour.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrow {
    pub way: ArrowKind,
    pub from: Hex,
    pub to: Hex,
    pub realm: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ArrowKind {
    Planned,
    Marched,
    Retreated,
}

/// A hex that was fought over, sacked or taken last month.
#[derive(Clone, Debug)]
pub struct Battlefield {
    pub hex: Hex,
    pub had_battle: bool,
    /// The last deed done in the hex, which was done by `realm`.
    pub deed: Deed,
    pub realm: Name,
}

impl WarMarks {
    /// Makes the marks for the referee's map, which shows every realm's troops and deeds.
    pub fn whole(campaign: &CampaignData) -> Self {
        let CampaignData { state, rules, .. } = campaign;
        let plans = plans(state, rules, &campaign.submission);
        let is_warlike = state.relations.iter().any(|it| [it.wish, it.eventual_wish()].contains(&Wish::War));
        let is_quiet = !is_warlike
            && plans.is_empty()
            && state.manoeuvres.is_empty()
            && !has_moved(state, state.realms.ids());
        if is_quiet || !rules.settings.war {
            return Self::default();
        }
        let realms: Vec<RealmId> = state.realms.ids().collect();
        Self::new(state, rules, &realms, state.manoeuvres.iter().collect(), &plans)
    }

    /// Makes the marks for a player's map: own troops and deeds, own hexes sacked or taken, and troops lately seen.
    pub(super) fn known(campaign: &CampaignData, known: &KnownWorld, war_view: &WarView) -> Self {
        let KnownWorld { state, rules, realms: own, .. } = known;
        let is_own = |name: &Name| own.iter().any(|&realm| state.realms[realm].name == *name);
        let is_known = |it: &&Manoeuvre| is_own(&it.realm) || it.victim().is_some_and(is_own);
        let deeds: Vec<&Manoeuvre> = campaign.state.manoeuvres.iter().filter(is_known).collect();
        let lately = war_view.sightings.iter().filter(|force| force.months_ago <= 1 && !is_own(&force.whose));
        let mut banners: Vec<Banner> = Vec::new();
        for force in lately {
            if banners.iter().all(|other| (other.hex, &other.realm) != (force.hex, &force.whose)) {
                let men = men_in_size(&force.size, rules, "–");
                banners.push(Banner {
                    hex: force.hex,
                    realm: force.whose.clone(),
                    men: if men.is_empty() { "?".into() } else { men },
                    is_stale: force.months_ago > 0,
                });
            }
        }
        let is_warlike = war_view.standings.iter().any(|standing| {
            standing.wishes.as_ref().is_some_and(|wishes| {
                standing.now == Wish::War || wishes.iter().any(|it| it.last_word() == Wish::War)
            })
        });
        let is_quiet = !is_warlike && banners.is_empty() && deeds.is_empty() && war_view.plans.is_empty();
        if is_quiet && !has_moved(state, own.iter().copied()) || !rules.settings.war {
            return Self::default();
        }
        let mut marks = Self::new(state, rules, own, deeds, &war_view.plans);
        marks.banners.extend(banners);
        marks.banners.sort_by_key(|banner| banner.hex);
        marks
    }

    fn new(
        state: &State,
        rules: &Rules,
        realms: &[RealmId],
        deeds: Vec<&Manoeuvre>,
        plans: &[MarchPlan],
    ) -> Self {
        let mut men: BTreeMap<(Hex, RealmId), Exact> = BTreeMap::new();
        for (id, realm) in realms.iter().map(|&id| (id, &state.realms[id])) {
            for (hex, unit) in realm.units.iter().filter_map(|unit| Some((realm.station(unit)?, unit))) {
                let sum = men.entry((hex, id)).or_insert(Exact::ZERO);
                *sum = *sum + unit.men;
            }
        }
        let name = |realm: RealmId| &state.realms[realm].name;
        let banner = |((hex, realm), men): ((Hex, RealmId), Exact)| Banner {
            hex,
            realm: name(realm).clone(),
            men: thousands(men.floor()),
            is_stale: false,
        };
        let walked = deeds.iter().filter_map(|it| match it.deed {
            Deed::March => Some((ArrowKind::Marched, &it.realm, &it.hexes[..])),
            Deed::Retreat => Some((ArrowKind::Retreated, &it.realm, &it.hexes[..])),
            _ => None,
        });
        let planned = plans
            .iter()
            .map(|it| (ArrowKind::Planned, &it.realm, &it.hexes[..it.hexes.len().min(MOST_HEXES_AHEAD)]));
        let arrows = walked.chain(planned).flat_map(|(way, realm, hexes)| {
            hexes.windows(2).map(move |step| Arrow { way, from: step[0], to: step[1], realm: realm.clone() })
        });
        let lands = realms.iter().flat_map(|&realm| state.owned(realm));
        let forts = lands.filter(|land| {
            land.finished_buildings().any(|it| rules.building_types[it.kind].defence > Hundredths::ZERO)
        });
        Self {
            banners: men.into_iter().map(banner).collect(),
            arrows: arrows.collect::<BTreeSet<_>>().into_iter().collect(),
            fields: battlefields(&deeds),
            forts: forts.map(|land| land.hex).collect(),
        }
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        let ends = self.arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]);
        ends.chain(self.banners.iter().map(|it| it.hex)).chain(self.fields.iter().map(|it| it.hex))
    }

    /// Returns the marks that lie wholly in the hexes that `is_kept` accepts.
    pub fn within(&self, is_kept: impl Fn(Hex) -> bool) -> Self {
        let mut marks = self.clone();
        marks.banners.retain(|banner| is_kept(banner.hex));
        marks.arrows.retain(|arrow| is_kept(arrow.from) && is_kept(arrow.to));
        marks.fields.retain(|field| is_kept(field.hex));
        marks.forts.retain(|&hex| is_kept(hex));
        marks
    }

    pub fn realms_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        let fields = self.fields.iter_mut().map(|it| &mut it.realm);
        fields
            .chain(self.banners.iter_mut().map(|it| &mut it.realm))
            .chain(self.arrows.iter_mut().map(|it| &mut it.realm))
    }

    pub fn realms(&self) -> impl Iterator<Item = &Name> {
        let fields = self.fields.iter().map(|it| &it.realm);
        fields.chain(self.banners.iter().map(|it| &it.realm)).chain(self.arrows.iter().map(|it| &it.realm))
    }
}

/// Returns whether any unit of these realms stands away from its Home.
fn has_moved(state: &State, realms: impl Iterator<Item = RealmId>) -> bool {
    let mut realms = realms.map(|id| &state.realms[id]);
    realms.any(|realm| realm.units.iter().any(|unit| realm.station(unit) != unit.home.or(realm.capital)))
}

/// Returns one battlefield for each hex that was fought over. `deeds` must be in the order in which they were done.
fn battlefields(deeds: &[&Manoeuvre]) -> Vec<Battlefield> {
    let mut fields: BTreeMap<Hex, Battlefield> = BTreeMap::new();
    for &&Manoeuvre { ref realm, deed, ref hexes, .. } in deeds.iter().filter(|it| !it.deed.is_a_move()) {
        let Some(&hex) = hexes.first() else { continue };
        let field =
            fields.entry(hex).or_insert(Battlefield { hex, had_battle: false, deed, realm: realm.clone() });
        field.had_battle |= deed.is_a_battle();
        // A defeat doesn't replace another realm's deed, since the matching victory says more.
        if deed != Deed::Defeat || field.realm == *realm {
            field.deed = deed;
            field.realm = realm.clone();
        }
    }
    fields.into_values().collect()
}
