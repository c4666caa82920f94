//! Prints the summary of a month that has been resolved.

use serde::Serialize;
use serde_json::json;

use super::outcome::Outcome;
use super::terminal::{TextTable, heading, printable, with_change};
use crate::base::{Morale, Stocks, count, joined};
use crate::game::state::{Deed, Manoeuvre, Verdict};
use crate::game::turn::Accounts;
use crate::referee::campaign_file::PlayedMonth;

/// As the month ends.
#[derive(Serialize)]
struct RealmJson {
    realm: String,
    #[serde(flatten)]
    stocks: Stocks,
    change: Stocks,
    hexes: usize,
    unfed_hexes: i64,
    unstable: i64,
    rebellious: i64,
    unpaid_units: i64,
    open_events: usize,
    battles: usize,
    hexes_lost: usize,
    renown: i64,
}

/// One that sailed.
#[derive(Serialize)]
struct VoyageJson {
    voyage: String,
    bought: usize,
    failed: usize,
    not_attempted: usize,
}

pub fn tell_month(PlayedMonth { before, after, accounts, .. }: &PlayedMonth, outcome: &mut Outcome) {
    let state = &after.campaign.state;
    let mut table =
        TextTable::new(&["Realm", ">Gold", ">Subsistence", ">Resource", ">Families", ">Hexes", "To see to"]);
    let mut realms = Vec::new();
    for (id, realm) in state.realms.entries() {
        let stocks = realm.stocks();
        let change: Stocks = Stocks::from_fn(|stock| stocks[stock] - before.stocks[id][stock]);
        let Accounts { unfed_hexes, unpaid_units, .. } = accounts[id];
        let [unstable, rebellious] =
            [Morale::Unstable, Morale::Rebellious].map(|morale| state.hexes_feeling(id, morale));
        let open_events = realm.events.iter().filter(|event| event.is_shown()).count();
        let own = || state.manoeuvres.iter().filter(|it| it.realm == realm.name);
        let battles = own().filter(|it| it.deed.is_a_battle()).count();
        let is_lost = |it: &&Manoeuvre| it.deed == Deed::Conquest && it.against.as_ref() == Some(&realm.name);
        let hexes_lost = state.manoeuvres.iter().filter(is_lost).count();
        let troubles = [
            (battles as i64, "battle", "battles"),
            (hexes_lost as i64, "hex lost", "hexes lost"),
            (rebellious, "Rebellious hex", "Rebellious hexes"),
            (unstable, "Unstable hex", "Unstable hexes"),
            (unfed_hexes, "unfed hex", "unfed hexes"),
            (unpaid_units, "unit deserting", "units deserting"),
            (open_events as i64, "open event", "open events"),
        ];
        let news = joined(
            troubles
                .iter()
                .filter(|(number, ..)| *number > 0)
                .map(|&(number, one, many)| count(number, one, many)),
            "and",
        );
        let figures = stocks.values().zip(change.values()).map(|(now, change)| with_change(now, change));
        table.row(
            [realm.name.to_string()].into_iter().chain(figures).chain([realm.hexes.len().to_string(), news]),
        );
        table.flag(6, rebellious + unstable + unfed_hexes + unpaid_units > 0);
        let hexes = realm.hexes.len();
        let realm = realm.name.to_string();
        realms.push(RealmJson {
            realm,
            stocks,
            change,
            hexes,
            unfed_hexes,
            unstable,
            rebellious,
            unpaid_units,
            open_events,
            battles,
            hexes_lost,
            renown: state.renown(id, &after.campaign.rules),
        });
    }

    let sailed = state
        .voyages
        .iter()
        .filter(|it| !it.manifest.is_empty() && before.in_port.binary_search(&it.name).is_ok())
        .map(|voyage| {
            let lines = |verdict| voyage.manifest.iter().filter(|cargo| cargo.verdict == verdict).count();
            VoyageJson {
                voyage: voyage.name.to_string(),
                bought: lines(Verdict::Bought),
                failed: lines(Verdict::Failed),
                not_attempted: lines(Verdict::NotAttempted),
            }
        });
    let voyages: Vec<VoyageJson> = sailed.collect();
    let told = voyages.iter().map(|VoyageJson { voyage, bought, failed, not_attempted }| {
        format!(
            "{} sailed: {bought} bought, {failed} failed, {not_attempted} not attempted.",
            printable(voyage)
        )
    });
    outcome.say(heading(&format!(
        "{}: {} is resolved",
        after.campaign.name,
        after.campaign.state.calendar.in_words(before.month)
    )));
    outcome.say(table.text());
    outcome.say(told.collect::<Vec<_>>().join("\n"));
    let [resolved, next] = [before.month, state.month].map(|month| month.to_string());
    outcome.list(
        "months",
        [json!({ "resolved": resolved, "next": next, "realms": realms, "voyages": voyages })],
    );
}
