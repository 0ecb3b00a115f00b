//! Values that are serialised as they display, and read back as they parse.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::InputError;
use crate::logic::{Level, Verdict};
use crate::options::{Engine, Shard};
use crate::search::Count;

macro_rules! serialize_as_displayed {
    ($($word:ty),*) => {$(
        /// A string, as it displays.
        impl Serialize for $word {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

macro_rules! deserialize_as_parsed {
    ($($word:ty),*) => {$(
        impl<'de> Deserialize<'de> for $word {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(|error: InputError| de::Error::custom(error.summary()))
            }
        }
    )*};
}

// A count is among them because most readers of JSON round a number above 2^53.
serialize_as_displayed!(Count, Engine, Level, Shard, Verdict);
deserialize_as_parsed!(Count, Shard);
