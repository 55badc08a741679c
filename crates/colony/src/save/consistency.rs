//! The checks on a restored world that no single value's range can make.

use crate::space::{Area, CELLS, is_rim};
use crate::state::{Adult, Caste, MOST_INDIVIDUALS, Nest, Pose, World};

type Check = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn check_nest(nest: &mut Nest) -> Check {
    let count = nest.chambers.len();
    let is_tree = count >= 2
        && nest[0].is_entrance
        && !nest[1].is_entrance
        && nest.indices().all(|index| nest[index].parent < index.max(1));
    require(is_tree && nest.site.is_inside(), "a nest is not a tree under the surface")?;
    nest.survey();
    let is_sound = nest.chambers.iter().all(|chamber| {
        chamber.dug <= chamber.planned_parcels()
            && chamber.needs.better.is_none_or(|better| usize::from(better) < count)
    });
    require(is_sound, "a chamber does not match its plan")
}

impl World {
    /// Refuses a world that a tick could not run, and derives what was not saved.
    pub(super) fn check_and_rebuild(&mut self) -> Check {
        self.check_surface()?;
        require(!self.colonies.is_empty(), "it has no colony")?;
        for colony in &mut self.colonies {
            check_nest(&mut colony.nest)?;
        }
        let is_ordered = self.adults.is_sorted_by(|earlier, later| earlier.id < later.id);
        let is_issued = self.adults.iter().all(|adult| (1..=self.last_id).contains(&adult.id));
        require(is_ordered && is_issued, "its ids are out of order")?;
        require(self.adults.iter().all(|adult| self.is_placed(adult)), "an ant is nowhere")?;
        let is_counted = (0..self.colonies.len()).all(|slot| self.miscounted(slot) == 0);
        require(is_counted && self.individuals() <= MOST_INDIVIDUALS, "its ants are miscounted")?;
        require(self.spiders.iter().all(|spider| spider.at.is_inside()), "a spider is nowhere")?;
        self.food.map_sources();
        self.refresh();
        Ok(())
    }

    fn check_surface(&mut self) -> Check {
        let surface = &mut self.surface;
        let is_walled = |cell: usize| surface.is_obstacle(cell) && surface.spoil(cell) == 0;
        require((0..CELLS).filter(|&cell| is_rim(cell)).all(is_walled), "the surface has no rim")?;
        surface.trace_obstacles();
        for &(cell, _) in &surface.litter {
            surface.litter_counts[usize::from(cell)] += 1;
        }
        for cell in 0..CELLS {
            if surface.spoil(cell) > 0 {
                surface.heaped.include(cell);
            }
        }
        (surface.wet, surface.trail.area, surface.alarm.area) =
            (Area::WHOLE, Area::WHOLE, Area::WHOLE);
        Ok(())
    }

    fn is_placed(&self, adult: &Adult) -> bool {
        let exists = |pose: &Pose, chamber: u8| {
            let nest = self.colonies.get(usize::from(pose.nest)).map(|colony| &colony.nest);
            pose.at.is_inside() && nest.is_some_and(|nest| nest.indices().contains(&chamber))
        };
        usize::from(adult.colony) < self.colonies.len()
            && (adult.caste == Caste::Worker || adult.pose.nest == adult.colony)
            && exists(&adult.pose, adult.pose.chamber)
            && exists(&adult.pose, adult.target)
            && exists(&adult.previous, adult.previous.chamber)
    }
}
