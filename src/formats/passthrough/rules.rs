//! Merges the referee's conditional formats and dropdowns with the program's own, on one of the program's tables.

use super::table::TableExtent;
use crate::base::Span;
use crate::formats::grid::Element;
use crate::formats::grid::original::{is_our_rule, reach_of};

const RULES: [&str; 2] = ["conditionalFormatting", "dataValidation"];

fn set_reach(rule: &mut Element, spans: &[Span]) {
    let spans = spans.iter().map(Span::to_string).collect::<Vec<_>>().join(" ");
    match rule.child_mut("sqref") {
        Some(child) => child.set_text(spans),
        None => rule.set("sqref", spans),
    }
}

/// Removes the program's old rules, wherever Excel has moved them, and lets the referee's rules grow with the table.
pub fn leave_theirs(outline: &mut Element, table: &TableExtent) {
    /// The containers that are removed once they are empty, since the schema forbids most of them to be.
    const HOLDERS: [&str; 4] = ["conditionalFormattings", "dataValidations", "ext", "extLst"];
    outline.walk_mut(&mut |parent| {
        let is_empty = |child: &Element| match child.kind() {
            "conditionalFormatting" => child.child("cfRule").is_none(),
            kind => HOLDERS.contains(&kind) && child.children.is_empty(),
        };
        parent.retain(|child| !is_our_rule(child) && !is_empty(child));
        if parent.kind() == "dataValidations" {
            parent.set("count", parent.elements().count());
        }
        let old = if RULES.contains(&parent.kind()) { reach_of(parent) } else { Vec::new() };
        let grown =
            |&span: &Span| Some(table.refitted(span)).filter(|new| new.holds(span.last)).unwrap_or(span);
        let new: Vec<Span> = old.iter().map(grown).collect();
        if new != old {
            set_reach(parent, &new);
        }
    });
}

/// Adds the program's rules after the referee's. A cell can have only one dropdown, so the program's gives way.
pub fn add_ours(outline: &mut Element, ours: Vec<Element>) {
    let last_priority = outline.find_all("cfRule").filter_map(|rule| rule.parsed::<u32>("priority")).max();
    let taken: Vec<Span> = outline.find_all("dataValidation").flat_map(reach_of).collect();
    let mut dropdowns =
        outline.take(&["dataValidations"]).pop().unwrap_or_else(|| Element::new("dataValidations"));
    for mut rules in ours {
        if rules.kind() == "conditionalFormatting" {
            for rule in rules.elements_mut() {
                let priority = rule.parsed("priority").unwrap_or(1_u32);
                rule.set("priority", priority.saturating_add(last_priority.unwrap_or(0)));
            }
            outline.push(rules);
            continue;
        }
        for mut dropdown in rules.into_elements() {
            let without =
                |spans: Vec<Span>, &hole| spans.into_iter().flat_map(|span| span.without(hole)).collect();
            let left = taken.iter().fold(reach_of(&dropdown), without);
            if !left.is_empty() {
                set_reach(&mut dropdown, &left);
                dropdowns.push(dropdown);
            }
        }
    }
    if !dropdowns.children.is_empty() {
        outline.push(dropdowns.with_count());
    }
}
