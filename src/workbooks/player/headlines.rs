//! The few lines that head the Report and make the text of the mail.

use crate::base::{Hex, Id, Morale, Stock, Word, count, joined, signed, thousands};
use crate::campaign::day_in_words;
use crate::state::{Verdict, Voyage, VoyageStatus};
use crate::turn::amount_of;
use crate::view::{OwnHex, PlayerView, RealmView};

pub fn greeting(view: &PlayerView) -> String {
    format!("Dear {},", view.player)
}

pub fn opening(view: &PlayerView) -> String {
    format!("It is {} in {}, and this is how things stand.", view.month.in_words(), view.campaign)
}

/// Which sheets to fill in.
pub fn request(view: &PlayerView) -> String {
    let forms = [(view.gives_orders(), "Orders"), (view.has_corporation(), "Purchases")];
    let forms: Vec<&str> =
        forms.into_iter().filter_map(|(is_theirs, form)| is_theirs.then_some(form)).collect();
    let sheets = if forms.len() == 1 { "sheet" } else { "sheets" };
    let to = view.referee_email.first().map(|address| format!(" to {address}")).unwrap_or_default();
    let by = view.deadline.map(|day| format!(" by {}", day_in_words(day))).unwrap_or_default();
    format!(
        "Please fill in the {} {sheets}, save the workbook and send it back{to}{by}. If you send nothing, the rows \
         that are there now will stand.",
        joined(forms, "and")
    )
}

pub fn headlines(view: &PlayerView) -> Vec<String> {
    let realms = view.realms.iter().flat_map(|realm| of_realm(realm, view));
    realms.chain(view.voyages.iter().map(|voyage| of_voyage(voyage, view))).collect()
}

/// "Saltings (0906)" for a hex of theirs, and "hex 0604" for any other.
pub fn place(hex: Hex, view: &PlayerView) -> String {
    let mut own = view.realms.iter().flat_map(|realm| &realm.hexes);
    match own.find(|land| land.hex == hex && !land.name.is_empty()) {
        Some(land) => format!("{} ({})", land.name, view.grid.label(hex)),
        None => format!("hex {}", view.grid.label(hex)),
    }
}

fn of_realm(realm: &RealmView, view: &PlayerView) -> Vec<String> {
    let name = &realm.name;
    let stocks = Stock::ALL.iter().zip(realm.stocks.values()).map(|(&stock, now)| {
        let mut rows = view.ledger.iter().filter(|row| row.realm == *name && row.stock == stock);
        // From the figure brought forward, so that the referee's corrections count too.
        let change = rows.next().map(|first| format!(" ({})", signed(now - (first.balance - first.change))));
        amount_of(now, stock) + &change.unwrap_or_default()
    });
    let mut lines = vec![format!("{name} has {}.", joined(stocks, "and"))];

    type Trouble = fn(&OwnHex) -> bool;
    let troubles: [(Trouble, &str); 3] = [
        (|land| land.morale == Some(Morale::Rebellious), "There is rebellion in"),
        (|land| land.morale == Some(Morale::Unstable), "There is unrest in"),
        (|land| land.unfed_months > 0 && land.morale != Some(Morale::Rebellious), "People went hungry in"),
    ];
    for (is_troubled, trouble) in troubles {
        let places: Vec<_> =
            realm.hexes.iter().filter(|land| is_troubled(land)).map(|land| place(land.hex, view)).collect();
        lines.extend((!places.is_empty()).then(|| format!("{trouble} {}.", joined(places, "and"))));
    }
    if !realm.events.is_empty() {
        let titles = joined(realm.events.iter().map(|event| format!("\"{}\"", event.heading)), "and");
        lines.push(format!(
            "{titles} {} your answer.",
            if realm.events.len() == 1 { "awaits" } else { "await" }
        ));
    }
    let ahead = &realm.outlook.accounts;
    let dangers = [
        (ahead.unfed_hexes > 0, "go hungry"),
        (ahead.unpaid_units > 0, "lose troops to desertion"),
        (ahead.is_defence_thin(), "be too thinly guarded to keep bandits away"),
    ];
    let dangers: Vec<&str> =
        dangers.into_iter().filter_map(|(looms, danger)| looms.then_some(danger)).collect();
    if !dangers.is_empty() {
        lines.push(format!("Unless your orders change, {name} will {}.", joined(dangers, "and")));
    }
    lines
}

fn of_voyage(voyage: &Voyage, view: &PlayerView) -> String {
    let name = &voyage.name;
    let when = match voyage.months_left {
        ..=1 => "this month".to_owned(),
        2 => "next month".to_owned(),
        months => format!("in {} months", thousands(months - 1)),
    };
    let colony =
        voyage.colony.map(|colony| format!(" for {}", view.realm_names[colony.index()])).unwrap_or_default();
    match voyage.status {
        VoyageStatus::InPort => {
            format!("{name} is in port, with {} to fill{colony}.", count(voyage.slots, "slot", "slots"))
        }
        VoyageStatus::Outbound => {
            let lots = voyage.manifest.iter().filter(|cargo| cargo.verdict == Verdict::Bought).count();
            format!(
                "{name} is at sea with {}{colony}, and unloads {when}.",
                count(lots as i64, "lot", "lots")
            )
        }
        VoyageStatus::Returning => format!("{name} is on the way back, and makes port {when}."),
        VoyageStatus::Done => format!("{name} sails no more."),
    }
}
