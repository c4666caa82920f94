//! Stores a formula that is filled down a column only once, as the "shared formula" that Excel itself would write.
//!
//! rust_xlsxwriter can't write shared formulas, and the forms' formulas are so long that a copy in every row would be most
//! of a workbook. It is therefore given short stand-ins, which [`expanded`] then replaces in its XML.

use std::collections::HashMap;
use std::fmt::Write;

use crate::base::Span;

/// The start of a stand-in in a sheet's XML. Text that anyone has typed can't match it, since its `<` would be escaped.
const OPENING: &str = "<f>~";

/// Returns the stand-in for the first of `cells`, which must lie in one column. A column may have only one such run.
pub fn first(cells: Span, formula: &str) -> String {
    format!("~{}~{cells}~{formula}", cells.first.column)
}

/// Returns the stand-in for each later cell of a column's run.
pub fn later(column: u16) -> String {
    format!("~{column}")
}

/// Replaces the stand-ins in a sheet's XML with shared formulas.
pub fn expanded(old: String) -> String {
    let Some((start, rest)) = old.split_once(OPENING) else { return old };
    let mut xml = String::from(start);
    let mut ids = HashMap::new();
    for piece in rest.split(OPENING) {
        let (stand_in, after) = piece.split_once("</f>").unwrap_or((piece, ""));
        let mut parts = stand_in.splitn(3, '~');
        let unused = ids.len();
        let id = *ids.entry(parts.next()).or_insert(unused);
        // Writing to a String can't fail.
        let _ = match parts.next().zip(parts.next()) {
            Some((cells, formula)) => {
                write!(xml, "<f t=\"shared\" ref=\"{cells}\" si=\"{id}\">{formula}</f>")
            }
            None => write!(xml, "<f t=\"shared\" si=\"{id}\"/>"),
        };
        xml.push_str(after);
    }
    xml
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_column_has_its_formula_once_and_other_formulas_stay() {
        let run = |cells| first(Span::parse(cells).unwrap(), "A2&amp;\"~\"");
        let cells = [run("C2:C3"), "1+1".into(), run("E2:E3"), later(2), later(4)];
        let xml: String = cells.iter().map(|formula| format!("<c><f>{formula}</f></c>")).collect();
        let expected = [
            r#"<c><f t="shared" ref="C2:C3" si="0">A2&amp;"~"</f></c><c><f>1+1</f></c>"#,
            r#"<c><f t="shared" ref="E2:E3" si="1">A2&amp;"~"</f></c>"#,
            r#"<c><f t="shared" si="0"/></c><c><f t="shared" si="1"/></c>"#,
        ];
        assert_eq!(expanded(xml), expected.concat());
    }
}
