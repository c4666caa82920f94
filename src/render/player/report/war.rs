//! The part of a report that says how wars and alliances now stand.

use super::block::{Block, MOST_POINTS, place};
use crate::base::{Hex, Name, count, first_few, joined, thousands, with_article};
use crate::game::state::Wish;
use crate::game::turn::months;
use crate::player::view::{ForceView, PlayerView, RealmView, RelationView};

const MOST_NAMED: usize = 8;

fn standings<'a>(realm: &'a Name, view: &'a PlayerView) -> impl Iterator<Item = &'a RelationView> {
    view.war_view.standings.iter().filter(move |standing| standing.realm == *realm)
}

pub fn is_at_war(view: &PlayerView) -> bool {
    view.war_view.standings.iter().any(|standing| standing.wishes.is_some() && standing.now == Wish::War)
}

/// Tells of an alliance or a peace that needs only the player's consent. It may stand for years, so no answer is asked.
fn overture(RelationView { other, wishes, .. }: &RelationView) -> Option<Block> {
    let (wish, detail) = match wishes.as_ref()?.each_ref().map(|wishes| wishes.last_word()) {
        [Wish::Peace | Wish::War, Wish::Alliance] => ("wishes an alliance", "alliance"),
        [Wish::War, Wish::Peace] => ("wishes no war", "peace"),
        _ => return None,
    };
    Some(Block::Point(format!("{other} {wish}. If you agree, write \"Declare {detail} with {other}\".")))
}

/// Tells which of two realms is bound by a truce with the other, and for how long (W2).
fn truces(RelationView { realm, other, wishes, .. }: &RelationView) -> impl Iterator<Item = Block> {
    let bound =
        wishes.iter().flatten().zip([(realm, other), (other, realm)]).filter(|(wishes, _)| wishes.truce > 0);
    bound.map(|(wishes, (one, other))| {
        Block::Point(format!(
            "By their truce, {one} can't declare war on {other} for {}.",
            months(wishes.truce)
        ))
    })
}

pub fn outlook(realm: &RealmView, view: &PlayerView) -> Vec<Block> {
    let name = &realm.name;
    let mut blocks = Vec::new();
    let standing_in = |now: Wish| {
        let others: Vec<String> =
            standings(name, view).filter(|it| it.now == now).map(|it| it.other.to_string()).collect();
        Some(joined(first_few(others.into_iter(), MOST_NAMED), "and")).filter(|others| !others.is_empty())
    };
    let enemies = standing_in(Wish::War);
    blocks
        .extend(enemies.as_ref().map(|enemies| Block::Warning(format!("{name} is at war with {enemies}."))));
    for standing in standings(name, view).filter(|standing| standing.now != Wish::War) {
        let mut next_wishes = standing.wishes.iter().flatten().filter_map(|it| it.next.as_ref());
        if let Some((_, from)) = next_wishes.find(|(wish, _)| *wish == Wish::War) {
            blocks.push(Block::Warning(format!("War with {} begins in {from}.", standing.other)));
        }
    }
    blocks.extend(standings(name, view).filter(|it| it.now != Wish::War).flat_map(truces).take(MOST_POINTS));
    if realm.hexes_lost > 0 {
        let hexes = count(realm.hexes_lost, "hex", "hexes");
        blocks.push(Block::Point(format!(
            "{name} has lost {hexes} in war, and may Claim or Conquer as many free."
        )));
    }
    let is_abroad = |hex: Hex| realm.hexes.iter().all(|land| land.hex != hex);
    let in_sight = view.war_view.sightings.iter().filter(|it| it.seen_by == *name && it.months_ago == 0);
    let told = |force: &ForceView| {
        if force.is_enemy {
            let threat = if is_abroad(force.hex) { "" } else { " If they occupy it, it will yield nothing." };
            return Some(Block::Warning(troops(force, view) + threat));
        }
        (!is_abroad(force.hex)).then(|| Block::Point(troops(force, view)))
    };
    blocks.extend(in_sight.filter_map(told).take(MOST_POINTS));
    blocks.extend(
        standing_in(Wish::Alliance).map(|allies| Block::Point(format!("{name} is allied with {allies}."))),
    );
    blocks.extend(standings(name, view).filter_map(overture).take(MOST_POINTS));
    for unit in realm.units.iter().take(MOST_POINTS) {
        let plan = view.war_view.plans.iter().find(|plan| plan.realm == *name && plan.unit == unit.name);
        let Some(hex) = unit.hex.filter(|&hex| enemies.is_some() || plan.is_some() || is_abroad(hex)) else {
            continue;
        };
        let wounded = (unit.wounded > 0).then(|| format!(" and {} wounded", thousands(unit.wounded)));
        let bound = plan.map(|plan| bound_for(&plan.hexes, view)).unwrap_or_default();
        let men = count(unit.men, "fit man", "fit men") + &wounded.unwrap_or_default();
        blocks.push(Block::Point(format!("{} stands in {} with {men}{bound}.", unit.name, place(hex, view))));
    }
    blocks
}

fn troops(ForceView { whose, hex, size, kind, men, .. }: &ForceView, view: &PlayerView) -> String {
    let men = if men.is_empty() { String::new() } else { format!(" ({men} men)") };
    format!("{whose} has {} of {kind}{men} in {}.", with_article(size), place(*hex, view))
}

fn bound_for(route: &[Hex], view: &PlayerView) -> String {
    let [_, between @ .., goal] = route else { return String::new() };
    let between = joined(first_few(between.iter().map(|&hex| view.grid.label(hex)), MOST_NAMED), "and");
    let by = if between.is_empty() { between } else { format!(" by {between}") };
    format!(", and is to march{by} to {}", place(*goal, view))
}
