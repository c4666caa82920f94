//! Makes the referee's formulas, defined names and links follow what has been renamed.

use super::renaming::{Renamed, Renaming};
use crate::grid::{Address, Grid};

pub fn follow(grid: &mut Grid, renamings: &[Renaming]) {
    if renamings.is_empty() {
        return;
    }
    for sheet in &mut grid.sheets {
        let cells = sheet.rows.iter_mut().flat_map(|row| &mut row.cells);
        for formula in cells.filter_map(|cell| cell.formula.as_mut()) {
            formula.text = followed(&formula.text, &sheet.name, renamings);
        }
        for link in sheet.links.values_mut().filter(|link| link.starts_with('#')) {
            *link = followed(link, &sheet.name, renamings);
        }
    }
    // A name that holds on one sheet only is kept as `Sheet!Name`.
    for text in grid.names.iter_mut().flat_map(|(name, formula)| [name, formula]) {
        *text = followed(text, "", renamings);
    }
}

/// A formula's parts, as they are spelt.
#[derive(Clone, Copy)]
enum Piece<'a> {
    /// `"Total"`.
    Text(&'a str),
    /// `Letters!`, `'Q1 plan'!` or `First:Last!`.
    Sheets(&'a str),
    Other(&'a str),
}

fn pieces(mut rest: &str) -> Vec<Piece<'_>> {
    let word =
        |text: &str| text.find(|c: char| !c.is_alphanumeric() && !"_.$".contains(c)).unwrap_or(text.len());
    let mut pieces = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => quoted_length(rest, first),
            // Another workbook, and its sheet.
            '[' => rest.find(']').map_or(rest.len(), |end| end + 1 + word(&rest[end + 1..])),
            _ => {
                let (name, after) = rest.split_at(word(rest).max(first.len_utf8()));
                // In `Letters!A1:Letters!B2` the colon is between two cells.
                let is_cell = matches!(pieces.last(), Some(Piece::Sheets(_)))
                    || Address::parse(&name.replace('$', "")).is_some();
                let last = after
                    .strip_prefix(':')
                    .filter(|last| word(name) > 0 && !is_cell && last[word(last)..].starts_with('!'));
                name.len() + last.map_or(0, |last| 1 + word(last))
            }
        };
        let is_sheet = first != '"' && rest[length..].starts_with('!');
        let piece;
        (piece, rest) = rest.split_at(length + usize::from(is_sheet));
        pieces.push(match first {
            '"' => Piece::Text(piece),
            _ if is_sheet => Piece::Sheets(piece),
            _ => Piece::Other(piece),
        });
    }
    pieces
}

/// Up to and with the closing mark. A doubled one stands for itself.
fn quoted_length(text: &str, mark: char) -> usize {
    let mut length = 0;
    while text[length..].starts_with(mark) {
        length = text[length + 1..].find(mark).map_or(text.len(), |end| length + end + 2);
    }
    length
}

fn unquoted(text: &str, mark: char) -> String {
    let inside = text.strip_prefix(mark).and_then(|text| text.strip_suffix(mark));
    inside.map_or(text.into(), |inside| inside.replace(&format!("{mark}{mark}"), &mark.to_string()))
}

fn in_marks(text: &str, mark: char) -> String {
    format!("{mark}{}{mark}", text.replace(mark, &format!("{mark}{mark}")))
}

fn sheets_in(piece: &str) -> String {
    unquoted(piece.trim_end_matches('!'), '\'')
}

/// As a spreadsheet compares names.
fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn followed(formula: &str, on_sheet: &str, renamings: &[Renaming]) -> String {
    let pieces = pieces(formula);
    let reads_text_as_a_place = pieces.iter().any(|&piece| is_one_of(piece, &["INDIRECT", "HYPERLINK"]));
    let follow = |(place, &piece): (usize, &Piece)| match piece {
        Piece::Text(spelt) => {
            let text = unquoted(spelt, '"');
            let as_a_place = || {
                let new: String =
                    self::pieces(&text).into_iter().map(|piece| on_new_sheets(piece, renamings)).collect();
                (reads_text_as_a_place && new != text).then_some(new)
            };
            let new = looked_up(&text, &pieces[..place], &pieces[place + 1..], on_sheet, renamings);
            new.or_else(as_a_place).map_or(spelt.into(), |new| in_marks(&new, '"'))
        }
        _ => on_new_sheets(piece, renamings),
    };
    pieces.iter().enumerate().map(follow).collect()
}

fn is_one_of(piece: Piece, functions: &[&str]) -> bool {
    let Piece::Other(word) = piece else { return false };
    functions.iter().any(|function| word.trim_start_matches("_xlfn.").eq_ignore_ascii_case(function))
}

/// As it is spelt, unless it names a sheet that has a new name, or a run of sheets that ends in one.
fn on_new_sheets(piece: Piece, renamings: &[Renaming]) -> String {
    let (spelt, names) = match piece {
        Piece::Sheets(spelt) => (spelt, sheets_in(spelt)),
        Piece::Text(spelt) | Piece::Other(spelt) => return spelt.into(),
    };
    let new_name = |name| {
        let is_it = |renaming: &&Renaming| renaming.what == Renamed::Sheet && is_same(&renaming.old, name);
        renamings.iter().find(is_it).map_or(name, |renaming| &renaming.new)
    };
    let new = names.split(':').map(new_name).collect::<Vec<_>>().join(":");
    if new == names { spelt.into() } else { in_marks(&new, '\'') + "!" }
}

