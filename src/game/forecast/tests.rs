use super::futures::forecast;
use super::*;
use crate::base::{Id, RealmId, Stock, Word};
use crate::game::turn::tests::game::Game;

/// Returns a game with seven hexes of 100 families, which never go hungry and meet no event.
fn seven_hexes() -> Game {
    let around = ["0302", "0402", "0403", "0304", "0203", "0202"];
    around.iter().fold(Game::new(), |game, hex| game.own(hex, "Families=100")).rule("Growth die", "")
}

fn course(game: &Game, runs: u32, months: u16) -> Vec<Prospect> {
    let (campaign, _) = game.read();
    forecast(&campaign, &campaign.rules, ForecastSpan { runs, months }, || ())[RealmId::at(0)].clone()
}

#[test]
fn the_mean_and_spread_of_growth_and_investment_are_the_dices_own() {
    const RUNS: u32 = 2_000;
    // A d6 has a mean of 3.5 and a variance of 35/12. Growth adds 7 of them, Decline takes 7, and a lot adds 2.
    for (lots, mean, variance) in [(0, 0.0, 14.0 * 35.0 / 12.0), (3, 6.0 * 3.5, 20.0 * 35.0 / 12.0)] {
        let game =
            seven_hexes().avalon("Subsistence=500").order("Invest", &format!("Amount={lots}|Repeat=yes"));
        for (months, prospect) in (1..).map(f64::from).zip(course(&game, RUNS, 6)) {
            let families = prospect.stocks[Stock::Families];
            let mean = 700.0 + months * mean;
            let deviation = (months * variance).sqrt();
            // Each figure may be off by four standard errors. The outer percentiles lie 1.28 deviations from the mean.
            let error = deviation / f64::from(RUNS).sqrt();
            assert!((families.mean - mean).abs() < 4.0 * error, "{families:?} after {months}");
            assert!(
                (families.deviation - deviation).abs() < 4.0 * error / 2_f64.sqrt(),
                "{families:?} after {months}"
            );
            for (percentile, out) in families.percentiles.into_iter().zip([-1.2816, 0.0, 1.2816]) {
                assert!(
                    (percentile as f64 - mean - out * deviation).abs() < 0.5 + 4.0 * 1.71 * error,
                    "{families:?}"
                );
            }
        }
    }
}

#[test]
fn the_chance_of_each_trouble_is_the_rules_own() {
    // Hex 0304 starves from the start, and the Guard's pay runs out in the third month.
    let game =
        Game::new().land("0303", "Subsistence value=1").own("0304", "Families=100|Subsistence value=0");
    let course = course(&game.avalon("Gold=900").troops("Guard", 100, ""), 2_000, 8);
    let [famine, unrest, rebellion, unpaid] = [0, 1, 2, 3]
        .map(|trouble| course.iter().map(|prospect| prospect.troubles[trouble]).collect::<Vec<_>>());
    assert_eq!(Trouble::words(), ["Famine", "Unrest", "Rebellion", "Unpaid troops"]);
    assert_eq!([famine, unrest], [[1.0; 8]; 2]);
    assert_eq!(unpaid[..3], [0.0, 0.0, 1.0]);
    assert_eq!(rebellion[..5], [0.0; 5]);
    for (found, expected) in rebellion[5..].iter().zip([0.1, 1.0 - 0.9 * 0.8, 1.0 - 0.9 * 0.8 * 0.7]) {
        assert!((found - expected).abs() < 0.045, "{rebellion:?}");
    }
}

#[test]
fn it_is_the_same_whatever_the_seed_and_the_entered_dice() {
    let game =
        seven_hexes().without("Event tables").land("0303", "Resource value=|Resource workers=9").company();
    let plain = game.clone().buy("Settlers", "100", "Roll=");
    let fixed = game.buy("Settlers", "100", "Roll=20").roll("Growth", 42).edit(
        "Campaign",
        "Setting=Seed",
        "Value=other",
    );
    assert_eq!(course(&plain, 50, 3), course(&fixed, 50, 3));
}

#[test]
fn it_is_the_same_on_any_number_of_threads() {
    let game = seven_hexes().without("Event tables");
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| course(&game, 101, 6))
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_future_is_what_turn_would_make_of_the_same_dice() {
    // With no dice that matter, one future must be the real one. The orders name hexes that nobody owns.
    let game = Game::new()
        .company()
        .gull("Hex=0305|Months out=1")
        .give("Knowledge", "Hex=0305|Status=Surveyed")
        .buy("Settlers", "150", "Rarity=Ubiquitous|Quality=The Worst|Roll=")
        .edit("Corporations", "", "Wealth=20")
        .order("Survey", "Hex=0304")
        .order("Claim", "Hex=0304|Amount=30|Repeat=yes")
        .order("Claim", "Hex=0302|Amount=30|Detail=0707|Repeat=yes")
        .order("Build", "Hex=0304|Detail=Market|Repeat=yes")
        .give("Events", "Event=e|Hex=0101|Outcome=Good|If good=gain 5 gold; gain 5 families");
    let (real, _) = game.play_in_memory(7).read();
    let real = &real.state.realms[RealmId::at(0)];
    assert_eq!(real.hexes.len(), 3);
    assert_eq!(course(&game, 1, 7)[6].stocks.map(|spread| spread.percentiles[1]), real.stocks());
}
