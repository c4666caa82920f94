//! Reads the players' returns for a month, decides which count, and merges them into the campaign.

mod collecting;
mod form_origins;
mod intake;
mod judging;
mod lapses;
mod lines;
mod lines_mail;
mod mail_text;
mod offer_terms;
mod remarks;
mod return_files;
mod screening;
mod silence;
mod sorted;
mod sorting;
mod unread;
mod writings;

pub use collecting::Collected;
pub use form_origins::{MonthWorkbook, WrittenWorkbook, digest_of};
pub use judging::MissingForm;
pub use lapses::OrderlessMail;
pub use lines_mail::{LinesMail, SlipState, Standing};
pub use mail_text::MailText;
pub use return_files::ReturnFiles;
pub use silence::{no_return, nothing_from};
pub use sorted::{Returned, SortedReturns};

use std::path::{Path, PathBuf};

use super::campaign_file::{CampaignFile, WorkbookSource};
use crate::base::{Failure, List, Name, Place, Problem, RealmId};
use crate::formats::grid::Grid;
use crate::formats::name_of;
use crate::game::campaign::Player;
use crate::game::state::{self, Unreadable};
use crate::game::turn::mechanics::letters;
use crate::game::turn::{Accounts, Action, Rehearsal};
use crate::mail::unpack;
use crate::player::form::{self, MergeOutcome, MergedReturns, PlayerReturn, SentLine};
use crate::tables::schema::column;
use crate::tables::{Strictness, Upgraded};
use form_origins::FormHistory;

/// The columns whose cell stands for a row of Orders or of Purchases.
const ORDER_COLUMNS: &[&str] = &[column::ORDER, column::TYPE];

/// The most slips of one mail that are compared with Letters, to see whether that sheet has them already.
const MOST_LATE_SLIPS: usize = 100;

/// All that came from the players this month. Problems pass through it, to point at the cells as they were typed.
#[derive(Default)]
pub struct MonthReturns {
    pub sorted: SortedReturns,
    /// The paths of the campaign and of every file of the inbox.
    pub inputs: Vec<PathBuf>,
    merged: MergedReturns,
    /// What the Log is to say of the lines that are not carried out.
    not_carried_out: Vec<Unreadable>,
}

/// A campaign, its month's returns, and the problems that `check` would list for the two together.
pub type MonthWithReturns = (CampaignFile, MonthReturns, Vec<Problem>);

impl MonthReturns {
    /// Opens the campaign, with each return in place of the workbook's rows for that player.
    pub fn open(campaign: WorkbookSource, files: &ReturnFiles) -> Result<(CampaignFile, Self), Failure> {
        let (opened, returns) = Self::merge(campaign.grid()?, campaign, files, files.strictness);
        let opened = opened.map_err(|problems| returns.trace(problems))?;
        let problems = returns.problems(&opened);
        if problems.iter().any(Problem::is_error) { Err(problems) } else { Ok((opened, returns)) }
    }

    /// Opens the campaign without its returns, and lists the problems that it would have with them.
    pub fn inspect(campaign: &Path, files: &ReturnFiles) -> Result<MonthWithReturns, Failure> {
        let upgraded = WorkbookSource::Stored(campaign).grid()?;
        let copy = upgraded.clone();
        let (opened, (checked, returns)) = rayon::join(
            || CampaignFile::read(copy, Strictness::Lenient),
            || {
                let (merged, returns) =
                    Self::merge(upgraded, WorkbookSource::Stored(campaign), files, Strictness::Strict);
                (merged.and_then(|mut merged| merged.check().map(|_| merged.problems())), returns)
            },
        );
        let mut opened = opened?;
        opened.check_players()?;
        let problems = returns.trace(checked.unwrap_or_else(|problems| problems));
        Ok((opened, returns, problems))
    }

    /// Merges the returns into the campaign. Any problems are not yet traced to the cells as they were typed.
    fn merge(
        mut upgraded: Upgraded,
        source: WorkbookSource,
        files: &ReturnFiles,
        strictness: Strictness,
    ) -> (Result<CampaignFile, Failure>, Self) {
        let mut returns = Self { inputs: vec![source.path().into()], ..Self::default() };
        let merged = returns.take_in(&mut upgraded, source, files);
        let opened = merged.and_then(|()| {
            let mut opened = CampaignFile::read(upgraded, strictness)?;
            opened.check_players()?;
            returns.complete(&mut opened, source, files)?;
            Ok(opened)
        });
        (opened, returns)
    }

