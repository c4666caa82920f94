//! Sorts the settings of Campaign and Rules into groups, so that a sheet can show a few and fold the rest away.

use super::defaults::Explanation;
use super::setting;
use crate::game::campaign::GamePart::{self, Colonies, Every, Realms, Ships};

/// Some settings that are folded together under a heading.
#[derive(PartialEq)]
pub struct SettingGroup {
    /// The text in the Setting column of the heading's row.
    pub heading: &'static str,
    pub part: GamePart,
    /// The letters of the group's rules on Rules, or the names of its settings on Campaign.
    members: &'static [&'static str],
}

const fn group(heading: &'static str, part: GamePart, members: &'static [&'static str]) -> SettingGroup {
    SettingGroup { heading, part, members }
}

pub static RULE_GROUPS: [SettingGroup; 11] = [
    group("About players", Every, &["G", "S1", "S2"]),
    group("About purchases", Ships, &["P"]),
    group("About landings and treasure", Colonies, &["A", "R"]),
    group("About land and trade", Realms, &["O", "D"]),
    group("About events", Realms, &["V"]),
    group("About expeditions and threats", Realms, &["X"]),
    group("About war", Realms, &["W"]),
    group("About food and troops", Realms, &["E", "T"]),
    group("About growth and research", Realms, &["N", "B"]),
    group("About morale", Realms, &["M"]),
    group("About Renown", Realms, &["S4"]),
];

pub static MAIL_GROUP: SettingGroup = group(
    "About mail",
    Every,
    &[setting::REFEREE_EMAIL, setting::DEADLINE, setting::DAYS_PER_TURN, setting::HOLD],
);

pub static SERVER_GROUP: SettingGroup = group(
    "About servers",
    Every,
    &[
        setting::SEND_SERVER,
        setting::FETCH_SERVER,
        setting::MAIL_USER,
        setting::MAIL_FOLDER,
        setting::SHARED_ADDRESSES,
    ],
);

pub static BOOKKEEPING_GROUP: SettingGroup = group(
    "Bookkeeping",
    Every,
    &[
        setting::FORMAT,
        setting::DEFAULTS,
        setting::HEX_DIGITS,
        setting::HEX_LAYOUT,
        setting::LOW_COLUMNS,
        setting::WRITTEN_BY,
    ],
);

pub static CAMPAIGN_GROUPS: [&SettingGroup; 3] = [&MAIL_GROUP, &SERVER_GROUP, &BOOKKEEPING_GROUP];

/// The settings that referees most change. Rules begins with the first [`MOST_ON_TOP`] that the campaign plays.
pub const MOST_CHANGED: [&str; 15] = [
    setting::WAR,
    setting::MONTHS_OF_GRACE,
    setting::EVENT_CHANCE,
    setting::TAX_PER_FAMILY,
    setting::SPOILAGE,
    setting::CLAIM_COST,
    setting::HEXES_PER_REALM,
    setting::STANDINGS,
    setting::HINTS,
    setting::MONTHS_BEFORE_STEWARD,
    setting::PLAYERS_ROLL_THEIR_OWN_DICE,
    setting::OVERSIZE_LOTS,
    setting::INVESTMENT_COST,
    setting::RAID_CHANCE,
    setting::MERCENARY_LEVEL,
];

pub const MOST_ON_TOP: usize = 12;

impl SettingGroup {
    pub fn of_rule(Explanation { rule, .. }: &Explanation) -> &'static Self {
        let has_it = |group: &&Self| group.members.iter().any(|start| rule.starts_with(start));
        RULE_GROUPS.iter().find(has_it).expect("every rule's letter has a group")
    }

    pub fn of_campaign_setting(name: &str) -> Option<&'static Self> {
        CAMPAIGN_GROUPS.into_iter().find(|group| group.members.contains(&name))
    }

    /// Returns whether a row of a sheet of settings is a heading, going by its first cell.
    pub fn is_a_heading(name: &str) -> bool {
        RULE_GROUPS.iter().chain(CAMPAIGN_GROUPS).any(|group| name == group.heading)
    }
}
