use crate::support::*;
use formicary::data::{Content, Table};
use formicary_formats::CsvWriter;
use proptest::prelude::*;

fn links(text: &str) -> Table {
    match try_read("a.tsv", text) {
        Ok(Content::Links(table)) => table,
        other => panic!("expected links, got {other:?}"),
    }
}

fn plain(text: &str) -> Table {
    match try_read("a.csv", text) {
        Ok(Content::Table(table)) => table,
        other => panic!("expected a plain table of {text:?}, got {other:?}"),
    }
}

#[test]
fn an_empty_cell_keeps_its_row_in_a_table_of_one_column() {
    let (one, two) = (Some(1.0), Some(2.0));
    for (text, expected, warning) in [
        ("rain\n1\n\n2\n\n\n", &[one, None, two][..], Some("a.csv: line 3 is blank")),
        ("Title\r\n\r\nrain\r\n\r\n1\r\n2\r\n", &[None, one, two], Some("a.csv: line 4 is blank")),
        ("rain\n1\n\"\"\n2\n\"\"\n", &[one, None, two, None], None),
        ("rain\nNA\n1\n#N/A\n# moved\n2", &[None, one, None, two], None),
        ("rain\r\r\n1\r\r\n\"\"\r\r\n2\r\r\n", &[one, None, two], None),
        ("rain\n1\n2\n\n# The end", &[one, two], None),
    ] {
        assert_eq!(present(plain(text).numbers("rain").unwrap()), expected, "{text:?}");
        let said = warnings("a.csv", text);
        assert_eq!(said.first().and_then(|own| own.split(',').next()), warning, "{text:?}");
    }
    refused("a.csv", "rain\n1\n#DIV/0!\n2", 3, "\"#DIV/0!\" is not a number");
}

#[test]
fn the_row_numbers_beside_one_column_are_not_its_whole_parts() {
    for text in [",rain\n0,5\n1,7\n", "\"\",\"rain\"\n\"1\",5\n\"2\",7\n", ";rain\n0;5\n1;7"] {
        assert_eq!(plain(text).numbers("rain").unwrap(), [5.0, 7.0], "{text:?}");
    }
}

#[test]
fn a_row_of_data_is_not_taken_for_the_header() {
    for (text, rows) in [
        ("gene,first,second\nabc,p,q\ndef,x,y", 2),
        ("first,second,r\nx,y,0.5\nx,z,0.1", 2),
        ("first,second\nsource,target\nsink,source\nfrom,to", 3),
    ] {
        assert_eq!(plain(text).rows(), rows);
    }
    let unclear = "site,A\nyear,2024\nx,y\n1,2";
    assert_eq!(turtles(unclear).rows(), 1);
    assert!(warnings("a.csv", unclear)[0].starts_with("a.csv: line 3 is taken for the header"));
    for clear in ["site,A\nyear,2024\n,\nx,y\n1,2", "Plot 7, dry\nx,y\n1,2"] {
        assert_eq!((turtles(clear).rows(), warnings("a.csv", clear).len()), (1, 0));
    }
    refused("a.csv", "Plot 7, dry\nx,y\nm,m\n1,2", 3, "\"m\" is not a number");
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let clean = turtles("x,y\n1.5,2\n3,4\n");
    for text in [
        "x\ty\r1.5\t2\r3\t4",
        "x|y\n1.5|2\n3|4\n",
        "\u{feff}sep=;\r\nX;Y\r\n1,5;2\r\n3;4\r\n",
        "sep=:\nx:y\n1.5:2\n3:4",
        "\"x\",\"y\"\n\"1,5\",\"2\"\n3, \"4\"",
        " x , y ,,\n 1.5 , 2 ,,\n,,,\n\n  \n3,4\n",
        "Plot 7; dry, hot\n\"12 inch\n\nx,y\n1.5,2\n# moved\n3,4",
        "# x,y\n1.5e0,2\n3,4",
        "\"\",x,y\n\"0\",1.5,2\n\"1\",3,4",
    ] {
        assert_eq!(turtles(text), clean, "{text}");
    }
}

