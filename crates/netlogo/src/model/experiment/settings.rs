//! The variables that an experiment sets, and the combinations of their values.

use crate::interface::Control;
use crate::model::controls::{literal_for, value_of, written};
use crate::program::Program;
use crate::syntax::literals;
use crate::syntax::tokens::fold_case;
use crate::values::{Literal, Types};
use crate::world::space::{Axis, Space};
use formicary::{Error, Input, Result, Values};
use formicary_netlogo_file::{self as file, ModelFile, ValueSet};

/// The values in all rows together.
const MOST_VALUES: usize = 5_000_000;
const MOST_DECIMALS: usize = 300;

/// What a variable's value is given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Control,
    Global,
    Seed,
    /// One of the world's edges, its width or its height.
    World,
}

pub struct Variable {
    /// A control's name as its widget spells it, and any other in lower case.
    pub name: String,
    pub target: Target,
    /// Its value where the experiment gives none, with the values that it does give as choices.
    control: Control,
}

pub struct Settings {
    pub variables: Vec<Variable>,
    pub rows: Vec<Vec<Literal>>,
    pub replicates: u32,
}

impl Variable {
    fn new(given: &str, file: &ModelFile, program: &Program) -> Result<Self> {
        let name = fold_case(given.trim());
        let plain = |name, target, value| Self {
            name,
            target,
            control: Control { value, types: Types::ANY, choices: Vec::new() },
        };
        let controls = file.widgets.iter().filter_map(|widget| widget.variable());
        let mut controls = controls.zip(&program.interface.controls);
        if let Some((spelt, control)) = controls.find(|(own, _)| fold_case(own) == name) {
            return Ok(plain(spelt.to_owned(), Target::Control, control.value.clone()));
        }
        if let Some(size) = dimension(&name, &program.interface.space) {
            return Ok(plain(name, Target::World, Literal::number(size.into())));
        }
        let globals = program.names.schema.globals.iter().map(|own| &**own);
        let target = match name.as_str() {
            "random-seed" => Target::Seed,
            _ if globals.clone().any(|own| own == name) => Target::Global,
            _ => return Err(Error::unknown("global variable", given, globals)),
        };
        Ok(plain(name, target, Literal::number(0.0)))
    }

    /// Its values in one sub-experiment, which may give it no set of them.
    fn values_in(&self, set: Option<&ValueSet>) -> Result<Vec<Literal>> {
        let values = match set {
            Some(set) => values(set)?,
            // A default seed would make all of that sub-experiment's repetitions the same.
            None if self.target == Target::Seed => {
                return Err(Error::bad_value(
                    "random-seed is set in only some sub-experiments; set it in all or in none",
                ));
            }
            None => vec![self.control.value.clone()],
        };
        let needs_numbers = matches!(self.target, Target::Seed | Target::World);
        match values.iter().find(|value| needs_numbers && value.types() != Types::NUMBER) {
            Some(other) => Err(Error::bad_value(format!(
                "{} must be a number, not {}",
                self.name,
                written(other)
            ))),
            None => Ok(values),
        }
    }

    pub fn input(&self) -> Input {
        let choices: Vec<_> = self.control.choices.iter().map(value_of).collect();
        let first = choices.first().cloned().unwrap_or_else(|| value_of(&self.control.value));
        Input { choices, ..Input::new(&self.name, first) }
    }
}

impl Settings {
    pub fn new(stored: &file::Experiment, file: &ModelFile, program: &Program) -> Result<Self> {
        let mut variables: Vec<Variable> = Vec::new();
        for set in stored.variables.iter().chain(stored.sub_experiments.iter().flatten()) {
            let variable = Variable::new(&set.variable, file, program)?;
            if variables.iter().all(|own| own.name != variable.name) {
                variables.push(variable);
            }
        }
        let mut rows = Vec::new();
        let whole = [Vec::new()];
        let groups = Some(&stored.sub_experiments[..]).filter(|own| !own.is_empty());
        for group in groups.unwrap_or(&whole) {
            let values_of = |variable: &Variable| {
                let is_own =
                    |set: &&ValueSet| fold_case(set.variable.trim()) == fold_case(&variable.name);
                let set = group.iter().find(is_own).or(stored.variables.iter().rfind(is_own));
                variable.values_in(set)
            };
            let lists = variables.iter().map(values_of).collect::<Result<Vec<_>>>()?;
            add_combinations(&mut rows, &lists, stored.sequential_run_order)?;
        }
        for (place, variable) in variables.iter_mut().enumerate() {
            variable.control.choices = choices(rows.iter().map(|row| &row[place]));
        }
        if stored.sequential_run_order {
            return Ok(Self { variables, rows, replicates: stored.repetitions });
        }
        // Here the repetitions take turns, which only a row for each run can say.
        let runs = rows.len().saturating_mul(stored.repetitions as usize);
        check_size(runs, variables.len())?;
        let rows = rows.iter().cycle().take(runs).cloned().collect();
        Ok(Self { variables, rows, replicates: 1 })
    }

