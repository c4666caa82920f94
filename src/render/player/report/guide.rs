//! The parts that only a player's first report has: a welcome at the top, and how to play at the end.

use super::block::{Block, place};
use super::outlook;
use crate::base::{Hundredths, Name, Stock, Text, count, first_few, joined, with_article};
use crate::game::state::Wish;
use crate::game::turn::amount_of;
use crate::player::view::{PlayerView, RealmView};

/// Says who the player is, what the aim is, and what they can afford.
pub fn welcome(view: &PlayerView) -> Vec<Block> {
    if !view.is_newcomer {
        return Vec::new();
    }
    let realm = |realm: &RealmView| {
        let ruler =
            if realm.ruler.key().is_empty() { String::new() } else { format!(", as {}", realm.ruler) };
        match realm.hexes.len() {
            0 => format!("{}, which has no land yet{ruler}", realm.name),
            hexes => format!("{}, a realm of {}{ruler}", realm.name, count(hexes as i64, "hex", "hexes")),
        }
    };
    let mut sentences = vec![format!("Welcome, {}.", view.player)];
    if view.has_realm() {
        sentences.push(format!("You rule {}.", joined(view.realms.iter().map(realm), "and")));
    }
    if view.has_corporation() {
        let names = joined(view.corporations.iter().map(|held| &held.name), "and");
        let bound = if view.has_colonies { " to a colony" } else { "" };
        sentences.push(format!("You run {names}, whose ships carry settlers and goods{bound}."));
    }
    let mut blocks = vec![Block::Paragraph(sentences.join(" ")), Block::Paragraph(aim(view))];
    for realm in view.realms.iter().filter(|realm| !realm.hexes.is_empty()) {
        // A realm that has accounts has been played before, and its new ruler needs to hear how it stands.
        if view.ledger.iter().any(|row| row.realm == realm.name) {
            blocks.extend([
                Block::Subheading(format!("{} as you find it", realm.name)),
                Block::Facts(inheritance(realm, view)),
            ]);
        }
        blocks.push(means(realm, view));
    }
    blocks
}

/// Sums up a realm that is under way, as the rows of a small table.
fn inheritance(realm: &RealmView, view: &PlayerView) -> Vec<[Text; 2]> {
    const MOST_NAMED: usize = 12;
    let capital = realm.capital.map(|hex| format!(", ruled from {}", place(hex, view))).unwrap_or_default();
    let land = format!(
        "{} with {}{capital}",
        count(realm.hexes.len() as i64, "hex", "hexes"),
        amount_of(realm.stocks.families, Stock::Families)
    );
    let troops = realm.units.iter().map(|unit| format!("{} ({})", unit.name, count(unit.men, "man", "men")));
    let built = realm.buildings.iter().filter(|(_, building)| building.months_left == 0);
    let built = built.map(|(hex, building)| {
        format!("{} in {}", view.rules.name_of_building(building.kind), view.grid.label(*hex))
    });
    let standing = |wish| {
        let relations = view.war_view.standings.iter().filter(|it| it.realm == realm.name && it.now == wish);
        relations.map(|it| it.other.to_string()).collect()
    };
    let lists: [(&str, Vec<String>); 7] = [
        ("Land", vec![land]),
        ("Troops", troops.collect()),
        ("Buildings", built.collect()),
        (
            "Discoveries",
            realm.research.iter().filter_map(|it| it.topic.as_ref().map(Name::to_string)).collect(),
        ),
        ("Has met", view.realm_names.iter().skip(view.realms.iter().len()).map(Name::to_string).collect()),
        ("At war with", standing(Wish::War)),
        ("Allied with", standing(Wish::Alliance)),
    ];
    let row = |(label, names): (&str, Vec<String>)| {
        [label.into(), joined(first_few(names.into_iter(), MOST_NAMED), "and").into()]
    };
    lists.into_iter().filter(|(_, names)| !names.is_empty()).map(row).collect()
}

