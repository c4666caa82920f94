//! Words a change to a rule as the Gazette tells it, from the cells that the Told sheet keeps of that rule (L5).

use super::schema::column;
use super::schema::tables::{
    BUILDING_TYPES, CALENDAR, EQUIPMENT, LEVELS, MODIFIERS, ORDER_TYPES, RULE_SETTINGS, SEARCHING, TERRAIN,
    TROOP_TYPES,
};
use crate::base::{Name, capitalised, joined, thousands};

/// Describes a change to one rule. Returns `None` if a newer release has merely added a setting or a column.
pub(super) fn in_words(sheet: &str, name: &Name, before: &str, now: &str) -> Option<String> {
    if sheet == RULE_SETTINGS.sheet {
        return (!before.is_empty()).then(|| format!("{name} is now {now}, where it was {before}."));
    }
    let subject = subject(sheet, name, if before.is_empty() { now } else { before });
    if now.is_empty() {
        Some(format!("{subject} is gone from the game."))
    } else if before.is_empty() {
        Some(arrival(sheet, &subject, now))
    } else {
        let mut changes: Vec<String> = Vec::new();
        for (column, value) in cells(now) {
            if let Some((_, was)) = cells(before).find(|&(other, was)| other == column && was != value) {
                let subject = if changes.is_empty() { &subject } else { "It" };
                changes.push(change(sheet, subject, column, was, value));
            }
        }
        (!changes.is_empty()).then(|| changes.join(" "))
    }
}

fn cells(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let cells = text.lines().filter_map(|line| line.split_once(':'));
    cells.map(|(column, value)| (column, value.trim().trim_end_matches('.')))
}

/// Names a row as the subject of a sentence, such as "The building Mill".
fn subject(sheet: &str, name: &Name, text: &str) -> String {
    let kinds = [
        (BUILDING_TYPES.sheet, "The building"),
        (TROOP_TYPES.sheet, "The troop type"),
        (EQUIPMENT.sheet, "The item"),
        (ORDER_TYPES.sheet, "The order"),
        (TERRAIN.sheet, "The terrain"),
        (LEVELS.sheet, "A corporation's level"),
        (MODIFIERS.sheet, "The size"),
        (SEARCHING.sheet, "A search by"),
    ];
    match kinds.iter().find(|&&(other, _)| other == sheet) {
        Some((_, kind)) => format!("{kind} {name}"),
        None => match cells(text).find(|&(column, _)| column == column::NAME) {
            Some((_, month)) if sheet == CALENDAR.sheet => {
                format!("{}, {month},", capitalised(name.as_str()))
            }
            _ => capitalised(name.as_str()),
        },
    }
}

fn arrival(sheet: &str, subject: &str, now: &str) -> String {
    let filled = || cells(now).filter(|(_, value)| !["", "0"].contains(value));
    let facts = filled().filter(|&(column, _)| column != column::DESCRIPTION);
    let facts = joined(facts.map(|(column, value)| fact(sheet, column, value)), "and");
    let facts = if facts.is_empty() { facts } else { format!(" It {facts}.") };
    let description =
        filled().find(|&(column, _)| column == column::DESCRIPTION).map(|(_, text)| format!(" {text}."));
    format!("{subject} is new.{}{facts}", description.unwrap_or_default())
}

fn change(sheet: &str, subject: &str, column: &str, was: &str, now: &str) -> String {
    let with = |adverb: &str, fact: String| match fact.split_once(' ') {
        Some((verb @ ("is" | "can"), rest)) => format!("{subject} {verb} {adverb} {rest}"),
        _ => format!("{subject} {adverb} {fact}"),
    };
    if now.is_empty() {
        format!("{}.", with("no longer", fact(sheet, column, was)))
    } else if was.is_empty() || [column::DESCRIPTION, column::NAME].contains(&column) {
        format!("{}.", with("now", fact(sheet, column, now)))
    } else {
        let what = if column == column::LIMIT { "the limit" } else { "it" };
        format!("{}, where {what} was {}.", with("now", fact(sheet, column, now)), figure(was))
    }
}

