use proptest::prelude::*;

use super::*;
use crate::base::{Hundredths, MOST, Morale, Name, Stock, Stocks, Word, seeded, thousands};
use crate::game::rules::Effect;

fn does(text: &str) -> Vec<Consequence> {
    let parsed: Consequences = text.parse().unwrap();
    parsed.steps().iter().map(|step| step.does.clone()).collect()
}

fn fixed(whole: i64) -> Amount {
    Amount::Fixed(Hundredths::whole(whole))
}

fn gain(amount: Amount, scale: Scale, thing: Thing) -> Consequence {
    Consequence::Shift(Shift { gains: true, amount, scale, thing })
}

#[test]
fn c_an_amount_and_a_name_may_both_have_spaces() {
    let dice = Amount::Rolled("1d6+2".parse().unwrap());
    let named = |name| Thing::Named(Name::new(name));
    assert_eq!(does("Gain 1,500 gp."), [gain(fixed(1_500), Scale::Flat, Thing::Stock(Stock::Gold))]);
    assert_eq!(does("gain 1d6 + 2 Riding horse"), [gain(dice, Scale::Flat, named("riding horse"))]);
    assert_eq!(does("gain 5 10-foot pole"), [gain(fixed(5), Scale::Flat, named("10-foot pole"))]);
    assert_eq!(does("gain 5 Fool's gold"), [gain(fixed(5), Scale::Flat, named("fool's gold"))]);
}

#[test]
fn c_other_spellings_mean_the_same() {
    for (typed, plain) in [
        ("lower defense by 10%", "lower defence by 10"),
        ("raise to hit by 1", "raise to-hit by 1"),
        ("lower the harvest by 50 %", "lower harvest by 50%"),
        ("reveal\u{37e} grievance", "reveal; grievance"),
        ("lose 10 % of gold", "lose 10% gold"),
        ("lose 10 percent gold", "lose 10% gold"),
        ("gain 5 × Iron", "gain 5 iron"),
        ("gain 2 gold per family", "gain 2 gold per 1 families"),
        ("raise tax by 1 for ever", "raise tax by 1 for good"),
        ("start “Wolves” next month", "start \"wolves\" in 1 month"),
        ("start 'Fire in the barn' in 2 months", "start \"Fire in the barn\" in 2 months"),
        ("start Fire in the barn", "start \"Fire in the barn\" in a month"),
        ("start Fire in the barn in 2 months.", "start \"Fire in the barn\" in 2 months"),
    ] {
        assert_eq!(does(typed), does(plain), "{typed}");
    }
}

#[test]
fn c_a_title_may_hold_a_semicolon_and_an_item_a_quotation_mark() {
    let start = Consequence::Start { title: Name::new("Rain; then snow"), months: fixed(1) };
    let nails = gain(fixed(2), Scale::Flat, Thing::Named(Name::new("6\" nail")));
    assert_eq!(
        does("gain 2 6\" nail; they start \"Rain; then snow\"; reveal"),
        [nails, start, Consequence::Reveal]
    );
}

