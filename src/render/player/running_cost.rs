//! The formulas that show each order's cost, and what is left after it, as the player types.
//!
//! The formulas hold no prices, but look each row up on the Prices sheet. `player/form/costs.rs` does the same sum.

use rust_xlsxwriter::{ConditionalFormatFormula, Format, FormatAlign, IgnoreError, XlsxError};

use super::form_cells::FormCells;
use crate::base::{Address, MOST, Stock, Word};
use crate::game::turn::OrderKind;
use crate::game::turn::orders::common::{Measure, Per};
use crate::player::form::costs::{
    EACH, EARLIER, NAMED, NOT_KNOWN, NUMBER, ONLY, OVER_LIMIT, PAID_BY, PRICE_ROW, REALM_NUMBER, SKIPPED,
    SPENT, TIMES, UNKNOWN,
};
use crate::player::form::purses::{ITEMS, ItemColumns};
use crate::player::form::{CHOICES, PRICES, PURSES};
use crate::render::cells::{column_range, escape_wildcards, number_in};
use crate::render::style;
use crate::tables::schema::codecs::Flag;
use crate::tables::schema::column::COST;
use crate::tables::schema::{Shape, column};
use crate::tables::{OutputBook, TableArea};

/// Returns the formats of a row's Cost and of its figures.
pub fn formats() -> [Format; 2] {
    let small = |shape| style::body(shape).set_font_size(9).set_background_color(style::PALE);
    [small(Shape::Prose).set_indent(0).set_align(FormatAlign::Right), small(Shape::Whole).set_shrink()]
}

pub fn add(form: &mut FormCells, book: &OutputBook) -> Result<(), XlsxError> {
    let [Some(prices), Some(realms), Some(choices)] =
        [PRICES.sheet, PURSES.sheet, CHOICES.sheet].map(|it| book.area(it))
    else {
        return Ok(());
    };
    let first = book.grid.sheet(PURSES.sheet).and_then(|sheet| sheet.row(realms.header + 1));
    let is_counted = |item: &&ItemColumns| {
        first.zip(realms.column(item.name)).is_some_and(|(row, name)| !row.value(name).is_blank())
    };
    let items = &ITEMS[..ITEMS.iter().take_while(is_counted).count()];
    let [words, figure] = formats();
    for (column, formula) in (CostFormulas { form, prices, realms, choices, items }).formulas() {
        let result = form.values(column);
        let format = if column == COST { &words } else { &figure };
        form.fill(column, &formula, |row| (result(row).clone(), Some(format)))?;
    }

    let (top, bottom) = form.rows.clone().into_inner();
    let red: Format = style::coloured(style::BAD).set_bold();
    let says = [ONLY, OVER_LIMIT[0]].map(|words| format!("ISNUMBER(FIND(\"{words}\",{}))", form.cell(COST)));
    let is_cut = format!("=OR({}&\"\"=\"0\",{})", form.cell(PAID_BY), says.join(","));
    let overspent = SPENT.map(|(_, left, _)| (left, format!("=N({})<0", form.cell(left))));
    for (column, test) in overspent.into_iter().chain([(COST, is_cut)]) {
        let place = form.place(column);
        let rule = ConditionalFormatFormula::new().set_rule(test.as_str()).set_format(&red);
        form.page.add_conditional_format(top, place, bottom, place, &rule)?;
        // Excel would flag a running total for leaving out the numbers below it.
        form.page.ignore_error_range(top, place, bottom, place, IgnoreError::FormulaOmitsCells)?;
    }
    Ok(())
}

/// A builder of the cost formulas for the first row of the Orders form, from which they are filled down.
struct CostFormulas<'a> {
    form: &'a FormCells<'a>,
    prices: &'a TableArea,
    realms: &'a TableArea,
    choices: &'a TableArea,
    /// The items that the form counts because some order costs them. Most campaigns have none.
    items: &'a [ItemColumns],
}

