//! Tests that there are enough default buildings, topics and events, and that each does what it says.

use super::game::Game;
use crate::base::{Hundredths, Morale, Word};
use crate::game::rules::{
    Amount, Consequence, Consequences, Effect, Endings, EventCard, EventStory, Field, Scale, Shift, Term,
    Thing,
};
use crate::game::state::Progress;
use crate::tables::default_rules;

/// Returns a realm that is rich enough to lose anything, and is Stable so that becoming Loyal shows.
fn realm() -> Game {
    Game::new().avalon("Subsistence=5000").land("0303", "Morale=Stable")
}

#[track_caller]
fn assert_applied(april: &Game, source: &str, consequences: &Consequences) {
    assert!(!consequences.steps().is_empty(), "{source} does nothing");
    let range = |amount| match amount {
        Amount::Fixed(number) => number..=number,
        Amount::Rolled(dice) => Hundredths::whole(dice.lowest())..=Hundredths::whole(dice.highest()),
    };

    for step in consequences.steps() {
        let change = |stock: crate::base::Stock| {
            Hundredths::whole(april.change(stock.word(), &format!("Reason={source}")))
        };
        let is_applied = match step.does {
            Consequence::Shift(Shift { scale: Scale::Share, thing: Thing::Stock(stock), .. }) => {
                change(stock) != Hundredths::ZERO
            }
            Consequence::Shift(Shift { gains, amount, thing: Thing::Stock(stock), .. }) => {
                range(amount).contains(&if gains { change(stock) } else { -change(stock) })
            }
            Consequence::Shift(Shift { thing: Thing::Named(ref name), .. }) => {
                april.shown().to_lowercase().contains(name.key())
            }
            Consequence::Start { ref title, .. } => {
                april.log().to_lowercase().contains(&format!("{title}\" will befall"))
            }
            Consequence::Shift(_)
            | Consequence::Reveal
            | Consequence::Land { .. }
            | Consequence::Building { .. }
            | Consequence::Discover(_) => unreachable!("{source} has {}", step.words),
            // An effect that lasts a single month has already run out, so only the Log shows it.
            Consequence::Change { term: Term::Months(Amount::Fixed(Hundredths(100))), .. } => {
                april.rows("Log", "Phase=Timers|Secret=yes").any(|row| row["What happened"].contains(source))
            }
            Consequence::Change { effect, raises, by, .. } => {
                let amount = april.get("Effects", &format!("Source={source}|Effect={effect}"), "Amount");
                amount == format!("{}{}", if raises { "" } else { "-" }, range(by).start())
            }
            Consequence::Road { gains } => (april.hex("0303", "Road") == "yes") == gains,
            Consequence::Become(morale) => april.hex("0303", "Morale") == morale.word(),
            Consequence::Grievance => april.hex("0303", "Morale") == Morale::Unstable.word(),
        };
        assert!(is_applied, "{source}: {}\n{}", step.words, april.log());
    }
}

#[test]
fn b1_every_default_building_can_be_built_and_is_good_for_something() {
    let rules = default_rules();
    assert!(rules.building_types.iter().len() >= 12);
    for kind in rules.building_types.iter() {
        let done = realm()
            .avalon("Gold=100000|Resource=100000")
            .order("Build", &format!("Hex=0303|Detail={}", kind.name))
            .play_in_memory(kind.months as usize);
        done.tells(&format!("has Defence {} (", kind.defence));
        if !kind.each_month.is_empty() {
            done.play().tells(&format!(
                "{}: {}",
                kind.name,
                if kind.name.is("Borough") { "hex 0303 gains 6 families" } else { "this " }
            ));
        } else if kind.attack + kind.defence == Hundredths::ZERO || !kind.when_built.is_empty() {
            assert_applied(&done, kind.name.as_str(), &kind.when_built);
        }
        assert!(kind.hp <= 30, "materials of ±3 should change a {} by a tenth or more", kind.name);
    }
}

#[test]
fn b1_walls_guard_more_cheaply_than_men() {
    let rules = default_rules();
    let men =
        rules.troop_types.iter().map(|kind| kind.upkeep.to_f64() / kind.defence.to_f64()).reduce(f64::min);
    for walls in rules.building_types.iter().filter(|kind| kind.defence >= Hundredths::whole(10)) {
        assert!(Some(walls.upkeep as f64 / walls.defence.to_f64()) < men, "{}", walls.name);
    }
}

