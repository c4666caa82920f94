//! Makes a run of months again from a mended one, each from what the archive says that it was made from.

use std::path::{Path, PathBuf};

use super::altered_terms;
use super::archive::{Archive, Making};
use super::place::{Folder, digest_of, open_elsewhere};
use super::steps::{Step, no_archive, steps};
use crate::base::{Calendar, Format, Month, Name, digest};
use crate::campaign_file::players::Packet;
use crate::campaign_file::returns::{Intake, ReturnFiles};
use crate::campaign_file::retyping::retype;
use crate::campaign_file::{CampaignFile, Failure, PlayedMonth, Recipients, Source};
use crate::fault::{Code, quoted};

use crate::files::{Batch, Output, Overwrite, name_of};
use crate::problem::Problem;
use crate::sheets::differences::{Difference, differences};
use crate::sheets::retyping::{Edit, are_alike};
use crate::sheets::{Book, Strictness};

pub struct Request<'a> {
    /// In numbers or by name. With none, the month last resolved.
    pub from: Option<&'a str>,
    /// Returns for that month that it didn't have.
    pub late: &'a [PathBuf],
    pub is_lenient: bool,
    /// Whether an edit that no longer fits is left out, and no obstacle.
    pub anyway: bool,
    /// Whether the files are of no use, and needn't be kept.
    pub is_dry: bool,
}

/// Nothing of it is written yet.
#[derive(Default)]
pub struct Redone {
    pub campaign: String,
    pub calendar: Calendar,
    pub workbooks: Vec<Remade>,
    /// In the latest month, from what it was.
    pub differences: Vec<Difference>,
    /// Those whose files for the latest month change.
    pub changed_players: Vec<Name>,
    pub problems: Vec<Problem>,
    pub batch: Batch,
    /// Workbooks that had been saved in another format, and whose place an xlsx takes.
    pub retired: Vec<PathBuf>,
    /// The digests of late returns that the archive now holds.
    pub spent: Vec<String>,
}

pub struct Remade {
    /// The one that was resolved or collected.
    pub month: Month,
    pub input: String,
    pub workbook: String,
    pub returns: usize,
    pub is_changed: bool,
    pub edits: Vec<Edit>,
}

pub fn redo(path: &Path, request: &Request) -> Result<Redone, Failure> {
    let folder = Folder::as_it_is(path)?;
    // A fault in that workbook is reported when its turn comes.
    let calendar =
        CampaignFile::open_header(&folder.workbook).map(|it| it.campaign.state.calendar).unwrap_or_default();
    let from = request.from.map(|typed| month_called(typed, &calendar, &folder.workbook)).transpose()?;
    let steps = steps(&folder, from, &calendar)?;
    let batch = Batch { folder: path.into(), overwrite: Overwrite::Keeping, ..Batch::default() };
    let mut redo =
        Redo { archive: folder.archive(), request, redone: Redone { batch, calendar, ..Redone::default() } };
    let first_turn = steps.iter().position(|step| step.made.round == 0);
    if first_turn.is_none() && !request.late.is_empty() {
        let cause = "this month has not been resolved yet, so no return is late for it";
        return Err(no_archive(&folder.workbook, cause.into(), "put the return in inbox"));
    }
    let last_turn = steps.iter().rposition(|step| step.made.round == 0);
    let mut changed: Option<Output> = None;
    for (place, step) in steps.iter().enumerate() {
        let input = changed.as_ref().map_or(Source::Stored(&step.input), Source::Made);
        let late = if Some(place) == first_turn { request.late } else { &[] };
        changed = redo.step(step, input, late, Some(place) == last_turn)?;
        // A month's collections and its turn may have returns of one name, which are told apart in memory.
        if step.made.round == 0 && Some(place) != last_turn {
            redo.put_by()?;
        }
    }
    redo.drop_unchanged();

    let mut redone = redo.redone;
    if let Some(latest) = &changed {
        let [was, now] = [Source::Stored(&folder.workbook), Source::Made(latest)].map(book);
        redone.differences = differences(&was?, &now?, Format::NEWEST);
    }

    let read = steps.first().map(|step| &step.input).into_iter().chain(steps.iter().map(|it| &it.made.path));
    redone.problems.extend(read.filter_map(|workbook| open_elsewhere(workbook)));
    if redone.problems.iter().any(Problem::is_error) { Err(redone.problems) } else { Ok(redone) }
}

