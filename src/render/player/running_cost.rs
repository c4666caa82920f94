//! The formulas that give each order's cost, and what is left after it, as the player types.
//!
//! No price is in them: they look each row up on the Prices sheet. `forms/costs.rs` does the same sum.

use rust_xlsxwriter::utility::quote_sheet_name;
use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatAlign, IgnoreError, XlsxError};

use super::form_cells::FormCells;
use crate::base::{Address, MOST, Stock, Word};
use crate::player::form::costs::{
    COST, EACH, EARLIER, ONLY, OVER_LIMIT, PAID_BY, PRICE_ROW, REALM_NUMBER, SPENT, TIMES,
};
use crate::player::form::purses::{ITEMS, ItemColumns};
use crate::player::form::{PRICES, PURSES};
use crate::tables::schema::{Shape, column};

use crate::game::turn::amount_of;
use crate::game::turn::orders::common::Per;
use crate::render::cells::literally;
use crate::render::style;
use crate::tables::{Area, OutputBook};

pub fn add(form: &mut FormCells, book: &OutputBook) -> Result<(), XlsxError> {
    let (Some(prices), Some(realms)) = (book.area(PRICES.sheet), book.area(PURSES.sheet)) else {
        return Ok(());
    };
    let first = book.grid.sheet(PURSES.sheet).and_then(|sheet| sheet.row(realms.header + 1));
    let is_counted = |item: &&ItemColumns| {
        first.zip(realms.column(item.name)).is_some_and(|(row, name)| !row.value(name).is_blank())
    };
    let items = &ITEMS[..ITEMS.iter().take_while(is_counted).count()];
    let small = |shape| style::body(shape).set_font_size(9).set_background_color(style::PALE);
    let (words, figure) =
        (small(Shape::Prose).set_indent(0).set_align(FormatAlign::Right), small(Shape::Whole).set_shrink());
    for row in form.rows.clone() {
        for (column, formula) in (Sum { form, prices, realms, items, row }).formulas() {
            let result = form.value(column, row).clone();
            form.formula(column, row, &formula, &result, if column == COST { &words } else { &figure })?;
        }
    }

    let (top, bottom) = (*form.rows.start(), *form.rows.end());
    let red: Format = style::coloured(style::BAD).set_bold();
    let says =
        [ONLY, OVER_LIMIT[0]].map(|words| format!("ISNUMBER(FIND(\"{words}\",{}))", form.cell(COST, top)));
    let is_cut = format!("=OR({}&\"\"=\"0\",{})", form.cell(PAID_BY, top), says.join(","));
    let overspent = SPENT.map(|(_, left, _)| (left, format!("=N({})<0", form.cell(left, top))));
    for (column, test) in overspent.into_iter().chain([(COST, is_cut)]) {
        let (place, rule) =
            (form.place(column), ConditionalFormatFormula::new().set_rule(test.as_str()).set_format(&red));
        form.page.add_conditional_format(top, place, bottom, place, &rule)?;
        // A running total is meant to stop short of the numbers below it.
        form.page.ignore_error_range(top, place, bottom, place, IgnoreError::FormulaOmitsCells)?;
    }
    Ok(())
}

/// Makes one row's formulas.
struct Sum<'a> {
    form: &'a FormCells<'a>,
    prices: &'a Area,
    realms: &'a Area,
    /// Those that any order costs, which are mostly none.
    items: &'a [ItemColumns],
    row: u32,
}

/// A table's column, below its header.
fn list(area: &Area, column: &str) -> String {
    let letters = Address::letters(area.column(column).unwrap_or(0));
    format!("{}!${letters}${}:${letters}${}", quote_sheet_name(&area.sheet), area.header + 2, area.last + 1)
}

