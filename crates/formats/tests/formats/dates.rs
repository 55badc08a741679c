use formicary::Result;
use formicary_formats::read_time_series;

/// The days since the first of these dates, which stand below this heading.
fn days(heading: &str, dates: &str) -> Result<Vec<f64>> {
    let rows: String = dates.split(' ').map(|date| format!("\n{date};1")).collect();
    let text = format!("{heading};rain{rows}");
    Ok(read_time_series("a.csv", text.as_bytes(), &<_>::default())?.0.times.0)
}

#[test]
fn a_year_with_digits_after_it_is_read_as_its_column_shows() {
    for (heading, dates, expected) in [
        ("date (decimal year)", "2024 2024.5 2025,0 2025.2", [0.0, 183.0, 366.0, 439.0]),
        ("date (yyyy.mm)", "2024.1 2024.5 2024.10 2024.11", [0.0, 121.0, 274.0, 305.0]),
        ("date", "2024.01 2024.05 2024.10 2024.11", [0.0, 121.0, 274.0, 305.0]),
        ("date", "1.2024 2024-5 2024/10 2024.11.1", [0.0, 121.0, 274.0, 305.0]),
    ] {
        assert_eq!(days(heading, dates).unwrap(), expected, "{dates}");
    }
}

#[test]
fn one_that_could_be_read_in_two_ways_is_refused() {
    for (heading, dates, line, cause) in [
        ("date", "2024 2024.5", 3, "\"2024.5\" is ambiguous: it could be a decimal year"),
        ("date", "2024,5", 2, "decimal year"),
        ("date", "2024.10 2025.10", 2, "decimal year"),
        ("date", "2024.005", 2, "decimal year"),
        ("date", "2024.04 2024.25", 3, "decimal year"),
        ("date", "2024.09 2024.1 2024.11", 3, "decimal year"),
        ("date (yyyy.mm)", "2024.09 2024.1 2024.11", 3, "January or October"),
        ("date (yyyy.mm)", "2024.25", 2, "is not a date"),
        ("date (decimal year)", "2024.5 2024-06-01", 3, "is not a decimal year"),
    ] {
        let error = days(heading, dates).unwrap_err();
        assert!(error.message.contains(cause), "{dates}: {error}");
        assert_eq!(error.line, Some(line), "{dates}");
    }
}
