//! Months played by `run` alone, in which players and the referee have random mishaps.
//!
//! In every month each player's last sound orders are carried out, or that player is told. Nobody's words reach
//! another player, and no mishap holds the month past its Deadline.

use std::fs;

use mail_builder::MessageBuilder;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Delivered, Game};
use crate::commands::forms::Form;
use crate::support::{Scratch, Table, month};

const PLAYERS: [&str; 3] = ["ada", "bo", "cy"];
const MONTHS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mishap {
    None,
    /// The unsaved copy of the form, or a link to it. It may be put right after its receipt.
    WrongCopy {
        is_mended: bool,
    },
    Link {
        is_mended: bool,
    },
    Junk,
    /// The next player mails this one's form, with words of their own.
    SentByAFriend,
    /// This one's first mail is forwarded by the next player, after this one has sent a second.
    OldMailForwarded,
    SecondThought,
}

const MISHAPS: [Mishap; 9] = [
    Mishap::None,
    Mishap::WrongCopy { is_mended: true },
    Mishap::WrongCopy { is_mended: false },
    Mishap::Link { is_mended: true },
    Mishap::Link { is_mended: false },
    Mishap::Junk,
    Mishap::SentByAFriend,
    Mishap::OldMailForwarded,
    Mishap::SecondThought,
];

#[derive(Clone, Copy, Debug)]
enum RefereesMishap {
    RenamesARealm,
    RenamesAPlayer,
    CopiesTheFolder,
    IsKilled,
    MendsLastMonth,
}

struct Play {
    game: Game,
    dice: ChaCha8Rng,
    number: u32,
    /// Each player's name and realm, as they now are.
    names: [[String; 2]; 3],
    /// What each has written to the referee this month.
    secrets: [Vec<String>; 3],
}

impl Play {
    fn report(&self, player: usize) -> Delivered {
        let is_theirs =
            |mail: &Delivered| mail.to == PLAYERS[player] && mail.subject.ends_with("your report");
        self.game.delivered().into_iter().rfind(is_theirs).unwrap()
    }

    /// The form that the player was last sent, with an order to pay so much for research.
    fn form(&self, player: usize, gold: Option<u32>) -> Vec<u8> {
        let (home, (_, blank)) = (Scratch::new(), self.report(player).form.unwrap());
        let Some(gold) = gold else { return blank };
        home.write("form.xlsx", blank);
        let mut form = Form::read(&home, "form.xlsx");
        let realm = form.sheet("Realms")[1][0].clone();
        form.sheet("Orders")
            .push([&realm, "Research", "", &gold.to_string(), "", "Society"].map(String::from).into());
        form.bytes()
    }

    /// A reply that quotes the player's whole report, below a secret of theirs.
    fn mail(&mut self, player: usize, more: &str, attachment: Option<(&str, Vec<u8>)>) -> Vec<u8> {
        let secret = format!("secret{}of{}", self.dice.random::<u32>(), PLAYERS[player]);
        self.secrets[player].push(format!("{secret}{more}"));
        let report = self.report(player);
        let mark = ["> ", ""].choose(&mut self.dice).unwrap();
        let copy: String = report.text.lines().map(|line| format!("{mark}{line}\n")).collect();
        self.game.pass(1);
        let mail = MessageBuilder::new()
            .from(format!("{}@example.org", PLAYERS[player]))
            .subject(format!("Re: {}", report.subject))
            .date(self.game.now.get().unwrap().as_second())
            .text_body(format!(
                "{secret}{more}\n\nOn 1 Jan 2031, at 12:00, Ref <referee@example.org> wrote:\n{copy}"
            ));
        attachment
            .into_iter()
            .fold(mail, |mail, (kind, bytes)| mail.attachment(kind, "orders", bytes))
            .write_to_vec()
            .unwrap()
    }

    fn mail_with_form(&mut self, sender: usize, owner: usize, gold: Option<u32>) -> Vec<u8> {
        let form = self.form(owner, gold);
        self.mail(sender, "", Some(("application/octet-stream", form)))
    }

