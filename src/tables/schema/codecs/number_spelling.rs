//! This file parses numbers in the many ways that people type them and spreadsheets save them.

use super::codec::{CodecResult, out_of_range};
use crate::base::{Code, Fault, Hundredths, MOST, in_thousands, normalise};
use crate::formats::grid::Value;

/// The forms that a number may take in a particular cell.
#[derive(Clone, Copy)]
pub struct NumberSyntax<'a> {
    /// The units that may follow the number, in lower case.
    pub units: &'a [&'a str],
    pub is_whole: bool,
    pub may_have_decimal_commas: bool,
}

/// Returns the number in a cell, and the unit that is written after it, if there is one.
pub fn number<'a>(cell: &Value, syntax: NumberSyntax<'a>) -> CodecResult<(f64, Option<&'a str>)> {
    let percent = syntax.units.iter().copied().find(|&unit| unit == "%");
    let text = match cell {
        Value::Number(number) => return Ok((*number, None)),
        Value::Percent(share) if percent.is_some() => return Ok((share * 100.0, percent)),
        Value::Percent(_) => {
            return Err(Fault::about_value(
                Code::NotANumber,
                cell,
                "is a percentage",
                "format the cell as a number and type it again",
            ));
        }
        _ => normalise(&cell.as_text()).chars().map(as_ascii).collect::<String>(),
    };
    let with_unit =
        |&unit: &&'a str| Some((text.trim_end_matches('.').strip_suffix(unit)?.trim_end(), Some(unit)));
    let bare = syntax.units.iter().filter_map(with_unit).min_by_key(|(digits, _)| digits.len());
    let (digits, unit) = bare.unwrap_or((&text, None));
    if syntax.is_whole
        && let Some(number) = in_thousands(digits)
    {
        return Ok((number as f64, unit));
    }
    match signed(digits, syntax) {
        ParsedNumber::Number(number) => Ok((number, unit)),
        ParsedNumber::Ambiguous => {
            let thousands = digits.replace(['.', ','], "");
            let decimal = digits.trim_end_matches('0').trim_end_matches(['.', ',']);
            let complaint = format!("could mean {thousands} or {}", decimal.replace(',', "."));
            Err(Fault::about_value(
                Code::Ambiguous,
                cell,
                &complaint,
                "type it without a thousands mark, and with two decimals at most",
            ))
        }
        ParsedNumber::Invalid => {
            let unit =
                syntax.units.first().map(|unit| format!("; the unit here is {unit}")).unwrap_or_default();
            let example = if syntax.is_whole { "12" } else { "12 or 0.5" };
            Err(Fault::about_value(
                Code::NotANumber,
                cell,
                "is not a number",
                format!("type it in digits, like {example}{unit}"),
            ))
        }
    }
}

/// Converts a Unicode minus sign, or a full-width character from an East Asian keyboard, to its ASCII equivalent.
fn as_ascii(sign: char) -> char {
    match sign {
        '−' => '-',
        '！'..='～' => char::from((u32::from(sign) - u32::from('！')) as u8 + b'!'),
        _ => sign,
    }
}

/// Converts a float to exact hundredths. Noise as in 7.0000000000000009 is dropped, but any real rounding is a fault.
pub fn exactly(number: f64, cell: &Value, is_whole: bool) -> CodecResult<Hundredths> {
    if number.is_nan() || number.abs() > MOST as f64 {
        return out_of_range(cell, "is beyond the limit of 1,000,000,000,000", "use a smaller number");
    }
    let scaled = number * 100.0;
    let rounded = Hundredths(scaled.round() as i64);
    let is_exact = (scaled - scaled.round()).abs() <= (scaled.abs() * 1e-15).max(1e-7);
    if is_whole && (!is_exact || rounded.as_whole().is_none()) {
        out_of_range(cell, "is not a whole number", "round it up or down")
    } else if !is_exact {
        out_of_range(cell, "has more than two decimals", "round it to two")
    } else {
        Ok(rounded)
    }
}

enum ParsedNumber {
    Number(f64),
    Ambiguous,
    Invalid,
}

fn signed(text: &str, syntax: NumberSyntax) -> ParsedNumber {
    // Accounting formats put a negative number in brackets.
    let negative = text.strip_prefix('-').or(text.strip_prefix('(').and_then(|text| text.strip_suffix(')')));
    match (unsigned(negative.unwrap_or(text.strip_prefix('+').unwrap_or(text)).trim(), syntax), negative) {
        (ParsedNumber::Number(number), Some(_)) => ParsedNumber::Number(-number),
        (parsed, _) => parsed,
    }
}

