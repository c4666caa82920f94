//! The two sheets that list settings down the page. Each is a table of setting rows, and a
//! second declaration whose "columns" are those rows' values.

use crate::base::{LowColumns, Month, Name, RowId, Text};
use crate::grid::{Value};
use crate::rules::{Settings};
use crate::schema::codecs::{Decimal, Expression, Label, Line, MonthOfYear, OneOf, Prose, Raw, Share, Whole, YesOrNo};
use crate::schema::columns::{Columns, Group, Table};
use super::rules::{origin};

/// The newest workbook format that this release reads, and the one that it writes.
pub const FORMAT: i64 = 1;

#[derive(Clone, Debug, Default)]
pub struct SettingRow {
    pub row: RowId,
    pub name: Name,
    pub value: Value,
    pub origin: Text,
    pub meaning: Text,
}

pub const CAMPAIGN: Table<SettingRow> = Table { sheet: "Campaign", group: Group::State, columns: campaign };

fn campaign(c: &mut Columns, setting: &mut SettingRow) {
    name_and_value(c, setting);
    c.take("Meaning", &mut setting.meaning, Prose, "What the setting is for.");
}

pub const RULES: Table<SettingRow> = Table { sheet: "Rules", group: Group::Rules, columns: rules };

fn rules(c: &mut Columns, setting: &mut SettingRow) {
    name_and_value(c, setting);
    origin(c, &mut setting.origin);
    c.take("Meaning", &mut setting.meaning, Prose, "The rule's number, and what the setting does.");
}

fn name_and_value(c: &mut Columns, setting: &mut SettingRow) {
    c.row(&mut setting.row);
    c.need("Setting", &mut setting.name, Label::FREE, "The setting's name, which must stay as it is.");
    c.need_column(
        "Value",
        &mut setting.value,
        Raw,
        "Change it as you like. Blank, or a missing row, is the default.",
    );
}

/// The Campaign sheet's settings.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub name: Text,
    pub month: Month,
    pub seed: Text,
    pub format: Option<i64>,
    pub hex_digits: Option<i64>,
    pub low_columns: LowColumns,
    pub referee_email: Text,
    pub written_by: Text,
}

pub const CAMPAIGN_SETTINGS: Table<Header> =
    Table { sheet: CAMPAIGN.sheet, group: CAMPAIGN.group, columns: header };

fn header(c: &mut Columns, header: &mut Header) {
    c.need("Name", &mut header.name, Line, "The campaign's name, which its files are named after.");
    c.need(
        "Year",
        &mut header.month.year,
        Whole::between(0, Month::LAST_YEAR),
        "The year of the month to be resolved next.",
    );
    c.need(
        "Month",
        &mut header.month.number,
        MonthOfYear,
        "The month to be resolved next, from 1 to 12 or by name.",
    );
    c.need("Seed", &mut header.seed, Line, "Any long, secret text, such as six random words. Every roll follows from it, so never show it to a player.");
    c.maybe(
        "Format",
        &mut header.format,
        Whole::COUNT.positive(),
        "The version of the workbook's layout. Leave it as it is.",
    );
    c.maybe(
        "Hex digits",
        &mut header.hex_digits,
        Whole::between(4, 8),
        "4 for hex numbers like 0304, or 6 for 003004 on a map wider or taller than 99.",
    );
    c.take(
        "Low columns",
        &mut header.low_columns,
        OneOf::called("a kind of column"),
        "Which columns of the map sit half a hex lower: Even or Odd.",
    );
    c.take("Referee email", &mut header.referee_email, Line, "Your own address.");
    c.take("Written by", &mut header.written_by, Line, "The release that wrote this workbook.");
}

/// Each setting's default, origin and meaning are in `templates/Rules.csv`.
pub const RULE_SETTINGS: Table<Settings> =
    Table { sheet: RULES.sheet, group: RULES.group, columns: settings };

