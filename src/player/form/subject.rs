//! Works out what rows of Orders and Purchases are for. Of two rows with one subject, only one can be meant.

use super::typed::TypedRow;
use super::vetting::Vetting;
use crate::game::campaign::CampaignData;
use crate::game::knowledge::KnownNames;
use crate::game::lines::{CancelTarget, OrderSubject};
use crate::tables::schema::column;
use crate::tables::{read_orders, respell_item};

pub(super) struct RowMeaning {
    pub subject: OrderSubject,
    pub target: CancelTarget,
}

/// Returns each row's meaning, or `None` if it can't be read. The rows are read together, so one may name a unit that
/// another makes.
pub(super) fn meanings(rows: &[&TypedRow], vetting: &Vetting, names: &KnownNames) -> Vec<Option<RowMeaning>> {
    let CampaignData { state, rules, .. } = vetting.campaign;
    let cells: Vec<_> = rows.iter().filter(|row| row.is_an_order()).map(|row| &row.values[..]).collect();
    let mut orders = read_orders(&cells, vetting.campaign, names).into_iter();
    let meaning = |row: &&TypedRow| {
        if row.is_an_order() {
            let order = orders.next()??;
            let subject = OrderSubject::of_order(&order, state, rules);
            return Some(RowMeaning { subject, target: CancelTarget::of_order(&order, state, rules) });
        }
        let (voyage, mut line) = vetting.line(row);
        if !vetting.can_read(row, &[column::VOYAGE, column::TYPE]) || respell_item(&mut line, rules).is_err()
        {
            return None;
        }
        let subject = OrderSubject::of_purchase(voyage, &line, rules);
        Some(RowMeaning { subject, target: CancelTarget::of_purchase(&state.voyages[voyage], &line, rules) })
    };
    rows.iter().map(meaning).collect()
}
