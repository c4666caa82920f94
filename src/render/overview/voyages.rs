//! The Overview's table of voyages, which says where each one is and what it carries.

use rust_xlsxwriter::FormatAlign::Left;
use rust_xlsxwriter::XlsxError;

use super::page::{FIRST, LAST, Overview, row_height, text_format};
use crate::base::{Word, count, thousands};
use crate::game::state::{State, Verdict, Voyage, VoyageStatus};

const COLUMNS: [(&str, (u16, u16)); 5] = [
    ("Voyage", (FIRST, FIRST)),
    ("Corporation", (FIRST + 1, FIRST + 4)),
    ("Colony", (FIRST + 5, FIRST + 8)),
    ("Status", (LAST - 2, LAST - 2)),
    ("Hold", (LAST - 1, LAST)),
];

pub fn write(overview: &mut Overview, state: &State) -> Result<(), XlsxError> {
    let is_shown = |voyage: &&Voyage| voyage.status != VoyageStatus::Done || !voyage.manifest.is_empty();
    let mut voyages = state.voyages.iter().filter(is_shown).peekable();
    if voyages.peek().is_none() {
        return Ok(());
    }
    overview.heading("Voyages", "")?;
    let has_colonies = state.realms.iter().next().is_some();
    let header = |header| if header == "Colony" && !has_colonies { "" } else { header };
    overview.headers(&COLUMNS.map(|(words, columns)| (header(words), columns, Left)))?;
    let formats = [text_format().set_bold(), text_format()];
    for voyage in voyages {
        let buyer = &state.corporations[voyage.corporation];
        let cells = [
            voyage.name.to_string(),
            format!("{}, wealth {}", buyer.name, buyer.wealth),
            voyage.colony.map(|realm| state.realms[realm].name.to_string()).unwrap_or_default(),
            status(voyage),
            hold(voyage),
        ];
        let mut points = 0;
        for (text, (_, columns)) in cells.iter().zip(COLUMNS) {
            overview.sheet.merged_text(
                overview.row,
                columns,
                text,
                &formats[usize::from(columns.0 > FIRST)],
            )?;
            points = points.max(row_height(text, columns));
        }
        overview.end_row(points)?;
    }
    Ok(())
}

fn status(voyage: &Voyage) -> String {
    match voyage.status {
        _ if voyage.will_sail() => "Sails this month".into(),
        _ if voyage.will_unload() => "Unloads this month".into(),
        VoyageStatus::Outbound | VoyageStatus::Returning => {
            format!("{}, {}", voyage.status, count(voyage.months_left.max(1), "month", "months"))
        }
        status => status.word().into(),
    }
}

fn hold(voyage: &Voyage) -> String {
    let slots = count(voyage.slots, "slot", "slots");
    let bought = || voyage.manifest.iter().filter(|cargo| cargo.verdict == Verdict::Bought);
    match (voyage.purchases.len(), voyage.manifest.len()) {
        (lines, _) if voyage.will_sail() => {
            format!("{slots}; {} to check", count(lines as i64, "line", "lines"))
        }
        (_, 0) => format!("{slots}, empty"),
        (_, lines) => {
            let filled = thousands(bought().filter_map(|cargo| cargo.slots).fold(0, i64::saturating_add));
            let verb = if voyage.status == VoyageStatus::Outbound { "Carries" } else { "Carried" };
            let lines = count(lines as i64, "line", "lines");
            format!("{verb} {filled} of {slots}; {} of {lines} bought", bought().count())
        }
    }
}
