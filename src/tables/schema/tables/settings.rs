//! This file declares Campaign and Rules, which list settings down the page. Each sheet has two declarations: a table
//! of setting rows, and a second table whose "columns" are the values of those rows.

use super::rules::origin;
use super::state::MINISTRY;
use crate::base::{Format, HexLayout, LowColumns, Month, Name, RowId, Text};
use crate::formats::grid::Value;
use crate::game::campaign::{Game, Mailing};
use crate::game::rules::Settings;
use crate::tables::schema::Audience::{Everyone, Rulers};
use crate::tables::schema::codecs::{
    Day, Decimal, DiceCodec, Label, MonthOfYear, OneLine, OneOf, Prose, Raw, Share, UpTo, Whole, Year,
    YearAndMonth, YesOrNo,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column, setting};

#[derive(Clone, Debug, Default)]
pub struct SettingRow {
    pub row: RowId,
    pub name: Name,
    pub value: Value,
    pub origin: Text,
    pub meaning: Text,
    /// The number of the rule that the setting belongs to, such as "P5".
    pub rule: Text,
}

pub const CAMPAIGN: Table<SettingRow> = Table::new("Campaign", TabGroup::State, Format::One, campaign);

fn campaign(c: &mut Columns, setting: &mut SettingRow) {
    name_and_value(c, setting);
    c.take(column::MEANING, &mut setting.meaning, Prose, "What the setting is for.").only_explains();
}

pub const RULES: Table<SettingRow> = Table::new("Rules", TabGroup::Rules, Format::One, rules);

fn rules(c: &mut Columns, setting: &mut SettingRow) {
    name_and_value(c, setting);
    origin(c, &mut setting.origin);
    c.take(column::MEANING, &mut setting.meaning, Prose, "What the setting does.").only_explains();
    c.take("Rule", &mut setting.rule, OneLine, "The rule's number in the manual.")
        .since(Format::Three)
        .only_explains();
}

fn name_and_value(c: &mut Columns, setting: &mut SettingRow) {
    c.row(&mut setting.row);
    c.need(column::SETTING, &mut setting.name, Label::FREE, "The setting's name, which must stay as it is.")
        .seen_by(Everyone);
    c.need_column(
        column::VALUE,
        &mut setting.value,
        Raw,
        "Change it as you like. Blank, or a missing row, is the default.",
    )
    .seen_by(Everyone);
}

/// The values of the settings on the Campaign sheet.
#[derive(Clone, Debug, Default)]
pub struct CampaignSettings {
    pub name: Text,
    pub month: Month,
    pub era: Name,
    pub seed: Text,
    pub game: Game,
    pub last_month: Option<Month>,
    pub format: Option<i64>,
    pub defaults: Option<i64>,
    pub hex_digits: Option<i64>,
    pub layout: HexLayout,
    pub low_columns: LowColumns,
    pub mailing: Mailing,
    pub written_by: Text,
}

pub const CAMPAIGN_SETTINGS: Table<CampaignSettings> =
    Table::new(CAMPAIGN.sheet, TabGroup::State, Format::One, header);

fn header(c: &mut Columns, header: &mut CampaignSettings) {
    c.need(setting::NAME, &mut header.name, OneLine, "The campaign's name, which its files are named after.")
        .seen_by(Everyone);
    c.need("Year", &mut header.month.year, Year, "The year of the month to be resolved next.")
        .seen_by(Everyone);
    c.need(
        "Month",
        &mut header.month.number,
        MonthOfYear::ToCome,
        "The month to be resolved next, by its number or its name.",
    )
    .seen_by(Everyone);
    let note = "What follows the number of a year, like DR. Blank is none.";
    c.take(setting::ERA, &mut header.era, Label::FREE, note).since(Format::Two).seen_by(Everyone);
    c.need(setting::SEED, &mut header.seed, OneLine, "Any long, secret text, such as six random words. Every roll follows from it, so never show it to a player.");
    let note = "Which halves of the game a newcomer is given, and which tabs and settings are shown: both, realms or ships.";
    c.take("Game", &mut header.game, OneOf::called("a kind of game"), note).since(Format::Three);
    let note =
        "The game ends once this month is resolved. Write it like 1250-12. Blank plays on without end.";
    c.maybe(setting::LAST_MONTH, &mut header.last_month, YearAndMonth, note)
        .since(Format::Three)
        .seen_by(Everyone);
    c.maybe(
        setting::FORMAT,
        &mut header.format,
        Whole::COUNT.positive(),
        "The version of the workbook's layout. Leave it as it is.",
    );
    c.maybe(setting::DEFAULTS, &mut header.defaults, Whole::between(1, Format::NEWEST.number()), "The format whose default rules fill a blank value on Rules, or a missing rule sheet. Blank is the newest. To adopt a newer rule, raise this, and then blank that value or delete that sheet.").since(Format::Two);
    c.maybe(
        setting::HEX_DIGITS,
        &mut header.hex_digits,
        Whole::between(4, 8),
        "4 for hex numbers like 0304, or 6 for 003004 on a map wider or taller than 99.",
    )
    .seen_by(Everyone);
    let note = "Flat top if the hexes stand in columns, or Points up if they lie in rows.";
    c.take(setting::HEX_LAYOUT, &mut header.layout, OneOf::called("a layout of hexes"), note)
        .since(Format::Three)
        .seen_by(Everyone);
    c.take( setting::LOW_COLUMNS,
        &mut header.low_columns,
        OneOf::called("a kind of column"),
        "Which columns of the map sit half a hex lower: Even or Odd. With the points up, it says which rows sit half a hex to the right.",
    )
    .seen_by(Everyone);
    mailing(c, &mut header.mailing);
    c.take(setting::WRITTEN_BY, &mut header.written_by, OneLine, "The release that wrote this workbook.")
        .only_explains();
}

