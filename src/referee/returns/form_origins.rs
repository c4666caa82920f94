//! Finds the month as it was when a form was made, and compares it with the month as it is now.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Failure, Month, Name, digest};
use crate::formats::grid::Grid;
use crate::formats::{self, Output, name_of};
use crate::game::campaign::{CampaignData, Player};
use crate::player::form::{self, BaselineCopy, SentRows};
use crate::player::view::PlayerView;
use crate::referee::campaign_file::{CampaignFile, Edition, Editions, SendAttempt, WorkbookSource, stem_of};
use crate::tables::reapply_edits::{Rename, Renames};
use crate::tables::{self, OutputBook, Strictness};

/// One of the month's workbooks, which `redo` may have made without yet writing it.
#[derive(Clone)]
pub enum MonthWorkbook {
    Stored(PathBuf),
    Made(Arc<Output>),
}

/// A workbook of this month as the program wrote it.
#[derive(Clone)]
pub struct WrittenWorkbook {
    pub workbook: MonthWorkbook,
    /// The workbook that `collect` read, if `collect` wrote this one.
    pub collect_input: Option<MonthWorkbook>,
}

/// An earlier copy of the month, and what has been renamed since.
pub struct EarlierCopy {
    grid: Grid,
    pub campaign: CampaignData,
    pub renames: Renames,
}

/// The workbook that a form was made from.
#[derive(Clone)]
pub enum FormOrigin {
    /// The form was made from the workbook as it is now, as far as the form's player can tell.
    Current,
    Earlier(Arc<EarlierCopy>),
    Unknown,
}

impl FormOrigin {
    /// Returns the renames since the form was made that touch the player's rows, and none of another realm's units.
    pub fn renames_for(&self, player: &Player, campaign: &CampaignData) -> Renames {
        let Self::Earlier(earlier) = self else { return Renames::default() };
        for_player(&earlier.renames, player, campaign)
    }
}

fn for_player(renames: &Renames, player: &Player, campaign: &CampaignData) -> Renames {
    let is_theirs = |realm: &Name| player.realms.iter().any(|&id| campaign.state.realms[id].name == *realm);
    renames.only(|Rename { realm, .. }| realm.is_empty() || realm.iter().any(is_theirs))
}

/// Finds the workbooks that the month's forms were made from. Each is opened once, and only if a return needs it.
pub struct FormHistory<'a> {
    pub now: &'a CampaignFile,
    source: WorkbookSource<'a>,
    pub archive: Option<&'a Editions>,
    pub editions: Vec<Edition>,
    as_written: &'a [WrittenWorkbook],
    attempts: OnceCell<Vec<SendAttempt>>,
    digest: OnceCell<Option<String>>,
    book: OnceCell<Option<OutputBook>>,
    /// The copies that have been opened so far, by the digests of their files.
    opened: RefCell<HashMap<String, FormOrigin>>,
}

impl<'a> FormHistory<'a> {
    pub fn new(
        now: &'a CampaignFile,
        source: WorkbookSource<'a>,
        archive: Option<&'a Editions>,
        as_written: &'a [WrittenWorkbook],
    ) -> Result<Self, Failure> {
        let editions = archive.map(|it| it.of_month(now.campaign.state.month, &now.campaign)).transpose()?;
        Ok(Self {
            now,
            source,
            archive,
            editions: editions.unwrap_or_default(),
            as_written,
            attempts: OnceCell::new(),
            digest: OnceCell::new(),
            book: OnceCell::new(),
            opened: RefCell::default(),
        })
    }

    /// Lists the attempts to send this month's mails, oldest first.
    pub fn attempts(&self) -> &[SendAttempt] {
        let month = self.now.campaign.state.month;
        self.attempts.get_or_init(|| self.archive.map(|archive| archive.attempts(month)).unwrap_or_default())
    }

