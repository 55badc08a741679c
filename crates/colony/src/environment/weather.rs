//! The calendar and the weather.

use crate::definitions::{Param, Process};
use crate::state::World;
use crate::units::{DAYS_PER_YEAR, TICKS_PER_DAY, WINDOW, ramp};
use formicary::math;
use formicary::random::Purpose;
use std::f64::consts::TAU;

const ASSAY_TEMPERATURE: f64 = 22.0;
const WARMEST_DAY: f64 = 200.0;
const WARMEST_HOUR: f64 = 14.0;
const DAILY_SWING: f64 = 5.0;

/// Something of a given strength that lasts from just after one tick until another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spell {
    pub after: u64,
    pub until: u64,
    pub strength: f64,
}

impl Spell {
    pub fn at(&self, tick: u64) -> Option<f64> {
        (self.after < tick && tick <= self.until).then_some(self.strength)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Weather {
    /// The day's own rain, in millimetres a tick.
    pub shower: Spell,
    pub wind_speed: f64,
    pub wind_heading: f32,
    /// What interventions have imposed.
    pub storm: Spell,
    pub drought: Spell,
    pub warmth: Spell,
    pub gale: Spell,
    pub forced_flight: Spell,
    /// Millimetres.
    pub rain_in_window: f64,
    pub rain_today: f64,
    pub rain_yesterday: f64,
    /// The air's daily mean when the last window closed.
    pub mean_at_last_window: f64,
    /// The tick until which the ground is still running with rain.
    pub wet_until: u64,
}

/// The conditions at one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sky {
    pub day_of_year: u64,
    pub hour: f64,
    /// The angle of the yearly wave, which is 0 in the warmest week.
    pub season: f64,
    pub air: f64,
    /// The air without its daily wave.
    pub daily_mean: f64,
    /// Millimetres in this tick.
    pub rain: f64,
    pub wind: f64,
    /// Millimetres a day.
    pub evaporation: f64,
    /// Cells that an ant walks in a tick.
    pub stride: f32,
    /// Microjoules that a resting 1 mg ant spends outdoors in a tick.
    pub resting_cost: f32,
    pub drives_ants_home: bool,
    pub in_flight_season: bool,
    pub suits_flight: bool,
}

impl World {
    /// Days since the first year began.
    pub fn day(&self) -> u64 {
        self.calendar / TICKS_PER_DAY
    }

    /// Whether the calendar is frozen.
    #[inline]
    pub fn is_assay(&self) -> bool {
        self.params.assay || self.arena.is_some()
    }

    /// Whether the slow processes integrate in this tick.
    #[inline]
    pub fn window_closes(&self) -> bool {
        self.tick.is_multiple_of(WINDOW) && !self.is_assay()
    }

    pub fn update_weather(&mut self) {
        if self.tick % TICKS_PER_DAY == 1 {
            self.draw_day();
        }
        self.sky = self.read_sky();
        let weather = &mut self.weather;
        if self.tick % WINDOW == 1 {
            weather.rain_in_window = 0.0;
        }
        if self.tick.is_multiple_of(WINDOW) {
            weather.mean_at_last_window = self.sky.daily_mean;
        }
        weather.rain_in_window += self.sky.rain;
        weather.rain_today += self.sky.rain;
        if self.sky.rain > 0.0 {
            weather.wet_until = self.tick + 2 * WINDOW;
        }
    }

    /// Every draw is made whatever the others gave, so a changed parameter shifts none of them.
    fn draw_day(&mut self) {
        self.draw_for(const { Purpose::named("colony weather") });
        let random = &mut self.random;
        let rainy = random.random() < self.params[Param::RainChance];
        let depth = random.exponential() * self.params[Param::ShowerDepth];
        let after = self.tick - 1 + WINDOW * u64::from(random.below(10));
        // The first day is dry, so that a run opens with its ants outdoors.
        let strength = if rainy && self.tick > 1 { depth / WINDOW as f64 } else { 0.0 };
        self.weather.shower = Spell { after, until: after + WINDOW, strength };
        self.weather.wind_speed = random.exponential() * self.params[Param::WindSpeed];
        self.weather.wind_heading = random.angle() as f32;
    }

    pub fn read_sky(&self) -> Sky {
        let day = self.calendar as f64 / TICKS_PER_DAY as f64;
        let mut sky = Sky {
            day_of_year: self.day() % DAYS_PER_YEAR,
            hour: 24.0 * day.fract(),
            season: TAU * (day - WARMEST_DAY) / DAYS_PER_YEAR as f64,
            air: ASSAY_TEMPERATURE,
            daily_mean: ASSAY_TEMPERATURE,
            ..Sky::default()
        };
        if !self.is_assay() {
            self.read_open_air(&mut sky);
        }
        sky.stride = ramp(sky.air, 5.0, 20.0) as f32;
        sky.resting_cost = self.resting_cost(sky.air);
        let hostile = sky.rain > 0.0 || !(8.0..=35.0).contains(&sky.air);
        sky.drives_ants_home = hostile && self.params.is_on(Process::Shelter);
        let forced = self.weather.forced_flight.at(self.tick).is_some();
        sky.in_flight_season |= forced;
        sky.suits_flight |= forced;
        sky
    }

    fn read_open_air(&self, sky: &mut Sky) {
        const JULY_AND_AUGUST: std::ops::RangeInclusive<u64> = 182..=243;
        let (params, weather, tick) = (&self.params, &self.weather, self.tick);
        let summer = math::direction(sky.season).0;
        let afternoon = math::direction(TAU * (sky.hour - WARMEST_HOUR) / 24.0).0;
        sky.daily_mean = params[Param::MeanTemperature] + params[Param::SeasonalSwing] * summer;
        sky.daily_mean += weather.warmth.at(tick).unwrap_or(0.0);
        sky.air = sky.daily_mean + DAILY_SWING * afternoon;
        sky.wind = weather.gale.at(tick).unwrap_or(weather.wind_speed);
        sky.evaporation = 1.7 + 1.5 * summer;
        sky.rain = weather.storm.at(tick).unwrap_or(0.0);
        match weather.drought.at(tick) {
            Some(drying) => sky.evaporation *= drying,
            None => sky.rain += weather.shower.at(tick).unwrap_or(0.0),
        }
        sky.in_flight_season = JULY_AND_AUGUST.contains(&sky.day_of_year);
        sky.suits_flight = sky.in_flight_season
            && (12.0..18.0).contains(&sky.hour)
            && tick > weather.wet_until
            && sky.rain == 0.0
            && sky.air > params[Param::FlightTemperature]
            && sky.wind < params[Param::FlightWind];
    }

    /// Microjoules that a resting 1 mg ant spends in a tick at this temperature.
    pub fn resting_cost(&self, temperature: f64) -> f32 {
        let warming = math::pow(self.params[Param::Q10], (temperature - 25.0) / 10.0);
        (self.params[Param::RestingCost] * warming * 1e6 / TICKS_PER_DAY as f64) as f32
    }
}
