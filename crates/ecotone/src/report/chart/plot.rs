//! A chart and its marks, drawn as inline SVG.
//!
//! A chart takes the width that the page gives it, while its text keeps its size. To that end labels and dots
//! are placed in per cent, and only the shapes lie in an inner, stretched `<svg>`.

use std::fmt::Write;

use super::axis::{Axis, Scale};
use super::thin;
use crate::report::html::{Html, html};

/// The side of the square in which shapes are drawn, at whole coordinates: finer than a screen's pixels.
const GRID: f64 = 2000.0;

/// On that grid, so that a bar that is cut very short can still be seen.
const MIN_BAR_WIDTH: i32 = 8;

/// A line is thinned to the extremes of this many stretches.
const BUCKETS: usize = 300;

/// The width of a digit in a label, in pixels, with room for wide fonts.
const DIGIT_WIDTH: usize = 8;

/// How a line or a dot is drawn. Its name is its class in the style sheet.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Weight {
    /// The subject of the chart.
    Bold,
    /// A companion to it.
    Fine,
    /// A value that is in doubt: a dotted line or a hollow dot.
    Doubtful,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Band,
    Bars,
    Line(Weight),
    Dots(Weight),
}

#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) shape: Shape,
    pub(super) colour: String,
    /// A band's outline, a line's corners, the dots' centres, or two opposite corners of each bar.
    pub(super) points: Vec<[f64; 2]>,
}

/// A chart that is being put together. Its vertical axis is fitted to what is drawn.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(super) x: Axis,
    pub(super) x_title: String,
    y_scale: Scale,
    pub(super) y_title: String,
    pub(super) marks: Vec<Mark>,
    reaches: Vec<f64>,
    given_y: Option<Axis>,
}

impl Chart {
    /// An empty chart.
    pub fn new(x: Axis, x_title: &str, y_scale: Scale, y_title: &str) -> Self {
        Self {
            x,
            x_title: x_title.to_owned(),
            y_scale,
            y_title: y_title.to_owned(),
            marks: Vec::new(),
            reaches: Vec::new(),
            given_y: None,
        }
    }

    /// The same with a vertical axis of the caller's, which need not hold 0.
    pub fn with_y_axis(self, y: Axis) -> Self {
        Self { given_y: Some(y), ..self }
    }

    /// Adds a line through `[x, y]` points in order of x. A single point becomes a dot.
    pub fn line(&mut self, points: &[[f64; 2]], colour: &str, weight: Weight) {
        let shape = if points.len() == 1 { Shape::Dots(weight) } else { Shape::Line(weight) };
        self.add(shape, colour, thin::line(points, BUCKETS));
    }

    /// Makes the vertical axis reach a value, though nothing is drawn there.
    pub fn reach(&mut self, y: f64) {
        self.reaches.push(y);
    }

    pub(super) fn y_axis(&self) -> Axis {
        let heights = self.marks.iter().flat_map(|mark| &mark.points).map(|point| point[1]);
        self.given_y
            .clone()
            .unwrap_or_else(|| Axis::around(self.y_scale, heights.chain(self.reaches.iter().copied())))
    }

    /// Adds a dot at each point.
    pub fn dots(&mut self, points: &[[f64; 2]], colour: &str, weight: Weight) {
        self.add(Shape::Dots(weight), colour, points.to_vec());
    }

    /// Shades between the limits of `[x, low, high]` points in order of x.
    pub fn band(&mut self, points: &[[f64; 3]], colour: &str) {
        let edge = |side: usize| {
            thin::line(&points.iter().map(|point| [point[0], point[side]]).collect::<Vec<_>>(), BUCKETS / 2)
        };
        self.add(Shape::Band, colour, edge(2).into_iter().chain(edge(1).into_iter().rev()).collect());
    }

    /// Adds a bold line within a band. Each point is an x with the band's low edge, the line, and the high edge.
    pub fn line_in_band(&mut self, points: &[(f64, [f64; 3])], colour: &str) {
        self.band(&Vec::from_iter(points.iter().map(|&(x, [low, _, high])| [x, low, high])), colour);
        let line = Vec::from_iter(points.iter().map(|&(x, [_, middle, _])| [x, middle]));
        self.line(&line, colour, Weight::Bold);
    }

    /// Adds a bar between each two `edges`. Each layer has a colour and a height for every bar, and lies on top
    /// of those before it.
    pub fn stacked_bars(&mut self, edges: &[f64], layers: &[(&str, Vec<f64>)]) {
        let mut tops = vec![0.0; edges.len()];
        for (colour, heights) in layers {
            let mut corners = Vec::new();
            for ((sides, &height), top) in edges.windows(2).zip(heights).zip(&mut tops) {
                if height > 0.0 {
                    let gap = 0.06 * (sides[1] - sides[0]);
                    corners.extend([[sides[0] + gap, *top], [sides[1] - gap, *top + height]]);
                    *top += height;
                }
            }
            self.add(Shape::Bars, colour, corners);
        }
    }

    fn add(&mut self, shape: Shape, colour: &str, points: Vec<[f64; 2]>) {
        if !points.is_empty() {
            self.marks.push(Mark { shape, colour: colour.to_owned(), points });
        }
    }

