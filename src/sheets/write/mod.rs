//! Lays a campaign out as sheets, in the places where its tables were found.

mod additions;
mod placing;
mod settings;

use super::columns::{Column, Heading, Table};
use super::context::Context;
use super::tables::{self, *};
use super::{Choices, Layout};
use crate::base::{List, RealmId, RowId, VoyageId, Word, thousands};
use crate::campaign::{Campaign, LogRow, Realm, Source, Voyage};
use crate::dice::RollName;
use crate::grid::{Address, Code, Grid, MOST_ROWS, Place, Problem, Sheet, Value};
use additions::Losses;

/// A workbook's cells, and where its tables are among them.
#[derive(Clone, Debug, Default)]
pub struct Book {
    pub grid: Grid,
    pub areas: Vec<Area>,
}

/// A table as written.
#[derive(Clone, Debug)]
pub struct Area {
    pub sheet: String,
    pub heading: &'static Heading,
    pub header: u32,
    /// Its last row, or the header if it has none.
    pub last: u32,
    /// How many rows down to the last hold nothing of the table's.
    pub gaps: u32,
    /// For each declared column.
    pub columns: Vec<u16>,
    /// Dropdowns for single cells, on the sheets of settings.
    pub choices: Vec<(Address, Choices)>,
}

impl Area {
    pub fn column(&self, name: &str) -> Option<u16> {
        self.heading.position(name).map(|place| self.columns[place])
    }

    pub fn declared(&self) -> impl Iterator<Item = (u16, &'static Column)> {
        self.columns.iter().copied().zip(&self.heading.columns)
    }
}

impl Book {
    pub fn area(&self, sheet: &str) -> Option<&Area> {
        self.areas.iter().find(|area| area.heading.sheet == sheet)
    }
}

/// A row's id and its cells in the declared order.
type Cells = (RowId, Vec<Value>);

/// The book, with a warning for anything of the referee's that it can't hold.
pub fn write(campaign: &Campaign, layout: &Layout) -> Result<(Book, Vec<Problem>), Problem> {
    let mut writer = Writer {
        layout,
        context: Context::of(&campaign.state, &campaign.rules),
        written: Vec::new(),
        losses: Losses::of(layout),
    };
    writer.records(campaign);
    writer.entries(campaign);
    writer.state(campaign);
    writer.rules(campaign);
    writer.finish()
}

struct Writer<'a> {
    layout: &'a Layout,
    context: Context,
    written: Vec<(Sheet, Area)>,
    losses: Losses,
}

/// Each item of each realm, with the realm's id.
fn of_realms<'a, T: Clone + 'a>(
    realms: &'a List<RealmId, Realm>,
    items: fn(&Realm) -> &[T],
) -> impl Iterator<Item = (RealmId, T)> {
    realms.entries().flat_map(move |(id, realm)| items(realm).iter().map(move |item| (id, item.clone())))
}

fn of_voyages<'a, T: Clone + 'a>(
    voyages: &'a List<VoyageId, Voyage>,
    items: fn(&Voyage) -> &[T],
) -> impl Iterator<Item = (VoyageId, T)> {
    voyages.entries().flat_map(move |(id, voyage)| items(voyage).iter().map(move |item| (id, item.clone())))
}

