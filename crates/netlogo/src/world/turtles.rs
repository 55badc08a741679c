//! The turtles: their records, their breeds' members, and where they stand.

use super::compass::{Compass, sine_and_cosine};
use super::fields::{BREED, HANDLE, turtle::*};
use super::records::Records;
use super::residents::Residents;
use super::schema::Family;
use super::space::Point;
use crate::color::WHITE;
use crate::fault::{Outcome, fail};
use crate::limits::MOST_TURTLES;
use crate::values::{Heap, Kind, Value};

#[derive(Clone, Copy, Debug)]
pub struct Member {
    who: f64,
    pub turtle: Value,
}

/// A breed's turtles by who number. Those that have left are only taken out when it is next read.
#[derive(Clone, Debug, Default)]
struct Roster {
    members: Vec<Member>,
    count: usize,
    joined: u64,
    is_unsorted: bool,
}

#[derive(Debug)]
pub struct Turtles {
    pub records: Records,
    pub residents: Residents,
    pub next_who: f64,
    /// The first holds every turtle.
    rosters: Vec<Roster>,
}

impl Turtles {
    pub fn new(family: &Family, patches: usize) -> Self {
        Self {
            records: Records::new(Kind::Turtle, family.width),
            residents: Residents::new(patches),
            next_who: 0.0,
            rosters: vec![Roster::default(); family.breeds.len()],
        }
    }

    /// Refuses a number of new turtles that would pass the limit.
    pub fn check_room(&self, count: usize) -> Outcome {
        if self.count(0) + count > MOST_TURTLES {
            return fail(format!("a world holds at most {MOST_TURTLES} turtles; make fewer"));
        }
        Ok(())
    }

    /// Makes a black turtle that faces north, with the next who number.
    pub fn add(&mut self, breed: usize, shape: Value, patch: usize, at: Point) -> Outcome<Value> {
        let turtle = self.records.add()?;
        let record = self.records.record(turtle);
        record[BREED..].fill(Value::ZERO);
        record[BREED] = Value::breed(Kind::Turtle, breed);
        record[PATCH] = Value::patch(patch);
        record[XCOR] = at.x.into();
        record[YCOR] = at.y.into();
        record[DX] = Value::NOBODY;
        record[PEN_MODE] = Heap::UP;
        record[SHAPE] = shape;
        record[LABEL] = Heap::EMPTY_TEXT;
        record[LABEL_COLOR] = WHITE.into();
        record[HIDDEN] = Value::FALSE;
        record[PEN_SIZE] = 1.0.into();
        record[SIZE] = 1.0.into();
        self.welcome(turtle);
        Ok(turtle)
    }

    /// Makes a copy of a turtle, with the next who number.
    pub fn add_child(&mut self, parent: Value) -> Outcome<Value> {
        let child = self.records.add()?;
        self.records.copy(parent, child);
        self.welcome(child);
        Ok(child)
    }

    fn welcome(&mut self, turtle: Value) {
        self.records.set(turtle, WHO, self.next_who.into());
        self.next_who += 1.0;
        self.residents.expect(turtle.slot());
        self.residents.arrive(self.patch(turtle), turtle.slot());
        self.enrol(0, turtle);
        let breed = self.records.breed(turtle);
        if breed != 0 {
            self.enrol(breed, turtle);
        }
    }

    fn enrol(&mut self, breed: usize, turtle: Value) {
        let member = Member { who: self.who(turtle), turtle };
        let roster = &mut self.rosters[breed];
        roster.is_unsorted |= roster.members.last().is_some_and(|last| last.who >= member.who);
        roster.members.push(member);
        roster.count += 1;
        roster.joined += 1;
        if roster.members.len() > 2 * roster.count + 64 {
            self.tidy(breed);
        }
    }

    /// Takes away a living turtle that has no links.
    pub fn remove(&mut self, turtle: Value) {
        self.residents.leave(self.patch(turtle), turtle.slot());
        self.rosters[0].count -= 1;
        self.leave_breed(turtle);
        self.records.remove(turtle);
    }

    fn leave_breed(&mut self, turtle: Value) {
        let breed = self.records.breed(turtle);
        if breed != 0 {
            self.rosters[breed].count -= 1;
        }
    }

    pub fn change_breed(&mut self, family: &Family, turtle: Value, breed: usize) {
        if !self.records.is_alive(turtle) {
            return;
        }
        self.leave_breed(turtle);
        self.records.change_breed(family, turtle, breed);
        if breed != 0 {
            self.enrol(breed, turtle);
        }
    }

    #[inline]
    pub fn count(&self, breed: usize) -> usize {
        self.rosters[breed].count
    }

    /// How many turtles have ever joined a breed.
    pub fn joined(&self, breed: usize) -> u64 {
        self.rosters[breed].joined
    }

