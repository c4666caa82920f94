//! This module turns a grid of cells into a campaign. It reads names first, then rows, and then checks across rows.

mod calendar;
mod dangling;
mod dealings;
mod entries;
mod events;
mod house_rules;
mod knowledge;
mod lines;
pub mod loose_row;
mod map;
mod missing_columns;
mod missing_sheets;
mod orders;
mod own_names;
mod provenance;
mod reader;
mod realms;
mod records;
mod references;
mod refused_rows;
mod repeated_errors;
mod rules;
mod settings;
mod sheet_names;
mod topics;
mod voyages;
mod war;

pub use entries::{Strictness, respell_item};
pub use reader::REFUSED_CLAUSE;
pub use settings::{change_setting, short_seed};

use super::layout::Layout;
use super::schema::column;
use super::schema::context::Context;
use super::schema::tables::{CampaignSettings, EQUIPMENT, ORDER_TYPES, ORDERS, VOYAGES, schema_of};
use super::upgrade_result::Upgraded;
use crate::base::{Address, Calendar, Format, Problem};
use crate::formats::grid::{Grid, OUR_MARK, Sheet, Value};
use crate::game::campaign::CampaignData;
use crate::game::knowledge::KnownNames;
use crate::game::rules::Rules;
use crate::game::state::{Listing, State, Voyage};
use crate::game::turn::{Order, Submission};
use reader::TableReader;

/// Returns the campaign with its layout and any warnings. If any problem is an error, it returns only the problems.
pub fn read(
    Upgraded { mut grid, was, warnings }: Upgraded,
    strictness: Strictness,
) -> Result<(CampaignData, Layout, Vec<Problem>), Vec<Problem>> {
    super::drawn::set_aside(&mut grid);
    grid.sheets.iter_mut().for_each(forget_marks);
    grid.names.retain(|(name, _)| !name.rsplit('!').next().unwrap_or(name).starts_with(OUR_MARK));
    let mut reader = TableReader::new(grid);
    reader.format = was;
    reader.layout.format = was;
    warnings.into_iter().for_each(|warning| reader.report(warning));
    missing_sheets::check_files(&mut reader);
    reader.provenance = missing_sheets::provenance(&mut reader);
    let header = settings::header(&mut reader)?;
    sheet_names::check(&mut reader);
    missing_sheets::check(&mut reader);
    let defaults = header.defaults.and_then(Format::numbered).unwrap_or_default();
    reader.add_default_sheets(defaults);
    dangling::check_cells(&mut reader);
    map::register_numbers(&mut reader);
    let rules = rules::read(&mut reader, defaults);
    for listing in [Listing::Realms, Listing::Corporations, Listing::Voyages] {
        reader.register(listing);
    }
    let mut state = State {
        month: header.month,
        calendar: reader.context.calendar.clone(),
        grid: reader.context.grid,
        map: map::read(&mut reader),
        ..State::default()
    };
    references::check_features(&mut reader, &state.map, &rules);
    realms::read(&mut reader, &mut state, &rules);
    voyages::read(&mut reader, &mut state);
    dealings::read(&mut reader, &mut state);
    dangling::check_goods_in_transit(&mut reader, &state);
    war::read(&mut reader, &mut state, &rules);
    let submission = entries::read(&mut reader, &mut state, &rules, strictness);
    realms::check_for_remarks(&mut reader, &state, &submission);

    let mut campaign = CampaignData {
        name: header.name,
        seed: header.seed,
        game: header.game,
        last_month: header.last_month,
        mailing: header.mailing,
        rules,
        defaults,
        state,
        submission,
        ..CampaignData::default()
    };
    records::read(&mut reader, &mut campaign);
    reader.finish().map(|(layout, warnings)| (campaign, layout, warnings))
}

/// Reads only the Campaign sheet and the calendar, so that the referee can be mailed even if other sheets have errors.
pub fn read_header(upgraded: Upgraded) -> Result<(CampaignSettings, Calendar, Layout), Vec<Problem>> {
    let mut reader = TableReader::new(upgraded.grid);
    let header = settings::header(&mut reader)?;
    let calendar = reader.context.calendar.clone();
    reader.finish().map(|(layout, _)| (header, calendar, layout))
}

