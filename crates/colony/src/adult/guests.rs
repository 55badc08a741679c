//! Crickets and parasitic queens, which live on a colony by smelling like it.

use super::SPERM;
use crate::closing::Event;
use crate::state::{Adult, Caste, Fate, Place, Step, World};
use crate::units::{TICKS_PER_DAY, days};

const MOST_CRICKETS_PER_NEST: i64 = 20;
const COURTSHIP: u16 = days(5.0) as u16;

impl World {
    #[inline]
    pub(super) fn live_as_cricket(&mut self, cricket: &mut Adult) -> bool {
        if cricket.caste == Caste::Cricket {
            self.take_crickets_turn(cricket);
        }
        cricket.caste == Caste::Cricket
    }

    /// Its timer counts the ticks since it last begged.
    #[inline(never)]
    fn take_crickets_turn(&mut self, cricket: &mut Adult) {
        if !cricket.pose.is_indoors() {
            return self.seek_host(cricket);
        }
        cricket.count_tick();
        self.wander_indoors(cricket);
        self.follow_route(cricket);
        let crickets =
            self.colony_of(cricket).register.of(Caste::Cricket) + self.newborn.len() as i64;
        let has_room = self.headroom > 0 && crickets < MOST_CRICKETS_PER_NEST;
        if has_room && cricket.reserve >= Caste::Cricket.reserve_capacity() {
            self.headroom -= 1;
            let young = Adult::new(Caste::Cricket, cricket.colony, cricket.pose, cricket.label);
            cricket.reserve -= young.body;
            let reserve = cricket.reserve / 2;
            cricket.reserve -= reserve;
            self.newborn.push(Adult { reserve, ..young });
        }
    }

    fn seek_host(&mut self, guest: &mut Adult) {
        guest.step = Step::Homing;
        self.walk(guest);
    }

    /// Her timer counts the ticks that she has spent beside the queen.
    #[inline(never)]
    pub(super) fn live_as_parasite(&mut self, parasite: &mut Adult) {
        if !parasite.pose.is_indoors() {
            self.recover_if_able(parasite);
            return self.seek_host(parasite);
        }
        let Some((queen, pose)) = self.colony_of(parasite).census.queen_seen else {
            self.wander_indoors(parasite);
            self.follow_route(parasite);
            return;
        };
        if self.tick.is_multiple_of(TICKS_PER_DAY / 10) || parasite.has_arrived() {
            parasite.target = self.nest_at(&parasite.pose).room_near(pose.chamber);
        }
        self.follow_route(parasite);
        let is_beside = parasite.pose.place == Place::Chamber && parasite.pose.is_beside(&pose);
        if is_beside && !self.is_assay() && parasite.count_tick() >= COURTSHIP {
            self.bitten = Some(queen);
        }
    }

    pub(super) fn usurp(&mut self, parasite: &mut Adult, queen: &mut Adult) {
        if queen.fate.is_some() {
            return;
        }
        queen.fate = Some(Fate::Fight);
        (parasite.caste, parasite.sperm) = (Caste::Queen, SPERM);
        parasite.begin(Step::Staying);
        let colony = self.colony_of_mut(parasite);
        colony.register.adults[Caste::Parasite as usize] -= 1;
        colony.register.adults[Caste::Queen as usize] += 1;
        self.announce(parasite.colony.into(), Event::Takeover);
    }
}
