//! Models in Rust that are driven, read a table and record events.

use crate::tally::tally;
use formicary::Value;
use formicary::prelude::*;
use formicary::tables::{EventTable, Page};
use formicary_session::{Branch, File, Opening, Session};
use std::rc::Rc;

struct Gauge {
    rain: Param,
}

impl Model for Gauge {
    const TICKS_PER_DAY: Option<f64> = Some(2.0);
    const READS_TABLES: bool = true;

    fn project() -> Project {
        Project::new("gauge").aligned().cell(Cell::new(2, 1)).input(Input::new("rain", 0.0))
    }

    fn event_tables() -> Vec<EventTable> {
        vec![EventTable::new("floods", &["excess", "river"])]
    }

    fn new(world: &mut World) -> Self {
        Self { rain: world.param("rain") }
    }

    fn coordinate(&self, world: &mut World) {
        let capacity = world.table("banks").unwrap().numbers("capacity").unwrap()[0];
        let excess = world.number(self.rain) - capacity;
        if excess > 0.0 {
            world.record_event("floods", [Some(excess.into()), Some("Aire".into())]);
        }
    }
}

fn cells(page: &Page, name: &str) -> Vec<Value> {
    (0..page.rows).filter_map(|row| page.column(name).unwrap().get(row)).collect()
}

#[test]
fn a_rust_model_takes_tables_in_and_gives_them_out() {
    let opening = Opening::seeded(1)
        .loading(File::drive("rain.csv", "day,rain\n1,8\n2,3"))
        .loading(File::new("banks.csv", "capacity\n5"));
    let mut session = Session::open(Rc::new(RustModel::<Gauge>::new().unwrap()), &opening).unwrap();
    session.step(6).unwrap();
    let floods = session.table(Branch::A, "floods").unwrap();
    assert_eq!(cells(&floods, "tick"), [3.0.into(), 4.0.into()]);
    assert_eq!(cells(&floods, "excess"), [3.0.into(), 3.0.into()]);
    assert_eq!(cells(&floods, "river"), ["Aire".into(), "Aire".into()]);
    let patches = session.table(Branch::A, "patches").unwrap();
    assert_eq!(cells(&patches, "x"), [0.0.into(), 1.0.into()]);
    assert!(session.take_warnings().is_empty());
}

#[test]
fn a_drive_gives_a_parameter_of_text_its_cells_as_they_were_written() {
    let file = File::drive("plots.csv", "tick,NOTE,resetAt\n2,7,9\n1,1.10,9\n0,007,09.0");
    let mut session = Session::open(tally(), &Opening::seeded(1).loading(file)).unwrap();
    assert_eq!(session.world(Branch::A).unwrap().params()["resetAt"], 9.0.into());
    for note in ["007", "1.10", "7"] {
        assert_eq!(session.world(Branch::A).unwrap().params()["note"], note.into());
        session.step(1).unwrap();
    }
}

#[test]
fn the_spelling_of_a_number_does_not_make_a_drive_another() {
    let [plain, padded] = ["2", "02.0"].map(|cell| {
        let file = File::drive("plots.csv", format!("tick,resetAt\n0,{cell}"));
        Opening::seeded(1).loading(file).setup(&*tally()).unwrap().data
    });
    assert_eq!(plain, padded);
}
