//! Queens, and the gynes and males that leave on the mating flight.

use crate::definitions::Process;
use crate::space::{Point, SIDE};
use crate::state::{Adult, Caste, Chamber, Fate, Place, Step, World};
use crate::units::{Energy, JOULE, TICKS_PER_DAY};

pub const GYNE_FLIGHT_RESERVE: Energy = 250 * JOULE;
pub const FLIGHT_TICKS: u16 = 20;
pub const SPERM: u32 = 200_000;
/// How long sexuals mill about on the mound before they take off.
const MUSTER_TICKS: u16 = 5;

impl World {
    #[inline]
    pub(super) fn live_as_sexual(&mut self, ant: &mut Adult) -> bool {
        if ant.caste.is_sexual() {
            self.take_sexuals_turn(ant);
        }
        ant.caste.is_sexual()
    }

    #[inline(never)]
    fn take_sexuals_turn(&mut self, ant: &mut Adult) {
        if self.params.is_on(Process::Metabolism) && !self.is_assay() {
            self.metabolise(ant);
        }
        match (ant.caste, ant.pose.place) {
            (Caste::Queen, _) => self.stay_with_brood(ant),
            (_, Place::Air) => self.fly(ant),
            (_, Place::Surface) => self.muster(ant),
            _ => self.await_flight(ant),
        }
    }

    fn stay_with_brood(&mut self, queen: &mut Adult) {
        let colony = self.colony_of(queen);
        if colony.founding || !queen.pose.is_indoors() {
            return;
        }
        let nest = self.nest_at(&queen.pose);
        if self.tick.is_multiple_of(TICKS_PER_DAY) || nest[queen.target].is_flooded() {
            let appeal = |room: &Chamber| match room.is_flooded() {
                true => 0.0,
                false => (room.climate.comfort + 0.01) * (1.0 + room.brood.len() as f32).sqrt(),
            };
            queen.target = nest.best_room(&appeal);
        }
        self.follow_route(queen);
    }

    fn await_flight(&mut self, ant: &mut Adult) {
        let is_fat = ant.caste == Caste::Male || ant.reserve >= GYNE_FLIGHT_RESERVE;
        let is_forced = self.weather.forced_flight.at(self.tick).is_some();
        let nest = self.nest_at(&ant.pose);
        if (is_fat || is_forced) && self.sky.in_flight_season {
            // They gather just inside the entrance, so that all can leave on one afternoon.
            let exit = nest.exit_from(ant.pose.chamber);
            let leaves = self.sky.suits_flight;
            ant.target = if leaves { exit } else { nest.room_near(exit) };
            ant.step = if leaves { Step::Outbound } else { Step::Staying };
            self.follow_route(ant);
            if leaves && ant.has_arrived() && self.go_outside(ant) {
                ant.timer = 0;
            }
        } else {
            ant.step = Step::Staying;
            self.wander_indoors(ant);
            self.follow_route(ant);
        }
    }

    fn muster(&mut self, ant: &mut Adult) {
        self.walk(ant);
        if ant.count_tick() >= MUSTER_TICKS && ant.pose.place == Place::Surface {
            ant.pose.place = Place::Air;
            ant.timer = 0;
        }
    }

    /// A gyne that has found neither a mate nor a site by the end of her flight emigrates.
    fn fly(&mut self, ant: &mut Adult) {
        const SPEED: f32 = 1.5;
        ant.pose.heading += self.random.between(-0.3, 0.3) as f32;
        let ahead = ant.pose.at + Point::from_heading(ant.pose.heading) * SPEED;
        let within = |coordinate: f32| coordinate.clamp(1.5, SIDE as f32 - 1.5);
        ant.pose.at = Point::new(within(ahead.x), within(ahead.y));
        if ant.count_tick() > FLIGHT_TICKS {
            ant.fate = Some(if ant.caste == Caste::Male { Fate::Flight } else { Fate::Emigrated });
        }
    }
}
