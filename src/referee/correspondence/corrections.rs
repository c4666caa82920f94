//! Tells whether a player's report is still what they were sent, and how it differs if it is not.
//!
//! The workbook that a report went out from is in the archive. Both reports are made afresh, by today's program and
//! with the player's own orders left out, so neither a new release nor a typed order makes a correction.

use std::collections::{HashMap, HashSet};

use super::mail_record::{MailKey, MailRecord, MailState};
use crate::base::{Name, tidy};
use crate::game::campaign::{CampaignData, Player};
use crate::mail::compose::reports::{self, Correction};
use crate::player::form;
use crate::player::view::ReportView;
use crate::referee::campaign_file::{
    CampaignFile, Editions, MailKind, Packet, SendAttempt, SendProgress, Snapshot,
};
use crate::tables::Strictness;

/// A campaign with and without its orders, from which a player's report can be made and compared.
pub struct ReportSource {
    with_orders: CampaignData,
    without_orders: CampaignData,
}

impl ReportSource {
    pub fn new(with_orders: CampaignData) -> Self {
        let mut without_orders = with_orders.clone();
        without_orders.submission.withdraw_orders();
        without_orders.state.voyages.iter_mut().for_each(|voyage| voyage.purchases.clear());
        Self { with_orders, without_orders }
    }

    /// Returns a player's view with their orders and without them, or `None` if no player has that name.
    fn views(&self, name: &Name) -> Option<[ReportView; 2]> {
        let player = Player::all(&self.with_orders.state).into_iter().find(|player| player.name == *name)?;
        Some([&self.with_orders, &self.without_orders].map(|campaign| ReportView::new(campaign, &player)))
    }

    /// Works out how a player's report differs from the one that `before` gave them.
    pub fn change_since(&self, before: &Self, player: &Name) -> ReportChange {
        let (Some([old, old_bare]), Some([new, new_bare])) = (before.views(player), self.views(player))
        else {
            return ReportChange::Addressee;
        };
        let lines = |view: &ReportView| -> Vec<String> {
            let [text, _] = reports::report_texts(view);
            text.lines().map(|line| line.trim_start_matches(['-', '!', ' ']).into()).collect()
        };
        let [old_lines, new_lines] = [&old_bare, &new_bare].map(lines);
        let tables = form::changed_tables(&old_bare.view, &new_bare.view);
        if old_lines == new_lines && tables.is_none() {
            return if old.view.email == new.view.email {
                ReportChange::None
            } else {
                ReportChange::Addressee
            };
        }
        // A line is quoted only as the player really has it, with their orders counted in.
        let only_in = |own: &[String], other: &[String], with_orders: &ReportView| {
            let real_lines = lines(with_orders);
            let mut seen = HashSet::new();
            let own = own.iter().filter(|line| !other.contains(line) && real_lines.contains(line));
            own.filter(|line| seen.insert(*line)).cloned().collect()
        };
        ReportChange::Told(Correction {
            new_lines: only_in(&new_lines, &old_lines, &new),
            old_lines: only_in(&old_lines, &new_lines, &old),
            tables: tables.unwrap_or_default(),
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
    now: Option<ReportSource>,
    /// The workbooks that reports were sent from, by the digests of their files. An unreadable one is `None`.
    earlier: HashMap<String, Option<ReportSource>>,
}

impl<'a> CorrectionCheck<'a> {
    pub fn new(
        campaign: &'a CampaignData,
        digest: String,
        editions: &'a Editions,
        record: &'a MailRecord,
    ) -> Self {
        Self { campaign, digest, editions, record, now: None, earlier: HashMap::new() }
    }

    /// Marks each packet as corrected if its player has been sent a report that said something else.
    pub fn mark_all(mut self, packets: Vec<Packet>) -> Vec<Packet> {
        packets.into_iter().map(|packet| self.mark(packet).0).collect()
    }

    /// Marks one packet as corrected if need be, and says whether the packet as it is now has been sent.
    pub fn mark(&mut self, packet: Packet) -> (Packet, MailState) {
        let player = packet.mail.addressee.clone();
        let key = MailKey { month: self.campaign.state.month, kind: MailKind::Report, player };
        let mut state = None;
        for sent in self.record.attempts_at(&key).rev() {
            state.get_or_insert(match self.change_since(sent, &packet) {
                ReportChange::None if sent.progress == SendProgress::Begun => MailState::InDoubt,
                ReportChange::None => MailState::Sent,
                ReportChange::Addressee => MailState::Unsent,
                ReportChange::Told(correction) => {
                    let corrected = packet.with_mail(|mail| reports::corrected(mail, &correction));
                    return (corrected, state.unwrap_or(MailState::Changed));
                }
            });
        }
        (packet, state.unwrap_or(MailState::Unsent))
    }

    fn change_since(&mut self, sent: &SendAttempt, packet: &Packet) -> ReportChange {
        let Some(snapshot) = sent.workbook.clone().or_else(|| self.made_by_an_older_release(packet)) else {
            return ReportChange::None;
        };
        if snapshot.digest == self.digest {
            return ReportChange::None;
        }
        let open = || CampaignFile::open(&self.editions.locate(&snapshot), Strictness::Lenient);
        let earlier = self.earlier.entry(snapshot.digest.clone());
        let earlier = earlier.or_insert_with(|| open().ok().map(|opened| ReportSource::new(opened.campaign)));
        let now = self.now.get_or_insert_with(|| ReportSource::new(self.campaign.clone()));
        // If the archive's copy is gone, nothing shows that the player has had this report.
        let Some(earlier) = earlier else { return ReportChange::Addressee };
        now.change_since(earlier, &packet.mail.addressee)
    }

    /// Formats 1 and 2 didn't record which workbook a report came from, so this assumes the one that the turn wrote.
    /// `None` means that no correction is due: there is no copy to compare, or the old draft matches this report.
    fn made_by_an_older_release(&self, packet: &Packet) -> Option<Snapshot> {
        let (texts, snapshot) = self.editions.unrecorded(self.campaign).ok()?;
        if texts.iter().any(|text| tidy(text) == tidy(&packet.mail.text)) { None } else { snapshot }
    }
}
