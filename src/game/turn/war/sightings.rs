//! Records what each realm sees during the war phase: other realms' troops, and the ground along its own troops' way.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::war_state::WarState;
use crate::base::{Hex, Name, RealmId};
use crate::game::knowledge::{glimpse, in_view, sighted};
use crate::game::state::{Glimpse, Sighted, Sighting};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, MarchNews};

/// The number of months that a row stays on Sightings if its hex isn't seen again.
const MONTHS_KEPT: i64 = 6;

#[derive(Default)]
pub struct SightingTracker {
    has_begun: bool,
    /// Each realm, paired with each hex outside its own land where it has had fit men this month.
    visited: BTreeSet<(RealmId, Hex)>,
    /// The hex where each watcher last saw each troop, and the troop's realm. The key is the watcher and troop index.
    last_seen: FxHashMap<(RealmId, usize), (Hex, RealmId)>,
    /// How each group of troops last looked, keyed by the watcher, the hex and the troops' realm. The flag says whether
    /// the sighting is news, because the troops had moved or the watcher had scouted the hex.
    stacks: BTreeMap<(RealmId, Hex, RealmId), (Sighted, bool)>,
}

impl SightingTracker {
    /// Notes what every realm can see now. This is called as the phase begins, and after each move and each battle.
    pub fn look(&mut self, turn: &Turn, war: &WarState) {
        let state = &*turn.state;
        let abroad =
            war.troops.iter().filter(|it| state.owner_of(it.hex) != Some(it.realm) && it.fit(turn) > 0);
        self.visited.extend(abroad.map(|troop| (troop.realm, troop.hex)));
        // No rule depends on a sighting, so a forecast skips them.
        if !turn.keeps_records {
            return;
        }
        let mut scouts: FxHashMap<Hex, Vec<RealmId>> = FxHashMap::default();
        if !std::mem::replace(&mut self.has_begun, true) {
            for (realm, hex) in turn.agendas.each(|agenda| &agenda.scouted) {
                scouts.entry(hex).or_default().push(realm);
            }
        }
        let stacks = war.stacks(turn);
        let watchers_of = |hex: Hex| -> BTreeSet<RealmId> {
            let near = || state.grid.in_and_beside(hex);
            let troops =
                near().filter_map(|near| stacks.get(&near)).flatten().map(|&it| war.troops[it].realm);
            near().filter_map(|near| state.owner_of(near)).chain(troops).collect()
        };
        for (&hex, troops) in &stacks {
            let scouts = scouts.get(&hex).map_or(&[][..], Vec::as_slice);
            let mut watchers = watchers_of(hex);
            watchers.extend(scouts);
            for (whose, troops) in
                war.by_realm(troops).filter(|(whose, _)| watchers.iter().any(|it| it != whose))
            {
                let units = troops.iter().map(|&troop| war.troops[troop].unit(turn));
                let what = sighted(units, (whose, hex), state, turn.rules);
                for &watcher in watchers.iter().filter(|&&watcher| watcher != whose) {
                    let was_sought =
                        self.stacks.get(&(watcher, hex, whose)).is_some_and(|(_, is_news)| *is_news);
                    let is_news = was_sought
                        || scouts.contains(&watcher)
                        || troops.iter().any(|&it| war.troops[it].has_moved);
                    self.stacks.insert((watcher, hex, whose), (what.clone(), is_news));
                    self.last_seen.extend(troops.iter().map(|&troop| ((watcher, troop), (hex, whose))));
                }
            }
        }
        for (index, troop) in
            war.troops.iter().enumerate().filter(|(_, it)| it.has_fought && it.fit(turn) == 0)
        {
            for watcher in watchers_of(troop.hex) {
                self.last_seen.remove(&(watcher, index));
            }
        }
    }

