use crate::Run;

const COLS: usize = 120;
const NEST: usize = 45 * COLS + 60;
const PILES: [usize; 3] = [35 * COLS + 86, 19 * COLS + 18, 76 * COLS + 38];

/// Which piles can be reached from the nest over cells that hold nest, food or a visible scent.
fn joined_piles(run: &Run) -> [bool; 3] {
    let [scent, food, nest] = ["pheromone", "food", "nest"].map(|store| run.cells(store));
    let (mut reached, mut frontier) = (vec![false; scent.len()], vec![NEST]);
    while let Some(cell) = frontier.pop() {
        let is_path = |cell: usize| scent[cell] > 0.5 || food[cell] + nest[cell] > 0.0;
        if cell < scent.len() && is_path(cell) && !std::mem::replace(&mut reached[cell], true) {
            frontier.extend([cell + 1, cell.wrapping_sub(1), cell + COLS, cell.wrapping_sub(COLS)]);
        }
    }
    PILES.map(|pile| reached[pile])
}

#[test]
fn trails_join_the_nest_to_every_pile_within_400_ticks() {
    for seed in 1..=5 {
        let mut run = Run::with("antz", seed, &[], None);
        assert_eq!(joined_piles(&run), [false; 3]);
        assert_eq!(joined_piles(run.ticks(400)), [true; 3], "seed {seed}");
    }
}

#[test]
fn following_the_scent_more_than_doubles_the_food_delivered() {
    let delivered =
        |scouts: f64| Run::new("antz", &[("scouts", scouts.into())]).ticks(1200).read("delivered");
    let (following, ignoring) = (delivered(0.15), delivered(1.0));
    assert!(following > 2.0 * ignoring, "{following} against {ignoring}");
}

#[test]
fn food_is_on_the_ground_carried_or_delivered() {
    let mut run = Run::new("antz", &[]);
    let total = run.read("food");
    for _ in 0..20 {
        run.ticks(37);
        assert_eq!(run.read("food") + run.read("carrying") + run.read("delivered"), total);
    }
}
