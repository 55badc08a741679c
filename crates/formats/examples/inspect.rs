//! Prints what a file is read as: `cargo run -p formicary-formats --example inspect FILE`.

use formicary::data::Content;
use formicary_formats::{ReadOptions, read, write_rle};
use std::error::Error;
use std::process::ExitCode;

fn describe() -> Result<String, Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: inspect FILE")?;
    Ok(match read(&path, &std::fs::read(&path)?, &ReadOptions::default())? {
        Content::Pattern(pattern) => write_rle(&pattern),
        other => format!("{other:?}\n"),
    })
}

fn main() -> ExitCode {
    match describe() {
        Ok(description) => {
            print!("{description}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
