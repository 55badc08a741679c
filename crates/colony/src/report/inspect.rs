//! The details of an adult, a spider or a cell.

use super::explain::{brings_sugar, explain};
use super::stores::CELL_STORES;
use crate::closing::{Death, Spider};
use crate::listed::Listed;
use crate::space::{Point, SIDE};
use crate::state::{
    Adult, Caste, Colony, DEEP_WATER, FOOD_REACH, Fate, FoodKind, Load, Task, World, find_adult,
};
use crate::units::{in_days, in_joules};
use crate::view::section_position;
use formicary::{Inspection, Target, Value};

#[derive(Default)]
struct Fields(Vec<(String, Value)>);

impl Fields {
    fn text(&mut self, name: &str, text: &str) {
        self.0.push((name.to_owned(), text.into()));
    }

    fn number(&mut self, name: &str, number: f64) {
        self.0.push((name.to_owned(), ((number * 1e3).round() / 1e3).into()));
    }

    fn inspection(self, target: Target, title: String, summary: &str, at: Point) -> Inspection {
        Inspection {
            target,
            title,
            summary: summary.to_owned(),
            x: at.x.into(),
            y: at.y.into(),
            fields: self.0,
        }
    }

    fn of_individual(self, kind: &str, id: u32, summary: &str, at: Point) -> Inspection {
        let title = format!("{}{} {id}", kind[..1].to_ascii_uppercase(), &kind[1..]);
        self.inspection(Target::Turtle { id: id.into() }, title, summary, at)
    }
}

pub fn inspect(world: &World, target: Target) -> Option<Inspection> {
    match target {
        Target::Turtle { id } => inspect_id(world, id.try_into().ok()?),
        Target::Patch { x, y } => {
            (x.max(y) < SIDE as u32).then(|| inspect_cell(world, y as usize * SIDE + x as usize))
        }
        Target::Point { x, y, reach } => inspect_near(world, x, y, reach),
    }
}

/// The nearest walker or spider within reach of a point, or else the cell there.
fn inspect_near(world: &World, x: f64, y: f64, reach: f64) -> Option<Inspection> {
    let point = Point::new(x as f32, y as f32);
    let walkers = world.adults.iter().filter(|ant| !ant.pose.is_indoors());
    let walkers = walkers.map(|ant| (ant.id, ant.pose.at.distance(point)));
    let spiders = world.spiders.iter().map(|spider| (spider.id, spider.at.distance(point)));
    let near = walkers.chain(spiders).filter(|&(_, distance)| f64::from(distance) <= reach);
    let is_on_surface = [x, y].iter().all(|along| (0.0..SIDE as f64).contains(along));
    match near.min_by(|(_, a), (_, b)| a.total_cmp(b)) {
        Some((id, _)) => inspect_id(world, id),
        None => is_on_surface.then(|| inspect_cell(world, point.cell())),
    }
}

/// The recently dead can still be inspected, so that following an ant ends with its fate.
fn inspect_id(world: &World, id: u32) -> Option<Inspection> {
    if let Some(index) = find_adult(&world.adults, id) {
        return Some(inspect_adult(world, &world.adults[index]));
    }
    if let Some(spider) = world.spiders.iter().find(|spider| spider.id == id) {
        return Some(inspect_spider(spider));
    }
    world.deaths.iter().find(|death| death.id == id).map(inspect_death)
}

