//! Tells whether a player's report is still what they were sent, and how it differs if it is not.
//!
//! The workbook that a report went out from is in the archive. Both reports are made afresh, by today's program and
//! with the player's own orders left out, so neither a new release nor a typed order makes a correction.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use rayon::prelude::*;

use super::mail_record::{MailKey, MailRecord, MailState};
use crate::base::{Name, tidy};
use crate::game::campaign::{CampaignData, Player};
use crate::mail::compose::reports::{self, Correction};
use crate::player::form;
use crate::player::view::ReportView;
use crate::referee::campaign_file::{
    CampaignFile, Editions, MailKind, Packet, SendAttempt, SendProgress, Snapshot,
};
use crate::referee::folder::ArchivedCopy;
use crate::tables::Strictness;
use crate::tables::told::RuleChanges;

/// A campaign with and without its orders, from which a player's report can be made and compared.
pub struct ReportSource {
    with_orders: CampaignData,
    without_orders: CampaignData,
    players: Vec<Player>,
    rule_changes: RuleChanges,
}

impl ReportSource {
    pub fn new(with_orders: CampaignData) -> Self {
        let mut without_orders = with_orders.clone();
        without_orders.submission.withdraw_orders();
        without_orders.state.voyages.iter_mut().for_each(|voyage| voyage.purchases.clear());
        let rule_changes = RuleChanges::find(&with_orders);
        Self { players: Player::all(&with_orders.state), rule_changes, with_orders, without_orders }
    }

    /// Returns a player's view with their orders or without them, or `None` if no player has that name.
    fn view(&self, name: &Name, campaign: fn(&Self) -> &CampaignData) -> Option<ReportView> {
        let player = self.players.iter().find(|player| player.name == *name)?;
        Some(ReportView::with_rule_changes(campaign(self), player, &self.rule_changes))
    }

    /// Works out how a player's report differs from the one that `before` gave them.
    pub fn change_since(&self, before: &Self, player: &Name) -> ReportChange {
        let [Some(old_bare), Some(new_bare)] =
            [before, self].map(|it| it.view(player, |it| &it.without_orders))
        else {
            return ReportChange::Addressee;
        };
        let lines = |view: &ReportView| -> Vec<String> {
            reports::report_text(view)
                .lines()
                .map(|line| line.trim_start_matches(['-', '!', ' ']).into())
                .collect()
        };
        let [old_lines, new_lines] = [&old_bare, &new_bare].map(lines);
        let tables = form::changed_tables(&old_bare.view, &new_bare.view);
        if old_lines == new_lines && tables.is_none() {
            return if old_bare.view.email == new_bare.view.email {
                ReportChange::None
            } else {
                ReportChange::Addressee
            };
        }
        // A line is quoted only as the player really has it, with their orders counted in.
        let only_in = |own: &[String], other: &[String], source: &Self| {
            let real_lines =
                source.view(player, |it| &it.with_orders).as_ref().map(lines).unwrap_or_default();
            let mut seen = HashSet::new();
            let own = own.iter().filter(|line| !other.contains(line) && real_lines.contains(line));
            own.filter(|line| seen.insert(*line)).cloned().collect()
        };
        ReportChange::Told(Correction {
            new_lines: only_in(&new_lines, &old_lines, self),
            old_lines: only_in(&old_lines, &new_lines, before),
            tables: tables.unwrap_or_default(),
            voids_the_form: !old_bare.view.stamp.is_made_from(&self.with_orders.seed),
        })
    }
}

pub enum ReportChange {
    None,
    /// The report says the same, but it is for an address or a player that has not had it.
    Addressee,
    Told(Correction),
}

/// Compares a month's reports with those that have been sent, to find which are corrections.
pub struct CorrectionCheck<'a> {
    campaign: &'a CampaignData,
    /// The digest of the workbook's file.
    digest: String,
    editions: &'a Editions,
    record: &'a MailRecord,
    already_read: Option<&'a ArchivedCopy>,
}

impl<'a> CorrectionCheck<'a> {
    pub fn new(
        campaign: &'a CampaignData,
        digest: String,
        editions: &'a Editions,
        record: &'a MailRecord,
    ) -> Self {
        Self { campaign, digest, editions, record, already_read: None }
    }