    /// The finished chart. `description` is what a screen reader says of it.
    pub fn draw(&self, description: &str) -> Html {
        let y = self.y_axis();
        let widest_label = y.ticks().iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
        // Most labels fit in five digits, so neighbouring charts line up.
        let margin = (widest_label.max(5) + 1) * DIGIT_WIDTH;
        html!(
            "<div class='chart' style='padding-left:{margin}px'><svg role='img'><title>{description}</title>\
             <text class='title' x='-{margin}' y='-14'>{y_title}</text>\
             <text class='title x' x='50%' y='100%' dy='38'>{x_title}</text>{axes}\n\
             <svg viewBox='0 0 {GRID} {GRID}' preserveAspectRatio='none'>{shapes}</svg>{dots}</svg></div>\n",
            margin,
            description,
            GRID,
            x_title = self.x_title,
            y_title = self.y_title,
            axes = self.axes(&y),
            shapes = Html::from_iter(self.marks.iter().map(|mark| mark.path(&self.x, &y))),
            dots = Html::from_iter(self.marks.iter().map(|mark| mark.dots(&self.x, &y))),
        )
    }

    fn axes(&self, y: &Axis) -> Html {
        let rules = y.ticks().into_iter().map(|(value, label)| {
            html!(
                "<line class='{class}' x2='100%' y1='{at}' y2='{at}'/><text class='y' x='-7' y='{at}' dy='4'>{label}</text>",
                class = if value == 0.0 { "zero" } else { "rule" },
                at = percent(1.0 - y.place(value)),
                label
            )
        });
        let ticks = self.x.ticks().into_iter().map(|(value, label)| {
            html!(
                "<line class='rule' x1='{at}' x2='{at}' y2='100%'/><text class='x' x='{at}' y='100%' dy='19'>{label}</text>",
                at = percent(self.x.place(value)),
                label
            )
        });
        ticks.chain(rules).collect()
    }
}

impl Mark {
    fn path(&self, x: &Axis, y: &Axis) -> Html {
        let place = |point: &[f64; 2]| {
            [x.place(point[0]), 1.0 - y.place(point[1])].map(|at| (at * GRID).round() as i32)
        };
        let mut corners: Vec<[i32; 2]> = self.points.iter().map(place).collect();
        let mut path = String::new();
        if let Shape::Bars = self.shape {
            for [[left, bottom], [right, top]] in corners.as_chunks().0 {
                let left = (right - MIN_BAR_WIDTH).min(*left);
                let _ = write!(path, "M{left} {bottom}V{top}H{right}V{bottom}Z");
            }
        } else {
            corners.dedup();
            for (position, [x, y]) in corners.iter().enumerate() {
                let _ = write!(path, "{}{x} {y}", if position == 0 { 'M' } else { ' ' });
            }
        }
        let colour = &self.colour;
        match self.shape {
            Shape::Band => html!("<path class='band' fill='{colour}' d='{path}Z'/>", colour, path),
            Shape::Bars => html!("<path class='bars' fill='{colour}' d='{path}'/>", colour, path),
            Shape::Line(weight) => {
                html!(
                    "<path class='line {weight}' stroke='{colour}' d='{path}'/>",
                    weight = weight.to_string(),
                    colour,
                    path
                )
            }
            Shape::Dots(_) => Html::default(),
        }
    }

    fn dots(&self, x: &Axis, y: &Axis) -> Html {
        let Shape::Dots(weight) = self.shape else { return Html::default() };
        let dots = self.points.iter().map(|point| [x.place(point[0]), 1.0 - y.place(point[1])]);
        circles(dots, &self.colour, weight)
    }
}

fn circles(places: impl Iterator<Item = [f64; 2]>, colour: &str, weight: Weight) -> Html {
    let radius = if weight == Weight::Fine { 1.7 } else { 2.6 };
    let circle = |[x, y]: [f64; 2]| {
        html!("<circle cx='{x}' cy='{y}' r='{radius}'/>", x = percent(x), y = percent(y), radius)
    };
    html!(
        "<g class='dots {weight}' fill='{colour}' stroke='{colour}'>{circles}</g>",
        weight = weight.to_string(),
        colour,
        circles = Html::from_iter(places.map(circle))
    )
}

fn percent(place: f64) -> String {
    format!("{:.1}%", 100.0 * place)
}

/// A legend's key for a line.
pub fn line_key(colour: &str, weight: Weight, meaning: &str) -> Html {
    let dot = (weight == Weight::Doubtful).then(|| circles([[0.5; 2]].into_iter(), colour, weight));
    html!(
        "<svg class='key' aria-hidden='true'><path class='line {weight}' stroke='{colour}' d='M1 6H25'/>{dot}</svg><bdi>{meaning}</bdi>",
        weight = weight.to_string(),
        colour,
        dot = dot.unwrap_or_default(),
        meaning
    )
}

/// A legend's key for a band.
pub fn band_key(colour: &str, meaning: &str) -> Html {
    html!(
        "<svg class='key' aria-hidden='true'><path class='band' fill='{colour}' d='M0 0H26V12H0Z'/></svg>{meaning}",
        colour,
        meaning
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart() -> Chart {
        Chart::new(Axis::exact(Scale::Linear, [0.0, 100.0]), "x", Scale::Linear, "y")
    }

    #[test]
    fn a_line_runs_through_its_points_with_up_meaning_more() {
        let mut chart = chart();
        chart.line(&[[0.0, -2.0], [50.0, 0.0], [100.0, 2.0]], "red", Weight::Bold);
        assert!(chart.draw("").into_string().contains("d='M0 2000 1000 1000 2000 0'"));
    }

    #[test]
    fn bars_stack_and_empty_ones_are_left_out() {
        let mut chart = chart();
        chart.stacked_bars(&[0.0, 50.0, 100.0], &[("red", vec![1.0, 0.0]), ("blue", vec![3.0, 2.0])]);
        let svg = chart.draw("").into_string();
        assert!(svg.contains("fill='red' d='M60 2000V1500H940V2000Z'"), "{svg}");
        assert!(svg.contains("fill='blue' d='M60 1500V0H940V1500ZM1060 2000V1000H1940V2000Z'"), "{svg}");
    }
}