fn inspect_adult(world: &World, ant: &Adult) -> Inspection {
    let mut fields = Fields::default();
    fields.number("colony", world.colony_of(ant).id.into());
    if ant.caste == Caste::Worker {
        fields.text("task", ant.task.name());
    }
    fields.text("place", ant.pose.place.name());
    if ant.pose.is_indoors() {
        let colony = &world.colonies[usize::from(ant.pose.nest)];
        fields.number(
            "depth (cm)",
            section_position(colony, &ant.pose, ant.id, world.tick).y.round().into(),
        );
    }
    let load = match ant.load {
        Load::Nothing if brings_sugar(ant) => "sugar, in its crop",
        Load::Nothing => "nothing",
        Load::Prey(_) => "prey",
        Load::Soil => "soil",
        Load::Refuse(refuse) if refuse.is_corpse => "a corpse",
        Load::Refuse(_) => "refuse",
        Load::Brood(brood) => brood.stage.name(),
    };
    fields.text("carrying", load);
    fields.number("age (days)", in_days(ant.age));
    fields.number("health", ant.health.into());
    fields.number("reserve (J)", in_joules(ant.reserve));
    fields.number("crop (J)", in_joules(ant.crop.energy));
    fields.text("disease", ant.infection.name());
    fields.number("spores", ant.spores.into());
    fields.number(
        "odour's distance from its colony's",
        ant.label.distance(&world.colony_of(ant).genotype).into(),
    );
    for &task in Task::ALL[1..].iter().filter(|_| ant.caste == Caste::Worker) {
        fields.number(&format!("threshold for {}", task.name()), ant.threshold(task).into());
    }
    fields.of_individual(
        ant.caste.name(),
        ant.id,
        explain(world, ant),
        world.surface_position(&ant.pose),
    )
}

fn inspect_cell(world: &World, cell: usize) -> Inspection {
    let (centre, mut fields) = (Point::centre_of(cell), Fields::default());
    let in_reach = world.food.sources.iter().filter(|own| own.at.is_within(FOOD_REACH, centre));
    let food = in_reach.min_by(|a, b| a.at.distance(centre).total_cmp(&b.at.distance(centre)));
    let is_entrance = world.colonies.iter().any(|Colony { nest, .. }| {
        nest.entrances().any(|entrance| nest.doorstep(entrance).is_within(1.0, centre))
    });
    let summary = match food.map(|source| source.kind) {
        _ if world.surface.is_obstacle(cell) => {
            "An obstacle, which neither ants nor scent can cross."
        }
        _ if world.surface.ground[cell] & DEEP_WATER != 0 => "Water too deep to wade through.",
        _ if is_entrance => "The entrance of a nest.",
        Some(FoodKind::Sugar) => "A drop of sugar solution.",
        Some(FoodKind::Prey) => "A dead insect, whose protein larvae need.",
        Some(FoodKind::Aphids) => "Aphids, whose honeydew is the colony's main fuel.",
        None => "",
    };
    if let Some(source) = food {
        fields.number("food (J)", in_joules(source.energy));
        if source.kind == FoodKind::Aphids {
            fields.number("aphids", source.aphids.round());
        }
        fields.number("ants feeding", source.occupied_places().into());
    }
    for (name, read) in CELL_STORES {
        fields.number(name, read(world, cell));
    }
    fields.number("topsoil saturation", world.column_under(cell).topsoil_saturation());
    let (x, y) = ((cell % SIDE) as u32, (cell / SIDE) as u32);
    fields.inspection(Target::Patch { x, y }, format!("Ground at {x}, {y}"), summary, centre)
}

fn inspect_spider(spider: &Spider) -> Inspection {
    let summary = match spider.resting {
        0 => "Hunting: it roams until enough ants come within four cells.",
        _ => "Eating the ant that it has caught.",
    };
    let mut fields = Fields::default();
    fields.number("ticks left at its meal", spider.resting.into());
    fields.of_individual("spider", spider.id, summary, spider.at)
}

fn inspect_death(death: &Death) -> Inspection {
    let summary = match death.cause {
        Fate::Emigrated => "Flew off, having found no place for a nest here.".to_owned(),
        Fate::Removed => "Was taken out of the world.".to_owned(),
        cause => format!("Died of {}.", cause.name()),
    };
    let mut fields = Fields::default();
    fields.number("colony", death.colony.into());
    fields.number("last tick", death.tick as f64);
    // The record of a brood item does not hold its age.
    if death.stage.is_none() {
        fields.number("age (days)", in_days(death.age));
    }
    let kind = death.stage.map_or(death.caste.name(), Listed::name);
    fields.of_individual(kind, death.id, &summary, death.at)
}
