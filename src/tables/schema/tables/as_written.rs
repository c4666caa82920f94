//! The As written sheet lists what the program put in a workbook, so that it can tell what is later deleted or renamed.

use crate::base::{Format, Name, Text};
use crate::tables::schema::codecs::{Label, Prose};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

/// A column that had something in it when the program wrote the workbook.
#[derive(Clone, Debug, Default)]
pub struct WrittenColumn {
    pub sheet: Name,
    pub column: Name,
    /// The column's entries, one to a line. They are kept only if other cells name them and they fit in one cell.
    pub names: Text,
}

pub const AS_WRITTEN: Table<WrittenColumn> =
    Table::new("As written", TabGroup::Record, Format::Three, as_written)
        .keyed_by(&[column::SHEET, column::COLUMN])
        .rewritten();

fn as_written(c: &mut Columns, written: &mut WrittenColumn) {
    let note = "The program keeps this list to notice a sheet, a column or a name that has gone since it wrote the workbook.";
    c.need_column(column::SHEET, &mut written.sheet, Label::FREE, note);
    c.need_column(
        column::COLUMN,
        &mut written.column,
        Label::FREE,
        "A column of that sheet that had something in it.",
    );
    c.take("Names", &mut written.names, Prose, "What it held, if other sheets use those names.");
}