fn settings(c: &mut Columns, s: &mut Settings) {
    c.take("Units per person", &mut s.units_per_person, Decimal::VALUE.divisor(), "");
    c.take("Brigade size", &mut s.brigade_size, Whole::PEOPLE.positive(), "");
    c.take("Mercenary level", &mut s.mercenary_level, Whole::COUNT, "");
    c.take("Slots per unit", &mut s.slots_per_unit, Decimal::SLOTS, "");
    c.take("Slots per person", &mut s.slots_per_person, Decimal::SLOTS, "");
    c.take("Slots per animal", &mut s.slots_per_animal, Decimal::SLOTS, "");
    c.take(
        "Pounds per slot",
        &mut s.pounds_per_slot,
        Decimal::VALUE.of(&["lb", "lbs", "pounds"]).divisor(),
        "",
    );
    c.take("Kilograms in 20 pounds", &mut s.kilograms_in_20_pounds, Decimal::VALUE.of(&["kg"]).divisor(), "");
    c.take("Oversize lots", &mut s.oversize_lots, OneOf::called("a way to treat a lot that doesn't fit"), "");
    c.take("Players roll their own dice", &mut s.players_roll_their_own_dice, YesOrNo, "");
    c.take("Food per subsistence", &mut s.food_per_subsistence, Whole::UNITS.positive(), "");
    c.take("Materials per resource", &mut s.materials_per_resource, Whole::UNITS.positive(), "");
    c.take("People per family", &mut s.people_per_family, Whole::PEOPLE.positive(), "");
    c.take("Months per size step", &mut s.months_per_size_step, Whole::MONTHS, "");
    c.take("Expedition range", &mut s.expedition_range, Whole::HEXES, "");
    c.take("Smallest party", &mut s.smallest_party, Whole::MEN, "");
    c.take("Families to claim", &mut s.families_to_claim, Whole::FAMILIES, "");
    c.take("Claim cost", &mut s.claim_cost, Whole::GOLD, "");
    c.take("Hexes per realm", &mut s.hexes_per_realm, Whole::HEXES, "");
    c.take("Default difficulty", &mut s.default_difficulty, Whole::ANY, "");
    c.take("Answer bonus", &mut s.answer_bonus, Whole::MODIFIER, "");
    c.take("Gold per point", &mut s.gold_per_point, Decimal::GOLD.divisor(), "");
    c.take("Troops bonus", &mut s.troops_bonus, Whole::MODIFIER, "");
    c.take("Neutral margin", &mut s.neutral_margin, Whole::COUNT, "");
    c.take("Event chance", &mut s.event_chance, Share::CHANCE, "");
    c.take("Noticed when passive", &mut s.noticed_when_passive, Share::CHANCE, "");
    c.take("Noticed when diplomatic", &mut s.noticed_when_diplomatic, Share::CHANCE, "");
    c.take("Noticed when aggressive", &mut s.noticed_when_aggressive, Share::CHANCE, "");
    c.take("Parley chance", &mut s.parley_chance, Share::CHANCE, "");
    c.take("Battle dice", &mut s.battle_dice, Expression, "");
    c.take("Power per point", &mut s.power_per_point, Share::RATE, "");
    c.take("Loser's losses", &mut s.losers_losses, Share::CHANCE, "");
    c.take("Winner's losses", &mut s.winners_losses, Share::CHANCE, "");
    c.take("Surveyor cost", &mut s.surveyor_cost, Whole::GOLD, "");
    c.take("Surveyor trouble", &mut s.surveyor_trouble, Share::CHANCE, "");
    c.take("Surveyor escape", &mut s.surveyor_escape, Share::CHANCE, "");
    c.take("Explorer cost", &mut s.explorer_cost, Whole::GOLD, "");
    c.take("Charlatan chance", &mut s.charlatan_chance, Share::CHANCE, "");
    c.take("Strength per danger point", &mut s.strength_per_danger_point, Decimal::VALUE.divisor(), "");
    c.take("Worst danger", &mut s.worst_danger, Share::CHANCE, "");
    c.take("Explorer clears", &mut s.explorer_clears, Share::CHANCE, "");
    c.take("Rebel strength", &mut s.rebel_strength, Share::RATE, "");
    c.take("Tax per family", &mut s.tax_per_family, Decimal::GOLD, "");
    c.take("Subsistence per family", &mut s.subsistence_per_family, Decimal::VALUE, "");
    c.take("Starvation", &mut s.starvation, Share::CHANCE, "");
    c.take("Spoilage", &mut s.spoilage, Share::CHANCE, "");
    c.take("Levy per family", &mut s.levy_per_family, Decimal::VALUE, "");
    c.take("Emergency levy per family", &mut s.emergency_levy_per_family, Decimal::VALUE, "");
    c.take("Emergency levy penalty", &mut s.emergency_levy_penalty, Decimal::VALUE, "");
    c.take("Desertion", &mut s.desertion, Share::CHANCE, "");
    c.take("Defence needed", &mut s.defence_needed, Share::RATE, "");
    c.take("Discovery chance", &mut s.discovery_chance, Share::CHANCE, "");
    c.take("Discovery per tenth", &mut s.discovery_per_tenth, Share::CHANCE, "");
    c.take("Investment cost", &mut s.investment_cost, Whole::SUBSISTENCE.positive(), "");
    c.take("Investment dice", &mut s.investment_dice, Expression, "");
    c.take("Growth die", &mut s.growth_die, Expression, "");
    c.take("Families per hex", &mut s.families_per_hex, Whole::FAMILIES, "");
    c.take("Boon multiplier", &mut s.boon_multiplier, Decimal::VALUE, "");
    c.take("Months to loyalty", &mut s.months_to_loyalty, Whole::MONTHS, "");
    c.take("Safe levy months", &mut s.safe_levy_months, Whole::MONTHS, "");
    c.take("Loyal patience", &mut s.loyal_patience, Whole::MONTHS, "");
    c.take("Months to calm", &mut s.months_to_calm, Whole::MONTHS, "");
    c.take("Famine months", &mut s.famine_months, Whole::MONTHS, "");
    c.take("Famine unrest", &mut s.famine_unrest, Share::CHANCE, "");
    c.take("Bad event unrest", &mut s.bad_event_unrest, Share::CHANCE, "");
    c.take("Months after rebellion", &mut s.months_after_rebellion, Whole::MONTHS, "");
    c.take("Unrest per morale point", &mut s.unrest_per_morale_point, Share::CHANCE, "");
}
