//! The Orders sheet. What each order needs of its row is in that order's own file.

use super::reader::Reader;
use super::spoilt::Spoilt;
use crate::base::{CorporationId, Owner, RealmId, RowId, Word};
use crate::fault::{Code, Fault};
use crate::schema::tables::ORDERS;
use crate::turn::ordering::Reading;
use crate::turn::{Action, Order, OrderForm, OrderKind, Submission};

/// Returns the rows that have a fault, which is reported.
pub fn read(reader: &mut Reader, submission: &mut Submission) -> Vec<Spoilt> {
    let (mut orders, mut spoilt) = (Vec::new(), Vec::new());
    for (row, form) in reader.rows(&ORDERS) {
        let is_known = reader.is_sound_in(row, &["Order"]);
        check_giver(reader, &form, is_known);
        match is_known.then(|| action(reader, &form)) {
            Some(action) if reader.is_sound(row) => orders.push(Order { form, action }),
            _ => {
                let owner = reader.is_sound_in(row, &["Realm"]).then_some(form.giver);
                // An unknown order with a Detail may be a misspelt Ruling.
                let is_secret =
                    if is_known { form.kind.is_referees() } else { !form.filled.detail.is_empty() };
                spoilt.push(Spoilt { row, owner, is_purchase: false, is_secret });
            }
        }
    }
    submission.give(orders);
    spoilt
}

/// A corporation's name on a realm's order is as wrong as any other that is no realm's, and the other way round.
fn check_giver(reader: &mut Reader, form: &OrderForm, is_known: bool) {
    if OrderKind::might_be_for(is_known.then_some(form.kind), form.giver) {
        return;
    }
    let typed = reader.value(form.row, "Realm").shown();
    let fault = match form.giver {
        Owner::Realm(_) => reader.context.find::<CorporationId>(&typed).err(),
        Owner::Corporation(_) => reader.context.find::<RealmId>(&typed).err(),
    };
    fault.into_iter().for_each(|fault| reader.fault(form.row, "Realm", fault));
}

fn action(reader: &mut Reader, form: &OrderForm) -> Action {
    let (action, Reading { faults, unused, .. }) = form.read(&reader.context);
    faults.into_iter().for_each(|(cell, fault)| reader.fault(form.row, cell.word(), fault));
    warn_of_ignored(reader, form.row, form.kind.word(), unused.into_iter().map(Word::word));
    action
}

pub fn warn_of_ignored(
    reader: &mut Reader,
    row: RowId,
    what: &str,
    columns: impl IntoIterator<Item = &'static str>,
) {
    for column in columns {
        if reader.is_sound(row) && !reader.value(row, column).is_blank() {
            let cause = format!("{what} takes no {column}, so this is ignored");
            reader.warn(
                row,
                column,
                Fault::new(Code::IgnoredCell, cause, "clear the cell, or move it to Note"),
            );
        }
    }
}
