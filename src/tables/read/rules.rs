//! This file reads the rule sheets.

use super::reader::TableReader;
use super::{house_rules, references, settings, topics};
use crate::base::{Code, Fault, Format, Hundredths, List, Name, RowId, TerrainId, TroopTypeId, Word};
use crate::game::rules::{Band, Level, Modifiers, Rules, Searcher, Searching, Terrain, TroopType};
use crate::game::state::Listing;
use crate::tables::schema::codecs::Label;
use crate::tables::schema::column;
use crate::tables::schema::tables::{
    BUILDING_TYPES, EQUIPMENT, EVENT_CHOICES, EVENT_TABLES, LEVELS, MODIFIERS, ORDER_TYPES, SEARCHING,
    TEMPERAMENTS, TERRAIN, TOPICS, TROOP_TYPES,
};

pub fn read(reader: &mut TableReader, defaults: Format) -> Rules {
    for listing in [
        Listing::Terrain,
        Listing::TroopTypes,
        Listing::BuildingTypes,
        Listing::Topics,
        Listing::Temperaments,
        Listing::OrderTypes,
    ] {
        reader.register(listing);
    }
    let modifiers = modifiers(reader);
    let troop_types = reader.listed(&TROOP_TYPES, Listing::TroopTypes, |kind| &kind.name);
    let equipment = reader.rows_valid_in(&EQUIPMENT, &[column::ITEM]);
    let levels = reader.rows_valid_in(&LEVELS, &[column::LEVEL]);
    let events = reader.rows_valid_in(&EVENT_TABLES, &[column::TABLE, column::TITLE]);
    let choices = reader.rows_valid_in(&EVENT_CHOICES, &[column::TITLE, column::CHOICE]);
    let mut rules = Rules {
        settings: settings::rule_settings(reader, defaults),
        months: super::calendar::read(reader).0,
        modifiers,
        equipment: reader.unique(equipment, column::ITEM, |listed| listed.item.clone()),
        levels: reader.unique(levels, column::LEVEL, |level| level.number),
        searching: searching(reader),
        temperaments: reader.listed(&TEMPERAMENTS, Listing::Temperaments, |temperament| &temperament.name),
        terrain: terrain(reader),
        peasants: needed_troops(reader, &troop_types, "Peasants", "levies"),
        infantry: needed_troops(reader, &troop_types, "Infantry", "mercenaries and recruits"),
        cavalry: needed_troops(reader, &troop_types, "Cavalry", "mounted mercenaries"),
        troop_types,
        building_types: reader.listed(&BUILDING_TYPES, Listing::BuildingTypes, |kind| &kind.name),
        topics: reader.listed(&TOPICS, Listing::Topics, |topic| &topic.name),
        order_types: reader.listed(&ORDER_TYPES, Listing::OrderTypes, |kind| &kind.name),
        events: reader.unique(events, column::TITLE, |card| (card.title.clone(), card.table.clone())),
        choices: reader.unique(choices, column::CHOICE, |choice| (choice.title.clone(), choice.name.clone())),
    };
    references::check_rules(reader, &mut rules);
    house_rules::check(reader, &rules);
    topics::warn_of_cycles(reader, &rules.topics);
    warn_of_cheaper_levels(reader, &rules.levels);
    if reader.format < Format::Three {
        warn_of_no_price(reader, &rules);
    }
    rules
}

/// Warns of each troop or building type with no price. Players could order one free before format 3, and now can't.
fn warn_of_no_price(reader: &mut TableReader, rules: &Rules) {
    let troops =
        rules.troop_types.iter().filter(|kind| kind.is_referees_own()).map(|kind| (kind.row, &kind.name));
    let plans =
        rules.building_types.iter().filter(|plan| plan.is_referees_own()).map(|plan| (plan.row, &plan.name));
    for (row, name) in troops.chain(plans) {
        if reader.is_valid(row) {
            let cause =
                format!("{name} has no price, so from now on it is your own, and players can't order it");
            let cure = "to keep it open to them, give it some Gold, Resource or Needs";
            reader.warn(row, column::TYPE, Fault::new(Code::NoPrice, cause, cure));
        }
    }
}

/// Warns of a level that needs less Experience than the one below. A referee may mistake the total for an increment.
fn warn_of_cheaper_levels(reader: &mut TableReader, levels: &[Level]) {
    for (lower, higher) in levels.iter().zip(levels.iter().skip(1)) {
        if higher.experience < lower.experience && reader.is_valid(higher.row) {
            let cause = format!(
                "level {} needs less Experience than level {}, so both come at once",
                higher.number, lower.number
            );
            let cure = "give the Experience needed in all, from level 1";
            reader.warn(higher.row, column::EXPERIENCE, Fault::new(Code::Contradiction, cause, cure));
        }
    }
}

