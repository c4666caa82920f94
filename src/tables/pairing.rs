//! Matches the rows of one copy of a table with the rows of another.

use std::collections::{HashMap, VecDeque};

/// A function that returns the cells which two rows must share in order to be paired.
pub type RowKey<'a, R> = Box<dyn Fn(&R) -> Vec<String> + 'a>;

/// Returns the index in `expected` of each found row's partner. Each of `keys` in turn pairs the rows that are left.
pub fn pair<'a, R: 'a>(
    expected: &[R],
    found: &[R],
    keys: impl IntoIterator<Item = RowKey<'a, R>>,
) -> Vec<Option<usize>> {
    let mut pairs = vec![None; found.len()];
    let mut is_paired = vec![false; expected.len()];
    for key in keys {
        let mut waiting: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (place, row) in expected.iter().enumerate().filter(|&(place, _)| !is_paired[place]) {
            waiting.entry(key(row)).or_default().push_back(place);
        }
        for (pair, row) in pairs.iter_mut().zip(found).filter(|(pair, _)| pair.is_none()) {
            *pair = waiting.get_mut(&key(row)).and_then(VecDeque::pop_front);
            pair.iter().for_each(|&place| is_paired[place] = true);
        }
    }
    pairs
}
