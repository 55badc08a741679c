//! Laboratory arenas: corridors between a nest and feeders, with the calendar frozen.

use crate::definitions::Param;
use crate::space::{CELLS, Point};
use crate::state::{Adult, Caste, FIRST_CHAMBER, OBSTACLE, Odour, Pose, Source, World};

/// The chance in each tick that a waiting forager sets out.
pub const DEPARTURE_CHANCE: f64 = 0.02;
const CORRIDOR_WIDTH: f32 = 2.4;
pub const NEST: Point = arena_point(10.0, 32.0);
pub const FORK: Point = arena_point(16.0, 32.0);
const REJOIN: Point = arena_point(32.0, 32.0);
const FEEDER: Point = arena_point(38.0, 32.0);
/// Traffic is counted where it crosses this line, midway along the branches.
const GATE: f32 = arena_point(24.0, 0.0).x;
/// Recent traffic is remembered for about this many crossings.
const MEMORY: f64 = 100.0;

/// A point of an arena's own plan, placed so that the arena lies in the middle of the surface.
pub const fn arena_point(x: f32, y: f32) -> Point {
    Point::new(x + 40.0, y + 26.0)
}

/// The traffic on the northern branch, which is the short one, and on the southern.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arena {
    pub crossings: [u32; 2],
    pub recent: [f64; 2],
}

impl Arena {
    #[inline]
    pub fn count_crossing(&mut self, from: Point, to: Point) {
        if (from.x < GATE) != (to.x < GATE) {
            let branch = usize::from(to.y > FORK.y);
            self.crossings[branch] = self.crossings[branch].saturating_add(1);
            self.recent = self.recent.map(|traffic| (traffic * (1.0 - 1.0 / MEMORY)).max(1e-9));
            self.recent[branch] += 1.0;
        }
    }

    /// NaN until an ant has crossed.
    pub fn short_branch_share(&self) -> f64 {
        self.recent[0] / (self.recent[0] + self.recent[1])
    }
}

impl World {
    pub(super) fn build_double_bridge(&mut self, workers: u32) {
        const HALF_SPAN: f64 = 8.0;
        const SHORT_OFFSET: f64 = 4.0;
        let short_leg = (HALF_SPAN * HALF_SPAN + SHORT_OFFSET * SHORT_OFFSET).sqrt();
        let long_leg = short_leg * self.params[Param::BridgeRatio];
        let long_offset = (long_leg * long_leg - HALF_SPAN * HALF_SPAN).sqrt();
        self.build_bridge(SHORT_OFFSET as f32, long_offset as f32, workers);
    }

    /// Two branches that bow out to the north and to the south by these distances.
    pub fn build_bridge(&mut self, north: f32, south: f32, workers: u32) {
        let bows = [Point::new(GATE, FORK.y - north), Point::new(GATE, FORK.y + south)];
        let mut corridors = vec![(NEST, FORK), (REJOIN, FEEDER)];
        corridors.extend(bows.into_iter().flat_map(|bow| [(FORK, bow), (bow, REJOIN)]));
        self.fence_corridors(&corridors);
        self.stock_arena(workers);
        self.add_feeder(FEEDER, 1.0, u16::MAX);
    }

    /// Turns all ground outside these corridors into an obstacle.
    pub fn fence_corridors(&mut self, corridors: &[(Point, Point)]) {
        for cell in 0..CELLS {
            let distance =
                |&(from, to): &(Point, Point)| Point::centre_of(cell).distance_to_segment(from, to);
            if corridors.iter().all(|corridor| distance(corridor) > CORRIDOR_WIDTH / 2.0) {
                self.surface.ground[cell] |= OBSTACLE;
            }
        }
        self.surface.trace_obstacles();
    }

    /// Makes the world an arena, with a queen in her chamber and foragers waiting to set out.
    pub fn stock_arena(&mut self, workers: u32) {
        self.arena = Some(Arena::default());
        self.refresh();
        let genotype = Odour::random(&mut self.random);
        let Some(slot) = self.open_colony(NEST, genotype) else { return };
        self.excavate(slot, 1);
        // The nest lies on the bridge's axis, between two rows of cells, so neither side is nearer.
        self.colonies[slot].nest.site = NEST;
        let pose = Pose { at: NEST, ..Pose::default() };
        let queens_pose = Pose { chamber: FIRST_CHAMBER, ..pose };
        self.admit(Adult::new(Caste::Queen, slot as u8, queens_pose, genotype));
        for _ in 0..workers {
            let mut forager = Adult::new(Caste::Worker, slot as u8, pose, genotype);
            self.start_foraging(&mut forager, false);
            self.admit(forager);
        }
    }

    /// A feeder too large to run dry.
    pub fn add_feeder(&mut self, at: Point, molarity: f64, places: u16) {
        self.place_food(Source { places, ..Source::sugar(at, 1e7, molarity) });
    }
}
