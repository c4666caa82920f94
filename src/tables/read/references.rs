//! This file checks the names in consequences, conditions, prices, seasons and terrains, once all the rules have been read.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::reader::TableReader;
use crate::base::{Code, Fault, Format, Name, RowId, normalise, suggest};
use crate::game::rules::{Conditions, Endings, Rules};
use crate::game::state::Map;
use crate::tables::schema::codecs::Label;
use crate::tables::schema::tables::{
    self, BUILDING_TYPES, CALENDAR, EQUIPMENT, EVENT_TABLES, TERRAIN, TOPICS, TROOP_TYPES,
};
use crate::tables::schema::{TabGroup, column, defaults};

/// A column's name, with the result of checking the names in one of its cells.
type ColumnCheck = (&'static str, Result<(), Fault>);

pub fn check_rules(reader: &mut TableReader, rules: &mut Rules) {
    let references = &mut ReferenceChecker::new(reader);
    for month in &rules.months {
        let check = rules.check(&month.each_month).and(month.each_month.check_for_all_realms());
        references.report(month.row, &month.name, [(column::EACH_MONTH, check)]);
    }
    for listed in &rules.equipment {
        references.report(listed.row, &listed.item, [(column::WHEN_USED, rules.check(&listed.when_used))]);
    }
    for kind in rules.troop_types.iter() {
        references.report(
            kind.row,
            &kind.name,
            [(column::NEEDS, rules.check_price(&kind.needs)), only_if(&kind.only_if, rules)],
        );
    }
    for plan in rules.building_types.iter() {
        let does = [(column::WHEN_BUILT, &plan.when_built), (column::EACH_MONTH, &plan.each_month)];
        references.report(plan.row, &plan.name, does.map(|(column, does)| (column, rules.check(does))));
        references.report(
            plan.row,
            &plan.name,
            [(column::NEEDS, rules.check_price(&plan.needs)), only_if(&plan.only_if, rules)],
        );
    }
    for topic in rules.topics.iter() {
        references.report(
            topic.row,
            &topic.name,
            [(column::REWARD, rules.check(&topic.reward)), only_if(&topic.only_if, rules)],
        );
    }

    let mut seasons: Vec<&str> =
        rules.months.iter().filter_map(|it| Some(it.season.as_ref()?.as_str())).collect();
    seasons.sort_unstable();
    seasons.dedup();
    let terrains: Vec<&str> = rules.terrain.iter().map(|terrain| terrain.name.as_str()).collect();
    let seasons = AllowedNames::new(seasons, column::SEASON, CALENDAR.sheet);
    let terrains = AllowedNames::new(terrains, column::TERRAIN, TERRAIN.sheet);
    let mut left_out = HashSet::new();
    for card in &rules.events {
        let limits =
            [seasons.check(&card.seasons), terrains.check(&card.terrains), only_if(&card.only_if, rules)];
        let checks = limits.into_iter().chain(endings(&card.story.endings, rules));
        if !references.report(card.row, &card.title, checks) {
            left_out.insert(card.row);
        }
    }
    let orders = rules
        .order_types
        .iter()
        .map(|kind| (kind.row, &kind.name, &kind.price, &kind.only_if, &kind.endings));
    let choices = rules
        .choices
        .iter()
        .map(|choice| (choice.row, &choice.title, &choice.price, &choice.only_if, &choice.endings));
    for (row, name, price, conditions, ends) in orders.chain(choices) {
        let checks = endings(ends, rules)
            .into_iter()
            .chain([(column::PRICE, rules.check_price(price)), only_if(conditions, rules)]);
        if !references.report(row, name, checks) {
            left_out.insert(row);
        }
    }
    rules.events.iter_mut().for_each(|card| card.is_left_out = left_out.contains(&card.row));
    rules.order_types.iter_mut().for_each(|kind| kind.is_left_out = left_out.contains(&kind.row));
    rules.choices.iter_mut().for_each(|choice| choice.is_left_out = left_out.contains(&choice.row));
}

pub fn check_features(reader: &mut TableReader, map: &Map, rules: &Rules) {
    let references = &mut ReferenceChecker::new(reader);
    for feature in map.lands().iter().flat_map(|land| &land.features) {
        // Any number of realms may come to be in contact with the feature, and each gets its Each month.
        let each_month = rules.check(&feature.each_month).and(feature.each_month.check_for_all_realms());
        let checks = [(column::REWARD, rules.check(&feature.reward)), (column::EACH_MONTH, each_month)];
        references.report(feature.row, &feature.name, checks);
    }
}

fn only_if(conditions: &Conditions, rules: &Rules) -> ColumnCheck {
    (column::ONLY_IF, rules.check_conditions(conditions))
}

pub fn endings(endings: &Endings, rules: &Rules) -> [ColumnCheck; 2] {
    [(column::IF_GOOD, rules.check(&endings.if_good)), (column::IF_BAD, rules.check(&endings.if_bad))]
}

pub struct ReferenceChecker<'a> {
    reader: &'a mut TableReader,
    /// Whether a rule's own row has an error already. If so, that may be why a name is missing, so none is reported.
    has_broken_entries: bool,
}

