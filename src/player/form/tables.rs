//! Declares the tables of a player's workbook. Some are for players only, and the rest are cut down from the referee's.

use std::sync::LazyLock;

use super::choices::ChoiceRow;
use super::costs::{EARLIER, NAMED, NUMBER, PAID_BY, PRICE_ROW, PriceRow, REALM_NUMBER, SPENT, TIMES};
use super::guide::GuideRow;
use super::purses::{ITEMS, Purse};
use crate::base::{Format, Name, Stocks, Text, Way, Ways, Word, capitalised};
use crate::game::rules::CalendarMonth;
use crate::game::turn::OrderKind;
use crate::game::turn::orders::common::OrderCell;
use crate::player::view::{
    ForceView, KnownHex, OpenOffer, OwnHex, PlayerLogRow, RealmView, RelationView, ResearchView, TerrainView,
};
use crate::tables::drawn::MAP;
use crate::tables::schema::codecs::{
    ConsequencesCodec, CourseCodec, Decimal, HexNumber, Label, OneLine, OneOf, Prose, Raw, Share, Whole,
};
use crate::tables::schema::column::{COST, HELP};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::tables::{self, BUILDING_TYPES, ORDERS, PURCHASES, SettingRow, TROOP_TYPES};
use crate::tables::schema::{Choices, Column, Need, Shape, TabGroup, TableSchema, column};

/// Returns whether a header belongs to one of the computed columns that only a player's order form has.
pub fn is_worked_out(header: &str) -> bool {
    WORKED_OUT.iter().any(|column| column.name == header) || header.starts_with(CHOICE)
}

/// The header of the hidden column of Orders that says which list on Choices feeds a row's dropdown.
pub const LIST: &str = "List";
/// The start of the headers of the hidden columns that hold a row's copy of its list.
pub const CHOICE: &str = "Choice ";

/// The computed columns of a player's order form. The columns after [`HELP`] are hidden.
static WORKED_OUT: LazyLock<Vec<Column>> = LazyLock::new(|| {
    let column = |name, shape: Shape, note| Column::new(name, Need::Derived, shape.into(), note);
    let note = "What the order costs if it is carried out. The form can price only the usual spellings; your receipt prices the rest.";
    let mut columns = vec![column(COST, Shape::Prose, note)];
    let note = "What the realm has after this row. Red is more than it has: the order would be refused, and cost nothing. A question mark follows a cost that is not known.";
    columns.extend(SPENT.map(|(_, left, _)| column(left, Shape::Whole, note)));
    let note = "It fills itself in when you pick an Order. The Guide sheet says more.";
    columns.push(column(HELP, Shape::Prose, note));
    let steps = [REALM_NUMBER, NUMBER, NAMED, PRICE_ROW, EARLIER, TIMES]
        .into_iter()
        .chain(SPENT.map(|(.., cost)| cost))
        .chain(ITEMS.iter().flat_map(|item| [item.cost, item.left]))
        .chain([PAID_BY, LIST]);
    columns.extend(steps.map(|name| column(name, Shape::Whole, "")));
    columns
});

pub const HELPS: &str = "Helps";
/// The name of a sheet that shows several small tables together, as [`RULEBOOK`] does. Their own sheets are hidden.
pub const HOLDINGS: &str = "Holdings";
pub const RULEBOOK: &str = "Rulebook";

/// The name of the sheet that holds the month's report, which is prose and not a table.
pub const REPORT: &str = "Report";

/// The sheets that may be visible, in order. If too many are of use, the last are hidden, as every other sheet is.
pub const TABS: [&str; 12] = [
    REPORT,
    ORDERS.sheet,
    PURCHASES.sheet,
    MAP,
    HEXES.sheet,
    KNOWLEDGE.sheet,
    HOLDINGS,
    GUIDE.sheet,
    RULEBOOK,
    LOG.sheet,
    SIGHTINGS.sheet,
    tables::LEDGER.sheet,
];

