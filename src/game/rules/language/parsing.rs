//! Parses the text of consequences. `rules/names.rs` checks later that each name in them is on its sheet.

use std::str::FromStr;

use super::amount::{Amount, wrong};
use super::condition::Conditions;
use super::consequence::{Consequence, Consequences, Scale, Shift, Step, Term};
use super::thing::Thing;
use crate::base::{Cure, Fault, Hundredths, Name, Word, excerpt, joined, nearest, normalise, tidy};
use crate::game::rules::effect::Effect;

type Parsed<T> = Result<T, Fault>;

pub(super) const VERBS: [&str; 11] =
    ["gain", "lose", "raise", "lower", "become", "grievance", "start", "reveal", "discover", "they", "if"];
/// The quotation marks that keyboards and spreadsheets produce, any of which may enclose an event's title.
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

impl FromStr for Consequences {
    type Err = Fault;

    fn from_str(text: &str) -> Parsed<Self> {
        // Each line is tidied before it is split, since tidying turns a Greek question mark into a semicolon.
        let lines: Vec<String> = text.split('\n').map(tidy).collect();
        let steps = lines.iter().flat_map(|line| clauses(line)).map(tidy).filter(|words| !words.is_empty());
        steps.map(step).collect::<Parsed<_>>().map(Self)
    }
}

/// Splits a line at each ";" that is not inside the quoted title of a `start`.
pub(super) fn clauses(line: &str) -> Vec<&str> {
    let mut clauses = Vec::new();
    let mut first = 0;
    let mut quotes = 0;
    let mut has_title = false;
    for (place, mark) in line.match_indices(|mark| mark == ';' || QUOTES.contains(&mark)) {
        if mark != ";" {
            quotes += 1;
            has_title |= quotes == 1 && begins_a_title(&line[first..place]);
        } else if !has_title || quotes % 2 == 0 {
            clauses.push(&line[first..place]);
            (first, quotes, has_title) = (place + 1, 0, false);
        }
    }
    clauses.push(&line[first..]);
    clauses
}

fn begins_a_title(words: &str) -> bool {
    let does = split_if(words.trim_start()).map_or(words, |(_, does)| does);
    matches!(&*normalise(does), "start" | "they start")
}

/// Splits words like "if at war: lose 10% gold" into the conditions and the consequence.
pub fn split_if(words: &str) -> Option<(&str, &str)> {
    let (first, rest) = words.split_once(' ')?;
    let (conditions, does) = rest.split_once(':')?;
    (normalise(first) == "if").then(|| (conditions, does.trim_start()))
}

const IF_EXAMPLE: &str =
    "write it like \"if gold over 3000: lose 10% gold\", with \"and\" between several conditions";

fn step(words: String) -> Parsed<Step> {
    let (only_if, does) = match split_if(&words) {
        Some((conditions, does)) => (conditions.parse::<Conditions>()?, does),
        None => (Conditions::default(), words.as_str()),
    };
    if does.len() < words.len() && (only_if.is_empty() || does.is_empty()) {
        return wrong(&words, "needs a condition before its colon, and a consequence after it", IF_EXAMPLE);
    }
    let key = normalise(does);
    let key = key.trim_end_matches(['.', ' ']);
    let theirs = key.strip_prefix("they ");
    let does = consequence(theirs.unwrap_or(key))?;
    Ok(Step { does, is_theirs: theirs.is_some(), only_if, words: words.into() })
}

fn consequence(words: &str) -> Parsed<Consequence> {
    let (verb, rest) = words.split_once(' ').unwrap_or((words, ""));
    match verb {
        "gain" | "lose" => gain_or_loss(words, rest, verb == "gain"),
        "discover" if rest.is_empty() => {
            wrong(words, "names no topic", "write it like \"discover Star charts\"")
        }
        "discover" => Ok(Consequence::Discover(Name::new(rest))),
        "if" => wrong(words, "has an \"if\" that doesn't come first, or has no colon after it", IF_EXAMPLE),
        "raise" | "lower" => change(words, rest, verb == "raise"),
        "become" => word(rest, "a state of morale").map(Consequence::Become),
        "start" => start(words, rest),
        "grievance" if rest.is_empty() => Ok(Consequence::Grievance),
        "reveal" if rest.is_empty() => Ok(Consequence::Reveal),
        "grievance" | "reveal" => {
            let cure = format!("write \"{verb}\" alone, and put \";\" between consequences");
            wrong(words, "says too much", cure)
        }
        _ => {
            let cure = match nearest(verb, VERBS).filter(|&near| near != verb) {
                Some(near) => Cure::did_you_mean(excerpt(format!("{near} {rest}"))),
                None => format!(
                    "begin with {}, like \"lose 10% gold; raise tax by 1 for 3 months; they lose 20 men\"",
                    joined(VERBS, "or")
                )
                .into(),
            };
            wrong(words, "is not a consequence", cure)
        }
    }
}

