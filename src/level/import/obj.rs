//! Wavefront OBJ: its vertices and faces. Materials, normals, texture coordinates and groups are ignored.

use super::model::{Model, Units};
use crate::collision::{Convex, Point, Vector};
use crate::level::limits;
use crate::text::{Problem, Source};

/// The statements that say nothing about the surface.
const IGNORED: &str = "vt vn vp o g s l p mg mtllib usemtl maplib usemap lod bevel c_interp d_interp shadow_obj \
    trace_obj ctech stech cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con";

pub(super) fn read(source: &Source, units: Units) -> Result<Model, Problem> {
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
                if triangles > limits::TRIANGLES {
                    return refuse(format!(
                        "this takes the mesh over the limit of {} triangles",
                        limits::TRIANGLES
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
        return Err(Problem::new(
            0..0,
            "this OBJ file has no faces with any area",
        ));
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
        words.extend(
            code.trim_end_matches('\\')
                .split_whitespace()
                .take(limits::FACE_CORNERS + 2),
        );
        if words.len() > limits::FACE_CORNERS + 1 {
            let cause = format!(
                "this is over the limit of {} corners in a face",
                limits::FACE_CORNERS
            );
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
    let normal: Vector = polygon
        .windows(2)
        .map(|pair| (pair[0] - polygon[0]).cross(&(pair[1] - polygon[0])))
        .sum();
    let facing = normal.iamax();
    let mut indices: Vec<usize> = Vec::new();
    let seen_flat = polygon
        .iter()
        .map(|point| [point[(facing + 1) % 3], point[(facing + 2) % 3]]);
    earcut::Earcut::new().earcut(seen_flat, &[], &mut indices);
    for triangle in indices.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| polygon[triangle[corner]]);
        let is_flipped = (b - a).cross(&(c - a)).dot(&normal) < 0.0;
        into.extend(Convex::triangle(if is_flipped {
            [a, c, b]
        } else {
            [a, b, c]
        }));
    }
}
