//! Finds a name within a cell's text, and puts another in its place.

use std::ops::Range;

use crate::base::Name;

/// Returns the byte ranges at which `text` has `name` as whole words, except where it is part of a `longer` name.
pub fn places_outside(name: &Name, longer: &[Name], text: &str) -> Vec<Range<usize>> {
    let mut places = places_of(name, text);
    if !places.is_empty() {
        let longer: Vec<_> = longer.iter().flat_map(|name| places_of(name, text)).collect();
        places.retain(|own| !longer.iter().any(|name| name.start <= own.start && own.end <= name.end));
    }
    places
}

/// Returns `text` with each range replaced by its name, or `None` if there are no ranges.
pub fn replaced(text: &str, mut places: Vec<(Range<usize>, &Name)>) -> Option<String> {
    places.sort_by_key(|(place, _)| place.start);
    let mut followed = String::from(text);
    places.iter().rev().for_each(|(place, name)| followed.replace_range(place.clone(), name.as_str()));
    (!places.is_empty()).then_some(followed)
}

/// Returns the byte ranges at which `text` has `name` as whole words, ignoring case.
fn places_of(name: &Name, text: &str) -> Vec<Range<usize>> {
    let length = name.as_str().chars().count();
    let mut places: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.char_indices() {
        let is_free = places.last().is_none_or(|last| last.end <= start);
        if !is_free || text[..start].ends_with(char::is_alphanumeric) {
            continue;
        }
        let end = text[start..].char_indices().nth(length).map_or(text.len(), |(end, _)| start + end);
        if !text[end..].starts_with(char::is_alphanumeric) && Name::new(&text[start..end]) == *name {
            places.push(start..end);
        }
    }
    places
}
