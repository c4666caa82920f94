//! Decides whose each workbook of the inbox is, and whether it can be read.

use std::path::PathBuf;

use super::form_origins::{FormHistory, FormOrigin};
use super::unread;
use crate::base::{Code, Name, Place, Problem, file_slug};
use crate::formats::grid::Grid;
use crate::formats::name_of;
use crate::game::campaign::{CampaignData, Player};
use crate::mail::compose::receipt::Rejection;
use crate::mail::unpack::{Arrival, Delivery, Unopened};
use crate::mail::{Author, Postmark};
use crate::player::form::{self, Form, edition_of, stamp_of};
use crate::player::view::{PlayerView, Stamp};
use crate::tables::schema::tables::{CAMPAIGN, ORDERS, PURCHASES};

/// One thing that came to the inbox: a workbook, or else all the rest of one delivery.
pub struct InboxItem<'a> {
    /// The index of the item's delivery among the inbox's deliveries.
    pub delivery: usize,
    pub path: PathBuf,
    /// The name that messages give to the item.
    pub file: String,
    /// The postmark of the mail that reached the referee, if the item came in a mail.
    pub postmark: Option<Postmark>,
    /// The index of the mail that the item is attached to, and the postmark of the innermost mail that a person sent.
    pub dated: Option<(usize, Postmark)>,
    /// Whether the item is one player's form that came from another player's address.
    pub is_from_another: bool,
    pub origin: FormOrigin,
    /// The player's name on the workbook's Stamp, whether or not the Stamp is genuine.
    pub stamped: Option<Name>,
    /// The player whose item this is, known by the form's token, or else by the address that the item came from.
    pub player: Option<&'a Player>,
    pub form: Result<Form, FormFault>,
    /// Whether this return has taken the place of a different one from the same player.
    pub is_second_thought: bool,
}

/// The reasons why an item of the inbox is not a form that counts.
pub struct FormFault {
    /// The problems to show to the referee.
    pub problems: Vec<Problem>,
    pub verdict: FormVerdict,
}

/// Says what a player is to be told about an item that doesn't count.
pub enum FormVerdict {
    /// The item is a return that doesn't count.
    Rejected(Rejection),
    /// The item is a mail that has no return.
    Lacking(MissingForm),
    /// The player is told nothing, since the item came beside a return or in no mail.
    Aside,
}

/// Says why a mail brought no orders. The later a variant is, the more surely the mail was meant to bring some.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingForm {
    Attachment,
    Untouched,
    /// Another player has mailed this player's form, and that copy gives way to the player's own.
    FromAnother,
    Unopened(Unopened),
}

impl FormFault {
    pub fn rejected(rejection: Rejection, problem: Problem) -> Self {
        Self { problems: vec![problem], verdict: FormVerdict::Rejected(rejection) }
    }
}

impl InboxItem<'_> {
    pub fn is_a_return(&self) -> bool {
        self.form.as_ref().err().is_none_or(|faulty| matches!(faulty.verdict, FormVerdict::Rejected(_)))
    }

    pub fn is_for_another_month(&self) -> bool {
        matches!(self.form, Err(FormFault { verdict: FormVerdict::Rejected(Rejection::OtherMonth(_)), .. }))
    }

    pub fn is_filled_in(&self) -> bool {
        self.form.as_ref().is_ok_and(Form::is_filled_in)
    }

    pub fn date(&self) -> Option<&Postmark> {
        self.dated.as_ref().map(|(_, postmark)| postmark).or(self.postmark.as_ref())
    }

    pub fn is_later_than(&self, other: Option<&Postmark>) -> bool {
        self.date().zip(other).is_some_and(|(own, other)| own.is_later_than(other))
    }
}

pub struct Judge<'a> {
    pub campaign: &'a CampaignData,
    pub players: &'a [Player],
    pub history: &'a FormHistory<'a>,
}

/// Whether a workbook looks like a player's form: it has a Stamp, or a form's sheets and no Campaign sheet.
fn may_be_a_form(grid: &Grid) -> bool {
    let has = |sheet| grid.sheet(sheet).is_some();
    stamp_of(grid).is_some() || (has(ORDERS.sheet) || has(PURCHASES.sheet)) && !has(CAMPAIGN.sheet)
}

