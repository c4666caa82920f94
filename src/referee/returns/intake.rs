//! Opens everything in the inbox once: each workbook as a form, and each mail or text file as lines and remarks.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::form_origins::FormOrigin;
use super::judging::{FormFault, FormVerdict, InboxItem, Judge, MissingForm};
use super::lines::{Authors, Authorship};
use super::lines_mail::{LinesMail, Standing};
use super::mail_text::MailText;
use super::return_files::ReturnFiles;
use super::screening::{is_sent_draft, mailed_fault};
use super::writings::{self, ReadWriting, Writing};
use crate::base::{Code, Name};
use crate::formats::has_extension;
use crate::mail::Author;
use crate::mail::unpack::Delivery;

/// What the inbox holds, before it is decided what counts.
#[derive(Default)]
pub struct Intake<'a> {
    pub items: Vec<InboxItem<'a>>,
    /// Each player's mails and text files, in the order in which their lines apply.
    pub lines: Vec<LinesMail>,
    pub mail_texts: Vec<MailText>,
    pub mails_from: BTreeMap<Name, usize>,
    pub for_other_months: Vec<PathBuf>,
    /// The path and the name of every mail, return and player's text file. Any other file may be the referee's own.
    pub read: Vec<(PathBuf, String)>,
}

pub fn take_in<'a>(mut deliveries: Vec<Delivery>, judge: &Judge<'a>, files: &ReturnFiles) -> Intake<'a> {
    let authors = Authors::new(judge.players, judge.history);
    let mut opened = Vec::new();
    let mut written = Vec::new();
    let is_a_draft = |it: &&Delivery| it.postmark.as_ref().is_some_and(|it| it.author == Author::Ourselves);
    let drafts: Vec<PathBuf> = deliveries.iter().filter(is_a_draft).map(|it| it.path.clone()).collect();
    // A report is written beside its draft as a page and as text too.
    deliveries.retain(|it| {
        !has_extension(&it.path, &["html", "txt"]) || !drafts.contains(&it.path.with_extension("eml"))
    });
    for (number, mut delivery) in deliveries.into_iter().enumerate() {
        let (items, mut writings) = open(number, &mut delivery, judge, &authors, files);
        if files.is_replay {
            writings.iter_mut().for_each(|writing| keep_only_if_late(writing, &delivery, files));
        }
        written.extend(writings);
        opened.push((delivery, items));
    }
    let mut read = writings::read(written, &opened, judge.history, files);
    let mut with_lines = vec![false; opened.len()];
    for ReadWriting { delivery, lines, .. } in &read {
        with_lines[*delivery] |= lines.as_ref().is_some_and(LinesMail::has_requests);
    }

    let mut intake = Intake::default();
    for (number, (delivery, mut items)) in opened.into_iter().enumerate() {
        let has_lines = with_lines[number];
        let is_text_file = delivery.postmark.is_none() && read.iter().any(|it| it.delivery == number);
        if !is_text_file {
            items.extend(judge.the_rest(number, &delivery, &items, has_lines));
        }
        if files.is_replay && !intake.is_for_the_redone_month(&delivery, &mut items, has_lines, files) {
            read.retain(|it| it.delivery != number);
            continue;
        }
        // No form counted in a mail that is here only for its words.
        items.retain(|it| !files.letters.contains(&it.path));
        let taken = items.iter().filter(|item| item.postmark.is_some() || item.is_a_return());
        intake.read.extend(taken.map(|item| (item.path.clone(), item.file.clone())));
        intake.read.extend((is_text_file || has_lines).then_some((delivery.path, delivery.file)));
        intake.items.append(&mut items);
    }
    for ReadWriting { writer, remarks, lines, .. } in read {
        if let Some(player) = writer {
            *intake.mails_from.entry(player.name.clone()).or_default() += 1;
        }
        intake.mail_texts.push(remarks);
        intake.lines.extend(lines);
    }
    intake.pass_over_sign_offs();
    intake
}