    /// Lists the campaign's months up to this one. History has those that an older release recorded no mails for.
    pub fn months(&self) -> Vec<Month> {
        let campaign = &self.now.campaign;
        let now = campaign.state.month;
        let mut months = self.archive.map(Editions::months).unwrap_or_default();
        months.extend(campaign.history.iter().map(|row| row.month).chain([now]));
        months.retain(|&month| month <= now);
        months.sort();
        months.dedup();
        months
    }

    /// Returns the present name of a player, whom the referee may have renamed since their report went.
    pub fn todays_name(&self, name: &Name) -> Name {
        if Player::all(&self.now.campaign.state).iter().any(|player| player.name == *name) {
            return name.clone();
        }
        match self.last_shown_to(name) {
            FormOrigin::Earlier(earlier) => earlier.renames.player(name),
            FormOrigin::Current | FormOrigin::Unknown => name.clone(),
        }
    }

    /// Returns the Edition of the last form that was made for the player.
    pub fn last_edition_for(&self, player: &Name) -> Option<String> {
        let mails = self.editions.iter().flat_map(|edition| &edition.mails);
        mails.rev().filter(|mail| Name::new(&mail.player) == *player).find_map(|mail| mail.form.clone())
    }

    /// Whether the campaign has this name, or had it when a form was made this month or last month.
    pub fn was_called(&self, name: &Name) -> bool {
        let campaign = &self.now.campaign;
        let is_its = |edition: &Edition| Name::new(&edition.campaign) == *name;
        let in_last_month = |archive: &Editions| {
            let last = archive.months().into_iter().rfind(|&month| month < campaign.state.month);
            last.and_then(|month| archive.of_month(month, campaign).ok())
                .is_some_and(|it| it.iter().any(is_its))
        };
        let stem = stem_of(name.as_str(), campaign.state.month);
        Name::new(&campaign.name) == *name
            || self.editions.iter().any(is_its)
            || name_of(self.source.path()).starts_with(&stem)
            || self.archive.is_some_and(|it| it.as_written(&stem).exists() || in_last_month(it))
    }

    /// Finds the workbook that a form was made from, by the `edition` on its Stamp. Forms of older releases have no
    /// edition, and are taken to come from the workbook as `hexreeve turn` wrote it.
    pub fn origin(&self, edition: Option<&str>) -> FormOrigin {
        let made_it = |record: &&Edition| match edition {
            Some(edition) => record.mails.iter().any(|mail| mail.form.as_deref() == Some(edition)),
            None => record.is_adopted,
        };
        self.workbook_of(self.editions.iter().find(made_it))
    }

    /// Finds the workbook that the player's form was last made from.
    pub fn last_shown_to(&self, player: &Name) -> FormOrigin {
        let has_theirs = |record: &&Edition| {
            record.is_adopted
                || record.mails.iter().any(|mail| mail.form.is_some() && Name::new(&mail.player) == *player)
        };
        // A campaign's first month has no copy as a turn wrote it, so for a renamed player its first edition serves.
        let first = || if self.as_written.is_empty() { self.editions.first() } else { None };
        self.workbook_of(self.editions.iter().rfind(has_theirs).or_else(first))
    }

    /// Lists the players who have been renamed this month, each by their old name and their new one.
    pub fn renamed_players(&self) -> Vec<[Name; 2]> {
        let FormOrigin::Earlier(earlier) = self.last_shown_to(&Name::default()) else { return Vec::new() };
        let names = Player::all(&earlier.campaign.state)
            .into_iter()
            .map(|old| [old.name.clone(), earlier.renames.player(&old.name)]);
        names.filter(|[old, new]| old != new).collect()
    }

