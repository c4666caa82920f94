//! Lays a player's view out as sheets.

use super::tables::{self as own, CHOICES, GUIDE, STAMP};
use crate::schema::tables::*;
use crate::base::{Id, Name, RealmId, Stocks, capitalised, count, thousands};
use crate::grid::{Address, MOST_ROWS, Sheet, Style, Value};
use crate::schema::{defaults};
use crate::schema::columns::{Table};
use crate::schema::context::{Context, Gaps, Listing};
use crate::sheets::{Area, Book};
use crate::view::{PlayerView};
use super::{choices, guide, stamp};

/// Settings that only the referee's rolls use.
const REFEREES_SETTINGS: [&str; 5] =
    ["Default difficulty", "Neutral margin", "Event chance", "Charlatan chance", "Strength per danger point"];

/// The forms, what the player holds, last month's records, and the rules.
pub fn book(view: &PlayerView) -> Book {
    let mut sheets = Sheets { view, context: context(view), book: Book::default() };
    let title = Style { size: Some(16.0), is_bold: true, ..Style::default() };
    sheets.book.grid.styles = vec![title];
    sheets.forms();
    if view.has_realm() {
        sheets.realms();
    }
    if view.has_corporation() {
        sheets.table(&CORPORATIONS, view.corporations.iter().cloned());
        sheets.table(&VOYAGES, view.voyages.iter().cloned());
        sheets.table_if_any(&MANIFEST, view.voyages.each(|voyage| &voyage.manifest));
    }
    sheets.table(&own::LOG, view.log.iter().cloned());
    if view.has_realm() {
        sheets.table(&LEDGER, view.ledger.iter().cloned());
    }
    sheets.rules();
    sheets.table(&STAMP, stamp::rows(&view.stamp));
    sheets.book
}

fn context(view: &PlayerView) -> Context {
    let mut context = Context::default();
    context.grid = view.grid;
    let mut list = |listing, names: &mut dyn Iterator<Item = &Name>| {
        context.register(listing, names.cloned().collect(), Gaps::default())
    };
    let (rules, bands) = (&view.rules, || view.rules.modifiers.bands.iter());
    list(Listing::Realms, &mut view.realm_names.iter());
    list(Listing::Corporations, &mut view.corporations.iter().map(|corporation| &corporation.name));
    list(Listing::Voyages, &mut view.voyages.iter().map(|voyage| &voyage.name));
    list(Listing::TroopTypes, &mut rules.troop_types.iter().map(|kind| &kind.name));
    list(Listing::BuildingTypes, &mut rules.building_types.iter().map(|kind| &kind.name));
    list(Listing::Temperaments, &mut rules.temperaments.iter().map(|temperament| &temperament.name));
    list(Listing::Sizes, &mut bands().map(|band| &band.size));
    list(Listing::Qualities, &mut bands().map(|band| &band.quality));
    list(Listing::Rarities, &mut bands().map(|band| &band.rarity));
    context
}

struct Sheets<'a> {
    view: &'a PlayerView,
    context: Context,
    book: Book,
}

