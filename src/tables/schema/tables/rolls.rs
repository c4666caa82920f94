//! The Roll names sheet lists every roll, for the Dice sheet's dropdown and for whoever fills that sheet in.

use crate::base::{Format, RowId, Text};
use crate::game::dice::RollName;
use crate::tables::schema::codecs::{Flag, OneLine, OneOf};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

#[derive(Clone, Debug, Default)]
pub struct RollRow {
    pub row: RowId,
    pub name: RollName,
}

pub const ROLLS: Table<RollRow> = Table::new("Roll names", TabGroup::Record, Format::One, rolls).rewritten();

fn rolls(c: &mut Columns, roll: &mut RollRow) {
    c.row(&mut roll.row);
    c.need(
        column::ROLL,
        &mut roll.name,
        OneOf::called("a roll"),
        "A roll that the Dice sheet can fix. This sheet is only a list: changing it does nothing.",
    );
    c.take(
        column::SUBJECT,
        &mut Text::from(subject(roll.name)),
        OneLine,
        "What the roll's Subject is, on the Log and the Dice sheet.",
    );
    c.take(column::SECRET, &mut roll.name.is_secret(), Flag, "\"yes\" if players read only its outcome.");
}

fn subject(name: RollName) -> &'static str {
    use RollName::*;
    match name {
        Purchase => "voyage, type or item, quality",
        Growth | Decline | EventChance | Banditry | RealmTable | BanditryTable | AdventureTable => "",
        Investment => "the lot's number",
        Rebellion | UnstableTable | Charlatan | ExplorerLost | ExplorerClears | SurveyorEscape
        | FalseSubsistence | FalseResource | SubsistenceValue | ResourceValue => "hex",
        Search | Noticed | Parley | Escape | SurveyorTrouble | Raid | RaidLoot => "hex and feature",
        Battle | EnemyBattle => "hex and feature, or rebel hex",
        Temperament => "hex and unit",
        Fortune => "hex and step, like \"0505 step 2\"",
        EventHex => "table",
        AnotherEvent => "table, and any hex",
        EventOutcome => "event",
        Topic | Discovery => "field",
        Consequence => "its source, its words",
    }
}
