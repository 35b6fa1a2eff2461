//! Large zeroed tables, in huge pages where the system has them, which spares most misses in the page table.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// A run of values, zero at first.
pub(super) enum Slab<T> {
    Allocated(Box<[T]>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl<T: Pod> Slab<T> {
    /// `None` if the system has no memory left.
    pub fn new(len: usize) -> Option<Slab<T>> {
        #[cfg(target_os = "linux")]
        if let bytes @ HUGE_PAGE.. = len.checked_mul(size_of::<T>())? {
            let map = memmap2::MmapMut::map_anon(bytes).ok()?;
            // Ordinary pages serve where the system declines.
            map.advise(memmap2::Advice::HugePage).ok();
            return Some(Slab::Mapped(map));
        }
        bytemuck::try_zeroed_slice_box(len).ok().map(Slab::Allocated)
    }
}

impl<T: Pod> Deref for Slab<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Slab::Allocated(values) => values,
            #[cfg(target_os = "linux")]
            Slab::Mapped(bytes) => bytemuck::cast_slice(bytes),
        }
    }
}

impl<T: Pod> DerefMut for Slab<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Slab::Allocated(values) => values,
            #[cfg(target_os = "linux")]
            Slab::Mapped(bytes) => bytemuck::cast_slice_mut(bytes),
        }
    }
}
