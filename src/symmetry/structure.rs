//! Vertices of some kinds, and relations in which they have roles.

use super::hash::{mix, scramble};

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub vertex: u32,
    pub role: u32,
}

/// Two structures are the same if their vertices can be paired, kind for kind, so that the relations of one become
/// those of the other, kind for kind and role for role. A relation that is listed twice counts twice.
#[derive(Clone, Default)]
pub struct Structure {
    pub(super) vertex_kinds: Vec<u64>,
    /// Each relation's kind, and where its members end.
    relations: Vec<(u64, usize)>,
    members: Vec<Member>,
    /// Whether any role is not 0.
    pub(super) has_roles: bool,
}

/// A structure written out in full under some numbering of its vertices. Equal certificates prove that two structures
/// are the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Certificate(Box<[u8]>);

impl Certificate {
    pub fn bytes(&self) -> usize {
        self.0.len()
    }
}

impl Structure {
    /// Gives the new vertex, which is the next number from 0.
    pub fn add_vertex(&mut self, kind: u64) -> u32 {
        self.vertex_kinds.push(kind);
        self.vertex_kinds.len() as u32 - 1
    }

    /// Adds a relation of vertices, each with its role. Their order means nothing.
    pub fn relate(&mut self, kind: u64, members: impl IntoIterator<Item = (u32, u32)>) {
        for (vertex, role) in members {
            self.members.push(Member { vertex, role });
            self.has_roles |= role != 0;
        }
        self.relations.push((kind, self.members.len()));
    }

    pub fn vertices(&self) -> usize {
        self.vertex_kinds.len()
    }

    /// The steps of one pass over it.
    pub fn size(&self) -> usize {
        self.vertices() + self.relations.len() + self.members.len()
    }

    /// Each relation's kind and members.
    #[inline]
    pub(super) fn relations(&self) -> impl Iterator<Item = (u64, &[Member])> {
        let mut start = 0;
        self.relations
            .iter()
            .map(move |&(kind, end)| (kind, &self.members[std::mem::replace(&mut start, end)..end]))
    }

    /// The structure in which each vertex has become its label.
    pub(super) fn certificate(&self, labels: &[u32]) -> Certificate {
        let mut bytes = Vec::with_capacity(2 * self.size());
        write_number(&mut bytes, self.vertices() as u64);
        let mut kinds = vec![0; self.vertices()];
        for (&label, &kind) in labels.iter().zip(&self.vertex_kinds) {
            kinds[label as usize] = kind;
        }
        kinds.into_iter().for_each(|kind| write_number(&mut bytes, kind));

        // Hashes put the relations in order sooner than their members would.
        let labelled =
            |member: &Member| u64::from(member.role) << 32 | u64::from(labels[member.vertex as usize]);
        let hashed = |(kind, members): (u64, _)| {
            let hashes = <[Member]>::iter(members).map(|member| scramble(labelled(member)));
            (hashes.fold(mix(kind, 1), u64::wrapping_add), kind, members)
        };
        let mut relations: Vec<_> = self.relations().map(hashed).collect();
        relations.sort_unstable_by_key(|&(hash, ..)| hash);
        let mut sorted = Vec::new();
        for (_, kind, members) in relations {
            write_number(&mut bytes, kind);
            write_number(&mut bytes, members.len() as u64);
            sorted.clear();
            sorted.extend(members.iter().map(labelled));
            sorted.sort_unstable();
            sorted.iter().for_each(|&member| write_number(&mut bytes, member));
        }
        Certificate(bytes.into())
    }
}

/// Seven bits to a byte, whose high bit says that more follow.
#[inline]
fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
