//! The live formulas of the Purchases sheet: rules P2 to P10 once more, in a spreadsheet's words.
//!
//! They use only what Excel 2016, LibreOffice and Google Sheets all have, with no array outside SUMPRODUCT.
//! Inside them, whatever is missing or can't be understood is an error, which the outermost shows as blank.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{Format, IgnoreError, Worksheet, XlsxError};

use super::cells;
use crate::base::Address;
use crate::formats::grid::{Sheet, Value};
use crate::game::state::{Goods, Purchase};
use crate::tables::schema::{column, setting};
use crate::tables::{Area, OutputBook};

/// Rows below the list that are ready for new lines.
const SPARE_ROWS: u32 = 25;
/// The formulas are long, so an endless list has them only this far.
const MOST_ROWS: u32 = 1_000;
/// How far below a table its lookups reach, for what the referee adds during the month.
const ROOM_TO_GROW: u32 = 200;
/// Stands for the row's number, and can be in no sheet's name.
const ROW: char = '[';

/// The last row that has formulas.
pub fn last_row(area: &Area) -> u32 {
    (area.last + SPARE_ROWS).min(area.header + MOST_ROWS).min(Address::LAST.row)
}

/// Writes none if the book lacks a table that they need. Any value in their cells is saved as the result.
pub fn add(
    page: &mut Worksheet,
    sheet: &Sheet,
    area: &Area,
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
    for (column, formula) in formulas.into_iter().filter_map(|(name, formula)| area.column(name).zip(formula))
    {
        let format = format_of(column);
        // A running total is meant to stop short of the numbers below it.
        page.ignore_error_range(
            area.header + 1,
            column,
            last_row(area),
            column,
            IgnoreError::FormulaOmitsCells,
        )?;
        for row in area.header + 1..=last_row(area) {
            let result = sheet.row(row).map_or(&Value::Empty, |row| row.value(column));
            let formula = formula.replace(ROW, &(row + 1).to_string());
            cells::write_formula(page, Address::new(row, column), &formula, result, &format)?;
        }
    }
    Ok(())
}

/// Makes the parts of one row's formulas.
struct RowFormulas<'a> {
    area: &'a Area,
    book: &'a OutputBook,
}

type FormulaPart = Option<String>;

/// The number in a cell that may also hold one of these units.
fn bare(text: &str, units: &[&str]) -> String {
    let stripped = units
        .iter()
        .fold(format!("LOWER({text})"), |text, unit| format!("SUBSTITUTE({text},\"{unit}\",\"\")"));
    // The program writes "2.5 kg" with a point, whatever the spreadsheet's own decimal mark is.
    format!("VALUE(TRIM(SUBSTITUTE({stripped},\".\",MID(1/2,2,1))))")
}