    /// Sends what the player first sends. `gold` is what they mean to order in the end.
    fn begin(&mut self, player: usize, mishap: Mishap, gold: u32) {
        let friend = (player + 1) % PLAYERS.len();
        let mail = match mishap {
            Mishap::None | Mishap::Junk => self.mail_with_form(player, player, Some(gold)),
            Mishap::WrongCopy { .. } => self.mail_with_form(player, player, None),
            Mishap::Link { .. } => self.mail(player, " https://docs.google.com/spreadsheets/d/1", None),
            Mishap::SentByAFriend => self.mail_with_form(friend, player, Some(gold)),
            Mishap::SecondThought | Mishap::OldMailForwarded => {
                let first = self.mail_with_form(player, player, Some(gold + 100));
                self.game.receive(&first);
                let second = self.mail_with_form(player, player, Some(gold));
                if mishap == Mishap::SecondThought {
                    second
                } else {
                    self.game.receive(&second);
                    self.mail(friend, "", Some(("message/rfc822", first)))
                }
            }
        };
        self.game.receive_in(if mishap == Mishap::Junk { ".Spamverdacht" } else { "" }, &mail);
    }

    fn rename(&mut self, player: usize, which: usize) {
        let new = format!("{}{}", ["Person", "Land"][which], self.number);
        let old = std::mem::replace(&mut self.names[player][which], new.clone());
        let edit = format!(
            "[setattr(it, 'value', '{new}') for page in book for row in page.rows for it in row if it.value == '{old}']"
        );
        self.game.scratch.edit_workbook(&month(self.number), &edit);
    }

    fn befall_referee(&mut self, mishap: RefereesMishap) {
        let (scratch, player) = (&self.game.scratch, self.dice.random_range(0..PLAYERS.len()));
        match mishap {
            RefereesMishap::RenamesAPlayer => self.rename(player, 0),
            RefereesMishap::RenamesARealm => self.rename(player, 1),
            RefereesMishap::CopiesTheFolder => {
                let later = self.game.now.get().unwrap() + jiff::SignedDuration::from_hours(1);
                for name in scratch.files(".").keys() {
                    fs::File::open(scratch.path(name))
                        .unwrap()
                        .set_modified(later.try_into().unwrap())
                        .unwrap();
                }
            }
            RefereesMishap::MendsLastMonth if self.number > 1 => {
                scratch.edit_workbook(&month(self.number - 1), "book['Realms']['F2'].value += 1");
                self.game.ok(&["redo"]);
                self.game.ok(&["send", "--yes"]);
            }
            RefereesMishap::MendsLastMonth | RefereesMishap::IsKilled => {}
        }
    }

    fn run(&mut self, is_killed: bool) {
        if is_killed {
            self.game.run_through_kills(self.dice.random_range(3..8));
        } else {
            self.game.ok(&["run"]);
        }
    }

    fn is_resolved(&self) -> bool {
        self.game.scratch.path(&month(self.number + 1)).exists()
    }

