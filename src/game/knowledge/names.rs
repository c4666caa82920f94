//! Works out which names of hexes, realms, correspondents and items a player knows, and so can use in an order.

use std::collections::BTreeSet;

use super::country::in_view;
use super::forces::{known_relations, sightings};
use crate::base::{CorporationId, Hex, Name, Owner, RealmId};
use crate::game::rules::Rules;
use crate::game::state::{Corporation, Listing, StandingOffer, State, Voyage};

/// The names that one player knows. Reading orders needs them, so they can be found in a campaign that has errors.
#[derive(Clone, Debug, Default)]
pub struct KnownNames {
    /// The name and number of each named hex that the player knows of.
    pub hexes: Vec<(Name, Hex)>,
    /// Each realm that the player knows of, with the name of that realm's player if it has one.
    pub realms: Vec<(RealmId, Option<Name>)>,
    /// Each realm that the player has never met and that is its own player's only one, with that player's name.
    pub strangers: Vec<(RealmId, Name)>,
    /// The corporations that the player holds, has a charter with or has had a letter from.
    pub corporations: Vec<Name>,
    /// The player's own voyages, and those that are about to call at the player's realms.
    pub voyages: Vec<Name>,
    /// The writers of the letters in the player's report this month, whether or not they are real people.
    pub correspondents: Vec<Name>,
    /// The items in the Stores of the player's own realms.
    pub stores: Vec<Name>,
    /// The items on the Equipment sheet, which are understood but never suggested, as a ruler isn't given that sheet.
    pub equipment: Vec<Name>,
    /// The referee's own troop and building types that the player has none of, and so can't name in an order.
    pub unseen_types: Vec<(Listing, Name)>,
}

impl KnownNames {
    /// Returns the names that `giver`'s player knows, or every name if the referee gives the order or plays `giver`.
    pub fn new(state: &State, rules: &Rules, giver: Owner, is_referee: bool) -> Self {
        let player = if is_referee { None } else { state.player_of(giver) };
        let held: Vec<Owner> =
            state.owners().filter(|&owner| player.is_none() || state.player_of(owner) == player).collect();
        let ids: Vec<RealmId> = state.realms.ids().filter(|&id| held.contains(&id.into())).collect();
        let own = || ids.iter().map(|&id| &state.realms[id]);
        let correspondents = correspondents(state, player);

        let in_view = ids.iter().flat_map(|&id| in_view(state, rules, id));
        let mut hexes: BTreeSet<Hex> = match player {
            Some(_) => in_view.collect(),
            None => state.map.lands().iter().map(|land| land.hex).collect(),
        };
        let mut realms: BTreeSet<RealmId> =
            hexes.iter().filter_map(|&hex| state.map.get(hex)?.owner).collect();
        realms.extend(partners(state, &held));
        let (related, sighted) = player.map(|_| met_in_war(state, rules, &ids)).unwrap_or_default();
        realms.extend(related);
        let reports = || own().flat_map(|realm| &realm.knowledge);
        hexes.extend(reports().map(|known| known.hex));
        let mut heard_of: BTreeSet<&Name> = reports().filter_map(|known| known.seen.owner.as_ref()).collect();
        heard_of.extend(correspondents.iter().chain(&sighted).chain(own().map(|realm| &realm.name)));
        realms.extend(state.realms.ids().filter(|&id| heard_of.contains(&state.realms[id].name)));

        let named =
            hexes.into_iter().filter_map(|hex| state.map.get(hex)).filter(|land| !land.name.is_empty());
        let stores: BTreeSet<&Name> =
            own().flat_map(|realm| &realm.stores).map(|stored| &stored.item).collect();
        let is_known = |&(id, corporation): &(CorporationId, &Corporation)| {
            held.contains(&id.into())
                || correspondents.contains(&corporation.name)
                || state.charters.iter().any(|it| it.towards == id && ids.contains(&it.realm))
        };
        let is_in_sight = |voyage: &&Voyage| {
            held.contains(&voyage.corporation.into())
                || voyage.is_due_for_treasure(rules) && voyage.colony.is_some_and(|it| ids.contains(&it))
        };
        Self {
            strangers: strangers(state, &realms),
            corporations: state
                .corporations
                .entries()
                .filter(is_known)
                .map(|(_, it)| it.name.clone())
                .collect(),
            voyages: state.voyages.iter().filter(is_in_sight).map(|voyage| voyage.name.clone()).collect(),
            hexes: named.map(|land| (Name::new(&land.name), land.hex)).collect(),
            realms: realms.into_iter().map(|id| (id, state.realms[id].player.clone())).collect(),
            stores: stores.into_iter().cloned().collect(),
            equipment: rules.equipment.iter().map(|listed| listed.item.clone()).collect(),
            unseen_types: if player.is_some() { unseen_types(state, rules, &ids) } else { Vec::new() },
            correspondents,
        }
    }
}