    /// Sorts the returns, and puts the rows of those that count in the grid.
    fn take_in(
        &mut self,
        upgraded: &mut Upgraded,
        source: WorkbookSource,
        files: &ReturnFiles,
    ) -> Result<(), Failure> {
        let mut inbox = unpack::read(&files.all(), source.path(), form::READ_BACK);
        for file in &files.in_memory {
            inbox.add_bytes(&file.path, true, &file.bytes, form::READ_BACK);
        }
        self.inputs.append(&mut inbox.paths);
        if files.all().is_empty() && files.in_memory.is_empty() && files.lines.is_empty() {
            return Ok(());
        }
        // A faulty row may be about to be replaced. Any other fault is found again by the caller,
        // and until it is mended no stamp can be checked.
        let Ok(opened) = CampaignFile::read(upgraded.clone(), Strictness::Lenient) else {
            let arrivals = inbox.deliveries.into_iter().flat_map(|delivery| delivery.arrivals);
            self.sorted.problems = arrivals.filter_map(|arrival| arrival.workbook.err()).collect();
            return Ok(());
        };
        let history = files.history(&opened, source)?;
        self.sorted = sorting::sort(inbox, &history, files);
        self.merge_rows(&mut upgraded.grid, &history, files);
        Ok(())
    }

    /// Puts each player's form and lines in the grid, and notes the lines that are not carried out.
    fn merge_rows(&mut self, grid: &mut Grid, history: &FormHistory, files: &ReturnFiles) {
        let campaign = &history.now.campaign;
        let sorted = &self.sorted;
        let form_of = |player: &Player| sorted.returns.iter().find(|it| it.player.name == player.name);
        let mut players = Player::all(&campaign.state);
        players.retain(|player| {
            form_of(player).is_some() || sorted.lines_of(&player.name).any(LinesMail::has_requests)
        });
        let prepared = |player: &Player| {
            let returned = form_of(player);
            let origin = returned.map_or_else(|| history.last_shown_to(&player.name), |it| it.origin.clone());
            let form = returned.map(|it| it.form.renamed(&origin.renames_for(player, campaign)));
            let added = sorted.lines_of(&player.name).filter(|mail| mail.is_to_be_added());
            let lines: Vec<_> = added.map(|mail| mail.for_merge(files.is_collecting)).collect();
            (
                form,
                lines,
                campaign.names_known_to(player),
                history.rows_sent(&origin, player, returned.map(|it| &it.form)),
            )
        };
        let prepared: Vec<_> = players.iter().map(prepared).collect();
        let returns = players.iter().zip(&prepared).map(|(player, (form, lines, names, went_out))| {
            PlayerReturn { player, form: form.as_ref(), lines, names, went_out }
        });
        self.merged = form::merge(grid, campaign, &returns.collect::<Vec<_>>());

        let SortedReturns { returns, lines, problems, mail_texts, .. } = &mut self.sorted;
        for (player, MergeOutcome { rows_kept, slips }) in players.iter().zip(&self.merged.outcomes) {
            returns
                .iter_mut()
                .filter(|it| it.player.name == player.name)
                .for_each(|it| it.rows_kept = *rows_kept);
            let mut slips = slips.iter();
            for mail in lines.iter().filter(|mail| mail.is_from(&player.name)) {
                let slips = if mail.is_to_be_added() { slips.next() } else { None };
                let slips = slips.map_or(&[][..], Vec::as_slice);
                problems.extend(lines::problems(mail, slips, campaign, files));
                let owner = player.holdings().take(usize::from(!files.is_collecting));
                self.not_carried_out
                    .extend(owner.flat_map(|owner| lines::not_carried_out(mail, slips, owner)));
                // A line that cancels nothing is found to be a slip only now, and goes on Letters like any other.
                let is_new = |slip: &&SentLine| {
                    mail.lines.iter().any(|it| it.number == slip.number && !it.is_for_letters())
                };
                let as_text =
                    |slip: &SentLine| MailText { from: mail.player.clone(), text: slip.text.clone() };
                mail_texts.extend(slips.iter().take(MOST_LATE_SLIPS).filter(is_new).map(as_text));
            }
        }
    }