/// The new name of a header or setting that is found by its old one, as in `VLOOKUP("War",Rules!A:B,2,0)`.
fn looked_up(
    text: &str,
    before: &[Piece],
    after: &[Piece],
    on_sheet: &str,
    renamings: &[Renaming],
) -> Option<String> {
    let is_mark = |piece: &&Piece| matches!(piece, Piece::Other(" " | "(" | ","));
    let function = *before.iter().rfind(|piece| !is_mark(piece))?;
    let searched = match after.iter().find(|piece| !is_mark(piece))? {
        Piece::Sheets(spelt) => sheets_in(spelt),
        _ => on_sheet.into(),
    };
    let is_it = |renaming: &&Renaming| {
        let one_way = match renaming.what {
            Renamed::Sheet => return false,
            Renamed::Column(_) => "HLOOKUP",
            Renamed::Setting(_) => "VLOOKUP",
        };
        is_one_of(function, &[one_way, "MATCH", "XMATCH", "XLOOKUP"])
            && is_same(&renaming.old, text)
            && is_same(&renaming.sheet, &searched)
    };
    renamings.iter().find(is_it).map(|renaming| renaming.new.clone())
}

/// The cells whose formulas still hold the old name as text, or a pattern for it, and so may look for it.
pub fn in_doubt(grid: &Grid, renaming: &Renaming) -> Vec<String> {
    let old = renaming.old.to_lowercase();
    let is_its_name = |piece: Piece| {
        let Piece::Text(spelt) = piece else { return false };
        let text = unquoted(spelt, '"').to_lowercase();
        let core = text.trim_matches('*');
        text == old || core.len() < text.len() && !core.is_empty() && old.contains(core)
    };
    let mut cells = Vec::new();
    for sheet in &grid.sheets {
        let formulas = sheet.cells().filter_map(|(at, cell)| Some((at, cell.formula.as_ref()?)));
        let in_doubt = formulas.filter(|(_, formula)| pieces(&formula.text).into_iter().any(is_its_name));
        cells.extend(in_doubt.map(|(at, _)| format!("{}!{at}", sheet.name)));
    }
    cells
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    fn renamings() -> [Renaming; 4] {
        let renaming = |sheet: &str, what, old: &str| Renaming {
            sheet: sheet.into(),
            what,
            old: old.into(),
            new: format!("Your {old}"),
        };
        [
            renaming("Your Letters", Renamed::Sheet, "Letters"),
            renaming("Your Order types", Renamed::Sheet, "Order types"),
            renaming("Units", Renamed::Column(Address::default()), "Hex"),
            renaming("Rules", Renamed::Setting(Address::default()), "War"),
        ]
    }

    #[test]
    fn a_formula_follows_what_it_names() {
        for (old, new) in [
            ("SUM(letters!A1:B2)+'Order types'!$C$3", "SUM('Your Letters'!A1:B2)+'Your Order types'!$C$3"),
            ("Letters!A1:Letters!B2", "'Your Letters'!A1:'Your Letters'!B2"),
            ("$A$1:Letters!B2", "$A$1:'Your Letters'!B2"),
            (
                "SUM(Letters:Maps!A1,'Bo''s:Letters'!A1)",
                "SUM('Your Letters:Maps'!A1,'Bo''s:Your Letters'!A1)",
            ),
            (r#"INDIRECT("Letters!A"&ROW())"#, r#"INDIRECT("'Your Letters'!A"&ROW())"#),
            ("#Letters!A1", "#'Your Letters'!A1"),
            (r#"VLOOKUP( "war", Rules!A:B,2,0)"#, r#"VLOOKUP( "Your War", Rules!A:B,2,0)"#),
            (r#"INDEX(2:2,_xlfn.XMATCH("Hex",1:1))"#, r#"INDEX(2:2,_xlfn.XMATCH("Your Hex",1:1))"#),
        ] {
            assert_eq!(followed(old, "Units", &renamings()), new);
        }
    }

    #[test]
    fn what_only_looks_like_it_is_left_alone() {
        for formula in [
            "Newsletters!A1+Letters2!A1+'Old Letters'!A1+Letters+[1]Letters!A1+'[1]Order types'!A1+#REF!",
            r#""Letters!"&"say ""Letters!A1"""&"Hex""#,
            r#"MATCH("Hex",Hexes!1:1,0)+VLOOKUP("Hex",A:B,2,0)+IF(A1="War",Rules!A1)"#,
        ] {
            assert_eq!(followed(formula, "Units", &renamings()), formula);
        }
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn any_text_that_names_nothing_renamed_is_unchanged(text in "(INDIRECT|Maps|A1|[\"'\\[\\]!:$(, é東])*") {
            prop_assert_eq!(followed(&text, "Units", &renamings()), text);
        }
    }
}
