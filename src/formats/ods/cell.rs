//! What a cell's own tag says. It is read in one go, since a sheet may have millions.

use crate::formats::xml::Tag;

#[derive(Default)]
pub struct CellTag {
    /// How many equal cells it stands for.
    pub repeats: u64,
    pub style: Option<String>,
    pub has_formula: bool,
    pub has_value: bool,
    pub is_percent: bool,
    /// Of text that is given in the tag itself.
    pub text_bytes: usize,
    /// How many further rows and columns it is merged with.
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