#[test]
fn b2_every_default_topic_brings_its_reward() {
    for topic in default_rules().topics.iter() {
        let april =
            realm().give("Research", &format!("Topic={}|Funded={}", topic.name, 2 * topic.cost)).play();
        assert_applied(&april, topic.name.as_str(), &topic.reward);
    }
}

#[test]
fn b2_research_reaches_all_40_or_more_topics_of_the_four_tiers() {
    let fund = |game: Game, field: &Field| {
        game.order("Research", &format!("Amount=500000|Detail={field}|Repeat=yes"))
    };
    let (campaign, _) =
        Field::ALL.iter().fold(realm().avalon("Gold=90000000"), fund).play_in_memory(16).read();
    let topics = &campaign.rules.topics;
    let known = campaign
        .state
        .realms
        .iter()
        .flat_map(|realm| &realm.research)
        .filter(|row| row.status == Progress::Discovered);
    assert!(topics.iter().len() >= 40 && known.count() == topics.iter().len());
    for topic in topics.iter() {
        let highest_need = topic.needs.iter().filter_map(|&need| topics[need].tier).max();
        assert!(topic.tier == Some(highest_need.unwrap_or(0) + 1) && topic.tier <= Some(4), "{}", topic.name);
    }
}

#[test]
fn v3_every_default_event_has_its_words_and_does_what_it_says_either_way() {
    let rules = default_rules();
    let cards: Vec<_> = rules.events.iter().filter(|card| !card.is_quiet).collect();
    let count = |is_it: &dyn Fn(&EventCard) -> bool| cards.iter().filter(|card| is_it(card)).count();
    let has_a_sequel = |card: &EventCard| {
        let endings =
            rules.choices_for(&card.title).map(|choice| &choice.endings).chain([&card.story.endings]);
        let mut steps = endings.flat_map(|it| it.if_good.steps().iter().chain(it.if_bad.steps()));
        steps.any(|step| matches!(step.does, Consequence::Start { .. }))
    };
    assert!(cards.len() >= 120 && count(&has_a_sequel) >= 12);
    assert!(3 * count(&|card| rules.choices_for(&card.title).next().is_some()) >= cards.len());
    for season in ["Spring", "Summer", "Autumn", "Winter"] {
        assert!(count(&|card| card.seasons.iter().any(|it| it.is(season))) >= 4, "{season}");
    }
    for card in cards {
        let EventStory { text, difficulty, endings } = &card.story;
        assert!(difficulty.is_some_and(|difficulty| (12..=15).contains(&difficulty)), "{}", card.title);
        assert!(
            [text, &endings.good_text, &endings.bad_text].iter().all(|text| text.ends_with('.')),
            "{}",
            card.title
        );
        assert_both_applied(endings);
    }
    for choice in &rules.choices {
        assert_both_applied(&choice.endings.over(&rules.sequel(&choice.title).unwrap().story.endings));
    }
}

fn assert_both_applied(endings: &Endings) {
    let both = [("Good", &endings.if_good), ("Bad", &endings.if_bad)];
    let game = both.into_iter().fold(realm().without("Event tables"), |game, (outcome, does)| {
        let words = format!("If {}={}", outcome.to_lowercase(), does.words());
        game.give("Events", &format!("Event={outcome}|Outcome={outcome}|{words}"))
    });
    // The Bad outcome also causes a grievance, which a Loyal hex can bear.
    let april = game.play();
    both.into_iter().for_each(|(outcome, does)| assert_applied(&april, outcome, does));
}

#[test]
fn m7_no_default_unstable_event_frees_a_retaken_hex_early() {
    let rules = default_rules();
    let mut steps = rules
        .event_table(crate::game::rules::EventTable::Unstable)
        .flat_map(|card| card.story.endings.if_good.steps());
    assert!(steps.all(|step| !matches!(step.does, Consequence::Become(_))));
}

#[test]
fn c_every_effect_on_values_and_ratings_is_brought_by_some_default_topic() {
    let rules = default_rules();
    let steps = || rules.topics.iter().flat_map(|topic| topic.reward.steps());
    for &wanted in Effect::ALL.iter().filter(|effect| !effect.is_a_share() && !effect.is_of_a_unit()) {
        assert!(
            steps().any(|step| matches!(step.does, Consequence::Change { effect, .. } if effect == wanted)),
            "{wanted}"
        );
    }
}
