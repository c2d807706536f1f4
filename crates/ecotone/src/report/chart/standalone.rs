//! A chart as an SVG file of its own, with its title and legend. It has no style sheet and no nested scaling, so
//! that drawing programs and typesetters read it as browsers do.

use super::super::html::{Html, html};
use super::plot::{Chart, Shape, Weight};

/// Marks a file as a figure of a report.
pub const SVG_MARK: &str = "<!-- A figure from an Ecotone report -->";

/// The plot's left edge, top, width and height, in pixels.
const PLOT: [f64; 4] = [70.0, 64.0, 540.0, 300.0];
const LEGEND_LINE: f64 = 20.0;

impl Chart {
    /// `keys` are the colours and names of its legend.
    pub fn to_svg(&self, title: &str, keys: &[(&str, &str)]) -> String {
        let ([left, top, width, height], y_axis) = (PLOT, self.y_axis());
        let round = |at: f64| (at * 10.0).round() / 10.0;
        let (x, y) = (
            |value: f64| round(left + width * self.x.place(value)),
            |value: f64| round(top + height * (1.0 - y_axis.place(value))),
        );
        let (right, bottom) = (left + width, top + height);
        let text = |x: f64, y: f64, anchor: &str, words: &str| {
            html!(
                "<text x='{x}' y='{y}' text-anchor='{anchor}'>{words}</text>\n",
                x,
                y,
                anchor,
                words = words.replace(char::is_control, " ")
            )
        };
        let rule = |path: String| html!("<path stroke='#e4e7eb' d='{path}'/>", path);

        let mut parts = vec![
            text(8.0, top - 12.0, "start", &self.y_title),
            text(left + width / 2.0, bottom + 40.0, "middle", &self.x_title),
        ];
        for (value, label) in self.x.ticks() {
            parts.extend([
                rule(format!("M{} {top}V{bottom}", x(value))),
                text(x(value), bottom + 19.0, "middle", &label),
            ]);
        }
        for (value, label) in y_axis.ticks() {
            parts.extend([
                rule(format!("M{left} {}H{right}", y(value))),
                text(left - 7.0, y(value) + 4.0, "end", &label),
            ]);
        }
        for mark in &self.marks {
            let (colour, corners) =
                (&mark.colour, mark.points.iter().map(|point| [x(point[0]), y(point[1])]));
            let path = corners.clone().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
            parts.push(match mark.shape {
                Shape::Band => html!("<polygon fill='{colour}' fill-opacity='0.17' points='{path}'/>\n", colour, path),
                Shape::Line(weight) => html!(
                    "<polyline fill='none' stroke='{colour}' stroke-width='{width}' stroke-dasharray='{dashes}' points='{path}'/>\n",
                    colour,
                    path,
                    width = if weight == Weight::Bold { 2.4 } else { 1.3 },
                    dashes = if weight == Weight::Doubtful { "2 3" } else { "none" }
                ),
                Shape::Dots(_) => corners.map(|[x, y]| html!("<circle cx='{x}' cy='{y}' r='2.4' fill='{colour}'/>", x, y, colour)).collect(),
                Shape::Bars => {
                    let corners: Vec<_> = corners.collect();
                    let bars = corners.as_chunks().0.iter().map(|[[left, bottom], [right, top]]| format!("M{left} {bottom}V{top}H{right}V{bottom}Z"));
                    html!("<path fill='{colour}' d='{path}'/>\n", colour, path = bars.collect::<String>())
                }
            });
        }
        for (line, (colour, name)) in keys.iter().enumerate() {
            let y = bottom + 64.0 + LEGEND_LINE * line as f64;
            parts.extend([
                html!("<path stroke='{colour}' stroke-width='3' d='M{left} {y}h24'/>", colour, left, y),
                text(left + 32.0, y + 4.0, "start", name),
            ]);
        }
        let svg = html!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
             font-family='Helvetica, Arial, sans-serif' font-size='13' fill='#22272e'>\n{mark}\n\
             <rect width='{width}' height='{height}' fill='#fff'/><g font-size='15' font-weight='bold'>{title}</g>\n{parts}</svg>\n",
            width = right + 30.0,
            height = bottom + 56.0 + LEGEND_LINE * keys.len() as f64,
            mark = Html::constant(SVG_MARK),
            title = text(8.0, 22.0, "start", title),
            parts = Html::from_iter(parts)
        );
        svg.into_string()
    }
}
