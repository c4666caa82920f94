//! Tests what a player is told of a threat's Strength and of their odds (G11, G12), and that it gives no secret away.

use super::receipts::understood;
use super::reports::{game, played, read, report};
use crate::game::turn::tests::game::{Game, NONE};

/// Ada has located a Den in 0304, and has 45 Infantry.
fn den(strength: i64) -> Game {
    let game =
        game().edit("Units", "", "Men=45").feature("Den", &format!("Attitude=Hostile|Strength={strength}"));
    game.give("Knowledge", "Hex=0304|Feature=Den|Status=Located")
}

fn odds(game: &Game, row: &str) -> Vec<String> {
    understood(game, &[row]).outlooks.remove(0).1.odds
}

const ATTACK: &str = "Avalon|Attack|0304||Guard|Den";

#[test]
fn g12_the_odds_of_an_attack_run_from_the_top_of_the_threats_band_to_the_bottom() {
    // Of the 1,296 falls of two 2d6, 45 beats 60 in 358, and beats 31 in 990.
    for strength in [31, 45, 60] {
        let told = "Den in 0304 looks sturdy (Strength 31 to 60), so your attack has a chance of 28% to 76%";
        assert_eq!(odds(&den(strength), ATTACK), [told]);
    }
    assert!(odds(&den(61), ATTACK)[0].contains("strong (Strength 61 to 100)"));
    assert!(
        odds(&den(9_000), ATTACK)[0]
            .contains("terrible (Strength over 150), so your attack has a chance of 0% to")
    );
    assert_eq!(odds(&den(45).rule("Hints", "no"), ATTACK), NONE);
}

#[test]
fn g11_a_report_says_how_a_located_threat_looks_and_no_more() {
    let told = |game: Game| report(&read(game.grid()), "Ada");
    assert!(told(den(31)).contains("Den in 0304 looks sturdy (Strength 31 to 60)."));
    assert_eq!(told(den(31)), told(den(60)));
    assert_eq!(told(den(5).rule("Hints", "no")), told(den(99).rule("Hints", "no")));
    let rumoured = |strength| told(den(strength).edit("Knowledge", "", "Status=Known"));
    assert_eq!(rumoured(5), rumoured(99));
}

#[test]
fn g11_a_far_threat_looks_as_it_did_and_one_next_door_as_it_does() {
    let far = |strength| {
        den(strength).edit("Features", "", "Hex=0301").edit("Knowledge", "", "Hex=0301|Looks=Weak")
    };
    assert_eq!(report(&played(&far(0)), "Ada"), report(&played(&far(99)), "Ada"));
    assert!(report(&played(&den(30).rule("Threat growth", "")), "Ada").contains("looks sturdy"));
}

/// Ada's 130 Infantry can see Bo's men in 0304, and not those in 0306.
fn front(seen: i64, hidden: i64) -> Game {
    let game =
        game().edit("Units", "", "Men=130").holding("Brill", "0304 0306").wishing("Avalon", "War", "Brill");
    game.army("B", seen, "0304", "").army("B2", hidden, "0306", "")
}

const MARCH: &str = "Avalon|March|0304||Guard|Conquer";

#[test]
fn g12_the_odds_of_a_march_come_from_the_size_that_was_seen() {
    // The rules' table gives 130 men 80% against 100 who are dug in, and they are sure to beat 31.
    let told = "Your march on 0304 has a chance of 80% to 100% against the troops that you have seen, but walls, arms and \
                other troops may be hidden. To keep the hex will cost 100 gold";
    let fort = front(50, 1).add("Buildings", "Hex=0304|Type=Castle");
    for game in [front(31, 1), front(100, 5_000), fort] {
        assert_eq!(odds(&game, MARCH), [told]);
    }
    assert!(odds(&front(101, 1), MARCH)[0].contains("of 0% to"));
    assert_eq!(odds(&front(50, 1).rule("Hints", "no"), MARCH), NONE);
}

#[test]
fn g12_the_outlook_has_the_odds_of_standing_orders() {
    let game = front(50, 1).order("March", "Hex=0304|Unit=Guard|Detail=Conquer|Repeat=yes");
    assert!(report(&read(game.grid()), "Ada").contains("has a chance of 80% to 100%"));
}
