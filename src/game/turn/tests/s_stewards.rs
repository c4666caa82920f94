//! S. Stewards, silence and Renown.

use rayon::prelude::*;

use super::chaos::Chaos;
use super::game::{Game, NONE, cell};
use super::properties::assert_the_books_balance;
use super::wars::War;
use crate::base::{Id, RealmId, Word};
use crate::game::state::Steward;
use crate::game::steward::{self, Almanac};

fn kept_by(steward: &str) -> Game {
    Game::new().avalon(&format!("Steward={steward}"))
}

/// What is on Orders for Avalon once its steward has spoken, like "Assign 0303 40".
fn orders(game: &Game) -> Vec<String> {
    let (mut campaign, _) = game.read();
    let mut submission = campaign.with_returns();
    let almanac = Almanac::new(&campaign.rules);
    steward::stand_in(&mut campaign.state, &mut submission, &campaign.rules, &almanac);
    let avalon = campaign.state.realms.find(|realm| realm.name.is("Avalon")).unwrap_or(RealmId::at(0));
    let told = |order: &crate::game::turn::Order| format!("{} {:?}", order.form.word(), order.form.filled);
    submission.orders_of(avalon.into()).iter().map(told).collect()
}

fn count(game: &Game, start: &str) -> usize {
    orders(game).iter().filter(|order| order.starts_with(start)).count()
}

#[test]
fn s1_a_caretaker_feeds_guards_and_answers() {
    let game = kept_by("Caretaker").land("0303", "Resource workers=100").give("Events", "Event=Flood");
    let april = game.clone().rule("Lost to bandits", "").play();
    assert_eq!(april.hex("0303", "Unfed months"), "0");
    assert_eq!(april.change("Gold", "Reason=Bandits"), 0);
    assert!(count(&game, "Recruit") + count(&game, "Build") > 0 && count(&game, "Resolve") == 1);
    assert_eq!(april.refusals(), NONE);
}

#[test]
fn s1_no_warning_supposes_that_a_steward_will_sleep_next_month() {
    // Nobody farms, and 150 in store feeds 100 families for one month.
    let is_warned = |game: Game| {
        let remarks = game.avalon("Subsistence=150").land("0303", "Resource workers=100").foreseen();
        remarks.iter().any(|remark| remark.message.contains("next month"))
    };
    assert!(is_warned(Game::new()) && !is_warned(kept_by("Caretaker")));
}

#[test]
fn s1_a_caretaker_begins_nothing_and_the_others_do() {
    let begun = |steward| {
        let game = kept_by(steward).avalon("Subsistence=2000").troops("Guard", 30, "");
        ["Invest", "Research", "Explore", "Survey", "Claim"]
            .map(|order| count(&game, order))
            .iter()
            .sum::<usize>()
    };
    assert_eq!(begun("Caretaker"), 0);
    assert!(["Builder", "Settler", "Warlord"].into_iter().all(|steward| begun(steward) > 0));
}

#[test]
fn s1_its_orders_are_in_the_log_and_are_gone_next_month() {
    let april = kept_by("Builder").play();
    april.tells("a Builder");
    assert_eq!(april.list("Orders", "", "Order"), NONE);
}

#[test]
fn s1_rows_on_orders_come_first_and_are_never_countermanded() {
    for steward in Steward::ALL.iter().map(|it| it.word()) {
        // Each is folly, and the steward would do otherwise.
        let game = kept_by(steward).troops("Guard", 30, "").give("Events", "Event=Flood");
        let game = game.order("Assign", "Hex=0303|Amount=all").order("Disband", "Unit=Guard");
        let game = game.order("Resolve", "Detail=Flood|Amount=9000");
        let given = orders(&game);
        assert!(
            ["Assign", "Disband", "Resolve"].iter().zip(&given).all(|(word, order)| order.starts_with(word))
        );
        assert!(given[3..].iter().all(|it| (!it.starts_with("Assign") || it.starts_with("Assign best"))
            && !it.contains("Guard")
            && !it.contains("Flood")));
        let april = game.play();
        assert_eq!(
            (april.refusals(), april.change("Subsistence", "Reason=Harvest")),
            (vec![], 0),
            "{given:?}"
        );
    }
}

#[test]
fn s1_a_steward_stands_aside_in_a_month_that_its_player_sends_a_return() {
    let game = kept_by("Builder").avalon("Player=Ada");
    assert!(!orders(&game).is_empty());
    assert_eq!(orders(&game.add("Returns", "Player=Ada|File=ada.xlsx")), NONE);
}