fn month_called(typed: &str, calendar: &Calendar, workbook: &Path) -> Result<Month, Failure> {
    Month::parse(typed).or_else(|| calendar.read(typed)).ok_or_else(|| {
        let example = Month { year: 1247, number: 1 };
        let cure = format!("after --from, write it like {example} or \"{}\"", calendar.in_words(example));
        no_archive(workbook, format!("{} is not a month of this campaign", quoted(typed)), &cure)
    })
}

fn book(source: Source) -> Result<Book, Failure> {
    source.open(Strictness::Lenient)?.book()
}

struct Redo<'a> {
    archive: Archive,
    request: &'a Request<'a>,
    redone: Redone,
}

/// A step's workbook as the program now makes it.
struct Fresh {
    workbook: Output,
    packets: Vec<Packet>,
    intake: Intake,
    stem: String,
    problems: Vec<Problem>,
}

impl Redo<'_> {
    fn drop_unchanged(&mut self) {
        let Batch { records, outputs, .. } = &mut self.redone.batch;
        [records, outputs].into_iter().for_each(|files| files.retain(|file| !file.is_on_disk()));
    }

    /// So that many months take no more memory than one.
    fn put_by(&mut self) -> Result<(), Failure> {
        if self.request.is_dry {
            self.redone.batch.discard();
        }
        self.drop_unchanged();
        self.redone.batch.shelve()
    }

    /// The new workbook, unless the one that is there stands.
    fn step(
        &mut self,
        step: &Step,
        input: Source,
        late: &[PathBuf],
        is_latest: bool,
    ) -> Result<Option<Output>, Failure> {
        let mut files = ReturnFiles {
            late: late.into(),
            outrank_collected: step.made.round == 0,
            ..self.archive.returns_of(&step.record)
        };
        if self.request.is_lenient {
            files.strictness = Strictness::Lenient;
        }
        let Fresh { mut workbook, mut packets, intake, stem, problems } =
            self.make(step, input, &files).map_err(|problems| self.of_old_returns(problems))?;
        let copy = self.archive.copy(&workbook);
        let is_there = step.made.path.exists();
        let books = || Ok::<_, Failure>((book(Source::Stored(&copy.path))?, book(Source::Made(&workbook))?));
        let books = (is_there && !copy.is_on_disk()).then(books).transpose()?;
        let is_changed =
            !is_there || books.as_ref().is_some_and(|(written, redone)| !are_alike(written, redone));

        let mut record = step.record.clone();
        if !late.is_empty() || is_changed {
            let making = Making {
                month: step.month,
                stem: &stem,
                input: input.path(),
                files: &files,
                intake: &intake,
            };
            let now = self.archive.take_in(&making, &mut self.redone.batch.records)?;
            (record.returns, record.letters, record.lenient) = (now.returns, now.letters, now.lenient);
            self.redone.spent.extend(now.spent.into_iter().filter(|_| !late.is_empty()));
        }
        record.input_digest = match input {
            _ if step.made.round == 0 => None,
            Source::Stored(path) => digest_of(path),
            Source::Made(output) => Some(digest(&[&output.bytes])),
        };
        self.redone.batch.records.push(self.archive.entry(&workbook.path, &record));

        let mut edits = Vec::new();
        // The later months' other warnings were given when they were played.
        let is_mended = self.redone.workbooks.first().is_none_or(|first| first.month == step.month);
        let is_news = |problem: &Problem| match problem.code {
            Code::OrderRefused | Code::NotCarried => true,
            code => is_mended && code != Code::NoReturn,
        };
        self.redone
            .problems
            .extend(problems.into_iter().filter(is_news).filter(|_| is_changed || !late.is_empty()));
        if is_changed {
            if let Some((written, redone)) =
                books.filter(|_| self.archive.is_edited(&step.made.path) == Some(true))
            {
                let retyped = retype(&written, Source::Stored(&step.made.path), &redone)?;
                let anyway = |problem: Problem| if self.request.anyway { left_out(problem) } else { problem };
                self.redone.problems.extend(retyped.problems.into_iter().map(anyway));
                (workbook.bytes, edits) = (retyped.workbook, retyped.edits);
                if is_latest {
                    packets = Source::Made(&workbook)
                        .open(Strictness::Lenient)?
                        .packets(&self.redone.batch.folder)?;
                }
            }
            for Packet { mail, workbook, draft } in packets {
                self.redone
                    .changed_players
                    .extend((is_latest && !draft.is_on_disk()).then_some(mail.addressee));
                self.redone.batch.outputs.extend([workbook, draft]);
            }
            self.redone
                .retired
                .extend((is_there && step.made.path != workbook.path).then(|| step.made.path.clone()));
            self.redone.batch.records.push(copy);
            self.redone.batch.outputs.push(workbook.clone());
        }
        let (input, returns) = (name_of(input.path()), intake.returns().len());
        let name = name_of(&workbook.path);
        self.redone.workbooks.push(Remade {
            month: step.month,
            input,
            workbook: name,
            returns,
            is_changed,
            edits,
        });
        Ok(is_changed.then_some(workbook))
    }

    /// The usual cure is to mend the return, which in the archive is no longer anyone's to change.
    fn of_old_returns(&self, mut problems: Failure) -> Failure {
        let is_archived = |file: &str| Path::new(file).starts_with(self.archive.path(""));
        for problem in problems.iter_mut().filter(|it| it.is_error() && it.file().is_some_and(is_archived)) {
            problem.help =
                "this return was for the month as it was; if you have changed a name there, put it back, \
                            and change it in the latest month instead"
                    .into();
        }
        problems
    }

    fn make(&mut self, step: &Step, input: Source, files: &ReturnFiles) -> Result<Fresh, Failure> {
        let folder = &self.redone.batch.folder;
        let (fresh, made) = if step.made.round == 0 {
            let (opened, intake) = Intake::open(input, files)?;
            let stem = opened.stem();
            if matches!(input, Source::Made(_)) && step.input.exists() {
                self.redone.problems.extend(altered_terms::warnings(&opened, &step.input)?);
            }
            let PlayedMonth { workbook, packets, problems, after, .. } =
                PlayedMonth::of(opened, &intake, folder, Recipients::PlayersToo)?;
            (Fresh { workbook, packets, intake, stem, problems }, after)
        } else {
            let collected = Intake::collect(input, files)?;
            let workbook = Output { path: step.made.path.with_extension("xlsx"), bytes: collected.workbook };
            let (intake, stem, problems) = (collected.intake, collected.opened.stem(), collected.problems);
            (Fresh { workbook, packets: Vec::new(), intake, stem, problems }, collected.opened)
        };
        if made.stem() != step.made.stem() {
            let cause = format!("this now leads to {}, and not to {}", made.stem(), step.made.stem());
            return Err(no_archive(
                input.path(),
                cause,
                "put its Name, Year and Month, and the number of months on its Calendar, back as they were",
            ));
        }
        self.redone.campaign = made.campaign.name.to_string();
        Ok(fresh)
    }
}

fn left_out(problem: Problem) -> Problem {
    if !problem.is_error() {
        return problem;
    }
    let (message, help) =
        (problem.message.clone() + ", so it is left out", "the old workbook in replaced/ still has it");
    Problem { message, help: help.into(), ..problem.excused() }
}
