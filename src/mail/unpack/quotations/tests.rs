use proptest::prelude::*;

use super::SentTexts;
use crate::base::seeded;

const REPORT: &str = "Westmark, March 1247: Ada's report
- Wolves have been seen in the hills above Fenstead (0608), and the shepherds are afraid.
- The Mill in Eastwatch is finished, and grinds for the whole of the valley.

== Your letters ==

From Brill to Avalon:
“Will you trade tin for salt? We have more of it than we can eat.”

== What awaits your answer ==

Please fill in the Orders sheet, save the workbook and send it back to referee@example.org by Friday.
  Tax: +1,400 gold
  Upkeep: -120 gold, -40 Subsistence
";
const RECEIPT: &str =
    "Dear Ada,\n\nYour orders for March 1247 have come in. Nothing in them needs mending.\n";

fn stripped(reply: &str) -> String {
    SentTexts::new([REPORT, RECEIPT]).stripped(reply)
}

/// Copies a text as a mail program would, with each line wrapped to `width` and put after `mark`.
fn copied(text: &str, mark: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        lines.push(String::from(mark));
        for word in line.split(' ') {
            if lines.last().unwrap().len() + word.len() > width {
                lines.push(mark.into());
            }
            *lines.last_mut().unwrap() += &format!("{word} ");
        }
    }
    lines
}

#[test]
fn l2_a_copy_goes_with_whatever_a_mail_program_writes_above_it() {
    for above in [
        "\n\nOn 3 Mar 2027, at 10:15, Ref <r@example.org> wrote:\n\n",
        "\n\nOn Wed, 3 Mar 2027 at 10:15, The Referee of Westmark <\nr@example.org> wrote:\n",
        "On Mar 3, 2027 10:15 AM, Ref <r@example.org> wrote:",
        "\n    On Wednesday, March 3, 2027 at 10:15:02 AM GMT, Ref <r@example.org> wrote:  \n \n ",
        "\nAm 03.03.27 um 10:15 schrieb Ref:\n",
        "\nRef <r@example.org> schrieb am Mi., 3. März 2027, 10:15:\n",
        "\n2027-03-03 10:15 GMT+01:00 Ref <r@example.org>:\n",
        "\nRef <r@example.org> wrote:\n",
        "\n2027-03-03 10:15 GMT+01:00 Ref <\nr@example.org>:\n",
        "\n---- On Wed, 03 Mar 2027 10:15:00 +0000 Ref wrote ----\n",
        "\n________________\nVon: Ref\nGesendet: Mittwoch\nAn: Ada\nBetreff: Westmark\n\n",
        "\n-----Original Message-----\nFrom: Ref\nSent: today\nTo: Ada\n",
        "\n\n*From:* Ref <r@example.org>\n\n*Sent:* Wednesday\n\n*To:* Ada\n\n",
        "-------- Original message --------From: Ref Date: 03/03/2027 To: ada@example.org Subject: Westmark \n",
        "\n-------- Forwarded Message --------\nSubject: Westmark\nDate: 3 Mar 2027 10:15\nFrom: Ref\nTo: Ada\n\n",
        "\n---------- 原始邮件 ----------\n发件人：Ref\n发送时间：2027年3月3日 10:15\n\n",
        "\n",
    ] {
        for (mark, width) in [("> ", 72), ("", 200), ("    ", 30), (">>| ", 50), ("Ref> ", 60)] {
            let reply = format!("Build: a Mill\nSend it.{above}{}\n", copied(REPORT, mark, width).join("\n"));
            assert_eq!(stripped(&reply), "Build: a Mill\nSend it.", "{reply}");
        }
    }
}

#[test]
fn l2_a_players_own_words_just_above_a_copy_are_not_taken_for_a_mail_programs() {
    for own in [
        "Hi\n\nFrom: Queen Ada\nTo: the Duke of Brill\nMessage: surrender by June 1247 or burn",
        "From: the Duke\nSubject: peace\nTerms: 500 gold",
        "PS my new address from 1 May 2027 is ada@new.example, and about this:",
    ] {
        assert_eq!(stripped(&format!("{own}\n{}", copied(REPORT, "> ", 72).join("\n"))), own);
    }
}

