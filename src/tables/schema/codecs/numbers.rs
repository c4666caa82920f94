//! These codecs handle cells that hold numbers.

use super::codec::{CellKind, Codec, CodecResult, Shape, out_of_range};
use super::number_spelling::{self, NumberSyntax};
use crate::base::{Code, Fault, Hundredths, MOST, Percent, normalise, thousands};
use crate::formats::grid::Value;
use crate::game::state::Tally;
use crate::tables::schema::context::Context;

type Units = &'static [&'static str];

pub(super) fn read_number(
    cell: &Value,
    units: Units,
    is_whole: bool,
    context: &Context,
) -> CodecResult<(Hundredths, Option<&'static str>)> {
    let syntax = NumberSyntax { units, is_whole, may_have_decimal_commas: context.may_have_decimal_commas };
    let (number, unit) = number_spelling::number(cell, syntax)?;
    Ok((number_spelling::exactly(number, cell, is_whole)?, unit))
}

/// The codec for a whole number within a range, which may be followed by a unit.
#[derive(Clone, Copy)]
pub struct Whole {
    least: i64,
    most: i64,
    units: Units,
    shape: Shape,
    hides_zero: bool,
}

impl Whole {
    pub const COUNT: Self = Self { least: 0, most: MOST, units: &[], shape: Shape::Whole, hides_zero: false };
    pub const ANY: Self = Self { least: -MOST, ..Self::COUNT };
    pub const MODIFIER: Self = Self { shape: Shape::Signed, ..Self::ANY };
    pub const GOLD: Self = Self::COUNT.with_units(&["gp", "gold", "g"]);
    pub const SUBSISTENCE: Self = Self::COUNT.with_units(&["subsistence", "sub", "food"]);
    pub const RESOURCE: Self = Self::COUNT.with_units(&["resource", "resources"]);
    pub const FAMILIES: Self = Self::COUNT.with_units(&["families", "family"]);
    pub const MEN: Self = Self::COUNT.with_units(&["men", "man"]);
    pub const PEOPLE: Self = Self::COUNT.with_units(&["people", "person"]);
    pub const MONTHS: Self = Self::COUNT.with_units(&["months", "month"]);
    pub const HEXES: Self = Self::COUNT.with_units(&["hexes", "hex"]);
    pub const SLOTS: Self = Self::COUNT.with_units(&["slots", "slot"]);
    pub const UNITS: Self = Self::COUNT.with_units(&["units", "unit"]);

    pub const fn with_units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    pub const fn positive(self) -> Self {
        Self { least: 1, ..self }
    }

    pub const fn between(least: i64, most: i64) -> Self {
        Self { least, most, shape: Shape::Plain, ..Self::COUNT }
    }

    /// Makes the codec write 0 as a blank cell if `hides_zero` is true, for a column where zeros would be clutter.
    pub const fn hide_zero_if(self, hides_zero: bool) -> Self {
        Self { hides_zero, ..self }
    }
}

impl Codec for Whole {
    type Item = i64;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<i64> {
        let number = read_number(cell, self.units, true, context)?.0.0 / 100;
        let [least, most] = [self.least, self.most].map(thousands);
        if (self.least..=self.most).contains(&number) {
            Ok(number)
        } else if self.most < MOST {
            out_of_range(cell, "is out of range", &format!("use a number from {least} to {most}"))
        } else {
            out_of_range(cell, &format!("is less than {least}"), &format!("use {least} or more"))
        }
    }

    fn write(&self, &number: &i64, _: &Context) -> Value {
        if self.hides_zero && number == 0 { Value::Empty } else { Value::Number(number as f64) }
    }

    fn kind(&self) -> CellKind {
        self.shape.into()
    }
}

/// The codec for a [`Tally`], such as a realm's gold or a hex's families. The cell gives its opening balance.
pub struct TallyCodec(pub Whole);

impl Codec for TallyCodec {
    type Item = Tally;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Tally> {
        self.0.read(cell, context).map(Tally::opening)
    }

    fn write(&self, tally: &Tally, context: &Context) -> Value {
        self.0.write(&tally.get(), context)
    }

    fn kind(&self) -> CellKind {
        self.0.kind()
    }
}

/// The codec for a number that is not negative and has at most two decimals, as most rule values are.
#[derive(Clone, Copy)]
pub struct Decimal {
    units: Units,
    is_divisor: bool,
}

impl Decimal {
    pub const VALUE: Self = Self { units: &[], is_divisor: false };
    pub const GOLD: Self = Self::VALUE.with_units(&["gp", "gold", "g"]);
    pub const SLOTS: Self = Self::VALUE.with_units(&["slots", "slot"]);

    pub const fn with_units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    pub const fn divisor(self) -> Self {
        Self { is_divisor: true, ..self }
    }
}

pub(super) fn not_negative(number: Hundredths, cell: &Value) -> CodecResult<Hundredths> {
    if number < Hundredths::ZERO { out_of_range(cell, "is less than 0", "use 0 or more") } else { Ok(number) }
}