/// Parses what follows `gain` or `lose`. Words that begin with no amount are a hex, a road or a building.
fn gain_or_loss(words: &str, rest: &str, gains: bool) -> Parsed<Consequence> {
    let is_a_number =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    shift(words, rest, gains).map(Consequence::Shift).or_else(|fault| {
        match rest.strip_prefix("the ").or(rest.strip_prefix("a ")).unwrap_or(rest) {
            "road" => Ok(Consequence::Road { gains }),
            "hex" => Ok(Consequence::Land { gains, hex: None }),
            named => match named.strip_prefix("hex ") {
                Some(number) if is_a_number(number) => {
                    Ok(Consequence::Land { gains, hex: Some(number.into()) })
                }
                Some(other) => wrong(
                    other,
                    "is not a hex's number",
                    "write it like \"gain hex 0405\", one hex at a time",
                ),
                None if names_no_amount(rest) => Ok(Consequence::Building { gains, kind: Name::new(rest) }),
                None => Err(fault),
            },
        }
    })
}

/// Returns whether words can only be a name: they have no digit, and don't end in a stock as "some gold" does.
fn names_no_amount(words: &str) -> bool {
    let last = words.rsplit(' ').next().unwrap_or_default();
    words.starts_with(char::is_alphabetic)
        && !words.contains(|sign: char| sign.is_ascii_digit())
        && matches!(Thing::called(last), Thing::Named(_))
}

fn shift(words: &str, rest: &str, gains: bool) -> Parsed<Shift> {
    /// The longest way to write an amount is like "2 d 6 x 10 + 5 %", which has this many words.
    const MOST_WORDS_IN_AN_AMOUNT: usize = 8;
    let (rest, per) = per_families(rest)?;
    let reading = |(space, _): (usize, &str)| {
        let amount = &rest[..space];
        let share = amount.strip_suffix('%').or(amount.strip_suffix(" percent")).map(str::trim_end);
        Ok((Amount::read(share.unwrap_or(amount))?, share.is_some(), &rest[space + 1..]))
    };
    // Amounts and names may both have spaces. The longest amount that parses wins, or else the shortest is at fault.
    let readings = rest.match_indices(' ').take(MOST_WORDS_IN_AN_AMOUNT).map(reading);
    let Some(read) = readings.reduce(|shorter: Parsed<_>, longer| longer.or(shorter)) else {
        let cure = "write it like \"gain 50 gold\", \"lose 10% subsistence\", \"lose 20 men\", \"gain 5 Spear\" or \
                    \"gain hex 0405\"";
        return wrong(words, "needs a number and what it counts", cure);
    };
    let (amount, is_share, thing) = read?;
    let (amount, scale, thing) = match (amount, is_share, per) {
        (_, true, Some(_)) => {
            return wrong(words, "has both a share and a number of families", "leave out \"%\" or \"per\"");
        }
        (Amount::Fixed(share), true, _) if !gains && share > Hundredths::whole(100) => {
            return wrong(words, "takes more than there is", "make it 100% or less");
        }
        (_, true, None) => (amount, Scale::Share, thing.strip_prefix("of ").unwrap_or(thing)),
        (_, false, Some(families)) => (amount, Scale::Per(families), thing),
        (_, false, None) => (amount.whole()?, Scale::Flat, thing),
    };
    Ok(Shift { gains, amount, scale, thing: Thing::called(thing) })
}

