//! These checks find old names that a rename has left in cells which allow any name, and so are never looked up.

use std::collections::BTreeSet;

use super::provenance::RenamedNames;
use super::reader::{Lookup, TableReader};
use crate::base::{Code, Fault, Name, RowId};
use crate::game::state::{Goods, Parcel, State, Verdict, VoyageStatus, Ware};
use crate::tables::schema::codecs::Label;
use crate::tables::schema::tables::{
    self, CALENDAR, EFFECTS, EQUIPMENT, EVENT_TABLES, EVENTS, WrittenColumn,
};
use crate::tables::schema::{Choices, Column, TableSchema, column};

/// Finds what has been renamed since the program wrote the workbook, and reports each cell that has an old name.
pub fn check_cells(reader: &mut TableReader) {
    let lists = reader.provenance.columns().iter().filter(|written| !written.names.is_empty());
    let lists: Vec<WrittenColumn> = lists.cloned().collect();
    reader.renamed = lists.iter().filter_map(|written| renamed_in(reader, written)).collect();
    for schema in tables::ALL.iter().filter(|schema| !schema.is_rewritten) {
        for column in &schema.columns {
            if let Some(list) = list_named_by(schema, column) {
                check_column(reader, schema.sheet, column.name, list);
            }
        }
    }
}

/// Returns the names that a column has lost and gained, if they look like a rename. A mere removal does not, and nor
/// does a list that is mostly replaced, such as by another game's.
fn renamed_in(reader: &mut TableReader, written: &WrittenColumn) -> Option<RenamedNames> {
    let schema = tables::ALL.iter().find(|schema| written.sheet.is(schema.sheet) && !schema.is_rewritten)?;
    let sheet = schema.sheet;
    let column = schema.columns.iter().find(|it| written.column.is(it.name))?.name;
    let now: BTreeSet<Name> = reader.read_column(sheet, column, &Label::FREE).0.into_iter().collect();
    let then: BTreeSet<Name> = written.names.lines().map(Name::new).collect();
    let gone: Vec<Name> = then.difference(&now).cloned().collect();
    let new: Vec<Name> = now.difference(&then).cloned().collect();
    // A year has so few seasons that changing most of them still counts as renaming them.
    let is_replaced = sheet != CALENDAR.sheet && gone.len() * 2 > then.len() && gone.len() != new.len();
    (!gone.is_empty() && !new.is_empty() && !is_replaced).then_some(RenamedNames { sheet, column, gone, new })
}

/// Returns the sheet and column whose entries `column` may name in free text, if there is one.
fn list_named_by(schema: &TableSchema, column: &Column) -> Option<(&'static str, &'static str)> {
    match (&column.kind.choices, column.name) {
        (&Choices::SuggestedColumn(sheet, list), _) => Some((sheet, list)),
        // An event finds its choices by its Title, and an item is known to be in use by its effect's Source.
        (_, column::TITLE) if schema.sheet == EVENTS.sheet => Some((EVENT_TABLES.sheet, column::TITLE)),
        (_, column::SOURCE) if schema.sheet == EFFECTS.sheet => Some((EQUIPMENT.sheet, column::ITEM)),
        _ => None,
    }
}

fn check_column(reader: &mut TableReader, sheet: &str, column: &'static str, list: (&str, &str)) {
    if reader.renamed.iter().all(|renamed| (renamed.sheet, renamed.column) != list) {
        return;
    }
    let Lookup::Found(place) = reader.look_up(sheet) else { return };
    for row in reader.layout.tables[place].ids() {
        let typed = reader.value(row, column).shown();
        for name in [typed.as_str()].into_iter().chain(typed.split([';', '\n'])) {
            check_name(reader, row, column, list, &Name::new(name));
        }
    }
}

fn check_name(reader: &mut TableReader, row: RowId, column: &'static str, list: (&str, &str), name: &Name) {
    let has_lost_it =
        |it: &&RenamedNames| (it.sheet, it.column) == list && it.gone.binary_search(name).is_ok();
    let Some(RenamedNames { sheet, column: listed_under, new, .. }) = reader.renamed.iter().find(has_lost_it)
    else {
        return;
    };
    let renamed = if let [only] = &new[..] { format!("it \"{only}\"") } else { "it".into() };
    let cure = format!(
        "if you have renamed {renamed}, do so here too; or else put it back, or take it out of this row"
    );
    let fault = Fault::about_value(
        Code::UnknownName,
        name,
        &format!("is no longer under {listed_under} on {sheet}"),
        cure,
    );
    if !reader.is_on_a_default_sheet(row) {
        reader.error(row, column, fault);
    }
}

/// Reports the items that are on their way to a realm's Stores under an old name, by ship or by a deal.
pub fn check_goods_in_transit(reader: &mut TableReader, state: &State) {
    let items = (EQUIPMENT.sheet, column::ITEM);
    let at_sea = state.voyages.iter().filter(|voyage| voyage.status == VoyageStatus::Outbound);
    for cargo in at_sea.flat_map(|voyage| &voyage.manifest) {
        if let (Goods::Equipment, Verdict::Bought, Some(item)) = (cargo.goods, cargo.verdict, &cargo.item) {
            check_name(reader, cargo.row, column::ITEM, items, item);
        }
    }
    for offer in &state.offers {
        for (column, parcel) in [(column::GIVES, &offer.gives), (column::ASKS, &offer.asks)] {
            if let Parcel::Wares(_, Ware::Item(item)) = parcel {
                check_name(reader, offer.row, column, items, item);
            }
        }
    }
}
