//! One steward of each kind plays a small map, from the start that `new` gives it and by the default rules.

use super::career::{play, start};
use crate::base::Word;
use crate::game::generator::MapSize;
use crate::game::state::Steward;
use crate::tables::default_rules;

#[test]
fn s1_a_warlord_begins_a_war_within_ten_years_and_no_other_steward_does() {
    let (stewards, rules): (Vec<_>, _) = (Steward::ALL.iter().copied().map(Some).collect(), default_rules());
    for seed in 1..=5 {
        let mut campaign = start(seed, &stewards, MapSize { columns: 12, rows: 10 }, &rules);
        let careers = play(&mut campaign, None, 120);
        let aggressors: Vec<_> = campaign
            .state
            .realms
            .entries()
            .filter(|&(id, _)| careers[id].has_begun_a_war)
            .map(|(_, realm)| realm.stewardship.steward)
            .collect();
        assert_eq!(aggressors, [Some(Steward::Warlord)], "seed {seed}");
    }
}
