//! Makes a run of months again from a mended one, each from what the archive says that it was made from.

mod losses;
pub mod reapply_edits;
mod steps;
mod unmended;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::campaign_file::{CampaignFile, Packet, PastMonths, PlayedMonth, Recipients, WorkbookSource};
use super::correspondence::{CorrectionCheck, MailRecord, ReportChange, ReportSource};
use super::folder::{
    Archive, ArchiveRecord, Folder, ResolvedMonths, TurnInputs, edited_twins, open_elsewhere,
};
use super::gate;
use super::progress::Progress;
use super::returns::{Collected, MonthReturns, MonthWorkbook, ReturnFiles, WrittenWorkbook};
use crate::base::{Awaits, Calendar, Code, Failure, Format, Month, Name, Place, Problem, quoted};
use crate::formats::{Batch, Output, Overwrite, name_of};
use crate::tables::Strictness;
use crate::tables::differences::{Difference, differences};
use crate::tables::reapply_edits::{Edit, are_alike};
use reapply_edits::reapply_edits;
use steps::{RedoStep, no_archive, steps};

pub struct RedoOptions<'a> {
    /// The month to redo from, in numbers or by name. The default is the month that was last resolved.
    pub from: Option<&'a str>,
    /// The late returns to add to the first month that is resolved again.
    pub late: &'a [PathBuf],
    pub is_lenient: bool,
    /// Whether an edit or a return that no longer fits is left out, and an older release's result given up.
    pub anyway: bool,
    /// Whether this is a dry run, whose files need not be kept.
    pub is_dry: bool,
    pub progress: Progress,
}

/// The result of a redo, with its new files, none of which has been written yet.
#[derive(Default)]
pub struct Redone {
    pub campaign: String,
    pub calendar: Calendar,
    pub workbooks: Vec<RedoneWorkbook>,
    /// The differences between the latest month as it was and as it is now.
    pub differences: Vec<Difference>,
    /// The players whose reports for the latest month now say something else.
    pub changed_players: Vec<Name>,
    pub problems: Vec<Problem>,
    pub batch: Batch,
    /// The workbooks that had been saved in another format, and whose place a redone one takes.
    pub retired: Vec<PathBuf>,
    /// The digests of late returns that the archive now holds.
    pub spent: Vec<String>,
}

pub struct RedoneWorkbook {
    /// The month that was resolved or collected.
    pub month: Month,
    pub input: String,
    pub workbook: String,
    pub returns: usize,
    pub is_changed: bool,
    pub edits: Vec<Edit>,
}

pub fn redo(path: &Path, options: &RedoOptions) -> Result<Redone, Failure> {
    let folder = Folder::open_unchecked(path)?;
    // Any fault in the latest workbook is reported later, by the step that reads it.
    let header = CampaignFile::open_header(&folder.workbook).unwrap_or_default().campaign;
    let has_ended = header.is_over();
    let calendar = header.state.calendar;
    let from = options.from.map(|typed| month_called(typed, &calendar, &folder.workbook)).transpose()?;
    let steps = steps(&folder, from, &calendar)?;
    let first_turn = steps.iter().position(|step| step.made.round == 0);
    if first_turn.is_none() && !options.late.is_empty() {
        let cause = "this month has not been resolved yet, so no return is late for it";
        return Err(no_archive(&folder.workbook, cause.into(), "put the return in inbox"));
    }
    let archive = folder.archive();
    let batch = Batch { folder: path.into(), overwrite: Overwrite::Keeping, ..Batch::default() };
    let mut redo = Redo {
        resolved: ResolvedMonths::open(&archive)?,
        history: archive.history_of(&steps[0].input),
        latest: steps[steps.len() - 1].made.month,
        past: folder.past_months(),
        has_ended,
        archive,
        options,
        redone: Redone { batch, calendar, ..Redone::default() },
    };
    redo.stop_unless_anyway(edited_twins(&folder), "the copy that was saved last is taken");
    let changed = match redo.all(&steps, first_turn) {
        Ok(changed) => changed,
        // What has been found so far may well be the cause.
        Err(problems) => {
            return Err(redo.redone.problems.into_iter().filter(Problem::is_error).chain(problems).collect());
        }
    };
    if let Some(latest) = &changed {
        redo.reissue(&folder, latest)?;
    }
    redo.resolved.save(&mut redo.redone.batch.records);
    redo.drop_unchanged();

    let mut redone = redo.redone;
    let read = [&steps[0].input].into_iter().chain(steps.iter().map(|it| &it.made.path));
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

struct Redo<'a> {
    archive: Archive,
    resolved: ResolvedMonths,
    /// The history of the next step's input, with each workbook as this redo makes it.
    history: ReturnFiles,
    latest: Month,
    /// The folder's months. If the game `has_ended`, those that are redone are added, for the players' books.
    past: PastMonths,
    has_ended: bool,
    options: &'a RedoOptions<'a>,
    redone: Redone,
}

