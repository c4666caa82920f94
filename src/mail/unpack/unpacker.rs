//! Opens a file's wrappings, one inside another, and sorts what it finds by the mail that it came in.

use std::path::{Path, PathBuf};

use super::budget::{UnpackBudget, UnpackResult};
use super::unopened::Unopened;
use super::words::Words;
use super::wrappings::{self, Opened, Unwrapped};
use crate::base::{Code, Problem, shortened, tidy};
use crate::formats::grid::Grid;
use crate::formats::{FileFault, SheetFilter, has_extension, name_of, ods, workbook_as, xls};
use crate::mail::Postmark;
use crate::mail::compose::message::PICTURE_NAME;

pub const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "ods", "xls"];

/// One mail with all that it forwards, or else the things that a file holds outside any mail.
#[derive(Default)]
pub struct Delivery {
    pub path: PathBuf,
    /// The path as messages show it, with the mail's name after it if the file holds several mails.
    pub file: String,
    /// The digest of the whole file that the delivery came in.
    pub digest: String,
    /// Whether the referee named this very file, and the file holds at most one delivery and one workbook.
    pub is_named: bool,
    pub postmark: Option<Postmark>,
    pub arrivals: Vec<Arrival>,
    /// The files that can't be read, each with its name. The name is blank for the outermost file itself.
    pub unopened: Vec<(Unopened, String)>,
    /// The links and pictures in the mail's text, each with its name. Most of them belong to a signature.
    pub in_text: Vec<(Unopened, String)>,
    /// The text of the mail itself, and then the text of each mail that it forwards.
    pub words: Vec<Words>,
    /// The text of the file itself if it is a text file, or else the reason why that text can't be read.
    pub text: Option<Result<String, Problem>>,
}

/// A workbook that has arrived, or the problem with a file that should have been one.
pub struct Arrival {
    /// The workbook's name within its wrappings. It is blank if the workbook is the outermost file itself.
    pub name: String,
    /// The path as messages show it, with the workbook's name after it if the file holds several things.
    pub file: String,
    /// The index, in the delivery's `words`, of the mail that the workbook is attached to.
    pub mail: Option<usize>,
    pub workbook: Result<Grid, Problem>,
}

impl Delivery {
    fn at(path: &Path) -> Self {
        Self { path: path.into(), file: path.display().to_string(), ..Self::default() }
    }

    /// Returns the postmarks of the mail at index `mail` and of each mail that forwards it, the innermost first.
    pub fn route_of(&self, mail: Option<usize>) -> impl Iterator<Item = &Postmark> {
        let route = std::iter::successors(mail, |&inner| self.words[inner].forwarded_by);
        route.map(|mail| &self.words[mail].postmark)
    }

    pub(super) fn failed(path: &Path, postmark: Option<Postmark>, problem: Problem) -> Self {
        let file = path.display().to_string();
        let arrival = Arrival { name: String::new(), file, mail: None, workbook: Err(problem) };
        Self { postmark, arrivals: vec![arrival], ..Self::at(path) }
    }
}

pub fn deliveries(path: &Path, is_named: bool, bytes: &[u8], wanted: SheetFilter) -> Vec<Delivery> {
    let loose = Delivery::at(path);
    let budget = UnpackBudget::default();
    let mut unpacker = Unpacker { wanted, budget, trail: Vec::new(), loose, mails: Vec::new() };
    let result = unpacker.file(&name_of(path), bytes, Nesting::default());
    let Unpacker { mut loose, mut mails, .. } = unpacker;
    if let Err(excess) = result {
        // The sender is blamed for the excess only if the whole file is one mail.
        let postmark = mails.pop().filter(|(name, _)| name.is_empty()).and_then(|(_, mail)| mail.postmark);
        return vec![Delivery::failed(path, postmark, excess.into_problem(&loose.file))];
    }
    let file = loose.file.clone();
    if mails.is_empty() && loose.arrivals.is_empty() && loose.unopened.is_empty() {
        loose.unopened.push((Unopened::Empty, String::new()));
    }
    if is_named && mails.is_empty() && loose.unopened == [(Unopened::Other, String::new())] {
        return vec![Delivery::failed(path, None, FileFault::NotAWorkbook.about(&file))];
    }

    let with = |name: &str| format!("{file} ({name})");
    if mails.len() > 1 {
        mails.iter_mut().for_each(|(name, mail)| mail.file = with(name));
    }
    let mut all: Vec<Delivery> = mails.into_iter().map(|(_, mail)| mail).chain([loose]).collect();
    all.retain(|it| it.postmark.is_some() || !it.arrivals.is_empty() || !it.unopened.is_empty());
    let has_several = all.len() > 1 || all.iter().any(|delivery| delivery.arrivals.len() > 1);
    all.iter_mut().for_each(|delivery| delivery.is_named = is_named && !has_several);
    if has_several {
        for arrival in all.iter_mut().flat_map(|delivery| &mut delivery.arrivals) {
            arrival.file = with(&arrival.name);
            match &mut arrival.workbook {
                Ok(grid) => grid.file.clone_from(&arrival.file),
                Err(problem) => problem.place.file = Some(arrival.file.clone()),
            }
        }
    }
    all
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// Whether the current piece is inside a mail. If so, it belongs to the last of the mails found so far.
    is_in_mail: bool,
    /// The index of the innermost mail in the delivery's `words`.
    writer: Option<usize>,
}