#[test]
fn c_a_slip_is_named_with_its_cure() {
    for (text, cause, cure) in [
        ("gian 5 gold", "is not a consequence", "did you mean \"gain 5 gold\"?"),
        (
            "double the tax",
            "is not a consequence",
            "gain, lose, raise, lower, become, grievance, start, reveal, discover, they or if",
        ),
        ("they they lose 5 gold", "is not a consequence", "begin with"),
        ("gain gold", "needs a number", "gain 50 gold"),
        ("gain 1.5 gold", "not a whole number", "round"),
        ("gain -5 gold", "neither a number nor dice", "like 50"),
        ("lose 101% gold", "more than there is", "100% or less"),
        ("gain 5% gold per 10 families", "both a share and", "leave out"),
        ("gain 5 gold per 0 families", "not a number of families", "per 100 families"),
        ("raise tax by 10%", "neither a number nor dice", "a share is for harvest"),
        ("raise tax by 0,125", "neither a number nor dice", "like 50"),
        ("raise ac by 0.5", "not a whole number", "round"),
        ("lower income by 50", "needs a share", "like 50%"),
        ("lower harvst by 5%", "not something to raise", "did you mean \"harvest\"?"),
        ("raise tax by 1 for 2 years", "not a number of months", "for 3 months"),
        ("gain 1001d6 gold", "limit of 1,000 dice", "fewer"),
        ("start \"Wolves in 2 months", "never closed", "in 2 months"),
        ("start \"Wolves\" in spring", "not a number of months", "in 2 months"),
        ("start 'Wolves' in 1 year", "not a number of months", "in 2 months"),
        ("start", "names no event", "The wolves return"),
        ("reveal 0304", "says too much", "alone"),
    ] {
        let error = text.parse::<Consequences>().unwrap_err();
        assert!(error.cause.contains(cause) && error.cure.to_string().contains(cure), "{text}: {error:?}");
    }
}

#[test]
fn c_a_price_that_cannot_be_read_says_what_can_be_said() {
    for (text, cause) in [
        ("200", "doesn't say what is paid"),
        ("gold", "doesn't begin with a number"),
        ("-5 gold", "doesn't begin with a number"),
        ("10% gold", "doesn't begin with a number"),
        ("2d6 gold", "has dice"),
        ("1.5 gold", "not a whole number"),
        ("5 gold; 3 families", "is people"),
    ] {
        let error = text.parse::<Price>().unwrap_err();
        assert!(
            error.cause.contains(cause) && error.cure.to_string().contains("200 gold; 5 Spear"),
            "{text}: {error:?}"
        );
    }
}

/// Generates consequences, each with the text that should parse to it. The text is written without the parser's help.
fn amounts() -> impl Strategy<Value = (String, Amount)> {
    let dice = (1..9, 1..99).prop_map(|(count, sides)| format!("{count}d{sides}"));
    prop_oneof![
        (1..=100_i64).prop_map(|number| (number.to_string(), fixed(number))),
        dice.prop_map(|dice| (dice.clone(), Amount::Rolled(dice.parse().unwrap()))),
    ]
}

fn shifts() -> impl Strategy<Value = (String, Consequence)> {
    let things = prop_oneof![
        prop::sample::select(Stock::ALL).prop_map(|stock| (stock.to_string(), Thing::Stock(stock))),
        Just(("men".to_owned(), Thing::Men)),
        "[h-k][a-z]{1,6}( [h-k][a-z]{1,6})?".prop_map(|name| (name.clone(), Thing::Named(Name::new(&name)))),
    ];
    let scales = prop_oneof![Just(Scale::Flat), Just(Scale::Share), (1..=MOST).prop_map(Scale::Per)];
    (any::<bool>(), amounts(), scales, things).prop_map(|(gains, (number, amount), scale, (noun, thing))| {
        let verb = if gains { "gain" } else { "lose" };
        let words = match scale {
            Scale::Flat => format!("{verb} {number} {noun}"),
            Scale::Share => format!("{verb} {number}% {noun}"),
            Scale::Per(families) => format!("{verb} {number} {noun} per {} families", thousands(families)),
        };
        (words, Consequence::Shift(Shift { gains, amount, scale, thing }))
    })
}

fn grants() -> impl Strategy<Value = (String, Consequence)> {
    (any::<bool>(), 0..5, "[0-9]{4}", "[h-k][b-z]{3,6}( [h-k][b-z]{3,6})?").prop_map(
        |(gains, which, number, name)| {
            let verb = if gains { "gain" } else { "lose" };
            match which {
                0 => (format!("{verb} hex {number}"), Consequence::Land { gains, hex: Some(number.into()) }),
                1 => (format!("{verb} hex"), Consequence::Land { gains, hex: None }),
                2 => (format!("{verb} road"), Consequence::Road { gains }),
                3 => (format!("{verb} {name}"), Consequence::Building { gains, kind: Name::new(&name) }),
                _ => (format!("discover {name}"), Consequence::Discover(Name::new(&name))),
            }
        },
    )
}