#[test]
fn s1_it_takes_a_fair_deal_and_no_other() {
    let taken = |amount: i64, terms: &str| {
        let offer = format!("Realm=Brill|Amount={amount}|Detail={terms}");
        let april = Game::new().own("0304", "Families=50").brill("0305").order("Offer", &offer).play();
        count(&april.avalon("Steward=Caretaker"), "Accept")
    };
    assert_eq!(taken(500, "gold to Avalon for 100 resource"), 1);
    assert_eq!(taken(5, "gold to Avalon for 100 resource"), 0);
    assert_eq!(taken(9_000, "gold to Avalon for hex 0304"), 0);
}

#[test]
fn s1_it_spends_no_free_claim_on_poor_land_that_it_is_offered() {
    let taken = |lost: i64| {
        let game = Game::new().brill("0305").holding("Brill", "0304").land("0304", "Terrain=Desert");
        let april = game.order("Offer", "Realm=Brill|Detail=hex 0304 to Avalon for 100 gold").play();
        count(&april.avalon(&format!("Steward=Caretaker|Hexes lost={lost}")), "Accept")
    };
    assert_eq!([0, 1].map(taken), [1, 0]);
}

/// Avalon is rich and populous, and Brill is on its border.
fn neighbours(steward: &str) -> Game {
    let game = kept_by(steward).avalon("Gold=40000").land("0303", "Families=700").own("0302", "Families=700");
    game.brill("0304").holding("Brill", "0305 0403").rule("Hexes per realm", "2")
}

/// The tournament's `first_wars` shows that a Warlord does, from an ordinary start.
#[test]
fn s1_no_other_steward_than_a_warlord_begins_a_war_however_rich_it_is() {
    for steward in Steward::ALL.iter().filter(|&&steward| steward != Steward::Warlord) {
        let game = neighbours(steward.word()).avalon("Resource=50000").play_in_memory(24);
        assert!(!game.list("Chronicle", "", "What happened").concat().contains("war on"), "{steward:?}");
    }
}

/// Avalon needs no Defence against bandits, and so has no troops when Brill makes war on it.
fn attacked(steward: &str) -> Game {
    neighbours(steward).rule("Defence needed", "0%").wishing("Brill", "War", "Avalon")
}

#[test]
fn s6_all_raise_men_when_war_is_declared_and_give_up_their_own_war_when_outmatched() {
    for steward in Steward::ALL.iter().map(|it| it.word()) {
        assert!(count(&attacked(steward), "Recruit") > 0, "{steward}");
        let losing = neighbours(steward).avalon("Gold=0").wishing("Avalon", "War", "Brill");
        let given = orders(&losing.army("B", 2_000, "0304", ""));
        assert!(given.iter().any(|order| order.contains("peace with Brill")), "{steward}: {given:?}");
    }
}

/// Returns the Cavalry and the Archers that Avalon has after a month.
fn arms(april: &Game) -> [i64; 2] {
    ["Cavalry", "Archers"].map(|kind| {
        let men = april.list("Units", &format!("Realm=Avalon|Type={kind}"), "Men");
        men.iter().map(|men| men.parse::<i64>().unwrap_or(0)).sum()
    })
}

#[test]
fn s6_words_alone_cost_it_a_months_tax() {
    // Of 2,800 gold, 30% raises and keeps Cavalry at 30 + 2 × 14 each, and 70% Archers at 30 + 2 × 16.
    assert_eq!(arms(&attacked("Caretaker").play()), [14, 31]);
}

#[test]
fn s6_it_mixes_its_arms_to_beat_the_army_in_view() {
    let invaded = |units: &[(&str, &str)]| {
        let army = |game: Game, &(unit, kind): &(&str, &str)| {
            game.army(unit, 300 / units.len() as i64, "0304", &format!("Type={kind}")).conquer(unit, "0303")
        };
        let april = units.iter().fold(attacked("Caretaker"), army).roll("Fortune", 7).play();
        assert_eq!(april.hex("0303", "Realm"), "Avalon", "{units:?}");
        arms(&april)
    };
    let [riders, guards] = invaded(&[("B", "Cavalry"), ("B2", "Archers")]);
    assert!(riders > 0 && guards > 0);
    let [few_riders, _] = invaded(&[("B", "Cavalry")]);
    assert!(few_riders < riders);
}

#[test]
fn s6_it_neither_builds_nor_exports_while_it_cannot_beat_the_army_in_view() {
    let game = attacked("Builder")
        .company()
        .gull("Months back=1|Status=Outbound|Months left=1")
        .avalon("Resource=90000");
    let spent = |game: &Game| ["Export", "Research"].map(|order| count(game, order).min(1));
    assert_eq!(spent(&game.clone().at_peace()), [1, 1]);
    assert_eq!(spent(&game.army("B", 5_000, "0304", "")), [0, 0]);
}

