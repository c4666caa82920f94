//! What the Report says, in the order that it says it.

use super::headlines;
use super::headlines::place;
use crate::base::{Name, Stocks, Word, capitalised, count, thousands, words};
use crate::state::Phase;
use crate::view::{PlayerView, RealmView, Told};

pub enum Block {
    Title(String),
    Subtitle(String),
    Heading(String),
    Subheading(String),
    Paragraph(String),
    Point(String),
    Warning(String),
    /// Small print.
    Aside(String),
    /// A column for each stock. The first and last rows are balances, and the rest changes.
    Figures(String, Vec<(String, Stocks<Option<i64>>)>),
}

const BLANK: Stocks<Option<i64>> = Stocks { gold: None, subsistence: None, resource: None, families: None };

/// Past this many, a letter is no way to read them.
const MOST_POINTS: usize = 150;

pub fn letter(view: &PlayerView) -> Vec<Block> {
    use Block::*;
    let mut blocks = vec![
        Title(view.campaign.to_string()),
        Subtitle(format!("Report for {}, {}", view.player, view.month.in_words())),
        Paragraph(headlines::greeting(view)),
        Paragraph(headlines::opening(view)),
    ];
    blocks.extend(headlines::headlines(view).into_iter().map(Point));
    blocks.push(Paragraph(headlines::request(view)));

    let mut section = |heading: &str, body: Vec<Block>| {
        if !body.is_empty() {
            blocks.push(Heading(heading.into()));
            blocks.extend(body);
        }
    };
    section("What happened", happenings(view));
    section("What the scouts found", scouting(view));
    section("What awaits your answer", events(view));
    section(&format!("How {} looks if nothing changes", view.month.in_words()), outlook(view));
    blocks
}

fn points<'a>(rows: impl Iterator<Item = &'a Told>) -> Vec<Block> {
    let mut points: Vec<Block> =
        rows.take(MOST_POINTS + 1).map(|row| Block::Point(row.sentence.to_string())).collect();
    if points.len() > MOST_POINTS {
        points[MOST_POINTS] = Block::Aside("The Log sheet has the rest.".into());
    }
    points
}

words! {
    /// The parts of a realm's or a corporation's story, in their order.
    Part {
        Voyages = "voyages",
        Doings = "orders and events",
        Keep = "food and pay",
        People = "the people",
        End = "as the month ended",
    }
}

/// Where the Report tells of a phase.
#[derive(PartialEq)]
enum Section {
    Story(Part),
    Scouting,
    /// Only by its figures.
    Accounts,
}

fn section_of(phase: Phase) -> Section {
    use Phase::*;
    match phase {
        Dispatch | Arrivals => Section::Story(Part::Voyages),
        Orders | Events | Projects => Section::Story(Part::Doings),
        Upkeep => Section::Story(Part::Keep),
        Growth | Morale => Section::Story(Part::People),
        NewEvents | Timers => Section::Story(Part::End),
        Expeditions => Section::Scouting,
        Production => Section::Accounts,
    }
}

fn happenings(view: &PlayerView) -> Vec<Block> {
    let story = |owner: &Name| {
        let mut blocks = Vec::new();
        for &part in Part::ALL {
            let told = points(
                view.log
                    .iter()
                    .filter(|row| row.owner == *owner && section_of(row.phase) == Section::Story(part)),
            );
            blocks.extend((!told.is_empty()).then(|| Block::Subheading(format!("{owner}: {part}"))));
            blocks.extend(told);
        }
        blocks
    };
    let realms =
        view.realms.iter().flat_map(|realm| story(&realm.name).into_iter().chain(accounts(realm, view)));
    realms.chain(view.corporations.iter().flat_map(|corporation| story(&corporation.name))).collect()
}