fn mailing(c: &mut Columns, mailing: &mut Mailing) {
    c.take(setting::REFEREE_EMAIL, &mut mailing.referee_email, OneLine, "Your own address.")
        .seen_by(Everyone);
    let note = "The last day for this month's orders, like 2027-01-15. Players are told it. Blank is none.";
    c.maybe(setting::DEADLINE, &mut mailing.deadline, Day, note).since(Format::Two).seen_by(Everyone);
    let note = "What each turn adds to the Deadline, or to yesterday if the month is late. With this blank, a turn clears the Deadline.";
    c.maybe(
        setting::DAYS_PER_TURN,
        &mut mailing.days_per_turn,
        Whole::between(1, 366).with_units(&["days", "day"]),
        note,
    )
    .since(Format::Two);
    let note = "\"yes\" keeps hexreeve run from resolving the month, until you change it back.";
    c.take(setting::HOLD, &mut mailing.is_on_hold, YesOrNo, note).since(Format::Two);
    let note = "Your SMTP server, like smtp.example.org:465. Leave it blank for a well-known provider, or to send drafts by hand.";
    c.take(setting::SEND_SERVER, &mut mailing.send_server, OneLine, note).since(Format::Two);
    let note = "Your IMAP server, like imap.example.org:993. Leave it blank for a well-known provider.";
    c.take(setting::FETCH_SERVER, &mut mailing.fetch_server, OneLine, note).since(Format::Two);
    let note =
        "The name that you sign in to them with. Blank is the Referee email. Never type your password here.";
    c.take(setting::MAIL_USER, &mut mailing.user, OneLine, note).since(Format::Two);
    let note = "The folder of your mailbox that replies arrive in. Blank is INBOX.";
    c.take(setting::MAIL_FOLDER, &mut mailing.folder, OneLine, note).since(Format::Two);
    let note = "\"yes\" lets mail go to an address that two players have, where each can read the other's.";
    c.take(setting::SHARED_ADDRESSES, &mut mailing.shares_addresses, YesOrNo, note).since(Format::Three);
}

/// The settings on the Rules sheet. Each one's default, origin and meaning are in `templates/Rules.csv`.
pub const RULE_SETTINGS: Table<Settings> = Table::new(RULES.sheet, TabGroup::Rules, Format::One, settings);

const NO_LIMIT: &[&str] = &["no limit", "none", "never", "unlimited"];
const NEVER: &[&str] = &["never", "none", "no limit", "no"];