impl<'a> ReferenceChecker<'a> {
    pub fn new(reader: &'a mut TableReader) -> Self {
        let lists = [
            (EQUIPMENT.sheet, column::ITEM),
            (TROOP_TYPES.sheet, column::TYPE),
            (EVENT_TABLES.sheet, column::TITLE),
            (TERRAIN.sheet, column::TERRAIN),
            (BUILDING_TYPES.sheet, column::TYPE),
            (TOPICS.sheet, column::TOPIC),
        ];
        let has_broken_entries = reader.context.calendar_unknown
            || lists
                .into_iter()
                .any(|(sheet, column)| !reader.read_column(sheet, column, &Label::FREE).1.is_empty());
        Self { reader, has_broken_entries }
    }

    /// Reports a row's failed checks, and returns whether all passed. A failure in a cell that came with the default
    /// rules is not reported, since the referee never typed it, unless the referee has renamed what it names.
    pub fn report(&mut self, row: RowId, name: &Name, checks: impl IntoIterator<Item = ColumnCheck>) -> bool {
        let mut is_valid = true;
        for (column, result) in checks {
            let Err(fault) = result else { continue };
            is_valid = false;
            let cell = self.reader.value(row, column).shown();
            if !is_default(name, &cell) || self.has_an_old_name(row, &cell) {
                self.reader.error(row, column, Fault { is_echo: self.has_broken_entries, ..fault });
            }
        }
        is_valid
    }

    /// Returns whether a cell has the old name of a rule that the referee has renamed, and so doesn't mean to remove.
    fn has_an_old_name(&self, row: RowId, cell: &str) -> bool {
        let of_rules =
            self.reader.renamed.iter().filter(|it| tables::schema_of(it.sheet).group == TabGroup::Rules);
        let cell = normalise(cell);
        of_rules.flat_map(|renamed| &renamed.gone).any(|name| cell.contains(name.key()))
            && !self.reader.is_on_a_default_sheet(row)
    }
}

/// Returns whether a row of any format's default rules has both this name and this cell text. It compares text because
/// a workbook holds its own copy of the default rows.
pub fn is_default(name: &Name, cell: &str) -> bool {
    static ROWS: LazyLock<Vec<HashSet<String>>> = LazyLock::new(|| {
        let rows = Format::ALL.into_iter().flat_map(defaults::sheets).flat_map(|(_, sheet)| sheet().rows);
        rows.map(|row| row.cells.iter().map(|cell| normalise(&cell.value.shown())).collect()).collect()
    });
    let cell = normalise(cell);
    ROWS.iter().any(|row| row.contains(name.key()) && row.contains(&cell))
}

/// The entries of one sheet's column, which are the names allowed in a column of the same name on Event tables.
struct AllowedNames<'a> {
    entries: Vec<&'a str>,
    keys: HashSet<String>,
    column: &'static str,
    sheet: &'static str,
}

impl<'a> AllowedNames<'a> {
    fn new(entries: Vec<&'a str>, column: &'static str, sheet: &'static str) -> Self {
        Self { keys: entries.iter().map(|entry| normalise(entry)).collect(), entries, column, sheet }
    }

    fn check(&self, names: &[Name]) -> ColumnCheck {
        let Self { column, sheet, .. } = *self;
        let Some(name) = names.iter().find(|name| !self.keys.contains(name.key())) else {
            return (column, Ok(()));
        };
        let cure = if [",", " or ", " and "].iter().any(|link| name.key().contains(link)) {
            "put \";\" between them".into()
        } else {
            suggest(name.as_str(), &self.entries, &format!("use one from the {sheet} sheet"))
        };
        let complaint = format!("is not a {column} on the {sheet} sheet");
        (column, Err(Fault::about_value(Code::UnknownName, name, &complaint, cure)))
    }
}
