use crate::support::*;
use formicary::ErrorCode;
use png::{BitDepth, ColorType, Encoder, Info, chunk};
use proptest::prelude::*;

fn info(cols: u32, rows: u32, color_type: ColorType, bit_depth: BitDepth) -> Info<'static> {
    let mut info = Info::with_size(cols, rows);
    (info.color_type, info.bit_depth) = (color_type, bit_depth);
    info
}

fn encode(info: Info, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(pixels).unwrap();
    writer.finish().unwrap();
    file
}

/// A file with chunks that the encoder would not write by itself.
fn assemble(info: Info, chunks: &[(chunk::ChunkType, &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    for (name, data) in chunks {
        writer.write_chunk(*name, data).unwrap();
    }
    drop(writer);
    file
}

/// A zlib stream of one uncompressed block.
fn stored(data: &[u8]) -> Vec<u8> {
    let (low, high) = data.iter().fold((1_u16, 0_u16), |(low, high), byte| {
        (low + u16::from(*byte), high + low + u16::from(*byte))
    });
    let length = data.len() as u8;
    let start = [0x78, 1, 1, length, 0, !length, 0xff];
    [&start, data, &high.to_be_bytes(), &low.to_be_bytes()].concat()
}

fn values(info: Info, pixels: &[u8]) -> Vec<Option<f64>> {
    present(&grid("a.png", encode(info, pixels)).values)
}

pub fn small_image() -> Vec<u8> {
    encode(info(2, 2, ColorType::Grayscale, BitDepth::Eight), &[0, 51, 102, 255])
}

#[test]
fn the_top_row_comes_first_and_white_is_one() {
    for name in ["a.PNG", "pasted"] {
        let grid = grid(name, small_image());
        assert_eq!((grid.cols, grid.rows, &grid.values[..]), (2, 2, &[0.0, 0.2, 0.4, 1.0][..]));
    }
}

#[test]
fn colours_are_weighted_as_luma() {
    let primaries = [255, 0, 0, 0, 255, 0, 0, 0, 255];
    let expected = [0.299, 0.587, 0.114].map(Some);
    assert_eq!(values(info(3, 1, ColorType::Rgb, BitDepth::Eight), &primaries), expected);
    let deep = primaries.map(|sample| [sample; 2]).concat();
    assert_eq!(values(info(3, 1, ColorType::Rgb, BitDepth::Sixteen), &deep), expected);
}

#[test]
fn every_depth_of_grey_spans_zero_to_one() {
    for (depth, row, expected) in [
        (BitDepth::One, &[0b0100_0000][..], 0.0),
        (BitDepth::Two, &[0b0111_0000], 1.0 / 3.0),
        (BitDepth::Four, &[0x1f], 1.0 / 15.0),
        (BitDepth::Sixteen, &[0, 1, 255, 255], 1.0 / 65535.0),
    ] {
        let values = values(info(2, 1, ColorType::Grayscale, depth), row);
        assert_eq!(values, [Some(expected), Some(1.0)], "{depth:?}");
    }
}

#[test]
fn only_full_transparency_is_missing() {
    let expected = [None, Some(0.2)];
    let grey = info(2, 1, ColorType::GrayscaleAlpha, BitDepth::Eight);
    assert_eq!(values(grey, &[51, 0, 51, 1]), expected);
    let deep = info(2, 1, ColorType::Rgba, BitDepth::Sixteen);
    assert_eq!(values(deep, &[&[51; 6][..], &[0, 0], &[51; 6], &[0, 1]].concat()), expected);

    let mut keyed = info(2, 1, ColorType::Grayscale, BitDepth::Eight);
    keyed.trns = Some(vec![0, 7].into());
    assert_eq!(values(keyed, &[7, 51]), expected);

    let mut indexed = info(2, 1, ColorType::Indexed, BitDepth::Two);
    indexed.palette = Some(vec![255, 0, 0, 51, 51, 51].into());
    indexed.trns = Some(vec![0].into());
    assert_eq!(values(indexed, &[0b0001_0000]), expected);
}

#[test]
fn an_interlaced_image_reads_like_a_plain_one() {
    let mut interlaced = info(2, 2, ColorType::Grayscale, BitDepth::Eight);
    interlaced.interlaced = true;
    // At 2 × 2, passes 1, 6 and 7 have pixels. Each row starts with its filter type.
    let file = assemble(interlaced, &[(chunk::IDAT, &stored(&[0, 0, 0, 51, 0, 102, 255]))]);
    assert_eq!(grid("a.png", file), grid("a.png", small_image()));
}

#[test]
fn compressed_metadata_is_never_inflated() {
    let not_zlib = b"Comment\0\0 this would fail to inflate";
    let pixels = stored(&[0, 255]);
    let chunks = [(chunk::iCCP, &not_zlib[..]), (chunk::zTXt, not_zlib), (chunk::IDAT, &pixels)];
    let file = assemble(info(1, 1, ColorType::Grayscale, BitDepth::Eight), &chunks);
    assert_eq!(*grid("a.png", file).values, [1.0]);
}

#[test]
fn the_declared_size_is_refused_before_any_pixel_is_read() {
    let file = assemble(info(100_000, 100_000, ColorType::Rgba, BitDepth::Sixteen), &[]);
    let error = try_read("a.png", file).unwrap_err();
    assert_eq!(error.code, ErrorCode::TooLarge);
    assert!(error.message.contains("100000 × 100000"), "{error}");
}

#[test]
fn a_foreign_short_or_damaged_file_says_which_it_is() {
    let message = |bytes: &[u8]| try_read("a.png", bytes).unwrap_err().message;
    assert!(message(b"\xff\xd8\xff\xe0JFIF").contains("not a PNG"));
    let mut file = small_image();
    assert!(message(&file[..45]).contains("cut short"));
    file[20] ^= 1;
    assert!(message(&file).contains("damaged"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_grey_has_the_same_value_in_every_colour_type(greys: [u8; 12]) {
        let expected = greys.map(|grey| Some(f64::from(grey) / 255.0));
        for (color, depth, bytes) in [
            (ColorType::Grayscale, BitDepth::Eight, 1),
            (ColorType::Grayscale, BitDepth::Sixteen, 2),
            (ColorType::Rgb, BitDepth::Eight, 3),
            (ColorType::Rgb, BitDepth::Sixteen, 6),
        ] {
            let pixels: Vec<u8> = greys.iter().flat_map(|grey| vec![*grey; bytes]).collect();
            prop_assert_eq!(values(info(4, 3, color, depth), &pixels), expected);
        }
    }
}