#[test]
fn known_names_are_lower_cased_and_others_keep_their_spelling() {
    let table = turtles("Y,X, THETA ,foodCarried,Größe,Source,Target\n1,2,3,4,5,6,7");
    assert_eq!(names(&table), ["y", "x", "theta", "foodCarried", "Größe", "Source", "Target"]);
}

#[test]
fn from_and_to_or_source_and_target_make_links() {
    let table = links("Target\tSource\tWeight\tDirected\n1\t0\t0.5\tTRUE\n2\t1\t\t0");
    assert_eq!(names(&table), ["to", "from", "weight", "directed"]);
    assert_eq!(table.numbers("from").unwrap(), [0.0, 1.0]);
    assert_eq!(present(table.numbers("weight").unwrap()), [Some(0.5), None]);
    assert_eq!(table.numbers("directed").unwrap(), [1.0, 0.0]);
    assert_eq!(names(&links("from,to,source\n0,1,census")), ["from", "to", "source"]);
}

#[test]
fn gephis_type_column_gives_the_direction() {
    let table = links("Source,Target,Type\n0,1,Directed\n1,2,undirected\n2,3,");
    assert_eq!(present(table.numbers("directed").unwrap()), [Some(1.0), Some(0.0), None]);
    assert_eq!(texts(&links("from,to,type\n0,1,friend"), "type"), ["friend"]);
    let slip = try_read("a.csv", "from,to,Type\n0,1,Directed\n1,2,Directd").unwrap_err();
    assert!(slip.message.ends_with("link 2: \"Directd\" is not Directed or Undirected"), "{slip}");
}

#[test]
fn colours_shapes_and_kinds_may_be_text() {
    let table =
        turtles("color,x,y,shape,kind\n#f00,0,0,7,1\n\"rgb(1, 2, 3)\",0,0,ant,2\nNA,0,0,,3");
    assert_eq!(texts(&table, "color"), ["#f00", "rgb(1, 2, 3)", ""]);
    assert_eq!(texts(&table, "shape"), ["7", "ant", ""]);
    assert_eq!(table.numbers("kind").unwrap(), [1.0, 2.0, 3.0]);
}

#[test]
fn a_store_column_reads_switches_as_one_and_zero_and_gaps_as_nan() {
    let table = turtles("x,y,fed\n0,0,True\n0,0,no\n0,0,\n0,0,N/A");
    assert_eq!(present(table.numbers("fed").unwrap()), [Some(1.0), Some(0.0), None, None]);
}

#[test]
fn a_textual_column_stays_text() {
    let table = turtles("x,y,note\n0,0,\"said \"\"hi\"\",\nthen left\"\n0,0,42\n0,0,=A1");
    assert_eq!(texts(&table, "note"), ["said \"hi\",\nthen left", "42", "=A1"]);
}

#[test]
fn a_header_alone_is_a_table_of_no_rows() {
    assert_eq!(turtles("x,y").rows(), 0);
}

#[test]
fn a_bad_cell_names_its_line_column_and_value() {
    for (text, line, cause) in [
        ("x,y,energy\n0,0,5\n\n0,0,lots", 4, "column \"energy\": \"lots\" is not a number"),
        ("x,y,note\r\n0,0,\"a\r\nb\"\r\n\r\nten,0,c", 5, "column \"x\": \"ten\" is not a number"),
        ("x,y,theta\r0,0,north", 2, "column \"theta\": \"north\" is not a number"),
        ("x,y\n0,\n", 2, "column \"y\": the value is missing"),
        ("from,to\n0,1.5", 2, "column \"to\": \"1.5\" is not a turtle id"),
        ("from,to\n-1,1", 2, "column \"from\": \"-1\" is not a turtle id"),
        ("from,to,directed\n0,1,2", 2, "\"2\" is not true, false, 1 or 0"),
    ] {
        refused("a.csv", text, line, cause);
    }
}

