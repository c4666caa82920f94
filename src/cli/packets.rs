//! Prints the returns that came in and the packets that go out, for several commands.

use std::collections::BTreeSet;

use serde_json::json;

use super::outcome::Outcome;
use super::terminal::{TextTable, printable};
use crate::base::{joined, shortened, thousands, tidy};
use crate::referee::commands::drafts::Drafts;
use crate::referee::returns::MonthReturns;

/// Lists the returns that counted and the notes on them, which the referee might otherwise never see.
pub fn tell_returns(returns: &MonthReturns, outcome: &mut Outcome) {
    let mut table = TextTable::new(&["Orders from", "File", ">Orders", ">Purchases"]);
    let mut list = Vec::new();
    let mut notes = Vec::new();
    let mut row = |player: &str, file: &str, [orders, purchases]: [usize; 2]| {
        let counts = [orders, purchases].map(|number| thousands(number as i64));
        table.row([player.into(), file.into()].into_iter().chain(counts));
        list.push(json!({ "player": player, "file": file, "orders": orders, "purchases": purchases }));
    };
    for returned in returns.returns() {
        let player = returned.player.name.as_str();
        row(player, &returned.file, returned.form.counts());
        let in_words =
            |[on, note]: [String; 2]| printable(&format!("{player}, on {on}: {}", shortened(&note, 500)));
        notes.extend(returned.form.notes().into_iter().map(in_words));
    }
    for mail in returns.sorted.lines.iter().filter(|mail| mail.is_to_be_added()) {
        row(&mail.player, &mail.file, mail.counts());
    }
    for mail in returns.sorted.mail_texts.iter().filter(|mail| !mail.text.is_empty()) {
        notes.push(printable(&format!("{} writes: {}", mail.from, shortened(&tidy(&mail.text), 500))));
    }
    outcome.say(table.text());
    outcome.say(notes.join("\n"));
    outcome.field("returns", list);
}

/// Says whose drafts lack an address, and whose files have changed.
pub fn tell_drafts(drafts: &Drafts, outcome: &mut Outcome) {
    let Drafts { packets, changed_players, are_changes_in_doubt, is_by_mail } = drafts;
    outcome.field("players", packets);
    outcome.field("changed_players", changed_players);
    if !is_by_mail {
        return;
    }
    let unaddressed: BTreeSet<&String> =
        packets.iter().filter(|it| it.email.is_empty()).map(|it| &it.player).collect();
    if !unaddressed.is_empty() {
        let players = printable(&joined(unaddressed, "and"));
        outcome.say(format!("There is no Email for {players}, so type the address as you send the draft."));
    }
    let players = printable(&joined(changed_players, "and"));
    if changed_players.is_empty() {
        if !outcome.found.written.replaced.is_empty() && !packets.is_empty() {
            outcome.say("No player's report needs to be sent again.");
        }
    } else if *are_changes_in_doubt {
        outcome.say(format!(
            "An earlier run may have stopped part way, and changed the files for {players}, so send them again."
        ));
    } else {
        outcome.say(format!("The files for {players} have changed, so send them again."));
    }
}
