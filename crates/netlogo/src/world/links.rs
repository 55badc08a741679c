//! The links: their records, their order, and each turtle's own.

use super::fields::{BREED, link::*};
use super::link_order::{Key, LinkOrder};
use super::records::Records;
use super::schema::Family;
use super::turtles::Turtles;
use crate::color::{GRAY, WHITE};
use crate::fault::{Outcome, fail};
use crate::limits::MOST_LINKS;
use crate::values::{Heap, Kind, Value};

/// Which of a turtle's links to take. An undirected link goes both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Either,
    In,
    Out,
}

/// A link as one of its ends sees it. With this, finding a turtle's neighbours reads no link.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    pub link: Value,
    pub other_end: Value,
    breed: u32,
    is_at_first_end: bool,
}

#[derive(Debug)]
pub struct Links {
    pub records: Records,
    /// Whether each breed is directed. The first entry is settled only while such links exist.
    pub directed: Vec<Option<bool>>,
    /// The number of tied links.
    pub ties: usize,
    ordered: LinkOrder,
    /// The links of each breed. Unlike with turtles, the first counts only those with no breed.
    counts: Vec<usize>,
    /// How many have ever joined each breed, likewise.
    joined: Vec<u64>,
    /// For each turtle's slot, its links from the oldest.
    of_turtle: Vec<Vec<Attachment>>,
}

impl Links {
    pub fn new(family: &Family) -> Self {
        Self {
            records: Records::new(Kind::Link, family.width),
            directed: family.breeds.iter().map(|breed| breed.directed).collect(),
            ties: 0,
            ordered: LinkOrder::default(),
            counts: vec![0; family.breeds.len()],
            joined: vec![0; family.breeds.len()],
            of_turtle: Vec::new(),
        }
    }

    pub fn key(&self, turtles: &Turtles, link: Value) -> Key {
        key(turtles, self.ends(link), self.records.breed(link))
    }

    /// The link of a breed between two turtles, either way round if the breed is undirected.
    pub fn find(&self, turtles: &Turtles, [from, to]: [Value; 2], breed: usize) -> Option<Value> {
        let find = |ends| self.ordered.get(&key(turtles, ends, breed));
        find([from, to])
            .or_else(|| find([to, from]).filter(|_| self.directed[breed] == Some(false)))
    }

    /// Whether there is a link of a breed with these ends in this order.
    pub fn exists(&self, turtles: &Turtles, ends: [Value; 2], breed: usize) -> bool {
        self.ordered.get(&key(turtles, ends, breed)).is_some()
    }

    /// Refuses a link with a breed among links without one, or the other way round.
    pub fn check_mixing(&self, breed: usize) -> Outcome {
        if self.ordered.count() == 0 || (breed == 0) == (self.counts[0] > 0) {
            return Ok(());
        }
        fail("a world cannot have links with a breed and links without one; give all a breed")
    }

    /// Makes a link that does not exist yet.
    pub fn add(
        &mut self,
        turtles: &Turtles,
        ends: [Value; 2],
        breed: usize,
        shape: Value,
    ) -> Outcome<Value> {
        if self.ordered.count() >= MOST_LINKS {
            return fail(format!("a world holds at most {MOST_LINKS} links; make fewer"));
        }
        let link = self.records.add()?;
        let record = self.records.record(link);
        record[BREED..].fill(Value::ZERO);
        record[BREED] = Value::breed(Kind::Link, breed);
        [record[END1], record[END2]] = ends;
        record[TIE_MODE] = Heap::NONE;
        record[SHAPE] = shape;
        record[LABEL] = Heap::EMPTY_TEXT;
        record[LABEL_COLOR] = WHITE.into();
        record[HIDDEN] = Value::FALSE;
        record[COLOR] = GRAY.into();
        self.attach(turtles, link);
        Ok(link)
    }

    fn attach(&mut self, turtles: &Turtles, link: Value) {
        let breed = self.records.breed(link);
        self.ordered.insert(self.key(turtles, link), link);
        self.counts[breed] += 1;
        self.joined[breed] += 1;
        self.directed[breed].get_or_insert(false);
        let [first, second] = self.ends(link);
        for (end, other_end) in [(first, second), (second, first)] {
            let (breed, is_at_first_end) = (breed as u32, end == first);
            self.of_mut(end).push(Attachment { link, other_end, breed, is_at_first_end });
        }
    }

    fn detach(&mut self, turtles: &Turtles, link: Value) {
        let breed = self.records.breed(link);
        self.ordered.remove(&self.key(turtles, link));
        self.counts[breed] -= 1;
        if breed == 0 && self.counts[0] == 0 {
            self.directed[0] = None;
        }
        for end in self.ends(link) {
            let links = self.of_mut(end);
            if let Some(place) = links.iter().rposition(|own| own.link == link) {
                links.remove(place);
            }
        }
    }

