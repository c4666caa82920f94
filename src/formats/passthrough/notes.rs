//! Writes the notes of a sheet whose cells may have moved. The program's fresh sheet has every note as plain text. The
//! referee's notes get back their author, formatting, box and thread of replies.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use crate::base::{Address, tidy};
use crate::formats::grid::{Element, Sheet};
use crate::formats::xlsx::relationships::{Relationship, part_of};
use crate::formats::xlsx::scan::{cell_of_note_box, is_a_shape, note, span_of};
use crate::formats::{FileFault, Package};

/// The three XML parts that hold a sheet's notes. `shapes` also holds the shapes of the sheet's controls.
#[derive(Default)]
pub struct Notes {
    pub comments: Option<Element>,
    pub shapes: Option<Element>,
    pub threads: Option<Element>,
}

/// The new cell of each of the referee's notes, by its old cell.
type Moves = BTreeMap<Address, Address>;

/// Finds the relationship to the shapes of a sheet's notes. The pictures in its headers are in another shapes part.
pub fn shapes_of<'r>(outline: &Element, rels: &'r [Relationship]) -> Option<&'r Relationship> {
    let id = outline.child("legacyDrawing")?.relation()?;
    rels.iter().find(|relation| relation.id == id)
}

/// Whether a sheet has a note or a shape of the referee's. `our_words` are the texts of the program's notes on headers.
pub fn has_the_referees_notes(sheet: &Sheet, our_words: &[&str]) -> bool {
    sheet.original.as_ref().is_some_and(|original| original.has_other_shapes)
        || sheet.notes.values().any(|words| !our_words.contains(&&**words))
}

impl Notes {
    pub fn read(
        package: &mut Package,
        shapes: Option<&Relationship>,
        rels: &[Relationship],
    ) -> Result<Self, FileFault> {
        let mut tree = |kind| part_of(rels, kind).map(|part| package.tree(part)).transpose();
        let comments = tree("comments")?;
        let threads = tree("threadedComment")?;
        let shapes = shapes.and_then(|relation| relation.part.as_ref());
        Ok(Self { comments, threads, shapes: shapes.map(|part| package.shapes(part)).transpose()? })
    }

    /// Merges the program's notes with the referee's. `our_words` are the texts of the program's notes on headers.
    pub fn joined(ours: Self, theirs: Self, sheet: &Sheet, our_words: &[&str]) -> Self {
        let moves = theirs.comments.as_ref().map(|old| moves(old, sheet, our_words)).unwrap_or_default();
        let threads = theirs.threads.map(|mut threads| {
            threads.retain(|reply| move_note(reply, &moves));
            threads
        });
        Self {
            comments: match theirs.comments {
                Some(theirs) if !moves.is_empty() => {
                    Some(comments(ours.comments.unwrap_or_default(), theirs, &moves))
                }
                _ => ours.comments,
            },
            shapes: shapes(ours.shapes, theirs.shapes.unwrap_or_default(), &moves),
            threads: threads.filter(|threads| !threads.children.is_empty()),
        }
    }
}

/// Finds where the referee's notes have moved, matching them by their text. Notes with equal text keep their order.
fn moves(old: &Element, sheet: &Sheet, our_words: &[&str]) -> Moves {
    let ours: HashSet<String> = our_words.iter().map(|words| tidy(words)).collect();
    let mut theirs: BTreeMap<Address, String> = old.listed("commentList").filter_map(note).collect();
    theirs.retain(|_, words| !ours.contains(&tidy(words)));
    let mut old_cells: HashMap<&str, VecDeque<Address>> = HashMap::new();
    theirs.iter().for_each(|(&cell, words)| old_cells.entry(words).or_default().push_back(cell));
    let notes = sheet.notes.iter();
    notes.filter_map(|(&cell, words)| Some((old_cells.get_mut(&**words)?.pop_front()?, cell))).collect()
}

/// Points a note at its new cell. Returns false if the note is no longer on the sheet.
fn move_note(note: &mut Element, moves: &Moves) -> bool {
    span_of(note).and_then(|span| moves.get(&span.first)).map(|cell| note.set("ref", cell)).is_some()
}

fn comments(ours: Element, mut theirs: Element, moves: &Moves) -> Element {
    let mut all: BTreeMap<Option<Address>, (String, Element)> = BTreeMap::new();
    for (side, is_moved) in [(&ours, false), (&theirs, true)] {
        let authors: Vec<String> = side.listed("authors").map(Element::text).collect();
        for mut note in side.listed("commentList").cloned() {
            if !is_moved || move_note(&mut note, moves) {
                let author = authors.get(note.parsed("authorId").unwrap_or(0)).cloned().unwrap_or_default();
                all.insert(span_of(&note).map(|span| span.first), (author, note));
            }
        }
    }
    let mut authors = Element::new("authors");
    let mut indexes = HashMap::new();
    let mut list = Element::new("commentList");
    for (author, note) in all.into_values() {
        let index = *indexes.entry(author).or_insert_with_key(|author| {
            authors.push(Element::new("author").with_text(author));
            authors.children.len() - 1
        });
        list.push(note.with("authorId", index));
    }
    theirs.children.clear();
    theirs.with_children([authors, list])
}

fn move_box(shape: &mut Element, from: Address, to: Address) {
    let across = i64::from(to.column) - i64::from(from.column);
    let down = i64::from(to.row) - i64::from(from.row);
    for part in shape.child_mut("ClientData").into_iter().flat_map(Element::elements_mut) {
        match part.kind() {
            "Row" => part.set_text(to.row),
            "Column" => part.set_text(to.column),
            // An anchor is two corners, each a column and a row with an offset in pixels after each.
            "Anchor" if from != to => {
                let moved = |(number, by): (&str, &i64)| {
                    number.trim().parse().unwrap_or(0_i64).saturating_add(*by).max(0).to_string()
                };
                let corners: Vec<String> =
                    part.text().split(',').zip([across, 0, down, 0].iter().cycle()).map(moved).collect();
                part.set_text(corners.join(", "));
            }
            _ => {}
        }
    }
}

fn shapes(ours: Option<Element>, mut theirs: Element, moves: &Moves) -> Option<Element> {
    theirs.retain(|shape| match cell_of_note_box(shape) {
        Some(from) => moves.get(&from).map(|&to| move_box(shape, from, to)).is_some(),
        None => true,
    });
    if !theirs.elements().any(is_a_shape) {
        return ours;
    }
    let boxed: HashSet<Address> = theirs.elements().filter_map(cell_of_note_box).collect();
    // A sheet refers to a control by its shape's id, so the referee's shapes keep their ids.
    let mut ids: HashSet<String> =
        theirs.walk().flat_map(|it| [it.get("id"), it.get("o:spid")]).flatten().map(String::from).collect();
    let first_block = |map: &Element| map.get("data")?.split(',').next()?.trim().parse::<u16>().ok();
    let block = theirs.find_all("idmap").find_map(first_block);
    let mut numbered =
        (u32::from(block.unwrap_or(1)) * 1_024 + 1..).map(|number| format!("_x0000_s{number}"));
    let ours = ours.unwrap_or_default();
    ours.attributes.iter().for_each(|(prefix, address)| theirs.set(prefix, address));
    for part in ours.into_elements() {
        match cell_of_note_box(&part) {
            Some(cell) if !boxed.contains(&cell) => {
                theirs.push(part.with("id", numbered.find(|id| !ids.contains(id))?))
            }
            None if part.kind() == "shapetype" && ids.insert(part.get("id")?.into()) => theirs.push(part),
            _ => {}
        }
    }
    Some(theirs)
}