#[test]
fn a_misshapen_table_names_its_line() {
    for (text, line, cause) in [
        ("x,y\n1,5,2,5", 2, "\"2\" is in column 3, which has no name"),
        ("x,,y\n1,5,2", 2, "\"5\" is in column 2, which has no name"),
        ("x,y,energy\n1,2,3\n1,2", 3, "the header has 3 columns, but this row has 2"),
        ("x,y,note\n1,2,\"open\n3,4,lost\n", 2, "a quote is never closed"),
        ("Survey\nx,y,X\n1,2,3", 2, "two columns are called \"x\""),
        ("1,2\n3,4", 1, "or with other names and rows below it, but found \"1,"),
    ] {
        refused("a.csv", text, line, cause);
    }
}

#[test]
fn another_encoding_is_refused_only_where_it_would_change_a_name_or_a_number() {
    refused("a.csv", b"x,y,Gr\xf6\xdfe\n1,2,3", 1, "is not UTF-8");
    refused("a.csv", b"x,y,kind\n1,2,K\xf6nigin", 2, "is not UTF-8");
    refused("a.csv", b"x;y;energy\n1;2;3\n1;2;1\xa0234,5", 3, "Windows-1252");
    assert_eq!(turtles(b"Z\xe4hlung\nx,y,note\n1,2,M\xfcller").rows(), 1);
}

#[test]
fn a_table_may_have_1024_columns_and_no_more() {
    let wide = |columns: usize| {
        let extra: String = (2..columns).map(|column| format!(",store{column}")).collect();
        format!("x,y{extra}\n1{}", ",1".repeat(columns - 1))
    };
    assert_eq!(turtles(wide(1024)).columns.len(), 1024);
    too_large("a.csv", wide(1025), 1);
    too_large("a.csv", format!("x,y\n1,2{}", ",".repeat(100_000)), 2);
    too_large("a.csv", format!("x,y,{}\n1,2,3", "n".repeat(300_000)), 1);
}

#[test]
fn too_many_rows_are_refused() {
    too_large("a.csv", "x,y\n".to_owned() + &"1,2\n".repeat(4_000_001), 4_000_002);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_written_table_reads_back(
        rows in prop::collection::vec(
            (any_finite(), any_finite(), prop::option::of(any_finite()), "[k-m][ -~é\n\t]{0,9}z"),
            1..12,
        ),
    ) {
        let mut csv = CsvWriter::new();
        csv.header(["x", "y", "energy", "kind"]);
        for (x, y, energy, kind) in &rows {
            csv.number(*x).number(*y).number(energy.unwrap_or(f64::NAN)).text(kind).end_row();
        }
        let table = turtles(csv.finish());
        let [x, y, energy] = ["x", "y", "energy"].map(|name| table.numbers(name).unwrap());
        let (energy, kind) = (present(energy), texts(&table, "kind"));
        let read_back = (0..table.rows()).map(|at| (x[at], y[at], energy[at], kind[at].clone()));
        prop_assert_eq!(read_back.collect::<Vec<_>>(), rows);
    }

    #[test]
    fn any_dialect_gives_the_right_numbers_or_asks(
        xs in prop::collection::vec(any_finite(), 1..4),
        separator in "[;|\t]",
        mark in "[.,]",
        end in any_line_end(),
    ) {
        let row = |x| format!("{x:?}{separator}0{end}{end}").replace('.', &mark);
        let rows: String = xs.iter().map(row).collect();
        match try_read("a.csv", format!("Title{end}X{separator} Y{end}{rows}")) {
            Ok(Content::Turtles(table)) => prop_assert_eq!(table.numbers("x").unwrap(), xs),
            other => {
                prop_assert!(other.unwrap_err().message.contains("choose the decimal mark"));
                let decimals = |x: &f64| format!("{x:?}").chars().rev().position(|at| at == '.');
                prop_assert!(xs.iter().any(|x| decimals(x) == Some(3)));
            }
        }
    }
}
