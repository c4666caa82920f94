//! Finds which cells of an ods file are struck out, and which have other formatting whose loss must be reported.

use std::collections::HashMap;

use crate::formats::xml::Tag;

/// What one of the file's styles does to a cell, or to some of its text.
#[derive(Clone, Copy, Default)]
pub struct OdsStyle {
    pub stands_out: bool,
    /// Whether the style strikes text out. It is None if the style doesn't say.
    pub is_struck: Option<bool>,
}

#[derive(Default)]
pub struct OdsStyles {
    /// The styles that `content.xml` defines, by name.
    styles: HashMap<String, OdsStyle>,
    being_defined: String,
    /// The current sheet's runs of columns, each as the column at which it ends and its default cell style.
    columns: Vec<(u64, OdsStyle)>,
    /// The default cell style of the row that is being read, if that row has one.
    row: Option<OdsStyle>,
}

impl OdsStyles {
    pub fn visit(&mut self, name: &str, tag: Tag) {
        let differs =
            |attribute, usual: &[&str]| tag.get(attribute).is_some_and(|value| !usual.contains(&&*value));
        match name {
            "style" => {
                self.being_defined = tag.text("name");
                self.being_defined();
            }
            "table-cell-properties" => {
                self.being_defined().stands_out |= differs("background-color", &["transparent"])
            }
            "text-properties" => {
                let style = self.being_defined();
                // LibreOffice may give a line's style, its type or both.
                let line = tag.get("text-line-through-style").or_else(|| tag.get("text-line-through-type"));
                style.is_struck = line.map(|line| line != "none");
                style.stands_out |= differs("color", &["#000000"])
                    || ["font-weight", "font-style"].iter().any(|attribute| differs(attribute, &["normal"]))
                    || differs("text-underline-style", &["none"])
                    || style.is_struck == Some(true);
            }
            "table" => self.columns.clear(),
            "table-column" => {
                let start = self.columns.last().map_or(0, |&(end, _)| end);
                let style = self.default_for(tag).unwrap_or_default();
                self.columns.push((start + repeats(tag, "number-columns-repeated"), style));
            }
            "table-row" => self.row = self.default_for(tag),
            _ => {}
        }
    }

    fn being_defined(&mut self) -> &mut OdsStyle {
        self.styles.entry(self.being_defined.clone()).or_default()
    }

    fn default_for(&self, row_or_column: Tag) -> Option<OdsStyle> {
        row_or_column.get("default-cell-style-name").map(|style| self.by_name(&style))
    }

    /// Returns a style by name. One that is defined elsewhere, such as "Bad", stands out unless it is "Default".
    pub fn by_name(&self, style: &str) -> OdsStyle {
        let elsewhere = OdsStyle { stands_out: style != "Default", is_struck: None };
        self.styles.get(style).copied().unwrap_or(elsewhere)
    }

    pub fn for_cell(&self, style: Option<&str>, column: u64) -> OdsStyle {
        let run = || self.columns.get(self.columns.partition_point(|&(end, _)| end <= column));
        let own = style.map(|style| self.by_name(style));
        own.or(self.row).or_else(|| run().map(|&(_, style)| style)).unwrap_or_default()
    }
}

pub fn repeats(tag: Tag, attribute: &str) -> u64 {
    tag.parsed::<u32>(attribute).map_or(1, u64::from)
}
