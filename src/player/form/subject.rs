//! Works out what an order or purchase is about. Two rows about the same thing contradict each other.

use super::typed::TypedRow;
use super::vetting::Vetting;
use crate::base::{Name, Word};
use crate::game::state::Wish;
use crate::game::turn::orders::common::{FilledCells, Lexicon, OrderCell};
use crate::game::turn::{Action, OrderKind, OrderRow};
use crate::tables::schema::column;
use crate::tables::schema::tables::PURCHASES;

/// The cells that say what a row is about. The Detail is held parsed, so that its spelling doesn't matter.
#[derive(PartialEq)]
pub(super) struct Subject {
    cells: Vec<String>,
    detail: Option<Action>,
}

/// Returns what a row is about, or `None` for an unknown order or a letter, since letters never conflict.
pub(super) fn subject(row: &TypedRow, vetting: &Vetting, lexicon: &impl Lexicon) -> Option<Subject> {
    use OrderKind::*;
    if row.schema.sheet == PURCHASES.sheet {
        let cells = row.key(&[column::VOYAGE, column::TYPE, column::ITEM, column::QUALITY]);
        return Some(Subject { cells, detail: None });
    }
    let kind = vetting.kind(row)?;
    let by: &[OrderCell] = match kind {
        Message => return None,
        Invest | Improve => &[],
        March | Disband | Route => &[OrderCell::Unit],
        Assign | Gain | Lose | Boon | Explore | Survey | HireExplorer | Claim | Levy => &[OrderCell::Hex],
        Declare | Resolve => &[OrderCell::Detail],
        _ => &[OrderCell::Hex, OrderCell::Unit, OrderCell::Detail],
    };
    let mut subject = Subject { cells: row.key(&[column::REALM, column::ORDER]), detail: None };
    for &cell in by {
        let typed = row.value(cell.word()).shown();
        if cell == OrderCell::Hex
            && let Ok(hex) = lexicon.hex(&typed)
        {
            subject.cells.push(format!("{hex:?}"));
        } else if cell == OrderCell::Detail
            && let Some(action) = parse_detail(kind, &typed, lexicon)
        {
            subject.detail = Some(action);
        } else {
            subject.cells.extend(row.key(&[cell.word()]));
        }
    }
    Some(subject)
}

/// Parses an order from its Detail alone, less a Declare's wish or a Resolve's choice, so only its target counts.
fn parse_detail(kind: OrderKind, detail: &str, lexicon: &impl Lexicon) -> Option<Action> {
    let filled = FilledCells { detail: detail.into(), ..FilledCells::default() };
    let form = OrderRow { kind, filled, ..OrderRow::default() };
    let (mut action, reading) = form.read(lexicon);
    if kind == OrderKind::Own || reading.faults.iter().any(|(cell, _)| *cell == OrderCell::Detail) {
        return None;
    }
    match &mut action {
        Action::Declare(declare) => declare.wish.0 = Wish::default(),
        Action::Resolve(resolve) => resolve.event = detail.split(':').next().map(Name::new),
        _ => {}
    }
    Some(action)
}
