//! The plain words in which events, rulings, buildings and topics say what they do (C).

use std::str::FromStr;
use std::sync::Arc;

use crate::base::{Hundredths, MOST, Morale, Stock, Text, Word, joined, nearest, normalise, tidy, words};
use crate::dice::{Dice, DiceError};
use crate::fault::{Code, Fault};

words! {
    /// What `raise` and `lower` can change.
    Effect {
        SubsistenceValue = "Subsistence value",
        ResourceValue = "Resource value",
        Tax = "Tax",
        Collection = "Collection",
        MoraleRating = "Morale rating",
        BuildingHp = "Building HP",
        Attack = "Attack",
        Defence = "Defence",
        Spoilage = "Spoilage",
    }
}

impl Effect {
    /// The others always hold for the whole realm.
    pub fn can_be_local(self) -> bool {
        matches!(self, Self::SubsistenceValue | Self::ResourceValue | Self::Tax | Self::Collection)
    }

    pub fn is_in_points(self) -> bool {
        matches!(self, Self::Attack | Self::Defence | Self::Spoilage)
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::MoraleRating | Self::BuildingHp)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Fixed(Hundredths),
    Rolled(Dice),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Consequence {
    Gain(Stock, Amount),
    Lose(Stock, Amount),
    Change { effect: Effect, raises: bool, by: Amount, months: Option<Amount> },
    Become(Morale),
    Grievance,
}

/// A consequence with its words, which are the subject of its roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub words: Text,
    pub does: Consequence,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Consequences(Arc<[Step]>);

impl Consequences {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn words(&self) -> String {
        self.0.iter().map(|step| &*step.words).collect::<Vec<_>>().join("; ")
    }
}

type Parsed<T> = Result<T, Fault>;

fn wrong<T>(cause: String, cure: &str) -> Parsed<T> {
    Err(Fault::new(Code::NotAConsequence, cause, cure))
}

impl FromStr for Consequences {
    type Err = Fault;