/// Splits off an ending like "per 100 families", and returns the text before it and the number of families, if any.
fn per_families(text: &str) -> Parsed<(&str, Option<i64>)> {
    let Some((before, per)) = text.rsplit_once(" per ") else { return Ok((text, None)) };
    let families = match per.strip_suffix("families").or(per.strip_suffix("family")).map(str::trim_end) {
        // This "per" is not about families, so it may be part of an item's name.
        None => return Ok((text, None)),
        Some("") => Some(1),
        Some(number) => match Amount::read(number) {
            Ok(Amount::Fixed(number)) => number.as_whole().filter(|&families| families > 0),
            _ => None,
        },
    };
    match families {
        Some(_) => Ok((before, families)),
        None => wrong(per, "is not a number of families", "write it like \"gain 5 gold per 100 families\""),
    }
}

fn change(words: &str, rest: &str, raises: bool) -> Parsed<Consequence> {
    const EXAMPLE: &str = "write it like \"raise tax by 1\" or \"lower harvest by 50% for 3 months\"";
    let Some((effect, rest)) = rest.split_once(" by ") else {
        return wrong(words, "has no \"by\" to say how much", EXAMPLE);
    };
    let effect = effect.replace("defense", "defence").replace("to hit", "to-hit");
    let effect: Effect = word(effect.strip_prefix("the ").unwrap_or(&effect), "something to raise or lower")?;
    let (by, term) = match rest.split_once(" for ") {
        None => (rest, Term::Unsaid),
        Some((by, "good" | "ever")) => (by, Term::ForGood),
        Some((by, time)) => (by, Term::Months(months(time, EXAMPLE)?)),
    };
    if term == Term::Months(Amount::Fixed(Hundredths::ZERO)) {
        return wrong(words, "would never apply", "make it last 1 month or more");
    }
    let amount = Amount::read(if effect.is_in_points() { by.trim_end_matches('%').trim_end() } else { by });
    let amount = amount.map_err(|mut fault| {
        if by.ends_with('%') && !effect.is_in_points() {
            fault.cure = format!("{}; a share is for harvest, resource work or income", fault.cure).into();
        }
        fault
    })?;
    // A share must have its "%", since a bare 50 could be taken to mean 50 gold.
    if effect.is_a_share() && !by.ends_with('%') {
        return wrong(words, "needs a share", "write it like 50%, or use \"gain\" or \"lose\" for an amount");
    }
    let by = if effect.is_whole() { amount.whole()? } else { amount };
    Ok(Consequence::Change { effect, raises, by, term })
}

fn start(words: &str, rest: &str) -> Parsed<Consequence> {
    const EXAMPLE: &str = "write it like: start \"The wolves return\" in 2 months";
    let is_a_time = |time: &str| months(time, "").is_ok();
    let (title, time) = match rest.strip_prefix(QUOTES) {
        Some(rest) => {
            match rest.rsplit_once(QUOTES).filter(|(title, _)| title.matches(QUOTES).count() % 2 == 0) {
                Some((title, "" | " next month")) => (title, None),
                Some((title, time)) => (title, Some(time.strip_prefix(" in ").unwrap_or(time))),
                None => return wrong(words, "has a quotation mark that is never closed", EXAMPLE),
            }
        }
        None => {
            let split =
                rest.rsplit_once(" in ").filter(|(title, time)| is_a_time(time) || unquoted(title).is_some());
            let (title, time) = split.map_or((rest, None), |(title, time)| (title, Some(time)));
            (unquoted(title).unwrap_or(title), time)
        }
    };
    let title = Name::new(title);
    if title.key().is_empty() {
        return wrong(words, "names no event", EXAMPLE);
    }
    let months = time.map_or(Ok(Amount::Fixed(Hundredths::whole(1))), |time| months(time, EXAMPLE))?;
    Ok(Consequence::Start { title, months })
}

fn unquoted(title: &str) -> Option<&str> {
    title.strip_prefix('\'')?.strip_suffix('\'')
}

fn months(time: &str, example: &str) -> Parsed<Amount> {
    match time.strip_suffix(" months").or(time.strip_suffix(" month")) {
        Some("a") => Ok(Amount::Fixed(Hundredths::whole(1))),
        Some(number) => Amount::read(number)?.whole(),
        None => wrong(time, "is not a number of months", example),
    }
}

fn word<W: Word>(text: &str, what: &str) -> Parsed<W> {
    if let Some(word) = W::parse(text) {
        return Ok(word);
    }
    let cure = match nearest(text, W::words()) {
        Some(near) => Cure::did_you_mean(near.to_lowercase()),
        None => format!("use {}", joined(W::words(), "or").to_lowercase()).into(),
    };
    wrong(text, &format!("is not {what}"), cure)
}
