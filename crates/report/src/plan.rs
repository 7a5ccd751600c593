use crate::svg::{self, LINE_HEIGHT, Svg};
use crate::{Colour, escape};
use std::collections::BTreeMap;

pub type Point = [f32; 2];

const MARGIN: f32 = 12.0;

/// A piece of floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub corners: Vec<Point>,
    pub height: f32,
    /// Without one, it is a grey that is lighter the higher it lies.
    pub tint: Option<Colour>,
}

/// How a line is drawn. The width is in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    pub opacity: f32,
    pub dashed: bool,
}

impl Stroke {
    pub const fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, opacity: 1.0, dashed: false }
    }

    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    pub(crate) fn along(self, pixels: impl IntoIterator<Item = Point>) -> String {
        let Self { colour, width, opacity, dashed } = self;
        let dashes = if dashed { " stroke-dasharray='4 5'" } else { "" };
        format!(
            "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='{width:.1}' \
             opacity='{opacity:.2}'{dashes}/>\n",
            svg::points(pixels)
        )
    }
}

#[derive(Clone, Debug)]
enum Key {
    Line(Stroke),
    Dot(Colour),
    Heat,
}

/// A view from above, with +Y up. Places are in world units and sizes in pixels.
///
/// What is drawn later lies on top, except that labels lie over everything.
#[derive(Clone, Debug)]
pub struct Plan {
    title: String,
    centre: Point,
    scale: f32,
    /// Of the drawing, which lies between the title and the legend.
    size: Point,
    body: String,
    labels: String,
    /// The centre and width of each label.
    label_boxes: Vec<(Point, f32)>,
    legend: Vec<(Key, String)>,
}