/// Reads a player's Orders and Purchases into `known`, replacing those that it had, and returns the problems. `known`
/// is a campaign that holds only what that player knows.
pub fn read_choices(grid: Grid, known: &mut CampaignData, names: &KnownNames) -> Vec<Problem> {
    let mut reader = TableReader::new(grid);
    reader.context = Context::new(&known.state, &known.rules);
    reader.context.has_every_hex = true;
    known.state.voyages.iter_mut().for_each(|voyage| voyage.purchases.clear());
    let entered_rolls = std::mem::take(&mut known.submission.entered_rolls);
    known.submission = Submission::default();
    known.submission.entered_rolls = entered_rolls;
    // The lines on a form have been made into rows already, and any that is left is not understood.
    let lines = lines::WholeLines::default();
    orders::read(&mut reader, &mut known.submission, &known.state, &known.rules, Some(names), &lines);
    for (realm, player) in known.submission.mentions().strangers {
        known.state.realms[realm].name = player;
    }
    entries::read_purchases(&mut reader, &mut known.state, &known.rules, &lines);
    reader.into_problems()
}

/// Reads rows of Orders that are on no sheet, each given as its cells. A row that can't be read gives `None`.
pub fn read_orders(rows: &[&[Value]], campaign: &CampaignData, names: &KnownNames) -> Vec<Option<Order>> {
    let CampaignData { state, rules, .. } = campaign;
    let header: Vec<Value> = schema_of(ORDERS.sheet).columns.iter().map(|it| Value::text(it.name)).collect();
    let mut sheet = Sheet::new(ORDERS.sheet);
    for (row, cells) in (0..).zip([&header[..]].iter().chain(rows)) {
        for (column, value) in (0..).zip(*cells).filter(|(_, value)| !value.is_blank()) {
            sheet.cell_mut(Address::new(row, column)).value = value.clone();
        }
    }
    let mut reader = TableReader::new(Grid { sheets: vec![sheet], ..Grid::default() });
    reader.context = Context::new(state, rules);
    reader.context.has_every_hex = true;
    let mut submission = Submission::default();
    orders::read(&mut reader, &mut submission, state, rules, Some(names), &lines::WholeLines::default());
    let mut orders = vec![None; rows.len()];
    for order in submission.orders() {
        let row = reader.layout.row(order.form.row).map(|(_, row)| row.number as usize);
        if let Some(place) = row.and_then(|row| orders.get_mut(row.checked_sub(1)?)) {
            *place = Some(order.clone());
        }
    }
    orders
}

/// Reads only a workbook's order types, equipment and voyages, which decide what cells its orders and purchases use.
/// Faults in them are ignored here, and are reported when the whole workbook is read.
pub fn read_row_dependencies(grid: &Grid) -> (Rules, Vec<Voyage>) {
    let names = [ORDER_TYPES.sheet, EQUIPMENT.sheet, VOYAGES.sheet];
    let sheets = names.iter().filter_map(|name| grid.sheet(name)).cloned().collect();
    let mut reader = TableReader::new(Grid { sheets, ..Grid::default() });
    reader.add_default_sheets(Format::Two);
    let order_types = reader.rows(&ORDER_TYPES).into_iter().map(|(_, kind)| kind).collect();
    let equipment = reader.rows(&EQUIPMENT);
    let equipment = reader.unique(equipment, column::ITEM, |listed| listed.item.clone());
    let voyages = reader.rows(&VOYAGES).into_iter().map(|(_, voyage)| voyage).collect();
    (Rules { order_types, equipment, ..Rules::default() }, voyages)
}

/// Removes the notes and colours that `collect` puts on faulty cells, so that they aren't kept as the referee's own.
fn forget_marks(sheet: &mut Sheet) {
    let is_ours = |note: &str| note.strip_prefix(OUR_MARK).is_some_and(|rest| rest.starts_with(':'));
    let marked: Vec<Address> =
        sheet.notes.iter().filter(|(_, note)| is_ours(note)).map(|(&cell, _)| cell).collect();
    for cell in marked {
        sheet.notes.remove(&cell);
        sheet.unread_styles.retain(|span| !span.holds(cell));
        sheet.cell_mut(cell).style = None;
    }
}

/// Returns the rules that a new campaign starts with.
pub fn default_rules() -> Rules {
    rules_of_format(Format::NEWEST)
}

/// Returns the rules that a campaign of the given format started with.
pub fn rules_of_format(format: Format) -> Rules {
    let mut reader = TableReader::new(Grid::default());
    reader.add_default_sheets(format);
    let rules = rules::read(&mut reader, format);
    reader.finish().map(|_| rules).expect("the templates have no errors")
}