    fn from_str(text: &str) -> Parsed<Self> {
        let steps = text.split([';', '\n']).map(tidy).filter(|words| !words.is_empty());
        let parsed = steps.map(|words| Ok(Step { does: step(&normalise(&words))?, words: words.into() }));
        parsed.collect::<Parsed<_>>().map(Self)
    }
}

fn step(words: &str) -> Parsed<Consequence> {
    let words = words.trim_end_matches('.');
    let (verb, rest) = words.split_once(' ').unwrap_or((words, ""));
    match verb {
        "gain" | "lose" => {
            let Some((amount, stock)) = rest.rsplit_once(' ') else {
                return wrong(
                    format!("\"{words}\" needs a number and a stock"),
                    "write it like \"gain 50 gold\"",
                );
            };
            let stock = match stock {
                "gp" => Stock::Gold,
                "family" => Stock::Families,
                "resources" => Stock::Resource,
                stock => word(stock, "a stock")?,
            };
            let change = if verb == "gain" { Consequence::Gain } else { Consequence::Lose };
            Ok(change(stock, whole(amount)?))
        }
        "raise" | "lower" => effect(words, rest, verb == "raise"),
        "become" => Ok(Consequence::Become(word(rest, "a state of morale")?)),
        "grievance" if rest.is_empty() => Ok(Consequence::Grievance),
        _ => {
            let cure = match nearest(verb, ["gain", "lose", "raise", "lower", "become", "grievance"]) {
                Some(near) if near != verb => {
                    format!("did you mean \"{}\"?", format!("{near} {rest}").trim())
                }
                _ => "write it like \"gain 50 gold; raise tax by 1 for 3 months; become loyal; grievance\""
                    .into(),
            };
            wrong(format!("\"{words}\" is not a consequence"), &cure)
        }
    }
}

fn effect(words: &str, rest: &str, raises: bool) -> Parsed<Consequence> {
    const EXAMPLE: &str = "write it like \"raise tax by 1\" or \"lower attack by 10 for 3 months\"";
    let Some((effect, rest)) = rest.split_once(" by ") else {
        return wrong(format!("\"{words}\" doesn't say by how much"), EXAMPLE);
    };
    let effect: Effect = word(&effect.replace("defense", "defence"), "something to raise or lower")?;
    let (by, months) = match rest.split_once(" for ") {
        None => (rest, None),
        Some((by, time)) => match time.strip_suffix(" months").or(time.strip_suffix(" month")) {
            Some(months) => (by, Some(whole(months)?)),
            None => return wrong(format!("\"{time}\" is not a number of months"), EXAMPLE),
        },
    };
    if months == Some(Amount::Fixed(Hundredths::ZERO)) {
        return wrong(format!("\"{words}\" would never apply"), "make it last 1 month or more");
    }
    let by = if effect.is_in_points() { by.trim_end_matches('%').trim_end() } else { by };
    let by = if effect.is_whole() { whole(by)? } else { amount(by)? };
    Ok(Consequence::Change { effect, raises, by, months })
}

fn word<W: Word>(text: &str, what: &str) -> Parsed<W> {
    W::parse(text).ok_or_else(|| {
        let cure = match nearest(text, W::words()) {
            Some(near) => format!("did you mean \"{}\"?", near.to_lowercase()),
            None => format!("use {}", joined(W::words(), "or").to_lowercase()),
        };
        Fault::new(Code::NotAConsequence, format!("\"{text}\" is not {what}"), cure)
    })
}

fn whole(text: &str) -> Parsed<Amount> {
    match amount(text)? {
        Amount::Fixed(number) if number.as_whole().is_none() => {
            wrong(format!("\"{text}\" is not a whole number"), "round it up or down")
        }
        amount => Ok(amount),
    }
}

fn amount(text: &str) -> Parsed<Amount> {
    match (fixed(text), text.parse::<Dice>()) {
        (Some(number), _) if number <= Hundredths::whole(MOST) => Ok(Amount::Fixed(number)),
        (Some(_), _) => {
            wrong(format!("\"{text}\" is more than the limit of 1,000,000,000,000"), "use a smaller number")
        }
        (_, Ok(dice)) => Ok(Amount::Rolled(dice)),
        (_, Err(DiceError::NotDice)) => wrong(
            format!("\"{text}\" is neither a number nor dice"),
            "write it like 50, 0.5, 2d6 or 2d6x10, and put \";\" between consequences",
        ),
        (_, Err(limit)) => wrong(format!("\"{text}\" {limit}"), "use fewer or smaller dice"),
    }
}

/// Rule values have two decimals at most, so a mark before three digits separates thousands.
fn fixed(text: &str) -> Option<Hundredths> {
    let (whole, decimals) = match text.rsplit_once(['.', ',']) {
        Some((whole, decimals)) if (1..=2).contains(&decimals.len()) => (whole, decimals),
        _ => (text, ""),
    };
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let is_leading_zero = whole.contains(',') && whole.starts_with(['0', ',']);
    let digits = format!("{}{decimals:0<2}", whole.replace(',', ""));
    let is_number = !text.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (is_number && is_grouped && !is_leading_zero).then(|| Hundredths(digits.parse().unwrap_or(i64::MAX)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    fn does(text: &str) -> Vec<Consequence> {
        let parsed: Consequences = text.parse().unwrap();
        parsed.steps().iter().map(|step| step.does.clone()).collect()
    }

    #[test]
    fn c_every_form_is_understood() {
        let fixed = |hundredths| Amount::Fixed(Hundredths(hundredths));
        assert_eq!(
            does(
                "Gain 1,500 gold; lose 2d6 families;\nraise tax by .5 for 3 months; become Loyal; grievance."
            ),
            [
                Consequence::Gain(Stock::Gold, fixed(150_000)),
                Consequence::Lose(Stock::Families, Amount::Rolled("2d6".parse().unwrap())),
                Consequence::Change {
                    effect: Effect::Tax,
                    raises: true,
                    by: fixed(50),
                    months: Some(fixed(300))
                },
                Consequence::Become(Morale::Loyal),
                Consequence::Grievance,
            ]
        );
        assert_eq!(does("lower defense by 10%"), does("lower defence by 10"));
    }

    #[test]
    fn c_a_slip_is_named_with_its_cure() {
        for (text, cause, cure) in [
            ("gian 5 gold", "is not a consequence", "did you mean \"gain 5 gold\"?"),
            ("gain 5 glod", "\"glod\" is not a stock", "did you mean \"gold\"?"),
            ("gain 1.5 gold", "not a whole number", "round"),
            ("gain -5 gold", "neither a number nor dice", "like 50"),
            ("raise tax by 10%", "neither a number nor dice", "like 50"),
            ("raise tax by 0,125", "neither a number nor dice", "like 50"),
            ("raise tax by 1 for 2 years", "not a number of months", "for 3 months"),
            ("gain 1001d6 gold", "limit of 1,000 dice", "fewer"),
        ] {
            let error = text.parse::<Consequences>().unwrap_err();
            assert!(error.cause.contains(cause) && error.cure.contains(cure), "{text}: {error:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn c_any_spelling_means_what_it_says_and_reads_back(
            (stock, effect) in (prop::sample::select(Stock::ALL), prop::sample::select(Effect::ALL)),
            (number, months, raises) in (0..=MOST, 1..100_i64, any::<bool>()),
            (gap, shouts) in ("[ \u{a0}]{1,2}", any::<bool>()),
        ) {
            let verb = if raises { "raise" } else { "lower" };
            let marked = crate::base::thousands(number);
            let text = format!("lose {marked} {stock} ;; {verb} {effect} by {number} for {months} months.");
            let text = if shouts { text.to_uppercase() } else { text }.replace(' ', &gap);
            let [by, months] = [number, months].map(|whole| Amount::Fixed(Hundredths::whole(whole)));
            let change = Consequence::Change { effect, raises, by, months: Some(months) };
            prop_assert_eq!(does(&text), [Consequence::Lose(stock, by), change]);
            let parsed: Consequences = text.parse().unwrap();
            prop_assert_eq!(parsed.words().parse(), Ok(parsed));
        }

        #[test]
        fn c_any_text_is_understood_or_has_a_cause_and_a_cure(
            text in "((gain|lose|raise|lower|become|tax|attack|by|for|months|gold|loyal|[0-9d.,%x+-]{1,22}|\\PC{1,3})[ ;]){0,8}"
        ) {
            match text.parse::<Consequences>() {
                Ok(parsed) => prop_assert_eq!(parsed.words().parse(), Ok(parsed)),
                Err(error) => prop_assert!(!error.cause.is_empty() && !error.cure.is_empty()),
            }
        }
    }
}