impl Sheets<'_> {
    fn forms(&mut self) {
        let view = self.view;
        self.titled(&ORDERS, orders_title(view), view.realms.each(|realm| &realm.orders));
        self.titled(&PURCHASES, purchases_title(view), view.voyages.each(|voyage| &voyage.purchases));
        if view.has_realm() {
            self.table(&GUIDE, guide::guide(&view.rules.settings));
        }
    }

    fn realms(&mut self) {
        let view = self.view;
        fn named<T>(view: &PlayerView, (realm, item): (RealmId, T)) -> (Name, T) {
            (view.realm_names[realm.index()].clone(), item)
        }
        self.table(&own::REALMS, view.realms.iter().cloned());
        self.table(&own::HEXES, view.realms.each(|realm| &realm.hexes).map(|row| named(view, row)));
        self.table(&own::KNOWLEDGE, view.realms.each(|realm| &realm.knowledge).map(|row| named(view, row)));
        self.table(&UNITS, view.realms.each(|realm| &realm.units));
        self.table(&BUILDINGS, view.realms.iter().flat_map(|realm| realm.buildings.iter().cloned()));
        self.table_if_any(
            &own::RESEARCH,
            view.realms.each(|realm| &realm.inquiries).map(|row| named(view, row)),
        );
        self.table_if_any(&EFFECTS, view.realms.each(|realm| &realm.effects));
        self.table_if_any(&STORES, view.realms.each(|realm| &realm.stores));
    }

    fn rules(&mut self) {
        let view = self.view;
        let rules = &view.rules;
        let (_, values) = RULE_SETTINGS.write(rules.settings.clone(), &self.context);
        // The meanings are the program's, since the referee's may hold remarks of their own.
        let settings = defaults::setting_rows().into_iter().zip(values).filter_map(|(row, value)| {
            let (rule, meaning) = row.meaning.split_once(": ")?;
            let is_needed = rule.starts_with(['P', 'A']) || view.has_realm();
            let meaning = capitalised(meaning);
            (is_needed && !REFEREES_SETTINGS.contains(&row.name.as_str())).then(|| SettingRow {
                value,
                meaning: meaning.into(),
                ..row
            })
        });
        self.table(&RULES, settings);
        if view.has_realm() {
            self.table(&BUILDING_TYPES, rules.building_types.iter().cloned());
            self.table(&TROOP_TYPES, rules.troop_types.iter().cloned());
            self.table(&SEARCHING, rules.searching.iter().cloned());
        }
        if view.has_corporation() {
            self.table(&MODIFIERS, rules.modifiers.bands.iter().cloned());
            self.table(&EQUIPMENT, rules.equipment.iter().cloned());
        }
        if view.has_realm() {
            self.table(&CHOICES, choices::offers(view).into_iter());
        }
    }

    fn table_if_any<R: Default>(&mut self, table: &Table<R>, items: impl Iterator<Item = R>) {
        let mut items = items.peekable();
        if items.peek().is_some() {
            self.table(table, items);
        }
    }

    fn table<R: Default>(&mut self, table: &Table<R>, items: impl Iterator<Item = R>) {
        self.titled(table, Vec::new(), items);
    }

    /// Writes the columns that a player's heading keeps, below a title if there is one.
    fn titled<R: Default>(&mut self, table: &Table<R>, title: Vec<String>, items: impl Iterator<Item = R>) {
        let (heading, declared) = (own::heading(table.sheet), table.heading());
        let places: Vec<_> = heading.columns.iter().map(|column| declared.position(column.name)).collect();
        let header = if title.is_empty() { 0 } else { title.len() as u32 + 1 };
        let mut sheet = Sheet::new(table.sheet);
        for (row, line) in (0..).zip(title) {
            let cell = sheet.cell_mut(Address::new(row, 0));
            (cell.value, cell.style) = (Value::text(line), (row == 0).then_some(0));
        }
        for (place, column) in (0..).zip(&heading.columns) {
            sheet.cell_mut(Address::new(header, place)).value = Value::text(column.name);
        }
        let mut last = header;
        // The workbook comes back as a return, which must be within the limits too.
        for item in items.take(MOST_ROWS - 1 - header as usize) {
            last += 1;
            let (_, mut values) = table.write(item, &self.context);
            for (column, place) in (0..).zip(&places) {
                match place.map(|place| std::mem::take(&mut values[place])) {
                    None | Some(Value::Empty) => {}
                    Some(value) => sheet.cell_mut(Address::new(last, column)).value = value,
                }
            }
        }
        let columns = (0..).take(places.len()).collect();
        let area =
            Area { sheet: table.sheet.into(), heading, header, last, gaps: 0, columns, choices: Vec::new() };
        self.book.grid.sheets.push(sheet);
        self.book.areas.push(area);
    }
}

/// A title stays in view as the form scrolls, so it can't be long.
const MOST_IN_TITLE: usize = 4;

fn orders_title(view: &PlayerView) -> Vec<String> {
    let mut lines = vec![format!("Orders for {}", view.month.in_words())];
    if !view.has_realm() {
        lines.push(
            "You hold no realm, so there is nothing to fill in here. Your form is the Purchases sheet."
                .into(),
        );
        return lines;
    }
    lines.push(
        "One order to a row, carried out from top to bottom. Pick an Order, and the last column says what else it \
         needs. Delete a row to cancel it."
            .into(),
    );
    lines.extend(view.realms.iter().take(MOST_IN_TITLE).map(|realm| {
        let Stocks { gold, subsistence, resource, .. } = realm.stocks.map(thousands);
        let accounts = &realm.outlook.accounts;
        format!(
            "{} has {gold} gold, {subsistence} Subsistence and {resource} Resource to spend. This month's Growth is \
             {} and its Decline is {}.",
            realm.name,
            count(accounts.growth, "family", "families"),
            thousands(accounts.decline)
        )
    }));
    if view.realms.iter().count() > MOST_IN_TITLE {
        lines.push("The Report has the same figures for your other realms.".into());
    }
    lines.push(guide::prices(&view.rules.settings));
    lines
}

fn purchases_title(view: &PlayerView) -> Vec<String> {
    let title = format!("Purchases for {}", view.month.in_words());
    let lines: &[&str] = match view.has_corporation() {
        true => &[
            "One lot to a row: Voyage, Type and Quantity are enough. A voyage In port sails as soon as it has a row here.",
            "Nothing is paid. Each lot is bought if a d20 comes up at or under its Target; larger, better and rarer \
             lots are harder to get.",
            "Each type gets one try per quality. Rarity, Price, Weight and the Quality of anything priced are the \
             referee's to set.",
        ],
        false => {
            &["You hold no corporation, so there is nothing to fill in here. Your form is the Orders sheet."]
        }
    };
    [title].into_iter().chain(lines.iter().map(|&line| line.into())).collect()
}
