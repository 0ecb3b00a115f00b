//! Where each node of a document starts and ends. The reader's own parser tells only where one starts.

use std::ops::Range;

use libyaml_safer::{EventData, MappingStyle, Parser, ScalarStyle, SequenceStyle};

/// How a node is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A scalar or an alias.
    Word,
    /// A scalar under `|` or `>`.
    Lines,
    /// A list or a map in brackets.
    Flow,
    /// A list or a map that is laid out by indentation.
    Block,
}

pub struct Span {
    /// Its bytes, without any comment or white space after it.
    pub bytes: Range<usize>,
    pub form: Form,
    /// A scalar's value.
    pub value: String,
    pub is_map: bool,
    /// A list's items, or a map's keys and values by turns.
    pub children: Vec<Span>,
}

impl Span {
    /// The root of a text that the reader has taken, and whose nesting is therefore within the limit.
    pub fn root(text: &str) -> Option<Self> {
        // This parser panics on a block of lines whose last one has no end.
        let text = &format!("{text}\n");
        let mut parser = Parser::new();
        parser.set_input(text.as_bytes());
        let mut open: Vec<Self> = Vec::new();
        for event in parser {
            let event = event.ok()?;
            let start = usize::try_from(event.start_mark.index).ok()?;
            let written = text.get(start..usize::try_from(event.end_mark.index).ok()?)?;
            let bytes = start..start + written.trim_end().len();
            let new = |form, value, is_map| Self {
                bytes: bytes.clone(),
                form,
                value,
                is_map,
                children: Vec::new(),
            };
            let collection =
                |is_flow, is_map| new(if is_flow { Form::Flow } else { Form::Block }, String::new(), is_map);
            let finished = match event.data {
                EventData::Scalar { value, style: ScalarStyle::Literal | ScalarStyle::Folded, .. } => {
                    new(Form::Lines, value, false)
                }
                EventData::Scalar { value, .. } => new(Form::Word, value, false),
                EventData::Alias { anchor } => new(Form::Word, anchor, false),
                EventData::SequenceStart { style, .. } => {
                    open.push(collection(style == SequenceStyle::Flow, false));
                    continue;
                }
                EventData::MappingStart { style, .. } => {
                    open.push(collection(style == MappingStyle::Flow, true));
                    continue;
                }
                EventData::SequenceEnd | EventData::MappingEnd => {
                    let mut closed = open.pop()?;
                    // Without a bracket, the parser ends a collection only at whatever comes next.
                    let has_bracket = text[closed.bytes.clone()].ends_with(['[', '{']);
                    closed.bytes.end =
                        if has_bracket { bytes.end } else { closed.children.last()?.bytes.end };
                    closed
                }
                _ => continue,
            };
            match open.last_mut() {
                Some(parent) => parent.children.push(finished),
                None => return Some(finished),
            }
        }
        None
    }

    /// The value that a map has under a key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.chunks_exact(2).find(|pair| pair[0].value == key).map(|pair| &pair[1])
    }

    /// The bytes of each item of a list, or of each key of a map with its value.
    pub fn entries(&self) -> Vec<Range<usize>> {
        let nodes = self.children.chunks(if self.is_map { 2 } else { 1 });
        nodes.map(|nodes| nodes[0].bytes.start..nodes[nodes.len() - 1].bytes.end).collect()
    }
}
