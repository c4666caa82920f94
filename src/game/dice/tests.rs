use proptest::prelude::*;

use super::*;
use crate::base::{MOST, Month, seeded};

/// The expected results come from `tests/dice.py`, which shares no code with the Rust implementation.
#[test]
fn g4_the_dice_match_their_test_vectors() {
    for (purpose, dice, [seed, month, owner], name, subject, earlier, result) in [
        (Purpose::Play, "7d6", ["six random words", "1247-03", "Avalon"], RollName::Growth, "", 0, 32),
        (Purpose::Play, "7d6", ["six random words", "1247-03", "Avalon"], RollName::Decline, "", 0, 22),
        (
            Purpose::Play,
            "1d20",
            ["six random words", "1247-03", "Amber Company"],
            RollName::Purchase,
            "Gull, Food, Good",
            0,
            11,
        ),
        (
            Purpose::Play,
            "1d100",
            ["six random words", "0009-12", "Ærø"],
            RollName::Search,
            "0305 Old Mill",
            0,
            14,
        ),
        (
            Purpose::Play,
            "1d100",
            ["six random words", "0009-12", "Ærø"],
            RollName::Search,
            "0305 Old Mill",
            1,
            51,
        ),
        (Purpose::Play, "1d10", ["six random words", "", ""], RollName::ResourceValue, "0304", 0, 4),
        (Purpose::Play, "1000d1000", ["x", "1247-03", "Avalon"], RollName::Consequence, "Ruling", 12, 504844),
        (
            Purpose::Play,
            "1d1000000000000",
            ["x", "1247-03", "Avalon"],
            RollName::Consequence,
            "Ruling",
            0,
            854122641690,
        ),
        (Purpose::Forecast(17), "1d1000000", ["", "1247-03", "Avalon"], RollName::Investment, "1", 0, 98148),
    ] {
        let mut occasion = MonthDice::new(purpose, seed, Month::parse(month));
        assert_eq!(
            occasion.roll(owner, name, subject, earlier, dice.parse().unwrap()),
            result,
            "{name} {subject}"
        );
    }
}

fn search(seed: &str, owner: &str, subject: &str, dice: Dice) -> i64 {
    MonthDice::new(Purpose::Play, seed, Month::parse("1247-03")).roll(
        owner,
        RollName::Search,
        subject,
        0,
        dice,
    )
}

#[test]
fn g4_a_key_ignores_case_and_spacing_but_not_where_one_part_ends() {
    let roll = |owner, subject| search("seed", owner, subject, Dice::one(MOST));
    assert_eq!(roll("Zoë's Reach", "0305 Old Mill"), roll(" ZOE\u{308}’S  reach", "0305\u{a0}old mill "));
    assert_ne!(roll("ab", "c"), roll("a", "bc"));
}

/// Returns Pearson's chi-square statistic for outcomes, numbered from 0, that are expected in proportion to `weights`.
fn chi_square(weights: &[i64], mut outcome: impl FnMut(usize) -> i64) -> f64 {
    const ROLLS: usize = 20_000;
    let mut counts = vec![0.0; weights.len()];
    (0..ROLLS).for_each(|roll| counts[outcome(roll) as usize] += 1.0);
    let expected =
        weights.iter().map(|&weight| (weight * ROLLS as i64) as f64 / weights.iter().sum::<i64>() as f64);
    counts.iter().zip(expected).map(|(count, expected)| (count - expected).powi(2) / expected).sum()
}

/// Each limit is the value that fair dice exceed once in 1,000 tests, for that test's degrees of freedom.
#[test]
fn g4_rolls_with_neighbouring_keys_pass_a_chi_square_test() {
    let roll = |subject: usize, dice| search("seed", "Avalon", &subject.to_string(), dice);
    for (sides, limit) in [(6, 20.52), (10, 27.88), (20, 43.82), (100, 148.23)] {
        let statistic = chi_square(&vec![1; sides], |subject| roll(subject, Dice::one(sides as i64)) - 1);
        assert!(statistic < limit, "d{sides}: {statistic}");
    }
    let two_dice = "2d6".parse().unwrap();
    assert!(chi_square(&[1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], |subject| roll(subject, two_dice) - 2) < 29.59);
    let pair = |subject| (roll(2 * subject, Dice::one(6)) - 1) * 6 + roll(2 * subject + 1, Dice::one(6)) - 1;
    assert!(chi_square(&[1; 36], pair) < 66.62);
}

#[test]
fn g4_a_die_that_does_not_divide_the_range_is_still_fair() {
    // With no draw rejected, the lowest two thirds of these faces would come up half as often again.
    let third = 1_i64 << 61;
    let mut stream = DiceStream::new(Purpose::Play, &["seed"]);
    assert!(chi_square(&[1; 3], |_| (stream.face(3 * third) - 1) / third) < 13.82);
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_spelling_of_dice_has_the_range_it_says_and_reads_back(
        (count, sides, times, plus) in (1..=1_000_i64, 1..=1_000_i64, 1..=1_000_i64, -50..=50_i64),
        (d, x, gap) in ("[dD]", "[xX×*]", " ?"),
    ) {
        let sign = if plus < 0 { '-' } else { '+' };
        let dice: Dice = format!("{gap}{count}{d}{sides}{gap}{x}{gap}{times}{gap}{sign}{gap}{}", plus.abs()).parse().unwrap();
        prop_assert_eq!(dice.lowest(), (count * times + plus).max(0));
        prop_assert_eq!(dice.highest(), (count * sides * times + plus).max(0));
        prop_assert_eq!(dice.to_string().parse(), Ok(dice));
    }

    #[test]
    fn any_text_is_refused_or_is_dice_that_can_show_what_they_roll(
        text in "[0-9]{0,4}d[0-9]{0,13}(x[0-9]{0,13})?([-+][0-9]{0,20})?|[0-9dx×*+ -]{0,12}|\\PC{0,8}"
    ) {
        if let Ok(dice) = text.parse::<Dice>() {
            let result = search(&text, "", "", dice);
            prop_assert!(dice.can_show(result) && (0..=MOST).contains(&result), "{dice} rolled {result}");
        }
    }
}
