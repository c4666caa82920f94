//! A month that has been redone, with what the referee had typed on it before.

use std::collections::HashMap;

use super::opened::{CampaignFile, Failure, Source};
use crate::fault::Code;
use crate::grid::Grid;
use crate::problem::{Place, Problem};
use crate::sheets;
use crate::sheets::retyping::{Edit, Fate, Retyping};
use crate::sheets::{Book, Strictness};

pub struct Retyped {
    pub workbook: Vec<u8>,
    pub edits: Vec<Edit>,
    /// An error for each edit that no longer fits and is left out, and warnings.
    pub problems: Vec<Problem>,
}

/// Each book is as the program would write it.
pub fn retype(written: &Book, edited: Source, redone: &Book) -> Result<Retyped, Failure> {
    // A faulty order that was there to be mended is no misfit.
    let (mut opened, strictness) = match edited.open(Strictness::Strict) {
        Ok(opened) => (opened, Strictness::Strict),
        Err(_) => (edited.open(Strictness::Lenient)?, Strictness::Lenient),
    };
    let mut book = opened.book()?;
    book.forget_results();
    let mut retyping =
        Retyping { written, edited: &book, redone, layout: &opened.layout, faults: HashMap::new() };
    let file = edited.path().display().to_string();
    let (mut retyped, edits) = loop {
        let (grid, edits) = retyping.run();
        let problems =
            match CampaignFile::read(sheets::upgrade(Grid { file: file.clone(), ..grid }), strictness) {
                Ok(retyped) => break (retyped, edits),
                Err(problems) => problems,
            };
        // To leave one row out may leave another with nothing to name, so it is tried until none is left.
        let known = retyping.faults.len();
        retyping
            .faults
            .extend(problems.iter().filter(|problem| problem.is_error()).filter_map(|it| blamed(it, &edits)));
        if retyping.faults.len() == known {
            let misfits = edits.iter().filter_map(|edit| problem(edit, &file));
            return Err(misfits
                .chain(problems.into_iter().filter(Problem::is_error).map(once_redone))
                .collect());
        }
    };
    let mut problems: Vec<Problem> = edits.iter().filter_map(|edit| problem(edit, &file)).collect();
    problems.extend(opened.problems().into_iter().filter(|problem| problem.code == Code::NotCarried));
    Ok(Retyped { workbook: retyped.workbook()?, edits, problems })
}

/// The edited row that an error is on, if it is on one, with its cause.
fn blamed(error: &Problem, edits: &[Edit]) -> Option<((String, u32), String)> {
    let row = error.place.cell?.row;
    let edit = edits.iter().find(|edit| error.sheet() == Some(&edit.sheet) && edit.row_now == Some(row))?;
    Some(((edit.sheet.clone(), edit.cell?.row), error.message.clone()))
}

/// Its cell is one of a workbook that is never written, so only the sheet is named.
fn once_redone(error: Problem) -> Problem {
    let cause = format!("what you typed in this month no longer fits, since then {}", error.message);
    let cure = "undo the edit that this comes of, such as a changed name or a removed row, and redo again";
    Problem::error(Code::NoLongerFits, Place { cell: None, ..*error.place }, cause, cure)
}

fn problem(Edit { sheet, cell, what, fate, .. }: &Edit, file: &str) -> Option<Problem> {
    let place = Place { sheet: Some(sheet.clone()), cell: *cell, ..Place::file(file) };
    match fate {
        Fate::Retyped => None,
        Fate::TypedOver(now) => {
            let cause = format!("{what} is typed again, though the mended month gives {now} here");
            Some(Problem::warning(
                Code::TypedOver,
                place,
                cause,
                "if that is better, type it in and redo from this month",
            ))
        }
        Fate::Misfit(reason) => {
            let cure = "change or undo it there and redo again, or add --anyway to go on without it";
            Some(Problem::error(Code::NoLongerFits, place, format!("{what} no longer fits: {reason}"), cure))
        }
    }
}
