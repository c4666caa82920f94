//! This file declares the tables of events (rules V): Events, Event tables, Event choices and Past events.

use super::rules::{CALENDAR, TERRAIN, origin};
use crate::base::{Format, RealmId};
use crate::game::rules::{Endings, EventCard, EventChoice, EventStory, EventTable};
use crate::game::state::{Event, PastEvent};
use crate::tables::schema::Audience::Witness;
use crate::tables::schema::codecs::{
    Choices, ConditionsCodec, ConsequencesCodec, Flag, HexOnMap, Label, Labels, Listed, OneOf, PriceCodec,
    Prose, Whole, WordOr,
};
use crate::tables::schema::declaration::{Columns, Table};
use crate::tables::schema::{TabGroup, column};

pub const EVENTS: Table<(RealmId, Event)> =
    Table::new("Events", TabGroup::Entry, Format::One, events).keyed_by(&[column::REALM, column::EVENT]);

fn events(c: &mut Columns, (realm, event): &mut (RealmId, Event)) {
    c.row(&mut event.row);
    c.need(column::EVENT, &mut event.id, Label::FREE, "A short id, which a Resolve order names.")
        .seen_by(Witness);
    c.need(column::REALM, realm, Listed::NAME, "The realm that it befalls.").seen_by(Witness);
    c.maybe(column::HEX, &mut event.hex, HexOnMap, "Where. Blank is the capital.").seen_by(Witness);
    c.maybe(column::TITLE, &mut event.title, Label::FREE, "A few words to call it by.").seen_by(Witness);
    story(c, &mut event.story);
    let note =
        "Blank lets the dice decide. Wait shows the event to the player first and resolves it next month.";
    c.maybe("Outcome", &mut event.ruled, OneOf::called("an outcome"), note).seen_by(Witness);
    let note = "Told to the player however it ends, in place of Good text or Bad text.";
    c.take("Outcome text", &mut event.outcome_text, Prose, note).seen_by(Witness);
    c.take("Answer", &mut event.answer, Prose, "The Note on the player's order, which the program fills in.");
    texts(c, &mut event.story.endings);
    let note = "How many turns pass before the player is shown it, as with a sequel. Blank is none.";
    c.take("Months to wait", &mut event.months_to_wait, Whole::MONTHS.hide_zero_if(true), note)
        .since(Format::Two)
        .seen_by(Witness);
    let note = "\"yes\" if it is never rolled, and stays here until you type an Outcome.";
    c.take(column::REFEREE_DECIDES, &mut event.referee_decides, Flag, note)
        .since(Format::Two)
        .seen_by(Witness);
    let note =
        "What its plain gains and losses of gold, subsistence and resource are multiplied by. Blank is 1.";
    c.maybe("Stakes", &mut event.stakes, Whole::COUNT.positive(), note).since(Format::Two).seen_by(Witness);
}

fn story(c: &mut Columns, story: &mut EventStory) {
    c.take(column::TEXT, &mut story.text, Prose, "What the player is told when it arises.").seen_by(Witness);
    let note =
        "What a d20 with its bonuses must reach for a Good outcome. Blank is the Default difficulty. Secret.";
    c.maybe("Difficulty", &mut story.difficulty, Whole::ANY, note);
    let note = "Consequences, like \"gain 2d6x10 gold; become loyal\". Secret.";
    c.take(column::IF_GOOD, &mut story.endings.if_good, ConsequencesCodec, note);
    let note = "Consequences, like \"lose 1d6 families; lower tax by 1 for 3 months\". Secret.";
    c.take(column::IF_BAD, &mut story.endings.if_bad, ConsequencesCodec, note);
}

pub fn texts(c: &mut Columns, endings: &mut Endings) {
    c.take("Good text", &mut endings.good_text, Prose, "Told to the player if the outcome is Good.")
        .seen_by(Witness);
    c.take("Bad text", &mut endings.bad_text, Prose, "Told to the player if the outcome is Bad.")
        .seen_by(Witness);
}

pub const EVENT_TABLES: Table<EventCard> =
    Table::new("Event tables", TabGroup::Rules, Format::One, event_tables)
        .keyed_by(&[column::TABLE, column::TITLE]);

