//! Describes war as a player knows it: relations between realms, the troops seen, and the player's planned marches.

use std::collections::BTreeSet;

use crate::base::{Hex, Name, RealmId, Text, thousands};

use crate::game::knowledge::KnownWorld;
use crate::game::rules::Rules;
use crate::game::state::{Diplomacy, State, Wish};
use crate::game::turn::{MarchPlan, Submission, months, plans};

#[derive(Default)]
pub struct WarView {
    /// The relations that the player knows of, with those of the player's own realms first.
    pub standings: Vec<RelationView>,
    pub sightings: Vec<ForceView>,
    pub plans: Vec<MarchPlan>,
}

/// The relation between two realms, as a row of the player's Relations sheet.
#[derive(Clone, Debug, Default)]
pub struct RelationView {
    pub realm: Name,
    pub other: Name,
    pub now: Wish,
    /// The wishes of `realm` and then of `other`. They are given only if `realm` is the player's own.
    pub wishes: Option<[Wishes; 2]>,
    /// The months for which `other` is safe from war, or 0 if `realm` is not the player's own.
    pub safe_for: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Wishes {
    pub now: Wish,
    /// A declared wish that has yet to take effect, with the name of the month in which it will.
    pub next: Option<(Wish, String)>,
    /// The months of peace for which a truce keeps the realm from declaring war again (W2).
    pub truce: i64,
}

impl Wishes {
    fn new(realm: RealmId, towards: RealmId, state: &State, rules: &Rules) -> Self {
        let Some(relation) = state.relation(realm, towards) else { return Self::default() };
        let from = state.calendar.in_words(state.next_wish_from(relation, &rules.settings));
        Self {
            now: relation.wish,
            truce: relation.truce,
            next: relation.next_wish.filter(|&next| next != relation.wish).map(|next| (next, from)),
        }
    }

    pub fn last_word(&self) -> Wish {
        self.next.as_ref().map_or(self.now, |(wish, _)| *wish)
    }

    /// Describes the wishes, as in "Peace, and War from May 1247".
    pub fn in_words(&self) -> Text {
        let then = self.next.as_ref().map(|(wish, from)| format!(", and {wish} from {from}"));
        let truce = (self.truce > 0).then(|| format!(", with a truce for {}", months(self.truce)));
        format!("{}{}{}", self.now, truce.unwrap_or_default(), then.unwrap_or_default()).into()
    }
}

/// Another realm's troops that were seen in one hex, as a row of the player's Sightings sheet.
#[derive(Clone, Debug, Default)]
pub struct ForceView {
    pub seen_by: Name,
    /// The month in which the troops were seen, such as "March 1247".
    pub seen: Text,
    pub months_ago: i64,
    pub hex: Hex,
    pub whose: Name,
    pub is_enemy: bool,
    pub kind: Text,
    pub size: Name,
    /// The number of men that `size` stands for, such as "31 to 100".
    pub men: Text,
}

impl WarView {
    pub(super) fn new(known: &KnownWorld, submission: &Submission) -> Self {
        let KnownWorld { state, rules, .. } = known;
        if !rules.settings.war || known.realms.is_empty() {
            return Self::default();
        }
        let diplomacy = Diplomacy::new(state, &rules.settings);
        let forces = |&id: &RealmId| {
            let enemies: BTreeSet<&Name> =
                diplomacy.enemies_of(id).map(|enemy| &state.realms[enemy].name).collect();
            state.realms[id].sightings.iter().cloned().map(move |it| {
                let month = it.month.unwrap_or(state.month);
                ForceView {
                    seen_by: state.realms[id].name.clone(),
                    seen: state.calendar.in_words(month).into(),
                    months_ago: state.calendar.months_since(month, state.month),
                    hex: it.hex,
                    is_enemy: enemies.contains(&it.whose),
                    whose: it.whose,
                    kind: it.kind,
                    men: men_in_size(&it.size, rules, " to ").into(),
                    size: it.size,
                }
            })
        };
        let mut sightings: Vec<ForceView> = known.realms.iter().flat_map(forces).collect();
        sightings.sort_by_key(|force| force.months_ago);
        Self { standings: standings(known, &diplomacy), sightings, plans: plans(state, rules, submission) }
    }
}

/// Lists the notable relations of the player's realms with known realms, and then other realms' wars and alliances.
fn standings(known: &KnownWorld, diplomacy: &Diplomacy) -> Vec<RelationView> {
    let state = &known.state;
    let is_own = |realm| known.realms.contains(&realm);
    let standing = |(realm, other): (RealmId, RealmId)| RelationView {
        realm: state.realms[realm].name.clone(),
        other: state.realms[other].name.clone(),
        now: diplomacy.between(realm, other),
        wishes: is_own(realm)
            .then(|| [(realm, other), (other, realm)].map(|(a, b)| Wishes::new(a, b, state, &known.rules))),
        safe_for: if is_own(realm) { state.realms[other].safe_for } else { 0 },
    };
    let met = state.realms.ids().filter(|&id| known.realm_names.contains(&state.realms[id].name));
    let met: Vec<RealmId> = met.collect();
    let own = known.realms.iter().flat_map(|&realm| met.iter().map(move |&other| (realm, other)));
    let is_worth_telling = |&(realm, other): &(RealmId, RealmId)| {
        let has_wishes = state.relation(realm, other).or(state.relation(other, realm)).is_some();
        realm != other
            && (has_wishes || diplomacy.are_enemies(realm, other) || state.realms[other].safe_for > 0)
    };
    let others = diplomacy.pairs().filter(|&(one, other)| !is_own(one) && !is_own(other));
    own.filter(is_worth_telling).chain(others).map(standing).collect()
}

/// Words the range of men in a size, with `to` between its ends. The text is empty if Modifiers lacks the size.
pub(super) fn men_in_size(size: &Name, rules: &Rules, to: &str) -> String {
    let bands = &rules.modifiers.bands;
    let Some(place) = bands.iter().position(|band| band.size == *size) else { return String::new() };
    let least = bands[..place].last().and_then(|band| band.people_up_to).unwrap_or(0) + 1;
    match bands[place].people_up_to {
        Some(most) if most <= least => thousands(most),
        Some(most) => format!("{}{to}{}", thousands(least), thousands(most)),
        None => format!("over {}", thousands(least - 1)),
    }
}
