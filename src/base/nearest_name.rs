//! Finds the name that a mistyped one was probably meant to be.

use super::name::{Name, normalise};

/// A mistyped name is compared with at most this many names, so that the time taken doesn't grow with the list.
const MOST_COMPARED: usize = 200;

/// Returns the items worth comparing with `typed`: all of a short list, or its neighbours in a long, sorted list.
pub fn around<'a, T>(typed: &Name, sorted: &'a [T], name: impl Fn(&T) -> &Name) -> &'a [T] {
    let Some(last_start) = sorted.len().checked_sub(MOST_COMPARED) else { return sorted };
    let place = sorted.partition_point(|item| name(item) < typed);
    &sorted[place.saturating_sub(MOST_COMPARED / 2).min(last_start)..][..MOST_COMPARED]
}

/// Sorts a list of `MOST_COMPARED` names or more, so that [`around`] can search it. A shorter list is left in its own
/// order, since a message may show it.
pub fn sort_if_long(names: &mut [Name]) {
    if names.len() >= MOST_COMPARED {
        names.sort();
    }
}

/// Returns the candidate that `typed` is most likely a typo for, if any is close. Narrow a long list with [`around`].
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = normalise(typed);
    let length = typed.chars().count();
    // A comparison takes time in proportion to both lengths, and text this long is not a mistyped name.
    if length > 80 {
        return None;
    }
    let slips = |candidate: &str| {
        let key = normalise(candidate);
        let allowed = (length / 3).clamp(1, 3);
        if length >= 3 && (key.starts_with(&typed) || typed.starts_with(&format!("{key} "))) {
            return Some(allowed);
        }
        if key.chars().count().abs_diff(length) > allowed {
            return None;
        }
        Some(strsim::osa_distance(&typed, &key)).filter(|&slips| slips <= allowed && slips < length)
    };
    let candidates = candidates.into_iter().take(MOST_COMPARED);
    let close = candidates.filter_map(|candidate| Some((slips(candidate)?, candidate)));
    close.min().map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_close_name_is_suggested() {
        let orders = ["Survey", "Send", "Hire explorer"];
        assert_eq!(nearest("Survay", orders), Some("Survey"));
        assert_eq!(nearest("hire", orders), Some("Hire explorer"));
        assert_eq!(nearest("Pillage", orders), None);
    }

    #[test]
    fn a_slip_is_compared_with_no_more_names_in_a_longer_list() {
        let units: Vec<Name> = (10_000..60_000).map(|number| Name::new(&format!("{number} Foot"))).collect();
        for number in [10_000, 10_150, 34_567, 59_999] {
            let typed = Name::new(&format!("{number} Fot"));
            let near = nearest(typed.as_str(), around(&typed, &units, |unit| unit).iter().map(Name::as_str));
            assert_eq!(near, Some(&*format!("{number} Foot")));
        }
        let mut compared = 0;
        nearest("Guard", units.iter().map(Name::as_str).inspect(|_| compared += 1));
        assert_eq!(compared, 200);
    }
}