impl Codec for Decimal {
    type Item = Hundredths;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Hundredths> {
        match not_negative(read_number(cell, self.units, false, context)?.0, cell)? {
            Hundredths::ZERO if self.is_divisor => {
                out_of_range(cell, "can't be divided by", "use a number above 0")
            }
            number => Ok(number),
        }
    }

    fn write(&self, number: &Hundredths, _: &Context) -> Value {
        Value::Number(number.to_f64())
    }

    fn kind(&self) -> CellKind {
        Shape::Decimal.into()
    }
}

/// The codec for an effect's Amount. Some effects count in percentage points, and their Amount may have a % sign.
pub struct Points {
    pub is_whole: bool,
    pub may_be_percent: bool,
}

impl Codec for Points {
    type Item = Hundredths;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Hundredths> {
        if self.may_be_percent {
            reject_hidden_percent(cell, context, |number| number.fract() != 0.0 && number.abs() < 1.0)?;
        }
        Ok(read_number(cell, if self.may_be_percent { &["%"] } else { &[] }, self.is_whole, context)?.0)
    }

    fn write(&self, number: &Hundredths, _: &Context) -> Value {
        Value::Number(number.to_f64())
    }

    fn kind(&self) -> CellKind {
        Shape::Decimal.into()
    }
}

/// Rejects a number for which `is_in_doubt` holds if the file is xls, where a cell of 150% reads as a plain 1.5.
fn reject_hidden_percent(
    cell: &Value,
    context: &Context,
    is_in_doubt: impl Fn(f64) -> bool,
) -> CodecResult<()> {
    match *cell {
        Value::Number(number) if context.hides_percent_cells && is_in_doubt(number) => {
            let complaint =
                format!("could mean {}% or {} in an .xls file", cell.shown(), Value::Percent(number).shown());
            Err(Fault::about_value(Code::Ambiguous, cell, &complaint, "save the workbook as .xlsx"))
        }
        _ => Ok(()),
    }
}

/// The codec for a percentage. A bare number below 1 is read as a fraction, so 0.25 and 25 both mean 25%.
#[derive(Clone, Copy)]
pub struct Share {
    is_capped: bool,
    hides_zero: bool,
}

impl Share {
    /// The codec for a chance, which can't be more than 100% (G3).
    pub const CHANCE: Self = Self { is_capped: true, hides_zero: false };
    pub const RATE: Self = Self { is_capped: false, ..Self::CHANCE };

    pub const fn hide_zero_if(self, hides_zero: bool) -> Self {
        Self { hides_zero, ..self }
    }
}

impl Codec for Share {
    type Item = Percent;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Percent> {
        let syntax = NumberSyntax {
            units: &["%", "percent"],
            is_whole: false,
            may_have_decimal_commas: context.may_have_decimal_commas,
        };
        reject_hidden_percent(cell, context, |number| !self.is_capped && number > 1.0 && number <= 10.0)?;
        let points = match number_spelling::number(cell, syntax)? {
            (1.0, None) if !context.hides_percent_cells || matches!(cell, Value::Text(_)) => {
                return Err(Fault::about_value(
                    Code::Ambiguous,
                    cell,
                    "could mean 1% or 100%",
                    "type it with a % sign",
                ));
            }
            (share, None) if share <= 1.0 => share * 100.0,
            (points, _) => points,
        };
        match Percent(not_negative(number_spelling::exactly(points, cell, false)?, cell)?) {
            share if self.is_capped && share > Percent::ALL => {
                out_of_range(cell, "is more than 100%", "use 100% or less")
            }
            share => Ok(share),
        }
    }

    fn write(&self, &share: &Percent, _: &Context) -> Value {
        if self.hides_zero && share == Percent::NONE {
            Value::Empty
        } else {
            Value::Percent(share.0.0 as f64 / 10_000.0)
        }
    }

    fn kind(&self) -> CellKind {
        Shape::Percent.into()
    }
}

/// The codec for a limit: a value that `C` reads, or any listed word for "no limit". It writes the first such word.
pub struct UpTo<C>(pub C, pub &'static [&'static str]);

impl<C: Codec> Codec for UpTo<C> {
    type Item = Option<C::Item>;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Self::Item> {
        if self.1.contains(&&*normalise(&cell.shown())) {
            return Ok(None);
        }
        let or_none = |fault: Fault| Fault {
            cure: format!("{}, or type \"{}\"", fault.cure, self.1[0]).into(),
            ..fault
        };
        self.0.read(cell, context).map(Some).map_err(or_none)
    }

    fn write(&self, limit: &Self::Item, context: &Context) -> Value {
        limit.as_ref().map_or(Value::text(self.1[0]), |limit| self.0.write(limit, context))
    }

    fn kind(&self) -> CellKind {
        Shape::Mixed.into()
    }
}
