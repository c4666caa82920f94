//! Follows each row of a table through the table's three copies: as written, as edited and as redone.

use std::collections::{HashMap, HashSet};

use super::sheet_copy::TableRow;
use crate::tables::book::TableArea;
use crate::tables::pairing::{RowKey, pair};
use crate::tables::schema::tables::EVENTS;
use crate::tables::schema::{TabGroup, column};

/// A row's index in the table as it was written, as it was edited and as it is redone, in each copy that has it.
pub type Lineage = [Option<usize>; 3];

/// The most pairs of rows that are compared for similarity. A sheet that needs more was replaced rather than edited.
const MOST_COMPARISONS: usize = 100_000;

/// Returns each row's lineage, in the order that the rows would have had if the month had been right the first time.
pub fn follow([written, edited, redone]: [&[TableRow]; 3], area: &TableArea) -> Vec<Lineage> {
    let in_edited = origins_of_edited(written, edited, area);
    let in_redone = pair(written, redone, keys_in_redone(area));
    let inverted = |origins: &[Option<usize>]| -> HashMap<usize, usize> {
        origins.iter().enumerate().filter_map(|(place, origin)| Some(((*origin)?, place))).collect()
    };
    let edited_places = inverted(&in_edited);
    let redone_places = inverted(&in_redone);
    let of_written =
        |old: usize| [Some(old), edited_places.get(&old).copied(), redone_places.get(&old).copied()];

    // A row that the referee added by hand, and that the redone month now adds too, counts as one row.
    let added = |origins: &[Option<usize>]| -> Vec<usize> {
        (0..origins.len()).filter(|&place| origins[place].is_none()).collect()
    };
    let cells = |row: &TableRow| area.columns.iter().map(|&column| row.shown(column)).collect::<Vec<_>>();
    let mut brought: HashMap<_, usize> =
        added(&in_redone).into_iter().map(|new| (cells(&redone[new]), new)).collect();
    let twins: HashMap<usize, usize> = added(&in_edited)
        .into_iter()
        .filter_map(|typed| Some((typed, brought.remove(&cells(&edited[typed]))?)))
        .collect();
    let typed_twins: HashMap<usize, usize> = twins.iter().map(|(&typed, &new)| (new, typed)).collect();

    let of_edited = |(typed, origin): (usize, &Option<usize>)| {
        origin.map_or([None, Some(typed), twins.get(&typed).copied()], of_written)
    };
    let of_redone = |(new, origin): (usize, &Option<usize>)| {
        origin.map_or([None, typed_twins.get(&new).copied(), Some(new)], of_written)
    };
    let as_edited: Vec<Lineage> = in_edited.iter().enumerate().map(of_edited).collect();
    let as_redone: Vec<Lineage> = in_redone.iter().enumerate().map(of_redone).collect();
    let is_sorted_anew = !in_edited.iter().flatten().is_sorted();
    if is_sorted_anew { interleaved(as_edited, as_redone) } else { interleaved(as_redone, as_edited) }
}

/// Returns each edited row's index in `written`. A renamed and changed row still matches if most of its cells do.
pub fn origins_of_edited(written: &[TableRow], edited: &[TableRow], area: &TableArea) -> Vec<Option<usize>> {
    let mut origins = pair(written, edited, row_keys(area, true));
    let paired: HashSet<usize> = origins.iter().flatten().copied().collect();
    let mut left: Vec<usize> = (0..written.len()).filter(|place| !paired.contains(place)).collect();
    if area.schema.group == TabGroup::Record || left.len() * (edited.len() - paired.len()) > MOST_COMPARISONS
    {
        return origins;
    }
    for (origin, row) in origins.iter_mut().zip(edited).filter(|(origin, _)| origin.is_none()) {
        let nearness = |old: &TableRow| -> i32 {
            let cells = area.columns.iter().map(|&column| (old.shown(column), row.shown(column)));
            cells.map(|(old, new)| if old != new { -1 } else { i32::from(!old.is_empty()) }).sum()
        };
        let scores = left.iter().map(|&old| nearness(&written[old])).enumerate();
        let nearest = scores.filter(|&(_, score)| score > 0).min_by_key(|&(_, score)| -score);
        *origin = nearest.map(|(place, _)| left.remove(place));
    }
    origins
}

