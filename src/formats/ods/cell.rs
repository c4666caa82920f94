//! Reads the attributes of an ods cell's tag.

use crate::formats::xml::Tag;

/// The attributes of an ods cell's tag. They are read in one pass, since a sheet may have millions of cells.
#[derive(Default)]
pub struct CellTag {
    /// The number of equal cells in a row that the tag stands for.
    pub repeats: u64,
    pub style: Option<String>,
    pub has_formula: bool,
    pub has_value: bool,
    pub is_percent: bool,
    /// The length of any text that is given in the tag's own `string-value` attribute.
    pub text_bytes: usize,
    /// The numbers of further rows and columns that the cell is merged with.
    pub merged: [u64; 2],
}

impl CellTag {
    pub fn from_tag(tag: Tag) -> Self {
        let mut cell = Self { repeats: 1, ..Self::default() };
        tag.each(|name, value| {
            let count = || value.parse::<u32>().map_or(1, u64::from);
            match name {
                "value-type" => (cell.has_value, cell.is_percent) = (true, value == "percentage"),
                "value" | "date-value" | "time-value" | "boolean-value" => cell.has_value = true,
                "string-value" => (cell.has_value, cell.text_bytes) = (true, value.len()),
                "formula" => cell.has_formula = true,
                "style-name" => cell.style = Some(value.into()),
                "number-columns-repeated" => cell.repeats = count(),
                "number-rows-spanned" => cell.merged[0] = count().saturating_sub(1),
                "number-columns-spanned" => cell.merged[1] = count().saturating_sub(1),
                _ => {}
            }
        });
        cell
    }
}