fn settings(c: &mut Columns, s: &mut Settings) {
    c.take(setting::UNITS_PER_PERSON, &mut s.units_per_person, Decimal::VALUE.divisor(), "")
        .seen_by(Everyone);
    c.take(setting::BRIGADE_SIZE, &mut s.brigade_size, Whole::PEOPLE.positive(), "").seen_by(Everyone);
    c.take(setting::MERCENARY_LEVEL, &mut s.mercenary_level, Whole::COUNT, "").seen_by(Everyone);
    c.take(setting::SLOTS_PER_UNIT, &mut s.slots_per_unit, Decimal::SLOTS, "").seen_by(Everyone);
    c.take(setting::SLOTS_PER_PERSON, &mut s.slots_per_person, Decimal::SLOTS, "").seen_by(Everyone);
    c.take(setting::SLOTS_PER_ANIMAL, &mut s.slots_per_animal, Decimal::SLOTS, "").seen_by(Everyone);
    c.take(
        setting::POUNDS_PER_SLOT,
        &mut s.pounds_per_slot,
        Decimal::VALUE.with_units(&["lb", "lbs", "pounds"]).divisor(),
        "",
    )
    .seen_by(Everyone);
    c.take(
        setting::KILOGRAMS_IN_20_POUNDS,
        &mut s.kilograms_in_20_pounds,
        Decimal::VALUE.with_units(&["kg"]).divisor(),
        "",
    )
    .seen_by(Everyone);
    c.take(
        setting::OVERSIZE_LOTS,
        &mut s.oversize_lots,
        OneOf::called("a way to treat a lot that doesn't fit"),
        "",
    )
    .seen_by(Everyone);
    c.take(setting::PLAYERS_ROLL_THEIR_OWN_DICE, &mut s.players_roll_their_own_dice, YesOrNo, "")
        .seen_by(Everyone);
    c.take("Food per subsistence", &mut s.food_per_subsistence, Whole::UNITS.positive(), "")
        .seen_by(Everyone);
    c.take("Materials per resource", &mut s.materials_per_resource, Whole::UNITS.positive(), "")
        .seen_by(Everyone);
    c.take("People per family", &mut s.people_per_family, Whole::PEOPLE.positive(), "").seen_by(Everyone);
    c.take("Months per size step", &mut s.months_per_size_step, Whole::MONTHS, "").seen_by(Everyone);
    c.take("Settlers spill over", &mut s.settlers_spill_over, YesOrNo, "")
        .since(Format::Two)
        .seen_by(Everyone);
    c.take("Settlers pay for land", &mut s.settlers_pay_for_land, YesOrNo, "")
        .since(Format::Two)
        .seen_by(Everyone);
    c.take("Settler range", &mut s.settler_range, UpTo(Whole::HEXES, NO_LIMIT), "")
        .since(Format::Two)
        .seen_by(Everyone);
    c.take("Resource per treasure", &mut s.resource_per_treasure, Whole::RESOURCE.positive(), "")
        .since(Format::Two)
        .seen_by(Everyone);
    c.take("Treasure lost", &mut s.treasure_lost, Share::CHANCE, "").since(Format::Two).seen_by(Everyone);
    c.take("Expedition range", &mut s.expedition_range, Whole::HEXES, "").seen_by(Rulers);
    c.take("Smallest party", &mut s.smallest_party, Whole::MEN, "").seen_by(Rulers);
    c.take("Families to claim", &mut s.families_to_claim, Whole::FAMILIES, "").seen_by(Rulers);
    c.take(setting::CLAIM_COST, &mut s.claim_cost, Whole::GOLD, "").seen_by(Rulers);
    c.take("Claim cost rise", &mut s.claim_cost_rise, Share::RATE, "").since(Format::Two).seen_by(Rulers);
    c.take("Most families to claim", &mut s.most_families_to_claim, UpTo(Whole::FAMILIES, NO_LIMIT), "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take(setting::HEXES_PER_REALM, &mut s.hexes_per_realm, Whole::HEXES, "").seen_by(Rulers);
    c.take("Name claimed hexes", &mut s.name_claimed_hexes, YesOrNo, "").since(Format::Two).seen_by(Rulers);
    c.take("Offer months", &mut s.offer_months, Whole::MONTHS, "").since(Format::Two).seen_by(Rulers);
    c.take("Trade range", &mut s.trade_range, Whole::HEXES, "").since(Format::Two).seen_by(Rulers);
    c.take("Default difficulty", &mut s.default_difficulty, Whole::ANY, "");
    c.take("Answer bonus", &mut s.answer_bonus, Whole::MODIFIER, "").seen_by(Rulers);
    c.take("Gold per point", &mut s.gold_per_point, Decimal::GOLD.divisor(), "").seen_by(Rulers);
    c.take("Most points from gold", &mut s.most_points_from_gold, UpTo(Whole::COUNT, NO_LIMIT), "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Natural 1 is Bad", &mut s.natural_1_is_bad, YesOrNo, "").since(Format::Two).seen_by(Rulers);
    c.take("Families per stake", &mut s.families_per_stake, UpTo(Whole::FAMILIES.positive(), NEVER), "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Stakes raise prices", &mut s.stakes_raise_prices, YesOrNo, "")
        .since(Format::Three)
        .seen_by(Rulers);
    c.take("Troops bonus", &mut s.troops_bonus, Whole::MODIFIER, "").seen_by(Rulers);
    c.take("Neutral margin", &mut s.neutral_margin, Whole::COUNT, "");
    c.take(setting::EVENT_CHANCE, &mut s.event_chance, Share::CHANCE, "");
    c.take("Months before repeat", &mut s.months_before_repeat, Whole::MONTHS, "").since(Format::Two);
    c.take("Noticed when passive", &mut s.noticed_when_passive, Share::CHANCE, "").seen_by(Rulers);
    c.take("Noticed when diplomatic", &mut s.noticed_when_diplomatic, Share::CHANCE, "").seen_by(Rulers);
    c.take("Noticed when aggressive", &mut s.noticed_when_aggressive, Share::CHANCE, "").seen_by(Rulers);
    c.take("Parley chance", &mut s.parley_chance, Share::CHANCE, "").seen_by(Rulers);
    c.take("Battle dice", &mut s.battle_dice, DiceCodec, "").seen_by(Rulers);
    c.take("Power per point", &mut s.power_per_point, Share::RATE, "").seen_by(Rulers);
    c.take("Loser's losses", &mut s.losers_losses, Share::CHANCE, "").seen_by(Rulers);
    c.take("Winner's losses", &mut s.winners_losses, Share::CHANCE, "").seen_by(Rulers);
    c.take("Surveyor cost", &mut s.surveyor_cost, Whole::GOLD, "").seen_by(Rulers);
    c.take("Surveyor trouble", &mut s.surveyor_trouble, Share::CHANCE, "").seen_by(Rulers);
    c.take("Surveyor escape", &mut s.surveyor_escape, Share::CHANCE, "").seen_by(Rulers);
    c.take("Explorer cost", &mut s.explorer_cost, Whole::GOLD, "").seen_by(Rulers);
    c.take("Charlatan chance", &mut s.charlatan_chance, Share::CHANCE, "");
    c.take("Strength per danger point", &mut s.strength_per_danger_point, Decimal::VALUE.divisor(), "");
    c.take("Worst danger", &mut s.worst_danger, Share::CHANCE, "").seen_by(Rulers);
    c.take("Explorer clears", &mut s.explorer_clears, Share::CHANCE, "").seen_by(Rulers);
    c.take("Rebel strength", &mut s.rebel_strength, Share::RATE, "").seen_by(Rulers);
    c.take(setting::RAID_CHANCE, &mut s.raid_chance, Share::CHANCE, "").since(Format::Two).seen_by(Rulers);
    c.take("Raid dice", &mut s.raid_dice, DiceCodec, "").since(Format::Two);
    c.take("Threat growth", &mut s.threat_growth, Share::RATE, "").since(Format::Two);
    c.take("Threat limit", &mut s.threat_limit, Whole::COUNT, "").since(Format::Two).seen_by(Rulers);
    war(c, s);
    c.take(setting::TAX_PER_FAMILY, &mut s.tax_per_family, Decimal::GOLD, "").seen_by(Rulers);
    c.take("Subsistence per family", &mut s.subsistence_per_family, Decimal::VALUE, "").seen_by(Rulers);
    c.take("Starvation", &mut s.starvation, Share::CHANCE, "").seen_by(Rulers);
    c.take(setting::SPOILAGE, &mut s.spoilage, Share::CHANCE, "").seen_by(Rulers);
    c.take("Levy per family", &mut s.levy_per_family, Decimal::VALUE, "").seen_by(Rulers);
    c.take("Emergency levy per family", &mut s.emergency_levy_per_family, Decimal::VALUE, "").seen_by(Rulers);
    c.take("Emergency levy penalty", &mut s.emergency_levy_penalty, Decimal::VALUE, "").seen_by(Rulers);
    c.take("Family per levied man", &mut s.family_per_levied_man, Share::RATE, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Mercenary pay", &mut s.mercenary_pay, Share::RATE, "").since(Format::Two).seen_by(Everyone);
    c.take("Desertion", &mut s.desertion, Share::CHANCE, "").seen_by(Rulers);
    c.take("Defence needed", &mut s.defence_needed, Share::RATE, "").seen_by(Rulers);
    c.take("Lost to bandits", &mut s.lost_to_bandits, Share::CHANCE, "").since(Format::Two).seen_by(Rulers);
    c.take("Guard range", &mut s.guard_range, UpTo(Whole::HEXES, &["none", "never", "no"]), "")
        .since(Format::Three)
        .seen_by(Rulers);
    c.take("Discovery chance", &mut s.discovery_chance, Share::CHANCE, "").seen_by(Rulers);
    c.take("Discovery per tenth", &mut s.discovery_per_tenth, Share::CHANCE, "").seen_by(Rulers);
    c.take(setting::INVESTMENT_COST, &mut s.investment_cost, Whole::SUBSISTENCE.positive(), "")
        .seen_by(Rulers);
    c.take("Investment dice", &mut s.investment_dice, DiceCodec, "").seen_by(Rulers);
    c.take("Lots per hex", &mut s.lots_per_hex, UpTo(Decimal::VALUE, NO_LIMIT), "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Invest only with room", &mut s.invest_only_with_room, YesOrNo, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Growth die", &mut s.growth_die, DiceCodec, "").seen_by(Rulers);
    c.take("Families per hex", &mut s.families_per_hex, Whole::FAMILIES, "").seen_by(Rulers);
    c.take("Boon multiplier", &mut s.boon_multiplier, Decimal::VALUE, "").seen_by(Rulers);
    c.take("Months to loyalty", &mut s.months_to_loyalty, Whole::MONTHS, "").seen_by(Rulers);
    c.take("Safe levy months", &mut s.safe_levy_months, Whole::MONTHS, "").seen_by(Rulers);
    c.take("Loyal patience", &mut s.loyal_patience, Whole::MONTHS, "").seen_by(Rulers);
    c.take("Months to calm", &mut s.months_to_calm, Whole::MONTHS, "").seen_by(Rulers);
    c.take("Famine months", &mut s.famine_months, Whole::MONTHS, "").seen_by(Rulers);
    c.take("Famine unrest", &mut s.famine_unrest, Share::CHANCE, "").seen_by(Rulers);
    c.take("Bad event unrest", &mut s.bad_event_unrest, Share::CHANCE, "").seen_by(Rulers);
    c.take("Months after rebellion", &mut s.months_after_rebellion, Whole::MONTHS, "").seen_by(Rulers);
    c.take("Unrest per morale point", &mut s.unrest_per_morale_point, Share::CHANCE, "").seen_by(Rulers);
    c.take("Quorum", &mut s.quorum, Share::CHANCE, "").since(Format::Two);
    c.take(setting::HINTS, &mut s.hints, YesOrNo, "").since(Format::Two).seen_by(Rulers);
    c.take(
        setting::MONTHS_BEFORE_STEWARD,
        &mut s.months_before_steward,
        UpTo(Whole::MONTHS.positive(), NEVER),
        "",
    )
    .since(Format::Two)
    .seen_by(Everyone);
    c.take(setting::STANDINGS, &mut s.standings, OneOf::called("a way to give the standings"), "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Renown per family", &mut s.renown_per_family, Decimal::VALUE, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Renown per hex", &mut s.renown_per_hex, Decimal::VALUE, "").since(Format::Two).seen_by(Rulers);
    c.take("Renown per 100 gold built", &mut s.renown_per_100_gold_built, Decimal::VALUE, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Renown per topic", &mut s.renown_per_topic, Decimal::VALUE, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Renown per threat", &mut s.renown_per_threat, Decimal::VALUE, "")
        .since(Format::Two)
        .seen_by(Rulers);
}

fn war(c: &mut Columns, s: &mut Settings) {
    c.take(setting::WAR, &mut s.war, YesOrNo, "").since(Format::Two).seen_by(Rulers);
    c.take("Months of warning", &mut s.months_of_warning, Whole::MONTHS, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take(setting::MONTHS_OF_GRACE, &mut s.months_of_grace, Whole::MONTHS, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Months of truce", &mut s.months_of_truce, Whole::MONTHS, "").since(Format::Three).seen_by(Rulers);
    c.take("Leader per point", &mut s.leader_per_point, Share::CHANCE, "").since(Format::Two).seen_by(Rulers);
    c.take("Advantage", &mut s.advantage, Share::CHANCE, "").since(Format::Two).seen_by(Rulers);
    c.take("Fortune per point", &mut s.fortune_per_point, Share::CHANCE, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Automatic casualties", &mut s.automatic_casualties, Share::RATE, "")
        .since(Format::Two)
        .seen_by(Rulers);
    c.take("Men to hold", &mut s.men_to_hold, Share::RATE, "").since(Format::Two).seen_by(Rulers);
    c.take("Sack months", &mut s.sack_months, Decimal::VALUE, "").since(Format::Two).seen_by(Rulers);
    c.take("Sack deaths", &mut s.sack_deaths, Share::CHANCE, "").since(Format::Two).seen_by(Rulers);
    c.take("Capital plunder", &mut s.capital_plunder, Share::CHANCE, "").since(Format::Two).seen_by(Rulers);
    c.take("Last hex is safe", &mut s.last_hex_is_safe, YesOrNo, "").since(Format::Two).seen_by(Rulers);
    c.take("Default ministry", &mut s.default_ministry, MINISTRY, "").since(Format::Two).seen_by(Rulers);
}
