//! Fills the columns that format 3 added for facts which older formats left to row order or to a cell's wording.

use super::old_table::OldTable;
use crate::base::Word;
use crate::formats::grid::Value;
use crate::game::state::Account;
use crate::tables::schema::tables::{LEDGER, TROOP_TYPES};
use crate::tables::schema::{TableSchema, column};

pub fn fill_new_columns(table: &mut OldTable, schema: &TableSchema) {
    if schema.sheet == TROOP_TYPES.sheet {
        // In older formats, losses fell first on the troop type that was nearest the top of the sheet.
        table.fill(column::LOSS_ORDER, column::TYPE, |number, _| Value::Number(number as f64));
    } else if schema.sheet == LEDGER.sheet {
        let account = |reason: &Value| account_of(&reason.as_text()).map(|it| Value::text(it.word()));
        table.fill(column::ACCOUNT, column::REASON, |_, reason| account(reason).unwrap_or_default());
    }
}

/// Returns the account that older releases inferred from a Ledger Reason, so that their reports still read the same.
fn account_of(reason: &str) -> Option<Account> {
    let is_upkeep = ["Eaten from ", "Food for ", "Upkeep of "].iter().any(|start| reason.starts_with(start));
    match reason {
        "Tax" | "Harvest" | "Resource work" => Some(Account::Income),
        "Growth" | "Decline" => Some(Account::Growth),
        _ => is_upkeep.then_some(Account::Upkeep),
    }
}
