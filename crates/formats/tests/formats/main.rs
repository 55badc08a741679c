//! Tests of the readers and writers through the public interface, as one program to link once.

mod ascii_grid;
mod choosing;
mod csv_writer;
mod damage;
mod dates;
mod image;
mod life_rule;
mod numbers;
mod plaintext;
mod rle;
mod samples;
mod support;
mod table;
