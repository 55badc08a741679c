//! The values of an exported world: constants, and agents and agentsets in braces.

use crate::fault::{Outcome, fail};
use crate::limits::DEEPEST_LIST;
use crate::machine::Machine;
use crate::syntax::literals;
use crate::syntax::tokens::{Lexeme, Lexer};
use crate::values::{Class, Kind, Value};
use crate::world::space::Point;

impl Machine {
    pub(super) fn imported_value(&mut self, cell: &str) -> Outcome<Value> {
        let values = self.values_until(&mut Lexer::new(cell, 0), &Lexeme::End, 0);
        // A string may hold these words too, but that can be read.
        if values.is_err() && cell.contains("(anonymous ") {
            let warning = "import-world cannot bring back anonymous procedures, and gave 0";
            self.output.warn(warning.to_owned());
            return Ok(Value::ZERO);
        }
        match values?[..] {
            [value] => Ok(value),
            _ => fail(format!("{cell} is not one value")),
        }
    }

    /// The string that a cell holds, or else the cell as it is.
    pub(super) fn imported_text(&mut self, cell: &str) -> Outcome<String> {
        match self.imported_value(cell)? {
            text if text.has_class(Class::Text) => Ok(self.heap.text(text).to_string()),
            _ => Ok(cell.to_owned()),
        }
    }

    pub(super) fn values_until(
        &mut self,
        lexer: &mut Lexer,
        closer: &Lexeme,
        depth: usize,
    ) -> Outcome<Vec<Value>> {
        if depth > DEEPEST_LIST {
            return fail("these lists are nested too deeply");
        }
        let mut values = Vec::new();
        loop {
            values.push(match next(lexer)? {
                lexeme if lexeme == *closer => return Ok(values),
                Lexeme::Number(number) => number.into(),
                Lexeme::Text(text) => self.heap.add_text(&text),
                Lexeme::Word(word) if &*word == "nan" => Value::MISSING,
                Lexeme::Word(word) => match literals::named(&word) {
                    Some(value) => value,
                    None => return fail(format!("{word} is not a value")),
                },
                Lexeme::Bracket('[') => {
                    let items = self.values_until(lexer, &Lexeme::Bracket(']'), depth + 1)?;
                    self.heap.add_items(&items)
                }
                Lexeme::Bracket('{') => self.braced(lexer, depth)?,
                _ => return fail("the brackets here do not match"),
            });
        }
    }

    fn braced(&mut self, lexer: &mut Lexer, depth: usize) -> Outcome<Value> {
        let mut word = match next(lexer)? {
            Lexeme::Word(word) => word,
            Lexeme::Bracket('{') => return self.imported_thing(lexer),
            _ => return fail("the name of a breed must follow {"),
        };
        let is_breed = &*word == "breed" || word.starts_with("all-");
        if &*word == "breed"
            && let Lexeme::Word(name) = next(lexer)?
        {
            word = name;
        }
        let parts = self.values_until(lexer, &Lexeme::Bracket('}'), depth + 1)?;
        let schema = self.world.schema.clone();
        let plural =
            word.strip_prefix("all-").filter(|own| ["turtles", "patches", "links"].contains(own));
        for kind in [Kind::Turtle, Kind::Patch, Kind::Link] {
            for (number, breed) in schema.family(kind).breeds.iter().enumerate() {
                if is_breed && breed.plural == plural.unwrap_or(&word) {
                    return Ok(Value::breed(kind, number));
                } else if !is_breed && *breed.singular == *word {
                    return Ok(self.imported_agent(kind, number, &parts).unwrap_or(Value::NOBODY));
                } else if number == 0 && *breed.plural == *word {
                    return Ok(self.imported_set(kind, &parts));
                }
            }
        }
        fail(format!("this model has no breed called {word}"))
    }

    fn imported_agent(&mut self, kind: Kind, breed: usize, parts: &[Value]) -> Option<Value> {
        let agent = self.named_agent(kind, breed, parts);
        if agent.is_none() {
            let warning = format!(
                "import-world gave nobody for a {} that its file names but does not hold",
                kind.name()
            );
            self.output.warn(warning);
        }
        agent
    }

    fn named_agent(&mut self, kind: Kind, breed: usize, parts: &[Value]) -> Option<Value> {
        let world = &mut self.world;
        let number = |place: usize| parts.get(place)?.as_number();
        match kind {
            Kind::Patch => {
                world.space.patch_at(Point { x: number(0)?, y: number(1)? }).map(Value::patch)
            }
            Kind::Link => {
                let ends = [world.turtles.find(number(0)?)?, world.turtles.find(number(1)?)?];
                world.links.find(&world.turtles, ends, breed)
            }
            _ => world.turtles.find(number(0)?),
        }
    }

    /// A turtle is its who number. A patch or link is a list, and a link's ends with its breed.
    fn imported_set(&mut self, kind: Kind, members: &[Value]) -> Value {
        let member = |&member: &Value| {
            let parts = if member.has_class(Class::List) {
                self.heap.list(member).to_vec()
            } else {
                vec![member]
            };
            let breed = parts.get(2).and_then(|own| own.as_breed()).filter(|(own, _)| *own == kind);
            self.imported_agent(kind, breed.map_or(0, |(_, breed)| breed), &parts)
        };
        let agents: Vec<Value> = members.iter().filter_map(member).collect();
        self.heap.add_set(kind, &agents)
    }
}

pub(super) fn next(lexer: &mut Lexer) -> Outcome<Lexeme> {
    lexer.token().map(|token| token.lexeme).or_else(|fault| fail(fault.message))
}
