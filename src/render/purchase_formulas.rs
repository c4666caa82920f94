//! The live formulas of the Purchases sheet, which repeat rules P2 to P10 in a spreadsheet's language.
//!
//! The formulas use only what Excel 2016, LibreOffice and Google Sheets all have, with no array outside SUMPRODUCT.
//! A value that is missing or can't be understood becomes an error, which the outermost function shows as blank.
//! No formula relies on blank text being an error in a sum or a lookup, since Google Sheets takes it for 0.

use rust_xlsxwriter::{Format, IgnoreError, Workbook, Worksheet, XlsxError};

use super::cells;
use crate::base::Address;
use crate::formats::grid::{Sheet, Value};
use crate::game::campaign::CampaignData;
use crate::game::state::{Goods, Purchase};
use crate::player::form::costs::purchase_odds;
use crate::player::view::purchase_quotes;
use crate::tables::schema::tables::{CORPORATIONS, EQUIPMENT, MODIFIERS, PURCHASES, RULES, VOYAGES};
use crate::tables::schema::{column, setting};
use crate::tables::{OutputBook, TableArea};

/// The number of blank rows below the list that get formulas, ready for new lines.
const SPARE_ROWS: u32 = 25;
/// The most rows that get formulas, because the formulas are long.
const MOST_ROWS: u32 = 1_000;
/// The number of rows below a table that a lookup also covers, for rows that the referee adds during the month.
const ROOM_TO_GROW: u32 = 200;

/// Returns the last row that has formulas.
pub fn last_row(area: &TableArea) -> u32 {
    (area.last + SPARE_ROWS).min(area.header + MOST_ROWS).min(Address::LAST.row)
}

/// Writes the formulas for Target, Chance, Slots and Space left, saving each cell's present value as the result.
/// A formula is left out if the workbook lacks a table that it needs.
pub fn add(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &TableArea,
    book: &OutputBook,
    format_of: impl Fn(u16) -> Format,
) -> Result<(), XlsxError> {
    let line = RowFormulas { area, book };
    let formulas = [
        (column::TARGET, line.target()),
        (column::CHANCE, line.chance()),
        (column::SLOTS, line.slots()),
        (column::SPACE_LEFT, line.space_left()),
    ];
    let first = area.header + 1;
    let last = last_row(area);
    for (name, formula) in formulas {
        let Some((column, formula)) = area.column(name).zip(formula) else { continue };
        let format = format_of(column);
        // Excel would flag a running total for leaving out the numbers below it.
        page.ignore_error_range(first, column, last, column, IgnoreError::FormulaOmitsCells)?;
        cells::fill_down(page, column, first..=last, &formula, |row| {
            (sheet.row(row).map_or(Value::Empty, |row| row.value(column).clone()), Some(&format))
        })?;
    }
    Ok(())
}

/// Saves each line's figures with the referee's formulas, so that they show in a preview or in Protected View.
pub fn save_results(
    workbook: &mut Workbook,
    book: &OutputBook,
    campaign: &CampaignData,
) -> Result<(), XlsxError> {
    let Some(area) = book.area(PURCHASES.sheet) else { return Ok(()) };
    let page = workbook.worksheet_from_name(&area.sheet)?;
    let odds = purchase_odds(&campaign.state.voyages, &purchase_quotes(&campaign.state, &campaign.rules));
    for (&row, figures) in area.placed.iter().zip(odds).filter(|&(&row, _)| row <= last_row(area)) {
        for (column, figure) in figures.iter().filter_map(|(name, figure)| Some((area.column(name)?, figure)))
        {
            page.set_formula_result(row, column, figure.shown());
        }
    }
    Ok(())
}

/// A builder of the formulas for the first row of Purchases, from which they are filled down.
struct RowFormulas<'a> {
    area: &'a TableArea,
    book: &'a OutputBook,
}

/// A piece of a formula, or `None` if the workbook lacks a table or column that the piece needs.
type FormulaPart = Option<String>;

/// Returns a formula for the number in `text`, which may also hold one of the `units`.
fn number_without_units(text: &str, units: &[&str]) -> String {
    let stripped = units
        .iter()
        .fold(format!("LOWER({text})"), |text, unit| format!("SUBSTITUTE({text},\"{unit}\",\"\")"));
    // The program writes "2.5 kg" with a point, whatever the spreadsheet's own decimal mark is.
    cells::number_in(&format!("SUBSTITUTE({stripped},\".\",MID(1/2,2,1))"))
}