    fn month(&mut self, referees: RefereesMishap) {
        // The month's Deadline is the tenth of these days.
        let first_day = 10 * i64::from(self.number - 1);
        self.game.set_day(first_day + 3);
        let mishaps = [(); 3].map(|()| *MISHAPS.choose(&mut self.dice).unwrap());
        let gold = [(); 3].map(|()| self.dice.random_range(10..60));
        let context = format!("month {}: {mishaps:?}, and the referee {referees:?}", self.number);
        let (sent_before, is_killed) =
            (self.game.delivered().len(), matches!(referees, RefereesMishap::IsKilled));
        self.secrets = Default::default();
        (0..3).for_each(|player| self.begin(player, mishaps[player], gold[player]));
        self.befall_referee(referees);
        self.run(is_killed);

        for (player, mishap) in mishaps.into_iter().enumerate() {
            if let Mishap::WrongCopy { is_mended } | Mishap::Link { is_mended } = mishap {
                assert!(!self.is_resolved(), "{context}");
                let words =
                    if matches!(mishap, Mishap::Link { .. }) { "only a link" } else { "the wrong copy" };
                let mails = self.game.delivered().split_off(sent_before).into_iter();
                let told: Vec<String> =
                    mails.filter(|it| it.to == PLAYERS[player]).map(|it| it.text).collect();
                assert!(told.iter().any(|text| text.contains(words)), "{context}: {told:#?}");
                if is_mended {
                    self.begin(player, Mishap::None, gold[player]);
                }
            }
        }
        for day in [3, 5, 11] {
            if !self.is_resolved() {
                self.game.set_day(first_day + day);
                self.game.pass(120);
                self.run(is_killed);
            }
        }
        assert!(self.is_resolved(), "{context}");
        self.check(mishaps, gold, &context);
    }

    fn check(&self, mishaps: [Mishap; 3], gold: [u32; 3], context: &str) {
        let (scratch, next) = (&self.game.scratch, month(self.number + 1));
        let ledger = Table::read(scratch, &next, "Ledger").lines(&["Realm", "Reason", "Change"]);
        let mut letters = Table::read(scratch, &next, "Letters");
        letters.rows.retain(|row| row["Status"] == "Noted");
        for (player, [name, realm]) in self.names.iter().enumerate() {
            let is_lost = matches!(
                mishaps[player],
                Mishap::WrongCopy { is_mended: false } | Mishap::Link { is_mended: false }
            );
            let paid: Vec<&str> = ledger
                .iter()
                .filter_map(|row| row.strip_prefix(&format!("{realm}|Research order|-")))
                .collect();
            let meant = if is_lost { Vec::new() } else { vec![gold[player].to_string()] };
            assert_eq!(paid, meant, "{name} in {context}");
            let mut written: Vec<&String> =
                letters.rows.iter().filter(|it| it["From"] == *name).map(|it| &it["Text"]).collect();
            let mut secrets: Vec<&String> = self.secrets[player].iter().collect();
            [&mut written, &mut secrets].into_iter().for_each(|words| words.sort());
            assert_eq!(written, secrets, "{name} in {context}");
        }
        // A Reply has the next report quote the words that it answers.
        let reply = "[setattr(row[3], 'value', 'Noted.') for row in book['Letters'].rows if 'secret' in str(row[2].value) and not row[3].value]";
        scratch.edit_workbook(&next, reply);
    }
}

fn play(seed: u64) {
    use RefereesMishap::*;
    let names = [["Ada", "Avalon"], ["Bo", "Brill"], ["Cy", "Corvane"]].map(|names| names.map(String::from));
    let mut play = Play {
        game: Game::under_way(),
        dice: ChaCha8Rng::seed_from_u64(seed),
        number: 0,
        names,
        secrets: Default::default(),
    };
    let referees = [RenamesARealm, MendsLastMonth, RenamesAPlayer, IsKilled, CopiesTheFolder];
    for (number, mishap) in
        (1..=MONTHS).zip(referees.into_iter().cycle().skip(seed as usize % referees.len()))
    {
        play.number = number;
        play.month(mishap);
    }
    let delivered = play.game.delivered();
    for player in PLAYERS {
        let is_theirs = |mail: &&Delivered| mail.text.contains(&format!("of{player}"));
        let readers: Vec<&str> = delivered.iter().filter(is_theirs).map(|mail| mail.to.as_str()).collect();
        assert!(
            readers.contains(&player) && readers.iter().all(|&to| to == player || to == "referee"),
            "{readers:?}"
        );
    }
}

#[test]
fn no_mishap_loses_an_order_or_a_word_or_gives_one_to_another_player() {
    play(1247);
}

#[test]
#[ignore = "it takes several minutes"]
fn nor_does_any_on_other_seeds() {
    (0..5).for_each(play);
}
