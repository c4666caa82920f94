//! Lays a player's view out as sheets.

use super::as_sent::AsSent;
use super::purses::Purse;
use super::returned::Form;
use super::tables::{CHOICES, GUIDE, HELPS, PRICES, STAMP};
use super::{choices, costs, guide, stamp, tables as own};
use crate::base::{Address, Id, Name, RealmId, Stocks, capitalised, count, thousands};
use crate::formats::grid::{MOST_ROWS, RowLayout, Sheet, Style, Value};
use crate::game::rules::TroopType;
use crate::game::state::Listing;
use crate::player::view::PlayerView;
use crate::tables::schema::column;
use crate::tables::schema::context::Context;
use crate::tables::schema::declaration::Table;
use crate::tables::schema::defaults::EXPLANATIONS;
use crate::tables::schema::tables::*;
use crate::tables::{OutputBook, TableArea};

/// Makes a player's workbook: the forms, what the player holds, last month's records, and the rules.
pub fn book(view: &PlayerView) -> OutputBook {
    let (mut sheets, as_sent) = unstamped(view);
    let stamp = stamp::rows(&view.stamp, as_sent, &sheets.book.grid);
    sheets.table(&STAMP, stamp);
    sheets.book
}

/// Makes every table but the Stamp, and also returns the digests of the forms.
fn unstamped(view: &PlayerView) -> (BookBuilder<'_>, Option<AsSent>) {
    let book = OutputBook { is_for_player: true, ..OutputBook::default() };
    let mut sheets = BookBuilder { view, context: context(view), book };
    let title = Style { size: Some(16.0), is_bold: true, ..Style::default() };
    sheets.book.grid.styles = vec![title];
    sheets.forms();
    let as_sent = Form::going_out(&sheets.book.grid);
    sheets.fill(ORDERS.sheet, costs::running_costs(view));
    sheets.fill(PURCHASES.sheet, costs::purchase_odds(&view.voyages, &view.quotes));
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
    (sheets, as_sent)
}

/// Makes an empty order form with the lists that its formulas look up, for the referee's own Orders sheet.
pub fn order_help(view: &PlayerView) -> OutputBook {
    let mut sheets = BookBuilder { view, context: context(view), book: OutputBook::default() };
    sheets.table(&ORDERS, std::iter::empty());
    sheets.table(&GUIDE, guide::guide(view));
    sheets.lists();
    sheets.book
}

/// Returns the names of the visible tables that differ between two views, or `None` if no table differs at all.
pub fn changed_tables(before: &PlayerView, now: &PlayerView) -> Option<Vec<String>> {
    let [old, new] = [before, now].map(|view| unstamped(view).0.book.grid);
    fn values(sheet: &Sheet) -> impl Iterator<Item = (Address, &Value)> {
        sheet.cells().map(|(at, cell)| (at, &cell.value))
    }
    let differs = |sheet: &&Sheet| old.sheet(&sheet.name).is_none_or(|old| values(old).ne(values(sheet)));
    let changed: Vec<&str> = new.sheets.iter().filter(differs).map(|sheet| sheet.name.as_str()).collect();
    if changed.is_empty() && old.sheets.len() == new.sheets.len() && before.stamp == now.stamp {
        return None;
    }
    let hidden = [CHOICES.sheet, PRICES.sheet, own::PURSES.sheet];
    Some(changed.into_iter().filter(|sheet| !hidden.contains(sheet)).map(String::from).collect())
}

fn context(view: &PlayerView) -> Context {
    let own = [
        (Listing::Realms, view.realm_names.clone()),
        (Listing::Corporations, view.corporations.iter().map(|held| held.name.clone()).collect()),
        (Listing::Voyages, view.voyages.iter().map(|voyage| voyage.name.clone()).collect()),
    ];
    Context::from_listings(view.grid, own.into_iter().chain(view.rules.listings.clone()))
}

struct BookBuilder<'a> {
    view: &'a PlayerView,
    context: Context,
    book: OutputBook,
}

