//! Puts newly written letters on the Letters sheet, and moves every letter there on by a month (L1 to L4).

use std::collections::HashSet;

use crate::base::{Name, Text, capitalised, tidy};
use crate::game::state::{ChronicleRow, Letter, LetterStatus, NewsKind, Purchase, Readership, State, Voyage};
use crate::game::turn::log::addressed;
use crate::game::turn::orders::Action;
use crate::game::turn::submission::{Order, Submission};

/// Returns the letter in an order's Note: a Message to its reader, or else a remark to the referee (L2).
/// A Ruling has none, since the referee wrote its Note, and nor has a Message that is marked Skip.
pub fn on_order(Order { form, action }: &Order, state: &State) -> Option<Letter> {
    let is_withheld = form.is_skipped && matches!(action, Action::Message(_));
    if form.note.is_empty() || form.kind.is_referees() || is_withheld {
        return None;
    }
    let from = state.name_of(form.giver);
    let text = form.note.clone();
    Some(match action {
        Action::Message(message) => Letter { to: message.to.0.clone(), ..Letter::to_referee(from, "", text) },
        _ => Letter::to_referee(from, &format!("{} order", form.word()), text),
    })
}

pub fn on_purchase(line: &Purchase, voyage: &Voyage, state: &State) -> Option<Letter> {
    let from = &state.corporations[voyage.corporation].name;
    let about = format!("{} for {}", line.goods, voyage.name);
    (!line.note.is_empty()).then(|| Letter::to_referee(from, &about, line.note.clone()))
}

/// Adds letters to the state, skipping any that is already there as New, since `collect` may have added it earlier.
pub fn add(state: &mut State, letters: impl IntoIterator<Item = Letter>) {
    let key =
        |letter: &Letter| (letter.from.clone(), letter.to.clone(), tidy(&letter.about), tidy(&letter.text));
    let mut new: HashSet<_> =
        state.letters.iter().filter(|it| it.status == LetterStatus::New).map(key).collect();
    state.letters.extend(letters.into_iter().filter(|letter| new.insert(key(letter))));
}

/// Returns the letters written this month. A Note on a row marked Repeat is left out unless the row is a Message.
fn written(state: &State, submission: &Submission) -> Vec<Letter> {
    let is_fresh = |order: &&Order| !order.form.repeats || matches!(order.action, Action::Message(_));
    let orders = submission.orders().iter().filter(is_fresh).filter_map(|order| on_order(order, state));
    let sailing = state.voyages.iter().filter(|voyage| voyage.will_sail());
    let lines = sailing.flat_map(|voyage| {
        let lines = voyage.purchases.iter().filter(|line| !line.repeats);
        lines.filter_map(|line| on_purchase(line, voyage, state))
    });
    orders.chain(lines).chain(submission.unreadable.iter().filter_map(|row| row.letter.clone())).collect()
}

/// Delivers the month's letters and replies, before the month is played. Returns their rows for the Chronicle.
pub fn carry(state: &mut State, submission: &Submission) -> Vec<ChronicleRow> {
    add(state, written(state, submission));
    let mut kept = Vec::new();
    let mut chronicle = Vec::new();
    let month = state.month;
    let mut record = |from: &Name, sentence: String, text: &Text| {
        chronicle.push(ChronicleRow {
            text: text.clone(),
            ..ChronicleRow::new(month, NewsKind::Letter, from.text(), capitalised(&sentence).into())
        })
    };
    for mut letter in std::mem::take(&mut state.letters) {
        use LetterStatus::*;
        let was = letter.status;
        let is_answered = !letter.reply.is_empty() && was != Answered;
        // An Open or Noted letter goes out too, if the referee has since corrected its address.
        let goes_out = matches!(was, New | Open | Noted)
            && !letter.text.is_empty()
            && matches!(state.readership(&letter.to), Readership::Player(_) | Readership::Everyone);
        let is_remark = !letter.about.is_empty();
        let [from, to] = [&letter.from, &letter.to].map(addressed);
        if letter.written.is_empty() {
            letter.written = state.month_in_words().into();
        }
        // A remark to the referee goes in the Chronicle only once it has been answered.
        if goes_out || was == New && !is_remark && !letter.text.is_empty() || is_answered && is_remark {
            record(&letter.from, format!("{from} writes to {to}."), &letter.text);
        }
        if goes_out {
            kept.push(Letter { status: Delivered, reply: Text::default(), ..letter.clone() });
        }
        if is_answered {
            record(&letter.from, format!("The referee answers {from}."), &letter.reply);
        }
        let status = match was {
            _ if is_answered => Answered,
            _ if goes_out => continue,
            New if is_remark => Noted,
            New | Open => Open,
            Noted | Delivered | Answered => continue,
        };
        kept.push(Letter { status, ..letter });
    }
    state.letters = kept;
    chronicle.sort_by(|a, b| a.realm.cmp(&b.realm));
    chronicle
}
