//! Constants: numbers, strings, named values, and lists of them.

use super::tokens::{Lexeme, Lexer, Token, Unreadable};
use crate::color;
use crate::limits::DEEPEST_NESTING;
use crate::values::{Literal, Value};
use std::f64::consts::{E, PI};

/// The value of a word such as `true`, `pi` or `red`.
pub fn named(word: &str) -> Option<Value> {
    match word {
        "true" => Some(Value::TRUE),
        "false" => Some(Value::FALSE),
        "nobody" => Some(Value::NOBODY),
        "e" => Some(E.into()),
        "pi" => Some(PI.into()),
        _ => color::named(word).map(Value::number),
    }
}

/// Reads one constant, and leaves the lexer after it.
pub fn read(lexer: &mut Lexer) -> Result<Literal, Unreadable> {
    let token = lexer.token()?;
    read_from(token, lexer, 0)
}

/// Reads text that holds one constant and nothing else.
pub fn read_all(text: &str) -> Result<Literal, Unreadable> {
    let mut lexer = Lexer::new(text, 0);
    let literal = read(&mut lexer)?;
    match lexer.token()? {
        Token { lexeme: Lexeme::End, .. } => Ok(literal),
        extra => unreadable(&extra, "there is more after the value; put [ ] round several values"),
    }
}

fn read_from(token: Token, lexer: &mut Lexer, depth: usize) -> Result<Literal, Unreadable> {
    match &token.lexeme {
        Lexeme::Number(number) => Ok(Literal::number(*number)),
        Lexeme::Text(text) => Ok(Literal::Text(text.clone())),
        Lexeme::Word(word) => match named(word) {
            Some(value) => Ok(Literal::Plain(value)),
            None => {
                let message = format!("{word} is not a constant; in code, use (list …)");
                unreadable(&token, &message)
            }
        },
        Lexeme::Bracket(_) if depth > DEEPEST_NESTING => {
            unreadable(&token, "these lists are nested too deeply")
        }
        Lexeme::Bracket('(') => {
            let literal = read_from(lexer.token()?, lexer, depth + 1)?;
            match lexer.token()? {
                closer if closer.is(')') => Ok(literal),
                other => unreadable(&other, "only one constant may stand within ( ) here"),
            }
        }
        Lexeme::Bracket('[') => {
            let mut items = Vec::new();
            loop {
                match lexer.token()? {
                    closer if closer.is(']') => return Ok(Literal::List(items.into())),
                    item => items.push(read_from(item, lexer, depth + 1)?),
                }
            }
        }
        Lexeme::Bracket(_) | Lexeme::End => {
            unreadable(&token, "a number, a string, true, false or a list must come here")
        }
    }
}

fn unreadable<T>(token: &Token, message: &str) -> Result<T, Unreadable> {
    Err(Unreadable { at: token.at, message: message.to_owned() })
}
