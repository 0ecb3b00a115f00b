//! Splits CSV records into fields, a line at a time.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub struct Csv {
    reader: Box<Reader>,
    pub delimiter: char,
    /// The fields so far, end to end, and where each ends.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Csv {
    pub fn new(delimiter: char) -> Self {
        let reader = Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build());
        Self { reader, delimiter, bytes: Vec::new(), ends: Vec::new() }
    }

    pub fn start_record(&mut self) {
        self.reader.reset();
        self.bytes.clear();
        self.ends.clear();
    }

    /// Says whether the record has ended. No input ends it even inside quotes.
    pub fn feed(&mut self, input: &[u8]) -> bool {
        let (bytes, ends) = (self.bytes.len(), self.ends.len());
        self.bytes.resize(bytes + input.len() + 1, 0);
        self.ends.resize(ends + memchr::memchr_iter(self.delimiter as u8, input).count() + 2, 0);
        let (result, _, written, ended) =
            self.reader.read_record(input, &mut self.bytes[bytes..], &mut self.ends[ends..]);
        self.bytes.truncate(bytes + written);
        self.ends.truncate(ends + ended);
        result == ReadRecordResult::Record
    }

    pub fn feed_line(&mut self, line: &str) -> bool {
        !line.is_empty() && self.feed(line.as_bytes()) || self.feed(b"\n")
    }

    /// Splits a record of one line.
    pub fn split(&mut self, line: &str) -> Vec<&str> {
        self.start_record();
        if !self.feed_line(line) {
            self.feed(b"");
        }
        self.fields()
    }

    /// The size of the record so far.
    pub fn record_bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn fields(&self) -> Vec<&str> {
        let starts = std::iter::once(&0).chain(&self.ends);
        let text = str::from_utf8(&self.bytes).unwrap_or_default();
        starts.zip(&self.ends).map(|(&start, &end)| text.get(start..end).unwrap_or_default().trim()).collect()
    }
}
