//! Decides which tabs of the referee's workbook are hidden. One that the referee has shown or hidden stays so.

use std::collections::BTreeSet;

use crate::base::Format;
use crate::formats::grid::{Row, Sheet};
use crate::game::campaign::{CampaignData, GamePart};
use crate::tables::book::TableArea;
use crate::tables::layout::Layout;
use crate::tables::schema::TabGroup;
use crate::tables::schema::tables::{AS_WRITTEN, CORPORATIONS, REALMS, ROLLS};
use crate::tables::schema::tabs::{TabUse, TableTab};

/// A table as it is written, with its place on its sheet.
type WrittenTable = (Sheet, TableArea);

/// Returns whether a table's tab is to be hidden. `usual_rules` are the rule tables as the workbook's own format had
/// them by default, and are needed only for an upgrade.
pub fn is_hidden(
    written: &WrittenTable,
    campaign: &CampaignData,
    layout: &Layout,
    usual_rules: &[WrittenTable],
) -> bool {
    let (sheet, area) = written;
    let tab = TableTab::for_sheet(area.schema.sheet);
    let is_wanted = tab.usage == TabUse::Shown && campaign.plays(tab.part);
    let Some(found) = layout.table(&sheet.name).filter(|found| found.sheet < layout.own_sheets) else {
        let was_deleted = layout.grid.original.is_some() && layout.grid.sheet(AS_WRITTEN.sheet).is_some();
        return !is_wanted || was_deleted && area.last == area.header;
    };
    // A CSV file doesn't say whether its tab was hidden.
    if layout.grid.sheets[found.sheet].file.is_some()
        || is_wanted && has_just_begun(tab.part, campaign, layout)
    {
        return !is_wanted;
    }
    let is_upgraded = layout.format < Format::Three && tab.usage != TabUse::Internal;
    sheet.is_hidden || is_upgraded && !is_wanted && !may_be_typed_in(written, layout, usual_rules)
}

/// Whether a half of the game has been given its first row since the workbook was read, as by `join`.
fn has_just_begun(part: GamePart, campaign: &CampaignData, layout: &Layout) -> bool {
    let (sheet, rows) = match part {
        GamePart::Realms => (REALMS.sheet, campaign.state.realms.iter().len()),
        GamePart::Ships => (CORPORATIONS.sheet, campaign.state.corporations.iter().len()),
        GamePart::Every | GamePart::Colonies => return false,
    };
    rows > 0 && layout.table(sheet).is_none_or(|found| found.ids.is_empty())
}

/// Whether the referee may have typed in a table. Older formats kept no record of that, so any row of the game counts.
fn may_be_typed_in(written: &WrittenTable, layout: &Layout, usual_rules: &[WrittenTable]) -> bool {
    let (sheet, area) = written;
    let schema = area.schema;
    let has_typed_rows = if schema.is_rewritten || schema.sheet == ROLLS.sheet {
        let mut rows = layout.table(&sheet.name).into_iter().flat_map(|found| found.ids());
        rows.any(|row| layout.typed_records.contains(&row))
    } else if schema.group == TabGroup::Rules {
        let usual = usual_rules.iter().find(|(_, usual)| usual.schema.sheet == schema.sheet);
        usual.is_none_or(|usual| contents(usual, layout.format) != contents(written, layout.format))
    } else {
        area.last > area.header
    };
    has_typed_rows || area.header > 0 || layout.has_additions(&sheet.name)
}

/// Returns a table's rows as text, in the columns that `format` had.
fn contents((sheet, area): &WrittenTable, format: Format) -> BTreeSet<Vec<String>> {
    let cells = |row: &Row| {
        area.declared()
            .filter(|(_, column)| column.since <= format)
            .map(|(place, _)| row.value(place).shown())
            .collect()
    };
    sheet.rows.iter().filter(|row| row.number > area.header).map(cells).collect()
}