    /// Gives the check a workbook of the archive that has been read already, so that it isn't read again.
    pub(super) fn reusing(self, already_read: Option<&'a ArchivedCopy>) -> Self {
        Self { already_read, ..self }
    }

    /// Marks each packet as corrected if its player has been sent a report that said something else.
    pub fn mark_all(&self, packets: Vec<Packet>) -> Vec<Packet> {
        let states = self.states(packets.iter().map(|packet| &packet.mail.addressee));
        packets
            .into_iter()
            .zip(states)
            .map(|(packet, (_, correction))| packet.corrected(correction.as_ref()))
            .collect()
    }

    /// Says for each player whether their report as it is now has been sent, and how it corrects one that has.
    pub fn states<'n>(
        &self,
        players: impl Iterator<Item = &'n Name>,
    ) -> Vec<(MailState, Option<Correction>)> {
        let month = self.campaign.state.month;
        let attempts = |player: &'n Name| {
            let key = MailKey { month, kind: MailKind::Report, player: player.clone() };
            (player, self.record.attempts_at(&key).rev().collect())
        };
        let attempts: Vec<(&Name, Vec<&SendAttempt>)> = players.map(attempts).collect();
        let unrecorded = LazyCell::new(|| self.editions.unrecorded(self.campaign).unwrap_or_default());
        let mut sources = Vec::new();
        for (player, attempts) in &attempts {
            let source = |sent: &&SendAttempt| {
                sent.workbook.clone().or_else(|| self.made_by_an_older_release(player, &unrecorded))
            };
            sources.extend(attempts.iter().map(|sent| (*player, source(sent))));
        }
        let mut changes = self.changes_since(&sources).into_iter();
        let state = |(_, attempts): &(_, Vec<&SendAttempt>)| {
            let mut state = None;
            let mut correction = None;
            for (sent, change) in attempts.iter().zip(changes.by_ref()) {
                state.get_or_insert(match change {
                    ReportChange::None if sent.progress == SendProgress::Begun => MailState::InDoubt,
                    ReportChange::None => MailState::Sent,
                    ReportChange::Addressee => MailState::Unsent,
                    ReportChange::Told(told) => {
                        correction.get_or_insert(told);
                        MailState::Changed
                    }
                });
            }
            (state.unwrap_or(MailState::Unsent), correction)
        };
        attempts.iter().map(state).collect()
    }

    /// Works out how each player's report has changed since it was made from the workbook that is given with their name.
    pub fn changes_since(&self, sources: &[(&Name, Option<Snapshot>)]) -> Vec<ReportChange> {
        let mut earlier: HashMap<&str, Option<ReportSource>> = HashMap::new();
        for snapshot in sources.iter().filter_map(|(_, it)| it.as_ref()).filter(|it| it.digest != self.digest)
        {
            earlier.entry(&snapshot.digest).or_insert_with(|| self.archived(snapshot).map(ReportSource::new));
        }
        let now = LazyLock::new(|| ReportSource::new(self.campaign.clone()));
        let change = |(player, snapshot): &(&Name, Option<Snapshot>)| {
            match snapshot.as_ref().and_then(|snapshot| earlier.get(&*snapshot.digest)) {
                None => ReportChange::None,
                // If the archive's copy is gone, nothing shows that the player has had this report.
                Some(None) => ReportChange::Addressee,
                Some(Some(earlier)) => now.change_since(earlier, player),
            }
        };
        sources.par_iter().map(change).collect()
    }

    fn archived(&self, snapshot: &Snapshot) -> Option<CampaignData> {
        let path = self.editions.locate(snapshot);
        match self.already_read {
            Some(copy) if copy.path == path => Some(copy.campaign.clone()),
            _ => CampaignFile::open(&path, Strictness::Lenient).ok().map(|opened| opened.campaign),
        }
    }

    /// Formats 1 and 2 didn't record which workbook a report came from, so this assumes the one that the turn wrote.
    /// `None` means that no correction is due: there is no copy to compare, or the old draft matches this report.
    fn made_by_an_older_release(
        &self,
        player: &Name,
        (texts, snapshot): &(Vec<String>, Option<Snapshot>),
    ) -> Option<Snapshot> {
        let player = Player::called(player, &self.campaign.state).ok()?;
        let report = tidy(&reports::report_text(&ReportView::new(self.campaign, &player)));
        if texts.iter().any(|text| tidy(text) == report) { None } else { snapshot.clone() }
    }
}
