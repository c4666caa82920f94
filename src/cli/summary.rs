//! Prints the summary of a month that has been resolved.

use serde_json::json;

use super::outcome::Outcome;
use super::terminal::{TextTable, heading, printable, with_change};
use crate::base::{Morale, Stocks, count, joined};
use crate::game::state::{Deed, Manoeuvre, Verdict};
use crate::game::turn::Accounts;
use crate::referee::campaign_file::PlayedMonth;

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
            [Morale::Unstable, Morale::Rebellious].map(|morale| state.hexes_with_morale(id, morale));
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
        let troubles = troubles.iter().filter(|(number, ..)| *number > 0);
        let news = joined(troubles.map(|&(number, one, many)| count(number, one, many)), "and");
        let figures = stocks.values().zip(change.values()).map(|(now, change)| with_change(now, change));
        let hexes = realm.hexes.len();
        table.row([realm.name.to_string()].into_iter().chain(figures).chain([hexes.to_string(), news]));
        table.flag(6, rebellious + unstable + unfed_hexes + unpaid_units > 0);
        let mut entry = json!({
            "realm": realm.name.to_string(),
            "change": change,
            "hexes": hexes,
            "unfed_hexes": unfed_hexes,
            "unstable": unstable,
            "rebellious": rebellious,
            "unpaid_units": unpaid_units,
            "open_events": open_events,
            "battles": battles,
            "hexes_lost": hexes_lost,
            "renown": state.renown(id, &after.campaign.rules),
        });
        for (stock, amount) in json!(stocks).as_object().into_iter().flatten() {
            entry[stock] = amount.clone();
        }
        realms.push(entry);
    }

    let mut voyages = Vec::new();
    let mut sailings = Vec::new();
    for voyage in state.voyages.iter() {
        if voyage.manifest.is_empty() || before.in_port.binary_search(&voyage.name).is_err() {
            continue;
        }
        let lines = |verdict| voyage.manifest.iter().filter(|cargo| cargo.verdict == verdict).count();
        let [bought, failed, untried] = [Verdict::Bought, Verdict::Failed, Verdict::NotAttempted].map(lines);
        let name = voyage.name.to_string();
        voyages.push(json!({ "voyage": name, "bought": bought, "failed": failed, "not_attempted": untried }));
        let name = printable(&name);
        sailings.push(format!("{name} sailed: {bought} bought, {failed} failed, {untried} not attempted."));
    }
    let when = state.calendar.in_words(before.month);
    outcome.say(heading(&format!("{}: {when} is resolved", after.campaign.name)));
    outcome.say(table.text());
    outcome.say(sailings.join("\n"));
    let [resolved, next] = [before.month, state.month].map(|month| month.to_string());
    let month = json!({ "resolved": resolved, "next": next, "realms": realms, "voyages": voyages });
    outcome.list("months", [month]);
}