    fn workbook_of(&self, edition: Option<&Edition>) -> FormOrigin {
        let snapshot = edition.and_then(|edition| edition.workbook.as_ref());
        match (snapshot.zip(self.archive), self.as_written.first()) {
            (Some((snapshot, _)), _) if self.own_digest() == Some(&snapshot.digest) => FormOrigin::Current,
            (Some((snapshot, archive)), _) => self.open(&MonthWorkbook::Stored(archive.locate(snapshot))),
            (None, Some(WrittenWorkbook { workbook, collect_input: None })) => self.open(workbook),
            (None, _) => FormOrigin::Unknown,
        }
    }

    /// Works out which of the campaign's rows went out on the player's form, and in their report.
    pub fn rows_sent(&self, origin: &FormOrigin, player: &Player, form: Option<&form::Form>) -> SentRows {
        let campaign = &self.now.campaign;
        let earlier = match origin {
            FormOrigin::Earlier(earlier) => earlier,
            FormOrigin::Current => return SentRows::All,
            FormOrigin::Unknown => {
                let Some(form) = form else { return SentRows::All };
                let as_it_would_go = form::edition_of(&form::book(&PlayerView::new(campaign, player)).grid);
                return if form.edition == as_it_would_go { SentRows::All } else { SentRows::Unknown };
            }
        };
        let mut copies = vec![(earlier.clone(), None)];
        for WrittenWorkbook { workbook, collect_input } in self.as_written {
            let input = collect_input.as_ref().and_then(|it| Some(it.source().grid().ok()?.grid));
            match self.open(workbook) {
                FormOrigin::Earlier(written) => copies.push((written, input)),
                FormOrigin::Current if input.is_none() => return SentRows::All,
                FormOrigin::Current => copies.extend(self.read(workbook).map(|it| (Arc::new(it), input))),
                FormOrigin::Unknown => {}
            }
        }
        let baselines = copies.iter().map(|(copy, input)| BaselineCopy {
            grid: &copy.grid,
            renames: for_player(&copy.renames, player, campaign),
            collect_input: input.as_ref(),
        });
        SentRows::in_copies(&baselines.collect::<Vec<_>>(), origin.renames_for(player, campaign))
    }

    fn own_digest(&self) -> Option<&String> {
        self.digest.get_or_init(|| self.source.digest()).as_ref()
    }

    fn open(&self, workbook: &MonthWorkbook) -> FormOrigin {
        let Some(digest) = workbook.source().digest() else { return FormOrigin::Unknown };
        if self.own_digest() == Some(&digest) {
            return FormOrigin::Current;
        }
        let read = || {
            self.read(workbook).map_or(FormOrigin::Unknown, |earlier| FormOrigin::Earlier(Arc::new(earlier)))
        };
        self.opened.borrow_mut().entry(digest).or_insert_with(read).clone()
    }

    fn read(&self, workbook: &MonthWorkbook) -> Option<EarlierCopy> {
        let upgraded = workbook.source().grid().ok()?;
        let grid = upgraded.grid.clone();
        let CampaignFile { campaign, layout, .. } = CampaignFile::read(upgraded, Strictness::Lenient).ok()?;
        let book = |campaign, layout| tables::write(campaign, layout).ok().map(|(book, _)| book);
        let now = self.book.get_or_init(|| book(&self.now.campaign, &self.now.layout)).as_ref()?;
        let renames = Renames::between(&book(&campaign, &layout)?, now);
        Some(EarlierCopy { grid, campaign, renames })
    }
}

impl MonthWorkbook {
    pub fn source(&self) -> WorkbookSource<'_> {
        match self {
            Self::Stored(path) => WorkbookSource::Stored(path),
            Self::Made(output) => WorkbookSource::Made(output),
        }
    }
}

impl WorkbookSource<'_> {
    /// Returns the digest of the workbook's bytes. A folder of CSV files has none.
    pub fn digest(self) -> Option<String> {
        match self {
            Self::Stored(path) => digest_of(path),
            Self::Made(output) => Some(output.digest()),
        }
    }
}

pub fn digest_of(path: &Path) -> Option<String> {
    formats::bytes_of(path).ok().map(|bytes| digest(&[&bytes]))
}
