//! Counts the months in a row in which each player has not been heard from (S2).

use super::player::Player;
use crate::base::MOST;
use crate::game::rules::Settings;
use crate::game::state::{Letter, LetterStatus, Readership, State};
use crate::game::turn::Submission;

/// Updates each player's silent months. A month counts only if someone's return was read and this player had something
/// to decide. A return, any other mail, a letter or an order typed by the referee resets the count.
pub fn count(state: &mut State, submission: &Submission, settings: &Settings) {
    for player in Player::all(state) {
        let is_theirs = |letter: &Letter| {
            letter.status == LetterStatus::New
                && state.readership(&letter.from) == Readership::Player(&player.name)
        };
        let mut orders = player.holdings().flat_map(|held| submission.orders_of(held));
        let mut ships =
            state.voyages.iter().filter(|voyage| player.holds(voyage.corporation) && voyage.will_sail());
        let has_written = submission.returned.contains(&player.name)
            || submission.have_written.contains(&player.name)
            || state.letters.iter().any(is_theirs)
            || orders.any(|order| !order.form.repeats && !order.form.kind.is_referees())
            || ships.any(|voyage| voyage.purchases.iter().any(|line| !line.repeats));
        let was_asked = !submission.returned.is_empty() && player.has_something_to_decide(state);
        let is_counted = was_asked && settings.months_before_steward.is_some();
        for held in player.holdings() {
            let months = &mut state.stewardship_mut(held).silent_months;
            *months = if has_written { 0 } else { (*months + i64::from(is_counted)).min(MOST) };
        }
    }
}