/// The sheets that a player fills in.
pub const FORMS: [&str; 2] = [ORDERS.sheet, PURCHASES.sheet];

/// Lists the sheets that a player sees but is not meant to fill in.
pub fn reference_sheets() -> impl Iterator<Item = &'static str> {
    TABS.into_iter().filter(|sheet| !FORMS.contains(sheet))
}

pub const GUIDE: Table<GuideRow> = Table::new("Guide", TabGroup::Entry, Format::One, guide);

fn guide(c: &mut Columns, advice: &mut GuideRow) {
    c.need(column::ORDER, &mut advice.order, Label::FREE, "Pick it under Order on the Orders sheet.");
    c.take("What it does", &mut advice.does, Prose, "With this campaign's own numbers.");
    c.take(column::FILL_IN, &mut advice.needs, Prose, "The other cells of its row. Leave the rest blank.");
    c.take(column::COST, &mut advice.cost, Prose, "Paid from what is in hand, before the month's income.");
    let note = "What the order costs beyond its price.";
    c.take(column::ALSO_COSTS, &mut advice.other_costs, Prose, note).since(Format::Three);
}

pub const CHOICES: Table<ChoiceRow> = Table::new("Choices", TabGroup::Rules, Format::One, choices);

/// Declares the columns of Choices. A column that is named after an order lists the Details which that order takes.
fn choices(c: &mut Columns, ChoiceRow { hex, details, order: offered, giver }: &mut ChoiceRow) {
    let note = "A list behind the order form's dropdowns.";
    c.take(column::HEX, hex, OneLine, note);
    details.resize(OrderKind::ALL.len(), Text::default());
    for (&order, cell) in OrderKind::ALL.iter().zip(details) {
        if !order.is_referees() && tables::cell_prompt(order, OrderCell::Detail).is_some() {
            c.take(order.word(), cell, OneLine, note);
        }
    }
    c.take(column::ORDER, offered, OneLine, note);
    c.take(column::REALM, giver, OneLine, note);
}

pub const PRICES: Table<PriceRow> = Table::new("Prices", TabGroup::Rules, Format::Two, prices);

fn prices(c: &mut Columns, row: &mut PriceRow) {
    let note = "The list behind the order form's running cost.";
    c.need(column::ORDER, &mut row.order, Label::FREE, note);
    c.take(column::DETAIL, &mut row.detail, OneLine, note);
    c.take(column::PER, &mut row.per, OneOf::called("a measure"), note);
    for (stock, ..) in SPENT {
        c.take(stock.word(), &mut row.price[stock], Decimal::VALUE, note);
    }
    c.take(column::KEY, &mut row.key, OneLine, note);
    for (columns, each) in ITEMS.iter().zip(&mut row.items) {
        c.take(columns.amount, each, Decimal::VALUE, note);
    }
    c.take(column::NEEDS, &mut row.needs, OneLine, note);
    c.maybe(column::LIMIT, &mut row.limit, Whole::COUNT, note);
    c.take(column::LATER, &mut row.later, Whole::COUNT, note).since(Format::Three);
    c.take(column::ONLY_IF, &mut row.condition, OneLine, note).since(Format::Three);
}

pub const PURSES: Table<Purse> = Table::new("Purses", TabGroup::Rules, Format::Two, purses);

fn purses(c: &mut Columns, Purse { realm, stocks, items }: &mut Purse) {
    let note = "What the order form's running cost starts from, once the Calendar has had its way.";
    c.need(column::REALM, realm, Label::FREE, note);
    for (stock, ..) in SPENT {
        c.take(stock.word(), &mut stocks[stock], Whole::COUNT, note);
    }
    for (columns, (name, held)) in ITEMS.iter().zip(items) {
        c.take(columns.name, name, Label::FREE, note);
        c.take(columns.amount, held, Whole::COUNT, note);
    }
}

pub const CALENDAR: Table<CalendarMonth> = Table::new("Calendar", TabGroup::Rules, Format::Two, calendar);

