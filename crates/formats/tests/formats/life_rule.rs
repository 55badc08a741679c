use crate::support::seeded;
use formicary_formats::LifeRule;
use proptest::prelude::*;

#[test]
fn every_notation_of_conways_rule_is_read() {
    for text in ["B3/S23", "b3s23", "23/3", "S23/B3", "s32b3", " B3 / S23 ", "B3_S23", "Life"] {
        assert_eq!(text.parse(), Ok(LifeRule { birth: 0b1000, survival: 0b1100 }), "{text}");
    }
}

#[test]
fn either_half_may_be_empty() {
    for (text, shown) in [("B2/S", "B2/S"), ("/2", "B2/S"), ("b2s", "B2/S"), ("08/", "B/S08")] {
        assert_eq!(text.parse::<LifeRule>().unwrap().to_string(), shown);
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, family) in [
        ("345/2/4", "multi-state Generations"),
        ("B2/S/C3", "multi-state Generations"),
        ("g3b2s", "multi-state Generations"),
        ("LifeHistory", "multi-state"),
        ("B2-a/S12", "non-totalistic"),
        ("B3/S23-q4z", "non-totalistic"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "non-totalistic"),
        ("B2/S34H", "hexagonal"),
        ("B13/S012V", "von Neumann"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B39/S23", "9 neighbours"),
    ] {
        let message = text.parse::<LifeRule>().unwrap_err().message;
        assert!(message.contains(family), "{text}: {message}");
    }
}

#[test]
fn half_a_rule_is_not_completed_by_guessing() {
    for text in ["", "B3", "S23", "323", "B3/23", "3/S23", "B3/B23", "WireWorld"] {
        assert!(text.parse::<LifeRule>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_printed_rule_reads_back(birth in 0..512_u16, survival in 0..512_u16) {
        let rule = LifeRule { birth, survival };
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}