fn consequences() -> impl Strategy<Value = (String, Consequence)> {
    let terms = prop_oneof![
        Just((String::new(), Term::Unsaid)),
        Just((" for good".to_owned(), Term::ForGood)),
        amounts().prop_map(|(number, months)| (format!(" for {number} months"), Term::Months(months))),
    ];
    let changes = (prop::sample::select(Effect::ALL), any::<bool>(), amounts(), terms).prop_map(
        |(effect, raises, (number, by), (time, term))| {
            let verb = if raises { "raise" } else { "lower" };
            let mark = if effect.is_a_share() { "%" } else { "" };
            (
                format!("{verb} {effect} by {number}{mark}{time}"),
                Consequence::Change { effect, raises, by, term },
            )
        },
    );
    let starts = ("[a-z][a-z;:'. ]{0,12}( in 3 months)?", amounts()).prop_map(|(title, (number, months))| {
        (
            format!("start \"{title}\" in {number} months"),
            Consequence::Start { title: Name::new(&title), months },
        )
    });
    prop_oneof![
        shifts(),
        changes,
        starts,
        prop::sample::select(Morale::ALL).prop_map(|it| (format!("become {it}"), Consequence::Become(it))),
        Just(("grievance".to_owned(), Consequence::Grievance)),
        Just(("reveal".to_owned(), Consequence::Reveal)),
        grants(),
    ]
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn c_any_spelling_means_what_it_says_and_reads_back(
        steps in prop::collection::vec((consequences(), any::<bool>()), 1..4),
        (gap, link, shouts) in ("[ \u{a0}]{1,2}", "\\.?(;|;;|\n) ?", any::<bool>()),
    ) {
        let words = steps.iter().map(|((words, _), they)| format!("{}{words}", if *they { "they " } else { "" }));
        let text = words.collect::<Vec<_>>().join(&link);
        let parsed: Consequences = if shouts { text.to_uppercase() } else { text }.replace(' ', &gap).parse().unwrap();
        let understood: Vec<_> = parsed.steps().iter().map(|step| (&step.does, step.is_theirs)).collect();
        prop_assert_eq!(understood, steps.iter().map(|((_, does), they)| (does, *they)).collect::<Vec<_>>());
        prop_assert_eq!(parsed.words().parse(), Ok(parsed));
    }

    #[test]
    fn c_any_price_means_what_it_says_and_reads_back(gold in 0..=MOST, iron in 0..9_999_i64, link in " ?[;\n] ?") {
        let price: Price = format!("{} Gold{link}{} Cold iron{link}", thousands(gold), Hundredths(iron)).parse().unwrap();
        prop_assert_eq!(price.stocks, Stocks { gold: Hundredths::whole(gold), ..Stocks::default() });
        prop_assert_eq!(&price.items, &[(Name::new("cold iron"), Hundredths(iron))]);
        prop_assert_eq!(price.words.parse(), Ok(price));
    }

    #[test]
    fn c_any_text_is_understood_or_has_a_cause_and_a_cure(
        text in "((gain|lose|raise|lower|become|start|they|reveal|discover|hex|if|at war:|per|families|in|tax|harvest|by|for|months|gold|men|[\"“”]|[0-9d.,%x+-]{1,22}|\\PC{1,3})[ ;\n]?){0,9}"
    ) {
        match text.parse::<Consequences>() {
            Ok(parsed) => prop_assert_eq!(parsed.words().parse(), Ok(parsed)),
            Err(error) => prop_assert!(!error.cause.is_empty() && !error.cure.to_string().is_empty()),
        }
        match text.parse::<Price>() {
            Ok(price) => prop_assert_eq!(price.words.parse(), Ok(price)),
            Err(error) => prop_assert!(!error.cause.is_empty() && !error.cure.to_string().is_empty()),
        }
    }
}