impl Sum<'_> {
    fn cell(&self, column: &str) -> String {
        self.form.cell(column, self.row)
    }

    fn typed(&self, column: &str) -> String {
        format!("TRIM({})", self.cell(column))
    }

    /// Blank until the step before it is done.
    fn after(&self, step: &str, formula: String) -> String {
        format!("IF({}=\"\",\"\",{formula})", self.cell(step))
    }

    fn priced(&self, column: &str) -> String {
        format!("INDEX({},{})", list(self.prices, column), self.cell(PRICE_ROW))
    }

    /// A price that rises has a row of its own for each later order.
    fn price(&self, stock: Stock) -> String {
        let (first, earlier, later) = (self.cell(PRICE_ROW), self.cell(EARLIER), self.priced(column::LATER));
        format!("INDEX({},{first}+MIN({earlier},{later}))", list(self.prices, stock.word()))
    }

    fn of_realm(&self, column: &str) -> String {
        format!("INDEX({},{})", list(self.realms, column), self.cell(REALM_NUMBER))
    }

    /// A column's cells above this row. They are counted from the header, which no deleted row can take away.
    fn above(&self, column: &str) -> String {
        let letters = Address::letters(self.form.place(column));
        format!("${letters}${}:${letters}{}", self.form.area.header + 1, self.row)
    }

    /// What the realm has when its turn comes to this row.
    fn in_hand(&self, held: &str, cost: &str) -> String {
        let (paid_by, realm) = (self.above(PAID_BY), self.cell(REALM_NUMBER));
        format!("({}-SUMIF({paid_by},{realm},{}))", self.of_realm(held), self.above(cost))
    }

    fn earlier(&self) -> String {
        let [times, paid_by, price_rows] = [TIMES, PAID_BY, PRICE_ROW].map(|column| self.above(column));
        let (realm, price_row) = (self.cell(REALM_NUMBER), self.cell(PRICE_ROW));
        self.after(PRICE_ROW, format!("SUMIFS({times},{paid_by},{realm},{price_rows},{price_row})"))
    }

    /// How much of the order's limit the rows above have left.
    fn allowed(&self) -> String {
        let limit = self.priced(column::LIMIT);
        format!("IF({limit}=\"\",{MOST},{limit}-{})", self.cell(EARLIER))
    }

    /// The lots or times that the row asks for.
    fn asked(&self) -> String {
        let typed = self.typed(column::AMOUNT);
        format!("IF({typed}=\"\",1,IF({typed}=\"all\",{MOST},{}))", self.amount())
    }

    fn is_over_limit(&self) -> String {
        let (per, asked, allowed) = (self.priced(column::PER), self.asked(), self.allowed());
        format!(
            "IF({per}=\"{}\",{asked}>{allowed},IF({per}=\"{}\",AND({asked}>0,{allowed}<=0),FALSE))",
            Per::Time,
            Per::Lot
        )
    }

    /// A word may follow the number, as in "200 gold".
    fn amount(&self) -> String {
        let (cell, typed) = (self.cell(column::AMOUNT), self.typed(column::AMOUNT));
        format!("IF(ISNUMBER({cell}),{cell},VALUE(LEFT({typed},FIND(\" \",{typed}&\" \")-1)))")
    }

    /// A player who has one realm may leave its name out.
    fn realm_number(&self) -> String {
        let (realm, alone) = (
            self.typed(column::REALM),
            if self.realms.last == self.realms.header + 1 { "1" } else { "\"\"" },
        );
        let found =
            format!("IFERROR(MATCH({},{},0),\"\")", literally(&realm), list(self.realms, column::REALM));
        format!("IF({}=\"\",\"\",IF({realm}=\"\",{alone},{found}))", self.typed(column::ORDER))
    }

    fn price_row(&self) -> String {
        let (order, detail) = (self.typed(column::ORDER), self.typed(column::DETAIL));
        let keys = [
            order.clone(),
            format!("{order}&\"@\"&{}", self.of_realm(column::REALM)),
            format!("{order}&\">\"&LEFT({detail},FIND(\" \",{detail}&\" \")-1)"),
            format!("{order}&\"|\"&{detail}"),
            format!(
                "{order}&\"|\"&{detail}&\"|\"&{}&\"|\"&{}",
                self.of_realm(column::REALM),
                self.typed(column::AMOUNT)
            ),
        ];
        let or_wider = |wider, key: String| {
            format!("IFERROR(MATCH({},{},0),{wider})", literally(&key), list(self.prices, column::KEY))
        };
        self.after(REALM_NUMBER, keys.into_iter().fold("\"\"".into(), or_wider))
    }

    fn times(&self) -> String {
        let (per, typed, amount) = (self.priced(column::PER), self.typed(column::AMOUNT), self.amount());
        let affordable = SPENT.map(|(stock, _, cost)| {
            format!("IFERROR(INT({}/{}),{MOST})", self.in_hand(stock.word(), cost), self.priced(stock.word()))
        });
        let asked = self.asked();
        let lots = format!("MIN({asked},MAX(1,MIN({})),{})", affordable.join(","), self.allowed());
        let is = |how: Per| format!("{per}=\"{how}\"");
        let times = format!(
            "IF(OR({},{}),1,IF({},IF({typed}=\"\",0,{amount}),IF({},NA(),IF({},{asked},{lots}))))",
            is(Per::Order),
            is(Per::Stake),
            is(Per::Amount),
            self.is_over_limit(),
            is(Per::Time)
        );
        self.after(PRICE_ROW, format!("IFERROR(MAX(0,{times}),\"\")"))
    }

    fn in_words(&self) -> String {
        let (times, amount, needs) = (self.cell(TIMES), self.amount(), self.priced(column::NEEDS));
        let stocks = SPENT.map(|(stock, _, cost)| {
            let (cost, noun) = (self.cell(cost), amount_of(0, stock).split_off(1));
            format!("IF({cost}>0,\", \"&FIXED({cost},0)&\"{noun}\",\"\")")
        });
        let items = self.items.iter().map(|item| {
            let (cost, name) = (self.cell(item.cost), self.of_realm(item.name));
            format!("IF({cost}>0,\", \"&FIXED({cost},0)&\" × \"&{name},\"\")")
        });
        let parts = format!(
            "{}&IF({needs}=\"\",\"\",\", \"&{needs}&IF({times}=1,\"\",\"{EACH}\"))",
            stocks.into_iter().chain(items).collect::<Vec<_>>().join("&")
        );
        let (per, limit) = (self.priced(column::PER), self.priced(column::LIMIT));
        let cut = format!(
            "IF(AND({per}=\"{}\",IFERROR({amount},0)>{times}),\"{ONLY}\"&FIXED({times},0),\"\")",
            Per::Lot
        );
        let ([before, after], is_over) = (OVER_LIMIT, self.is_over_limit());
        let why = format!("IFERROR(IF({is_over},\"{before}\"&{limit}&\"{after}\",\"?\"),\"?\")");
        self.after(
            REALM_NUMBER,
            format!("IF({times}=\"\",{why},IF({parts}=\"\",\"free\",MID({parts},3,999)&{cut}))"),
        )
    }

    fn formulas(&self) -> Vec<(&'static str, String)> {
        let mut formulas = vec![
            (REALM_NUMBER, self.realm_number()),
            (PRICE_ROW, self.price_row()),
            (EARLIER, self.earlier()),
            (TIMES, self.times()),
            (COST, self.in_words()),
        ];
        for (stock, left, cost) in SPENT {
            // Rounding first keeps a whole number from being rounded down for a speck of binary error.
            let mut product = format!("INT(ROUND({}*{},4))", self.cell(TIMES), self.price(stock));
            if stock == Stock::Gold {
                product += &format!(
                    "+IF({}=\"{}\",IFERROR({},0),0)",
                    self.priced(column::PER),
                    Per::Stake,
                    self.amount()
                );
            }
            formulas.push((cost, self.after(TIMES, product)));
            formulas.push((
                left,
                self.after(
                    REALM_NUMBER,
                    format!("{}-N({})", self.in_hand(stock.word(), cost), self.cell(cost)),
                ),
            ));
        }
        for &ItemColumns { amount, cost, left, .. } in self.items {
            let rounded_up = format!("0-INT(0-ROUND({}*{},4))", self.cell(TIMES), self.priced(amount));
            formulas.push((cost, self.after(TIMES, rounded_up)));
            formulas.push((
                left,
                self.after(REALM_NUMBER, format!("{}-N({})", self.in_hand(amount, cost), self.cell(cost))),
            ));
        }
        let left = SPENT.iter().map(|&(_, left, _)| left).chain(self.items.iter().map(|item| item.left));
        let least = left.map(|left| self.cell(left)).collect::<Vec<_>>().join(",");
        formulas.push((
            PAID_BY,
            self.after(REALM_NUMBER, format!("IF(MIN({least})<0,0,{})", self.cell(REALM_NUMBER))),
        ));
        formulas
    }
}
