//! The tick counter, the monitors and the user's reports as measures.

use super::looking::{Look, number_of};
use crate::machine::Style;
use crate::program::Program;
use crate::syntax::usage::Usage;
use crate::values::Types;
use crate::workspace::Workspace;
use formicary::display::Readout;
use formicary::{Error, Measure, Result};
use formicary_netlogo_file::{ModelFile, WidgetKind};

const TICKS: &str = "ticks";

/// A measure that is named by its reporter.
struct Metric {
    measure: Measure,
    look: Look,
    /// A monitor fails quietly, as it does in NetLogo while there is nothing to measure.
    is_asked_for: bool,
}

impl Metric {
    fn read(&self, workspace: &mut Workspace) -> f64 {
        let read = self.look.at(workspace, |machine, value| {
            let number = number_of(value);
            let is_other = self.is_asked_for && number.is_nan() && !value.is_number();
            Ok((number, (is_other && !machine.is_nobody(value)).then(|| Types::of(value))))
        });
        match &read {
            Err(error) if self.is_asked_for => warn_undefined(workspace, error),
            Ok((_, Some(types))) => workspace.machine.output.warn(format!(
                "A measure holds only numbers, so it is undefined where {} gives {types}.",
                report_name(&self.measure.name)
            )),
            _ => {}
        }
        read.map_or(f64::NAN, |(number, _)| number)
    }
}

pub struct Measures(Vec<Metric>);

impl Measures {
    /// A report that does not compile is an error, but such a monitor is left out with a warning.
    pub fn new(
        file: &ModelFile,
        program: &Program,
        reports: &[String],
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let mut measures = Self(Vec::new());
        for widget in &file.widgets {
            let WidgetKind::Monitor(monitor) = &widget.kind else { continue };
            let Some(code) = monitor.code.as_ref().map(|code| code.text.trim()) else { continue };
            let (label, unit) = (monitor.label.clone(), monitor.units.clone());
            let measure = Measure { label, unit, ..Measure::new(&in_one_line(code), "") };
            let caption = measure.label.as_ref().unwrap_or(&measure.name);
            let name = format!("the monitor \"{caption}\"");
            match Look::new(program, &name, code) {
                Ok(look) => measures.add(Metric { measure, look, is_asked_for: false }),
                Err(error) => warnings.push(format!("A monitor is left out: {error}")),
            }
        }
        for code in reports {
            let look = Look::new(program, &report_name(code), code)?;
            let measure = Measure { label: None, ..Measure::new(code, "") };
            measures.add(Metric { measure, look, is_asked_for: true });
        }
        Ok(measures)
    }

    fn add(&mut self, metric: Metric) {
        match self.0.iter_mut().find(|own| own.measure.name == metric.measure.name) {
            Some(same) => same.is_asked_for |= metric.is_asked_for,
            None if metric.measure.name == TICKS => {}
            None => self.0.push(metric),
        }
    }

    pub fn declared(&self) -> Vec<Measure> {
        let own = self.0.iter().map(|metric| metric.measure.clone());
        [Measure::new(TICKS, "NetLogo's tick counter")].into_iter().chain(own).collect()
    }

    pub fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        self.0.iter().for_each(|metric| usage.add(&metric.look.usage));
        usage
    }

    /// In declared order. One that fails, or that is no number or boolean, is NaN.
    pub fn read(&self, workspace: &mut Workspace) -> Vec<f64> {
        let ticks = workspace.machine.clock.ticks.unwrap_or(f64::NAN);
        [ticks].into_iter().chain(self.0.iter().map(|metric| metric.read(workspace))).collect()
    }

    /// Those whose values are not numbers now, as they print.
    pub fn readouts(&self, workspace: &mut Workspace) -> Vec<Readout> {
        let readout = |Metric { measure, look, .. }: &Metric| {
            let text = look.at(workspace, |machine, value| {
                (!value.is_number()).then(|| machine.text_of(value, Style::Plain)).transpose()
            });
            let label = measure.label.as_ref().unwrap_or(&measure.name).clone();
            Some(Readout { label, text: text.ok()?? })
        };
        self.0.iter().filter_map(readout).collect()
    }
}

/// A measure's name must be one that can be typed as an option, and head a column.
fn in_one_line(code: &str) -> String {
    code.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

pub fn warn_undefined(workspace: &mut Workspace, error: &Error) {
    let cause = error.message.lines().next().unwrap_or_default();
    let warning = format!("A measure is undefined where its report fails: {cause}");
    workspace.machine.output.warn(warning);
}

/// What errors call a user's reporter.
pub fn report_name(code: &str) -> String {
    const LONGEST: usize = 60;
    let is_short = code.len() <= LONGEST && !code.contains('\n');
    if is_short { format!("the report \"{code}\"") } else { "the report".to_owned() }
}