/// Returns a reference to a table's column, below its header. It has at least two cells, as Gnumeric's INDEX needs.
fn list(area: &TableArea, column: &str) -> String {
    column_range(area, area.column(column).unwrap_or(0), area.header + 1, area.last.max(area.header + 2))
}

/// Returns a formula for the first word of some text.
fn first_word(text: &str) -> String {
    format!("LEFT({text},FIND(\" \",{text}&\" \")-1)")
}

fn after_first_word(text: &str) -> String {
    format!("MID({text},FIND(\" \",{text}&\" \")+1,999)")
}

/// Returns a formula for whether some text is one of `words`, which must be in lower case.
fn is_one_of(text: &str, words: &[&str]) -> String {
    format!("ISNUMBER(FIND(\"|\"&LOWER({text})&\"|\",\"|{}|\"))", words.join("|"))
}

fn is_blank(text: &str) -> String {
    is_one_of(text, &["", "-", "n/a"])
}

fn starts_with_a_digit(text: &str) -> String {
    format!("ISNUMBER(FIND(LEFT({text}&\" \"),\"0123456789\"))")
}

impl CostFormulas<'_> {
    fn cell(&self, column: &str) -> String {
        self.form.cell(column)
    }

    fn typed(&self, column: &str) -> String {
        format!("TRIM({})", self.cell(column))
    }

    /// Wraps a formula so that it is blank while the row's cell in the column `step` is blank.
    fn after(&self, step: &str, formula: String) -> String {
        format!("IF({}=\"\",\"\",{formula})", self.cell(step))
    }

    fn priced(&self, column: &str) -> String {
        format!("INDEX({},{})", list(self.prices, column), self.cell(PRICE_ROW))
    }

    /// Gives the order's price in one stock. A rising price has a further row on Prices for each later order.
    fn price(&self, stock: Stock) -> String {
        let step = format!("MIN({},{})", self.cell(EARLIER), self.priced(column::LATER));
        format!("INDEX({},{}+{step})", list(self.prices, stock.word()), self.cell(PRICE_ROW))
    }

    fn of_realm(&self, column: &str) -> String {
        format!("INDEX({},{})", list(self.realms, column), self.cell(REALM_NUMBER))
    }

    /// Refers to a column's cells above this row. The range starts at the header, so deleting a row can't break it.
    fn above(&self, column: &str) -> String {
        let letters = Address::letters(self.form.place(column));
        format!("${letters}${}:${letters}{}", self.form.area.header + 1, self.form.rows.start())
    }

    /// Gives what the realm still has of a stock or an item, after paying for its orders in the rows above.
    fn in_hand(&self, held: &str, cost: &str) -> String {
        let spent =
            format!("SUMIF({},{},{})", self.above(PAID_BY), self.cell(REALM_NUMBER), self.above(cost));
        format!("({}-{spent})", self.of_realm(held))
    }

    fn earlier(&self) -> String {
        let [times, paid_by, price_rows] = [TIMES, PAID_BY, PRICE_ROW].map(|column| self.above(column));
        let [realm, price_row] = [REALM_NUMBER, PRICE_ROW].map(|column| self.cell(column));
        self.after(PRICE_ROW, format!("SUMIFS({times},{paid_by},{realm},{price_rows},{price_row})"))
    }

    /// Gives how much of the order's monthly limit is left after the rows above.
    fn allowed(&self) -> String {
        let limit = self.priced(column::LIMIT);
        format!("IF({limit}=\"\",{MOST},{limit}-{})", self.cell(EARLIER))
    }

    /// Gives the number of lots or times that the row asks for.
    fn asked(&self) -> String {
        let number = self.cell(NUMBER);
        format!("IF({number}=\"\",1,IF({number}=\"all\",{MOST},{}))", self.amount())
    }

    fn is_over_limit(&self) -> String {
        let per = self.priced(column::PER);
        let asked = self.asked();
        let allowed = self.allowed();
        let for_lots = format!("IF({per}=\"{}\",AND({asked}>0,{allowed}<=0),FALSE)", Per::Lot);
        format!("IF({per}=\"{}\",{asked}>{allowed},{for_lots})", Per::Time)
    }

    /// Gives the number in the row's Amount, or an error if it has none.
    fn amount(&self) -> String {
        let number = self.cell(NUMBER);
        format!("IF(ISNUMBER({number}),{number},NA())")
    }

    fn is_order(&self, kind: OrderKind) -> String {
        format!("{}=\"{}\"", self.typed(column::ORDER), kind.word())
    }

    /// Gives whether the row is a Send whose number is at the start of its Detail, as in "200 gold to Brill".
    fn has_number_in_detail(&self) -> String {
        let [amount, detail] = [column::AMOUNT, column::DETAIL].map(|it| self.typed(it));
        format!(
            "AND({},{},{})",
            self.is_order(OrderKind::Send),
            is_blank(&amount),
            starts_with_a_digit(&detail)
        )
    }

    /// Reads the Amount. Text must begin with plain digits, as in "200 gold", "200g" or "2k", since a spreadsheet reads
    /// a point, a comma or a space in a number by its own country's rules, and not by the program's.
    fn number(&self) -> String {
        let cell = self.cell(column::AMOUNT);
        let [amount, detail] = [column::AMOUNT, column::DETAIL].map(|it| self.typed(it));
        let read = |text: &str| {
            let endings = [("gold", ""), ("gp", ""), ("g", ""), ("k", "000")];
            let without = |word, (ending, digits)| format!("SUBSTITUTE({word},\"{ending}\",\"{digits}\")");
            let digits = endings.into_iter().fold(format!("LOWER({})", first_word(text)), without);
            let runs_on = starts_with_a_digit(&after_first_word(text));
            let number = number_in(&digits);
            format!(
                "IFERROR(IF(AND(TEXT({number},\"0\")={digits},NOT({runs_on})),{number},NA()),\"{UNKNOWN}\")"
            )
        };
        let in_amount =
            format!("IF({},\"\",IF({amount}=\"all\",\"all\",{}))", is_blank(&amount), read(&amount));
        let typed = format!("IF({},{},{in_amount})", self.has_number_in_detail(), read(&detail));
        self.after(REALM_NUMBER, format!("IF(ISNUMBER({cell}),{cell},{typed})"))
    }

    fn named(&self) -> String {
        let [amount, detail] = [column::AMOUNT, column::DETAIL].map(|it| self.typed(it));
        let noun = after_first_word(&amount);
        let is_troop_type = format!(
            "AND({},NOT({}))",
            self.is_order(OrderKind::Recruit),
            is_one_of(&noun, Measure::MEN.spellings)
        );
        let typed = format!("IF({},IF({is_troop_type},{noun},\"\"),{detail})", is_blank(&detail));
        self.after(
            REALM_NUMBER,
            format!("IF({},{},{typed})", self.has_number_in_detail(), after_first_word(&detail)),
        )
    }

    /// Gives whether a row above has a cost that is not known, so that there is no telling what the realm has left. A
    /// row that is surely another realm's doesn't count.
    fn is_in_doubt(&self) -> String {
        let unknown = format!("{},\"{NOT_KNOWN}\"", self.above(COST));
        let [realms, own] = [self.above(REALM_NUMBER), self.cell(REALM_NUMBER)];
        // A row that the player has inserted has no formulas, and so no cost.
        let inserted =
            format!("SUMPRODUCT(({}<>\"\")*ISBLANK({}))", self.above(column::ORDER), self.above(COST));
        let of_others = format!("COUNTIFS({unknown},{realms},\">0\")-COUNTIFS({unknown},{realms},{own})");
        format!("COUNTIF({unknown})+{inserted}>{of_others}")
    }

    /// Gives the position of the row's realm on Purses. A player who has one realm may leave its name out.
    fn realm_number(&self) -> String {
        let realm = self.typed(column::REALM);
        let alone = if self.realms.last == self.realms.header + 1 { "1" } else { "\"\"" };
        let found = format!(
            "IFERROR(MATCH({},{},0),\"\")",
            escape_wildcards(&realm),
            list(self.realms, column::REALM)
        );
        format!("IF({}=\"\",\"\",IF({realm}=\"\",{alone},{found}))", self.typed(column::ORDER))
    }

    fn price_row(&self) -> String {
        let [order, unit] = [column::ORDER, column::UNIT].map(|it| self.typed(it));
        let [detail, amount] = [NAMED, NUMBER].map(|it| self.cell(it));
        let realm = self.of_realm(column::REALM);
        let keys = [
            order.clone(),
            format!("{order}&\"@\"&{realm}"),
            format!("{order}&\">\"&LEFT({detail},SEARCH(\" to \",{detail})-1)"),
            format!("{order}&\"|\"&{detail}"),
            format!("{order}&\"|\"&{detail}&\"|\"&{realm}&\"|\"&{amount}"),
            format!("{order}&{detail}&\"#\"&{realm}&\"|\"&{unit}"),
        ];
        let or_wider = |wider, key: String| {
            format!("IFERROR(MATCH({},{},0),{wider})", escape_wildcards(&key), list(self.prices, column::KEY))
        };
        let found = keys.into_iter().fold("\"\"".into(), or_wider);
        self.after(REALM_NUMBER, format!("IF({},\"\",{found})", self.is_skipped()))
    }

    fn is_skipped(&self) -> String {
        let cell = self.cell(column::SKIP);
        let typed = self.typed(column::SKIP);
        format!("OR({cell}=TRUE,{})", is_one_of(&typed, &Flag::YES))
    }

    fn times(&self) -> String {
        let per = self.priced(column::PER);
        let number = self.cell(NUMBER);
        let amount = self.amount();
        let affordable = SPENT.map(|(stock, _, cost)| {
            format!("IFERROR(INT({}/{}),{MOST})", self.in_hand(stock.word(), cost), self.priced(stock.word()))
        });
        let asked = self.asked();
        let lots = format!("MIN({asked},MAX(1,MIN({})),{})", affordable.join(","), self.allowed());
        let is = |how: Per| format!("{per}=\"{how}\"");
        let times = format!(
            "IF({},1,IF({},IF({number}=\"\",1,1+0*{amount}),IF({},IF({number}=\"\",0,{amount}),IF({},NA(),IF({},{asked},{lots})))))",
            is(Per::Order),
            is(Per::Stake),
            is(Per::Amount),
            self.is_over_limit(),
            is(Per::Time)
        );
        let depends_on_rows_above = format!("OR({},N({})>0)", is(Per::Lot), self.priced(column::LATER));
        // A unit's name no longer tells its type once the unit may have been disbanded.
        let may_be_another_unit = format!(
            "AND({}=\"\",ISNUMBER(FIND(\"#\",{})),COUNTIF({},\"*{}*\")>0)",
            self.cell(NAMED),
            self.priced(column::KEY),
            self.above(column::ORDER),
            OrderKind::Disband.word()
        );
        let is_unknown =
            format!("OR(AND({depends_on_rows_above},{}),{may_be_another_unit})", self.is_in_doubt());
        self.after(PRICE_ROW, format!("IF({is_unknown},\"\",IFERROR(MAX(0,{times}),\"\"))"))
    }

    fn in_words(&self) -> String {
        let times = self.cell(TIMES);
        let amount = self.amount();
        let [needs, per, limit, condition] =
            [column::NEEDS, column::PER, column::LIMIT, column::ONLY_IF].map(|it| self.priced(it));
        let stocks = SPENT.map(|(stock, _, cost)| {
            let cost = self.cell(cost);
            let noun = if stock == Stock::Gold { "gold" } else { stock.word() };
            format!("IF({cost}>0,\", \"&FIXED({cost},0)&\" {noun}\",\"\")")
        });
        let items = self.items.iter().map(|item| {
            let cost = self.cell(item.cost);
            format!("IF({cost}>0,\", \"&FIXED({cost},0)&\" × \"&{},\"\")", self.of_realm(item.name))
        });
        let parts = format!(
            "{}&IF({needs}=\"\",\"\",\", \"&{needs}&IF({times}=1,\"\",\"{EACH}\"))",
            stocks.into_iter().chain(items).collect::<Vec<_>>().join("&")
        );
        let cut = format!(
            "IF(AND({per}=\"{}\",IFERROR({amount},0)>{times}),\"{ONLY}\"&FIXED({times},0),\"\")",
            Per::Lot
        );
        let [before, after] = OVER_LIMIT;
        let is_over = format!("IF({}=\"\",FALSE,{})", self.cell(PRICE_ROW), self.is_over_limit());
        let why = format!(
            "IFERROR(IF({is_over},\"{before}\"&{limit}&\"{after}\",\"{NOT_KNOWN}\"),\"{NOT_KNOWN}\")"
        );
        let words =
            format!("IF({times}=\"\",{why},IF({parts}=\"\",\"free\",MID({parts},3,999)&{cut})&{condition})");
        // A row that is no realm's has no cost if it is blank or a corporation's. Any other may be a whole line.
        let [giver, order] = [column::REALM, column::ORDER].map(|it| self.typed(it));
        let givers = list(self.choices, column::REALM);
        let is_costless = format!(
            "OR({giver}&{order}=\"\",AND({giver}<>\"\",ISNUMBER(MATCH({},{givers},0))))",
            escape_wildcards(&giver)
        );
        let unless_skipped = |words: &str| format!("IF({},\"{SKIPPED}\",{words})", self.is_skipped());
        format!(
            "IF({}=\"\",IF({is_costless},\"\",{}),{})",
            self.cell(REALM_NUMBER),
            unless_skipped(&format!("\"{NOT_KNOWN}\"")),
            unless_skipped(&words)
        )
    }

    /// Gives what the realm has left of a stock or an item after this row.
    fn left(&self, held: &str, cost: &str) -> String {
        let is_unknown = format!("OR({}=\"{NOT_KNOWN}\",{})", self.cell(COST), self.is_in_doubt());
        let left = format!("{}-N({})", self.in_hand(held, cost), self.cell(cost));
        self.after(REALM_NUMBER, format!("IF({is_unknown},\"{UNKNOWN}\",{left})"))
    }

    fn formulas(&self) -> Vec<(&'static str, String)> {
        let mut formulas = vec![
            (REALM_NUMBER, self.realm_number()),
            (NUMBER, self.number()),
            (NAMED, self.named()),
            (PRICE_ROW, self.price_row()),
            (EARLIER, self.earlier()),
            (TIMES, self.times()),
            (COST, self.in_words()),
        ];
        for (stock, left, cost) in SPENT {
            // Rounding to 4 places first keeps floating-point error from rounding a whole number down.
            let mut product = format!("INT(ROUND({}*{},4))", self.cell(TIMES), self.price(stock));
            if stock == Stock::Gold {
                let per = self.priced(column::PER);
                product += &format!("+IF({per}=\"{}\",IFERROR({},0),0)", Per::Stake, self.amount());
            }
            formulas.push((cost, self.after(TIMES, product)));
            formulas.push((left, self.left(stock.word(), cost)));
        }
        for &ItemColumns { amount, cost, left, .. } in self.items {
            let rounded_up = format!("0-INT(0-ROUND({}*{},4))", self.cell(TIMES), self.priced(amount));
            formulas.push((cost, self.after(TIMES, rounded_up)));
            formulas.push((left, self.left(amount, cost)));
        }
        let left = SPENT.iter().map(|&(_, left, _)| left).chain(self.items.iter().map(|item| item.left));
        let least = left.map(|left| self.cell(left)).collect::<Vec<_>>().join(",");
        let payer = format!("IF(MIN({least})<0,0,{})", self.cell(REALM_NUMBER));
        formulas.push((PAID_BY, self.after(REALM_NUMBER, payer)));
        formulas
    }
}