    /// Updates each realm's Sightings and logs the new ones. This runs last, after healing and desertion.
    pub fn update_sightings(mut self, turn: &mut Turn) {
        if !turn.keeps_records {
            return;
        }
        let latest: FxHashSet<_> =
            self.last_seen.iter().map(|(&(watcher, _), &(hex, whose))| (watcher, hex, whose)).collect();
        let mut stacks =
            std::mem::take(&mut self.stacks).into_iter().filter(|(key, _)| latest.contains(key)).peekable();
        for realm in turn.state.realms.ids() {
            let mut rows = self.take_old_sightings(realm, turn);
            let mut view = None;
            while let Some(((_, hex, whose), (mut what, is_news))) =
                stacks.next_if(|((watcher, ..), _)| *watcher == realm)
            {
                // Troops that are still in view are recorded as they are now.
                let state = &*turn.state;
                let holder = &state.realms[whose];
                let fit = holder.units.iter().filter(|unit| unit.at_home() > 0);
                let mut there = fit.filter(|unit| holder.station(unit) == Some(hex)).peekable();
                if view.get_or_insert_with(|| in_view(state, turn.rules, realm)).contains(&hex)
                    && there.peek().is_some()
                {
                    what = sighted(there, (whose, hex), state, turn.rules);
                }
                let is_enemy = turn.diplomacy.are_enemies(realm, whose);
                let key = (hex, what.whose.clone());
                let old = rows.get(&key).map(|(old, _)| old);
                let is_changed = old.is_none_or(|old| (&old.kind, &old.size) != (&what.kind, &what.size));
                what.row = old.map(|old| old.row).unwrap_or_default();
                if is_news || is_enemy && is_changed {
                    let news = MarchNews::Sighted { what: what.clone(), is_enemy };
                    turn.tell(At::for_owner(realm).in_hex(hex), news);
                }
                rows.insert(key, (what, true));
            }
            let kept = rows.into_values().filter_map(|(row, is_kept)| is_kept.then_some(row));
            turn.state.realms[realm].sightings = kept.collect();
        }
    }

    /// Takes a realm's old rows of Sightings, and returns each with whether it stays. A row goes if it is too old or
    /// its hex was seen again, but a row with no month always stays, since the referee has just typed it.
    fn take_old_sightings(&self, realm: RealmId, turn: &mut Turn) -> BTreeMap<(Hex, Name), (Sighted, bool)> {
        let rows = std::mem::take(&mut turn.state.realms[realm].sightings);
        let state = &*turn.state;
        let is_post = |hex: Hex| state.owner_of(hex) == Some(realm) || self.visited.contains(&(realm, hex));
        let judged = |mut row: Sighted| {
            let is_seen_again = turn.agendas[realm].scouted.contains(&row.hex)
                || state.grid.in_and_beside(row.hex).any(is_post);
            let is_fresh = |then| state.calendar.months_since(then, state.month) < MONTHS_KEPT;
            let stays = row.month.is_none_or(|then| is_fresh(then) && !is_seen_again);
            row.month.get_or_insert(state.month);
            ((row.hex, row.whose.clone()), (row, stays))
        };
        rows.into_iter().map(judged).collect()
    }

    /// Puts the ground beside each realm's troops on its Knowledge, except what is in plain view from its own land.
    /// This runs before any hex changes hands, since troops who only passed by would not see that.
    pub fn note_ground(&self, turn: &mut Turn) {
        let grid = turn.state.grid;
        let around = |&(realm, hex): &(RealmId, Hex)| grid.in_and_beside(hex).map(move |near| (realm, near));
        for (realm, hex) in self.visited.iter().flat_map(around).collect::<BTreeSet<_>>() {
            let is_in_plain_view = grid.in_and_beside(hex).any(|it| turn.state.owner_of(it) == Some(realm));
            if !is_in_plain_view {
                note_seen(realm, hex, turn);
            }
        }
    }
}

/// Puts a hex's terrain and owner on a realm's Knowledge.
pub fn note_seen(realm: RealmId, hex: Hex, turn: &mut Turn) {
    if turn.state.map.get(hex).is_some() {
        let now = glimpse(turn.state, turn.rules, hex, None);
        let seen = &mut turn.state.realms[realm].report_mut(hex, None, Sighting::Seen).seen;
        *seen = Glimpse { description: seen.description.clone(), ..now };
    }
}
