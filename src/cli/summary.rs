//! Prints the summary of a month that has been resolved.

use serde_json::json;

use super::outcome::Outcome;
use super::terminal::{TextTable, bullets, heading, with_change};
use crate::base::{Morale, Name, Stocks, Word, count, joined, thousands};
use crate::game::campaign::CampaignData;
use crate::game::state::{Deed, Manoeuvre, Verdict};
use crate::game::turn::Accounts;
use crate::player::view::ranked_last_month;
use crate::referee::campaign_file::PlayedMonth;
use crate::render::month_story::{Purchases, month_story};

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
    let mut purchases = TextTable::new(&["Voyage", "Purchase", ">Roll", ">Target", "Result"]);
    for voyage in state.voyages.iter() {
        if voyage.manifest.is_empty() || before.in_port.binary_search(&voyage.name).is_err() {
            continue;
        }
        let lines = |verdict| voyage.manifest.iter().filter(|cargo| cargo.verdict == verdict).count();
        let [bought, failed, untried] = [Verdict::Bought, Verdict::Failed, Verdict::NotAttempted].map(lines);
        let name = voyage.name.to_string();
        voyages.push(json!({ "voyage": name, "bought": bought, "failed": failed, "not_attempted": untried }));
        for (place, cargo) in voyage.manifest.iter().enumerate() {
            let what =
                cargo.item.as_ref().map_or(cargo.goods.word().to_lowercase(), |item| format!("× {item}"));
            let [roll, target] =
                [cargo.roll, cargo.target].map(|number| number.map(thousands).unwrap_or_default());
            let voyage = if place == 0 { name.clone() } else { String::new() };
            purchases.row([
                voyage,
                format!("{} {what}", thousands(cargo.amount)),
                roll,
                target,
                cargo.verdict.to_string(),
            ]);
            purchases.flag(4, cargo.verdict == Verdict::Failed);
        }
    }

    let when = state.calendar.in_words(before.month);
    let story = month_story(&after.campaign, Purchases::LeftOut);
    let end = if after.campaign.is_over() { ", and the game is over" } else { "" };
    outcome.say(heading(&format!("{}: {when} is resolved{end}", after.campaign.name)) + &bullets(&story));
    outcome.say(purchases.text());
    outcome.say(table.without_empty_columns().text());
    if after.campaign.is_over() {
        outcome.say(standings(&after.campaign));
    }
    let [resolved, next] = [before.month, state.month].map(|month| month.to_string());
    let month =
        json!({ "resolved": resolved, "next": next, "realms": realms, "voyages": voyages, "story": story });
    outcome.list("months", [month]);
}

/// Sets out the standings that the players' last reports give, with everyone's Renown.
fn standings(campaign: &CampaignData) -> String {
    let ranked = ranked_last_month(campaign);
    let mut table = TextTable::new(&["Final standings", "Player", ">Renown"]);
    for &(renown, id) in &ranked {
        let realm = &campaign.state.realms[id];
        let rank = 1 + ranked.partition_point(|&(other, _)| other > renown);
        table.row([
            format!("{rank}. {}", realm.name),
            realm.player.as_ref().map(Name::to_string).unwrap_or_default(),
            thousands(renown),
        ]);
    }
    table.text()
}