#[test]
fn s6_it_wins_back_a_lost_hex_unless_it_has_lost_half() {
    let wronged = |lost| {
        let game = neighbours("Builder").avalon(&format!("Hexes lost={lost}"));
        game.give("Knowledge", "Hex=0304|Status=Surveyed|Owner=Brill").play_in_memory(12)
    };
    assert_eq!(wronged(1).hex("0304", "Realm"), "Avalon");
    assert!(!wronged(2).list("Chronicle", "", "What happened").concat().contains("war on"));
}

#[test]
fn s7_it_asks_a_player_for_terms_when_it_is_losing() {
    let game = attacked("Builder").avalon("Gold=0|Hexes lost=3").edit(
        "Realms",
        "Realm=Brill",
        "Player=Bo|Gold=900000",
    );
    let letters =
        game.army("B", 5_000, "0304", "").play_in_memory(8).list("Chronicle", "Kind=Letter", "Text");
    assert!(letters.iter().any(|text| text.contains("asks for terms")), "{letters:?}");
}

#[test]
fn s7_stewards_ally_against_a_leader_who_attacks_one_of_them() {
    let allies = |brills_families| {
        let game = kept_by("Builder").brill("0707").land("0707", &format!("Families={brills_families}"));
        let game = game
            .edit("Realms", "Realm=Brill", "Player=Bo")
            .add("Realms", "Realm=Cawdor|Capital=0107|Steward=Settler");
        let game =
            game.holding("Cawdor", "0107").wishing("Brill", "War", "Cawdor").rule("Hexes per realm", "1");
        game.play_in_memory(4).list("Relations", "Wish=Alliance", "Realm|Towards")
    };
    assert_eq!(allies(700), ["Avalon|Cawdor", "Cawdor|Avalon"]);
    assert_eq!(allies(1), NONE);
}

#[test]
fn s1_it_keeps_a_reserve_against_a_neighbour_but_not_an_ally() {
    let game = neighbours("Builder").avalon("Gold=6000");
    assert_eq!(count(&game, "Research"), 0);
    assert!(
        count(
            &game.wishing("Avalon", "Alliance", "Brill").wishing("Brill", "Alliance", "Avalon"),
            "Research"
        ) > 0
    );
}

#[test]
fn s1_a_corporations_steward_stocks_a_ship_that_has_no_list() {
    let game = Game::new().company().gull("Slots=1000").edit("Corporations", "", "Steward=Settler");
    assert!(game.play().rows("Manifest", "Type=Settlers").count() > 0);
    assert_eq!(game.buy("Food", "8", "").play().list("Manifest", "", "Type"), ["Food"]);
}

/// Changes all that Avalon can't know, and nothing that it can.
fn with_other_secrets(mut game: Game, chaos: &mut Chaos) -> Game {
    let is_foreign = |row: &super::game::Row| cell(row, "Realm") != "Avalon";
    let own = game.list("Hexes", "Realm=Avalon", "Hex");
    for (sheet, rows) in &mut game.sheets {
        for row in rows.iter_mut() {
            let columns: &[&str] = match sheet.as_str() {
                "Realms" if is_foreign(row) => &["Gold", "Subsistence", "Resource"],
                "Hexes" if is_foreign(row) => &["Subsistence value", "Resource value"],
                "Features" if !own.iter().any(|hex| hex == cell(row, "Hex")) => &["Strength"],
                "Events" => &["Difficulty"],
                _ => &[],
            };
            row.extend(columns.iter().map(|&column| (column.into(), (1 + chaos.below(40)).to_string())));
        }
    }
    game.sheets.entry("Orders".into()).or_default().retain(|row| !is_foreign(row));
    let game = game.edit("Campaign", "Setting=Seed", "Value=another seed").roll("Event outcome", 1);
    let lurking = |game: Game, hex: String| {
        game.add(
            "Features",
            &format!("Feature=Lurker|Hex={hex}|Visibility=Hidden|Attitude=Hostile|Strength=99"),
        )
    };
    let game = game.list("Hexes", "", "Hex").into_iter().fold(game, lurking);
    game.edit("Event tables", "", "If good=gain 9999 gold|If bad=lose 9 families").edit(
        "Topics",
        "",
        "Reward=gain 1 gold",
    )
}

#[test]
fn s1_its_orders_are_the_same_whatever_the_secrets_are() {
    (0..16).into_par_iter().for_each(|seed| {
        let mut chaos = Chaos::new(seed, false);
        let steward = Steward::ALL[seed % 4];
        let mut game = chaos.campaign().avalon(&format!("Steward={steward}|Gold=20000"));
        for _ in 0..6 {
            game = chaos.stir(game);
            assert_eq!(orders(&game), orders(&with_other_secrets(game.clone(), &mut chaos)), "seed {seed}");
            game = game.play();
        }
    });
}

