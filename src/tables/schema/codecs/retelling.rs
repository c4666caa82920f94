//! This codec handles the Log's In the report cell.

use super::codec::{CellKind, Codec, CodecResult};
use super::words::Prose;
use crate::formats::grid::Value;
use crate::game::state::{Retelling, Story};
use crate::tables::schema::context::Context;

const LEFT_OUT: &str = "-";

/// The codec for a [`Retelling`]. The cell's first line is the headline, and a line like `| Lost | 3 men` is a row of
/// the table. Any other line is the text.
pub struct RetellingCodec;

impl Codec for RetellingCodec {
    type Item = Retelling;

    fn read(&self, cell: &Value, context: &Context) -> CodecResult<Retelling> {
        let typed = Prose.read(cell, context)?;
        let mut lines = typed.lines();
        let headline = match lines.next() {
            None => return Ok(Retelling::AsLogged),
            Some(_) if &*typed == LEFT_OUT => return Ok(Retelling::LeftOut),
            Some(headline) => headline.into(),
        };
        let mut text = Vec::new();
        let mut table = Vec::new();
        for line in lines {
            match line.strip_prefix("| ").and_then(|row| row.split_once(" | ")) {
                Some((label, value)) => table.push([label.into(), value.into()]),
                None => text.push(line),
            }
        }
        Ok(Retelling::Story(Box::new(Story { headline, text: text.join("\n").into(), table })))
    }

    fn write(&self, retelling: &Retelling, _: &Context) -> Value {
        match retelling {
            Retelling::AsLogged => Value::Empty,
            Retelling::LeftOut => Value::text(LEFT_OUT),
            Retelling::Story(story) => {
                let mut lines = vec![story.headline.to_string()];
                lines.extend((!story.text.is_empty()).then(|| story.text.to_string()));
                lines.extend(story.table.iter().map(|[label, value]| format!("| {label} | {value}")));
                Value::text(lines.join("\n"))
            }
        }
    }

    fn kind(&self) -> CellKind {
        Prose.kind()
    }
}
