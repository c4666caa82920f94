use super::game::Game;
use crate::game::turn::Concern;

fn growing(game: Game, growth: i64, decline: i64) -> Game {
    game.rule("Growth die", "").roll("Growth", growth).roll("Decline", decline)
}

/// Returns a realm that owns hexes 0301 to 0304, with the given numbers of families.
fn realm(families: [i64; 4]) -> Game {
    (1..).zip(families).fold(Game::new(), |game, (row, families)| {
        game.own(&format!("030{row}"), &format!("Families={families}"))
    })
}

fn invest(game: Game, families: i64) -> Game {
    game.avalon("Subsistence=35").order("Invest", "").roll("Investment", families)
}

#[test]
fn n1_35_subsistence_buys_2d6_families_for_the_richest_hex() {
    let april = invest(realm([10, 10, 10, 10]).land("0302", "Resource value=1.01"), 9).play();
    assert_eq!(april.change("Subsistence", "Reason=Invest order"), -35);
    assert_eq!(april.get("Log", "Roll=Investment", "Subject|Dice"), "1|2d6 (entered)");
    assert_eq!(april.families(), [10, 19, 10, 10]);
}

#[test]
fn n1_invest_buys_as_many_of_its_lots_as_can_be_paid_for() {
    let month = |store: i64, lots: &str| {
        Game::new().avalon(&format!("Subsistence={store}")).order("Invest", &format!("Amount={lots}")).play()
    };
    let lots = |store, lots| month(store, lots).targets("Investment").len();
    assert_eq!([lots(104, "3"), lots(105, "3"), lots(999, "3"), lots(140, "all")], [2, 3, 3, 4]);
    assert_eq!(month(34, "1").refusals(), ["CannotPay { stock: Subsistence, cost: 35, in_hand: 34 }"]);
    assert_eq!(month(350_035, "all").refusals(), ["TooManyLots"]);
}

#[test]
fn n2_tied_hexes_get_one_each_in_turn_and_a_full_one_passes_them_on() {
    let rich = |families| {
        realm(families)
            .land("0302", "Resource value=2")
            .land("0304", "Resource value=2")
            .land("0303", "Resource value=1.5")
    };
    assert_eq!(invest(rich([10, 10, 10, 10]), 7).play().families(), [10, 14, 10, 13]);
    assert_eq!(invest(rich([10, 749, 10, 747]), 7).play().families(), [10, 750, 13, 750]);
    assert_eq!(
        invest(rich([10, 10, 10, 10]).land("0302", "Morale=Rebellious"), 7).play().families(),
        [10, 10, 10, 17]
    );
}

#[test]
fn n3_seven_hexes_change_by_35_either_way_at_most() {
    let seven = ["0302", "0402", "0403", "0304", "0203", "0202"]
        .iter()
        .fold(Game::new(), |game, hex| game.own(hex, "Families=100"));
    let [best, worst] =
        [(42, 7), (7, 42)].map(|(growth, decline)| growing(seven.clone(), growth, decline).play());
    assert_eq!(
        best.list("Log", "Phase=Growth|Subject=|Target=|Dice=7d6 (entered)", "Roll"),
        ["Growth", "Decline"]
    );
    assert_eq!([best.change("Families", ""), worst.change("Families", "")], [35, -35]);
    for beyond in [6, 43] {
        assert_eq!(growing(seven.clone(), beyond, 7).play().remarks[0].concern, Concern::RollImpossible);
    }
}

#[test]
fn n3_the_dice_are_for_the_hexes_controlled_as_the_month_begins() {
    let game = realm([0, 10, 100, 10]).land("0302", "Morale=Rebellious").rule("Growth die", "");
    let april = game.clone().ruling("0304", "become rebellious").play();
    assert_eq!(april.get("Log", "Roll=Growth", "Dice"), "3d6");
    let (campaign, _) = game.read();
    let foreseen = campaign.rehearse().accounts;
    let printed: Vec<_> = foreseen
        .iter()
        .flat_map(|accounts| [accounts.growth, accounts.decline])
        .map(|n| n.to_string())
        .collect();
    assert_eq!(
        printed,
        ["Growth", "Decline"].map(|roll| april.get("Log", &format!("Roll={roll}"), "Result"))
    );
    assert!(!realm([0; 4]).ruling("", "gain 9 families").play().has_rolled("Growth"));
}

#[test]
fn n3_gain_and_then_lose_orders_take_what_they_can_from_the_top() {
    let april = growing(realm([748, 3, 50, 50]), 20, 12)
        .order("Lose", "Hex=0302")
        .order("Gain", "Hex=0301")
        .order("Gain", "Hex=0302|Amount=4")
        .order("Gain", "Hex=0304")
        .order("Gain", "Hex=0303")
        .order("Lose", "Hex=0303|Amount=99")
        .play();
    assert_eq!(april.families(), [750, 0, 45, 64]);
}

#[test]
fn n3_the_rest_cancels_and_is_dealt_round_the_inhabited_hexes_sorted_once() {
    let families = |start, growth, decline| growing(realm(start), growth, decline).play().families();
    assert_eq!(families([0, 30, 20, 20], 11, 4), [0, 32, 23, 22]);
    assert_eq!(families([0, 30, 20, 20], 4, 12), [0, 27, 17, 18]);
    assert_eq!(families([1, 30, 2, 0], 4, 12), [0, 25, 0, 0]);
    assert_eq!(families([1, 1, 1, 1], 4, 24), [0; 4]);
}

#[test]
fn n4_a_hex_holds_750_and_the_rest_are_turned_away() {
    let april = growing(Game::new().land("0303", "Families=748"), 6, 1).play();
    assert_eq!(april.families(), [750]);
    april.tells("3 families are turned away");
}

#[test]
fn n4_newcomers_farm_and_losses_take_farmers_first() {
    let workers = |growth, decline| {
        let game = Game::new().avalon("Subsistence=100").land("0303", "Resource workers=98");
        growing(game, growth, decline).play().hex("0303", "Families|Resource workers")
    };
    assert_eq!([workers(6, 1), workers(1, 3), workers(1, 6)], ["105|98", "98|98", "95|95"]);
}
