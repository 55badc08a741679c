//! The tables, arrays and matrices of an exported world. A value such as `{{table: 3}}` stands for
//! the one that the last section gives as `{{table: 3: …}}`.

use super::rows::Row;
use super::values::next;
use crate::extensions;
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::syntax::tokens::{Lexeme, Lexer};
use crate::values::{Held, Import, Species, Value};

struct Definition<'a> {
    row: &'a Row,
    species: &'static Species,
    import: Import,
    number: u64,
    contents: &'a str,
}

fn definition(row: &Row) -> Option<Definition<'_>> {
    let (label, rest) = row.cell(0).strip_prefix("{{")?.strip_suffix("}}")?.split_once(' ')?;
    let (number, contents) = rest.split_once(':')?;
    let species = extensions::species(label)?;
    Some(Definition {
        row,
        species,
        import: species.import?,
        number: number.parse().ok()?,
        contents,
    })
}

impl Machine {
    /// The agents must have been made.
    pub(super) fn import_things(&mut self, rows: &[Row]) -> Outcome {
        let mut definitions = Vec::new();
        for row in rows.iter().filter(|row| row.cell(0).starts_with("{{")) {
            let Some(own) = definition(row) else {
                return row.blame(fail("only tables, arrays and matrices can be imported here"));
            };
            let value = self.heap.add_held(Held::awaited(own.species, own.number));
            self.extensions.imported.insert((own.species.label, own.number), value);
            self.extensions.count_up_to(own.species, own.number);
            definitions.push((own, value));
        }
        for (Definition { row, import, contents, .. }, value) in definitions {
            let values = self.values_until(&mut Lexer::new(contents, 0), &Lexeme::End, 0);
            let thing = row.blame(values.and_then(|values| import(self, values)))?;
            self.heap.fill(value, thing);
        }
        Ok(())
    }

    /// Reads what follows `{{`.
    pub(super) fn imported_thing(&mut self, lexer: &mut Lexer) -> Outcome<Value> {
        let mut parts = Vec::new();
        while !parts.ends_with(&[Lexeme::Bracket('}'), Lexeme::Bracket('}')]) {
            match next(lexer)? {
                Lexeme::End => return fail("this {{ is never closed"),
                part => parts.push(part),
            }
        }
        let Lexeme::Word(label) = &parts[0] else {
            return fail("an extension's name must follow {{");
        };
        let species = extensions::species(label).filter(|own| own.import.is_some());
        let (Some(species), Lexeme::Number(number)) = (species, &parts[1]) else {
            let extension = label.split(':').next().unwrap_or_default();
            let why = format!("an exported world does not hold the values of {extension}");
            self.output.warn(format!("{why}, so import-world gave 0 for them"));
            return Ok(Value::ZERO);
        };
        match self.extensions.imported.get(&(species.label, *number as u64)) {
            Some(&thing) => Ok(thing),
            None => fail(format!("{label} {number} is not in the section EXTENSIONS")),
        }
    }
}
