//! Finds the one thing that a loosely typed cell can mean. It is tried only after the cell has failed to match exactly.

use crate::base::{Fault, Name, Word, first_few, loose_matches, normalise, quoted};

/// Returns the text as it is, and then without any "a" or "an" in front.
pub fn with_and_without_article(typed: &str) -> impl Iterator<Item = &str> {
    let is_article = |word: &str| word.eq_ignore_ascii_case("a") || word.eq_ignore_ascii_case("an");
    let bare = typed.trim().split_once(' ').filter(|(first, _)| is_article(first)).map(|(_, rest)| rest);
    [typed].into_iter().chain(bare)
}

/// Returns what `typed` means among the named candidates, or `None` if it matches none. Several meanings are a fault
/// that gives the `label` of each. Text with a question mark matches nothing, since its writer was in doubt.
pub fn only_meaning_labelled<'a, T: PartialEq>(
    typed: &str,
    candidates: impl IntoIterator<Item = (&'a Name, T)>,
    label: impl Fn(&Name, &T) -> String,
) -> Option<Result<T, Fault>> {
    if typed.contains('?') {
        return None;
    }
    let mut candidates: Vec<(&Name, T)> = candidates.into_iter().collect();
    let places_of = |typed| loose_matches(typed, candidates.iter().map(|(name, _)| *name).zip(0..));
    let places: Vec<usize> = with_and_without_article(typed).map(places_of).find(|it| !it.is_empty())?;
    if places.iter().all(|&place| candidates[place].1 == candidates[places[0]].1) {
        return Some(Ok(candidates.swap_remove(places[0]).1));
    }
    let mut labels: Vec<String> =
        places.iter().map(|&at| label(candidates[at].0, &candidates[at].1)).collect();
    labels.sort();
    labels.dedup();
    Some(Err(Fault::ambiguous_name(typed, first_few(labels.into_iter(), 10))))
}

/// Does as [`only_meaning_labelled`] does, and calls each meaning by its name.
pub fn only_meaning<'a, T: PartialEq>(
    typed: &str,
    candidates: impl IntoIterator<Item = (&'a Name, T)>,
) -> Option<Result<T, Fault>> {
    only_meaning_labelled(typed, candidates, |name, _| quoted(name))
}

/// Returns the one of `names` that `typed` means, as [`only_meaning`] does.
pub fn only_name<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Option<Result<Name, Fault>> {
    only_meaning(typed, names.into_iter().map(|name| (name, name.clone())))
}

/// Returns the one word of `W` that `typed` means, as [`only_meaning`] does.
pub fn only_word<W: Word>(typed: &str) -> Option<Result<W, Fault>> {
    let names: Vec<Name> = W::words().into_iter().map(Name::new).collect();
    Some(only_meaning(typed, names.iter().zip(0..))?.map(|place: usize| W::ALL[place]))
}

/// Returns whether the text is one of the ways in which people mark a cell as blank: a dash, or "n/a".
pub fn stands_for_blank(typed: &str) -> bool {
    let typed = normalise(typed);
    typed == "n/a" || !typed.is_empty() && typed.chars().all(|sign| "-–—".contains(sign))
}