fn calendar(c: &mut Columns, month: &mut CalendarMonth) {
    c.need(column::MONTH, &mut month.number, Whole::COUNT, "Its number in the year.");
    c.need(column::NAME, &mut month.name, Label::FREE, "What it is called.");
    c.maybe(column::SEASON, &mut month.season, Label::FREE, "Some events come only in their season.");
    let note = "What befalls every realm as that month begins.";
    c.take(column::EACH_MONTH, &mut month.each_month, ConsequencesCodec, note);
}

pub const OFFERS: Table<OpenOffer> = Table::new("Offers", TabGroup::State, Format::Two, offers);

fn offers(c: &mut Columns, offer: &mut OpenOffer) {
    c.need(column::FROM, &mut offer.from, Label::FREE, "The realm that has made the offer.");
    c.need(column::TO, &mut offer.to, Label::FREE, "The realm that can accept it.");
    c.need(column::OFFER, &mut offer.number, Whole::COUNT, "Its number, for an Accept order's Amount.");
    c.need(column::GIVES, &mut offer.gives, OneLine, "What is offered.");
    c.need(column::ASKS, &mut offer.asks, OneLine, "What is wanted for it.");
    c.need(column::MONTHS_LEFT, &mut offer.months_left, Whole::MONTHS, "To accept it in, this one included.");
}

pub const RELATIONS: Table<RelationView> = Table::new("Relations", TabGroup::State, Format::Two, relations);

fn relations(c: &mut Columns, standing: &mut RelationView) {
    let note = "Yours, or one whose wars and alliances are public.";
    c.need(column::REALM, &mut standing.realm, Label::FREE, note);
    c.need(column::TOWARDS, &mut standing.other, Label::FREE, "The other realm.");
    let note =
        "At war while either wishes it, or is at war with the other's ally. Allies while both wish it.";
    c.take("Standing", &mut standing.now, OneOf::called("a wish"), note);
    let [mut ours, mut theirs]: [Text; 2] =
        standing.wishes.as_ref().map(|wishes| wishes.each_ref().map(|it| it.in_words())).unwrap_or_default();
    c.take("Your wish", &mut ours, OneLine, "A Declare order changes it.");
    c.take("Their wish", &mut theirs, OneLine, "As they have declared it.");
    let note = "Months, this one included, in which the other can't declare war or have it declared.";
    c.take("Safe for", &mut standing.safe_for, Whole::MONTHS.hide_zero_if(true), note);
}

pub const SIGHTINGS: Table<ForceView> = Table::new("Sightings", TabGroup::State, Format::Two, sightings);

fn sightings(c: &mut Columns, force: &mut ForceView) {
    c.need(column::REALM, &mut force.seen_by, Label::FREE, "The realm of yours that saw them.");
    c.take("Seen", &mut force.seen, OneLine, "Those seen in this month are there now. The rest may be gone.");
    c.need(column::HEX, &mut force.hex, HexNumber, "Where they were last seen.");
    c.need(column::WHOSE, &mut force.whose, Label::FREE, "The realm whose troops they are.");
    c.take(column::KIND, &mut force.kind, OneLine, "Their troop types.");
    c.take(column::SIZE, &mut force.size, Label::FREE, "As near as your people can count.");
    c.take(column::MEN, &mut force.men, OneLine, "How many fit men that size holds.");
}

pub const TERRAIN: Table<TerrainView> = Table::new("Terrain", TabGroup::Rules, Format::Two, terrain);

fn terrain(c: &mut Columns, row: &mut TerrainView) {
    let TerrainView { terrain, yields: [subsistence, resource], going } = row;
    c.need(column::TERRAIN, terrain, Label::FREE, "One that your people have seen.");
    c.take("Subsistence value", subsistence, OneLine, "What a survey tends to find.");
    c.take("Resource value", resource, OneLine, "What a survey tends to find.");
    c.take(column::GOING, going, OneLine, "What it costs a marching unit in Speed to enter.");
}