impl Plan {
    /// An empty plan, `width` pixels wide and no taller, that shows all of `extent`.
    pub fn new(title: &str, extent: impl IntoIterator<Item = Point>, width: f32) -> Self {
        let finite = extent.into_iter().filter(|[x, y]| x.is_finite() && y.is_finite());
        let (min, max) = finite
            .map(|point| (point, point))
            .reduce(|(min, max), ([x, y], _)| {
                ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)])
            })
            .unwrap_or_default();
        let span = [max[0] - min[0], max[1] - min[1]];
        let scale = (width - 2.0 * MARGIN).max(1.0) / span[0].max(span[1]).max(1.0);
        Self {
            title: title.into(),
            centre: [min[0].midpoint(max[0]), min[1].midpoint(max[1])],
            scale,
            size: [width, span[1] * scale + 2.0 * MARGIN],
            body: String::new(),
            labels: String::new(),
            label_boxes: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// A plan of these floors that also shows all of `extent`.
    pub fn over(
        title: &str,
        floors: &[Polygon],
        extent: impl IntoIterator<Item = Point>,
        width: f32,
    ) -> Self {
        let corners = floors.iter().flat_map(|floor| floor.corners.iter().copied());
        let mut plan = Self::new(title, corners.chain(extent), width);
        let mut floors: Vec<_> = floors.iter().collect();
        floors.sort_by(|a, b| a.height.total_cmp(&b.height));
        for floor in &floors {
            let (lowest, highest) = (floors[0].height, floors[floors.len() - 1].height);
            let level = (floor.height - lowest) / (highest - lowest);
            let grey = Colour::PALE.mix(Colour::GREY, 0.6 * (1.0 - level));
            plan.polygon(&floor.corners, floor.tint.unwrap_or(grey));
        }
        plan
    }

    pub fn polygon(&mut self, corners: &[Point], fill: Colour) {
        let points = svg::points(corners.iter().map(|&corner| self.pixel(corner)));
        // The outline closes the hairline gaps between neighbours.
        self.body += &format!(
            "<polygon points='{points}' fill='{fill}' stroke='{fill}' stroke-width='.6'/>\n"
        );
    }

    pub fn line(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.path([from, to], stroke);
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke) {
        self.body += &stroke.along(points.into_iter().map(|point| self.pixel(point)));
    }

    pub fn arrow(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.line(from, to, stroke);
        let (tail, tip) = (self.pixel(from), self.pixel(to));
        let back = [tail[0] - tip[0], tail[1] - tip[1]];
        let length = back[0].hypot(back[1]);
        if length > 0.0 {
            let [x, y] = back.map(|part| part * ((4.0 + 1.5 * stroke.width) / length).min(0.5));
            let barb = |side: f32| [tip[0] + x - side * y, tip[1] + y + side * x];
            self.body += &Stroke { dashed: false, ..stroke }.along([barb(0.45), tip, barb(-0.45)]);
        }
    }

    pub fn dot(&mut self, at: Point, radius: f32, colour: Colour) {
        self.body += &circle(self.pixel(at), radius, colour);
    }

    /// A dot with a dark rim, which shows `tip` when pointed at.
    pub fn dot_with_tip(&mut self, at: Point, radius: f32, colour: Colour, tip: &str) {
        let circle = circle(self.pixel(at), radius, colour);
        self.body += &format!(
            "<g stroke='{}' stroke-width='.6'><title>{}</title>{circle}</g>\n",
            Colour::INK,
            escape(tip)
        );
    }

    /// Text just above a place, or beside or below it where an earlier label is in the way.
    pub fn label(&mut self, at: Point, text: &str) {
        let ([x, y], width) = (self.pixel(at), svg::text_width(text));
        if !(x + y).is_finite() {
            return;
        }
        let aside = width / 2.0 + 8.0;
        let shifts =
            [[0.0, -10.0], [0.0, 18.0], [aside, 4.0], [-aside, 4.0], [0.0, -23.0], [0.0, 31.0]];
        let spots = shifts.map(|[right, down]| {
            [(x + right).min(self.size[0] - width / 2.0).max(width / 2.0), y + down]
        });
        let is_free = |[x, y]: &Point| {
            self.label_boxes.iter().all(|([other_x, other_y], other_width)| {
                (x - other_x).abs() >= (width + other_width) / 2.0 || (y - other_y).abs() >= 12.0
            })
        };
        let spot = spots.into_iter().find(is_free).unwrap_or(spots[0]);
        self.label_boxes.push((spot, width));
        self.labels += &svg::text(spot, "middle", text);
    }

    /// Colours squares of world size `side`, given by centre and level from 0 to 1.
    pub fn heat(&mut self, squares: impl IntoIterator<Item = (Point, f32)>, side: f32) {
        for ([x, y], level) in
            squares.into_iter().filter(|([x, y], level)| (x + y + level).is_finite())
        {
            let corner = self.pixel([x - side / 2.0, y + side / 2.0]);
            let opacity = 0.35 + 0.55 * level.clamp(0.0, 1.0);
            self.body +=
                &svg::rectangle(corner, [side * self.scale; 2], Colour::heat(level), opacity);
        }
    }

    pub fn legend_line(&mut self, text: &str, stroke: Stroke) {
        self.legend.push((Key::Line(stroke), text.into()));
    }

    pub fn legend_dot(&mut self, text: &str, colour: Colour) {
        self.legend.push((Key::Dot(colour), text.into()));
    }

    /// The scale of [`Colour::heat`], from 0 to 1.
    pub fn legend_heat(&mut self, text: &str) {
        self.legend.push((Key::Heat, text.into()));
    }

    /// How many world units a pixel covers.
    pub fn units_per_pixel(&self) -> f32 {
        self.scale.recip()
    }

    pub fn svg(&self) -> Svg {
        let mut body = [self.body.as_str(), &self.labels].concat();
        body += &svg::text([MARGIN, LINE_HEIGHT], "start", &self.title);
        let [mut x, mut y] = [MARGIN, self.size[1] + 1.5 * LINE_HEIGHT];
        for (key, text) in &self.legend {
            let (picture_width, text_width) = (key.width() + 6.0, svg::text_width(text));
            if x > MARGIN && x + picture_width + text_width > self.size[0] {
                [x, y] = [MARGIN, y + LINE_HEIGHT];
            }
            body += &key.draw([x, y]);
            body += &svg::text([x + picture_width, y + 4.0], "start", text);
            x += picture_width + text_width + MARGIN;
        }
        Svg::new([self.size[0], y + MARGIN], &self.title, &body)
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        [
            self.size[0] / 2.0 + (x - self.centre[0]) * self.scale,
            LINE_HEIGHT + self.size[1] / 2.0 - (y - self.centre[1]) * self.scale,
        ]
    }
}