fn unsigned(text: &str, syntax: NumberSyntax) -> ParsedNumber {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let parsed = |plain: String| plain.parse().map_or(ParsedNumber::Invalid, ParsedNumber::Number);
    if text.contains('e') && text.starts_with(|c: char| c.is_ascii_digit()) {
        return parsed(text.replace(',', "."));
    }
    let grouped = |whole: &str| {
        let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
        let is_sound = match groups[..] {
            [_] => true,
            [first, ref rest @ ..] => {
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && rest.iter().all(|group| group.len() == 3)
            }
            [] => false,
        };
        (is_sound && groups.iter().all(|group| is_digits(group))).then(|| groups.concat())
    };
    let Some(place) = text.rfind(['.', ',']) else {
        return grouped(text).map_or(ParsedNumber::Invalid, parsed);
    };

    // The last separator either begins the decimals or, like every separator before it, groups thousands.
    let (whole, rest) = text.split_at(place);
    let (mark, decimals) = rest.split_at(1);
    let as_decimals = if !whole.contains(mark) && is_digits(decimals) { grouped(whole) } else { None };
    let has_other_marks = whole.contains(|c: char| !c.is_ascii_digit() && !mark.contains(c));
    let as_thousands = if has_other_marks { None } else { grouped(text) };
    match (as_decimals, as_thousands) {
        (Some(_), Some(thousands)) => {
            let is_thousands = if syntax.may_have_decimal_commas { syntax.is_whole } else { mark == "," };
            if is_thousands { parsed(thousands) } else { ParsedNumber::Ambiguous }
        }
        (Some(whole), None) => parsed(format!("{whole}.{decimals}")),
        (None, Some(thousands)) => parsed(thousands),
        (None, None) => ParsedNumber::Invalid,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, is_whole: bool, may_have_decimal_commas: bool) -> Result<f64, Code> {
        let syntax = NumberSyntax { units: &["gp", "gold"], is_whole, may_have_decimal_commas };
        number(&Value::text(text), syntax).map(|(number, _)| number).map_err(|fault| fault.code)
    }

    #[test]
    fn ordinary_spellings_mean_the_same() {
        for text in [
            "1400",
            " 1,400 ",
            "1\u{a0}400",
            "1'400",
            "1,400.00",
            "1.400,00",
            "+1400",
            "1.4E+03",
            "1,400 GP",
            "1400gold",
            "1400 gp.",
            "1.4k",
            "1.4K gold",
        ] {
            assert_eq!(read(text, true, false), Ok(1400.0), "{text}");
        }
        for (text, value) in [
            (".5", 0.5),
            ("0,5", 0.5),
            ("0,250", 0.25),
            ("−2", -2.0),
            ("(2)", -2.0),
            ("1.234.567", 1_234_567.0),
        ] {
            assert_eq!(read(text, false, false), Ok(value), "{text}");
        }
    }

    #[test]
    fn a_mark_before_three_digits_is_never_guessed_at() {
        assert_eq!(read("1.400", true, false), Err(Code::Ambiguous));
        assert_eq!(read("1.400", true, true), Ok(1400.0));
        assert_eq!(read("1,250", false, false), Ok(1250.0));
        assert_eq!(read("1,250", false, true), Err(Code::Ambiguous));
    }

    #[test]
    fn other_units_and_words_are_not_numbers() {
        for text in ["50 cp", "2k", "ten", "1,2,3", "12 34", "--1", ".", "gp", "inf", "NaN", "1/2", "30%"] {
            assert_eq!(read(text, false, false), Err(Code::NotANumber), "{text}");
        }
    }

    #[test]
    fn float_noise_is_dropped_and_real_decimals_are_not() {
        let exact = |number, is_whole| exactly(number, &Value::Empty, is_whole).ok();
        assert_eq!(exact(7.000_000_000_000_001, true), Some(Hundredths(700)));
        assert_eq!(exact(0.29, false), Some(Hundredths(29)));
        assert_eq!([exact(7.5, true), exact(0.125, false), exact(1e12 + 1.0, true)], [None; 3]);
    }
}