#[test]
fn l2_a_mail_with_no_copy_in_it_is_kept_whole() {
    for reply in [
        "Three things:\n\n-----\nBuild: a Mill\nExplore: 0606\nQuestion: may I marry?\n\n--\nAda\n\nPS: and a Keep",
        "Post this.\n\nFrom: The Duke\nTo: All rulers\nSubject: War\n\nKneel, or burn.",
        "On 3 Mar 2027, at 10:15, Bo <bo@example.org> wrote:\n> Shall we attack on Friday?\nYes.",
        "The Mill in Eastwatch is finished, and grinds for the whole of the valley.",
        "You say to fill in the Orders sheet, save the workbook and send it. Which sheet?",
    ] {
        assert_eq!(stripped(reply), reply);
    }
}

#[test]
fn l2_words_above_between_inside_and_below_a_copy_are_kept() {
    let whole = copied(REPORT, "> ", 200).join("\n");
    let pasted = "The Mill in Eastwatch is finished, and grinds for the whole of the valley.";
    let first_line =
        "I fear that wolves have been seen in the hills above Fenstead (0608), and the shepherds are afraid.";
    let inside = whole
        .replace("are afraid. \n", "are afraid. \nThe wolves must die\n")
        .replace("letters == \n", "letters == \n👍\n")
        .replace("for salt?", "for salt? [NEVER]")
        .replace("valley. \n", "valley. \nAt last!\n");
    for (reply, own) in [
        (
            format!("My orders for March 1247:\n{whole}\n\n-- \nAda\nPS: gold"),
            "My orders for March 1247:\n\n--\nAda\nPS: gold",
        ),
        (format!("{pasted}\n{whole}"), pasted),
        (format!("{first_line}\n{whole}"), first_line),
        (inside, "The wolves must die\nAt last!\n\n👍\n\n[NEVER]"),
        (format!("> {pasted}\nGood.\n> Wolves have been seen in the hills\nHunt them."), "Good.\nHunt them."),
        (format!("Thanks.\n{RECEIPT}\nAnd this:\n{whole}\n{whole}"), "Thanks.\n\nAnd this:"),
        (
            whole.replace(".org", ".org<mailto:referee@example.org>")
                + "\n> <ada.xlsx>\n> [image: The map]\n>",
            "",
        ),
    ] {
        let lines =
            |text: &str| text.lines().filter(|line| !line.is_empty()).map(String::from).collect::<Vec<_>>();
        assert_eq!(lines(&stripped(&reply)), lines(own), "{reply}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The answers are made of the report's own words, which is the hardest case.
    #[test]
    fn l2_however_a_copy_is_wrapped_and_answered_just_the_answers_are_left(
        mark in prop::sample::select(vec!["> ", ">", "", "\t"]),
        width in 30_usize..120,
        answers in prop::collection::vec((0_usize..40, 0_usize..80, 0_usize..80), 0..3),
    ) {
        let words: Vec<&str> = REPORT.split_whitespace().filter(|it| it.chars().all(char::is_alphabetic)).collect();
        let mut lines = copied(REPORT, mark, width);
        let mut own = Vec::new();
        // Each answer is at least five lines below the one before.
        let mut row = 0;
        for (further, first, last) in answers {
            row = (row + 5 + further % 5).min(lines.len());
            own.push(format!("{} mine {}", words[first % words.len()], words[last % words.len()]));
            lines.insert(row, own.last().unwrap().clone());
        }
        let left = stripped(&lines.join("\n"));
        prop_assert_eq!(left.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>(), own, "{}", lines.join("\n"));
    }

    #[test]
    fn no_text_makes_it_panic(pieces in prop::collection::vec((0_usize..400, 0_usize..200, "[\\n><\\[\\] :é字-]{0,6}"), 0..8)) {
        let letters: Vec<char> = REPORT.chars().collect();
        let piece = |(start, length, glue): &(usize, usize, String)| {
            letters.iter().skip(*start).take(*length).collect::<String>() + glue
        };
        let reply: String = pieces.iter().map(piece).collect();
        let words = |text: &str| text.matches(char::is_alphanumeric).count();
        prop_assert!(words(&stripped(&reply)) <= words(&reply));
    }
}

impl SentTexts {
    fn stripped(&self, reply: &str) -> String {
        super::as_text(&self.strip_from(reply, &|_| false))
    }
}