fn open<'a>(
    number: usize,
    delivery: &mut Delivery,
    judge: &Judge<'a>,
    authors: &Authors<'a>,
    files: &ReturnFiles,
) -> (Vec<InboxItem<'a>>, Vec<Writing<'a>>) {
    if delivery.text.is_some()
        && let Some(named) = authors.of_text_file(&delivery.path)
        && let Some(text) = delivery.text.take()
    {
        delivery.unopened.clear();
        return match text {
            Ok(text) => (Vec::new(), vec![Writing::in_text_file(number, delivery, text, named, files)]),
            Err(problem) => (vec![judge.unreadable_text(number, delivery, named.0, problem)], Vec::new()),
        };
    }
    writings::forget_quoted_links(delivery, judge.history);
    let items = judge.workbooks(number, delivery);
    let is_personal = delivery
        .postmark
        .as_ref()
        .is_some_and(|it| it.author == Author::Person && !is_sent_draft(it, judge.campaign));
    let is_foreign = |it: &InboxItem| {
        matches!(it.origin, FormOrigin::Unknown) && mailed_fault(it, Code::ForeignReturn).is_some()
    };
    if !is_personal || !items.is_empty() && items.iter().all(is_foreign) {
        return (items, Vec::new());
    }
    let writings =
        Writing::in_mail(number, delivery, &items, (judge.players, authors), judge.campaign, files);
    (items, writings)
}

/// Lets `redo` read lines only from a late mail, since the archive has the others as they were read. In a folder, which
/// may be the inbox, a mail must have the month's code. A file that the referee names need only have no other code.
fn keep_only_if_late(writing: &mut Writing, delivery: &Delivery, files: &ReturnFiles) {
    let has_a_code = delivery.postmark.as_ref().is_some_and(|it| it.codes().next().is_some());
    let is_taken = |it: &Authorship| {
        if delivery.is_named {
            it.is_for_this_month || !has_a_code
        } else {
            it.is_for_this_month && it.standing == Standing::Counts
        }
    };
    writing.authorship.take_if(|it| !files.is_given_now(&delivery.path) || !is_taken(it));
    writing.authorship.iter_mut().for_each(|it| it.standing = Standing::Counts);
}

impl Intake<'_> {
    /// Takes out the forms of other months, and returns whether the rest of the delivery is for the month being redone.
    fn is_for_the_redone_month(
        &mut self,
        delivery: &Delivery,
        items: &mut Vec<InboxItem>,
        has_lines: bool,
        files: &ReturnFiles,
    ) -> bool {
        let had = items.len();
        items.retain(|it| !it.is_for_another_month());
        // A file of late returns may be the inbox, which has the open month's mail too.
        let is_left =
            files.is_given_now(&delivery.path) && !has_lines && !items.iter().any(|it| it.stamped.is_some());
        if is_left || items.len() < had {
            self.for_other_months.push(delivery.path.clone());
        }
        !is_left || delivery.is_named && items.iter().any(InboxItem::is_a_return)
    }

    /// Takes out each mail that only says `ok` or `done` to orders that have come, since nothing is missing from it.
    fn pass_over_sign_offs(&mut self) {
        for mail in self.lines.iter().filter(|mail| !mail.lines.is_empty() && !mail.has_requests()) {
            let name = Name::new(&mail.player);
            let has_a_form =
                |it: &InboxItem| it.form.is_ok() && it.player.is_some_and(|player| player.name == name);
            if self.items.iter().any(has_a_form)
                || self.lines.iter().any(|it| it.is_from(&name) && it.has_requests())
            {
                self.items.retain(|item| {
                    mail.arrival.as_ref().is_none_or(|(_, delivery)| *delivery != item.delivery)
                        || !matches!(
                            item.form,
                            Err(FormFault { verdict: FormVerdict::Lacking(MissingForm::Attachment), .. })
                        )
                });
            }
        }
    }
}
