//! The quick version of every validation experiment.

use formicary_colony::validation::{Effort, PATTERNS, VIABILITY};

macro_rules! experiments {
    ($($number:literal $name:ident)+) => {
        $(#[test]
        fn $name() {
            let experiment = PATTERNS.iter().chain(&VIABILITY).nth($number - 1).unwrap();
            let outcome = (experiment.run)(Effort::Quick);
            assert!(outcome.passed, "{}: {}", experiment.criterion, outcome.measured);
        })+

        const _: () = assert!([$($number),+].len() == PATTERNS.len() + VIABILITY.len());
    };
}

experiments! {
    1 the_shorter_branch_wins
    2 one_of_two_equal_branches_wins
    3 the_richer_feeder_wins_unless_it_comes_late
    4 crowding_evens_out_two_feeders
    5 a_trail_lasts_47_minutes
    6 nest_volume_follows_numbers
    7 learning_makes_specialists
    8 corpses_are_gathered_into_piles
    9 food_spreads_through_a_starved_colony
    10 a_colony_grows_logistically
    11 soil_damps_the_daily_wave
    12 removing_corpses_saves_workers
    13 the_default_colony_survives_a_winter
    14 the_lone_queen_rears_workers
    15 the_mature_colony_founds_a_daughter
    16 deliveries_recover_behind_a_wall
    17 deliveries_recover_behind_a_wall_outdoors
}
