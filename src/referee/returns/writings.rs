//! Works out who wrote each mail and text file, and parts what they wrote into lines and remarks (L2, O7).

use std::collections::BTreeMap;

use super::form_origins::FormHistory;
use super::judging::InboxItem;
use super::lines::{Authors, Authorship, PassageReader, begins_with_no, in_order_of_arrival};
use super::lines_mail::{LinesMail, Standing};
use super::mail_text::MailText;
use super::return_files::ReturnFiles;
use crate::base::{Name, digest, normalise};
use crate::formats::name_of;
use crate::game::campaign::{CampaignData, Player, addresses};
use crate::mail::compose::reports::report_texts;
use crate::mail::unpack::{Delivery, SentTexts, Unopened, Words, as_text, html_as_text};
use crate::mail::{Author, Postmark};
use crate::player::form::SentLine;
use crate::player::view::ReportView;

/// What one person wrote: a mail, a mail that another forwards, or a text file.
pub struct Writing<'a> {
    /// The index of the delivery that it came in.
    pub delivery: usize,
    /// The player whose words these are. It is `None` for an address that is no player's.
    pub writer: Option<&'a Player>,
    /// Whose orders its lines are. It is `None` if no orders are to be read from it.
    pub authorship: Option<Authorship<'a>>,
    postmark: Option<Postmark>,
    /// A text file's place among its player's files, as [`Authors::of_text_file`] gives it.
    number: u64,
    /// The subject as a first paragraph, if it has a message of its own.
    heading: String,
    text: String,
    /// Whether the campaign has the words already, from `collect` or from the turn that is being redone.
    is_taken_in: bool,
}

/// What has been read in one [`Writing`].
pub struct ReadWriting<'a> {
    pub delivery: usize,
    pub writer: Option<&'a Player>,
    pub remarks: MailText,
    pub lines: Option<LinesMail>,
}

fn key_of(delivery: &Delivery) -> String {
    digest(&[delivery.digest.as_bytes(), name_of(&delivery.file).as_bytes()])
}