    /// A breed's turtles in order.
    #[inline]
    pub fn members(&mut self, breed: usize) -> &[Member] {
        let roster = &self.rosters[breed];
        if roster.is_unsorted || roster.members.len() != roster.count {
            self.tidy(breed);
        }
        &self.rosters[breed].members
    }

    /// Every turtle in order, for those that may not change the roster.
    pub fn in_order(&self) -> Vec<Value> {
        let mut members = self.rosters[0].members.clone();
        members.retain(|member| self.records.is_alive(member.turtle));
        members.sort_by(|first, second| first.who.total_cmp(&second.who));
        members.into_iter().map(|member| member.turtle).collect()
    }

    fn tidy(&mut self, breed: usize) {
        let (roster, records) = (&mut self.rosters[breed], &self.records);
        roster.members.retain(|&Member { turtle, .. }| {
            records.is_alive(turtle) && (breed == 0 || records.breed(turtle) == breed)
        });
        if std::mem::take(&mut roster.is_unsorted) {
            roster.members.sort_by(|first, second| first.who.total_cmp(&second.who));
            roster.members.dedup_by_key(|member| member.turtle);
        }
    }

    /// The turtle with a who number.
    #[inline]
    pub fn find(&mut self, who: f64) -> Option<Value> {
        if self.rosters[0].is_unsorted {
            self.tidy(0);
        }
        let members = &self.rosters[0].members;
        // Where no turtle has died, a who number is its place.
        let guess = members.get(who as usize).filter(|member| member.who == who);
        let member = guess.or_else(|| members.get(members.partition_point(|own| own.who < who)))?;
        (member.who == who && self.records.is_alive(member.turtle)).then_some(member.turtle)
    }

    /// The turtles of a breed on a patch, in order of arrival. Breed 0 means any.
    #[inline]
    pub fn on(&self, patch: usize, breed: usize) -> impl Iterator<Item = Value> {
        let turtles = self.residents.on(patch).map(|slot| self.records.agent_in(slot));
        turtles.filter(move |&turtle| breed == 0 || self.records.breed(turtle) == breed)
    }

    #[inline(always)]
    pub fn built_in(&self, turtle: Value) -> &[Value; FIRST_OWN] {
        self.records.head(turtle)
    }

    #[inline(always)]
    fn built_in_mut(&mut self, turtle: Value) -> &mut [Value; FIRST_OWN] {
        self.records.head_mut(turtle)
    }

    #[inline]
    pub fn who(&self, turtle: Value) -> f64 {
        self.records.get(turtle, WHO).float()
    }

    #[inline]
    pub fn patch(&self, turtle: Value) -> usize {
        self.built_in(turtle)[PATCH].slot()
    }

    #[inline]
    pub fn point(&self, turtle: Value) -> Point {
        let record = self.built_in(turtle);
        Point { x: record[XCOR].float(), y: record[YCOR].float() }
    }

    #[inline]
    pub fn heading(&self, turtle: Value) -> f64 {
        self.built_in(turtle)[HEADING].float()
    }

    /// For a heading from 0 up to 360.
    #[inline]
    pub fn set_heading(&mut self, turtle: Value, heading: f64) {
        let record = self.built_in_mut(turtle);
        (record[HEADING], record[DX]) = (heading.into(), Value::NOBODY);
    }

    /// A step of length 1 along a turtle's heading.
    #[inline(always)]
    pub fn step(&mut self, compass: &Compass, turtle: Value) -> Point {
        let record = self.built_in_mut(turtle);
        if !record[DX].is_number() {
            match compass.known_step(record[HEADING].float()) {
                Some(step) => (record[DX], record[DY]) = (step.x.into(), step.y.into()),
                None => work_out_step(record),
            }
        }
        Point { x: record[DX].float(), y: record[DY].float() }
    }

    /// Makes a turtle the latest arrival on its patch.
    pub fn arrive_again(&mut self, turtle: Value) {
        if self.records.is_alive(turtle) {
            self.residents.leave(self.patch(turtle), turtle.slot());
            self.residents.arrive(self.patch(turtle), turtle.slot());
        }
    }

    /// Puts a turtle at a point within the world, which lies on `patch`.
    #[inline(always)]
    pub fn place(&mut self, turtle: Value, at: Point, patch: usize) {
        let record = self.built_in_mut(turtle);
        (record[XCOR], record[YCOR]) = (at.x.into(), at.y.into());
        let old = std::mem::replace(&mut record[PATCH], Value::patch(patch)).slot();
        if old != patch && record[HANDLE] == turtle {
            self.residents.leave(old, turtle.slot());
            self.residents.arrive(patch, turtle.slot());
        }
    }
}

#[inline(never)]
fn work_out_step(record: &mut [Value; FIRST_OWN]) {
    let step = sine_and_cosine(record[HEADING].float());
    (record[DX], record[DY]) = (step.x.into(), step.y.into());
}