fn figure(value: &str) -> String {
    value.parse().map_or_else(|_| value.into(), thousands)
}

/// Words one cell as what its row does, such as "costs 300 gold".
fn fact(sheet: &str, column: &str, value: &str) -> String {
    let value = figure(value);
    let each = if sheet == TROOP_TYPES.sheet { " a man" } else { "" };
    let months = if value == "1" { "month" } else { "months" };
    match column {
        column::GOLD => format!("costs {value} gold{each}"),
        column::SUBSISTENCE | column::RESOURCE if sheet == TERRAIN.sheet => {
            format!("has a {column} value of {value}")
        }
        column::RESOURCE => format!("takes {value} Resource{each}"),
        column::PRICE if sheet == EQUIPMENT.sheet => format!("has a price of {value}"),
        column::PRICE => format!("costs {value}"),
        column::UPKEEP => format!("needs {value} gold{each} each month"),
        column::MONTHS => format!("is built in {value} {months}"),
        column::NEEDS => format!("needs {value}"),
        column::ONLY_IF => format!("needs {}", value.replace("; ", " and ")),
        column::LIMIT if value == "1" => "can be given once a month".into(),
        column::LIMIT => format!("can be given {value} times a month"),
        column::HEX => format!("is given for a hex ({})", value.to_lowercase()),
        column::EACH_MONTH => format!("has the monthly effect \"{value}\""),
        column::WHEN_BUILT => format!("has the effect \"{value}\" once it is built"),
        column::WHEN_USED | column::IF_GOOD => format!("has the effect \"{value}\""),
        column::REFEREE_DECIDES => "has its outcome decided by the referee".into(),
        column::ANIMAL => "is an animal".into(),
        column::ANOTHER_SHIP => "brings another ship".into(),
        column::EXPERIENCE => format!("needs {value} Experience"),
        column::SLOTS => format!("adds {value} slots to each hold"),
        column::SEARCHES_AS => format!("searches as {value}"),
        column::OBVIOUS | column::OBSCURE | column::HIDDEN => {
            format!("finds {value} of what is {}", column.to_lowercase())
        }
        column::LOCATES_HIDDEN => format!("locates {value} of the hidden things that it finds"),
        column::ESCAPES => format!("escapes {value} of the time"),
        column::NAME => format!("is called {value}"),
        column::DESCRIPTION => format!("has the description \"{value}\""),
        _ => format!("has {column} {value}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_told_in_whole_sentences() {
        let told = |sheet, name, before, now| in_words(sheet, &Name::new(name), before, now).unwrap();
        assert_eq!(told("Order types", "Piety", "", "Hex:\nPrice:"), "The order Piety is new.");
        assert_eq!(
            told(
                "Building types",
                "Inn",
                "",
                "Gold: 1200\nMonths: 1\nAttack: 0\nDescription: Beds and beer."
            ),
            "The building Inn is new. Beds and beer. It costs 1,200 gold and is built in 1 month."
        );
        assert_eq!(
            told("Troop types", "Archers", "Gold: 30\nNeeds: 1 Bow", "Gold: 35\nNeeds:"),
            "The troop type Archers now costs 35 gold a man, where it was 30. It no longer needs 1 Bow."
        );
        assert_eq!(
            told("Calendar", "month 1", "Name: January", "Name: Frost"),
            "Month 1, January, is now called Frost."
        );
        assert_eq!(
            told("Calendar", "month 1", "Name: Frost\nEach month:", "Name: Frost\nEach month: lose 5 gold"),
            "Month 1, Frost, now has the monthly effect \"lose 5 gold\"."
        );
        assert_eq!(told("Equipment", "Ox", "Price: 9", ""), "The item Ox is gone from the game.");
    }
}