pub const STAMP: Table<SettingRow> = Table::new("Stamp", TabGroup::Rules, Format::One, stamp);

fn stamp(c: &mut Columns, row: &mut SettingRow) {
    let note = "This sheet tells the referee's program whose orders these are. Leave it as it is.";
    c.need(column::SETTING, &mut row.name, Label::FREE, note);
    c.need_column(column::VALUE, &mut row.meaning, OneLine, note);
}

pub const REALMS: Table<RealmView> = Table::new("Realms", TabGroup::State, Format::One, realms);

fn realms(c: &mut Columns, realm: &mut RealmView) {
    c.need(column::REALM, &mut realm.name, Label::FREE, "A realm of yours.");
    c.maybe(column::CAPITAL, &mut realm.capital, HexNumber, "The hex that you rule from.");
    let Stocks { gold, subsistence, resource, families } = &mut realm.stocks;
    c.take(column::GOLD, gold, Whole::GOLD, "Gold in hand.");
    c.take(column::SUBSISTENCE, subsistence, Whole::SUBSISTENCE, "Food in store.");
    c.take(column::RESOURCE, resource, Whole::RESOURCE, "Timber, stone, ore and other goods in store.");
    c.take(column::FAMILIES, families, Whole::FAMILIES, "In all its hexes.");
    let note = "Effects included. It helps events end well and makes rebellion less likely.";
    c.take("Morale rating", &mut realm.morale_rating, Whole::MODIFIER, note);
    let note = "Months, this one included, in which it can't declare war or have it declared.";
    c.take("Safe for", &mut realm.safe_for, Whole::MONTHS.hide_zero_if(true), note).since(Format::Two);
    let note =
        "How many were conquered from it and not yet made up. It pays nothing for that many new hexes.";
    c.take("Hexes lost", &mut realm.hexes_lost, Whole::HEXES.hide_zero_if(true), note).since(Format::Three);
    c.take("Ruler", &mut realm.ruler, Label::FREE, "The name that signs its letters.").since(Format::Three);
}

pub const HEXES: Table<(Name, OwnHex)> = Table::new("Hexes", TabGroup::State, Format::One, hexes);

fn hexes(c: &mut Columns, (realm, land): &mut (Name, OwnHex)) {
    c.need(column::HEX, &mut land.hex, HexNumber, "Column and then row, as on the Map.");
    c.take(column::NAME, &mut land.name, OneLine, "What the place is called.");
    c.need(column::TERRAIN, &mut land.terrain, Label::FREE, "The lie of the land.");
    c.need(column::REALM, realm, Label::FREE, "The realm of yours that owns it.");
    c.take(column::FAMILIES, &mut land.families, Whole::FAMILIES, "How many families live here.");
    let note = "How many of them work on Resource. The rest farm. An Assign order changes it.";
    c.take(column::RESOURCE_WORKERS, &mut land.resource_workers, Whole::FAMILIES, note);
    let [subsistence, resource] = &mut land.values;
    let note = "What one farming family now harvests a month.";
    c.maybe("Subsistence value", subsistence, Decimal::VALUE, note);
    c.maybe("Resource value", resource, Decimal::VALUE, "What one Resource worker now gathers a month.");
    let note = "Where a value is not the land's own: that, and what has changed it.";
    c.take(column::WHY, &mut land.why, Prose, note).since(Format::Two);
    let note = "A Loyal hex can give a Boon. An Unstable one breeds trouble. A Rebellious one yields nothing \
                until you Attack and retake it.";
    c.maybe(column::MORALE, &mut land.morale, OneOf::called("a state of morale"), note);
    c.take(column::GOOD_MONTHS, &mut land.good_months, Whole::MONTHS, "In a row, towards becoming Loyal.");
    let note = "In a row. A long famine breeds rebellion.";
    c.take(column::UNFED_MONTHS, &mut land.unfed_months, Whole::MONTHS, note);
    let note = "Months without a grievance until it is Stable again.";
    c.maybe("Unstable for", &mut land.unstable_for, Whole::MONTHS, note);
    let note = "It builds up with famine and bad events while the hex is Unstable.";
    c.take("Rebellion chance", &mut land.rebellion_chance, Share::CHANCE, note);
    ways(c, &mut land.ways);
}

