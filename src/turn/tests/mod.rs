//! The rules, tested through the sheets as a referee meets them. Each test is named for its rule,
//! and its figures are worked out from the rule, apart from the code.

pub mod chaos;
pub mod game;

mod a_arrivals;
mod b_projects;
mod c_consequences;
mod d_deals;
mod e_production;
mod g_throughout;
mod knowledge;
mod l_letters;
mod m_morale;
mod made_orders;
mod n_growth;
mod o_orders;
mod p_purchases;
mod t_troops;
mod v_events;
mod x_expeditions;

mod defaults;
mod foresight;
mod nicknames;
mod numbers;
mod properties;
mod secrets;
mod starts;
mod trading;