/// The workbook that one step of a redo has made, before the referee's edits are applied to it again.
struct RemadeStep {
    workbook: Output,
    made: CampaignFile,
    packets: Vec<Packet>,
    /// The number of returns that counted.
    counted: usize,
    problems: Vec<Problem>,
}

impl Redo<'_> {
    fn drop_unchanged(&mut self) {
        let Batch { records, outputs, .. } = &mut self.redone.batch;
        [records, outputs].into_iter().for_each(|files| files.retain(|file| !file.is_on_disk()));
    }

    /// Moves the files made so far out of memory, so that many months take no more memory than one.
    fn flush_batch(&mut self) -> Result<(), Failure> {
        if self.options.is_dry {
            self.redone.batch.discard();
        }
        self.drop_unchanged();
        self.redone.batch.spool()
    }

    /// Redoes every step. Returns the latest month's new workbook, or `None` if the existing one stands.
    fn all(&mut self, steps: &[RedoStep], first_turn: Option<usize>) -> Result<Option<Output>, Failure> {
        self.resolved.add_stored(&steps[0].input, &mut self.redone.batch.records);
        let mut changed: Option<Output> = None;
        for (place, step) in steps.iter().enumerate() {
            let difference = unmended::difference(step, &self.archive);
            self.stop_unless_anyway(difference, "this release's result is taken");
            let late = if Some(place) == first_turn { self.options.late } else { &[] };
            changed = self.step(step, changed, late)?;
            self.options.progress.step_done(steps.len());
            if self.has_ended {
                self.past.unwritten.extend(changed.clone().map(Arc::new));
            }
            if step.made.month < self.latest {
                match &changed {
                    Some(workbook) => self.resolved.add(workbook, &mut self.redone.batch.records),
                    None => self.resolved.add_stored(&step.made.path, &mut self.redone.batch.records),
                }
            }
            // A month's collections and its turn may have returns of one name, which are told apart in memory.
            if step.made.round == 0 && step.made.month < self.latest {
                self.flush_batch()?;
            }
        }
        Ok(changed)
    }

    /// Adds the problems as errors, or with `--anyway` as warnings. `outcome` says what `--anyway` does about them.
    fn stop_unless_anyway(&mut self, problems: impl IntoIterator<Item = Problem>, outcome: &str) {
        let passed = |problem: Problem| Problem {
            help: format!("{outcome}, since you gave --anyway"),
            ..problem.into_warning()
        };
        let problems = problems.into_iter().map(|problem| problem.holding(Awaits::Referee));
        let problems =
            problems.map(|problem| if self.options.anyway { passed(problem) } else { problem.into_error() });
        self.redone.problems.extend(problems);
    }

    /// Redoes one step, and returns its workbook if that has changed. `changed` is what the previous step returned.
    fn step(
        &mut self,
        step: &RedoStep,
        changed: Option<Output>,
        late: &[PathBuf],
    ) -> Result<Option<Output>, Failure> {
        let input = changed
            .map_or(MonthWorkbook::Stored(step.input.clone()), |made| MonthWorkbook::Made(Arc::new(made)));
        let mut files = self.archive.replay(&step.record, &self.history);
        files.given_now = late.into();
        files.outrank_collected = step.made.round == 0;
        if self.options.is_lenient {
            files.strictness = Strictness::Lenient;
        }
        let mut record = step.record.clone();
        let RemadeStep { mut workbook, made, packets, counted, problems } = self
            .make(step, input.source(), &files, &mut record)
            .map_err(|problems| self.with_cures_for_archive(problems))?;
        self.archive.editions().keep_conversion(&step.input, &mut self.redone.batch.records);
        let copy = self.archive.copy_of(&workbook.path);
        let is_as_written = Output { path: copy.clone(), bytes: workbook.bytes.clone() }.is_on_disk();
        let mut books = None;
        if !is_as_written {
            let written = WorkbookSource::Stored(&copy).book()?;
            let redone = WorkbookSource::Made(&workbook).book()?;
            books = (!are_alike(&written, &redone)).then_some((written, redone));
        }
        let is_changed = books.is_some();

        if !is_changed && late.is_empty() {
            record = step.record.clone();
        } else {
            record.input_snapshot = self.resolved.get(&step.input).cloned();
            // The later months' other warnings were given when they were played.
            let is_mended = self.redone.workbooks.first().is_none_or(|first| first.month == step.month);
            // The hold for a loss that was known beforehand has been reported, or was passed when the month was played.
            let hold = made.layout.hold_for_losses();
            let is_news = |problem: &Problem| match problem.code {
                Code::OrderRefused => true,
                Code::NotCarried => Some(problem) != hold.as_ref(),
                code => is_mended && code != Code::NoReturn && problem.awaits.is_none(),
            };
            self.redone.problems.extend(problems.into_iter().filter(is_news));
        }
        record.input_digest = if step.made.round == 0 { None } else { input.source().digest() };
        if is_changed || !late.is_empty() || record.input_digest != step.record.input_digest {
            self.redone.batch.records.push(self.archive.entry(&workbook.path, &record));
        }
        self.remember(step, &record, input, copy, is_changed.then(|| workbook.clone()));

        let mut edits = Vec::new();
        if let Some((written, redone)) = books {
            let editions = self.archive.editions();
            let records = &mut self.redone.batch.records;
            // What the players were shown stays on record, whatever the month now comes to.
            if step.made.round == 0 && step.made.month < self.latest {
                editions.add(&made.campaign, &workbook, [], records)?;
            }
            editions.keep_as_written(&workbook, records);
            if self.archive.is_edited(&step.made.path) == Some(true) {
                let edited = reapply_edits(&written, WorkbookSource::Stored(&step.made.path), &redone)?;
                let (misfits, warnings): (Vec<_>, _) =
                    edited.problems.into_iter().partition(Problem::is_error);
                let outcome = "it is left out, and is still in the old workbook in replaced/";
                self.stop_unless_anyway(misfits, outcome);
                self.redone.problems.extend(warnings);
                workbook = edited.workbook;
                edits = edited.edits;
            }
            self.redone.batch.outputs.extend(packets.into_iter().flat_map(Packet::into_files));
            let copies = step.made.twins.iter().chain([&step.made.path]);
            self.redone.retired.extend(copies.filter(|copy| **copy != workbook.path).cloned());
            self.redone.batch.outputs.push(workbook.clone());
        }
        let [input, name] = [&step.input, &workbook.path].map(name_of);
        let month = step.month;
        self.redone.workbooks.push(RedoneWorkbook {
            month,
            input,
            workbook: name,
            returns: counted,
            is_changed,
            edits,
        });
        Ok(is_changed.then_some(workbook))
    }

    /// Adds a step's workbook to the history of its month, as it was first written and as it is now.
    fn remember(
        &mut self,
        step: &RedoStep,
        record: &ArchiveRecord,
        input: MonthWorkbook,
        copy: PathBuf,
        redone: Option<Output>,
    ) {
        let history = &mut self.history;
        let is_collection = step.made.round > 0;
        if is_collection {
            history.taken_in.extend(record.spent.iter().cloned());
        } else {
            history.taken_in.clear();
            history.as_written.clear();
        }
        let redone = redone.map(|it| MonthWorkbook::Made(Arc::new(it)));
        for workbook in [MonthWorkbook::Stored(copy)].into_iter().chain(redone) {
            let collect_input = is_collection.then(|| input.clone());
            history.as_written.push(WrittenWorkbook { workbook, collect_input });
        }
    }

    /// Makes the latest month's packets, each marked as corrected if its player has had one that told otherwise.
    fn reissue(&mut self, folder: &Folder, latest: &Output) -> Result<(), Failure> {
        let mut was = CampaignFile::open(&folder.workbook, Strictness::Lenient)?;
        let mut now = WorkbookSource::Made(latest).open(Strictness::Lenient)?;
        now.past = self.past.clone();
        self.redone.differences = differences(&was.book()?, &now.book()?, Format::NEWEST);
        let editions = folder.editions();
        let record = MailRecord::open(folder, &now.campaign.name)?;
        let packets = CorrectionCheck::new(&now.campaign, latest.digest(), &editions, &record)
            .mark_all(now.packets(&folder.path)?);
        let Batch { records, outputs, .. } = &mut self.redone.batch;
        editions.add(&now.campaign, latest, packets.iter().map(|packet| &packet.mail), records)?;
        let [was, now] = [was.campaign, now.campaign].map(ReportSource::new);
        let players = packets.iter().map(|packet| packet.mail.addressee.clone());
        self.redone.changed_players =
            players.filter(|it| !matches!(now.change_since(&was, it), ReportChange::None)).collect();
        // A campaign's workbook is never there without its players' files.
        let workbook = outputs.pop();
        outputs.extend(packets.into_iter().flat_map(Packet::into_files).chain(workbook));
        Ok(())
    }

    /// Rewords the cure of each error in an archived return, since nobody can now mend that return.
    fn with_cures_for_archive(&self, mut problems: Failure) -> Failure {
        let is_archived = |file: &str| Path::new(file).starts_with(self.archive.path(""));
        for problem in problems.iter_mut().filter(|it| it.is_error() && it.file().is_some_and(is_archived)) {
            problem.help = "this return was for the month as it was, so put back whatever it names; or add \
                            --lenient to have this row refused"
                .into();
        }
        problems
    }

    /// Adds an error for anything in the month's returns that would be lost, and adds any late returns to the record.
    fn take_in(
        &mut self,
        inputs: &TurnInputs,
        step: &RedoStep,
        record: &mut ArchiveRecord,
    ) -> Result<(), Failure> {
        let TurnInputs { opened, files, returns } = *inputs;
        let lost = losses::lost_returns(&step.record, &self.archive, returns);
        self.stop_unless_anyway(lost, "the month is redone without it, and the archive still lists it");
        if !self.options.is_lenient && step.made.round == 0 {
            self.redone.problems.extend(losses::lost_rows(&step.record, &self.archive, returns, opened));
        }
        let mut holds = returns.problems(opened);
        holds.retain(|it| !it.is_error() && it.awaits_referee() && !step.record.has_passed(it));
        self.stop_unless_anyway(holds.into_iter().map(gate::into_error), "that is passed");

        let is_late = |path: &Path| files.is_given_now(path);
        if let Some(given) = files.given_now.first()
            && !returns.sorted.counting().any(|it| is_late(&it.path))
            && !returns.sorted.lines.iter().any(|mail| mail.arrival.is_some() && mail.is_to_be_added())
        {
            let cause =
                format!("this has no return that counts for {}", opened.campaign.state.month_in_words());
            let cure = "after --from, give the month that the return is for; or leave out --orders";
            let mut problems = returns.sorted.problems.clone();
            problems.retain(|problem| problem.file().is_some_and(|file| is_late(Path::new(file))));
            problems.push(Problem::error(Code::StaleReturn, Place::file(given.display()), cause, cure));
            return Err(problems);
        }
        let spent = self.archive.take_in(record, inputs, &mut self.redone.batch.records)?;
        self.redone.spent.extend(spent);
        Ok(())
    }

    fn make(
        &mut self,
        step: &RedoStep,
        input: WorkbookSource,
        files: &ReturnFiles,
        record: &mut ArchiveRecord,
    ) -> Result<RemadeStep, Failure> {
        let fresh = if step.made.round == 0 {
            let (mut opened, returns) = MonthReturns::open(input, files)?;
            opened.foresee_holds();
            self.take_in(&TurnInputs { opened: &opened, files, returns: &returns }, step, record)?;
            step.record.set_up(&mut opened);
            opened.past = self.past.clone();
            // The latest month's packets are made last, from its workbook with the referee's edits in it.
            let recipients =
                if step.made.month < self.latest { Recipients::PlayersToo } else { Recipients::RefereeAlone };
            let PlayedMonth { workbook, packets, problems, after, .. } =
                PlayedMonth::play(opened, &returns, &self.redone.batch.folder, recipients)?;
            RemadeStep {
                workbook,
                made: after,
                packets,
                counted: returns.sorted.heard_from().len(),
                problems,
            }
        } else {
            let Collected { opened, returns, workbook, problems, .. } = MonthReturns::collect(input, files)?;
            self.take_in(&TurnInputs { opened: &opened, files, returns: &returns }, step, record)?;
            let workbook =
                Output { path: step.made.path.with_extension(opened.extension()), bytes: workbook };
            RemadeStep {
                workbook,
                made: opened,
                packets: Vec::new(),
                counted: returns.sorted.heard_from().len(),
                problems,
            }
        };
        if fresh.made.stem() != step.made.stem() {
            let cause = format!("this now leads to {}, and not to {}", fresh.made.stem(), step.made.stem());
            let cure =
                "put its Name, Year and Month, and the number of months on its Calendar, back as they were";
            return Err(no_archive(input.path(), cause, cure));
        }
        self.redone.campaign = fresh.made.campaign.name.to_string();
        Ok(fresh)
    }
}