/// The Ledger, added up by reason.
fn accounts(realm: &RealmView, view: &PlayerView) -> Option<Block> {
    let (mut opening, mut closing) = (BLANK, BLANK);
    let mut changes: Vec<(String, Stocks<Option<i64>>)> = Vec::new();
    for row in view.ledger.iter().filter(|row| row.realm == realm.name) {
        let stock = row.stock;
        opening[stock].get_or_insert(row.balance - row.change);
        closing[stock] = Some(row.balance);
        if row.change != 0 {
            let place = changes.iter().position(|(reason, _)| **reason == *row.reason).unwrap_or_else(|| {
                changes.push((row.reason.to_string(), BLANK));
                changes.len() - 1
            });
            *changes[place].1[stock].get_or_insert(0) += row.change;
        }
    }
    // Families who only moved house.
    for (_, figures) in &mut changes {
        *figures = figures.map(|figure| figure.filter(|&sum| sum != 0));
    }
    let corrections = Stocks::from_fn(|stock| {
        closing[stock].map(|closing| realm.stocks[stock] - closing).filter(|&change| change != 0)
    });
    changes.extend((corrections != BLANK).then(|| ("Changed since by the referee".into(), corrections)));
    let rows = [("A month ago".into(), opening)]
        .into_iter()
        .chain(changes)
        .chain([("Now".into(), realm.stocks.map(Some))]);
    (opening != BLANK).then(|| Block::Figures(format!("{}: accounts", realm.name), rows.collect()))
}

fn scouting(view: &PlayerView) -> Vec<Block> {
    let found = points(view.log.iter().filter(|row| section_of(row.phase) == Section::Scouting));
    match found.is_empty() && view.has_realm() {
        true => vec![Block::Paragraph(
            "Nobody was sent out. Explore, Survey and Hire explorer look beyond your border.".into(),
        )],
        false => found,
    }
}

fn events(view: &PlayerView) -> Vec<Block> {
    let mut blocks = Vec::new();
    for realm in view.realms.iter() {
        for event in &realm.events {
            let at = event.hex.or(realm.capital).map_or(realm.name.to_string(), |hex| place(hex, view));
            blocks.push(Block::Subheading(format!("{}, in {at}", event.heading)));
            blocks.extend((!event.text.is_empty()).then(|| Block::Paragraph(event.text.to_string())));
            blocks.push(Block::Aside(format!(
                "To answer, give {} a Resolve order with \"{}\" as its Detail. Gold or a unit improves the odds.",
                realm.name,
                event.called
            )));
        }
    }
    if blocks.is_empty() && view.has_realm() {
        blocks.push(Block::Paragraph("Nothing, this month.".into()));
    }
    blocks
}

fn outlook(view: &PlayerView) -> Vec<Block> {
    let warning = |text: &String| Block::Warning(capitalised(text) + ".");
    let mut blocks = Vec::new();
    for realm in view.realms.iter() {
        let (ahead, closing) = (&realm.outlook.accounts, realm.outlook.closing);
        let growth = ahead.growth - ahead.decline;
        let [gold, subsistence, resource] = [ahead.tax, ahead.harvest, ahead.resource].map(Some);
        let income = Stocks { gold, subsistence, resource, ..BLANK };
        let due = Stocks { gold: Some(-ahead.upkeep), subsistence: Some(-ahead.food_needed), ..BLANK };
        let people = Stocks { families: Some(growth), ..BLANK };
        let rest = Stocks::from_fn(|stock| {
            let known: i64 = [income, due, people].iter().filter_map(|row| row[stock]).sum();
            Some(closing[stock] - realm.stocks[stock] - known).filter(|&rest| rest != 0)
        });
        let rows = [
            ("Now", realm.stocks.map(Some)),
            ("Tax, harvest and Resource work", income),
            ("Upkeep and food due", due),
            ("Growth less Decline", people),
            ("Orders, spoilage and all else", rest),
            ("As the month ends", closing.map(Some)),
        ];
        blocks.push(Block::Figures(
            realm.name.to_string(),
            rows.map(|(label, row)| (label.into(), row)).into(),
        ));
        blocks.push(Block::Paragraph(format!(
            "Growth will bring {} and Decline will take {}; Gain and Lose orders say where. Defence will be {}, and \
             {} keeps bandits away.",
            count(ahead.growth, "family", "families"),
            thousands(ahead.decline),
            ahead.defence,
            thousands(ahead.defence_needed)
        )));
        blocks.extend(realm.outlook.warnings.iter().take(MOST_POINTS).map(warning));
    }
    blocks.extend(view.voyage_warnings.iter().take(MOST_POINTS).map(warning));
    if view.has_realm() {
        let caution = "These figures count on the least from dice not yet thrown, and leave out events, expeditions and \
                       what others may send you.";
        blocks.push(Block::Aside(caution.into()));
    }
    blocks
}