impl BookBuilder<'_> {
    fn forms(&mut self) {
        let view = self.view;
        self.titled(&ORDERS, orders_title(view), view.orders.iter().cloned());
        self.titled(&PURCHASES, purchases_title(view), view.voyages.each(|voyage| &voyage.purchases));
        self.hide_referees_columns();
        self.table_if_any(&GUIDE, guide::guide(view));
    }

    /// Hides the columns of Purchases that are the referee's to set. The form's formulas still need their cells.
    fn hide_referees_columns(&mut self) {
        let (Some(sheet), Some(area)) = (self.book.grid.sheets.last_mut(), self.book.areas.last()) else {
            return;
        };
        let roll = (!self.view.rules.settings.players_roll_their_own_dice).then_some(column::ROLL);
        let hidden = [column::RARITY, column::PRICE, column::WEIGHT].into_iter().chain(roll);
        sheet.widths.extend(hidden.filter_map(|name| area.column(name)).map(|place| (place, 0.0)));
    }

    /// Fills a table's computed columns, which have no field in its row type. `rows` gives the cells by column name.
    fn fill(&mut self, sheet: &str, rows: impl IntoIterator<Item = Vec<(&'static str, Value)>>) {
        let Some((area, place)) = self.book.area(sheet).cloned().zip(self.book.grid.position(sheet)) else {
            return;
        };
        for (row, cells) in (area.header + 1..=area.last).zip(rows) {
            for (column, value) in
                cells.into_iter().filter_map(|(name, value)| Some((area.column(name)?, value)))
            {
                self.book.grid.sheets[place].cell_mut(Address::new(row, column)).value = value;
            }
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
        let research = view.realms.each(|realm| &realm.research);
        self.table_if_any(&own::RESEARCH, research.map(|row| named(view, row)));
        self.table_if_any(&EFFECTS, view.realms.each(|realm| &realm.effects));
        self.table_if_any(&STORES, view.realms.each(|realm| &realm.stores));
        self.table_if_any(&own::OFFERS, view.offers.iter().cloned());
        self.table_if_any(&own::RELATIONS, view.war_view.standings.iter().cloned());
        self.table_if_any(&own::SIGHTINGS, view.war_view.sightings.iter().cloned());
    }

    fn rules(&mut self) {
        let view = self.view;
        let rules = &view.rules;
        let (_, values) = RULE_SETTINGS.write(rules.settings.clone(), &self.context);
        let settings = RULE_SETTINGS.schema().columns.into_iter().zip(values).zip(&*EXPLANATIONS);
        let given = settings.zip(&rules.are_settings_given).filter(|&(_, &is_given)| is_given);
        let rows = given.map(|(((setting, value), explanation), _)| SettingRow {
            name: Name::new(setting.name),
            value,
            meaning: capitalised(&explanation.meaning).into(),
            ..SettingRow::default()
        });
        self.table(&own::RULES, rows);
        self.table_if_any(&BUILDING_TYPES, rules.building_types.iter().cloned());
        let helps = rules.building_types.iter().map(|plan| vec![(HELPS, Value::text(guide::helps(plan)))]);
        self.fill(BUILDING_TYPES.sheet, helps);
        self.table_if_any(&own::CALENDAR, rules.months.iter().cloned());
        self.table_if_any(&own::TERRAIN, rules.terrains.iter().cloned());
        self.table_if_any(&TROOP_TYPES, rules.troop_types.iter().cloned());
        let place = |kind: &TroopType| rules.loss_order.iter().position(|name| *name == kind.name);
        let losses = rules
            .troop_types
            .iter()
            .filter_map(place)
            .map(|place| vec![(column::LOSS_ORDER, Value::Number(place as f64 + 1.0))]);
        self.fill(TROOP_TYPES.sheet, losses);
        self.table_if_any(&SEARCHING, rules.searching.iter().cloned());
        self.table_if_any(&MODIFIERS, rules.modifiers.iter().cloned());
        self.table_if_any(&LEVELS, rules.levels.iter().cloned());
        // The formulas on Purchases look items up on Equipment, so that sheet is written even if it is empty.
        if view.has_corporation() {
            self.table(&EQUIPMENT, rules.equipment.iter().cloned());
        }
        self.lists();
    }

    /// Writes the hidden lists behind the order form.
    fn lists(&mut self) {
        let view = self.view;
        self.table(&CHOICES, choices::rows(view));
        if view.has_realm() {
            self.table(&PRICES, costs::prices(view));
            self.table(&own::PURSES, view.realms.iter().map(|realm| Purse::new(realm, view)));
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

    /// Writes a table with only the columns that players may see, below the lines of `title` if there are any.
    fn titled<R: Default>(&mut self, table: &Table<R>, title: Vec<String>, items: impl Iterator<Item = R>) {
        let schema = own::schema_of(table.sheet);
        let declared = table.schema();
        let places: Vec<_> = schema.columns.iter().map(|column| declared.position(column.name)).collect();
        let header = if title.is_empty() { 0 } else { title.len() as u32 + 1 };
        let mut sheet = Sheet::new(table.sheet);
        for (row, line) in (0..).zip(title) {
            let cell = sheet.cell_mut(Address::new(row, 0));
            cell.value = Value::text(line);
            cell.style = (row == 0).then_some(0);
        }
        if header > 0 {
            sheet
                .row_layouts
                .extend([(0, RowLayout::with_height(22.0)), (header - 1, RowLayout::with_height(6.0))]);
        }
        for (place, column) in (0..).zip(&schema.columns) {
            sheet.cell_mut(Address::new(header, place)).value = Value::text(column.name);
        }
        let mut last = header;
        // The workbook comes back as a return, so it must stay within the row limit for reading.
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
        self.book.grid.sheets.push(sheet);
        self.book.areas.push(TableArea { last, ..TableArea::new(table.sheet, schema, header, columns) });
    }
}

const OVER: &str = "The game is over, so there is nothing to fill in.";

/// The most realms whose stocks the Orders title lists. The title stays in view on scrolling, so it must be short.
const MOST_IN_TITLE: usize = 4;

fn orders_title(view: &PlayerView) -> Vec<String> {
    let mut lines = vec![format!("Orders for {}", view.month_in_words())];
    if view.ending.is_some() {
        lines.push(OVER.into());
        return lines;
    }
    let advice: &[&str] = if view.has_realm() {
        &[
            "One order to a row, carried out from the top. Delete a row to cancel it. To write a letter, pick Message.",
            "Pick an Order, and the form says what it needs, what it costs and what is left. Red means that you can't pay.",
        ]
    } else {
        &[
            "Pick an Order, and the form says what it needs. To write a letter, pick Message. Your ships are stocked on the Purchases sheet.",
        ]
    };
    lines.extend(advice.iter().map(|&line| line.into()));
    lines.extend(view.realms.iter().take(MOST_IN_TITLE).map(|realm| {
        let Stocks { gold, subsistence, resource, .. } = realm.to_spend().map(thousands);
        let accounts = &realm.outlook.accounts;
        let counts: String =
            realm.counts.iter().map(|(name, held)| format!(", {} {name}", thousands(*held))).collect();
        format!(
            "{} has {gold} gold{counts}, {subsistence} Subsistence and {resource} Resource to spend. \
             This month's Growth is {} and its Decline is {}.",
            realm.name,
            count(accounts.growth, "family", "families"),
            thousands(accounts.decline)
        )
    }));
    if view.realms.iter().count() > MOST_IN_TITLE {
        lines.push("The Report has the same figures for your other realms.".into());
    }
    lines
}

fn purchases_title(view: &PlayerView) -> Vec<String> {
    let title = format!("Purchases for {}", view.month_in_words());
    let lines: &[&str] = if view.ending.is_some() {
        &[OVER]
    } else if view.has_corporation() {
        &[
            "One lot to a row: Voyage, Type and Quantity are enough. A voyage In port sails as soon as it has a row here.",
            "Nothing is paid. Each lot is bought if a d20 comes up at or under its Target; larger, better and rarer \
             lots are harder to get.",
            "Each type gets one try per quality. An item with a price has the Quality of that price.",
        ]
    } else {
        &["You hold no corporation, so there is nothing to fill in here. Your form is the Orders sheet."]
    };
    [title].into_iter().chain(lines.iter().map(|&line| line.into())).collect()
}
