//! Markup that is safe by construction, and the pieces from which figures are laid out.
//!
//! [`Html`] is made by [`html!`], whose template is a literal and whose values are escaped unless they are
//! `Html` already. So a name from a scenario stays text, in an element or in a quoted attribute.

use std::fmt::{self, Display, Write};

/// A piece of HTML or SVG.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Html(String);

/// Fills a template like `format!`, escaping each value. Values are listed as `name` or `name = expression`.
macro_rules! html {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        // `concat!` stops the template from capturing a variable, which would not be escaped.
        $crate::report::html::Html::from_template(format_args!(
            concat!($template),
            $($name = $crate::report::html::Content::markup(&html!(@value $name $($value)?))),*
        ))
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use html;

impl Html {
    /// For [`html!`] alone.
    pub fn from_template(filled: fmt::Arguments) -> Self {
        Self(filled.to_string())
    }

    /// Markup that is part of the program, such as the style sheet.
    pub fn constant(markup: &'static str) -> Self {
        Self(markup.to_owned())
    }

    /// The finished markup.
    pub fn into_string(self) -> String {
        self.0
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(pieces: I) -> Self {
        Self(pieces.into_iter().map(|piece| piece.0).collect())
    }
}

/// What a template can hold.
pub trait Content {
    /// Its form in markup.
    fn markup(&self) -> impl Display;
}

// `Html` is not `Display`, so it cannot stray into plain text and be escaped twice.
impl Content for Html {
    fn markup(&self) -> impl Display {
        &self.0
    }
}

impl Content for &Html {
    fn markup(&self) -> impl Display {
        &self.0
    }
}

impl<T: Display> Content for T {
    fn markup(&self) -> impl Display {
        Escaped(self.to_string())
    }
}

struct Escaped(String);

impl Display for Escaped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            _ => out.write_char(character),
        })
    }
}

/// A part of the page, under a heading.
pub fn section(heading: &str, parts: impl IntoIterator<Item = Html>) -> Html {
    html!("<section><h2>{heading}</h2>\n{parts}</section>\n", heading, parts = Html::from_iter(parts))
}

/// A sentence that stands in for a figure, or says what the figures leave out.
pub fn remark(text: &str) -> Html {
    html!("<p class='remark'>{text}</p>\n", text)
}

/// A warning that stands out. What a message has between backticks is set as code.
pub fn caution(text: &str) -> Html {
    let piece = |(piece, number): (&str, u32)| match number % 2 {
        0 => html!("{piece}", piece),
        _ => html!("<code>{piece}</code>", piece),
    };
    html!("<p class='caution'>{pieces}</p>\n", pieces = Html::from_iter(text.split('`').zip(0..).map(piece)))
}

/// A numbered figure. The caption comes first, since a figure of many panels is taller than a screen.
pub fn figure(title: &str, caption: &str, body: impl IntoIterator<Item = Html>) -> Html {
    html!(
        "<figure><figcaption><b>{title}.</b> {caption}</figcaption>\n{body}</figure>\n",
        title,
        caption,
        body = Html::from_iter(body)
    )
}

/// Panels, side by side as far as the page's width allows.
pub fn grid(panels: impl IntoIterator<Item = Html>) -> Html {
    html!("<div class='grid'>\n{panels}</div>\n", panels = Html::from_iter(panels))
}

/// A chart under a title and a line of detail.
pub fn panel(title: Html, detail: &str, chart: Html) -> Html {
    html!("<div class='panel'><h3>{title}</h3><p>{detail}</p>\n{chart}</div>\n", title, detail, chart)
}

/// A name behind a square of its colour.
pub fn swatch(colour: &str, name: &str) -> Html {
    html!("<i class='swatch' style='background:{colour}'></i><bdi>{name}</bdi>", colour, name)
}

/// A row of keys, each a sample with its meaning.
pub fn legend(keys: impl IntoIterator<Item = Html>) -> Html {
    let keys: Html = keys.into_iter().map(|key| html!("<li>{key}</li>", key)).collect();
    html!("<ul class='legend'>{keys}</ul>\n", keys)
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_escaped_once_and_markup_never() {
        let name = "<b a='1' b=\"2\">&é";
        let inner = html!("<i>{name}</i>", name);
        assert_eq!(
            html!("<p>{inner}{count}</p>", inner, count = 1 + 2).into_string(),
            "<p><i>&lt;b a=&#39;1&#39; b=&quot;2&quot;&gt;&amp;é</i>3</p>"
        );
    }
}
