//! The part of a report that says how the coming month looks.

use super::block::{Block, MOST_POINTS, place};
use super::war;
use crate::base::{Id, Morale, Name, Stock, Word, capitalised, count, joined, thousands};
use crate::game::state::{Verdict, Voyage, VoyageStatus};
use crate::game::turn::{amount_of, months};
use crate::player::view::{OwnHex, PlayerView, RealmView};

pub fn blocks(view: &PlayerView) -> Vec<Block> {
    let warning = |text: &String| Block::Warning(capitalised(text) + ".");
    let month =
        view.rules.months.get(usize::from(view.month.number) - 1).filter(|it| !it.each_month.is_empty());
    let brings = month.map(|it| {
        format!("In {}, every realm has this: {}.", it.name, it.each_month.words().trim_end_matches('.'))
    });
    let mut blocks: Vec<Block> = brings.map(Block::Point).into_iter().collect();
    for realm in view.realms.iter() {
        blocks.extend(troubles(realm, view).map(Block::Warning));
        blocks.extend(realm.outlook.warnings.iter().take(MOST_POINTS).map(warning));
        blocks
            .extend(realm.outlook.odds.iter().take(MOST_POINTS).map(|odds| Block::Point(format!("{odds}."))));
        blocks.extend(threats(realm, view).map(Block::Point));
        blocks.extend(war::outlook(realm, view));
        blocks.extend(under_way(realm, view).into_iter().map(Block::Point));
    }
    blocks.extend(view.voyages.iter().filter_map(|voyage| ship(voyage, view)).map(Block::Point));
    blocks.extend(view.voyage_warnings.iter().take(MOST_POINTS).map(warning));
    blocks.extend(view.realms.iter().map(in_brief));
    blocks.extend(view.has_realm().then_some(Block::Map));
    blocks
}

/// Returns one sentence that warns of hunger, desertion and thin Defence, or `None` if the realm faces none of them.
pub fn danger(realm: &RealmView) -> Option<String> {
    let ahead = &realm.outlook.accounts;
    let dangers = [
        (ahead.unfed_hexes > 0, "go hungry"),
        (ahead.unpaid_units > 0, "lose troops to desertion"),
        (ahead.is_defence_thin(), "be too thinly guarded to keep bandits away"),
    ];
    let dangers: Vec<&str> =
        dangers.into_iter().filter_map(|(looms, danger)| looms.then_some(danger)).collect();
    (!dangers.is_empty())
        .then(|| format!("Unless your orders change, {} will {}.", realm.name, joined(dangers, "and")))
}

fn troubles(realm: &RealmView, view: &PlayerView) -> impl Iterator<Item = String> {
    let kinds = [(Morale::Rebellious, "rebellion"), (Morale::Unstable, "unrest")];
    kinds.into_iter().filter_map(|(morale, trouble)| {
        let lands = realm.hexes.iter().filter(|land| land.morale == Some(morale));
        let places: Vec<String> = lands.map(|land: &OwnHex| place(land.hex, view)).collect();
        (!places.is_empty()).then(|| format!("There is {trouble} in {}.", joined(places, "and")))
    })
}

/// Tells how strong the nearest threats look that the realm has located and can reach, if there are any.
fn threats(realm: &RealmView, view: &PlayerView) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let distance = |hex| realm.hexes.iter().map(|own| view.grid.distance(own.hex, hex)).min();
    let sized = realm
        .knowledge
        .iter()
        .filter_map(|it| Some((distance(it.hex)?, it.hex, it.feature.as_ref()?, it.size?)));
    let mut near: Vec<_> =
        sized.filter(|&(distance, ..)| distance <= view.rules.settings.expedition_range).collect();
    near.retain(|&(_, hex, ..)| realm.outlook.accounts.odds.iter().all(|odds| odds.hex != hex));
    near.sort_by_key(|&(distance, hex, ..)| (distance, hex));
    let looks = near
        .iter()
        .take(MOST_NAMED)
        .map(|(_, hex, name, size)| format!("{name} in {} looks {}", view.grid.label(*hex), size.in_words()));
    (!near.is_empty()).then(|| joined(looks, "and") + ".")
}