fn ways(c: &mut Columns, ways: &mut Ways) {
    let note = "Whether a river runs through the hex, or the sides that it leaves by.";
    c.take(Way::River.word(), &mut ways.river, CourseCodec, note).since(Format::Three);
    let note = "Whether a road does. A step from one hex of a road to the next has Going 1.";
    c.take(Way::Road.word(), &mut ways.road, CourseCodec, note).since(Format::Three);
}

pub const KNOWLEDGE: Table<(Name, KnownHex)> =
    Table::new("Knowledge", TabGroup::State, Format::One, knowledge);

fn knowledge(c: &mut Columns, (realm, known): &mut (Name, KnownHex)) {
    c.need(column::REALM, realm, Label::FREE, "The realm of yours that knows it.");
    c.need(column::HEX, &mut known.hex, HexNumber, "Column and then row, as on the Map.");
    c.maybe(column::TERRAIN, &mut known.terrain, Label::FREE, "Blank if nobody of yours has seen it.");
    c.maybe(column::OWNER, &mut known.owner, Label::FREE, "The realm that holds it, as far as you know.");
    c.maybe(column::FEATURE, &mut known.feature, Label::FREE, "Blank for a row about the hex itself.");
    let note = "A hex must be Surveyed before you Claim it. A feature must be Located before you Attack it.";
    c.maybe(column::STATUS, &mut known.status, OneOf::called("a state of knowledge"), note);
    let note = "The feature's, as last seen.";
    c.maybe(column::ATTITUDE, &mut known.attitude, OneOf::called("an attitude"), note);
    let [subsistence, resource] = &mut known.values;
    c.maybe("Subsistence value", subsistence, Decimal::VALUE, "As it was reported to you.");
    c.maybe("Resource value", resource, Decimal::VALUE, "As it was reported to you.");
    c.take(column::DESCRIPTION, &mut known.description, Prose, "What your people saw.");
    let note = "When your people last saw it. Beyond your borders, things may have changed since.";
    c.take("Seen", &mut known.seen, OneLine, note).since(Format::Two);
    let mut looks: Text = known.size.map(|size| capitalised(&size.in_words())).unwrap_or_default().into();
    let note = "How strong a threat looked. One foot soldier has an Attack of about 1.";
    c.take("Looks", &mut looks, OneLine, note).since(Format::Three);
    ways(c, &mut known.ways);
}

pub const RESEARCH: Table<(Name, ResearchView)> =
    Table::new("Research", TabGroup::State, Format::One, research);

fn research(c: &mut Columns, (realm, inquiry): &mut (Name, ResearchView)) {
    c.need(column::REALM, realm, Label::FREE, "Whose research it is.");
    c.need(column::FIELD, &mut inquiry.field, Label::FREE, "What a Research order names.");
    let note = "Funding, or Discovered.";
    c.take(column::STATUS, &mut inquiry.status, OneOf::called("a state of research"), note);
    c.take("Funded", &mut inquiry.funded, Whole::GOLD, "Gold paid so far.");
    let mut hint: Text = inquiry.hint.map(|hint| format!("It {hint}.")).unwrap_or_default().into();
    c.take("How it stands", &mut hint, OneLine, "As your scholars judge it.").since(Format::Two);
    let note = "Nobody knows what it is until it is discovered.";
    c.maybe(column::TOPIC, &mut inquiry.topic, Label::FREE, note);
    c.take(column::REWARD, &mut inquiry.reward, Prose, "What it has done for you.");
    c.take(column::TEXT, &mut inquiry.text, Prose, "What was found.");
}

pub const LOG: Table<PlayerLogRow> = Table::new("Log", TabGroup::Record, Format::One, log);