    /// Commands that give their values to all the variables but the controls.
    pub fn commands(&self, params: &Values, space: &Space) -> Result<String> {
        let (mut commands, mut resized) = (String::new(), *space);
        for Variable { name, target, control } in &self.variables {
            let value = written(&literal_for(control, &params[name]));
            match target {
                Target::Control => {}
                Target::Global => commands += &format!("set {name} {value}\n"),
                Target::Seed => commands += &format!("random-seed {value}\n"),
                Target::World => resize(&mut resized, name, params[name].number() as i32)?,
            }
        }
        if resized != *space {
            let Space { x, y } = resized;
            commands += &format!("resize-world {} {} {} {}", x.min, x.max, y.min, y.max);
        }
        Ok(commands)
    }
}

fn check_size(rows: usize, columns: usize) -> Result {
    if rows.saturating_mul(columns.max(1)) <= MOST_VALUES {
        return Ok(());
    }
    Err(Error::bad_value(format!(
        "its settings come to more than {MOST_VALUES} values; divide it into smaller experiments"
    )))
}

/// In sequential order the last variable changes fastest, and otherwise the first.
fn add_combinations(
    rows: &mut Vec<Vec<Literal>>,
    lists: &[Vec<Literal>],
    sequential: bool,
) -> Result {
    let count = lists.iter().map(Vec::len).fold(1, usize::saturating_mul);
    check_size(count.saturating_add(rows.len()), lists.len())?;
    let stride = |place: usize| -> usize {
        let faster = if sequential { &lists[place + 1..] } else { &lists[..place] };
        faster.iter().map(Vec::len).product()
    };
    let strides: Vec<usize> = (0..lists.len()).map(stride).collect();
    for row in 0..count {
        let value =
            |(list, stride): (&Vec<Literal>, &usize)| list[row / stride % list.len()].clone();
        rows.push(lists.iter().zip(&strides).map(value).collect());
    }
    Ok(())
}

/// The different values, unless all are numbers, in which case the parameter takes any number.
fn choices<'a>(values: impl Iterator<Item = &'a Literal> + Clone) -> Vec<Literal> {
    if values.clone().all(|value| value.types() == Types::NUMBER) {
        return Vec::new();
    }
    let mut seen = std::collections::BTreeSet::new();
    values.filter(|value| seen.insert(written(value))).cloned().collect()
}

fn values(set: &ValueSet) -> Result<Vec<Literal>> {
    let fault = |why: &str| Error::bad_value(format!("the values of {}: {why}", set.variable));
    match &set.values {
        file::Values::Listed(texts) if texts.is_empty() => Err(fault("there are none")),
        file::Values::Listed(texts) => {
            let read = |text: &String| literals::read_all(text).map_err(|own| fault(&own.message));
            texts.iter().map(read).collect()
        }
        file::Values::Stepped { first, step, last } => {
            let [first, step, last] =
                [first, step, last].map(|text| text.parse().unwrap_or(f64::NAN));
            let steps: f64 = if first == last { 0.0 } else { (last - first) / step };
            if !(steps >= 0.0 && steps.is_finite()) {
                return Err(fault(&format!("steps of {step} do not lead from {first} to {last}")));
            }
            check_size(steps as usize, 1)?;
            Ok(stepped(first, step, last, steps as usize + 1).map(Literal::number).collect())
        }
    }
}

/// BehaviorSpace steps in decimal, so that three steps of 0.1 are 0.3.
fn stepped(first: f64, step: f64, last: f64, most_steps: usize) -> impl Iterator<Item = f64> {
    let decimals_of = |number: f64| number.to_string().split('.').nth(1).map_or(0, str::len);
    let decimals = decimals_of(first).max(decimals_of(step)).min(MOST_DECIMALS);
    let value = move |steps: usize| {
        let rounded = format!("{:.decimals$}", first + step * steps as f64);
        rounded.parse::<f64>().expect("it has just been written") + 0.0
    };
    let is_within = move |value: &f64| (first.min(last)..=first.max(last)).contains(value);
    (0..=if step == 0.0 { 0 } else { most_steps }).map(value).take_while(is_within)
}

fn dimension(name: &str, Space { x, y }: &Space) -> Option<i32> {
    match name {
        "min-pxcor" => Some(x.min),
        "max-pxcor" => Some(x.max),
        "min-pycor" => Some(y.min),
        "max-pycor" => Some(y.max),
        "world-width" => Some(x.max - x.min + 1),
        "world-height" => Some(y.max - y.min + 1),
        _ => None,
    }
}

fn resize(Space { x, y }: &mut Space, name: &str, value: i32) -> Result {
    match name {
        "min-pxcor" => x.min = value,
        "max-pxcor" => x.max = value,
        "min-pycor" => y.min = value,
        "max-pycor" => y.max = value,
        "world-width" => stretch(x, name, value)?,
        _ => stretch(y, name, value)?,
    }
    Ok(())
}

/// The origin stays at its edge or in the middle.
fn stretch(axis: &mut Axis, name: &str, length: i32) -> Result {
    (axis.min, axis.max) = match (axis.min, axis.max) {
        (min, max) if min == -max && length % 2 == 1 => (-(length / 2), length / 2),
        (0, max) if max != 0 && length > 0 => (0, length - 1),
        (min, 0) if min != 0 && length > 0 => (1 - length, 0),
        _ => {
            return Err(Error::bad_value(format!(
                "{name} cannot be {length}: the origin must be at an edge of the world, or in the \
                 middle of an odd number of patches"
            )));
        }
    };
    Ok(())
}
