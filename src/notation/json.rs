//! Feeds one JSON value to the tree.

use std::io::{BufRead, Read};

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::line::Grammar;
use super::literal;
use super::source::Source;
use super::tree::{Kind, Tree};
use super::value::Value;
use crate::error::InputError;
use crate::limits;

pub struct Json(LowLevelJsonParser);

impl Json {
    pub fn new() -> Self {
        Self(LowLevelJsonParser::new().with_max_stack_size(limits::NESTING))
    }

    /// Reads on, by one token at most. Says whether the value has ended.
    pub fn step<R: Read>(
        &mut self,
        grammar: &Grammar,
        source: &mut Source<R>,
        tree: &mut Tree,
    ) -> Result<bool, InputError> {
        let step = self.0.parse_next(source.buffered(), source.has_ended());
        let (consumed, line) = (step.consumed_bytes, source.line_after(step.consumed_bytes));
        let Some(event) = step.event else {
            source.consume(consumed);
            if source.has_ended() {
                return Err(invalid("it is cut short").on_line(line));
            } else if source.buffered().len() > limits::LINE_BYTES {
                return Err(InputError::limit(
                    "a field's length",
                    "4 MiB",
                    "make each puzzle a field of its own",
                )
                .on_line(line));
            }
            source.fill();
            return Ok(false);
        };
        match event {
            Ok(JsonEvent::StartArray | JsonEvent::StartObject) => tree.open(Kind::Brackets, line),
            Ok(JsonEvent::EndArray | JsonEvent::EndObject) => tree.close(grammar),
            Ok(JsonEvent::ObjectKey(key)) => tree.key_or_board(grammar, line, &key),
            Ok(JsonEvent::String(text) | JsonEvent::Number(text)) => {
                tree.add(grammar, line, literal::field(grammar, line, &text));
            }
            Ok(JsonEvent::Null) => tree.add(grammar, line, Value::Text(String::new())),
            Ok(JsonEvent::Boolean(_)) => tree.add(grammar, line, Value::Nothing),
            Err(error) => {
                let error = invalid(error.message()).on_line(line);
                source.consume(consumed);
                return Err(error);
            }
        }
        source.consume(consumed);
        Ok(tree.depth() == 0)
    }
}

fn invalid(why: &str) -> InputError {
    InputError::new(format!("the JSON is not valid: {why}"), "mend it here, or save the file again")
}

/// Skips the commas after a value. Says whether its line then ends, or goes on with a bracket if `may_go_on`.
pub fn ends_line<R: Read>(source: &mut Source<R>, may_go_on: bool) -> bool {
    loop {
        match source.fill_buf().ok().and_then(|bytes| bytes.first().copied()) {
            Some(b' ' | b'\t' | b',' | b';') if source.marked_bytes() < Some(limits::LINE_BYTES as u64) => {
                source.consume(1)
            }
            None | Some(b'\n' | b'\r') => return true,
            Some(byte) => return may_go_on && b"[{".contains(&byte),
        }
    }
}
