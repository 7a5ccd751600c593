use crate::{Colour, Point, escape};
use std::fmt;

/// A finished picture, which displays as a whole SVG file and can also be put in a page.
#[derive(Clone, Debug, PartialEq)]
pub struct Svg {
    size: Point,
    text: String,
}

impl Svg {
    pub(crate) fn new([width, height]: Point, title: &str, body: &str) -> Self {
        let title = escape(title);
        let text = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width:.0} {height:.0}' \
             width='{width:.0}' height='{height:.0}' role='img' font-family='sans-serif' \
             font-size='12' stroke-linecap='round' stroke-linejoin='round'>\n<title>{title}</title>\n\
             <rect width='100%' height='100%' fill='#fff'/>\n{body}</svg>\n"
        );
        Self { size: [width, height], text }
    }

    /// The pictures one under another.
    pub fn column(title: &str, pictures: &[Self]) -> Self {
        let (mut body, [mut width, mut height]) = (String::new(), [0.0f32; 2]);
        for picture in pictures {
            body += &format!("<g transform='translate(0 {height:.0})'>\n{picture}</g>\n");
            [width, height] = [width.max(picture.size[0]), height + picture.size[1] + LINE_HEIGHT];
        }
        Self::new([width, height], title, &body)
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(crate) const LINE_HEIGHT: f32 = 18.0;

/// A generous guess, since the font is the reader's.
pub(crate) fn text_width(text: &str) -> f32 {
    text.chars().count() as f32 * 7.0
}

/// `anchor` is `start`, `middle` or `end`. A white rim keeps the text legible over a drawing.
pub(crate) fn text([x, y]: Point, anchor: &str, content: &str) -> String {
    format!(
        "<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}' fill='{}' stroke='#fff' \
         stroke-width='3' paint-order='stroke'>{}</text>\n",
        Colour::INK,
        escape(content)
    )
}

/// The value of a `points` attribute, without those that are not finite.
pub(crate) fn points(points: impl IntoIterator<Item = Point>) -> String {
    let finite = points.into_iter().filter(|[x, y]| x.is_finite() && y.is_finite());
    finite.map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

pub(crate) fn rectangle(
    [x, y]: Point,
    [width, height]: Point,
    fill: Colour,
    opacity: f32,
) -> String {
    format!(
        "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' fill='{fill}' \
         fill-opacity='{opacity:.2}'/>\n"
    )
}
