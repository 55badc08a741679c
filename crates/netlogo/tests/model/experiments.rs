//! The settings of a stored experiment. tests/netlogo at the project's root runs whole experiments.

use super::*;

/// A model with the slider `limit`, for its one experiment, which has these elements.
fn with_experiment(elements: &str) -> Sources {
    let mut sources = model("to setup reset-ticks end to go tick end", &[&slider("limit")]);
    let experiment = format!(
        r#"<experiments><experiment name="trial" repetitions="2" runMetricsEveryStep="false">
           <setup>setup</setup><go>go</go>{elements}</experiment></experiments></model>"#
    );
    sources.text = sources.text.replace("</model>", &experiment);
    sources.experiment = Some("trial".to_owned());
    sources
}

fn listed(variable: &str, value: &str) -> String {
    let value = format!("<value value='{value}'/>");
    format!("<enumeratedValueSet variable='{variable}'>{value}</enumeratedValueSet>")
}

#[test]
fn a_slider_that_only_the_stop_condition_reads_is_not_called_unused() {
    let opening = Opening::seeded(1).with("limit", 5);
    let stopping = with_experiment("<exitCondition>ticks = limit</exitCondition>");
    assert_warns(&mut open_with(stopping, &opening), &[]);
    assert_warns(&mut open_with(with_experiment(""), &opening), &["limit has been changed"]);
}

#[test]
fn a_seed_that_only_some_sub_experiments_set_is_refused() {
    let parts = [listed("random-seed", "3"), listed("limit", "2")];
    let parts = parts.map(|set| format!("<subExperiment>{set}</subExperiment>")).concat();
    let sources = with_experiment(&format!("<subExperiments>{parts}</subExperiments>"));
    let error = compile(sources).err().unwrap();
    assert!(error.message.contains("set it in all or in none"), "{error}");
}

#[test]
fn a_size_that_is_no_number_is_refused() {
    let constants = format!("<constants>{}</constants>", listed("max-pxcor", "\"wide\""));
    let error = compile(with_experiment(&constants)).err().unwrap();
    assert!(error.message.contains("max-pxcor must be a number, not \"wide\""), "{error}");
}
