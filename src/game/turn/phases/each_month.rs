//! Applies the Each month of the Calendar, of buildings and of features (Y2, B3, X10).
//!
//! What a building raises or lowers begins with the month, so that it counts in every phase. But a building is paid
//! only after the harvest that it helps, so just before production this module works out which buildings will go
//! unpaid. Those stand idle from then on, and the others do the rest of their Each month.

use super::{production, upkeep};
use crate::base::{BuildingTypeId, Hex, Name, RealmId};
use crate::game::rules::{Consequence, Step, Term};
use crate::game::state::{ActiveEffect, Lender, NewsKind, Unit};
use crate::game::turn::context::Turn;
use crate::game::turn::log::{At, ConsequenceNews, StepResult};
use crate::game::turn::mechanics::consequences::{Cause, CauseKind};
use crate::game::turn::mechanics::wild;

/// The hex and type of a building that has an Each month.
type Work = (Hex, BuildingTypeId);

pub fn begin(turn: &mut Turn) {
    let month = turn.rules.month(turn.state.month);
    for realm in turn.state.realms.ids() {
        if let Some(month) = month.filter(|month| !month.each_month.is_empty()) {
            let cause = Cause::named(&month.name, CauseKind::EachMonth(Lender::Calendar));
            turn.follow(realm, At::for_owner(realm), &cause, &month.each_month);
        }
        count_those_served(turn, realm);
        wild::trade(turn, realm);
        let works = works(turn, realm);
        works.iter().for_each(|&work| follow(turn, realm, work, is_lent));
        turn.agendas[realm].works = works;
        let realm_state = &turn.state.realms[realm];
        let lent = realm_state.effects.iter().filter(|active| turn.keeps_records && active.lender.is_some());
        turn.accounts[realm].lent = lent.cloned().collect();
        turn.accounts[realm].to_spend = realm_state.stocks();
    }
}

/// Fills in a blank Serves on an item's effect, as an older workbook has it, with the men or families now there (R5).
fn count_those_served(turn: &mut Turn, realm: RealmId) {
    for index in 0..turn.state.realms[realm].effects.len() {
        let realm_state = &turn.state.realms[realm];
        let active = &realm_state.effects[index];
        let men = active.unit.as_ref().and_then(|name| realm_state.unit(name)).map(Unit::all_men);
        let people =
            men.or(active.hex.and_then(|hex| turn.state.map.get(hex)).map(|land| land.families.get()));
        if active.serves.is_none()
            && people.is_some()
            && active.lender.is_none()
            && active.is_from_an_item(turn.rules)
        {
            turn.state.realms[realm].effects[index].serves = people;
        }
    }
}

/// Idles the buildings that will go unpaid and applies the rest of the others' Each month, just before production.
pub fn work(turn: &mut Turn, realm: RealmId) {
    let begun = std::mem::take(&mut turn.agendas[realm].works);
    let mut works = works(turn, realm);
    if begun.is_empty() && works.is_empty() {
        return;
    }
    // Since the month began, a hex may have rebelled, been retaken or occupied, or changed hands.
    if works != begun {
        withdraw(turn, realm, |work| {
            begun.binary_search(work).is_err() || works.binary_search(work).is_err()
        });
        let new = works.iter().filter(|work| begun.binary_search(work).is_err());
        new.for_each(|&work| follow(turn, realm, work, is_lent));
    }
    // An idle market brings less tax, which may leave another building unpaid. A realm that could pay for
    // everything with no tax at all needn't have its tax worked out.

    while !upkeep::will_go_unpaid(turn, realm, 0).is_empty() {
        let mut unpaid = upkeep::will_go_unpaid(turn, realm, production::tax_of(turn, realm));
        unpaid.retain(|work| works.binary_search(work).is_ok());
        if unpaid.is_empty() {
            break;
        }
        withdraw(turn, realm, |work| unpaid.binary_search(work).is_ok());
        works.retain(|work| unpaid.binary_search(work).is_err());
        turn.agendas[realm].idle_works.extend(unpaid);
        turn.agendas[realm].idle_works.sort();
    }
    tell_lent(turn, realm);
    works.into_iter().for_each(|work| follow(turn, realm, work, |step| !is_lent(step)));
}

/// Returns the finished buildings with an Each month in the realm's controlled, unoccupied hexes, in sorted order.
fn works(turn: &Turn, realm: RealmId) -> Vec<Work> {
    let lands = turn.state.controlled(realm).filter(|land| !turn.is_occupied(land.hex));
    let built = lands.flat_map(|land| land.finished_buildings().map(|building| (land.hex, building.kind)));
    built.filter(|&(_, kind)| !turn.rules.building_types[kind].each_month.is_empty()).collect()
}

/// Returns whether a step is a `raise` or `lower` that lasts only for the month (Y3).
fn is_lent(step: &Step) -> bool {
    matches!(step.does, Consequence::Change { term: Term::Unsaid, .. })
}

fn follow(turn: &mut Turn, realm: RealmId, (hex, kind): Work, is_due: fn(&Step) -> bool) {
    let plan = &turn.rules.building_types[kind];
    for step in plan.each_month.steps().iter().filter(|step| is_due(step)) {
        let cause = Cause::named(&plan.name, CauseKind::EachMonth(Lender::Building(hex, kind)));
        turn.follow_step(realm, At::for_owner(realm).in_hex(hex), &cause, step);
    }
}

fn work_of(active: &ActiveEffect) -> Option<Work> {
    if let Some(Lender::Building(hex, kind)) = active.lender { Some((hex, kind)) } else { None }
}

fn withdraw(turn: &mut Turn, realm: RealmId, is_idle: impl Fn(&Work) -> bool) {
    turn.state.realms[realm].effects.retain(|active| !work_of(active).is_some_and(|work| is_idle(&work)));
}

fn tell_lent(turn: &mut Turn, realm: RealmId) {
    if !turn.keeps_records {
        return;
    }
    let lent = turn.state.realms[realm].effects.iter();
    for ((hex, _), active) in lent.filter_map(|it| Some((work_of(it)?, it.clone()))).collect::<Vec<_>>() {
        let title = Name::new(&active.source);
        let news = ConsequenceNews { title, news_kind: NewsKind::Routine, what: StepResult::Effect(active) };
        turn.tell(At::for_owner(realm).in_hex(hex), news);
    }
}
