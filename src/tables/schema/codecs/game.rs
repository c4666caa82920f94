//! These codecs handle the game's own notations: hexes, dice, consequences, quantities and weights.

use super::codec::{CellKind, Choices, Codec, CodecResult, Shape, out_of_range};
use super::numbers::{Whole, not_negative, read_number};
use crate::base::{Code, Cure, Fault, Hex, Word, normalise, quoted, suggest, tidy};
use crate::formats::grid::{MOST_CELL_CHARACTERS, Value};
use crate::game::dice::{Dice, DiceError};
use crate::game::rules::{Conditions, Consequences, Price, Size, Weight};
use crate::game::state::{Listing, Purchase, Quantity, Thrown, Trait};
use crate::game::turn::orders::common::Quota;
use crate::tables::schema::column;
use crate::tables::schema::context::Context;

/// The name of the Hexes sheet. It is here because codecs can't import the tables, which import the codecs.
pub const HEXES_SHEET: &str = "Hexes";

/// The codec for any well-formed hex number, whether or not the hex is on the map.
pub struct HexNumber;

impl Codec for HexNumber {
    type Item = Hex;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Hex> {
        if let Some(hex) = context.grid.parse(&cell.as_text()) {
            return Ok(hex);
        }
        let typed = tidy(&cell.shown());
        if let Some(hex) = context.grid.parse(&typed) {
            return Ok(hex);
        }
        // A column formatted as a number may show 1204 as 1,204 or 1204.00.
        let may_be_reformatted = !typed.starts_with(['0', '+']) && !typed.contains([' ', 'e', 'E', 'k', 'K']);
        if may_be_reformatted
            && let Ok(number) = Whole::COUNT.read(cell, context)
            && let Some(hex) = context.grid.parse(&number.to_string())
        {
            return Ok(hex);
        }
        if let Some(hex) = as_printed(cell, context) {
            return Ok(hex);
        }
        let example = context.grid.label(Hex { column: 3, row: 4 });
        let digits = typed.replace(['o', 'O'], "0").replace(['.', ',', ' ', '-', '/', '\''], "");
        let corrected = if typed.len() >= example.len() { context.grid.parse(&digits) } else { None };
        let cure = match context.hex_named(&typed).or(corrected) {
            Some(hex) => Cure::did_you_mean(context.grid.label(hex)),
            None => format!("type its column and then its row, like {example}").into(),
        };
        let fault = Fault::about_value(Code::NotAHex, cell, "is not a hex number", cure);
        Err(Fault { is_echo: context.hex_digits_unknown, ..fault })
    }

    fn write(&self, &hex: &Hex, context: &Context) -> Value {
        Value::text(context.grid.label(hex))
    }
}

/// Reads text like "hex 0608", "06.08" or "6,8". A spreadsheet makes 6.1 of 06.10, so a number cell is never read in
/// this way, and nor is text that may once have been one and has too few digits after its decimal mark.
fn as_printed(cell: &Value, context: &Context) -> Option<Hex> {
    let Value::Text(text) = cell else { return None };
    let text = normalise(text);
    let number = text.strip_prefix("hex").unwrap_or(&text).trim_start();
    let decimal_marks: &[char] = if context.may_have_decimal_commas { &['.', ','] } else { &['.'] };
    let is_cut_short = text == number
        && number.split_once(decimal_marks).is_some_and(|(_, row)| row.len() < context.grid.digits / 2);
    if is_cut_short || number.contains('+') { None } else { context.grid.parse_printed(number) }
}

/// The codec for the number of a hex that must be on the Hexes sheet.
pub struct HexOnMap;

impl Codec for HexOnMap {
    type Item = Hex;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Hex> {
        context.on_map(HexNumber.read(cell, context)?)
    }

    fn write(&self, hex: &Hex, context: &Context) -> Value {
        HexNumber.write(hex, context)
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: Choices::Column(HEXES_SHEET, column::HEX) }
    }
}

/// The codec for hex numbers separated by spaces, like "0503 0504 0505".
pub struct HexList;

impl Codec for HexList {
    type Item = Vec<Hex>;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Vec<Hex>> {
        cell.shown().split_whitespace().map(|hex| HexNumber.read(&Value::text(hex), context)).collect()
    }

    fn write(&self, hexes: &Vec<Hex>, context: &Context) -> Value {
        Value::text(hexes.iter().map(|&hex| context.grid.label(hex)).collect::<Vec<_>>().join(" "))
    }
}

pub struct DiceCodec;

impl Codec for DiceCodec {
    type Item = Dice;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Dice> {
        cell.shown().parse().map_err(|error: DiceError| {
            let (code, cure) = match error {
                DiceError::NotDice => (Code::NotDice, "write them like d6, 2d6, 1d6+2 or 2d6x10"),
                _ => (Code::OutOfRange, "use fewer or smaller dice"),
            };
            Fault::about_value(code, cell, &error.to_string(), cure)
        })
    }

    fn write(&self, dice: &Dice, _: &Context) -> Value {
        Value::text(dice.to_string())
    }
}

pub struct ConsequencesCodec;

impl Codec for ConsequencesCodec {
    type Item = Consequences;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Consequences> {
        let read: Consequences = cell.shown().parse()?;
        read.hex_numbers()
            .try_for_each(|number| HexOnMap.read(&Value::text(number.clone()), context).map(drop))?;
        fits_a_cell(&read.words()).map(|()| read)
    }

    fn write(&self, consequences: &Consequences, _: &Context) -> Value {
        Value::text(consequences.words())
    }

    fn kind(&self) -> CellKind {
        Shape::Prose.into()
    }
}

