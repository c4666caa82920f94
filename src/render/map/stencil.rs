//! The pixels that a shape covers. Tracing a shape costs far more than stamping it, so all maps share each tracing.

use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Mask, Path, Transform};

/// A position or a size in pixels, as `(x, y)` with `y` running down.
pub type Point = (i32, i32);

/// The number of levels of coverage that a pixel can have, for anti-aliasing. The highest level covers it wholly.
pub const LEVELS: u8 = 4;

/// A stretch of one row of pixels, all of which have the same level of coverage.
#[derive(Clone, Copy)]
pub struct PixelRun {
    pub x: i16,
    pub y: i16,
    pub length: i16,
    pub level: u8,
}

#[derive(Default)]
pub struct Stencil(pub Vec<PixelRun>);

/// Identifies a shape: what kind it is, such as "letter", and the numbers that tell it from others of that kind.
pub type ShapeKey = (&'static str, [i32; 3]);

impl Stencil {
    /// Returns the stencil that has this key, which `trace` makes if no map has needed it before.
    pub fn shared(key: ShapeKey, trace: impl FnOnce() -> Self) -> Arc<Self> {
        static TRACED: LazyLock<RwLock<FxHashMap<ShapeKey, Arc<Stencil>>>> = LazyLock::new(RwLock::default);
        let known = TRACED.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        known.unwrap_or_else(|| {
            let stencil = Arc::new(trace());
            TRACED.write().unwrap_or_else(PoisonError::into_inner).insert(key, Arc::clone(&stencil));
            stencil
        })
    }

    pub fn new(path: &Path, transform: Transform) -> Self {
        let trace = || {
            let bounds = path.bounds().transform(transform)?.round_out()?;
            let mut mask = Mask::new(bounds.width() + 1, bounds.height() + 1)?;
            let moved = transform.post_translate(-bounds.x() as f32, -bounds.y() as f32);
            mask.fill_path(path, FillRule::Winding, true, moved);
            let mut stencil = Self::default();
            for (y, row) in (bounds.y()..).zip(mask.data().chunks(mask.width() as usize)) {
                for (x, &cover) in (bounds.x()..).zip(row).filter(|(_, cover)| **cover > 0) {
                    stencil.add((x, y), ((u16::from(cover) * u16::from(LEVELS) + 128) / 255) as u8);
                }
            }
            Some(stencil)
        };
        trace().unwrap_or_default()
    }

    fn add(&mut self, (x, y): Point, level: u8) {
        let (x, y) = (x as i16, y as i16);
        match self.0.last_mut() {
            Some(run) if (run.x + run.length, run.y, run.level) == (x, y, level) => run.length += 1,
            _ if level > 0 => self.0.push(PixelRun { x, y, length: 1, level }),
            _ => {}
        }
    }

    fn pixels(&self) -> impl Iterator<Item = (Point, u8)> {
        self.0
            .iter()
            .flat_map(|run| (run.x..run.x + run.length).map(|x| ((x.into(), run.y.into()), run.level)))
    }

    pub fn joined(parts: impl Iterator<Item = Self>) -> Self {
        Self(parts.flat_map(|part| part.0).collect())
    }

    pub fn within(&self, is_inside: impl Fn(Point) -> bool) -> Self {
        let mut inside = Self::default();
        self.pixels()
            .filter(|&(point, _)| is_inside(point))
            .for_each(|(point, level)| inside.add(point, level));
        inside
    }

    /// Returns the pixels that the shape would mostly cover if it were stamped once at each of the offsets.
    pub fn spread(&self, offsets: &[Point]) -> Self {
        let moved = self.0.iter().flat_map(|run| {
            let moved = |&(across, down): &Point| (i32::from(run.y) + down, i32::from(run.x) + across, *run);
            offsets.iter().map(moved)
        });
        let mut moved: Vec<(i32, i32, PixelRun)> =
            moved.filter(|(.., run)| run.level >= LEVELS / 2).collect();
        moved.sort_unstable_by_key(|&(y, x, _)| (y, x));
        let mut runs: Vec<PixelRun> = Vec::new();
        for (y, x, PixelRun { length, .. }) in moved {
            let (x, y) = (x as i16, y as i16);
            match runs.last_mut() {
                Some(last) if last.y == y && x <= last.x + last.length => {
                    last.length = last.length.max(x + length - last.x)
                }
                _ => runs.push(PixelRun { x, y, length, level: LEVELS }),
            }
        }
        Self(runs)
    }
}