impl RowFormulas<'_> {
    fn cell(&self, column: &str) -> FormulaPart {
        Some(format!("${}", Address::new(self.area.header + 1, self.area.column(column)?)))
    }

    fn typed(&self, column: &str) -> FormulaPart {
        Some(format!("TRIM({})", self.cell(column)?))
    }

    fn is(&self, goods: &[Goods]) -> FormulaPart {
        let kind = self.typed(column::TYPE)?;
        let tests: Vec<String> = goods.iter().map(|goods| format!("{kind}=\"{goods}\"")).collect();
        Some(if goods.len() == 1 { tests.concat() } else { format!("OR({})", tests.join(",")) })
    }

    /// Refers to a column of another table. The range starts at the header, so it takes in a row inserted at the top.
    fn column(&self, sheet: &str, column: &str) -> FormulaPart {
        let area = self.book.area(sheet)?;
        let last = (area.last + ROOM_TO_GROW).min(Address::LAST.row);
        Some(cells::column_range(area, area.column(column)?, area.header, last))
    }

    /// Looks up `column` in the row that has `key` in column `by`. The result is text, so that a blank stays blank.
    fn find(&self, sheet: &str, (by, key): (&str, &str), column: &str) -> FormulaPart {
        let key = if key.starts_with('"') { key.into() } else { cells::escape_wildcards(key) };
        let values = self.column(sheet, column)?;
        Some(format!("(INDEX({values},MATCH({key},{},0))&\"\")", self.column(sheet, by)?))
    }

    fn number(&self, sheet: &str, key: (&str, &str), column: &str) -> FormulaPart {
        Some(cells::number_in(&self.find(sheet, key, column)?))
    }

    fn setting(&self, name: &str) -> FormulaPart {
        self.number(RULES.sheet, (column::SETTING, &format!("\"{name}\"")), column::VALUE)
    }

    /// Looks up a column for the line's item on the Equipment sheet. The result is blank if the item is not listed.
    fn listed(&self, column: &str) -> FormulaPart {
        let found = self.find(EQUIPMENT.sheet, (column::ITEM, &self.typed(column::ITEM)?), column)?;
        Some(format!("IFERROR({found},\"\")"))
    }

    /// Gives the value that is typed on the line, or else the value on the Equipment sheet (P6).
    fn stated(&self, column: &str) -> FormulaPart {
        let typed = self.typed(column)?;
        Some(format!("IF({typed}=\"\",{},{typed})", self.listed(column)?))
    }

    fn modifier_named(&self, scale: &str, name: &str) -> FormulaPart {
        self.number(MODIFIERS.sheet, (scale, name), column::MODIFIER)
    }

    /// Gives the modifier of the band whose limit is the `rank`th smallest, whatever the order of the rows.
    /// The last band's limit need not be a number.
    fn modifier_ranked(&self, limits: &str, rank: &str) -> FormulaPart {
        let limits = self.column(MODIFIERS.sheet, limits)?;
        let modifiers = self.column(MODIFIERS.sheet, column::MODIFIER)?;
        Some(format!(
            "IFERROR(INDEX({modifiers},MATCH(SMALL({limits},MIN({rank},COUNT({modifiers}))),{limits},0)),\
             SUM({modifiers})-SUMIF({limits},\">=0\",{modifiers}))"
        ))
    }

    /// Gives the modifier of the smallest band that holds a number (P4).
    fn modifier_holding(&self, limits: &str, number: &str) -> FormulaPart {
        let range = self.column(MODIFIERS.sheet, limits)?;
        self.modifier_ranked(limits, &format!("1+SUMPRODUCT(({range}<>\"\")*({range}<{number}))"))
    }

    fn quantity(&self) -> FormulaPart {
        Some(number_without_units(
            &self.cell(column::QUANTITY)?,
            &["units", "people", "settlers", "men", "items"],
        ))
    }

    /// Gives the quantity of the line's goods that counts as one person (P5).
    fn per_person(&self) -> FormulaPart {
        Some(format!(
            "IF({},{},IF({},IFERROR({},1),1))",
            self.is(&[Goods::Food, Goods::Materials])?,
            self.setting(setting::UNITS_PER_PERSON)?,
            self.is(&[Goods::Equipment])?,
            cells::number_in(&self.listed(column::PER_PERSON)?)
        ))
    }

    fn size(&self) -> FormulaPart {
        let people = format!("ROUND({}/{},8)", self.quantity()?, self.per_person()?);
        let named = self.modifier_named(column::SIZE, &self.typed(column::QUANTITY)?)?;
        let counted = self.modifier_holding(column::UP_TO_PEOPLE, &people)?;
        Some(format!("IFERROR({named},{counted})"))
    }

    /// Gives the modifier for the stated quality, or else for the quality that the price implies (P6).
    fn quality(&self) -> FormulaPart {
        let typed = self.typed(column::QUALITY)?;
        let own_price = self.typed(column::PRICE)?;
        let is_priced = self.is(&[Goods::Equipment, Goods::Mercenaries])?;
        let listed = self.listed(column::QUALITY)?;
        let price = self.stated(column::PRICE)?;
        let amount = number_without_units(&price, &["gp", "gold"]);
        // Adding 0 times the price turns a price that is not a number into an error, instead of the dearest band.
        let by_price = format!("0*{amount}+{}", self.modifier_holding(column::PRICE_UP_TO, &amount)?);
        let usual = format!("IFERROR({},0)", self.modifier_named(column::QUALITY, "\"Average\"")?);
        Some(format!(
            "IF({typed}<>\"\",{},IF(AND({is_priced},{own_price}=\"\",{listed}<>\"\"),{},IF(AND({is_priced},{price}<>\"\"),{by_price},{usual})))",
            self.modifier_named(column::QUALITY, &typed)?,
            self.modifier_named(column::QUALITY, &listed)?,
        ))
    }

    /// Gives the line's specifications in lower case, with a space before and after each one.
    fn specifications(&self) -> FormulaPart {
        let parted = |text, separator| format!("SUBSTITUTE({text},\"{separator}\",\" \")");
        let words = Purchase::SEPARATORS
            .into_iter()
            .fold(format!("LOWER({})", self.cell(column::SPECIFICATIONS)?), parted);
        Some(format!("\" \"&{words}&\" \""))
    }

    /// Gives the modifier for the stated rarity, or else for a rarity one step higher for each specification (P6, P7).
    fn rarity(&self) -> FormulaPart {
        let words = format!("TRIM(SUBSTITUTE({},\" and \",\" \"))", self.specifications()?);
        let steps = format!(
            "IF({},LEN({words})-LEN(SUBSTITUTE({words},\" \",\"\"))+({words}<>\"\"),0)",
            self.is(&[Goods::Mercenaries])?
        );
        let limits = self.column(MODIFIERS.sheet, column::UP_TO_PEOPLE)?;
        let qualities = self.column(MODIFIERS.sheet, column::QUALITY)?;
        let modifiers = self.column(MODIFIERS.sheet, column::MODIFIER)?;
        let usual = format!(
            "IFERROR(RANK(INDEX({limits},IFERROR(MATCH(\"Average\",{qualities},0),MATCH(0,{modifiers},0))),{limits},1),COUNT({modifiers}))"
        );
        let stated = self.stated(column::RARITY)?;
        let named = self.modifier_named(column::RARITY, &stated)?;
        let stepped = self.modifier_ranked(column::UP_TO_PEOPLE, &format!("{usual}+{steps}"))?;
        Some(format!("IF({stated}<>\"\",{named},{stepped})"))
    }

    /// Gives the corporation's wealth plus its resource modifier for the line's goods (P2, P3).
    fn wealth(&self) -> FormulaPart {
        let buyer =
            self.find(VOYAGES.sheet, (column::VOYAGE, &self.typed(column::VOYAGE)?), column::CORPORATION)?;
        let buyers = self.column(CORPORATIONS.sheet, column::CORPORATION)?;
        let mut sum = self.number(CORPORATIONS.sheet, (column::CORPORATION, &buyer), column::WEALTH)?;
        for (goods, name) in [
            (&[Goods::Food][..], column::FOOD),
            (&[Goods::Materials], column::MATERIALS),
            (&[Goods::Settlers, Goods::Mercenaries], column::POPULATION),
        ] {
            let modifiers = self.column(CORPORATIONS.sheet, name)?;
            sum += &format!("+({})*SUMPRODUCT(--({buyers}={buyer}),{modifiers})", self.is(goods)?);
        }
        Some(sum)
    }

    /// Gives the line's Target. It is blank unless the Slots formula, which checks the line, gave a number.
    fn target(&self) -> FormulaPart {
        let sum = [self.wealth()?, self.size()?, self.quality()?, self.rarity()?].join("+");
        Some(format!("IF(ISNUMBER({}),IFERROR({sum},\"\"),\"\")", self.cell(column::SLOTS)?))
    }

    fn chance(&self) -> FormulaPart {
        let target = self.cell(column::TARGET)?;
        Some(format!("IF(ISNUMBER({target}),MEDIAN(0,{target},20)/20,\"\")"))
    }

    /// Gives the line's quantity as a number of people, units or items (P5).
    fn amount(&self) -> FormulaPart {
        let size = self.typed(column::QUANTITY)?;
        let top = format!(
            "IFERROR({},{})",
            self.number(MODIFIERS.sheet, (column::SIZE, &size), column::UP_TO_PEOPLE)?,
            self.setting(setting::BRIGADE_SIZE)?
        );
        let is_size = self.modifier_named(column::SIZE, &size)?;
        let number = self.quantity()?;
        Some(format!(
            "IF(ISNUMBER({is_size}),MAX(1,INT(ROUND({top}*{},8))),IF({number}=MAX(1,INT({number})),{number},NA()))",
            self.per_person()?
        ))
    }

    /// Gives the slots that one person, unit or item of the line takes in the hold (P10).
    fn slots_each(&self) -> FormulaPart {
        let person = self.setting(setting::SLOTS_PER_PERSON)?;
        let animal = self.setting(setting::SLOTS_PER_ANIMAL)?;
        let weight = self.stated(column::WEIGHT)?;
        let goods = format!(
            "{}*IF(ISNUMBER(SEARCH(\"kg\",{weight})),20/{},1)/{}",
            number_without_units(&weight, &["kg", "lbs", "lb"]),
            self.setting(setting::KILOGRAMS_IN_20_POUNDS)?,
            self.setting(setting::POUNDS_PER_SLOT)?
        );
        let animal_mark = self.listed(column::ANIMAL)?;
        let is_animal = format!("ISNUMBER(FIND(\" \"&LOWER({animal_mark})&\" \",\" yes y x true 1 \"))");
        let worth = format!("{}&{}", self.stated(column::QUALITY)?, self.stated(column::PRICE)?);
        let equipment = format!("IF({worth}=\"\",NA(),IF({is_animal},{animal},{goods}))");
        Some(format!(
            "IF({},{},IF({},{person}+AND({},ISNUMBER(FIND(\" mounted \",{})))*{animal},IF({},{equipment},NA())))",
            self.is(&[Goods::Food, Goods::Materials])?,
            self.setting(setting::SLOTS_PER_UNIT)?,
            self.is(&[Goods::Settlers, Goods::Mercenaries])?,
            self.is(&[Goods::Mercenaries])?,
            self.specifications()?,
            self.is(&[Goods::Equipment])?,
        ))
    }

    /// Gives the line's slots. Rounding to 8 places first keeps floating-point error from rounding a whole number up.
    fn slots(&self) -> FormulaPart {
        let quantity = self.typed(column::QUANTITY)?;
        let slots = format!("{}*{}", self.amount()?, self.slots_each()?);
        Some(format!("IF({quantity}=\"\",\"\",IFERROR(ROUNDUP(ROUND({slots},8),0),\"\"))"))
    }

    /// Gives the slots left in the hold (P11), supposing that every line is bought and so no follow-up is tried (P12).
    fn space_left(&self) -> FormulaPart {
        let so_far = |column| {
            let letters = Address::letters(self.area.column(column)?);
            Some(format!("${letters}${}:{}", self.area.header + 1, self.cell(column)?))
        };
        let voyage = self.typed(column::VOYAGE)?;
        let hold = self.number(VOYAGES.sheet, (column::VOYAGE, &voyage), column::SLOTS)?;
        let (slots, targets) = (so_far(column::SLOTS)?, so_far(column::TARGET)?);
        // A line that the form can't work out may take room all the same, so the room after it is not known.
        let left = |[voyages, types, follow_ups]: &[String; 3], is_astray: &str| {
            let is_unread = format!("({slots}=\"\")+({follow_ups}=\"-\")+({follow_ups}=\"n/a\")");
            let doubts =
                format!("({voyages}&{types}<>\"\")*({is_astray}+({voyages}={voyage})*({is_unread}))");
            let taken = format!("SUMPRODUCT(({voyages}={voyage})*({follow_ups}=\"\"),{slots})");
            format!("IF(SUMPRODUCT({doubts})+0*{taken}=0,{hold}-{taken},\"\")")
        };
        let typed = [so_far(column::VOYAGE)?, so_far(column::TYPE)?, so_far(column::IF_FAILED)?];
        let trimmed = typed.each_ref().map(|range| format!("TRIM({range})"));
        let listed = self.column(VOYAGES.sheet, column::VOYAGE)?;
        let usual = left(&trimmed, &format!("ISERROR(MATCH({},{listed},0))", trimmed[0]));
        // Gnumeric can't TRIM or MATCH a whole range, so it gets a plainer sum, which holds if nothing needs trimming.
        let untidy = [&typed[0], &typed[2]]
            .map(|range| format!("COUNTIF({range},\" *\")+COUNTIF({range},\"* \")+COUNTIF({range},\"*  *\")"))
            .join("+");
        let plain = left(&typed, &format!("({targets}=\"\")*({slots}<>\"\")"));
        Some(format!(
            "IF(AND(ISNUMBER({}),{}=\"\"),IFERROR({usual},IFERROR(IF({untidy}=0,{plain},\"\"),\"\")),\"\")",
            self.cell(column::SLOTS)?,
            self.typed(column::IF_FAILED)?,
        ))
    }
}
