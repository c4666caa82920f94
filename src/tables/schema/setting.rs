//! These constants name the settings that code looks up. A setting's declaration and its readers share one.

pub const BRIGADE_SIZE: &str = "Brigade size";
pub const DEFAULTS: &str = "Defaults";
pub const ERA: &str = "Era";
pub const FETCH_SERVER: &str = "Fetch server";
pub const FORMAT: &str = "Format";
pub const HEX_DIGITS: &str = "Hex digits";
pub const HEX_LAYOUT: &str = "Hex layout";
pub const KILOGRAMS_IN_20_POUNDS: &str = "Kilograms in 20 pounds";
pub const LAST_MONTH: &str = "Last month";
pub const LOW_COLUMNS: &str = "Low columns";
pub const MAIL_FOLDER: &str = "Mail folder";
pub const NAME: &str = "Name";
pub const POUNDS_PER_SLOT: &str = "Pounds per slot";
pub const REFEREE_EMAIL: &str = "Referee email";
pub const SEED: &str = "Seed";
pub const SEND_SERVER: &str = "Send server";
pub const SLOTS_PER_ANIMAL: &str = "Slots per animal";
pub const SLOTS_PER_PERSON: &str = "Slots per person";
pub const SLOTS_PER_UNIT: &str = "Slots per unit";
pub const UNITS_PER_PERSON: &str = "Units per person";
pub const WRITTEN_BY: &str = "Written by";
