//! These checks report rows of the rule sheets that can be read, but can't do what the referee means by them.

use std::collections::HashSet;

use super::reader::TableReader;
use super::references::is_default;
use crate::base::{Code, Cure, Fault, Name, RowId, Word, around, excerpt, nearest, quoted};
use crate::game::rules::{Consequences, EventCard, EventTable, Field, OrderType, Reach, Rules, Step};
use crate::game::state::State;
use crate::game::turn::OrderKind;
use crate::tables::schema::column;

pub fn check(reader: &mut TableReader, rules: &Rules) {
    for kind in rules.order_types.iter() {
        check_order_type(reader, kind);
    }
    for month in &rules.months {
        hold_for_no_hex(
            reader,
            month.row,
            column::EACH_MONTH,
            &month.each_month,
            "give it as a Ruling with a Hex",
        );
    }
    let tables = rules.events.iter().map(|card| (card.row, &card.table));
    warn_of_typos::<EventTable>(
        reader,
        column::TABLE,
        tables,
        "a table of sequels, which is never drawn from",
    );
    let fields = rules.topics.iter().map(|topic| (topic.row, &topic.field));
    warn_of_typos::<Field>(reader, column::FIELD, fields, "a new field");
}

fn check_order_type(reader: &mut TableReader, kind: &OrderType) {
    let OrderType { row, ref endings, .. } = *kind;
    if OrderKind::parse(kind.name.as_str()).is_some() {
        let fault = Fault::about_value(
            Code::Duplicate,
            &kind.name,
            "is one of the program's own orders",
            "give yours another name",
        );
        reader.error(row, column::ORDER, fault);
    }
    for (column, does) in [(column::IF_GOOD, &endings.if_good), (column::IF_BAD, &endings.if_bad)] {
        if does.steps().len() > OrderType::MOST_STEPS {
            let cause = format!(
                "this has more than the limit of {} consequences for an order",
                OrderType::MOST_STEPS
            );
            reader.error(row, column, Fault::new(Code::OutOfRange, cause, "use fewer"));
        } else if kind.reach.is_none() {
            hold_for_no_hex(reader, row, column, does, "put Foreign or In range under Hex");
        } else if kind.reach == Some(Reach::Foreign)
            && let Some(step) = first_for_own_hex(does)
        {
            let cure =
                Cure::did_you_mean(excerpt(format!("they {}", step.words))).then("If not, take it out");
            let complaint = "works only in the realm's own hex, so in a Foreign one it does nothing";
            reader.hold(row, column, Fault::about_value(Code::NeedsHex, &step.words, complaint, cure));
        }
    }
    if kind.is_sure() && !endings.if_bad.is_empty() && reader.is_valid(row) {
        let cause = format!("{} has no Difficulty, so it never fails and this is ignored", kind.name);
        let cure = "give it a Difficulty, or clear the cell";
        reader.warn(row, column::IF_BAD, Fault::new(Code::IgnoredCell, cause, cure));
    }
}

/// Finds a step that needs the realm's own hex. None is looked for after a `gain hex`, which may make the hex its own.
fn first_for_own_hex(does: &Consequences) -> Option<&Step> {
    does.steps().iter().take_while(|step| !step.moves_land()).find(|step| step.needs_own_hex())
}

fn hold_for_no_hex(reader: &mut TableReader, row: RowId, column: &str, does: &Consequences, cure: &str) {
    if reader.is_valid(row)
        && let Some(step) = does.steps().iter().find(|step| step.looks_abroad())
    {
        let fault = Fault::about_value(
            Code::NeedsHex,
            &step.words,
            "needs a hex and has none here, so it does nothing",
            cure,
        );
        reader.hold(row, column, fault);
    }
}

/// Warns of a name that looks like a typo for a word of `W`, in a column where any name is allowed and so a typo would
/// go unnoticed. A name that is on more than one row is taken to be deliberate.
fn warn_of_typos<'a, W: Word>(
    reader: &mut TableReader,
    column: &str,
    rows: impl Iterator<Item = (RowId, &'a Name)>,
    read_as: &str,
) {
    let mut rows: Vec<_> = rows.filter(|(_, name)| !W::ALL.iter().any(|word| name.is(word.word()))).collect();
    rows.sort_by_key(|&(_, name)| name);
    for alike in rows.chunk_by(|one, next| one.1 == next.1) {
        let &[(row, name)] = alike else { continue };
        if !name.key().contains(' ')
            && let Some(near) = nearest(name.as_str(), W::words())
        {
            let cure = Cure::did_you_mean(near).then("If not, nothing needs mending");
            let fault = Fault::about_value(Code::UnknownWord, name, &format!("is read as {read_as}"), cure);
            reader.warn(row, column, fault);
        }
    }
}

/// Warns of each title on Event choices that no event has, either on Event tables or on Events. A title that seems to
/// be meant for one of the events holds the month.
pub fn check_choices(reader: &mut TableReader, state: &State, rules: &Rules) {
    const MOST_COMPARED: usize = 1_000;
    let mut titles: HashSet<&Name> =
        state.realms.iter().flat_map(|it| &it.events).map(|it| it.heading()).collect();
    for choice in rules.choices.iter().filter(|choice| rules.sequel(&choice.title).is_none()) {
        let title = &choice.title;
        if !titles.insert(title) {
            continue;
        }
        // The choices of a deleted default event get no warning. A renamed one is recognised by its unchanged Text.
        let is_referees_own = !is_default(title, choice.name.as_str());
        let is_renamed = |card: &&EventCard| {
            !is_referees_own && !card.story.text.is_empty() && is_default(title, &card.story.text)
        };
        let renamed =
            rules.events.iter().take(MOST_COMPARED).find(is_renamed).map(|card| card.title.as_str());
        if !is_referees_own && renamed.is_none() {
            continue;
        }
        let cards = around(title, &rules.events, |card| &card.title).iter().map(|card| card.title.as_str());
        let cause = format!("no event is called {}, so this choice is never offered", quoted(title));
        match renamed.or_else(|| nearest(title.as_str(), cards)) {
            Some(near) => {
                let cure = Cure::did_you_mean(near).then("If not, delete its choices");
                reader.hold(choice.row, column::TITLE, Fault::new(Code::UnknownName, cause, cure));
            }
            None => {
                let cure = "add the event to Event tables, or delete its choices";
                reader.warn(choice.row, column::TITLE, Fault::new(Code::UnknownName, cause, cure));
            }
        }
    }
}