fn event_tables(c: &mut Columns, card: &mut EventCard) {
    c.row(&mut card.row);
    let note = "The table that it is drawn from. One with a name of your own holds sequels, which only \"start\" brings.";
    c.need(column::TABLE, &mut card.table, WordOr::<EventTable>::ANOTHER, note);
    let note = "A few words to call it by, different from the table's other titles.";
    c.need(column::TITLE, &mut card.title, Label::FREE, note).seen_by(Witness);
    let note = "How many faces of the table's die are its own. Blank is 1; 0 is never drawn.";
    c.maybe(column::WEIGHT, &mut card.weight, Whole::between(0, 1_000_000), note);
    c.take("Quiet", &mut card.is_quiet, Flag, "\"yes\" if drawing it means that nothing happens.");
    let note = "It is drawn only in these seasons of the Calendar, with \";\" between them. Blank is any.";
    c.take(
        column::SEASON,
        &mut card.seasons,
        Labels(Choices::SuggestedColumn(CALENDAR.sheet, column::SEASON)),
        note,
    )
    .since(Format::Two);
    let note = "It strikes only a hex of these terrains, with \";\" between them. Blank is any.";
    c.take(
        column::TERRAIN,
        &mut card.terrains,
        Labels(Choices::SuggestedColumn(TERRAIN.sheet, column::TERRAIN)),
        note,
    )
    .since(Format::Two);
    let note = "What must hold for it to be drawn or started, and of the hex that it strikes, like \"has Temple; at war\". Secret.";
    c.take(column::ONLY_IF, &mut card.only_if, ConditionsCodec, note).since(Format::Three);
    story(c, &mut card.story);
    texts(c, &mut card.story.endings);
    origin(c, &mut card.origin);
}

pub const EVENT_CHOICES: Table<EventChoice> =
    Table::new("Event choices", TabGroup::Rules, Format::Two, event_choices)
        .keyed_by(&[column::TITLE, column::CHOICE]);

fn event_choices(c: &mut Columns, choice: &mut EventChoice) {
    c.row(&mut choice.row);
    let titles = Label(Choices::SuggestedColumn(EVENT_TABLES.sheet, column::TITLE));
    c.need(column::TITLE, &mut choice.title, titles, "The event's, on Event tables or on Events.")
        .seen_by(Witness);
    let note = "A word or two. The player answers with Resolve and a Detail like \"High water: flee\".";
    c.need(column::CHOICE, &mut choice.name, Label::FREE, note).seen_by(Witness);
    c.take(column::TEXT, &mut choice.text, Prose, "What the player is told of this choice.").seen_by(Witness);
    let note = "Paid with the answer, like \"200 gold; 5 Spear\". The player is told it.";
    c.take(column::PRICE, &mut choice.price, PriceCodec, note).seen_by(Witness);
    let note = "What must hold for it to be chosen, like \"Piety over 5\". The player is told it.";
    c.take(column::ONLY_IF, &mut choice.only_if, ConditionsCodec, note).since(Format::Three).seen_by(Witness);
    let note = "Added to the d20, on top of all else. Secret.";
    c.take("Bonus", &mut choice.bonus, Whole::MODIFIER.hide_zero_if(true), note);
    let note = "Consequences in place of the event's own. Blank keeps those. Secret.";
    c.take(column::IF_GOOD, &mut choice.endings.if_good, ConsequencesCodec, note);
    c.take(column::IF_BAD, &mut choice.endings.if_bad, ConsequencesCodec, note);
    texts(c, &mut choice.endings);
    origin(c, &mut choice.origin);
}

pub const PAST_EVENTS: Table<(RealmId, PastEvent)> =
    Table::new("Past events", TabGroup::State, Format::Two, past_events)
        .keyed_by(&[column::REALM, column::TITLE]);

fn past_events(c: &mut Columns, (realm, past): &mut (RealmId, PastEvent)) {
    c.row(&mut past.row);
    c.need(
        column::REALM,
        realm,
        Listed::NAME,
        "The realm that has had the event. A row that names no realm is dropped.",
    );
    c.need(
        column::TITLE,
        &mut past.title,
        Label::FREE,
        "It isn't drawn again for that realm while any other is left.",
    );
    c.need(
        "Months ago",
        &mut past.months_ago,
        Whole::MONTHS,
        "The row goes once this passes Months before repeat.",
    );
}