fn aim(view: &PlayerView) -> String {
    let settings = &view.rules.settings;
    let sources = [
        (settings.renown_per_family, "families"),
        (settings.renown_per_hex, "land"),
        (settings.renown_per_100_gold_built, "buildings"),
        (settings.renown_per_topic, "discoveries"),
        (settings.renown_per_threat, "clearing threats"),
    ];
    let sources = sources.iter().filter(|(weight, _)| *weight > Hundredths::ZERO).map(|(_, source)| source);
    let sources = joined(sources, "and");
    if !view.has_realm() && !view.has_colonies {
        "Your aim is to fill every hold as well as the dice allow.".into()
    } else if !view.has_realm() {
        "Your aim is to make the colony thrive, and to grow on the treasure that it sends home.".into()
    } else if sources.is_empty() {
        "Your aim is to make your people thrive.".into()
    } else {
        format!("Your aim is Renown, which comes from {sources}.")
    }
}

/// Sets what a realm has and gains in a month beside the prices of the first things that it may want.
fn means(realm: &RealmView, view: &PlayerView) -> Block {
    let settings = &view.rules.settings;
    let gold = |amount| amount_of(amount, Stock::Gold);
    let change = outlook::change(realm, Stock::Gold);
    let trend =
        if change < 0 { format!("loses {}", gold(-change)) } else { format!("gains {}", gold(change)) };
    let spare = realm.to_spend();
    let mut plans: Vec<_> = view.rules.building_types.iter().collect();
    plans
        .retain(|plan| !plan.each_month.is_empty() && plan.needs.items.is_empty() && plan.only_if.is_empty());
    plans.retain(|plan| plan.gold <= spare.gold && plan.resource <= spare.resource);
    let building = plans.iter().max_by_key(|plan| plan.gold).map(|plan| {
        format!(
            "{} ({} and {})",
            with_article(&plan.name),
            gold(plan.gold),
            amount_of(plan.resource, Stock::Resource)
        )
    });
    let survey = (settings.surveyor_cost <= spare.gold)
        .then(|| format!("a survey of new land ({})", gold(settings.surveyor_cost)));
    let within_reach = joined(building.into_iter().chain(survey), "or");
    let within_reach =
        if within_reach.is_empty() { within_reach } else { format!(" That is enough for {within_reach}.") };
    Block::Paragraph(format!(
        "{} can spend {} and {} now, and {trend} a month as things stand.{within_reach} Exploring is free, and {} draws a few families.",
        realm.name,
        gold(spare.gold),
        amount_of(spare.resource, Stock::Resource),
        amount_of(settings.investment_cost, Stock::Subsistence),
    ))
}

pub fn how_to_play(view: &PlayerView) -> Vec<Block> {
    let points = [
        (
            !view.is_by_mail,
            "Each month, give the referee your orders in plain words, one to a line. Nothing is guessed at, so you will \
hear of any mistake.",
        ),
        (
            view.is_by_mail,
            "Each month, reply to your report with your orders in plain words, one to a line. A receipt shows how \
             they were read, and points out any mistake. Nothing is guessed at.",
        ),
        (
            view.has_realm(),
            "Four orders are enough to begin with: Invest spare food to draw families, Build something that pays, \
             Explore a hex beside yours, and Survey one so that you can Claim it. Name a hex by its name or its number.",
        ),
        (
            view.has_realm(),
            "Three things keep a realm safe: feed every hex, have Defence enough for your families, and answer each \
             event with Resolve.",
        ),
        (
            view.has_corporation(),
            "When a ship is in port, fill it with lines like \"Buy 100 settlers\". Nothing is paid, but each lot is \
             rolled for, and a large or a fine one is harder to get.",
        ),
        (
            true,
            "End a line with \"every month\" to make it a standing order. Begin one with \"Stop\" or \"Cancel\" to end \
             an order. \"No orders\" says that you are content.",
        ),
        (true, "To send another player a letter, write \"Tell\", their name, a colon and your words."),
        (view.is_by_mail, "Anything else in your mail is for the referee alone."),
        (
            view.is_by_mail,
            "The workbook has every figure, and a Guide to all the orders. If you would rather fill in its form, click \
Enable Editing in Excel, use Save As, and attach that file to your reply.",
        ),
    ];
    let theirs = points.into_iter().filter(|&(is_theirs, _)| is_theirs && view.is_newcomer);
    theirs.map(|(_, point)| Block::Point(point.into())).collect()
}
