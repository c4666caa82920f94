//! Writes down what older formats left to the order of rows and to the wording of a cell.

use super::old_table::OldTable;
use crate::base::Word;
use crate::formats::grid::Value;
use crate::game::state::Account;
use crate::tables::schema::tables::{LEDGER, TROOP_TYPES};
use crate::tables::schema::{TableSchema, column};

pub fn fill_new_columns(table: &mut OldTable, heading: &TableSchema) {
    if heading.sheet == TROOP_TYPES.sheet {
        // Losses fell first on the type that was nearest the top.
        table.fill(column::LOSS_ORDER, column::TYPE, |number, _| Value::Number(number as f64));
    } else if heading.sheet == LEDGER.sheet {
        let account = |reason: &Value| account_of(&reason.as_text()).map(|it| Value::text(it.word()));
        table.fill(column::ACCOUNT, column::REASON, |_, reason| account(reason).unwrap_or_default());
    }
}

/// The account that the older release gave a Reason, so that the reports which it sent read the same.
fn account_of(reason: &str) -> Option<Account> {
    let is_upkeep = ["Eaten from ", "Food for ", "Upkeep of "].iter().any(|start| reason.starts_with(start));
    match reason {
        "Tax" | "Harvest" | "Resource work" => Some(Account::Income),
        "Growth" | "Decline" => Some(Account::Growth),
        _ => is_upkeep.then_some(Account::Upkeep),
    }
}
