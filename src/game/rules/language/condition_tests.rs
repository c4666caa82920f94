//! Tests that conditions mean what they say, read back, and are worded as what an order needs.

use proptest::prelude::*;

use super::condition::{Alternatives, Bound, Conditions, HexTest, Test};
use super::consequence::{Consequence, Consequences};
use super::thing::Thing;
use crate::base::{Code, MOST, Morale, Name, Stock, Word, seeded, thousands};

#[test]
fn k3_each_condition_is_worded_as_a_need() {
    for (typed, needs) in [
        ("on Coast or River; beside Sea", "a hex on Coast or River and a hex beside Sea"),
        ("not on Coast", "a hex that is not on Coast"),
        ("has a Temple", "a hex with a finished Temple"),
        ("has no Temple", "a hex that has no Temple"),
        ("realm has Temple", "a finished Temple somewhere in the realm"),
        ("not realm has Temple", "a realm with no Temple"),
        ("knows Star charts", "the discovery of Star charts"),
        ("gold over 3000 and Piety under 5", "more than 3,000 gold and less than 5 Piety"),
        ("not Bow and arrows under 5", "at least 5 Bow and arrows"),
        ("in Winter", "the month to be in Winter"),
        ("at peace", "the realm not to be at war"),
        ("is not Loyal", "a hex that is not Loyal"),
        ("is the capital", "a hex that is the capital"),
    ] {
        assert_eq!(typed.parse::<Conditions>().unwrap().needs(), needs);
    }
}

#[test]
fn k3_a_condition_that_cannot_be_read_says_what_can_be_said() {
    for typed in ["Coast", "on", "not", "is happy", "over 5", "near Sea", "gold > 3000", "realm"] {
        let fault = typed.parse::<Conditions>().unwrap_err();
        assert!(
            fault.code == Code::NotACondition && fault.cure.to_string().contains("beside Sea"),
            "{typed}: {fault:?}"
        );
    }
    assert!("at war; ".repeat(21).parse::<Conditions>().unwrap_err().cause.contains("limit of 20"));
    for typed in [
        "if at war lose 5 gold",
        "if : lose 5 gold",
        "if at war:",
        "they if at war: reveal",
        "if at war: if is Loyal: reveal",
    ] {
        assert!(
            typed.parse::<Consequences>().unwrap_err().cure.to_string().contains("if gold over 3000: lose"),
            "{typed}"
        );
    }
}

fn names() -> impl Strategy<Value = (String, Alternatives)> {
    prop::collection::vec("[j-m][b-z]{3,6}( [j-m][b-z]{3,6})?", 1..4).prop_map(|parts| {
        let words = parts.join(" or ");
        (
            words.clone(),
            Alternatives { whole: Name::new(&words), parts: parts.iter().map(|it| Name::new(it)).collect() },
        )
    })
}

fn bounds() -> impl Strategy<Value = (String, Bound)> {
    (any::<bool>(), 0..=MOST).prop_map(|(is_over, limit)| {
        if is_over {
            (format!("over {}", thousands(limit)), Bound::Over(limit))
        } else {
            (format!("under {limit}"), Bound::Under(limit))
        }
    })
}

/// Generates conditions, each with the text that should parse to it. The text is written without the parser's help.
fn conditions() -> impl Strategy<Value = (String, bool, Test)> {
    let of_a_hex = prop_oneof![
        names().prop_map(|(words, names)| (format!("on {words}"), HexTest::On(names))),
        names().prop_map(|(words, names)| (format!("beside {words}"), HexTest::Beside(names))),
        names().prop_map(|(words, names)| (format!("has {words}"), HexTest::Has(names))),
        prop::sample::select(Morale::ALL).prop_map(|it| (format!("is {it}"), HexTest::Is(it))),
        Just(("is capital".to_owned(), HexTest::IsCapital)),
    ];
    let things = prop_oneof![
        prop::sample::select(Stock::ALL).prop_map(|stock| (stock.to_string(), Thing::Stock(stock))),
        "[j-m][b-z]{3,6}".prop_map(|name| (name.clone(), Thing::Named(Name::new(&name)))),
    ];
    let tests = prop_oneof![
        (of_a_hex, any::<bool>()).prop_map(|((words, test), anywhere)| {
            if anywhere {
                (format!("realm {words}"), Test::OfAnyHex(test))
            } else {
                (words, Test::OfTheHex(test))
            }
        }),
        bounds().prop_map(|(words, bound)| (
            format!("hex families {words}"),
            Test::OfTheHex(HexTest::Families(bound))
        )),
        (things, bounds()).prop_map(|((noun, thing), (words, bound))| (
            format!("{noun} {words}"),
            Test::Count(thing, bound)
        )),
        names().prop_map(|(words, names)| (format!("knows {words}"), Test::Knows(names))),
        names().prop_map(|(words, names)| (format!("in {words}"), Test::In(names))),
        Just(("at war".to_owned(), Test::AtWar)),
    ];
    (tests, any::<bool>())
        .prop_map(|((words, test), not)| (format!("{}{words}", if not { "not " } else { "" }), not, test))
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn k3_any_spelling_of_conditions_means_what_it_says_and_reads_back(
        all in prop::collection::vec(conditions(), 1..4),
        (gap, link, shouts) in ("[ \u{a0}]{1,2}", "\\.?(;|\n) ?| and ", any::<bool>()),
    ) {
        let words: Vec<&str> = all.iter().map(|(words, ..)| words.as_str()).collect();
        let text = words.join(&link);
        let parsed: Conditions = if shouts { text.to_uppercase() } else { text }.replace(' ', &gap).parse().unwrap();
        let meant: Vec<_> = all.iter().map(|(_, not, test)| (*not, test)).collect();
        prop_assert_eq!(parsed.iter().map(|it| (it.is_negated, &it.test)).collect::<Vec<_>>(), meant.clone());
        prop_assert_eq!(parsed.words().parse(), Ok(parsed));

        let guarded: Consequences = format!("if {}: start \"a; b\"; reveal", words.join(" and ")).parse().unwrap();
        let [first, second] = guarded.steps() else { panic!("{guarded:?}") };
        prop_assert_eq!(first.only_if.iter().map(|it| (it.is_negated, &it.test)).collect::<Vec<_>>(), meant);
        prop_assert!(second.only_if.is_empty() && second.does == Consequence::Reveal);
        prop_assert_eq!(guarded.words().parse(), Ok(guarded));
    }

    #[test]
    fn k3_any_text_is_a_condition_or_has_a_cause_and_a_cure(
        text in "((not|no|on|the|beside|has|realm|knows|in|at|war|is|hex|families|over|under|or|and|[0-9,.]{1,15}|\\PC{1,3})[ ;,\n]?){0,9}"
    ) {
        match text.parse::<Conditions>() {
            Ok(parsed) => prop_assert_eq!(parsed.words().parse(), Ok(parsed)),
            Err(fault) => prop_assert!(!fault.cause.is_empty() && !fault.cure.to_string().is_empty()),
        }
    }
}