/// Lists what a realm has under way: one line each for buildings, research, matters with the referee, and every offer.
fn under_way(realm: &RealmView, view: &PlayerView) -> Vec<String> {
    let unfinished = realm.buildings.iter().filter(|(_, building)| building.months_left > 0);
    let works = unfinished.map(|(hex, building)| {
        let name = view.rules.name_of_building(building.kind);
        format!("{name} in {} ({} to go)", view.grid.label(*hex), months(building.months_left))
    });
    let works = joined(works, "and");
    let works = (!works.is_empty()).then(|| format!("being built: {works}"));
    let mut inquiries: Vec<(&str, &Name)> =
        realm.research.iter().filter_map(|it| Some((it.hint?, &it.field))).collect();
    inquiries.sort();
    let research = inquiries.chunk_by(|one, next| one.0 == next.0).map(|alike| {
        format!("{} research {}", joined(alike.iter().map(|(_, field)| field), "and"), alike[0].0)
    });
    let own = view.offers.iter().filter(|offer| offer.from == realm.name);
    let offers = own.map(|it| format!("The offer to {} of {} for {} stands.", it.to, it.gives, it.asks));
    let mut undecided = realm.with_referee.clone();
    undecided.dedup();
    let undecided = undecided.iter().map(|matter| format!("\"{matter}\" is with the referee"));
    let kinds: [Vec<String>; 3] = [works.into_iter().collect(), research.collect(), undecided.collect()];
    let kinds = kinds.into_iter().filter(|parts| !parts.is_empty());
    kinds.map(|parts| capitalised(&joined(parts, "and")) + ".").chain(offers).collect()
}

/// Returns how much a stock will rise over the month if nothing changes.
pub fn change(realm: &RealmView, stock: Stock) -> i64 {
    realm.outlook.closing[stock] - realm.stocks[stock]
}

fn in_brief(realm: &RealmView) -> Block {
    let ahead = &realm.outlook.accounts;
    let changes = Stock::ALL.iter().filter(|&&stock| change(realm, stock) != 0).map(|&stock| {
        let change = change(realm, stock);
        format!("{}{}", if change < 0 { "-" } else { "+" }, amount_of(change.saturating_abs(), stock))
    });
    let changes: Vec<String> = changes.collect();
    let changes = if changes.is_empty() { "no change".into() } else { changes.join(", ") };
    let needed = thousands(ahead.defence_needed);
    let guarded = amount_of(ahead.families_guarded, Stock::Families);
    Block::Paragraph(format!(
        "{}: {changes}. Defence {}, with {needed} needed for {guarded}.",
        realm.name, ahead.defence
    ))
}

fn ship(voyage: &Voyage, view: &PlayerView) -> Option<String> {
    let name = &voyage.name;
    let when = match voyage.months_left {
        ..=1 => "this month".to_owned(),
        2 => "next month".to_owned(),
        left => format!("in {}", months(left - 1)),
    };
    let colony = voyage.colony.map(|colony| format!(" for {}", view.realm_names[colony.index()]));
    let colony = colony.unwrap_or_default();
    match voyage.status {
        VoyageStatus::Outbound => {
            let lots = voyage.manifest.iter().filter(|cargo| cargo.verdict == Verdict::Bought).count();
            let lots = count(lots as i64, "lot", "lots");
            Some(format!("{name} is at sea with {lots}{colony}, and unloads {when}."))
        }
        VoyageStatus::Returning => Some(format!("{name} is on the way back, and makes port {when}.")),
        VoyageStatus::InPort => {
            Some(format!("{name} is in port, with {}{colony}.", count(voyage.slots, "slot", "slots")))
        }
        VoyageStatus::Done => None,
    }
}
