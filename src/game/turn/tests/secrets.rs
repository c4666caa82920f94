//! Tests that two games which differ only in what a player couldn't observe show that player the same rows.
//! A player is shown their Ledger, and their Log rows that aren't Secret.

use super::game::Game;

#[track_caller]
fn assert_alike(games: [Game; 2]) {
    let [one, other] = games.map(|game| game.play());
    assert_ne!(one.log(), other.log(), "the referee should see the difference");
    assert_eq!(one.shown(), other.shown());
}

#[test]
fn only_five_rolls_are_shown() {
    let april = Game::new()
        .without("Event tables")
        .company()
        .buy("Food", "400", "")
        .avalon("Subsistence=35")
        .own("0302", "Families=9|Morale=Unstable|Resource value=")
        .give("Events", "Event=e|Hex=0302|Difficulty=30|If bad=lose d6 gold")
        .order("Invest", "")
        .order("Research", "Amount=5000|Detail=Magic")
        .order("Hire explorer", "Hex=0304")
        .play();
    let mut shown = april.list("Log", "Secret=", "Roll");
    shown.retain(|roll| !roll.is_empty());
    assert_eq!(shown, ["Purchase", "Investment", "Growth", "Decline", "Rebellion"]);
}

#[test]
fn a_features_strength_is_not_shown() {
    assert_alike([500, 600].map(|strength| {
        let game = Game::new()
            .feature("Den", &format!("Attitude=Hostile|Strength={strength}"))
            .troops("Scouts", 10, "");
        game.order("Explore", "Hex=0304|Unit=Scouts|Detail=Aggressive").roll("Noticed", 1)
    }));
}

#[test]
fn a_feature_not_found_is_as_none() {
    let explored = Game::new()
        .troops("Scouts", 10, "")
        .order("Explore", "Hex=0304|Unit=Scouts")
        .order("Survey", "Hex=0304");
    let hidden = explored.clone().feature("Den", "Visibility=Hidden|Attitude=Hostile|Strength=5");
    assert_alike([explored, hidden.roll("Search", 100).roll("Surveyor trouble", 100)]);
}

#[test]
fn a_hexs_true_values_are_not_shown_to_a_charlatans_client() {
    assert_alike([1, 100].map(|roll| {
        let game =
            Game::new().land("0304", "Subsistence value=|Resource value=").order("Hire explorer", "Hex=0304");
        let rolls = ["Subsistence value", "Resource value", "False subsistence", "False resource"];
        rolls.iter().fold(game.roll("Charlatan", roll), |game, name| game.roll(name, 4))
    }));
}

#[test]
fn an_events_difficulty_and_consequences_are_not_shown() {
    let event = |rest: &str| {
        Game::new().avalon("Resource=7").give("Events", &format!("Event=e|{rest}")).roll("Event outcome", 1)
    };
    assert_alike([event("Difficulty=12|If good=gain 1 gold"), event("Difficulty=15|If good=gain 2 gold")]);
    assert_alike([event("If bad=lose 7 resource"), event("If bad=lose 9d6 resource; lose 5 subsistence")]);
}

#[test]
fn an_undiscovered_topic_and_its_cost_are_not_shown() {
    assert_alike([1, 2].map(|topic| {
        Game::new()
            .order("Research", "Amount=1100|Detail=Offence")
            .roll("Topic", topic)
            .roll("Discovery", 100)
    }));
}

#[test]
fn a_rulings_note_is_told_and_its_detail_only_by_what_it_does() {
    let games = ["gain 5 gold", "gain 4d1+1 gold; become loyal; lose 3 subsistence"]
        .map(|detail| Game::new().order("Ruling", &format!("Detail={detail}|Note=A gift")));
    games[0].play().tells("The referee rules: A gift.");
    assert_alike(games);
    let foreign = |detail| Game::new().brill("0606").ruling("0606", detail);
    assert_alike([foreign(""), foreign("become rebellious")]);
}

#[test]
fn another_realms_affairs_are_not_shown() {
    let game = Game::new()
        .brill("0305")
        .land("0304", "Realm=Brill")
        .order("Send", "Amount=5|Detail=resource to Brill");
    let troubled =
        game.clone().land("0304", "Name=Brillwick|Morale=Rebellious").troops("Spies", 10, "Realm=Brill");
    assert_alike([game, troubled.order("Explore", "Realm=Brill|Hex=0303|Unit=Spies")]);
}

#[test]
fn a_sentence_does_not_tell_that_its_roll_was_entered() {
    let sentence = |game: Game| game.play().get("Log", "Roll=Growth", "What happened");
    assert_eq!(sentence(Game::new().roll("Growth", 1)), sentence(Game::new()));
}

#[test]
fn an_effects_source_is_told_to_the_referee_alone_as_it_ends() {
    let games = ["Bo's spy", ""].map(|source| {
        Game::new().give("Effects", &format!("Effect=Tax|Amount=-1|Months left=1|Source={source}"))
    });
    assert!(games[0].play().get("Log", "Phase=Timers|Secret=yes", "What happened").contains("Bo's spy"));
    assert_alike(games);
}
