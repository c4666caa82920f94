//! Which cells of an ods file stand out, so that the loss of their looks can be named.

use std::collections::HashMap;

use crate::files::xml::Tag;

#[derive(Default)]
pub struct StandOuts {
    /// Whether each style that the sheets themselves define stands out.
    styles: HashMap<String, bool>,
    being_defined: String,
    /// The sheet's runs of columns: where each ends, and whether its own style stands out.
    columns: Vec<(u64, bool)>,
}

impl StandOuts {
    pub fn visit(&mut self, name: &str, tag: Tag) {
        let differs =
            |attribute, usual: &[&str]| tag.get(attribute).is_some_and(|value| !usual.contains(&&*value));
        let stands_out = match name {
            "style" => {
                self.being_defined = tag.text("name");
                false
            }
            "table-cell-properties" => differs("background-color", &["transparent"]),
            "text-properties" => {
                differs("color", &["#000000"])
                    || ["font-weight", "font-style"].iter().any(|attribute| differs(attribute, &["normal"]))
                    || ["text-underline-style", "text-line-through-style"]
                        .iter()
                        .any(|attribute| differs(attribute, &["none"]))
            }
            "table" => return self.columns.clear(),
            "table-column" => {
                let start = self.columns.last().map_or(0, |&(end, _)| end);
                let is_marked =
                    tag.get("default-cell-style-name").is_some_and(|style| self.stands_out(&style));
                return self.columns.push((start + repeats(tag, "number-columns-repeated"), is_marked));
            }
            _ => return,
        };
        *self.styles.entry(self.being_defined.clone()).or_default() |= stands_out;
    }

    /// A style from the gallery, such as "Bad", is defined elsewhere.
    fn stands_out(&self, style: &str) -> bool {
        self.styles.get(style).copied().unwrap_or(style != "Default")
    }

    pub fn is_marked(&self, style: Option<&str>, column: u64) -> bool {
        let run = || self.columns.get(self.columns.partition_point(|&(end, _)| end <= column));
        style.map_or_else(|| run().is_some_and(|&(_, is_marked)| is_marked), |style| self.stands_out(style))
    }
}

pub fn repeats(tag: Tag, attribute: &str) -> u64 {
    tag.parsed::<u32>(attribute).map_or(1, u64::from)
}
