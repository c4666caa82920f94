//! The aims for players who play to win, and the table that shows them met on the usual map and on a crowded one.

use super::sharp::{Role, Sharp};
use super::sharp_games::{
    MAPS, against_stewards, aggressors, collusion, first_years, following, pairs, recovery,
};
use crate::game::generator::MapSize;
use crate::tables::default_rules;

/// The measure, its aim, what was found, and whether that meets it.
type Finding = (&'static str, &'static str, String, bool);

fn two(figures: [f64; 2]) -> String {
    format!("{:.2} and {:.2}", figures[0], figures[1])
}

fn findings(map: MapSize, seeds: usize) -> Vec<Finding> {
    let rules = &default_rules();
    let wars = aggressors().map(|script| against_stewards(script, map, seeds, rules));
    let war = [0, 1].map(|month| wars.iter().map(|it| it[month]).fold(0.0, f64::max));
    let peace = against_stewards(Sharp::new(Role::Peaceful), map, seeds, rules);
    let plots = pairs().map(|scripts| collusion(scripts, map, seeds, rules));
    let sixteen = plots.iter().filter_map(|plot| plot.0).min();
    let together = plots.iter().map(|plot| plot.1).fold(0.0, f64::max);
    let back = [24, 60].map(|month| 100.0 * recovery(month, map, seeds, rules));
    let first = first_years(map, seeds, rules);
    let follower = following(map, seeds, rules);
    vec![
        (
            "The best conquering script's Renown over the best steward's, at months 36 and 60",
            "0.9 to 1.3",
            two(war),
            war.iter().all(|it| (0.9..=1.3).contains(it)),
        ),
        ("The peaceful script's", "1.0 to 1.3", two(peace), peace.iter().all(|it| (1.0..=1.3).contains(it))),
        (
            "Two players who collude: the earliest month in which one has 16 hexes",
            "not before 36",
            sixteen.map_or("after 60".into(), |month| month.to_string()),
            sixteen.is_none_or(|month| month >= 36),
        ),
        (
            "Their Renown over two stewards', at month 36",
            "under 1.2",
            format!("{together:.2}"),
            together < 1.2,
        ),
        (
            "A realm cut to a third of its land in month 24 or 60: of its old Renown, 24 months later",
            "at least 70%",
            format!("{:.0}% and {:.0}%", back[0], back[1]),
            back.iter().all(|&share| share >= 70.0),
        ),
        (
            "Games of four stewards in which the leader at month 18 is not first at month 36",
            "over 40%",
            format!("{:.0}%", first.upsets),
            first.upsets > 40.0,
        ),
        (
            "The most Resource that a steward has at month 36, in months of its output",
            "under 12",
            format!("{:.1}", first.hoard),
            first.hoard < 12.0,
        ),
        (
            "The month of a Builder's first new hex",
            "by 6",
            first.first_hex.to_string(),
            first.first_hex <= 6.0,
        ),
        (
            "A player who only follows the suggestions, over a Builder, at month 36",
            "0.7 to 1.0",
            format!("{follower:.2}"),
            (0.7..=1.0).contains(&follower),
        ),
    ]
}

fn table([usual, crowded]: &[Vec<Finding>; 2]) -> String {
    let row = |((measure, aim, found, _), other): (&Finding, &Finding)| {
        format!("| {measure} | {aim} | {found} | {} |\n", other.2)
    };
    let rows: String = usual.iter().zip(crowded).map(row).collect();
    format!("| Measure | Aim | 20 by 15 | 12 by 10 |\n|---|---|--:|--:|\n{rows}")
}

#[test]
#[ignore = "it takes a minute"]
fn every_aim_for_sharp_players_is_met_over_50_seeds() {
    let findings = MAPS.map(|map| findings(map, 50));
    let table = table(&findings);
    println!("{table}");
    assert!(findings.iter().flatten().all(|&(.., is_met)| is_met));
    assert!(include_str!("../../../docs/rules.md").contains(&table), "put this table in docs/rules.md");
}

/// Three games are too few for the narrow aims, but enough to show a script running away with the game.
#[test]
fn no_script_breaks_the_game_over_3_seeds() {
    let rules = &default_rules();
    for script in aggressors().into_iter().chain([Sharp::new(Role::Peaceful)]) {
        let ratios = against_stewards(script, MAPS[1], 3, rules);
        assert!(ratios.iter().all(|&ratio| ratio <= 1.3), "{ratios:?}");
    }
    for scripts in pairs() {
        let (sixteen, together) = collusion(scripts, MAPS[1], 3, rules);
        assert!(sixteen.is_none_or(|month| month >= 36) && together < 1.2, "{sixteen:?}, {together}");
    }
}