impl RowFormulas<'_> {
    fn cell(&self, column: &str) -> FormulaPart {
        Some(format!("${}{ROW}", Address::letters(self.area.column(column)?)))
    }

    fn typed(&self, column: &str) -> FormulaPart {
        Some(format!("TRIM({})", self.cell(column)?))
    }

    fn is(&self, goods: &[Goods]) -> FormulaPart {
        let kind = self.typed(column::TYPE)?;
        let tests: Vec<String> = goods.iter().map(|goods| format!("{kind}=\"{goods}\"")).collect();
        Some(if goods.len() == 1 { tests.concat() } else { format!("OR({})", tests.join(",")) })
    }

    /// From its header, so that it takes in a row inserted at the top.
    fn column(&self, sheet: &str, column: &str) -> FormulaPart {
        let area = self.book.area(sheet)?;
        let (letters, last) =
            (Address::letters(area.column(column)?), (area.last + ROOM_TO_GROW).min(Address::LAST.row));
        Some(format!(
            "{}!${letters}${}:${letters}${}",
            quote_sheet_name(&area.sheet),
            area.header + 1,
            last + 1
        ))
    }

    /// As text, so that a blank stays blank.
    fn find(&self, sheet: &str, (by, key): (&str, &str), column: &str) -> FormulaPart {
        let key = if key.starts_with('"') { key.into() } else { cells::literally(key) };
        Some(format!(
            "(INDEX({},MATCH({key},{},0))&\"\")",
            self.column(sheet, column)?,
            self.column(sheet, by)?
        ))
    }

    fn number(&self, sheet: &str, key: (&str, &str), column: &str) -> FormulaPart {
        Some(format!("VALUE({})", self.find(sheet, key, column)?))
    }

    fn setting(&self, name: &str) -> FormulaPart {
        self.number("Rules", (column::SETTING, &format!("\"{name}\"")), column::VALUE)
    }

    /// Blank for an item that is not on the Equipment sheet.
    fn listed(&self, column: &str) -> FormulaPart {
        Some(format!(
            "IFERROR({},\"\")",
            self.find("Equipment", (column::ITEM, &self.typed(column::ITEM)?), column)?
        ))
    }

    /// P6: the line outranks the list.
    fn stated(&self, column: &str) -> FormulaPart {
        let typed = self.typed(column)?;
        Some(format!("IF({typed}=\"\",{},{typed})", self.listed(column)?))
    }

    fn modifier_named(&self, scale: &str, name: &str) -> FormulaPart {
        self.number("Modifiers", (scale, name), column::MODIFIER)
    }

    /// The modifier of the band so many up from the smallest, whatever the order of the rows.
    /// The last band's limit may be no number.
    fn modifier_ranked(&self, limits: &str, rank: &str) -> FormulaPart {
        let (limits, modifiers) =
            (self.column("Modifiers", limits)?, self.column("Modifiers", column::MODIFIER)?);
        Some(format!(
            "IFERROR(INDEX({modifiers},MATCH(SMALL({limits},MIN({rank},COUNT({modifiers}))),{limits},0)),\
             SUM({modifiers})-SUMIF({limits},\">=0\",{modifiers}))"
        ))
    }

    /// P4: the modifier of the smallest band that holds a number.
    fn modifier_holding(&self, limits: &str, number: &str) -> FormulaPart {
        let range = self.column("Modifiers", limits)?;
        self.modifier_ranked(limits, &format!("1+SUMPRODUCT(ISNUMBER({range})*({range}<{number}))"))
    }

    fn quantity(&self) -> FormulaPart {
        Some(bare(&self.cell(column::QUANTITY)?, &["units", "people", "settlers", "men", "items"]))
    }

    /// How many of the goods count as one person (P5).
    fn per_person(&self) -> FormulaPart {
        Some(format!(
            "IF({},{},IF({},IFERROR(VALUE({}),1),1))",
            self.is(&[Goods::Food, Goods::Materials])?,
            self.setting(setting::UNITS_PER_PERSON)?,
            self.is(&[Goods::Equipment])?,
            self.listed(column::PER_PERSON)?
        ))
    }

    fn size(&self) -> FormulaPart {
        let people = format!("ROUND({}/{},8)", self.quantity()?, self.per_person()?);
        let (named, counted) = (
            self.modifier_named(column::SIZE, &self.typed(column::QUANTITY)?)?,
            self.modifier_holding(column::UP_TO_PEOPLE, &people)?,
        );
        Some(format!("IFERROR({named},{counted})"))
    }

    /// The quality stated, or else that of the price (P6).
    fn quality(&self) -> FormulaPart {
        let (typed, own_price) = (self.typed(column::QUALITY)?, self.typed(column::PRICE)?);
        let is_priced = self.is(&[Goods::Equipment, Goods::Mercenaries])?;
        let (listed, price) = (self.listed(column::QUALITY)?, self.stated(column::PRICE)?);
        let amount = bare(&price, &["gp", "gold"]);
        // Adding none of it makes a price that is no number an error, and not the dearest band.
        let by_price = format!("0*{amount}+{}", self.modifier_holding(column::PRICE_UP_TO, &amount)?);
        let usual = format!("IFERROR({},0)", self.modifier_named(column::QUALITY, "\"Average\"")?);
        Some(format!(
            "IF({typed}<>\"\",{},IF(AND({is_priced},{own_price}=\"\",{listed}<>\"\"),{},IF(AND({is_priced},{price}<>\"\"),{by_price},{usual})))",
            self.modifier_named(column::QUALITY, &typed)?,
            self.modifier_named(column::QUALITY, &listed)?,
        ))
    }

    /// The specifications in lower case, with a space on each side of each.
    fn specifications(&self) -> FormulaPart {
        let parted = |text, separator| format!("SUBSTITUTE({text},\"{separator}\",\" \")");
        let words = Purchase::SEPARATORS
            .into_iter()
            .fold(format!("LOWER({})", self.cell(column::SPECIFICATIONS)?), parted);
        Some(format!("\" \"&{words}&\" \""))
    }

    /// The rarity stated, or else a step for each specification (P6, P7).
    fn rarity(&self) -> FormulaPart {
        let words = format!("TRIM(SUBSTITUTE({},\" and \",\" \"))", self.specifications()?);
        let steps = format!(
            "IF({},LEN({words})-LEN(SUBSTITUTE({words},\" \",\"\"))+({words}<>\"\"),0)",
            self.is(&[Goods::Mercenaries])?
        );
        let [limits, qualities, modifiers] = [column::UP_TO_PEOPLE, column::QUALITY, column::MODIFIER]
            .map(|column| self.column("Modifiers", column));
        let (limits, qualities, modifiers) = (limits?, qualities?, modifiers?);
        let usual = format!(
            "IFERROR(RANK(INDEX({limits},IFERROR(MATCH(\"Average\",{qualities},0),MATCH(0,{modifiers},0))),{limits},1),COUNT({modifiers}))"
        );
        let stated = self.stated(column::RARITY)?;
        let (named, stepped) = (
            self.modifier_named(column::RARITY, &stated)?,
            self.modifier_ranked(column::UP_TO_PEOPLE, &format!("{usual}+{steps}"))?,
        );
        Some(format!("IF({stated}<>\"\",{named},{stepped})"))
    }

    /// The corporation's wealth, with its modifier for these goods (P2, P3).
    fn wealth(&self) -> FormulaPart {
        let buyer =
            self.find("Voyages", (column::VOYAGE, &self.typed(column::VOYAGE)?), column::CORPORATION)?;
        let column = |name| self.column("Corporations", name);
        let resource = [
            (&[Goods::Food][..], column::FOOD),
            (&[Goods::Materials], column::MATERIALS),
            (&[Goods::Settlers, Goods::Mercenaries], column::POPULATION),
        ]
        .into_iter()
        .map(|(goods, name)| {
            Some(format!(
                "+({})*SUMPRODUCT(--({}={buyer}),{})",
                self.is(goods)?,
                column(column::CORPORATION)?,
                column(name)?
            ))
        });
        Some(
            self.number("Corporations", (column::CORPORATION, &buyer), column::WEALTH)?
                + &resource.collect::<FormulaPart>()?,
        )
    }

    /// Slots has already found whether the line can be understood.
    fn target(&self) -> FormulaPart {
        let sum = [self.wealth()?, self.size()?, self.quality()?, self.rarity()?].join("+");
        Some(format!("IF(ISNUMBER({}),IFERROR({sum},\"\"),\"\")", self.cell(column::SLOTS)?))
    }

    fn chance(&self) -> FormulaPart {
        let target = self.cell("Target")?;
        Some(format!("IF(ISNUMBER({target}),MEDIAN(0,{target},20)/20,\"\")"))
    }

    /// P5: in people, units or items.
    fn amount(&self) -> FormulaPart {
        let size = self.typed(column::QUANTITY)?;
        let top = format!(
            "IFERROR({},{})",
            self.number("Modifiers", (column::SIZE, &size), column::UP_TO_PEOPLE)?,
            self.setting(setting::BRIGADE_SIZE)?
        );
        let (is_size, number) = (self.modifier_named(column::SIZE, &size)?, self.quantity()?);
        Some(format!(
            "IF(ISNUMBER({is_size}),MAX(1,INT(ROUND({top}*{},8))),IF({number}=MAX(1,INT({number})),{number},NA()))",
            self.per_person()?
        ))
    }

    /// The room that one of the goods takes in the hold (P10).
    fn slots_each(&self) -> FormulaPart {
        let (person, animal, weight) = (
            self.setting(setting::SLOTS_PER_PERSON)?,
            self.setting(setting::SLOTS_PER_ANIMAL)?,
            self.stated(column::WEIGHT)?,
        );
        let goods = format!(
            "{}*IF(ISNUMBER(SEARCH(\"kg\",{weight})),20/{},1)/{}",
            bare(&weight, &["kg", "lbs", "lb"]),
            self.setting(setting::KILOGRAMS_IN_20_POUNDS)?,
            self.setting(setting::POUNDS_PER_SLOT)?
        );
        let is_animal = format!(
            "ISNUMBER(FIND(\" \"&LOWER({})&\" \",\" yes y x true 1 \"))",
            self.listed(column::ANIMAL)?
        );
        let equipment = format!(
            "IF({}&{}=\"\",NA(),IF({is_animal},{animal},{goods}))",
            self.stated(column::QUALITY)?,
            self.stated(column::PRICE)?
        );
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

    /// Rounding first keeps a whole number from being rounded up for a speck of binary error.
    fn slots(&self) -> FormulaPart {
        let (quantity, amount, each) = (self.typed(column::QUANTITY)?, self.amount()?, self.slots_each()?);
        Some(format!("IF({quantity}=\"\",\"\",IFERROR(ROUNDUP(ROUND({amount}*{each},8),0),\"\"))"))
    }

    /// P11, if every line is bought, and so no follow-up is needed (P12).
    fn space_left(&self) -> FormulaPart {
        let so_far = |column| {
            Some(format!(
                "${}${}:{}",
                Address::letters(self.area.column(column)?),
                self.area.header + 1,
                self.cell(column)?
            ))
        };
        let voyage = self.typed(column::VOYAGE)?;
        Some(format!(
            "IF(AND(ISNUMBER({}),{}=\"\"),IFERROR({}-SUMPRODUCT((TRIM({})={voyage})*(TRIM({})=\"\"),{}),\"\"),\"\")",
            self.cell(column::SLOTS)?,
            self.typed(column::IF_FAILED)?,
            self.number("Voyages", (column::VOYAGE, &voyage), column::SLOTS)?,
            so_far(column::VOYAGE)?,
            so_far(column::IF_FAILED)?,
            so_far(column::SLOTS)?
        ))
    }
}