impl<'a> Writing<'a> {
    pub fn in_text_file(
        number: usize,
        delivery: &Delivery,
        text: String,
        (player, in_name): (&'a Player, u64),
        files: &ReturnFiles,
    ) -> Self {
        let is_left_over = files.left_over.contains(&delivery.path);
        let standing = if is_left_over { Standing::TooLate } else { Standing::Counts };
        Self {
            delivery: number,
            writer: Some(player),
            authorship: Some(Authorship { player, standing, is_for_this_month: false }),
            postmark: None,
            number: in_name,
            heading: String::new(),
            text,
            // Two of a month's text files may well have the same words.
            is_taken_in: files.lines_collected.contains(&key_of(delivery)),
        }
    }

    /// Returns a mail's own text, and that of each mail which it forwards. `items` are the workbooks that it brings.
    pub fn in_mail(
        number: usize,
        delivery: &Delivery,
        items: &[InboxItem<'a>],
        (players, authors): (&'a [Player], &Authors<'a>),
        campaign: &CampaignData,
        files: &ReturnFiles,
    ) -> Vec<Self> {
        let stamped: Vec<Name> = items.iter().filter_map(|it| it.stamped.clone()).collect();
        let sound = items.iter().filter(|it| it.form.is_ok());
        let forms_of: Vec<&Name> = sound.filter_map(|it| Some(&it.player?.name)).collect();
        let writing = |mail: &Words| {
            let is_forwarded = mail.forwarded_by.is_some();
            let authorship = if is_forwarded { None } else { authors.of_mail(&mail.postmark, &forms_of) };
            let by_code = authorship.map(|it| it.player);
            let by_code = by_code.filter(|player| mail.postmark.is_from(&player.addresses(&campaign.state)));
            Self {
                delivery: number,
                writer: by_code.or_else(|| writer(mail, &stamped, players, campaign)),
                authorship,
                postmark: Some(mail.postmark.clone()),
                number: 0,
                heading: own_subject(mail, campaign),
                text: mail.text(),
                is_taken_in: files.taken_in.contains(&delivery.digest),
            }
        };
        delivery.words.iter().filter(|mail| mail.postmark.author == Author::Person).map(writing).collect()
    }

    fn sender(&self) -> String {
        let address =
            || self.postmark.as_ref().and_then(|it| it.sender.clone()).unwrap_or("an unknown sender".into());
        self.writer.map_or_else(address, |player| player.name.to_string())
    }

    fn lines_mail(
        &self,
        lines: Vec<SentLine>,
        delivery: &Delivery,
        history: &FormHistory,
        files: &ReturnFiles,
    ) -> Option<LinesMail> {
        let Authorship { player, standing, .. } = self.authorship?;
        Some(LinesMail {
            player: player.name.to_string(),
            file: delivery.file.clone(),
            key: key_of(delivery),
            lines,
            standing,
            round: files.rank_of(&delivery.path),
            edition: history.last_edition_for(&player.name),
            arrival: Some((delivery.path.clone(), self.delivery)),
            postmark: self.postmark.clone(),
            is_collected: self.is_taken_in,
            ..LinesMail::default()
        })
    }
}

/// Reads the writings, and returns them in the order in which their lines apply: the mails as they came, and then the
/// text files by name.
pub fn read<'a>(
    mut writings: Vec<Writing<'a>>,
    deliveries: &[(Delivery, Vec<InboxItem<'a>>)],
    history: &FormHistory,
    files: &ReturnFiles,
) -> Vec<ReadWriting<'a>> {
    for writing in writings.iter_mut().filter(|it| it.is_taken_in && it.authorship.is_none()) {
        writing.text.clear();
    }
    let mut writings = in_order_of_arrival(writings, |it| it.postmark.as_ref());
    writings
        .sort_by_key(|it| (files.rank_of(&deliveries[it.delivery].0.path), it.postmark.is_none(), it.number));
    let said = writings.iter().filter(|it| !it.text.trim().is_empty());
    let said = said
        .map(|it| (it.writer, format!("{} {}", it.postmark.as_ref().map_or("", |it| &it.subject), it.text)));
    let texts = sent_texts(&said.collect::<Vec<_>>(), history);
    let sent = SentTexts::new(texts.iter().map(String::as_str));

    let mut readers = BTreeMap::new();
    let read_one = |writing: Writing<'a>| {
        let mut says_no = false;
        let (lines, mut text) = match writing.authorship {
            None => (Vec::new(), as_text(&sent.strip_from(&writing.text, &|_| false))),
            Some(Authorship { player, standing, .. }) => {
                let reader = readers.entry(&player.name).or_insert_with(|| {
                    let items = deliveries.iter().flat_map(|(_, items)| items);
                    let theirs = items.filter(|item| item.player.is_some_and(|it| it.name == player.name));
                    PassageReader::new(
                        player,
                        theirs.filter_map(|it| it.form.as_ref().ok()).collect(),
                        history,
                    )
                });
                let kept = sent.strip_from(&writing.text, &|line| reader.is_order(line));
                let (lines, remarks) = reader.read(&kept);
                says_no = begins_with_no(&kept, &lines);
                // Lines that may never count are left for the referee to read.
                (lines, if standing == Standing::Counts { remarks } else { as_text(&kept) })
            }
        };
        text = if writing.is_taken_in {
            String::new()
        } else {
            format!("{}{text}", writing.heading).trim().into()
        };
        ReadWriting {
            delivery: writing.delivery,
            writer: writing.writer,
            remarks: MailText { from: writing.sender(), text },
            lines: writing
                .lines_mail(lines, &deliveries[writing.delivery].0, history, files)
                .map(|it| LinesMail { says_no, ..it }),
        }
    };
    writings.into_iter().map(read_one).collect()
}

/// Returns the mail's subject as a first paragraph if it has a message of its own, and otherwise an empty string.
fn own_subject(mail: &Words, campaign: &CampaignData) -> String {
    const FEWEST_WORDS: usize = 3;
    let subject = normalise(&mail.postmark.subject);
    let name = normalise(&campaign.name);
    let is_the_programs =
        subject.split_once(&format!("{name}, ")).is_some_and(|(_, rest)| rest.contains(':'));
    let month = campaign.state.month_in_words();
    let usual = normalise(&format!("re fw fwd my our the for orders turn your report {name} {month}"));
    let words = subject.split(|c: char| !c.is_alphanumeric()).filter(|word| word.chars().count() > 1);
    let own = words.filter(|word| usual.split(' ').all(|other| other != *word)).count();
    if is_the_programs || own < FEWEST_WORDS {
        String::new()
    } else {
        format!("{}\n\n", mail.postmark.subject)
    }
}

/// Forgets a delivery's links if they are only in its quotations of a report, and so are not its sender's own.
pub fn forget_quoted_links(delivery: &mut Delivery, history: &FormHistory) {
    let has_link = |text: &str| Unopened::in_text(text) == Some(Unopened::Link);
    if delivery.in_text.iter().all(|(kind, _)| *kind != Unopened::Link) {
        return;
    }
    let with_links: Vec<&Words> = delivery.words.iter().filter(|mail| has_link(&mail.text())).collect();
    let said = with_links.iter().map(|mail| (None, format!("{} {}", mail.postmark.subject, mail.text())));
    let texts = sent_texts(&said.collect::<Vec<_>>(), history);
    let sent = SentTexts::new(texts.iter().map(String::as_str));
    let is_quoted = |mail: &&Words| !has_link(&as_text(&sent.strip_from(&mail.text(), &|_| false)));
    if !with_links.is_empty() && with_links.iter().all(is_quoted) {
        delivery.in_text.retain(|(kind, _)| *kind != Unopened::Link);
    }
}

/// Finds the player who wrote a mail, by its address. The forms that it carries decide only if that is shared.
fn writer<'a>(
    mail: &Words,
    forms_of: &[Name],
    players: &'a [Player],
    campaign: &CampaignData,
) -> Option<&'a Player> {
    let mut writers: Vec<&Player> =
        players.iter().filter(|player| mail.postmark.is_from(&player.addresses(&campaign.state))).collect();
    // The referee's own address may be a player's too, but what the referee forwards says nothing of that.
    let is_referees = mail.postmark.is_from(&addresses(&campaign.mailing.referee_email));
    if writers.len() > 1 || is_referees {
        writers.retain(|player| forms_of.contains(&player.name));
    }
    if writers.len() == 1 { writers.pop() } else { None }
}

/// Returns the texts that the mails may quote: this month's, last month's, and those of any month that is named. `said`
/// has each mail's writer, and its subject and text.
fn sent_texts(said: &[(Option<&Player>, String)], history: &FormHistory) -> Vec<String> {
    let campaign = &history.now.campaign;
    let mut texts = Vec::new();
    if let Some(archive) = history.archive
        && !said.is_empty()
    {
        let all = normalise(&said.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" "));
        for (age, &month) in history.months().iter().rev().enumerate() {
            if age < 2 || all.contains(&normalise(&campaign.state.calendar.in_words(month))) {
                texts.extend(archive.texts(month, campaign));
            }
        }
    }
    // A workbook that is resolved away from its folder still tells what its reports say.
    if texts.is_empty() {
        let writers: BTreeMap<_, _> =
            said.iter().filter_map(|(writer, _)| Some((&(*writer)?.name, (*writer)?))).collect();
        for player in writers.into_values() {
            let [text, html] = report_texts(&ReportView::new(campaign, player));
            texts.extend([text, html_as_text(&html)]);
        }
    }
    texts.sort();
    texts.dedup();
    texts
}