impl Writer<'_> {
    fn records(&mut self, campaign: &Campaign) {
        let layout = self.layout;
        let cited = |row: &LogRow| match row.source {
            Some(Source::Row(id)) => {
                LogRow { source: Some(Source::Cell(layout.cite(id).into())), ..row.clone() }
            }
            _ => row.clone(),
        };
        self.pages(&LOG, campaign.log.iter().map(cited));
        self.pages(&LEDGER, campaign.ledger.iter().cloned());
        // The oldest months make way at the row limit.
        let history = &campaign.history;
        let first_kept = history
            .len()
            .checked_sub(self.room(HISTORY.sheet) + 1)
            .map_or(0, |last| history.partition_point(|row| row.month <= history[last].month));
        self.table(&HISTORY, history[first_kept..].iter().cloned());
    }

    fn entries(&mut self, campaign: &Campaign) {
        let state = &campaign.state;
        self.table(
            &ORDERS,
            of_realms(&state.realms, |realm| &realm.orders).map(|(realm, order)| (realm, order.form)),
        );
        self.table(&PURCHASES, of_voyages(&state.voyages, |voyage| &voyage.purchases));
        self.table(&EVENTS, of_realms(&state.realms, |realm| &realm.events));
        self.table(&DICE, state.entered_rolls.iter().cloned());
    }

    fn state(&mut self, campaign: &Campaign) {
        let (state, lands) = (&campaign.state, campaign.state.map.lands());
        self.campaign_settings(campaign);
        self.table(&REALMS, state.realms.iter().cloned());
        self.table(&HEXES, lands.iter().cloned());
        self.table(
            &FEATURES,
            lands.iter().flat_map(|land| land.features.iter().map(|feature| (land.hex, feature.clone()))),
        );
        self.table(&KNOWLEDGE, of_realms(&state.realms, |realm| &realm.knowledge));
        self.table(&UNITS, of_realms(&state.realms, |realm| &realm.units));
        self.table(
            &BUILDINGS,
            lands.iter().flat_map(|land| land.buildings.iter().map(|building| (land.hex, building.clone()))),
        );
        self.table(&RESEARCH, of_realms(&state.realms, |realm| &realm.research));
        self.table(&EFFECTS, of_realms(&state.realms, |realm| &realm.effects));
        self.table(&CORPORATIONS, state.corporations.iter().cloned());
        self.table(&VOYAGES, state.voyages.iter().cloned());
        self.table(&MANIFEST, of_voyages(&state.voyages, |voyage| &voyage.manifest));
        self.table(&STORES, of_realms(&state.realms, |realm| &realm.stores));
        self.table(&RETURNS, campaign.returns.iter().cloned());
    }

    fn rules(&mut self, campaign: &Campaign) {
        let rules = &campaign.rules;
        self.rule_settings(&rules.settings);
        self.table(&MODIFIERS, rules.modifiers.bands.iter().cloned());
        self.table(&EQUIPMENT, rules.equipment.iter().cloned());
        self.table(&SEARCHING, rules.searching.iter().cloned());
        self.table(&TEMPERAMENTS, rules.temperaments.iter().cloned());
        self.table(&TERRAIN, rules.terrain.iter().cloned());
        self.table(&TROOP_TYPES, rules.troop_types.iter().cloned());
        self.table(&BUILDING_TYPES, rules.building_types.iter().cloned());
        self.table(&TOPICS, rules.topics.iter().cloned());
        self.table(&EVENT_TABLES, rules.events.iter().cloned());
        let row_of = |name| {
            self.layout.roll_rows.iter().find(|row| row.name == name).map_or(RowId::NEW, |row| row.row)
        };
        let rolls: Vec<RollRow> =
            RollName::ALL.iter().map(|&name| RollRow { row: row_of(name), name }).collect();
        self.table(&ROLLS, rolls.into_iter());
    }

    fn table<R: Default>(&mut self, table: &Table<R>, items: impl Iterator<Item = R>) {
        let rows = items.map(|item| table.write(item, &self.context)).collect();
        self.place(table.sheet, tables::heading(table.sheet), rows);
    }

    /// How many rows of a table fit on its sheet, below its title and header.
    fn room(&self, sheet: &str) -> usize {
        MOST_ROWS - 1 - self.layout.table(sheet).map_or(0, |found| found.header)
    }

    fn pages<R: Default>(&mut self, table: &Table<R>, items: impl Iterator<Item = R>) {
        let mut items = items.peekable();
        for page in 1.. {
            let name = tables::page_name(table.sheet, page);
            let rows =
                items.by_ref().take(self.room(&name)).map(|item| table.write(item, &self.context)).collect();
            self.place(&name, tables::heading(table.sheet), rows);
            if items.peek().is_none() {
                break;
            }
        }
    }

    fn finish(self) -> Result<(Book, Vec<Problem>), Problem> {
        let is_too_long = |sheet: &&Sheet| {
            sheet.rows.len() > MOST_ROWS
                || sheet.rows.last().is_some_and(|row| row.number > Address::LAST.row)
        };
        if let Some(sheet) = self.written.iter().map(|(sheet, _)| sheet).find(is_too_long) {
            let place = Place { sheet: Some(sheet.name.clone()), ..Place::file(self.layout.file()) };
            let cause =
                format!("{} would grow past the limit of {} rows", sheet.name, thousands(MOST_ROWS as i64));
            return Err(Problem::error(
                Code::TooLarge,
                place,
                cause,
                "delete rows that are no longer needed",
            ));
        }
        let (sheets, areas) = self.written.into_iter().unzip();
        let warnings = self.losses.warning(self.layout).into_iter().collect();
        Ok((Book { grid: additions::among_own_sheets(sheets, self.layout), areas }, warnings))
    }
}
