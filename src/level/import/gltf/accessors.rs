//! Reading positions and indices out of a glTF file's buffers.

use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::json;
use gltf::json::validation::Checked::Valid;

use super::document::{Document, entry};

pub struct Accessors {
    /// Holds only the accessors, the buffer views and the buffers.
    document: gltf::Document,
    /// The bytes of each buffer.
    pub data: Vec<Vec<u8>>,
}

impl Accessors {
    pub fn take_from(document: &mut Document, data: Vec<Vec<u8>>) -> Self {
        let root = json::Root {
            accessors: std::mem::take(&mut document.accessors),
            buffer_views: std::mem::take(&mut document.buffer_views),
            buffers: std::mem::take(&mut document.buffers),
            ..json::Root::default()
        };
        Self {
            document: gltf::Document::from_json_without_validation(root),
            data,
        }
    }

    /// How many items the accessor at `index` says that it has.
    pub fn count(&self, index: usize) -> Result<usize, String> {
        Ok(usize::try_from(self.json(index)?.count.0).unwrap_or(usize::MAX))
    }

    pub fn positions(&self, index: usize) -> Result<Vec<[f32; 3]>, String> {
        match self.item_type(index)? {
            Some((Dimensions::Vec3, DataType::F32)) => self.read(index),
            _ => Err(format!(
                "accessor {index} must hold positions, as three floats each"
            )),
        }
    }

    pub fn indices(&self, index: usize) -> Result<Vec<u32>, String> {
        fn widen(narrow: Vec<impl Into<u32>>) -> Vec<u32> {
            narrow.into_iter().map(Into::into).collect()
        }
        match self.item_type(index)? {
            Some((Dimensions::Scalar, DataType::U8)) => self.read::<u8>(index).map(widen),
            Some((Dimensions::Scalar, DataType::U16)) => self.read::<u16>(index).map(widen),
            Some((Dimensions::Scalar, DataType::U32)) => self.read(index),
            _ => Err(format!(
                "accessor {index} must hold indices, as unsigned integers"
            )),
        }
    }

    fn json(&self, index: usize) -> Result<&json::Accessor, String> {
        entry(&self.document.as_json().accessors, index, "accessor")
    }

    fn item_type(&self, index: usize) -> Result<Option<(Dimensions, DataType)>, String> {
        let accessor = self.json(index)?;
        Ok(match (accessor.type_, accessor.component_type) {
            (Valid(dimensions), Valid(component)) => Some((dimensions, component.0)),
            _ => None,
        })
    }

    /// The items of an accessor whose type is `T`. The caller has checked its count against a limit.
    fn read<T: Item>(&self, index: usize) -> Result<Vec<T>, String> {
        let json = self.json(index)?;
        if json.count.0 == 0 {
            return Ok(Vec::new());
        }
        let bytes_of = |buffer: gltf::Buffer| self.data.get(buffer.index()).map(Vec::as_slice);
        let accessor = self.document.accessors().nth(index);
        let accessor = accessor.filter(|_| self.is_in_range(json, size_of::<T>()));
        match accessor.and_then(|accessor| Iter::new(accessor, bytes_of)) {
            Some(items) => Ok(items.collect()),
            None => Err(format!(
                "the data of accessor {index} is not within its buffer; the file may have been cut off"
            )),
        }
    }

    fn is_in_range(&self, accessor: &json::Accessor, item_size: usize) -> bool {
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let holds_items = |view| self.view_holds(view, offset, accessor.count.0, item_size);
        let holds_changes = |sparse: &json::accessor::sparse::Sparse| {
            let json::accessor::sparse::Sparse {
                count,
                indices,
                values,
                ..
            } = sparse;
            let Valid(index_type) = indices.component_type else {
                return false;
            };
            let index_size = index_type.0.size();
            self.view_holds(
                indices.buffer_view,
                indices.byte_offset.0,
                count.0,
                index_size,
            ) && self.view_holds(values.buffer_view, values.byte_offset.0, count.0, item_size)
        };
        accessor.buffer_view.is_none_or(holds_items)
            && accessor.sparse.as_ref().is_none_or(holds_changes)
    }

    /// Whether `view` is within its buffer, and holds `count` items from `offset` on.
    fn view_holds(
        &self,
        view: json::Index<json::buffer::View>,
        offset: u64,
        count: u64,
        item_size: usize,
    ) -> bool {
        let Some(view) = self.document.as_json().get(view) else {
            return false;
        };
        let Some(buffer) = self.data.get(view.buffer.value()) else {
            return false;
        };
        let given_stride = view.byte_stride.map(|stride| stride.0);
        let stride = given_stride.filter(|&it| it > 0).unwrap_or(item_size);
        if count == 0 || stride < item_size {
            return false;
        }
        let last_item = offset.saturating_add((count - 1).saturating_mul(stride as u64));
        let view_start = view.byte_offset.unwrap_or_default().0;
        last_item.saturating_add(item_size as u64) <= view.byte_length.0
            && view_start.saturating_add(view.byte_length.0) <= buffer.len() as u64
    }
}
