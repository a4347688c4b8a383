//! Wavefront OBJ: its vertices, its faces and their materials. Normals, texture coordinates and
//! groups are ignored.

use std::path::Path;

use super::Files;
use super::model::{Model, PLAIN_COLORS, Units};
use super::mtl::Materials;
use crate::collision::{Convex, Point, area_normal};
use crate::level::limits::{FACE_CORNERS, TRIANGLES};
use crate::text::{Problem, Source};

const IGNORED: &str = "vt vn vp o g s l p mg maplib usemap lod bevel c_interp d_interp shadow_obj \
    trace_obj ctech stech cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con";

struct Face<'a> {
    words: Vec<&'a str>,
    /// How many vertices come before it.
    known: usize,
    /// The name of its material, if that differs from the previous face's.
    new_material: Option<&'a str>,
}

/// Reads the OBJ in `source`. Its material libraries are looked for beside `path`.
pub(super) fn read(
    source: &Source,
    units: Units,
    path: &Path,
    files: &mut Files,
) -> Result<Model, Problem> {
    let mut vertices = Vec::new();
    let mut faces = Vec::new();
    let mut libraries = Vec::new();
    let mut new_material = None;
    let mut first_vertex_color = None;
    let mut triangles = 0;
    let mut model = Model::default();
    each_statement(source, |keyword, words| {
        let refuse = |cause: String| Err(Problem::new(source.span_of(keyword), cause));
        match (keyword, words) {
            ("v" | "V", &[x, y, z, ref rest @ ..]) => {
                vertices.push(units.point(source, [x, y, z])?);
                if first_vertex_color.is_none()
                    && let [red, _green, _blue, ..] = *rest
                {
                    first_vertex_color = Some(red);
                }
            }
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
                    faces.push(Face {
                        words: words.to_vec(),
                        known: vertices.len(),
                        new_material: new_material.take(),
                    });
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
            _ if keyword.eq_ignore_ascii_case("mtllib") => {
                libraries.push(rest_of_line(source, keyword));
            }
            _ if keyword.eq_ignore_ascii_case("usemtl") => {
                new_material = Some(rest_of_line(source, keyword));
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

    let mut materials = Materials::read(source, &libraries, path, files);
    let mut color = None;
    for face in faces {
        if let Some(name) = face.new_material {
            color = materials.color(source, name);
        }
        let words = face.words.iter();
        let corners = words.map(|word| corner(source, word, &vertices, face.known));
        triangulate(&corners.collect::<Result<Vec<_>, _>>()?, &mut model.seen);
        model.color_new_pieces(color);
    }
    model.color_warnings = materials.warnings();
    if let Some(color) = first_vertex_color {
        let problem = Problem::new(source.span_of(color), "vertex colours are left out");
        model.color_warnings.push(problem.help(PLAIN_COLORS));
    }
    if model.seen.is_empty() {
        let cause = "this OBJ file has no faces with any area";
        return Err(Problem::new(0..0, cause));
    }
    Ok(model)
}

/// All that follows `keyword` on its line. A name may hold spaces, and even a `#`.
fn rest_of_line<'a>(source: &'a Source, keyword: &str) -> &'a str {
    let rest = &source.text[source.span_of(keyword).end..];
    rest[..rest.find('\n').unwrap_or(rest.len())].trim()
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
