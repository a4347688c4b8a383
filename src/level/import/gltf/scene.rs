//! Flattening a glTF scene's tree of nodes into a list of meshes with their transforms.

use gltf::json;
use nalgebra::{Matrix4, Quaternion, UnitQuaternion, Vector3, Vector4};

use super::document::{Document, entry};

/// One use of a mesh by a node.
pub struct Instance {
    pub mesh: usize,
    /// From the mesh's coordinates to the scene's.
    pub transform: Matrix4<f64>,
}

/// Those of the default scene, in the order of the file.
pub fn instances(document: &Document) -> Result<Vec<Instance>, String> {
    let mut instances = Vec::new();
    let mut is_visited = vec![false; document.nodes.len()];
    let roots = roots(document)?.into_iter().rev();
    let mut pending: Vec<_> = roots.map(|root| (root, Matrix4::identity())).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = entry(&document.nodes, index, "node")?;
        if is_visited[index] {
            return Err(format!(
                "node {index} is in the scene twice, or inside itself"
            ));
        }
        is_visited[index] = true;

        let transform = parent * local_transform(node);
        if let Some(mesh) = node.mesh {
            // The format says that a skinned mesh ignores its node. This leaves it in its bind pose.
            let is_skinned = node.skin.is_some();
            instances.push(Instance {
                mesh: mesh.value(),
                transform: if is_skinned {
                    Matrix4::identity()
                } else {
                    transform
                },
            });
        }
        pending.extend(children(node).rev().map(|child| (child, transform)));
    }
    Ok(instances)
}

/// The top nodes of the default scene, or else of the first. With no scene, all without a parent.
fn roots(document: &Document) -> Result<Vec<usize>, String> {
    if !document.scenes.is_empty() {
        let scene = entry(&document.scenes, document.scene.unwrap_or(0), "scene")?;
        return Ok(scene.nodes.clone());
    }
    let mut owned: Vec<usize> = document.nodes.iter().flat_map(children).collect();
    owned.sort_unstable();
    let all = 0..document.nodes.len();
    Ok(all
        .filter(|node| owned.binary_search(node).is_err())
        .collect())
}

fn children(node: &json::Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(json::Index::value)
}

fn local_transform(node: &json::Node) -> Matrix4<f64> {
    if let Some(columns) = node.matrix {
        return Matrix4::from_column_slice(&columns).cast();
    }
    let translation = Vector3::from(node.translation.unwrap_or_default()).cast::<f64>();
    let rotation = Vector4::from(node.rotation.unwrap_or_default().0).cast::<f64>();
    let rotation = UnitQuaternion::try_new(Quaternion::from(rotation), 0.0).unwrap_or_default();
    let scale = Vector3::from(node.scale.unwrap_or([1.0; 3])).cast::<f64>();
    Matrix4::new_translation(&translation)
        * rotation.to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&scale)
}
