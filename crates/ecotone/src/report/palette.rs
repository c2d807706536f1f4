//! Colours that stay apart for colour-blind readers. Species and causes of death share none.

/// For a line that is set beside a species' own.
pub const INK: &str = "#22272e";

/// For a sample in a legend that stands for every species' colour, and for species beyond the palette.
pub const GREY: &str = "#8a939e";

/// Okabe and Ito's palette, with two darker colours in place of its yellow and black. Animals take colours
/// from the front and plants from the back, where the greens are.
pub const SPECIES: [&str; 8] =
    ["#0072b2", "#e69f00", "#d55e00", "#cc79a7", "#56b4e9", "#5d3a9b", "#6b6b00", "#009e73"];

/// From Paul Tol's muted palette, with a grey. The first four differ in lightness too.
const CAUSES: [&str; 10] = [
    "#ddcc77", "#88ccee", "#7d8590", "#882255", "#44aa99", "#332288", "#cc6677", "#117733", "#aa4499",
    "#999933",
];

/// The colour of the cause of death at a position in the list of causes.
pub fn cause(position: usize) -> String {
    match CAUSES.get(position) {
        Some(colour) => (*colour).to_owned(),
        // Steps of the golden angle keep neighbours apart, however many there are.
        None => format!("hsl({} 45% {}%)", position * 137 % 360, 35 + position % 3 * 15),
    }
}