pub struct ConditionsCodec;

impl Codec for ConditionsCodec {
    type Item = Conditions;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Conditions> {
        cell.shown().parse().and_then(|read: Conditions| fits_a_cell(&read.words()).map(|()| read))
    }

    fn write(&self, conditions: &Conditions, _: &Context) -> Value {
        Value::text(conditions.words())
    }

    fn kind(&self) -> CellKind {
        Shape::Prose.into()
    }
}

/// Checks that `words` fit in a cell. A list is written back with a space after each ";", so it may grow, and text that
/// was cut short couldn't be read again.
fn fits_a_cell(words: &str) -> CodecResult<()> {
    if words.encode_utf16().count() > MOST_CELL_CHARACTERS {
        return out_of_range(words, "is too long for a cell once it is spaced out", "shorten it");
    }
    Ok(())
}

pub struct PriceCodec;

impl Codec for PriceCodec {
    type Item = Price;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Price> {
        cell.shown().parse().and_then(|read: Price| fits_a_cell(&read.words).map(|()| read))
    }

    fn write(&self, price: &Price, _: &Context) -> Value {
        Value::text(price.words.clone())
    }
}

/// The codec for an order's Amount, which is a number in the order's own unit or the word `all`.
pub struct AmountCodec(pub Whole);

impl Codec for AmountCodec {
    type Item = Quota;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Quota> {
        match cell {
            Value::Text(text) if normalise(text) == "all" => Ok(Quota::All),
            _ => self.0.read(cell, context).map(Quota::Number),
        }
    }

    fn write(&self, quota: &Quota, context: &Context) -> Value {
        match quota {
            Quota::All => Value::text("all"),
            Quota::Number(number) => self.0.write(number, context),
        }
    }

    fn kind(&self) -> CellKind {
        Shape::Mixed.into()
    }
}

/// The codec for a purchase's Quantity, which is a number in the goods' own unit or the name of a size (P5).
pub struct QuantityCodec(pub Whole);

impl Codec for QuantityCodec {
    type Item = Quantity;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Quantity> {
        let typed = tidy(&cell.shown());
        match context.find::<Size>(&typed) {
            Ok(size) => Ok(Quantity::Size(size)),
            Err(fault) if typed.starts_with(char::is_alphabetic) => {
                let cause = format!("{} is neither a number nor a size", quoted(&typed));
                context.find_loosely(&typed).unwrap_or(Err(Fault { cause, ..fault })).map(Quantity::Size)
            }
            Err(_) => self.0.positive().read(cell, context).map(Quantity::Number),
        }
    }

    fn write(&self, quantity: &Quantity, context: &Context) -> Value {
        match quantity {
            Quantity::Size(size) => Value::text(context.name(*size).text()),
            Quantity::Number(number) => self.0.write(number, context),
        }
    }

    fn kind(&self) -> CellKind {
        CellKind {
            shape: Shape::Mixed,
            choices: Choices::SuggestedColumn(Listing::Sizes.sheet(), column::SIZE),
        }
    }
}

/// The codec for a weight, which is in pounds unless the cell says that it is in kilograms.
pub struct WeightCodec;

impl Codec for WeightCodec {
    type Item = Weight;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Weight> {
        let units = &["lb", "lbs", "pound", "pounds", "kg", "kgs", "kilos", "kilogram", "kilograms"];
        let (weight, unit) = read_number(cell, units, false, context)?;
        let weight = not_negative(weight, cell)?;
        Ok(if unit.is_some_and(|unit| unit.starts_with('k')) {
            Weight::Kilograms(weight)
        } else {
            Weight::Pounds(weight)
        })
    }

    fn write(&self, weight: &Weight, _: &Context) -> Value {
        match weight {
            Weight::Pounds(pounds) => Value::Number(pounds.to_f64()),
            Weight::Kilograms(kilograms) => Value::text(format!("{} kg", kilograms.to_f64())),
        }
    }

    fn kind(&self) -> CellKind {
        Shape::Mixed.into()
    }
}

/// The codec for a list of mercenaries' traits, like "AC, To-hit" (P8).
pub struct TraitList;

impl Codec for TraitList {
    type Item = Vec<Trait>;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Vec<Trait>> {
        let typed = normalise(&cell.shown().replace(Purchase::SEPARATORS, " "))
            .replace("to hit", "to-hit")
            .replace("tohit", "to-hit");
        let named = |word: &str| {
            Trait::parse(word).ok_or_else(|| {
                let cure = suggest(word, &Trait::words(), "");
                Fault::about_value(Code::UnknownWord, word, "is not a trait", cure)
            })
        };
        typed.split_whitespace().filter(|&word| word != "and").map(named).collect()
    }

    fn write(&self, traits: &Vec<Trait>, _: &Context) -> Value {
        Value::text(traits.iter().map(|which| which.word()).collect::<Vec<_>>().join(", "))
    }
}

/// The codec for the Log's Dice cell: the dice, and then any remark for the referee alone, like "d20 (entered)".
pub struct DiceThrown;

impl Codec for DiceThrown {
    type Item = Thrown;

    fn read(&self, cell: &Value, _: &Context) -> CodecResult<Thrown> {
        let typed = tidy(&cell.as_text());
        let (dice, aside) = typed.split_once(' ').unwrap_or((&typed, ""));
        Ok(Thrown { dice: dice.into(), aside: aside.into() })
    }

    fn write(&self, Thrown { dice, aside }: &Thrown, _: &Context) -> Value {
        if aside.is_empty() { Value::text(dice.clone()) } else { Value::text(format!("{dice} {aside}")) }
    }
}