#[test]
fn s1_an_army_that_it_cannot_see_changes_no_order() {
    for steward in Steward::ALL.iter().map(|it| it.word()) {
        let game = neighbours(steward).holding("Brill", "0306 0307").wishing("Brill", "War", "Avalon");
        assert_eq!(orders(&game), orders(&game.clone().army("B", 5_000, "0307", "")));
        assert_ne!(orders(&game), orders(&game.clone().army("B", 5_000, "0304", "")), "{steward}");
    }
}

#[test]
fn s1_no_numbers_are_too_wild_for_a_steward() {
    (0..24).into_par_iter().for_each(|seed| {
        let steward = format!("Steward={}", Steward::ALL[seed / 2 % 4]);
        let mut chaos = Chaos::new(seed, true);
        let (mut war, fought) = War::new(seed, true);
        let peaceful = chaos.campaign();
        let start = if seed % 2 == 0 {
            chaos.with_wild_rules(peaceful).edit("Corporations", "", &steward)
        } else {
            fought
        };
        (0..5).fold(start.edit("Realms", "", &steward), |game, _| {
            let before = if seed % 2 == 0 { chaos.stir(game) } else { war.stir(game) };
            let after = before.play();
            assert_the_books_balance(&before, &after);
            after
        });
    });
}

#[test]
fn s1_saving_between_months_changes_nothing_that_a_steward_does() {
    for steward in ["Builder", "Warlord"] {
        let game = neighbours(steward)
            .rule("Hexes per realm", "")
            .feature("Den", "Hex=0202|Attitude=Hostile|Strength=9");
        let [saved, kept] = [(0..14).fold(game.clone(), |game, _| game.play()), game.play_in_memory(14)];
        assert_eq!(
            saved.list("History", "", "Gold|Renown").last(),
            kept.list("History", "", "Gold|Renown").last()
        );
        assert_eq!(saved.sheets["Hexes"], kept.sheets["Hexes"]);
    }
}

/// Bo sends a return, and Ada doesn't.
fn silent_month(game: &Game) -> Game {
    game.clone().add("Returns", "Player=Bo|File=bo.xlsx").play()
}

fn two_players() -> Game {
    Game::new().avalon("Player=Ada").brill("0606").edit("Realms", "Realm=Brill", "Player=Bo")
}

#[test]
fn s2_the_third_silent_month_brings_a_caretaker_until_the_player_writes() {
    let second = silent_month(&silent_month(&two_players()));
    assert!(!second.shown().contains("Caretaker"));
    let third = silent_month(&second);
    third.tells("Caretaker");
    assert_eq!(third.list("Realms", "", "Silent months|Steward"), ["3|", "|"]);
    let returned = third.clone().add("Returns", "Player=Ada|File=ada.xlsx");
    let wrote = third.clone().add("Letters", "From=Avalon|To=Referee|Text=I am back");
    for game in [returned, wrote, third.order("Boon", "Hex=0303")] {
        let april = silent_month(&game);
        assert!(!april.shown().contains("Caretaker"));
        assert_eq!(april.get("Realms", "Realm=Avalon", "Silent months"), "");
    }
}

#[test]
fn s2_a_month_in_which_no_return_was_read_is_not_silent() {
    assert_eq!(two_players().play_in_memory(5).list("Realms", "", "Silent months"), ["", ""]);
}

#[test]
fn s2_the_wait_is_a_setting_and_may_be_for_ever() {
    let is_kept = |months| {
        silent_month(&two_players().rule("Months before steward", months)).shown().contains("Caretaker")
    };
    assert_eq!(["1", "2", "never"].map(is_kept), [true, false, false]);
}

#[test]
fn s4_renown_sums_families_hexes_buildings_topics_and_threats() {
    let game = Game::new().own("0304", "Families=50").avalon("Threats cleared=3");
    let game =
        game.give("Research", "Topic=Drill|Status=Discovered").order("Build", "Hex=0303|Detail=Castle");
    // The Castle isn't finished, and the Mill cost 300.
    let april = game.add("Buildings", "Hex=0303|Type=Mill").rule("Standings", "Ranks").play();
    april.tells("753 Renown (150 families × 1 + 2 hexes × 100 + 300 gold built ÷ 100 × 1 + 1 topic × 100 + 3 threats cleared × 100)");
    assert_eq!(april.get("History", "", "Renown"), (150 + 200 + 3 + 100 + 300).to_string());
}