/// Matches rows as [`origins_of_edited`] does, but allows for a name having passed from one row to another. A row is
/// then matched by its other cells, if those fit another row better than its namesake. `name` is the column of names.
pub fn origins_by_contents(
    written: &[TableRow],
    edited: &[TableRow],
    area: &TableArea,
    name: u16,
) -> Vec<Option<usize>> {
    let mut origins = origins_of_edited(written, edited, area);
    let distance = |old: usize, new: usize| {
        let others = area.columns.iter().filter(|&&column| column != name);
        others.filter(|&&column| written[old].shown(column) != edited[new].shown(column)).count()
    };
    // These two lists hold the number of cells in which each row differs from its current partner.
    let [mut of_old, mut of_new] = [written, edited].map(|rows| vec![usize::MAX; rows.len()]);
    for (new, old) in origins.iter().enumerate().filter_map(|(new, old)| Some((new, (*old)?))) {
        [of_old[old], of_new[new]] = [distance(old, new); 2];
    }
    let [olds, news] =
        [&of_old, &of_new].map(|all| (0..all.len()).filter(|&row| all[row] > 0).collect::<Vec<_>>());
    if olds.len() * news.len() > MOST_COMPARISONS {
        return origins;
    }
    let pairs = olds.iter().flat_map(|&old| news.iter().map(move |&new| (old, new)));
    let mut pairs: Vec<_> =
        pairs.map(|(old, new)| (distance(old, new), old, new)).filter(|it| it.0 <= 1).collect();
    pairs.sort();
    for (distance, old, new) in pairs {
        if distance < of_old[old].min(of_new[new]) {
            origins.iter_mut().filter(|origin| **origin == Some(old)).for_each(|origin| *origin = None);
            origins[new] = Some(old);
            [of_old[old], of_new[new]] = [distance; 2];
        }
    }
    origins
}

/// Returns the keys that pair written with redone rows. An event is never paired by id alone, as a redo may reuse ids.
fn keys_in_redone<'a>(area: &TableArea) -> Vec<RowKey<'a, TableRow<'a>>> {
    if area.schema.sheet != EVENTS.sheet {
        return row_keys(area, false);
    }
    let named = |names: &[&str]| row_key(names.iter().filter_map(|name| area.column(name)).collect());
    vec![
        row_key(area.columns.clone()),
        named(&[column::REALM, column::EVENT, column::TITLE, column::HEX]),
        named(&[column::REALM, column::TITLE, column::HEX, column::TEXT]),
    ]
}

fn row_key<'a>(columns: Vec<u16>) -> RowKey<'a, TableRow<'a>> {
    Box::new(move |row| columns.iter().map(|&column| row.shown(column)).collect())
}

/// Returns the keys that pair a table's rows, surest first. `may_be_renamed` is for edits, as only the referee renames.
fn row_keys<'a>(area: &TableArea, may_be_renamed: bool) -> Vec<RowKey<'a, TableRow<'a>>> {
    let keys = area.key_columns();
    let all = &area.columns;
    let without =
        |&left_out: &u16| all.iter().copied().filter(|&column| column != left_out).collect::<Vec<_>>();
    let one_changed = all.iter().filter(|column| !keys.contains(column)).map(without);
    let renamed = if may_be_renamed { keys.iter().map(without).collect() } else { Vec::new() };
    [all.clone()].into_iter().chain(one_changed).chain([keys.clone()]).chain(renamed).map(row_key).collect()
}

/// Returns `spine` with the rows that only `other` has, each put in front of the row that follows it in `other`.
fn interleaved(spine: Vec<Lineage>, other: Vec<Lineage>) -> Vec<Lineage> {
    let shared: HashSet<&Lineage> = spine.iter().collect();
    let mut in_front = HashMap::new();
    let mut waiting = Vec::new();
    for row in other {
        if shared.contains(&row) {
            in_front.insert(row, std::mem::take(&mut waiting));
        } else {
            waiting.push(row);
        }
    }
    let with_those_in_front = |row: &Lineage| in_front.remove(row).into_iter().flatten().chain([*row]);
    spine.iter().flat_map(with_those_in_front).chain(waiting).collect()
}