fn needed_troops(
    reader: &mut TableReader,
    types: &List<TroopTypeId, TroopType>,
    name: &str,
    used_for: &str,
) -> TroopTypeId {
    types.find(|kind| kind.name.is(name)).unwrap_or_else(|| {
        let cause = format!("Troop types has no {name} row, which {used_for} need");
        let fault = Fault::new(Code::MissingRow, cause, format!("add a row with the Type \"{name}\""));
        if !reader.context.find::<TroopTypeId>(name).is_err_and(|unknown| unknown.is_echo) {
            reader.error_in_table(TROOP_TYPES.sheet, fault);
        }
        TroopTypeId::default()
    })
}

fn searching(reader: &mut TableReader) -> [Searching; 3] {
    let all = reader.rows(&SEARCHING);
    let rows: Vec<_> =
        all.iter().filter(|(id, _)| reader.is_valid_in(*id, &[column::TROOPS])).cloned().collect();
    let is_whole = rows.len() == all.len();
    let rows = reader.unique(rows, column::TROOPS, |row| row.troops);
    std::array::from_fn(|place| {
        let troops = Searcher::ALL[place];
        let row = rows.iter().find(|row| row.troops == troops);
        if row.is_none() && is_whole {
            let cure = "add it, or delete the whole sheet to get the default one";
            let fault = Fault::new(Code::MissingRow, format!("Searching has no {troops} row"), cure);
            reader.error_in_table(SEARCHING.sheet, fault);
        }
        row.cloned().unwrap_or_default()
    })
}

/// Reads Modifiers and registers its names. The bands are sorted by size, whatever the order of their rows (G5).
fn modifiers(reader: &mut TableReader) -> Modifiers {
    let mut rows = reader.rows(&MODIFIERS);
    rows.sort_by_key(|(_, band)| band.people_up_to.unwrap_or(i64::MAX));
    type Column = fn(&Band) -> &Name;
    let names: [(Listing, Column); 3] = [
        (Listing::Sizes, |band| &band.size),
        (Listing::Qualities, |band| &band.quality),
        (Listing::Rarities, |band| &band.rarity),
    ];
    for (listing, name) in names {
        let (_, broken) = reader.read_column(listing.sheet(), listing.column(), &Label::FREE);
        reader.context.register(listing, rows.iter().map(|(_, band)| name(band).clone()).collect(), broken);
        let named = rows.iter().filter(|(id, _)| reader.is_valid_in(*id, &[listing.column()]));
        let named: Vec<(RowId, &Name)> = named.map(|(id, band)| (*id, name(band))).collect();
        reader.unique(named, listing.column(), |&name| name);
    }

    let is_valid = rows.iter().all(|(id, _)| reader.is_valid(*id));
    let bands: Vec<Band> = rows.into_iter().map(|(_, band)| band).collect();
    let usual = bands
        .iter()
        .position(|band| band.quality.is("Average"))
        .or(bands.iter().position(|band| band.modifier == 0));
    if is_valid {
        check_bands(reader, &bands, usual);
    }
    Modifiers { bands, usual: usual.unwrap_or(0) }
}

fn check_bands(reader: &mut TableReader, bands: &[Band], usual: Option<usize>) {
    if usual.is_none() {
        let cause = "Modifiers has no usual row, from which steps are counted";
        let cure = "give one row the Quality Average, or the Modifier 0";
        reader.error_in_table(MODIFIERS.sheet, Fault::new(Code::MissingRow, cause, cure));
    }
    let price = |band: &Band| band.price_up_to.unwrap_or(Hundredths(i64::MAX));
    for (smaller, larger) in bands.iter().zip(bands.iter().skip(1)) {
        let row = reader.row_number(smaller.row);
        if smaller.people_up_to == larger.people_up_to {
            let cause = format!("{} holds no more people than {} in row {row}", larger.size, smaller.size);
            let cure = "give each size its own limit, and \"more\" to the largest";
            return reader.error(
                larger.row,
                column::UP_TO_PEOPLE,
                Fault::new(Code::Contradiction, cause, cure),
            );
        } else if price(smaller) >= price(larger) {
            let cause = format!("{} is no dearer than {} in row {row}", larger.quality, smaller.quality);
            let cure = "make the prices rise with the sizes, and give \"more\" to the last";
            return reader.error(
                larger.row,
                column::PRICE_UP_TO,
                Fault::new(Code::Contradiction, cause, cure),
            );
        }
    }
}

fn terrain(reader: &mut TableReader) -> List<TerrainId, Terrain> {
    let mut all: List<TerrainId, Terrain> =
        reader.listed(&TERRAIN, Listing::Terrain, |terrain| &terrain.name);
    for id in all.follow_likes() {
        let Terrain { row, name, like, .. } = &all[id];
        let cause = match like.filter(|&like| like != id) {
            None => format!("{name} is like itself, so nothing fills its blank cells"),
            Some(like) => format!("{name} is like {}, whose Like leads back to {name}", all[like].name),
        };
        let cure = "name a terrain whose cells are filled in, such as Plains, or clear this Like";
        reader.error(*row, column::LIKE, Fault::new(Code::Contradiction, cause, cure));
    }
    all
}
