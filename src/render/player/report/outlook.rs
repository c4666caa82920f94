//! The part of a report that says how the coming month looks.

use super::block::{BLANK, Block, MOST_POINTS, place};
use super::war;
use crate::base::{Id, Morale, Stocks, capitalised, count, joined, thousands};
use crate::game::state::{Verdict, Voyage, VoyageStatus};
use crate::game::turn::months;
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
        blocks.extend(war::outlook(realm, view));
        blocks.extend(under_way(realm, view).into_iter().map(Block::Point));
        blocks.extend(figures(realm));
    }
    blocks.extend(view.voyages.iter().filter_map(|voyage| at_sea(voyage, view)).map(Block::Point));
    blocks.extend(view.voyage_warnings.iter().take(MOST_POINTS).map(warning));
    if view.has_realm() {
        let caution = if war::is_at_war(view) {
            "This counts on no luck, and leaves out what the enemy may do, events, expeditions and what others may send you."
        } else {
            "This counts on no luck, and leaves out events, expeditions and what others may send you."
        };
        blocks.extend([Block::Aside(caution.into()), Block::Map]);
    }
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

pub fn is_at_ease(realm: &RealmView) -> bool {
    danger(realm).is_none() && realm.hexes.iter().all(|land| land.morale <= Some(Morale::Stable))
}

fn troubles(realm: &RealmView, view: &PlayerView) -> impl Iterator<Item = String> {
    let kinds = [(Morale::Rebellious, "rebellion"), (Morale::Unstable, "unrest")];
    kinds.into_iter().filter_map(|(morale, trouble)| {
        let lands = realm.hexes.iter().filter(|land| land.morale == Some(morale));
        let places: Vec<String> = lands.map(|land: &OwnHex| place(land.hex, view)).collect();
        (!places.is_empty()).then(|| format!("There is {trouble} in {}.", joined(places, "and")))
    })
}

/// Lists what a realm has under way: one line each for buildings, research, matters with the referee, and every offer.
fn under_way(realm: &RealmView, view: &PlayerView) -> Vec<String> {
    let unfinished = realm.buildings.iter().filter(|(_, building)| building.months_left > 0);
    let works = unfinished.map(|(hex, building)| {
        let name = &view.rules.building_types[building.kind.index()].name;
        format!("the {name} in {} has {} to go", place(*hex, view), months(building.months_left))
    });
    let research = realm
        .research
        .iter()
        .filter_map(|inquiry| Some(format!("{} research {}", inquiry.field, inquiry.hint?)));
    let own = view.offers.iter().filter(|offer| offer.from == realm.name);
    let offers = own.map(|it| format!("The offer to {} of {} for {} stands.", it.to, it.gives, it.asks));
    let mut undecided = realm.with_referee.clone();
    undecided.dedup();
    let undecided = undecided.iter().map(|matter| format!("\"{matter}\" is with the referee"));
    let kinds: [Vec<String>; 3] = [works.collect(), research.collect(), undecided.collect()];
    let kinds = kinds.into_iter().filter(|parts| !parts.is_empty());
    kinds.map(|parts| capitalised(&joined(parts, "and")) + ".").chain(offers).collect()
}

fn figures(realm: &RealmView) -> [Block; 2] {
    let ahead = &realm.outlook.accounts;
    let closing = realm.outlook.closing;
    let [gold, subsistence, resource] = [ahead.tax, ahead.harvest, ahead.resource].map(Some);
    let income = Stocks { gold, subsistence, resource, families: Some(ahead.growth) };
    let [gold, subsistence, families] =
        [ahead.upkeep, ahead.food_needed, ahead.decline].map(|due| Some(-due));
    let due = Stocks { gold, subsistence, families, ..BLANK };
    let rest = Stocks::from_fn(|stock| {
        let known: i64 = [income, due].iter().filter_map(|row| row[stock]).sum();
        Some(closing[stock] - realm.stocks[stock] - known).filter(|&rest| rest != 0)
    });
    let rows = [
        ("Now", realm.stocks.map(Some)),
        ("Income and Growth", income),
        ("Upkeep, food and Decline", due),
        ("Orders, spoilage and all else", rest),
        ("As the month ends", closing.map(Some)),
    ];
    let needed = thousands(ahead.defence_needed);
    [
        Block::Figures(realm.name.to_string(), rows.map(|(label, row)| (label.into(), row)).into()),
        Block::Paragraph(format!("Defence will be {}, and {needed} keeps bandits away.", ahead.defence)),
    ]
}

fn at_sea(voyage: &Voyage, view: &PlayerView) -> Option<String> {
    let name = &voyage.name;
    let when = match voyage.months_left {
        ..=1 => "this month".to_owned(),
        2 => "next month".to_owned(),
        left => format!("in {}", months(left - 1)),
    };
    match voyage.status {
        VoyageStatus::Outbound => {
            let lots = voyage.manifest.iter().filter(|cargo| cargo.verdict == Verdict::Bought).count();
            let colony = voyage.colony.map(|colony| format!(" for {}", view.realm_names[colony.index()]));
            let lots = count(lots as i64, "lot", "lots");
            Some(format!("{name} is at sea with {lots}{}, and unloads {when}.", colony.unwrap_or_default()))
        }
        VoyageStatus::Returning => Some(format!("{name} is on the way back, and makes port {when}.")),
        VoyageStatus::InPort | VoyageStatus::Done => None,
    }
}
