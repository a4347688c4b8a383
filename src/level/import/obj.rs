//! Wavefront OBJ: its vertices and faces. Materials, normals, texture coordinates and groups are ignored.

use super::model::{Model, Units};
use crate::collision::{Convex, Point, Vector, area_normal, bounds};
use crate::level::limits::{FACE_CORNERS, TRIANGLES};
use crate::level::values::Up;
use crate::text::{Problem, Source};

/// A mesh that is over this many metres in every direction is more likely a building in centimetres.
const HUGE: f64 = 150.0;
/// A mesh lies on its side if it has this many times more area facing along Z than along Y.
const LOPSIDED: f64 = 1.5;
const IGNORED: &str = "vt vn vp o g s l p mg mtllib usemtl maplib usemap lod bevel c_interp d_interp shadow_obj \
    trace_obj ctech stech cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con";

/// The file names neither its unit nor its upward axis. Where the level does not either, the usual ones may look wrong.
pub(super) fn read(source: &Source, scale: Option<f64>, up: Option<Up>) -> Result<Model, Problem> {
    let units = Units {
        scale: scale.unwrap_or(1.0),
        up: up.unwrap_or(Up::Y),
    };
    let mut model = read_faces(source, units)?;
    let [low, high] = bounds(model.seen.iter().flat_map(Convex::points).copied());
    let [x, y, z] = (high - low).into();
    if scale.is_none() && (high - low).min() > HUGE {
        let cause =
            format!("this mesh is {x:.0} by {y:.0} by {z:.0} m, so it may be in centimetres");
        let help = "give its [[mesh]] scale = 0.01, or scale = 1 if it is right";
        model.warnings.push(Problem::new(0..0, cause).help(help));
    }
    // With Z up it is taller than deep, and what would be its floors stand upright.
    let areas = model.seen.iter().map(|it| area_normal(it.points()).abs());
    let facing: Vector = areas.sum();
    if up.is_none() && z < y && facing.z > LOPSIDED * facing.y.max(facing.x) {
        let cause = "this mesh looks to be on its side, as one made with Z up would";
        let help = "give its [[mesh]] up = \"z\", or up = \"y\" if it is right";
        model.warnings.push(Problem::new(0..0, cause).help(help));
    }
    Ok(model)
}

fn read_faces(source: &Source, units: Units) -> Result<Model, Problem> {
    let mut vertices = Vec::new();
    let mut faces = Vec::new();
    let mut triangles = 0;
    let mut model = Model::default();
    each_statement(source, |keyword, words| {
        let refuse = |cause: String| Err(Problem::new(source.span_of(keyword), cause));
        match (keyword, words) {
            ("v" | "V", &[x, y, z, ..]) => vertices.push(units.point(source, [x, y, z])?),
            ("v" | "V", _) => {
                return refuse(format!("a vertex needs three numbers, not {}", words.len()));
            }
            ("f" | "F", _) => {
                triangles += words.len().saturating_sub(2);
                if triangles > TRIANGLES {
                    return refuse(format!(
                        "this takes the mesh over the limit of {TRIANGLES} triangles"
                    ));
                }
                if words.len() > 2 {
                    faces.push((vertices.len(), words.to_vec()));
                } else if model.warnings.is_empty() {
                    let cause = format!(
                        "this face has {} corners, and is left out, as is any other with under 3",
                        words.len()
                    );
                    model.warnings.push(
                        Problem::new(source.span_of(keyword), cause)
                            .help("the file may have been cut off"),
                    );
                }
            }
            _ if IGNORED
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(keyword)) => {}
            _ => {
                return refuse(format!(
                    "\"{keyword}\" is not an OBJ statement; expected v, f or another such word"
                ));
            }
        }
        Ok(())
    })?;

    for (known, words) in faces {
        let corners = words
            .iter()
            .map(|word| corner(source, word, &vertices, known));
        triangulate(&corners.collect::<Result<Vec<_>, _>>()?, &mut model.seen);
    }
    if model.seen.is_empty() {
        let cause = "this OBJ file has no faces with any area";
        return Err(Problem::new(0..0, cause));
    }
    Ok(model)
}

/// Calls `each` with the first word and the other words of every statement. A backslash joins a line to the next.
fn each_statement<'a>(
    source: &'a Source,
    mut each: impl FnMut(&'a str, &[&'a str]) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let mut words = Vec::new();
    for line in source.text.lines().chain([""]) {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let written = code.trim_end_matches('\\').split_whitespace();
        words.extend(written.take(FACE_CORNERS + 2));
        if words.len() > FACE_CORNERS + 1 {
            let cause = format!("this is over the limit of {FACE_CORNERS} corners in a face");
            return Err(Problem::new(source.span_of(words[0]), cause));
        }
        if !code.ends_with('\\') && !words.is_empty() {
            each(words[0], &words[1..])?;
            words.clear();
        }
    }
    Ok(())
}

/// The vertex that `word` names, counting from 1, or backward from the `known` vertices that precede its face.
fn corner(source: &Source, word: &str, vertices: &[Point], known: usize) -> Result<Point, Problem> {
    let refuse = |cause: String| Problem::new(source.span_of(word), cause);
    let number = word.split('/').next().unwrap_or_default().parse::<isize>();
    let number =
        number.map_err(|_| refuse(format!("expected the number of a vertex, not \"{word}\"")))?;
    let index = if number < 0 {
        known.checked_add_signed(number)
    } else {
        number.unsigned_abs().checked_sub(1)
    };
    let vertex = index.and_then(|index| vertices.get(index).copied());
    vertex.ok_or_else(|| {
        refuse(format!(
            "there is no vertex {number}; the file has {}, counted from 1",
            vertices.len()
        ))
    })
}

/// Cuts a polygon, which may be concave, into triangles that face as it does.
fn triangulate(polygon: &[Point], into: &mut Vec<Convex>) {
    if let [a, b, c] = *polygon {
        return into.extend(Convex::triangle([a, b, c]));
    }
    let normal = area_normal(polygon);
    let facing = normal.iamax();
    let mut indices: Vec<usize> = Vec::new();
    let seen_flat = polygon
        .iter()
        .map(|point| [point[(facing + 1) % 3], point[(facing + 2) % 3]]);
    earcut::Earcut::new().earcut(seen_flat, &[], &mut indices);
    for triangle in indices.chunks_exact(3) {
        let mut corners = [0, 1, 2].map(|corner| polygon[triangle[corner]]);
        if area_normal(&corners).dot(&normal) < 0.0 {
            corners.swap(1, 2);
        }
        into.extend(Convex::triangle(corners));
    }
}
