//! Records declarations of war, peace and alliance, and puts them into force once their warning runs out (W1 to W3).

use std::collections::BTreeSet;

use crate::base::RealmId;
use crate::game::state::{Diplomacy, Relation, Wish};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, RelationNews};

/// A Declare order, set aside until every realm's orders are in. Its wish differs from the realm's latest one.
pub struct Declaration {
    pub realm: RealmId,
    pub towards: RealmId,
    pub wish: Wish,
}

pub fn settle(turn: &mut Turn) {
    let declarations = turn.gathered.take::<Declaration>();
    let warning = turn.rules.settings.months_of_warning;
    if declarations.is_empty() {
        return;
    }
    for (at, Declaration { realm, towards, wish }) in declarations {
        let from = turn.state.calendar.later(turn.state.month, warning);
        let relations = &mut turn.state.relations;
        let index =
            relations.binary_search_by_key(&(realm, towards), Relation::key).unwrap_or_else(|index| {
                relations.insert(index, Relation { realm, towards, ..Relation::default() });
                index
            });
        let relation = &mut relations[index];
        let pair = [realm, towards];
        let was = relation.eventual_wish();
        let standing = turn.diplomacy.between(realm, towards);
        relation.next_wish = None;
        relation.months_left = None;
        // Taking back a wish that is not yet in force changes nothing, so it needs no warning.
        if relation.wish == wish {
            turn.tell(at, RelationNews::TakenBack { pair, wish: was });
            continue;
        }
        if warning == 0 {
            relation.enact(wish, turn.rules.settings.months_of_truce);
        } else {
            relation.next_wish = Some(wish);
            relation.months_left = Some(warning);
        }
        if wish == Wish::War {
            turn.agendas[realm].declared_on.push(towards);
        }
        turn.tell(at, RelationNews::Declared { pair, wish, was, standing, from });
    }
    update_diplomacy(turn);
}

/// Takes a month off each realm's months of grace, truces and declarations' warnings, and applies those now due (G7).
pub fn count_down(turn: &mut Turn) {
    let settings = &turn.rules.settings;
    turn.state.realms.iter_mut().for_each(|realm| realm.safe_for = (realm.safe_for - 1).max(0));
    if !settings.war || turn.state.relations.is_empty() {
        return;
    }
    for relation in &mut turn.state.relations {
        if !turn.diplomacy.are_enemies(relation.realm, relation.towards) {
            relation.truce = (relation.truce - 1).max(0);
        }
        let months = relation.months_left.unwrap_or(settings.months_of_warning) - 1;
        relation.months_left = Some(months).filter(|&months| months > 0 && relation.next_wish.is_some());
        if relation.months_left.is_none() {
            let wish = relation.next_wish.take().unwrap_or(relation.wish);
            relation.enact(wish, settings.months_of_truce);
        }
    }
    turn.state.relations.retain(|relation| !relation.is_blank() || relation.next_wish.is_some());
    update_diplomacy(turn);
}

/// Works out the relations between realms again, and logs each war or alliance that has begun or ended.
fn update_diplomacy(turn: &mut Turn) {
    let before = std::mem::replace(&mut turn.diplomacy, Diplomacy::new(turn.state, &turn.rules.settings));
    for (one, other) in before.pairs().chain(turn.diplomacy.pairs()).collect::<BTreeSet<_>>() {
        let was = before.between(one, other);
        let now = turn.diplomacy.between(one, other);
        let ways = [(one, other), (other, one)];
        let is_just_declared = ways.iter().any(|(realm, on)| turn.agendas[*realm].declared_on.contains(on));
        let is_wished = ways.iter().any(|&(realm, on)| turn.state.wish(realm, on) == Wish::War);
        if was != now && !(now == Wish::War && is_wished && is_just_declared) {
            let is_for_an_ally = now == Wish::War && !is_wished;
            let news = RelationNews::Changed { pair: [one, other], was, now, is_for_an_ally };
            turn.tell(At::for_owner(one), news);
        }
    }
}
