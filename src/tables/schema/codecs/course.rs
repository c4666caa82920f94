//! This codec handles the River and Road cells of a hex.

use super::codec::{CellKind, Choices, Codec, CodecResult, Shape};
use super::words::Flag;
use crate::base::{Code, Course, Fault, Side, Word, joined};
use crate::formats::grid::Value;
use crate::tables::schema::context::Context;

/// The codec for a [`Course`], which is typed as yes, no, or a list of sides.
pub struct CourseCodec;

impl Codec for CourseCodec {
    type Item = Course;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Course> {
        if let Ok(is_there) = Flag.read(cell, context) {
            return Ok(if is_there { Course::ANY } else { Course::NONE });
        }
        let sides = context.grid.sides();
        let typed = cell
            .shown()
            .to_lowercase()
            .replace("north", "n")
            .replace("south", "s")
            .replace("east", "e")
            .replace("west", "w");
        let typed = typed.replace('-', "");
        let mut words = typed.split([',', ';', ' ', '\n']).filter(|word| !word.is_empty());
        let side = |word| Side::parse(word).filter(|side| sides.contains(side));
        words.try_fold(Course::NONE, |course, word| Some(course.with(side(word)?))).ok_or_else(|| {
            let sides = joined(Side::ALL.iter().filter(|side| sides.contains(side)), "and");
            let cure = format!("type yes, or the sides that it leaves by, which on this map are {sides}");
            Fault::about_value(Code::UnknownWord, cell, "is neither yes nor a list of sides", cure)
        })
    }

    fn write(&self, course: &Course, _: &Context) -> Value {
        Value::text(course.to_string())
    }

    fn kind(&self) -> CellKind {
        CellKind { shape: Shape::Text, choices: Choices::SuggestedWords(vec!["yes", "no"]) }
    }
}
