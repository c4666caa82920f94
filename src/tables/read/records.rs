//! This file reads the records: Log, Ledger, History, Chronicle, Told, Returns, and the lists behind the dropdowns.

use std::collections::HashMap;

use crate::base::Name;
use std::collections::HashSet;

use super::reader::{Lookup, TableReader};
use crate::base::{RowId, Word};
use crate::game::campaign::CampaignData;
use crate::game::dice::RollName;
use crate::tables::headers;
use crate::tables::schema::column;
use crate::tables::schema::declaration::Table;
use crate::tables::schema::tables::{
    self, CHRONICLE, HISTORY, LEDGER, LOG, ORDER_NAMES, RETURNS, ROLLS, TOLD,
};

pub fn read(reader: &mut TableReader, campaign: &mut CampaignData) {
    for (id, mut row, is_valid) in read_pages(reader, &LOG, column::PHASE) {
        // A Log row is treated as secret whenever there is any doubt.
        row.is_secret |= !is_valid
            || !reader.has_column(id, column::SECRET)
            || RollName::parse(&row.roll).is_some_and(RollName::is_secret);
        campaign.log.push(row);
    }
    campaign.ledger = read_pages(reader, &LEDGER, column::STOCK)
        .into_iter()
        .filter(|&(_, _, is_valid)| is_valid)
        .map(|(_, row, _)| row)
        .collect();
    // Sorting by Sequence restores the month's own order if the referee has sorted the sheet (G5).
    campaign.log.sort_by_key(|row| row.sequence.unwrap_or(i64::MAX));
    campaign.ledger.sort_by_key(|row| row.sequence.unwrap_or(i64::MAX));
    campaign.history = reader.rows(&HISTORY).into_iter().map(|(_, row)| row).collect();
    campaign.history.sort_by(|a, b| (a.month, &a.realm).cmp(&(b.month, &b.realm)));
    let state = &mut campaign.state;
    let last_month = campaign.history.iter().filter(|row| state.calendar.next(row.month) == state.month);
    let renown: HashMap<&Name, Option<i64>> =
        last_month.map(|row| (&row.realm, row.ranked_renown())).collect();
    state.realms.iter_mut().for_each(|realm| realm.last_renown = renown.get(&realm.name).copied().flatten());
    let rolls = read_pages(reader, &ROLLS, column::ROLL).into_iter().filter(|&(_, _, is_valid)| is_valid);
    reader.layout.roll_rows = rolls.map(|(_, row, _)| row).collect();
    reader.layout.order_names =
        read_pages(reader, &ORDER_NAMES, column::ORDER).into_iter().map(|(_, row, _)| row).collect();
    campaign.chronicle = reader.rows(&CHRONICLE).into_iter().map(|(_, row)| row).collect();
    // Faults on this hidden sheet are not reported, since one costs at most an announcement in the Gazette.
    campaign.told = reader.rows_and_faults(&TOLD).0.into_iter().map(|(_, row)| row).collect();
    campaign.returns = reader.rows(&RETURNS).into_iter().map(|(_, row)| row).collect();
}

/// Reads "Log", "Log 2" and so on, and says of each row whether it is valid. No fault in a row is reported, since a
/// turn rewrites these sheets. A row without a valid `marker_column`, which the program always fills, is the referee's.
fn read_pages<R: Default + Send>(
    reader: &mut TableReader,
    table: &Table<R>,
    marker_column: &str,
) -> Vec<(RowId, R, bool)> {
    let mut rows = Vec::new();
    let schema = tables::schema_of(table.sheet);
    for page in 1.. {
        let name = tables::page_name(table.sheet, page);
        let is_ours = |sheet| page == 1 || headers::find(sheet, schema).0.is_some();
        if !reader.layout.grid.sheet(&name).is_some_and(is_ours) {
            break;
        }
        let lookup = reader.look_up_as(&name, schema);
        if lookup == Lookup::Absent {
            break;
        }
        let mut faulty = HashSet::new();
        let mut typed = Vec::new();
        let page = reader.rows_of(lookup, table, |id, column, _| {
            faulty.insert(id);
            typed.extend((column == marker_column).then_some(id));
        });
        let is_left_blank =
            |&id: &RowId| reader.value(id, marker_column).is_blank() && reader.has_column(id, marker_column);
        typed.extend(page.iter().map(|&(id, _)| id).filter(is_left_blank));
        reader.layout.typed_records.extend(typed);
        rows.extend(page.into_iter().map(|(id, row)| (id, row, !faulty.contains(&id))));
    }
    rows
}