struct Unpacker {
    wanted: SheetFilter,
    budget: UnpackBudget,
    /// The names of the wrappings that are open, outermost first, without the name of the file itself.
    trail: Vec<String>,
    loose: Delivery,
    /// The mails found so far, each with its name.
    mails: Vec<(String, Delivery)>,
}

impl Unpacker {
    fn delivery(&mut self, within: Nesting) -> &mut Delivery {
        match self.mails.last_mut() {
            Some((_, mail)) if within.is_in_mail => mail,
            _ => &mut self.loose,
        }
    }

    /// Returns the current piece's name, like "march.zip > ada.xlsx". It has no slash, so that it can follow a path.
    fn name(&self) -> String {
        let steps = self.trail.iter().flat_map(|name| name.split(['/', '\\'])).map(tidy);
        let steps: Vec<String> = steps.filter(|step| !step.is_empty()).map(|it| shortened(&it, 80)).collect();
        steps[steps.len().saturating_sub(5)..].join(" > ")
    }

    /// Returns a count that grows with each mail, workbook or unreadable file that is found.
    fn tally(&mut self, within: Nesting) -> usize {
        self.mails.len() + self.delivery(within).arrivals.len() + self.delivery(within).unopened.len()
    }

    fn file(&mut self, own_name: &str, bytes: &[u8], within: Nesting) -> UnpackResult<()> {
        let otherwise = match wrappings::open(own_name, bytes, within.depth, &mut self.budget)? {
            Opened::Wrapping(pieces) => return self.pieces(pieces, within),
            Opened::Unopened(kind) => kind,
            Opened::Document { unpacked } => {
                if within.depth > 0 {
                    self.budget.take_workbook(unpacked)?;
                }
                Unopened::identify(own_name, bytes)
            }
        };
        let name = self.name();
        let file = self.loose.file.clone();
        match open_workbook(&file, own_name, bytes, self.wanted) {
            Some(workbook) => {
                self.delivery(within).arrivals.push(Arrival { name, file, mail: within.writer, workbook })
            }
            None => self.delivery(within).unopened.push((otherwise, name)),
        }
        Ok(())
    }

    fn pieces(&mut self, pieces: Vec<Unwrapped>, within: Nesting) -> UnpackResult<()> {
        let within = Nesting { depth: UnpackBudget::one_level_deeper(within.depth)?, ..within };
        pieces.into_iter().try_for_each(|piece| self.piece(piece, within))
    }

    fn piece(&mut self, piece: Unwrapped, within: Nesting) -> UnpackResult<()> {
        self.trail.push(shortened(piece.name(), 1_000));
        let name = self.name();
        let before = self.tally(within);
        let is_attachment =
            matches!(piece, Unwrapped::File(..) | Unwrapped::Mail(..)) && !piece.name().is_empty();
        match piece {
            Unwrapped::File(own_name, bytes) => self.file(&own_name, &bytes, within)?,
            Unwrapped::Part(part) => {
                let pieces = wrappings::open_part(part, &mut self.budget)?;
                self.pieces(pieces, within)?
            }
            Unwrapped::Mail(_, mut postmark, pieces) => {
                if !within.is_in_mail {
                    postmark = postmark.saved_as(&self.loose.path);
                    let delivery =
                        Delivery { postmark: Some(postmark.clone()), ..Delivery::at(&self.loose.path) };
                    self.mails.push((name, delivery));
                }
                let mut within = Nesting { is_in_mail: true, ..within };
                let words = &mut self.delivery(within).words;
                words.push(Words::new(postmark, within.writer));
                within.writer = Some(words.len() - 1);
                pieces.into_iter().try_for_each(|piece| self.piece(piece, within))?
            }
            Unwrapped::Text { words, is_html } => {
                let delivery = self.delivery(within);
                delivery.in_text.extend(Unopened::in_text(&words).map(|kind| (kind, name)));
                if let Some(writer) = within.writer {
                    delivery.words[writer].add(&words, is_html);
                }
            }
            Unwrapped::Picture(own_name) if own_name == PICTURE_NAME => {}
            Unwrapped::Picture(_) => self.delivery(within).in_text.push((Unopened::Other, name)),
            Unwrapped::Unopened(_, kind) => self.delivery(within).unopened.push((kind, name)),
        }
        if is_attachment && self.tally(within) == before {
            let name = self.name();
            self.delivery(within).unopened.push((Unopened::Empty, name));
        }
        self.trail.pop();
        Ok(())
    }
}

/// Opens a file as a workbook, or returns None for a picture, a letter or the like. A file that has a password, a
/// workbook's extension or a workbook's parts gives an error instead of None.
fn open_workbook(
    file: &str,
    own_name: &str,
    bytes: &[u8],
    wanted: SheetFilter,
) -> Option<Result<Grid, Problem>> {
    let has = |part: &str| bytes.windows(part.len()).any(|window| window == part.as_bytes());
    let begins_as_one =
        || bytes.starts_with(b"PK") && (has("xl/worksheets") || has("opendocument.spreadsheet"));
    let read = |wanted| {
        let stripped = ods::strip_sheets(bytes, wanted).or_else(|| xls::strip_sheets(bytes, wanted));
        workbook_as(wanted, file, stripped.as_deref().unwrap_or(bytes))
    };
    let result = read(wanted).or_else(|_| read(wanted.without_spares()));
    let is_unreadable = result.as_ref().is_err_and(|problem| problem.code != Code::Password);
    if is_unreadable && !has_extension(own_name, &WORKBOOKS) && !begins_as_one() {
        None
    } else {
        Some(result)
    }
}