impl<'a> Judge<'a> {
    /// Returns an item that stands for a whole delivery, and that has no form and no problem as yet.
    fn blank_item(&self, number: usize, delivery: &Delivery) -> InboxItem<'a> {
        let sender = delivery.words.iter().find_map(|mail| self.sender(&mail.postmark));
        InboxItem {
            delivery: number,
            path: delivery.path.clone(),
            file: delivery.file.clone(),
            postmark: delivery.postmark.clone(),
            dated: None,
            is_from_another: false,
            origin: FormOrigin::Unknown,
            stamped: None,
            player: sender.or_else(|| self.sender(delivery.postmark.as_ref()?)),
            form: Err(FormFault { problems: Vec::new(), verdict: FormVerdict::Aside }),
            is_second_thought: false,
        }
    }

    /// Returns the item for a text file of a player's that can't be read.
    pub fn unreadable_text(
        &self,
        number: usize,
        delivery: &Delivery,
        player: &'a Player,
        problem: Problem,
    ) -> InboxItem<'a> {
        InboxItem {
            player: Some(player),
            form: Err(unreadable(problem)),
            ..self.blank_item(number, delivery)
        }
    }

    /// Returns an item for each workbook of the delivery.
    pub fn workbooks(&self, number: usize, delivery: &mut Delivery) -> Vec<InboxItem<'a>> {
        let is_stray =
            |it: &mut Arrival| !delivery.is_named && !it.workbook.as_ref().ok().is_none_or(may_be_a_form);
        let strays = delivery.arrivals.extract_if(.., is_stray);
        delivery.unopened.extend(strays.map(|stray| (Unopened::Unstamped, stray.name)));
        let arrivals = std::mem::take(&mut delivery.arrivals);
        let delivery = &*delivery;
        let mut all = Vec::new();
        for Arrival { file, mail, workbook, .. } in arrivals {
            let mut one = InboxItem { file, ..self.blank_item(number, delivery) };
            one.form = workbook.map_err(unreadable).and_then(|grid| self.form(&grid, &mut one));
            let route: Vec<&Postmark> = delivery.route_of(mail).collect();
            one.dated =
                mail.zip(route.iter().find(|it| it.author != Author::Ourselves).map(|&it| it.clone()));
            let is_from =
                |player: &Player, it: &Postmark| it.is_from(&player.addresses(&self.campaign.state));
            let last_hand = route.iter().rfind(|it| self.players.iter().any(|player| is_from(player, it)));
            one.is_from_another = last_hand.zip(one.player).is_some_and(|(it, owner)| !is_from(owner, it));
            // A player may fill in the form where it lies, and then forward the mail that it came in.
            let is_only_ours =
                route.first().is_some_and(|it| it.author == Author::Ourselves) && !one.is_filled_in();
            if let Some(postmark) = &mut one.postmark
                && is_only_ours
                && postmark.author == Author::Person
            {
                postmark.author = Author::Ourselves;
            }
            all.push(one);
        }
        all
    }

    /// Returns an item for all that a delivery has besides its `workbooks`, if there is anything to report. `has_lines`
    /// says that its words give orders.
    pub fn the_rest(
        &self,
        number: usize,
        delivery: &Delivery,
        workbooks: &[InboxItem],
        has_lines: bool,
    ) -> Option<InboxItem<'a>> {
        let blank = self.blank_item(number, delivery);
        let forms: Vec<Option<&Form>> = workbooks.iter().map(|it| it.form.as_ref().ok()).collect();
        let is_a_players = blank.player.or_else(|| self.guess(&delivery.file)).is_some();
        let (problems, stand_in) = unread::problems(delivery, &forms, is_a_players, has_lines);
        let has_no_orders = forms.iter().all(|form| form.is_some_and(Form::is_untouched));
        let verdict = match stand_in {
            Some(kind) if has_no_orders && delivery.postmark.is_some() => {
                FormVerdict::Lacking(MissingForm::Unopened(kind))
            }
            None if forms.is_empty() && delivery.postmark.is_some() && !has_lines => {
                FormVerdict::Lacking(MissingForm::Attachment)
            }
            _ => FormVerdict::Aside,
        };
        (!problems.is_empty()).then_some(InboxItem { form: Err(FormFault { problems, verdict }), ..blank })
    }

    /// Reads a workbook as a form, and notes in `item` whose it is and what it was made from.
    fn form(&self, grid: &Grid, item: &mut InboxItem<'a>) -> Result<Form, FormFault> {
        let Some(stamp) = stamp_of(grid) else {
            let cause = "this is not a player's workbook, or its Stamp sheet has been changed or removed";
            let cure = "have the orders typed into the workbook that was sent out";
            return Err(unreadable(Problem::error(Code::NotAReturn, Place::file(&grid.file), cause, cure)));
        };
        let mut name = stamp.player.clone();
        if stamp.month == self.campaign.state.month && self.history.was_called(&stamp.campaign) {
            item.origin = self.history.origin(edition_of(grid).as_deref());
        }
        if let FormOrigin::Earlier(earlier) = &item.origin {
            name = earlier.renames.player(&name);
        }
        item.stamped = Some(name.clone());
        let owner = match self.player(&stamp, &name, &grid.file) {
            Ok(owner) => owner,
            Err(problem) if problem.code == Code::StaleReturn => {
                item.player = self.players.iter().find(|player| player.name == name).or(item.player);
                return Err(FormFault::rejected(Rejection::OtherMonth(stamp.month), problem));
            }
            Err(problem) => return Err(unreadable(problem)),
        };
        item.player = Some(owner);
        let needed = [!owner.realms.is_empty(), !owner.corporations.is_empty()];
        let form = Form::read(grid, needed).map_err(|faults| spoilt(owner, faults))?;
        let as_sent = || {
            let then = if let FormOrigin::Earlier(earlier) = &item.origin {
                &earlier.campaign
            } else {
                self.campaign
            };
            let player = Player::all(&then.state).into_iter().find(|player| player.name == stamp.player);
            player.map(|player| form::book(&PlayerView::new(then, &player)).grid).unwrap_or_default()
        };
        let missing = form.missing_columns(as_sent);
        if missing.is_empty() {
            Ok(form.with_lines_read(self.campaign, owner))
        } else {
            Err(spoilt(owner, missing))
        }
    }

    /// Checks a Stamp's campaign, token and month, and finds its player. `name` is what that player is called now.
    fn player(&self, stamp: &Stamp, name: &Name, file: &str) -> Result<&'a Player, Problem> {
        let Stamp { campaign, month, .. } = stamp;
        let is_genuine = stamp.is_made_from(&self.campaign.seed);
        let now = self.campaign.state.month;
        let is_ours =
            *campaign == Name::new(&self.campaign.name) || is_genuine && self.history.was_called(campaign);
        let afresh = "send them a fresh form from `hexreeve players`";
        let (code, cause, cure) = match self.players.iter().find(|player| player.name == *name) {
            _ if !is_ours => (
                Code::ForeignReturn,
                format!("{name}'s return is for the campaign \"{campaign}\", not \"{}\"", self.campaign.name),
                "move it out of the way".into(),
            ),
            _ if !is_genuine => (
                Code::BadToken,
                format!("this is stamped as {name}'s return, but its token is not this campaign's"),
                format!("its Stamp sheet or your Seed has been changed; {afresh}"),
            ),
            _ if *month != now => {
                let cure = if *month < now {
                    format!(
                        "move it out of the way, and ask them to fill in this month's form; to let it count late, \
                         have it in inbox, and use `hexreeve redo --from {month} --orders inbox`"
                    )
                } else {
                    "use that month's campaign workbook".into()
                };
                let [month, now] = [*month, now].map(|it| self.campaign.state.calendar.in_words(it));
                (Code::StaleReturn, format!("{name}'s return is for {month}, and this month is {now}"), cure)
            }
            None => (
                Code::ForeignReturn,
                format!("this is {name}'s return, and no realm or corporation has that Player"),
                format!("move it out of the way; if they still play under another name, {afresh}"),
            ),
            Some(player) => return Ok(player),
        };
        Err(Problem::error(code, Place::file(file), cause, cure))
    }

    /// Finds the player whose address sent a mail. Returns `None` if there is none, or if two players share it.
    fn sender(&self, postmark: &Postmark) -> Option<&'a Player> {
        let is_theirs = |player: &&Player| postmark.is_from(&player.addresses(&self.campaign.state));
        let senders: Vec<&Player> = self.players.iter().filter(is_theirs).collect();
        if let [sender] = senders[..] { Some(sender) } else { None }
    }

    /// Guesses a player from a file's name. The guess only words a message: no return is accepted by its name.
    pub fn guess(&self, file: &str) -> Option<&'a Player> {
        let words = format!("-{}-", file_slug(&name_of(file)));
        let is_in_name = |player: &&Player| words.contains(&format!("-{}-", file_slug(player.name.as_str())));
        self.players.iter().filter(is_in_name).max_by_key(|player| player.name.key().len())
    }
}

fn unreadable(problem: Problem) -> FormFault {
    FormFault::rejected(Rejection::Unreadable, problem)
}

fn spoilt(player: &Player, faults: Vec<Problem>) -> FormFault {
    let in_return =
        |fault: &Problem| fault.clone().with_cause(format!("in {}'s return, {}", player.name, fault.message));
    let problems = faults.iter().map(in_return).collect();
    FormFault { problems, verdict: FormVerdict::Rejected(Rejection::Spoilt(faults)) }
}
