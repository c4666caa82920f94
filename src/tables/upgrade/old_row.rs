//! Reads the cells of one row of an older workbook or form, before the row itself is read.

use crate::base::{Name, Word};
use crate::formats::grid::Value;
use crate::tables::schema::codecs::{Codec, Flag, OneOf};
use crate::tables::schema::context::Context;
use crate::tables::schema::{TableSchema, column};

pub struct OldRow<'a> {
    pub schema: &'a TableSchema,
    /// The row's cells in the declared order.
    pub values: &'a [Value],
}

impl OldRow<'_> {
    fn value(&self, column: &str) -> &Value {
        self.schema.position(column).map_or(&Value::Empty, |place| &self.values[place])
    }

    pub fn name(&self, column: &str) -> Name {
        Name::new(&self.value(column).as_text())
    }

    pub fn word<W: Word>(&self, column: &str) -> Option<W> {
        OneOf::called("").read(self.value(column), &Context::default()).ok()
    }

    pub fn repeats(&self) -> bool {
        Flag.read(self.value(column::REPEAT), &Context::default()) == Ok(true)
    }
}