fn log(c: &mut Columns, row: &mut PlayerLogRow) {
    c.take(column::PHASE, &mut row.phase, OneOf::called("a phase"), "The part of the month.");
    c.need(column::REALM, &mut row.owner, Label::FREE, "The realm or corporation of yours concerned.");
    c.maybe(column::HEX, &mut row.hex, HexNumber, "Where.");
    c.take(column::WHAT_HAPPENED, &mut row.sentence, Prose, "Last month in full, with the working.");
    c.take(column::ROLL, &mut row.roll, OneLine, "The roll's name, if it was one that players see.");
    c.take(column::SUBJECT, &mut row.subject, OneLine, "What the roll was for.");
    c.take(column::DICE, &mut row.dice, OneLine, "The dice.");
    c.maybe(column::RESULT, &mut row.result, Whole::COUNT, "What they showed.");
    c.take(column::TARGET, &mut row.target, Prose, "What they needed, and the sum behind it.");
}

/// The settings that a player may read. The Meaning is the program's text, as the referee's may hold private remarks.
pub const RULES: Table<SettingRow> = Table::new("Rules", TabGroup::Rules, Format::One, rules);

fn rules(c: &mut Columns, row: &mut SettingRow) {
    c.need(column::SETTING, &mut row.name, Label::FREE, "One of the campaign's rules.");
    let note = "As the referee has it. Changing it here changes nothing.";
    c.need_column(column::VALUE, &mut row.value, Raw, note);
    c.take(column::MEANING, &mut row.meaning, Prose, "What the setting does.");
}

/// Every table that a player can be sent: the players' own tables, then the referee's less their secret columns.
static ALL: LazyLock<Vec<TableSchema>> = LazyLock::new(|| {
    let own = [
        GUIDE.schema(),
        CHOICES.schema(),
        PRICES.schema(),
        PURSES.schema(),
        CALENDAR.schema(),
        OFFERS.schema(),
        RELATIONS.schema(),
        SIGHTINGS.schema(),
        TERRAIN.schema(),
        STAMP.schema(),
        REALMS.schema(),
        HEXES.schema(),
        KNOWLEDGE.schema(),
        RESEARCH.schema(),
        LOG.schema(),
        RULES.schema(),
    ];
    let shared = tables::ALL.iter().map(|schema| schema.narrowed(Column::is_for_players));
    own.into_iter().chain(shared).map(for_players).collect()
});

pub fn sheets() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|schema| schema.sheet)
}

/// Returns the schema of the player's table on `sheet`. Panics if there is no such table, which is a bug.
pub fn schema_of(sheet: &str) -> &'static TableSchema {
    ALL.iter().find(|schema| schema.sheet == sheet).expect("every player's table is listed in ALL")
}

/// Adapts a table for players: it gains their header notes and computed columns, and only the forms keep dropdowns.
fn for_players(mut schema: TableSchema) -> TableSchema {
    let is_orders = schema.sheet == ORDERS.sheet;
    for Column { name, kind, note, players_note, .. } in &mut schema.columns {
        *note = players_note.unwrap_or(note);
        match *name {
            column::ORDER | column::REALM if is_orders => kind.choices = Choices::Column(CHOICES.sheet, name),
            column::HEX if is_orders => kind.choices = Choices::SuggestedColumn(CHOICES.sheet, name),
            _ if is_orders || schema.sheet == PURCHASES.sheet => {}
            _ => kind.choices = Choices::Any,
        }
    }
    if is_orders {
        schema.columns.extend(WORKED_OUT.iter().cloned());
    } else if schema.sheet == BUILDING_TYPES.sheet {
        let note = "Whether its good stays in its hex, or reaches the whole realm.";
        schema.columns.push(Column::new(HELPS, Need::Derived, Shape::Text.into(), note));
    } else if schema.sheet == TROOP_TYPES.sheet {
        let note = "In battle, losses fall first on the type with the lowest number.";
        schema.columns.push(Column::new(column::LOSS_ORDER, Need::Derived, Shape::Whole.into(), note));
    }
    schema
}