impl Key {
    fn width(&self) -> f32 {
        match self {
            Self::Line(_) => 22.0,
            Self::Dot(_) => 8.0,
            Self::Heat => 80.0,
        }
    }

    fn draw(&self, [x, y]: Point) -> String {
        let shade = |step: u8| {
            let (left, level) = (x + 8.0 * f32::from(step), f32::from(step) / 9.0);
            svg::rectangle([left, y - 5.0], [8.0, 10.0], Colour::heat(level), 0.9)
        };
        match self {
            Self::Line(stroke) => stroke.along([[x, y], [x + self.width(), y]]),
            Self::Dot(colour) => circle([x + 4.0, y], 4.0, *colour),
            Self::Heat => (0..10).map(shade).collect(),
        }
    }
}

/// For [`Plan::heat`]: the centre of each square that has points, and its share of them.
pub fn square_shares(points: impl ExactSizeIterator<Item = Point>, side: f32) -> Vec<(Point, f32)> {
    let (mut counts, all) = (BTreeMap::<[i32; 2], u32>::new(), points.len() as f32);
    for point in points {
        *counts.entry(point.map(|part| (part / side).floor() as i32)).or_default() += 1;
    }
    let centre = |square: [i32; 2]| square.map(|index| (index as f32 + 0.5) * side);
    counts.into_iter().map(|(square, count)| (centre(square), count as f32 / all)).collect()
}

fn circle([x, y]: Point, radius: f32, fill: Colour) -> String {
    if !(x + y + radius).is_finite() {
        return String::new();
    }
    format!("<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{fill}'/>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_is_up_and_the_extent_fills_the_width() {
        let mut plan = Plan::new("", [[-100.0, 0.0], [100.0, 50.0]], 424.0);
        plan.line([-100.0, 0.0], [100.0, 50.0], Stroke::new(Colour::RED, 1.0));
        assert!(plan.svg().to_string().contains("points='12.0,130.0 412.0,30.0'"));
    }

    #[test]
    fn higher_floors_are_drawn_over_lower_ones() {
        let floor = |height, tint| Polygon { corners: vec![[0.0; 2]; 3], height, tint: Some(tint) };
        let floors = [floor(9.0, Colour::RED), floor(1.0, Colour::BLUE)];
        let svg = Plan::over("", &floors, [], 100.0).svg().to_string();
        let place = |colour: Colour| svg.find(&colour.to_string()).unwrap();
        assert!(place(Colour::BLUE) < place(Colour::RED));
    }

    #[test]
    fn labels_at_one_place_step_aside() {
        let mut plan = Plan::new("", [[-100.0; 2], [100.0; 2]], 424.0);
        plan.label([0.0; 2], "one");
        plan.label([0.0; 2], "two");
        let [(above, _), (below, _)] = plan.label_boxes[..] else { panic!("two labels") };
        assert!(below[1] - above[1] > LINE_HEIGHT);
    }

    #[test]
    fn odd_text_and_numbers_leave_a_clean_picture() {
        let mut plan = Plan::over("<i>", &[], [[f32::NAN, 0.0]], 300.0);
        plan.label([0.0; 2], "<i>");
        plan.dot_with_tip([f32::NAN; 2], 2.0, Colour::RED, "<i>");
        plan.arrow([0.0; 2], [0.0; 2], Stroke::new(Colour::RED, 1.0));
        plan.heat([([0.0; 2], f32::NAN)], 1.0);
        plan.legend_dot("<i>", Colour::RED);
        let svg = plan.svg().to_string();
        assert_eq!(svg.matches("&lt;i&gt;").count(), 5);
        assert!(!svg.contains("<i>") && !svg.contains("NaN"));
    }
}