    /// Adds to the campaign what the returns bring besides their rows: letters, withheld offers and who has written.
    fn complete(
        &mut self,
        opened: &mut CampaignFile,
        source: WorkbookSource,
        files: &ReturnFiles,
    ) -> Result<(), Failure> {
        let has_an_accept =
            opened.campaign.submission.orders().iter().any(|it| matches!(it.action, Action::Accept(_)));
        let mut altered = Vec::new();
        if has_an_accept || !files.mail_texts.is_empty() {
            let history = files.history(opened, source)?;
            altered = offer_terms::altered(opened, &self.sorted, &history);
            let renamed = |mail: &MailText| MailText {
                from: history.todays_name(&Name::new(&mail.from)).to_string(),
                text: mail.text.clone(),
            };
            self.sorted.mail_texts.extend(files.mail_texts.iter().map(renamed));
        }
        if !altered.is_empty() {
            offer_terms::withhold(&mut opened.campaign_mut().state, &altered);
            opened.warnings.extend(altered.into_iter().map(|it| it.problem));
        }
        let written = remarks::letters(self.returns(), &self.sorted.mail_texts, &opened.campaign);
        if !written.is_empty() {
            letters::add(&mut opened.campaign_mut().state, written);
        }
        let submission = &mut opened.campaign.submission;
        submission.returned = self.sorted.heard_from().into_iter().collect();
        submission.unreadable.append(&mut self.not_carried_out);
        submission.have_written = self.sorted.mail_texts.iter().map(|mail| Name::new(&mail.from)).collect();
        Ok(())
    }

    /// Returns the place where each row of the returns that can't be understood was typed.
    pub fn unreadable_rows(&self, opened: &CampaignFile) -> Vec<Place> {
        let rows = opened.campaign.submission.unreadable.iter();
        let places = rows.filter_map(|it| self.merged.origin(&opened.layout.place(it.row, ORDER_COLUMNS)));
        places.filter_map(|(place, is_returned)| is_returned.then_some(place)).collect()
    }

    /// Lists the forms that count.
    pub fn returns(&self) -> &[Returned] {
        &self.sorted.returns
    }

    /// Returns every problem that has been found so far: the campaign's, and then each return's.
    pub fn problems(&self, opened: &CampaignFile) -> Vec<Problem> {
        self.trace(opened.problems())
    }

    fn trace(&self, problems: Vec<Problem>) -> Vec<Problem> {
        let traced = problems.into_iter().map(|problem| self.merged.trace(problem));
        self.in_order(traced.collect())
    }

    fn in_order(&self, mut problems: Vec<Problem>) -> Vec<Problem> {
        problems.extend(self.merged.warnings.iter().cloned());
        let in_return = |problem: &Problem| {
            let returned =
                self.returns().iter().position(|returned| problem.file() == Some(&returned.form.file))?;
            Some((returned, problem.place.sheet.clone(), problem.place.cell))
        };
        problems.sort_by_cached_key(in_return);
        problems.extend(self.sorted.problems.iter().cloned());
        problems
    }

    pub fn check(&self, opened: &mut CampaignFile) -> Result<Rehearsal, Failure> {
        opened.check().map_err(|problems| self.trace(problems))
    }

    /// Resolves the month, and makes each Source in the Log name the cell and the file that its order was typed in.
    pub fn resolve(&self, opened: &mut CampaignFile) -> Result<List<RealmId, Accounts>, Failure> {
        let accounts = opened.resolve().map_err(|problems| self.trace(problems))?;
        if self.merged.outcomes.is_empty() {
            return Ok(accounts);
        }
        for source in opened.campaign.log.iter_mut().filter_map(|row| row.source.as_mut()) {
            let state::LogSource::Row(row) = *source else { continue };
            if let Some((place, is_returned)) = self.merged.origin(&opened.layout.place(row, ORDER_COLUMNS)) {
                let file = if is_returned { place.file.as_deref().map(name_of) } else { None };
                *source = state::LogSource::Cell(Place { file, ..place }.to_string().into());
            }
        }
        Ok(accounts)
    }
}