/// Returns each realm that is not among the `known` and is its player's only one, with that player's name.
fn strangers(state: &State, known: &BTreeSet<RealmId>) -> Vec<(RealmId, Name)> {
    let mut played: Vec<(&Name, RealmId)> =
        state.realms.entries().filter_map(|(id, realm)| Some((realm.player.as_ref()?, id))).collect();
    played.sort();
    let alone = played.chunk_by(|one, next| one.0 == next.0).filter(|realms| realms.len() == 1).flatten();
    alone.filter(|(_, id)| !known.contains(id)).map(|&(player, id)| (id, player.clone())).collect()
}

/// Returns whether the player has seen the realm's land or troops, or has dealt with it (D4). A letter doesn't count.
pub fn has_met(other: RealmId, player: &Name, state: &State, rules: &Rules) -> bool {
    let held: Vec<Owner> = state.owners().filter(|&owner| state.player_of(owner) == Some(player)).collect();
    let own: Vec<RealmId> = state.realms.ids().filter(|&id| held.contains(&id.into())).collect();
    let name = &state.realms[other].name;
    let (related, sighted) = met_in_war(state, rules, &own);
    let mut reports = own.iter().flat_map(|&id| &state.realms[id].knowledge);
    own.iter().flat_map(|&id| in_view(state, rules, id)).any(|hex| state.owner_of(hex) == Some(other))
        || reports.any(|report| report.seen.owner.as_ref() == Some(name))
        || partners(state, &held).chain(related).any(|realm| realm == other)
        || sighted.contains(name)
}

/// Returns the referee's own troop and building types (T1) of which the `own` realms have no unit and no building.
pub fn unseen_types(state: &State, rules: &Rules, own: &[RealmId]) -> Vec<(Listing, Name)> {
    let has_unit = |kind| own.iter().flat_map(|&id| &state.realms[id].units).any(|unit| unit.kind == kind);
    let buildings = || own.iter().flat_map(|&id| state.owned(id)).flat_map(|land| &land.buildings);
    let has_building = |kind| buildings().any(|building| building.kind == kind);
    let troops = rules.troop_types.entries().filter(|&(id, kind)| kind.is_referees_own() && !has_unit(id));
    let plans =
        rules.building_types.entries().filter(|&(id, plan)| plan.is_referees_own() && !has_building(id));
    let troops = troops.map(|(_, kind)| (Listing::TroopTypes, kind.name.clone()));
    troops.chain(plans.map(|(_, plan)| (Listing::BuildingTypes, plan.name.clone()))).collect()
}

/// Returns the writers of the letters in the player's report this month, sorted by name.
pub(super) fn correspondents(state: &State, player: Option<&Name>) -> Vec<Name> {
    let letters = player.into_iter().flat_map(|player| state.letters_to(player));
    let writers: BTreeSet<&Name> = letters.map(|(letter, _)| &letter.from).collect();
    writers.into_iter().filter(|name| !name.key().is_empty()).cloned().collect()
}

/// Returns the realms in the relations that `own` know of, and the names of the realms whose troops `own` have seen.
pub(super) fn met_in_war(state: &State, rules: &Rules, own: &[RealmId]) -> (Vec<RealmId>, Vec<Name>) {
    let relations = if own.is_empty() { Vec::new() } else { known_relations(state, rules, own) };
    let sighted = own.iter().flat_map(|&id| sightings(state, rules, id)).map(|sighted| sighted.whose);
    (relations.iter().flat_map(|relation| [relation.realm, relation.towards]).collect(), sighted.collect())
}

/// Returns the realms that `held` deals with: its voyages' colonies, its charters, and both sides of its offers.
pub(super) fn partners<'a>(state: &'a State, held: &'a [Owner]) -> impl Iterator<Item = RealmId> {
    let voyages = state.voyages.iter().filter(|voyage| held.contains(&voyage.corporation.into()));
    let offers = offers(state, held).flat_map(|offer| [offer.from, offer.to]);
    let charters = state.charters.iter().filter(|charter| held.contains(&charter.towards.into()));
    voyages.filter_map(|voyage| voyage.colony).chain(offers).chain(charters.map(|charter| charter.realm))
}

/// Returns the offers that were made by or to a realm in `held`, and that have been shown in a report.
pub(super) fn offers<'a>(state: &'a State, held: &'a [Owner]) -> impl Iterator<Item = &'a StandingOffer> {
    let is_party = |realm: RealmId| held.contains(&realm.into());
    state.offers.iter().filter(move |offer| offer.is_shown && (is_party(offer.from) || is_party(offer.to)))
}