    pub fn remove(&mut self, turtles: &Turtles, link: Value) {
        self.set_tie_mode(link, Heap::NONE);
        self.detach(turtles, link);
        self.records.remove(link);
    }

    #[inline]
    pub fn remove_those_of(&mut self, turtles: &Turtles, turtle: Value) {
        while let Some(&Attachment { link, .. }) = self.of(turtle).last() {
            self.remove(turtles, link);
        }
    }

    pub fn clear(&mut self) {
        for &(_, link) in std::mem::take(&mut self.ordered).leaves().flatten() {
            self.records.remove(link);
        }
        self.of_turtle.clear();
        self.counts.fill(0);
        self.directed[0] = None;
        self.ties = 0;
    }

    pub fn change_breed(&mut self, turtles: &Turtles, family: &Family, link: Value, breed: usize) {
        if self.records.is_alive(link) {
            self.detach(turtles, link);
            self.records.change_breed(family, link, breed);
            self.attach(turtles, link);
        }
    }

    pub fn set_tie_mode(&mut self, link: Value, mode: Value) {
        if self.records.is_alive(link) {
            self.ties -= usize::from(self.is_tied(link));
            self.records.set(link, TIE_MODE, mode);
            self.ties += usize::from(self.is_tied(link));
        }
    }

    pub fn is_tied(&self, link: Value) -> bool {
        self.records.get(link, TIE_MODE) != Heap::NONE
    }

    /// The number of a breed's links. Breed 0 means all.
    pub fn count(&self, breed: usize) -> usize {
        if breed == 0 { self.ordered.count() } else { self.counts[breed] }
    }

    /// How many links have ever joined a breed. Breed 0 means any.
    pub fn joined(&self, breed: usize) -> u64 {
        if breed == 0 { self.joined.iter().sum() } else { self.joined[breed] }
    }

    /// A breed's links in order. Breed 0 means all.
    pub fn members(&self, breed: usize) -> impl Iterator<Item = Value> {
        let all = self.ordered.leaves().flatten();
        all.filter(move |(key, _)| breed == 0 || key.2 == breed).map(|&(_, link)| link)
    }

    /// The link that has `place` of a breed's links before it.
    pub fn member(&self, breed: usize, place: usize) -> Option<Value> {
        let has_all = self.count(breed) == self.ordered.count();
        if has_all { self.ordered.at(place) } else { self.members(breed).nth(place) }
    }

    #[inline]
    pub fn ends(&self, link: Value) -> [Value; 2] {
        let record = self.records.head::<FIRST_OWN>(link);
        [record[END1], record[END2]]
    }

    #[inline]
    pub fn other_end(&self, link: Value, turtle: Value) -> Value {
        let [first, second] = self.ends(link);
        if first == turtle { second } else { first }
    }

    #[inline]
    pub fn is_directed(&self, link: Value) -> bool {
        self.directed[self.records.breed(link)] == Some(true)
    }

    /// A turtle's links, from the oldest.
    #[inline]
    pub fn of(&self, turtle: Value) -> &[Attachment] {
        self.of_turtle.get(turtle.slot()).map_or(&[], Vec::as_slice)
    }

    pub fn of_mut(&mut self, turtle: Value) -> &mut Vec<Attachment> {
        if turtle.slot() >= self.of_turtle.len() {
            self.of_turtle.resize_with(turtle.slot() + 1, Vec::new);
        }
        &mut self.of_turtle[turtle.slot()]
    }

    /// A turtle's links of a breed that go some way. Breed 0 means any.
    #[inline(always)]
    pub fn select(
        &self,
        turtle: Value,
        breed: usize,
        way: Way,
    ) -> impl Iterator<Item = &Attachment> {
        self.of(turtle).iter().filter(move |own| self.fits(own, breed, way))
    }

    /// Whether one of a turtle's links is of a breed and goes some way.
    #[inline(always)]
    pub fn fits(&self, own: &Attachment, breed: usize, way: Way) -> bool {
        let goes_both_ways = || self.directed[own.breed as usize] != Some(true);
        let goes_that_way = match way {
            Way::Either => true,
            Way::In => !own.is_at_first_end || goes_both_ways(),
            Way::Out => own.is_at_first_end || goes_both_ways(),
        };
        goes_that_way && (breed == 0 || own.breed as usize == breed)
    }
}

fn key(turtles: &Turtles, [from, to]: [Value; 2], breed: usize) -> Key {
    (turtles.who(from) as u64, turtles.who(to) as u64, breed)
}
