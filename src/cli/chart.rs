//! The SVG chart of `compare`: the three controllers' paths, seen from the side over a
//! cross-section of the level.

use plotters::prelude::*;

use crate::collision::{Convex, Plane, Point, Vector, clip_polygon, flat, heading};
use crate::controller::Kind;
use crate::game::{Footprint, Metrics};
use crate::level::Level;
use crate::window::controller_color;

/// What follows the level's name in the caption. An earlier chart is recognised by it.
pub const CAPTION_END: &str = ": the feet, seen from the side";
const SIZE: (u32, u32) = (900, 380);
/// The width of the plot over its height, once the labels have had their room.
const ASPECT: f64 = 820.0 / 290.0;

/// The upright plane through the start and the furthest point reached.
struct Section {
    start: Point,
    along: Vector,
}

impl Section {
    fn new(level: &Level, runs: &[Metrics]) -> Self {
        let start = all_feet(runs).next().unwrap_or(level.spawn.at);
        let ways = all_feet(runs).map(|feet| flat(feet - start));
        let furthest = ways.max_by(|a, b| a.norm().total_cmp(&b.norm()));
        let along = furthest.and_then(|way| way.try_normalize(0.01));
        let along = along.unwrap_or(heading(level.spawn.yaw));
        Self { start, along }
    }

    fn project(&self, point: Point) -> (f64, f64) {
        (self.along.dot(&(point - self.start)), point.y)
    }

    /// The outline of the part of `piece` that lies in the plane and inside the window `[left, right, bottom, top]`.
    fn cut(&self, piece: &Convex, [left, right, bottom, top]: [f64; 4]) -> Vec<(f64, f64)> {
        let at = |x: f64, y: f64| Point::new(self.start.x, y, self.start.z) + self.along * x;
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        let window = corners.map(|[x, y]| at(x, y));
        // A triangle has no thickness to fill, so it is given a little.
        let swell = f64::from(piece.is_triangle()) * (right - left) / 1000.0;
        let planes: Vec<Plane> = piece.planes().iter().map(|it| it.moved(swell)).collect();
        let outline = clip_polygon(window.into(), &planes);
        outline.into_iter().map(|it| self.project(it)).collect()
    }
}

fn all_feet(runs: &[Metrics]) -> impl Iterator<Item = Point> {
    let paths = runs.iter().flat_map(|metrics| &metrics.paths);
    paths.flatten().map(|print| print.feet)
}

pub fn draw(
    level: &Level,
    runs: &[Metrics],
) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let section = Section::new(level, runs);
    let points = all_feet(runs).chain([section.start]);
    let window @ [left, right, bottom, top] = window(points.map(|it| section.project(it)));

    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let mut builder = ChartBuilder::on(&area);
    let caption = format!("{}{CAPTION_END}", level.name);
    builder.caption(caption, ("sans-serif", 20)).margin(12);
    let mut chart = builder
        .x_label_area_size(42)
        .y_label_area_size(56)
        .build_cartesian_2d(left..right, bottom..top)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0)
        .bold_line_style(BLACK.mix(0.07))
        .label_style(("sans-serif", 15));
    mesh.x_desc("distance (m); dots mark ticks in the air")
        .y_desc("height (m)")
        .draw()?;

    for solid in level.world.solids() {
        let pose = level.world.pose(solid, 0.0);
        for piece in level.world.pieces(solid) {
            let outline = section.cut(&piece.placed(&pose), window);
            if outline.len() > 2 {
                chart.draw_series([Polygon::new(outline, RGBColor(208, 210, 216))])?;
            }
        }
    }

    for metrics in runs {
        let darker = |channel| (f64::from(channel) * 0.85) as u8;
        let [red, green, blue] = controller_color(metrics.kind).0.map(darker);
        let color = RGBColor(red, green, blue);
        // The lines get thinner as they are laid over one another, so that all three show where they agree.
        let (width, opacity) = match metrics.kind {
            Kind::Naive => (7, 0.6),
            Kind::Raycast => (4, 0.6),
            Kind::Minimal | Kind::Corrected => (2, 1.0),
        };
        let style = color.mix(opacity).stroke_width(width);
        let at = |print: &Footprint| section.project(print.feet);
        let line = |path: &Vec<_>| PathElement::new(Vec::from_iter(path.iter().map(at)), style);
        chart
            .draw_series(metrics.paths.iter().map(line))?
            .label(metrics.kind.name())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 22, y)], style));
        let airborne = metrics.paths.iter().flatten().filter(|it| !it.grounded);
        let dot = |print| Circle::new(at(print), 2 + width / 3, color.filled());
        chart.draw_series(airborne.step_by(2).map(dot))?;
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 16))
        .background_style(WHITE.mix(0.85));
    legend.border_style(BLACK.mix(0.3)).draw()?;
    area.present()?;
    drop((chart, area));
    Ok(text)
}

/// `[left, right, bottom, top]` around `points`, with a metre as long across as it is upward.
fn window(points: impl Iterator<Item = (f64, f64)>) -> [f64; 4] {
    let grow = |[left, right, bottom, top]: [f64; 4], (x, y): (f64, f64)| {
        [left.min(x), right.max(x), bottom.min(y), top.max(y)]
    };
    let [left, right, bottom, top] = points.fold([f64::MAX, f64::MIN, f64::MAX, f64::MIN], grow);
    let width = (right - left + 2.0).max((top - bottom + 1.2) * ASPECT);
    let left = (left + right - width) / 2.0;
    let bottom = bottom - 0.5;
    [left, left + width, bottom, bottom + width / ASPECT]
}
