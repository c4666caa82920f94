//! The Overview's table of realms, with their stocks, last month's changes, morale and this month's outlook.

use std::collections::HashMap;

use rust_xlsxwriter::FormatAlign::{Left, Right};
use rust_xlsxwriter::XlsxError;

use super::page::{
    FIRST, LAST, MOST_HEXES_FORESEEN, Overview, cell, coloured_text_format, row_height, text_format,
};
use crate::base::{Morale, Name, RealmId, Stock, Stocks, Word, count, first_few, joined, thousands};
use crate::formats::grid::Rgb;
use crate::game::campaign::CampaignData;
use crate::game::state::{State, Ware};
use crate::game::turn::{Accounts, Rehearsal};
use crate::render::style::{BAD, CAUTION, GOOD};

/// The text of a verdict, on up to two lines, and its text and background colours if it has any.
type StatusCell = (String, Option<(Rgb, Rgb)>);

const MORALE: u16 = LAST - 2;

/// The most of the referee's own counts that are shown below a realm's name.
const MOST_COUNTS: usize = 4;

pub fn write(
    overview: &mut Overview,
    campaign: &CampaignData,
    rehearsal: Option<&Rehearsal>,
) -> Result<(), XlsxError> {
    let state = &campaign.state;
    if state.realms.iter().len() == 0 {
        return Ok(());
    }
    let remark = match rehearsal {
        Some(_) => {
            "Changes are last month's. The outlook is for this month, on the orders in this workbook.".into()
        }
        None => format!(
            "With over {} hexes in realms there is no outlook here: run hexreeve check.",
            thousands(MOST_HEXES_FORESEEN as i64)
        ),
    };
    overview.heading("Realms", &remark)?;
    let stock_column = |stock: Stock| FIRST + 1 + 2 * stock as u16;
    let stocks = Stock::ALL
        .iter()
        .flat_map(|&stock| [(stock.word(), stock_column(stock), Right), ("", stock_column(stock) + 1, Left)]);
    let verdicts = (MORALE..).zip(["Morale", "Food outlook", "Defence outlook"]);
    let verdicts = verdicts.map(|(column, words)| (words, column, Left));
    let headers = [("Realm", FIRST, Left)].into_iter().chain(stocks).chain(verdicts);
    let headers: Vec<_> = headers.map(|(words, column, align)| (words, (column, column), align)).collect();
    overview.headers(&headers)?;

    let changes = changes(campaign);
    let name = text_format().set_bold().set_font_size(10);
    let amount = cell(Right).set_indent(0).set_num_format("#,##0_)_)").set_font_size(12).set_shrink();
    let change = cell(Left).set_indent(0).set_num_format("\"▲ \"#,##0;\"▼ \"#,##0;\"=\"").set_font_size(9);
    let [rise, fall] = [GOOD, BAD].map(|(colour, _)| change.clone().set_font_color(colour).set_shrink());
    for (id, realm) in state.realms.entries() {
        let sheet = &mut overview.sheet;
        let row = overview.row;
        let steward = realm.stewardship.stand_in(&campaign.rules.settings).map(Word::word);
        let rulers: Vec<&str> = realm.player.iter().map(Name::as_str).chain(steward).collect();
        let rulers = if rulers.is_empty() { String::new() } else { format!(" ({})", rulers.join("; ")) };
        let held = |count: &Name| format!("{} {count}", thousands(realm.holds(&Ware::Item(count.clone()))));
        let counts: Vec<String> = campaign.rules.counts().map(held).collect();
        let counts = joined(first_few(counts.into_iter(), MOST_COUNTS), "and");
        let called = format!("{}{rulers}\n{counts}", realm.name).trim_end().to_owned();
        sheet.text(row, FIRST, &called, &name)?;
        // The row is in a smaller font than the one that is measured.
        let mut points = row_height(&called, (FIRST, FIRST)) * 6 / 7;
        for &stock in Stock::ALL {
            let column = stock_column(stock);
            sheet.number(row, column, realm.stock(stock) as f64, &amount)?;
            match changes.get(&realm.name).map(|changes| changes[stock]) {
                Some(change) => {
                    sheet.number(row, column + 1, change as f64, if change < 0 { &fall } else { &rise })?
                }
                None => sheet.text(row, column + 1, "", &rise)?,
            }
        }
        let accounts = rehearsal.map(|rehearsal| &rehearsal.accounts[id]);
        let verdicts = [
            morale(state, id),
            accounts.map(food).unwrap_or_default(),
            accounts.map(defence).unwrap_or_default(),
        ];
        for (column, (words, colours)) in (MORALE..).zip(verdicts) {
            sheet.text(row, column, &words, &coloured_text_format(colours).set_font_size(10))?;
            points = points.max(row_height(&words, (column, column)).min(50) * 6 / 7);
        }
        overview.end_row(points)?;
    }
    Ok(())
}

/// Returns each realm's net change in each stock, added up from the Ledger.
pub fn changes(campaign: &CampaignData) -> HashMap<&Name, Stocks> {
    let mut changes: HashMap<&Name, Stocks> = HashMap::new();
    for rows in campaign.ledger.chunk_by(|above, below| above.realm == below.realm) {
        let sums = changes.entry(&rows[0].realm).or_default();
        for row in rows {
            sums[row.stock] = sums[row.stock].saturating_add(row.change);
        }
    }
    changes
}

fn morale(state: &State, realm: RealmId) -> StatusCell {
    let feeling = |morale| state.hexes_with_morale(realm, morale);
    let tell = |morales: [Morale; 2]| {
        let felt = morales.into_iter().filter(|&morale| feeling(morale) > 0);
        felt.map(|morale| format!("{} {morale}", thousands(feeling(morale)))).collect::<Vec<_>>().join(", ")
    };
    let restless = tell([Morale::Rebellious, Morale::Unstable]);
    let calm = tell([Morale::Loyal, Morale::Stable]);
    if !restless.is_empty() {
        let colours = if feeling(Morale::Rebellious) > 0 { BAD } else { CAUTION };
        return (format!("{restless}\n{calm}").trim_end().into(), Some(colours));
    }
    if calm.is_empty() { ("No hexes".into(), None) } else { (format!("Calm\n{calm}"), Some(GOOD)) }
}

fn food(accounts: &Accounts) -> StatusCell {
    let (verdict, colours) = match accounts.unfed_hexes {
        0 if accounts.food_needed == 0 => return ("Nobody to feed".into(), None),
        0 if accounts.harvest >= accounts.food_needed => ("Fed".into(), GOOD),
        0 => ("Living off its stores".into(), CAUTION),
        hexes => (format!("Hunger in {}", count(hexes, "hex", "hexes")), BAD),
    };
    let [harvest, needed] = [accounts.harvest, accounts.food_needed].map(thousands);
    (format!("{verdict}\nreaps {harvest}, eats {needed}"), Some(colours))
}

fn defence(accounts: &Accounts) -> StatusCell {
    let (verdict, colours) = if accounts.unpaid_units > 0 {
        ("Troops will desert", BAD)
    } else if accounts.defence_needed == 0 {
        return ("Nobody to guard".into(), None);
    } else if accounts.is_defence_thin() {
        ("Thin", CAUTION)
    } else {
        ("Guarded", GOOD)
    };
    let needed = thousands(accounts.defence_needed);
    (format!("{verdict}\nhas {}, needs {needed}", accounts.defence), Some(colours))
}
