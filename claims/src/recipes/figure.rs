//! The figure of a recipe: what was measured as dots, and what is known as lines of the same colour.

use ecotone::charts::{Axis, Chart, SPECIES, Scale, Weight};

/// The corners of a curve.
const CORNERS: u32 = 200;

/// Positions in the palette, so that the first arms differ the most.
const COLOURS: [usize; 4] = [0, 2, 7, 3];

pub struct Figure {
    chart: Chart,
    title: &'static str,
    range: [f64; 2],
    arms: Vec<String>,
}

impl Figure {
    pub fn new(title: &'static str, x_title: &str, range: [f64; 2], y_title: &str) -> Self {
        let chart = Chart::new(Axis::exact(Scale::Linear, range), x_title, Scale::Linear, y_title);
        Self { chart, title, range, arms: Vec::new() }
    }

    /// Takes a new colour, and names it in the legend.
    pub fn arm(&mut self, name: impl Into<String>) -> &mut Self {
        self.arms.push(name.into());
        self
    }

    pub fn measured(&mut self, points: &[[f64; 2]]) -> &mut Self {
        self.chart.dots(points, colour(self.arms.len() - 1), Weight::Bold);
        self
    }

    /// A line through points.
    pub fn known(&mut self, points: &[[f64; 2]]) -> &mut Self {
        self.chart.line(points, colour(self.arms.len() - 1), Weight::Fine);
        self
    }

    /// A line across the whole figure.
    pub fn curve(&mut self, known: impl Fn(f64) -> f64) -> &mut Self {
        let [low, high] = self.range;
        let xs = (0..=CORNERS).map(|corner| low + (high - low) * f64::from(corner) / f64::from(CORNERS));
        self.known(&Vec::from_iter(xs.map(|x| [x, known(x)])))
    }

    pub fn to_svg(&self) -> String {
        let keys = self.arms.iter().enumerate().map(|(arm, name)| (colour(arm), name.as_str()));
        self.chart.to_svg(self.title, &Vec::from_iter(keys))
    }
}

fn colour(arm: usize) -> &'static str {
    SPECIES[COLOURS[arm]]
}
