//! Tests the rules through the sheets, as a referee meets them. Each test is named for its rule,
//! and its figures are worked out from the rule, independently of the code.

pub mod chaos;
pub mod game;
pub mod warring;

mod a_arrivals;
mod b_goods;
mod b_projects;
mod c_consequences;
mod c_grants;
mod c_words;
mod d_deals;
mod e_best_work;
mod e_production;
mod g_throughout;
mod k_conditions;
mod k_own_orders;
mod knowledge;
mod l_letters;
pub mod loose_cells;
mod m_morale;
mod made_orders;
mod n_growth;
mod o_orders;
mod p_purchases;
mod r_corporations;
mod s_stewards;
mod t_troops;
mod v_events;
mod v_sequels;
mod w_battles;
mod w_cases;
mod w_marches;
pub mod w_odds;
mod w_relations;
mod w_roads;
mod w_sightings;
mod w_spoils;
mod whole_lines;
mod x_expeditions;
mod x_wild;
mod y_year;

mod defaults;
mod exploits;
mod foresight;
mod left_out;
mod nicknames;
mod numbers;
mod paying;
mod properties;
mod secrets;
mod starts;
mod trading;
pub mod wars;
