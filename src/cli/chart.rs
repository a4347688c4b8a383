//! The three controllers' paths, drawn from the side over a section of the level.

use plotters::prelude::*;

use crate::collision::{Convex, Plane, Point, Vector, flat};
use crate::controller::Kind;
use crate::game::{Footprint, Outcome, heading};
use crate::level::Level;
use crate::window::controller_color;

const SIZE: (u32, u32) = (900, 380);
/// The width of the plot over its height, once the labels have had their room.
const ASPECT: f64 = 820.0 / 290.0;

/// The upright plane through the start and the furthest point reached.
struct Section {
    start: Point,
    along: Vector,
}

impl Section {
    fn new(level: &Level, outcomes: &[Outcome]) -> Self {
        let paths = || outcomes.iter().flat_map(|outcome| &outcome.paths);
        let start = paths()
            .flatten()
            .next()
            .map_or(level.spawn.at, |print| print.feet);
        let ways = paths().flatten().map(|print| flat(print.feet - start));
        let furthest = ways
            .max_by(|a, b| a.norm().total_cmp(&b.norm()))
            .and_then(|way| way.try_normalize(0.01));
        Self {
            start,
            along: furthest.unwrap_or(heading(level.spawn.yaw)),
        }
    }

    fn project(&self, point: Point) -> (f64, f64) {
        (self.along.dot(&(point - self.start)), point.y)
    }

    /// The outline of the part of `piece` that lies in the plane and inside the window `[left, right, bottom, top]`.
    fn cut(&self, piece: &Convex, [left, right, bottom, top]: [f64; 4]) -> Vec<(f64, f64)> {
        let at = |x: f64, y: f64| Point::new(self.start.x, y, self.start.z) + self.along * x;
        let window = vec![
            at(left, bottom),
            at(right, bottom),
            at(right, top),
            at(left, top),
        ];
        // A triangle has no thickness to fill, so it is given a little.
        let swell = if piece.is_triangle() {
            (right - left) / 1000.0
        } else {
            0.0
        };
        let planes = piece.planes().iter().map(|plane| Plane {
            offset: plane.offset + swell,
            ..*plane
        });
        planes
            .fold(window, |outline, plane| plane.cut(&outline))
            .into_iter()
            .map(|point| self.project(point))
            .collect()
    }
}

/// The SVG document.
pub fn draw(
    level: &Level,
    outcomes: &[Outcome],
) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let section = Section::new(level, outcomes);

    let points = outcomes
        .iter()
        .flat_map(|outcome| &outcome.paths)
        .flatten()
        .map(|print| section.project(print.feet));
    let window @ [left, right, bottom, top] =
        window(points.chain([section.project(section.start)]));

    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let mut builder = ChartBuilder::on(&area);
    builder
        .caption(
            format!("{}: the feet, seen from the side", level.name),
            ("sans-serif", 20),
        )
        .margin(12);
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

    let pieces = level.world.solids().flat_map(|solid| {
        let pose = level
            .world
            .motion(solid)
            .map(|motion| motion.pose(0.0))
            .unwrap_or_default();
        level
            .world
            .pieces(solid)
            .map(move |piece| piece.placed(&pose))
    });
    let outlines = pieces
        .map(|piece| section.cut(&piece, window))
        .filter(|outline| outline.len() > 2);
    chart.draw_series(outlines.map(|outline| Polygon::new(outline, RGBColor(208, 210, 216))))?;

    for outcome in outcomes {
        let [red, green, blue] = controller_color(outcome.kind)
            .0
            .map(|channel| (f64::from(channel) * 0.85) as u8);
        // The lines get thinner as they are laid over one another, so that all three show where they agree.
        let width = match outcome.kind {
            Kind::Naive => 7,
            Kind::Raycast => 4,
            Kind::Minimal | Kind::Corrected => 2,
        };
        let color = RGBColor(red, green, blue);
        let style = color
            .mix(if outcome.kind == Kind::Corrected {
                1.0
            } else {
                0.6
            })
            .stroke_width(width);
        let line = |path: &[Footprint]| {
            path.iter()
                .map(|print| section.project(print.feet))
                .collect::<Vec<_>>()
        };
        chart
            .draw_series(
                outcome
                    .paths
                    .iter()
                    .map(|path| PathElement::new(line(path), style)),
            )?
            .label(outcome.kind.name())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 22, y)], style));
        let airborne = outcome
            .paths
            .iter()
            .flatten()
            .filter(|print| !print.grounded)
            .step_by(2);
        chart.draw_series(airborne.map(|print| {
            Circle::new(section.project(print.feet), 2 + width / 3, color.filled())
        }))?;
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
